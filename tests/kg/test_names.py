import pytest

from filingraph.kg import registry
from filingraph.kg.names import company_key, compatible


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Alderquill Devices, Inc.", "ALDERQUILL DEVICES INC /DE/"),
        ("The J.M. Brixmoor Company", "J. M. Brixmoor & Co."),
        ("Corvidané, S.A.B. de C.V.", "Corvidane Holdings N.V."),
        ("Alderquill.com, Inc.", "Alderquill®"),
    ],
)
def test_spellings_of_one_company_share_a_key(a, b):
    assert company_key(a) == company_key(b)


def test_a_name_of_nothing_but_legal_words_keeps_one():
    assert company_key("The Limited, Inc.") == "limited"


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("Odile M. Varnhagen", "Dr. Odile Varnhagen, Ph.D.", True),
        ("Robert Quenneville", "Bob Quenneville", True),
        ("Timothy D. Quenneville", "TIM QUENNEVILLE", True),
        ("A. Tobiah Quenneville", "Tobiah Quenneville", True),
        ("Wen-Lio Varnhagen", "Wen Lio Varnhagen", True),
        ("Odile M. Varnhagen", "Odile R. Varnhagen", False),
        ("Odile Varnhagen", "O. Varnhagen", False),
        ("Odile Varnhagen", "Ms. Varnhagen", False),
        ("Daniel Varnhagen", "Danielle Varnhagen", False),
        ("Tobiah Quenneville Jr.", "Tobiah Quenneville III", False),
    ],
)
def test_compatible_people(a, b, same):
    assert compatible(a, b) is compatible(b, a) is same


@pytest.mark.parametrize(
    ("name", "ticker"),
    [("Google", "GOOGL"), ("AWS", "AMZN"), ("TSMC", "TSM"), ("HP", "HPQ"), ("HPE", "HPE"), ("Wal-Mart", "WMT")],
)
def test_well_known_names(name, ticker):
    assert registry.by_name(name) == registry.by_ticker(ticker) is not None


@pytest.mark.parametrize("name", ["Merck KGaA", "Intel LLC", "Delta", "Nvidea"])
def test_a_resemblance_is_no_match(name):
    assert registry.by_name(name) is None

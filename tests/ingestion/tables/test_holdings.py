"""Holdings files. The portfolios and their amounts are invented."""

from datetime import date

import pytest

from filingraph.errors import InputError
from filingraph.ingestion.tables.positions import OTHER_HOLDINGS

from support.tables import market_file, workbook

NVIDIA, ALPHABET = 1045810, 1652044
FUND = """Quillon Chip ETF
Fund Holdings as of,"Mar 04, 2024"

Ticker,Name,Asset Class,Market Value,Weight (%),Quantity
NVDA,NVIDIA CORP,Equity,"5,000.00",50.00,10.00
GOOGL,ALPHABET INC CLASS A,Equity,"2,000.00",20.00,5.00
GOOG,ALPHABET INC CLASS C,Equity,"1,000.00",10.00,2.00
AMD,ZEPHRINE MINING AG,Equity,"1,500.00",15.00,7.00
USD,USD CASH,Cash,500.00,5.00,500.00
"Holdings are subject to change."
"""
BROKER = """"Positions for All-Accounts as of 06:04 PM ET, 03/04/2024"
"Brokerage XXXX-7391"
Account Number,Symbol,Description,Quantity,Market Value,% Of Account
Z55507391,NVDA,NVIDIA CORP,10,$600.00,100%
Z55507391,Account Total,--,--,$600.00,--
"Roth XXXX-8246"
Account Number,Symbol,Description,Quantity,Market Value,% Of Account
Z55508246,NVDA,NVIDIA CORP,5,$300.00,75%
Z55508246,NVDA 04/19/2024 90.00 P,PUT NVIDIA CORP $90 EXP 04/19/24,1,$50.00,12.5%
Z55508246,Cash & Cash Investments,--,--,$50.00,12.5%
"""


def held(out):
    return {claim.object.cik or claim.object.name: claim.details for claim in out.claims}


def test_a_fund_is_named_and_dated_and_its_share_classes_are_added_up():
    out = market_file("QCHP_holdings.csv", FUND)
    assert (out.filing.filer.name, out.filing.filer.ticker) == ("Quillon Chip ETF", "QCHP")
    assert out.filing.period == date(2024, 3, 4)
    assert held(out)[NVIDIA] == {"shares": 10, "value": 5000, "weight": 50}
    assert held(out)[ALPHABET] == {"value": 3000, "weight": 30}


def test_a_ticker_that_is_another_companys_matches_nothing_and_is_reported():
    out = market_file("fund.csv", FUND)
    (party,) = (claim.object for claim in out.claims if claim.object.name == "ZEPHRINE MINING AG")
    assert (party.cik, party.ticker) == (None, None)
    assert "cash (1)" in out.notes[0] and "ZEPHRINE MINING AG" in out.notes[1]


def test_accounts_are_weighed_together_and_their_numbers_are_not_kept():
    out = market_file("Positions-2024-03-04.csv", BROKER)
    assert held(out) == {NVIDIA: {"shares": 15, "value": 900, "weight": 90}}
    assert (out.filing.filer.name, out.filing.period) == ("Positions", date(2024, 3, 4))
    assert "options (1)" in out.notes[1]
    assert "7391" not in repr(out) and "8246" not in repr(out)


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("Ticker\nNVDA\nAMD", {}),
        ("Symbol,Shares\nnvda,10", {"shares": 10}),
        ("Ticker,Value\nNVDA,30\nAMD,n/a", {"value": 30}),
        ("Ticker,Value\nNVDA,30\nAMD,10", {"value": 30, "weight": 75}),
        ("Ticker,Weight\nNVDA,0.25\nAMD,0.75", {"weight": 25}),
        ("Ticker,Weight\nNVDA,0.25%\nAMD,0.75%", {"weight": 0.25}),
        ("Ticker,Shares,Value\nNVDA,-10,(30.00)\nAMD,5,50", {"shares": -10, "value": -30, "short": True}),
        ("Ticker,Side,Weight\nNVDA,Short,12", {"weight": -12, "short": True}),
        ("Emittententicker;Name;Gewichtung (%);Marktwert\nNVDA;NVIDIA;8,5;1.200,00 €", {"weight": 8.5}),
        ("Name,ISIN,Weight\nNvidia Ord,US67066G1040,8.5", {"weight": 8.5}),
        ("Ticker,Name,Weight\nNVDA,英伟达,8.5", {"weight": 8.5}),
    ],
)
def test_what_a_row_says_and_no_more(text, details):
    assert held(market_file("mine.csv", text))[NVIDIA] == details


def test_a_workbooks_percent_format_is_a_percentage():
    assert held(market_file("mine.xlsx", workbook([("Ticker", "Weight"), ("NVDA", 0.0887)], B="0.00%"))) == {
        NVIDIA: {"weight": 8.87}
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ticker,Weight\nNVDA,0.08\nAMD,0.07", "percentages or fractions"),
        ("As of 03/04/2024\nTicker,Weight\nNVDA,8", "day first or month first"),
    ],
)
def test_what_is_ambiguous_gets_a_message(text, message):
    with pytest.raises(InputError, match=message):
        market_file("mine.csv", text)


@pytest.mark.parametrize(("kind", "example"), [(kind, example) for kind, _, _, example in OTHER_HOLDINGS])
def test_other_holdings_are_reported_and_are_no_claims(kind, example):
    out = market_file("mine.csv", f"Ticker,Name,Weight\nNVDA,NVIDIA,90\n,{example},10")
    assert list(held(out)) == [NVIDIA]
    assert kind in out.notes[0].lower()


def test_a_brokers_trades_under_its_positions_are_not_positions():
    text = "Symbol,Shares\nNVDA,10\n\nTrade Date,Transaction Type,Symbol,Shares\n2024-03-13,Sell,AMD,5"
    assert list(held(market_file("download.csv", text))) == [NVIDIA]


@pytest.mark.parametrize(
    ("name", "text", "details"),
    [
        (
            "statement.csv",
            "Open Positions,Header,Kind,Symbol,Quantity\nOpen Positions,Data,Summary,NVDA,10\n"
            "Open Positions,Data,Lot,NVDA,10\nFees,Data,Other,MU,3\n"
            "Transfers,Header,Kind,Symbol,Quantity\nTransfers,Data,In,AMD,5",
            {"shares": 10},
        ),
        (
            "lots.csv",
            "Symbol,Trade Date,Purchase Price,Quantity\nNVDA,20240102,50,4\nNVDA,20240202,60,6",
            {"shares": 10},
        ),
        ("fund.csv", "Ticker,% of fund\nNVDA,<0.01%", {"weight": 0.01}),
        ("watch.txt", "NVDA\n", {}),
    ],
)
def test_statements_lots_and_watch_lists(name, text, details):
    (claim,) = market_file(name, text).claims
    assert (claim.object.written, claim.details) == ("NVDA", details)

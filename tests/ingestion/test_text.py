from datetime import date

import pytest

from filingraph.ingestion.text import decode, find_dates, squeeze


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["é", "Nestlé’s “café” — €5", "Müller;Größe\n1,5;2"])
def test_decode(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_squeeze_keeps_the_joiners_that_a_script_needs():
    assert squeeze(" a\u200d\tb\xa0 می\u200cرود ") == "a b می\u200cرود"


@pytest.mark.parametrize(
    "written", ["March 5, 2024", "Mar. 5,2024", "5th day of March, 2024", "05-Mar-2024", "2024-03-05", "3/5/2024"]
)
def test_dates(written):
    assert find_dates(f"On {written}, not February 30, 2024") == [(date(2024, 3, 5), 3, 3 + len(written))]

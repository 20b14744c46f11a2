import pytest

from filingraph.retrieval.search import finance, subjects
from filingraph.retrieval.search.query import read_query


@pytest.mark.parametrize("term", [*finance.STATEMENTS, *finance.LINE_ITEMS, *finance.RATIOS, *subjects.SUBJECTS])
def test_every_wording_means_its_own_term(term):
    for wording in term.asked.split(","):
        assert read_query(f"what about {wording}?").terms == (term,), wording


@pytest.mark.parametrize(
    ("question", "statements", "first"),
    [
        ("What was capex in FY2023? Answer in USD millions.", ("cash_flow",), True),
        ("What is the inventory turnover for 2022?", ("income", "balance_sheet"), True),
        ("Using the balance sheet, what is revenue over widgets?", ("balance_sheet", "income"), True),
        ("What drove the gross margin?", ("income",), False),
        ("What was pump revenue?", ("income",), False),
        ("Is the gross margin stable? If it is not a useful metric, explain why.", ("income",), True),
        ("How many employees are there?", (), False),
    ],
)
def test_which_statements_answer(question, statements, first):
    query = read_query(question)
    assert (query.statements, query.statements_first) == (statements, first)


def test_framing_and_periods_go_and_the_filings_words_come():
    query = read_query("Please tell me the Q2 FY2024 capex from the 10-Q")
    assert query.words == ("capex",)
    assert {"purchases", "equipment"} <= set(query.added)

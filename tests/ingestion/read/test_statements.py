import pytest

from filingraph.ingestion.read.statements import STATEMENTS, mark, titled
from filingraph.kg.model import Passage, Section

from support import reports


def page(number, name, title=None):
    title = reports.STATEMENTS[name][0] if title is None else title
    return Passage("\n".join(filter(None, [title, *reports.statement_rows(name)])), number, Section.FINANCIALS)


def marks(*passages):
    return [passage.statement for passage in mark(list(passages))]


@pytest.mark.parametrize("statement", STATEMENTS, ids=lambda statement: statement.name)
def test_each_example_is_its_statements_title(statement):
    assert titled(statement.example) is statement


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Quillon Devices and Subsidiaries Consolidated Balance Shee t At December 31", "balance_sheet"),
        ("Consolidated Statement of Income Quillon, Inc. and Subsidiaries", "income"),
        ("Condensed Consolidated Statements of (Loss) Earnings $ in millions (unaudited)", "income"),
        ("CASH FLOWS STATEMENTS", "cash_flow"),
        ("Consolidated Balance Sheets | 54", None),
        ("Consolidated Statements of Operations Data:", None),
        ("Amounts are shown in the Consolidated Balance Sheets", None),
        ("Off-Balance Sheet Arrangements", None),
    ],
)
def test_titles(line, name):
    assert getattr(titled(line), "name", None) == name


def test_the_statement_among_the_others_wins_over_a_copy_in_the_discussion():
    prose = [Passage(reports.FILLER * 3, 2 + number) for number in range(30)]
    found = marks(page(1, "income"), *prose, page(40, "income"), page(41, "balance_sheet"), page(42, "cash_flow"))
    assert found == [None] * 31 + ["income", "balance_sheet", "cash_flow"]


def test_a_statement_runs_on_to_the_next_page_only_while_it_is_incomplete():
    title, rows = reports.STATEMENTS["cash_flow"][0], reports.statement_rows("cash_flow")
    first, rest = Passage("\n".join([title, *rows[:4]]), 7), Passage("\n".join(rows[4:]), 8)
    other = Passage("Pumps | 4 | 5\nValves | 6 | 7", 8)
    assert marks(first, rest) == ["cash_flow", "cash_flow"]
    assert marks(page(7, "cash_flow"), other) == ["cash_flow", None]


def test_an_index_is_no_statement():
    assert marks(Passage("Index\nConsolidated Balance Sheets\nConsolidated Statements of Cash Flows\n61 62")) == [None]


def test_a_page_that_lost_its_title_is_known_by_its_rows():
    rows = reports.statement_rows("balance_sheet") + [f"Other item {letter} | 1 | 2" for letter in "abcdefgh"]
    assert marks(page(1, "income"), Passage("\n".join(rows), 2)) == ["income", "balance_sheet"]

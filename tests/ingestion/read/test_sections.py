import pytest

from filingraph.ingestion.read.outlines import PROXY_TITLES, TITLES, section_titled

from support.documents import PROSE, bold, document, page
from support.reading import table

ITEMS = (
    ("Item 1.", "Business"),
    ("Item 1A.", "Risk Factors"),
    ("Item 2.", "Properties"),
    ("Item 3.", "Legal Proceedings"),
    ("Item 7.", "Management's Discussion and Analysis"),
    ("Item 8.", "Financial Statements and Supplementary Data"),
)
SECTIONS = ["business", "risk_factors", "properties", "legal", "mda", "financials"]
BODY = [line for item in ITEMS for line in (bold(" ".join(item)), PROSE)]


def sections(*lines, form="10-K"):
    """The section of each paragraph of PROSE."""
    return [block.section for block in document("a.htm", page(*lines), form=form).blocks if block.text == PROSE]


def under(*titles):
    return [line for title in titles for line in (bold(title), PROSE)]


@pytest.mark.parametrize("title", TITLES + PROXY_TITLES, ids=lambda title: title.example)
def test_each_title_matches_its_example(title):
    assert section_titled(title.example, (title,)) is title.section


@pytest.mark.parametrize(
    "contents",
    [
        [table(*((*item, 3 + at) for at, item in enumerate(ITEMS)))],
        [bold(" ".join(item)) for item in ITEMS],
        [line for item in ITEMS for line in item],
    ],
    ids=["with pages", "without", "a cell a line"],
)
def test_a_table_of_contents_starts_no_section(contents):
    assert sections(*contents, PROSE, *BODY) == ["cover", *SECTIONS]


@pytest.mark.parametrize(
    "reference",
    [
        ["Item 7. Management's Discussion and Analysis below has more."],
        ["For what each of our plants cost to build, see", "Item 8. Financial Statements and Supplementary Data"],
        ["Item 601 of Regulation S-K lists the exhibits."],
    ],
)
def test_a_cross_reference_starts_no_section(reference):
    assert sections(*BODY[:2], *reference, PROSE, *BODY[2:]) == ["business", *SECTIONS]


def test_statements_after_an_item_that_points_to_them_are_financials():
    pointer = (bold("Item 8. Financial Statements"), "See page F-1.")
    rest = under("Item 15. Exhibits", "Report of Independent Registered Public Accounting Firm", "(b) Exhibits:")
    assert sections(*BODY[:-2], *pointer, *rest) == [*SECTIONS[:-1], "exhibits", "financials", "exhibits"]


def test_bare_items_of_part_three_are_no_table_of_contents():
    bare = [bold(f"Item {number}. Other") for number in range(10, 15)]
    found = sections(*BODY, "These Items are in our proxy statement.", *bare, *under("Item 15. Exhibits"))
    assert found == [*SECTIONS, "exhibits"]


@pytest.mark.parametrize("title", ["Information About Our Executive Officers", "ITEM X. EXECUTIVE OFFICERS"])
def test_officers_interrupt_an_item(title):
    found = sections(*BODY[:2], *under(title, "Available Information"), *BODY[2:])
    assert found[:4] == ["business", "management", "business", "risk_factors"]


def test_an_item_is_found_where_an_export_broke_its_label():
    text = f"ITEM 1. B\nUSINESS\n{PROSE}\nIt\nem 1A.\nRisk Factors\n{PROSE}\nITEM\n2. PROPERTIES\n{PROSE}\n"
    assert [b.section for b in document("a.txt", text, form="10-K").blocks if b.text == PROSE] == SECTIONS[:3]


def test_a_report_with_no_items_is_divided_by_its_titles():
    assert sections(*under("Our Business", "Risk Factors", "Financial Review")) == ["business", "risk_factors", "mda"]


@pytest.mark.parametrize(
    ("form", "titles", "expected"),
    [
        (
            "10-Q",
            (
                "Item 1. Financial Statements",
                "Item 2. Management's Discussion and Analysis",
                "Item 1. Legal Proceedings",
            ),
            ["financials", "mda", "legal"],
        ),
        (
            "20-F",
            ("Item 3. Key Information", "D. Risk Factors", "Item 4. Information on the Company", "Item 6. Directors"),
            ["other", "risk_factors", "business", "management"],
        ),
        (
            "8-K/A",
            ("Item 5.02 Departure of Directors", "Item 1.01 Entry into an Agreement", "Item 2.01. Completion"),
            ["management", "agreement", "acquisition"],
        ),
        (
            "DEF 14A",
            ("Proposal 1: Election of Directors", "Executive Compensation", "Stock Ownership"),
            ["management", "compensation", "ownership"],
        ),
    ],
)
def test_other_forms(form, titles, expected):
    assert sections(*under(*titles), form=form) == expected


def test_a_report_whose_sections_are_not_found_keeps_its_text_and_says_so():
    found = document("a.htm", page(PROSE), form="10-K")
    assert not found.filing.sectioned
    assert found.passages[0].text == PROSE
    assert document("a.htm", page(PROSE), form="S-8").filing.sectioned

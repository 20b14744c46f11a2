"""Whose document it is, of which form and period, and when it was filed."""

import csv
from datetime import date

import pytest

from filingraph.ingestion.document import Source
from filingraph.ingestion.read import read
from filingraph.kg.names import company_key

from support.documents import COVER, PROSE, bold, document, documents, page, pdf, printed

SIGNED = (bold("Item 1. Business"), PROSE, bold("SIGNATURES"), "/s/ Ada Brook", "March 1, 2024")
RELEASE = (
    "Exhibit 99.1",
    "Quillon Devices Reports First Quarter 2024 Results",
    "DAYTON, Ohio, April 24, 2024 -- Quillon Devices, Inc. (Nasdaq: QLNX) today reported higher sales.",
)


def said(filing):
    return filing.filer and filing.filer.name, filing.form, filing.period


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.htm", page(*COVER)),
        ("a.txt", "\n\n".join(COVER)),
        ("a.md", "\n\n".join(COVER)),
        ("a.pdf", pdf(printed(*COVER))),
    ],
    ids=["html", "text", "markdown", "pdf"],
)
def test_a_cover_gives_filer_form_and_period(name, content):
    assert said(document(name, content).filing) == ("Quillon Devices, Inc.", "10-K", date(2023, 12, 31))


@pytest.mark.parametrize(
    ("form", "period", "expected"),
    [
        ("FORM 10-K/A", "For the fiscal year ended 31 December 2023", "10-K/A"),
        ("Form 10–K (Amendment No. 2)", "For the Fiscal Year Ended: Dec. 31, 2023", "10-K/A"),
        ("FORM 10-Q", "For the quarterly period ended 12/31/2023", "10-Q"),
        ("FORM 20-F", "For the fiscal year ended December 31, 2023", "20-F"),
        ("FORM 8-K", "Date of Report (Date of earliest event reported): January 4, 2024 (December 31, 2023)", "8-K"),
    ],
)
def test_forms_and_periods_as_covers_spell_them(form, period, expected):
    filing = document("a.htm", page(*COVER[:2], form, period, *COVER[4:])).filing
    assert (filing.form, filing.period) == (expected, date(2023, 12, 31))


def test_the_filing_date_is_inferred_from_signatures_unless_it_is_given():
    inferred = document("a.htm", page(*COVER, *SIGNED)).filing
    given = document("a.htm", page(*COVER, *SIGNED), filed=date(2024, 3, 4)).filing
    assert (inferred.filed, inferred.filed_inferred) == (date(2024, 3, 1), True)
    assert (given.filed, given.filed_inferred) == (date(2024, 3, 4), False)


def test_a_cover_outranks_a_manifest_on_form_and_period():
    filing = document(
        "a.htm", page(*COVER), company="Quillon", cik=9900001, form="10-Q", period=date(2020, 1, 1)
    ).filing
    assert (*said(filing), filing.filer.cik) == ("Quillon", "10-K", date(2023, 12, 31), 9900001)


def test_a_proxy_is_for_its_meeting_and_dated_by_its_mailing():
    lines = ("The meeting will be held on May 14, 2024.", "This proxy statement is mailed on or about April 2, 2024.")
    filing = document("a.htm", page(*COVER[:2], "SCHEDULE 14A", *COVER[4:], *lines)).filing
    assert (filing.form, filing.period, filing.filed) == ("DEF 14A", date(2024, 5, 14), date(2024, 4, 2))


def test_a_release_says_whose_it_is_and_for_which_quarter():
    filing = document("a.htm", page(*RELEASE)).filing
    assert (filing.filer.ticker, filing.exhibit, filing.filed) == ("QLNX", "EX-99.1", date(2024, 4, 24))
    assert (filing.fiscal_year, filing.fiscal_quarter) == (2024, 1)


@pytest.mark.parametrize(
    ("opening", "filer"),
    [
        ("Quillon Devices, Inc. (“we” or the “Company”) is in Ohio.", "Quillon Devices, Inc."),
        (
            "In this report, “we” and “our” refer to Quillon Devices, Inc. and its subsidiaries.",
            "Quillon Devices, Inc.",
        ),
        ("We compete with Tern Logic, Inc. in Ohio.", None),
    ],
)
def test_a_report_with_no_cover_has_a_filer_only_if_it_names_itself(opening, filer):
    assert said(document("a.txt", f"Item 1. Business\n{opening} {PROSE}").filing) == (filer, "10-K", None)


def test_a_loose_exhibit_takes_its_filings_filer_and_date():
    report, exhibit = read(
        [Source("q.htm", page(*COVER, *SIGNED).encode()), Source("q_ex21.htm", page("Tern Ltd.").encode())]
    )
    assert (*said(exhibit.filing), exhibit.filing.filed) == (*said(report.filing), date(2024, 3, 1))
    assert exhibit.filing.exhibit == "EX-21"


def test_an_exhibit_that_only_shares_a_folder_does_not():
    _, exhibit = read([Source("q.htm", page(*COVER).encode()), Source("ex21.htm", page("Tern Ltd.").encode())])
    assert exhibit.filing.filer is None


def test_real_reports_say_what_their_manifest_says(shared_data):
    with (shared_data / "labelled" / "manifest.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["form"] == "10-K" and row["path"].endswith(".htm.gz")]
    assert len(rows) > 20
    for row in rows:
        found = documents(row["path"], (shared_data / "labelled" / row["path"]).read_bytes())[0]
        filer = found.filing.filer
        assert filer.cik == int(row["cik"]) or company_key(filer.name) == company_key(row["company"])
        assert (found.filing.form, str(found.filing.period)) == ("10-K", row["period"])
        assert {"business", "risk_factors", "mda"} <= {passage.section for passage in found.passages}
        assert all(block.text in found.passages[block.passage].text for block in found.blocks)

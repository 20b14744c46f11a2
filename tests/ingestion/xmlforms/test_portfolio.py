"""Form 13F. The manager and its holdings are invented."""

from datetime import date

import pytest

from filingraph.ingestion import sources
from filingraph.ingestion.extract import forms
from filingraph.ingestion.read import read
from filingraph.kg.model import Extraction

from support.reading import extracted


def row(name, cusip, value, shares, kind="SH", option=""):
    return f"""<n:infoTable><n:nameOfIssuer>{name}</n:nameOfIssuer><n:titleOfClass>COM</n:titleOfClass>
    <n:cusip>{cusip}</n:cusip><n:value>{value}</n:value><n:shrsOrPrnAmt><n:sshPrnamt>{shares}</n:sshPrnamt>
    <n:sshPrnamtType>{kind}</n:sshPrnamtType></n:shrsOrPrnAmt><n:putCall>{option}</n:putCall></n:infoTable>"""


def report(rows, signed="02-10-2024", amendment=""):
    cover = f"""<?xml version="1.0"?><edgarSubmission xmlns="http://www.sec.gov/edgar/thirteenffiler"><headerData>
    <submissionType>13F-HR{"/A" if amendment else ""}</submissionType><filerInfo><filer><credentials>
    <cik>0009900050</cik></credentials></filer></filerInfo></headerData><formData><coverPage>
    <reportCalendarOrQuarter>12-31-2021</reportCalendarOrQuarter><amendmentNo>2</amendmentNo>
    <amendmentInfo><amendmentType>{amendment}</amendmentType></amendmentInfo>
    <filingManager><name>Tarnwick Partners LP</name></filingManager></coverPage>
    <signatureBlock><signatureDate>{signed}</signatureDate></signatureBlock></formData></edgarSubmission>"""
    table = f"""<?xml version="1.0"?>
    <n:informationTable xmlns:n="http://www.sec.gov/edgar/document/thirteenf/informationtable">
    {"".join(rows)}</n:informationTable>"""
    return extracted(forms.extract, ("primary_doc.xml", cover), *[("infotable.xml", table)] * bool(rows))


def test_rows_are_summed_and_options_and_bonds_are_not_holdings():
    out = report(
        [
            row("QUILLON DEVICES INC", "99900a101", 20_000, 400),
            row("QUILLON DEVICES INC", "99900A101", 10_000, 200),
            row("QUILLON DEVICES INC", "99900A101", 500_000, 10_000, option="Put"),
            row("HALDANE MILLS CO", "99900B109", 90_000, 3_000, option="Call"),
            row("HALDANE MILLS CO", "99900BAA1", 5_000, 5_000, kind="PRN"),
            row("ORRERY FOODS", "9900C107", 5_000, 100),
        ]
    )

    assert (out.filing.filer.cik, out.filing.period, out.filing.amendment) == (9900050, date(2021, 12, 31), None)
    assert {claim.subject for claim in out.claims} == {out.filing.filer}
    assert [(claim.object.cusip, claim.details) for claim in out.claims] == [
        ("99900A101", {"shares": 600, "value": 30_000, "weight": 75}),
        ("09900C107", {"shares": 100, "value": 5_000, "weight": 12.5}),
    ]


@pytest.mark.parametrize(
    ("signed", "positions", "value", "dollars"),
    [
        ("02-10-2022", 6, 50, 50_000),
        ("02-10-2024", 6, 50_000, 50_000),
        ("02-10-2024", 6, 50, 50_000),  # still in thousands
        ("02-10-2022", 6, 50_000, 50_000),  # in dollars too early
        ("02-10-2024", 1, 600, 600),  # one penny stock
        ("02-10-2022", 1, 3_000, 3_000_000),  # one dear stock
    ],
)
def test_the_unit_is_the_one_that_makes_prices_believable(signed, positions, value, dollars):
    rows = [row(f"ISSUER {n}", f"99900{n}101", value, 1000) for n in range(positions)]
    assert {claim.details["value"] for claim in report(rows, signed).claims} == {dollars}


@pytest.mark.parametrize(("stated", "kind"), [("RESTATEMENT", "restatement"), ("NEW HOLDINGS", "addition")])
def test_amendments(stated, kind):
    filing = report([row("ORRERY FOODS", "99900C107", 5_000, 100)], amendment=stated).filing
    assert (filing.form, filing.amendment, filing.variant) == ("13F-HR/A", kind, "2")


def test_a_cover_alone_says_what_is_missing():
    out = report([])
    assert not out.claims
    assert "information table" in out.notes[0]


def test_a_real_report_adds_up_to_its_own_total(shared_data):
    (group,) = sources.discover(sorted((shared_data / "filings/13f").glob("brk-b_*")))
    (document,) = read([sources.load(ref) for ref in group])
    out = Extraction(document.filing, document.passages)
    forms.extract(document, out)
    assert sum(claim.details["value"] for claim in out.claims) == 266_378_900_503

"""Results and guidance, in releases and reports of an invented company."""

from datetime import date

import pytest

from filingraph.ingestion import sources
from filingraph.ingestion.extract.earnings import extract
from filingraph.ingestion.extract.earnings.metrics import NAMES, named
from filingraph.ingestion.read import read
from filingraph.kg.model import Extraction

from support.reading import quillon, table

END, YEAR_AGO = date(2024, 6, 30), date(2023, 6, 30)
OPENING = """<h1>Quillon Reports Second Quarter Fiscal 2024 Results</h1>
<p>DENVER, July 25, 2024 - Quillon Devices, Inc. today announced results for the quarter ended June 30, 2024.</p>"""
HEADER = (
    '<table><tr><td></td><td colspan="2">Three Months Ended June 30,</td>'
    '<td colspan="2">Six Months Ended June 30,</td></tr>'
    "<tr><td></td><td>2024</td><td>2023</td><td>2024</td><td>2023</td></tr>"
)


def statement(title, *rows):
    body = table(*((*row, *(["999"] * 2 if len(row) > 1 else [])) for row in rows)).removeprefix("<table>")
    return f"<p>{title}</p>{HEADER}{body}"


INCOME = statement(
    "Statements of Operations (in thousands, except per share data)",
    ("Net sales", "$500,000", "$400,000"),
    ("Gross profit", "250,000", "180,000"),
    ("Total operating expenses", "150,000", "190,000"),
    ("Income (loss) from operations", "100,000", "(10,000)"),
    ("Net income (loss)", "82,000", "(7,000)"),
    ("Net income (loss) attributable to Quillon Devices, Inc.", "80,000", "(8,000)"),
    ("Earnings (loss) per share:",),
    ("Basic", "0.82", "(0.08)"),
    ("Diluted", "0.80", "(0.08)"),
    ("Shares used in per share amounts:",),
    ("Diluted", "100,000", "100,000"),
)


def figures(out, kind="actual"):
    found = {}
    for one in (one for one in out.earnings if one.kind == kind):
        for f in one.figures:
            assert f.quote in out.passages[f.passage].text
            value = f.value if f.low is None else (f.low, f.high)
            found.setdefault((one.end or one.span, one.basis), {})[f.segment or f.metric] = value
    return found


def release(body):
    return quillon(extract, OPENING + body, form="8-K", exhibit="EX-99.1", filed=date(2024, 7, 26))


@pytest.mark.parametrize("name", NAMES, ids=lambda name: name.example)
def test_each_name_has_its_example(name):
    assert named(name.example).metric == name.metric


@pytest.mark.parametrize(
    "label",
    [
        "Cost of revenue",
        "Net income attributable to noncontrolling interests",
        "Adjusted non-GAAP gross margin",
        "Net sales (excluding currency)",
        "Diluted EPS from continuing operations",
        "Deferred revenue",
    ],
)
def test_near_names_are_other_things(label):
    assert named(label) is None


def test_a_release_gives_its_quarter_and_the_year_before_but_not_the_half():
    out = release(INCOME)
    assert figures(out)[END, "gaap"] == {
        "revenue": 500e6,
        "gross_profit": 250e6,
        "gross_margin": 50,
        "operating_expenses": 150e6,
        "operating_income": 100e6,
        "operating_margin": 20,
        "net_income": 80e6,
        "eps_diluted": 0.8,
    }
    assert figures(out)[YEAR_AGO, "gaap"]["eps_diluted"] == -0.08
    periods = [(one.span, one.fiscal_year, one.fiscal_quarter, one.reported) for one in out.earnings]
    assert periods == [("quarter", year, 2, date(2024, 7, 25)) for year in (2023, 2024)]


def test_non_gaap_figures_stay_apart_and_labelled_columns_get_dates():
    summary = "<p>Non-GAAP results ($ in millions)</p>" + table(
        ("", "Q2 FY24", "Q1 FY24", "Q/Q"), ("Revenue", "$500", "$450", "11%"), ("Diluted EPS", "$0.95", "$0.70", "36%")
    )
    found = figures(release(summary + INCOME))
    assert found[END, "non_gaap"] == {"eps_diluted": 0.95} and found[END, "gaap"]["eps_diluted"] == 0.8
    assert found[date(2024, 3, 31), "non_gaap"] == {"eps_diluted": 0.7}


def test_a_segments_figures_are_not_the_companys():
    segments = statement(
        "Segment information (in thousands)",
        *(("Sensors",), ("Net sales", "300,000", "250,000"), ("Operating income", "70,000", "5,000")),
        *(("Radios",), ("Net sales", "200,000", "150,000"), ("Operating income", "30,000", "1,000")),
    )
    found = figures(release(segments + INCOME))[END, "gaap"]
    assert (found["Sensors"], found["Radios"], found["revenue"], found["operating_income"]) == (3e8, 2e8, 5e8, 1e8)


@pytest.mark.parametrize(("radios", "expected"), [("200,000", {"Sensors", "Radios"}), ("150,000", set())])
def test_segments_are_believed_only_where_they_add_up(radios, expected):
    rows = (("Sensors", "300,000"), ("Optical", "100,000"), ("Thermal", "200,000"), ("Radios", radios))
    split = statement(
        "Revenue by market (in thousands)", *((*row, "1") for row in rows), ("Total", "500,000", "400,000")
    )
    assert {f.segment for one in release(split + INCOME).earnings for f in one.figures} - {None} == expected


def test_a_figure_stated_in_two_ways_is_left_out():
    other = statement("Summary (in thousands)", ("Net sales", "500,000", "400,000"), ("Diluted EPS", "0.90", "(0.08)"))
    found = figures(release(INCOME + other))
    assert "eps_diluted" not in found[END, "gaap"] and "eps_diluted" in found[YEAR_AGO, "gaap"]


def test_money_with_no_stated_unit_is_left_out():
    assert figures(release(INCOME.replace("in thousands, ", "")))[END, "gaap"] == {"eps_diluted": 0.8}


def test_years_that_do_not_start_over_their_columns_are_not_guessed():
    header = (("", "", "2024", "", "2023"), ("", "Amount", "Change", "Amount", "Change"))
    rows = (("Revenue", "500", "25", "400", "9"), ("Diluted EPS", "0.80", "60", "0.50", "9"))
    span = '<p>(in millions)</p><table><tr><td></td><td colspan="4">Three Months Ended June 30,</td></tr>'
    assert figures(release(span + table(*header, *rows).removeprefix("<table>"))) == {}


def test_headings_that_stand_above_their_table_one_after_the_other():
    above = "<p>Statements of Income (in millions)</p><p>Three Months Ended June 30, 2024</p><p>June 30, 2023</p>"
    rows = table(("Revenue", "$500 $", "400"), ("Net income", "80", "40"), ("Diluted EPS", "0.80", "0.40"))
    found = figures(release(above + rows))
    assert (found[END, "gaap"]["revenue"], found[YEAR_AGO, "gaap"]["eps_diluted"]) == (500e6, 0.4)


def test_a_table_flattened_into_a_line():
    slide = (
        "<p>($ in millions) Q4-2023 Q1-2024 Q2-2024 YoY Total revenues 420 450 500 25% "
        "Diluted EPS (GAAP) (1) 0.50 0.60 0.80 -4% Diluted EPS (non-GAAP) (1) (2) 0.65 0.70 0.95 9%</p>"
    )
    found = figures(release(slide))
    assert found[END, "gaap"] == {"revenue": 500e6, "eps_diluted": 0.8}
    assert found[date(2023, 12, 31), "non_gaap"] == {"eps_diluted": 0.65}


QUARTER, ADJUSTED, YEAR = ("quarter", "gaap"), ("quarter", "non_gaap"), ("year", "gaap")
LEAD = "<h2>Outlook</h2><p>For the third quarter of fiscal 2024, we expect:</p>"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (LEAD + "<ul><li>Revenue of $550 million, plus or minus 2%.</li></ul>", {QUARTER: {"revenue": (539e6, 561e6)}}),
        ("<p>We are forecasting revenue of $540 million for the September quarter.</p>", {QUARTER: {"revenue": 540e6}}),
        ("<p>For the next quarter, we expect revenue of $540 million.</p>", {QUARTER: {"revenue": 540e6}}),
        ("<p>For the December quarter, we expect revenue of $540 million.</p>", {}),
        ("<p>For fiscal 2024, we expect EPS of $0.20 to $0.25 of dilution from the merger.</p>", {}),
        (LEAD + "<ul><li>Adjusted EPS in the range of $1.00 to $1.10</li></ul>", {ADJUSTED: {"eps_diluted": (1, 1.1)}}),
        (
            LEAD + "<p>GAAP and non-GAAP gross margins are expected to be 50.0% and 52.5%, respectively, plus or minus"
            " 50 basis points.</p>",
            {QUARTER: {"gross_margin": (49.5, 50.5)}, ADJUSTED: {"gross_margin": (52, 53)}},
        ),
        (
            "<p>For the full year 2024, Quillon expects net sales to be between $2.0 and $2.2 billion.</p>",
            {YEAR: {"revenue": (2e9, 2.2e9)}},
        ),
        (
            "<p>Quillon expects third quarter revenue of approximately $540 million and non-GAAP EPS of $1.05.</p>",
            {QUARTER: {"revenue": 540e6}, ADJUSTED: {"eps_diluted": 1.05}},
        ),
        (
            "<h2>Guidance</h2>"
            + table(("Q3 2024", "GAAP", "Non-GAAP"), ("Diluted EPS", "$0.90 ± $0.05", "$1.05 ± $0.05")),
            {QUARTER: {"eps_diluted": (0.85, 0.95)}, ADJUSTED: {"eps_diluted": (1, 1.1)}},
        ),
        (
            "<h2>Fiscal 2024 Guidance</h2>"
            + table(("", "Prior", "Updated"), ("Revenue", "$1.9 - $2.0 billion", "$2.0 - $2.1 billion")),
            {YEAR: {"revenue": (2e9, 2.1e9)}},
        ),
        (LEAD + "<ul><li>Sensors revenue of $330 million.</li></ul>", {}),
        (LEAD + "<ul><li>Revenue of $400 million from Europe.</li></ul>", {}),
        (LEAD + "<ul><li>Revenue growth of 10%.</li></ul>", {}),
        (LEAD + "<ul><li>Revenue of $2.1 billion.</li></ul>", {}),
        ("<p>Quillon had previously expected third quarter revenue of $600 million.</p>", {}),
        ("<p>Second quarter revenue of $500 million was above guidance.</p>", {}),
    ],
)
def test_guidance(body, expected):
    assert figures(release(body + "<h2>About Quillon</h2>" + INCOME), "guidance") == expected


def test_inline_xbrl_gives_the_statement_and_names_segments_as_their_rows_do():
    def context(name, member=""):
        axis = (
            f'<xbrldi:explicitMember dimension="us-gaap:StatementBusinessSegmentsAxis">{member}</xbrldi:explicitMember>'
        )
        dates = "<xbrli:startDate>2024-04-01</xbrli:startDate><xbrli:endDate>2024-06-30</xbrli:endDate>"
        return f'<xbrli:context id="{name}">{axis if member else ""}{dates}</xbrli:context>'

    def row(label, concept, value, name="all", scale=6):
        tag = f'<ix:nonFraction name="us-gaap:{concept}" contextRef="{name}" unitRef="USD" scale="{scale}">'
        return label, f"{tag}{value}</ix:nonFraction>"

    contract = "RevenueFromContractWithCustomerExcludingAssessedTax"
    contexts = context("all") + context("a", "q:RadiosMember") + context("b", "q:SensorsMember")
    body = (
        f'<div style="display:none">{contexts}</div>'
        + table(
            row("Sales", contract, 480),
            row("Total revenues", "Revenues", 500),
            row("Gross profit", "GrossProfit", 250),
            row("Diluted", "EarningsPerShareDiluted", "0.80", scale=0),
        )
        + table(row("Sensors", "Revenues", 300, "a"), row("Radios", "Revenues", 200, "b"))
    )
    assert figures(quillon(extract, body, form="10-Q", period=END))[END, "gaap"] == {
        "revenue": 500e6,
        "gross_profit": 250e6,
        "gross_margin": 50,
        "eps_diluted": 0.8,
        "Sensors": 300e6,
        "Radios": 200e6,
    }


def test_a_report_without_xbrl_is_read_from_its_income_statement():
    assert figures(quillon(extract, INCOME, form="10-Q", period=END))[END, "gaap"]["net_income"] == 80e6


@pytest.mark.parametrize(
    ("name", "end", "revenue", "eps", "adjusted", "guided"),
    [
        ("amd_8-k_2026-02-03", date(2025, 12, 27), 10_270e6, 0.92, 1.53, (9.5e9, 10.1e9)),
        ("amzn_8-k_2026-02-05", date(2025, 12, 31), 213_386e6, 1.95, None, (173.5e9, 178.5e9)),
        ("mu_8-k_2026-03-18", date(2026, 2, 26), 23_860e6, 12.07, 12.2, (32.75e9, 34.25e9)),
        ("tsla_8-k_2026-01-28", date(2025, 12, 31), 24_901e6, 0.24, 0.5, None),
    ],
)
def test_real_releases(shared_data, name, end, revenue, eps, adjusted, guided):
    [group] = sources.discover(sorted(shared_data.glob(f"filings/8-k/{name}*")))
    [document] = (d for d in read([sources.load(ref) for ref in group]) if d.filing.exhibit == "EX-99.1")
    out = Extraction(document.filing, document.passages)
    extract(document, out)
    out.earnings = [one for one in out.earnings if one.span == "quarter"]
    found = figures(out)
    assert (found[end, "gaap"]["revenue"], found[end, "gaap"]["eps_diluted"]) == (revenue, eps)
    assert found.get((end, "non_gaap"), {}).get("eps_diluted") == adjusted
    assert figures(out, "guidance").get(QUARTER, {}).get("revenue") == guided

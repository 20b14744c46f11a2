"""Annual reports of invented companies, with statements and risk factors, a page for each part."""

from datetime import date

import pytest

STATEMENTS = {
    "income": (
        "Consolidated Statements of Operations",
        ("Revenue", "Cost of sales", "Operating income", "Income tax expense", "Net income", "Basic", "Diluted"),
    ),
    "balance_sheet": (
        "Consolidated Balance Sheets",
        ("Cash", "Inventories", "Total current assets", "Total assets", "Payables", "Total liabilities and equity"),
    ),
    "cash_flow": (
        "Consolidated Statements of Cash Flows",
        (
            *("Depreciation", "Net cash from operating activities", "Purchases of property and equipment"),
            *("Net cash used in investing activities", "Net cash used in financing activities", "Cash at end of year"),
        ),
    ),
}

FILLER = "Management reviews this matter each quarter and reports on it to the board, which may then change its plans. "
RISKS = {
    "A fall in demand for marine engines could reduce our revenue.": (
        "Shipyards order less in a downturn, and the marine industry is cyclical. "
    ),
    "We place non-cancellable orders with suppliers, and could be left with excess inventory.": (
        "If we overestimate demand we must still honour our purchase commitments. "
    ),
    "A cyberattack could expose confidential data and halt our systems.": "Hackers probe our networks daily. ",
    "Our stock price may be volatile, and investors could lose money.": "Few of our shares trade on most days. ",
}


def statement_rows(name, base=100):
    return [f"{label} | {base + number} | {base - number}" for number, label in enumerate(STATEMENTS[name][1])]


def annual_report(year, business):
    pages = [
        f"<p><b>Item 1. Business</b></p><p>{business}</p><p>We had {year - 1500} full-time employees at year end.</p>",
        "<p><b>Item 1A. Risk Factors</b></p>"
        + "".join(f"<p><b>{heading}</b></p><p>{body}{FILLER * 4}</p>" for heading, body in RISKS.items()),
        "<p><b>Item 7. Management's Discussion and Analysis</b></p>"
        f"<p>Gross margin increased in {year}, primarily due to cheaper bronze castings.</p>",
    ]
    for name, (title, _) in STATEMENTS.items():
        rows = "".join(f"<tr><td>{row.replace(' | ', '</td><td>')}</td></tr>" for row in statement_rows(name, year))
        item = "<p><b>Item 8. Financial Statements and Supplementary Data</b></p>" if name == "income" else ""
        pages.append(f"{item}<p><b>{title}</b></p><table>{rows}</table>")
    return "<html><body>" + '<hr style="page-break-after:always"/>'.join(pages) + "</body></html>"


REPORTS = (
    ("Quillon Devices, Inc.", 9900001, 2022, "We sell marine engines."),
    (
        "Quillon Devices, Inc.",
        9900001,
        2023,
        "We sell marine engines to the marine industry. We purchase castings from Borvane Foundry Corp. "
        "Our competitors include Tarnwick Motors, Inc. and Ulverdale Power Ltd.",
    ),
    ("Borvane Foundry Corp.", 9900002, 2023, "We cast bronze. We purchase copper from Zendrith Mining Ltd."),
    ("Tarnwick Motors, Inc.", 9900003, 2023, "We build outboard motors."),
)


def write_reports(folder):
    """The reports and their manifest. Files are named like quillon-2023.htm."""
    lines = ["path,company,cik,form,period,filed"]
    for company, cik, year, business in REPORTS:
        name = f"{company.split()[0].lower()}-{year}.htm"
        (folder / name).write_text(annual_report(year, business), encoding="utf-8")
        lines.append(f'{name},"{company}",{cik},10-K,{date(year, 12, 31)},{date(year + 1, 3, 1)}')
    (folder / "manifest.csv").write_text("\n".join(lines), encoding="utf-8")
    return folder / "manifest.csv"


@pytest.fixture
def reports_store(database, tmp_path):
    """Four invented annual reports. Do not write to it."""
    load = {"paths": [], "manifest": write_reports(tmp_path), "workers": 1}
    with database.open(tmp_path / "home", "reports", load) as opened:
        yield opened

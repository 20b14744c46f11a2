"""Consensus files. The estimates are invented."""

from datetime import date

import pytest

from support.tables import market_file, parquet

DAY, END = date(2024, 4, 25), date(2024, 3, 31)


def quarters(name, content):
    found = market_file(name, content).earnings
    return [(e.company.ticker, e.reported, e.end, {f.metric: f.value for f in e.figures}) for e in found]


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("fiscalDateEnding,reportedDate,reportedEPS,estimatedEPS\n2024-03-31,2024-04-25,1.1,-0.5", END),
        ("Earnings Date;EPS Estimate;Reported EPS\n25.04.2024;-0,5;1,1\n25.07.2024;-;-", None),
        (
            "Fiscal Quarter End,Date Reported,Earnings Per Share*,Consensus EPS* Forecast\nQ1 24,4/25/2024,1.1,(0.5)",
            None,
        ),
    ],
)
def test_vendors_layouts(text, end):
    assert quarters("QLNX_earnings.csv", text) == [("QLNX", DAY, end, {"eps_diluted": -0.5, "reported_eps": 1.1})]


def test_a_file_may_name_its_companies_and_leave_results_to_come():
    rows = [("date", "symbol", "eps", "epsEstimated"), ("2024-04-25", "QB", None, 2.0), ("2024-04-25", "QA", 1.5, 1.0)]
    assert quarters("earnings.parquet", parquet(rows)) == [
        ("QA", DAY, None, {"eps_diluted": 1.0, "reported_eps": 1.5}),
        ("QB", DAY, None, {"eps_diluted": 2.0}),
    ]


@pytest.mark.parametrize(("heading", "cell"), [("Revenue Estimate ($M)", "1250"), ("Revenue Estimate", "$1.25B")])
def test_revenue_is_in_whole_dollars(heading, cell):
    assert quarters("QLNX.csv", f"Date,{heading}\n2024-04-25,{cell}")[0][3] == {"revenue": 1.25e9}


def test_a_forecast_belongs_to_the_result_before_it():
    text = 'Release Date,EPS,/ Forecast,Revenue,/ Forecast\n"Apr 25, 2024, 4 PM EDT",1.10,/ 1.05,2B,/ 1.5B'
    (earnings,) = market_file("QLNX.csv", text).earnings
    figures = {figure.metric: figure.value for figure in earnings.figures}
    assert figures == {"eps_diluted": 1.05, "reported_eps": 1.1, "revenue": 1.5e9, "reported_revenue": 2e9}

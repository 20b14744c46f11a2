import pytest

from filingraph.retrieval.plan import Period
from filingraph.retrieval.search.reports import When, days_in, months_in, weigh


def filing(id, form, year, quarter, period, filed):
    dates = {"period": period, "filed": filed, "dated": filed}
    return {"id": id, "form": form, "annual": form == "10-K", "fiscal_year": year, "fiscal_quarter": quarter, **dates}


FILINGS = [
    filing("insider", "4", None, None, "2024-09-01", "2024-09-02"),
    filing("q2-24", "10-Q", 2024, 2, "2024-06-30", "2024-08-01"),
    filing("event", "8-K", None, None, "2024-05-20", "2024-05-21"),
    filing("q1-24", "10-Q", 2024, 1, "2024-03-31", "2024-05-01"),
    filing("k-23", "10-K", 2023, None, "2023-12-31", "2024-03-01"),
    filing("release-23", "8-K", 2023, 4, "2024-02-01", "2024-02-01"),
    filing("k-21", "10-K", 2021, None, "2021-12-31", "2022-03-01"),
]


def year(first, last=None, quarter=None):
    return Period(first=first, last=last or first, quarter=quarter)


@pytest.mark.parametrize(
    ("when", "best"),
    [
        (When(), "k-23"),
        (When([year(2021)]), "k-21"),
        (When([year(2021, 2023)]), "k-23"),
        (When([year(2022)]), "k-23"),  # not loaded, but the next report repeats its figures
        (When([year(2024, quarter=1)]), "q1-24"),
        (When([year(2023), year(2024, quarter=2)]), "q2-24"),
        (When([year(2023, quarter=4)]), "release-23"),
        (When([year(2024, quarter=2)], ahead=True), "q1-24"),
        (When([year(2024)], ahead=True), "release-23"),
        (When([Period(back=1)]), "k-21"),
        (When([year(2024)], days=["2024-05-21"]), "event"),
        (When([year(2024)], months=["2024-03"]), "q1-24"),
        (When([year(2024)], days=["2024-05-23"]), "event"),
        (When(latest_quarter=True), "q2-24"),
    ],
)
def test_the_report_that_covers_a_period(when, best):
    assert next(iter(weigh(FILINGS, when).items())) == (best, 1)


def test_distant_years_and_data_forms_are_not_searched():
    assert "k-21" not in weigh(FILINGS, When([year(2023)]))
    assert "insider" not in weigh(FILINGS, When())
    assert list(weigh(FILINGS, When(), forms=["4"])) == ["insider"]


def test_exhibits_follow_their_report_and_crowd_out_no_other():
    report = filing("k-23", "10-K", 2023, None, "2023-12-31", "2024-03-01")
    exhibits = [report | {"id": f"ex-{n}", "exhibit": f"EX-10.{n}", "annual": False} for n in range(20)]
    fits = weigh(
        [*exhibits, report | {"id": "ex-13", "exhibit": "EX-13", "annual": False}, *FILINGS], When([year(2023)])
    )
    assert fits["k-23"] == fits["ex-13"] > fits["release-23"] > fits["ex-0"]


def test_with_no_period_a_report_from_another_decade_is_not_searched():
    assert "k-08" not in weigh([*FILINGS, filing("k-08", "10-K", 2008, None, "2008-12-31", "2009-03-01")], When())


def test_months():
    assert months_in("the August 2024 call, the market 2023 and Sept. 2022") == ["2024-08", "2022-09"]


def test_days():
    assert days_in("the 8-K dated 1st July 2022, Sept. 5, 2023 or 2024-01-02, not 2024-13-45") == [
        *("2024-01-02", "2023-09-05", "2022-07-01"),
    ]

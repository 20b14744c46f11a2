"""Analysts' estimates by quarter, beside the results that the vendor recorded."""

import re
from dataclasses import replace
from datetime import date

from filingraph.errors import InputError
from filingraph.ingestion.document import CELL_SEPARATOR, Source
from filingraph.ingestion.tables import securities
from filingraph.ingestion.tables.dates import is_date, read_dates
from filingraph.ingestion.tables.grid import Layout, Row, Table, key
from filingraph.ingestion.tables.numbers import Numbers
from filingraph.kg.model import Earnings, Figure, Passage

LAYOUT = Layout(
    {
        "reported": "reported date, report date, date reported, earnings date, release date, announcement date, "
        "announce date, anndats act, date, datum, fecha, data, veröffentlichungsdatum",
        "end": "fiscal date ending, fiscal quarter end, fiscal quarter ending, fiscal period end, period end, "
        "period ending, period end date, fpedats, quarter end, quarter ending, period, quarter",
        "measure": "measure",
        "ticker": "oftic, symbol, ticker, ticker symbol, code",
        "eps_diluted": "estimated eps, eps estimated, eps estimate, estimate eps, eps est, est eps, consensus eps, "
        "eps consensus, consensus eps forecast, eps forecast, forecast eps, expected eps, estimated earning, "
        "estimated eps avg, eps avg, eps mean, consensus estimate, mean estimate, "
        "analyst estimate, meanest, estimate, consensus, forecast, eps prognose, gpa prognose, eps schätzung, "
        "bpa estimé, bpa estimado",
        "reported_eps": "reported eps, eps reported, actual eps, eps actual, actual earning result, "
        "earnings per share, eps, actual, reported, gpa, bpa",
        "revenue": "revenue estimated, estimated revenue, revenue estimate, revenue est, revenue consensus, "
        "consensus revenue, revenue forecast, expected revenue, estimated revenue avg, revenue avg, sales estimate, "
        "umsatz prognose",
        "reported_revenue": "revenue actual, actual revenue, reported revenue, revenue reported, revenue, umsatz",
    },
    lambda columns, _: bool({"reported", "end"} & columns.keys() and {"eps_diluted", "revenue"} & columns.keys()),
)
_FIGURES = {
    "eps_diluted": "estimated EPS",
    "reported_eps": "reported EPS",
    "revenue": "estimated revenue",
    "reported_revenue": "reported revenue",
}
_UNITS = (
    (re.compile(r"\((?:\$|usd|in)? ?(?:m|mm|millions?)\)"), 1e6),
    (re.compile(r"\((?:\$|usd|in)? ?(?:bn?|billions?)\)"), 1e9),
)
_ROWS_A_PASSAGE = 8


def _scale(heading: str) -> float:
    return next((scale for unit, scale in _UNITS if unit.search(heading.lower())), 1)


def _with_paired_forecasts(table: Table) -> Table:
    """Some calendars head each estimate only "Forecast", beside the result that it is an estimate of."""
    columns = {role: at for role, at in table.columns.items() if key(table.header.at(at)) != "forecast"}
    for result, estimate in (("reported_eps", "eps_diluted"), ("reported_revenue", "revenue")):
        if result in columns and key(table.header.at(columns[result] + 1)) == "forecast":
            columns.setdefault(estimate, columns[result] + 1)
    return replace(table, columns=columns) if {"eps_diluted", "revenue"} & columns.keys() else table


def _dates(table: Table, rows: list[Row]) -> list[list[date | None]]:
    # A period may be a label, such as "Q2 2025", where the report's date is given too.
    end = table.columns.get("end")
    dated = "reported" not in table.columns or all(is_date(row.at(end)) for row in rows if row.at(end))
    return read_dates(table, rows, [table.columns.get("reported"), end if dated else None], weekdays=True)


def read_consensus(table: Table, source: Source) -> tuple[list[Earnings], list[Passage]]:
    """A consensus for each row that has an estimate, oldest first, and the passages that hold those rows.

    Estimates are taken to be non-GAAP, as vendors' are. The vendor's own record of the result is kept as
    `reported_eps`, which later shows what basis the estimate is really on.
    """
    table = _with_paired_forecasts(table)
    numbers = Numbers(table)
    rows = [row for row in table.rows if len(row.filled) > 1 and table.cell(row, "measure") in ("", "EPS")]
    rows = [row for row in rows if any(c.isdigit() for c in table.cell(row, "reported") + table.cell(row, "end"))]
    own = None if all(table.cell(row, "ticker") for row in rows) else securities.of_file(source, table.above)
    found = {}
    for row, reported, end in zip(rows, *_dates(table, rows), strict=True):
        values = {
            role: value * _scale(table.heading(role))
            for role in _FIGURES
            if (value := numbers.get(row, role)) is not None
        }
        if {"eps_diluted", "revenue"} & values.keys():
            party = securities.by_symbol(table.cell(row, "ticker")) if table.cell(row, "ticker") else own
            assert party is not None
            cells = [party.ticker, reported and f"reported {reported}", end and f"quarter ended {end}"]
            cells += [f"{_FIGURES[role]} {value:,.15g}" for role, value in values.items()]
            found[CELL_SEPARATOR.join(filter(None, cells))] = (party, reported, end, values)
    if not found:
        raise InputError(f"{table.name} has a header for estimates and no estimates under it. Download it again.")
    quotes = sorted(found)
    earnings = []
    for at, quote in enumerate(quotes):
        party, reported, end, values = found[quote]
        figures = tuple(Figure(role, value, quote, at // _ROWS_A_PASSAGE) for role, value in values.items())
        earnings.append(
            Earnings("consensus", "non_gaap", "quarter", figures, end=end, reported=reported, company=party)
        )
    passages = [
        Passage("\n".join(quotes[at : at + _ROWS_A_PASSAGE]), heading="Consensus estimates", table=True)
        for at in range(0, len(quotes), _ROWS_A_PASSAGE)
    ]
    return earnings, passages

"""Results from the tables of a release, or of a report that has no inline XBRL.

A segment's table looks like the company's. So a row counts only where the revenue above it is the company's own,
or where its label says GAAP or non-GAAP.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from filingraph.ingestion.extract.earnings.metrics import Basis, Name, Span, Stated, basis_in, named, plain
from filingraph.ingestion.extract.earnings.periods import QUARTER, YEAR, Calendar, column_period, quarter_of
from filingraph.ingestion.extract.earnings.segments import adds_up, most_telling, partition, segment_name
from filingraph.ingestion.extract.earnings.sheets import Line, Sheet, number, scale_in
from filingraph.kg.model import Figure

_Key = tuple[Span, date]
_MARGINS = {"gross_margin": "gross_margin", "gross_profit": "gross_margin", "operating_income": "operating_margin"}
_OF_REVENUE = re.compile(r"(?:as a )?(?:percent(?:age)? )?of (?:total |net )*(?:revenues?|sales)")
_NOT_A_SEGMENT = re.compile(r"revenue|sales|cost|expense|income|result|operations|total|consolidated|^$", re.IGNORECASE)
_NOT_THE_TOTAL = re.compile(r"continuing|discontinued|class [a-c]|shares|number|weighted|average", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Cell:
    value: float  # as printed
    percent: bool
    basis: Basis | None
    key: _Key


@dataclass(slots=True)
class _Row:
    line: Line
    heading: str  # the nearest row above that has no figures
    opens: bool  # the first row under that heading
    name: Name | None
    cells: list[_Cell]
    scale: float

    def amounts(self) -> dict[_Key, float]:
        cells = (cell for cell in reversed(self.cells) if not cell.percent and cell.basis != "non_gaap")
        return {cell.key: cell.value * self.scale for cell in cells}


def name_of(line: Line, heading: str) -> Name | None:
    """ "Diluted" is EPS under "Earnings per share", and a count under "Shares used"."""
    if plain(line.label) in ("diluted", "") and not _NOT_THE_TOTAL.search(heading):
        about_eps = re.search(r"per (?:\w+ )?share|\beps\b", heading.lower())
        if about_eps and (plain(line.label) or (basis_in(line.label) and "diluted" in heading.lower())):
            return named("diluted eps")
    name = named(line.label)
    return None if name and name.rank and name.metric == "eps_diluted" and "basic" in heading.lower() else name


def _rows(sheet: Sheet, calendar: Calendar, scale: float) -> list[_Row]:
    rows: list[_Row] = []
    heading, opens = "", False
    # Columns headed "2024" and "2023" are quarters in a table titled "Fourth Quarter".
    titled = next(filter(None, map(QUARTER.search, sheet.title.split("\n")[-3:])), None)
    mixed = re.search(r"\byear\b|annual", titled.string, re.IGNORECASE) if titled else None
    for line in sheet.lines:
        if not line.cells:
            heading, opens = line.label, True
            mixed = mixed or (titled and YEAR.search(heading))
            continue
        cells = []
        for column, text in line.cells:
            period, found = column_period(column), number(text)
            if titled and period and column.isdigit():
                period = None if mixed else replace(quarter_of(titled), year=period.year)
            if period and found and (end := calendar.end_of(period)) and 0 <= (calendar.end - end).days < 800:
                whole_year = period.span == "quarter" or calendar.label(end)[1] == 4
                if whole_year:  # and not the twelve months to some other quarter
                    cells.append(_Cell(*found, basis_in(line.label) or basis_in(column), (period.span, end)))
        rows.append(_Row(line, heading, opens, name_of(line, heading), cells, scale_in(line.label) or scale))
        opens = False
    return rows


def _is_revenue(row: _Row) -> bool:
    return row.name is not None and row.name.metric == "revenue" and "cost" not in row.heading.lower()


def _is_total(row: _Row, revenue: dict[_Key, float]) -> bool:
    """Whether the row holds the company's revenue, at least as rounded."""
    shared = [
        (cell.value * row.scale, revenue[cell.key]) for cell in row.cells if cell.key in revenue and not cell.percent
    ]
    return bool(shared) and all(abs(ours - theirs) <= 0.002 * abs(theirs) for ours, theirs in shared)


def _revenue(tables: list[tuple[Sheet, list[_Row]]]) -> dict[_Key, float]:
    """The company's revenue in each period: the largest in the first table that goes down to EPS or net income."""
    revenue: dict[_Key, float] = {}
    for bottom in ("eps_diluted", "net_income"):
        for sheet, rows in tables:
            if _sheet_basis(sheet) != "non_gaap" and any(row.name and row.name.metric == bottom for row in rows):
                amounts = [pair for row in rows if _is_revenue(row) for pair in row.amounts().items()]
                revenue = dict(sorted(amounts, key=lambda pair: pair[1])) | revenue
    return revenue


def _sheet_basis(sheet: Sheet) -> Basis | None:
    return next(filter(None, map(basis_in, reversed(sheet.title.split("\n")))), None)


def _company_wide(sheet: Sheet, rows: list[_Row], revenue: dict[_Key, float]) -> Iterator[Stated]:
    ours: bool | None = None  # whose revenue stands above: the company's, a part's, or none
    whole = any(_is_revenue(row) and _is_total(row, revenue) for row in rows)
    previous: tuple[Name | None, Basis | None] = (None, None)
    for row in rows:
        name, label_basis = row.name, basis_in(row.line.label)
        if _is_revenue(row) and (_is_total(row, revenue) or not whole or _names_segment(row)):
            ours = _is_total(row, revenue)
        elif _names_segment(row) and name and name.metric != "eps_diluted" and not basis_in(row.heading):
            ours = False
        if _OF_REVENUE.fullmatch(plain(row.line.label)) and previous[0] and previous[0].metric in _MARGINS:
            name, label_basis = previous[0]._replace(metric=_MARGINS[previous[0].metric]), previous[1]
        previous = row.name, label_basis
        if not name or ours is False or (name.metric == "revenue" and not _is_total(row, revenue)):
            continue
        for cell in row.cells:
            basis = label_basis or cell.basis
            if ours:
                basis = basis or basis_in(row.heading) or _sheet_basis(sheet) or "gaap"
            metric = "gross_profit" if name.metric == "gross_margin" and not cell.percent else name.metric
            if basis and cell.percent == metric.endswith("margin") and (metric != "revenue" or basis == "gaap"):
                value = cell.value if cell.percent or metric == "eps_diluted" else round(cell.value * row.scale, 2)
                yield Stated(Figure(metric, value, row.line.quote, row.line.passage), basis, *cell.key, name.rank)


def _names_segment(row: _Row) -> bool:
    return row.opens and not _NOT_A_SEGMENT.search(plain(row.heading)) and len(row.heading) < 60


def _splits(rows: list[_Row], revenue: dict[_Key, float], key: _Key) -> Iterator[list[tuple[str, _Row]]]:
    """Revenue rows that each stand under a segment's name, and runs of rows that end in the company's revenue."""
    headed = [(row.heading, row) for row in rows if _is_revenue(row) and _names_segment(row) and key in row.amounts()]
    headed = [(name, row) for name, row in headed if not _is_total(row, revenue)]
    if adds_up([row.amounts()[key] for _, row in headed], revenue[key], 0.02):
        yield headed
    for end, row in enumerate(rows):
        if _is_total(row, revenue) and (
            _is_revenue(row) or plain(row.line.label) in ("total", "consolidated", "worldwide")
        ):
            above = [((r.line.label, r), r.amounts()[key]) for r in rows[max(0, end - 20) : end] if key in r.amounts()]
            runs = (partition(above[start:], revenue[key]) for start in range(len(above)))
            parts = next(filter(None, runs), [])
            if not any(part.name for _, part in parts) and len({label for label, _ in parts}) == len(parts):
                yield parts


def reported(sheets: list[Sheet], calendar: Calendar) -> list[Stated]:
    tables, scale, assumed = [], 1.0, False
    for sheet in sheets:
        scale = scale_in(sheet.title) or scale
        tables.append((sheet, _rows(sheet, calendar, scale)))
        assumed = assumed or any(_is_revenue(row) and row.cells and row.scale == 1 for row in tables[-1][1])
    revenue = _revenue(tables)
    found = [stated for sheet, rows in tables for stated in _company_wide(sheet, rows, revenue)]
    if assumed and not _in_whole_units(found):
        return [one for one in found if one.figure.metric == "eps_diluted" or one.figure.metric.endswith("margin")]
    own = [key for key in sorted(revenue) if key[1] == calendar.end][:1]
    splits = [split for key in own for _, rows in tables for split in _splits(rows, revenue, key)]
    for label, row in most_telling(splits):
        for key, value in row.amounts().items():
            figure = Figure("revenue", round(value, 2), row.line.quote, row.line.passage)
            found.append(Stated(replace(figure, segment=segment_name(label)), "gaap", *key))
    return found


def _in_whole_units(found: list[Stated]) -> bool:
    """Where a table states no unit, whether net income over EPS gives a count of shares that a company can have."""
    first = {(one.figure.metric, one.basis, one.span, one.end): one.figure.value for one in reversed(found)}
    counts = [
        income / eps
        for (metric, *key), income in first.items()
        if metric == "net_income" and (eps := first.get(("eps_diluted", *key)))  # type: ignore[arg-type]
    ]
    return bool(counts) and min(counts) > 3e6

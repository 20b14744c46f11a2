"""Whether a document is an earnings release, when it came out, and which quarter it reports."""

import re
from datetime import date, timedelta

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.earnings.periods import QUARTER, Calendar, column_period, quarter_of
from filingraph.ingestion.extract.earnings.sheets import Sheet
from filingraph.ingestion.text import find_dates

_OPENING_BLOCKS = 40
_ANNOUNCES = re.compile(r"\b(?:report(?:s|ed)|announce[sd]|results|commentary|update|earnings)\b", re.IGNORECASE)
_DATELINE = re.compile(r"\btoday\b|business wire|newswire", re.IGNORECASE)
_ENDED = re.compile(r"\bend(?:ed|ing) (?:on )?$")
_LATEST = timedelta(120)  # after the end of its quarter


def _opening(document: Document) -> list[str]:
    return [block.text[:600] for block in document.blocks[:_OPENING_BLOCKS] if len(block.cells) < 2]


def is_release(document: Document) -> bool:
    form = document.filing.form or "8-K"
    opening = " ".join(_opening(document))
    return form.startswith(("8-K", "6-K")) and bool(
        _ANNOUNCES.search(opening) and (QUARTER.search(opening) or "quarter" in opening)
    )


def released(document: Document) -> date | None:
    """The release's dateline. An 8-K is dated for its earliest event, and may be filed days later."""
    filing = document.filing
    for text in _opening(document):
        if _DATELINE.search(text):
            days = [found.date for found in find_dates(text[:150]) if not _ENDED.search(text[: found.start])]
            if days and (not filing.filed or timedelta(0) <= filing.filed - days[0] <= timedelta(7)):
                return days[0]
    return filing.filed or filing.period


def calendar_of(document: Document, sheets: list[Sheet], day: date | None) -> Calendar | None:
    columns = {column for sheet in sheets for line in sheet.lines for column, _ in line.cells}
    periods = [p for column in columns if (p := column_period(column)) and p.span == "quarter"]
    opening = _opening(document)
    ends = {period.end for period in periods if period.end and (not day or period.end <= day)}
    in_prose = [f.date for text in opening for f in find_dates(text) if _ENDED.search(text[: f.start])]
    said = [quarter_of(found) for text in opening for found in QUARTER.finditer(text)]
    quarter = said[0].quarter if said else None
    # The headline says which quarter, and the tables or the first words that give its year say which year.
    years = [period.year for period in periods if period.year and period.quarter == quarter]
    year = max(years, default=None) or next((p.year for p in said if p.year and p.quarter == quarter), None)
    end = max(ends, default=None) or next(iter(in_prose), None)
    if end is None and year and quarter and day:  # a calendar quarter, if the release follows it as releases do
        end = date(year + quarter // 4, quarter * 3 % 12 + 1, 1) - timedelta(1)
        end = end if timedelta(10) < day - end < timedelta(65) else None
    if end is None or (day and not timedelta(0) <= day - end <= _LATEST):
        return None
    return Calendar(end, year if year and abs(year - end.year) <= 1 else None, quarter, frozenset(ends | {end}))

"""Revenue, margins, income and EPS by period, and guidance: from inline XBRL, and from earnings releases."""

import re
from datetime import date, timedelta
from itertools import islice
from typing import Literal

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.earnings.checks import Periods, agreed, consistent, plausible
from filingraph.ingestion.extract.earnings.flattened import flattened_sheets
from filingraph.ingestion.extract.earnings.guidance import guidance, is_outlook
from filingraph.ingestion.extract.earnings.metrics import Stated
from filingraph.ingestion.extract.earnings.periods import Calendar, column_period
from filingraph.ingestion.extract.earnings.release import calendar_of, is_release, released
from filingraph.ingestion.extract.earnings.reported import reported
from filingraph.ingestion.extract.earnings.sheets import Sheet, sheets
from filingraph.ingestion.extract.earnings.tagged import tagged
from filingraph.kg.model import ANNUAL_FORMS, Earnings, Extraction

_MOST_TRIED = 3
_RESULTS_ROW = re.compile(r"revenue|sales|margin|income|earnings|per share|\beps\b|^total$", re.IGNORECASE)
_EPS_ROW = re.compile(r"diluted", re.IGNORECASE)
_INCOME_STATEMENT = re.compile(
    r"statements? of (?:consolidated |comprehensive )?(?:operations|income|earnings)|income statements?", re.I
)
_NOT_OURS = re.compile(r"pro ?forma|parent|guarantor|consolidating|previously reported|restate", re.IGNORECASE)
_OTHER_CURRENCY = re.compile(r"[€£¥]|\b(?:NT|C|A|HK|R)\$|\b(?:RMB|EUR|euros?|yen|Canadian dollars)\b")


def extract(document: Document, out: Extraction) -> None:
    form = (document.filing.form or "").removesuffix("/A")
    if form in ANNUAL_FORMS or form.startswith("10-Q"):
        if not document.filing.exhibit:
            out.earnings += _report(document, annual=form in ANNUAL_FORMS)
    elif is_release(document):
        out.earnings += _release(document)


def _report(document: Document, annual: bool) -> list[Earnings]:
    filing = document.filing
    found, currency = tagged(document)
    end = filing.period or max((one.end for one in found), default=None)
    if end is None:
        return []
    calendar = Calendar(end, filing.fiscal_year, 4 if annual else filing.fiscal_quarter)
    if not document.facts:
        tables = (s for s in sheets(document.blocks, _EPS_ROW) if _INCOME_STATEMENT.search(s.title) and _is_ours(s))
        read = [_statement(table, calendar, annual) for table in islice(tables, _MOST_TRIED)]
        # The discussion may have a part of the statement before the statement itself.
        found, end = max(read, key=lambda one: len({stated.figure.metric for stated in one[0]}), default=([], end))
        calendar = Calendar(end, filing.fiscal_year, calendar.quarter)
    # A 10-K may tag the quarters of its year, and a 10-Q the twelve months to its date.
    found = [one for one in found if (one.span == "year") == annual and one.end <= end + timedelta(7)]
    return _earnings("actual", consistent(agreed(found), document.passages), calendar, None, currency)


def _statement(table: Sheet, calendar: Calendar, annual: bool) -> tuple[list[Stated], date]:
    """An income statement's figures, and the end of the report's period as the statement gives it."""
    ends = {p.end for line in table.lines for column, _ in line.cells if (p := column_period(column)) and p.end}
    end = min((day for day in ends if abs((day - calendar.end).days) < 8), default=calendar.end)
    own = Calendar(end, calendar.year or end.year, calendar.quarter, frozenset(ends))
    return reported([table], own) if ends or annual else [], end


def _is_ours(sheet: Sheet) -> bool:
    """Whether a table holds the company's own results, in dollars."""
    text = " ".join([sheet.title, *(line.quote for line in sheet.lines[:4])])
    return not _NOT_OURS.search(sheet.title) and not _OTHER_CURRENCY.search(text)


def _release(document: Document) -> list[Earnings]:
    tables = [*sheets(document.blocks, _RESULTS_ROW), *flattened_sheets(document.blocks)]
    results = [sheet for sheet in tables if _is_ours(sheet) and not is_outlook(sheet)]
    day = released(document)
    calendar = calendar_of(document, results, day)
    if calendar is None:
        return []
    actual = consistent(agreed(reported(results, calendar)), document.passages)
    # A sentence rounds what the table beside it gives in full.
    guided = plausible(agreed(guidance(document.blocks, tables, calendar), 0.03), actual, calendar.end)
    return _earnings("actual", actual, calendar, day) + _earnings("guidance", guided, calendar, day)


def _earnings(
    kind: Literal["actual", "guidance"], periods: Periods, calendar: Calendar, day: date | None, currency: str = "USD"
) -> list[Earnings]:
    earnings = []
    for (span, end, basis), figures in sorted(periods.items()):
        year, quarter = calendar.label(end)
        start = None
        if kind == "guidance":  # whose last day is not known yet
            before = round((end - calendar.end).days / 91.3) - (1 if span == "quarter" else 4)
            start = calendar.shifted(before) + timedelta(1)
        earnings.append(
            Earnings(
                kind,
                basis,
                span,
                tuple(figures),
                start=start,
                end=end if kind == "actual" else None,
                fiscal_year=year,
                fiscal_quarter=quarter if span == "quarter" else None,
                reported=day,
                currency=currency,
            )
        )
    return earnings

"""Periods as headers and sentences name them, and the fiscal calendar that gives them dates."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from filingraph.ingestion.extract.earnings.metrics import Span
from filingraph.ingestion.text import first_date

_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_YEAR = (
    r"(?:of |and )?(?:the )?(?:full[- ]year |fiscal(?: year)? |fy ?){0,2}['’]?"
    r"(?P<year>20\d\d|(?:(?<=fy)|(?<=fy )|(?<=['’\dq-]))\d\d)\b"
)
QUARTER = re.compile(
    r"\b(?:(?:fiscal (?:year )?|fy ?)?(?P<early>20\d\d) )?(?:fiscal )?"
    rf"(?:(?P<word>{'|'.join(_ORDINALS)})(?: fiscal)?[- ](?:quarter|qtr\.?)|f?q(?P<number>[1-4])|(?P<first>[1-4])q)"
    rf"(?:[-, ]{{0,2}}{_YEAR}|(?![a-z\d]))",
    re.IGNORECASE,
)
YEAR = re.compile(
    r"\b(?:(?:full[- ](?:fiscal )?year,? |fiscal(?: year)? |fy ?){1,2}['’]?(?P<year>(?:20)?\d\d)\b"
    r"|full[- ]year\b|annual\b)",
    re.IGNORECASE,
)
_THREE_MONTHS = re.compile(r"(?:three|3)[- ]months?|(?:thirteen|fourteen|twelve|sixteen|1[2-7])[- ]weeks?|quarter|qtr")
_TWELVE_MONTHS = re.compile(r"(?:twelve|12)[- ]months?|(?:fifty[- ]t\w+|5[23])[- ]weeks?|\byears?\b|fiscal|\bfy")
_NO_PERIOD = re.compile(
    r"(?:six|nine|6|9)[- ]months?|(?:(?:twenty|thirty|forty)[- ]?\w*|[234]\d)[- ]weeks?|quarters|half|to[- ]date|ytd"
    r"|trailing|[lt]tm|change|increase|decrease|growth|%|percent|\bvs\b|[yq][/o][yq]|pro ?forma|previously"
    r"|adjustments|constant|predecessor|successor|period from"
)
_ASIDE = re.compile(r"\([^()]*\)")
_SEVERAL_YEARS = re.compile(r"(?:two|three) years ended \w+ \d+, \d{4}")
_BARE_YEAR = re.compile(r"\b20\d\d\b|(?<=fy)\d\d\b")


@dataclass(frozen=True, slots=True)
class Period:
    span: Span
    end: date | None = None
    year: int | None = None
    quarter: int | None = None
    month: int | None = None  # of its end, where that is all that names it: "the June quarter"


def _year(digits: str | None) -> int | None:
    return 2000 + int(digits[-2:]) if digits else None


def quarter_of(found: re.Match[str]) -> Period:
    number = _ORDINALS[found["word"].lower()] if found["word"] else int(found["number"] or found["first"])
    return Period("quarter", year=_year(found["year"] or found["early"]), quarter=number)


def year_of(found: re.Match[str]) -> Period:
    return Period("year", year=_year(found["year"]))


@lru_cache(maxsize=1024)
def column_period(heading: str) -> Period | None:
    """The quarter or year of a column. Other spans, changes and restatements are none."""
    text = _SEVERAL_YEARS.sub("year", _ASIDE.sub(" ", heading.lower()))
    if _NO_PERIOD.search(text):
        return None
    end, label, year = first_date(" ".join(text.split())), QUARTER.search(text), _BARE_YEAR.search(text)
    if end and _THREE_MONTHS.search(text):
        return Period("quarter", end)
    if label:
        period = quarter_of(label)
        return Period("quarter", end, period.year or _year(year and year[0]), period.quarter)
    if _THREE_MONTHS.search(text):
        return None
    if end:
        return Period("year", end) if _TWELVE_MONTHS.search(text) else None
    return Period("year", year=_year(year[0])) if year else None


@dataclass(frozen=True, slots=True)
class Calendar:
    """A document's own period, from which the others are counted."""

    end: date
    year: int | None
    quarter: int | None
    known: frozenset[date] = frozenset()  # the ends of periods that the document spells out

    def _quarters_to(self, period: Period) -> int | None:
        number = 4 if period.span == "year" else period.quarter
        if number is None or self.quarter is None or period.year is None or self.year is None:
            return None
        return 4 * (period.year - self.year) + number - self.quarter

    def shifted(self, quarters: int) -> date:
        near = self.end + timedelta(91 * quarters)
        if known := [day for day in self.known if abs((day - near).days) <= 24]:
            return min(known, key=lambda day: (abs(day - near), day))
        if (self.end + timedelta(1)).day != 1:
            return near
        year, month = divmod(self.end.year * 12 + self.end.month - 1 + 3 * quarters, 12)
        return date(year, month + 1, calendar.monthrange(year, month + 1)[1])

    def end_of(self, period: Period) -> date | None:
        quarters = self._quarters_to(period)
        return period.end or (None if quarters is None or abs(quarters) > 40 else self.shifted(quarters))

    def label(self, end: date) -> tuple[int | None, int | None]:
        """The fiscal year and quarter that end on a day."""
        if self.quarter is None:
            return None, None
        years, quarter = divmod(self.quarter - 1 + round((end - self.end).days / 91.3), 4)
        return self.year and self.year + years, quarter + 1

    def ahead(self, period: Period) -> int | None:
        """How many quarters away a period of guidance ends: the next quarter, or this or the next fiscal year."""
        if self.quarter is None:
            return None
        quarters = self._quarters_to(period)
        if period.span == "quarter" and period.quarter is None:
            ends = {(self.shifted(1) + timedelta(days)).month for days in (-7, 7)}
            return 1 if period.month in (None, *ends) else None
        if period.span == "quarter":
            return 1 if quarters in (None, 1) and period.quarter == self.quarter % 4 + 1 else None
        if quarters is None:
            return 4 - self.quarter if self.quarter < 4 else None
        return quarters if 0 < quarters <= 4 else None

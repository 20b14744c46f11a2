"""Fiscal years and quarters, as a company itself names them."""

import re
from collections import Counter
from datetime import date, timedelta

_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_QUARTER = re.compile(rf"\b(?:({'|'.join(_ORDINALS)})[ -](?:fiscal )?quarter|F?Q([1-4])(?!\d)|([1-4])Q(?![a-z]))", re.I)
_YEAR = re.compile(
    r"(?<![\d$,.])(?<!\d, )((?:19|20)\d\d)(?![\d%])|(?:\bFY ?|Q[1-4] ?['’]|\b[1-4]Q)['’]?(\d\d)(?!\d)", re.I
)
_FISCAL_YEAR = re.compile(r"[Ff]iscal (?:[Yy]ear )?((?:19|20)\d\d)")
_YEAR_TO_DATE = re.compile(r"(six|nine|26|39|twenty-six|thirty-nine|24|36)[ -](?:months|weeks) ended", re.IGNORECASE)
_NEAR = 45  # characters between a quarter and its year


def named_quarter(text: str) -> tuple[int, int] | None:
    """The first fiscal year and quarter that the text names together: "Third Quarter of Fiscal 2025", "2023 Q2"."""
    for quarter in _QUARTER.finditer(text):
        start = max(quarter.start() - 12, 0)
        years = list(_YEAR.finditer(text, start, quarter.end() + _NEAR))
        years = [
            year
            for year in years
            if not re.search(r"\. |\n", text[min(year.end(), quarter.end()) : max(year.start(), quarter.start())])
        ]
        if years:
            year = min(years, key=lambda year: max(year.start() - quarter.end(), quarter.start() - year.end()))
            number = _ORDINALS[quarter[1].casefold()] if quarter[1] else int(quarter[2] or quarter[3])
            return int(year[1] or f"20{year[2]}"), number
    return None


def fiscal_year(year_end: date, text: str) -> int:
    """A year that ends early in the calendar is named after either; the report's own usage tells which."""
    year = (year_end - timedelta(days=10)).year
    if year_end.month > 3:
        return year
    used = Counter(int(found) for found in _FISCAL_YEAR.findall(text))
    later, earlier = used[year_end.year], used[year_end.year - 1]
    return year if not later and not earlier else year_end.year - (earlier > 1.5 * later)


def fiscal_quarter(period: date, text: str) -> tuple[int, int]:
    """A quarterly report's fiscal year and quarter, from the year-to-date columns of its statements."""
    spans = Counter(
        2 if found.lower() in ("six", "26", "twenty-six", "24") else 3 for found in _YEAR_TO_DATE.findall(text)
    )
    quarter = next((quarter for quarter, count in spans.most_common(1) if count >= 3), 1)
    return fiscal_year(period + timedelta(weeks=13 * (4 - quarter)), text), quarter

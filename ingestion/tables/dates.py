"""Dates as locales write them. Whether 03/04/2024 is in March or April is settled by its neighbours, or refused."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from filingraph.ingestion.tables.grid import Row, Table, key
from filingraph.ingestion.tables.numbers import is_blank

# How each month's name starts in English, German, French, Spanish, Italian, Portuguese, Dutch and Polish.
_MONTHS = (
    "jan ene gen sty",
    "feb fev lut",
    "mar mrz mrt maa maer",
    "apr avr abr kwi",
    "may mai mag mei maj",
    "jun juin giu cze",
    "jul juil lug lip",
    "aug aou ago sie",
    "sep set wrz",
    "oct okt ott out paz",
    "nov lis",
    "dec dez dic gru",
)
_MONTH = {start: number for number, starts in enumerate(_MONTHS, 1) for start in starts.split()}
_CLOCK = re.compile(r"(?:T|,? +(?:at +)?)\d{1,2}(?::\d\d| ?[AP]M\b).*")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ", re.IGNORECASE)
_TOKEN = re.compile(r"\d+|[^\W\d_]{3,}")
_EXCEL_EPOCH = date(1899, 12, 30)


def _day(year: str, month: int | str, day: str) -> date | None:
    with suppress(ValueError, OverflowError):
        full = int(year) if len(year) == 4 else datetime.strptime(year, "%y").year
        if 1800 < full < 2200:
            return date(full, int(month), int(day))
    return None


def _counted(digits: str) -> date | None:
    """20240828, a spreadsheet's day number, or seconds or milliseconds since 1970."""
    if len(digits) == 8:
        return _day(digits[:4], digits[4:6], digits[6:])
    if len(digits) == 5 and 20_000 < int(digits) < 70_000:
        return _EXCEL_EPOCH + timedelta(int(digits))
    if len(digits) in (9, 10, 12, 13):
        return datetime.fromtimestamp(int(digits) // (1000 if len(digits) > 10 else 1), UTC).date()
    return None


def readings(cell: str) -> tuple[date | None, date | None]:
    """The date read month first, and read day first. They are the same where the spelling leaves no doubt."""
    text = _WEEKDAY.sub("", _CLOCK.sub("", cell[:60]))
    tokens = _TOKEN.findall(text.removesuffix(".0"))
    numbers = [token for token in tokens if token.isdecimal()]
    day = None
    if len(tokens) == len(numbers) == 1 and text.startswith(numbers[0]):
        day = _counted(numbers[0])
    elif len(tokens) == len(numbers) == 3:
        first, second, third = numbers
        if len(first) != 4:
            return _day(third, first, second), _day(third, second, first)
        day = _day(first, second, third)
    elif len(tokens) == 3 and len(numbers) == 2:
        name = key(next(token for token in tokens if not token.isdecimal()))
        if month := _MONTH.get(name[:4]) or _MONTH.get(name[:3]):
            year, of_month = numbers if len(numbers[0]) == 4 else reversed(numbers)
            day = _day(year, month, of_month)
    return day, day


def is_date(cell: str) -> bool:
    return any(readings(cell))


def read_dates(
    table: Table, rows: Sequence[Row], columns: Sequence[int | None], *, weekdays: bool = False
) -> list[list[date | None]]:
    """Each column's dates, all in one order of day and month. `weekdays` says that none falls on a weekend."""
    cells = [(row, row.at(column)) for column in columns for row in rows]
    read = [readings(cell) if cell else (None, None) for _, cell in cells]
    orders = {0, 1}
    for (row, cell), pair in zip(cells, read, strict=True):
        if any(pair):
            orders &= {order for order in (0, 1) if pair[order]}
            if not orders:
                raise table.problem(row, f"{cell!r} has day and month in the other order. Write dates as 2024-04-03.")
        elif not is_blank(cell):
            raise table.problem(row, f"{cell[:40]!r} is not a date. Write dates as 2024-04-03.")
    doubtful = [cell for cell, pair in zip(cells, read, strict=True) if pair[0] != pair[1]]
    if len(orders) == 2 and doubtful:
        if all(cell.count(".") >= 2 for _, cell in doubtful):
            orders = {1}  # no locale writes the month first with points
        elif weekdays and len(doubtful) > 5:
            orders = {order for order in orders if all(day.weekday() < 5 for p in read if (day := p[order]))}
        if len(orders) != 1:
            row, cell = doubtful[0]
            raise table.problem(
                row, f"{cell!r} may be day first or month first, and no other date settles it. Write it as YYYY-MM-DD."
            )
    order = min(orders)
    return [[pair[order] for pair in read[at * len(rows) : (at + 1) * len(rows)]] for at in range(len(columns))]

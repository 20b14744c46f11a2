"""Numbers as locales write them. A cell such as 1,234 is read as the rest of its column or table shows."""

import math
import re
import unicodedata
from collections.abc import Iterable

from filingraph.ingestion.tables.grid import Exact, Row, Table

_BLANK = frozenset({"", *"- -- --- – — . ? n/a na n.a. #n/a nan nat null none nil undated unknown tbd".split()})
_NOISE = re.compile(r"^[/<] ?(?=[-\d$]|$)|[\s'’$€£¥%+]|US(?=\$)|\b(?:USD|EUR|GBP|CHF|CAD|JPY|PLN)\b")
_NUMBER = re.compile(r"(-?)([\d.,]*\d[.,]?)([eE]-?\d{1,3})?(k|m|b|t|mm|bn|mio\.?|mrd\.?|md)?(-?)", re.IGNORECASE)
_SCALES = {"k": 1e3, "m": 1e6, "mm": 1e6, "mio": 1e6, "b": 1e9, "bn": 1e9, "mrd": 1e9, "md": 1e9, "t": 1e12}
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}")


def is_blank(cell: str) -> bool:
    return cell.lower().removeprefix("/ ") in _BLANK


def _parts(cell: str) -> re.Match[str] | None:
    if len(cell) > 40:
        return None
    if cell.startswith("<") and not cell.endswith("%"):  # a fund's smallest weights are "<0.01%"
        return None
    text = _NOISE.sub("", unicodedata.normalize("NFKC", cell)).replace("−", "-").replace("–", "-")
    return _NUMBER.fullmatch("-" + text[1:-1] if text[:1] == "(" and text[-1:] == ")" else text)


def is_number(cell: str) -> bool:
    return _parts(cell) is not None


def _decimal_mark(digits: str) -> str | None:
    """The decimal mark that these digits prove, if they prove one."""
    last = max(digits.rfind("."), digits.rfind(","))
    if last < 0 or _EITHER.fullmatch(digits):
        return None
    mark = digits[last]
    return mark if digits.count(mark) == 1 else ".,".replace(mark, "")


def _proven(cells: Iterable[str]) -> set[str]:
    found = (parts for cell in cells if not isinstance(cell, Exact) and (parts := _parts(cell)))
    # 03.04.2024 is a date, and proves nothing.
    return {mark for parts in found if (mark := _decimal_mark(parts[2])) and _plain(parts[2], mark)}


def _plain(digits: str, mark: str) -> str | None:
    whole, _, fraction = digits.partition(mark)
    if (whole and not whole.isdigit() and not _GROUPED.fullmatch(whole)) or (fraction and not fraction.isdigit()):
        return None
    return f"{whole.replace(',', '').replace('.', '') or 0}.{fraction}"


class Numbers:
    """Reads one table's numbers."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._marks: dict[int, str | None] = {}

    def get(self, row: Row, role: str) -> float | None:
        column = self._table.columns.get(role)
        return None if column is None else self.at(row, column)

    def at(self, row: Row, column: int) -> float | None:
        """The cell's number, or None where it is blank."""
        cell = row.at(column)
        if is_blank(cell):
            return None
        if parts := _parts(cell):
            minus, digits, exponent, scale, trailing = parts.groups("")
            mark = "." if isinstance(cell, Exact) or digits.isdigit() else _decimal_mark(digits) or self._mark(column)
            if mark is None:
                raise self._table.problem(
                    row, f"{cell!r} may hold a decimal mark or a thousands separator. Save it with two decimals."
                )
            if plain := _plain(digits, mark):
                value = float(plain + exponent) * _SCALES.get(scale.lower().rstrip("."), 1)
                if math.isfinite(value):
                    return -value if minus or trailing else value
        heading = self._table.header.at(column)
        raise self._table.problem(row, f"{cell[:40]!r} under {heading!r} is not a number. Correct or empty the cell.")

    def _mark(self, column: int) -> str | None:
        if column not in self._marks:
            rows = self._table.rows
            marks = _proven(row.at(column) for row in rows) or _proven(c for row in rows[:2000] for c in row.cells)
            if not marks and self._table.separator == ",":
                marks = {"."}
            self._marks[column] = marks.pop() if len(marks) == 1 else None
        return self._marks[column]

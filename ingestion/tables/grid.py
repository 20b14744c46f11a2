"""The one table reader: delimited text, Excel, Parquet or JSON records in, rows under a known header out."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any

from filingraph.errors import InputError
from filingraph.ingestion.tables.records import json_sheets
from filingraph.ingestion.text import decode, is_binary, squeeze

MAX_BYTES = 200_000_000
MAX_ROWS = 1_000_000
MAX_CELLS = 10_000_000
_HEAD_ROWS = 60  # how far down a header may stand
_BEFORE_REMARK = re.compile(r"([^(]{1,60}?)(?:\(|\W* (?:Adjusted close|Close) price adjusted)")
_SEPARATORS = ",;\t|"


class Exact(str):
    """A number that its file stored as one, so that its point is a decimal point in any locale."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(slots=True)
class Table:
    name: str  # the file's, for messages
    above: list[Row]  # titles and notes over the header
    header: Row
    columns: dict[str, int]  # where each known column is
    separator: str | None
    rows: list[Row] = field(default_factory=list)

    def heading(self, role: str) -> str:
        return self.header.at(self.columns.get(role))

    def cell(self, row: Row, role: str) -> str:
        return row.at(self.columns.get(role))

    def problem(self, row: Row, what: str) -> InputError:
        return InputError(f"{self.name}, line {row.line}: {what}")


@lru_cache(maxsize=4096)
def key(heading: str) -> str:
    """A heading without its case, accents, spaces and punctuation."""
    plain = unicodedata.normalize("NFKD", heading[:80].casefold().replace("%", "pct").replace("ł", "l"))
    return "".join(filter(str.isalnum, plain))


class Layout:
    """A kind of table: each column's headings, best first, and which columns make a row its header."""

    def __init__(self, headings: Mapping[str, str], enough: Callable[[dict[str, int], Row], bool]) -> None:
        self._enough = enough
        self._roles = {
            key(heading): (rank, role)
            for role, listed in headings.items()
            for rank, heading in enumerate(listed.split(","))
        }

    def role(self, heading: str) -> str | None:
        found = self._find(heading)
        return found[1] if found else None

    def _find(self, heading: str) -> tuple[int, str] | None:
        # "Close (USD)" and "Qty (Quantity)" are known by what stands before the bracket.
        if found := self._roles.get(key(heading)):
            return found
        # A heading that was copied from a web page may have its tooltip after it.
        short = _BEFORE_REMARK.match(heading)
        return self._roles.get(key(short[1])) if short else None

    def match(self, row: Row) -> dict[str, int]:
        """The row's columns if it is such a header, else nothing."""
        found = [(hit, at) for at, cell in enumerate(row.cells) if cell and (hit := self._find(cell))]
        columns = {role: at for (_, role), at in sorted(found, reverse=True)}
        return columns if columns and self._enough(columns, row) else {}


class Grid:
    """A file's cells. Which separator delimited text uses is decided by the header that is looked for."""

    def __init__(self, name: str, data: bytes) -> None:
        if len(data) > MAX_BYTES:
            raise InputError(f"{name} is over {MAX_BYTES // 10**6} MB, the limit for a table. Split it.")
        self.name = name
        self.text = ""
        self._sheets: list[list[Row]] | None = None
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise InputError(f"{name} is an old or password-protected Excel file. Save it as .xlsx or CSV.")
        if reader := {b"PK\x03\x04": _workbook, b"PAR1": _parquet}.get(data[:4]):
            try:
                self._sheets = [_rows(name, enumerate(sheet, 1)) for sheet in reader(name, data)]
            except InputError:
                raise
            except Exception as error:
                raise InputError(f"{name} is damaged or is no workbook or Parquet file. Save it again.") from error
        else:
            self.text = decode(data)
            if is_binary(self.text):
                raise InputError(f"{name} is a damaged, encrypted or other binary file. Save it as .xlsx or CSV.")
            self._sheets = [_rows(name, enumerate(sheet, 1)) for sheet in json_sheets(self.text)] or None

    def sheets(self, separator: str = ",", limit: int | None = None) -> list[list[Row]]:
        if self._sheets is not None:
            return [sheet[:limit] for sheet in self._sheets]
        if limit is None and (self.text.count("\n") > MAX_ROWS or self.text.count(separator) > MAX_CELLS):
            raise _too_large(self.name)
        text = self.text if limit is None else self.text[:100_000]
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        try:
            return [_rows(self.name, ((reader.line_num, cells) for cells in reader), limit)]
        except csv.Error as error:
            raise InputError(f"{self.name}, line {reader.line_num}: {error}. Look for an unclosed quote.") from error

    def tables(self, layout: Layout) -> list[Table]:
        """Every table with this layout. A repeated header, or another sheet, starts another one."""

        def known(separator: str) -> int:
            return max((len(layout.match(r)) for s in self.sheets(separator, _HEAD_ROWS) for r in s), default=0)

        separator = max(_SEPARATORS, key=known)
        if not known(separator):
            return []
        tables: list[Table] = []
        for sheet in self.sheets(separator):
            rows: list[Row] = []
            above = rows
            for row in sheet:
                # Data rows are many, and a header seldom starts with a digit.
                if not row.cells[0][:1].isdigit() and (columns := layout.match(row)):
                    table = Table(self.name, above, row, columns, separator if self._sheets is None else None)
                    tables.append(table)
                    rows = table.rows
                else:
                    rows.append(row)
        return tables


def _rows(name: str, lines: Iterable[tuple[int, Iterable[Any]]], limit: int | None = None) -> list[Row]:
    def filled() -> Iterator[Row]:
        count = 0
        for line, values in lines:
            cells = [_text(value) for value in values]
            count += len(cells)
            if line > MAX_ROWS or count > MAX_CELLS:
                raise _too_large(name)
            if any(cells) and not cells[0].startswith("```"):
                yield Row(line, cells)

    return list(islice(filled(), limit))


def _too_large(name: str) -> InputError:
    return InputError(f"{name} has over {MAX_ROWS:,} rows or {MAX_CELLS:,} cells, the limit for a table. Split it.")


def _text(value: Any) -> str:
    if isinstance(value, Exact):
        return value
    if isinstance(value, str):
        text = squeeze(value)
        # Spreadsheets keep leading zeros by writing ="0123" or '0123.
        if text.startswith('="') and text.endswith('"'):
            return text[2:-1]
        return text[1:] if text[:1] == "'" and text[1:].isdigit() else text
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return Exact(str(value).removesuffix(".0")) if value == value else ""
    return "" if value is None else str(value)


def _workbook(name: str, data: bytes) -> Iterator[Iterator[list[Any]]]:
    import warnings

    import openpyxl

    def shown(cell: Any) -> Any:
        if isinstance(cell.value, int | float) and "%" in (cell.number_format or ""):
            return Exact(f"{cell.value * 100:.12g}%")
        return cell.value

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > 2 * MAX_BYTES:
            raise InputError(f"{name} unpacks to over {2 * MAX_BYTES // 10**6} MB, the limit for a workbook. Split it.")
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # exporters often state a wrong size
            yield ([shown(cell) for cell in row] for row in sheet.iter_rows())


def _parquet(name: str, data: bytes) -> Iterator[list[Iterable[Any]]]:
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
    if file.metadata.num_rows > MAX_ROWS or file.metadata.num_rows * file.metadata.num_columns > MAX_CELLS:
        raise _too_large(name)
    table = file.read(use_threads=False)
    names = ["date" if column == "__index_level_0__" else column for column in table.column_names]
    yield [names, *zip(*(column.to_pylist() for column in table.columns), strict=True)]

"""A manifest: the files to load, and whose they are where they do not say."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from filingraph.errors import InputError
from filingraph.ingestion.archives import read_file, unpacked
from filingraph.ingestion.document import Hints
from filingraph.ingestion.tables.dates import read_dates
from filingraph.ingestion.tables.grid import Grid, Layout, Row, Table
from filingraph.ingestion.tables.numbers import is_blank

_LAYOUT = Layout(
    {
        "path": "path, file path, file, file name, document",
        "company": "company, company name, filer, issuer, name",
        "ticker": "ticker, symbol, ticker symbol",
        "cik": "cik, cik number, central index key",
        "form": "form, form type, filing type, type",
        "period": "period, period of report, period end, period ended, report date",
        "filed": "filed, filing date, date filed, filed on",
    },
    lambda columns, row: "path" in columns and (len(columns) > 1 or len(row.filled) == 1 or row.line == 1),
)
_CIK = re.compile(r"(?:CIK)?(\d{1,10})", re.IGNORECASE)
# Forms as they are typed, and as EDGAR spells them.
_SPELLINGS = (
    (re.compile(r"^FORM ?"), ""),
    (re.compile(r"^(\d\d?) ?([KQF])(?=$|405|SB|T|/)"), r"\1-\2"),
    (re.compile(r"^13-?F(?: ?HR)?(?=$|/)"), "13F-HR"),
    (re.compile(r"^DEF-?14A"), "DEF 14A"),
    (re.compile(r"^EX(?:HIBIT)? ?(?=\d)"), "EX-"),
)


def read_manifest(path: Path) -> list[tuple[Path, Hints]]:
    """Each listed file, its path taken from the manifest's folder, with what the manifest says about it."""
    return parse_manifest(path.name, read_file(path), path.parent)


def parse_manifest(name: str, data: bytes, folder: Path) -> list[tuple[Path, Hints]]:
    tables = Grid(name, unpacked(name, data)).tables(_LAYOUT)
    if not tables:
        raise InputError(
            f"{name} has no 'path' column. A manifest's header is path and any of "
            "company, ticker, cik, form, period, filed."
        )
    listed = []
    names = cache(_names)
    for table in tables:
        rows = [row for row in table.rows if not row.cells[0].startswith("# ")]
        periods, filed = read_dates(table, rows, [table.columns.get("period"), table.columns.get("filed")])
        for row, period, day in zip(rows, periods, filed, strict=True):
            if any(row.cells[len(table.header.cells) :]):
                raise table.problem(row, "it has more cells than the header. Quote any name that holds a comma.")
            if not (file := table.cell(row, "path")):
                raise table.problem(row, "the path is empty. Fill it in or delete the row.")
            form = _form(_given(table, row, "form"))
            exhibit = form if form and form.startswith("EX-") else None
            hints = Hints(
                company=_given(table, row, "company"),
                ticker=(_given(table, row, "ticker") or "").upper() or None,
                cik=_cik(table, row),
                form=None if exhibit else form,
                exhibit=exhibit,
                period=period,
                filed=day,
            )
            listed.append((_located(folder, file, names), hints))
    if not listed:
        raise InputError(f"{name} lists no files. Put a path on each row under its header.")
    return listed


def _located(folder: Path, written: str, names: Callable[[Path], dict[str, list[str]]]) -> Path:
    """Windows and macOS find a file in any letter case, so a manifest that was typed there may have the wrong one."""
    path = folder / os.path.expanduser(written.replace("\\", "/"))  # noqa: PTH111
    if os.path.lexists(path):
        return path
    found = Path(path.anchor)
    for part in path.parts[bool(path.anchor) :]:
        alike = [] if os.path.lexists(found / part) else names(found).get(part.casefold(), [])
        found /= alike[0] if len(alike) == 1 else part
    return found


def _names(folder: Path) -> dict[str, list[str]]:
    names = defaultdict(list)
    with suppress(OSError):
        for entry in folder.iterdir():
            names[entry.name.casefold()].append(entry.name)
    return names


def _given(table: Table, row: Row, role: str) -> str | None:
    cell = table.cell(row, role)
    return None if is_blank(cell) else " ".join(cell.split())


def _form(form: str | None) -> str | None:
    if form is None:
        return None
    form = form.upper().replace("–", "-")
    for typed, spelled in _SPELLINGS:
        form = typed.sub(spelled, form)
    return form


def _cik(table: Table, row: Row) -> int | None:
    if not (cell := _given(table, row, "cik")):
        return None
    # A spreadsheet may have given it separators or decimals.
    if found := _CIK.fullmatch(re.sub(r"[.,]00?$|[ ,.'’]", "", cell)):
        return int(found[1]) or None
    raise table.problem(row, f"{cell[:40]!r} is not a CIK, which is up to ten digits. Correct or empty the cell.")

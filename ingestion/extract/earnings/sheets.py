"""A document's tables, with each cell under the whole heading of its column."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from filingraph.ingestion.document import Block
from filingraph.ingestion.text import find_dates

_NUMBER = re.compile(r"(\(?[-−–]?)[$€£]? ?(\(?[-−–]?) ?(\d{1,3}(?:,\d{3})+|\d*)(\.\d+)? ?\)? ?(%?)\)?\*{0,3}(?: \$)?")
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?\(\w\)|\*)?")
_PERIOD_WORDS = re.compile(r"\bended\b|\bending\b|\bmonths\b|\bweeks\b|^(?:fiscal )?(?:year|quarter)s?$", re.IGNORECASE)
_SPAN = re.compile(r"\b(years?|quarters?|\w+ months|\w+ weeks) ended", re.IGNORECASE)
_HAS_FIGURE = re.compile(r"[$€£] ?\(?\d|\d ?%|\d\.\d")
_SCALE = re.compile(
    r"(?:\bin|^|\(|\$|dollars) ?(?:(thousands|millions|billions)\b|(000['’]?s))|\(\$ ?([MBK])\)", re.IGNORECASE
)
_SHARES_SCALE = re.compile(r"shares? (?:\w+ ){0,4}in \w+", re.IGNORECASE)
_SCALES = {"t": 1e3, "0": 1e3, "k": 1e3, "m": 1e6, "b": 1e9}
_TITLE_BLOCKS = 4
_LONGEST_HEADING = 80
_MOST_ABOVE = 12
_DRIFT = 60  # how far a PDF's column may move between two parts of one table


@dataclass(frozen=True, slots=True)
class Line:
    """A table row. One without cells is a heading for the rows under it."""

    label: str
    cells: tuple[tuple[str, str], ...]  # (the column's heading, the cell)
    quote: str
    passage: int


@dataclass(slots=True)
class Sheet:
    title: str  # what stands over the table, and in it over the figures
    start: int  # the index of its first block
    lines: list[Line] = field(default_factory=list)


def number(cell: str) -> tuple[float, bool] | None:
    """A cell's number, and whether it is a percentage."""
    found = _NUMBER.fullmatch(cell) if len(cell) < 30 else None
    if not found or not (found[3] or found[4]):
        return None
    value = float(found[3].replace(",", "") + (found[4] or ""))
    return -value if found[1] or found[2] else value, bool(found[5])


def scale_in(text: str) -> float | None:
    """The unit of a table's money: "(In millions, except shares in thousands)" is a million."""
    for part in reversed(text.split("\n")):
        if found := _SCALE.search(_SHARES_SCALE.sub("", part) if "and share" not in part.lower() else part):
            return _SCALES[next(group for group in found.groups() if group)[0].lower()]
    return None


def _holds_figures(row: Block) -> bool:
    cells = row.cells[1:]
    return any(not _YEAR.fullmatch(cell) and (number(cell) or _HAS_FIGURE.search(cell)) for cell in cells)


def _headings(rows: list[Block], margin: int) -> list[tuple[int, str]]:
    """Where each column starts, and the headings stacked over it. Labels start at `margin`."""
    levels = []
    for row in rows:
        cells = list(zip(row.columns, row.cells, strict=False))
        # The corner holds the units, unless it says "Year ended June 30," for all the columns.
        if len(cells) > 1 and cells[0][0] <= margin:
            corner = cells.pop(0)
            if _PERIOD_WORDS.search(corner[1]) and not any(_PERIOD_WORDS.search(text) for _, text in cells):
                levels.append([corner])
        levels.append(cells)
    if not levels:
        return []
    leaves = max(reversed(levels), key=len)
    starts = [start for start, _ in leaves]
    stacked = [""] * len(leaves)
    for level in levels:
        if 1 < len(level) < len(leaves) and level[0][0] >= starts[1] and _YEAR.fullmatch(level[0][1]):
            return []  # each year stands over the last of its columns, or over the first: there is no telling
        aligned = all(start in starts for start, _ in level)
        for at, start in enumerate(starts):
            if aligned and len(level) < len(leaves):
                over = next((text for left, text in reversed(level) if left <= start), "")
            elif len(leaves) % len(level) == 0:
                over = level[at * len(level) // len(leaves)][1]
            elif level[0][0] <= starts[0]:
                over = next(text for left, text in reversed(level) if left <= start)
            else:
                return []
            stacked[at] += f" {over}"
    return list(zip(starts, (text.strip() for text in stacked), strict=True))


def _under(row: Block, headings: list[tuple[int, str]]) -> tuple[tuple[str, str], ...]:
    cells = row.cells[1:]
    if not headings:
        return tuple(("", cell) for cell in cells)
    if len(cells) == len(headings):
        return tuple((heading, cell) for (_, heading), cell in zip(headings, cells, strict=True))
    # Some cells are empty, or one heading spans an amount and its percentage.
    places = [max((left for left, _ in headings if left <= start), default=None) for start in row.columns[1:]]
    exact = {start for start in row.columns[1:] if start in places or start - 1 in places}
    by_start = dict(headings)
    return tuple(
        (by_start[place], cell)
        for place, start, cell in zip(places, row.columns[1:], cells, strict=False)
        if place is not None and start in exact and places.count(place) == 1
    ) or (("?", "?"),)


def _dated(first: Block, title: str) -> list[tuple[int, str]]:
    """In a PDF, headings of two lines reach us above their table, one after the other."""
    title = "\n".join(line for line in title.split("\n") if len(line) < _LONGEST_HEADING)
    dates = [title[found.start : found.end] for found in find_dates(title)]
    spans = {" ".join(span.lower().split()) for span in _SPAN.findall(title)}
    if not _holds_figures(first) or len(spans) != 1 or not 1 < len(set(dates)) == len(dates) == len(first.cells) - 1:
        return []
    return [(start, f"{min(spans)} ended {day}") for start, day in zip(first.columns[1:], dates, strict=True)]


def _sheet(rows: list[Block], title: str, start: int) -> Sheet:
    sheet = Sheet(title, start)
    margin = min((row.columns[0] for row in rows if _holds_figures(row)), default=0)
    margin += margin // 10  # a PDF's positions are not exact
    header: list[Block] = []
    headings = _dated(rows[0], title)
    for row in rows:
        if _holds_figures(row):
            if header:
                headings, header = _headings(header, margin), []
            sheet.lines.append(Line(row.cells[0], _under(row, headings), row.text, row.passage))
            continue
        if not headings and not any(line.cells for line in sheet.lines):
            sheet.title += f"\n{row.cells[0]}" + "".join(f"\n{cell}" for cell in row.cells[1:] if scale_in(cell))
        if len(row.cells) > 1 and not any(char.isalnum() for cell in row.cells[1:] for char in cell):
            continue  # a row of dashes
        if len(row.cells) > 1 or (
            len(row.text) < 60 and (_PERIOD_WORDS.search(row.text) or (header and row.columns[0] > margin))
        ):
            header.append(row)
        else:
            sheet.lines.append(Line(row.cells[0], (), row.text, row.passage))
    return sheet


def _continues(blocks: list[Block], last: int, first: int) -> bool:
    """Whether a table with no headings of its own goes on from the one above, past a label that ran over a line."""
    above, row = blocks[last], blocks[first]
    near = first - last <= 2 and above.page == row.page and len(above.cells) == len(row.cells) > 2
    aligned = all(abs(a - b) <= _DRIFT for a, b in zip(above.columns[1:], row.columns[1:], strict=False))
    return (
        near and aligned and _holds_figures(above) and _holds_figures(row) and not _SPAN.search(blocks[first - 1].text)
    )


def _title(blocks: list[Block], start: int) -> str:
    """The short lines above a table. Its columns' headings may be among them, and do not count."""
    above: list[str] = []
    room = _TITLE_BLOCKS
    for block in reversed(blocks[max(0, start - _MOST_ABOVE) : start]):
        heads = len(block.text) < _LONGEST_HEADING and bool(
            _SPAN.search(block.text) or any(not d.start for d in find_dates(block.text))
        )
        if not room or len(block.text) > 200 or (len(block.cells) > 1 and (not heads or _holds_figures(block))):
            break
        above.insert(0, block.text)
        room -= not heads
    return "\n".join(above)


def sheets(blocks: list[Block], cue: re.Pattern[str]) -> Iterator[Sheet]:
    """The tables that have a row whose label holds the cue."""
    tables: list[list[int]] = []
    for at, block in enumerate(blocks):
        if block.cells and block.table is not None:
            if not tables or (
                blocks[tables[-1][-1]].table != block.table and not _continues(blocks, tables[-1][-1], at)
            ):
                tables.append([])
            tables[-1].append(at)
    for indexes in tables:
        if any(cue.search(blocks[at].cells[0][:100]) for at in indexes):
            # In a PDF, the headings inside a table are blocks of their own.
            inside = blocks[indexes[0] : indexes[-1] + 1]
            rows = [block if block.cells else replace(block, cells=(block.text,), columns=(0,)) for block in inside]
            yield _sheet(rows, _title(blocks, indexes[0]), indexes[0])

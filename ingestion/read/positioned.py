"""HTML that was made from a PDF: each run of text stands in a box of its own, placed on its page by coordinates."""

import re
from typing import NamedTuple

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.lines import Line, rebuild

_PLACED = re.compile(r"position: ?absolute", re.IGNORECASE)
_PARAGRAPH_OR_ROW = re.compile(r"<(?:p|tr)\b", re.IGNORECASE)
_LENGTH = re.compile(r"(?<![\w-])(left|top|font-size):(-?\d{1,6}(?:\.\d+)?)(px|pt)")
_POINTS = {"px": 0.75, "pt": 1.0}
_USUAL_SIZE = 10.0  # points
_LETTER = 0.42  # the width of an average character, in line heights; the markup gives none
_CELL_GAP = 1.5


class Place(NamedTuple):
    left: float
    top: float
    size: float


class Run(NamedTuple):
    place: Place
    block: Block


def is_positioned(markup: str) -> bool:
    """Ordinary filings place a bullet or a logo here and there."""
    if (placed := markup.count("absolute")) < 30:
        return False
    placed = sum(1 for _ in _PLACED.finditer(markup))
    return placed >= 30 and placed > 5 * sum(1 for _ in _PARAGRAPH_OR_ROW.finditer(markup))


def place_of(css: str) -> Place | None:
    if not _PLACED.search(css):
        return None
    lengths = {name: float(value) * _POINTS[unit] for name, value, unit in _LENGTH.findall(css.replace(" ", ""))}
    if "top" not in lengths:
        return None
    return Place(lengths.get("left", 0), lengths["top"], max(lengths.get("font-size", _USUAL_SIZE), 1))


def arrange(runs: list[Run], page: int, tables: int) -> list[Block]:
    """One page's runs as blocks. Its tables are numbered after `tables`."""
    lines: list[list[Run]] = []
    for run in runs:
        above = lines[-1][-1].place if lines else None
        if above and abs(run.place.top - above.top) < 0.6 * above.size and run.place.left >= above.left:
            lines[-1].append(run)
        else:
            lines.append([run])
    return rebuild([_line(line) for line in lines], page, tables, styled=True)


def _line(runs: list[Run]) -> Line:
    size = max(run.place.size for run in runs)
    cells: list[tuple[int, list[str]]] = []
    right = float("-inf")
    length = emphasis = 0
    for place, block in runs:
        # Widths are estimates, so the gap that parts two cells grows with the text before it.
        if place.left - right > _CELL_GAP * size + 0.2 * (right - cells[-1][0] if cells else 0):
            cells.append((round(place.left), []))
        cells[-1][1].append(block.text)
        if emphasis >= length - 1 and block.emphasis:
            emphasis = length + block.emphasis
        length += len(block.text) + 1
        right = place.left + _LETTER * place.size * len(block.text)
    joined = tuple((left, re.sub(r" (?=[,.;:)%])|(?<=[($]) ", "", " ".join(texts))) for left, texts in cells)
    text = " ".join(text for _, text in joined)
    line = Line(text, runs[0].place.left, right, runs[0].place.top, size, min(emphasis, len(text)))
    line.cells = joined if len(joined) > 1 else ()
    line.facts = tuple(fact for run in runs for fact in run.block.facts)
    return line

"""HTML that was made from a PDF: each run of text stands in a box of its own, placed on its page by coordinates."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.html_events import Reader
from filingraph.ingestion.read.lines import Line, rebuild

_PLACED = re.compile(r"position: ?absolute", re.IGNORECASE)
_PARAGRAPH_OR_ROW = re.compile(r"<(?:p|tr)\b", re.IGNORECASE)
_LENGTH = re.compile(r"(?<![\w-])(left|top|font-size):(-?\d{1,6}(?:\.\d+)?)(px|pt)")
_TWO_FIGURES = re.compile(r"[\d)%—][\d$—]")  # the end of one and the start of the next
_POINTS = {"px": 0.75, "pt": 1.0}
_USUAL_SIZE = 10.0  # points
_LETTER = 0.42  # the width of an average character, in line heights; the markup gives none
_CELL_GAP = 1.5
_FEWEST = 30


class _Place(NamedTuple):
    left: float
    top: float
    size: float


class _Run(NamedTuple):
    place: _Place
    block: Block


def is_positioned(markup: str) -> bool:
    """Ordinary filings place a bullet or a logo here and there."""
    if markup.count("absolute") < _FEWEST:
        return False
    placed = sum(1 for _ in _PLACED.finditer(markup))
    return placed >= _FEWEST and placed > 5 * sum(1 for _ in _PARAGRAPH_OR_ROW.finditer(markup))


class PositionedReader(Reader):
    """Gathers a page's placed runs, and makes blocks of them when the page ends."""

    def __init__(self) -> None:
        super().__init__()
        self.places: list[_Place | None] = [None]
        self.runs: list[_Run] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        css = attributes.get("style", "")
        if place := _place_of(css):
            self._flush()
        elif not self.places[-1] and tag == "div" and "relative" in css:  # the box that a page's runs are placed in
            self._turn_page()
        super().start(tag, attributes)
        self.places.append(place or self.places[-1])

    def end(self, tag: str) -> None:
        if self.places[-1] is not self.places[-2]:
            self._flush()
        super().end(tag)
        self.places.pop()

    def close(self) -> None:
        super().close()
        self._arrange()

    def _flush(self) -> None:
        if not (place := self.places[-1]) or self.tables:
            super()._flush()
            return
        if block := self._gathered():
            block.facts = self.facts.take()
            self.runs.append(_Run(place, block))
            self._count(1)

    def _turn_page(self) -> None:
        self._arrange()
        super()._turn_page()

    def _add(self, blocks: list[Block]) -> None:
        self._arrange()
        super()._add(blocks)

    def _arrange(self) -> None:
        if self.runs:
            runs, self.runs = self.runs, []
            blocks = _arranged(runs, self.page, self.table_count)
            self.table_count = max((block.table for block in blocks if block.table), default=self.table_count)
            super()._add(blocks)


def _place_of(css: str) -> _Place | None:
    if not _PLACED.search(css):
        return None
    lengths = {name: float(value) * _POINTS[unit] for name, value, unit in _LENGTH.findall(css.replace(" ", ""))}
    if "top" not in lengths:
        return None
    return _Place(lengths.get("left", 0), lengths["top"], max(lengths.get("font-size", _USUAL_SIZE), 1))


def _arranged(runs: list[_Run], page: int, tables: int) -> list[Block]:
    """One page's runs as blocks. Its tables are numbered after `tables`."""
    lines: list[list[_Run]] = []
    for run in runs:
        above = lines[-1][-1].place if lines else None
        if above and abs(run.place.top - above.top) < 0.6 * above.size and run.place.left >= above.left:
            lines[-1].append(run)
        else:
            lines.append([run])
    return rebuild([_line(line) for line in lines], page, tables, styled=True)


def _line(runs: list[_Run]) -> Line:
    size = max(run.place.size for run in runs)
    cells: list[tuple[int, list[str]]] = []
    right = float("-inf")
    length = emphasis = 0
    for place, block in runs:
        # Widths are estimates, so the gap that parts two cells grows with the text before it.
        apart = place.left - right > _CELL_GAP * size + 0.2 * (right - cells[-1][0] if cells else 0)
        if apart or _TWO_FIGURES.fullmatch(cells[-1][1][-1][-1] + block.text[0]):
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

"""Plain text: EDGAR's fixed-width pages of the 1990s, and any other text with wrapped lines."""

import re

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import LEADER, RULE, is_bullet
from filingraph.ingestion.read.exports import read_export
from filingraph.ingestion.read.lines import Line, rebuild
from filingraph.ingestion.read.refusals import refuse_long_text
from filingraph.ingestion.text import squeeze

_PAGE = re.compile(r"<PAGE>[ \t]*\d*", re.IGNORECASE)
EDGAR_TAG = re.compile(r"</?(?:TABLE|CAPTION|S|C|FN|F\d+|R|PAGE)>", re.IGNORECASE)
_DOLLAR = re.compile(r"\$( +)(?=[\d(.-])")
_CELL = re.compile(r"\S+(?: {1,2}\S+)*")
_NUMBERS = re.compile(r"(?<=[\d)%])(?:  (?=[$(]?\d)| {1,2}(?=\$[\d(]))")
_WIDEST_LINE = 140


def read_plain(text: str, page: int = 1, tables: int = 0) -> list[Block]:
    """The text's blocks, with pages counted from `page` and tables after `tables`."""
    refuse_long_text(text)
    text = EDGAR_TAG.sub(lambda tag: " " * len(tag[0]), _PAGE.sub("\f", text))
    unwrapped = sum(len(line) for line in text.splitlines() if len(line.strip()) > _WIDEST_LINE) > len(text) / 4
    blocks: list[Block] = []
    for content in text.split("\f"):
        if unwrapped:
            found = read_export(content, page, tables)
        else:
            found = rebuild(_printed_lines(content), page, tables, styled=False)
        if found:
            page = found[-1].page + 1
            tables = max((block.table for block in found if block.table), default=tables)
            blocks += found
    return blocks


def _printed_lines(content: str) -> list[Line]:
    lines = []
    for y, raw in enumerate(content.splitlines(), 1):
        raw = raw.removeprefix("- ") if raw.startswith("- -") else raw  # EDGAR's envelope escapes a leading dash
        raw = LEADER.sub(lambda dots: " " * len(dots[0]), raw.expandtabs().rstrip())
        raw = _DOLLAR.sub(r"\1$", raw)
        if (text := squeeze(raw)) and not RULE.fullmatch(text):
            found = [
                (cell.start(), squeeze(cell[0]))
                for cell in _CELL.finditer(_NUMBERS.sub("   ", raw) if "   " in raw.strip() else raw)
            ]
            cells = tuple(cell for cell in found if cell[1])
            # Justified prose has wide gaps too, but none much wider than the rest.
            justified = "     " not in raw.strip() and sum(word.islower() for word in text.split()) >= 3
            if len(cells) < 2 or (justified and not is_bullet(cells[0][1])):
                cells = ()
            lines.append(Line(text, len(raw) - len(raw.lstrip()), len(raw), y, 1, cells=cells))
    return lines

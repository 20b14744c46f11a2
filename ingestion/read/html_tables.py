"""An HTML table as rows, or as the paragraphs and list items that it only lays out."""

import re

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import ENUMERATOR, is_bullet, row_block, text_block

_Cell = tuple[int, list[Block]]
_ITEM_LABEL = re.compile(r"(?:item|note) ?\d{1,2}(?:\.\d\d|[a-k])? ?[.:—–-]?|[A-Z]\.", re.IGNORECASE)
_PROSE_CELL = 400  # characters; a cell of several paragraphs that is longer than this is a page's column


def _span(value: str | None) -> int:
    return min(int(value), 1000) or 1 if value and value.isdecimal() and len(value) < 9 else 1


class Table:
    def __init__(self, number: int) -> None:
        self.number = number
        self.rows: list[list[_Cell]] = []
        self.column = 0
        self.spanned: dict[int, tuple[int, int]] = {}  # column -> the last row and the width of a cell from above

    def start_row(self) -> None:
        self.rows.append([])
        self.column = 0

    def start_cell(self, colspan: str | None = None, rowspan: str | None = None) -> None:
        if not self.rows:
            self.start_row()
        while self.spanned and (above := self.spanned.get(self.column)) and above[0] >= len(self.rows):
            self.column += above[1]
        width = _span(colspan)
        if rowspan and (height := _span(rowspan)) > 1:
            self.spanned[self.column] = (len(self.rows) + height - 1, width)
        self.rows[-1].append((self.column, []))
        self.column += width

    def cell(self) -> list[Block]:
        """The blocks of the cell being read."""
        if not self.rows or not self.rows[-1]:
            self.start_cell()
        return self.rows[-1][-1][1]

    def blocks(self) -> list[Block]:
        rows = [cells for row in self.rows if (cells := [cell for cell in row if cell[1]])]
        tabular = sum(len(row) > 1 and not _is_labelled(row) for row in rows)
        blocks: list[Block] = []
        for row in rows:
            if _is_labelled(row) and (not tabular or is_bullet(row[0][1][0].text)):
                blocks += _labelled(row)
            elif (len(row) == 1 and not tabular) or any(_is_prose(content, len(row)) for _, content in row):
                blocks += [_flowing(block) for _, content in row for block in content]
            else:
                blocks.append(self._row(row))
        return blocks

    def _row(self, row: list[_Cell]) -> Block:
        cells = [(column, " ".join([block.text for block in content])) for column, content in row]
        pieces = [block for _, content in row for block in content]
        whole = all(block.emphasis >= len(block.text) for block in pieces)
        block = row_block(cells, pieces[0].page, self.number, pieces[0].emphasis)
        if whole:
            block.emphasis = len(block.text)
        block.facts = tuple(fact for piece in pieces for fact in piece.facts)
        return block


def _is_labelled(row: list[_Cell]) -> bool:
    """A bullet, number or Item label beside its text."""
    if len(row) != 2:
        return False
    label = row[0][1][0].text
    return len(label) < 12 and bool(is_bullet(label) or ENUMERATOR.fullmatch(label) or _ITEM_LABEL.fullmatch(label))


def _labelled(row: list[_Cell]) -> list[Block]:
    label, (first, *rest) = row[0][1][0], row[1][1]
    if is_bullet(label.text):
        first.kind = "item"
    elif first.kind != "row":
        if first.emphasis:
            first.emphasis += len(label.text) + 1
        elif ENUMERATOR.fullmatch(label.text):
            first.kind = "item"
        first.text = f"{label.text} {first.text}"
    return [_flowing(block) for block in (first, *rest)]


def _is_prose(content: list[Block], cells: int) -> bool:
    if len(content) == 1 and cells > 1:
        return False
    return any(block.kind == "row" for block in content) or sum(len(block.text) for block in content) > _PROSE_CELL


def _flowing(block: Block) -> Block:
    """A cell's paragraph as it would be read outside a table."""
    if block.kind != "paragraph":
        return block
    flowing = text_block(block.text, block.page, block.emphasis)
    flowing.facts = block.facts
    return flowing

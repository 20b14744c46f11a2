"""Paragraphs, list items and table rows, rebuilt from the printed lines of a page."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import BULLET, ENUMERATOR, is_bullet, is_closed, is_title, row_block, text_block


@dataclass(slots=True)
class Line:
    """Positions are in any one unit, and `y` grows down the page."""

    text: str
    left: float
    right: float
    y: float
    height: float
    emphasis: int = 0
    cells: tuple[tuple[int, str], ...] = ()  # where wide gaps divide the line: each part's position and text
    facts: tuple[int, ...] = ()

    @property
    def is_row(self) -> bool:
        if len(self.cells) != 2:
            return len(self.cells) > 2
        label = self.cells[0][1]
        return not (
            is_bullet(label) or ENUMERATOR.fullmatch(label) or (len(label) < 11 and label[:4].lower() == "item")
        )


def rebuild(lines: list[Line], page: int, tables: int, *, styled: bool) -> list[Block]:
    """The blocks of one page. Its tables are numbered after `tables`."""
    leading = _leading(lines) if styled else 1.0
    blocks: list[Block] = []
    run: list[Line] = []
    margin = 0.0
    since_row = 3

    def close_run() -> None:
        nonlocal since_row
        if run:
            blocks.append(_paragraph(run, page, styled))
            since_row += 3 if len(run) > 2 or is_closed(run[-1].text.rstrip(":")) else 1
            run.clear()

    for index, line in enumerate(lines):
        if line.is_row:
            if 0 < len(run) < 3 and line.text[0].islower() and not is_closed(run[-1].text):  # a label that wraps
                label = " ".join([*(above.text for above in run), line.cells[0][1]])
                line.cells = ((round(run[0].left), label), *line.cells[1:])
                run.clear()
            close_run()
            tables += since_row > 2
            since_row = 0
            whole = line.emphasis >= len(line.text)
            blocks.append(row_block(line.cells, page, tables, 2 * len(line.text) if whole else line.emphasis))
            blocks[-1].facts = line.facts
            continue
        if run:
            near = lines[max(0, index - 3) : index + 2]
            margin = max(other.right for other in near if abs(other.left - line.left) < 6 * line.height)
            if not _continues(run, line, leading, margin):
                close_run()
        run.append(line)
    close_run()
    return blocks


def _leading(lines: list[Line]) -> float:
    """The usual distance between the lines of a paragraph, in line heights."""
    steps = Counter(
        round((below.y - above.y) / below.height, 1)
        for above, below in pairwise(lines)
        if below.text[0].islower() and below.y > above.y
    )
    return min(max(steps.most_common(1)[0][0], 0.9), 2.4) if steps else 1.15


def _continues(run: list[Line], line: Line, leading: float, margin: float) -> bool:
    above = run[-1]
    if len(above.text) == 1 and BULLET.match(above.text):
        return True
    step = (line.y - above.y) / max(line.height, above.height)
    if BULLET.match(line.text) or line.cells or not -0.5 < step < leading * 1.2 + 0.05:
        return False
    if step < 0.5 or (line.text[0].islower() and not is_closed(above.text)):
        return True
    if abs(line.height - above.height) > 0.2 * line.height:
        return False
    if above.emphasis >= len(above.text) and not line.emphasis and (is_closed(above.text) or is_title(above.text)):
        return False
    first_word = len(line.text.partition(" ")[0]) + 1
    letter = (line.right - line.left) / len(line.text)
    room = margin - above.right - first_word * letter
    if not above.emphasis and line.emphasis >= len(line.text):
        return room < 0 and len(above.text) > 60 and not is_closed(above.text)
    if is_closed(above.text):
        indented = line.left - above.left > 2 * letter and len(run) > 1
        return room < 6 * letter and not indented and not line.text.lower().startswith("item ")
    if BULLET.match(run[0].text) and line.left > run[0].left + letter / 2:
        return True
    if len(above.text) < 30 and is_title(above.text) and not above.emphasis:
        return False
    return room < 0.25 * (margin - above.left) or above.text[-1] == ","


def _paragraph(run: list[Line], page: int, styled: bool) -> Block:
    parts: list[str] = []
    length = emphasis = 0
    for line in run:
        if emphasis >= length and line.emphasis:
            emphasis = length + bool(parts) + line.emphasis
        part = line.text if not parts or (parts[-1][-1] == "-" and parts[-1][-2:-1].isalnum()) else " " + line.text
        parts.append(part)
        length += len(part)
    text = "".join(parts)
    if run[0].cells and is_bullet(label := run[0].cells[0][1]):
        text = "•" + text[len(label) :]
    block = text_block(text, page, min(emphasis, length), styled=styled)
    block.facts = tuple(fact for line in run for fact in line.facts)
    return block

"""Making blocks from runs of text and from table cells, the same way for every format."""

import re
from collections.abc import Iterable

from filingraph.ingestion.document import CELL_SEPARATOR, Block

BULLET = re.compile(r"[•●▪■◦○·‣⁃∙◆♦◾▶►➢➤✓✔\ue000-\uf8ff] ?|[-–—*§oØŸü] (?=[^\W\d]|[\"“])")
ENUMERATOR = re.compile(r"\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]")
_LONE_BULLETS = frozenset("-–—*§olnØŸü¨")
_CLOSED = re.compile(r"[.!?:;][\"”’')\]]{0,3}$")
_PREFIXES = frozenset({"$", "(", "$(", "($", "€", "£", "¥", "US$", "NT$"})
_SUFFIXES = frozenset({"%", ")", ")%", "%)", "pts", "bps"})
_MINOR_WORDS = frozenset({"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to"})
_MINOR_WORDS |= {"with", "about", "that", "our"}
HEADING_LENGTH = 160
PROSE = 200  # a block this long is no entry in a list of contents
RULE = re.compile(r"[-=_* ]+")  # a line drawn with characters
LEADER = re.compile(r"\.{4,}|(?:\. ){4,}|…{2,}")  # the dots between a label and its figure


def is_bullet(text: str) -> bool:
    return text in _LONE_BULLETS or BULLET.fullmatch(text) is not None


def is_closed(text: str) -> bool:
    """Whether the text ends as a sentence or a lead-in does."""
    return _CLOSED.search(text[-4:]) is not None


def is_title(text: str) -> bool:
    """Whether the words alone look like a heading: short, capitalised and with no full stop."""
    words = text.split(None, 14)
    return (
        len(words) <= 14
        and text[0].isupper()
        and (text[-1].isalnum() or text[-1] == ")")
        and not any(word[0].islower() and word not in _MINOR_WORDS for word in words)
    )


def text_block(text: str, page: int, emphasis: int = 0, *, styled: bool = True) -> Block:
    """A list item, heading or paragraph. In a format that is not `styled`, a heading is known by its words."""
    if (bullet := BULLET.match(text)) and bullet.end() < len(text):
        return Block("item", text[bullet.end() :], page, emphasis=max(0, emphasis - bullet.end()))
    if len(text) <= HEADING_LENGTH:
        sentence = text[-1] in ".,;" and text.count(" ") > 5 and not text.isupper()
        if (emphasis >= len(text) and not sentence) or ((not styled or text.isupper()) and is_title(text)):
            return Block("heading", text, page, emphasis=emphasis)
    return Block("paragraph", text, page, emphasis=emphasis)


def row_block(cells: Iterable[tuple[int, str]], page: int, table: int, emphasis: int = 0) -> Block:
    """A table row from its non-empty cells and their columns, with signs and brackets joined to their numbers."""
    texts: list[str] = []
    columns: list[int] = []
    for column, text in cells:
        if texts and texts[-1].endswith(" $") and text[0] in "0123456789(—":  # printed closer to the column before
            texts[-1], text = texts[-1][:-2], "$" + text
        if texts and (texts[-1] in _PREFIXES or (text in _SUFFIXES and texts[-1][-1] in "0123456789)—")):
            texts[-1] += " " + text if text in ("pts", "bps") else text
        else:
            texts.append(text)
            columns.append(column)
    text = CELL_SEPARATOR.join(texts)
    return Block(
        "row", text, page, cells=tuple(texts), columns=tuple(columns), table=table, emphasis=min(emphasis, len(text))
    )


def opening(blocks: list[Block], length: int = 9000) -> str:
    """The text of the first blocks, up to the one that passes `length`."""
    lines = []
    for block in blocks:
        lines.append(block.text)
        if (length := length - len(block.text)) < 0:
            break
    return "\n".join(lines)

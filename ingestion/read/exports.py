"""Text that a program took from a filing's HTML: a paragraph on each line, and the scars of the markup."""

import re
from itertools import pairwise

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import RULE, is_bullet, row_block, text_block
from filingraph.ingestion.text import squeeze

# Some exports run a heading into the text before it, and its title into the text after it.
_GLUED_ITEM = re.compile(
    r"(?m)^Table of Contents ?(?=[A-Za-z])|Table of Contents ?(?=PART I)"
    r"|(?<=[\w.\]])(?:Table of Contents)?(?=(?:Item|ITEM)\s\d{1,2}[A-C]?\.)"
    r"|(?<=\d)Table of Contents|(?<=PART I) (?=ITEM 1\.)"
)
_LONE_ITEM = re.compile(r"^(Item|ITEM)\s{1,5}(?=\d{1,2}[A-C]?\.)", re.MULTILINE)
# The hidden contexts of inline XBRL, run together.
_XBRL_HEADER = re.compile(r"(?<!\S)\S{0,300}?(?:us-gaap|ifrs-full|iso4217)[:/]\S{300,}")
_INNER_WORD = re.compile(r"(?<= )[a-z]+(?=[ ,.])")
_LAST_WORD, _FIRST_WORD = re.compile(r"[A-Za-z]+$"), re.compile(r"[A-Za-z]+")


def read_export(content: str, page: int, tables: int) -> list[Block]:
    if "us-gaap" in content or "ifrs-full" in content:
        content = _XBRL_HEADER.sub(" ", content)
    content = _GLUED_ITEM.sub("\n", _LONE_ITEM.sub(r"\1 ", _with_whole_words(content)))
    blocks: list[Block] = []
    bullet = ""
    for raw in content.splitlines():
        if not (text := squeeze(raw)):
            continue
        cells = [(column, squeeze(cell)) for column, cell in enumerate(raw.split("|" if "|" in raw else "\t"))]
        cells = [cell for cell in cells if cell[1]]
        if len(text) == 1 and is_bullet(text):
            bullet = "• "
        elif len(cells) > 1 and not is_bullet(cells[0][1]) and max(len(cell) for _, cell in cells) < 400:
            if raw.startswith("\t") and blocks and _is_label(blocks[-1]):
                cells.insert(0, (0, blocks.pop().text))
            tables += not blocks or blocks[-1].kind != "row"
            blocks.append(row_block(cells, page, tables))
        elif cells and not RULE.fullmatch(text):
            blocks.append(text_block(bullet + " ".join(cell for _, cell in cells), page, styled=False))
            bullet = ""
    return blocks


def _is_label(block: Block) -> bool:
    """Text that was copied from a browser has a row's label on a line of its own, above the row's figures."""
    return block.kind in ("heading", "paragraph") and len(block.text) < 120 and block.text[-1] != ":"


def _with_whole_words(content: str) -> str:
    """A change of font can break a line inside a word. The words that the document uses elsewhere show where."""
    known = {"item", "business", "factors", *_INNER_WORD.findall(content.lower())}
    lines = content.splitlines()
    parts = lines[:1]
    for above, line in pairwise(lines):
        broken = False
        if (end := _LAST_WORD.search(above[-30:])) and (start := _FIRST_WORD.match(line)):
            first, second = end[0].lower(), start[0].lower()
            one_word = start[0].islower() or (end[0] + start[0]).isupper()
            broken = one_word and first + second in known and not (first in known and second in known)
        parts.append(line if broken else "\n" + line)
    return "".join(parts)

"""Undoing pagination: running headers and page numbers go, and sentences cut in two are whole again."""

import re
from collections import defaultdict
from itertools import groupby

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import is_closed

_FOLIO = re.compile(
    r"(?:page )?[-–—]? ?(?:[A-Z]{1,3} ?- ?)?(?:\d{1,3}|[ivx]{1,5})\.? ?[-–—]?(?: ?(?:of|/) ?\d+)?", re.I
)
_NAVIGATION = re.compile(r"(?:(?:back|return) to )?(?:table of )?contents(?: index to financial statements)?", re.I)
_DIGITS = re.compile(r"\d+")
_EDGE = 3  # blocks at the top and at the bottom of a page
_DANGLING = (
    ",",
    " and",
    " or",
    " of",
    " the",
    " to",
    " with",
    " by",
    " from",
    " as",
    " including",
    " our",
    " a",
    "(",
    "“",
)


def tidy(blocks: list[Block]) -> list[Block]:
    return _rejoined(_without_furniture(blocks))


def _without_furniture(blocks: list[Block]) -> list[Block]:
    pages = [list(page) for _, page in groupby(blocks, lambda block: block.page)]
    seen: dict[str, list[int]] = defaultdict(list)
    for number, page in enumerate(pages):
        for shape in {_shape(block) for block in page[:_EDGE] + page[-_EDGE:]}:
            seen[shape].append(number)
    running = {shape: numbers[0] for shape, numbers in seen.items() if shape and _is_running(numbers)}
    kept: list[Block] = []
    for number, page in enumerate(pages):
        start, end = 0, len(page)
        # A running title's first appearance is the heading of what follows, or the name on the cover.
        while start < min(end, _EDGE + 1) and _is_furniture(
            page[start], running.get(_shape(page[start]), number) < number
        ):
            start += 1
        while end > max(start, len(page) - _EDGE) and _is_furniture(page[end - 1], _shape(page[end - 1]) in running):
            end -= 1
        kept += [block for block in page[start:end] if not _NAVIGATION.fullmatch(block.text)]
    return kept


def _shape(block: Block) -> str:
    """The text less its page number; empty for what cannot be a header, such as a row of figures."""
    if len(block.text) > 150 or len(block.cells) > 3 or block.kind == "item" or block.text.endswith(":"):
        return ""
    if block.cells and "$" in block.text:
        return ""
    return _DIGITS.sub("#", block.text) if block.kind != "heading" or not block.text[-1].isalpha() else block.text


def _is_running(pages: list[int]) -> bool:
    """On at least four pages, most of them no more than two apart."""
    close = sum(later - earlier <= 2 for earlier, later in zip(pages, pages[1:], strict=False))
    return close >= 3 and close >= 0.6 * len(pages)


def _is_furniture(block: Block, running: bool) -> bool:
    return running or bool(_FOLIO.fullmatch(block.text) or _NAVIGATION.fullmatch(block.text))


def _rejoined(blocks: list[Block]) -> list[Block]:
    joined: list[Block] = []
    tails: dict[int, list[str]] = defaultdict(list)
    last = Block("row", "")
    for block in blocks:
        if _is_cut(last, block):
            whole = joined[-1]
            glued = (
                block.text[0] in ",.;:)®™”"
                or last.text[-1] in "(“"
                or (last.text[-1] == "-" and last.text[-2:-1].isalpha())
            )
            tails[len(joined) - 1].append(block.text if glued else " " + block.text)
            if whole.emphasis >= len(whole.text) and block.emphasis >= len(block.text):
                whole.emphasis += len(block.text) + (not glued)
            whole.facts += block.facts
            if whole.kind == "heading" and block.kind != "heading":
                whole.kind = "paragraph"
        else:
            joined.append(block)
        last = block
    for index, tail in tails.items():
        joined[index].text += "".join(tail)
    return joined


def _is_cut(above: Block, below: Block) -> bool:
    if above.kind == "row" or below.kind in ("row", "item"):
        return False
    if below.text[0] in ",.;)®™”":
        return True
    first_word = below.text[:30].partition(" ")[0]
    lower = first_word.islower() and first_word[0].isalpha() and ")" not in first_word and "." not in first_word[:-1]
    if is_closed(above.text):
        return lower and above.text[-1] == "." and below.page != above.page
    if lower:
        return not (above.kind == "heading" and above.emphasis and not below.emphasis)
    if above.text.endswith(_DANGLING) and not above.text.endswith(("; and", "; or", ", and", ", or")):
        return len(above.text) > 40 and (below.kind != "heading" or not below.emphasis or above.kind == "heading")
    if above.kind == "heading" or below.kind == "heading" or below.page == above.page:
        return False
    return len(above.text) > 80 and above.kind == "paragraph" and not (below.emphasis and not above.emphasis)

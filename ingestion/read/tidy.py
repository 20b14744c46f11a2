"""Undoing pagination: running headers and page numbers go, and sentences cut in two are whole again."""

import re
from collections import defaultdict
from itertools import groupby, pairwise

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import is_closed

_FOLIO = re.compile(
    r"(?:page )?[-–—]? ?(?:[A-Z]{1,3} ?- ?)?(?:\d{1,3}|[ivx]{1,5})\.? ?[-–—]?(?: ?(?:of|/) ?\d+)?", re.I
)
_NOISE = re.compile(
    r"(?:(?:back|return) to )?(?:table of )?contents(?: index to financial statements)?|[-_=*. ]+", re.I
)
# What a table's head or a biography repeats on page after page, and needs on each.
_CONTENT = re.compile(
    r"[$:]$|\$|\b(?:in (?:millions|thousands)|(?:years?|months) ended|director since|age\b)|^none$|^/s/", re.I
)
_NUMBERED = re.compile(r"(?:item|note|exhibit|proposal)\b", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_TOP, _BOTTOM = 12, 4  # the most blocks that a header and a footer have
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
    headers, footers = _running([page[:_TOP] for page in pages]), _running([page[-_BOTTOM:] for page in pages])
    kept: list[Block] = []
    for number, page in enumerate(pages):
        start, end = 0, len(page)
        # A running title's first appearance is the heading of what follows, or the name on the cover.
        while start < min(end, _TOP) and (headers.get(_shape(page[start]), number) < number or _is_folio(page[start])):
            start += 1
        while end > max(start, len(page) - _BOTTOM) and (_shape(page[end - 1]) in footers or _is_folio(page[end - 1])):
            end -= 1
        kept += [block for block in page[start:end] if not _NOISE.fullmatch(block.text)]
    return kept


def _running(edges: list[list[Block]]) -> dict[str, int]:
    """What recurs at this edge of page after page, with the first page that has it."""
    seen: dict[str, list[int]] = defaultdict(list)
    for number, edge in enumerate(edges):
        for shape in set(map(_shape, edge)):
            seen[shape].append(number)
    return {shape: numbers[0] for shape, numbers in seen.items() if shape and _is_running(numbers)}


def _shape(block: Block) -> str:
    """The text less its page number; empty for what cannot be a header, such as a row of figures."""
    if len(block.text) > 150 or block.kind == "item" or _CONTENT.search(block.text):
        return ""
    if sum(cell[-1] in "0123456789)%" for cell in block.cells) > 1 + (len(block.cells) == 2):
        return ""
    return block.text if _NUMBERED.match(block.text) else _DIGITS.sub("#", block.text)


def _is_running(pages: list[int]) -> bool:
    """On at least four pages, most of them no more than two apart."""
    close = sum(later - earlier <= 2 for earlier, later in pairwise(pages))
    return close >= 3 and close >= 0.6 * len(pages)


def _is_folio(block: Block) -> bool:
    return bool(_FOLIO.fullmatch(block.text) or _NOISE.fullmatch(block.text))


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

"""Undoing pagination: running headers and page numbers go, and sentences cut in two are whole again."""

import re
from collections import defaultdict
from itertools import groupby, pairwise

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.folios import paginate
from filingraph.ingestion.read.rejoining import rejoin

_FOLIO = re.compile(
    r"(?:page )?[-–—]? ?(?:[A-Z]{1,3} ?- ?)?(?:\d{1,3}|[ivx]{1,5})\.? ?[-–—]?(?: ?(?:of|/) ?\d+)?", re.I
)
_NOISE = re.compile(
    r"(?:(?:back|return) to )?(?:table of )?contents(?: index to financial statements)?|(?!\.$)[-_=*. ]+", re.I
)
# What a table's head or a biography repeats on page after page, and needs on each.
_CONTENT = re.compile(
    r"[$:]$|\$|\b(?:in (?:millions|thousands)|(?:years?|months) ended|director since|age\b)|^none$|^/s/", re.I
)
_NUMBERED = re.compile(r"(?:item|note|exhibit|proposal)\b", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_TOP, _BOTTOM = 12, 4  # the most blocks that a header and a footer have


def tidy(blocks: list[Block]) -> list[Block]:
    return rejoin(_without_furniture(paginate(blocks)))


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

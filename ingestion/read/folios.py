"""Pages for a document that marks none, from the page numbers printed in it."""

import re
from collections import defaultdict
from typing import NamedTuple

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import is_closed, is_title

_NUMBER = re.compile(r"(\D{0,70}?)(?<![\w.,$])(\d{1,3})((?: of \d+)?\W{0,3})|()(\d{1,3})( \| .{3,70})")
_AFTER_TITLE = re.compile(r"(.{3,70} \| (?:Page )?)(\d{1,3})()")
_BARE = re.compile(r"(?:page |[A-Z] ?)?[-–— ]{0,2}#(?: of \d+)?[-–—. ]{0,2}", re.IGNORECASE)
_NUMBERED_PART = re.compile(r"(?i)item|note|exhibit|proposal|section|article|table|figure|[(\[]")
_FIGURE = re.compile(r"[\d\W]+")
_SHORTEST_PAGE, _LONGEST_PAGE = 150, 15_000  # characters


class _Folio(NamedTuple):
    block: int
    number: int
    position: int  # the characters before it


def paginate(blocks: list[Block]) -> list[Block]:
    """The blocks less their page numbers, on the pages that those numbers end. Marked pages are left as they are."""
    if not blocks or sum(len(block.text) for block in blocks) < _LONGEST_PAGE * (blocks[-1].page - 1):
        return blocks
    folios: dict[int, int] = {}
    for shape, found in _candidates(blocks).items():
        for series in _series(found, 3 if _BARE.fullmatch(shape) else 8):
            folios.update((folio.block, folio.number) for folio in series)
    if not folios:
        return blocks
    # Each stretch takes the number printed at its foot, unless the count has passed it.
    kept: list[Block] = []
    page = start = 0
    for end in (*sorted(folios), len(blocks)):
        page = max(page + 1, folios.get(end, 0))
        for block in blocks[start:end]:
            block.page = page
            kept.append(block)
        start = end + 1
    return kept


def _candidates(blocks: list[Block]) -> dict[str, list[_Folio]]:
    """The short blocks that hold one small number, by the words around it."""
    found: dict[str, list[_Folio]] = defaultdict(list)
    position = 0
    for index, block in enumerate(blocks):
        position += len(block.text)
        if len(block.text) > 80 or not (match := _NUMBER.fullmatch(block.text) or _AFTER_TITLE.fullmatch(block.text)):
            continue
        before, number, after = (part for part in match.groups() if part is not None)
        if not _is_cell(blocks, index) and not _NUMBERED_PART.match(before):
            found[f"{before}#{after}"].append(_Folio(index, int(number), position))
    return found


def _is_cell(blocks: list[Block], index: int) -> bool:
    """Whether a number stands in a table with a cell on each line: before a figure, or between a name and a title."""
    if not 0 < index < len(blocks) - 1:
        return False
    above, below = blocks[index - 1].text, blocks[index + 1].text
    is_age = blocks[index].text.isdecimal() and len(above) < 40 and is_title(above) and not is_closed(below)
    return _FIGURE.fullmatch(below[:20]) is not None or (is_age and "contents" not in below.lower())


def _series(found: list[_Folio], shortest: int) -> list[list[_Folio]]:
    """The runs of numbers that count up a page apart. Where two overlap, the shorter is footnote marks or a table."""
    runs: list[list[_Folio]] = []
    ending: dict[int, list[list[_Folio]]] = defaultdict(list)  # the latest runs, by their last number
    for folio in found:
        near = (
            run
            for step in (1, 2, 3)
            for run in ending[folio.number - step]
            if run[-1].number == folio.number - step
            and _SHORTEST_PAGE * step**2 <= folio.position - run[-1].position <= _LONGEST_PAGE * step
        )
        if not (run := max(near, key=len, default=[])):
            runs.append(run)
        run.append(folio)
        ending[folio.number] = [*ending[folio.number][-3:], run]
    kept: list[list[_Folio]] = []
    for run in sorted(runs, key=len, reverse=True)[:50]:
        spread = run[-1].position - run[0].position >= 1000 * (len(run) - 1)
        apart = all(run[-1].block < other[0].block or other[-1].block < run[0].block for other in kept)
        if len(run) >= shortest and spread and apart:
            kept.append(run)
    return kept

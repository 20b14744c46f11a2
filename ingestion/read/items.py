"""Where a form's Items begin, told apart from the contents, indexes and cross-references that also name them."""

import re
from typing import NamedTuple

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import HEADING_LENGTH, PROSE, is_closed, is_title
from filingraph.ingestion.read.outlines import section_titled
from filingraph.kg.model import Section

PAGE_REFERENCE = re.compile(r"(?:\| |[a-z)] |pages? |\.\.)(?:[A-Z]-)?\d{1,3}(?:(?:[-–]|, )\d{1,3}){0,9}$", re.I)
_ITEM = re.compile(
    r"(?:part [iv]{1,3}[ .,:|—–-]{0,4})?items? ?(?P<number>\d\.\d\d|1\d|0?\d)(?!\d)"
    r"(?:(?: |\.| ?\()?(?P<letter>[a-k])(?:\)|\b(?![’'])))?"
    r"(?:\.?(?:,| and| &) \d{1,2}[a-c]?\b){0,3}[ .:|—–-]{0,9}",
    re.IGNORECASE,
)
_AFTER_TITLE = re.compile(r"\. | \| |\.(?=[A-Z][a-z])")
_CROSS_REFERENCE = re.compile(r"\b(?:of this|in this|for (?:a|more|further|additional)|above|below|herein)\b|[”\"]")
_FIRST_PART = (Section.FINANCIALS, Section.MDA, Section.MARKET_RISK, Section.CONTROLS)  # of a 10-Q
_LETTERED = frozenset("1A 1B 1C 1D 3A 4A 4B 7A 8A 8B 9A 9B 9C".split())
_CONTENTS = 6  # the fewest entries that a table of contents has


class Mark(NamedTuple):
    block: int
    rank: tuple[int, float, str]  # Part, number, letter
    item: str
    section: Section


def find_items(blocks: list[Block], form: str, items: dict[str, Section]) -> list[Mark]:
    found = [entry for index in range(len(blocks)) if (entry := _mark(blocks, index, form, items))]
    contents = _contents(blocks, [mark for mark, _ in found])
    marks = [mark for mark, has_page in found if not has_page and mark.block not in contents]
    return marks if form.startswith("8-K") else _in_order(marks)


def _mark(blocks: list[Block], index: int, form: str, items: dict[str, Section]) -> tuple[Mark, bool] | None:
    """The block as an Item's heading, and whether it ends in a page number."""
    block = blocks[index]
    if block.text[0] not in "IiPp" or not (match := _ITEM.match(block.text)):
        return None
    title = block.text[match.end() :]
    if not title and index + 1 < len(blocks) and len(blocks[index + 1].text) <= HEADING_LENGTH:
        title = blocks[index + 1].text
    name = _AFTER_TITLE.split(title[:HEADING_LENGTH])[0]
    number, letter = match["number"], (match["letter"] or "").upper()
    if title[:1].islower() or title[:1] in (",", ")") or ("." in number and not form.startswith("8-K")):
        return None
    if not block.emphasis and (_CROSS_REFERENCE.search(name) or (index and _leads_into(blocks[index - 1], block))):
        return None
    if form != "20-F" and f"{number}{letter}" not in _LETTERED:  # "Item 14(d)" is a part of Item 14
        letter = ""
    label = number if "." in number else f"{int(number)}{letter}"
    # A 20-F's lettered Items are parts of the numbered one.
    section = items.get(label) or items.get(number if form == "20-F" else label, Section.OTHER)
    if not form.startswith("8-K"):
        section = section_titled(name) or section
    if form.startswith("10-Q") and label == "1" and "financial" in name.lower():
        section = Section.FINANCIALS
    part = form.startswith("10-Q") and section not in _FIRST_PART
    has_page = len(title) < 2 * HEADING_LENGTH and PAGE_REFERENCE.search(title[-60:]) is not None
    return Mark(index, (part, float(number), letter), f"Item {label}", section), has_page


def _leads_into(above: Block, block: Block) -> bool:
    """Whether the text above stops in the middle of a sentence, as it does before a link on a line of its own."""
    last_word = above.text.rpartition(" ")[2]
    return above.kind != "row" and above.page == block.page and last_word in ("see", "See", "in", "to", "under", "and")


def _contents(blocks: list[Block], marks: list[Mark]) -> set[int]:
    """The marks in long rising runs with no sentence between them."""
    latest = {mark.rank: mark.block for mark in marks}
    listed: set[int] = set()
    run: list[Mark] = []
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        run.append(mark)
        bare = following and following.rank > mark.rank and following.block - mark.block < 30
        if not (bare and following and not any(map(_is_sentence, blocks[mark.block : following.block]))):
            if len(run) >= _CONTENTS and not _is_part_three(blocks, run[0], latest[run[0].rank]):
                listed.update(each.block for each in run)
            run = []
    return listed


def _is_part_three(blocks: list[Block], first: Mark, latest: int) -> bool:
    """Its Items may stand bare, under one sentence that points to the proxy statement. They come nowhere later."""
    above = blocks[max(first.block - 3, 0) : first.block]
    return first.rank[1] >= 9 and latest == first.block and any(map(_is_sentence, above))


def _is_sentence(block: Block) -> bool:
    if block.kind == "row" or _ITEM.match(block.text):
        return len(block.text) > 2 * PROSE
    if block.text.lower().rstrip(".") in ("none", "not applicable"):
        return True
    return len(block.text) > PROSE or (is_closed(block.text) and not is_title(block.text[:-1] or "."))


def _in_order(marks: list[Mark]) -> list[Mark]:
    """The longest series of marks whose Items rise; of two that are as long, the one that starts each Item earlier."""
    best: dict[tuple[int, float, str], list[Mark]] = {}
    for mark in marks[:2000]:
        before = max((series for rank, series in best.items() if rank < mark.rank), key=len, default=[])
        if len(before) + 1 > len(best.get(mark.rank, ())):
            best[mark.rank] = [*before, mark]
    return max(best.values(), key=len, default=[])

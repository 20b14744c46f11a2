"""Which section, Item and heading each block stands under."""

import re
from itertools import accumulate
from typing import NamedTuple

from filingraph.ingestion.document import CELL_SEPARATOR, Block
from filingraph.ingestion.read.blocks import HEADING_LENGTH, is_title
from filingraph.ingestion.read.outlines import BUSINESS_RESUMES, PROXY_TITLES, TITLES, items_of, section_titled
from filingraph.kg.model import ANNUAL_FORMS, Section

_ITEM = re.compile(
    r"(?:part [iv]{1,3}[ .,:|—–-]{0,4})?items? ?(?P<number>\d\.\d\d|\d{1,2})(?: ?[.(]?(?P<letter>[a-k])(?:\)|\b(?![’'])))?"
    r"(?P<more>\.?(?:,| and| &) \d{1,2}[a-c]?\b){0,3}[ .:|—–-]*",
    re.IGNORECASE,
)
_PAGE_REFERENCE = re.compile(
    r"(?:\| |[a-z)] |pages? |\.\.)(?:[A-Z]-)?\d{1,3}(?:(?:[-–]|, )\d{1,3}){0,9}$", re.IGNORECASE
)
_CROSS_REFERENCE = re.compile(r"\b(?:of this|in this|for (?:a|more|further|additional)|above|below|herein)\b|[”\"]")
_SUBHEADING = re.compile(r"^(?:\d{1,2}\.?)?[A-G]\.(?: \|)? ")
_PROSE = 200


class _Mark(NamedTuple):
    index: int
    rank: tuple[int, float, str]
    item: str
    section: Section


def assign_sections(blocks: list[Block], form: str | None, exhibit: str | None) -> bool:
    """Sets each block's section, Item and heading. False if the form has sections and none were found."""
    form = (form or "").removesuffix("/A")
    items = items_of(form)
    found = True
    if exhibit:
        if exhibit.startswith("EX-13"):
            _by_titles(blocks, Section.OTHER, proxy=False)
    elif items is not None:
        marks = _in_order(_item_marks(blocks, form, items))
        if marks and (form.startswith("8-K") or _covers_the_text(blocks, marks)):
            _by_items(blocks, marks, form)
        else:
            found = _by_titles(blocks, Section.BUSINESS if form in ANNUAL_FORMS else Section.OTHER, proxy=False)
    elif "14A" in form or "14C" in form:
        found = _by_titles(blocks, Section.OTHER, proxy=True)
    _set_headings(blocks)
    return found


def _set_headings(blocks: list[Block]) -> None:
    heading, place = None, None
    for block in blocks:
        if place != (block.section, block.item):
            heading, place = None, (block.section, block.item)
        if block.kind == "heading":
            heading = block.text
        block.heading = heading


def _item_marks(blocks: list[Block], form: str, items: dict[str, Section]) -> list[_Mark]:
    """Every block that reads as an Item's heading, less the entries of a table of contents or an index."""
    marks, listed = [], set()
    for index, block in enumerate(blocks):
        if block.text[0] not in "IiPp" or not (match := _ITEM.match(block.text)):
            continue
        title = block.text[match.end() :]
        if not title and index + 1 < len(blocks):
            title = blocks[index + 1].text
            if len(title) > HEADING_LENGTH:
                title = ""
        name = title[:HEADING_LENGTH].split(". ")[0].split(CELL_SEPARATOR)[0]
        if title[:1].islower() or title[:1] in (",", ")") or (not block.emphasis and _CROSS_REFERENCE.search(name)):
            continue
        number, letter = match["number"], (match["letter"] or "").upper()
        if "." in number and not form.startswith("8-K"):
            continue
        label = number if "." in number else f"{int(number)}{letter}"
        titled = None if form.startswith("8-K") else section_titled(name)
        section = titled or items.get(label, Section.OTHER)
        part = 0
        if form.startswith("10-Q"):
            first_part = (Section.FINANCIALS, Section.MDA, Section.MARKET_RISK, Section.CONTROLS)
            if label == "1" and "financial" in name.lower():
                section = Section.FINANCIALS
            part = section not in first_part
        if _PAGE_REFERENCE.search(title[-60:]) and len(title) < 2 * HEADING_LENGTH:
            listed.add(index)
        rank = (0, index, "") if form.startswith("8-K") else (part, float(number), letter)
        marks.append(_Mark(index, rank, f"Item {label}", section))
    listed |= _contents(blocks, marks)
    return [mark for mark in marks if mark.index not in listed]


def _contents(blocks: list[Block], marks: list[_Mark]) -> set[int]:
    """The marks in runs of six or more with no sentence between them, which start over or end the document."""
    listed: set[int] = set()
    run: list[_Mark] = []
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        run.append(mark)
        between = blocks[mark.index : following.index if following else len(blocks)]
        bare = len(between) < 30 and not any(_is_sentence(block) for block in between)
        if not (bare and following and following.rank > mark.rank):
            if len(run) >= 6:
                listed.update(each.index for each in run)
            run = []
    return listed


def _is_sentence(block: Block) -> bool:
    if block.kind == "row" or _ITEM.match(block.text):
        return len(block.text) > 2 * _PROSE
    return len(block.text) > _PROSE or (block.text.endswith(".") and not is_title(block.text[:-1] or "."))


def _in_order(marks: list[_Mark]) -> list[_Mark]:
    """The longest series of marks whose Items rise; of two that are as long, the one that starts each Item earlier."""
    best: dict[tuple[int, float, str], list[_Mark]] = {}
    if marks and marks[0].rank[1] == marks[0].index and "." in marks[0].item:
        return marks
    for mark in marks[:2000]:
        before = max((series for rank, series in best.items() if rank < mark.rank), key=len, default=[])
        if len(before) + 1 > len(best.get(mark.rank, ())):
            best[mark.rank] = [*before, mark]
    return max(best.values(), key=len, default=[])


def _covers_the_text(blocks: list[Block], marks: list[_Mark]) -> bool:
    """False where the only Items are those of an index at the back."""
    sizes = list(accumulate(len(block.text) for block in blocks))
    return sizes[marks[0].index] < max(0.6 * sizes[-1], 20_000)


def _by_items(blocks: list[Block], marks: list[_Mark], form: str) -> None:
    starts = {mark.index: mark for mark in marks}
    item: str | None = None
    section = own = Section.COVER
    trailing = False  # past the last Item, where reports append their statements
    for index, block in enumerate(blocks):
        if mark := starts.get(index):
            item, section, own = mark.item, mark.section, mark.section
            trailing = mark is marks[-1] or own is Section.EXHIBITS
            _make_heading(block)
        elif own is not Section.COVER and (titled := _titled(block, proxy=False)):
            if titled is Section.SIGNATURES and (trailing or block.kind == "heading"):
                item, section, trailing = None, titled, True
            elif form.startswith("8-K"):
                pass
            elif trailing and titled in (Section.FINANCIALS, Section.MDA, Section.EXHIBITS):
                section = titled
            elif _may_interrupt(titled, own, item, form):
                section = titled
        elif section is Section.MANAGEMENT and block.kind == "heading" and BUSINESS_RESUMES.match(block.text):
            section = own
        block.section, block.item = section, item


def _may_interrupt(titled: Section, own: Section, item: str | None, form: str) -> bool:
    """Whether a titled part inside an Item is a section of its own."""
    if titled is Section.MANAGEMENT:
        return form != "20-F" and item in ("Item 1", "Item 1A", "Item 1B", "Item 1C", "Item 2", "Item 3", "Item 4")
    if titled is Section.RISK_FACTORS:
        return own in (Section.BUSINESS, Section.MDA) or item == "Item 3"
    return titled is Section.FINANCIALS and own is Section.OTHER and form != "20-F" and item in ("Item 9", "Item 14")


def _make_heading(block: Block) -> None:
    if len(block.text) <= HEADING_LENGTH + 60:
        block.text = " ".join(block.cells) or block.text
        block.kind, block.cells, block.columns, block.table = "heading", (), (), None


def _titled(block: Block, proxy: bool) -> Section | None:
    if len(block.text) > HEADING_LENGTH or block.kind == "item" or len(block.cells) > 1:
        return None
    if block.kind != "heading" and not is_title(block.text.rstrip(".:") or "."):
        return None
    if _PAGE_REFERENCE.search(block.text):
        return None
    return section_titled(_SUBHEADING.sub("", block.text), PROXY_TITLES + TITLES if proxy else TITLES)


def _by_titles(blocks: list[Block], opening: Section, proxy: bool) -> bool:
    """Sections for a document with no Items, from the customary titles that have text under them."""
    starts = {
        index: titled
        for index, block in enumerate(blocks)
        if (titled := _titled(block, proxy)) and any(len(near.text) > _PROSE for near in blocks[index + 1 : index + 6])
        if not (proxy and titled in (Section.BUSINESS, Section.FINANCIALS, Section.PROPERTIES, Section.MDA))
    }
    covered = any("securities and exchange commission" in block.text.lower() for block in blocks[:15])
    section = Section.COVER if covered else opening if starts else Section.OTHER
    for index, block in enumerate(blocks):
        if section is Section.COVER and block.page > blocks[0].page + (not proxy):
            section = opening if starts else Section.OTHER
        titled = starts.get(index, section)
        # The notes have headings of their own such as "Legal Proceedings".
        if section is not Section.FINANCIALS or titled not in (
            Section.LEGAL,
            Section.BUSINESS,
            Section.RELATED_PARTIES,
        ):
            section = titled
        block.section = section
    return bool(starts)

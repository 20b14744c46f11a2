"""Which section, Item and heading each block stands under."""

import re

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import HEADING_LENGTH, PROSE, is_title
from filingraph.ingestion.read.exhibits import exhibit_labelled
from filingraph.ingestion.read.items import PAGE_REFERENCE, Mark, find_items
from filingraph.ingestion.read.outlines import PROXY_TITLES, RESUMES, TITLES, Title, items_of, section_titled
from filingraph.kg.model import ANNUAL_FORMS, Section

_LETTERED = re.compile(
    r"^(?:(?:\d{1,2}\.?)?[A-G]\.|\(?[a-d1-4][.)](?= Exhibits)|(?i:item x|supplementa\w+ item)[.:]?) "
)
_PART_ONE = re.compile(r"Item [1-4][A-D]?")
_APPENDED = (Section.FINANCIALS, Section.MDA, Section.EXHIBITS)  # what reports print after their last Item
_IN_NOTES = (Section.LEGAL, Section.BUSINESS, Section.RELATED_PARTIES)  # titles that a note to the statements may have
_NOT_IN_PROXIES = (Section.BUSINESS, Section.FINANCIALS, Section.PROPERTIES, Section.MDA, Section.EXHIBITS)
_PROXY_TITLES = PROXY_TITLES + tuple(title for title in TITLES if title.section not in _NOT_IN_PROXIES)


def assign_sections(blocks: list[Block], form: str | None, exhibit: str | None) -> bool:
    """Sets each block's section, Item and heading. False if the form has sections and none were found."""
    form = (form or "").removesuffix("/A")
    found = True
    for block in blocks:
        block.section, block.item = Section.OTHER, None
    if exhibit:
        if exhibit.startswith("EX-13"):
            _by_titles(blocks, Section.OTHER, TITLES)
    elif (items := items_of(form)) is not None:
        marks = find_items(blocks, form, items)
        if marks and (form.startswith("8-K") or not _is_index(blocks, marks)):
            _by_items(blocks, marks, form)
        else:
            found = _by_titles(blocks, Section.BUSINESS if form in ANNUAL_FORMS else Section.OTHER, TITLES)
    elif "14A" in form or "14C" in form:
        found = _by_titles(blocks, Section.OTHER, _PROXY_TITLES)
    heading, place = None, None
    for block in blocks:
        if place != (block.section, block.item):
            heading, place = None, (block.section, block.item)
        heading = block.heading = block.text if block.kind == "heading" else heading
    return found


def _is_index(blocks: list[Block], marks: list[Mark]) -> bool:
    """Whether the only Items are those of an index at the back."""
    sizes = [len(block.text) for block in blocks]
    return sum(sizes[: marks[0].block]) > max(0.6 * sum(sizes), 20_000)


def _by_items(blocks: list[Block], marks: list[Mark], form: str) -> None:
    for block in blocks[: marks[0].block]:
        block.section = Section.COVER
    ends = [mark.block for mark in marks[1:]] + [len(blocks)]
    for mark, end in zip(marks, ends, strict=True):
        heading = blocks[mark.block]
        if len(heading.text) <= HEADING_LENGTH + 60:
            heading.text = " ".join(heading.cells) or heading.text
            heading.kind, heading.cells, heading.columns, heading.table = "heading", (), (), None
        heading.section, heading.item = mark.section, mark.item
        _within_item(blocks[mark.block + 1 : end], mark, form, _interruptions(mark, marks, form))


def _interruptions(mark: Mark, marks: list[Mark], form: str) -> set[Section]:
    """The titled parts that are sections of their own where they stand inside this Item."""
    allowed = {Section.SIGNATURES}
    if form.startswith("8-K"):
        return allowed
    if mark is marks[-1] or mark.section is Section.EXHIBITS:
        allowed.update(_APPENDED)
    if form != "20-F" and _PART_ONE.fullmatch(mark.item):
        allowed.add(Section.MANAGEMENT)
    if form != "20-F" and mark.item in ("Item 9", "Item 14"):
        allowed.add(Section.FINANCIALS)
    has_risk_item = any(each.section is Section.RISK_FACTORS for each in marks)
    if not has_risk_item and (mark.section in (Section.BUSINESS, Section.MDA) or mark.item.startswith("Item 3")):
        allowed.add(Section.RISK_FACTORS)
    return allowed


def _within_item(blocks: list[Block], mark: Mark, form: str, allowed: set[Section]) -> None:
    section, item = mark.section, mark.item or None
    last_signed_page = 0
    for block in blocks:
        titled = _titled(block, TITLES)
        if titled is Section.SIGNATURES and not last_signed_page:
            section, item = titled, None
            last_signed_page = block.page + (0 if form.startswith("8-K") else 2)
            allowed = allowed if form.startswith("8-K") else allowed | set(_APPENDED)
        elif titled and titled in allowed - {Section.SIGNATURES}:
            section = titled
        elif section is Section.SIGNATURES and (block.page > last_signed_page or exhibit_labelled(block)):
            section = Section.OTHER
        elif section is not mark.section and section in RESUMES and len(block.text) < 60:
            is_heading = block.kind == "heading" or (block.kind == "paragraph" and is_title(block.text))
            if (is_heading and RESUMES[section].match(block.text)) or block.text.startswith(mark.item + "."):
                section = mark.section
        block.section, block.item = section, item


def _titled(block: Block, titles: tuple[Title, ...]) -> Section | None:
    if len(block.text) > HEADING_LENGTH or block.kind == "item" or len(block.cells) > 1:
        return None
    text = _LETTERED.sub("", block.text).rstrip(".:") or "."
    in_sentence_case = len(text) < 40 and text[0].isupper() and block.text[-1].isalpha()
    if not (block.kind == "heading" or in_sentence_case or is_title(text)) or PAGE_REFERENCE.search(block.text):
        return None
    return section_titled(text, titles)


def _run_in_title(block: Block, titles: tuple[Title, ...]) -> Section | None:
    """A title in bold capitals that opens its first paragraph."""
    lead = block.text[: min(block.emphasis, HEADING_LENGTH)]
    return section_titled(lead, titles) if block.kind == "paragraph" and lead.isupper() else None


def _has_content(blocks: list[Block], titled: Section) -> bool:
    """Whether prose or a table follows a title, as neither does in a table of contents."""
    tabular = titled in (Section.FINANCIALS, Section.MANAGEMENT) and sum(len(block.cells) > 2 for block in blocks) > 3
    return tabular or any(len(block.text) > PROSE for block in blocks[:6])


def _by_titles(blocks: list[Block], first: Section, titles: tuple[Title, ...]) -> bool:
    """Sections for a document with no Items, from the customary titles that have text under them."""
    starts = {
        index: titled
        for index, block in enumerate(blocks)
        if (titled := _titled(block, titles) or _run_in_title(block, titles))
        and _has_content(blocks[index : index + 9], titled)
    }
    first = first if starts else Section.OTHER
    cover = next((block.page for block in blocks[:25] if "exchange commission" in block.text[:80].lower()), 0)
    section = Section.COVER if cover else first
    for index, block in enumerate(blocks):
        if section is Section.COVER and (block.page > cover + (titles is TITLES) or index > 150):
            section = first
        titled = starts.get(index, section)
        if section is not Section.FINANCIALS or titled not in _IN_NOTES:
            section = titled
        block.section = section
    return bool(starts)

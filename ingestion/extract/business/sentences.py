"""The sentences of a document that could state a business relationship, each with what leads up to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from filingraph.ingestion.document import Block, Document
from filingraph.ingestion.extract.companies import Directory, Name
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Section

# Biographies, pay and exhibit titles tell of other companies' dealings.
_SILENT = frozenset({Section.COVER, Section.MANAGEMENT, Section.COMPENSATION, Section.OWNERSHIP, Section.SIGNATURES})
_BIOGRAPHY = re.compile(
    r"\b(?:Mr|Ms|Mrs|Dr)\. [A-Z]|\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b|\b(?:[Pp]rior to|[Bb]efore) joining\b"
    r"|\b[Ii]ncorporated (?:herein )?by reference|\bExhibit \d|\b[Ff]iled (?:herewith|as)\b"
)
_REFERS_BACK = re.compile(
    r"(?:These|They|Such|Those|Examples|Among (?:these|them|those)|Others?|Some (?:of (?:these|them|those)|examples)"
    r"|This (?:group|category|list|includes))\b[^,.]{0,50}?\b(?:includ|are\b|such as|consist|range)"
)
_ANNOUNCES_LIST = re.compile(r":\s*(?:\(\d\))?$|\b(?:following|below|as follows)\b[^.]*\.$")
_SHORT_ITEM = 160  # characters: a paragraph this short after a colon is a list item without its bullet
_LONGEST_SENTENCE = 2500


@dataclass(frozen=True, slots=True)
class Sentence:
    block: int
    start: int  # of the quote, which takes in the sentence before where this one refers back to it
    end: int
    text: str
    names: tuple[Name, ...]  # placed within the block
    lead_in: str = ""  # what announces the list or table that this is part of
    column_heads: tuple[str, ...] = ()


def last_sentence(text: str) -> str:
    spans = sentences(text)
    return text[spans[-1][0] :] if spans else ""


def named_sentences(document: Document, directory: Directory) -> Iterator[Sentence]:
    """Each sentence that names a possible organisation other than the filer."""
    for index, block, lead_in in led_blocks(document):
        names = directory.names(index)
        if all(directory.is_filer(name.text) for name in names):
            continue
        spans = [(0, len(block.text))] if block.kind == "row" else sentences(block.text)
        for number, (start, end) in enumerate(spans):
            inside = tuple(name for name in names if start <= name.start < end)
            if not inside or end - start > _LONGEST_SENTENCE or _BIOGRAPHY.search(block.text, start, end):
                continue
            end = max(end, inside[-1].end)
            if number and _REFERS_BACK.match(block.text, start):
                start = spans[number - 1][0]
                inside = tuple(name for name in names if start <= name.start < end)
            # An item's second sentence carries on its lead-in only where the first is a label: "Pumps. Acme, Borvan."
            led = number == 0 or (number == 1 and spans[0][1] < 60)
            yield Sentence(index, start, end, block.text[start:end], inside, lead_in if led else "")


def led_blocks(document: Document) -> Iterator[tuple[int, Block, str]]:
    """The blocks worth reading, each with the sentence that announces its list or table, if any."""
    lead_in, outer, listed = "", "", False
    for index, block in enumerate(document.blocks):
        if block.section in _SILENT and document.filing.sectioned and block.section != Section.COVER:
            lead_in = outer = ""
            continue
        bulleted = block.kind in ("item", "row")
        unmarked = not listed and (len(block.text) < _SHORT_ITEM or block.text.endswith((";", "; and")))
        if not (bulleted or block.continues or (unmarked and lead_in.endswith(":"))):
            lead_in = outer = ""
        listed = bulleted if not lead_in else listed or bulleted
        if block.kind != "heading" or lead_in:
            yield index, block, lead_in
        if block.kind != "row" and _ANNOUNCES_LIST.search(block.text[-400:]):
            own = last_sentence(block.text)
            if lead_in and (bulleted or len(block.text) < 60):
                lead_in = f"{outer} {own}" if block.text.endswith(":") else lead_in
            else:
                lead_in = outer = own
                listed = False

"""The sentences of a document that could state a business relationship, each with what leads up to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from filingraph.ingestion.document import CELL_SEPARATOR, Block, Document
from filingraph.ingestion.extract.companies import Directory, Grade, Name
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Section

# Biographies, pay and the titles of exhibits tell of other companies' dealings.
_SILENT = frozenset({Section.MANAGEMENT, Section.COMPENSATION, Section.SIGNATURES})
_NOT_THE_BUSINESS = re.compile(
    r"\b(?:Mr|Ms|Mrs|Dr)\. (?!Pepper)[A-Z]|\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b|\b(?:[Pp]rior to|[Bb]efore) joining\b"
    r"|\b[Ii]ncorporated (?:herein )?by reference|\bExhibit \d|\b[Ff]iled (?:herewith|as)\b|^\W{0,3}\d{1,2}\.\d{1,3}\W"
)
_REFERS_BACK = re.compile(
    r"(?:These|They|Such|Those|Examples?|Among (?:these|them|those)|Others?|One of (?:which|these|them)"
    r"|The (?:largest|principal|main)(?= of| are| is)"
    r"|Some (?:of (?:these|them|those)|examples)|This (?:group|category|list|includes))\b[^,.]{0,50}?\b"
    r"(?:includ|are\b|is\b|such as|consist|range)"
)
_ANNOUNCES_LIST = re.compile(r":\s*(?:\(\d\))?$|\b(?:following|below|as follows)\b[^.]*\.$")
# The head of a column, or of a list with no other lead-in, that says what its names are.
_ROLE_HEAD = re.compile(
    r"(?:(?:our|principal|primary|major|main|key|significant|select(?:ed)?|representative|top|largest|name of) )*"
    r"(?:competitors?|competition|customers?|clients?|suppliers?|vendors?|acquisitions?"
    r"|(?:company|companies|business(?:es)?) acquired"
    r"|acquired (?:company|companies|business(?:es)?)|acquiree)(?:\(s\)| name| ?\(\d\))?:?",
    re.I,
)
_RUN_IN = re.compile(
    r"(?:(?:Major|Principal|Significant|Key) )?(?:Competition|Competitors|Customers|Clients|Suppliers) ?[.:—–-]", re.I
)
_OF_RIVALS = re.compile(
    r"\b(?:competitors|(?:highly|intensely|very) competitive|competition from|competes? (?:\w+ )?(?:with|against))\b"
)
_TOPICAL = re.compile(r"compet|customer|client|suppl|vendor|acqui")
_IDLE = 3  # paragraphs
_SHORT_ITEM = 160  # characters: a paragraph this short after a colon is a list item without its bullet
_SHORT_LABEL = 40  # and one this short between bullets only divides them
LONGEST_SENTENCE = 4000


@dataclass(frozen=True, slots=True)
class Sentence:
    block: int
    start: int  # of the quote, which takes in the sentence before where this one refers back to it
    end: int
    text: str
    names: tuple[Name, ...]  # placed within the block
    lead_in: str = ""  # what announces the list or table that this is part of
    topic: str = ""  # the heading close above, in lower case; then "/ rivals" where the last sentences told of those
    focus: int = 0  # in a row, where the cell under a role's heading starts


def last_sentence(text: str) -> str:
    spans = sentences(text)
    return text[spans[-1][0] :] if spans else ""


def named_sentences(document: Document, directory: Directory) -> Iterator[Sentence]:
    """Each sentence or row that names a possible organisation other than the filer."""
    head: tuple[Block, int] | None = None
    topics = _topics(document)
    for index, block, lead_in in _led_blocks(document):
        if block.kind == "row" and len(block.cells) > 1:
            cell = next((at for at, text in enumerate(block.cells) if _ROLE_HEAD.fullmatch(text)), None)
            if cell is not None and not re.fullmatch(r"\d{1,3}", block.cells[-1]):  # not a table of contents
                head = block, cell
                continue
        if head and block.table != head[0].table:
            head = None
        names = directory.names(index, Grade.FAINT)
        if all(name.grade == Grade.FAINT or directory.is_filer(name.text) for name in names):
            continue
        if head:
            yield from _under_head(index, block, names, *head)
        else:
            yield from _sentences(index, block, names, lead_in, topics[index])


def _topics(document: Document) -> list[str]:
    """Each block's heading. One far above counts only while the text keeps to it, as the next may have been missed."""
    topics: list[str] = []
    heading, topic, idle = None, "", 0
    for block in document.blocks:
        if block.heading != heading:
            heading, topic, idle = block.heading, (block.heading or "").lower(), 0
        if run_in := _RUN_IN.match(block.text):
            topics.append(run_in[0].lower().rstrip(".:—–- "))
            continue
        if topic and block.kind == "paragraph" and len(block.text) > _SHORT_ITEM:
            idle = 0 if _TOPICAL.search(block.text) and idle <= _IDLE else idle + 1
        topics.append(topic if idle <= _IDLE else "")
    return topics


def _sentences(index: int, block: Block, names: list[Name], lead_in: str, topic: str) -> Iterator[Sentence]:
    text = block.text
    spans = [(0, len(text))] if block.kind == "row" else sentences(text)
    for number, (start, end) in enumerate(spans):
        inside = [name for name in names if start <= name.start < end]
        if all(name.grade == Grade.FAINT for name in inside) or end - start > LONGEST_SENTENCE:
            continue
        if _NOT_THE_BUSINESS.search(text[start:end]):
            continue
        end = max(end, inside[-1].end)
        # An item's second sentence carries on its lead-in where the first is a label: "Pumps. Acme, Borvan."
        led = not block.continues and (number == 0 or (number == 1 and spans[0][1] < 60))
        if number and _REFERS_BACK.match(text, start):
            start, led = spans[number - 1][0], True
            inside = [name for name in names if start <= name.start < end]
        rivalry = (
            number and not topic.startswith("compet") and _OF_RIVALS.search(text, spans[max(0, number - 2)][0], start)
        )
        about = f"{topic} / rivals" if rivalry else topic
        yield Sentence(index, start, end, text[start:end], tuple(inside), lead_in if led else "", about)


def _under_head(index: int, row: Block, names: list[Name], head: Block, cell: int) -> Iterator[Sentence]:
    """The row, with only the names in the column that a role heads."""
    start = 0
    for column, text in zip(row.columns, row.cells, strict=False):
        nearest = min(range(len(head.columns)), key=lambda at: abs(head.columns[at] - column))
        inside = tuple(name for name in names if start <= name.start < start + len(text))
        if nearest == cell and inside:
            yield Sentence(index, 0, len(row.text), row.text, inside, f"{head.cells[cell].rstrip(':')}:", focus=start)
        start += len(text) + len(CELL_SEPARATOR)


def _led_blocks(document: Document) -> Iterator[tuple[int, Block, str]]:
    """The blocks worth reading, each with the sentence that announces its list or table, if any."""
    lead_in, outer, listed = "", "", False
    for index, block in enumerate(document.blocks):
        if block.section in _SILENT:
            lead_in = outer = ""
            continue
        bulleted = block.kind in ("item", "row")
        unmarked = not listed and (len(block.text) < _SHORT_ITEM or block.text.endswith((";", "; and")))
        following = document.blocks[index + 1 : index + 2]
        divides = len(block.text) < _SHORT_LABEL and any(after.kind == "item" for after in following)
        if not (bulleted or block.continues or ((unmarked or (divides and block.kind != "heading")) and lead_in)):
            lead_in = outer = ""
        listed = bulleted or (listed and bool(lead_in))
        if block.kind != "heading" or lead_in:
            yield index, block, lead_in
        if block.kind != "row" and _ANNOUNCES_LIST.search(block.text[-400:]):
            own = last_sentence(block.text)
            if not (lead_in and (bulleted or len(block.text) < 60)):
                lead_in, outer, listed = own, own, False
            elif block.text.endswith(":"):
                lead_in = f"{outer} {own}"

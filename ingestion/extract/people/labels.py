"""Labelled lists of boards on a director's card: "Other public company boards: …"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people.entries import cells_of, is_prose
from filingraph.ingestion.extract.people.items import CAPTION, NOTHING, Line, items_of
from filingraph.ingestion.extract.people.profiles import Profile
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.runs import names_in_runs

_OPENING = "other outside additional current former prior previous past recent public selected select private corporate"
_FURTHER = """currently previously publicly traded listed held company companies co. reporting registered investment
    board boards of director directors directorship directorships membership memberships service seats positions roles
    experience affiliations and or in on within during over the last five 5 years year yrs s served serves at least
    u.s. us exchange non profit non-profit nonprofit for not number committee committees external present select
    involvement appointments assignments sec domestic foreign international significant principal"""
_WORD = "|".join(map(re.escape, sorted(set(f"{_OPENING} {_FURTHER}".split()), key=len, reverse=True)))
_LABEL = re.compile(rf"(?:(?:{_WORD})(?![\w'’])[ (),&/*†-]*+){{1,18}}+", re.I)
_OF_BOARDS = re.compile(
    r"directorship|\bboards\b|(?:company|public|other|outside|corporate|current|prior|previous|former|past) (?:co\. )?"
    r"board\b(?! committee)|board (?:service|membership|seat|experience)|public company (?:director|service)",
    re.I,
)
_OF_CHARITIES = re.compile(r"^(?!.*(?:public|private|corporate)).*(?:non|not.for).?profit", re.I)
# Where a new line of the card begins, when a cell or a PDF's column has run its lines together.
_NEW_LINE = re.compile(
    rf"(?<= )(?=[A-Z])(?:(?i:{'|'.join(_OPENING.split())}|within|directorships)\b"
    r"|(?:Board )?Committee(?:s\b|:| Membership| Assignment)|Age:"
    r"|(?:Education|Skills|Qualifications|Experience):|Director [Ss]ince)"
    r"|[•●▪■◦]|\((?:current|prior|former|previous)\):? (?=[A-Z])"
)
_FORMER = re.compile(r"\b(?:former|prior|previous|past|recent)", re.I)
_FIVE_YEARS = re.compile(r"(?:past|last|previous|prior|within) (?:five|5)", re.I)
_CURRENT = re.compile(r"\bcurrent", re.I)
_LABEL_ENDS = re.compile(r"(?i).*\b(?:boards?|directorships?|years|memberships?|service|seats|experience)\b\)? ")
MOST_LINES = 24
MOST_ROWS = 60


@dataclass(frozen=True, slots=True)
class Item:
    """One entry of a labelled list."""

    label: str
    turn: str  # a caption within the list: "Current", "Past five years"
    line: Line

    @property
    def names_present_seats(self) -> bool:
        """Whether the list is of present seats only, which makes one "in the past five years" a list of former ones."""
        words = self.turn or self.label
        return (
            not _FIVE_YEARS.search(words)
            and not _FORMER.search(words)
            and bool(_CURRENT.search(words) or "ublic" in self.label.lower())
        )

    def ended(self, present_apart: bool) -> bool:
        words = self.turn or self.label
        if _CURRENT.search(words):
            return False
        return bool(
            self.turn or _FORMER.search(_FIVE_YEARS.sub("", words)) or (_FIVE_YEARS.search(words) and present_apart)
        )


@dataclass(frozen=True, slots=True)
class Listing:
    head: Span
    items: list[Item]


def listings(blocks: list[Block], profile: Profile) -> Iterator[Listing]:
    indexes = list(range(profile.start, profile.stop))
    if (header := header_of(blocks, profile.first)) is not None:
        indexes = [header, *(index for index in indexes if index >= profile.first)]
    lines = [line for index in indexes for line in _lines(blocks[index], index)]
    about = [reference.span for reference in profile.references]
    at = 0
    while at < len(lines):
        if (found := _label(lines, at)) is None:
            at += 1
            continue
        label, last, rest = found
        head, at = replace(lines[last], span=lines[at].span), last + 1
        following = _under(head, lines[at : at + 3 * MOST_LINES], blocks)[:MOST_LINES]
        if label.isupper() and not rest.text:
            following = _past_other_columns(following)
        ends = (n for n, line in enumerate(following) if _label(following, n) or _holds_any(line, about))
        items = [Item(label, *entry) for entry in items_of(rest, following[: next(ends, None)])]
        if items and not _OF_CHARITIES.match(label):
            yield Listing(items[0].line.span if head.span.block == header else head.span, items)


def header_of(blocks: list[Block], index: int) -> int | None:
    """The captions of the table in which this row is one person's among many."""
    if len(blocks[index].cells) < 3:
        return None
    for above in range(index - 1, max(index - MOST_ROWS, -1), -1):
        if blocks[above].table != blocks[index].table:
            break
        if len(blocks[above].cells) > 2 and re.match(r"(?i)name|nominee|director", blocks[above].text):
            return above
    return None


def _holds_any(line: Line, spans: list[Span]) -> bool:
    return any(line.span <= span < replace(line.span, start=line.span.end) for span in spans)


def _lines(block: Block, index: int) -> Iterator[Line]:
    for cell in cells_of(block, index):
        for start, end in pairwise([*_line_starts(cell.text), len(cell.text)]):
            text = cell.text[start:end].lstrip("•●▪■◦ ")
            offset = cell.span.start + end - len(text)
            if text := text.rstrip():
                bullet = offset > cell.span.start + start or (block.kind == "item" and start == 0)
                span = Span(index, offset, offset + len(text))
                yield Line(text, span, cell.column, bullet, block.kind == "heading", max(block.emphasis - offset, 0))


def _line_starts(text: str) -> list[int]:
    starts = [0]
    for mark in _NEW_LINE.finditer(text):
        label, own = _LABEL.match(text, mark.start()), _LABEL.match(text, starts[-1])
        within_a_label = own and (label or _OF_BOARDS.search(own[0])) and mark.start() < own.end()
        in_brackets = text.count("(", starts[-1], mark.start()) > text.count(")", starts[-1], mark.start())
        if label is None or label[0].startswith(("Committee", "Board Committee")):
            opens = not in_brackets
        else:
            styled = label[0].istitle() or label[0].isupper()
            opens = text[label.end() : label.end() + 1] in ":•" or bool(styled and _OF_BOARDS.search(label[0]))
        if opens and not within_a_label and mark.start() > starts[-1]:
            starts.append(mark.start())
    return starts


def _label(lines: list[Line], at: int) -> tuple[str, int, Line] | None:
    """The label that opens at this line, the last line that it takes up, and the rest of that line."""
    found = _LABEL.match(lines[at].text)
    if not found:
        return None
    label, last, end = found[0], at, found.end()
    # "Public Boards International Paper": the name that follows may open with a label's words.
    if lines[at].text[end : end + 1] not in ":–—" and (closed := _LABEL_ENDS.match(label)):
        label, end = closed[0], closed.end()
    while end == len(lines[last].text) and last - at < 2 and last + 1 < len(lines):
        below = lines[last + 1]
        found = _LABEL.match(below.text)
        beside = below.span.block == lines[last].span.block and below.column != lines[last].column
        if not found or beside or below.bullet or below.text[found.end() : found.end() + 1] not in ("", ":"):
            break
        if _OF_BOARDS.search(label) and (
            _OF_BOARDS.search(found[0])
            or _CURRENT.match(found[0])
            or found[0].startswith(("Committee", "Board C", "5", "Experience"))
        ):
            break
        label, last, end = f"{label} {found[0]}", last + 1, found.end()
    line = lines[last]
    rest = line.text[end:].lstrip(":–— ")
    ends_a_style = 0 < end - 1 <= line.emphasis < len(line.text) or (label.isupper() and not rest.isupper())
    captioned = (
        re.search(r"(?i)(?:boards|directorships|years\)?) $", label)
        and label[0].isupper()
        and (rest[:1].isupper() or any(names_in_runs(rest)))
    )
    if not _OF_BOARDS.search(label) or not (not rest or line.text[end] in ":–—" or ends_a_style or captioned):
        return None
    return (
        label.strip(),
        last,
        replace(line, text=rest, span=replace(line.span, start=line.span.end - len(rest)), heading=False),
    )


def _under(head: Line, lines: list[Line], blocks: list[Block]) -> list[Line]:
    """In a table, a list is in its label's cell, in the cell beside that, or in the label's column."""
    row = blocks[head.span.block]
    if head.column is None or len(row.cells) < 2:
        return lines
    column = head.column
    beside = next((line for line in lines if line.span.block == head.span.block and line.column != column), None)
    own = lines and lines[0].span.block == head.span.block and lines[0].column == column
    captioned = len(row.cells) == 2 or head.text.endswith(":")
    if beside and beside.column is not None and captioned and not own and not _is_a_caption(beside):
        kept = takewhile(lambda line: line.column != head.column, lines)
        return [line for line in kept if line.column in (None, beside.column)]
    return [
        line
        for line in lines
        if line.column is None or min(row.columns, key=lambda each: abs(each - (line.column or 0))) == column
    ]


def _past_other_columns(lines: list[Line]) -> list[Line]:
    """In a PDF the rest of a row of captions, and the age and year under them, can come before the list."""
    figures = [
        n for n, line in enumerate(lines[:5]) if line.text.isdigit() and len(line.text) > 1 and line.column is not None
    ]
    if not figures or not all(line.text.isupper() for line in lines[: figures[0]]):
        return lines
    row = [line for line in lines if line.span.block == lines[figures[0]].span.block]
    first = next(
        (line for line in row if line.bullet or (NOTHING.match(line.text) is None and any(names_in_runs(line.text)))),
        row[-1],
    )
    return lines[lines.index(first) :]


def _is_a_caption(line: Line) -> bool:
    return bool(CAPTION.match(line.text) or line.emphasis or _LABEL.fullmatch(line.text) or is_prose(line.text))

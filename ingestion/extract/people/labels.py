"""Labelled lists of boards on a director's card: "Other public company boards: …"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people.entries import cells_of, is_prose
from filingraph.ingestion.extract.people.profiles import Profile
from filingraph.ingestion.extract.people.quoting import Span

_OPENING = "other outside additional current former prior previous past recent public selected select private corporate"
_FURTHER = """currently previously publicly traded listed held company companies co. reporting registered investment
    board boards of director directors directorship directorships membership memberships service seats positions roles
    experience affiliations and or in on within during over the last five 5 years year yrs s served serves at least
    u.s. us exchange non profit non-profit nonprofit for not memberships number"""
_WORD = "|".join(map(re.escape, sorted(f"{_OPENING} {_FURTHER}".split(), key=len, reverse=True)))
_LABEL = re.compile(rf"(?:(?:{_WORD})(?![\w'’])[ (),&/*-]*+){{1,16}}+", re.I)
_OF_BOARDS = re.compile(
    r"directorship|\bboards\b|(?:company|public|other|outside|corporate|current|prior|previous|former|past) (?:co\. )?board\b"
    r"|board (?:service|membership|seat|experience)",
    re.I,
)
# Where a new line of the card begins, when a cell or a PDF's column has run its lines together.
_NEW_LINE = re.compile(
    rf"(?<= )(?=[A-Z])(?:(?i:{'|'.join(_OPENING.split())}|within|directorships)\b|(?:Board )?Committees?\b|Age:|(?:Education|Skills|Qualifications|Experience):|Director [Ss]ince)"
    r"|[•●▪■◦]|\((?:current|prior|former|previous)\):? (?=[A-Z])"
)
_TURN = re.compile(
    r"\(?((?:current|former|prior|previous|past|within|(?:in|during) (?:the )?(?:last|past)|last (?:five|5))[\w ]{0,32}?(?:\([\w ]+\))?)(?:\):?|:|$) ?",
    re.I,
)
_CAPTION = re.compile(r"[A-Z][\w &/,'’()-]{2,45}:|(?:Board )?Committees?\b|Director [Ss]ince|Age \d")
_FORMER = re.compile(r"\b(?:former|prior|previous|past|recent)", re.I)
_FIVE_YEARS = re.compile(r"(?:past|last|previous|prior|within) (?:five|5)", re.I)
_CURRENT = re.compile(r"\bcurrent", re.I)
_NOTHING = re.compile(r"\W*(?:(?:none|n/a|no other|not applicable)\b|\d?\W*$)", re.I)
_WRAPPED = re.compile(
    r"(?:[\w&]+ )?(?:Inc|Corp\w*|Company|Co|Ltd|Limited|plc|Group|Holdings?|N\.V)\b\.?(?:[ ,]+[(a-z].*)?"
)
MOST_LINES = 24
LONGEST_LINE = 420


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    span: Span
    column: int | None = None
    bullet: bool = False
    heading: bool = False
    emphasis: int = 0


@dataclass(frozen=True, slots=True)
class Listing:
    """One entry of a labelled list."""

    label: str
    head: Span
    turn: str  # a caption within the list: "Current", "Past five years"
    line: Line

    @property
    def names_present_seats(self) -> bool:
        """Whether the list is of present seats only, which makes one "in the past five years" a list of former ones."""
        words = self.turn or self.label
        return not _FIVE_YEARS.search(words) and not _FORMER.search(words) and "ublic" in self.label.lower()

    def ended(self, present_apart: bool) -> bool:
        words = self.turn or self.label
        if _CURRENT.search(words):
            return False
        return bool(
            self.turn or _FORMER.search(_FIVE_YEARS.sub("", words)) or (_FIVE_YEARS.search(words) and present_apart)
        )


def listings(blocks: list[Block], profile: Profile) -> Iterator[Listing]:
    lines = [line for index in range(profile.start, profile.stop) for line in _lines(blocks[index], index)]
    about = [reference.span for reference in profile.references]
    at = 0
    while at < len(lines):
        if (found := _label(lines, at)) is None:
            at += 1
            continue
        label, last, rest = found
        head, at = replace(lines[last], span=lines[at].span), last + 1
        following = [line for line in lines[at : at + MOST_LINES] if _is_under(line, head)]
        stop = next(
            (
                n
                for n, line in enumerate(following)
                if _label(following, n)
                or any(line.span <= span < replace(line.span, start=line.span.end) for span in about)
            ),
            len(following),
        )
        for turn, line in _entries(rest, following[:stop]):
            yield Listing(label, head.span, turn, line)


def _lines(block: Block, index: int) -> Iterator[Line]:
    for cell in cells_of(block, index):
        cuts = [0]
        for mark in _NEW_LINE.finditer(cell.text):
            label = _LABEL.match(cell.text, mark.start())
            closed = label and (
                cell.text[label.end() : label.end() + 1] in ":•"
                or ((label[0].istitle() or label[0].isupper())
                and _OF_BOARDS.search(label[0]))
            )
            own = _LABEL.match(cell.text, cuts[-1])
            if (closed or not label) and mark.start() > (
                own.end() - 1 if (own and _OF_BOARDS.search(own[0])) or (own and label) else cuts[-1]
            ):
                cuts.append(mark.start())
        for start, end in pairwise([*cuts, len(cell.text)]):
            text = cell.text[start:end].lstrip("•●▪■◦ ")
            offset = cell.span.start + end - len(text)
            if text := text.rstrip():
                bullet = offset > cell.span.start + start or (block.kind == "item" and start == 0)
                span = Span(index, offset, offset + len(text))
                yield Line(
                    text,
                    span,
                    cell.column if len(block.cells) > 1 else None,
                    bullet,
                    block.kind == "heading",
                    max(block.emphasis - offset, 0),
                )


def _label(lines: list[Line], at: int) -> tuple[str, int, Line] | None:
    """The label that opens at this line, the last line that it takes up, and the rest of that line."""
    found = _LABEL.match(lines[at].text)
    if not found:
        return None
    label, last, end = found[0], at, found.end()
    while end == len(lines[last].text) and last - at < 2 and last + 1 < len(lines):
        below = lines[last + 1]
        found = _LABEL.match(below.text)
        if not found or below.bullet or below.text[found.end() : found.end() + 1] not in ("", ":"):
            break
        if _OF_BOARDS.search(label) and (_OF_BOARDS.search(found[0]) or _CURRENT.match(found[0])):
            break
        label, last, end = f"{label} {found[0]}", last + 1, found.end()
    line = lines[last]
    rest = line.text[end:].lstrip(":–— ")
    ends_a_style = 0 < end - 1 <= line.emphasis < len(line.text) or (label.isupper() and not rest.isupper())
    captioned = (
        re.search(r"(?i)(?:boards|directorships|years\)?) $", label) and label[0].isupper() and rest[:1].isupper()
    )
    if not _OF_BOARDS.search(label) or not (not rest or line.text[end] in ":–—" or ends_a_style or captioned):
        return None
    return (
        label.strip(),
        last,
        replace(line, text=rest, span=replace(line.span, start=line.span.end - len(rest)), heading=False),
    )


def _is_under(line: Line, head: Line) -> bool:
    """In a table, a list is beside its label or in the label's column."""
    if head.column is None or line.column is None:
        return True
    if line.span.block == head.span.block:
        return line.column == head.column or not (_CAPTION.match(line.text) or line.emphasis)
    return abs(line.column - head.column) <= head.column * 0.08


def _entries(rest: Line, following: list[Line]) -> Iterator[tuple[str, Line]]:
    """The lines of a list with the caption that each is under, whole again where a narrow column broke them."""
    kept: list[tuple[str, Line]] = []
    turn = ""
    for line in [rest, *following]:
        last = kept[-1][1] if kept and kept[-1][0] == turn else None
        if turning := _TURN.match(line.text):
            turn, last = turning[1], None
            line = replace(line, text=line.text[turning.end() :])
        elif last and not line.bullet and _wraps(last.text, line.text):
            kept[-1] = turn, replace(last, text=f"{last.text} {line.text}", span=line.span)
            continue
        elif line is not rest and _ends_list(line, last, rest):
            break
        if line.text:
            kept.append((turn, line))
    return ((turn, line) for turn, line in kept if not _NOTHING.match(line.text))


def _wraps(above: str, text: str) -> bool:
    unfinished = above.count("(") > above.count(")") or re.search(r"(?:[,&;-]|\b(?:and|of|the))$", above)
    return bool(
        unfinished
        or text[0] == "("
        or re.match(r"[a-z]+(?:[ -][a-z]|$)", text)
        or (_WRAPPED.fullmatch(text)
        and len(text.split(",")[0].split()) == 1)
    )


def _ends_list(line: Line, last: Line | None, rest: Line) -> bool:
    if len(line.text) > LONGEST_LINE or (not line.bullet and (_CAPTION.match(line.text) or is_prose(line.text))):
        return True
    if last is None or line.bullet:
        return False
    said_all = last.text == rest.text and not rest.text.isdigit() and not line.text.endswith(")")
    return (
        last.bullet
        or said_all
        or bool(_NOTHING.match(last.text) and not last.text.isdigit())
        or (line.heading and line.emphasis > 0 and not last.emphasis)
    )

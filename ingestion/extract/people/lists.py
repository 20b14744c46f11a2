"""Lists of officers and directors: a table or a run of biographies, under words that say whose it is."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.entries import GOES_ON, Cell, Entry, entries, introductions, is_prose, rows_of
from filingraph.ingestion.extract.people.names import HONORIFIC
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.roles import FROM_BIOGRAPHY, Cast, Role
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Rel


class Of(Enum):
    OFFICERS = auto()
    DIRECTORS = auto()
    BOTH = auto()
    PAID = auto()  # the named executive officers of the pay tables, some of whom may have left
    FEES = auto()  # the directors who were paid last year, likewise
    OTHERS = auto()  # key employees and the like


_OFFICERS = (
    r"(?:executive|corporate|senior|principal) officers?|(?:senior|executive|members of) management"
    r"|(?:management|leadership|executive) team|executive leadership|^officers|^management$|and officers"
)
_OF_OFFICERS = re.compile(_OFFICERS, re.I)
_OF_DIRECTORS = re.compile(
    r"\bdirectors\b|\bnominees?\b|\bboard members|members of (?:the|our) board|^our board$", re.I
)
_BY_THE_BOARD = re.compile(
    r"(?:by|of|to|by action of) (?:the|our|its) (?:\w+['’]s )?board(?: of directors)?"
    r"|(?:not|also|other than|who are) (?:\w+ ){0,3}directors|board (?:of directors )?(?:elects|appoints)",
    re.I,
)
_PAID = re.compile(r"named executives?|\bNEOs?\b|named officers|principal position|summary compensation table", re.I)
_FEES = re.compile(
    r"fees (?:earned|paid)|^(?:\w+ ){0,3}(?:non-\w+ )?directors?['’]? compensation(?: table| for| in|$)", re.I
)
_OTHERS = re.compile(
    r"(?:key|significant) (?:employees|personnel)|advisory board|other (?:senior|corporate) officers"
    r"|scientific advis|emerit",
    re.I,
)
_NOT_A_LIST = re.compile(
    r"compensation|ownership|beneficial|transactions|indemnif|shares|stock|award|report|loss of|\bpay\b"
    r"|agreement|insurance|trading",
    re.I,
)
_LEAD_IN = re.compile(r"\b(?:following|follows|below|sets? forth|listed)\b|:$", re.I)
_CUE = re.compile(
    r"officer|director|management|nominee|NEO|Fees|osition|executive|Executive|Officer|Director|Management"
    r"|Nominee|OFFICER|DIRECTOR|MANAGEMENT|NOMINEE|EXECUTIVE|FEES|POSITION|Employees|EMPLOYEES|Summary Comp"
    r"|SUMMARY COMP|Board|BOARD|Team"
)
_ABOUT_SOMEONE = re.compile(rf"\b{HONORIFIC} [A-Z]|\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b")
_NEXT_TOPIC = re.compile(
    r"(?i)(?:\w\. )?(?:executive )?(?:compensation|remuneration|(?:share|security) ownership)[\w ,]{0,60}"
)
_LEFT = re.compile(
    r"[ ,(]*(?:(?:age )?\d\d[),]+ )?(?:retired|resigned|stepped down|left the|ceased) (?!from [A-Z]|as [^.]* of [A-Z])"
)
_AGES_BELOW = re.compile(r"(?i)^name\b(?=.*\bage\b)(?=.*\b(?:position|title|office))")
_ONE_PERSONS = re.compile(r"(?i)\b(?:chair\w*|member|director)\b(?! nominee)|, ")
FIRST_WITHIN = 7  # paragraphs between an opening and the first name; a short line counts for less
PATIENCE = 5  # paragraphs that are about nobody
LONGEST_LEAD_IN = 1400
LONGEST_HEADING = 110
FEWEST_OFFICERS = 3


@dataclass(frozen=True, slots=True)
class Listed:
    of: Of
    blocks: range  # from its opening
    entries: list[Entry]

    @property
    def has_ages(self) -> bool:
        """As the lists that the form prescribes have."""
        return sum(entry.has_age for entry in self.entries) * 2 >= len(self.entries)


def opening(block: Block, text: str) -> Of | None:
    """Whom a block, or this first part of it, says that a list below it is of."""
    if len(text) > LONGEST_LEAD_IN:
        text = text[-LONGEST_LEAD_IN // 2 :] if len(text) < len(block.text) else ""
    if not _CUE.search(text) or (block.kind == "row" and _AGES_BELOW.search(text) and not _OF_DIRECTORS.search(text)):
        return None
    short = len(text) <= LONGEST_HEADING and not is_prose(text)
    if _FEES.search(text) and (short or block.kind == "row"):
        return Of.FEES
    if not short:
        if block.kind == "row":
            return Of.PAID if re.search(r"(?i)principal position", text) else None
        text = next((part for part in reversed(text.split(". ")) if _LEAD_IN.search(part)), "")
    if _PAID.search(text):
        return Of.PAID
    a_title = titles.OFFICE.search(re.sub(r"(?i)officers", "", text)) and not re.match(r"(?i)executive officer\b", text)
    if _NOT_A_LIST.search(text) or (short and a_title):
        return None
    officers = _OF_OFFICERS.search(text)
    directors = _OF_DIRECTORS.search(_BY_THE_BOARD.sub("", text) if officers else text)
    if short and not officers and (_ONE_PERSONS.search(text) or block.kind == "item"):
        return None
    if _OTHERS.search(text) and not (officers or directors):
        return Of.OTHERS if short else None
    return Of.BOTH if officers and directors else Of.OFFICERS if officers else Of.DIRECTORS if directors else None


@dataclass(slots=True)
class _Open:
    """A list that is being read."""

    of: Of
    start: int
    rows: list[list[Cell]] = field(default_factory=list)
    named: bool = False
    aged: bool = False  # in cards, which have many short lines
    quiet: float = 0  # how much has been read since the last block about someone

    def goes_on(self, block: Block, above: Block, rows: list[list[Cell]]) -> bool:
        moved_on = block.item != above.item or (self.of is Of.OFFICERS and _NEXT_TOPIC.fullmatch(block.text))
        a_committee = block.kind == "heading" and block.text.lower().endswith("committee")
        if moved_on if self.named else a_committee:
            return False
        has_name = _has_name(rows)
        self.named = self.named or has_name
        self.aged = self.aged or (self.named and block.text.startswith(("Age", "AGE")))
        if has_name or (self.named and _ABOUT_SOMEONE.search(block.text)):
            self.quiet = 0
        else:
            captions = len(block.text) < 30 and not self.named and self.of in (Of.PAID, Of.FEES)
            self.quiet += 1 if len(block.text) > 150 else 0.12 if self.aged or captions else 0.3
        self.rows += rows
        return self.quiet <= (PATIENCE if self.named else FIRST_WITHIN)


def find(blocks: list[Block], surnames: Set[str] = frozenset()) -> Iterator[Listed]:
    """Each list runs from its opening for as long as the blocks are about people."""
    current: _Open | None = None
    for index, block in enumerate(blocks):
        starts = introductions(block.text) if block.kind != "row" else []
        opened = opening(block, block.text[: starts[0]] if starts else block.text)
        if current is None and opened is None and block.kind == "row" and _AGES_BELOW.search(block.text):
            opened = Of.BOTH  # a table that was not announced: the titles will tell
        if not (current or opened):
            continue
        rows = list(rows_of(block, index, starts, surnames))
        if opened and _opens(block, blocks[max(index - 3, 0) : index], opened, rows[:1]):
            if current and current.named:
                yield Listed(current.of, range(current.start, index), entries(current.rows))
            elif current and current.of in (Of.FEES, Of.PAID) and block.kind != "heading" and current.quiet < 6:
                opened = current.of
            current = _Open(opened, index, rows[1:], named=len(rows) > 1)
        elif current and not current.goes_on(block, blocks[index - 1], rows):
            if current.named:
                yield Listed(current.of, range(current.start, index), entries(current.rows))
            current = None
    if current and current.named:
        yield Listed(current.of, range(current.start, len(blocks)), entries(current.rows))


def _has_name(rows: list[list[Cell]]) -> bool:
    return any(cell.name and cell.name.likely for row in rows for cell in row[:3])


def _opens(block: Block, above: list[Block], of: Of, rows: list[list[Cell]]) -> bool:
    """Whether words that could open a list do, and are not part of one."""
    if above and len(block.text) < 30 and block.text.endswith("Officer") and GOES_ON.search(above[-1].text[-20:]):
        return False  # "Chief / Executive Officer"
    if of is Of.PAID and any(re.fullmatch(r"(?i)(?:name and )?age", each.text) for each in above):
        return False  # a column of the officers' table: "Principal Position"
    return not _has_name(rows) or (of is Of.PAID and len(block.text) > LONGEST_HEADING)


@dataclass(frozen=True, slots=True)
class Post:
    """An entry's title, and the words that give it."""

    title: str
    spans: tuple[Span, ...]
    elsewhere: bool = False  # at another company: a director's occupation, or an officer's post at a subsidiary
    method: str = "officer_list"


def post(entry: Entry, is_filer: titles.IsFiler) -> Post:
    """From beside the name, or else from the biography."""
    title, end = entry.title()
    if title:
        home = titles.at_home(title, is_filer)
        return Post(home or (title if entry.has_age else ""), (entry.span, end), elsewhere=home is None)
    for cell in entry.cells[:6]:
        about = is_prose(cell.rest) and (cell.name or entry.name.name.split()[-1] in cell.text or entry.has_age)
        if about and (told := titles.present_post(cell.text, is_filer)):
            reach = cell.text.find(told[:12])
            stop = next(end for _, end in sentences(cell.text) if end > reach)
            return Post(told, (entry.span, replace(cell.span, end=cell.span.start + stop)), method=FROM_BIOGRAPHY)
    return Post("", (entry.span, entry.cells[0].span))


def enrol(listed: Listed, cast: Cast, is_filer: titles.IsFiler, board: Cast | None) -> None:
    """Give the people of an annual report's list their roles. `board` holds the directors, if they are known."""
    officers = 0
    settled = Rel.OFFICER_OF in cast.complete  # later tables of officers are about their pay, and hold former ones
    for entry in listed.entries:
        known, stated = cast.find(entry.name.name), post(entry, is_filer)
        title = titles.held(stated.title)
        seat = titles.own_seat(entry.prose[:900], is_filer) is not None
        if (stated.title and not title) or not (title or entry.has_age or seat) or _has_left(entry):
            continue
        seat = seat or (titles.is_seat(title) and not stated.elsewhere)
        office = titles.is_office(title) and not stated.elsewhere
        if listed.of is Of.OFFICERS:
            office = office or not seat or (entry.has_age and title.lower() != "director")
            # An officer who chairs a division is no director.
            signer = board.find(entry.name.name) if board else None
            seat = seat and (board is None or (signer is not None and signer.holds(Rel.DIRECTOR_OF)))
        elif listed.of is Of.DIRECTORS:
            office, seat = office and titles.is_seat(title), seat or entry.has_age
        elif not (office or seat) and entry.has_age and stated.elsewhere:
            office = True
        if not entry.has_age and (settled or (known and known.roles)):
            office = office and known is not None and known.holds(Rel.OFFICER_OF)
            seat = seat and (known is not None or listed.of is not Of.OFFICERS)
        roles = []
        if office:
            roles.append(Role(Rel.OFFICER_OF, entry.name.text, stated.spans, stated.method, titles.office_title(title)))
        if seat:
            shown = titles.seat_title("" if stated.elsewhere else title)
            roles.append(Role(Rel.DIRECTOR_OF, entry.name.text, stated.spans, "director_list", shown))
        if roles:
            cast.person(entry.name).roles += roles
            officers += office
    if officers >= FEWEST_OFFICERS and listed.of is not Of.DIRECTORS:
        cast.complete.add(Rel.OFFICER_OF)


def _has_left(entry: Entry) -> bool:
    return _LEFT.match(entry.cells[0].rest) is not None

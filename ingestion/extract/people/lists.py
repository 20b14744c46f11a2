"""Lists of officers and directors: a table or a run of biographies, under a heading or lead-in that says whose it is."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from enum import Enum, auto

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.entries import Cell, Entry, cells_of, entries, is_prose
from filingraph.ingestion.extract.people.names import HONORIFIC
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.roles import Cast, Role
from filingraph.kg.model import Rel


class Of(Enum):
    OFFICERS = auto()
    DIRECTORS = auto()
    BOTH = auto()
    PAID = auto()  # the named executive officers of the pay tables, some of whom may have left
    FEES = auto()  # the directors who were paid last year, likewise
    OTHERS = auto()  # key employees and the like


_OFFICERS = r"(?:executive|corporate|senior|principal) officers?|(?:senior|executive|members of) management|(?:management|leadership|executive) team|executive leadership|^officers|^management$|and officers"
_OF_OFFICERS = re.compile(_OFFICERS, re.I)
_OF_DIRECTORS = re.compile(
    r"\bdirectors\b|\bnominees?\b|\bboard members|members of (?:the|our) board|^our board$", re.I
)
_BY_THE_BOARD = re.compile(
    r"(?:by|of|to|by action of) (?:the|our|its) (?:\w+['’]s )?board(?: of directors)?|(?:not|also|other than|who are) (?:\w+ ){0,3}directors|board (?:of directors )?(?:elects|appoints)",
    re.I,
)
_PAID = re.compile(r"named executives?|\bNEOs?\b|named officers|principal position|summary compensation table", re.I)
_FEES = re.compile(
    r"fees (?:earned|paid)|^(?:\w+ ){0,3}(?:non-\w+ )?directors?['’]? compensation(?: table| for| in|$)", re.I
)
_OTHERS = re.compile(
    r"(?:key|significant) (?:employees|personnel)|advisory board|other (?:senior|corporate) officers|scientific advis|emerit",
    re.I,
)
_NOT_A_LIST = re.compile(
    r"compensation|ownership|beneficial|transactions|indemnif|shares|stock|award|report|loss of|\bpay\b|agreement|insurance|trading",
    re.I,
)
_LEAD_IN = re.compile(r"\b(?:following|follows|below|sets? forth|listed)\b|:$", re.I)
_CUE = re.compile(
    r"officer|director|management|nominee|NEO|Fees|osition|executive|Executive|Officer|Director|Management|Nominee|OFFICER|DIRECTOR|MANAGEMENT|NOMINEE|EXECUTIVE|FEES|POSITION|Employees|EMPLOYEES|Summary Comp|SUMMARY COMP|Board|BOARD|Team"
)
_ABOUT_SOMEONE = re.compile(rf"\b{HONORIFIC} [A-Z]|\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b")
FIRST_WITHIN = 14  # blocks between an opening and the first name
PATIENCE = 10  # blocks that are about nobody
LONGEST_HEADING = 110
FEWEST_OFFICERS = 3


@dataclass(frozen=True, slots=True)
class Listed:
    of: Of
    blocks: range  # from its opening
    entries: list[Entry]


def opening(block: Block) -> Of | None:
    """Whom the block says that a list below it is of."""
    text = block.text
    if len(text) > 900 or not _CUE.search(text):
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
    if _NOT_A_LIST.search(text) or (
        short
        and (titles.OFFICE.search(re.sub(r"(?i)officers", "", text)) and not re.match(r"(?i)executive officer\b", text))
    ):
        return None
    officers = _OF_OFFICERS.search(text)
    directors = _OF_DIRECTORS.search(_BY_THE_BOARD.sub("", text) if officers else text)
    if (
        short
        and not officers
        and (re.search(r"(?i)\b(?:chair\w*|member|director)\b(?! nominee)|, ", text) or block.kind == "item")
    ):
        return None
    if _OTHERS.search(text) and not (officers or directors):
        return Of.OTHERS if short else None
    return Of.BOTH if officers and directors else Of.OFFICERS if officers else Of.DIRECTORS if directors else None


def find(blocks: list[Block], surnames: Set[str] = frozenset()) -> Iterator[Listed]:
    """Each list runs from its opening for as long as the blocks are about people."""
    of: Of | None = None
    start = quiet = 0
    rows: list[list[Cell]] = []
    named = aged = False
    for index, block in enumerate(blocks):
        opened = opening(block)
        row = list(cells_of(block, index, surnames)) if of or opened else []
        has_name = any(cell.name and cell.name.likely for cell in row[:3])
        if opened and (not has_name or (opened is Of.PAID and len(block.text) > LONGEST_HEADING)):
            if of and named:
                yield Listed(of, range(start, index), entries(rows))
            if not (of in (Of.FEES, Of.PAID) and not named and block.kind != "heading" and quiet < 6):
                of = opened
            start, quiet, rows, named, aged = index, 0, [], False, False
        elif of:
            named = named or has_name
            aged = aged or (named and block.text.startswith(("Age", "AGE")))
            quiet = (
                0
                if has_name or (named and _ABOUT_SOMEONE.search(block.text))
                else quiet + (1 if len(block.text) > 150 else 0.12 if aged else 0.3)
            )
            if quiet > (PATIENCE if named else FIRST_WITHIN) / 2 or (named and block.item != blocks[index - 1].item):
                if named:
                    yield Listed(of, range(start, index), entries(rows))
                of = None
            rows.append(row)
    if of and named:
        yield Listed(of, range(start, len(blocks)), entries(rows))


def post(entry: Entry, is_filer: titles.IsFiler) -> tuple[str, tuple[Span, ...]]:
    """An entry's title at the filer, from beside its name or else from its biography, and the words that give it."""
    title, end = entry.title()
    if title:
        return titles.at_home(title, is_filer) or ("" if not entry.has_age else f"?{title}"), (entry.span, end)
    for cell in entry.cells[:6]:
        if (
            is_prose(cell.rest)
            and (cell.name or entry.name.name.split()[-1] in cell.text or entry.has_age)
            and (title := titles.present_post(cell.text, is_filer) or "")
        ):
            reach = cell.text.find(title[:12])
            stop = cell.text.find(". ", reach + len(title))
            return title, (
                entry.span,
                Span(cell.span.block, cell.span.start, cell.span.end if stop < 0 else cell.span.start + stop + 1),
            )
    return "", (entry.span, entry.cells[0].span)


def enrol(listed: Listed, cast: Cast, is_filer: titles.IsFiler) -> None:
    """Give the people of an annual report's list their roles."""
    officers = 0
    settled = Rel.OFFICER_OF in cast.complete  # later tables of officers are about their pay, and hold former ones
    for entry in listed.entries:
        known = cast.find(entry.name.name)
        stated, spans = post(entry, is_filer)
        elsewhere = stated.startswith("?")
        title = titles.held(stated.lstrip("?"))
        if (stated and not title) or not (title or entry.has_age or sits_on_board(entry)):
            continue
        seat = (titles.is_seat(title) and not elsewhere) or sits_on_board(entry)
        office = titles.is_office(title) and not elsewhere
        if listed.of is Of.OFFICERS and (entry.has_age or title):
            office = office or not seat or (entry.has_age and title.lower() != "director")
        elif listed.of is Of.DIRECTORS:
            office, seat = office and titles.is_seat(title), seat or entry.has_age
        elif not (office or seat) and entry.has_age and elsewhere:
            office = True
        if not entry.has_age and (settled or (known and known.roles)):
            office = office and known is not None and known.holds(Rel.OFFICER_OF)
            seat = seat and (known is not None or listed.of is not Of.OFFICERS)
        roles = [Role(Rel.OFFICER_OF, entry.name.text, spans, "officer_list", title)] * office
        roles += [
            Role(
                Rel.DIRECTOR_OF, entry.name.text, spans, "director_list", titles.seat_title("" if elsewhere else title)
            )
        ] * seat
        if roles:
            cast.person(entry.name).roles += roles
            officers += office
    if officers >= FEWEST_OFFICERS and listed.of is not Of.DIRECTORS:
        cast.complete.add(Rel.OFFICER_OF)


# A biography's words for a seat on the filer's own board.
OWN_BOARD = re.compile(
    r"\b(?:has (?:also )?(?:served|been)|is|serves|became|was (?:first )?(?:elected|appointed))(?: (?:as|to|on))? "
    r"(?:(?:an?|one of) (?:our |the Company['’]s )?(?:independent |non-executive |Class I+ )?directors?(?= since| in |\.| and|,| of (?:the|our) (?:Company|Corporation|Board))"
    r"|(?:a member of |Chair\w* of |a director on )?(?:our|the Company['’]s|the(?= board (?:of directors )?(?:since|in |of the Company))) board)|\bjoined (?:our|the Company['’]s) board",
    re.I,
)


def sits_on_board(entry: Entry) -> bool:
    text = entry.prose[:900]
    found = OWN_BOARD.search(text)
    return found is not None and not re.match(r"[^.]{0,40}\b(?:from|until|through)\b", text[found.end() :])

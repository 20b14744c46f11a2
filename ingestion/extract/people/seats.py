"""Seats on other companies' boards, from the labelled lists and the sentences of a person's profile."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.companies import Directory, Grade
from filingraph.ingestion.extract.companies.grading import is_listed
from filingraph.ingestion.extract.people import labels
from filingraph.ingestion.extract.people.biographies import told_in
from filingraph.ingestion.extract.people.boards import Board, boards_in, dated
from filingraph.ingestion.extract.people.entries import introductions
from filingraph.ingestion.extract.people.profiles import Profile
from filingraph.ingestion.extract.people.quoting import Quoter, Span
from filingraph.ingestion.extract.people.references import References
from filingraph.ingestion.extract.people.roles import Person
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Claim, Party, Rel
from filingraph.kg.names import company_key

_RELATIVE = re.compile(r"\b(?:spouse|wife|husband|son|daughter|brother|sister|father|mother)\b")
_OF_ANY_POST = re.compile(r"(?i)position|role|affiliation|experience|membership")
_OF_SEATS = re.compile(r"(?i)public|board (?:membership|experience)")
_A_SEAT = re.compile(r"(?i)director|(?<!advisory )board|chair")
_MAY_BE_A_SKILL = re.compile(r"(?i)(?:public )?(?:company )?board(?: experience| service)?")
_PAST_NOTE = re.compile(r"(?i)\W*(?:\w+ ){0,6}(?:former|previous|prior|no longer|(?:last|past) (?:five|5))")
NOTE_WITHIN = 60  # blocks
MOST_SHARING = 2  # a line that stands on more directors' cards than this is a skill or a caption


@dataclass(frozen=True, slots=True)
class Seat:
    profile: Profile
    board: Board
    ended: bool
    spans: tuple[Span, Span]  # the first and last words of the evidence
    text: str  # the evidence on one line
    method: str


def claims(profiles: list[Profile], references: References, directory: Directory, quoter: Quoter) -> list[Claim]:
    blocks = references.blocks
    listed = sorted(_listed(blocks, profiles), key=lambda seat: seat.ended)
    told = sorted((seat for profile in profiles for seat in _told(profile, references)), key=lambda seat: seat.ended)
    found: dict[Person, dict[tuple[str, ...], Claim]] = defaultdict(dict)
    # A list outranks a sentence, and a seat that is held outranks an earlier term or chairmanship of the same board.
    for seat in listed + told:
        company, known = directory.party(seat.board.name), found[seat.profile.person]
        if seat.board.name.endswith(" Company"):  # whole as it is: a longer name would be two lines run together
            company = replace(company, name=seat.board.name)
        company = replace(company, name=company.name.removeprefix("Board of "))  # as a definition may give it
        key = tuple(company_key(company.name).split())
        own = directory.is_filer(seat.board.name) or (
            directory.is_filers_own(seat.board.name) and not is_listed(seat.board.name)
        )
        akin = seat.method == "biography" and any(a[: len(key)] == key or key[: len(a)] == a for a in known)
        if key and key not in known and not own and not akin:
            known[key] = _claim(seat, company, quoter)
    return [claim for known in found.values() for claim in known.values()]


def _claim(seat: Seat, company: Party, quoter: Quoter) -> Claim:
    profile, (start, end) = seat.profile, seat.spans
    inside = [each for each in profile.references if start <= each.span <= Span(end.block, end.end, end.end)]
    before = [each for each in profile.references if each.span < start]
    reference = next(iter(inside), None) or (before[-1] if before else profile.references[0])
    written = quoter.text(reference.span)
    quoted = quoter.running(reference.span, start, end) if inside or before else None
    if quoted is None or company.written not in quoted[0]:
        written = next((quoter.text(each.span) for each in profile.references if each.full), written)
        quoted = quoter.excerpt(written, seat.text, end.block)
    person = profile.person.party(written)
    return Claim(Rel.DIRECTOR_OF, person, company, *quoted, seat.method, seat.ended, {"title": seat.board.title})


def _listed(blocks: list[Block], profiles: list[Profile]) -> Iterator[Seat]:
    lists = [(profile, listing) for profile in profiles for listing in labels.listings(blocks, profile)]
    present_apart = any(item.names_present_seats for _, listing in lists for item in listing.items)
    cards: dict[Person, str] = defaultdict(str)
    for profile in profiles:
        cards[profile.person] += " ".join(block.text for block in blocks[profile.start : profile.stop])
    for profile, listing in lists:
        for position, item in enumerate(listing.items):
            line = item.line
            if _OF_ANY_POST.search(item.label) and not _OF_SEATS.search(item.label) and not _A_SEAT.search(line.text):
                continue
            boards = boards_in(line.text, listed=True)
            # Ordinary words are a company's name only where the list surely goes on.
            shared = sum(line.text in card for card in cards.values()) > MOST_SHARING
            surely = "ublic" in item.label.lower() and (
                line.bullet or (" " in line.text and not (line.heading and line.emphasis))
            )
            least = (
                Grade.SURE
                if shared or _MAY_BE_A_SKILL.fullmatch(item.label)
                else Grade.FAINT
                if surely
                else Grade.LIKELY
            )
            boards = [b for b in boards if b.grade >= least or is_listed(b.name) or dated(b.after) is not None]
            if (
                not boards
                and not line.bullet
                and dated(line.text) is None
                and (shared or (position and line.text.istitle()))
            ):
                break
            text = ": ".join(filter(None, (item.label, item.turn, line.text)))
            lead = dated(line.text[: line.text.find(boards[0].name)]) if boards else None  # "2012-2019: Haldane"
            for board in boards:
                over = dated(board.after) if lead is None else lead
                ended = item.ended(present_apart) if over is None else over
                ended = ended or (board.after.startswith("*") and _star_marks_the_past(blocks, line.span.block))
                yield Seat(profile, board, ended, (listing.head, line.span), text, "board_list")


def _star_marks_the_past(blocks: list[Block], index: int) -> bool:
    notes = (block for block in blocks[index + 1 : index + NOTE_WITHIN] if block.kind == "item" or block.text[0] == "*")
    return any(_PAST_NOTE.match(note.text) for note in notes)


def _told(profile: Profile, references: References) -> Iterator[Seat]:
    past = False  # under a caption such as "Former positions"
    for index in range(profile.first, profile.stop):
        block = references.blocks[index]
        if len(block.text) < 70 and (block.kind == "heading" or block.text.endswith(":")):
            past = re.match(r"(?i)(?:former|prior|previous|past)\b[\w ]*:?$", block.text) is not None
        if not _A_SEAT.search(block.text):
            continue
        others = [each.span for each in references.within(index) if each.person is not profile.person]
        # Another person's biography may have run on in the same paragraph.
        begun = profile.references[0].span.end if index == profile.first else 0
        stop = next((start for start in introductions(block.text) if start > begun), None)
        for start, end in sentences(block.text[:stop]):
            sentence, span = block.text[start:end], Span(index, start, end)
            if not _RELATIVE.search(sentence) and not any(start <= other.start < end for other in others):
                for board, ended in told_in(sentence, under_past=past):
                    yield Seat(profile, board, ended, (span, span), sentence, "biography")

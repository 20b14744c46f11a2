"""Seats on other companies' boards, from the labelled lists and the sentences of a person's profile."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.companies import Directory
from filingraph.ingestion.extract.people import labels, titles
from filingraph.ingestion.extract.people.boards import Board, boards_in, dated
from filingraph.ingestion.extract.people.profiles import Profile, References
from filingraph.ingestion.extract.people.quoting import Quoter, Span
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Claim, Party, Rel
from filingraph.kg.names import company_key

# Words that come before the names of boards, each with an example.
CUES = {
    "She serves on the boards of Haldane Mills Co. and Orrery Foods, Inc.": re.compile(
        r"(?<!advisory )(?<!editorial )\b(?:boards?|directorships?)(?: of directors)?(?: and (?:the )?\w+ committees?)?"
        r"(?: (?:of|at|for|with)(?! (?:the )?(?:trustees|governors|advis|overseers|regents|visitors|directors))|,? includ(?:e|ing)):? ",
        re.I,
    ),
    "He is also a director of Haldane Mills Co.": re.compile(
        r"(?<!managing )(?<!\bexecutive )(?<!senior )(?<!finance )(?<!deputy )(?<!associate )(?<!founding )(?<!operating )(?<!regional )(?<!advisory )"
        r"\b(?:(?:non-executive )?director|board member|board chair\w*)(?: and (?:\w+ ){0,5}(?:chair\w*|committee|member))?(?: (?:of|at|for|on|with)|,) ",
        re.I,
    ),
    "She is Chair and Chief Executive Officer of Haldane Mills Co.": re.compile(
        r"\bchair(?:man|woman|person)?(?: of the board)?(?:(?:,? and|,| &) (?:president|ceo|chief executive(?: officer)?|(?:co-)?founder))*(?: (?:of|at)|,) ",
        re.I,
    ),
}
_NAME_THEN_BOARD = re.compile(
    r"\b(?:on|of|joined) the (?=(?:[A-Z][\w.,&'’-]* ){1,5}[Bb]oard\b(?! of (?!Directors|directors)))"
)
_PRESENT = re.compile(
    r"\b(?:serves|sits|is|chairs|currently|presently|current|serving|remains|holds|continues)\b", re.I
)
_PAST = re.compile(
    r"\b(?:served|sat|was|chaired|previous(?:ly)?|former(?:ly)?|retired|prior|past|held|resigned|stepped)\b", re.I
)
_PERFECT = re.compile(
    r"\b(?:has|having) (?:\w+ )?(?:served|been|sat|held)\b|\bjoined\b|\b(?:was|been) (?:appointed|elected|named)\b"
)
_CLAUSE_ENDS = re.compile(
    r"\b(?:where|and (?:\w+ ){0,2}(?:is|was|has|serves|served|sits|chairs|previously|formerly)|(?:and|as well as) (?:as|on the|a member|a trustee)"
    r"|as well as (?:the )?(?:[a-z]+ ){2}|(?:he|she) (?:is|was|has|also|served|serves)|but|previously|formerly|provides?|gives?|enables?|brings?)\b"
)
_RELATIVE = re.compile(r"\b(?:spouse|wife|husband|son|daughter|brother|sister|father|mother)\b")


@dataclass(frozen=True, slots=True)
class Seat:
    board: Board
    ended: bool
    spans: tuple[Span, Span]  # the first and last words of the evidence
    text: str  # the evidence on one line
    method: str


def claims(
    blocks: list[Block], profiles: list[Profile], references: References, directory: Directory, quoter: Quoter
) -> Iterator[Claim]:
    listings = [(profile, listing) for profile in profiles for listing in labels.listings(blocks, profile)]
    present_apart = any(listing.names_present_seats for _, listing in listings)
    seen: dict[tuple[str, str], Claim] = {}
    found = [(profile, seat) for profile, listing in listings for seat in _listed(listing, present_apart)]
    told = [(profile, seat) for profile in profiles for seat in _told(blocks, profile, references)]
    # A list outranks a sentence, and a seat that is held outranks an earlier term or chairmanship of the same board.
    for profile, seat in sorted(found, key=lambda each: each[1].ended) + sorted(told, key=lambda each: each[1].ended):
        company = directory.party(seat.board.name)
        if directory.is_filer(seat.board.name) or not company_key(company.name):
            continue
        first = company_key(company.name).split()
        key = (profile.person.name, " ".join(first))
        shorter = [
            other
            for person, other in seen
            if person == key[0]
            and (other.split()[: len(first)] == first or first[: len(other.split())] == other.split())
        ]
        if key not in seen and not (shorter and seat.method == "biography"):
            seen[key] = _claim(profile, seat, company, quoter)
    return iter(seen.values())


def _claim(profile: Profile, seat: Seat, company: Party, quoter: Quoter) -> Claim:
    start, end = seat.spans
    inside = [each for each in profile.references if start <= each.span <= Span(end.block, end.end, end.end)]
    before = [each for each in profile.references if each.span < start]
    reference = next(iter(inside), None) or (before[-1] if before else profile.references[0])
    written = quoter.text(reference.span)
    quoted = quoter.running(reference.span, start, end) if inside or before else None
    if quoted is None or company.written not in quoted[0]:
        written = next((quoter.text(each.span) for each in profile.references if each.full), written)
        quoted = quoter.excerpt(written, seat.text, end.block)
    details: dict[str, str | float | int | bool] = {"title": seat.board.title}
    return Claim(Rel.DIRECTOR_OF, profile.person.party(written), company, *quoted, seat.method, seat.ended, details)


def _listed(listing: labels.Listing, present_apart: bool) -> Iterator[Seat]:
    label, line = listing.label, listing.line
    mixed = re.search(r"(?i)position|role|affiliation|experience|membership", label) and not re.search(
        r"(?i)public|board (?:membership|experience)", label
    )
    if mixed and not re.search(r"(?i)director|(?<!advisory )board|chair", line.text):
        return
    text = f"{label}: {listing.turn}: {line.text}" if listing.turn else f"{label}: {line.text}"
    for board in boards_in(
        line.text, listed=True, public="ublic" in label.lower() and (line.bullet or not line.heading)
    ):
        over = dated(board.after)
        ended = listing.ended(present_apart)
        yield Seat(
            board, ended or bool(over) if over is not False else False, (listing.head, line.span), text, "board_list"
        )


def _told(blocks: list[Block], profile: Profile, references: References) -> Iterator[Seat]:
    for index in range(profile.first, profile.stop):
        text = blocks[index].text
        if not re.search(r"(?i)board|director|chair", text):
            continue
        others = [each.span for each in references.within(index) if each.person is not profile.person]
        for start, end in sentences(text):
            sentence = text[start:end]
            if _RELATIVE.search(sentence) or any(start <= span.start < end for span in others):
                continue
            for board, ended in told_in(sentence):
                span = Span(index, start, end)
                yield Seat(board, ended, (span, span), sentence, "biography")


def told_in(sentence: str) -> Iterator[tuple[Board, bool]]:
    """The boards that a sentence names, and whether each seat has ended. One with no telling is left out."""
    matches = [
        *(match for cue in CUES.values() for match in cue.finditer(sentence)),
        *_NAME_THEN_BOARD.finditer(sentence),
    ]
    cues = sorted(matches, key=lambda cue: cue.end())
    for cue, stop in zip(cues, [*(max(each.start(), 0) for each in cues[1:]), len(sentence)], strict=False):
        before, clause = sentence[: cue.start()], sentence[cue.end() : max(stop, cue.end())]
        if sentence[: cue.start()].count("(") > sentence[: cue.start()].count(")"):
            continue
        ends = _CLAUSE_ENDS.search(clause)
        boards = boards_in(clause[: ends.start()] if ends else clause, listed=False, public="board" in cue[0].lower())
        if cue.re is _NAME_THEN_BOARD:
            boards = boards_in(re.sub(r" [Bb]oard\b(?: of [Dd]irectors)?", ",", clause), listed=False, public=False)[:1]
        tense = _tense(before)
        for position, board in enumerate(boards):
            over = True if tense == "past" else dated(board.after)
            if over is None and tense != "present":
                # "of A and B since 2019": the dates at the end are those of the whole list.
                over = next((later for each in boards[position:] if (later := dated(each.after)) is not None), None)
                over = dated(before[-80:]) if over is None else over
            if over is None and tense in ("present", "begun"):
                over = False
            if over is not None:
                title = titles.seat_title(cue[0] if position == 0 and "hair" in cue[0] else "")
                yield Board(board.name, board.after, title), over


def _tense(before: str) -> str | None:
    """Of the verb nearest before a cue: present, past, begun ("joined"), or perfect ("has served")."""
    marks = [(match.end(), 0, "present") for match in _PRESENT.finditer(before)]
    marks += [(match.end(), 0, "past") for match in _PAST.finditer(before)]
    marks += [
        (match.end(), 1, "perfect" if match[0].startswith("ha") else "begun") for match in _PERFECT.finditer(before)
    ]
    tense = max(marks, default=(0, 0, None))[2]
    if tense in ("perfect", "begun") and re.search(r"(?i)\b(?:previously|formerly|past|prior to|before)\b", before):
        return "past"
    return tense

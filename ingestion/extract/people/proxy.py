"""A proxy statement's board.

No two lay it out alike, so a director is told by any of several signs, none of which depends on the layout.
"""

import re
from collections.abc import Iterator
from statistics import median

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people import labels, titles
from filingraph.ingestion.extract.people.lists import Listed, Of
from filingraph.ingestion.extract.people.profiles import Profile
from filingraph.ingestion.extract.people.quoting import Quoter, Span
from filingraph.ingestion.extract.people.references import TENURE, References
from filingraph.ingestion.extract.people.roles import Person, Role
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Rel

_SUITED = re.compile(
    r"(?:should|qualif\w+ (?:\w+ )?to|suited to) (?:continue to )?(?:serve|sit) (?:as|on) (?:an? |our |the )"
    r"(?:\S+ ){0,3}(?:director|board)|brings? (?:\S+ ){0,25}to (?:the|our) board|provides? (?:the|our) board",
    re.I,
)
_SLATE = re.compile(r"\b(?:[Ee]lect(?:ion of)?|[Nn]ominees|nominated|[Bb]oard (?:is|consists)|ELECTION OF)\b")
_NO_SLATE = re.compile(r"(?i)\bprox(?:y|ies)\b(?! statement)|executive officers")
_BALLOT = re.compile(r"\(?1?[a-p][.)] |0\d[.) ]")
_LEAVES = re.compile(
    r"\b(?:retir(?:e|es|ed|ing|ement)|resign\w*|step(?:ped|ping|s)? down|passed away|death|ceased|depart(?:ed|ure|ing)"
    r"|left (?:the|our) board|former (?:\w+ )?directors?"
    r"|not (?:\w+ ){0,2}(?:stand\w*|stood|seek\w*|re-?nominated|nominated)"
    r"|(?:term|service|tenure)s? (?:\w+ ){0,7}(?:ended|expired|concluded|will end)"
    r"|served (?:as a |on (?:the|our) )(?:\w+ ){1,5}(?:until|through))\b",
    re.I,
)
_OUTGOING = re.compile(
    r"(?:, [^,.]{1,80},)? (?:(?:informed|notified) (?:\w+ ){1,3}that s?he |has (?:decided|chosen) "
    r"|(?:is|will|would) (?:be )?){1,2}"
    r"(?:not (?:to |be )?(?:stand|seek)\w* (?:for )?re-?election(?! to [A-Z])(?! [^.]{0,30}\b(?:next|20\d\d))"
    r"|retir\w+ from (?:the|our) [Bb]oard (?:of [Dd]irectors )?(?:when"
    r"|(?:effective )?(?:at|as of) the (?:\w+ )?(?:end of|Meeting)))"
)
_OF_THE_BOARD = re.compile(r"(?i)\b(?:board|director|re-?election|annual meeting)")
_NEW = re.compile(r"(?i)new (?:director )?nominee|first-time nominee")
FEWEST_DIRECTORS = 3
NEIGHBOURS_WITHIN = 90  # blocks


def enrol(
    listings: list[Listed], profiles: list[Profile], references: References, is_filer: titles.IsFiler, quoter: Quoter
) -> set[Person]:
    """Seat the directors and nominees, and return those who were paid as outside directors."""
    blocks, cast = references.blocks, references.cast
    fees = (entry for listed in listings if listed.of is Of.FEES for entry in listed.entries if entry.has_amounts)
    paid = {cast.person(entry.name): entry.span for entry in fees}
    slate = dict(_slate(blocks, listings, references))
    left = _leavers(blocks, references, {*paid, *slate})
    outgoing = _outgoing(references)

    def seat(person: Person, name: Span, evidence: Span | None, method: str, title: str = "Director") -> None:
        spans = (name, evidence or quoter.whole(name.block))
        if person not in outgoing:
            person.roles.append(Role(Rel.DIRECTOR_OF, quoter.text(name), spans, method, title))

    signs = [_sign(blocks, profile, is_filer) for profile in profiles]
    for position, (profile, sign) in enumerate(zip(profiles, signs, strict=True)):
        person = profile.person
        among = sum(
            profiles[n].person in paid or signs[n] is not None
            for n in (position - 1, position + 1)
            if 0 <= n < len(profiles) and profiles[n].person is not person
            if abs(profiles[n].first - profile.first) < NEIGHBOURS_WITHIN
        )
        expected = person in paid or person in slate
        if (sign and (among or expected or not paid)) or (
            among + expected >= 2 and (person in slate or person not in left)
        ):
            name = next((each for each in profile.references if each.full), profile.references[0])
            new = any(_NEW.search(block.text) for block in blocks[profile.start : profile.stop] if len(block.text) < 80)
            seat(person, name.span, sign, "director_profile", "Director nominee" if new else "Director")
    profiled = [person for person in cast.people if person.holds(Rel.DIRECTOR_OF)]
    told = {profile.person for profile in profiles}
    for person, span in slate.items():
        if person not in left and (person in paid or person in told):
            seat(person, span, None, "nominee_list")
    # The fee table is last year's. Someone in it with no biography, who is seldom named, has left.
    mentions = references.mentions()
    usual = median(mentions[person] for person in profiled) if len(profiled) >= FEWEST_DIRECTORS else 0
    staying = [person for person in paid if person not in left and mentions[person] * 2 > usual]
    if usual and sum(not person.holds(Rel.DIRECTOR_OF) for person in staying) <= 1:
        cast.complete.add(Rel.DIRECTOR_OF)
    for person in staying:
        seat(person, paid[person], None, "director_fees")
    return set(paid)


def _sign(blocks: list[Block], profile: Profile, is_filer: titles.IsFiler) -> Span | None:
    """The words of a profile that put its subject on this board."""
    own = {reference.span.block for reference in profile.references}
    for index in range(profile.start, profile.stop):
        block = blocks[index]
        # A row of captions is a card's if it is one person's table, with the figures in the row below.
        captions = len(block.cells) > 2 and not re.search(r"\d", block.text) and index + 2 >= profile.stop
        if TENURE.search(block.text) and (len(block.text) < 200 or index == profile.first) and not captions:
            return Span(index, 0, len(block.text))
        if index in own and (found := titles.own_seat(block.text, is_filer) or _SUITED.search(block.text)):
            return next(Span(index, start, end) for start, end in sentences(block.text) if end >= found.end())
    header = labels.header_of(blocks, profile.first)
    if header is not None and TENURE.search(blocks[header].text):
        return Span(profile.first, 0, len(blocks[profile.first].text))
    return None


def _slate(blocks: list[Block], listings: list[Listed], references: References) -> Iterator[tuple[Person, Span]]:
    """Those named in a sentence that puts directors to the vote, on the proxy card, or in a table of nominees."""
    for index, block in enumerate(blocks):
        text = block.text
        named = [each for each in references.within(index) if each.full]
        if len(named) >= FEWEST_DIRECTORS and len(text) < 900 and _SLATE.search(text):
            if re.search(r"(?i)director|nominee", text) and not (_LEAVES.search(text) or _NO_SLATE.search(text)):
                yield from ((each.person, each.span) for each in named)
        elif named and named[0].span.start < 9 and _BALLOT.match(text):
            yield named[0].person, named[0].span
    for listed in listings:
        tabled = [entry for entry in listed.entries if entry.has_age] if listed.of is Of.DIRECTORS else []
        if len(tabled) >= FEWEST_DIRECTORS:
            yield from ((references.cast.person(entry.name), entry.span) for entry in tabled)


def _outgoing(references: References) -> set[Person]:
    """Those who are said in so many words to give up their seat at this meeting."""
    return {
        reference.person
        for index, block in enumerate(references.blocks)
        for reference in references.within(index)
        if _OUTGOING.match(block.text, reference.span.end)
    }


def _leavers(blocks: list[Block], references: References, directors: set[Person]) -> set[Person]:
    """Those of last year's directors whose leaving the board a sentence speaks of."""
    left = set()
    for block in blocks:
        if _OF_THE_BOARD.search(block.text) and _LEAVES.search(block.text) and block.kind != "row":
            for start, end in sentences(block.text):
                sentence = block.text[start:end]
                if _LEAVES.search(sentence) and _OF_THE_BOARD.search(sentence):
                    words = set(re.findall(r"[\w-]+", sentence))
                    left |= {person for person in directors if references.cast.surname(person) in words}
    return left

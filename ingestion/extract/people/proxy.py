"""A proxy statement's board and executive officers.

No two lay these out alike, so a director is told by any of several signs, none of which depends on the layout.
"""

import re
from collections.abc import Iterator, Set

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people import lists, titles
from filingraph.ingestion.extract.people.entries import Entry
from filingraph.ingestion.extract.people.lists import OWN_BOARD, Listed, Of
from filingraph.ingestion.extract.people.names import names_in
from filingraph.ingestion.extract.people.profiles import TENURE, Profile, References
from filingraph.ingestion.extract.people.quoting import Quoter, Span
from filingraph.ingestion.extract.people.roles import Cast, Person, Role
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Rel

_SUITED = re.compile(
    r"(?:should|qualif\w+ (?:\w+ )?to|qualifications to|suited to) (?:continue to )?(?:serve|sit) (?:as|on) (?:an? |our |the )(?:\w+ ){0,3}(?:director|board)"
    r"|brings? (?:\S+ ){0,25}to (?:the|our) board|provides? (?:the|our) board",
    re.I,
)
_SLATE = re.compile(r"\b(?:[Ee]lect(?:ion of)?|[Nn]ominees|nominated|[Bb]oard (?:is|consists)|ELECTION OF)\b")
_LEAVES = re.compile(
    r"\b(?:retir(?:e|ed|ing|ement)|resign\w*|step(?:ped|ping|s)? down|passed away|death|ceased|depart\w+|left (?:the|our) board|former (?:\w+ )?directors?"
    r"|not (?:\w+ ){0,2}(?:stand\w*|stood|seek\w*|re-?nominated|nominated)|(?:term|service|tenure)s? (?:\w+ ){0,7}(?:ended|expired|concluded|will end)"
    r"|served (?:as a |on (?:the|our) )(?:\w+ ){1,5}(?:until|through))\b",
    re.I,
)
_OF_THE_BOARD = re.compile(r"(?i)\b(?:board|director|re-?election|annual meeting)")
_NEW = re.compile(r"(?i)new (?:director )?nominee|first-time nominee")
FEWEST_DIRECTORS = 3


def enrol(
    blocks: list[Block],
    listings: list[Listed],
    profiles: list[Profile],
    references: References,
    is_filer: titles.IsFiler,
    quoter: Quoter,
) -> None:
    cast = references.cast
    paid = {
        cast.person(entry.name): entry
        for listed in listings
        if listed.of is Of.FEES
        for entry in listed.entries
        if _has_amounts(entry, 1)
    }
    left = _leavers(blocks, references, set(paid))
    slate = dict(_slate(blocks, listings, references))
    signs = [_sign(blocks, profile) for profile in profiles]
    for position, (profile, sign) in enumerate(zip(profiles, signs, strict=True)):
        person = profile.person
        near = [
            n
            for n in (position - 1, position + 1)
            if 0 <= n < len(profiles) and abs(profiles[n].first - profile.first) < 90
        ]
        among = sum(
            profiles[n].person in paid or signs[n] is not None for n in near if profiles[n].person is not person
        )
        if (
            (sign and (among or person in slate or not paid))
            or (person in paid and among)
            or (among == 2 and person not in left)
            or (person in slate and among)
        ):
            name = next((each for each in profile.references if each.full), profile.references[0])
            title = (
                "Director nominee"
                if any(
                    _NEW.search(block.text) for block in blocks[profile.start : profile.stop] if len(block.text) < 80
                )
                else "Director"
            )
            evidence = sign or quoter.whole(name.span.block)
            person.roles.append(
                Role(Rel.DIRECTOR_OF, quoter.text(name.span), (name.span, evidence), "director_profile", title)
            )
    profiled = sum(person.holds(Rel.DIRECTOR_OF) for person in cast.people)
    for person, span in slate.items():
        if person in paid or any(profile.person is person for profile in profiles):
            person.roles.append(
                Role(Rel.DIRECTOR_OF, quoter.text(span), (span, quoter.whole(span.block)), "nominee_list", "Director")
            )
    staying = [person for person in paid if person not in left]
    found = sum(person.holds(Rel.DIRECTOR_OF) for person in staying)
    if profiled >= FEWEST_DIRECTORS and found >= len(staying) - 1:
        cast.complete.add(Rel.DIRECTOR_OF)
    for person in staying:
        entry = paid[person]
        person.roles.append(
            Role(
                Rel.DIRECTOR_OF,
                entry.name.text,
                (entry.span, quoter.whole(entry.span.block)),
                "director_fees",
                "Director",
            )
        )
    _officers(blocks, listings, cast, set(paid), references.surnames, is_filer)


def _has_amounts(entry: Entry, fewest: int) -> bool:
    return (
        sum(len(re.findall(r"\d{1,3},\d{3}", cell.text)) for cell in entry.cells[:8] if len(cell.text) < 90) >= fewest
    )


def _sign(blocks: list[Block], profile: Profile) -> Span | None:
    """The words of a profile that put its subject on this board."""
    own = {reference.span.block for reference in profile.references}
    for index in range(profile.start, profile.stop):
        text = blocks[index].text
        if (
            TENURE.search(text)
            and (len(text) < 200 or index == profile.first)
            and not (len(blocks[index].cells) > 2 and not re.search(r"\d", text))
        ):
            return Span(index, 0, len(text))
        if index in own and (found := OWN_BOARD.search(text) or _SUITED.search(text)):
            return next(Span(index, start, end) for start, end in sentences(text) if end >= found.end())
    return None


def _slate(blocks: list[Block], listings: list[Listed], references: References) -> Iterator[tuple[Person, Span]]:
    """Those named in a sentence that puts directors to the vote, on the proxy card, or in a table of nominees."""
    for index, block in enumerate(blocks):
        if (
            _SLATE.search(block.text)
            and len(block.text) < 900
            and not _LEAVES.search(block.text)
            and re.search(r"(?i)director|nominee", block.text)
        ):
            named = [each for each in references.within(index) if each.full]
            if len(named) >= FEWEST_DIRECTORS and not re.search(
                r"(?i)\bprox(?:y|ies)\b(?! statement)|executive officers", block.text
            ):
                yield from ((each.person, each.span) for each in named)
        elif re.match(r"\(?1?[a-p][.)] |0\d[.) ]", block.text):
            yield from (
                (each.person, each.span) for each in references.within(index)[:1] if each.full and each.span.start < 9
            )
    for listed in listings:
        if (
            listed.of is Of.DIRECTORS
            and len(tabled := [entry for entry in listed.entries if entry.has_age]) >= FEWEST_DIRECTORS
        ):
            yield from ((references.cast.person(entry.name), entry.span) for entry in tabled if not entry.prose)


def _leavers(blocks: list[Block], references: References, directors: set[Person]) -> set[Person]:
    """Those of last year's directors whose leaving the board a sentence speaks of."""
    left = set()
    for block in blocks:
        if _LEAVES.search(block.text) and _OF_THE_BOARD.search(block.text):
            for start, end in sentences(block.text):
                sentence = block.text[start:end]
                if _LEAVES.search(sentence) and _OF_THE_BOARD.search(sentence):
                    words = set(re.findall(r"[\w-]+", sentence))
                    left |= {person for person in directors if references.cast.surname(person) in words}
    return left


def _officers(
    blocks: list[Block],
    listings: list[Listed],
    cast: Cast,
    outsiders: set[Person],
    surnames: Set[str],
    is_filer: titles.IsFiler,
) -> None:
    """Everyone in a list of the executive officers, and the named executive officers who have not left."""
    former: dict[Person, Role] = {}
    paid: list[tuple[Person, Role]] = []
    for listed in listings:
        if listed.of not in (Of.OFFICERS, Of.BOTH, Of.PAID):
            continue
        count = 0
        for entry in listed.entries:
            stated, spans = lists.post(entry, is_filer) if listed.of is not Of.PAID else _pay_title(entry, is_filer)
            person, title = cast.person(entry.name), titles.held(stated.lstrip("?"))
            if not titles.is_office(stated) or (
                stated.startswith("?") and (listed.of is not Of.OFFICERS or person.holds(Rel.DIRECTOR_OF))
            ):
                continue
            if not titles.is_office(title):
                if listed.of is Of.PAID:
                    former.setdefault(
                        person, Role(Rel.OFFICER_OF, entry.name.text, spans, "pay_table", stated, ended=True)
                    )
            elif person in outsiders and listed.of is not Of.PAID:
                continue
            elif listed.of is Of.PAID:
                paid.append((person, Role(Rel.OFFICER_OF, entry.name.text, spans, "pay_table", title)))
            elif (listed.of is Of.OFFICERS and (entry.has_age or entry.prose)) or (
                entry.has_age and not person.holds(Rel.DIRECTOR_OF)
            ):
                person.roles.append(Role(Rel.OFFICER_OF, entry.name.text, spans, "officer_list", title))
                count += 1
        if count >= lists.FEWEST_OFFICERS:
            cast.complete.add(Rel.OFFICER_OF)
    for listed in listings:
        if listed.of is Of.PAID:
            for person, role in _in_a_sentence(blocks, listed.blocks.start, cast, surnames):
                if role.ended:
                    former.setdefault(person, role)
                else:
                    paid.append((person, role))
    tabled = _in_pay_tables(listings, cast)
    for person, role in paid:
        if person not in former and (person in tabled or not tabled):
            person.roles.append(role)
    for person, role in former.items():
        if not person.holds(Rel.OFFICER_OF) and (person in tabled or not tabled):
            person.roles.append(role)


def _in_pay_tables(listings: list[Listed], cast: Cast) -> set[Person]:
    """A title near the words "named executive officers" counts only for someone whose pay is given."""
    return {
        cast.person(entry.name)
        for listed in listings
        if listed.of is Of.PAID
        for entry in listed.entries
        if _has_amounts(entry, 1)
    }


def _pay_title(entry: Entry, is_filer: titles.IsFiler) -> tuple[str, tuple[Span, ...]]:
    title, end = entry.title()
    return titles.at_home(title, is_filer) or title, (entry.span, end)


def _in_a_sentence(blocks: list[Block], index: int, cast: Cast, surnames: Set[str]) -> Iterator[tuple[Person, Role]]:
    """ "Our named executive officers are Odile Brask, our President, and ..."."""
    text = blocks[index].text
    for name in names_in(text, surnames):
        lead = re.compile(r"(?:,| \(| [-–—]) ?(?:our |the Company['’]s )?(former )?", re.I).match(text, name.after)
        phrase = next(titles.phrases(text[lead.end() :]), None) if lead else None
        if lead and phrase and phrase.start() == 0 and titles.is_office(phrase[0]):
            spans = (Span(index, name.start, name.end), Span(index, lead.end(), lead.end() + phrase.end()))
            yield cast.person(name), Role(Rel.OFFICER_OF, name.text, spans, "pay_table", phrase[0], ended=bool(lead[1]))

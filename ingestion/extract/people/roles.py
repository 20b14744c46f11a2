"""The roles that a document gives its people, gathered from all its parts and claimed once each."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from filingraph.ingestion.extract.people.names import Written
from filingraph.ingestion.extract.people.quoting import Quoter, Span
from filingraph.kg.model import Claim, Detail, Kind, Party, Rel
from filingraph.kg.names import SUFFIXES, PersonName, compatible, person_name

FROM_BIOGRAPHY = "officer_biography"  # a title picked from a career, which a table's or a signature's outranks


@dataclass(frozen=True, slots=True)
class Role:
    type: Rel
    written: str
    spans: tuple[Span, ...]  # the name's, and then the evidence's
    method: str
    title: str = ""
    ended: bool = False
    details: dict[str, Detail] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Person:
    spellings: list[str]
    roles: list[Role] = field(default_factory=list)
    nicknames: set[str] = field(default_factory=set)

    @property
    def name(self) -> str:
        """The fullest spelling, and of two as full the first."""
        return max(self.spellings, key=lambda name: (min(len(name.split()), 3), len(person_name(name).given)))

    def party(self, written: str) -> Party:
        return Party(Kind.PERSON, self.name, written)

    def holds(self, role: Rel) -> bool:
        return any(each.type == role and not each.ended for each in self.roles)


class Cast:
    """The people of one document. Spellings that could be one person's are taken to be."""

    def __init__(self) -> None:
        self.people: list[Person] = []
        self.complete: set[Rel] = set()  # the roles of which the document lists every holder
        self._by_surname: dict[str, list[Person]] = {}

    def count(self, role: Rel) -> int:
        return sum(person.holds(role) for person in self.people)

    def with_surname(self, surname: str) -> list[Person]:
        return self._by_surname.get(person_name(f"A {surname}").surname, [])

    def surname(self, person: Person) -> str:
        """As the document spells it."""
        return next(word for word in reversed(person.name.split()) if word.lower().rstrip(".") not in SUFFIXES)

    def find(self, name: str) -> Person | None:
        namesakes = self._by_surname.get(person_name(name).surname, [])
        exact = (person for person in namesakes if name in person.spellings)
        return next(exact, None) or next((each for each in namesakes if _same(name, each)), None)

    def _named(self, name: str) -> Person:
        if (person := self.find(name)) is None:
            person = Person([])
            self.people.append(person)
            self._by_surname.setdefault(person_name(name).surname, []).append(person)
        if name not in person.spellings:
            person.spellings.append(name)
        return person

    def person(self, written: Written) -> Person:
        person = self._named(written.name)
        if nickname := re.search(r"[(“\"‘]+ ?(\w+)", written.text):
            person.nicknames.add(nickname[1].lower())
        return person

    def absorb(self, other: "Cast") -> None:
        self.complete |= other.complete
        for theirs in other.people:
            person = self._named(theirs.name)
            person.spellings += [name for name in theirs.spellings if name not in person.spellings]
            person.nicknames |= theirs.nicknames
            person.roles += theirs.roles

    def claims(self, filer: Party, quoter: Quoter) -> list[Claim]:
        claims = []
        for person in self.people:
            chosen: dict[tuple[Rel, bool], Role] = {}
            for role in sorted(person.roles, key=_weakness):
                chosen.setdefault((role.type, role.ended), role)
            for role in chosen.values():
                quote, passage = (
                    quoter.running(*role.spans) or quoter.running(quoter.whole(role.spans[0].block)) or ("", 0)
                )
                details = dict(role.details)
                if role.title:
                    details["title"] = role.title
                if role.type in self.complete and not role.ended:
                    details["roster"] = True
                claims.append(
                    Claim(
                        role.type, person.party(role.written), filer, quote, passage, role.method, role.ended, details
                    )
                )
        return claims


def _weakness(role: Role) -> tuple[bool, ...]:
    """The first statement of a role is the one quoted, unless a later one gives the title better."""
    chief = role.method not in ("pay_table", "announcement") and re.search(
        r"(?i)chief (?:executive|financial) officer|\bC[EF]O\b", role.title
    )
    return not role.title, role.method == FROM_BIOGRAPHY, not chief


def _same(name: str, person: Person) -> bool:
    """Looser than across documents: among a few dozen people, "Cathy Brask" and "C. Brask" are Catherine."""
    new = person_name(name)
    known = [person_name(each) for each in person.spellings]
    if any(_are_two(old, new) for old in known):
        return False
    return (
        new.given in person.nicknames
        or any(compatible(name, each) for each in person.spellings)
        or any(_stands_for(old, new) or _stands_for(new, old) for old in known)
    )


def _are_two(a: PersonName, b: PersonName) -> bool:
    initials = [{word[0] for word in each.middle} for each in (a, b)]
    middles_differ = a.given == b.given and all(initials) and not initials[0] & initials[1]
    return bool(middles_differ or (a.suffix and b.suffix and a.suffix != b.suffix))


def _stands_for(short: PersonName, full: PersonName) -> bool:
    """Whether the first is the second with an initial, a middle name, a pet name or a slip for its given name."""
    if len(short.given) == 1:
        middles_differ = short.middle and full.middle and short.middle[0][0] != full.middle[0][0]
        by_middle = not short.middle and [short.given] == [word[0] for word in full.middle]
        return by_middle or (full.given.startswith(short.given) and not middles_differ)
    stem = re.sub(r"(\w)\1$", r"\1", re.sub(r"(?<=\w{4})(?:y|ie|i)$", "", short.given))
    feminine = re.fullmatch(r"a|[lnt]?e|ine|ina", full.given.removeprefix(short.given)) and len(stem) > 4
    slip = short.given[-1:] == full.given[-1:] and SequenceMatcher(None, short.given, full.given).ratio() > 0.85
    return short.given in full.middle or slip or (full.given.startswith(stem) and not feminine)

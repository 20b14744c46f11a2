"""Whom each part of a document is about. A biography's name may stand above it, beside it, or only in a picture."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.companies import lexicon
from filingraph.ingestion.extract.people.entries import AGE, cells_of, is_prose
from filingraph.ingestion.extract.people.names import HONORIFIC, name_at
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.roles import Cast, Person

# A line of a director's card, as opposed to the caption of a table's column.
TENURE = re.compile(
    r"\b(?:director|trustee|board member|member of (?:the|our) board|on (?:the )?board|chair\w*) since\b|joined (?:the |our )?board:? (?:in )?(?:\w+ )?\d{4}"
    r"|\b(?:board|director) tenure:|^(?:\(?new |\(?independent )*(?:director )?nominee(?: for (?:election|director))?\)?$|\bfirst elected",
    re.I,
)
_AGE = re.compile(r"\b(?:[Aa]ge|AGE)d?(?::|:? [3-9]\d\b|$)|, [3-9]\d,|\([3-9]\d\)|\b[3-9]\d years old")
_CAREER = re.compile(
    r"\b(?:has (?:also )?(?:served|been|held)|served (?:as|on|in)|serves (?:as|on)|is (?:the|an?) (?:former|retired|co-|[A-Z])|is (?:[A-Z]|currently|retired)"
    r"|joined|retired (?:as|from|in)|(?:co-?)?founded|was (?:the |an? )?[A-Z]|brings|qualifications|qualified to serve|holds an? )"
)
_ADDRESS = re.compile(rf"\b{HONORIFIC} ")
_ENDS_PROFILE = re.compile(
    r"\b(?:vote|votes|meetings?|stockholders? (?:may|who)|shareholders? (?:may|who)|fees|RSUs?|restricted stock)\b"
)
LONGEST_GAP = 45  # blocks between two references within one profile
LONGEST_TAIL = 45
FEWEST_ADDRESSED = 8  # with this many, a document calls everyone of importance "Mr." or "Ms."


@dataclass(frozen=True, slots=True)
class Reference:
    person: Person
    span: Span
    full: bool  # the whole name, not "Ms. Brask"


@dataclass(slots=True)
class Profile:
    """Blocks `first` to `last` refer to the person; the lines of their card run from `start` up to `stop`."""

    person: Person
    first: int
    last: int
    references: list[Reference] = field(default_factory=list)
    start: int = 0
    stop: int = 0


class References:
    """Finds a cast's people in text, by full name, by "Ms. Brask", or by the given name that opens a sentence."""

    def __init__(self, blocks: list[Block], cast: Cast, surnames: Set[str]) -> None:
        self.blocks, self.cast, self.surnames = blocks, cast, surnames
        self._latest: dict[str, Person] = {}
        self._given: dict[str, list[Person]] = {}
        for person in cast.people:
            for word in {
                word for name in person.spellings for word in name.split()[:-1] if len(word) > 2 or word[-1] != "."
            }:
                self._given.setdefault(word, []).append(person)
        self._openers = {name.split()[0].lower() for person in cast.people for name in person.spellings}

    def within(self, index: int) -> list[Reference]:
        text = self.blocks[index].text
        found: list[Reference] = []
        for word in re.finditer(r"(?<![\w.])[A-ZÀ-Þ][\w.'’-]*", text):
            if found and word.start() < found[-1].span.end:
                continue
            person, end, full = self._at(text, word)
            if person:
                found.append(Reference(person, Span(index, word.start(), end), full))
                self._latest[person.name.split()[-1]] = person
        return found

    def _at(self, text: str, word: re.Match[str]) -> tuple[Person | None, int, bool]:
        if (
            word[0].lower() in self._openers
            and (name := name_at(text, word.start(), self.surnames))
            and name.start == word.start()
        ):
            if person := self.cast.find(name.name):
                return person, name.end, True
            return None, 0, False
        if address := _ADDRESS.match(text, word.start()):
            if (name := name_at(text, word.start(), self.surnames)) and self.cast.find(name.name):
                return None, 0, False  # the full name follows
            words = list(re.finditer(r"[^\W\d]+(?:[-'’](?!s\b)[^\W\d]+)*", text[address.end() : address.end() + 40]))[
                :3
            ]
            for part in words:
                if people := self.cast.with_surname(part[0]):
                    latest = self._latest.get(part[0])
                    return (
                        people[0] if len(people) == 1 or latest is None else latest,
                        address.end() + part.end(),
                        False,
                    )
                if not (part[0][0].isupper() or len(part[0]) < 4):
                    break
        plain = re.sub(r"['’]s$", "", word[0])
        if len(people := self._given.get(plain, [])) == 1 and re.match(
            r" (?:has|is|was|serve[sd]|also|currently|previously|joined|brings)\b", text[word.end() :]
        ):
            return people[0], word.start() + len(plain), False
        return None, 0, False


def find(blocks: list[Block], references: References, within: range) -> list[Profile]:
    """The stretches that tell one person's career."""
    stretches = list(_stretches(blocks, references, within))
    for stretch, stop in zip(stretches, [*(each.first for each in stretches[1:]), within.stop], strict=False):
        stretch.start, stretch.stop = stretch.first, _tail(blocks, stretch.last, stop)
    profiles = [stretch for stretch in stretches if _tells_career(blocks, stretch)]
    if _cards_lead(blocks, profiles):
        _give_cards_forward(blocks, profiles)
    return profiles


def _stretches(blocks: list[Block], references: References, within: range) -> Iterator[Profile]:
    current: Profile | None = None
    for index in within:
        found = references.within(index)
        if not found:
            continue
        people = Counter(reference.person for reference in found)
        opens = found[0].span.start < 30 or (found[0].span.start < 160 and is_prose(blocks[index].text))
        person = found[0].person
        if (
            current
            and current.person in people
            and index - current.last <= LONGEST_GAP
            and (len(people) == 1 or not opens or person is current.person)
        ):
            current.last = index
            current.references += [reference for reference in found if reference.person is current.person]
        elif (opens or (len(people) == 1 and not found[0].full)) and len(people) <= (
            3 if is_prose(blocks[index].text) else 1
        ):
            if current:
                yield current
            current = Profile(person, index, index, [reference for reference in found if reference.person is person])
    if current:
        yield current


def _tail(blocks: list[Block], last: int, stop: int) -> int:
    """Where the lines after the last reference stop being the person's."""
    for index in range(last + 1, min(stop, last + LONGEST_TAIL)):
        if len(blocks[index].text) > 200 and _ENDS_PROFILE.search(blocks[index].text):
            return index
    return min(stop, last + LONGEST_TAIL)


def _tells_career(blocks: list[Block], stretch: Profile) -> bool:
    texts = [block.text for block in blocks[stretch.first : stretch.stop]]
    above = [
        block
        for block in blocks[max(stretch.first - 20, 0) : stretch.first]
        if block.page == blocks[stretch.first].page
    ]
    own = [blocks[index].text for index in {reference.span.block for reference in stretch.references}]
    career = sum(len(_CAREER.findall(text)) for text in own if len(text) > 120 and not _ENDS_PROFILE.search(text))
    card = any(TENURE.search(text) or _AGE.search(text) for text in texts)
    return (
        career >= 2
        or (career > 0 and any(map(_is_card_line, above)))
        or (card and (career >= 1 or sum(map(len, texts)) > 350))
    )


def _is_card_line(block: Block) -> bool:
    return len(block.text) < 150 and (TENURE.search(block.text) or _AGE.search(block.text)) is not None


def _cards_lead(blocks: list[Block], profiles: list[Profile]) -> bool:
    """Whether the sidebar with the age and tenure is read before the name: then pages open with one, and end without."""
    tops = bottoms = 0
    for before, profile, after in zip([None, *profiles], profiles, [*profiles[1:], None], strict=False):
        page = blocks[profile.first].page
        if before is None or blocks[before.last].page != page:
            above = blocks[max(before.last + 1 if before else 0, profile.first - LONGEST_TAIL) : profile.first]
            tops += any(_is_card_line(block) for block in above if block.page == page)
        if after is None or blocks[after.first].page != page:
            bottoms += any(_is_card_line(block) for block in blocks[profile.first : profile.stop] if block.page == page)
    return tops > bottoms and tops > 1


def _give_cards_forward(blocks: list[Block], profiles: list[Profile]) -> None:
    for before, profile in zip([None, *profiles], profiles, strict=False):
        gap = range(max(before.last + 1 if before else 0, profile.first - LONGEST_TAIL), profile.first)
        page = blocks[profile.first].page
        card = next((index for index in gap if blocks[index].page == page and _is_card_line(blocks[index])), None)
        if card is not None:
            profile.start = card
            if before:
                before.stop = min(before.stop, card)


def gather(blocks: list[Block], surnames: Set[str]) -> Cast:
    """Everyone whose name opens a line or a cell, and whom something else shows to be a person."""
    found = [
        (cell.name, cell.rest, blocks[index + 1 : index + 4])
        for index, block in enumerate(blocks)
        for cell in cells_of(block, index, surnames)
        if cell.name
    ]
    counts = Counter(name.name for name, _, _ in found)
    formal = len(surnames) >= FEWEST_ADDRESSED
    cast = Cast()
    for name, rest, below in found:
        words = name.name.lower().split()
        aged = AGE.match(rest) or (
            not rest and any(_AGE.match(block.text) or TENURE.match(block.text) for block in below)
        )
        personal = words[-1] in surnames or words[0] in lexicon.GIVEN_NAMES or any(word.endswith(".") for word in words)
        if (name.likely and (personal or aged or (counts[name.name] >= 3 and not formal))) or (
            aged and words[-1] in surnames
        ):
            cast.person(name)
    return cast

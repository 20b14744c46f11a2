"""Whom each part of a document is about. A biography's name may stand above it, beside it, or only in a picture."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.companies import lexicon
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.entries import AGE, Cell, cells_of, is_prose
from filingraph.ingestion.extract.people.names import HONORIFIC, name_at
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.roles import Cast, Person
from filingraph.kg import registry
from filingraph.kg.names import person_name

# A line of a director's card, as opposed to the caption of a table's column.
TENURE = re.compile(
    r"\b(?:director|trustee|board member|member of (?:the|our) board(?: of directors)?|on (?:the )?board|chair\w*) since\b"
    r"|joined (?:the |our )?board:? ?(?:in )?(?:(?:\w+ )?\d{4}|$)|\b(?:board|director) tenure\b|^tenure:|\bfirst elected"
    r"|^(?:\(?new |\(?independent )*(?:director )?nominee(?: for (?:election|director))?\)?$"
    r"|^(?:elected|board service):? (?:in |since )?\d{4}|^independent(?: director)?(?: since:? ?(?:\w+ )?\d{4})?$",
    re.I,
)
_AGE = re.compile(r"\b(?:[Aa]ge|AGE)d?(?::|:? [3-9]\d\b|$)|, [3-9]\d,|\([3-9]\d\)|\b[3-9]\d years old")
_CAREER = re.compile(
    r"\b(?:has (?:also )?(?:served|been|held)|served (?:as|on|in)|serves (?:as|on)|is (?:the|an?) (?:former|retired|co-|[A-Z])|is (?:[A-Z]|currently|retired)"
    r"|was an? [a-z]|joined|retired (?:as|from|in)|(?:co-?)?founded|was (?:the |an? )?[A-Z]|brings|qualifications|qualified to serve|holds an? )"
)
_ADDRESS = re.compile(rf"\b{HONORIFIC} ")
_ENDS_PROFILE = re.compile(
    r"\b(?:vote|votes|meetings?|stockholders? (?:may|who)|shareholders? (?:may|who)|fees|RSUs?|restricted stock)\b"
)
_INTRODUCED = re.compile(r"(?:, [A-Z.]+)?(?:,| \() ?(?:[Aa]ge:? )?[3-9]\d\b")
_FIGURE = re.compile(r"\$? ?[\d,]{2,}|[—–*-]$")
LONGEST_GAP = 45  # blocks between two references within one profile
LONGEST_TAIL = 60
CARD_LINES = 4  # between a name and its age or tenure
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
        self._found: dict[int, list[Reference]] = {}
        self._given: dict[str, list[Person]] = {}
        for person in cast.people:
            for word in {
                word for name in person.spellings for word in name.split()[:-1] if len(word) > 2 or word[-1] != "."
            }:
                self._given.setdefault(word, []).append(person)
        self._openers = {name.split()[0].lower() for person in cast.people for name in person.spellings}

    def within(self, index: int) -> list[Reference]:
        if index not in self._found:
            self._found[index] = self._search(index)
        return self._found[index]

    def mentions(self) -> Counter[Person]:
        """How often each person has been found named in full."""
        return Counter(each.person for found in self._found.values() for each in found if each.full)

    def _search(self, index: int) -> list[Reference]:
        text = self.blocks[index].text
        if person := self._over_two_lines(index):
            return [Reference(person, Span(index, 0, len(text)), False)]
        found: list[Reference] = []
        for word in re.finditer(r"(?<![\w.])[A-ZÀ-Þ][\w.'’-]*", text):
            if found and word.start() < found[-1].span.end:
                continue
            person, end, full = self._at(text, word)
            if person:
                found.append(Reference(person, Span(index, word.start(), end), full))
                self._latest[person.name.split()[-1]] = person
        return found

    def _over_two_lines(self, index: int) -> Person | None:
        """A card's heading in a narrow column: the given name on one line, and the surname on this one."""
        above, line = (block.text for block in (self.blocks[index - 1], self.blocks[index]))
        if not index or len(above) + len(line) > 40 or above.split()[0].lower() not in self._openers:
            return None
        name = name_at(f"{above} {line}", 0, self.surnames)
        return self.cast.find(name.name) if name and name.after == len(above) + 1 + len(line) > name.end - 1 > len(above) else None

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
        stretch.start, stretch.stop = stretch.first, _tail(blocks, references, stretch, stop)
    profiles = [stretch for stretch in stretches if _tells_career(blocks, stretch)]
    if _cards_lead(blocks, profiles):
        _give_cards_forward(blocks, profiles)
    return profiles


def _stretches(blocks: list[Block], references: References, within: range) -> Iterator[Profile]:
    current: Profile | None = None
    for index in within:
        found = references.within(index)
        people = {reference.person for reference in found}
        prose = bool(found) and is_prose(blocks[index].text)
        if not found:
            if current and _introduces_a_stranger(blocks[index]):
                yield current
                current = None
            continue
        opens = found[0].span.start < 30 or (found[0].span.start < 160 and prose)
        person = found[0].person
        near = current is not None and current.person in people and index - current.last <= LONGEST_GAP
        if current and near and (len(people) == 1 or (prose and (not opens or person is current.person))):
            current.last = index
            current.references += [reference for reference in found if reference.person is current.person]
        elif (opens or (len(people) == 1 and not found[0].full)) and len(people) <= (3 if prose else 1):
            if current:
                yield current
            current = Profile(person, index, index, [reference for reference in found if reference.person is person])
    if current:
        yield current


def _introduces_a_stranger(block: Block) -> bool:
    """A name with an age, of someone who is not in the cast."""
    name = name_at(block.text)
    return name is not None and name.likely and _INTRODUCED.match(block.text, name.after) is not None


def _tail(blocks: list[Block], references: References, stretch: Profile, stop: int) -> int:
    """Where the lines after the last reference stop being the person's."""
    for index in range(stretch.last + 1, min(stop, stretch.last + LONGEST_TAIL)):
        text = blocks[index].text
        others = not is_prose(text) and sum(each.full for each in references.within(index)) > 1
        if others or (len(text) > 200 and _ENDS_PROFILE.search(text)) or _introduces_a_stranger(blocks[index]):
            return index
    return min(stop, stretch.last + LONGEST_TAIL)


def _tells_career(blocks: list[Block], stretch: Profile) -> bool:
    texts = [block.text for block in blocks[stretch.first : stretch.stop]]
    page = blocks[stretch.first].page
    above = [block for block in blocks[max(stretch.first - 20, 0) : stretch.first] if block.page == page]
    own = [blocks[index].text for index in {reference.span.block for reference in stretch.references}]
    career = sum(len(_CAREER.findall(text)) for text in own if len(text) > 80 and not _ENDS_PROFILE.search(text[:160]))
    card = any(TENURE.search(text) or _AGE.search(text) for text in texts)
    tabled = blocks[stretch.first].kind == "row" and any(
        re.fullmatch(r"[3-9]\d", c) for c in blocks[stretch.first].cells
    )
    return (
        career >= 2
        or (career > 0 and any(map(_is_card_line, above)))
        or (card and (career >= 1 or sum(map(len, texts)) > 200))
        or (tabled and re.search(r"[A-Za-z]{3}", " ".join(blocks[stretch.first].cells[2:])) is not None)
    )


def _is_card_line(block: Block) -> bool:
    return len(block.text) < 150 and (TENURE.search(block.text) or _AGE.search(block.text)) is not None


def _cards_lead(blocks: list[Block], profiles: list[Profile]) -> bool:
    """Whether the sidebar with the age and tenure is read before the name: then pages open with one, and end without."""
    tops = bottoms = 0
    profiles = [each for each in profiles if any(is_prose(block.text) for block in blocks[each.first : each.stop])]
    for before, profile, after in zip([None, *profiles], profiles, [*profiles[1:], None], strict=False):
        page = blocks[profile.first].page
        if before is None or blocks[before.last].page != page:
            above = blocks[max(before.last + 1 if before else 0, profile.first - LONGEST_TAIL) : profile.first]
            tops += any(_is_card_line(block) for block in above if block.page == page)
        if after is None or blocks[after.first].page != page:
            bottoms += any(_is_card_line(block) for block in blocks[profile.first : profile.stop] if block.page == page)
    return tops > bottoms and (tops > 1 or bottoms == 0)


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
    """Everyone whose name opens a line or a cell, and whom something else shows to be a person.

    Many companies have a person's name, and their names open the lines of a career or a list of boards.
    """
    cells = [cell for index, block in enumerate(blocks) for cell in cells_of(block, index, surnames)]
    found = [(position, cell, cell.name) for position, cell in enumerate(cells) if cell.name]
    counts = Counter(name.name for _, _, name in found)
    formal = len(surnames) >= FEWEST_ADDRESSED
    cast = Cast()
    latest = -CARD_LINES  # the cell of the last name that was taken
    for position, cell, name in found:
        words = name.name.lower().split()
        below = [each.text for each in cells[position + 1 : position + 1 + CARD_LINES]]
        addressed = person_name(name.name).surname in surnames or words[-1] in surnames
        personal = words[0] in lexicon.GIVEN_NAMES or any(word.endswith(".") for word in words)
        carded = _AGE.search(cell.rest[:80]) or TENURE.search(cell.rest[:120])
        heads = addressed or personal or (position - latest >= CARD_LINES and _is_first_name(cells, position))
        if not carded and not cell.rest and heads:
            carded = next(
                (line for text in below if (line := _AGE.search(text[:80]) or TENURE.search(text[:80]))), None
            )
        aged = AGE.match(cell.rest) or (not cell.rest and below and AGE.fullmatch(below[0]))
        tabled = not cell.rest and bool(below) and _FIGURE.match(below[0]) is not None
        titled = titles.ANY_TITLE.search(cell.rest[:60] or " ".join(below[:1])) is not None
        if registry.by_name(name.text) and not (addressed and (aged or carded)):
            continue
        often = counts[name.name] >= 3 and not formal and (tabled or titled)
        if (addressed and (name.likely or aged or carded)) or (
            name.likely and (aged or carded or often or (personal and (tabled or titled or counts[name.name] >= 3)))
        ):
            cast.person(name)
            latest = position if not cell.rest else latest
    return cast


def _is_first_name(cells: list[Cell], position: int) -> bool:
    """Whether no other name stands between this one and the card's lines. An employer's can, and a board's above."""
    for cell in cells[position + 1 : position + 1 + CARD_LINES]:
        if _AGE.search(cell.text[:80]) or TENURE.search(cell.text[:80]):
            break
        if cell.name and cell.name.likely and not cell.rest:
            return False
    return True

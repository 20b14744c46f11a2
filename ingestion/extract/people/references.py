"""Who the people of a proxy are, and each place where a document refers to one of them."""

import re
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.companies import lexicon
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.entries import AGE, Cell, cells_of
from filingraph.ingestion.extract.people.names import HONORIFIC, name_at
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.roles import Cast, Person
from filingraph.ingestion.text import sentences
from filingraph.kg import registry
from filingraph.kg.names import person_name

# A line of a director's card, as opposed to the caption of a table's column.
TENURE = re.compile(
    r"\b(?:director|trustee|board member|member of (?:the|our) board(?: of directors)?|on (?:the )?board"
    r"|chair\w*) since\b"
    r"|joined (?:the |our )?board:? ?(?:in )?(?:(?:\w+ )?\d{4}|$)|\b(?:board|director) tenure\b|^tenure:"
    r"|\bfirst elected"
    r"|^(?:year )?(?:elected|appointed) (?:to (?:the |our )?board|(?:a )?director)"
    r"|^non-(?:employee|management) director$"
    r"|^(?:\(?new |\(?independent )*(?:director )?nominee(?: for (?:election|director))?\)?$"
    r"|^(?:elected|board service):? (?:in |since )?\d{4}|^independent(?: director)?(?: since:? ?(?:\w+ )?\d{4})?$",
    re.I,
)
AGED = re.compile(r"\b(?:[Aa]ge|AGE)d?(?::|:? [3-9]\d\b|$)|, [3-9]\d,|\([3-9]\d\)|\b[3-9]\d years old")
_ADDRESS = re.compile(rf"\b{HONORIFIC} ")
_FIGURE = re.compile(r"\$? ?[\d,]{2,}|[—–*-]$")
CARD_LINES = 4  # between a name and its age or tenure
FEWEST_ADDRESSED = 8  # with this many, a document calls everyone of importance "Mr." or "Ms."


@dataclass(frozen=True, slots=True)
class Reference:
    person: Person
    span: Span
    full: bool  # the whole name, not "Ms. Brask"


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

    def written(self, reference: Reference) -> str:
        return self.blocks[reference.span.block].text[reference.span.start : reference.span.end]

    def sentence(self, reference: Reference) -> tuple[Span, str]:
        text = self.blocks[reference.span.block].text
        start, end = next((start, end) for start, end in sentences(text) if end >= reference.span.end)
        return Span(reference.span.block, start, end), text[start:end]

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
        return (
            self.cast.find(name.name)
            if name and name.after == len(above) + 1 + len(line) > name.end - 1 > len(above)
            else None
        )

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
        carded = AGED.search(cell.rest[:80]) or TENURE.search(cell.rest[:120])
        heads = addressed or personal or (position - latest >= CARD_LINES and _is_first_name(cells, position))
        if not carded and not cell.rest and heads:
            carded = next(
                (line for text in below if (line := AGED.search(text[:80]) or TENURE.search(text[:80]))), None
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
        if AGED.search(cell.text[:80]) or TENURE.search(cell.text[:80]):
            break
        if cell.name and cell.name.likely and not cell.rest:
            return False
    return True

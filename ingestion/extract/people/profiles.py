"""Whom each part of a document is about. A biography's name may stand above it, beside it, or only in a picture."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people.entries import is_prose
from filingraph.ingestion.extract.people.names import name_at
from filingraph.ingestion.extract.people.references import AGED, TENURE, Reference, References
from filingraph.ingestion.extract.people.roles import Person

_CAREER = re.compile(
    r"\b(?:has (?:also )?(?:served|been|held)|served (?:as|on|in)|serves (?:as|on)"
    r"|is (?:the|an?) (?:former|retired|co-|[A-Z])|is (?:[A-Z]|currently|retired)"
    r"|was an? [a-z]|joined|retired (?:as|from|in)|(?:co-?)?founded|was (?:the |an? )?[A-Z]|brings"
    r"|qualifications|qualified to serve|holds an? )"
)
_ENDS_PROFILE = re.compile(
    r"\b(?:vote|votes|meetings?|stockholders? (?:may|who)|shareholders? (?:may|who)|fees|RSUs?|restricted stock)\b"
)
_INTRODUCED = re.compile(r"(?:, [A-Z.]+)?(?:,| \() ?(?:[Aa]ge:? )?[3-9]\d\b")
_SINCE = re.compile(r"(?i)(?:independent )?director since\b")
LONGEST_GAP = 45  # blocks between two references within one profile
LONGEST_TAIL = 60


@dataclass(slots=True)
class Profile:
    """Blocks `first` to `last` refer to the person; the lines of their card run from `start` up to `stop`."""

    person: Person
    first: int
    last: int
    references: list[Reference] = field(default_factory=list)
    start: int = 0
    stop: int = 0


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
    carded = next((n for n in range(stretch.first, stretch.last + 1) if _SINCE.match(blocks[n].text)), None)
    for index in range(stretch.last + 1, min(stop, stretch.last + LONGEST_TAIL)):
        text = blocks[index].text
        if _SINCE.match(text):
            if carded is not None and any(is_prose(block.text) for block in blocks[carded:index]):
                return index  # the card of someone whose name was missed
            carded = index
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
    card = any(TENURE.search(text) or AGED.search(text) for text in texts)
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
    return len(block.text) < 150 and (TENURE.search(block.text) or AGED.search(block.text)) is not None


def _cards_lead(blocks: list[Block], profiles: list[Profile]) -> bool:
    """Whether the sidebar with the age and tenure is read before the name: then pages open with one."""
    tops = bottoms = 0
    profiles = [each for each in profiles if any(is_prose(block.text) for block in blocks[each.first : each.stop])]
    for before, profile, after in zip([None, *profiles], profiles, [*profiles[1:], None], strict=False):
        page = blocks[profile.first].page
        if before is None or blocks[before.last].page != page or profile.first - before.last > 2 * LONGEST_TAIL:
            above = blocks[max(before.last + 1 if before else 0, profile.first - LONGEST_TAIL) : profile.first]
            tops += any(_is_card_line(block) for block in above if block.page == page)
        if after is None or blocks[after.first].page != page or after.first - profile.last > 2 * LONGEST_TAIL:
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

"""The chief executive and chief financial officer, where a document names them only in passing."""

import re
from collections.abc import Iterator

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people import changes, titles
from filingraph.ingestion.extract.people.names import Written, names_in
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.roles import Cast, Role
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Rel

_CHIEF = re.compile(r"Chief (?:Executive|Financial) Officer|\bC[EF]O\b")
_OURS = re.compile(r"\b(?:[Oo]ur|[Tt]he Company['’]s) (?:current |(?:[Cc]o-)?[Ff]ounder(?:,| and) )*$")
_TITLE_ENDS = re.compile(r"(?:Officer|O),? (?:\w\w\. )?$")
_WE_SAY = re.compile(
    r"\b(?:[Ww]e|[Tt]he Company) announced|\b(?:[Oo]ur|[Tt]he) Board (?:of Directors )?(?:has )?(?:appointed|named)"
)
_PAST = re.compile(r"\b(?:former|then|resign\w+|retire\w+|until|served|lawsuit|complaint|departure)\b")


def enrol(blocks: list[Block], cast: Cast) -> None:
    """ "Odile Brask, our President and Chief Executive Officer" or "our Chief Financial Officer, Piet Tollen"."""
    for index, block in enumerate(blocks):
        for start, end in sentences(block.text) if block.kind != "row" and _CHIEF.search(block.text) else ():
            for name, title in _appositions(block.text[start:end]):
                spans = (Span(index, start + name.start, start + name.end), Span(index, start, end))
                cast.person(name).roles.append(Role(Rel.OFFICER_OF, name.text, spans, "apposition", title))


def _appositions(sentence: str) -> Iterator[tuple[Written, str]]:
    names = list(names_in(sentence)) if _CHIEF.search(sentence) and not _PAST.search(sentence) else []
    for phrase in titles.phrases(sentence) if names else ():
        ours = _OURS.search(sentence[: phrase.start()])
        if not (ours and _CHIEF.search(phrase[0])):
            continue
        for name in names:
            if sentence[name.after : ours.start()] in (", ", " is "):
                yield name, phrase[0]
            elif phrase.start() < name.start <= phrase.end() + 6 and _TITLE_ENDS.search(sentence[: name.start]):
                start = max([phrase.start(), *(each.after for each in names if each.start < name.start)])
                yield name, sentence[start : min(phrase.end(), name.start)].strip(", ").removeprefix("and ")


def enrol_appointed(blocks: list[Block], cast: Cast, is_filer: titles.IsFiler, year: int) -> None:
    """Those whom the filer says that it has lately made its chiefs."""
    told = [index for index, block in enumerate(blocks) if _WE_SAY.search(block.text) and _CHIEF.search(block.text)]
    chiefs = changes.announced(blocks, told, is_filer, year)
    for person in chiefs.people:
        person.roles = [role for role in reversed(person.roles) if not role.ended and _CHIEF.search(role.title)]
    cast.absorb(chiefs)

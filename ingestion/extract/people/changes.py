"""Appointments and departures, as Item 5.02 of Form 8-K announces them."""

import re

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.names import addressed, names_in
from filingraph.ingestion.extract.people.news import Post, Sentence
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.references import References
from filingraph.ingestion.extract.people.roles import Cast, Person
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Rel

# Where a name stands that is a person's, though nothing calls them "Mr." or "Ms.".
_BEFORE_A_PERSON = re.compile(
    r"(?:\b(?:appointed|elected|named|promoted|designated|announced|and|that|succeed\w*|replac\w+|Officer|President"
    r"|Mrs?\.|Ms\.|Dr\."
    r"|(?:appointment|election|resignation|retirement|departure|employment|death) of)|[:,)–—]|^) ?$"
)


def announced(blocks: list[Block], within: list[int], is_filer: titles.IsFiler, year: int) -> Cast:
    """The people whose coming or going in about this year the blocks tell of."""
    cast = Cast()
    surnames = addressed(" ".join(blocks[index].text for index in within))
    for index in within:
        for name in names_in(blocks[index].text, surnames):
            placed = _BEFORE_A_PERSON.search(blocks[index].text[max(name.start - 30, 0) : name.start])
            if (placed or "." in name.text or name.name.split()[-1].lower() in surnames) and not is_filer(name.text):
                cast.person(name)
    references = References(blocks, cast, surnames)
    post: list[Post] = []
    for index in within:
        for start, end in sentences(blocks[index].text):
            sentence = Sentence(blocks[index].text, Span(index, start, end), references.within(index), is_filer)
            sentence.last_post = post
            for person, role in sentence.roles() if sentence.is_news(year) else ():
                person.roles.append(role)
            post = sentence.last_post
    for person in cast.people:
        _settle(person)
    return cast


def _settle(person: Person) -> None:
    """Someone who gives up one post and has another keeps the role, under the title that they keep."""
    for kind in (Rel.OFFICER_OF, Rel.DIRECTOR_OF):
        own = [role for role in person.roles if role.type == kind]
        left = [role for role in own if role.ended]
        # "Will continue as CFO for now" is part of the same departure.
        kept = [role for role in own if not role.ended and not any(role.title == each.title for each in left)]
        person.roles = [role for role in person.roles if role.type != kind] + (kept or left)

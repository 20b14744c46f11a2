"""The chief executive and chief financial officer, where a document names them only in passing."""

import re

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.names import names_in
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.roles import Cast, Role
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Rel

_CHIEF = re.compile(r"Chief (?:Executive|Financial) Officer|\bC[EF]O\b")
_OURS = re.compile(r"\b(?:[Oo]ur|[Tt]he Company['’]s) (?:current |(?:[Cc]o-)?[Ff]ounder(?:,| and) )*$")
_PAST = re.compile(r"\b(?:former|then|resign\w+|retire\w+|until|served|lawsuit|complaint|departure)\b")


def enrol(blocks: list[Block], cast: Cast) -> None:
    """ "Odile Brask, our President and Chief Executive Officer" or "our Chief Financial Officer, Piet Tollen"."""
    for index, block in enumerate(blocks):
        if block.kind == "row" or not _CHIEF.search(block.text):
            continue
        for start, end in sentences(block.text):
            sentence = block.text[start:end]
            if _PAST.search(sentence) or not _CHIEF.search(sentence):
                continue
            names = list(names_in(sentence))
            for phrase in titles.phrases(sentence) if names else ():
                ours = _OURS.search(sentence, 0, phrase.start())
                for name in names if ours and _CHIEF.search(phrase[0]) else ():
                    follows = phrase.start() < name.start <= phrase.end() + 6 and re.search(
                        r"(?:Officer|O),? (?:\w\w\. )?$", sentence[: name.start]
                    )
                    if follows or (ours and sentence[name.after : ours.start()] in (", ", " is ")):
                        title = (
                            sentence[phrase.start() : min(phrase.end(), name.start)].strip(", ")
                            if follows
                            else phrase[0]
                        )
                        spans = (Span(index, start + name.start, start + name.end), Span(index, start, end))
                        cast.person(name).roles.append(Role(Rel.OFFICER_OF, name.text, spans, "apposition", title))

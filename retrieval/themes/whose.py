"""Whose risks a thematic question asks for."""

import re

from filingraph.kg.model import Kind
from filingraph.retrieval.plan import Relation
from filingraph.retrieval.results import Mention, Understanding
from filingraph.retrieval.themes.routes import PATHS

_CONDITION = re.compile(r"\b(?:if|when|should|from|related to|about|on)\b[^,]*$", re.IGNORECASE)
_VICTIM = re.compile(r"\b(?:hit|hurt|harm|affect|to|for|does|is) ((?:[A-Z][\w&.-]+ ?)+)(?<! )")
_PATH_WORDS = {str(relation): relation for relation in PATHS[Kind.COMPANY]} | {"rivals": Relation.COMPETITORS}
# "Acme's suppliers" or "the suppliers of Acme", with the name blanked out.
_PATH = re.compile(rf" {{2}}['’]s? ({'|'.join(_PATH_WORDS)})\b|\b({'|'.join(_PATH_WORDS)}) of {{3}}", re.IGNORECASE)
_SEEKS_FILERS = re.compile(r"^\W*(?:who\b|(?:which|what) (?:\w+ )?(?:companies|filers|firms)\b)", re.IGNORECASE)


def names_asked_about(asked: Understanding) -> list[Mention]:
    """The names of those whose risks are asked for. One in the condition ("if Borealis halts") is part of the theme."""
    question = asked.question
    parties = [m for m in asked.mentions if m.entities and all(entity.kind in PATHS for entity in m.entities)]
    if _SEEKS_FILERS.match(question):
        return [mention for mention in parties if mention.entities[0].kind == Kind.PORTFOLIO]
    unknown = [m for m in asked.unknown if m.listed or not m.text.islower()]
    outside = [m for m in (*parties, *unknown) if not _CONDITION.search(question[: m.start])]
    if parties and not outside and (name := _VICTIM.search(question[: parties[0].start])):
        return [Mention(text=name[1], start=name.start(1), end=name.end(1))]
    return [m for m in outside if m.entities] or outside or parties[:1]


def only_path(question: str) -> tuple[Relation | None, str]:
    """The one path that is asked about, if any, and the question without it. The company's name comes blanked out."""
    match = _PATH.search(question)
    return (_PATH_WORDS[(match[1] or match[2]).lower()], question.replace(match[0], " ")) if match else (None, question)

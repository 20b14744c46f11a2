"""The relationships that a sentence states, and their direction."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from filingraph.kg.model import Rel
from filingraph.retrieval.results import Mention


class Wording(NamedTuple):
    """In `pattern`, A is the relationship's subject, B its object, and ~ up to four other words."""

    type: Rel
    pattern: str
    example: str  # in which Acme is the subject and Borealis the object


def _as_role(kind: Rel, role: str, holder: str, of: str) -> list[Wording]:
    """The ways of saying that `holder` is a `role` of the other party."""
    name = {"A": "Acme", "B": "Borealis"}
    word = role.partition("|")[0]
    return [
        Wording(
            kind, pattern.format(h=holder, o=of, r=f"(?:{role})s?"), example.format(h=name[holder], o=name[of], r=word)
        )
        for pattern, example in (
            ("{h},? ~{r} (?:of|to|for) {o}", "{h} is a major {r} of {o}."),
            ("{h},? (?:is|are|was|were|remains?) ~{o}'s? ~{r}", "{h} is {o}'s largest {r}."),
            ("{o}'s? ~{r}[:,]? ~{h}", "{o}'s {r}s include {h}."),
            ("{o} ~{h} (?:as|among) ~{r}(?! of| to| for)", "{o} names {h} as a {r}."),
            ("^~{r} (?:of|to) {o}[:,]? ~{h}", "The {r}s of {o} are {h}."),
        )
    ]


WORDINGS = (
    *_as_role(Rel.SUPPLIES, "supplier|vendor|foundry|manufacturer", "A", "B"),
    *_as_role(Rel.SUPPLIES, "customer|client|distributor", "B", "A"),
    *_as_role(Rel.COMPETES_WITH, "competitor|rival", "A", "B"),
    *_as_role(Rel.PARTNERS_WITH, "partner", "A", "B"),
    *_as_role(Rel.SUBSIDIARY_OF, "subsidiary|unit", "A", "B"),
    *_as_role(Rel.DIRECTOR_OF, "director", "A", "B"),
    *_as_role(Rel.OFFICER_OF, "officer|ceo|cfo|president", "A", "B"),
    Wording(Rel.SUPPLIES, "A ~suppl(?:y|ies|ied) (?!by)~B", "Acme supplies wafers to Borealis."),
    Wording(Rel.SUPPLIES, "A ~(?:sells?|sold|provides?|makes?|manufactures?) ~(?:to|for) B", "Acme sells to Borealis."),
    Wording(Rel.SUPPLIES, "B ~(?:buys?|bought|purchases?|sources?|gets?) ~from A", "Borealis buys wafers from Acme."),
    Wording(Rel.SUPPLIES, "B ~(?:supplied by|(?:rel(?:y|ies)|depends?) ~on) A", "Borealis is supplied by Acme."),
    Wording(Rel.COMPETES_WITH, "A ~compet(?:e|es|ed) ~(?:with|against) B", "Acme competes with Borealis."),
    Wording(Rel.PARTNERS_WITH, "A ~(?:partners?|partnered|partnership) with B", "Acme partnered with Borealis."),
    Wording(Rel.ACQUIRED, "A ~(?:acquired?|acquires|bought|took over) B", "Acme has acquired Borealis."),
    Wording(Rel.ACQUIRED, "A's? ~(?:acquisition|purchase) of B", "Acme's acquisition of Borealis closed."),
    Wording(Rel.ACQUIRED, "B ~(?:acquired|bought) by A", "Borealis was acquired by Acme."),
)
CUE = re.compile(
    r"suppl|vendor|foundry|manufactur|customer|client|distributor|compet|rival|partner|subsidiary|\bunit|director|"
    r"officer|ceo|cfo|president|sell|sold|provide|make|buy|bought|purchase|source|\bget|\brel[yi]|depend|acqui|"
    r"took over",
    re.IGNORECASE,
)
_GROUP = r"<\d+>(?:(?:, <\d+>)+,?)?(?: (?:and|or) <\d+>)?"  # in "A, and B" a new clause begins
_ASIDE = re.compile(r" ?\([^()]*\)")
_LEGAL_TAIL = re.compile(r"(?<=>)(?:,? (?:co|corp|corporation|inc|ltd|limited|llc|plc|company)\b\.?|\.(?=,| ))+")


class Stated(NamedTuple):
    subject: Mention
    type: Rel
    object: Mention


def stated(sentence: str, mentions: Sequence[Mention]) -> Iterator[Stated]:
    """`mentions` are the parties that the sentence names, in order."""
    parts, at = [], 0
    for index, mention in enumerate(mentions):
        parts += [sentence[at : mention.start].replace("<", " "), f"<{index}>"]
        at = mention.end
    text = "".join([*parts, sentence[at:].replace("<", " ")]).lower().replace("’", "'")
    text = _LEGAL_TAIL.sub("", _ASIDE.sub("", text))
    for wording in WORDINGS:
        for found in _compiled(wording.pattern).finditer(text):
            subjects, objects = ([mentions[int(i)] for i in re.findall(r"\d+", found[side])] for side in "AB")
            yield from (Stated(subject, wording.type, other) for subject in subjects for other in objects)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    parties = re.sub("[AB]", lambda side: f"(?P<{side[0]}>{_GROUP})", pattern)
    return re.compile(parties.replace("~", r"(?:(?!and |but |while )[\w-]+ ){0,4}?"))

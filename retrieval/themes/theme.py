"""Reads a thematic question as a subject ("AI infrastructure") and the kind of shock that hits it ("demand falls")."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from filingraph.kg.markets import DRIVES, SPELLINGS
from filingraph.retrieval.search.query import read_query, singular, words_of
from filingraph.retrieval.themes.shocks import SHOCKS, Effect, Shock

RELATED = 0.7  # how far a market that the subject drives stands for the subject

# What any thematic question may say.
_COMMON = frozenset(
    """risk factor threat hit hurt harm affect affected impact face facing faced exposed exposure vulnerable happen
    fall falling fell drop decline declining slow slowing weaken weaker weak collapse dry up down rise rising spike get
    go wrong worse worsen cut lower higher double halve soar crash cool strengthen tighten tougher sharply new begin
    return impose imposed close stop shipping mean main key biggest top major related relating regarding around
    disclose disclosed mention flag cite warn name companies company filer holding portfolio market industry sector
    business product stronger strong faster build own leave quit lose loss s control restriction ban chain""".split()
)
_SPELLED = {" ".join(words_of(spelling)): name for spelling, name in SPELLINGS.items()}


@dataclass(frozen=True)
class Term:
    """One part of a subject, as lower-case text may put it."""

    wording: re.Pattern[str]
    related: re.Pattern[str]

    def held_by(self, lower: str) -> float:
        return 1.0 if self.wording.search(lower) else RELATED if self.related.search(lower) else 0.0


@dataclass(frozen=True)
class Theme:
    text: str  # all that the question says of it
    subject: str  # that, less the shock's words, in the question's own case
    terms: tuple[Term, ...]
    shocks: tuple[Shock, ...]
    markets: tuple[str, ...]  # end markets that it names or drives, by their names in the graph

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(dict.fromkeys(effect for shock in self.shocks for effect in shock.effects))

    def cover(self, lower: str) -> float:
        """How much of the subject a lower-case text names, from 0 to 1."""
        return sum(term.held_by(lower) for term in self.terms) / len(self.terms) if self.terms else 0.0

    def named_in(self, text: str) -> list[str]:
        """The words in which a text names the subject."""
        lower = text.lower()
        matches = (term.wording.search(lower) or term.related.search(lower) for term in self.terms)
        return list(dict.fromkeys(text[match.start() : match.end()] for match in matches if match))


def read_theme(question: str) -> Theme:
    """`question` comes without the name of the company that it is about."""
    words = read_query(question).words
    shocks = tuple(shock for shock in SHOCKS if not set(shock.cues.split()).isdisjoint(words))
    cues = {cue for shock in shocks for cue in shock.cues.split()}
    words = tuple(word for word in words if word in cues or not {word, singular(word)} & _COMMON)
    subject = [word for word in words if word not in cues]
    rest, named = f" {' '.join(subject)} ", []
    for spelling in sorted(_SPELLED, key=len, reverse=True):
        if f" {spelling} " in rest:
            rest = rest.replace(f" {spelling} ", " ")
            named.append(_SPELLED[spelling])
    terms = [Term(_any_of(_spellings([name])), _any_of(_spellings(DRIVES.get(name, ())))) for name in named]
    terms += [Term(_any_of([singular(word)]), _any_of([])) for word in rest.split()]
    typed = {word.lower(): word for word in re.findall(r"[\w&.]*\w", question)}
    return Theme(
        text=" ".join(dict.fromkeys((*words, *named))),
        subject=" ".join(typed.get(word, word) for word in subject),
        terms=tuple(terms),
        shocks=shocks,
        markets=tuple(dict.fromkeys((*named, *(other for name in named for other in DRIVES.get(name, ()))))),
    )


def _spellings(markets: Sequence[str]) -> list[str]:
    return [spelling.lower() for spelling, name in SPELLINGS.items() if name in markets]


def _any_of(spellings: Sequence[str]) -> re.Pattern[str]:
    """With the usual endings: "Taiwan" finds "Taiwanese", but "AI" does not find "aid"."""
    choices = [
        re.escape(s.removesuffix("y")) + "(?:y|ies|e?s|ed|ing|ese|i?a?n)?" if len(s) > 4 else f"{re.escape(s)}(?:e?s)?"
        for s in spellings
    ]
    return re.compile(rf"\b(?<!non-)(?:{'|'.join(choices) or '(?!)'})\b")

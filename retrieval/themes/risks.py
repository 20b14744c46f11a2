"""Reads the risk factors of some documents, and says which bear on a theme, why, and in which sentences.

A risk is shown for a reason that a reader can check: its heading states an effect of the shock, or its text names the
subject. Nearness of meaning orders the risks, and admits one alone only where it is very near.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, zip_longest
from typing import Any

from filingraph.cypher import statement
from filingraph.kg.sentences import sentences
from filingraph.kg.store import Store
from filingraph.retrieval.themes.shocks import Effect
from filingraph.retrieval.themes.theme import RELATED, Theme

RARE = 3  # a subject that this few of a report's risks name is not named in passing
NEAR, VERY_NEAR = 0.33, 0.5  # cosines between the theme and a risk's nearest passage
NEAR_BEST = 0.4  # a risk that scores this much less than its company's best is left out, where no shock vouches for it
SAME_HEADING = 0.7  # of two headings' words, the share that both have
SHORTEST, LONGEST = 60, 600  # characters of a sentence that is worth quoting

_CONSEQUENCE = re.compile(
    r"\b(?:could|may|might|can|would|will) (?:(?:also|and|\w+ly) )*"
    r"(?:harm|damage|reduce|decrease|diminish|affect|impact|result|lead|cause|hurt|increase|lower|limit|impair)\b"
    r".*?(?=\b(?:if|due to|because|when|as a result of)\b|[.;] |$)"
)


@dataclass(frozen=True)
class Sentence:
    text: str
    passage: dict[str, Any]
    cover: float  # of the subject
    effects: tuple[Effect, ...]
    concerns: str | None  # the claim, with this quote, that links the risk to a party of the theme

    @property
    def worth(self) -> float:
        readable = SHORTEST <= len(self.text) <= LONGEST and self.text[0].isupper()
        return self.cover * (2 if self.effects else 1) + 0.3 * readable + 0.1 * len(self.effects)


@dataclass
class Risk:
    theme: Theme
    claim: str
    doc: str
    heading: str
    body: list[tuple[dict[str, Any], str]]  # each passage, and the part of its text that is this risk's
    cosine: float
    concerns: dict[str, tuple[str, bool]] = field(default_factory=dict)  # quote -> claim, and if the theme names it
    is_about_subject: bool = False
    score: float = 0.0  # 0 where it does not bear on the theme

    @cached_property
    def effects(self) -> list[Effect]:
        """Those that its heading gives as a cause: "defects could reduce demand" is a risk of defects."""
        causes = _CONSEQUENCE.sub("", self.heading.lower())
        return [effect for effect in self.theme.effects if effect.wording.search(causes)]

    @cached_property
    def naming(self) -> list[Sentence]:
        """The sentences that name the subject, the most telling first."""
        return sorted(self._sentences(named=True), key=lambda sentence: -sentence.worth)

    @cached_property
    def headed(self) -> float:
        """How much of the subject its heading names."""
        return self._cover(self.heading)

    @cached_property
    def cover(self) -> float:
        return max((self.headed, *(sentence.cover for sentence in self.naming)))

    def _cover(self, text: str) -> float:
        return 1.0 if self.concerns.get(text, ("", False))[1] else self.theme.cover(text.lower())

    def _sentences(self, named: bool) -> Iterator[Sentence]:
        for passage, part in self.body:
            if named and not (self.theme.cover(part.lower()) or self.concerns):
                continue
            for text in (part[start:end].strip() for start, end in sentences(part)):
                if len(text) > 1 and ((cover := self._cover(text)) or not named):
                    effects = tuple(effect for effect in self.theme.effects if effect.wording.search(text.lower()))
                    yield Sentence(text, passage, cover, effects, self.concerns.get(text, (None,))[0])

    def telling(self, most: int) -> list[Sentence]:
        """What its text adds to its heading: a sentence on the subject, then one that dwells on each effect."""
        found = self.naming[:1] if self.is_about_subject else []
        rest = [s for s in self._sentences(named=False) if SHORTEST <= len(s.text) <= LONGEST] if most > 1 else []
        for effect in self.effects if rest else ():
            counts = [len(set(effect.wording.findall(sentence.text.lower()))) for sentence in rest]
            if max(counts) > 1:
                found.append(rest[counts.index(max(counts))])
        return list({sentence.text: sentence for sentence in found}.values())[:most]

    @property
    def reason(self) -> str:
        """Why it is shown: 'lower demand; names “AI”'."""
        reasons = [effect.name for effect in self.effects]
        if self.is_about_subject:
            texts = (self.heading, *(sentence.text for sentence in self.naming[:1]))
            reasons.append(f"names “{'”, “'.join(self.theme.named_in(' '.join(texts)) or [self.theme.subject])}”")
        return "; ".join(reasons) or ("near in meaning" if self.theme.text else "")


def read_risks(
    store: Store, docs: list[str], theme: Theme, named: Collection[str], near: Collection[str]
) -> list[Risk]:
    """Every risk factor of `docs` in document order, scored. The theme names some parties, and is near to others."""
    vector = store.embedder().embed([theme.text])[0].tolist() if theme.text else None
    rows = store.read(statement("search/risks", "factors"), docs=docs, vector=vector)
    risks = {}
    for row, following in zip_longest(rows, rows[1:]):
        end = following["heading"] if following and following["doc"] == row["doc"] else None
        cosines = (2 * passage["similarity"] - 1 for passage in row["passages"] if passage["similarity"])
        risks[row["doc"], row["risk"]] = Risk(
            theme, row["claim"], row["doc"], row["heading"], _body(row, end), max(cosines, default=0.0)
        )
    for row in store.read(statement("search/risks", "concerning"), docs=docs, parties=[*named, *near]):
        if risk := risks.get((row["doc"], row["risk"])):
            risk.concerns[row["quote"]] = row["claim"], row["party"] in named
    naming = Counter(risk.doc for risk in risks.values() if risk.cover >= RELATED)
    for risk in risks.values():
        _score(risk, rare=naming[risk.doc] <= RARE)
    return list(risks.values())


def _body(row: dict[str, Any], end: str | None) -> list[tuple[dict[str, Any], str]]:
    """A passage may hold the end of one risk and the start of the next."""
    parts = [passage["text"] for passage in row["passages"]]
    parts[0] = parts[0].partition(row["heading"])[2]
    if end:
        parts[-1] = parts[-1].partition(end)[0]
    return list(zip(row["passages"], parts, strict=True))


def _score(risk: Risk, rare: bool) -> None:
    named = risk.cover >= RELATED
    linked = max((sentence.cover for sentence in risk.naming if sentence.effects), default=0.0)
    if risk.theme.shocks:  # a risk about the ethics of AI says nothing of demand for it
        fitting = bool(risk.effects) or risk.cosine >= NEAR
        risk.is_about_subject = linked >= RELATED or (named and rare and fitting)
        risk.is_about_subject |= bool((linked and (risk.effects or risk.headed)) or (risk.effects and risk.headed))
    else:
        risk.is_about_subject = named or (risk.cover > 0 and risk.cosine >= NEAR)
    if risk.effects or risk.is_about_subject or (not risk.theme.shocks and risk.cosine >= VERY_NEAR):
        subject = risk.cover + risk.headed + linked + min(len(risk.naming), 5) / 5
        risk.score = 1 + risk.cosine + 0.25 * min(len(risk.effects), 2) + 0.15 * subject * risk.is_about_subject


def most_relevant(risks: list[Risk], most: int) -> list[Risk]:
    """The best on the subject and the best for each effect, in turns, so that none crowds out the others."""
    ranked = sorted((risk for risk in risks if risk.score), key=lambda risk: -risk.score)
    if not ranked:
        return []
    close = [risk for risk in ranked if risk.theme.shocks or risk.score >= ranked[0].score - NEAR_BEST]
    by_effect = [[risk for risk in ranked if effect in risk.effects] for effect in ranked[0].theme.effects]
    firsts = (close[0], *(its[0] for its in by_effect if its))
    chosen: dict[str, Risk] = {}
    for risk in chain(firsts, close):
        # Two risks may owe their place to the same sentence.
        chosen.setdefault(risk.naming[0].text if risk.naming and not risk.effects else risk.claim, risk)
    return list(chosen.values())[:most]


def newest_wordings(risks: list[Risk], docs: list[str]) -> list[Risk]:
    """Those of `docs`, given newest first. A quarterly report repeats the annual one's with a few words changed."""
    kept: list[Risk] = []
    for doc in docs:
        newer = [set(risk.heading.split()) for risk in kept]
        for risk in (risk for risk in risks if risk.doc == doc):
            words = set(risk.heading.split())
            if not any(len(words & other) >= SAME_HEADING * len(words | other) for other in newer):
                kept.append(risk)
    return kept

"""Ranks the risk factors of some documents by how much they bear on a theme."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, zip_longest

import numpy as np

from filingraph.cypher import statement
from filingraph.embedder import Embedder, Vectors
from filingraph.kg.model import Section
from filingraph.kg.store import Store
from filingraph.retrieval.search import candidates
from filingraph.retrieval.search.query import Query
from filingraph.retrieval.search.shocks import Theme

# A risk's score for one facet is the mean cosine of its heading and of its nearest passage, plus these.
NAMES_PARTY = 0.08  # it concerns a market, product or company of the theme
USES_WORDS = 0.12  # for the best full-text match of the theme's subject
BESIDE_SHOCK = 0.4  # times those two where the theme has a shock: many risks name its subject in passing
RELEVANT = 0.38  # the least score that is shown
NEAR_BEST = 0.06  # and it is shown only this close to its company's best
SHORTLIST = 4  # risks of a document, for each facet, whose headings are compared


@dataclass
class Risk:
    claim: str
    doc: str
    heading: str
    passages: range
    scores: list[float]  # by facet
    concerns: dict[str, str] = field(default_factory=dict)  # party of the theme -> the claim that links them
    words: float = 0.0  # from 0 to 1


def rank_risks(store: Store, docs: list[str], theme: Theme, parties: list[str]) -> list[Risk]:
    """Every risk factor of `docs` in document order, scored. With no theme the scores are empty."""
    facets = store.embedder().embed(theme.facets) if theme.words else np.empty((0, 0), np.float32)
    risks = {
        (row["doc"], row["risk"]): Risk(
            row["claim"], row["doc"], row["heading"], range(row["first"], row["last"] + 1),
            [2 * similarity - 1 for similarity in row["similarities"]],
        )
        for row in store.read(statement("search/risks", "similarities"), docs=docs, vectors=facets.tolist())
    }  # fmt: skip
    for row in store.read(statement("search/risks", "concerning"), docs=docs, parties=parties):
        if risk := risks.get((row["doc"], row["risk"])):
            risk.concerns[row["party"]] = row["claim"]
    by_doc = defaultdict(list)
    for risk in risks.values():
        by_doc[risk.doc].append(risk)
    if theme.words and risks:
        _match_words(store, by_doc, theme)
        for its in by_doc.values():
            _compare_headings(store.embedder(), its, facets, BESIDE_SHOCK if theme.shocks else 1.0)
    return list(risks.values())


def most_relevant(risks: list[Risk], most: int) -> list[Risk]:
    """The best for each facet in turn, so that one effect of a shock does not crowd out the others."""
    facets = range(len(risks[0].scores) if risks else 0)
    by_facet = []
    for facet in facets:
        least = max(RELEVANT, max(risk.scores[facet] for risk in risks) - NEAR_BEST)
        relevant = [risk for risk in risks if risk.scores[facet] >= least]
        by_facet.append(sorted(relevant, key=lambda risk: -risk.scores[facet]))
    chosen: dict[str, Risk] = {}  # by heading, since a quarterly report repeats the annual one's
    for risk in filter(None, chain.from_iterable(zip_longest(*by_facet))):
        chosen.setdefault(risk.heading, risk)
    return list(chosen.values())[:most]


def _match_words(store: Store, by_doc: dict[str, list[Risk]], theme: Theme) -> None:
    within = candidates.Within(list(by_doc), [Section.RISK_FACTORS.value])
    found = candidates.find(store, within, 20 * len(by_doc), Query(theme.subject or theme.words))
    best = max((match.bm25 for match in found), default=1.0)
    for match in found:
        for risk in by_doc[match.passage["doc"]]:
            if match.passage["seq"] in risk.passages:
                risk.words = max(risk.words, match.bm25 / best)


def _compare_headings(embedder: Embedder, risks: list[Risk], facets: Vectors, weight: float) -> None:
    """Replaces the passages' cosines by whole scores. Embedding every heading would take too long."""
    embedded = any(any(risk.scores) for risk in risks)
    bonus = {risk.claim: weight * (NAMES_PARTY * bool(risk.concerns) + USES_WORDS * risk.words) for risk in risks}
    shortlist = {
        risk.claim
        for facet in range(len(facets))
        for risk in sorted(risks, key=lambda risk: -risk.scores[facet] - bonus[risk.claim])[:SHORTLIST]
    }
    for risk in risks:
        if embedded and risk.claim not in shortlist:
            risk.scores = [0.0] * len(facets)
            continue
        headings = facets @ _vector_of(risk.heading, embedder.embed)
        passages = np.array(risk.scores) if embedded else headings
        risk.scores = ((headings + passages) / 2 + bonus[risk.claim]).tolist()


@lru_cache(4096)
def _vector_of(heading: str, embed: Callable[[list[str]], Vectors]) -> Vectors:
    vector: Vectors = embed([heading])[0]
    return vector

"""Fetches the passages that are worth ranking, from the vector and full-text indexes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from filingraph.cypher import statement
from filingraph.kg.store import Store
from filingraph.retrieval.search.query import Query, lucene

MOST_FILTERED = 200  # documents that an index is asked to filter by; Lucene takes 1,024 clauses in all
OVERFETCH = 20  # how much further to read where the filter comes after the index
EVERYTHING = 1_000_000


@dataclass(slots=True)
class Candidate:
    passage: dict[str, Any]  # a Passage node's properties
    cosine: float | None = None
    bm25: float = 0.0
    score: float = 0.0
    why: str = ""
    trimmed: bool = False


@dataclass(frozen=True, slots=True)
class Within:
    """None sets no limit."""

    docs: list[str] | None = None
    sections: list[str] | None = None

    @property
    def few_docs(self) -> list[str]:
        return self.docs if self.docs and len(self.docs) <= MOST_FILTERED else []

    def has(self, candidate: Candidate) -> bool:
        """Whether it stands in one of the sections."""
        passage = candidate.passage
        return not self.sections or passage["section"] in self.sections or passage["statement"] in self.sections


def nearest(store: Store, vector: list[float], within: Within, limit: int) -> list[Candidate]:
    given = {"vector": vector, "docs": within.docs, "sections": within.sections, "limit": limit}
    if within.few_docs:
        indexed = store.filtered_search and not within.sections
        return _read(store, "nearest_in_documents" if indexed else "nearest_by_scan", **given)
    if within == Within():
        return _read(store, "nearest", reach=limit, **given)
    found = _read(store, "nearest", reach=limit * OVERFETCH, **given)
    if len(found) < limit and within.docs:  # the nearest passages lie mostly outside the scope
        return _read(store, "nearest_by_scan", **given)
    return found


def matching(store: Store, query: Query, vector: list[float] | None, within: Within, limit: int) -> list[Candidate]:
    text = lucene(query, within.few_docs)
    if text is None:
        return []
    given = {"lucene": text, "vector": vector, "docs": within.docs, "sections": within.sections, "limit": limit}
    if not within.sections and (within.docs is None or within.few_docs):
        return _read(store, "matching", reach=limit, **given)
    found = _read(store, "matching", reach=limit * OVERFETCH, **given)
    return found if len(found) == limit else _read(store, "matching", reach=EVERYTHING, **given)


def pooled(store: Store, query: Query, vector: list[float], within: Within, limit: int) -> list[Candidate]:
    """What either index finds. A full-text match comes with its cosine too."""
    found = nearest(store, vector, within, limit) + matching(store, query, vector, within, limit)
    return list({candidate.passage["id"]: candidate for candidate in found}.values())


def statements_of(store: Store, doc: str) -> list[Candidate]:
    return _read(store, "statements", doc=doc)


def by_id(store: Store, ids: Sequence[str]) -> list[Candidate]:
    return _read(store, "by_id", ids=list(ids))


def openings(store: Store, docs: list[str]) -> dict[str, str]:
    rows = store.read(statement("search/passages", "openings"), docs=docs) if docs else []
    return {row["doc"]: row["text"] for row in rows}


def _read(store: Store, name: str, **parameters: Any) -> list[Candidate]:
    [row] = store.read(statement("search/passages", name), **parameters)
    return [_candidate(*found) for found in row["found"]]


def _candidate(passage: dict[str, Any], similarity: float | None = None, bm25: float = 0.0) -> Candidate:
    return Candidate(passage, None if similarity is None else 2 * similarity - 1, bm25)

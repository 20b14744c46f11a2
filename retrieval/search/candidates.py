"""Fetches the passages that are worth ranking, from the vector and full-text indexes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from filingraph.cypher import statement
from filingraph.kg.store import Store
from filingraph.retrieval.search.query import Query, lucene

MOST_FILTERED = 200  # documents that an index is asked to filter by; Lucene takes 1,024 clauses in all
OVERFETCH = 20  # how much further to read at first, where the filter comes after the index
FARTHEST_VECTOR = 10_000
EVERY_MATCH = 1_000_000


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


@dataclass(frozen=True, slots=True)
class Besides:
    """Passages that are wanted whatever their rank: some by id, and some statements of some reports."""

    ids: Sequence[str] = ()
    reports: Sequence[str] = ()
    statements: Sequence[str] = ()


_NOTHING = Besides()


def find(
    store: Store,
    within: Within,
    limit: int,
    query: Query | None = None,
    vector: list[float] | None = None,
    besides: Besides = _NOTHING,
) -> list[Candidate]:
    """The `limit` best matches of the query and the `limit` passages nearest to the vector, in no order."""
    text = query and lucene(query, within.few_docs)
    wanted = {
        "matching": text,
        _nearest(store, within): vector,
        "by_id": besides.ids,
        "statements": besides.reports and besides.statements,
    }
    sources = tuple(source for source, given in wanted.items() if given)
    found: list[Candidate] = []
    for reach in _reaches(within, limit) if sources else ():
        found = _gather(
            store,
            sources,
            lucene=text,
            vector=vector,
            ids=list(besides.ids),
            reports=list(besides.reports),
            statements=list(besides.statements),
            docs=within.docs,
            sections=within.sections,
            limit=limit,
            text_reach=reach,
            vector_reach=min(reach, FARTHEST_VECTOR),
        )
        if len(found) >= limit + len(besides.ids):
            break
    return found


def _nearest(store: Store, within: Within) -> str:
    if not within.few_docs:
        return "nearest"
    return "nearest_in_documents" if store.filtered_search and not within.sections else "nearest_by_scan"


def _reaches(within: Within, limit: int) -> tuple[int, ...]:
    """How far down the indexes' lists to read, attempt by attempt."""
    if not within.sections and (within.docs is None or within.few_docs):
        return (limit,)
    return (EVERY_MATCH,) if within.few_docs else (limit * OVERFETCH, EVERY_MATCH)


def by_id(store: Store, ids: Sequence[str]) -> list[Candidate]:
    return find(store, Within(), 0, besides=Besides(ids))


@cache
def _gathering(sources: tuple[str, ...]) -> str:
    union = "\nUNION ALL\n".join(statement("search/passages", source) for source in sources)
    language = "CYPHER 25\n" if "nearest_in_documents" in sources else ""
    return language + statement("search/passages", "gather").replace("SOURCES", union)


def _gather(store: Store, sources: tuple[str, ...], **parameters: Any) -> list[Candidate]:
    [row] = store.read(_gathering(sources), **parameters)
    return [
        Candidate(passage, None if similarity is None else 2 * similarity - 1, bm25)
        for passage, similarity, bm25 in row["found"]
    ]

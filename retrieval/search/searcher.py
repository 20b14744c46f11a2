"""Passage search: the graph says where to look, and vectors and full text say what is best there."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, get_args

from filingraph.errors import InputError
from filingraph.retrieval.catalogue import Catalogue, Filing
from filingraph.retrieval.plan import MAX_QUESTION
from filingraph.retrieval.results import Understanding, edgar_url
from filingraph.retrieval.search import candidates, ranking, scoping
from filingraph.retrieval.search.candidates import Candidate, Within
from filingraph.retrieval.search.evidence import behind
from filingraph.retrieval.search.focus import focus_of, opening_words
from filingraph.retrieval.search.query import literal_query
from filingraph.retrieval.search.statement_pages import statement_pages, whole_pages
from filingraph.retrieval.search.types import Hit, Mode, Scope

if TYPE_CHECKING:
    from filingraph.embedder import Embedder
    from filingraph.retrieval.retriever import Retriever

MOST_HITS = 1000
FEWEST_CANDIDATES = 20  # from each index
STATEMENTS_AFTER = 2  # hits, where a statement is only background

_FROM_FILING = (
    *("source", "filer", "filer_name", "form", "accession"),
    *("period", "fiscal_year", "fiscal_quarter", "filed"),
)
_FROM_PASSAGE = ("id", "doc", "text", "section", "item", "heading", "statement", "speaker")


class _Generation:
    """What stays the same until the graph is next written to."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.store = catalogue, catalogue.store
        self.statement_pages = lru_cache(256)(lambda doc: whole_pages(candidates.statements_of(self.store, doc)))

    @cached_property
    def _embedder(self) -> "Embedder":
        return self.store.embedder()

    @cached_property
    def openings(self) -> dict[str, str]:
        unowned = [doc for doc, filing in self.catalogue.documents.items() if not filing["filer"]]
        return {doc: opening_words(text) for doc, text in candidates.openings(self.store, unowned).items()}

    def vector(self, text: str) -> list[float]:
        vector: list[float] = self._embedder.embed([text])[0].tolist()
        return vector


class Searcher:
    """Keep one for each `Retriever`, since it caches. It is safe to share between threads."""

    def __init__(self, retriever: "Retriever") -> None:
        self.retriever = retriever
        self._generation = lru_cache(1)(_Generation)

    def search(
        self, question: str, k: int = 10, mode: Mode = "graph", as_of: date | None = None, scope: Scope | None = None
    ) -> list[Hit]:
        """The best `k` passages. `as_of` and `scope` bind in every mode; `graph` also takes a scope from the words."""
        _check(question, k, mode)
        scope = scope or Scope()
        graph = self._generation(self.retriever.catalogue())
        filings = graph.catalogue.documents
        understanding = self.retriever.understand(question, as_of, graph.catalogue) if mode == "graph" else None
        as_of = understanding.as_of or as_of if understanding else as_of
        sections = scoping.sections_of(scope)
        admits = scoping.admits(scope, as_of, self.retriever)
        allowed = {id: filing for id, filing in filings.items() if admits(filing)} if admits else filings
        if not allowed:
            return []
        within = Within(list(allowed) if len(allowed) < len(filings) else None, sections)
        if understanding:
            found = self._by_graph(graph, understanding, k, within, allowed)
        else:
            found = _by_index(graph, question, k, mode, within)
        # A document that was loaded during this search is not among `allowed`.
        return [_hit(c, allowed[c.passage["doc"]]) for c in found if c.passage["doc"] in allowed]

    def _by_graph(
        self, graph: _Generation, understanding: Understanding, k: int, within: Within, allowed: Mapping[str, Filing]
    ) -> list[Candidate]:
        first = []
        if understanding.plan:
            answer = self.retriever.answer(understanding, understanding.as_of, graph.catalogue)
            first = [c for c in behind(graph.store, answer, k) if c.passage["doc"] in allowed and within.has(c)]
            if len(first) >= k:
                return _descending(first)
        focus = focus_of(understanding, graph.catalogue, allowed, graph.openings)
        query = focus.query
        # The documents along a path may say more than the extractors found.
        fits = focus.fits and focus.fits | dict.fromkeys((c.passage["doc"] for c in first), 1.0)
        within = replace(within, docs=list(fits) or within.docs)
        vector = graph.vector(query.text or understanding.question)
        found = candidates.pooled(graph.store, query, vector, within, max(k - len(first), FEWEST_CANDIDATES))
        ranked = ranking.by_score(ranking.favour(ranking.fuse(found), query, fits))
        pages = [c for c in statement_pages(query, focus.companies, graph.statement_pages) if within.has(c)]
        ranked = [c for c in ranked if not any(_same_page(c, page) for page in pages)]
        if not (query.statements_first or first):
            first = ranking.varied([], ranked, STATEMENTS_AFTER)
        return _descending(ranking.varied(first + pages, ranked, k))


def _by_index(graph: _Generation, question: str, k: int, mode: Mode, within: Within) -> list[Candidate]:
    query = literal_query(question)
    if mode == "text":
        found = candidates.matching(graph.store, query, None, within, k)
        return [replace(c, score=c.bm25, why="full text") for c in found]
    if mode == "vector":
        found = candidates.nearest(graph.store, graph.vector(question), within, k)
        return [replace(c, score=c.cosine or 0.0, why="vectors") for c in found]
    found = candidates.pooled(graph.store, query, graph.vector(question), within, max(k, FEWEST_CANDIDATES))
    return ranking.by_score(ranking.fuse(found))[:k]


def _same_page(a: Candidate, b: Candidate) -> bool:
    return all(a.passage[key] == b.passage[key] for key in ("doc", "page", "statement"))


def _check(question: str, k: int, mode: str) -> None:
    if not question.strip():
        raise InputError("The question is empty. Say what to search for.")
    if len(question) > MAX_QUESTION:
        raise InputError(f"The question is longer than {MAX_QUESTION} characters. Shorten it.")
    if not 1 <= k <= MOST_HITS:
        raise InputError(f"k must be between 1 and {MOST_HITS}.")
    if mode not in get_args(Mode):
        raise InputError(f"There is no search mode {mode!r}. Choose from: {', '.join(get_args(Mode))}.")


def _descending(found: list[Candidate]) -> list[Candidate]:
    """Scores that follow the order, which the graph has had a say in."""
    return [replace(candidate, score=1 / rank) for rank, candidate in enumerate(found, 1)]


def _hit(candidate: Candidate, filing: Filing) -> Hit:
    return Hit(
        **{key: candidate.passage[key] for key in _FROM_PASSAGE},
        **{key: filing[key] for key in _FROM_FILING if key in filing},
        page=candidate.passage["page"] or 1,
        score=round(candidate.score, 4),
        why=candidate.why,
        trimmed=candidate.trimmed,
        link=edgar_url(filing),
    )

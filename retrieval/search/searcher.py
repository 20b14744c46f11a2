"""Passage search: the graph says where to look, and vectors and full text say what is best there."""

import re
from dataclasses import replace
from datetime import date
from functools import lru_cache, partial
from typing import TYPE_CHECKING, get_args

from filingraph.errors import InputError
from filingraph.kg.model import Kind
from filingraph.retrieval.catalogue import Filing
from filingraph.retrieval.plan import MAX_QUESTION
from filingraph.retrieval.relations import BUSINESS
from filingraph.retrieval.results import Finding, Understanding, edgar_url
from filingraph.retrieval.search import candidates, ranking, scoping
from filingraph.retrieval.search.candidates import Besides, Candidate, Within
from filingraph.retrieval.search.evidence import Evidence
from filingraph.retrieval.search.focus import focus_of
from filingraph.retrieval.search.library import Library, Shelf
from filingraph.retrieval.search.query import literal_query, words_of
from filingraph.retrieval.search.statement_pages import reports_to_try, statement_pages
from filingraph.retrieval.search.types import Hit, Mode, Scope

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

MOST_HITS = 1000
FEWEST_CANDIDATES = 15  # from each index
STATEMENTS_AFTER = 2  # hits, where a statement is only background
MOST_SCORED = 50_000  # passages; Neo4j scores every passage that holds any one word of a query
MOST_NEIGHBOURHOODS = 3

_FROM_FILING = (
    *("source", "filer", "filer_name", "form", "accession"),
    *("period", "fiscal_year", "fiscal_quarter", "filed"),
)
_FROM_PASSAGE = ("id", "doc", "text", "section", "item", "heading", "statement", "speaker")
_SEEKS_PARTIES = re.compile(r"\b(?:who|whom|whose|which|list|companies)\b", re.IGNORECASE)
_EVERYWHERE = Scope()


class Searcher:
    """Keep one for each `Retriever`, since it caches. It is safe to share between threads."""

    def __init__(self, retriever: "Retriever") -> None:
        self.retriever = retriever
        self._library = lru_cache(1)(partial(Library, retriever))

    def search(
        self, question: str, k: int = 10, mode: Mode = "graph", as_of: date | None = None, scope: Scope | None = None
    ) -> list[Hit]:
        """The best `k` passages. `as_of` and `scope` bind in every mode; `graph` also takes a scope from the words."""
        _check(question, k, mode)
        return self.retriever.store.steady(lambda: self._search(question, k, mode, as_of, scope or _EVERYWHERE))

    def _search(self, question: str, k: int, mode: Mode, as_of: date | None, scope: Scope) -> list[Hit]:
        library = self._library(self.retriever.catalogue())
        understanding = self.retriever.understand(question, as_of) if mode == "graph" else None
        shelf = library.shelf(scope, understanding.as_of if understanding else as_of)
        within = Within(shelf.docs, scoping.sections_of(scope))
        if not shelf.filings or not words_of(question):
            return []
        if understanding:
            found = self._by_graph(library, shelf, understanding, k, within)
        else:
            found = _by_index(library, question, k, mode, within)
        # A document that was loaded during this search is not on the shelf.
        return [_hit(c, shelf.filings[c.passage["doc"]]) for c in found if c.passage["doc"] in shelf.filings]

    def _findings(self, understanding: Understanding) -> list[Finding]:
        """The answer to a relationship question or, if it could not be planned, its parties' relationships."""
        seeks_parties = _SEEKS_PARTIES.search(understanding.question)
        if not (seeks_parties or any(entity.kind != Kind.INDUSTRY for entity in understanding.entities)):
            return []  # keywords, such as "semiconductor supply chain"
        if understanding.plan:
            answer = self.retriever.answer(understanding, understanding.as_of)
            return answer.findings or answer.older
        parties = understanding.entities if seeks_parties and understanding.problem == "not_understood" else []
        return [
            finding
            for party in parties[:MOST_NEIGHBOURHOODS]
            for finding in self.retriever.neighbours(party.id, None, understanding.as_of, BUSINESS).findings
        ]

    def _by_graph(
        self, library: Library, shelf: Shelf, understanding: Understanding, k: int, within: Within
    ) -> list[Candidate]:
        evidence = Evidence(self._findings(understanding), shelf.filings, k)
        if len(evidence.ids) == k and not within.sections:
            return _descending(evidence.among(candidates.by_id(library.store, evidence.ids)))
        focus = focus_of(understanding, library, shelf)
        # The documents along a path may say more than the extractors found.
        fits = focus.fits | dict.fromkeys(evidence.docs, 1.0) if focus.fits or evidence.conclusive else {}
        within = replace(within, docs=list(fits) or within.docs)
        query = focus.query
        besides = Besides(evidence.ids, reports_to_try(focus.companies), query.statements)
        find = partial(candidates.find, library.store, within, besides=besides)
        if evidence.conclusive:  # what follows the answer is not worth the time of a vector search
            found = find(2 * k - len(evidence.ids), query)
        else:
            limit, vector = max(k, FEWEST_CANDIDATES), library.vector(query.text or understanding.question)
            narrowed = replace(query, every_word=not within.few_docs and shelf.passages > MOST_SCORED)
            found = find(limit, narrowed, vector)
            if narrowed.every_word and len(found) < k:  # the vectors are not in yet
                found = find(limit, query, vector)
        found = [c for c in found if within.has(c)]
        first, pages = evidence.among(found), statement_pages(query, focus.companies, found)
        ranked = ranking.by_score(ranking.favour(ranking.fuse(found), query, fits))
        taken = set(map(_statement_page, pages))
        ranked = [c for c in ranked if _statement_page(c) not in taken]
        if not (query.statements_first or first):
            first = ranking.varied([], ranked, STATEMENTS_AFTER)
        return _descending(ranking.varied(first + pages, ranked, k))


def _by_index(library: Library, question: str, k: int, mode: Mode, within: Within) -> list[Candidate]:
    query = None if mode == "vector" else literal_query(question)
    vector = None if mode == "text" else library.vector(question)
    found = candidates.find(library.store, within, max(k, FEWEST_CANDIDATES) if mode == "hybrid" else k, query, vector)
    return ranking.by_score(ranking.fuse(found))[:k]


def _statement_page(candidate: Candidate) -> tuple[str, int, str | None]:
    return candidate.passage["doc"], candidate.passage["page"], candidate.passage["statement"]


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
    for rank, candidate in enumerate(found, 1):
        candidate.score = 1 / rank
    return found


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

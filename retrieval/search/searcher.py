"""Passage search: the graph says where to look, and vectors and full text say what is best there."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import TYPE_CHECKING, get_args

from filingraph.errors import InputError
from filingraph.retrieval.plan import MAX_QUESTION
from filingraph.retrieval.results import Understanding, edgar_url
from filingraph.retrieval.search import candidates, ranking, reports, scoping, subjects
from filingraph.retrieval.search.candidates import Candidate, Within
from filingraph.retrieval.search.evidence import behind
from filingraph.retrieval.search.query import Query, blanked, literal_query, read_query
from filingraph.retrieval.search.reports import Filing
from filingraph.retrieval.search.statement_pages import statement_pages, whole_pages
from filingraph.retrieval.search.types import Hit, Mode, Scope

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

MOST_HITS = 1000
FEWEST_CANDIDATES = 20  # from each index
STATEMENTS_AFTER = 2  # hits, where a statement is only background

# A company after one of these is the subject of other filers' words: "what does Acme say about Borealis".
_SPOKEN_OF = re.compile(r"\b(?:(?:say|says|said|disclose|write)s? about|mention(?:s|ed|ing)?(?: of)?)\s+$", re.I)
_FROM_FILING = (
    "source",
    "filer",
    "filer_name",
    "form",
    "accession",
    "period",
    "fiscal_year",
    "fiscal_quarter",
    "filed",
)
_FROM_PASSAGE = ("id", "doc", "text", "section", "item", "heading", "statement", "speaker")


class Searcher:
    """Keep one for each `Retriever`: it caches by the graph's generation, and is safe to share between threads."""

    def __init__(self, retriever: "Retriever") -> None:
        self.retriever = retriever
        self._store = retriever.store
        self._filings = lru_cache(1)(lambda _: {filing["id"]: filing for filing in retriever.filings()})
        self._statements = lru_cache(256)(lambda _, doc: whole_pages(candidates.statements_of(self._store, doc)))

    def search(
        self, question: str, k: int = 10, mode: Mode = "graph", as_of: date | None = None, scope: Scope | None = None
    ) -> list[Hit]:
        """The best `k` passages. `as_of` and `scope` bind in every mode; only `graph` reads a scope from the question."""
        _check(question, k, mode)
        scope = scope or Scope()
        generation = self._store.generation()
        filings = self._filings(generation)
        understanding = self.retriever.understand(question, as_of) if mode == "graph" else None
        as_of = understanding.as_of or as_of if understanding else as_of
        sections = scoping.sections_of(scope)
        admits = scoping.admits(scope, as_of, self.retriever)
        allowed = {id: filing for id, filing in filings.items() if admits(filing)} if admits else filings
        if not allowed:
            return []
        within = Within(list(allowed) if len(allowed) < len(filings) else None, sections)
        if understanding:
            found = self._by_graph(understanding, k, within, allowed, lambda doc: self._statements(generation, doc))
        else:
            found = self._by_index(question, k, mode, within)
        # A document that was loaded during this search is not among `allowed`.
        return [_hit(c, allowed[c.passage["doc"]]) for c in found if c.passage["doc"] in allowed]

    def _by_index(self, question: str, k: int, mode: Mode, within: Within) -> list[Candidate]:
        query = literal_query(question)
        if mode == "text":
            found = candidates.matching(self._store, query, None, within, k)
            return [replace(c, score=c.bm25, why="full text") for c in found]
        if mode == "vector":
            found = candidates.nearest(self._store, self._vector(question), within, k)
            return [replace(c, score=c.cosine or 0.0, why="vectors") for c in found]
        found = candidates.pooled(self._store, query, self._vector(question), within, max(k, FEWEST_CANDIDATES))
        return ranking.by_score(ranking.fuse(found))[:k]

    def _by_graph(
        self,
        understanding: Understanding,
        k: int,
        within: Within,
        allowed: Mapping[str, Filing],
        pages_of: Callable[[str], list[Candidate]],
    ) -> list[Candidate]:
        own, subject = self._filers(understanding, allowed)
        query = read_query(subject)
        days, ahead = reports.days_in(understanding.question), subjects.OUTLOOK in query.terms
        companies = [reports.weigh(its, understanding.periods, days, understanding.forms, ahead) for its in own]
        fits = {doc: fit for company in companies for doc, fit in company.items()}
        if not fits and (understanding.periods or understanding.forms) and not understanding.mentions:
            fits = reports.covering(allowed.values(), understanding.periods, understanding.forms)
        if not companies and len({allowed[doc].get("filer") for doc in fits or allowed}) == 1:
            companies = [reports.weigh(list(allowed.values()), understanding.periods, days, understanding.forms, ahead)]
            fits = fits or companies[0]

        def permitted(found: list[Candidate]) -> list[Candidate]:
            return [c for c in found if c.passage["doc"] in allowed and within.has_section(c.passage)]

        first = permitted(self._path(understanding, k))
        if len(first) >= k:
            return _descending(first[:k])
        ranked = self._ranked(query, understanding.question, replace(within, docs=list(fits) or within.docs), fits, k)
        pages = permitted(statement_pages(query, companies, pages_of))
        if not (query.statements_first or first):
            first = ranking.varied([], [c for c in ranked if not c.passage["statement"]], STATEMENTS_AFTER)
        whole = {(c.passage["doc"], c.passage["page"], c.passage["statement"]) for c in pages}
        rest = [c for c in ranked if (c.passage["doc"], c.passage["page"], c.passage["statement"]) not in whole]
        return _descending(ranking.varied(first + pages, rest, k))

    def _filers(self, understanding: Understanding, allowed: Mapping[str, Filing]) -> tuple[list[list[Filing]], str]:
        """The documents of each company that the question is about, and the question without those names."""
        question, own, scoped = understanding.question, {}, []
        for mention in understanding.mentions:
            for entity in () if _SPOKEN_OF.search(question[: mention.start]) else mention.entities:
                if its := [filing for filing in self.retriever.filings(entity.id) if filing["id"] in allowed]:
                    own[entity.id] = its
                    scoped.append(mention)
        return list(own.values()), blanked(question, scoped)

    def _path(self, understanding: Understanding, k: int) -> list[Candidate]:
        if understanding.kind != "relationship" or understanding.problem:
            return []
        answer = self.retriever.answer(understanding, understanding.as_of)
        return behind(self._store, answer.findings or answer.older, k)

    def _ranked(
        self, query: Query, question: str, within: Within, fits: Mapping[str, float], k: int
    ) -> list[Candidate]:
        vector = self._vector(query.text or question)
        found = candidates.pooled(self._store, query, vector, within, max(k + k // 2, FEWEST_CANDIDATES))
        return ranking.by_score(ranking.favour(ranking.fuse(found), query, fits))

    def _vector(self, text: str) -> list[float]:
        vector: list[float] = self._store.embedder().embed([text])[0].tolist()
        return vector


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

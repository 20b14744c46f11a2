"""What a search needs to know of the documents, worked out once for each generation of the graph."""

from collections.abc import Mapping
from datetime import date
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from filingraph.kg.names import words
from filingraph.retrieval.catalogue import Catalogue, Filing
from filingraph.retrieval.plan import Period
from filingraph.retrieval.search import candidates, reports, scoping
from filingraph.retrieval.search.types import Scope

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

OPENING = 600  # characters


class Shelf:
    """The documents that a caller's scope and date allow, newest first."""

    def __init__(self, filings: Mapping[str, Filing], whole: bool) -> None:
        self.filings = filings
        self.docs = None if whole else list(filings)
        self.covering = lru_cache(64)(self._covering)

    @cached_property
    def passages(self) -> int:
        return sum(filing["passages"] or 0 for filing in self.filings.values())

    def _covering(self, periods: tuple[Period, ...], forms: tuple[str, ...]) -> tuple[dict[str, float], list[Filing]]:
        """The fits of the documents of these periods and forms, and those documents if they are all one filer's."""
        fits = reports.covering(self.filings.values(), periods, forms)
        pool = [self.filings[doc] for doc in fits or self.filings]
        return fits, pool if all(filing["filer"] == pool[0]["filer"] for filing in pool) else []


class Library:
    """Keeps whatever takes a pass over every document, so that a question does not."""

    def __init__(self, retriever: "Retriever", catalogue: Catalogue) -> None:
        self.retriever, self.catalogue, self.store = retriever, catalogue, catalogue.store
        self.shelf = lru_cache(64)(self._shelf)
        self.opening_with = lru_cache(512)(self._opening_with)

    def _shelf(self, scope: Scope, as_of: date | None) -> Shelf:
        filings = scoping.admitted(scope, as_of, self.retriever, self.catalogue)
        return Shelf(filings, len(filings) == len(self.catalogue.documents))

    @cached_property
    def _openings(self) -> dict[str, str]:
        firsts = [f"{doc}#0" for doc, filing in self.catalogue.documents.items() if not filing["filer"]]
        texts = {c.passage["doc"]: c.passage["text"][:OPENING] for c in candidates.by_id(self.store, firsts)}
        return {doc: f" {' '.join(w for w in words(text) if w not in ('the', 'and'))} " for doc, text in texts.items()}

    def _opening_with(self, key: str) -> list[str]:
        """The documents that do not say whose they are, and whose first lines hold this normalised name."""
        return [doc for doc, opening in self._openings.items() if f" {key} " in opening]

    def vector(self, text: str) -> list[float]:
        vector: list[float] = self.store.embedder().embed([text])[0].tolist()
        return vector

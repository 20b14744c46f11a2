"""Passage search: scoped by the graph, then ranked."""

from filingraph.retrieval.search.searcher import Searcher
from filingraph.retrieval.search.types import Hit, Mode, Scope

__all__ = ["Hit", "Mode", "Scope", "Searcher"]

"""Company filings as a Neo4j graph of typed, dated, quoted relationships."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from filingraph.app.facade import FilingGraph

__all__ = ["FilingGraph"]


def __getattr__(name: str) -> Any:
    # Lazy, so that `filingraph --help` and worker processes import only what they use.
    if name == "FilingGraph":
        return import_module("filingraph.app.facade").FilingGraph
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

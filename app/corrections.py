"""An analyst's corrections, by name. Each is a decision that outlives re-ingestion and can be undone."""

from typing import TYPE_CHECKING, Any

from filingraph.kg import decisions

if TYPE_CHECKING:
    from filingraph.app.facade import FilingGraph

Record = dict[str, Any]


class Corrections:
    """Parties are names, tickers or entity ids. `by` defaults to the login name."""

    def __init__(self, graph: "FilingGraph") -> None:
        self._graph = graph

    def proposals(self) -> list[Record]:
        """Pairs of entities that may be one. Nothing is merged on a guess."""
        return decisions.proposals(self._graph.store)

    def listed(self) -> list[Record]:
        return decisions.listed(self._graph.store)

"""langchain-neo4j's graph and vector store over this graph, with every query under the read-only guard."""

from typing import Any, NoReturn

from langchain_core.embeddings import Embeddings

from filingraph.app.facade import FilingGraph
from filingraph.cypher import statement
from filingraph.errors import InputError, QueryError
from filingraph.kg.store import Store

try:
    from langchain_neo4j import Neo4jGraph, Neo4jVector
    from neo4j_graphrag.schema import format_schema
except ImportError as error:
    raise InputError("This needs langchain-neo4j. Install Filingraph with its `langchain` extra.") from error

MOST_ROWS = 10_000


def _refuse(*_: Any, **__: Any) -> NoReturn:
    raise QueryError("This view of the graph is read-only. Load documents with FilingGraph.ingest.")


class ReadOnlyGraph(Neo4jGraph):
    """Safe to hand to `GraphCypherQAChain`, which sends a model's text straight to `query`."""

    add_graph_documents = _refuse

    def __init__(self, graph: FilingGraph) -> None:
        self._graph = graph
        server = graph.store.connection
        super().__init__(
            server.uri,
            server.username,
            server.password,
            database=server.database,
            timeout=30,
            driver_config={"telemetry_disabled": True},
        )

    def query(
        self, query: str, params: dict[str, Any] | None = None, session_params: dict[str, Any] | None = None
    ) -> list[dict[str, Any]]:
        result = self._graph.cypher(query, params, timeout=self.timeout or 30, max_rows=MOST_ROWS)
        if result.truncated:
            raise QueryError(f"The query has more than {MOST_ROWS:,} rows. Add a LIMIT, or use FilingGraph.export.")
        return result.rows

    def refresh_schema(self) -> None:
        """From our own description of the graph, so that APOC is not needed."""

        def listed(owners: dict[str, dict[str, str]]) -> dict[str, list[dict[str, str]]]:
            return {
                owner: [{"property": name, "type": kind} for name, kind in properties.items()]
                for owner, properties in owners.items()
                if properties
            }

        schema = self._graph.schema()
        self.structured_schema = {
            "node_props": listed(schema["nodes"]),
            "rel_props": listed(schema["relationships"]),
            "relationships": [{"start": start, "type": kind, "end": end} for start, kind, end in schema["patterns"]],
            "metadata": {"constraint": [], "index": []},
        }
        self.schema = format_schema(self.structured_schema, is_enhanced=False)


class GraphEmbeddings(Embeddings):
    """The model that the graph's vectors come from."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        vectors: list[list[float]] = self._store.embedder().embed(texts).tolist()
        return vectors

    def embed_query(self, text: str) -> list[float]:
        return self.embed_documents([text])[0]


class PassageVectors(Neo4jVector):
    """Plain vector search over the passages. Each document's metadata names its filing and page."""

    add_embeddings = _refuse

    def __init__(self, graph: FilingGraph) -> None:
        self._guarded = graph.as_neo4j_graph()
        super().__init__(
            GraphEmbeddings(graph.store),
            graph=self._guarded,
            index_name="passage_vectors",
            node_label="Passage",
            retrieval_query=statement("app/langchain", "passage"),
        )

    def query(self, query: str, *, params: dict[str, Any] | None = None) -> list[dict[str, Any]]:
        return self._guarded.query(query, params)

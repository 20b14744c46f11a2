"""Passages' vectors, which follow their documents. A graph only ever holds one model's."""

from collections.abc import Iterable, Mapping, Sequence

from filingraph.cypher import statement
from filingraph.errors import DatabaseError
from filingraph.kg import schema
from filingraph.kg.store import Row, Store, Transaction


def waiting(store: Store) -> list[str]:
    """The ids of the documents that lack vectors."""
    return [row["id"] for row in store.read(statement("store/vectors", "waiting"))]


def missing(store: Store, doc: str) -> list[Row]:
    """A document's passages whose text has no vector anywhere in the graph."""
    return [row["passage"] for row in store.read(statement("store/vectors", "missing"), doc=doc)]


def put(store: Store, model: str, vectors: Mapping[str, Sequence[float]], finished: Iterable[str]) -> None:
    """Give each vector to every passage with its hash, and complete the `finished` documents from their twins."""
    finished = list(finished)

    def work(transaction: Transaction) -> None:
        if transaction.run("vectors.claim_model", model=model)[0]["model"] != model:
            raise DatabaseError("Another ingest has changed this graph's embedding model. Run this one again.")
        transaction.each("vectors.put", ({"hash": key, "vector": vector} for key, vector in vectors.items()))
        transaction.each("vectors.share", finished)
        transaction.each("vectors.mark", finished)

    store.transact(work)


def reset(store: Store, model: str) -> None:
    """Drop every vector, to change model. If this is interrupted, the next ingest fills the old model's back in."""
    store.transact(lambda transaction: transaction.run("vectors.unmark_all"))
    store.execute(statement("store/schema", "drop_vector_index"))
    store.execute(statement("store/vectors", "clear"))
    store.transact(lambda transaction: transaction.run("vectors.set_model", model=model))
    schema.create_vector_index(store)

"""Brings a database to this release's schema, or says why it must not be used."""

import re
import time
from typing import TYPE_CHECKING

from filingraph.cypher import migrations, statement
from filingraph.errors import DatabaseError
from filingraph.kg.model import Kind

if TYPE_CHECKING:
    from filingraph.kg.store import Store

OLDEST = (5, 26)
FILTERED_SEARCH = (2026, 8)  # the first version on which the filtering vector index is tested
# Every node has exactly one of these labels, and an `id` that is unique within it.
NODE_LABELS = (
    *("Entity", "Filing", "Passage", "Claim", "Earnings", "PriceSeries"),
    *("Name", "Alias", "Rejected", "Decision", "Input"),
)


def parse_version(agent: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", agent.partition("/")[2])[:2]))


def prepare(store: "Store") -> None:
    state, steps = store.state(even_if_partial=True), migrations()
    current = state.get("schema", 0)
    if current > len(steps):
        raise DatabaseError(
            f"This graph has schema version {current}, and this release knows up to {len(steps)}. Upgrade Filingraph."
        )
    if store.settings.neo4j_uri:
        if store.version < OLDEST:
            raise DatabaseError(f"Neo4j {'.'.join(map(str, store.version))} is too old. Use 5.26 or newer.")
        _refuse_foreign_nodes(store, ours=bool(state))
    for number, step in enumerate(steps[current:], current + 1):
        for change in step:
            _change(store, change)
        create_vector_index(store)
        store.execute(statement("store/schema", "record"), number=number)


def _refuse_foreign_nodes(store: "Store", ours: bool) -> None:
    if ours and store.read(statement("store/schema", "counts_agree"))[0]["agree"]:
        return
    present = {row["label"] for row in store.read(statement("store/schema", "labels"))}
    for label in (*map(str, Kind), *NODE_LABELS):
        if label in present and store.read(statement("store/schema", "foreign"), label=label, ours=ours):
            raise DatabaseError(
                f"Database {store.connection.database} at {store.connection.uri} has {label} nodes that Filingraph "
                "did not write, and ingesting could change or delete them. Use an empty database."
            )


def _change(store: "Store", change: str) -> None:
    # Two first commands may both get here. Each change is IF NOT EXISTS, so the loser of a race only has to repeat it.
    for _ in range(4):
        try:
            return store.execute(change)
        except DatabaseError:
            time.sleep(0.5)
    return store.execute(change)


def create_vector_index(store: "Store") -> None:
    """The one index whose definition depends on the server's version."""
    _change(store, statement("store/schema", "filtering_vector_index" if store.filtered_search else "vector_index"))
    store.execute(statement("store/schema", "await_indexes"))


def clear(store: "Store") -> None:
    """Delete every node of ours, in batches."""
    for label in NODE_LABELS:
        store.execute(statement("store/schema", "clear").replace("LABEL", label))
    store.transact(lambda transaction: transaction.run("vectors.set_model", model=None))

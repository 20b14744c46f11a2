"""Loads and removes documents. Each call is one transaction, after which the graph is as if built from scratch."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from filingraph.cypher import statement
from filingraph.errors import NotFoundError
from filingraph.kg import documents, linking, timeline
from filingraph.kg.identity import Corrections
from filingraph.kg.model import Extraction, Kind
from filingraph.kg.records import Record, record
from filingraph.kg.resolution import Resolution, Touched, read_aliases, refresh_entities
from filingraph.kg.store import Row, Store, Transaction


@dataclass(frozen=True, slots=True)
class Written:
    filing: Row
    outcome: Literal["loaded", "replaced", "duplicate"]


@dataclass
class Change:
    add: list[Record] = field(default_factory=list)
    drop: list[Row] = field(default_factory=list)  # Filing rows
    # What a decision touches: name keys, the entities that they meant, and documents whose claims were judged.
    keys: set[str] = field(default_factory=set)
    entities: set[str] = field(default_factory=set)
    documents: set[str] = field(default_factory=set)


def write(store: Store, extractions: Iterable[Extraction]) -> list[Written]:
    """Load documents. Where two are copies of one filing, the preferred copy is kept."""
    extractions = list(extractions)
    return store.transact(lambda transaction: load(transaction, [record(item) for item in extractions]))


def load(transaction: Transaction, records: Sequence[Record]) -> list[Written]:
    wanted = ({name: item.filing[name] for name in ("id", "slot", "source")} for item in records)
    stored = {row["id"]: row for row in transaction.each("documents.copies", wanted)}
    kept, replacing = dict(stored), set()
    for item in records:
        copies = [row for row in kept.values() if documents.same(item.filing, row)]
        if all(documents.preferred(item.filing, row) for row in copies):
            for row in copies:
                if stored.get(row["id"]) is kept.pop(row["id"]):
                    replacing.add(item.filing["id"])
            kept[item.filing["id"]] = item.filing
    add = [item for item in records if kept.get(item.filing["id"]) is item.filing]
    drop = [row for row in stored.values() if kept.get(row["id"]) is not row]
    vectors = transaction.each("vectors.of_documents", [row["id"] for row in drop])
    apply(transaction, Change(add, drop))
    transaction.each("vectors.restore", vectors, documents=[item.filing["id"] for item in add])
    return [
        Written(item.filing, "duplicate")
        if kept.get(item.filing["id"]) is not item.filing
        else Written(item.filing, "replaced" if item.filing["id"] in replacing else "loaded")
        for item in records
    ]


def remove(store: Store, doc_ids: Iterable[str]) -> int:
    """Take documents out, with all that only they said. Returns how many there were."""
    doc_ids = list(doc_ids)
    return store.transact(lambda transaction: unload(transaction, doc_ids))


def unload(transaction: Transaction, doc_ids: Sequence[str]) -> int:
    filings = transaction.each("documents.by_id", set(doc_ids))
    apply(transaction, Change(drop=filings))
    transaction.each("documents.drop_inputs", doc_ids)
    return len(filings)


def find_documents(store: Store, text: str) -> list[Row]:
    """The Filing rows with this id, accession number or file name, or of the filer with this ticker.

    The record of a file that failed is found by its name too, so that it can be removed.
    """
    name = text.replace("\\", "/").rpartition("/")[2]
    found = [row["filing"] for row in store.read(statement("store/documents", "find"), text=text, name=name)]
    if not found:
        raise NotFoundError(f"No loaded document has the file name, accession number, id or ticker {text!r}.")
    return found


def apply(transaction: Transaction, change: Change) -> None:
    decisions = [row["decision"] for row in transaction.run("decisions.all")]
    dropped = [row["id"] for row in change.drop]
    new_names = [name for item in change.add for name in item.names]
    touched = _swap_aliases(transaction, change)
    pairs = set(transaction.each("documents.drop_claims", dropped))
    for name in transaction.each("documents.drop_names", dropped):
        touched.entities.add(name["entity"])
        touched.keys |= {name["key"]} if name["kind"] == Kind.PERSON else set()
    transaction.each("documents.drop", dropped)
    transaction.each("documents.forget_inputs", {row["slot"] for row in change.drop})

    moved = Resolution(transaction, Corrections(decisions), new_names).run(touched, change.entities)
    _put_documents(transaction, change.add)
    stale = touched.entities.union(*((before, name["entity"]) for name, before in moved))
    orphans = refresh_entities(transaction, new_names, stale)
    linking.link_names(transaction, new_names, {n["doc"]: n["entity"] for n in new_names if n.get("filer")})
    linking.relink_names(transaction, moved)

    claims = transaction.each("claims.take_of_names", ({"doc": name["doc"], "id": name["id"]} for name, _ in moved))
    claims += transaction.each("claims.take_of_documents", change.documents)
    pairs |= {claim["pair"] for claim in claims if "pair" in claim}
    needed = {claim[side] for claim in claims for side in ("subject_name", "object_name")}
    names = {name["id"]: name for name in (*transaction.each("identity.names_with_owners", needed), *new_names)}
    claims += [claim for item in change.add for claim in item.claims]
    rejections = {
        linking.rejection(d["slot"], d["type"], d["name"], d["other"]) for d in decisions if d["action"] == "reject"
    }
    standing, rejected = linking.place(claims, names, rejections)
    transaction.each("claims.put_rejected", rejected)
    linking.settle(transaction, standing, pairs, _unsettled_filers(change, moved))
    transaction.each("identity.drop_entities", orphans)


def _swap_aliases(transaction: Transaction, change: Change) -> Touched:
    """Write and delete the documents' aliases. Only a key whose known meanings change touches other documents."""
    dropped = [row["id"] for row in change.drop]
    added = [alias for item in change.add for alias in item.aliases]
    keys = {alias["key"] for alias in added}.union(transaction.each("identity.alias_keys", dropped))
    before = read_aliases(transaction, keys)
    transaction.each("identity.drop_aliases", dropped)
    transaction.each("identity.put_aliases", added)
    after = read_aliases(transaction, keys)
    return Touched(change.keys | {key for key in keys if before.about(key) != after.about(key)})


def _put_documents(transaction: Transaction, records: list[Record]) -> None:
    transaction.each("documents.put", ({"filing": item.filing, "passages": item.passages} for item in records))
    transaction.each("identity.put_names", (name for item in records for name in item.names))
    transaction.each("documents.put_earnings", (row for item in records for row in item.earnings))
    transaction.each("documents.put_prices", (row for item in records for row in item.prices))


def _unsettled_filers(change: Change, moved: list[tuple[Row, str]]) -> dict[str, str]:
    since: dict[str, str] = {}
    for item in change.add:
        for name in item.names:
            if name.get("filer") and timeline.ends_claims(item.filing):
                since[name["entity"]] = min(since.get(name["entity"], "9"), item.filing["dated"])
    everything = [row["filer"] for row in change.drop if "filer" in row and timeline.ends_claims(row)]
    everything += [entity for name, before in moved if name.get("filer") for entity in (before, name["entity"])]
    return since | dict.fromkeys(everything, "")

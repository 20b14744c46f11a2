"""Analysts' corrections. Each is keyed by document and name as written, never by node, so it outlives re-ingestion."""

import secrets
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime

from filingraph.cypher import statement
from filingraph.errors import InputError, NotFoundError
from filingraph.kg import writer
from filingraph.kg.identity import IDENTIFIERS
from filingraph.kg.model import Claim, Extraction, Filing, Kind, Party, Passage, Rel
from filingraph.kg.proposals import proposals
from filingraph.kg.records import record
from filingraph.kg.resolution import decision_keys
from filingraph.kg.store import Row, Store, Transaction
from filingraph.kg.timeline import ROLES
from filingraph.kg.writer import Change

__all__ = ["ADDABLE", "add", "listed", "merge", "proposals", "reject", "split", "undo"]

ADDABLE = (Rel.SUPPLIES, Rel.COMPETES_WITH, Rel.PARTNERS_WITH, Rel.ACQUIRED, Rel.SUBSIDIARY_OF, *ROLES)
_SHOWN = ("action", "summary", "by", "at", "note")


def _decide(store: Store, by: str, note: str | None, make: Callable[[Transaction], tuple[list[Row], Change]]) -> Row:
    """Record the parts of one decision, and apply them."""
    shared = {"group": secrets.token_hex(4), "by": by, "note": note, "at": datetime.now(UTC).isoformat()}

    def work(transaction: Transaction) -> Row:
        parts, change = make(transaction)
        rows = [part | shared | {"id": f"{shared['group']}.{n:04}"} for n, part in enumerate(parts)]
        transaction.each("decisions.put", rows)
        _apply(transaction, rows, change)
        return _shown(rows[0])

    return store.transact(work)


def _apply(transaction: Transaction, parts: list[Row], change: Change) -> None:
    for part in parts:
        if part["action"] in ("merge", "split"):
            change.keys |= decision_keys(part)
    change.entities |= {name["entity"] for name in transaction.each("identity.names_by_key", change.keys)}
    slots = {part["slot"] for part in parts if part["action"] == "reject"}
    change.documents |= set(transaction.each("decisions.documents_in_slots", slots))
    writer.apply(transaction, change)


def _shown(part: Row) -> Row:
    return {"id": part["group"], **{field: part.get(field) for field in _SHOWN}}


def _names(transaction: Transaction, entity: str) -> list[Row]:
    """A company's or person's names, the one that identifies it best first."""
    names = transaction.each("identity.names_by_entity", [entity])
    if not names:
        raise NotFoundError(f"There is no entity {entity!r}.")
    if names[0]["kind"] not in (Kind.COMPANY, Kind.PERSON) or names[0]["unnamed"]:
        raise InputError(f"{names[0]['name'][:80]!r} is not a named company or person. Reject its claim instead.")
    return sorted(names, key=lambda name: (not name.get("cik"), -len(name["name"]), name["name"], name["slot"]))


def _merge_part(keep: Row, other: Row) -> Row:
    return {
        "action": "merge",
        "summary": f"{other['name']} is {keep['name']}",
        "kind": keep["kind"],
        "name": other["name"],
        "other": keep["name"],
        **{field: other.get(field) for field in IDENTIFIERS},
        **{f"other_{field}": keep.get(field) for field in IDENTIFIERS},
    }


def merge(store: Store, keep: str, other: str, *, by: str, note: str | None = None) -> Row:
    """Make the entity `other` a part of the entity `keep`."""

    def make(transaction: Transaction) -> tuple[list[Row], Change]:
        kept, merged = _names(transaction, keep)[0], _names(transaction, other)[0]
        if keep == other:
            raise InputError(f"Both names already mean {kept['name']}.")
        if kept["kind"] != merged["kind"]:
            raise InputError("A company and a person cannot be merged.")
        return [_merge_part(kept, merged)], Change()

    return _decide(store, by, note, make)


def split(
    store: Store, entity: str, name: str, *, by: str, document: str | None = None, note: str | None = None
) -> Row:
    """Make a name, in every document or only the one with this id, an entity of its own."""

    def make(transaction: Transaction) -> tuple[list[Row], Change]:
        names = _names(transaction, entity)
        chosen = [n for n in names if n["name"].casefold() == name.strip().casefold() and document in (None, n["doc"])]
        if not chosen:
            spellings = "; ".join(sorted({n["name"] for n in names if document in (None, n["doc"])}))
            raise NotFoundError(f"{names[0]['name']} is not written as {name!r} there. It is written as: {spellings}.")
        for row in transaction.run("decisions.all"):
            made = row["decision"]
            if made["action"] == "merge" and chosen[0]["name"] in (made["name"], made["other"]):
                raise InputError(f"Decision {made['group']} made that merge ({made['summary']}). Undo it instead.")
        parts = {
            n["name"]: {
                "action": "split",
                "summary": f"{n['name']} is not {names[0]['name']}" + (f" in document {document}" if document else ""),
                "kind": n["kind"],
                "name": n["name"],
                "slot": n["slot"] if document else None,
            }
            for n in chosen
        }
        return list(parts.values()), Change()

    return _decide(store, by, note, make)


def reject(store: Store, claim_ids: Iterable[str], *, by: str, note: str | None = None) -> Row:
    """Take claims out, with every other statement of the same relationship by the same names in their documents."""
    wanted = set(claim_ids)

    def make(transaction: Transaction) -> tuple[list[Row], Change]:
        found = transaction.each("decisions.claims_as_written", wanted)
        if not found or len(found) < len(wanted):
            raise NotFoundError("There is no such claim. It may have been rejected, or its document loaded again.")
        parts = [
            row | {"action": "reject", "summary": f"not: {row['name']} {row['type']} {row['other']}"} for row in found
        ]
        return parts, Change()

    return _decide(store, by, note, make)


def add(store: Store, kind: Rel | str, subject: str, target: str, note: str, *, by: str) -> Row:
    """State a relationship, with a note as its evidence. A party is an entity id, or the name of a new one."""
    if kind not in ADDABLE:
        raise InputError(f"A claim of type {kind} cannot be added. Choose from {', '.join(ADDABLE)}.")
    if not note.strip() or not subject.strip() or not target.strip() or subject == target:
        raise InputError("An added claim needs two different parties, and a note that says how it is known.")

    def make(transaction: Transaction) -> tuple[list[Row], Change]:
        known = {entity["id"] for entity in transaction.each("identity.entities", [subject, target])}
        names = {entity: _names(transaction, entity)[0] for entity in known}
        parties = []
        for given, wanted in ((subject, Kind.PERSON if kind in ROLES else Kind.COMPANY), (target, Kind.COMPANY)):
            name = names.get(given, {"kind": wanted, "name": " ".join(given.split())})
            if name["kind"] != wanted:
                raise InputError(f"{kind} needs a {wanted.lower()} where {name['name']} stands.")
            parties.append(
                Party(wanted, name["name"], cik=name.get("cik"), ticker=name.get("ticker"), cusip=name.get("cusip"))
            )
        summary = f"{parties[0].name} {kind} {parties[1].name}"
        text = f"Added by {by}: {summary}. {' '.join(note.split())}"
        filing = Filing(f"note by {by}", "note", secrets.token_hex(8), form="NOTE", filed=date.today())
        claim = Claim(Rel(kind), parties[0], parties[1], text, 0, "analyst")
        stored = record(Extraction(filing, [Passage(text)], [claim]))
        if transaction.each("documents.by_id", [stored.filing["id"]]):
            raise InputError("That claim has already been added, with the same note.")
        parts = [{"action": "add", "summary": summary, "doc": stored.filing["id"]}]
        if kind in ROLES and subject in known:  # the note shares no company with the person's other documents
            parts.append(_merge_part(names[subject], stored.names[0]))
        return parts, Change(add=[stored])

    return _decide(store, by, note, make)


def undo(store: Store, decision: str) -> Row:
    def work(transaction: Transaction) -> Row:
        parts = transaction.each("decisions.take", [decision.strip()])
        if not parts:
            raise NotFoundError(f"There is no decision {decision!r}.")
        notes = transaction.each("documents.by_id", [part["doc"] for part in parts if part["action"] == "add"])
        _apply(transaction, parts, Change(drop=notes))
        return _shown(parts[0])

    return store.transact(work)


def listed(store: Store) -> list[Row]:
    """Every decision in force, oldest first."""
    parts = [row["decision"] for row in store.read(statement("store/decisions", "all"))]
    return [_shown(part) for part in parts if part["id"].endswith(".0000")]

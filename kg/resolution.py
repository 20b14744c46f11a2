"""Re-resolves just the names that a change touches, inside the writer's transaction."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from filingraph.kg import identity
from filingraph.kg.entities import describe
from filingraph.kg.identity import Aliases, Corrections, lookup_key
from filingraph.kg.model import Kind
from filingraph.kg.store import Row, Transaction


@dataclass
class Touched:
    """Where a change may have altered what stored names mean."""

    keys: set[str] = field(default_factory=set)
    entities: set[str] = field(default_factory=set)  # those that lost a name


def read_aliases(transaction: Transaction, keys: Iterable[str]) -> Aliases:
    """What is known about these keys, and about the full names that they are short for."""
    keys = set(keys)
    rows = transaction.each("identity.aliases", keys)
    aliases = Aliases(rows)
    aliases.add(transaction.each("identity.aliases", {row["target"] for row in rows if row["target"]} - keys))
    return aliases


def _lookups(row: Row) -> list[str]:
    return [row["key"], f"${row['ticker']}"] if row.get("ticker") else [row["key"]]


class Resolution:
    """Gives new names their `entity`, and finds the stored names whose entity changes."""

    def __init__(self, transaction: Transaction, corrections: Corrections, new: list[Row]) -> None:
        self._transaction, self._corrections, self._new = transaction, corrections, new
        self._stored: dict[str, Row] = {}
        self._before: dict[str, Row] = {}

    def _load(self, name: str, rows: Iterable[str]) -> None:
        for row in self._transaction.each(name, rows):
            if row["id"] not in self._stored:
                self._stored[row["id"]], self._before[row["id"]] = row, dict(row)

    def _assign(self, entities: dict[str, str]) -> None:
        for row in self._all():
            if row["id"] in entities:
                row["entity"] = entities[row["id"]]

    def _all(self) -> list[Row]:
        return [*self._new, *self._stored.values()]

    def _changed(self) -> list[Row]:
        return [row for name, row in self._stored.items() if row != self._before[name]]

    def _load_keys(self, keys: set[str], kind: Kind) -> None:
        tied = self._corrections.keys(kind)
        keys = keys | tied if keys & tied else keys
        self._load("identity.names_by_key", keys)
        self._load("identity.names_by_ticker", {key[1:] for key in keys if key.startswith("$")})

    def _companies(self, keys: set[str]) -> None:
        keys = keys | set(self._transaction.each("identity.short_for", keys))
        self._load_keys(keys, Kind.COMPANY)
        # A merge moves a whole entity, whichever of its names the analyst wrote.
        tied = self._corrections.keys(Kind.COMPANY)
        self._load("identity.names_by_entity", {row["entity"] for row in self._stored.values() if row["key"] in tied})
        sides = [side for merge in self._corrections.sides(Kind.COMPANY) for side in merge]
        wanted = {key for row in (*self._all(), *sides) if row["kind"] == Kind.COMPANY for key in _lookups(row)}
        aliases = read_aliases(self._transaction, wanted)
        self._assign(identity.resolve_companies(self._all(), aliases, self._corrections))

    def run(self, touched: Touched, reconsider: Iterable[str] = ()) -> list[tuple[Row, str]]:
        """The stored names that need linking again, each with the entity that it meant before."""
        self._load("identity.names_by_entity", reconsider)
        surnames = {key for key in touched.keys if key.startswith("@")}
        self._companies(touched.keys - surnames)

        documents = {row["doc"] for row in self._changed()}
        self._load("identity.names_by_document", documents)
        whole = [*self._new, *(row for row in self._stored.values() if row["doc"] in documents)]
        companies = {row["id"]: row["entity"] for row in whole if row["kind"] in (Kind.COMPANY, Kind.PORTFOLIO)}
        self._assign(identity.resolve_dependants(whole, companies))

        people = [*self._new, *self._changed(), *(r for r in self._stored.values() if r["entity"] in reconsider)]
        surnames |= {row["key"] for row in people if row["kind"] == Kind.PERSON}
        self._load_keys(surnames, Kind.PERSON)
        tied = self._corrections.keys(Kind.PERSON)
        surnames |= tied if surnames & tied else set()
        self._assign(identity.resolve_people((r for r in self._all() if r["key"] in surnames), self._corrections))

        changed = self._changed()
        self._transaction.each("identity.update_names", changed)
        moved = {row["id"] for row in changed if row["entity"] != self._before[row["id"]]["entity"]}
        # Everything in a document refers to its filer.
        refiled = {self._stored[name]["doc"] for name in moved if self._stored[name].get("filer")}
        self._load("identity.names_by_document", refiled)
        return [
            (row, self._before[name]["entity"])
            for name, row in self._stored.items()
            if name in moved or row["doc"] in refiled
        ]


def refresh_entities(transaction: Transaction, new: list[Row], stale: set[str]) -> set[str]:
    """Write the entities of new names, already stored, and of the `stale` ids. Returns those that no name means."""
    fresh = defaultdict(list)
    for row in new:
        fresh[row["entity"]].append(row)
    existing = {entity["id"]: entity for entity in transaction.each("identity.entities", fresh)}
    # Thousands of filings name a hub. Its names are read again only if this one adds something.
    stale = stale | {entity for entity, stored in existing.items() if any(_adds(row, stored) for row in fresh[entity])}
    names = {entity: rows for entity, rows in fresh.items() if entity not in existing and entity not in stale}
    names |= {found["id"]: found["names"] for found in transaction.each("identity.spellings", stale)}
    transaction.each("identity.put_entities", (describe(entity, rows) for entity, rows in names.items()))
    return stale - names.keys()


def _adds(name: Row, entity: Row) -> bool:
    if name.get("filer") or name.get("cik") or name.get("ticker"):
        return True
    return name["name"] not in entity["written"] or not set(name["also"]) <= set(entity["names"])


def decision_keys(decision: Row) -> set[str]:
    return {lookup_key(decision["kind"], decision[side]) for side in ("name", "other") if side in decision}

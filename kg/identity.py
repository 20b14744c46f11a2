"""Which entity a document's name for a party means. A pure function of the names, aliases and decisions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from filingraph.kg import registry
from filingraph.kg.documents import digest
from filingraph.kg.model import Kind
from filingraph.kg.names import company_words, is_foreign_namesake, is_private, legal_form, person_name, words
from filingraph.kg.persons import cluster

Row = dict[str, Any]
NAMESAKE = "subsidiary:"  # begins the id of one that only its legal form tells from its parent or a sister
IDENTIFIERS = ("cik", "slot", "ticker", "cusip", "namesake")  # what a merge keeps of each name
LONGEST_KEY = 80  # Neo4j cannot index long values


def _short(key: str) -> str:
    return key if len(key) <= LONGEST_KEY else digest(key)


@lru_cache(maxsize=50_000)
def lookup_key(kind: str, name: str) -> str:
    """Names that can affect each other's meaning share this key."""
    if kind == Kind.PERSON:
        return "@" + _short(person_name(name).surname)
    if kind != Kind.COMPANY:
        return "~" + _short("-".join(words(name)) or digest(name))
    if known := registry.well_known(name):
        return registry.squashed(known.name)
    return _short(registry.squashed(name) or digest(name)) + "*" * is_private(name)


class Aliases:
    """What the loaded documents say about some keys."""

    def __init__(self, rows: Iterable[Mapping[str, Any]] = ()) -> None:
        self.ciks: dict[str, set[int]] = defaultdict(set)
        self.names: dict[str, set[str]] = defaultdict(set)
        self.add(rows)

    def add(self, rows: Iterable[Mapping[str, Any]]) -> None:
        for row in rows:
            if row.get("cik"):
                self.ciks[row["key"]].add(registry.latest_cik(row["cik"]))
            else:
                self.names[row["key"]].add(row["name"])

    def about(self, key: str) -> tuple[set[int], set[str]]:
        return self.ciks.get(key, set()), self.names.get(key, set())

    def _loaded(self, key: str, listed: registry.Listed | None) -> str | None:
        """A loaded filer outranks today's list, which only settles a name that several filers have had."""
        ciks = self.ciks.get(key, ())
        if len(ciks) == 1:
            return f"cik:{min(ciks)}"
        return listed.id if listed and (not ciks or listed.cik in ciks) else None

    def _by_name(self, name: str) -> str | None:
        known = registry.well_known(name)
        if known and known.cik:
            return known.id
        listed = registry.by_name(name)
        if listed and is_foreign_namesake(name, listed.name):
            return None
        key = lookup_key(Kind.COMPANY, name)
        exact = listed and legal_form(name) and legal_form(name) == legal_form(listed.name)
        # Where the loaded namesake is listed as well, they are two companies, and the legal form says which is meant.
        if listed and exact and all(map(registry.by_cik, self.ciks.get(key, ()))):
            return listed.id
        return self._loaded(key, listed)

    def _by_ticker(self, ticker: str, name: str) -> str | None:
        listed = registry.by_ticker(ticker)
        if listed and name.upper() != ticker and not _resembles(name, listed):
            listed = None  # another exchange's symbol, or one that has changed hands
        return self._loaded(f"${ticker}", listed)

    def company(self, row: Mapping[str, Any]) -> str:
        name = row["name"]
        if row.get("cik"):
            return f"cik:{registry.latest_cik(row['cik'])}"
        if row.get("namesake"):
            return NAMESAKE + _short("-".join(words(name)))
        if row.get("cusip") and (listed := registry.by_cusip(row["cusip"])) and _resembles(name, listed):
            return listed.id  # the table goes through tickers, which change hands, so the name has to agree
        if found := (row.get("ticker") and self._by_ticker(row["ticker"], name)) or self._by_name(name):
            return str(found)
        # A short name counts only if every filing that defines it means the same company.
        meanings = {self._by_name(full) or _unlisted(full) for full in self.names.get(row["key"], ())}
        return meanings.pop() if len(meanings) == 1 else _unlisted(name)


def _unlisted(name: str) -> str:
    return "company:" + lookup_key(Kind.COMPANY, name).rstrip("*")


def _resembles(name: str, listed: registry.Listed) -> bool:
    first = {word[:4] for word in company_words(name)[0][:2]}
    spellings = (listed.name, *registry.other_names(listed.id))
    return any(not first.isdisjoint(word[:4] for word in company_words(other)[0]) for other in spellings)


class Corrections:
    """The analysts' merges and splits."""

    def __init__(self, decisions: Sequence[Row] = ()) -> None:
        self.merges = [d for d in decisions if d["action"] == "merge"]
        self._splits = [d for d in decisions if d["action"] == "split"]

    def split(self, row: Row) -> str | None:
        for decision in self._splits:
            if (decision["kind"], decision["name"]) == (row["kind"], row["name"]) and (
                decision.get("slot") in (None, row["slot"])
            ):
                return f"{row['kind'].lower()}:{digest(row['name'], decision.get('slot'))}"
        return None

    def keys(self, kind: Kind) -> set[str]:
        """The keys whose meaning a merge ties to another key's."""
        return {lookup_key(kind, d[side]) for d in self.merges if d["kind"] == kind for side in ("name", "other")}

    def sides(self, kind: Kind) -> list[tuple[Row, Row]]:
        """Each merge's two names, as Name rows."""

        def side(decision: Row, name: str, prefix: str) -> Row:
            row = {field: decision.get(prefix + field) for field in IDENTIFIERS}
            return row | {"kind": kind, "name": decision[name], "key": lookup_key(kind, decision[name])}

        return [(side(d, "name", ""), side(d, "other", "other_")) for d in self.merges if d["kind"] == kind]


def _redirects(pairs: Iterable[tuple[str | None, str | None]]) -> dict[str, str]:
    """Follow merges in the order made: each sends one entity, and all sent to it before, to another."""
    sent: dict[str, str] = {}
    for source, target in pairs:
        if source and target:
            source, target = sent.get(source, source), sent.get(target, target)
            sent = {old: target if new == source else new for old, new in sent.items()} | {source: target}
    return sent


def resolve_companies(rows: Iterable[Row], aliases: Aliases, corrections: Corrections) -> dict[str, str]:
    """The entity of each company, industry or portfolio Name, by Name id."""

    def company(row: Row) -> str:
        return corrections.split(row) or aliases.company(row)

    merged = _redirects((company(a), company(b)) for a, b in corrections.sides(Kind.COMPANY))
    found = {}
    for row in rows:
        if row["unnamed"]:
            found[row["id"]] = f"unnamed:{row['doc']}:{digest(row['name'])}"
        elif row["kind"] == Kind.COMPANY:
            entity = company(row)
            found[row["id"]] = merged.get(entity, entity)
        elif row["kind"] in (Kind.INDUSTRY, Kind.PORTFOLIO):
            found[row["id"]] = f"{row['kind'].lower()}:{row['key'][1:]}"
    return found


def resolve_dependants(rows: Iterable[Row], entities: Mapping[str, str]) -> dict[str, str]:
    """Products and risks, which belong to their filer. Also notes on each person the companies they are tied to."""
    found = {}
    for row in rows:
        if row["kind"] in (Kind.PRODUCT, Kind.RISK):
            owner = entities.get(row.get("owner", ""), row["doc"])
            found[row["id"]] = f"{row['kind'].lower()}:{digest(owner, row['key'])}"
        elif row["kind"] == Kind.PERSON:
            row["companies"] = sorted({entities[tie] for tie in row["ties"] if tie in entities})
    return found


def resolve_people(rows: Iterable[Row], corrections: Corrections) -> dict[str, str]:
    """`rows` must hold every Name of each surname in it."""
    people = [row for row in rows if row["kind"] == Kind.PERSON and not row["unnamed"]]
    found = {row["id"]: entity for row in people if (entity := corrections.split(row))}
    surnames = defaultdict(list)
    for row in people:
        if row["id"] not in found:
            surnames[row["key"]].append(row)
    for group in surnames.values():
        found |= cluster(group)
    written = {(row["slot"], row["name"]): found[row["id"]] for row in people}
    merged = _redirects(
        (written.get((a["slot"], a["name"])), written.get((b["slot"], b["name"])))
        for a, b in corrections.sides(Kind.PERSON)
    )
    return {name: merged.get(entity, entity) for name, entity in found.items()}


def resolve_alone(names: list[Row], aliases: list[Row]) -> dict[str, str]:
    """What one document's names mean with nothing else loaded."""
    companies = resolve_companies(names, Aliases(aliases), Corrections())
    return companies | resolve_dependants(names, companies) | resolve_people(names, Corrections())

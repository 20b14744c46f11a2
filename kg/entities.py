"""An entity's properties, from the names that mean it."""

from collections.abc import Mapping, Sequence
from typing import Any

from filingraph.kg import registry
from filingraph.kg.identity import NAMESAKE
from filingraph.kg.model import Kind
from filingraph.kg.names import company_key, person_name, without_tag, words

Row = dict[str, Any]


def _best(spellings: Sequence[str]) -> str:
    """Mixed case before capitals, then the fullest."""
    return min(spellings, key=lambda name: (name.isupper(), -len(name), name))


def _company_name(entity: str, names: Sequence[Mapping[str, Any]], listed: registry.Listed | None) -> str:
    written = [without_tag(row["name"]) for row in names]
    known = next((k for name in written if (k := registry.well_known(name)) and k.id == entity), None)
    if reviewed := known or (listed if listed and registry.other_names(entity) else None):
        return reviewed.name
    own = [row for row in names if row.get("filer") and row["name"].upper() != row.get("ticker")]
    if own:
        official = without_tag(max(own, key=lambda row: (row["dated"], row["name"]))["name"])
    elif listed:
        official = listed.name
    else:
        official = _best([name for name in written if entity.endswith(f":{registry.squashed(name)}")] or written)
    if not official.isupper():
        return official
    return _best([official, *(name for name in written if registry.squashed(name) == registry.squashed(official))])


def _as_known(official: str, names: Sequence[Mapping[str, Any]]) -> str:
    """Where filings only ever shorten a company's name, as to "Ericsson" or "SpaceX", the reader knows it by that."""
    whole = registry.squashed(official)
    written = {row["name"]: registry.squashed(row["name"]) for row in names if row["name"] != row.get("ticker")}
    if whole in written.values() or any(row.get("filer") for row in names):
        return official
    short = [name for name, key in written.items() if key in whole or _abbreviates(key, whole)]
    return _best(short) if short else official


def _abbreviates(short: str, whole: str) -> bool:
    letters = iter(whole)
    return short[:1] == whole[:1] and all(letter in letters for letter in short)


def _person_key(name: str) -> str:
    given, middle, surname, _ = person_name(name)
    return " ".join((given, *middle, surname)).strip()


def describe(entity: str, names: Sequence[Mapping[str, Any]]) -> Row:
    kind = min(row["kind"] for row in names)
    spellings = {spelling for row in names for spelling in (row["name"], *row["also"])}
    found: Row = {"id": entity, "kind": kind}
    if kind == Kind.COMPANY:
        cik = int(entity[4:]) if entity.startswith("cik:") else None
        listed = registry.by_cik(cik) if cik else None
        # A ticker that only a holdings row gives may be another exchange's.
        given = {
            r["ticker"]
            for r in names
            if r.get("ticker") and (r.get("filer") or r.get("cik") or r["name"].upper() == r["ticker"])
        }
        tickers = list(dict.fromkeys([*(listed.tickers if listed else ()), *sorted(given)]))
        official = _company_name(entity, names, listed)
        found |= {
            "name": _as_known(official, names) if registry.other_names(entity) else official,
            "cik": cik,
            "tickers": tickers,
            "filer": any(row.get("filer") for row in names),
            "unnamed": any(row["unnamed"] for row in names),
        }
        spellings |= {official, *registry.other_names(entity), *([listed.name] if listed else ())}
    else:
        found |= {
            "name": _best([row["name"] for row in names]),
            "cik": max(row.get("cik") or 0 for row in names) or None,
        }
        spellings |= {row["ticker"] for row in names if row.get("ticker")}
    keys = set() if kind == Kind.RISK else set(map(_person_key if kind == Kind.PERSON else company_key, spellings))
    if entity.startswith(NAMESAKE):
        keys = {" ".join(words(spelling)) for spelling in spellings}
    return found | {"names": sorted(spellings), "keys": sorted(keys), "written": sorted({r["name"] for r in names})}

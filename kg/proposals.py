"""Entities that may be one. They are only ever proposed: HP is not HPE."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from filingraph.cypher import statement
from filingraph.kg.model import Kind
from filingraph.kg.names import company_words, compatible, person_name
from filingraph.kg.store import Row, Store

LARGEST_BLOCK = 60  # a first word that more names share ("First", "American") says nothing


def _company_reason(a: Row, b: Row) -> str | None:
    from rapidfuzz.distance import OSA

    short, long = sorted((company_words(a["name"])[0], company_words(b["name"])[0]), key=len)
    if "".join(short) == "".join(long):
        return "the same name"
    if a["cik"] and b["cik"]:
        return None
    if long[: len(short)] == short:
        return "one name begins the other"
    if len(long) > 2 and short == (_initials(long),):
        return "initials"
    first, second = "".join(short), "".join(long)
    return "one letter apart" if len(first) > 6 and OSA.distance(first, second) == 1 else None


def _person_reason(a: Row, b: Row) -> str | None:
    return "compatible names" if not (a["cik"] and b["cik"]) and compatible(a["name"], b["name"]) else None


def _initials(words: tuple[str, ...]) -> str:
    return "".join(word[0] for word in words if word != "of")


def _blocks(entity: Row) -> Iterator[str]:
    if entity["kind"] == Kind.PERSON:
        yield "@" + person_name(entity["name"]).surname
    elif words := company_words(entity["name"])[0]:
        yield words[0][:5]
        if len(words) > 2:
            yield _initials(words)[:5]


def proposals(store: Store, limit: int = 200) -> list[Row]:
    """Pairs, those with most claims first. `keep` is the better identified of the two."""
    blocks = defaultdict(list)
    for entity in store.read(statement("store/decisions", "candidates")):
        for block in set(_blocks(entity)):
            blocks[block].append(entity)
    found = {}
    for entities in blocks.values():
        entities.sort(key=lambda entity: (not entity["cik"], -entity["claims"], entity["id"]))
        for a, b in combinations(entities[:LARGEST_BLOCK], 2):
            if reason := (_person_reason if a["kind"] == Kind.PERSON else _company_reason)(a, b):
                found[a["id"], b["id"]] = {
                    "kind": a["kind"],
                    "keep": a["id"],
                    "keep_name": a["name"],
                    "other": b["id"],
                    "other_name": b["name"],
                    "reason": reason,
                    "claims": min(a["claims"], b["claims"]),
                }
    # A parent and its subsidiary, or a buyer and what it bought, are known to be two.
    for row in store.read(statement("store/decisions", "related"), rows=[list(pair) for pair in found]):
        found.pop(tuple(row["pair"]), None)
    return sorted(found.values(), key=lambda row: (-row["claims"], row["keep"], row["other"]))[:limit]

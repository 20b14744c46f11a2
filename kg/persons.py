"""Who is who among people of one surname: a person is their CIK, else a compatible name and a company in common."""

from collections import defaultdict
from itertools import combinations
from typing import Any, NamedTuple

from filingraph.kg.documents import digest
from filingraph.kg.names import compatible, person_name


class _Seen(NamedTuple):
    name: str
    cik: int
    companies: tuple[str, ...]


def _distinct(a: _Seen, b: _Seen, fathers_and_sons: set[frozenset[str]]) -> bool:
    if a.cik and b.cik:
        return a.cik != b.cik
    return frozenset((a.name, b.name)) in fathers_and_sons or not (a.name == b.name or compatible(a.name, b.name))


def cluster(rows: list[dict[str, Any]]) -> dict[str, str]:
    """The entity id of each Name row. The result does not depend on the rows' order."""
    seen = {row["id"]: _Seen(row["name"], row.get("cik") or 0, tuple(row["companies"] or [row["doc"]])) for row in rows}
    groups = {item: frozenset([item]) for item in sorted(set(seen.values()))}
    by_document, by_cik, by_company = defaultdict(set), defaultdict(list), defaultdict(list)
    for row in rows:
        by_document[row["doc"]].add(row["name"])
    fathers_and_sons = {
        frozenset((a, b))
        for names in by_document.values()
        for a, b in combinations(names, 2)
        if person_name(a).suffix != person_name(b).suffix
    }
    for item in groups:
        by_cik[item.cik].append(item)
        for company in item.companies:
            by_company[company].append(item)

    def join(items: list[_Seen]) -> None:
        whole = frozenset().union(*(groups[item] for item in items))
        if len({item.cik for item in whole} - {0}) <= 1:
            groups.update(dict.fromkeys(whole, whole))

    for cik, items in by_cik.items():
        if cik:
            join(items)
    for _, colleagues in sorted(by_company.items()):
        alike = {a: [b for b in colleagues if not _distinct(a, b, fathers_and_sons)] for a in colleagues}
        # "John Smith" beside both "John A. Smith" and "John B. Smith" could be either, so he joins neither.
        clear = {
            a for a, near in alike.items() if not any(_distinct(*p, fathers_and_sons) for p in combinations(near, 2))
        }
        for a, near in alike.items():
            join([b for b in near if b[:2] == a[:2] or (a in clear and b in clear)])

    def entity(group: frozenset[_Seen]) -> str:
        first = min(group)
        return f"person:{max(item.cik for item in group) or digest(first.name, first.companies[0])}"

    ids = {group: entity(group) for group in set(groups.values())}
    return {name: ids[groups[item]] for name, item in seen.items()}

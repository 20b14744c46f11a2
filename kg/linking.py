"""Everything that hangs on what names mean: claims' ends, mentions, edges and their standing in time."""

from collections import defaultdict
from collections.abc import Iterable

from filingraph.kg import timeline
from filingraph.kg.store import Row, Transaction

Rejection = tuple[str, str, str, str]  # the document's slot, the type, and the two names as written


def rejection(slot: str, kind: str, subject: str, target: str) -> Rejection:
    return slot, kind, subject, target


def link_names(transaction: Transaction, names: list[Row], filers: dict[str, str]) -> None:
    """Tie the names' entities to their filings, passages, earnings and prices."""
    transaction.each("links.file", ({"doc": n["doc"], "entity": n["entity"]} for n in names if n.get("filer")))
    mentions: dict[tuple[str, str], set[int]] = defaultdict(set)
    for name in names:
        if name["passages"] and name["entity"] != filers.get(name["doc"]):
            mentions[name["doc"], name["entity"]].update(name["passages"])
    transaction.each(
        "links.mention",
        ({"entity": entity, "passages": [f"{doc}#{seq}" for seq in seqs]} for (doc, entity), seqs in mentions.items()),
    )
    transaction.each("links.own", {name["doc"] for name in names})


def relink_names(transaction: Transaction, moved: list[tuple[Row, str]]) -> None:
    """Undo what `link_names` did for the entities that these names meant and now mean, and do it again."""
    pairs = {(name["doc"], entity) for name, before in moved for entity in (before, name["entity"])}
    rows = [{"doc": doc, "entity": entity} for doc, entity in pairs]
    names = transaction.each("links.names_meaning", rows)
    everyone = [*names, *(name for name, _ in moved)]
    seqs = defaultdict(set)
    for name in everyone:
        seqs[name["doc"]].update(name["passages"])
    for row in rows:
        row["passages"] = [f"{row['doc']}#{seq}" for seq in seqs[row["doc"]]]
    transaction.each("links.unlink", rows)
    filers = {found["id"]: found["filer"] for found in transaction.each("links.filers", seqs)}
    link_names(transaction, names, filers | {name["doc"]: name["entity"] for name in names if name.get("filer")})


def place(claims: Iterable[Row], names: dict[str, Row], rejections: set[Rejection]) -> tuple[list[Row], list[Row]]:
    """Give claims their entities. Returns those that stand and those that an analyst rejected."""
    standing: list[Row] = []
    rejected: list[Row] = []
    for claim in claims:
        subject, target = names[claim["subject_name"]], names[claim["object_name"]]
        for derived in ("subject", "object", "filer", "pair", "current", "superseded"):
            claim.pop(derived, None)
        if rejection(subject["slot"], claim["type"], subject["name"], target["name"]) in rejections:
            rejected.append(claim)
            continue
        claim |= {"subject": subject["entity"], "object": target["entity"]}
        claim["pair"] = timeline.pair_key(claim)
        if "owner" in subject:
            claim["filer"] = names[subject["owner"]]["entity"]
        standing.append(claim)
    return standing, rejected


def settle(transaction: Transaction, new: list[Row], emptied: set[str], filers: dict[str, str]) -> None:
    """Write `new` claims, and bring standing and edges up to date.

    `emptied` are pairs that lost a claim. `filers` gives, for each company that gained or lost a document that can end
    claims, a date: claims superseded before it cannot change.
    """
    changed = emptied | {claim["pair"] for claim in new}
    exposed = transaction.each("claims.exposed", ({"filer": filer, "since": since} for filer, since in filers.items()))
    stored = transaction.each("claims.of_pairs", changed.union(exposed))
    pairs = defaultdict(list)
    for claim in (*stored, *new):
        pairs[claim["pair"]].append(claim)
    companies = {c["object"] for c in (*stored, *new) if c["type"] in timeline.ROLES}
    companies |= {c["filer"] for c in (*stored, *new) if "filer" in c}
    filings = defaultdict(list)
    for filing in transaction.each("claims.filings", companies):
        if timeline.ends_claims(filing):
            filings[filing["filer"]].append(filing)

    updates = []
    for key, claims in pairs.items():
        for claim in claims:
            current, superseded = timeline.standing(claim, claims, filings)
            if "current" in claim and (claim["current"], claim.get("superseded")) != (current, superseded):
                updates.append({"id": claim["id"], "current": current, "superseded": superseded})
                changed.add(key)
            claim |= {"current": current, "superseded": superseded}
    transaction.each("claims.put", new)
    transaction.each("claims.update", updates)
    outdated = changed & emptied.union(claim["pair"] for claim in stored)
    transaction.each("claims.drop_edges", (key.split("|") for key in outdated))
    transaction.each("claims.put_edges", filter(None, (timeline.edge(pairs[key]) for key in changed if key in pairs)))

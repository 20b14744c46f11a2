"""Results from a report's inline XBRL facts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from filingraph.ingestion.document import Document, Fact
from filingraph.ingestion.extract.earnings.metrics import Span, Stated
from filingraph.ingestion.extract.earnings.segments import most_telling, partition, segment_name
from filingraph.kg.model import Figure

# Each figure's concepts in US GAAP and IFRS, best first. Of revenue's, the largest is the total.
_CONCEPTS = {
    concept: (metric, rank)
    for metric, concepts in {
        "revenue": "Revenues RevenuesNetOfInterestExpense RevenueFromContractWithCustomerExcludingAssessedTax "
        "RevenueFromContractWithCustomerIncludingAssessedTax RegulatedAndUnregulatedOperatingRevenue Revenue "
        "RevenueFromContractsWithCustomers",
        "gross_profit": "GrossProfit",
        "operating_expenses": "OperatingExpenses",
        "operating_income": "OperatingIncomeLoss ProfitLossFromOperatingActivities",
        "net_income": "NetIncomeLoss ProfitLossAttributableToOwnersOfParent ProfitLoss",
        "eps_diluted": "EarningsPerShareDiluted EarningsPerShareBasicAndDiluted DilutedEarningsLossPerShare",
    }.items()
    for rank, concept in enumerate(concepts.split())
}
_AXES = ("StatementBusinessSegmentsAxis", "SegmentsAxis", "ProductOrServiceAxis", "ProductsAndServicesAxis")
_TOTAL = re.compile(r"\btotal\b", re.IGNORECASE)
_Key = tuple[Span, date]


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _key(fact: Fact) -> _Key | None:
    if fact.start is None or fact.end is None:
        return None
    days = (fact.end - fact.start).days
    return ("quarter", fact.end) if 80 <= days <= 120 else ("year", fact.end) if 350 <= days <= 380 else None


def tagged(document: Document) -> tuple[list[Stated], str]:
    """The figures that the report shows, and their currency."""
    facts = [
        (fact, key)
        for fact in document.facts
        if fact.block is not None and _local(fact.concept) in _CONCEPTS and isinstance(fact.value, float)
        if fact.concept.startswith(("us-gaap:", "ifrs-full:")) and (key := _key(fact))
    ]
    if not facts:
        return [], "USD"
    # A translation for the reader's convenience covers one year only.
    [(currency, _)] = Counter((fact.unit or "").partition("/")[0] for fact, _ in facts).most_common(1)
    found: list[tuple[Fact, Stated]] = []
    for fact, key in facts:
        block = document.blocks[fact.block or 0]
        metric, rank = _CONCEPTS[_local(fact.concept)]
        if block.cells and (fact.unit or "").partition("/")[0] == currency:
            found.append(
                (fact, Stated(Figure(metric, float(fact.value), block.text, block.passage), "gaap", *key, rank))
            )
    whole = [(document.blocks[fact.block or 0].table, one) for fact, one in found if not fact.members]
    statement = _income_statement(whole)
    revenue: dict[_Key, Stated] = {}
    for table, one in sorted(whole, key=lambda pair: (pair[1].rank == 1, pair[1].figure.value)):
        if table in statement and one.figure.metric == "revenue":
            revenue[one.span, one.end] = one
    if _is_partial(document, statement, revenue):
        revenue = {}
    others = [(table, one) for table, one in whole if one.figure.metric != "revenue"]
    firsts = {
        (one.figure.metric, one.span, one.end, one.rank): one
        for _, one in sorted(others[::-1], key=lambda p: p[0] in statement)
    }
    return [*revenue.values(), *firsts.values(), *_segments(found, revenue)], currency


def _income_statement(whole: list[tuple[int | None, Stated]]) -> set[int | None]:
    """The tables that have revenue and the most other figures."""
    metrics: dict[int | None, set[str]] = defaultdict(set)
    for table, one in whole:
        metrics[table].add(one.figure.metric)
    sizes = {table: len(names) for table, names in metrics.items() if "revenue" in names and len(names) > 1}
    return {table for table, size in sizes.items() if size == max(sizes.values())}


def _is_partial(document: Document, statement: set[int | None], revenue: dict[_Key, Stated]) -> bool:
    """A bank, an insurer or a landlord tags only its fees as revenue from contracts, and its total otherwise."""
    if not revenue or any(one.rank < 2 or _TOTAL.search(one.figure.quote) for one in revenue.values()):
        return False
    labels = (block.cells[0].lower() for block in document.blocks if block.cells and block.table in statement)
    return any(
        re.match(r"total (?:\w+ ){0,2}revenues?\b|net interest income|total non-?interest income", label)
        and "cost" not in label
        for label in labels
    )


def _segments(found: list[tuple[Fact, Stated]], revenue: dict[_Key, Stated]) -> Iterator[Stated]:
    by_axis: dict[str, dict[tuple[str, _Key], Stated]] = defaultdict(dict)
    for fact, one in found:
        members = [pair for pair in fact.members if _local(pair[1]) != "OperatingSegmentsMember"]
        if one.figure.metric == "revenue" and len(members) == 1:
            by_axis[_local(members[0][0])].setdefault((_local(members[0][1]), (one.span, one.end)), one)
    if not revenue:
        return
    own = min(revenue, key=lambda key: (-key[1].toordinal(), key[0]))
    splits = []
    for axis in _AXES:
        rows = [((axis, member), one.figure.value) for (member, key), one in by_axis[axis].items() if key == own]
        splits.append(
            partition([row for row in rows if row[1] != revenue[own].figure.value], revenue[own].figure.value)
        )
    for axis, member in most_telling(splits):
        for (name, _), one in by_axis[axis].items():
            if name == member:
                yield replace(one, figure=replace(one.figure, segment=_member_name(member, one.figure.quote)), rank=0)


def _member_name(member: str, row: str) -> str:
    """The row's label where it is the member's name, since it has the company's own spelling."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", member.removesuffix("Member"))
    name, label = segment_name(words.replace(" And ", " and ")), segment_name(row.partition(" | ")[0])
    return label if label[:4].lower() == name[:4].lower() else name

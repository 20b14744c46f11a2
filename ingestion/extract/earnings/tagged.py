"""Results from a report's inline XBRL facts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from filingraph.ingestion.document import CELL_SEPARATOR, Document, Fact
from filingraph.ingestion.extract.earnings.metrics import Span, Stated, named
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
        "net_income": "NetIncomeLoss ProfitLossAttributableToOwnersOfParent "
        "NetIncomeLossAvailableToCommonStockholdersBasic ProfitLoss",
        "eps_diluted": "EarningsPerShareDiluted EarningsPerShareBasicAndDiluted DilutedEarningsLossPerShare",
    }.items()
    for rank, concept in enumerate(concepts.split())
}
_AXES = ("StatementBusinessSegmentsAxis", "SegmentsAxis", "ProductOrServiceAxis", "ProductsAndServicesAxis")
_TOTAL = re.compile(r"\btotal\b", re.IGNORECASE)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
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
    # EPS may follow the statement in a table of its own. Other figures in the notes may be something else's.
    others = [
        one
        for table, one in whole
        if one.figure.metric != "revenue"
        and (table in statement or not statement or one.figure.metric == "eps_diluted")
    ]
    return [*revenue.values(), *others, *_segments(found, revenue)], currency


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
    chosen = most_telling(splits)
    labels = [by_axis[axis][member, own].figure.quote.partition(CELL_SEPARATOR)[0] for axis, member in chosen]
    for (axis, member), label in zip(chosen, labels, strict=True):
        # What readers see counts for more than the tag, unless the row is just "Revenue" under the segment's name.
        generic = (
            labels.count(label) > 1 or named(label) or len(label) > 60 or not any(map(str.isalpha, segment_name(label)))
        )
        name = segment_name(
            _WORD_BREAK.sub(" ", member.removesuffix("Member")).replace(" And ", " and ") if generic else label
        )
        for (other, _), one in by_axis[axis].items():
            if other == member:
                yield replace(one, figure=replace(one.figure, segment=name), rank=0)

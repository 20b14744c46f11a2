"""Which consensus to believe, and whether it is on the same basis as the results."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from filingraph.kg.model import Earnings
from filingraph.retrieval.market.comparison import change
from filingraph.retrieval.market.moves import is_split
from filingraph.retrieval.market.records import Record
from filingraph.retrieval.market.types import Estimate, Event, Line, Results, Value


def by_preference(records: Iterable[Record]) -> list[list[Record]]:
    """Each source's records, best source first: one that estimates revenue too, names its quarters, and is newer."""
    sources: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        sources[record.doc].append(record)

    def rank(own: list[Record]) -> tuple[bool, bool, int, str, str]:
        last = max(record.earnings.reported or record.earnings.end or date.min for record in own)
        revenue = any(record.number("revenue") for record in own)
        return not revenue, not any(r.earnings.end for r in own), -last.toordinal(), own[0].source, own[0].doc

    return sorted(sources.values(), key=rank)


def _distance(one: Earnings, event: Event) -> int | None:
    """How many days a row is from the event, if it is about it. Vendors round a quarter's end to the month's."""
    if one.reported and (days := abs((one.reported - event.day).days)) <= 3:
        return days
    if one.end and event.end and (days := abs((one.end - event.end).days)) <= 20:
        return 4 + days
    return None


def estimates_for(records: Iterable[Record], event: Event) -> list[Estimate]:
    """Every estimate of the event's quarter, best first."""
    found = []
    for own in by_preference(records):
        near = [(days, r) for r in own if (days := _distance(r.earnings, event)) is not None]
        for _, record in sorted(near, key=lambda pair: (pair[0], pair[1].earnings.figures[0].quote)):
            found.append(
                Estimate(
                    cite=record.cite(record.earnings.figures[0]),
                    eps=record.number("eps_diluted"),
                    revenue=record.number("revenue"),
                    reported_eps=record.number("reported_eps"),
                    reported_revenue=record.number("reported_revenue"),
                )
            )
    return found


def vendor_estimates(earnings: Iterable[Earnings], vendor: str, event: Event) -> list[Estimate]:
    return estimates_for((Record(one, "", vendor) for one in earnings), event)


def _expected(actual: Value, number: float, estimate: Estimate) -> Line:
    against = actual.model_copy(update={"value": number, "cite": estimate.cite})
    return Line(actual=actual, consensus=change(actual, against, "consensus"))


def _revenue(results: Results, estimate: Estimate) -> Line | None:
    line = results.line("revenue")
    if not line or not estimate.revenue or not 0.33 < line.actual.value / estimate.revenue < 3:
        return None  # another unit or currency
    if estimate.reported_revenue and abs(line.actual.value / estimate.reported_revenue - 1) > 0.005:
        return None  # the source means something else by revenue
    return _expected(line.actual, estimate.revenue, estimate)


def _eps(results: Results, estimate: Estimate) -> Line | None:
    """The source's own record of the result shows which EPS it estimated, and on which side of a split."""
    actuals = [line.actual for basis in ("non_gaap", "gaap") if (line := results.line("eps_diluted", basis))]
    expected, recorded = estimate.eps, estimate.reported_eps
    if expected is None or not actuals:
        return None
    if recorded is None:
        close = abs(expected - actuals[0].value) <= max(0.02, 0.35 * abs(actuals[0].value))
        return _expected(actuals[0], expected, estimate) if close else None
    if expected * recorded > 0 and abs(expected - recorded) > 0.5 and not 1 / 3 < expected / recorded < 3:
        return None  # the row itself is half restated
    if same := next((actual for actual in actuals if abs(actual.value - recorded) < 0.0051), None):
        return _expected(same, expected, estimate)
    split = [a for a in actuals if recorded and is_split(a.value / recorded, 0.0051 / abs(recorded))]
    if split and (len(split) == 1 or split[0].basis == "non_gaap"):
        restated = split[0].model_copy(update={"metric": "eps_restated", "value": recorded, "cite": estimate.cite})
        return _expected(restated, expected, estimate)
    return None


def with_consensus(results: Results, estimates: Sequence[Estimate]) -> Results:
    """The results with the first estimates of revenue and of EPS that are on their basis."""
    revenue = next(filter(None, (_revenue(results, estimate) for estimate in estimates)), None)
    per_share = [(line, estimate) for estimate in estimates if (line := _eps(results, estimate))]
    eps, used = per_share[0] if per_share else (None, None)
    lines, notes, missing = list(results.lines), list(results.notes), list(results.missing)
    sources = []
    for found in (revenue, eps):
        if found and found.consensus:
            sources.append(found.consensus.against.cite.source)
            lines = [
                x.model_copy(update={"consensus": found.consensus}) if x.actual == found.actual else x for x in lines
            ]
    if eps and eps.actual.metric == "eps_restated":
        lines.insert(sum(line.actual.segment is None for line in lines), eps)
        notes.append("The consensus source restates EPS for a later split, so it is compared with its own record only.")
    if eps and used and used.reported_eps is None:
        notes.append(
            "The consensus source has no record of this result, so its estimate may be out of date, "
            "and its basis is assumed."
        )
    if not eps:
        refused = results.lines and any(estimate.eps is not None for estimate in estimates)
        missing.append("an EPS consensus on the basis of the reported figure" if refused else "consensus for EPS")
    if not revenue:
        missing.append("consensus for revenue")
    update = {"lines": tuple(lines), "notes": tuple(notes), "missing": tuple(missing)}
    return results.model_copy(update=update | {"consensus_source": " and ".join(dict.fromkeys(sources)) or None})

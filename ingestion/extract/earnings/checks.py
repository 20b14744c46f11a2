"""A missing figure is better than a wrong one: what a document states twice must agree, and its figures must fit."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from filingraph.ingestion.extract.earnings.metrics import Basis, Span, Stated
from filingraph.kg.model import Figure, Passage

Periods = dict[tuple[Span, date, Basis], list[Figure]]
_MARGINS = {"gross_margin": "gross_profit", "operating_margin": "operating_income"}


def _agree(first: Figure, other: Figure, tolerance: float) -> bool:
    gap = abs(first.value - other.value)
    return gap <= (0.51 if first.metric.endswith("margin") else tolerance * abs(first.value))


def agreed(found: Iterable[Stated], tolerance: float = 0.005) -> Periods:
    """Each figure as first stated, unless another statement of it differs by more than rounding."""
    groups: dict[tuple[Span, date, Basis, str, str | None], list[Stated]] = defaultdict(list)
    for one in found:
        groups[one.span, one.end, one.basis, one.figure.metric, one.figure.segment].append(one)
    periods: Periods = defaultdict(list)
    for (span, end, basis, _, _), group in groups.items():
        best = min(one.rank for one in group)
        first, *rest = (one.figure for one in group if one.rank == best)
        if all(_agree(first, other, tolerance) for other in rest):
            periods[span, end, basis].append(first)
    return periods


def _whole(figures: list[Figure]) -> dict[str, Figure]:
    return {figure.metric: figure for figure in figures if not figure.segment}


def consistent(periods: Periods, passages: list[Passage]) -> Periods:
    """Results without what contradicts the rest, and with the margins that they imply."""
    result: Periods = {}
    for (span, end, basis), figures in periods.items():
        own = _whole(figures)
        revenue = _whole(periods.get((span, end, "gaap"), [])).get("revenue")
        value = {metric: figure.value for metric, figure in own.items()}
        wrong = set()
        # Some companies' "operating expenses" include the cost of sales.
        gap = value.get("gross_profit", 0) - value.get("operating_expenses", 0) - value.get("operating_income", 0)
        if "gross_profit" not in value or abs(gap) > 0.1 * abs(value.get("operating_expenses", 0)):
            wrong.add("operating_expenses")
        if value.get("net_income", 0) * value.get("eps_diluted", 0) < 0:
            wrong |= {"net_income", "eps_diluted"}
        derived = []
        for margin, profit in _MARGINS.items():
            if not revenue or revenue.value <= 0 or profit not in own:
                continue
            implied = 100 * value[profit] / revenue.value
            if implied > 100 or abs(implied - value.get(margin, implied)) > 1:
                wrong |= {margin, profit}
            elif margin not in own and implied > -1000 and (quote := _both(revenue, own[profit], passages)):
                derived.append(Figure(margin, round(implied, 1), quote, revenue.passage))
        if kept := [figure for figure in figures if figure.segment or figure.metric not in wrong] + derived:
            result[span, end, basis] = kept
    return result


def _both(revenue: Figure, profit: Figure, passages: list[Passage]) -> str | None:
    """The rows from revenue down to a profit, where one passage holds them."""
    text = passages[revenue.passage].text
    start, end = text.find(revenue.quote), text.find(profit.quote)
    return text[start : end + len(profit.quote)] if revenue.passage == profit.passage and 0 <= start < end else None


def plausible(guided: Periods, actual: Periods, end: date) -> Periods:
    """Guidance without a revenue that is far from the quarter's, which is a segment's or another period's."""
    revenue = _whole(actual.get(("quarter", end, "gaap"), [])).get("revenue")

    def fits(figure: Figure, span: Span) -> bool:
        if figure.metric != "revenue" or not revenue or revenue.value <= 0:
            return True
        return 0.5 <= figure.value / revenue.value / (4 if span == "year" else 1) <= 2

    return {key: kept for key, figures in guided.items() if (kept := [f for f in figures if fits(f, key[0])])}

"""A period's results against the quarter before, the year before and the company's own guidance."""

from collections.abc import Iterable
from datetime import date, timedelta

from filingraph.retrieval.market.records import Record
from filingraph.retrieval.market.types import METRICS, Change, Event, Line, Results, Value, Verdict

_DAYS = {"quarter": 91, "year": 365}
_SLACK = timedelta(24)  # a 52/53-week calendar, or one with a sixteen-week quarter
_Key = tuple[str, str, str | None]


def change(actual: Value, against: Value, of: str) -> Change:
    gap = actual.value - against.value
    margin = actual.metric.endswith("margin")
    amount = gap if margin else 100 * gap / against.value if min(actual.value, against.value) > 0 else None
    level = abs(gap) < 0.005 if actual.metric.startswith("eps") else amount is not None and abs(amount) < 0.05
    verdict: Verdict = "in line" if level or not gap else "above" if gap > 0 else "below"
    if against.low is not None and against.high is not None and against.low <= actual.value <= against.high:
        verdict = "within"
    return Change(against=against, of=of, amount=amount, unit="points" if margin else "percent", verdict=verdict)


def _near(day: date | None, target: date) -> bool:
    return day is not None and abs(day - target) <= _SLACK


def _by_key(records: Iterable[Record]) -> dict[_Key, Value]:
    """Each figure from the first record that has it."""
    values: dict[_Key, Value] = {}
    for record in records:
        for value in record.values():
            values.setdefault((value.metric, value.basis, value.segment), value)
    return values


def _share_count(records: Iterable[Record], doc: str) -> float | None:
    """How many shares a document's EPS stands on. It jumps at a split."""
    counts = [
        (record.earnings.end or date.min, income / eps)
        for record in records
        if record.doc == doc and record.earnings.kind == "actual"
        if (income := record.number("net_income")) and (eps := record.number("eps_diluted")) and abs(eps) >= 0.03
    ]
    return max(counts)[1] if counts else None


def compare(event: Event, records: list[Record], until: date, span: str = "quarter") -> Results:
    """The event's results, from its own documents and from those that were public by `until`."""
    usable = [r for r in records if r.doc in event.docs or (r.day is not None and r.day <= until)]
    # Its own documents first, since they restate earlier periods on today's basis; then the latest.
    order = {doc: at for at, doc in enumerate(event.docs)}
    usable.sort(
        key=lambda r: (
            order.get(r.doc, len(order)),
            -(r.day or date.min).toordinal(),
            r.doc,
            r.earnings.span != "quarter",
        )
    )
    spanned = [record for record in usable if record.earnings.span == span]
    end = event.end or event.day

    def actual(day: date) -> dict[_Key, Value]:
        return _by_key(r for r in spanned if r.earnings.kind == "actual" and _near(r.earnings.end, day))

    start = end - timedelta(_DAYS[span])
    guided = (
        record
        for record in spanned
        if record.earnings.kind == "guidance" and record.doc not in order and _near(record.earnings.start, start)
    )
    others = {
        "prior_quarter": actual(start) if span == "quarter" else {},
        "prior_year": actual(end - timedelta(365)),
        "guidance": _by_key(guided),
    }
    lines, notes = [], []
    own = actual(end)
    # Two documents may split revenue in two ways, and only one's parts add up.
    split_by = next((value.cite.doc for value in own.values() if value.segment), None)
    for key, value in own.items():
        if value.segment and value.cite.doc != split_by:
            continue
        changes = {}
        for name, values in others.items():
            if key in values and _comparable(value, values[key], usable, event, guidance=name == "guidance"):
                changes[name] = change(value, values[key], name)
            elif key in values and value.metric == "eps_diluted" and value.basis == "gaap":
                notes.append(f"EPS is not compared with the {name.replace('_', ' ')}, which may predate a stock split.")
        lines.append(Line(actual=value, **changes))
    new = [record for record in usable if record.earnings.kind == "guidance" and record.doc in order]
    outlook = [
        v for span in _DAYS for v in sorted(_by_key(r for r in new if r.earnings.span == span).values(), key=_place)
    ]
    lines.sort(key=lambda line: _place(line.actual))
    return Results(
        event=event,
        span=span,
        lines=tuple(lines),
        outlook=tuple(outlook),
        missing=_missing(event, lines, span),
        notes=tuple(notes),
    )


def _place(value: Value) -> tuple[bool, float, int, str]:
    """Company-wide figures in the order of an income statement, then segments by size."""
    return bool(value.segment), -value.value if value.segment else 0, list(METRICS).index(value.metric), value.basis


def _comparable(value: Value, other: Value, records: list[Record], event: Event, *, guidance: bool) -> bool:
    if value.currency != other.currency:
        return False
    if value.cite.doc == other.cite.doc or {value.cite.doc, other.cite.doc} <= set(event.docs):
        return True
    if not guidance and (value.basis == "non_gaap" or value.segment):
        return False  # companies redefine both, and only a document's own comparatives are restated
    if value.metric != "eps_diluted":
        return True
    now, then = _share_count(records, value.cite.doc), _share_count(records, other.cite.doc)
    return bool(now and then and 0.82 < now / then < 1.22)


def _missing(event: Event, lines: list[Line], span: str) -> tuple[str, ...]:
    if not lines:
        return (f"the earnings release of {event.day}",)
    wanted = {
        "the prior quarter's results": span != "quarter" or any(line.prior_quarter for line in lines),
        "the prior year's results": any(line.prior_year for line in lines),
        "the company's earlier guidance for the period": span != "quarter" or any(line.guidance for line in lines),
    }
    return tuple(what for what, found in wanted.items() if not found)

"""A company's earnings events, found from its releases."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from typing import TYPE_CHECKING

from filingraph.retrieval.market.estimates import by_preference
from filingraph.retrieval.market.records import Record, read, records
from filingraph.retrieval.market.trading_days import call_time, timing_at
from filingraph.retrieval.market.types import Event

if TYPE_CHECKING:
    from filingraph.kg.store import Store


def latest(found: Iterable[Record], span: str) -> list[Record]:
    """Of one document's records, those of its own period, as against the earlier ones that it compares with."""
    actual = [r for r in found if r.earnings.kind == "actual" and r.earnings.span == span and r.earnings.end]
    end = max((r.earnings.end for r in actual if r.earnings.end), default=None)
    return [record for record in actual if record.earnings.end == end]


def event_of(store: Store, company: str, own: list[Record], day: date, docs: Iterable[str]) -> Event:
    [entity] = read(store, "company", company=company)
    dated = next((record.earnings for record in own if record.earnings.fiscal_year), own[0].earnings)
    return Event(
        company=company,
        name=entity["name"],
        ticker=entity["ticker"],
        day=day,
        end=dated.end,
        fiscal_year=dated.fiscal_year,
        fiscal_quarter=dated.fiscal_quarter,
        span=dated.span,
        docs=tuple(docs),
    )


def _announced(store: Store, company: str) -> list[tuple[list[Record], date]]:
    """Each quarter's announcement, oldest first: the records of its documents, and its day."""
    by_doc: dict[str, list[Record]] = defaultdict(list)
    for record in records(store, company):
        if record.in_release and record.day:
            by_doc[record.doc].append(record)
    by_quarter: dict[date | None, list[Record]] = defaultdict(list)
    for found in by_doc.values():
        for record in latest(found, "quarter"):
            by_quarter[record.earnings.end].append(record)
    announced = []
    for own in by_quarter.values():
        # A warning ahead of the results gives no EPS, and a correction comes later.
        day = min(r.day for r in [r for r in own if r.number("eps_diluted") is not None] or own if r.day)
        announced.append(([record for record in own if record.day == day], day))
    for best in by_preference(records(store, company, consensus=True))[:1]:
        announced += [
            ([record], record.day)
            for record in best
            if record.day
            and record.earnings.end
            and record.number("reported_eps") is not None
            and all(abs((record.day - day).days) > 30 for _, day in announced)
        ]
    return sorted(announced, key=lambda pair: pair[1])


def _event(store: Store, company: str, own: list[Record], day: date) -> Event:
    own = sorted(own, key=lambda record: record.doc)
    return event_of(store, company, own, day, dict.fromkeys(record.doc for record in own if record.in_release))


def timed(store: Store, event: Event) -> Event:
    """With its time of day, where EDGAR's acceptance or the release's call gives one."""
    day = event.day
    moments = (datetime.fromisoformat(row["accepted"][:19]) for row in read(store, "acceptance", docs=list(event.docs)))
    accepted = min((moment for moment in moments if moment.date() == day), default=None)
    calls = (call_time(row["text"], day) for row in read(store, "calls", docs=list(event.docs)))
    call = next(filter(None, calls), None)
    # Both are times by which the release was out. An 8-K may follow its morning call by hours.
    if accepted and not (call and call < accepted and timing_at(call) != timing_at(accepted)):
        moment, source = accepted, "EDGAR accepted the release at"
    elif call:
        moment, source = call, "the release sets the call for"
    else:
        return event
    return event.model_copy(update={"timing": timing_at(moment), "timing_source": f"{source} {moment:%H:%M} Eastern"})


def events(store: Store, company: str, until: date | None = None) -> list[Event]:
    """The company's announcements up to a day, oldest first. `timed` adds the time of day."""
    return [_event(store, company, own, day) for own, day in _announced(store, company) if not until or day <= until]

"""Results, consensus and reactions from what is loaded in the graph."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from filingraph.retrieval.market.announcements import event_of, latest
from filingraph.retrieval.market.comparison import compare
from filingraph.retrieval.market.estimates import estimates_for
from filingraph.retrieval.market.records import read, records
from filingraph.retrieval.market.types import Estimate, Event, Results

if TYPE_CHECKING:
    from filingraph.kg.store import Store


def results(store: Store, event: Event, until: date | None = None) -> Results:
    """The event's results and outlook, using nothing made public after `until` (by default, the event's day)."""
    return compare(event, records(store, event.company), until or event.day)


def report_results(store: Store, doc: str) -> Results | None:
    """A report's own figures, with the non-GAAP figures and the outlook of the release for the same period."""
    filings = read(store, "filer", doc=doc)
    if not filings or not (company := filings[0]["filer"]):
        return None
    found = records(store, company)
    span = "year" if filings[0]["annual"] else "quarter"
    if not (own := latest((record for record in found if record.doc == doc), span)):
        return None
    day = own[0].day or date.fromisoformat(filings[0]["dated"])
    releases = {
        r.doc for r in found if r.in_release and r.earnings.end == own[0].earnings.end and r.day and r.day <= day
    }
    return compare(event_of(store, company, own, day, [doc, *sorted(releases - {doc})]), found, day, span)


def file_estimates(store: Store, event: Event) -> list[Estimate]:
    """The loaded estimates of the event's quarter, best first."""
    return estimates_for(records(store, event.company, consensus=True), event)

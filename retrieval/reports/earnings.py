"""The earnings branch of a brief, but for the consensus, which has sources of its own."""

from datetime import date, timedelta
from typing import TYPE_CHECKING

from pydantic import BaseModel

from filingraph.retrieval import market
from filingraph.retrieval.market.types import Event, Results
from filingraph.retrieval.reports import call
from filingraph.retrieval.reports.call import Call

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

LONGEST_QUARTER = timedelta(120)


class Earnings(BaseModel):
    results: Results
    previous: Results | None  # the quarter before, as it was announced
    call: Call | None


def gather(retriever: "Retriever", event: Event, as_of: date | None) -> Earnings:
    store = retriever.store
    results, previous = market.results(store, event), None
    earlier = next(reversed(market.events(store, event.company, event.day - timedelta(1))), None)
    if earlier and earlier.end and event.end and event.end - earlier.end < LONGEST_QUARTER:
        previous = market.with_consensus(market.results(store, earlier), market.file_estimates(store, earlier))
    guided = [value.cite.quote for value in results.outlook]
    return Earnings(results=results, previous=previous, call=call.of_event(retriever, event, guided, as_of))

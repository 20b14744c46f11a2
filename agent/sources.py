"""Asking the approved market data sources in order, one attempt at a time."""

from dataclasses import replace
from datetime import date
from time import sleep
from typing import TYPE_CHECKING, Self

from pydantic import BaseModel

from filingraph.errors import EmptySourceError, SourceError, TransientSourceError
from filingraph.kg.model import PriceSeries
from filingraph.retrieval import market
from filingraph.retrieval.market.moves import preferred
from filingraph.retrieval.market.types import Event, Reaction, Results
from filingraph.settings import Settings

if TYPE_CHECKING:
    from filingraph.kg.store import Store

MOST_ATTEMPTS = 3
MOST_PEERS = 6  # a vendor's free key allows few requests a day


def back_off(attempt: int, settings: Settings) -> None:
    if attempt > 1:
        sleep(settings.retry_seconds * 2 ** (attempt - 2))


class Attempt(BaseModel, frozen=True):
    """Which source is asked next. With none left, the branch has ended."""

    sources: tuple[str, ...]
    number: int = 1
    failures: tuple[str, ...] = ()

    def after(self, error: SourceError | None) -> Self:
        if error is None:
            return self.model_copy(update={"sources": ()})
        if isinstance(error, TransientSourceError) and self.number < MOST_ATTEMPTS:
            return self.model_copy(update={"number": self.number + 1})
        failure = f"{self.sources[0]}: {str(error).rstrip('.')}" + f" ({self.number} attempts)" * (self.number > 1)
        return type(self)(sources=self.sources[1:], failures=(*self.failures, failure))

    def gap(self, what: str) -> str:
        why = "; ".join(self.failures) or "market_sources names none"
        return f"{what}. No source is left ({why}). Ingest a file that has this, then retry."


class Prices(BaseModel, frozen=True):
    """The series found so far, by ticker. They stay in the run and are never written to the graph."""

    attempt: Attempt
    benchmark: str
    peers: dict[str, str]  # tickers by name
    series: dict[str, PriceSeries] = {}

    def reaction(self, event: Event) -> Reaction | None:
        def of(ticker: str | None) -> list[PriceSeries]:
            return [self.series[ticker]] if ticker in self.series else []

        peers = {name: of(ticker) for name, ticker in self.peers.items()}
        return market.reaction(event, of(event.ticker), of(self.benchmark), peers)


def wanted_prices(store: "Store", peers: dict[str, str]) -> Prices:
    """Of many competitors, those whose prices are loaded come first."""
    settings = store.settings
    chosen = sorted(peers.items(), key=lambda peer: not market.file_prices(store, peer[1]))[:MOST_PEERS]
    attempt = Attempt(sources=tuple(settings.market_sources))
    return Prices(attempt=attempt, benchmark=settings.benchmark.upper(), peers=dict(chosen))


def ask_prices(store: "Store", event: Event, prices: Prices, as_of: date | None) -> tuple[Prices, SourceError | None]:
    """Ask the current source for every ticker that is still lacking."""
    series, error = dict(prices.series), None
    wanted = dict.fromkeys([event.ticker or event.name, prices.benchmark, *prices.peers.values()])
    back_off(prices.attempt.number, store.settings)
    try:
        if not event.ticker:
            raise EmptySourceError(f"{event.name} has no known ticker")
        for ticker in wanted:
            if ticker not in series and (found := _series(store, prices.attempt.sources[0], ticker, event, as_of)):
                series[ticker] = found
        if lacking := [ticker for ticker in wanted if ticker not in series]:
            raise EmptySourceError(f"no closes for {', '.join(lacking)} in that session")
    except SourceError as failure:
        error = failure
    return prices.model_copy(update={"series": series, "attempt": prices.attempt.after(error)}), error


def _series(store: "Store", source: str, ticker: str, event: Event, as_of: date | None) -> PriceSeries | None:
    start, end = market.price_window(event)
    if source == "files":
        found = market.file_prices(store, ticker)
    else:
        from filingraph.ingestion.vendors import vendor

        try:
            found = [vendor(source, store.settings).prices(ticker, start, end)]
        except EmptySourceError:
            return None
    cut = (_between(one, start, min(end, as_of or end)) for one in preferred(found))
    return next((one for one in cut if market.move([one], event)), None)


def _between(series: PriceSeries, start: date, end: date) -> PriceSeries:
    part = slice(sum(day < start for day in series.dates), sum(day <= end for day in series.dates))
    return replace(series, dates=series.dates[part], closes=series.closes[part], volumes=series.volumes[part])


def ask_consensus(store: "Store", results: Results, attempt: Attempt) -> tuple[Results, SourceError | None]:
    """The results with the current source's consensus, or as they were and why."""
    event, source = results.event, attempt.sources[0]
    back_off(attempt.number, store.settings)
    if source == "files" or not event.ticker:
        estimates = market.file_estimates(store, event) if source == "files" else []
    else:
        from filingraph.ingestion.vendors import vendor

        client = vendor(source, store.settings)
        try:
            estimates = market.vendor_estimates(client.consensus(event.ticker), client.name, event)
        except SourceError as error:
            return results, error
    compared = market.with_consensus(results, estimates)
    if compared.consensus_source:
        return compared, None
    why = "no estimate on the basis of the reported figures" if estimates else "no estimate for that quarter"
    return results, EmptySourceError(why)

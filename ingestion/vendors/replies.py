"""Vendors' replies are read as their downloads are, by the table reader."""

from dataclasses import replace
from datetime import date

from filingraph.errors import EmptySourceError, InputError, SourceError, TransientSourceError
from filingraph.ingestion.document import Hints, Source
from filingraph.ingestion.tables import read_market_file
from filingraph.kg.model import Earnings, Extraction, PriceSeries


def check_status(vendor: str, status: int) -> None:
    if status == 429:
        raise TransientSourceError(f"{vendor} is throttling requests (HTTP 429). Try again later.")
    if status >= 500 or status == 408:
        raise TransientSourceError(f"{vendor} failed on its side (HTTP {status}). Try again later.")


def nothing(vendor: str, what: str, ticker: str) -> EmptySourceError:
    return EmptySourceError(f"{vendor} has no {what} for {ticker}. Load a file that has them.")


def _read(vendor: str, file: str, table: bytes, ticker: str) -> list[Extraction]:
    try:
        return read_market_file(Source(file, table, Hints(ticker=ticker))) or []
    except InputError:
        # The reader's message quotes the reply, which may repeat a key.
        raise SourceError(f"{vendor}'s reply for {ticker} could not be read. Use another source.") from None


def prices_in(vendor: str, basis: str, file: str, table: bytes, ticker: str, start: date, end: date) -> PriceSeries:
    for out in _read(vendor, file, table, ticker):
        for series in out.prices:
            if kept := [at for at, day in enumerate(series.dates) if start <= day <= end]:
                days = slice(kept[0], kept[-1] + 1)
                cut = replace(
                    series, dates=series.dates[days], closes=series.closes[days], volumes=series.volumes[days]
                )
                return replace(cut, vendor=vendor, basis=basis, source="")
    raise nothing(vendor, f"prices from {start} to {end}", ticker)


def consensus_in(vendor: str, file: str, table: bytes, ticker: str) -> list[Earnings]:
    if found := [one for out in _read(vendor, file, table, ticker) for one in out.earnings]:
        return found
    raise nothing(vendor, "estimates", ticker)

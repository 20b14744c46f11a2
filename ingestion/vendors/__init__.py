"""Market data vendors. None is asked unless `market_sources` names it, and each is told only a ticker and dates."""

from datetime import date
from typing import Protocol

from filingraph.errors import InputError
from filingraph.kg.model import Earnings, PriceSeries
from filingraph.settings import Settings


class Vendor(Protocol):
    """A call makes one attempt. It returns something, or raises the `SourceError` that says what to do next."""

    name: str

    def prices(self, ticker: str, start: date, end: date) -> PriceSeries:
        """Daily closes from `start` to `end`, both included."""

    def consensus(self, ticker: str) -> list[Earnings]:
        """Past quarters' estimates, with the results as the vendor recorded them."""


def vendor(name: str, settings: Settings) -> Vendor:
    if name == "yahoo":
        from filingraph.ingestion.vendors.yahoo import Yahoo

        return Yahoo(settings)
    if name == "alphavantage":
        from filingraph.ingestion.vendors.alphavantage import AlphaVantage

        return AlphaVantage(settings)
    raise InputError(f"There is no market data vendor {name!r}. Choose yahoo or alphavantage.")

"""Yahoo, through yfinance: for personal use only, by Yahoo's terms."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any
from urllib.parse import urlsplit

from filingraph.errors import SourceError, TransientSourceError
from filingraph.ingestion.vendors.replies import check_status, consensus_in, nothing, prices_in
from filingraph.kg.model import Earnings, PriceSeries
from filingraph.settings import Settings

_NAME = "Yahoo"


def _session(settings: Settings) -> Any:
    """A session that raises on a failed reply, which yfinance would cache and give to every retry."""
    from curl_cffi.requests import Session

    class Checked(Session):  # type: ignore[misc]
        def request(self, method: str, url: str, *args: Any, **options: Any) -> Any:
            path = urlsplit(url).path
            address = settings.yahoo_url.rstrip("/") + path if settings.yahoo_url else url
            response = super().request(method, address, *args, **options | {"timeout": settings.source_timeout})
            if "/finance/" in path:  # data, as against cookies
                check_status(_NAME, response.status_code)
                if response.status_code == 200 and not response.text.lstrip().startswith("{"):
                    raise TransientSourceError(f"{_NAME} sent a page that is not data. Try again later.")
            return response

    return Checked(impersonate="chrome")


class Yahoo:
    name = _NAME

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def prices(self, ticker: str, start: date, end: date) -> PriceSeries:
        def history(security: Any) -> Any:
            return security.history(start=str(start), end=str(end + timedelta(1)), auto_adjust=False, actions=False)

        return prices_in(self.name, "official", "reply.csv", self._ask(ticker, "prices", history), ticker, start, end)

    def consensus(self, ticker: str) -> list[Earnings]:
        table = self._ask(ticker, "estimates", lambda security: security.get_earnings_history())
        return consensus_in(self.name, "reply.csv", table, ticker)

    def _ask(self, ticker: str, what: str, fetch: Callable[[Any], Any]) -> bytes:
        try:
            import yfinance
        except ImportError as error:
            raise SourceError("Yahoo needs yfinance. Install Filingraph's `yahoo` extra.") from error
        yfinance.config.debug.hide_exceptions = False
        yfinance.set_tz_cache_location(str(self._settings.home / "yahoo"))
        try:
            frame = fetch(yfinance.Ticker(ticker, session=_session(self._settings)))
        except SourceError:
            raise
        except (yfinance.exceptions.YFTickerMissingError, KeyError, TypeError, IndexError) as error:
            raise nothing(self.name, what, ticker) from error
        except Exception as error:
            status = getattr(getattr(error, "response", None), "status_code", 0)
            if status == 404:
                raise nothing(self.name, what, ticker) from error
            if isinstance(error, OSError) and status < 400:
                raise TransientSourceError(f"{self.name} timed out or could not be reached. Try again.") from error
            raise SourceError(f"{self.name} failed ({type(error).__name__}). Use another source.") from error
        if frame.empty:
            raise nothing(self.name, what, ticker)
        return str(frame.to_csv()).encode()

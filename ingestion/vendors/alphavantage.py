"""Alpha Vantage. It reports most failures with status 200, in messages that can repeat the key: none is passed on."""

import json
import logging
import re
from datetime import date, timedelta
from typing import Any

import httpx

from filingraph.errors import EmptySourceError, RejectedKeyError, SourceError, TransientSourceError
from filingraph.ingestion.vendors.replies import check_status, consensus_in, nothing, prices_in
from filingraph.kg.model import Earnings, PriceSeries
from filingraph.settings import Settings

_COMPACT = timedelta(135)  # the short reply holds the last hundred sessions
_REJECTED = "rejected the key. Check FILINGRAPH_ALPHAVANTAGE_KEY."
# The words of each refusal, and what it means. The first that fits decides.
_REFUSALS = (
    (r"per (?:second|minute)|sparingly|burst", TransientSourceError, "is throttling requests. Try again later."),
    (r"per day|daily rate", SourceError, "has answered all of today's requests. Try again tomorrow."),
    (r"premium endpoint|premium feature", SourceError, "keeps this for its paid plans. Load a file instead."),
    (r"api ?key", RejectedKeyError, _REJECTED),
    (r"invalid api call", EmptySourceError, "does not know this ticker. Load a file instead."),
    (r"", SourceError, "refused the request. Use another source."),
)


def _hide_key(record: logging.LogRecord) -> bool:
    """httpx logs each address that it asks, and the key can only be sent in the address."""
    if "apikey=" in (message := record.getMessage()):
        record.msg, record.args = re.sub(r"apikey=[^&\s]*", "apikey=***", message), ()
    return True


class AlphaVantage:
    name = "Alpha Vantage"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        logging.getLogger("httpx").addFilter(_hide_key)

    def prices(self, ticker: str, start: date, end: date) -> PriceSeries:
        size = "compact" if date.today() - start < _COMPACT else "full"
        days = self._ask(function="TIME_SERIES_DAILY", symbol=ticker, outputsize=size).get("Time Series (Daily)")
        return prices_in(self.name, "as_traded", "reply.json", json.dumps({"days": days}).encode(), ticker, start, end)

    def consensus(self, ticker: str) -> list[Earnings]:
        quarters = self._ask(function="EARNINGS", symbol=ticker).get("quarterlyEarnings") or []
        estimated = [q for q in quarters if isinstance(q, dict) and q.get("estimatedEPS") not in (None, "None")]
        if not estimated:
            raise nothing(self.name, "estimates", ticker)
        return consensus_in(self.name, "reply.json", json.dumps(estimated).encode(), ticker)

    def _ask(self, **query: str) -> dict[str, Any]:
        settings = self._settings
        if settings.alphavantage_key is None:
            raise RejectedKeyError(f"{self.name} needs a key. Set FILINGRAPH_ALPHAVANTAGE_KEY.")
        try:
            response = httpx.get(
                f"{settings.alphavantage_url.rstrip('/')}/query",
                params=query | {"apikey": settings.alphavantage_key.get_secret_value()},
                timeout=settings.source_timeout,
            )
        # The causes are dropped, because they hold the request and so the key.
        except (httpx.InvalidURL, httpx.UnsupportedProtocol):
            raise SourceError("The setting alphavantage_url is no web address. Correct it.") from None
        except httpx.TimeoutException:
            raise TransientSourceError(
                f"{self.name} timed out after {settings.source_timeout:g} s. Try again."
            ) from None
        except httpx.HTTPError:
            raise TransientSourceError(f"{self.name} could not be reached. Check the network.") from None
        check_status(self.name, response.status_code)
        if response.status_code in (401, 403):
            raise RejectedKeyError(f"{self.name} {_REJECTED}")
        if response.status_code != 200:
            raise SourceError(f"{self.name} answered HTTP {response.status_code}. Check alphavantage_url.")
        try:
            reply = dict(response.json())
        except (ValueError, TypeError):
            raise TransientSourceError(f"{self.name} sent a page that is not data. Try again later.") from None
        if refusal := reply.get("Error Message") or reply.get("Note") or reply.get("Information"):
            error, advice = next((e, a) for words, e, a in _REFUSALS if re.search(words, str(refusal), re.IGNORECASE))
            raise error(f"{self.name} {advice}")
        return reply

"""Requests to EDGAR on the SEC's terms: say who you are, stay under ten a second, and back off when told to."""

import re
import time
from types import TracebackType
from typing import Any, Self

import httpx

from filingraph.errors import DownloadError, InputError

SECONDS_BETWEEN_REQUESTS = 0.125
BACKOFF_SECONDS = (1.0, 2.0, 4.0, 8.0, 16.0)
LONGEST_WAIT = 60.0
TIMEOUT = httpx.Timeout(60, connect=10)
IDENTITY = re.compile(r"(?=.*\w@[\w-]+\.\w)[ -~]{1,200}")
SET_IDENTITY = 'Set FILINGRAPH_EDGAR_IDENTITY to your name and email, as in "Your Name you@example.com"'
BLOCKED = "EDGAR is limiting requests from your address. A block lasts about ten minutes"
RESUME = "run the command again, and it will fetch only what is missing."


class Client:
    def __init__(self, identity: str | None) -> None:
        identity = (identity or "").strip()
        if not IDENTITY.fullmatch(identity):
            raise InputError(
                f"The SEC requires a name and an email address with each request. {SET_IDENTITY}, in ASCII."
            )
        self._http = httpx.Client(headers={"User-Agent": identity}, timeout=TIMEOUT)
        self._next_request = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._http.close()

    def get(self, url: str) -> httpx.Response | None:
        """The reply, or None if EDGAR has no such file."""
        for backoff in (*BACKOFF_SECONDS, None):
            wait = backoff or 0.0
            try:
                reply = self._paced(url)
            except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
                raise InputError(
                    f"{url} is not a web address. Check the settings edgar_url and edgar_data_url."
                ) from error
            except httpx.RequestError as error:
                problem = f"EDGAR could not be reached ({type(error).__name__}). Check the network"
            else:
                if reply.status_code == httpx.codes.OK:
                    return reply
                if reply.status_code == httpx.codes.NOT_FOUND:
                    return None
                problem = _passing_problem(reply)
                asked = reply.headers.get("Retry-After", "")
                wait = max(wait, float(asked) if asked.isdecimal() else 0)
            if backoff is None or wait > LONGEST_WAIT:
                break
            time.sleep(wait)
        raise DownloadError(f"{problem}; then {RESUME}")

    def json(self, url: str) -> Any:
        reply = self.get(url)
        try:
            return None if reply is None else reply.json()
        except ValueError as error:
            raise DownloadError(
                f"{reply.url.path if reply else url} is not the JSON that EDGAR serves. Check any proxy; then {RESUME}"
            ) from error

    def _paced(self, url: str) -> httpx.Response:
        if (early := self._next_request - time.monotonic()) > 0:
            time.sleep(early)
        self._next_request = time.monotonic() + SECONDS_BETWEEN_REQUESTS
        return self._http.get(url)


def _passing_problem(reply: httpx.Response) -> str:
    """What went wrong, where asking again may help. Raises where it will not."""
    forbidden = reply.status_code == httpx.codes.FORBIDDEN
    if reply.status_code == httpx.codes.TOO_MANY_REQUESTS or (forbidden and "undeclared" not in reply.text.lower()):
        return f"{BLOCKED}: wait"
    if reply.is_server_error:
        return f"EDGAR is not working (HTTP {reply.status_code}). Wait a little"
    if forbidden:
        raise DownloadError(f"EDGAR refused the identity. {SET_IDENTITY}.")
    raise DownloadError(
        f"EDGAR answered HTTP {reply.status_code} for {reply.url.path}. "
        "Check the settings edgar_url and edgar_data_url."
    )

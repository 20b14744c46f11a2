"""Which filings a company has made, from EDGAR's submissions API."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from filingraph.errors import DownloadError, NotFoundError
from filingraph.ingestion.edgar.client import Client
from filingraph.settings import Settings

ACCESSION = re.compile(r"\d{10}-\d\d-\d{6}")
PAGE_NAME = re.compile(r"[\w-]+\.json")
PAGE_SLACK = timedelta(days=7)  # a page can hold filings later than the last date that its entry gives
# Other names of one form: those that EDGAR has used over the years, and those that people use.
SAME_FORM = {
    "10K405": "10K",
    "10KSB": "10K",
    "10KT": "10K",
    "10QSB": "10Q",
    "13F": "13FHR",
    "SC13D": "13D",
    "SCHEDULE13D": "13D",
    "SC13G": "13G",
    "SCHEDULE13G": "13G",
    "PROXY": "DEF14A",
}


@dataclass(frozen=True, slots=True)
class Entry:
    accession: str
    form: str
    filed: date
    period: date | None


@dataclass(frozen=True, slots=True)
class Listing:
    cik: int
    name: str
    ticker: str | None
    sic: int | None
    former_names: tuple[str, ...]
    entries: tuple[Entry, ...]  # oldest first


def listing(client: Client, settings: Settings, company: str, forms: Iterable[str], since: date) -> Listing:
    """The filings of these forms, with their amendments, that were filed on or after `since`."""
    wanted = set(map(_form_key, forms))
    base = f"{settings.edgar_data_url.rstrip('/')}/submissions"
    try:
        cik = int(company) if company.isdecimal() else _cik(client, settings, company)
        profile = client.json(f"{base}/CIK{cik:010}.json")
        if profile is None:
            raise NotFoundError(f"EDGAR has no filer with the CIK {cik}. Check the number, or give a ticker.")
        pages = [profile["filings"]["recent"]]
        for page in profile["filings"].get("files", []):
            if date.fromisoformat(page["filingTo"]) + PAGE_SLACK >= since:
                pages.append(client.json(f"{base}/{_checked(PAGE_NAME, page['name'])}"))
        entries = {
            entry.accession: entry
            for page in pages
            for entry in _entries(page)
            if entry.filed >= since and wanted & {_form_key(entry.form), _form_key(entry.form.removesuffix("/A"))}
        }
        return Listing(
            cik,
            profile["name"],
            next(iter(profile.get("tickers") or []), None),
            int(profile.get("sic") or 0) or None,
            tuple(former["name"] for former in profile.get("formerNames") or []),
            tuple(sorted(entries.values(), key=lambda entry: (entry.filed, entry.accession))),
        )
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise DownloadError(
            f"EDGAR's list of filings for {company} is incomplete or not in its usual shape. Try again later, "
            "and check the settings edgar_url and edgar_data_url."
        ) from error


def _cik(client: Client, settings: Settings, ticker: str) -> int:
    symbol = re.sub(r"[./ ]", "-", ticker.upper())  # BRK.B is BRK-B there
    for row in client.json(f"{settings.edgar_url.rstrip('/')}/files/company_tickers.json").values():
        if row["ticker"] == symbol:
            return int(row["cik_str"])
    raise NotFoundError(
        f"EDGAR lists no ticker {ticker!r}. For a fund manager or a delisted company, give its CIK instead."
    )


def _entries(page: dict[str, Any]) -> Iterator[Entry]:
    columns = (page[name] for name in ("accessionNumber", "form", "filingDate", "reportDate"))
    for accession, form, filed, period in zip(*columns, strict=True):
        yield Entry(
            _checked(ACCESSION, accession),
            form,
            date.fromisoformat(filed),
            date.fromisoformat(period) if period else None,
        )


def _checked(pattern: re.Pattern[str], name: str) -> str:
    """These names become parts of paths."""
    if not pattern.fullmatch(name):
        raise ValueError(name)
    return name


def _form_key(form: str) -> str:
    plain = re.sub(r"[\s-]", "", form.upper()).removeprefix("FORM")
    return SAME_FORM.get(plain, plain)

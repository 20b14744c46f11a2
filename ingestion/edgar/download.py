"""Fetching filings into the cache. Each is its full submission: the header, the form and every exhibit."""

import gzip
import re
import sys
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path

from filelock import FileLock

from filingraph.errors import DownloadError, InputError, NotFoundError
from filingraph.ingestion.document import Hints
from filingraph.ingestion.edgar.client import RESUME, Client
from filingraph.ingestion.edgar.listing import Entry, Listing, listing
from filingraph.ingestion.sources import FileRef
from filingraph.settings import Settings

DEFAULT_FORMS = ("10-K", "20-F", "40-F")
# These stand in the lists of both the holder and the company held, so only the filing can say whose it is.
TWO_SIDED = re.compile(r"[345](?:/A)?$|144|425|SC |SCHEDULE ")


def fetch(
    settings: Settings,
    ticker: str,
    forms: Iterable[str] = (),
    since: date | int | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> list[tuple[FileRef, ...]]:
    """A company's filings since a day or year, oldest first, downloading those that are not in the cache.

    `ticker` may be a CIK. `progress` is told what is being done, how many downloads are done, and of how many.
    """
    ticker = ticker.strip()
    if not ticker:
        raise InputError("The ticker is empty. Give one such as NVDA, or a CIK.")
    if isinstance(since, int) and not 1900 <= since <= 9999:
        raise InputError(f"{since} is not a year. Give one such as 2022, or a date such as 2022-06-30.")
    first = date(since, 1, 1) if isinstance(since, int) else since or date.min
    wanted = [form.strip() for given in forms for form in given.split(",") if form.strip()] or list(DEFAULT_FORMS)
    folder = settings.cache / "edgar"
    with Client(settings.edgar_identity) as client:
        folder.mkdir(parents=True, exist_ok=True)
        # The limit is for an address, so the commands on one machine take turns.
        with FileLock(folder / "download.lock"):
            company = listing(client, settings, ticker, wanted, first)
            paths = {entry: folder / str(company.cik) / f"{entry.accession}.txt.gz" for entry in company.entries}
            new = [entry for entry, path in paths.items() if not path.is_file()]
            for count, entry in enumerate(new, 1):
                what = f"{company.name} {entry.form} of {entry.filed}"
                if not _download(client, settings, company.cik, entry, paths[entry]):
                    print(f"Skipped {what}: EDGAR lists {entry.accession} but has no such file", file=sys.stderr)
                    del paths[entry]
                if progress:
                    progress(f"Downloading {ticker}", count, len(new))
    if not paths:
        when = f" since {first}" if since else ""
        raise NotFoundError(
            f"EDGAR has no {' or '.join(wanted)} of {company.name}{when}. Try an earlier date, or another form: "
            "foreign companies file 20-F and 6-K."
        )
    return [(FileRef(path, None, _hints(company, entry)),) for entry, path in paths.items()]


def _download(client: Client, settings: Settings, cik: int, entry: Entry, path: Path) -> bool:
    folder = f"{settings.edgar_url.rstrip('/')}/Archives/edgar/data/{cik}"
    # Filings from before 2001 may have no folder of their own.
    reply = client.get(f"{folder}/{entry.accession.replace('-', '')}/{entry.accession}.txt")
    if reply is None and (reply := client.get(f"{folder}/{entry.accession}.txt")) is None:
        return False
    if b"</DOCUMENT>" not in reply.content[-2000:]:
        raise DownloadError(f"What came for {entry.accession} is not a whole filing. Check any proxy; then {RESUME}")
    path.parent.mkdir(exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(gzip.compress(reply.content, compresslevel=1, mtime=0))
    partial.replace(path)
    return True


def _hints(company: Listing, entry: Entry) -> Hints:
    """The acceptance time is left to the submission's header, since the API's is in no one time zone."""
    if TWO_SIDED.match(entry.form):
        return Hints(form=entry.form, period=entry.period, filed=entry.filed, accession=entry.accession)
    return Hints(
        company=company.name,
        ticker=company.ticker,
        cik=company.cik,
        form=entry.form,
        period=entry.period,
        filed=entry.filed,
        accession=entry.accession,
        sic=company.sic,
        former_names=company.former_names,
    )

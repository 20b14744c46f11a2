"""Knows a price, consensus or holdings file by its header, and turns it into an `Extraction`."""

import hashlib
import zlib
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import PurePosixPath

from filingraph.errors import InputError
from filingraph.ingestion.archives import unpacked
from filingraph.ingestion.document import Source
from filingraph.ingestion.tables import consensus, positions, prices, securities
from filingraph.ingestion.tables.grid import Grid, Table
from filingraph.ingestion.tables.holdings import read_holdings
from filingraph.ingestion.tables.portfolio import as_of, portfolio
from filingraph.ingestion.text import decode, is_binary
from filingraph.kg.model import Extraction, Filing, Party, Passage

SUFFIXES = frozenset({".csv", ".tsv", ".tab", ".psv", ".xlsx", ".xlsm", ".xls", ".parquet", ".pq"})
_SHARED_SUFFIXES = frozenset({".txt", ".json", ""})  # of filings and transcripts too
_GLANCE = 4000


def read_market_file(source: Source) -> list[Extraction] | None:
    """What a price, consensus or holdings file says, or None for a file that is no table."""
    suffix = PurePosixPath(source.name.lower().removesuffix(".gz")).suffix
    if suffix not in SUFFIXES and not (suffix in _SHARED_SUFFIXES and _may_be_table(source)):
        return None
    data = unpacked(source.name, source.data)
    grid = Grid(source.name, data)
    if _is_ticker_list(grid.text):
        grid = Grid(source.name, f"Ticker\n{grid.text}".encode())
    for layout, read in ((consensus.LAYOUT, _consensus), (prices.LAYOUT, _prices), (positions.LAYOUT, _holdings)):
        if tables := [table for table in grid.tables(layout) if not positions.lists_trades(table)]:
            if out := read(tables, replace(source, data=data)):
                return [out]
            break
    if suffix in SUFFIXES:
        raise _not_market_data(grid)
    return None


def _not_market_data(grid: Grid) -> InputError:
    first = next((row for sheet in grid.sheets(limit=1) for row in sheet), None)
    if first is None:
        return InputError(f"{grid.name} is empty. Download it again, or leave it out.")
    line = ", ".join(first.filled)
    if line.startswith("<"):
        return InputError(f"{grid.name} is a web page under a table's name. Download it again, or save it as CSV.")
    return InputError(
        f"{grid.name} has no header for prices (date, close), estimates (date, EPS estimate) or holdings (ticker, "
        f"shares). It starts {line[:80]!r}. Rename its columns, or leave it out."
    )


def _may_be_table(source: Source) -> bool:
    """Whether a text file starts with a header, judged from its first lines so that a filing costs nothing."""
    head = source.data[:_GLANCE]
    with suppress(zlib.error):
        head = zlib.decompressobj(wbits=31).decompress(head, _GLANCE)
    if source.hints.form or head.startswith((b"PK", b"PAR1", b"\xd0\xcf", b"%PDF")):
        return False
    if head.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"[", b"{")):
        return True
    wide = head.startswith((b"\xff\xfe", b"\xfe\xff"))
    if not wide and is_binary(decode(head)):
        return False
    grid = Grid(source.name, head[: len(head) // 2 * 2] if wide else head.rpartition(b"\n")[0])
    tables = [table for kind in (consensus, prices, positions) for table in grid.tables(kind.LAYOUT)[:1]]
    return _is_ticker_list(grid.text) or any(len(table.header.filled) > 1 and len(table.above) < 12 for table in tables)


def _is_ticker_list(text: str) -> bool:
    """A watch list: a ticker on each line, with or without a heading."""
    lines = [line for line in text[:_GLANCE].split("\n")[:200] if line.strip()]
    symbols = [line.strip() for line in lines if positions.LAYOUT.role(line) != "ticker"]
    shaped = symbols and all(securities.TICKER.fullmatch(symbol) for symbol in symbols)
    return bool(shaped) and sum(map(securities.is_known, symbols)) > len(symbols) / 2


def _filing(source: Source, form: str, period: date | None, parties: list[Party | None]) -> Filing:
    # The file's name may be all that says whose it is, so equal bytes can be two documents.
    whose = sorted({party.ticker or party.name for party in parties if party})
    digest = hashlib.sha256(source.data + " ".join(whose).encode()).hexdigest()
    return Filing(source.name, "table", digest, form, period=period)


def _prices(tables: list[Table], source: Source) -> Extraction:
    series, notes = prices.read_prices(_joined(tables), source)
    filing = _filing(source, "PRICES", max(one.dates[-1] for one in series), [one.company for one in series])
    text = "\n".join(map(prices.describe, series[:10]))
    return Extraction(filing, [Passage(text, heading="Prices", table=True)], prices=series, notes=notes)


def _consensus(tables: list[Table], source: Source) -> Extraction:
    earnings, passages = consensus.read_consensus(_joined(tables), source)
    last = max((day for one in earnings if (day := one.reported or one.end)), default=None)
    return Extraction(
        _filing(source, "CONSENSUS", last, [one.company for one in earnings]), passages, earnings=earnings
    )


def _holdings(tables: list[Table], source: Source) -> Extraction | None:
    owner, day = portfolio(tables[0], source), as_of(tables[0], source)
    filed = source.hints.filed or day
    filing = replace(
        _filing(source, "HOLDINGS", day, [owner]),
        filer=owner,
        filed=filed,
        filed_inferred=filed is not None and source.hints.filed is None,
    )
    out = Extraction(filing, [])
    read_holdings(tables, owner, out)
    # Any table may have a name and a value. It lists holdings if it has identifiers, or names a listed company.
    identified = {"ticker", "cusip"} & tables[0].columns.keys() or any(claim.object.cik for claim in out.claims)
    return out if identified else None


def _joined(tables: list[Table]) -> Table:
    """Downloads that were pasted one under another, as one table."""
    first = tables[0]
    if other := next((table for table in tables if table.columns != first.columns), None):
        raise other.problem(other.header, "a second table has other columns than the first. Save each as its own file.")
    return replace(first, rows=[row for table in tables for row in table.rows])

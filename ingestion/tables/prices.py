"""Daily prices, in the layouts that vendors and spreadsheets give them."""

import re
from collections import defaultdict
from datetime import date

from filingraph.errors import InputError
from filingraph.ingestion.document import Source
from filingraph.ingestion.tables import securities
from filingraph.ingestion.tables.dates import is_date, read_dates
from filingraph.ingestion.tables.grid import Layout, Row, Table, key
from filingraph.ingestion.tables.numbers import Numbers, is_blank, is_number
from filingraph.kg.model import Party, PriceSeries

_HEADINGS = {
    "date": "date, trade date, trading date, price date, dates, day, datetime, timestamp, time, observation date, "
    "exchange date, datadate, dlycaldt, ts event, dato, päivämäärä, tanggal, "
    "datum, data, fecha, tarih, дата, 日付, 日付け, 日期, 날짜",
    "close": "close, close/last, close price, closing price, 4. close, px last, last, last price, last close, prc, "
    "dlyclose, dlyprc, prccd, price close, trdprc 1, senaste, stängningskurs, sluttkurs, lukkekurs, viimeisin, "
    "terakhir, ultimo prezzo, preço de fechamento, закрытие, 收盤, 收市, "
    "schluss, schlusskurs, zuletzt, letzter, dernier, clôture, fermer, fermeture, cierre, cerrar, último, chiusura, "
    "fechamento, fechar, zamknięcie, ostatnio, slot, slotkoers, laatste, şimdi, "
    "終値, 收盘, 收盘价, 종가",
    "adjusted": "adj close, adjusted close, adj close price, close adj, adjusted, 5. adjusted close, adj schluss, "
    "ber. schluss, clôture ajustée, cierre ajustado, fechamento ajustado",
    "price": "price, kurs, cours, precio, prezzo, preço, koers, цена",
    "volume": "volume, vol., 5. volume, 6. volume, px volume, dlyvol, cshtrd, volumen, wolumen, wol., stück, "
    "出来高, 成交量, объём, 거래량",
    "ticker": "ticker, symbol, tic, ticker symbol",
    "change": "change %, +/- %, % var., variation %, var. %, zmiana%, изм. %, 変化率 %, 涨跌幅, 변동 %, fark %",
    "splits": "stock splits",
    "position": "quantity, qty, shares, weight, market value, action, amount, transaction type",
}
# A heading that holds both a field and a ticker: "Close_NVDA", "NVDA.Close", "('Close', 'NVDA')".
_JOINED = re.compile(r"\('(.+)', '(.+)'\)|([^_]+)_(.+)|(.+)\.([^.]+)")
_UTC_STAMP = re.compile(r"[T ]0[45]:00:00(?:\+00:?00|Z)$")
_UNITS = frozenset({"USD", "EUR", "GBP"})
Columns = dict[str, dict[str, int]]  # by ticker ("" for the file's own), where each field is


def _joined(heading: str) -> tuple[str, str] | None:
    if not LAYOUT.role(heading) and (found := _JOINED.fullmatch(heading[:60])):
        first, second = (part for part in found.groups() if part)
        for field, ticker in ((first, second), (second, first)):
            if (role := LAYOUT.role(field)) and securities.TICKER.fullmatch(ticker):
                return ticker, role
    return None


def _wide(columns: dict[str, int], header: Row) -> dict[str, int]:
    """The columns of a table that has a date and then a security in each."""
    names = {cell: at for at, cell in enumerate(header.cells) if cell and at != columns["date"]}
    known = [securities.is_known(name) for name in names]
    shaped = all(k or securities.TICKER.fullmatch(name) for name, k in zip(names, known, strict=True))
    return names if shaped and any(known) else {}


def _is_header(columns: dict[str, int], row: Row) -> bool:
    if "position" in columns:
        return False
    if "close" in columns or "adjusted" in columns:
        return "date" in columns or ("ticker" not in columns and ("price" in columns or not row.cells[0]))
    if "date" not in columns:
        return False
    return "price" in columns or any(map(_joined, row.cells)) or bool(_wide(columns, row))


LAYOUT = Layout(_HEADINGS, _is_header)


def _date_column(table: Table) -> int:
    """pandas writes "Price", or nothing, over the dates."""
    return table.columns.get("date", table.columns.get("price", 0))


def _ticker_row(table: Table) -> Row | None:
    """The row of tickers that pandas writes under or over the fields."""
    dates = _date_column(table)
    for row in (*table.rows[:1], *table.above[-1:]):
        symbols = [cell.upper() for at, cell in enumerate(row.cells) if cell and at != dates]
        shaped = all(securities.TICKER.fullmatch(symbol) and symbol not in _UNITS for symbol in symbols)
        if key(row.at(dates)) in ("", "ticker", "symbols") and symbols and shaped:
            return row
    return None


def _columns(table: Table) -> Columns:
    columns: Columns = defaultdict(dict)
    tickers = _ticker_row(table)
    ticker = field = ""
    for at in range(max(len(table.header.cells), len(tickers.cells) if tickers else 0)):
        heading = table.header.at(at)
        if tickers and at != _date_column(table):
            # A workbook merges equal headings, which leaves the later ones empty.
            ticker, field = tickers.at(at).upper() or ticker, heading or field
            if role := LAYOUT.role(field):
                columns[ticker].setdefault(role, at)
        elif not tickers and (pair := _joined(heading)):
            columns[pair[0]][pair[1]] = at
    if columns:
        return columns
    if {"close", "adjusted", "price"} & table.columns.keys():
        return {"": table.columns}
    return {name: {"close": at} for name, at in _wide(table.columns, table.header).items()}


def _origin(table: Table, fields: dict[str, int], stamp: str) -> tuple[str, str]:
    """The vendor, and the kind of close, as far as the layout shows them."""
    if "close" not in fields and "price" not in fields:
        return "unknown", "adjusted"
    if _UTC_STAMP.search(stamp):  # bars from a broker's feed, often those of one venue
        return "unknown", "venue"
    close = key(table.header.at(fields.get("close")))
    if "adjusted" in fields:
        return (
            "Yahoo" if table.header.at(fields["adjusted"]).lower().startswith("adj close") else "unknown"
        ), "official"
    if close == "closelast":
        return "Nasdaq", "official"
    if "change" in fields:
        return "Investing.com", "official"
    if securities.is_stooq(table.name) or close == "zamkniecie":
        return "Stooq", "adjusted"
    if "splits" in fields or _ticker_row(table):  # yfinance adjusts its closes where it gives no adjusted column
        return "Yahoo", "adjusted"
    return "unknown", "unstated"


def read_prices(table: Table, source: Source) -> tuple[list[PriceSeries], list[str]]:
    """The table's series, and notes on the rows left out."""
    columns = _columns(table)
    at = _date_column(table)
    prices = [column for fields in columns.values() for role, column in fields.items() if role != "date"]
    # Tickers, dividends announced between rows, totals and footnotes are no trading days.
    rows = [r for r in table.rows if any(c.isdigit() for c in r.at(at)) and not _is_remark(r, at, prices)]
    [days] = read_dates(table, rows, [at], weekdays=True)
    numbers, series, blank = Numbers(table), [], 0
    for symbol, fields in columns.items():
        column = next((fields[role] for role in ("close", "price", "adjusted") if role in fields), None)
        found: dict[str, dict[date, tuple[float, float]]] = defaultdict(dict)
        for row, day in zip(rows, days, strict=True) if column is not None else ():
            assert column is not None and day is not None
            close = numbers.at(row, column)
            if close is None or close <= 0:
                blank += 1
                continue
            volume = numbers.at(row, fields["volume"]) if "volume" in fields else None
            bars = found[symbol or table.cell(row, "ticker").upper()]
            if bars.setdefault(day, (close, volume or 0))[0] != close:
                raise table.problem(row, f"{day} has two different closes. Only daily prices are read: keep one a day.")
        for ticker, bars in found.items():
            party = securities.by_symbol(ticker) if ticker else securities.of_file(source, table.above)
            series.append(_series(party, _origin(table, fields, rows[0].at(at)), bars, source.name))
    if not series:
        raise InputError(f"{table.name} has a header for prices and no prices under it. Download it again.")
    return series, [f"{blank:,} days without a close were left out."] if blank else []


def _is_remark(row: Row, date_column: int, prices: list[int]) -> bool:
    cells = [cell for column in prices if column != date_column and not is_blank(cell := row.at(column))]
    if is_date(row.at(date_column)):
        return any(word in cell.lower() for cell in row.cells for word in (" dividend", " split"))
    return not any(map(is_number, cells))


def _series(party: Party, origin: tuple[str, str], bars: dict[date, tuple[float, float]], name: str) -> PriceSeries:
    days = tuple(sorted(bars))
    closes, volumes = zip(*(bars[day] for day in days), strict=True)
    return PriceSeries(party, *origin, days, closes, volumes if any(volumes) else (), name)


def describe(series: PriceSeries) -> str:
    name, ticker = series.company.name, series.company.ticker
    label = name if name == ticker else f"{name} ({ticker})"
    return f"{label}: {len(series.dates):,} closing prices from {series.dates[0]} to {series.dates[-1]}."

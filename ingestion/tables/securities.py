"""Which security a column, a cell or a file's name stands for."""

import re
from pathlib import PurePosixPath

from filingraph.errors import InputError
from filingraph.ingestion.document import Source
from filingraph.ingestion.tables.grid import Row, key
from filingraph.kg import registry
from filingraph.kg.model import Kind, Party

TICKER = re.compile(r"\^?[A-Z][A-Z0-9]{0,4}(?:[./-][A-Z]{1,2})?|\d{4,6}\.[A-Z]{1,2}")
# An index's name and ticker, and what vendors call it.
_INDEXES = {
    key(spelling): Party(Kind.COMPANY, name, ticker=ticker)
    for name, ticker, spellings in (
        ("S&P 500", "^GSPC", "GSPC, SPX, INX, S&P 500, US500"),
        ("Nasdaq Composite", "^IXIC", "IXIC, NDQ, Nasdaq Composite"),
        ("Nasdaq-100", "^NDX", "NDX, Nasdaq 100"),
        ("Dow Jones Industrial Average", "^DJI", "DJI, DJIA, Dow Jones, Dow Jones Industrial Average"),
        ("Russell 2000", "^RUT", "RUT, Russell 2000"),
        ("PHLX Semiconductor", "^SOX", "SOX, PHLX Semiconductor"),
    )
    for spelling in spellings.split(",")
}
# Words of a file's name that describe the download, not the security.
_DESCRIPTIVE = frozenset(
    "historical history hist data stock stocks share shares price prices quote quotes daily adjusted adj close eod "
    "ohlc ohlcv download export copy of us d 1d csv table file sheet book test new final clean cleaned all chart "
    "earnings eps estimate estimates consensus surprise surprises calendar quarterly yahoo yfinance finance stooq "
    "tiingo fmp alphavantage macrotrends bats xnas xnys nyse nasdaq amex arca index etf to from max y "
    "historische daten kurse aktie donnees historiques cours datos historicos dati storici dados dane historyczne "
    "eodhd polygon barchart bloomberg bbg refinitiv factset crsp ibes zacks finnhub marketwatch investing "
    "holdings holding positions portfolio fund".split()
)
_STOOQ = re.compile(r"(\^?[a-z][a-z-]{0,6})(?:[_.]us)?_d(?: ?\(\d+\))?|([a-z-]{1,6})\.us")
_TITLE = re.compile(r"([A-Z]{2,5}(?:\.[A-Z]{1,2})?)(?: US Equity$| [-|] \w)")
_WORD = re.compile(r"BRK[._-][AB]\b|\^?[A-Z0-9]{1,6}[.-][A-Z]{1,2}$|[A-Z&^]+(?![a-z])|\^?[^\W\d_][^\W\d_A-Z]*|\d+")


def stem(name: str) -> str:
    return PurePosixPath(name.replace("\\", "/").removesuffix(".gz")).stem


def is_stooq(name: str) -> bool:
    return _STOOQ.fullmatch(stem(name)) is not None


def plain_ticker(symbol: str) -> str:
    """A ticker without the exchange that a vendor adds: "NASDAQ:NVDA", "NVDA.US", "NVDA US Equity"."""
    symbol = symbol.upper().rpartition(":")[2].strip(" *")
    return re.sub(r"(?:\.US|\.OQ?|\.N| U[SNWQ](?: EQUITY)?)$", "", symbol)


def is_known(symbol: str) -> bool:
    return key(symbol) in _INDEXES or registry.by_ticker(plain_ticker(symbol)) is not None


def by_symbol(symbol: str) -> Party:
    ticker = plain_ticker(symbol)
    if index := _INDEXES.get(key(ticker)):
        return index
    if listed := registry.by_ticker(ticker):
        return Party(Kind.COMPANY, listed.name, cik=listed.cik, ticker=re.sub(r"[./]", "-", ticker))
    return Party(Kind.COMPANY, ticker, ticker=ticker)


def _by_name(name: str) -> Party | None:
    listed = registry.by_name(name)
    return by_symbol(listed.tickers[0]) if listed and listed.tickers else _INDEXES.get(key(name))


def file_words(name: str) -> list[str]:
    """The words of a file's name that may name a security."""
    return [word for word in _WORD.findall(stem(name)) if key(word) not in _DESCRIPTIVE and not word.isdigit()]


def _by_word(word: str, alone: bool) -> Party | None:
    shaped = TICKER.fullmatch(word.upper().replace("_", "-")) is not None
    symbol, named = by_symbol(word.replace("_", "-")) if shaped else None, _by_name(word)
    if symbol and (is_known(symbol.ticker or "") or not named):
        if word.isupper() or (word.islower() and alone and (not named or named.cik == symbol.cik)):
            return symbol
        if not word.istitle() or not named:  # "ford" is one company's name and another's ticker
            return symbol if symbol.cik and (not named or named.cik == symbol.cik) else None
    return named


def _by_file_name(name: str) -> Party | None:
    if stooq := _STOOQ.fullmatch(stem(name)):
        return by_symbol(stooq[1] or stooq[2])
    every, words = _WORD.findall(stem(name)), file_words(name)
    for length in range(len(every), 1, -1):
        if (found := _by_name(" ".join(every[:length]))) and key(every[length - 1]) not in _DESCRIPTIVE:
            return found
    if not words:  # "D.csv" and "ALL_prices.csv" are companies' files after all
        words = [word for word in every[:1] if word.isupper() and is_known(word)]
    capitals = [word for word in words if word.isupper()]
    found_by = {party for word in capitals or words if (party := _by_word(word, len(words) == 1))}
    return found_by.pop() if len(found_by) == 1 else None


def _by_titles(rows: list[Row]) -> Party | None:
    """Terminals write "Security, ACME US Equity" or "ACME.O | Acme Corp" over the header."""
    for row in rows[:12]:
        first, *rest = row.filled
        if rest and key(first) in ("security", "ticker", "symbol", "ric") and TICKER.fullmatch(plain_ticker(rest[0])):
            return by_symbol(rest[0])
        if (title := _TITLE.match(first)) and is_known(title[1]):
            return by_symbol(title[1])
    return None


def of_file(source: Source, above: list[Row]) -> Party:
    """The security of a table that has no column for it."""
    hints = source.hints
    listed = registry.by_cik(hints.cik) if hints.cik else None
    if ticker := hints.ticker or (listed.tickers[0] if listed and listed.tickers else None):
        party = by_symbol(ticker)
        if hints.cik or (hints.company and not party.cik):
            return Party(Kind.COMPANY, hints.company or party.name, cik=hints.cik, ticker=party.ticker)
        return party
    if found := _by_name(hints.company) if hints.company else _by_titles(above) or _by_file_name(source.name):
        return found
    raise InputError(
        f"{source.name} does not say which security it is about. "
        "Name the file for its ticker, as in ACME.csv, or give the ticker in a manifest."
    )

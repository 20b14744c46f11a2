"""The rows of a fund's or a broker's export: what each holds, how much, and which company that is."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from filingraph.ingestion.tables.grid import Layout, Row, Table, key
from filingraph.ingestion.tables.numbers import Numbers, is_blank, is_number
from filingraph.ingestion.tables.securities import TICKER, plain_ticker
from filingraph.kg import registry
from filingraph.kg.model import Kind, Party
from filingraph.kg.names import company_words

_AMOUNTS = ("shares", "value", "weight")


def _is_header(columns: dict[str, int], row: Row) -> bool:
    if "path" in columns or not {"ticker", "name", "cusip"} & columns.keys():
        return False
    # A bare list of tickers is a portfolio of unknown weights.
    return not columns.keys().isdisjoint(_AMOUNTS) or ("ticker" in columns and len(columns) == len(row.filled))


LAYOUT = Layout(
    {
        "ticker": "ticker, symbol, ticker symbol, symbol/cusip, holding ticker, stock ticker, issuer ticker, tickers, "
        "bloomberg ticker, bbg ticker, symbol/isin, financial instrument, ric, "
        "emittententicker, symbole, símbolo, simbolo, ticker dell'emittente",
        "name": "name, company, company name, security name, holding name, investment name, issuer, issuer name, "
        "name of issuer, security description, description, security, holding, holdings, instrument, stock, "
        "product, bezeichnung, produkt, wertpapier, nom, nombre, nome, naam, nazwa",
        "cusip": "cusip, identifier, security identifier, isin",
        "shares": "shares, quantity, shares held, qty, number of shares, no. of shares, share count, "
        "shares/par value, shares/quantity, share quantity, shares owned, units, position, nominale, anzahl, stück, "
        "stückzahl, quantité, cantidad, quantità, aantal",
        "value": "market value, mkt val, mkt value, ending value, current value, total value, position value, value, "
        "market value usd, base market value, value in usd, value in eur, mv, "
        "marktwert, wert, valeur de marché, valor de mercado, valore di mercato, marktwaarde",
        "weight": "weight, weight %, % weight, weighting, weightings, portfolio weight, % of net assets, % net assets, "
        "% of fund, % of funds, % of portfolio, % of account, percent of account, % of acct, % of assets, allocation, "
        "allocation %, % portfolio weight, % nav, % of nav, % of total, % of market value, % assets, index weight, "
        "gewichtung, gewicht, pondération, poids, peso, ponderazione, weging",
        "class": "asset class, security type, asset type, asset category, anlageklasse, "
        "classe d'actif, clase de activo",
        "side": "side, long/short, direction",
        "currency": "currency, währung, devise, divisa",
        "date": "as of date, as of, holdings date, date, datum",
        "fund": "fund name, fund, portfolio name, portfolio, fund ticker",
        "account": "account number, account, account name, account name/number",
        "sector": "sector, industry",
        "trade": "transaction type, action, trade date, settlement date, activity type, buy/sell, proceeds",
        "lot": "purchase price",
        "path": "path, form",
    },
    _is_header,
)

# What a row holds if not shares in a company: by its asset class or section, and by its own name.
OTHER_HOLDINGS = (
    ("options", r"option", r"^(?:call|put)s? (?=.*\d)|\d(?:\.\d+)? (?:[cp]|call|put)$", "PUT (ACME) MAR 22 $189"),
    (
        "cash",
        r"cash|money market|core account|geldmarkt|barmittel|liquid",
        r"^cash(?: &.*| and .*)?$|^\w{3} cash$|money market|^u\.?s\.? dollar|^pending activity|sweep|^cash_|\bcsh fnd",
        "USD CASH",
    ),
    (
        "derivatives",
        r"future|forward|swap|\bfx\b|warrant|derivat",
        r"\be-?mini\b|^\w{3}/\w{3}$|\bfutures?\b.*\d\d$",
        "S&P500 EMINI MAR 23",
    ),
    (
        "bonds",
        r"bond|fixed income|treasur|anleihe",
        r"\btreas(?:ury)? (?:bill|note|bond|nt|bd)|\d% .*\d\d/\d\d",
        "US TREASURY NOTE 2.5% 05/15/30",
    ),
    (
        "funds",
        r"etf|fund|fonds",
        r"\b(?:etf|etn|ucits|fund|fd)\b|exchange traded|^(?:ishares|spdr|vanguard) |\bqqq\b",
        "EXAMPLE SMALL CAP ETF",
    ),
)
_OTHER = [(kind, re.compile(group, re.I), re.compile(name, re.I)) for kind, group, name, _ in OTHER_HOLDINGS]
_TOTAL = re.compile(
    r"(?:account |grand |sub ?|portfolio )?totals?(?: of .*| portfolio| holdings| value)?:?|summe|gesamt", re.I
)
# What brokers add to a company's name.
_SHARE_CLASS = re.compile(
    r" (?:EAI:|COM\b(?! INC)|COMMON\b|CL(?:ASS)? [A-C]\b|(?:SPON\w* )?AD[RS]\b|ORD\b|SHS\b|REIT$).*", re.I
)
_CUSIP = re.compile(r"(?:US)?(\d{3}[0-9A-Z]{5}\d?|[A-Z]\d{4}[0-9A-Z]{3}\d?)\d?")


@dataclass(slots=True)
class Position:
    kind: str  # "equity", or one of OTHER_HOLDINGS
    ticker: str
    name: str
    cusip: str
    shares: float | None
    value: float | None
    weight: float | None
    in_dollars: bool


def lists_trades(table: Table) -> bool:
    """A portfolio kept by lots has the date of each purchase too."""
    return "trade" in table.columns and "lot" not in table.columns


def _given(table: Table, row: Row, role: str) -> str:
    cell = table.cell(row, role)
    return "" if is_blank(cell) and cell != "NA" else " ".join(html.unescape(cell[:200]).split())


def _kind(group: str, *names: str) -> str:
    if by_name := next((kind for kind, _, named in _OTHER if any(named.search(name) for name in names)), None):
        return by_name
    return next((kind for kind, grouped, _ in _OTHER if grouped.search(group)), "equity")


def read_positions(table: Table) -> Iterator[Position]:
    """The table's positions. Account numbers, section titles, totals and footnotes are passed over."""
    numbers, section = Numbers(table), ""
    amounts = [role for role in _AMOUNTS if role in table.columns]
    for row in table.rows:
        ticker, name, cusip = (_given(table, row, role) for role in ("ticker", "name", "cusip"))
        is_ticker = TICKER.fullmatch(plain_ticker(ticker)) is not None
        if any(_TOTAL.fullmatch(cell) for cell in (ticker, name, row.cells[0])):
            continue
        if len(row.filled) == 1 and not (is_ticker and (not amounts or ticker.isupper())):
            section = row.filled[0] if len(row.filled[0]) < 30 else ""
            continue
        sized = any(is_number(table.cell(row, role)) for role in amounts)
        if not (ticker or name or cusip) or not (sized or (is_ticker and (name != ticker or not amounts))):
            continue
        kind = _kind(
            _given(table, row, "class") or section, "" if is_ticker and name and not is_number(name) else ticker, name
        )
        shares, value, weight = (numbers.get(row, role) for role in _AMOUNTS)
        if key(table.cell(row, "side")) in ("short", "s"):
            shares, value, weight = (amount and -abs(amount) for amount in (shares, value, weight))
        money = table.cell(row, "currency") + table.cell(row, "value") + table.heading("value")
        foreign = re.search(r"[€£¥]|\b(?!USD|MKT|VAL)[A-Z]{3}(?![A-Za-z])", money.replace("USD", " "))
        identifier = _CUSIP.fullmatch((cusip or ticker).upper())
        yield Position(
            kind,
            plain_ticker(ticker) if is_ticker else "",
            name or ("" if is_ticker else ticker or cusip),
            identifier[1] if identifier else "",
            shares,
            value,
            weight,
            not foreign,
        )


def _by_cusip(cusip: str) -> registry.Listed | None:
    """Some exports leave out the check digit, and spreadsheets drop leading zeros."""
    completed = (cusip + digit for digit in "0123456789") if len(cusip) == 8 else ()
    return next(filter(None, map(registry.by_cusip, (*completed, cusip))), None)


def _resembles(name: str, listed: registry.Listed) -> bool:
    """Whether a name can be this company's, abbreviated as exports do. Tickers are reused, and differ by exchange."""
    if registry.well_known(name) == listed or (name and not re.search(r"[A-Za-z]", name)):  # or in another script
        return True
    ours, theirs = company_words(name)[0], company_words(listed.name)[0]
    return bool(ours and theirs) and (
        "".join(ours)[:5] == "".join(theirs)[:5]
        or ours[0] == theirs[0]
        or (len(ours[0]) > 3 and ours[0] in theirs)
        or (len(theirs[0]) > 3 and theirs[0] in ours)
        or ours[0] == "".join(word[0] for word in theirs)
    )


def company(position: Position) -> Party:
    """The company that a row holds. It has a CIK only where the row settles which listed company it is."""
    name = _SHARE_CLASS.sub("", position.name).strip(" -,") or position.name
    by_ticker = registry.by_ticker(position.ticker) or registry.by_ticker(
        f"{position.ticker[:-1]}-{position.ticker[-1:]}"
    )
    if by_ticker and (_resembles(name, by_ticker) or (not name and position.ticker in by_ticker.tickers)):
        listed: registry.Listed | None = by_ticker
    else:
        listed = _by_cusip(position.cusip) if position.cusip else None
        # The table of CUSIPs goes by ticker, so it is no second witness where a ticker has changed hands.
        if not listed or (name and listed == by_ticker):
            listed = registry.by_name(name) if name else registry.by_ticker(position.ticker)
    written = name or position.ticker
    if listed:
        return Party(Kind.COMPANY, listed.name, written, cik=listed.cik)
    return Party(Kind.COMPANY, written, ticker=None if by_ticker else position.ticker or None)

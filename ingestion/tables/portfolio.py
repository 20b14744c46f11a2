"""Whose holdings a file lists, and as of when."""

import re
from datetime import date

from filingraph.ingestion.document import Source
from filingraph.ingestion.tables import securities
from filingraph.ingestion.tables.dates import read_dates, readings
from filingraph.ingestion.tables.grid import Row, Table, key
from filingraph.kg.model import Kind, Party

AS_OF = re.compile(r"\bas (?:of|at)\b|downloaded|\bper\b|\bstand\b|\bau\b|\bholdings date", re.IGNORECASE)
_FUND = re.compile(r"\b(?:ETF|Fund|Trust|UCITS)\b")
_DATE = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?[-/. ]{1,2}[^\W\d_]{3,9}[-/. ]{1,2}\d{4}"
    r"|(?<![^\W\d_])[^\W\d_]{3,9}[-. ]{1,2}\d\d?[-, ]{1,2}\d{4}|(?<!\d)20\d{6}(?!\d)"
)
_ACCOUNT = re.compile(r"[A-Za-z]{0,4}[-#*.]*\d{3,}(?:-\d+)*(?![\d ]*(?:ETF|Index|Fund))")
_EASTERN = re.compile(r"\b[AP]\.?M\.? E[SD]?T\b", re.IGNORECASE)


def _labelled(rows: list[Row], *labels: str) -> str | None:
    return next((row.filled[1] for row in rows if len(row.filled) > 1 and key(row.filled[0]) in labels), None)


def portfolio(table: Table, source: Source) -> Party:
    """Named for its fund, else for its file less any date or account number, so that a later export replaces it."""
    titles = (row.filled[0] for row in table.above if len(row.filled) == 1 and len(row.filled[0]) < 100)
    funds = {cell for row in table.rows if len(row.filled) > 2 and (cell := table.cell(row, "fund"))}
    file_name = " ".join(_ACCOUNT.sub(" ", _DATE.sub(" ", securities.stem(source.name))).replace("_", " ").split())
    name = (
        source.hints.company
        or _labelled(table.above, "fundname", "fund")
        or next((title for title in titles if _FUND.search(title) and not AS_OF.search(title)), None)
        or (funds.pop() if len(funds) == 1 else None)
        or re.sub(r"\(\d\)$", "", file_name).strip(" -")
        or "Portfolio"
    )
    symbols = [w for w in securities.file_words(source.name) if len(w) > 2 and securities.TICKER.fullmatch(w)]
    ticker = (
        source.hints.ticker or _labelled(table.above, "tickersymbol") or (symbols[0] if len(symbols) == 1 else None)
    )
    return Party(Kind.PORTFOLIO, name.replace("®", "").replace("™", ""), ticker=ticker)


def as_of(table: Table, source: Source) -> date | None:
    if source.hints.period:
        return source.hints.period
    in_name = [set(readings(text)) - {None} for text in _DATE.findall(securities.stem(source.name))]
    named = next((days.pop() for days in in_name if len(days) == 1), None)
    for row in (*table.above, *(row for row in table.rows[-8:] if len(row.filled) == 1)):
        text = " ".join(row.filled)[:200]
        if AS_OF.search(text) and (found := _DATE.search(text)) and any(days := readings(found[0])):
            if days[0] and _EASTERN.search(text):  # an American export
                return days[0]
            return named if named and named in days else read_dates(table, [Row(row.line, [found[0]])], [0])[0][0]
    rows = [row for row in table.rows if any(readings(table.cell(row, "date")))]
    if len({table.cell(row, "date") for row in rows}) == 1:  # dates that differ are those of purchases
        if named and named in readings(table.cell(rows[0], "date")):
            return named
        return read_dates(table, rows[:1], [table.columns["date"]])[0][0]
    return named

"""Finds the primary financial statements among a document's passages.

A statement is a title on a line of its own, followed by rows of figures that hold its usual line items. Titles also
turn up in indexes, in management's discussion and in the notes, so of several candidates the one wins that stands
among the other statements.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from filingraph.kg.model import Passage, Section


@dataclass(frozen=True)
class Statement:
    name: str
    title: str  # a pattern over the line in lower case with no spaces, since PDFs space their titles out at will
    items: tuple[str, ...]  # at least two of these stand in its rows
    last: tuple[str, ...]  # once one of these has come, it does not go on to another page
    example: str
    telltale: tuple[str, ...] = ()  # a page of figures with all of these is the statement, even without a title


_OF = "statements?of(?:consolidated)?"
STATEMENTS = (
    Statement(
        "income",
        rf"(?:{_OF}(?:net)?(?:income|operations|earnings|loss|profitorloss)|incomestatements?|resultsofoperations)"
        r"(?:and(?:other)?comprehensive(?:income|loss|earnings)|andretainedearnings)?",
        ("revenue", "sales", "per share", "income tax", "net income", "net loss", "net earnings", "diluted"),
        ("diluted", "per common share"),
        "Consolidated Statements of Operations",
        ("diluted", "basic", "tax", "operating"),
    ),
    Statement(
        "comprehensive_income",
        rf"{_OF}(?:other)?comprehensive(?:income|loss|earnings)|comprehensiveincomestatements?",
        ("comprehensive", "translation", "net income", "net loss", "net earnings", "unrealized"),
        ("comprehensive",),
        "Consolidated Statements of Comprehensive Income (Loss)",
    ),
    Statement(
        "balance_sheet",
        rf"balancesheets?|{_OF}(?:financial)?(?:position|condition)",
        ("total assets", "total liabilities", "total current", "retained earnings", "payable"),
        ("total liabilities and", "total liabilities,", "total equity and"),
        "Condensed Consolidated Balance Sheets (Unaudited)",
        ("total assets", "total liabilities and", "cash"),
    ),
    Statement(
        "cash_flow",
        rf"{_OF}cashflows?|cashflows?statements?",
        ("operating activities", "investing activities", "financing activities", "depreciation"),
        ("end of",),
        "Consolidated Statement of Cash Flows",
        ("operating activities", "investing activities", "depreciation"),
    ),
    Statement(
        "equity",
        rf"{_OF}(?:changesin)?[a-z]{{0,40}}(?:equity|deficit|investment)(?:and[a-z]{{0,40}})?"
        "|s[a-z]{4}holdersequitystatements?",
        ("balance", "net income", "net loss", "net earnings", "dividends", "stock"),
        (),
        "Consolidated Statements of Changes in Stockholders’ Equity",
    ),
)

# A company's name may run into the title, and dates and units may follow it.
_BEFORE = "(?:[a-z]{0,70}?(?:consolidated|combined|condensed|unaudited|interim))?"
_AFTER = (
    "(?:$|unaudited|continued|for|fiscal|years?end|at|asof|in|dollars|amounts|millions|andshares"
    "|(?:three|six|nine)months"
    "|(?!and)[a-z]{1,50}(?:subsidiar|inc|corp|company|plc|ltd|limited))"
)
_TITLES = [(statement, re.compile(f"{_BEFORE}(?:{statement.title}){_AFTER}")) for statement in STATEMENTS]
_HINT = re.compile("statement|balancesheet|consolidatedresults")
_ASIDE = re.compile(r"\((?:in |dollars|amounts|millions|thousands|\$).*|\([^()]*\)", re.IGNORECASE)
_FIGURE_ROW = re.compile(r"[\d—–-][)%]?[ |$(]+[\d—–-][\d,.]*[ )%]*$")
# A sentence about a statement, a line of a table in the notes, or an entry in an index.
_CROSS_REFERENCE = re.compile(
    r"(?<!Inc)(?<!INC)(?<!orp)(?<!Ltd)(?<!Co)\.$|^[a-z]|\b(?:in|on|to|from) (?:the|our) (?:[Cc]on|acc)"
    r"|[ .|](?:F-)?\d{1,2}$(?<!31)"
)
_LONGEST_TITLE = 300
_FEWEST_ROWS = 4
_MOST_ON_A_PAGE = 6  # passages; a longer page is a document without pages
_PROSE = 250  # characters of a line
_NEARBY = 25  # passages


@dataclass(frozen=True)
class _Run:
    statement: Statement
    passages: range


def mark(passages: list[Passage]) -> list[Passage]:
    """The passages, with `statement` set on those that make up a primary financial statement."""
    runs = list(_runs(passages))
    runs += list(_untitled(passages, runs))

    def company_kept(run: _Run) -> int:
        return len({r.statement.name for r in runs if abs(r.passages.start - run.passages.start) <= _NEARBY})

    marked = list(passages)
    for statement in reversed(STATEMENTS):
        candidates = [run for run in runs if run.statement is statement]
        if statement.name == "income" and not candidates:  # one statement for both, as IFRS allows
            candidates = [run for run in runs if run.statement.name == "comprehensive_income"]
        if candidates:
            chosen = max(candidates, key=company_kept).passages
            for run in candidates:  # its title may be repeated on the pages that continue it
                if chosen.start <= run.passages.start <= chosen.stop + 1:
                    chosen = range(chosen.start, max(chosen.stop, run.passages.stop))
            for index in chosen:
                marked[index] = replace(passages[index], statement=statement.name)
    return marked


def titled(line: str) -> Statement | None:
    """The statement that a line is the title of."""
    if len(line) > _LONGEST_TITLE or not _HINT.search(line.lower().replace(" ", "")):
        return None
    if _CROSS_REFERENCE.search(line):
        return None
    letters = "".join(filter(str.isalpha, _ASIDE.sub("", line).lower()))
    return next((statement for statement, title in _TITLES if title.match(letters)), None)


def _runs(passages: list[Passage]) -> Iterator[_Run]:
    titles = [
        (index, number, statement)
        for index, passage in enumerate(passages)
        for number, line in enumerate(passage.text.split("\n"))
        if (statement := titled(line))
    ]
    for position, (start, first_line, statement) in enumerate(titles):
        others = (title[:2] for title in titles[position + 1 :] if title[2] is not statement)
        limit, last_line = next(others, (len(passages), 0))
        rows: list[str] = []
        holding: list[int] = []
        for index in range(start, min(limit + 1, len(passages))):
            lines = passages[index].text.split("\n")
            lines = lines[first_line + 1 if index == start else 0 : last_line if index == limit else None]
            figures = [line for line in lines if _FIGURE_ROW.search(line[-40:]) and line[0].isalpha()]
            turned = index > start and passages[index].page > passages[index - 1].page
            if passages[index].page > passages[start].page + 1 or (turned and (not rows or _complete(statement, rows))):
                break
            if rows and len(figures) < _FEWEST_ROWS and any(len(line) > _PROSE for line in lines):
                break
            rows += lines if figures or rows else []
            holding += [index] if figures else []
            if rows and any(map(_closing, lines)):
                break
        text = "\n".join(rows).lower()
        if len(rows) >= _FEWEST_ROWS and sum(item in text for item in statement.items) >= 2:
            yield _Run(statement, range(holding[0], holding[-1] + 1))


def _untitled(passages: list[Passage], titled_runs: list[_Run]) -> Iterator[_Run]:
    """Pages of the financial section whose rows alone show them to be a statement for which no title was found."""
    missing = [s for s in STATEMENTS if s.telltale and all(run.statement is not s for run in titled_runs)]
    taken = {index for run in titled_runs for index in run.passages}
    for _, group in groupby(range(len(passages)) if missing else (), lambda index: passages[index].page):
        page = list(group)
        beside = page[0] - 1 in taken or page[-1] + 1 in taken
        if len(page) > _MOST_ON_A_PAGE or not taken.isdisjoint(page):
            continue
        if beside or passages[page[0]].section is Section.FINANCIALS:
            lines = [line for index in page for line in passages[index].text.split("\n")]
            rows = [line.lower() for line in lines if _FIGURE_ROW.search(line[-40:])]
            text = "\n".join(lines).lower()
            if len(rows) >= max(3 * _FEWEST_ROWS, len(lines) / 2):
                found = (s for s in missing if all(item in text for item in s.telltale))
                yield from (_Run(statement, range(page[0], page[-1] + 1)) for statement in found)


def _complete(statement: Statement, rows: list[str]) -> bool:
    return any(item in row.lower() for row in rows for item in statement.last)


def _closing(line: str) -> bool:
    lower = line.lower()
    return "notes" in lower and lower.startswith(("see ", "the accompanying", "refer to", "the notes", "notes to"))

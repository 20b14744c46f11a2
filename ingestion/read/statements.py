"""Finds the primary financial statements among a document's passages.

A statement is a title on a line of its own, followed by rows of figures that hold its usual line items. Titles also
turn up in indexes, in management's discussion and in the notes, so of several candidates the one wins that stands
among the other statements.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from filingraph.kg.model import Passage


@dataclass(frozen=True)
class Statement:
    name: str
    title: str  # a pattern over the line in lower case with no spaces, since PDFs space their titles out at will
    items: tuple[str, ...]  # at least two of these stand in its rows
    example: str


_OF = "statements?of(?:consolidated)?"
STATEMENTS = (
    Statement(
        "income",
        rf"(?:{_OF}(?:net)?(?:income|operations|earnings|loss|profitorloss)|incomestatements?|resultsofoperations)"
        r"(?:and(?:other)?comprehensive(?:income|loss|earnings)|andretainedearnings)?",
        ("revenue", "sales", "per share", "income tax", "net income", "net loss", "net earnings", "diluted"),
        "Consolidated Statements of Operations",
    ),
    Statement(
        "comprehensive_income",
        rf"{_OF}(?:other)?comprehensive(?:income|loss|earnings)",
        ("comprehensive", "translation", "net income", "net loss", "net earnings", "unrealized"),
        "Consolidated Statements of Comprehensive Income (Loss)",
    ),
    Statement(
        "balance_sheet",
        rf"balancesheets?|{_OF}(?:financial)?(?:position|condition)",
        ("total assets", "total liabilities", "total current", "retained earnings", "payable"),
        "Condensed Consolidated Balance Sheets (Unaudited)",
    ),
    Statement(
        "cash_flow",
        rf"{_OF}cashflows?|cashflows?statements?",
        ("operating activities", "investing activities", "financing activities", "depreciation"),
        "Consolidated Statement of Cash Flows",
    ),
    Statement(
        "equity",
        rf"{_OF}(?:changesin)?[a-z]{{0,40}}(?:equity|deficit|investment)(?:and[a-z]{{0,40}})?",
        ("balance", "net income", "net loss", "net earnings", "dividends", "stock"),
        "Consolidated Statements of Changes in Stockholders’ Equity",
    ),
)

_TITLES = [
    (
        statement,
        re.compile(
            r"(?:[a-z]{0,70}?(?:consolidated|combined|condensed|unaudited|interim))?"
            rf"(?:{statement.title})(?:unaudited|continued|(?:forthe|yearsended|inmillions|inthousands)[a-z]*)*"
        ),
    )
    for statement in STATEMENTS
]
_HINT = re.compile("statement|balancesheet|consolidatedresults")
_ASIDE = re.compile(r"\([^()]*\)")
_FIGURE_ROW = re.compile(r"[\d—–-][)%]?[ |$(]+[\d—–-][\d,.]*[ )%]*$")
_PAGE_NUMBER = re.compile(r"[ .|](?:F-)?\d{1,3}$")
_LONGEST_TITLE = 140
_FEWEST_ROWS = 4
_NEARBY = 25  # passages


@dataclass(frozen=True)
class _Run:
    statement: Statement
    passages: range


def mark(passages: list[Passage]) -> list[Passage]:
    """The passages, with `statement` set on those that make up a primary financial statement."""
    runs = list(_runs(passages))

    def company_kept(run: _Run) -> int:
        return len({r.statement.name for r in runs if abs(r.passages.start - run.passages.start) <= _NEARBY})

    marked = list(passages)
    for statement in reversed(STATEMENTS):
        candidates = [run for run in runs if run.statement is statement]
        if statement.name == "income" and not candidates:  # one statement for both, as IFRS allows
            candidates = [run for run in runs if run.statement.name == "comprehensive_income"]
        if candidates:
            for index in max(candidates, key=company_kept).passages:
                marked[index] = replace(passages[index], statement=statement.name)
    return marked


def titled(line: str) -> Statement | None:
    """The statement that a line is the title of."""
    if len(line) > _LONGEST_TITLE or not _HINT.search(line.lower().replace(" ", "")):
        return None
    if line.endswith(".") or _PAGE_NUMBER.search(line):  # a cross-reference, or an entry in an index
        return None
    letters = "".join(filter(str.isalpha, _ASIDE.sub("", line).lower()))
    return next((statement for statement, title in _TITLES if title.fullmatch(letters)), None)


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
            figures = [line for line in lines if _FIGURE_ROW.search(line[-40:])]
            if _ends(passages[index].page - passages[start].page, lines, figures, begun=bool(rows)):
                break
            rows += lines
            holding += [index] if figures else []
            if any(_closing(line) for line in lines) and len(rows) > 2 * _FEWEST_ROWS:
                break
        text = "\n".join(rows).lower()
        if holding and len(rows) >= _FEWEST_ROWS and sum(item in text for item in statement.items) >= 2:
            yield _Run(statement, range(holding[0], holding[-1] + 1))


def _ends(pages_on: int, lines: list[str], figures: list[str], begun: bool) -> bool:
    """Whether these lines lie beyond the statement: too far from its title, or prose."""
    prose = sum(len(line) for line in lines if len(line) > 250)
    return pages_on > 1 or (begun and prose > 0 and len(figures) < _FEWEST_ROWS)


def _closing(line: str) -> bool:
    lower = line.lower()
    return "notes" in lower and lower.startswith(("see ", "the accompanying", "refer to", "the notes", "notes to"))

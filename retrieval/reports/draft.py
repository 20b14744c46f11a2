"""A draft is Markdown whose statements cite numbered evidence, so that any writer's text is checked the same way."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Self

from pydantic import BaseModel

from filingraph.retrieval import markdown
from filingraph.retrieval.compose import shown
from filingraph.retrieval.markdown import escape, link
from filingraph.retrieval.results import Answer, Citation, Leg

MARKER = re.compile(r"(?<!\\)\[(\d{1,4}(?:, ?\d{1,4})*)\]")  # "[3, 7]"; a filing's own brackets are escaped
SOURCES = "## Sources"
EXPECTED = ("guidance", "consensus")
PRICES = "PRICES"  # the form of a citation of closes
LONGEST_SOURCE_QUOTE = 600
_SIGN = re.compile(r"^\\(?=[-+])")  # opens no list in a table
_INNER_QUOTES = str.maketrans('“”"', "‘’'")


class Amount(BaseModel, frozen=True):
    """A figure, and the figures that a change in it may be computed from."""

    value: float
    percent: bool = False
    against: dict[str, float] = {}  # by what they are: prior_quarter, prior_year, guidance, consensus or close
    owner: str = ""  # the security whose price it is
    period: str = ""
    expected: bool = False  # guidance or an estimate


class Evidence(BaseModel):
    citation: Citation
    about: str = ""  # what the quote does not say of itself: its speaker, or a figure's name and period
    amounts: list[Amount] = []
    legs: list[Leg] = []

    @classmethod
    def of(cls, leg: Leg) -> Self:
        return cls(citation=leg.citation, legs=[leg])

    @property
    def quoted(self) -> str:
        return f"“{self.citation.quote.translate(_INNER_QUOTES)}”"


class Chart(BaseModel):
    """Daily closes around a release."""

    title: str
    closes: list[tuple[date, float]]
    marked: list[date]  # the closes that the report compares


class Draft(BaseModel):
    answer: Answer  # all of the answer but its text
    head: str = ""
    lead: str = ""  # the short answer, which an LLM may word instead
    rest: str = ""
    evidence: list[Evidence] = []  # [1] is the first
    frame: list[str] = []  # headings, notices and lead-ins that code wrote, which state nothing of a source
    numbered: bool = True  # False for a graph answer, whose rows hold their own quotes
    chart: Chart | None = None

    @classmethod
    def of(cls, answer: Answer) -> Self:
        """A graph answer. Its text is made from its legs, so the legs that it shows are what is checked."""
        evidence = [Evidence.of(leg) for finding in shown(answer) for leg in finding.legs]
        quoted = (leg.citation for finding in answer.findings + answer.older for leg in finding.legs)
        in_legs = {(citation.passage, citation.quote) for citation in quoted}
        evidence += [Evidence(citation=c) for c in answer.citations if (c.passage, c.quote) not in in_legs]
        text = answer.markdown
        return cls(answer=answer, head=text, evidence=evidence, frame=text.splitlines(), numbered=False)

    @property
    def body(self) -> str:
        return "\n\n".join(filter(None, (self.head, self.lead, self.rest)))

    def edited(self, text: str) -> Self:
        """With a reviewer's text. The list of sources is always made afresh from what the text cites."""
        body = text.replace("\r\n", "\n").partition(f"\n{SOURCES}\n")[0] if self.numbered else text
        return self.model_copy(update={"head": body.strip(), "lead": "", "rest": ""})

    def finished(self) -> Answer:
        if not self.numbered:
            return self.answer.model_copy(update={"markdown": self.body})
        text = "\n\n".join(filter(None, (self.body, self._sources())))
        return self.answer.model_copy(update={"markdown": text, "citations": [e.citation for e in self.evidence]})

    def _sources(self) -> str:
        body = self.body
        documents: dict[str, dict[str, list[str]]] = {}
        for number in sorted(n for n in set(cited(body)) if 0 < n <= len(self.evidence)):
            item = self.evidence[number - 1]
            source = item.citation
            whole = source.model_copy(update={"item": None, "section": None, "page": None})
            title = link(whole.label, source.url) if source.url else escape(_with_file(whole))
            place = [source.item, f"p. {source.page}" if source.page and source.url else None]
            quote = "quoted above" if escape(item.quoted) in body else _shortened(item.quoted)
            quote = quote if source.passage else source.quote  # prices and query results are data, not words
            where = ", ".join(filter(None, place))
            text = escape(f"{where}: {quote}" if where else quote)
            documents.setdefault(title, {}).setdefault(text, []).append(f"[{number}]")
        parts = [
            f"**{title}**\n\n" + "\n".join(f"- {', '.join(numbers)} {text}" for text, numbers in lines.items())
            for title, lines in documents.items()
        ]
        return "\n\n".join([SOURCES, *parts]) if parts else ""


def cited(text: str) -> list[int]:
    return [int(number) for marker in MARKER.findall(text) for number in marker.split(",")]


def _with_file(citation: Citation) -> str:
    if citation.form == PRICES:
        return "Prices"
    return citation.label if citation.source in citation.label else f"{citation.label} ({citation.source})"


def _shortened(quote: str) -> str:
    return quote if len(quote) <= LONGEST_SOURCE_QUOTE else quote[:LONGEST_SOURCE_QUOTE].rpartition(" ")[0] + " …”"


class Statement(BaseModel):
    """Plain text and what it rests on. `lead` is a lead-in from a fixed list, such as a topic."""

    text: str
    evidence: list[Evidence]
    lead: str = ""


class Page:
    """Builds a draft from top to bottom. It takes plain text, and numbers evidence as it is first cited."""

    def __init__(self) -> None:
        self._blocks: list[str] = []
        self._frame: list[str] = []
        self._evidence: list[Evidence] = []
        self._numbers: dict[tuple[str, str | None, str], int] = {}
        self._lead = slice(0, 0)

    def heading(self, text: str, level: int = 2) -> None:
        self._framed(f"{'#' * level} {escape(text)}")

    def notice(self, text: str, label: str = "") -> None:
        """A remark on the report itself, which cites nothing."""
        self._framed(f"**{label}** {escape(text)}" if label else f"*{escape(text)}*")

    def notices(self, heading: str, texts: Iterable[str]) -> None:
        if lines := [f"- {escape(text)}" for text in dict.fromkeys(texts)]:
            self.heading(heading)
            self._framed("\n".join(lines))

    def paragraph(self, statement: Statement) -> None:
        self._blocks.append(self._line(statement))

    def bullets(self, statements: Sequence[Statement], heading: str = "", level: int = 2) -> None:
        if statements:
            if heading:
                self.heading(heading, level)
            self._blocks.append("\n".join(f"- {self._line(statement)}" for statement in statements))

    def lead(self, statements: Sequence[Statement]) -> None:
        start = len(self._blocks)
        self.bullets(statements)
        self._lead = slice(start, len(self._blocks))

    def table(self, header: Sequence[str], rows: Sequence[tuple[Sequence[str], list[Evidence]]]) -> None:
        if rows:
            cells = [[*(_SIGN.sub("", escape(cell)) for cell in row), self.cite(evidence)] for row, evidence in rows]
            self._blocks.append(markdown.table([*map(escape, header), "Source"], cells))
            self._frame += self._blocks[-1].splitlines()[:2]

    def cite(self, evidence: Iterable[Evidence]) -> str:
        numbers = set()
        for item in evidence:
            key = (item.citation.source, item.citation.passage, item.citation.quote)
            number = self._numbers.setdefault(key, len(self._numbers) + 1)
            if number > len(self._evidence):
                self._evidence.append(Evidence(citation=item.citation))
            merge(self._evidence[number - 1], item)
            numbers.add(number)
        return f"[{', '.join(map(str, sorted(numbers)))}]"

    def draft(self, answer: Answer, chart: Chart | None = None) -> Draft:
        parts = self._blocks[: self._lead.start], self._blocks[self._lead], self._blocks[self._lead.stop :]
        head, lead, rest = map("\n\n".join, parts)
        return Draft(
            answer=answer, head=head, lead=lead, rest=rest, evidence=self._evidence, frame=self._frame, chart=chart
        )

    def _framed(self, block: str) -> None:
        self._blocks.append(block)
        self._frame += block.splitlines()

    def _line(self, statement: Statement) -> str:
        text = f"{escape(statement.text)} {self.cite(statement.evidence)}"
        if not statement.lead:
            return text
        self._frame.append(lead := f"**{escape(statement.lead)}**")
        return f"{lead} {text}"


def merge(into: Evidence, other: Evidence) -> None:
    """One table row or sentence can give several figures and relationships."""
    if other.about and other.about not in into.about.split("; "):
        into.about = f"{into.about}; {other.about}".lstrip("; ")
    into.amounts += [amount for amount in other.amounts if amount not in into.amounts]
    into.legs += [leg for leg in other.legs if leg not in into.legs]


def listed(names: Sequence[str]) -> str:
    """'A, B and C'."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))

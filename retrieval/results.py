"""The answer that every interface shows, and its parts."""

from collections.abc import Mapping
from datetime import date
from typing import Any, Literal, Self
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from filingraph.retrieval.plan import Period, Plan

Status = Literal["answered", "none_named", "not_loaded", "not_understood", "needs_review"]
Cell = str | float | int | bool | None

_NOT_ON_EDGAR = frozenset({"PRICES", "CONSENSUS", "HOLDINGS", "TRANSCRIPT"})


def edgar_url(filing: Mapping[str, Any]) -> str | None:
    """The filing's page on EDGAR or, with no accession number, its filer's list of that form."""
    scheme, _, cik = (filing.get("filer") or "").partition(":")
    cik = str(filing.get("cik") or cik)  # the one it was filed under, where its filer has since taken another
    form = filing.get("form")
    if scheme != "cik" or not cik.isdigit() or form in _NOT_ON_EDGAR:
        return None
    accession = filing.get("accession") or ""
    if (digits := accession.replace("-", "")).isdigit():
        return f"https://www.sec.gov/Archives/edgar/data/{cik}/{digits}/{accession}-index.htm"
    return "https://www.sec.gov/cgi-bin/browse-edgar?" + urlencode(
        {"action": "getcompany", "CIK": cik, "type": form or ""}
    )


class Entity(BaseModel):
    """A company, person, product, industry, risk or portfolio."""

    id: str
    name: str
    kind: str = "Company"
    mention: str = ""  # as the quote, or the question, writes it
    unnamed: bool = False  # "Customer A"
    tickers: list[str] = []
    filer: bool = False  # a document of its own is loaded


class Citation(BaseModel):
    """A quote and where it stands. Its text is the filing's own, not escaped."""

    source: str  # the file's name
    quote: str
    lead_in: str | None = None  # the sentence that introduces the list in which the quote stands
    passage: str | None = None  # Passage.id
    doc: str | None = None  # Filing.id
    filer: str | None = None  # entity id
    filer_name: str | None = None
    form: str | None = None
    exhibit: str | None = None
    period: str | None = None
    fiscal_year: int | None = None
    fiscal_quarter: int | None = None
    filed: str | None = None
    filed_inferred: bool = False
    section: str | None = None
    item: str | None = None
    page: int | None = None
    url: str | None = None

    @classmethod
    def of(cls, filing: Mapping[str, Any], passage: Mapping[str, Any], quote: str, lead_in: str | None = None) -> Self:
        """From the properties of a Filing node and of a Passage node."""
        known: dict[str, Any] = {
            **{key: filing.get(key) for key in _FROM_FILING},
            **{key: passage.get(key) for key in ("section", "item", "page")},
            "doc": filing.get("id"),
            "passage": passage.get("id"),
            "url": edgar_url(filing),
        }
        return cls(quote=quote, lead_in=lead_in, **{key: value for key, value in known.items() if value is not None})

    @property
    def document(self) -> str:
        """Form and fiscal period: '10-K FY2025'."""
        quarter = f"Q{self.fiscal_quarter} " if self.fiscal_quarter else ""
        when = f"{quarter}FY{self.fiscal_year}" if self.fiscal_year else self.period
        form = f"Form {self.form}" if self.form and self.form.isdigit() else self.form
        return " ".join(filter(None, (form or self.source, self.exhibit, when)))

    @property
    def label(self) -> str:
        """'Acme Corp 10-K FY2025, filed 2025-02-26, Item 1, p. 8'."""
        filed = self.filed and f"filed {self.filed}" + (" (inferred)" if self.filed_inferred else "")
        section = self.item or {"other": None, "mda": "MD&A"}.get(self.section or "other", self.section)
        page = f"p. {self.page}" if self.page and self.page > 1 else None
        who = " ".join(filter(None, (self.filer_name, self.document)))
        return ", ".join(filter(None, (who, filed, section and section.replace("_", " "), page)))


_FROM_FILING = (
    *("source", "filer", "filer_name", "form", "exhibit"),
    *("period", "fiscal_year", "fiscal_quarter", "filed", "filed_inferred"),
)


class Leg(BaseModel):
    """One stated relationship, in the claim's own direction: the subject supplies the object."""

    type: str
    subject: Entity
    object: Entity
    text: str  # "Acme supplies Borealis"
    detail: str = ""  # "19% of total revenue, 2024", "Chief Financial Officer", "called off"
    details: dict[str, Cell] = {}  # the claim's details, as docs/graph.md lists them
    current: bool = True
    ended: bool = False
    claim: str | None = None  # Claim.id
    citation: Citation


class Finding(BaseModel):
    """One party of an answer, and the statements that put it there."""

    party: Entity
    relationship: str  # "supplier", "customer of a supplier"
    legs: list[Leg]  # for a path, in its order
    inferred: bool = False  # reached through another party, so no one filing states it
    group: str | None = None  # the heading that it stands under in a profile, a comparison or a thematic answer
    values: dict[str, Cell] = {}  # further columns: a position's weight, a number of links


class Coverage(BaseModel):
    """What was searched."""

    filings: int = 0
    newest: str | None = None  # filing date, or period where there is none
    own: list[str] = []  # the named companies' own filings: "Acme Corp 10-K FY2025"
    without_filings: list[str] = []  # named companies known only from what others say
    undated: int = 0  # documents left out of an as-of answer
    text: str = ""  # all of that as one plain line


class Edge(BaseModel):
    source: str  # entity ids
    target: str
    type: str
    current: bool
    passage: str | None = None


class Subgraph(BaseModel):
    nodes: list[Entity] = []
    edges: list[Edge] = []


class Answer(BaseModel):
    """`markdown` is the whole answer, escaped. Every other string is plain text."""

    question: str
    status: Status
    reading: str = ""  # how the question was read, in one line
    summary: str = ""  # the answer, or why there is none, in a sentence or two
    markdown: str = ""
    entities: list[Entity] = []  # the parties that are the current answer
    anchors: list[Entity] = []  # the parties that the question names
    candidates: list[Entity] = []  # what an ambiguous name could mean
    findings: list[Finding] = []
    older: list[Finding] = []  # no longer named, or ended
    citations: list[Citation] = []
    notes: list[str] = []
    coverage: Coverage = Field(default_factory=Coverage)
    plan: Plan | None = None
    cypher: str | None = None  # runs as it stands
    subgraph: Subgraph = Field(default_factory=Subgraph)

    @property
    def rows(self) -> list[dict[str, Cell]]:
        """A flat table for CSV and pandas: a row for each party or, where it takes several statements, for each."""
        listed = [(finding, True) for finding in self.findings] + [(finding, False) for finding in self.older]
        extra = dict.fromkeys(key for finding, _ in listed for key in finding.values)
        return [
            {**_row(finding, current, number, leg), **extra, **finding.values}
            for finding, current in listed
            for number, leg in enumerate(finding.legs, 1)
        ]

    def __str__(self) -> str:
        return self.markdown

    def _repr_markdown_(self) -> str:
        return self.markdown


def _row(finding: Finding, current: bool, number: int, leg: Leg) -> dict[str, Cell]:
    cited = leg.citation
    return {
        "party": finding.party.name,
        "ticker": next(iter(finding.party.tickers), None),
        "relationship": finding.relationship,
        "group": finding.group,
        "current": current,
        "inferred": finding.inferred,
        "leg": number,
        "statement": leg.text,
        "detail": leg.detail or None,
        "share": leg.details.get("share"),
        "disclosed_by": cited.filer_name,
        "form": cited.form,
        "fiscal_year": cited.fiscal_year,
        "period": cited.period,
        "filed": cited.filed,
        "section": cited.item or cited.section,
        "page": cited.page,
        "lead_in": cited.lead_in,
        "quote": cited.quote,
        "source": cited.source,
        "url": cited.url,
    }


class Mention(BaseModel):
    """A name in a question. `entities` has one entry, several if it is ambiguous, and none if it is not loaded."""

    text: str
    start: int
    end: int
    entities: list[Entity] = []
    listed: str | None = None  # where it is not loaded: its ticker in SEC's list
    corrected: bool = False  # read as a misspelling


class Understanding(BaseModel):
    """What a question names, and its plan if it is a relationship question.

    `kind` is `relationship` (there is a `plan`, or a `problem`), `theme` (a question about risks) or `other` (for
    passages or research). The entities, periods and forms are filled in for every kind.
    """

    question: str
    kind: Literal["relationship", "theme", "other"]
    plan: Plan | None = None
    problem: Literal["not_loaded", "ambiguous", "not_understood"] | None = None
    reading: str = ""
    mentions: list[Mention] = []
    periods: list[Period] = []
    forms: list[str] = []  # as EDGAR spells them, and TRANSCRIPT
    as_of: date | None = None
    unplaced: list[str] = []  # words that would change the answer and that the plan has no place for
    notes: list[str] = []

    @property
    def entities(self) -> list[Entity]:
        """Every party that is named without ambiguity, in the question's order."""
        return list({m.entities[0].id: m.entities[0] for m in self.mentions if len(m.entities) == 1}.values())

    @property
    def companies(self) -> list[Entity]:
        return [entity for entity in self.entities if entity.kind == "Company"]

    @property
    def unknown(self) -> list[Mention]:
        """Names of which nothing is loaded."""
        return [mention for mention in self.mentions if not mention.entities]

"""What one document contributes to the graph. Ingestion produces these values and the store writes them."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Literal


class Kind(StrEnum):
    """An entity's label."""

    COMPANY = "Company"
    PERSON = "Person"
    PRODUCT = "Product"
    INDUSTRY = "Industry"
    RISK = "Risk"
    PORTFOLIO = "Portfolio"


class Rel(StrEnum):
    """A claim's type, and the type of the edge that sums such claims up."""

    SUPPLIES = "SUPPLIES"
    COMPETES_WITH = "COMPETES_WITH"
    PARTNERS_WITH = "PARTNERS_WITH"
    ACQUIRED = "ACQUIRED"
    SUBSIDIARY_OF = "SUBSIDIARY_OF"
    OFFICER_OF = "OFFICER_OF"
    DIRECTOR_OF = "DIRECTOR_OF"
    PRODUCES = "PRODUCES"
    SERVES = "SERVES"
    OPERATES_IN = "OPERATES_IN"
    FACES = "FACES"
    CONCERNS = "CONCERNS"
    HOLDS = "HOLDS"


SYMMETRIC = frozenset({Rel.COMPETES_WITH, Rel.PARTNERS_WITH})
ANNUAL_FORMS = frozenset({"10-K", "10-K405", "10-KSB", "10-KT", "20-F", "40-F"})


class Section(StrEnum):
    """What a part of a document is about, whatever its Item number in that form."""

    COVER = "cover"
    BUSINESS = "business"
    RISK_FACTORS = "risk_factors"
    PROPERTIES = "properties"
    LEGAL = "legal"
    MARKET = "market"
    MDA = "mda"
    MARKET_RISK = "market_risk"
    FINANCIALS = "financials"
    CONTROLS = "controls"
    MANAGEMENT = "management"
    COMPENSATION = "compensation"
    OWNERSHIP = "ownership"
    RELATED_PARTIES = "related_parties"
    EXHIBITS = "exhibits"
    SIGNATURES = "signatures"
    AGREEMENT = "agreement"
    ACQUISITION = "acquisition"
    RESULTS = "results"
    REMARKS = "remarks"
    QUESTIONS = "questions"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Party:
    """A party as one document names it. Which entity that means is derived later, by `identity`.

    Products and risks belong to the document's filer, and an unnamed party to the document.
    """

    kind: Kind
    name: str  # the fullest form that this document gives: "Taiwan Semiconductor Manufacturing Company Limited"
    mention: str = field(default="", compare=False)  # as written in the quote: "TSMC"; empty means `name`
    cik: int | None = None
    ticker: str | None = None
    cusip: str | None = None
    unnamed: bool = False  # "Customer A"

    @property
    def written(self) -> str:
        return self.mention or self.name


Detail = str | float | int | bool


@dataclass(frozen=True, slots=True)
class Claim:
    """One document's statement of one relationship.

    `quote` is a substring of its passage and holds the `written` name of each party, other than the filer, the
    portfolio that a holdings file is, and the risk that the passage belongs to. docs/graph.md lists the `details`.
    """

    type: Rel
    subject: Party
    object: Party
    quote: str
    passage: int  # index into Extraction.passages
    method: str  # the rule, model or form field that found it
    ended: bool = False  # a former role, a departure or a called-off deal
    details: dict[str, Detail] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Passage:
    """A run of text on one page and in one section: a line for each paragraph, list item or table row."""

    text: str
    page: int = 1
    section: Section = Section.OTHER
    item: str | None = None  # the form's own label: "Item 1A"
    heading: str | None = None
    speaker: str | None = None
    table: bool = False  # mostly table rows
    statement: str | None = None  # the financial statement that it is part of


@dataclass(frozen=True, slots=True)
class Filing:
    """A source document. Market files have the forms PRICES, CONSENSUS and HOLDINGS, and calls TRANSCRIPT."""

    source: str  # the file's name
    format: str  # submission, xml, html, pdf, text, markdown, json or table
    digest: str  # SHA-256 of the content
    form: str | None = None  # as EDGAR spells it; an exhibit has its filing's form
    filer: Party | None = None  # for Forms 3/4/5, the issuer
    exhibit: str | None = None  # "EX-99.1"
    accession: str | None = None  # "0001045810-24-000029"
    period: date | None = None  # period of report; for an 8-K, the date of the event
    fiscal_year: int | None = None
    fiscal_quarter: int | None = None
    filed: date | None = None
    filed_inferred: bool = False  # taken from signatures or a dateline
    accepted: str | None = None  # EDGAR's acceptance time, Eastern: "2024-08-28T16:21:27"
    variant: str | None = None  # tells apart documents of one filer, form and period: a Form 4's reporting owner
    amendment: Literal["restatement", "addition"] | None = None  # of a 13F
    sic: int | None = None
    former_names: tuple[str, ...] = ()
    sectioned: bool = True  # False where the form has sections and none were found


@dataclass(frozen=True, slots=True)
class Figure:
    """One number of a period's results. Money is in whole currency units, and margins in percent."""

    metric: str  # revenue, gross_margin, operating_income, net_income, eps_diluted, ...
    value: float
    quote: str
    passage: int
    low: float | None = None
    high: float | None = None
    segment: str | None = None


@dataclass(frozen=True, slots=True)
class Earnings:
    """One document's figures for one period, on one basis."""

    kind: Literal["actual", "guidance", "consensus"]
    basis: Literal["gaap", "non_gaap"]
    span: Literal["quarter", "half", "nine_months", "year"]
    figures: tuple[Figure, ...]
    start: date | None = None
    end: date | None = None
    fiscal_year: int | None = None
    fiscal_quarter: int | None = None
    reported: date | None = None
    currency: str = "USD"
    company: Party | None = None  # None means the filer


@dataclass(frozen=True, slots=True)
class PriceSeries:
    """One file's daily prices of one security, oldest first."""

    company: Party
    vendor: str
    basis: str  # what kind of close it holds; decides which series is preferred
    dates: tuple[date, ...]
    closes: tuple[float, ...]
    volumes: tuple[float, ...] = ()  # 0 where a day's is unknown
    source: str = ""  # the file's name; empty for a series that a vendor sent


@dataclass(slots=True)
class Extraction:
    """All that one document says."""

    filing: Filing
    passages: list[Passage]
    claims: list[Claim] = field(default_factory=list)
    # Short names that the document defines and that other documents may use: "TSMC" -> its full name.
    aliases: dict[str, str] = field(default_factory=dict)
    # Parties and the passages that name them, beyond those that claims already give.
    mentions: dict[Party, list[int]] = field(default_factory=dict)
    earnings: list[Earnings] = field(default_factory=list)
    prices: list[PriceSeries] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the ingest summary: "3 rows matched no company: ..."
    vector_keys: list[str | None] = field(default_factory=list)  # for each passage, a hash of what is embedded
    extractor: str = ""  # the version of the code that produced this

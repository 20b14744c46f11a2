"""What a search takes and returns."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Mode = Literal["graph", "hybrid", "vector", "text"]


class Scope(BaseModel):
    """Where to search. An empty field sets no limit; within a field any value will do."""

    model_config = ConfigDict(frozen=True)

    companies: tuple[str, ...] = ()  # whose filings: entity ids, names or tickers
    docs: tuple[str, ...] = ()  # filing ids or file names
    forms: tuple[str, ...] = ()  # "10-K"
    sections: tuple[str, ...] = ()  # `Section` values, or statements: "risk_factors", "cash_flow"
    periods: tuple[str, ...] = ()  # "2024", "FY2024", "Q2 2024" or a period's last day, "2024-07-28"


class Hit(BaseModel):
    """A passage, or the sentences of it that matter, and the filing that it stands in."""

    id: str  # the passage's
    doc: str
    source: str
    page: int
    text: str
    score: float  # orders the hits of one search, and means nothing across searches
    why: str = ""  # "vectors and full text", "cash flow statement", or the relationship that it states
    trimmed: bool = False  # `text` is a part of the passage
    section: str | None = None
    item: str | None = None
    heading: str | None = None
    statement: str | None = None
    speaker: str | None = None
    filer: str | None = None
    filer_name: str | None = None
    form: str | None = None
    accession: str | None = None
    period: str | None = None
    fiscal_year: int | None = None
    fiscal_quarter: int | None = None
    filed: str | None = None
    link: str | None = None  # to EDGAR

"""The one shape that every format is read into, and that every extractor reads."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from filingraph.kg.model import Filing, Passage, Section

CELL_SEPARATOR = " | "


@dataclass(frozen=True, slots=True)
class Hints:
    """What a manifest or EDGAR says about a file."""

    company: str | None = None
    ticker: str | None = None
    cik: int | None = None
    form: str | None = None
    period: date | None = None
    filed: date | None = None
    accession: str | None = None
    exhibit: str | None = None
    accepted: str | None = None
    sic: int | None = None
    former_names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Source:
    """A file's bytes, so that a worker needs no shared disk."""

    name: str
    data: bytes
    hints: Hints = Hints()


@dataclass(slots=True)
class Block:
    """A heading, paragraph, list item or table row.

    `text` is one line with single spaces, and stands verbatim in `Document.passages[passage].text`. A sentence cut by
    a page break is whole again, and belongs to the page where it began. A paragraph too long for one passage is
    several blocks, cut between sentences. Running headers, footers and page numbers are left out.
    """

    kind: Literal["heading", "paragraph", "item", "row"]
    text: str  # a row's is its non-empty cells joined by CELL_SEPARATOR; a list item's has no bullet
    page: int = 1
    section: Section = Section.OTHER
    item: str | None = None  # "Item 1A", "Item 5.02"
    heading: str | None = None  # the nearest heading above
    cells: tuple[str, ...] = ()  # a row's non-empty cells, with "$", "%" and ")" joined to their number
    columns: tuple[int, ...] = ()  # where each cell starts, to line cells up across rows
    table: int | None = None  # rows of one table share this number
    emphasis: int = 0  # how many leading characters are bold, italic or underlined
    continues: bool = False  # the rest of the paragraph in the block before
    speaker: str | None = None
    facts: tuple[int, ...] = ()  # the reader's own marks for inline XBRL; `Fact.block` is the way to a fact's block
    passage: int = -1


@dataclass(frozen=True, slots=True)
class Fact:
    """An inline XBRL fact, with the block that shows it (None for a hidden one)."""

    concept: str  # "us-gaap:Revenues"
    value: float | str  # numbers with their scale and sign applied
    unit: str | None
    start: date | None
    end: date | None
    members: tuple[tuple[str, str], ...]  # (axis, member)
    block: int | None


@dataclass(slots=True)
class Document:
    filing: Filing
    blocks: list[Block]
    passages: list[Passage] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    # Forms that are data (3/4/5, 13F, 13D/G): the fields behind a row, by block index.
    records: dict[int, dict[str, str]] = field(default_factory=dict)

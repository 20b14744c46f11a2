"""Reading fields from a form whatever its namespaces, and writing them out as blocks."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from typing import TypeAlias

from lxml import etree

from filingraph.ingestion.document import CELL_SEPARATOR, Block, Document
from filingraph.kg.model import Filing, Kind, Party, Section

Element: TypeAlias = "etree._Element"

YEAR_FIRST = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)")
MONTH_FIRST = re.compile(r"(?P<month>\d\d?)[-/](?P<day>\d\d?)[-/](?P<year>\d{4})")
NUMBER = re.compile(r"\d+(?:\.\d*)?|\.\d+")


@cache
def _any_namespace(path: str) -> str:
    return "/".join(step if step in ("", ".") else f"{{*}}{step}" for step in path.split("/"))


def children(element: "Element | None", path: str) -> list[Element]:
    return [] if element is None else element.findall(_any_namespace(path))


def words(element: Element) -> str:
    return " ".join(" ".join(element.itertext()).split())


def text(element: "Element | None", *paths: str) -> str:
    """The text at the first of the paths that has any."""
    return next((found for path in paths for child in children(element, path) if (found := words(child))), "")


def flag(element: "Element | None", path: str) -> bool:
    return text(element, path).lower() in ("1", "true", "y")


def number(written: str) -> float | None:
    plain = written.replace(",", "")
    return float(plain) if NUMBER.fullmatch(plain) else None


def figure(value: float) -> str:
    return f"{value:,.4f}".rstrip("0").rstrip(".")


def day(written: str) -> date | None:
    found = YEAR_FIRST.match(written) or MONTH_FIRST.match(written)
    try:
        return date(int(found["year"]), int(found["month"]), int(found["day"])) if found else None
    except ValueError:
        return None


def cik(written: str) -> int | None:
    return int(written) or None if written.isdecimal() else None


def cusip(written: str) -> str | None:
    """Nine characters. Filers drop leading zeros, and write nothing but zeros for a security that has no number."""
    plain = re.sub(r"[\s-]", "", written).upper()
    return plain.zfill(9) if re.fullmatch(r"[0-9A-Z]{7,9}", plain) and plain.strip("0") else None


def company(base: Filing, name: str, key: int | None, ticker: str | None = None) -> Party | None:
    """The company that the form names, completed by what the header or manifest says of the same one."""
    known = base.filer
    if not name:
        return known
    if known and key in (None, known.cik):
        return replace(known, name=name, ticker=known.ticker or ticker)
    return Party(Kind.COMPANY, name, cik=key, ticker=ticker)


def signed(filing: Filing, dates: list[Element]) -> Filing:
    """Where nothing gives the filing date, the last signature's stands in for it."""
    last = max(filter(None, (day(words(element)) for element in dates)), default=None)
    return filing if filing.filed or not last else replace(filing, filed=last, filed_inferred=True)


@dataclass(slots=True)
class Sheet:
    """The blocks of a form, as they are written."""

    blocks: list[Block] = field(default_factory=list)
    records: dict[int, dict[str, str]] = field(default_factory=dict)
    title: str | None = None
    table: int = 0

    def heading(self, title: str) -> None:
        self.title = title
        self.table += 1
        self.blocks.append(Block("heading", title, section=Section.OWNERSHIP, heading=title))

    def paragraph(self, content: str) -> None:
        if content:
            self.blocks.append(Block("paragraph", content, section=Section.OWNERSHIP, heading=self.title))

    def row(self, *cells: str, **record: object) -> None:
        kept = tuple(filter(None, cells))
        if not kept:
            return
        if record:
            self.records[len(self.blocks)] = {key: str(value) for key, value in record.items() if value is not None}
        self.blocks.append(
            Block(
                "row",
                CELL_SEPARATOR.join(kept),
                section=Section.OWNERSHIP,
                heading=self.title,
                cells=kept,
                columns=tuple(index for index, cell in enumerate(cells) if cell),
                table=self.table,
            )
        )

    def document(self, filing: Filing) -> Document:
        return Document(filing, self.blocks, records=self.records)

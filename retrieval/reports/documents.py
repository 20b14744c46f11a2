"""A company's documents as they stood on a day, and their text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any

from filingraph.cypher import statement
from filingraph.kg.model import ANNUAL_FORMS, Section
from filingraph.retrieval.market.types import Event
from filingraph.retrieval.reports.draft import Evidence
from filingraph.retrieval.reports.text import sentences
from filingraph.retrieval.results import Citation

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

Filing = Mapping[str, Any]
LONGEST_HEADING = 80
PERIODIC = ANNUAL_FORMS | {"10-Q"}


@dataclass(frozen=True)
class Paragraph:
    text: str
    filing: Filing
    passage: Mapping[str, Any]
    heading: str = ""

    @property
    def sentences(self) -> list[str]:
        return sentences(self.text)

    @property
    def speaker(self) -> str:
        return self.passage.get("speaker") or ""

    def evidence(self, quote: str) -> Evidence:
        return Evidence(citation=Citation.of(self.filing, self.passage, quote), about=self.speaker)


def paragraphs(retriever: "Retriever", filing: Filing, *sections: Section) -> Iterator[Paragraph]:
    """A document's prose in order, without its tables; of every section where none is named."""
    query = statement("agent/reports", "passages")
    heading = ""
    for row in retriever.store.read(query, doc=filing["id"], sections=[section.value for section in sections]):
        for line in row["passage"]["text"].splitlines():
            if " | " not in line:
                yield Paragraph(line, filing, row["passage"], heading)
                if len(line) < LONGEST_HEADING and not line.endswith((".", ":")):
                    heading = line if line[-1:].isalpha() else ""  # a figure follows a row's label, not a heading


def reports(filings: Sequence[Filing]) -> list[Filing]:
    """The annual and quarterly reports among some filings, the latest period first."""
    found = [filing for filing in filings if filing.get("form") in PERIODIC and not filing.get("exhibit")]
    return sorted(found, key=lambda filing: filing.get("period") or filing.get("dated") or "", reverse=True)


def public_at(event: Event, filings: Sequence[Filing]) -> list[Filing]:
    """What the market could read when it reacted: filed by the day of the release, and before that session closed."""
    day = event.day.isoformat()
    closed = f"{day}T16:00" if event.timing in ("before_open", "during") else f"{day}T24"
    return [f for f in filings if f.get("filed") and f["filed"] <= day and (f.get("accepted") or "") < closed]


def covers(filing: Filing, event: Event) -> bool:
    """Whether a report is for the period that the event announced."""
    period = filing.get("period")
    return bool(period and event.end and abs(date.fromisoformat(period) - event.end) <= timedelta(7))

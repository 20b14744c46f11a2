"""What was said on an earnings call."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

from pydantic import BaseModel

from filingraph.kg.model import Section
from filingraph.retrieval.market.types import Event
from filingraph.retrieval.reports import commentary, cues
from filingraph.retrieval.reports.documents import Filing, Paragraph, paragraphs
from filingraph.retrieval.reports.draft import Page, Statement
from filingraph.retrieval.reports.text import repeats

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

MOST_REMARKS = 4
MOST_QUESTIONS = 3
_OPERATOR = "Operator"


class Call(BaseModel):
    remarks: list[Statement]
    questions: list[Statement]

    def add_to(self, page: Page, shown: Sequence[str] = ()) -> None:
        """Without the remarks that repeat what is `shown` from a filing."""
        fresh = [s for s in self.remarks if not repeats(s.evidence[0].citation.quote, shown)]
        page.bullets(fresh, "What management said on the call", 3)
        page.bullets(self.questions, "What analysts asked", 3)


def of_event(retriever: "Retriever", event: Event, shown: Sequence[str], as_of: date | None) -> Call | None:
    """The call on the event, from the transcript that names the speaker of most text."""
    found = [
        list(paragraphs(retriever, filing))
        for filing in retriever.filings(event.company)
        if filing.get("form") == "TRANSCRIPT" and is_of(filing, event)
        if not as_of or (filing.get("filed") or "9") <= as_of.isoformat()
    ]
    return read(max(found, key=_attributed), shown) if found else None


def _attributed(text: Sequence[Paragraph]) -> int:
    return sum(len(p.text) for p in text if p.speaker not in ("", _OPERATOR))


def is_of(filing: Filing, event: Event) -> bool:
    if filed := filing.get("filed"):
        return timedelta(0) <= date.fromisoformat(filed) - event.day <= timedelta(1)
    quarter = (filing.get("fiscal_year"), filing.get("fiscal_quarter"))
    return all(quarter) and quarter == (event.fiscal_year, event.fiscal_quarter)


def read(text: Sequence[Paragraph], shown: Sequence[str]) -> Call:
    """Management is whoever speaks before the questions, or speaks far more than an analyst would."""
    text = [paragraph for paragraph in text if paragraph.speaker != _OPERATOR]
    spoken: dict[str, int] = {}
    for paragraph in text:
        spoken[paragraph.speaker] = spoken.get(paragraph.speaker, 0) + len(paragraph.text)
    management = {p.speaker for p in text if p.passage["section"] != Section.QUESTIONS}
    management |= {speaker for speaker, length in spoken.items() if length > 0.2 * sum(spoken.values())}
    theirs = [p for p in text if p.speaker in management and (p.speaker or p.passage["section"] != Section.QUESTIONS)]
    asked = [
        (cues.WATCHED.count(sentence), paragraph, sentence)
        for paragraph in text
        if paragraph.speaker not in management
        for sentence in paragraph.sentences
        if sentence.endswith("?") and cues.WATCHED(sentence) and 10 <= len(sentence.split()) <= 60
    ]
    return Call(
        remarks=commentary.expectations(theirs, shown, MOST_REMARKS),
        questions=commentary.best(asked, MOST_QUESTIONS, per_speaker=1),
    )

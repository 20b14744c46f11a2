"""The risk factors to watch: those with new text in the latest report, then those that the company puts first."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pydantic import BaseModel

from filingraph.cypher import statement
from filingraph.kg.model import Section
from filingraph.kg.names import words
from filingraph.retrieval.reports import commentary, cues
from filingraph.retrieval.reports.documents import Filing, Paragraph, name_of, paragraphs
from filingraph.retrieval.reports.draft import Evidence, Page, Statement, listed
from filingraph.retrieval.reports.text import repeats

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

MOST_CHANGED = 4
MOST_STANDING = 4
RUN = 4  # words; a sentence is new when most of its runs of this length are
NEW_SHARE = 0.7
_SPECIFIC = re.compile(r"(?<=[a-z,] )[A-Z]\w+|\d[\d.,]*")


class Risks(BaseModel):
    changed: list[Statement] = []
    standing: list[Statement] = []
    compared: str = ""  # which reports were held against each other
    annual: str = ""

    def add_to(self, page: Page) -> None:
        if self.compared or self.standing:
            page.heading("Risks to watch")
        if self.compared:
            page.heading("New in the risk factors", 3)
            page.notice(self.compared)
            page.bullets(self.changed)
        page.bullets(self.standing, f"Standing risks, as the {self.annual} lists them first", 3)


def risks(retriever: "Retriever", reports: Sequence[Filing]) -> Risks:
    """`reports` are a company's annual and quarterly reports, the latest first."""
    found = Risks()
    annual = next((report for report in reports if report["annual"]), None)
    earlier_annual = next((at for at, report in enumerate(reports) if at and report["annual"]), None)
    # A quarterly report may give only what changed, so the comparison reaches back to an annual one.
    if earlier_annual:
        earlier = reports[1 : earlier_annual + 1]
        known = {
            run
            for report in earlier
            for paragraph in paragraphs(retriever, report, Section.RISK_FACTORS)
            for run in _runs(paragraph.text)
        }
        if known:
            found.changed = _changed(list(_by_risk(retriever, reports[0])), known)
            what = "The most specific new text" if found.changed else "No new text was found"
            against = listed([name_of(report) for report in earlier])
            found.compared = f"{what} in the risk factors of the {name_of(reports[0])}, against the {against}."
    if annual:
        shown = commentary.quotes_in(found.changed)
        headings = {heading.citation.quote: heading for heading, _ in _by_risk(retriever, annual)}
        fresh = [heading for text, heading in headings.items() if not repeats(text, shown)]
        found.standing = [Statement(text=item.quoted, evidence=[item]) for item in fresh[:MOST_STANDING]]
        found.annual = name_of(annual)
    return found


def _by_risk(retriever: "Retriever", report: Filing) -> Iterator[tuple[Evidence, Paragraph]]:
    """Each paragraph of a risk factor, with that factor's heading."""
    headings: dict[str, list[str]] = {}
    for row in retriever.store.read(statement("agent/reports", "risk_headings"), doc=report["id"]):
        headings.setdefault(row["passage"], []).append(row["quote"])
    current = None
    for paragraph in paragraphs(retriever, report, Section.RISK_FACTORS):
        if text := next((h for h in headings.get(paragraph.passage["id"], ()) if h in paragraph.text), None):
            current = paragraph.evidence(text)
        if current:
            yield current, paragraph


def _changed(text: list[tuple[Evidence, Paragraph]], known: set[tuple[str, ...]]) -> list[Statement]:
    """For each risk its most telling new sentence: one that reports an event, with names and numbers."""
    best: dict[str, tuple[float, Evidence, Evidence]] = {}
    for heading, paragraph in text:
        for sentence in paragraph.sentences:
            runs = _runs(sentence)
            if runs and len(runs - known) >= NEW_SHARE * len(runs) and commentary.stands_alone(sentence):
                score = min(3, len(_SPECIFIC.findall(sentence))) + 2 * cues.HAPPENED(sentence)
                score += 1.5 * min(3, cues.WATCHED.count(sentence)) - len(sentence.split()) / 40
                if heading.citation.quote not in best or score > best[heading.citation.quote][0]:
                    best[heading.citation.quote] = score, heading, paragraph.evidence(sentence)
    return [
        Statement(text=new.quoted, evidence=[new])
        if new.citation.quote in heading.citation.quote
        else Statement(text=f"{new.quoted} (under {_opening(heading)})", evidence=[new, heading])
        for _, heading, new in sorted(best.values(), key=lambda found: -found[0])[:MOST_CHANGED]
    ]


def _opening(heading: Evidence, most: int = 24) -> str:
    parts = heading.quoted.split()
    return heading.quoted if len(parts) <= most + 4 else " ".join(parts[:most]) + " …”"


def _runs(text: str) -> set[tuple[str, ...]]:
    """Numbers are left out, since a sentence that only moves on a year is not new."""
    kept = [word for word in words(text) if not word.isdigit()]
    return set(zip(*(kept[at:] for at in range(RUN)), strict=False))

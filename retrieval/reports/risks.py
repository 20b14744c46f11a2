"""The risk factors to watch: new text in the latest report, then the standing ones about the business itself."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

from pydantic import BaseModel

from filingraph.cypher import statement
from filingraph.kg.model import Section
from filingraph.kg.names import words
from filingraph.retrieval.coverage import document_name
from filingraph.retrieval.reports import commentary, cues
from filingraph.retrieval.reports.documents import Filing, Paragraph, paragraphs
from filingraph.retrieval.reports.draft import Evidence, Page, Statement
from filingraph.retrieval.reports.text import repeats

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

MOST_CHANGED = 3
MOST_STANDING = 3
LEAST_SCORE = 4.5  # below it, new text is a lawyer's rewording
RUN = 4  # words; a sentence is new when most of its runs of this length are
NEW_SHARE = 0.7
_Runs = set[tuple[str, ...]]
_SPECIFIC = re.compile(r"(?<=[a-z,] )[A-Z]\w+|\d[\d.,]*")


_DATED = re.compile(
    r"\b(?:(fiscal)(?: year)?|(?:Jan|Febr)uary|March|April|May|June|July|August|\w+ber)(?: \d\d?,)? (20\d\d)\b"
)
_CONNECTIVE = re.compile(
    r"(?<=^“)(?:For (?:example|instance)|As another example|In addition|Additionally|Further(?:more)?|Moreover), "
)


class Risks(BaseModel):
    changed: list[Statement] = []
    standing: list[Statement] = []
    compared: str = ""  # which reports were held against each other

    def add_to(self, page: Page) -> None:
        if self.compared or self.standing:
            page.heading("Risks to watch")
        if self.compared:
            page.heading("New in the risk factors", 3)
            page.notice(self.compared)
            page.bullets(self.changed)
        page.bullets(self.standing, "Standing risks", 3)


class _Risk(NamedTuple):
    """One risk factor, as one report words it."""

    heading: Evidence
    text: list[Paragraph]

    @property
    def title(self) -> str:
        return self.heading.citation.quote

    @property
    def weight(self) -> tuple[bool, int]:
        """How much it says of demand, supply, prices and trade."""
        said = sum(len(cues.WATCHED.pattern.findall(paragraph.text)) for paragraph in self.text)
        return not cues.COMPLIANCE(self.title), said


class _Sentence(NamedTuple):
    score: float
    risk: _Risk
    evidence: Evidence


def risks(retriever: "Retriever", reports: Sequence[Filing], shown: Sequence[str]) -> Risks:
    """`reports` are a company's annual and quarterly reports, the latest first. What is `shown` is not repeated."""
    found = Risks()
    annuals = [at for at, report in enumerate(reports) if report["annual"]]
    if not annuals:
        return found
    # A quarterly report may give only what changed, so both lists reach back to an annual one.
    reach = next((at for at in annuals if at), 0)
    texts = [list(paragraphs(retriever, report, Section.RISK_FACTORS)) for report in reports[: reach + 1]]
    listed = [_listed(retriever, report, text) for report, text in zip(reports[: annuals[0] + 1], texts, strict=False)]
    discussed = _all_runs(paragraphs(retriever, reports[0], Section.MDA))
    changed: list[_Sentence] = []
    if known := _all_runs(chain(*texts[1:])):
        new = [one for risk in listed[0] for one in _sentences(risk, discussed, known, shown)]
        changed = _most_telling(new)
        found.changed = [_new(one, changed[:at]) for at, one in enumerate(changed)]
        what = "The most specific new text" if changed else "No specific new text was found"
        against = document_name(reports[reach]) + " and the 10-Qs since" * (reach > 1)
        found.compared = f"{what} in the risk factors of the {document_name(reports[0])}, against the {against}."
    latest: list[_Risk] = []
    for own in listed:
        titles = [risk.title for risk in latest]
        latest += [risk for risk in own if not repeats(risk.title, titles)]
    said = [*shown, *(one.evidence.citation.quote for one in changed)]
    others = [risk for risk in latest if all(risk is not one.risk for one in changed)]
    for risk in sorted(others, key=lambda risk: risk.weight, reverse=True)[:MOST_STANDING]:
        best = _most_telling(list(_sentences(risk, discussed, None, said)))
        quotes = [risk.heading, *(one.evidence for one in best[:1] if one.evidence.citation.quote not in risk.title)]
        said += [item.citation.quote for item in quotes]
        text = " ".join([opening(risk.heading, 24 if quotes[1:] else 40), *map(opening, quotes[1:])])
        found.standing.append(Statement(text=text, evidence=quotes))
    return found


def _listed(retriever: "Retriever", report: Filing, text: list[Paragraph]) -> list[_Risk]:
    headings: dict[str, list[str]] = {}
    for row in retriever.store.read(statement("agent/reports", "risk_headings"), doc=report["id"]):
        headings.setdefault(row["passage"], []).append(row["quote"])
    found: list[_Risk] = []
    for paragraph in text:
        if title := next((h for h in headings.get(paragraph.passage["id"], ()) if h in paragraph.text), None):
            found.append(_Risk(paragraph.evidence(title), []))
        if found:
            found[-1].text.append(paragraph)
    return found


def _sentences(risk: _Risk, discussed: _Runs, known: _Runs | None, shown: Sequence[str]) -> Iterator[_Sentence]:
    """The telling ones that are not `known`. With nothing to compare with, those that are recent or discussed."""
    for paragraph in risk.text:
        for sentence, following in pairwise([*paragraph.sentences, ""]):
            runs = _runs(sentence)
            if not runs or not commentary.stands_alone(sentence):
                continue
            age, share = _age(sentence, paragraph.filing), len(runs & discussed) / len(runs)
            if (age != 0 and share < 0.5) if known is None else len(runs - known) < NEW_SHARE * len(runs):
                continue
            # "In May the government published a rule." says nothing of the rule.
            bare = age == 0 and len(sentence.split()) < 20 and len(following.split()) < 70
            text = f"{sentence} {following}".strip() if bare else sentence
            score = min(2, len(_SPECIFIC.findall(text))) + 1.25 * min(3, cues.WATCHED.count(text))
            score += 2 * (cues.HAPPENED(text) + cues.HARM(text) + share) - len(text.split()) / 40
            score += (0 if age is None else -4 if age else 1.5) - 4 * cues.COMPLIANCE(risk.title)
            if score >= LEAST_SCORE and not any(sentence in other or repeats(sentence, [other]) for other in shown):
                yield _Sentence(score, risk, paragraph.evidence(text))


def _age(sentence: str, report: Filing) -> int | None:
    """0 where a sentence dates something within the report's year, more where it is older, and None for no date."""
    ages = [
        (report.get("fiscal_year") or 0) - int(year) if fiscal else int((report.get("period") or "0")[:4]) - int(year)
        for fiscal, year in _DATED.findall(sentence)
    ]
    return max(0, min(ages)) if ages else None


def _most_telling(found: list[_Sentence]) -> list[_Sentence]:
    """Another risk says more than a second sentence on one, unless that is much more telling."""
    chosen: list[_Sentence] = []
    while found and len(chosen) < MOST_CHANGED:
        chosen.append(best := max(found, key=lambda one: one.score))
        rest = [one._replace(score=one.score - 2 * (one.risk is best.risk)) for one in found if one is not best]
        said = [best.evidence.citation.quote]
        found = [one for one in rest if one.score >= LEAST_SCORE and not repeats(one.evidence.citation.quote, said)]
    return chosen


def _new(found: _Sentence, above: list[_Sentence]) -> Statement:
    heading = found.risk.heading
    if found.evidence.citation.quote in found.risk.title or any(one.risk is found.risk for one in above):
        return Statement(text=opening(found.evidence), evidence=[found.evidence])
    return Statement(
        text=f"{opening(found.evidence)} (under {opening(heading, 14)})", evidence=[found.evidence, heading]
    )


def opening(item: Evidence, most: int = commentary.LONGEST) -> str:
    """A quote's first words, without the "For example" that tied it to the sentence before."""
    parts = _CONNECTIVE.sub("… ", item.quoted, count=1).split()
    return " ".join(parts) if len(parts) <= most + 4 else " ".join(parts[:most]).rstrip(",") + " …”"


def _all_runs(text: Iterable[Paragraph]) -> _Runs:
    return {run for paragraph in text for run in _runs(paragraph.text)}


def _runs(text: str) -> _Runs:
    """Numbers are left out, since a sentence that only moves on a year is not new."""
    kept = [word for word in words(text) if not word.isdigit()]
    return set(zip(*(kept[at:] for at in range(RUN)), strict=False))

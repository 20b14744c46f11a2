"""Which company, and which of its announcements, a question is about."""

import re
from datetime import timedelta
from typing import TYPE_CHECKING

from filingraph.retrieval import market
from filingraph.retrieval.compose import finish
from filingraph.retrieval.market.types import Event
from filingraph.retrieval.reports.draft import listed
from filingraph.retrieval.results import Answer, Entity, Mention, Status, Understanding

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

_MONTHS = {name: number for number, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)}
_MONTH = re.compile(
    r"\b(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may(?= \d| earnings| results)|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
    r"(?: \d{1,2}(?:st|nd|rd|th)?\b)?(?:,? (?:of )?(?P<year>\d{4}))?"
    r"|\b(?P<iso_year>\d{4})-(?P<iso_month>0[1-9]|1[0-2])\b",
    re.IGNORECASE,
)
_MOST_LISTED = 8


def refusal(retriever: "Retriever", asked: Understanding, status: Status, why: str) -> Answer:
    """An answer that says why there is none."""
    candidates = [entity for mention in asked.mentions if len(mention.entities) > 1 for entity in mention.entities]
    coverage = retriever.coverage(asked.companies, asked.as_of)
    answer = Answer(
        question=asked.question, status=status, anchors=asked.entities, candidates=candidates, coverage=coverage
    )
    return finish(answer, why)


def not_loaded(retriever: "Retriever", asked: Understanding, names: list[str]) -> Answer:
    why = f"Not loaded: the graph has no filing of {listed(names)}. The ingest command loads them."
    return refusal(retriever, asked, "not_loaded", why)


def ambiguous(retriever: "Retriever", asked: Understanding, mention: Mention) -> Answer:
    names = listed([entity.name for entity in mention.entities])
    return refusal(retriever, asked, "not_understood", f"{mention.text} could mean {names}. Say which.")


def company_of(retriever: "Retriever", asked: Understanding) -> Entity | Answer:
    """The one company that a report is to be about, which is the first that the question names."""
    named = [m for m in asked.mentions if not m.entities or any(e.kind == "Company" for e in m.entities)]
    if not named:
        return refusal(retriever, asked, "not_understood", "The question names no company. Give a name or a ticker.")
    first, *rest = named
    if len(first.entities) > 1:
        return ambiguous(retriever, asked, first)
    if not first.entities or not retriever.filings(first.entities[0].id):
        return not_loaded(retriever, asked, [first.text])
    if others := [m.text for m in rest if m.listed or (m.entities and m.entities[0].id != first.entities[0].id)]:
        why = f"A report covers one company, and this names {listed([first.text, *others])}. Ask about each in turn."
        return refusal(retriever, asked, "not_understood", why)
    return first.entities[0]


def month_in(question: str) -> tuple[int | None, int] | None:
    """The year, if it is given, and the month that a question names."""
    if not (found := _MONTH.search(question)):
        return None
    year = found["year"] or found["iso_year"]
    return int(year) if year else None, int(found["iso_month"] or _MONTHS[found["name"][:3].lower()])


def event_of(retriever: "Retriever", asked: Understanding) -> Event | Answer:
    """The announcement that the question dates, or the latest. Another is never put in its place."""
    company = company_of(retriever, asked)
    if isinstance(company, Answer):
        return company
    events = market.events(retriever.store, company.id, asked.as_of)
    if fitting := _fitting(events, asked):
        return fitting[-1]
    days = [f"{event.day} ({event.label})" for event in events if event.docs][-_MOST_LISTED:]
    loaded = f"The latest loaded are those of {listed(days)}." if days else "Load its 8-K exhibits."
    why = f"Not loaded: no earnings release of {company.name} fits the question. {loaded}"
    return refusal(retriever, asked, "not_loaded", why)


def _fitting(events: list[Event], asked: Understanding) -> list[Event]:
    if when := month_in(re.split(r"\bas of\b", asked.question, flags=re.IGNORECASE)[0]):
        year, month = when
        made = [e for e in events if e.day.month == month and year in (None, e.day.year)]
        # "The July quarter" is named for its end, which a 52-week calendar may put a few days into August.
        ends = [(e, day) for e in events if e.end for day in (e.end, e.end - timedelta(6))]
        ended = [e for e, day in ends if day.month == month and year in (None, day.year)]
        return ended or made if re.search(r"\bquarter\b", asked.question) else made
    for period in asked.periods[:1]:
        if period.back is not None:
            return events[: max(0, len(events) - period.back)]
        return [
            event
            for event in events
            if period.quarter in (None, event.fiscal_quarter)
            and (period.first or 0) <= (event.fiscal_year or 0) <= (period.last or 9999)
        ]
    return events

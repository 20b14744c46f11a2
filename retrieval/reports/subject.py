"""Which company, and which of its announcements or reports, a question is about."""

import re
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

from filingraph.kg.model import ANNUAL_FORMS
from filingraph.retrieval import market
from filingraph.retrieval.compose import finish
from filingraph.retrieval.market.types import Event
from filingraph.retrieval.plan import Period
from filingraph.retrieval.reports import documents
from filingraph.retrieval.reports.documents import Filing
from filingraph.retrieval.reports.draft import listed
from filingraph.retrieval.results import Answer, Entity, Mention, Status, Understanding

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

_MONTHS = {name: number for number, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)}
_MONTH = re.compile(
    r"\b(?:(?P<early_day>\d{1,2})(?:st|nd|rd|th)? (?:of )?)?"
    r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may(?= ['’]?\d| earnings| results| quarter)|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
    r"(?: (?P<day>\d{1,2})(?:st|nd|rd|th)?\b(?![-%]))?(?:,? (?:of )?(?P<year>\d{4}|['’]\d\d))?"
    r"|\b(?P<iso_year>\d{4})-(?P<iso_month>0[1-9]|1[0-2])(?:-(?P<iso_day>\d\d))?\b"
    r"|\b(?P<us_month>0?[1-9]|1[0-2])/(?P<us_day>\d{1,2})/(?P<us_year>(?:\d\d){1,2})\b",
    re.IGNORECASE,
)
_DAYS_OF_A_REACTION = range(-1, 5)  # from a release: a weekend and a holiday may come between
_MOST_LISTED = 5


def refusal(retriever: "Retriever", asked: Understanding, status: Status, why: str) -> Answer:
    """An answer that says why there is none."""
    candidates = [entity for mention in asked.mentions if len(mention.entities) > 1 for entity in mention.entities]
    coverage = retriever.coverage(asked.companies, asked.as_of)
    answer = Answer(
        question=asked.question, status=status, anchors=asked.entities, candidates=candidates, coverage=coverage
    )
    return finish(answer, why)


def answered(retriever: "Retriever", asked: Understanding, company: Entity, reading: str, missing: list[str]) -> Answer:
    return Answer(
        question=asked.question,
        status="answered",
        reading=reading,
        anchors=[company],
        notes=missing,
        coverage=retriever.coverage([company], asked.as_of),
    )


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


class When(NamedTuple):
    """A month that a question names, with its year and day where they are given."""

    year: int | None
    month: int
    day: int | None

    def holds(self, day: date) -> bool:
        return day.month == self.month and self.year in (None, day.year) and self.day in (None, day.day)

    def ends(self, end: date) -> bool:
        """ "The July quarter" is named for its end, which a 52-week calendar may put a few days into August."""
        return any(self.holds(end + timedelta(days)) for days in range(-6, 7 if self.day else 1))


def month_in(question: str) -> When | None:
    if not (found := _MONTH.search(re.split(r"\bas of\b", question, flags=re.IGNORECASE)[0])):
        return None
    year = (found["year"] or found["iso_year"] or found["us_year"] or "").lstrip("'’")
    month = found["iso_month"] or found["us_month"] or _MONTHS[found["name"][:3].lower()]
    day = found["day"] or found["early_day"] or found["iso_day"] or found["us_day"]
    return When(int(year or 0) + 2000 * (len(year) == 2) or None, int(month), int(day) if day else None)


def event_of(retriever: "Retriever", asked: Understanding) -> Event | Answer:
    """The announcement that the question dates, or the latest. Another is never put in its place."""
    company = company_of(retriever, asked)
    if isinstance(company, Answer):
        return company
    events = market.events(retriever.store, company.id, asked.as_of)
    if fitting := _fitting(events, asked):
        return market.timed(retriever.store, fitting[-1])
    year = int(next(iter(re.findall(r"20\d\d", asked.question)), date.max.year))
    nearest = sorted((e for e in reversed(events) if e.docs), key=lambda e: abs(e.day.year - year))
    days = sorted(f"{event.day} ({event.label})" for event in nearest[:_MOST_LISTED])
    loaded = f"The nearest that are loaded came out on {listed(days)}." if days else "Load its 8-K exhibits."
    why = f"Not loaded: no earnings release of {company.name} fits the question. {loaded}"
    return refusal(retriever, asked, "not_loaded", why)


def _fitting(events: list[Event], asked: Understanding) -> list[Event]:
    if when := month_in(asked.question):
        days = _DAYS_OF_A_REACTION if when.day else range(2)
        made = [e for e in events if any(when.holds(e.day + timedelta(later)) for later in days)]
        ended = [e for e in events if e.end and when.ends(e.end)]
        return ended or made if re.search(r"\bquarter\b", asked.question, re.IGNORECASE) else made
    for period in asked.periods[:1]:
        if period.back is not None:
            return events[: max(0, len(events) - period.back)]
        return [event for event in events if in_period(period, event.fiscal_year, event.fiscal_quarter)]
    return events


def in_period(period: Period, year: int | None, quarter: int | None) -> bool:
    return period.quarter in (None, quarter) and (period.first or 0) <= (year or 0) <= (period.last or 9999)


def _is_one_of(filing: Filing, forms: list[str]) -> bool:
    """A foreign company's annual report is not called a 10-K, and an older one may be a 10-K405."""
    return filing.get("form") in forms or (filing["annual"] and not ANNUAL_FORMS.isdisjoint(forms))


def report_of(retriever: "Retriever", asked: Understanding, company: Entity) -> Filing | None:
    """The latest that fits the forms and the period asked for. A release stands in until its report is loaded."""
    day = asked.as_of.isoformat() if asked.as_of else None
    own = [f for f in retriever.filings(company.id) if not day or (f.get("filed") or "9") <= day]
    by_id = {filing["id"]: filing for filing in own}
    releases: list[Filing] = [
        {**by_id[e.docs[0]], "period": str(e.end), "fiscal_year": e.fiscal_year, "fiscal_quarter": e.fiscal_quarter}
        for e in market.events(retriever.store, company.id, asked.as_of)
        if e.end and e.docs and e.docs[0] in by_id
    ]
    found = [*documents.reports(own), *releases]
    if "TRANSCRIPT" in asked.forms:
        found = [filing for filing in own if filing.get("form") == "TRANSCRIPT"]
    elif "release" in asked.question.lower():
        found = releases
    elif asked.forms:
        found = [filing for filing in found if _is_one_of(filing, asked.forms)]
    elif "quarter" in asked.question.lower() or any(period.quarter for period in asked.periods):
        found = [filing for filing in found if not filing["annual"]]
    found.sort(key=lambda filing: filing.get("period") or filing.get("dated") or "", reverse=True)
    if when := month_in(asked.question):
        ended = [f for f in found if f.get("period") and when.ends(date.fromisoformat(f["period"]))]
        found = ended + [f for f in found if f.get("filed") and when.holds(date.fromisoformat(f["filed"]))]
    elif asked.periods and (period := asked.periods[0]).back is not None:
        found = [
            f for f in found if f.get("period") in list(dict.fromkeys(f.get("period") for f in found))[period.back :]
        ]
    elif asked.periods:
        found = [f for f in found if in_period(period, f.get("fiscal_year"), f.get("fiscal_quarter"))]
    return next(iter(found), None)

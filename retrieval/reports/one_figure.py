"""A question about a headline figure or about guidance, answered from the figures that were read."""

import re
from typing import TYPE_CHECKING

from filingraph.retrieval import market
from filingraph.retrieval.market.types import METRICS
from filingraph.retrieval.plan import Period
from filingraph.retrieval.reports import commentary, requests, subject
from filingraph.retrieval.reports.brief import figures_of
from filingraph.retrieval.reports.draft import Draft, Page
from filingraph.retrieval.reports.filings import discussion_of
from filingraph.retrieval.reports.text import possessive, short_name
from filingraph.retrieval.results import Entity, Understanding

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever


def answer_from_figures(retriever: "Retriever", asked: Understanding) -> Draft | None:
    """A question about headline figures or guidance, from the report for its period. None where that lacks them."""
    wanted = requests.wanted_figures(asked)
    company = subject.company_of(retriever, asked) if wanted else None
    if not isinstance(company, Entity):
        return None
    guidance = requests.GUIDANCE in wanted
    report = subject.report_of(retriever, _when_guided(asked) if guidance else asked, company)
    results = report and market.report_results(retriever.store, report["id"])
    of_a_year = any(period.first and not period.quarter for period in asked.periods) and not guidance
    if not report or not results or (of_a_year and not report["annual"] and not subject.month_in(asked.question)):
        return None
    metrics = [metric for metric in wanted if metric in METRICS]
    lines = [line for line in results.lines if line.actual.metric in metrics and not line.actual.segment]
    lines += [line for line in results.lines if line.actual.segment and requests.SEGMENTS in wanted]
    found = {requests.SEGMENTS if line.actual.segment else line.actual.metric for line in lines}
    if not (results.outlook if guidance else found == set(wanted)):
        return None
    figures, page = figures_of(retriever, results), Page()
    what = "guidance given with the results" if guidance else "figures"
    reading = f"{possessive(short_name(company.name))} {what} for {results.event.label}, ended {results.event.end}."
    page.notice(reading, "Read as:")
    if guidance:
        page.lead(list(filter(None, [figures.outlook_sentence()])))
        figures.add_outlook(page)
    else:
        page.lead([figures.sentence(line, expectations=False) for line in lines])
        reasons, _ = discussion_of(retriever, report, results)
        topics = tuple(commentary.TOPIC_OF.get(metric, "none") for metric in wanted)
        page.bullets([reason for reason in reasons if reason.lead.startswith(topics)], "Management’s reasons", 3)
    return page.draft(subject.answered(retriever, asked, company, reading, []))


def _when_guided(asked: Understanding) -> Understanding:
    """Guidance for a quarter comes with the results of the one before."""
    period = next(iter(asked.periods), None)
    if (
        not period
        or not period.first
        or not re.search(r"(?i)(?:guid\w+|outlook) for\b|\d (?:guidance|outlook)", asked.question)
    ):
        return asked
    year, quarter = divmod(4 * period.first + (period.quarter or 1) - 2, 4)
    return asked.model_copy(update={"periods": [Period(first=year, last=year, quarter=quarter + 1)]})

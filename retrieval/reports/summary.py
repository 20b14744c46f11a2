"""One page on one report: headline figures with their changes, segments, outlook and management's reasons."""

import re
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING

from filingraph.kg.model import Section
from filingraph.retrieval import market
from filingraph.retrieval.market.types import METRICS, Results
from filingraph.retrieval.plan import Period
from filingraph.retrieval.reports import call, commentary, documents, requests, subject
from filingraph.retrieval.reports.brief import figures_of
from filingraph.retrieval.reports.documents import Filing, name_of
from filingraph.retrieval.reports.draft import Draft, Page, Statement
from filingraph.retrieval.reports.figures import Figures
from filingraph.retrieval.reports.filings import discussion
from filingraph.retrieval.reports.risks import risks
from filingraph.retrieval.reports.text import possessive, short_name
from filingraph.retrieval.results import Answer, Entity, Understanding

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever


def summarise(retriever: "Retriever", asked: Understanding) -> Draft:
    company = subject.company_of(retriever, asked)
    if isinstance(company, Answer):
        return Draft.of(company)
    report = _report(retriever, asked, company)
    if not report:
        why = f"Not loaded: no report of {company.name} fits the question."
        return Draft.of(subject.refusal(retriever, asked, "not_loaded", why))
    name = short_name(company.name)
    spoken = report.get("form") == "TRANSCRIPT"
    kind = (
        name_of(report) if report.get("form") in documents.PERIODIC else f"earnings {'call' if spoken else 'release'}"
    )
    results = _results(retriever, report, asked.as_of)
    end = results.event.end if results else report.get("period")
    reading = f"A summary of {possessive(name)} {kind}"
    if end and (results or not spoken):
        reading += f", for the {'year' if report['annual'] else 'quarter'} ended {end}"
    reading += f", {'held' if spoken else 'filed'} {report['filed']}" if report.get("filed") else ""
    reading += " (inferred)." if report.get("filed_inferred") else "."
    page = Page()
    page.heading(f"{name}: summary of the {kind}", 1)
    page.notice(reading, "Read as:")
    missing = []
    if results and results.lines:
        _add_figures(page, figures_of(retriever, results), tables=not spoken)
    else:
        missing.append(
            f"Headline figures: {'no release for this call is loaded' if spoken else 'none could be read from this report'}."
        )
    if spoken:
        guided = [value.cite.quote for value in results.outlook] if results else []
        call.read(list(documents.paragraphs(retriever, report)), guided).add_to(page)
    else:
        missing += _add_discussion(page, retriever, report, results)
    page.notices("What is missing", missing)
    draft = page.draft(_answer(retriever, asked, company, reading, missing))
    draft.answer.status = "answered" if draft.evidence else "none_named"
    return draft


def _results(retriever: "Retriever", report: Filing, as_of: date | None) -> Results | None:
    """A call's figures are those of its release."""
    if report.get("form") != "TRANSCRIPT":
        return market.report_results(retriever.store, report["id"])
    events = market.events(retriever.store, report["filer"], as_of)
    return next((market.results(retriever.store, e) for e in events if call.is_of(report, e)), None)


def answer_from_figures(retriever: "Retriever", asked: Understanding) -> Draft | None:
    """A question about headline figures or guidance, from the report for its period. None where that lacks them."""
    wanted = requests.wanted_figures(asked)
    company = subject.company_of(retriever, asked) if wanted else None
    if not isinstance(company, Entity):
        return None
    guidance = requests.GUIDANCE in wanted
    report = _report(retriever, _when_guided(asked) if guidance else asked, company)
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
        reasons, _ = _discussion(retriever, report, results)
        topics = tuple(commentary.TOPIC_OF.get(metric, "none") for metric in wanted)
        page.bullets([reason for reason in reasons if reason.lead.startswith(topics)], "Management’s reasons", 3)
    return page.draft(_answer(retriever, asked, company, reading, []))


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


def _answer(retriever: "Retriever", asked: Understanding, company: Entity, reading: str, missing: list[str]) -> Answer:
    return Answer(
        question=asked.question,
        status="answered",
        reading=reading,
        anchors=[company],
        notes=missing,
        coverage=retriever.coverage([company], asked.as_of),
    )


def _discussion(
    retriever: "Retriever", report: Filing, results: Results | None
) -> tuple[list[Statement], list[Statement]]:
    """A quarter's release speaks of the same period as its report. A year's is mostly about the fourth quarter."""
    beside = results.event.docs if results and not report["annual"] else ()
    releases = [f for f in retriever.filings(report["filer"]) if f["id"] in beside and f["id"] != report["id"]]
    return discussion(retriever, [report, *releases], "year" if report["annual"] else "quarter")


def _add_figures(page: Page, figures: Figures, *, tables: bool) -> None:
    results = figures.results
    lines = [results.line(metric) for metric in ("revenue", "gross_margin", "net_income", "eps_diluted")]
    sentences = [
        figures.sentence(x, expectations=False) for x in (*lines, results.line("eps_diluted", "non_gaap")) if x
    ]
    page.heading("In short")
    page.lead([*sentences, *filter(None, [figures.outlook_sentence()])])
    if tables:
        page.heading("Results")
        figures.add_results(page)
        figures.add_outlook(page)


def _add_discussion(page: Page, retriever: "Retriever", report: Filing, results: Results | None) -> list[str]:
    """Returns what is missing. A report with no financial part is summed up by its business and its risks."""
    reasons, ahead = _discussion(retriever, report, results)
    page.bullets(commentary.material(reasons, results), "Management’s reasons")
    page.bullets(ahead, "What management expects")
    if not results and not reasons:
        business = documents.paragraphs(retriever, report, Section.BUSINESS)
        opening = (
            (p, p.sentences[0]) for p in business if len(p.text) > 200 and commentary.stands_alone(p.sentences[0])
        )
        page.bullets([commentary.quote(*found) for found in islice(opening, 3)], "The business")
        risks(retriever, [report], []).add_to(page)
    released = report.get("form") not in documents.PERIODIC or (results and len(results.event.docs) > 1)
    guidance = "none in figures could be read from the release" if released else "the period's release is not loaded"
    wanted = {
        f"Guidance: {guidance}.": results and results.outlook,
        "Management's reasons for the figures: none was found in this report.": reasons,
    }
    return [what for what, present in wanted.items() if not present]


def _report(retriever: "Retriever", asked: Understanding, company: Entity) -> Filing | None:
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
        found = [filing for filing in found if filing.get("form") in asked.forms]
    elif "quarter" in asked.question.lower() or any(period.quarter for period in asked.periods):
        found = [filing for filing in found if not filing["annual"]]
    found.sort(key=lambda filing: filing.get("period") or filing.get("dated") or "", reverse=True)
    if when := subject.month_in(asked.question):
        ended = [f for f in found if f.get("period") and when.ends(date.fromisoformat(f["period"]))]
        found = ended + [f for f in found if f.get("filed") and when.holds(date.fromisoformat(f["filed"]))]
    elif asked.periods and (period := asked.periods[0]).back is not None:
        found = [
            f for f in found if f.get("period") in list(dict.fromkeys(f.get("period") for f in found))[period.back :]
        ]
    elif asked.periods:
        found = [f for f in found if subject.in_period(period, f.get("fiscal_year"), f.get("fiscal_quarter"))]
    return next(iter(found), None)

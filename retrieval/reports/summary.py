"""One page on one report: headline figures with their changes, segments, outlook and management's reasons."""

from datetime import date
from itertools import islice
from typing import TYPE_CHECKING

from filingraph.kg.model import Section
from filingraph.retrieval import market
from filingraph.retrieval.coverage import document_name
from filingraph.retrieval.market.types import Results
from filingraph.retrieval.reports import call, commentary, cues, documents, subject
from filingraph.retrieval.reports.brief import figures_of
from filingraph.retrieval.reports.documents import Filing
from filingraph.retrieval.reports.draft import Draft, Page
from filingraph.retrieval.reports.figures import Figures
from filingraph.retrieval.reports.filings import discussion_of
from filingraph.retrieval.reports.risks import risks
from filingraph.retrieval.reports.text import possessive, short_name
from filingraph.retrieval.results import Answer, Understanding

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever


def summarise(retriever: "Retriever", asked: Understanding) -> Draft:
    company = subject.company_of(retriever, asked)
    if isinstance(company, Answer):
        return Draft.of(company)
    report = subject.report_of(retriever, asked, company)
    if not report:
        why = f"Not loaded: no report of {company.name} fits the question."
        return Draft.of(subject.refusal(retriever, asked, "not_loaded", why))
    name = short_name(company.name)
    spoken = report.get("form") == "TRANSCRIPT"
    kind = (
        document_name(report)
        if report.get("form") in documents.PERIODIC
        else f"earnings {'call' if spoken else 'release'}"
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
        why = "no release for this call is loaded" if spoken else "none could be read from this report"
        missing.append(f"Headline figures: {why}.")
    if spoken:
        guided = [value.cite.quote for value in results.outlook] if results else []
        call.read(list(documents.paragraphs(retriever, report)), guided).add_to(page)
    else:
        missing += _add_discussion(page, retriever, report, results)
    page.notices("What is missing", missing)
    draft = page.draft(subject.answered(retriever, asked, company, reading, missing))
    draft.answer.status = "answered" if draft.evidence else "none_named"
    return draft


def _results(retriever: "Retriever", report: Filing, as_of: date | None) -> Results | None:
    """A call's figures are those of its release."""
    if report.get("form") != "TRANSCRIPT":
        return market.report_results(retriever.store, report["id"])
    events = market.events(retriever.store, report["filer"], as_of)
    return next((market.results(retriever.store, e) for e in events if call.is_of(report, e)), None)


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
    reasons, ahead = discussion_of(retriever, report, results)
    page.bullets(commentary.material(reasons, results), "Management’s reasons")
    page.bullets(ahead, "What management expects")
    if not results and not reasons:
        business = documents.paragraphs(retriever, report, Section.BUSINESS)
        opening = ((p, s) for p in business for s in p.sentences if cues.DESCRIBES(s) and commentary.stands_alone(s))
        page.bullets([commentary.quote(*found) for found in islice(opening, 2)], "The business")
        risks(retriever, [report], []).add_to(page)
    released = report.get("form") not in documents.PERIODIC or (results and len(results.event.docs) > 1)
    guidance = "none in figures could be read from the release" if released else "the period's release is not loaded"
    wanted = {
        f"Guidance: {guidance}.": results and results.outlook,
        "Management's reasons for the figures: none was found in this report.": reasons,
    }
    return [what for what, present in wanted.items() if not present]

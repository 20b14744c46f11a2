"""One page on one report: headline figures with their changes, segments, outlook and management's reasons."""

from typing import TYPE_CHECKING

from filingraph.retrieval import market
from filingraph.retrieval.market.types import Results
from filingraph.retrieval.reports import call, commentary, documents, subject
from filingraph.retrieval.reports.brief import figures_of
from filingraph.retrieval.reports.documents import Filing, name_of
from filingraph.retrieval.reports.draft import Draft, Page
from filingraph.retrieval.reports.filings import discussion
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
    kind = "earnings release" if report.get("form") not in {*documents.PERIODIC, "TRANSCRIPT"} else name_of(report)
    results = market.report_results(retriever.store, report["id"])
    end = results.event.end if results else report.get("period")
    reading = f"A summary of {possessive(name)} {kind}"
    if end and report.get("form") != "TRANSCRIPT":
        reading += f", for the {'year' if report['annual'] else 'quarter'} ended {end}"
    reading += f", filed {report['filed']}" if report.get("filed") else ""
    reading += " (inferred)." if report.get("filed_inferred") else "."
    page = Page()
    page.heading(f"{name}: summary of the {kind}", 1)
    page.notice(reading, "Read as:")
    missing = []
    if report.get("form") == "TRANSCRIPT":
        call.read(list(documents.paragraphs(retriever, report)), []).add_to(page)
    else:
        missing = _add_report(page, retriever, report, results)
    page.notices("What is missing", missing)
    coverage = retriever.coverage([company], asked.as_of)
    return page.draft(
        Answer(
            question=asked.question,
            status="answered",
            reading=reading,
            anchors=[company],
            notes=missing,
            coverage=coverage,
        )
    )


def _add_report(page: Page, retriever: "Retriever", report: Filing, results: Results | None) -> list[str]:
    """Returns what is missing."""
    beside = results.event.docs if results else ()
    releases = [f for f in retriever.filings(report["filer"]) if f["id"] in beside and f["id"] != report["id"]]
    if results and results.lines:
        figures = figures_of(retriever, results)
        lines = [line for metric in ("revenue", "gross_margin", "eps_diluted") if (line := results.line(metric))]
        lines += filter(None, [results.line("eps_diluted", "non_gaap")])
        page.heading("In short")
        page.lead(
            [*(figures.sentence(x, expectations=False) for x in lines), *filter(None, [figures.outlook_sentence()])]
        )
        page.heading("Results")
        figures.add_results(page)
        figures.add_outlook(page)
    span = "year" if report["annual"] else "quarter"
    reasons, ahead = discussion(retriever, [report, *(releases if span == "quarter" else [])], span)
    page.bullets(commentary.material(reasons, results), "Management’s reasons")
    page.bullets(ahead, "What management expects")
    wanted = {
        "Headline figures: none could be read from this report.": results and results.lines,
        "Guidance: no loaded earnings release for the period gives any in figures.": results and results.outlook,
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
        if e.docs and e.docs[0] in by_id
    ]
    found = [*documents.reports(own), *releases]
    if "TRANSCRIPT" in asked.forms:
        found = [filing for filing in own if filing.get("form") == "TRANSCRIPT"]
    elif "release" in asked.question.lower():
        found = releases
    elif asked.forms:
        found = [filing for filing in found if filing.get("form") in asked.forms]
    elif "quarter" in asked.question.lower():
        found = [filing for filing in found if not filing["annual"]]
    found.sort(key=lambda filing: filing.get("period") or filing.get("dated") or "", reverse=True)
    if when := subject.month_in(asked.question):
        month = f"{when[0] or ''}-{when[1]:02}-"
        found = [f for key in ("period", "filed") for f in found if month in (f.get(key) or "")]
    elif asked.periods and (period := asked.periods[0]).back is not None:
        found = [
            f for f in found if f.get("period") in list(dict.fromkeys(f.get("period") for f in found))[period.back :]
        ]
    elif asked.periods:
        found = [
            filing
            for filing in found
            if (period.first or 0) <= (filing.get("fiscal_year") or 0) <= (period.last or 9999)
            and period.quarter in (None, filing.get("fiscal_quarter"))
        ]
    return next(iter(found), None)

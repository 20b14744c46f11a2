"""The filings branch of a brief: management's discussion, risk factors, and the company's place in the graph."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from pydantic import BaseModel

from filingraph.cypher import statement
from filingraph.kg.model import Section
from filingraph.retrieval.coverage import document_name
from filingraph.retrieval.legs import other_end
from filingraph.retrieval.market.types import Event, Results
from filingraph.retrieval.plan import Relation
from filingraph.retrieval.reports import commentary, documents
from filingraph.retrieval.reports.documents import Filing, paragraphs
from filingraph.retrieval.reports.draft import Evidence, Statement, listed
from filingraph.retrieval.reports.risks import Risks, risks
from filingraph.retrieval.reports.text import possessive, short_name
from filingraph.retrieval.results import Leg

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

MOST_PARTIES = 12  # of one kind


class Filings(BaseModel):
    reasons: list[Statement]
    expectations: list[Statement]
    risks: Risks
    relationships: list[Statement]
    missing: list[str]
    has_report: bool
    read: list[str]  # the documents' names


def gather(retriever: "Retriever", event: Event) -> Filings:
    own = retriever.filings(event.company)
    reports = documents.reports(documents.public_at(event, own))
    releases = [filing for filing in own if filing["id"] in event.docs]
    # An annual report discusses the year, and the event is a quarter.
    current = [report for report in reports[:1] if documents.covers(report, event)]
    reasons, expectations = _discussion(retriever, [*releases, *(r for r in current if not r["annual"])], "quarter")
    watch = risks(retriever, reports, commentary.quotes_in([*reasons, *expectations]))
    relationships = [
        found
        for relation in (Relation.SUPPLIERS, Relation.CUSTOMERS, Relation.COMPETITORS)
        for found in _relationships(relation, _legs(retriever, event, relation), event)
    ]
    wanted = {
        f"The 10-Q or 10-K for {event.label}: none that is loaded was public by the reaction.": current or not reports,
        f"Risk factors: no annual report that is loaded and was filed by {event.day} lists any.": watch.standing
        or not reports,
        "What is new in the risk factors: no earlier annual report is loaded to compare with.": (
            watch.compared or not watch.standing
        ),
        "Management's reasons for the figures: none was found in the documents read.": reasons,
        f"Suppliers, customers and competitors: nothing filed by {event.day} names any.": relationships,
    }
    return Filings(
        reasons=reasons,
        expectations=expectations,
        risks=watch,
        relationships=relationships,
        missing=[what for what, present in wanted.items() if not present],
        has_report=bool(reports),
        read=[document_name(filing) for filing in (*releases, *reports[:1])],
    )


def discussion_of(
    retriever: "Retriever", report: Filing, results: Results | None
) -> tuple[list[Statement], list[Statement]]:
    """With a quarter's release. A year's release is mostly about the fourth quarter."""
    beside = results.event.docs if results and not report["annual"] else ()
    releases = [f for f in retriever.filings(report["filer"]) if f["id"] in beside and f["id"] != report["id"]]
    return _discussion(retriever, [report, *releases], "year" if report["annual"] else "quarter")


def _discussion(
    retriever: "Retriever", filings: Sequence[Filing], span: str
) -> tuple[list[Statement], list[Statement]]:
    """Management's reasons and expectations, from releases and from reports' discussion sections."""
    texts = [
        list(commentary.without_policies(paragraphs(retriever, filing, Section.MDA)))
        if filing.get("form") in documents.PERIODIC
        else list(paragraphs(retriever, filing))
        for filing in filings
    ]
    reasons = commentary.reasons(texts, span)
    guided = retriever.store.read(statement("agent/reports", "guidance"), docs=[f["id"] for f in filings])
    shown = commentary.quotes_in(reasons) + [figure["quote"] for row in guided for figure in json.loads(row["figures"])]
    return reasons, commentary.expectations(chain(*texts), shown)


def peers(retriever: "Retriever", event: Event) -> dict[str, str]:
    """The tickers of the company's listed competitors, by name."""
    rivals = (other_end(leg, event.company) for leg in _legs(retriever, event, Relation.COMPETITORS))
    return {short_name(rival.name): rival.tickers[0] for rival in rivals if rival.tickers}


def _legs(retriever: "Retriever", event: Event, relation: Relation) -> list[Leg]:
    """The company's own word first, and its reports before its releases, in the order that it names the parties."""

    def place(leg: Leg) -> tuple[bool, bool, list[str]]:
        order = [part.zfill(6) for part in re.split(r"\W", leg.claim or "")]
        return leg.citation.filer != event.company, leg.citation.form not in documents.PERIODIC, order

    return sorted(retriever.hop([event.company], relation, event.day), key=place)


def _relationships(relation: Relation, legs: list[Leg], event: Event) -> Iterator[Statement]:
    """ "Customer A" means something else in every filing, so the unnamed come from the latest one alone."""
    company = event.company
    legs = sorted(legs, key=lambda leg: -float(leg.details.get("share") or 0) * (leg.subject.id == company))
    named = [leg for leg in legs if not other_end(leg, company).unnamed][:MOST_PARTIES]
    # A customer that only a press release names would read as the largest.
    if any(leg.citation.form in documents.PERIODIC for leg in named):
        names = listed([_named(leg, company) for leg in named])
        text = f"{possessive(short_name(event.name))} {relation.value} include {names}."
        yield Statement(text=text, evidence=[Evidence.of(leg) for leg in named])
    if unnamed := [leg for leg in legs if leg.object.unnamed and leg.details.get("share")]:
        latest = max((leg.citation for leg in unnamed), key=lambda source: source.filed or "")
        unnamed = [leg for leg in unnamed if leg.citation.doc == latest.doc]
        # A table lists each customer once. Prose mixes periods, so it speaks for itself.
        if rows := [leg for leg in unnamed if " | " in leg.citation.quote]:
            shares = listed([f"{leg.details['share']:g}%" for leg in rows])
            about = "an unnamed customer" if len(rows) == 1 else "unnamed customers"
            evidence = [Evidence(citation=leg.citation, about=f"{about}, revenue", legs=[leg]) for leg in rows]
            yield Statement(text=f"The {latest.document} reports {about} at {shares} of revenue.", evidence=evidence)
        else:
            largest = Evidence.of(unnamed[0])
            yield Statement(text=largest.quoted, evidence=[largest], lead="Unnamed customers:")


def _named(leg: Leg, company: str) -> str:
    """A share is shown only where it is of the company's own revenue."""
    name = short_name(other_end(leg, company).name)
    return f"{name} ({leg.detail})" if leg.detail and leg.subject.id == company else name

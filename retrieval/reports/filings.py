"""The filings branch of a brief: management's discussion, risk factors, and the company's place in the graph."""

import json
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from pydantic import BaseModel

from filingraph.cypher import statement
from filingraph.kg.model import Section
from filingraph.retrieval.legs import end_of, other_end
from filingraph.retrieval.market.types import Event
from filingraph.retrieval.plan import Relation
from filingraph.retrieval.reports import commentary, documents
from filingraph.retrieval.reports.documents import Filing, name_of, paragraphs
from filingraph.retrieval.reports.draft import Evidence, Statement, listed
from filingraph.retrieval.reports.risks import Risks, risks
from filingraph.retrieval.reports.text import short_name
from filingraph.retrieval.results import Leg

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

MOST_PARTIES = 10  # of one kind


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
    reasons, expectations = discussion(retriever, [*releases, *(r for r in current if not r["annual"])], "quarter")
    found = risks(retriever, reports)
    relationships = [
        _relationship(relation, legs, event.company)
        for relation in (Relation.SUPPLIERS, Relation.CUSTOMERS, Relation.COMPETITORS)
        if (legs := _legs(retriever, event, relation))
    ]
    wanted = {
        f"The 10-Q or 10-K for {event.label}: none that is loaded was public by the reaction.": current,
        f"Risk factors: no annual report that is loaded and was filed by {event.day} lists any.": found.standing,
        "What is new in the risk factors: no earlier annual report is loaded to compare with.": (
            found.compared or not found.standing
        ),
        "Management's reasons for the figures: the documents read state none.": reasons,
        f"Suppliers, customers and competitors: nothing filed by {event.day} names any.": relationships,
    }
    return Filings(
        reasons=reasons,
        expectations=expectations,
        risks=found,
        relationships=relationships,
        missing=[what for what, present in wanted.items() if not present],
        has_report=bool(reports),
        read=[name_of(filing) for filing in (*releases, *reports[:1])],
    )


def discussion(retriever: "Retriever", filings: Sequence[Filing], span: str) -> tuple[list[Statement], list[Statement]]:
    """Management's reasons and expectations, from releases and from reports' discussion sections."""
    texts = [
        list(paragraphs(retriever, filing, *([Section.MDA] if filing.get("form") in documents.PERIODIC else [])))
        for filing in filings
    ]
    reasons = commentary.reasons(texts, span)
    guided = retriever.store.read(statement("agent/reports", "guidance"), docs=[f["id"] for f in filings])
    shown = commentary.quotes_in(reasons) + [figure["quote"] for row in guided for figure in json.loads(row["figures"])]
    return reasons, commentary.expectations(chain(*texts), shown)


def peers(retriever: "Retriever", event: Event) -> dict[str, str]:
    """The tickers of the company's listed competitors, by name."""
    rivals = (other_end(leg, event.company) for leg in _legs(retriever, event, Relation.COMPETITORS, None))
    return {short_name(rival.name): rival.tickers[0] for rival in rivals if rival.tickers}


def _legs(retriever: "Retriever", event: Event, relation: Relation, most: int | None = MOST_PARTIES) -> list[Leg]:
    """Largest share first, then the company's own word, in the order that it names them."""

    def rank(leg: Leg) -> tuple[float, bool, str, int]:
        share, source = leg.details.get("share"), leg.citation
        place = source.quote.find(other_end(leg, event.company).mention)
        own = source.filer == event.company
        return -float(share or 0) * own, not own, (source.passage or "").rpartition("#")[2].zfill(6), place

    legs = sorted(retriever.hop([event.company], relation, event.day), key=rank)
    return list({other_end(leg, event.company).id: leg for leg in reversed(legs)}.values())[::-1][:most]


def _relationship(relation: Relation, legs: list[Leg], company: str) -> Statement:
    names = [
        short_name(other_end(leg, company).name)
        + (f" ({leg.detail})" if leg.detail and leg.subject.id == company else "")
        for leg in legs
    ]
    own = short_name(end_of(legs[0], company).name)
    text = f"{own}’s {relation.value} include {listed(names)}."
    return Statement(text=text, evidence=[Evidence.of(leg) for leg in legs])

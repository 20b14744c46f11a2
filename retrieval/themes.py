"""Thematic questions: from a company and a theme, along its relationships, to the risk factors that bear on it."""

import re
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from filingraph.cypher import statement
from filingraph.kg.model import Kind, Section
from filingraph.retrieval.catalogue import year_of
from filingraph.retrieval.compose import finish
from filingraph.retrieval.legs import end_of, leg_of, other_end
from filingraph.retrieval.plan import Relation
from filingraph.retrieval.results import Answer, Entity, Finding, Leg, Understanding
from filingraph.retrieval.search import candidates, reports
from filingraph.retrieval.search.query import Query, blanked, singular, words_of
from filingraph.retrieval.search.risks import Risk, most_relevant, rank_risks
from filingraph.retrieval.search.shocks import Theme, read_theme

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

MOST_OWN = 6  # risks of the company that is asked about
MOST_EACH = 2  # risks of another company
MOST_COMPANIES = 5  # shown on one path
MOST_SEARCHED = 25  # companies on one path
NEAR_THEME = 0.45  # cosine between the theme and the name of a product or market

_CONDITION = re.compile(r"\b(?:if|when|should|from|related to|about|on)\b[^,]*$", re.IGNORECASE)

PATHS = {
    Kind.COMPANY: {Relation.CUSTOMERS: "customer", Relation.SUPPLIERS: "supplier", Relation.COMPETITORS: "competitor"},
    Kind.PORTFOLIO: {Relation.HOLDINGS: "holding"},
}


@dataclass(frozen=True)
class _Route:
    """How a company's risks come to be in the answer."""

    group: str
    relationship: str
    company: str
    legs: tuple[Leg, ...] = ()
    most: int = MOST_EACH


def answer_theme(retriever: "Retriever", question: str | Understanding, as_of: date | None = None) -> Answer | None:
    """The risk factors that bear on a question, grouped by path. None if it is not a question about risks."""
    understanding = retriever.understand(question, as_of) if isinstance(question, str) else question
    if understanding.kind != "theme":
        return None
    return _Inquiry(retriever, understanding, understanding.as_of or as_of).answer()


class _Inquiry:
    def __init__(self, retriever: "Retriever", understanding: Understanding, as_of: date | None) -> None:
        self.retriever, self.understanding, self.as_of = retriever, understanding, as_of
        self.catalogue = retriever.catalogue()
        self.anchors = _anchors(understanding)
        names = [mention for mention in understanding.mentions if any(e in self.anchors for e in mention.entities)]
        self.theme = read_theme(blanked(understanding.question, names))
        self.notes: list[str] = []
        self.unsearched: list[str] = []

    def answer(self) -> Answer:
        answer = Answer(question=self.understanding.question, status="none_named", anchors=self.anchors)
        answer.reading, answer.coverage = self._reading(), self.retriever.coverage(self.anchors, self.as_of)
        ambiguous = next((m for m in self.understanding.mentions if len(m.entities) > 1), None)
        if not self.anchors and ambiguous:
            answer.status, answer.candidates = "not_understood", ambiguous.entities
            return finish(answer, f"“{ambiguous.text}” could mean: {'; '.join(e.name for e in ambiguous.entities)}.")
        if not self.anchors and (unknown := self.understanding.unknown):
            answer.status = "not_loaded"
            return finish(answer, f"Nothing about “{unknown[0].text}” is loaded.")
        answer.findings = self._findings()
        if names := list(dict.fromkeys(self.unsearched)):
            more = f", and {len(names) - MOST_COMPANIES} more" if len(names) > MOST_COMPANIES else ""
            self.notes.append(f"Linked, but with no risk factors searched: {'; '.join(names[:MOST_COMPANIES])}{more}")
        answer.notes = [*self.understanding.notes, *self.notes]
        answer.entities = list({finding.party.id: finding.party for finding in answer.findings}.values())
        if answer.findings:
            answer.status = "answered"
            return finish(answer)
        if self.anchors and not any(self._reports(anchor.id) for anchor in self.anchors):
            answer.status = "not_loaded"
        return finish(answer, "No loaded risk factor bears on this.")

    def _reading(self) -> str:
        whose = " and ".join(anchor.name for anchor in self.anchors) or "any filer"
        about = f" that bear on “{' '.join(self.theme.words)}”" if self.theme.words else ""
        shocks = f" (a shock to {', '.join(shock.name for shock in self.theme.shocks)})" if self.theme.shocks else ""
        around = ", and those of the companies linked to it" if self.anchors and self.theme.words else ""
        when = "".join(f", {period}" for period in self.understanding.periods)
        return f"risk factors of {whose}{about}{shocks}{around}{when}" + (f", as of {self.as_of}" if self.as_of else "")

    def _findings(self) -> list[Finding]:
        routes = (
            [route for anchor in self.anchors for route in self._routes(anchor)] if self.anchors else self._anyone()
        )
        docs = {route.company: self._reports(route.company) for route in routes}
        offerings = [leg for anchor in self.anchors for leg in self._offerings(anchor)]
        parties = {leg.object.id for leg in offerings} | {entity.id for entity in self.understanding.entities}
        risks = rank_risks(self.retriever.store, [d for its in docs.values() for d in its], self.theme, sorted(parties))
        of = {company: [risk for risk in risks if risk.doc in its] for company, its in docs.items()}
        for anchor in self.anchors:
            self._caveats(anchor, of.get(anchor.id))
        groups: dict[str, list[tuple[_Route, list[Risk]]]] = {}
        for route in routes:
            if chosen := most_relevant(of[route.company], route.most) if self.theme.words else of[route.company]:
                groups.setdefault(route.group, []).append((route, chosen))
        shown = [entry for entries in groups.values() for entry in self._strongest(entries)]
        legs = self._legs([claim for _, chosen in shown for r in chosen for claim in (r.claim, *r.concerns.values())])
        findings = [_finding(route, risk, legs) for route, chosen in shown for risk in chosen]
        own = sum(len(chosen) for route, chosen in shown if not route.legs)
        return findings[:own] + [_offering(leg) for leg in offerings] + findings[own:]

    def _routes(self, anchor: Entity) -> list[_Route]:
        routes = [_Route(f"Own risk factors of {anchor.name}", "own risk", anchor.id, most=MOST_OWN)]
        for relation, role in PATHS[Kind(anchor.kind)].items() if self.theme.words else ():
            linked = {
                other_end(leg, anchor.id).id: leg for leg in self.retriever.hop([anchor.id], relation, self.as_of)
            }
            filers = [company for company in linked if self._reports(company)]
            group = f"Through the {relation} of {anchor.name}"
            routes += [_Route(group, f"risk of a {role}", id, (linked[id],)) for id in filers[:MOST_SEARCHED]]
            self.unsearched += [
                party.name
                for id, leg in linked.items()
                if id not in filers[:MOST_SEARCHED] and not (party := end_of(leg, id)).unnamed
            ]
        return routes

    def _anyone(self) -> list[_Route]:
        """With no company named, the filers whose risk sections come nearest to the theme."""
        if not self.theme.words:
            self.notes.append("Name a company, a theme or both.")
            return []
        store, filings = self.retriever.store, self.catalogue.documents
        vector = store.embedder().embed([self.theme.text])[0].tolist()
        docs = [filing["id"] for filing in self.catalogue.filings(as_of=self.as_of)] if self.as_of else None
        within = candidates.Within(docs, [Section.RISK_FACTORS.value])
        found = candidates.find(store, within, 4 * MOST_SEARCHED, Query(self.theme.words), vector)
        filers = dict.fromkeys(filings[c.passage["doc"]]["filer"] for c in found if c.passage["doc"] in filings)
        return [_Route("Filers that disclose it", "own risk", id) for id in filers if id][:MOST_SEARCHED]

    def _reports(self, company: str) -> list[str]:
        """The annual report that is asked about, or else the latest one and the latest quarterly report after it."""
        annual, periods = self.catalogue.annual_reports(company, self.as_of), self.understanding.periods
        if periods:
            return [doc for doc in reports.weigh(annual, reports.When(periods)) if self._in_period(doc)][:1]
        since = (annual[0]["dated"] or "") if annual else ""
        filings = self.catalogue.filings(company, self.as_of)
        quarterly = [f for f in filings if f["form"] == "10-Q" and not f["exhibit"] and (f["dated"] or "") >= since]
        return [filing["id"] for filing in (*quarterly[:1], *annual[:1])]

    def _in_period(self, doc: str) -> bool:
        year = year_of(self.catalogue.documents[doc]) or 0
        return any((period.first or 0) <= year <= (period.last or year) for period in self.understanding.periods)

    def _offerings(self, anchor: Entity) -> list[Leg]:
        """The anchor's products and end markets that belong to the theme."""
        if not self.theme.subject or anchor.kind != Kind.COMPANY:
            return []
        legs = [
            leg for r in (Relation.MARKETS, Relation.PRODUCTS) for leg in self.retriever.hop([anchor.id], r, self.as_of)
        ]
        if not legs:
            return []
        subject = " ".join((*self.theme.subject, *self.theme.markets))
        theme, *names = self.retriever.store.embedder().embed([subject, *(leg.object.name for leg in legs)])
        near = [
            leg for leg, name in zip(legs, names, strict=True) if name @ theme >= NEAR_THEME or _in(self.theme, leg)
        ]
        return near[:MOST_OWN]

    def _caveats(self, anchor: Entity, risks: list[Risk] | None) -> None:
        if anchor.kind == Kind.COMPANY and not risks:
            self.notes.append(f"No risk factors of {anchor.name} itself are loaded for this period.")
        elif risks and self.theme.subject and not any(risk.words for risk in risks):
            self.notes.append(f"No risk factor of {anchor.name} has the words “{' '.join(self.theme.subject)}”.")

    def _strongest(self, entries: list[tuple[_Route, list[Risk]]]) -> list[tuple[_Route, list[Risk]]]:
        most = MOST_COMPANIES if any(anchor.kind == Kind.COMPANY for anchor in self.anchors) else MOST_SEARCHED
        if len(entries) > most:
            self.notes.append(f"{entries[0][0].group}: the {most} nearest of {len(entries)} companies are shown.")
        return sorted(entries, key=lambda entry: -max(entry[1][0].scores, default=0))[:most]

    def _legs(self, claims: list[str]) -> dict[str, Leg]:
        rows = self.retriever.store.read(statement("search/risks", "claims"), ids=claims)
        return {
            row["claim"]["id"]: leg_of(self.catalogue, row, bool(self.as_of or row["claim"]["current"])) for row in rows
        }


def _anchors(understanding: Understanding) -> list[Entity]:
    """Whose risks are asked for. A company in the condition ("if Borealis halts") belongs to the theme."""
    named = [m for m in understanding.mentions if len(m.entities) == 1 and m.entities[0].kind in PATHS]
    question = understanding.question
    outside = [m for m in named if not _CONDITION.search(question[: m.start])]
    return list({m.entities[0].id: m.entities[0] for m in outside or named[:1]}.values())


def _in(theme: Theme, leg: Leg) -> bool:
    name = leg.object.name
    return name in theme.markets or set(map(singular, theme.subject)) <= set(map(singular, words_of(name)))


def _finding(route: _Route, risk: Risk, legs: dict[str, Leg]) -> Finding:
    faces = legs[risk.claim]
    concerns = [legs[claim] for claim in risk.concerns.values() if legs[claim].citation.quote != risk.heading]
    return Finding(
        party=faces.subject,
        relationship=route.relationship,
        legs=[*route.legs, faces, *concerns[:1]],
        inferred=bool(route.legs),
        group=route.group,
    )


def _offering(leg: Leg) -> Finding:
    role = "product" if leg.object.kind == Kind.PRODUCT else "end market"
    return Finding(
        party=leg.object, relationship=role, legs=[leg], group=f"Products and end markets of {leg.subject.name}"
    )

"""Answers a thematic question: chooses the reports to read, and the risks to show on each path."""

from datetime import date
from itertools import groupby
from typing import TYPE_CHECKING

from filingraph.cypher import statement
from filingraph.kg.model import Kind, Section
from filingraph.retrieval.catalogue import year_of
from filingraph.retrieval.compose import finish
from filingraph.retrieval.findings import OLD_AFTER
from filingraph.retrieval.legs import leg_of
from filingraph.retrieval.plan import Relation
from filingraph.retrieval.results import Answer, Citation, Entity, Finding, Leg, Understanding
from filingraph.retrieval.search import candidates, ranking, reports
from filingraph.retrieval.search.query import blanked, literal_query
from filingraph.retrieval.themes import layout
from filingraph.retrieval.themes.risks import Risk, most_relevant, newest_wordings, read_risks
from filingraph.retrieval.themes.routes import Route, offerings_of, routes_from
from filingraph.retrieval.themes.theme import read_theme
from filingraph.retrieval.themes.whose import names_asked_about, only_path

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

MOST_OWN = 5  # risks of the company that is asked about
MOST_EACH = 2  # risks of another company
MOST_COMPANIES = 3  # shown on one path
MOST_SEARCHED = 25  # companies on one path

Shown = tuple[Route, list[Risk]]


def answer_theme(retriever: "Retriever", question: str | Understanding, as_of: date | None = None) -> Answer | None:
    """The risk factors that bear on a question, grouped by path. None if it is not a question about risks."""

    def answer() -> Answer | None:
        asked = retriever.understand(question, as_of) if isinstance(question, str) else question
        return _Inquiry(retriever, asked, asked.as_of or as_of).answer() if asked.kind == "theme" else None

    return retriever.store.steady(answer)


class _Inquiry:
    def __init__(self, retriever: "Retriever", asked: Understanding, as_of: date | None) -> None:
        self.retriever, self.asked, self.as_of = retriever, asked, as_of
        self.catalogue = retriever.catalogue()
        self.whose = names_asked_about(asked)
        self.anchors = list({m.entities[0].id: m.entities[0] for m in self.whose if len(m.entities) == 1}.values())
        self.path, rest = only_path(blanked(asked.question, self.whose))
        self.theme = read_theme(rest)
        self.companies = [a for a in self.anchors if a.kind == Kind.COMPANY and not self.path]  # with their own risks
        self.named = [e.id for e in asked.companies if e not in self.anchors]
        self.notes = list(asked.notes)

    def answer(self) -> Answer:
        answer = Answer(question=self.asked.question, status="none_named", anchors=self.anchors)
        answer.coverage = self.retriever.coverage(self.anchors, self.as_of)
        if unclear := next((mention for mention in self.whose if len(mention.entities) != 1), None):
            answer.status, answer.candidates = "not_understood" if unclear.entities else "not_loaded", unclear.entities
            names = "; ".join(entity.name for entity in unclear.entities)
            text = f"“{unclear.text}”"
            return finish(answer, f"{text} could mean: {names}." if names else f"Nothing about {text} is loaded.")
        if not (self.anchors or self.theme.text):
            answer.status = "not_understood"
            return finish(answer, "Name a company, a theme or both.")
        answer.reading, answer.findings, answer.notes = self._reading(), self._findings(), self.notes
        answer.entities = list({finding.party.id: finding.party for finding in answer.findings}.values())
        if answer.findings:
            answer.status = "answered"
            return layout.laid_out(answer)
        if any(a.kind == Kind.COMPANY for a in self.anchors) and not any(self._reports(a.id) for a in self.anchors):
            answer.status = "not_loaded"
        return finish(answer, "No loaded risk factor bears on this.")

    def _reading(self) -> str:
        names = (f"the holdings of {a.name}" if a.kind == Kind.PORTFOLIO else a.name for a in self.anchors)
        whose = " and ".join(names) or "any filer"
        whose = f"the {self.path} of {whose}" if self.path else whose
        parts = [f"“{self.theme.subject}”"] if self.theme.subject else []
        parts += [shock.name for shock in self.theme.shocks]
        about = f" that bear on {' and '.join(parts)}" if parts else ""
        around = ", and of the companies linked to it," if self.companies and parts else ""
        when = "".join(f", {period}" for period in self.asked.periods)
        when += f", as filed by {self.as_of}" if self.as_of else ""
        return f"Risk factors of {whose}{around}{about}{when}".removesuffix(".") + "."

    def _findings(self) -> list[Finding]:
        offerings = {a.id: offerings_of(self.retriever, a, self.theme, self.as_of) for a in self.anchors}
        own = [Route(f"Own risk factors of {company.name}", "own risk", company) for company in self.companies]
        others = [
            route
            for anchor in self.anchors
            if self.theme.text or anchor not in self.companies
            for route in routes_from(self.retriever, anchor, offerings[anchor.id], self.as_of)
            if route.company not in self.anchors and self.path in (None, route.relation)
        ]
        if others and not self.theme.text:
            self.notes.append(f"With no theme, the first {MOST_EACH} risk factors of each report are shown.")
        others = self._searchable(others) if self.anchors else self._anyone()
        docs = {route.company.id: self._reports(route.company.id) for route in (*own, *others)}
        offered = [leg for legs in offerings.values() for leg in legs]
        near = [leg.object.id for leg in offered]
        risks = read_risks(
            self.retriever.store, [d for its in docs.values() for d in its], self.theme, self.named, near
        )
        of = {company: newest_wordings(risks, its) for company, its in docs.items()}
        shown = [(route, self._own(route.company, of[route.company.id])) for route in own]
        shown += self._along(others, of)
        claims = [risk.claim for _, chosen in shown for risk in chosen]
        legs = self._legs(claims + [c for _, chosen in shown for risk in chosen for c, _ in risk.concerns.values()])
        findings = [self._finding(route, risk, legs) for route, chosen in shown for risk in chosen]
        mine = sum(len(chosen) for _, chosen in shown[: len(own)])
        return findings[:mine] + [_offering(leg) for leg in offered] + findings[mine:]

    def _own(self, company: Entity, risks: list[Risk]) -> list[Risk]:
        if not risks:
            self.notes.append(f"No risk factors of {company.name} itself are loaded for this period.")
        elif self.theme.subject and not any(risk.cover for risk in risks):
            self.notes.append(f"No risk factor of {company.name} names “{self.theme.subject}”.")
        chosen = most_relevant(risks, MOST_OWN) if self.theme.text else risks
        if risks and not chosen:
            self.notes.append(f"None of the risk factors of {company.name} itself bears on this.")
        return chosen

    def _searchable(self, routes: list[Route]) -> list[Route]:
        """Those that lead to a report, unless it is from another age than the asked company's."""
        years = [self._year(anchor.id) for anchor in self.anchors]
        since = max(years) - OLD_AFTER
        kept: list[Route] = []
        for _, group in groupby(routes, lambda route: route.group):
            kept += [route for route in group if self._year(route.company.id) > max(since, 0)][:MOST_SEARCHED]
        left = [*dict.fromkeys(r.company.name for r in routes if r not in kept and not r.company.unnamed)]
        if left:
            more = f"; and {len(left) - MOST_COMPANIES} more" if len(left) > MOST_COMPANIES else ""
            self.notes.append(f"Linked, but their risk factors were not read: {'; '.join(left[:MOST_COMPANIES])}{more}")
        return kept

    def _along(self, routes: list[Route], of: dict[str, list[Risk]]) -> list[Shown]:
        """On each path, the companies whose risks bear most on the theme. One that is on two is shown once."""
        most = MOST_COMPANIES if self.companies else MOST_SEARCHED
        shown: list[Shown] = []
        for name, group in groupby(routes, lambda route: route.group):
            found = [(r, chosen) for r in group if (chosen := self._felt(r, of[r.company.id]))]
            seen = {route.company.id for route, _ in shown}
            found = [entry for entry in found if entry[0].company.id not in seen] or found
            if len(found) > most:
                self.notes.append(f"{name}: the {most} nearest to the theme are shown, of {len(found)}.")
            shown += sorted(found, key=lambda entry: -entry[1][0].score)[:most]
        return shown

    def _felt(self, route: Route, risks: list[Risk]) -> list[Risk]:
        """Another company's risks count only if the theme reaches it: its own shortage is not one of titanium."""
        if not self.theme.text:
            return risks[:MOST_EACH]
        if route.company.id in self.named:  # it names itself throughout
            return most_relevant([risk for risk in risks if risk.effects], MOST_EACH)
        reached = (
            not self.theme.subject
            or route.relation == Relation.PARTICIPANTS
            or any(route.relation in shock.passes_to for shock in self.theme.shocks)
            or any(risk.is_about_subject or (risk.effects and risk.cover >= 0.5) for risk in risks)
        )
        return most_relevant(risks, MOST_EACH) if reached else []

    def _anyone(self) -> list[Route]:
        """With no company named, the filers whose risks name the theme's parties, or come nearest to it."""
        store, filings = self.retriever.store, self.catalogue.documents
        docs = [filing["id"] for filing in self.catalogue.filings(as_of=self.as_of)] if self.as_of else None
        within = candidates.Within(docs, [Section.RISK_FACTORS.value])
        vector = store.embedder().embed([self.theme.text])[0].tolist()
        found = candidates.find(store, within, 6 * MOST_SEARCHED, literal_query(self.theme.text), vector)
        ids = [row["filer"] for row in store.read(statement("search/risks", "naming"), parties=self.named)]
        ids += [filings[c.passage["doc"]]["filer"] for c in ranking.by_score(ranking.fuse(found))]
        filers = [id for id in dict.fromkeys(ids) if id and id not in self.named and self._reports(id)]
        if len(filers) > MOST_SEARCHED:
            self.notes.append(f"Only the {MOST_SEARCHED} filers nearest to the theme were read, so there may be more.")
        return [
            Route("Filers that disclose it", "own risk", e) for e in self.catalogue.entities(filers[:MOST_SEARCHED])
        ]

    def _reports(self, company: str) -> list[str]:
        """The annual report that is asked about, or else the latest one and the latest quarterly report after it."""
        annual, periods = self.catalogue.annual_reports(company, self.as_of), self.asked.periods
        if periods:
            chosen = list(reports.weigh(annual, reports.When(periods)))[:1]
            years = {doc: year_of(self.catalogue.documents[doc]) or 0 for doc in chosen}
            return [d for d, year in years.items() if any((p.first or 0) <= year <= (p.last or year) for p in periods)]
        since = (annual[0]["dated"] or "") if annual else ""
        filings = self.catalogue.filings(company, self.as_of)
        quarterly = [f for f in filings if f["form"] == "10-Q" and not f["exhibit"] and (f["dated"] or "") >= since]
        return [filing["id"] for filing in (*quarterly[:1], *annual[:1])]

    def _year(self, company: str) -> int:
        """Of the newest report that would be read, or 0 with none."""
        return max((year_of(self.catalogue.documents[doc]) or 9999 for doc in self._reports(company)), default=0)

    def _legs(self, claims: list[str]) -> dict[str, Leg]:
        rows = self.retriever.store.read(statement("search/risks", "claims"), ids=claims)
        return {
            row["claim"]["id"]: leg_of(self.catalogue, row, bool(self.as_of or row["claim"]["current"])) for row in rows
        }

    def _finding(self, route: Route, risk: Risk, legs: dict[str, Leg]) -> Finding:
        faces = legs[risk.claim].model_copy(update={"detail": risk.reason})
        filing = self.catalogue.documents[risk.doc]
        further = [
            legs[s.concerns]
            if s.concerns
            else faces.model_copy(
                update={"text": "In its text", "detail": "", "citation": Citation.of(filing, s.passage, s.text)}
            )
            for s in risk.telling(3 if route.company in self.anchors else 1)
        ]
        return Finding(
            party=faces.subject,
            relationship=route.relationship,
            legs=[*route.legs, faces, *further],
            inferred=bool(route.legs),
            group=route.group,
        )


def _offering(leg: Leg) -> Finding:
    role = "product" if leg.object.kind == Kind.PRODUCT else "end market"
    return Finding(
        party=leg.object, relationship=role, legs=[leg], group=f"Products and end markets of {leg.subject.name}"
    )

"""Ties a plan to what is loaded: names to entities, and periods such as "the previous report" to fiscal years."""

from collections.abc import Callable

from filingraph.errors import NotFoundError
from filingraph.retrieval.catalogue import Catalogue, year_of
from filingraph.retrieval.coverage import document_name
from filingraph.retrieval.plan import Combined, Hop, Named, Parties, Period, Plan, anchors
from filingraph.retrieval.relations import DEALS
from filingraph.retrieval.results import Entity


class Binder:
    """Raises NotFoundError for a name, or a company's period or form, that is not loaded."""

    def __init__(self, catalogue: Catalogue, resolve: Callable[[str], Entity], plan: Plan) -> None:
        self.catalogue, self.resolve, self.as_of = catalogue, resolve, plan.as_of
        self.anchors: dict[str, Entity] = {}
        self.notes: list[str] = []
        self._plan = plan

    def bind(self) -> Plan:
        plan = self._plan
        return plan.model_copy(
            update={
                "subjects": tuple(map(self._named, plan.subjects)),
                "parties": plan.parties and self._parties(plan.parties),
                "portfolio": plan.portfolio and self._named(plan.portfolio),
            }
        )

    def _named(self, named: Named) -> Named:
        entity = (named.id and self.catalogue.entity(named.id)) or self.resolve(named.name)
        self.anchors.setdefault(entity.id, entity)
        return Named(name=entity.name, id=entity.id)

    def _parties(self, parties: Parties) -> Parties:
        if isinstance(parties, Named):
            return self._named(parties)
        if isinstance(parties, Combined):
            return parties.model_copy(update={"parts": tuple(map(self._parties, parties.parts))})
        if not isinstance(parties, Hop):
            return parties
        start, step = self._parties(parties.start), parties.step
        if step.period and step.period.back is not None:
            step = step.model_copy(update={"period": self._counted_back(step.period, anchors(start))})
        hop = parties.model_copy(update={"start": start, "step": step})
        return self._in_own_filings(hop, start) if isinstance(start, Named) and (step.period or step.form) else hop

    def _counted_back(self, period: Period, named: list[Named]) -> Period | None:
        reports = self.catalogue.annual_reports(named[0].id or "", self.as_of) if named else []
        years = sorted({year for year in map(year_of, reports) if year and year <= (period.last or year)}, reverse=True)
        back = period.back or 0
        if back < len(years):
            return Period(first=years[back], last=years[back])
        if not back:
            return None  # each filer's latest report is what "current" means
        loaded = ", ".join(map(document_name, reports)) or "none"
        of = f" of {named[0].name}" if named else ""
        raise NotFoundError(f"No earlier annual report{of} is loaded (loaded: {loaded}). Ingest one and ask again.")

    def _in_own_filings(self, hop: Hop, start: Named) -> Hop:
        """A fiscal year or a form is the named company's own, where it has one: filers' years differ."""
        step, period = hop.step, hop.step.period
        own = self.catalogue.filings(start.id, self.as_of)
        if step.named_by == "reached" or not own or (step.relation in DEALS and not step.form):
            return hop
        of_form = [f for f in own if not step.form or (f["form"] or "").removesuffix("/A") == step.form]
        first, last = (period.first or 0, period.last or 9999) if period else (0, 9999)
        matching = [f for f in of_form if not period or first <= (year_of(f) or -1) <= last]
        if period and period.quarter:
            matching = [f for f in matching if f["fiscal_quarter"] == period.quarter]
        elif not matching and first == last:
            matching = [f for f in of_form if f["annual"] and (f["period"] or "").startswith(str(first))][:1]
            if matching:
                period = Period(first=year_of(matching[0]), last=year_of(matching[0]))
                self.notes.append(f"{start.name} has no fiscal {first} report loaded; its {period} ended in {first}.")
        if not matching:
            wanted = " for ".join(filter(None, (step.form or "filing", str(period) if period else "")))
            loaded = ", ".join(list(dict.fromkeys(map(document_name, own)))[:8])
            raise NotFoundError(f"No {wanted} of {start.name} is loaded (loaded: {loaded}). Ingest it and ask again.")
        return hop.model_copy(update={"step": step.model_copy(update={"period": period, "named_by": "start"})})

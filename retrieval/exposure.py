"""Who depends on a party: those that buy from it, directly or through suppliers, and those that sell to it."""

from filingraph.retrieval.compose import finish
from filingraph.retrieval.coverage import counted
from filingraph.retrieval.findings import by_party, old_apart, parties_of, size_of
from filingraph.retrieval.plan import Combined, Hop, Parties, Plan, Relation, Step
from filingraph.retrieval.queries import plan_query
from filingraph.retrieval.results import Answer, Finding
from filingraph.retrieval.traversal import MAX_ROUTES, Link, Route, Traversal

_MOST_NAMED = 10


def exposure(traversal: Traversal, plan: Plan, answer: Answer) -> Answer:
    party = plan.subjects[0].id or ""
    findings: list[Finding] = []
    frontier: dict[str, Route] = {party: ()}
    seen = {party}
    for hops in range(1, plan.hops + 1):
        routes: dict[str, list[Route]] = {}
        for link in traversal.standing(frontier, Step(relation=Relation.CUSTOMERS)):
            if link.party not in seen and (hops == 1 or not link.leg.object.unnamed):
                routes.setdefault(link.party, []).append((*frontier[link.start], link))
        group = "Buy from it" if hops == 1 else f"Buy from it through {counted(hops - 1, 'supplier')}"
        level = by_party((route for found in routes.values() for route in found[:MAX_ROUTES]), group)
        findings += sorted(level, key=lambda finding: (finding.party.unnamed, -size_of(finding)))
        frontier = {reached: found[0] for reached, found in routes.items()}
        seen |= set(routes)
    sellers = traversal.standing([party], Step(relation=Relation.SUPPLIERS))
    findings += sorted(by_party(((link,) for link in sellers), "Sell to it"), key=lambda finding: -size_of(finding))
    findings = old_apart(findings, answer.coverage.newest)
    answer.cypher = plan_query(Plan(parties=_as_a_set(plan), as_of=plan.as_of), {}, ()).runnable()
    if plan.portfolio:
        positions = traversal.standing([plan.portfolio.id or ""], Step(relation=Relation.HOLDINGS))
        if not positions:
            answer.status = "not_loaded"
            return finish(answer, f"Not loaded: no holdings of {plan.portfolio.name} are known for that date.")
        findings, summary = _held(findings, {link.party: link for link in positions}, party, answer)
    else:
        groups = [finding.group for finding in findings if not finding.party.unnamed]
        summary = "; ".join(f"{group}: {groups.count(group)}" for group in dict.fromkeys(groups)) + "."
    answer.findings, answer.entities = findings, parties_of(findings)
    if not any(not entity.unnamed for entity in answer.entities):
        return finish(answer, "None named in the loaded filings.")
    answer.status = "answered"
    return finish(answer, summary)


def _as_a_set(plan: Plan) -> Parties:
    """The same parties as an expression, for the query that a user can run."""
    party = plan.subjects[0]
    buyers = [Hop(start=party, step=Step(relation=Relation.CUSTOMERS))]
    while len(buyers) < plan.hops:
        buyers.append(Hop(start=buyers[-1], step=buyers[-1].step, others=True))
    parts = (*buyers, Hop(start=party, step=Step(relation=Relation.SUPPLIERS)))
    if not plan.portfolio:
        return Combined(op="any", parts=parts)
    held = Hop(start=plan.portfolio, step=Step(relation=Relation.HOLDINGS))
    return Combined(op="all", parts=(held, Combined(op="any", parts=(party, *parts))))


def _held(findings: list[Finding], positions: dict[str, Link], party: str, answer: Answer) -> tuple[list[Finding], str]:
    """Only the findings that the portfolio holds, each with its position. Unknown weights stay unknown."""
    held = by_party([(positions[party],)], "The company itself") if party in positions else []
    for finding in findings:
        if finding.party.id in positions:
            finding.legs.append(positions[finding.party.id].leg)
            held.append(finding)
    weights = {finding.party.id: positions[finding.party.id].row["claim"].get("weight") for finding in held}
    for finding in held:
        weight = weights[finding.party.id]
        finding.values["weight"] = None if weight is None else round(float(weight), 2)
    groups = list(dict.fromkeys(finding.group for finding in held))
    held.sort(key=lambda finding: (groups.index(finding.group), -abs(weights[finding.party.id] or 0)))
    blind = [link.leg.object.name for link in positions.values() if not link.row["object"]["filer"]]
    if blind:
        names = ", ".join(blind[:_MOST_NAMED]) + (", …" if len(blind) > _MOST_NAMED else "")
        answer.notes.append(
            f"{len(blind):,} of {counted(len(positions), 'holding')} have no filing loaded, so their dependence shows "
            f"only where another filer names them: {names}"
        )
    known = [weight for weight in weights.values() if weight is not None]
    summary = f"{len(weights):,} of {counted(len(positions), 'holding')}"
    if known:
        summary += f", together {sum(known):.2f}% of the portfolio" + (" net of shorts" if min(known) < 0 else "")
    if len(known) < len(weights):
        summary += f"; the weight of {len(weights) - len(known):,} is unknown"
    return held, summary + "."

"""Answers to plans that list, count or test a set of parties."""

import re

from filingraph.kg.model import Kind, Rel
from filingraph.retrieval.compose import finish
from filingraph.retrieval.coverage import counted
from filingraph.retrieval.findings import finding_of, old_apart, parties_of, size_of
from filingraph.retrieval.plan import Combined, Everyone, Hop, Named, Plan, Relation, Step, walk
from filingraph.retrieval.queries import plan_query
from filingraph.retrieval.relations import MEANINGS
from filingraph.retrieval.results import Answer, Finding
from filingraph.retrieval.traversal import Reached, Traversal

# Only a company's own filings give these in full, so without one an empty answer means "not loaded".
_OWN_FILINGS = frozenset(
    Relation(name) for name in "officers directors people subsidiaries products markets holdings".split()
)


def list_parties(traversal: Traversal, plan: Plan, answer: Answer) -> Answer:
    assert plan.parties
    parties = plan.parties
    hops = [part for part in walk(parties) if isinstance(part, Hop)]
    reached = traversal.reach(parties)
    findings = _ranked(_findings(reached), reached, plan, hops)
    total = len(findings)
    if plan.limit and plan.order == "share" and all(size_of(finding) < 0 for finding in findings):
        plan = plan.model_copy(update={"limit": None})  # with no shares, the first are not the largest
    answer.findings = _grouped_by_subject(findings[: plan.limit], hops[-1].step)
    if not any(hop.step.period or hop.step.former for hop in hops):
        answer.findings = old_apart(answer.findings, answer.coverage.newest)
    answer.entities = parties_of(answer.findings)
    if not plan.limit and not any(hop.step.former or isinstance(hop.start, Everyone) for hop in hops):
        ever = traversal.reach(parties, older=True)
        older = _findings({party: reach for party, reach in ever.items() if party not in reached})
        answer.older = [f for f in older if not (f.party.unnamed and (f.inferred or not hops[-1].step.min_share))]
    kept = [entity.id for entity in answer.entities] if total > len(answer.findings) else None
    answer.cypher = plan_query(plan, traversal.titles, traversal.namesakes, kept).runnable()
    answer.notes += _caveats(traversal, plan, hops, answer)
    if any(not entity.unnamed for entity in answer.entities):
        answer.status = "answered"
    elif not answer.findings and not answer.older and _lacks_filings(hops, answer):
        answer.status = "not_loaded"
    return finish(answer, _summary(plan, answer, total))


def _findings(reached: Reached) -> list[Finding]:
    return [finding_of(party, reach.routes) for party, reach in reached.items() if reach.routes[0]]


def _ranked(findings: list[Finding], reached: Reached, plan: Plan, hops: list[Hop]) -> list[Finding]:
    for finding in findings:
        via = reached[finding.party.id].via
        if plan.order == "links" or hops[-1].at_least > 1 or len(via) > len(finding.legs):
            finding.values["links"] = len(via)
    if plan.order == "links" or hops[-1].at_least > 1:
        return sorted(findings, key=lambda f: (f.party.unnamed, -len(reached[f.party.id].via), f.party.name))
    if plan.order == "share":
        return sorted(findings, key=lambda finding: -size_of(finding))
    return sorted(findings, key=lambda finding: (finding.party.unnamed, -size_of(finding)))


def _grouped_by_subject(findings: list[Finding], step: Step) -> list[Finding]:
    """Filings seldom say what each party supplies, so those whose quote does come first and none is dropped."""
    if not step.about:
        return findings
    stems = [re.escape(word[: max(3, len(word) - 3)]) for word in re.findall(r"\w+", step.about)]
    pattern = re.compile(rf"\b(?:{'|'.join(stems)})", re.I)
    mentioning, others = f"The quote mentions: {step.about}", "The quote does not say"
    for finding in findings:
        cited = finding.legs[-1].citation
        finding.group = mentioning if stems and pattern.search(f"{cited.lead_in or ''} {cited.quote}") else others
    return sorted(findings, key=lambda finding: finding.group == others)


def _caveats(traversal: Traversal, plan: Plan, hops: list[Hop], answer: Answer) -> list[str]:
    notes = []
    for about in dict.fromkeys(hop.step.about for hop in hops if hop.step.about and answer.findings):
        notes.append(f"Not narrowed to “{about}”: the graph does not record what each relationship is for.")
    for hop in hops:
        if (hop.step.min_share, hop.step.max_share) != (None, None) and isinstance(hop.start, Named):
            unfiltered = hop.step.model_copy(update={"min_share": None, "max_share": None})
            links = traversal.standing([hop.start.id or ""], unfiltered)
            shown = {entity.id for entity in answer.entities}
            if unknown := sum("share" not in link.row["claim"] and link.party not in shown for link in links):
                meaning = MEANINGS[hop.step.relation]
                notes.append(f"Left out: {counted(unknown, meaning.singular, meaning.plural)} with no disclosed share.")
    if plan.order == "share" and answer.findings and any(size_of(finding) < 0 for finding in answer.findings):
        notes.append("Parties with no disclosed share cannot be ranked, and stand last in the filing's order.")
    if any(hop.step.relation == Relation.PARTICIPANTS for hop in hops):
        notes.append("An industry is known only for companies whose own filings are loaded.")
    if isinstance(plan.parties, Combined) and plan.parties.op == "except" and answer.findings:
        notes.append("“Not” means not named in a loaded filing, which does not prove that there is no relationship.")
    return notes


def _lacks_filings(hops: list[Hop], answer: Answer) -> bool:
    absent = {entity.id for entity in answer.anchors if entity.kind == Kind.COMPANY and not entity.filer}
    return not answer.coverage.filings or any(
        isinstance(hop.start, Named)
        and hop.start.id in absent
        and (hop.step.relation in _OWN_FILINGS or hop.step.named_by == "start")
        for hop in hops
    )


def _summary(plan: Plan, answer: Answer, total: int) -> str:
    named = [entity.name for entity in answer.entities if not entity.unnamed]
    unnamed = len(answer.entities) - len(named)
    if answer.status == "not_loaded":
        return "Not loaded: the filings that would state this are not in the graph. Ingest them and ask again."
    if not named:
        if unnamed:
            return f"None named. The filings disclose {counted(unnamed, 'party', 'parties')} without a name."
        if called_off := [
            leg.text for f in answer.older for leg in f.legs[-1:] if leg.type == Rel.ACQUIRED and leg.ended
        ]:
            return (
                f"{'No' if plan.intent == 'whether' else 'None named'}: {'; '.join(called_off)}".removesuffix(".") + "."
            )
        lead = "No loaded filing states this" if plan.intent == "whether" else "None named in the loaded filings"
        return f"{lead}{' as a current fact' if answer.older else ''}."
    if plan.intent == "whether":
        return f"Yes: {'; '.join(dict.fromkeys(leg.text for leg in answer.findings[0].legs))}".removesuffix(".") + "."
    count = f"{len(named):,} named" + (f" and {unnamed} unnamed" if unnamed else "")
    if total > len(answer.entities):
        count += f", of {total:,}"
    pending = {f.party.name for f in answer.findings if f.legs[-1].details.get("status") == "agreed"}
    listed = "; ".join(name + " (agreed, not known to have closed)" * (name in pending) for name in named[:12])
    listed += "; …" if len(named) > 12 else ""
    return f"{count}: {listed}".removesuffix(".") + "."

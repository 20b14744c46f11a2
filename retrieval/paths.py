"""The shortest chains of current statements between two parties."""

from filingraph.retrieval.compose import finish
from filingraph.retrieval.coverage import counted
from filingraph.retrieval.findings import parties_of
from filingraph.retrieval.legs import end_of
from filingraph.retrieval.plan import MAX_HOPS, Plan, Relation, Step
from filingraph.retrieval.relations import MEANINGS
from filingraph.retrieval.results import Answer, Finding
from filingraph.retrieval.traversal import Route, Traversal

MAX_PATHS = 25
# Industries and holdings would join almost any two companies, so they are followed only when asked for.
_USUAL = (Relation.COUNTERPARTIES, Relation.PEOPLE, Relation.AFFILIATIONS, Relation.PARENTS, Relation.SUBSIDIARIES)


def connect(traversal: Traversal, plan: Plan, answer: Answer) -> Answer:
    """Direct links and those through one party; longer ones only where there are none. Searches from both ends."""
    a, b = (subject.id or "" for subject in plan.subjects)
    relations = dict.fromkeys(r for asked in plan.relations for r in (asked, MEANINGS[asked].inverse)) or _USUAL
    steps = [Step(relation=relation) for relation in relations]
    levels: dict[str, list[dict[str, list[Route]]]] = {a: [{a: [()]}], b: [{b: [()]}]}
    paths: list[tuple[Route, Route]] = []
    for length in range(1, MAX_HOPS + 1):
        if a == b or (paths and length > 2):
            break
        growing = levels[a if length % 2 else b]
        growing.append(_next_level(traversal, growing, steps))
        near, far = levels[a][-1], levels[b][-1]
        met = [party for party in near if party in far and (length == 1 or party not in (a, b))]
        paths += [(out, back) for party in met for out in near[party] for back in far[party]]
    findings: dict[tuple[str, ...], Finding] = {}
    for out, back in paths:
        stops = [end_of(link.leg, link.party) for link in out] + [end_of(k.leg, k.start) for k in reversed(back)]
        names = [answer.anchors[0].name, *(stop.name for stop in stops)]
        finding = findings.setdefault(
            tuple(stop.id for stop in stops),
            Finding(
                party=stops[0],
                relationship=" → ".join(names) if back else "direct",
                legs=[],
                inferred=bool(back),
                group="Through others" if back else "Direct",
            ),
        )
        finding.legs += [link.leg for link in (*out, *reversed(back)) if link.leg not in finding.legs]
    answer.findings = list(findings.values())[:MAX_PATHS]
    answer.entities = parties_of(answer.findings)
    if not findings:
        return finish(answer, f"No chain of up to {MAX_HOPS} current statements connects them.")
    answer.status = "answered"
    shown = f"; the first {MAX_PATHS} are shown" if len(findings) > MAX_PATHS else ""
    return finish(answer, f"{counted(len(findings), 'connection')}{shown}.")


def _next_level(
    traversal: Traversal, levels: list[dict[str, list[Route]]], steps: list[Step]
) -> dict[str, list[Route]]:
    found: dict[str, list[Route]] = {}
    for step in steps:
        for link in traversal.standing(levels[-1], step):
            if (
                link.start in levels[-1]
                and not any(link.party in level for level in levels)
                and len(found.get(link.party, ())) < 3
            ):
                found.setdefault(link.party, []).append((*levels[-1][link.start][0], link))
    return found

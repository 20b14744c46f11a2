"""One party on one page, and its neighbours."""

from collections.abc import Collection

from filingraph.kg.model import Kind
from filingraph.retrieval.compose import finish
from filingraph.retrieval.coverage import counted
from filingraph.retrieval.findings import by_party, parties_of, size_of
from filingraph.retrieval.legs import role_in
from filingraph.retrieval.plan import Plan, Relation, Step
from filingraph.retrieval.relations import MEANINGS
from filingraph.retrieval.results import Answer, Finding
from filingraph.retrieval.traversal import Link, Traversal

R = Relation
# Broad relations, so that a profile takes few queries, and the order in which their roles are shown.
_READ = {
    Kind.COMPANY: (R.COUNTERPARTIES, R.PEOPLE, R.MARKETS, R.PRODUCTS, R.OWNERS, R.OWNED),
    Kind.PERSON: (R.AFFILIATIONS, R.HOLDINGS),
    Kind.PRODUCT: (R.MAKERS, R.MARKETS),
    Kind.INDUSTRY: (R.PARTICIPANTS,),
    Kind.PORTFOLIO: (R.HOLDINGS,),
}
_ORDER = (
    "supplier customer competitor partner acquisition acquirer parent officer director employer board maker "
    "participant market product subsidiary holder holding"
).split()
_LONG_LISTS = frozenset({"product", "market", "subsidiary", "holder", "holding"})
_MOST_OF_A_LONG_LIST = 8


def _around(traversal: Traversal, answer: Answer) -> list[Link]:
    party = answer.anchors[0]
    links = (link for r in _READ.get(Kind(party.kind), ()) for link in traversal.links([party.id], Step(relation=r)))
    return list({link.row["claim"]["id"]: link for link in links}.values())


def _plural(role: str) -> str:
    return next(
        meaning.plural for meaning in MEANINGS.values() if meaning.singular == role and " " not in meaning.plural
    )


def show(traversal: Traversal, plan: Plan, answer: Answer) -> Answer:
    """What the party's own filings say, by relationship, and then what other filers say about it."""
    party, links = answer.anchors[0], _around(traversal, answer)
    roles = {link: role_in(link.leg, link.party) for link in links if link.stands}
    by_others = [link for link in roles if party.filer and party.id not in link.filers and roles[link] in _ORDER[:6]]
    counts = []
    for role in _ORDER:
        own = [(link,) for link, its_role in roles.items() if its_role == role and link not in by_others]
        findings = sorted(by_party(own, _plural(role).capitalize()), key=lambda finding: -size_of(finding))
        if role in _LONG_LISTS and party.kind == Kind.COMPANY and len(findings) > _MOST_OF_A_LONG_LIST:
            for finding in findings:
                finding.group = f"{_plural(role).capitalize()} ({_MOST_OF_A_LONG_LIST} of {len(findings):,})"
            answer.findings += findings[:_MOST_OF_A_LONG_LIST]
        else:
            answer.findings += findings
        counts += [counted(len(findings), role, _plural(role))] if findings else []
    if party.filer:
        said = traversal.standing([party.id], Step(relation=R.COUNTERPARTIES, named_by="reached"))
        third = [link for link in by_others if link.party not in link.filers]
        others = by_party([(link,) for link in (*said, *third)], "What other filers say about it")
        answer.findings += others
        counts += [f"named by {counted(len(others), 'other filer')}"] if others else []
    current = {link.party for link in roles}
    old = [link for link in links if link.party not in current and role_in(link.leg, link.party) not in _LONG_LISTS]
    answer.older = [finding for finding in by_party((link,) for link in old) if not finding.party.unnamed]
    tickers = f" ({', '.join(party.tickers[:3])})" if party.tickers else ""
    return _finished(answer, f"{party.name}{tickers}: {', '.join(counts) or 'no current relationship is stated'}.")


def neighbours(traversal: Traversal, answer: Answer, types: Collection[str] | None, limit: int | None) -> Answer:
    """Current direct relationships, the commercial ones and the largest first."""

    def rank(finding: Finding) -> tuple[int, float]:
        return _ORDER.index(role_in(finding.legs[0], finding.party.id)), -size_of(finding)

    links = [link for link in _around(traversal, answer) if link.stands and (not types or link.leg.type in types)]
    findings = sorted(by_party((link,) for link in links), key=rank)
    answer.findings = findings[:limit]
    shown = f"; the first {limit} are shown" if len(findings) > len(answer.findings) else ""
    return _finished(answer, f"{counted(len(findings), 'neighbour')}{shown}.")


def _finished(answer: Answer, summary: str) -> Answer:
    answer.entities = parties_of(answer.findings)
    answer.status = "answered" if answer.findings else "none_named"
    return finish(answer, summary)

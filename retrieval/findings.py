"""Turns the routes that reach a party into its row of an answer."""

from collections.abc import Iterable, Sequence

from filingraph.kg.model import ANNUAL_FORMS, Rel
from filingraph.retrieval.legs import end_of, role_in
from filingraph.retrieval.results import Entity, Finding, Leg
from filingraph.retrieval.traversal import Link, Route

BY_NAME = "person_matched"  # the column that marks a row which takes two records for one person
OLD_AFTER = 5  # years before the newest document


def finding_of(party: str, routes: Sequence[Route], group: str | None = None) -> Finding:
    links = list(dict.fromkeys(link for route in routes for link in route))
    legs = [link.leg for link in links]
    plain = len({route[-1].start for route in routes}) == 1 and all(len(route) == 1 for route in routes)
    roles = (role_in(route[-1].leg, route[-1].party) if plain else _role_along(route) for route in routes)
    finding = Finding(
        party=end_of(routes[0][-1].leg, party),
        relationship="; ".join(dict.fromkeys(roles)),
        legs=legs,
        inferred=any(len(route) > 1 for route in routes),
        group=group,
    )
    if _joins_namesakes(links):
        finding.values[BY_NAME] = "by name alone"
    if plain and len(routes) == 1:
        finding.relationship += _sides(routes[0][0])
    if plain and (history := _share_history(routes[0][0])):
        finding.values["share_by_year"] = history
    return finding


def _joins_namesakes(links: Sequence[Link]) -> bool:
    ends = {end for link in links for end in (link.start, link.party)}
    return any(not ends.isdisjoint(links[0].catalogue.namesakes(end)) for end in ends)


def _sides(link: Link) -> str:
    """Whether both parties state it. Rivalry can be called one-sided only where both parties' filings are loaded."""
    leg = link.leg
    if {link.party, link.start} <= link.filers:
        return " (named by both)"
    judged = (
        link.stands and link.unfiltered and leg.type == Rel.COMPETES_WITH and leg.subject.filer and leg.object.filer
    )
    return " (one-sided)" if judged else ""


def _share_history(link: Link) -> str:
    """'2023: 19%; 2024: 22%', from the annual reports that are loaded."""
    annual = {year: share for year, share, form in reversed(link.row["shares"]) if year and form in ANNUAL_FORMS}
    return "; ".join(f"{year}: {share:g}%" for year, share in sorted(annual.items())) if len(annual) > 1 else ""


def _role_along(route: Route) -> str:
    """'customer of Acme', where Acme is the party one hop back."""
    last = route[-1]
    return f"{role_in(last.leg, last.party)} of {end_of(last.leg, last.start).name}"


def by_party(routes: Iterable[Route], group: str | None = None) -> list[Finding]:
    """A finding for each party at which a route ends."""
    ending: dict[str, list[Route]] = {}
    for route in routes:
        ending.setdefault(route[-1].party, []).append(route)
    return [finding_of(party, found, group) for party, found in ending.items()]


def size_of(finding: Finding) -> float:
    """The share of revenue, or the size of the holding, that ranks a row. Unknown sizes rank last."""
    leg = finding.legs[-1]
    keys = ("weight", "value", "percent") if leg.type == Rel.HOLDS else ("share", "share_at_least")
    return next((abs(size) for key in keys if isinstance(size := leg.details.get(key), float | int)), -1.0)


def old_apart(findings: Sequence[Finding], newest: str | None) -> list[Finding]:
    """A filer's latest loaded report counts as current however old it is, so rows that rest on an old one go last."""
    year = int((newest or "0")[:4]) - OLD_AFTER

    def is_old(leg: Leg) -> bool:
        when = leg.citation.filed or leg.citation.period
        return leg.type != Rel.ACQUIRED and when is not None and int(when[:4]) < year

    heading = f"From reports filed before {year}, the latest loaded for those filers"
    for finding in findings:
        if all(any(map(is_old, legs)) for legs in _alternatives(finding)):
            finding.group = heading
    return sorted(findings, key=lambda finding: finding.group == heading)


def _alternatives(finding: Finding) -> list[list[Leg]]:
    """A party's routes, each of which ends at a leg that names it."""
    routes: list[list[Leg]] = [[]]
    for leg in finding.legs:
        routes[-1].append(leg)
        if finding.party.id in (leg.subject.id, leg.object.id):
            routes.append([])
    return [route for route in routes if route]


def parties_of(findings: Iterable[Finding]) -> list[Entity]:
    return list({finding.party.id: finding.party for finding in findings}.values())

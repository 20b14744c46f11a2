"""Follows a plan through the claims, a whole set of parties at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from filingraph.kg.model import SYMMETRIC
from filingraph.retrieval.catalogue import Catalogue
from filingraph.retrieval.legs import leg_of
from filingraph.retrieval.plan import Combined, Everyone, Hop, Named, Parties, Step, anchors
from filingraph.retrieval.queries import MAX_STATEMENTS, hop_query
from filingraph.retrieval.results import Leg
from filingraph.retrieval.titles import holding

MAX_ROUTES = 3  # kept for each party; the others are only counted
_CUT_SHORT = f"Incomplete: a hop reached its limit of {MAX_STATEMENTS:,} pairs. Narrow the question."


@dataclass(eq=False)
class Link:
    """The best statement that leads from one party to another."""

    catalogue: Catalogue
    row: dict[str, Any]
    start: str
    party: str
    stands: bool
    filers: set[str]  # all who state it
    unfiltered: bool  # so `filers` leaves no one out

    @cached_property
    def leg(self) -> Leg:
        return leg_of(self.catalogue, self.row, self.stands)


Route = tuple[Link, ...]


@dataclass
class Reach:
    """How a party was reached."""

    routes: list[Route] = field(default_factory=list)
    via: set[str] = field(default_factory=set)  # the parties one hop before it


Reached = dict[str, Reach]
Ids = frozenset[str] | None  # None is anyone


class Traversal:
    """One question's hops. Each is read once, and serves for the current answer and for the older facts.

    A hop that is cut short says so in `notes`.
    """

    def __init__(self, catalogue: Catalogue, as_of: date | None, notes: list[str] | None = None) -> None:
        self.catalogue, self.as_of = catalogue, as_of
        self.notes = [] if notes is None else notes
        self.titles: dict[Hop, list[str]] = {}
        self.namesakes: set[tuple[str, str]] = set()
        self._read: dict[tuple[Step, Ids, Ids], list[Link]] = {}

    def links(self, ids: Iterable[str] | None, step: Step, among: Ids = None) -> list[Link]:
        """Standing and older links from these parties, or from anyone, to those `among` some."""
        starts = None if ids is None else frozenset(self._with_namesakes(ids))
        key = (step, starts, among)
        if key not in self._read:
            self._read[key] = [] if frozenset() in (starts, among) else self._fetch(starts, step, among)
        return self._read[key]

    def _with_namesakes(self, ids: Iterable[str]) -> dict[str, str]:
        """Each party, and each namesake of a person among them, with the party that it stands for."""
        found = {party: party for party in ids}
        for party in list(found):
            for other in self.catalogue.namesakes(party):
                found.setdefault(other, party)
                self.namesakes.add((party, other))
        return found

    def standing(self, ids: Iterable[str], step: Step) -> list[Link]:
        return [link for link in self.links(ids, step) if link.stands]

    def _fetch(self, starts: Ids, step: Step, among: Ids) -> list[Link]:
        asked = step.model_copy(update={"former": False})
        query = hop_query(
            asked, None if starts is None else sorted(starts), self.as_of, None if among is None else sorted(among)
        )
        rows = self.catalogue.store.read(query.text, **query.parameters)[0]["rows"]
        if len(rows) == MAX_STATEMENTS and _CUT_SHORT not in self.notes:
            self.notes.append(_CUT_SHORT)
        if step.title:
            rows = _in_office(rows, step.title)
        unfiltered = not (step.named_by or step.period or step.form)
        best: dict[tuple[str, ...], Link] = {}
        for row in sorted(rows, key=_preference):
            claim = row["claim"]
            side = "" if claim["type"] in SYMMETRIC else claim["subject"]
            link = Link(self.catalogue, row, row["start"], row["party"], row["stands"], set(), unfiltered)
            best.setdefault((link.start, link.party, claim["type"], side), link).filers.update(row["filers"])
        links = list(best.values())
        if step.former:
            now = {(link.start, link.party) for link in links if link.stands}
            links = [link for link in links if (link.start, link.party) not in now]
        return links

    def reach(self, parties: Parties, older: bool = False, among: Ids = None) -> Reached:
        """The parties of a bound expression. With `older`, hops also follow statements that no longer stand.

        Parties that are not `among` those wanted may be left out, so that a hub is not read whole to test a few.
        """
        match parties:
            case Named():
                return {parties.id or "": Reach([()])}
            case Everyone():
                return {}
            case Hop():
                return self._hop(parties, older, among)
            case Combined():
                return self._combine(parties, older, among)

    def _hop(self, hop: Hop, older: bool, among: Ids) -> Reached:
        anyone = isinstance(hop.start, Everyone)
        starts = self.reach(hop.start, older)
        left_out = {anchor.id for anchor in anchors(hop.start)} if hop.others else set()
        # Which title holds an office depends on the company's other titles.
        links = self.links(None if anyone else starts, hop.step, None if hop.step.title else among)
        if hop.step.title and not older:
            self.titles[hop] = sorted({link.row["claim"]["title"] for link in links})
        reached: Reached = defaultdict(Reach)
        origins = self._with_namesakes(starts)
        for link in links:
            if (link.stands or older or hop.step.former) and link.party not in left_out:
                reach = reached[link.party]
                reach.via.add(origin := origins.get(link.start, link.start))
                if len(reach.routes) < max(MAX_ROUTES, hop.at_least):
                    reach.routes.append((*(() if anyone else _joined(starts[origin].routes, hop.start)), link))
        return {party: reach for party, reach in reached.items() if len(reach.via) >= hop.at_least}

    def _combine(self, combined: Combined, older: bool, among: Ids) -> Reached:
        first, *rest = combined.parts
        wanted = among if combined.op == "any" else frozenset(self._with_namesakes(self.reach(first, True, among)))
        if combined.op == "except":
            excluded = self._with_namesakes(party for part in rest for party in self.reach(part, among=wanted))
            return {party: reach for party, reach in self.reach(first, older, among).items() if party not in excluded}
        parts = [self.reach(first, older, among), *(self.reach(part, older, wanted) for part in rest)]
        if combined.op == "all":
            parts[1:] = [{p: part[same] for p, same in self._with_namesakes(part).items()} for part in parts[1:]]
        found: Reached = {}
        for party in dict.fromkeys(party for part in parts for party in part):
            reaches = [part[party] for part in parts if party in part]
            if combined.op == "any" or len(reaches) == len(parts):
                routes = [route for reach in reaches for route in reach.routes if route] or [()]
                found[party] = Reach(routes, max((reach.via for reach in reaches), key=len))
        return found


def _joined(routes: Sequence[Route], start: Parties) -> Route:
    """The evidence that a path's middle party belongs there: one route, or one for each condition on it."""
    if isinstance(start, Combined) and start.op == "all":
        return tuple(dict.fromkeys(link for route in routes for link in route))
    return routes[0]


def _preference(row: dict[str, Any]) -> tuple[Any, ...]:
    """Standing statements first, the starting party's own before others', then in the order of the filing."""
    claim = row["claim"]
    seq = (claim.get("passage") or "").rpartition("#")[2]
    place = claim["quote"].find(
        claim.get("subject_mention" if claim["subject"] == row["party"] else "object_mention", "")
    )
    return (
        not row["stands"],
        claim.get("filer") != row["start"],
        claim["doc"],
        seq.zfill(6),
        claim["quote"],
        place,
        row["party"],
    )


def _in_office(rows: list[dict[str, Any]], office: str) -> list[dict[str, Any]]:
    titles: dict[tuple[str, bool], set[str]] = defaultdict(set)
    for row in rows:
        titles[row["claim"]["object"], row["stands"]].add(row["claim"].get("title", ""))
    held = {key: holding(office, found) for key, found in titles.items()}
    return [row for row in rows if row["claim"].get("title") in held[row["claim"]["object"], row["stands"]]]

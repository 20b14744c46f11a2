"""The paths along which other companies' risks come to bear on a company."""

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from filingraph.kg.model import Kind
from filingraph.retrieval.legs import other_end
from filingraph.retrieval.plan import Relation
from filingraph.retrieval.results import Entity, Leg
from filingraph.retrieval.themes.theme import Theme

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

MOST_OFFERINGS = 6
NEAR_THEME = 0.5  # cosine between the subject and a product's name

PATHS = {
    Kind.COMPANY: {Relation.CUSTOMERS: "customer", Relation.SUPPLIERS: "supplier", Relation.COMPETITORS: "competitor"},
    Kind.PORTFOLIO: {Relation.HOLDINGS: "holding"},
}


@dataclass(frozen=True)
class Route:
    """How a company's risks come to be in the answer. With no legs they are the asked company's own."""

    group: str
    relationship: str
    company: Entity
    legs: tuple[Leg, ...] = ()
    relation: Relation | None = None


def offerings_of(retriever: "Retriever", anchor: Entity, theme: Theme, as_of: date | None) -> list[Leg]:
    """The company's end markets and products that belong to the theme."""
    if not theme.subject or anchor.kind != Kind.COMPANY:
        return []
    markets = [leg for leg in retriever.hop([anchor.id], Relation.MARKETS, as_of) if leg.object.name in theme.markets]
    products = retriever.hop([anchor.id], Relation.PRODUCTS, as_of)
    subject, *names = retriever.store.embedder().embed([theme.subject, *(leg.object.name for leg in products)])
    made = [
        leg
        for leg, name in zip(products, names, strict=True)
        if name @ subject >= NEAR_THEME or theme.cover(leg.object.name.lower())
    ]
    return [*sorted(markets, key=lambda leg: theme.markets.index(leg.object.name)), *made][:MOST_OFFERINGS]


def routes_from(retriever: "Retriever", anchor: Entity, offerings: list[Leg], as_of: date | None) -> list[Route]:
    """To its customers, suppliers and competitors, and to the others that sell into those of its end markets."""
    routes = []
    for relation, role in PATHS[Kind(anchor.kind)].items():
        linked = {other_end(leg, anchor.id).id: leg for leg in retriever.hop([anchor.id], relation, as_of)}
        group = f"Through the {relation} of {anchor.name}"
        routes += [
            Route(group, f"risk of a {role}", other_end(leg, anchor.id), (leg,), relation) for leg in linked.values()
        ]
    markets = {leg.object.id: leg for leg in offerings if leg.object.kind == Kind.INDUSTRY}
    reached = {anchor.id, *(route.company.id for route in routes)}
    for leg in retriever.hop(markets, Relation.PARTICIPANTS, as_of) if markets else ():
        if leg.subject.id not in reached:
            reached.add(leg.subject.id)
            group, legs = f"Through the end markets of {anchor.name}", (markets[leg.object.id], leg)
            routes.append(Route(group, "risk of a seller to the same market", leg.subject, legs, Relation.PARTICIPANTS))
    return routes

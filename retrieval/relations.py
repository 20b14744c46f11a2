"""What each relation of a plan means in the graph, and what it is called in an answer."""

from dataclasses import dataclass

from filingraph.kg.model import Kind, Rel
from filingraph.kg.timeline import ROLES
from filingraph.retrieval.plan import Relation


@dataclass(frozen=True, slots=True)
class Meaning:
    singular: str
    plural: str
    inverse: Relation
    forward: tuple[Rel, ...] = ()  # claims followed from their subject to their object
    backward: tuple[Rel, ...] = ()  # and from their object to their subject
    reaches: Kind = Kind.COMPANY


_OWNING = (Rel.ACQUIRED, Rel.HOLDS)
BUSINESS = (Rel.SUPPLIES, Rel.COMPETES_WITH, Rel.PARTNERS_WITH, Rel.ACQUIRED)
R = Relation
MEANINGS = {
    R.SUPPLIERS: Meaning("supplier", "suppliers", R.CUSTOMERS, backward=(Rel.SUPPLIES,)),
    R.CUSTOMERS: Meaning("customer", "customers", R.SUPPLIERS, forward=(Rel.SUPPLIES,)),
    R.COMPETITORS: Meaning("competitor", "competitors", R.COMPETITORS, (Rel.COMPETES_WITH,), (Rel.COMPETES_WITH,)),
    R.PARTNERS: Meaning("partner", "partners", R.PARTNERS, (Rel.PARTNERS_WITH,), (Rel.PARTNERS_WITH,)),
    R.ACQUISITIONS: Meaning("acquisition", "acquisitions", R.ACQUIRERS, forward=(Rel.ACQUIRED,)),
    R.ACQUIRERS: Meaning("acquirer", "acquirers", R.ACQUISITIONS, backward=(Rel.ACQUIRED,)),
    R.SUBSIDIARIES: Meaning("subsidiary", "subsidiaries", R.PARENTS, backward=(Rel.SUBSIDIARY_OF,)),
    R.PARENTS: Meaning("parent", "parents", R.SUBSIDIARIES, forward=(Rel.SUBSIDIARY_OF,)),
    R.OWNERS: Meaning("owner", "owners (acquirers, parents and holders)", R.OWNED, (Rel.SUBSIDIARY_OF,), _OWNING),
    R.OWNED: Meaning("holding", "acquisitions, subsidiaries and holdings", R.OWNERS, _OWNING, (Rel.SUBSIDIARY_OF,)),
    R.OFFICERS: Meaning("officer", "officers", R.EMPLOYERS, backward=(Rel.OFFICER_OF,), reaches=Kind.PERSON),
    R.EMPLOYERS: Meaning("employer", "employers", R.OFFICERS, forward=(Rel.OFFICER_OF,)),
    R.DIRECTORS: Meaning("director", "directors", R.BOARDS, backward=(Rel.DIRECTOR_OF,), reaches=Kind.PERSON),
    R.BOARDS: Meaning("board", "boards", R.DIRECTORS, forward=(Rel.DIRECTOR_OF,)),
    R.PEOPLE: Meaning("officer or director", "officers and directors", R.AFFILIATIONS, (), ROLES, Kind.PERSON),
    R.AFFILIATIONS: Meaning("employer or board", "employers and boards", R.PEOPLE, forward=ROLES),
    R.PRODUCTS: Meaning("product", "products", R.MAKERS, forward=(Rel.PRODUCES,), reaches=Kind.PRODUCT),
    R.MAKERS: Meaning("maker", "makers", R.PRODUCTS, backward=(Rel.PRODUCES,)),
    R.MARKETS: Meaning("market", "markets", R.PARTICIPANTS, (Rel.OPERATES_IN, Rel.SERVES), reaches=Kind.INDUSTRY),
    R.PARTICIPANTS: Meaning("participant", "participants", R.MARKETS, backward=(Rel.OPERATES_IN,)),
    R.HOLDINGS: Meaning("holding", "holdings", R.HOLDERS, forward=(Rel.HOLDS,)),
    R.HOLDERS: Meaning("holder", "holders", R.HOLDINGS, backward=(Rel.HOLDS,)),
    R.TRADING: Meaning("supplier or customer", "suppliers and customers", R.TRADING, (Rel.SUPPLIES,), (Rel.SUPPLIES,)),
    R.COUNTERPARTIES: Meaning("counterparty", "counterparties", R.COUNTERPARTIES, BUSINESS, BUSINESS),
}
TRADE = frozenset({R.SUPPLIERS, R.CUSTOMERS, R.TRADING})
DEALS = frozenset({R.ACQUISITIONS, R.ACQUIRERS})
SEATS = frozenset({R.OFFICERS, R.EMPLOYERS, R.DIRECTORS, R.BOARDS, R.PEOPLE, R.AFFILIATIONS})

VERBS = {
    Rel.SUPPLIES: "supplies",
    Rel.COMPETES_WITH: "competes with",
    Rel.PARTNERS_WITH: "partners with",
    Rel.ACQUIRED: "acquired",
    Rel.SUBSIDIARY_OF: "is a subsidiary of",
    Rel.OFFICER_OF: "is an officer of",
    Rel.DIRECTOR_OF: "is a director of",
    Rel.PRODUCES: "makes",
    Rel.SERVES: "serves",
    Rel.OPERATES_IN: "operates in",
    Rel.FACES: "faces",
    Rel.CONCERNS: "concerns",
    Rel.HOLDS: "holds",
}


def role(claim_type: str, of_subject: bool) -> str:
    """What one end of a claim is to the other: the subject of SUPPLIES is a supplier."""
    for meaning in MEANINGS.values():  # the narrow relations come first
        if claim_type in (meaning.backward if of_subject else meaning.forward):
            return "holder" if (claim_type, of_subject) == (Rel.HOLDS, True) else meaning.singular
    return "risk" if claim_type == Rel.FACES and not of_subject else "related party"

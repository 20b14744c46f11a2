"""The kinds of shock that a question can suppose, and how risk factors speak of each one's effects."""

import re
from dataclasses import dataclass

from filingraph.retrieval.plan import Relation


@dataclass(frozen=True)
class Effect:
    """One way in which a shock reaches a company. `wording` is searched for in lower-case text."""

    name: str
    wording: re.Pattern[str]
    example: str


def _effect(name: str, wording: str, example: str) -> Effect:
    return Effect(name, re.compile(rf"\b(?:{wording})"), example)


LOWER_DEMAND = _effect(
    "lower demand",
    r"demand\b(?! (?:payment|repayment|that))|cyclical|oversupply|overcapacity|industry downturn"
    r"|(?:customers?'?|capital|consumer|technology|discretionary) (?:spending|expenditures)"
    r"|(?:cancell?\w*|reduc\w+|weakness|delay\w*) (?:\w+ ){0,3}orders|ability to invest",
    "Our markets are cyclical, and demand for our pumps may fall.",
)
COMMITMENTS = _effect(
    "supply commitments",
    r"non-?cancell?able|(?:purchase|supply|capacity) (?:commitments|obligations)|take-or-pay|prepayments"
    r"|(?:excess|obsolete|unsold)\w* (?:\w+ ){0,2}(?:inventor|capacity)|under-?utiliz"
    r"|inventory (?:risk|write|provision|charge|level|obsolesc)|manage (?:our )?inventor"
    r"|(?:estimat|forecast|predict|anticipat)\w+ (?:\w+ ){0,3}demand",
    "If we misjudge our markets we may be left with excess inventory.",
)
CONCENTRATION = _effect(
    "customer concentration",
    r"(?:significant|large|largest|major|key|few) (?:\w+ )?customers?\b|concentration of (?:our )?(?:sales|revenue)"
    r"|(?:limited|small|select) number of (?:\w+ ){0,3}(?:customers|clients|distributors)|customer concentration"
    r"|concentrated (?:\w+ ){1,5}customers",
    "We sell to a small number of customers.",
)
SUPPLIERS = _effect(
    "dependence on suppliers",
    r"(?:depend|rel[iy])\w* (?:\S+ ){0,7}(?:suppliers?|subcontractors|foundries|manufacturers|vendors)"
    r"|(?:sole|single|limited)[ -]sourc|shortages?|supply (?:chain|disruption|interruption|constraint)"
    r"|(?:obtain|availability of|supply of) (?:\S+ ){0,4}(?:materials|components|ingredients|parts)"
    r"|third parties to manufacture",
    "We rely on one supplier for our castings.",
)
DISASTERS = _effect(
    "disasters",
    r"natural disaster|catastroph|earthquake|flood|hurricane|(?:severe|extreme) weather|business (?:dis|inter)ruption",
    "A flood could close our only plant.",
)
DISEASE = _effect("disease", r"pandemic|epidemic|outbreak|public health", "An epidemic could close our plants.")
TRADE = _effect(
    "trade restrictions",
    r"tariff|export (?:control|restriction|licens|regulation)|sanctions|embargo"
    r"|trade (?:restriction|polic|war|barrier|dispute|tension|regulation|protection)",
    "New tariffs could raise our costs.",
)
CONFLICT = _effect(
    "political conflict",
    r"geo-?political|political, [\w, ]{0,30}military"
    r"|political,? (?:\S+ ){0,3}(?:instabilit|risk|tension|unrest|condition|uncertaint|crisis)"
    r"|wars?\b|(?:armed|military) (?:conflict|action)|hostilities|invasion|tensions",
    "Political instability where we manufacture could halt our deliveries.",
)
ECONOMY = _effect(
    "the economy",
    r"recession|macro-?economic|economic (?:\S+ ){0,2}(?:condition|downturn|slowdown|uncertaint|weakness)"
    r"|(?:global|worldwide|world) econom",
    "Weak economic conditions could reduce our sales.",
)
INPUT_COSTS = _effect(
    "input costs",
    r"inflation|(?:commodity|material|input|labor|energy|fuel|component) (?:price|cost)|wage"
    r"|(?:prices?|costs?) (?:\S+ ){0,4}(?:materials|commodities|energy|fuel|labor|ingredients|components)",
    "The price of raw materials may rise.",
)
SELLING_PRICES = _effect(
    "selling prices",
    r"selling prices|pricing pressure|price (?:competition|erosion|decline|control)|prices (?:of|for) our (?!common)",
    "Our average selling prices tend to fall.",
)
FINANCING = _effect(
    "debt and financing",
    r"interest rates?|indebtedness|our debt|refinanc|credit (?:rating|market)|access (?:to )?(?:the )?capital",
    "Higher interest rates would raise the cost of our loans.",
)
CURRENCY = _effect("exchange rates", r"currenc|exchange rate|foreign exchange", "Exchange rates could cut our sales.")
COMPETITION = _effect("competition", r"competition|competitive|compete", "We may be unable to compete.")
CYBER = _effect(
    "cyberattacks",
    r"cyber|ransomware|(?:security|data) (?:breach|incident)|breach\w* of (?:\S+ ){0,3}(?:security|systems|networks)",
    "A security breach could expose our customers' data.",
)
REGULATION = _effect("regulation", r"regulat|legislat|laws\b|antitrust", "New laws could raise our costs.")
KEY_PEOPLE = _effect(
    "key people",
    r"key (?:\w+ )?(?:personnel|employees|executives)"
    r"|(?:attract|retain|hire)\w* (?:\S+ ){0,6}(?:personnel|employees|talent)"
    r"|chief executive|founder|senior management",
    "We may be unable to retain our key engineers and other personnel.",
)


@dataclass(frozen=True)
class Shock:
    name: str
    cues: str  # the words of a question that suppose it
    effects: tuple[Effect, ...]
    example: str
    passes_to: tuple[Relation, ...] = ()  # who feels it through the company, whether or not they name its subject


SHOCKS = (
    Shock(
        "a fall in demand",
        "demand spending spend capex orders sales shipments slowdown downturn bubble bust glut oversupply",
        (LOWER_DEMAND, COMMITMENTS, CONCENTRATION),
        "demand for marine engines falls",
        (Relation.SUPPLIERS,),
    ),
    Shock(
        "a break in supply",
        "supply supplier suppliers shortage shortages disruption disruptions disrupted outage halts stops",
        (SUPPLIERS,),
        "there is a shortage of bronze",
    ),
    Shock(
        "a disaster",
        "earthquake earthquakes quake fire burns flood floods hurricane typhoon disaster disasters",
        (DISASTERS, SUPPLIERS),
        "an earthquake closes a foundry",
    ),
    Shock("disease", "pandemic epidemic outbreak", (DISEASE,), "a pandemic begins"),
    Shock("trade barriers", "export exports tariff tariffs sanctions embargo trade", (TRADE,), "tariffs are imposed"),
    Shock(
        "conflict",
        "war invasion invades invaded conflict blockade geopolitical geopolitics tensions",
        (CONFLICT,),
        "a blockade closes the strait",
        (Relation.SUPPLIERS,),
    ),
    Shock("a weak economy", "recession economy macro macroeconomic", (ECONOMY, LOWER_DEMAND), "there is a recession"),
    Shock("higher costs", "inflation cost costs commodity commodities wages", (INPUT_COSTS,), "inflation returns"),
    Shock("a move in prices", "price prices pricing", (INPUT_COSTS, SELLING_PRICES), "copper prices double"),
    Shock("dearer credit", "interest rates credit refinancing debt", (FINANCING,), "interest rates rise"),
    Shock("regulation", "regulation regulations regulatory regulators", (REGULATION,), "regulation gets tougher"),
    Shock("the loss of key people", "person personnel talent founder ceo", (KEY_PEOPLE,), "the founder leaves"),
    Shock("currency moves", "currency currencies fx forex dollar", (CURRENCY,), "the dollar strengthens"),
    Shock(
        "competition",
        "competition competitive sourcing insourcing",
        (COMPETITION,),
        "competition gets tougher",
    ),
    Shock(
        "a cyberattack",
        "cyber cyberattack cyberattacks cybersecurity hack hacked hackers ransomware breach",
        (CYBER,),
        "its network is hacked",
    ),
)

"""Reads a thematic question as a subject ("AI infrastructure") and the kind of shock that hits it ("demand falls")."""

from dataclasses import dataclass

from filingraph.kg.markets import DRIVES, SPELLINGS
from filingraph.retrieval.search.query import literal_query, read_query, singular, words_of


@dataclass(frozen=True)
class Shock:
    """`effects` are the ways that it reaches a company, in the words of risk factors."""

    name: str
    cues: str
    effects: tuple[str, ...]
    example: str


SHOCKS = (
    Shock(
        "demand",
        "demand spending capex orders slowdown downturn bubble bust glut oversupply",
        (
            "falling demand, lower customer spending and cyclical downturns in end markets",
            "failure to forecast demand accurately leaves excess inventory and non-cancellable purchase commitments",
            "we depend on a few large customers that may reduce or cancel orders",
        ),
        "demand for marine engines falls",
    ),
    Shock(
        "supply",
        "supply shortage shortages disruption disrupted outage fire earthquake burns capacity halts stops",
        (
            "we depend on third-party suppliers and manufacturers, and a disruption would delay our products",
            "natural disasters and other catastrophic events could interrupt operations",
        ),
        "an earthquake closes a foundry",
    ),
    Shock(
        "trade",
        "export exports tariff tariffs sanctions embargo ban trade",
        ("export controls, tariffs and trade restrictions could limit our sales or raise our costs",),
        "a new export ban lands",
    ),
    Shock(
        "conflict",
        "war invasion invades invaded conflict blockade geopolitical geopolitics tensions",
        ("political instability, military conflict and tension between countries could harm international operations",),
        "a blockade closes the strait",
    ),
    Shock(
        "the economy",
        "recession economy macro macroeconomic",
        ("adverse economic conditions or a recession could reduce customer spending",),
        "there is a recession",
    ),
    Shock(
        "costs",
        "inflation cost costs commodity commodities wages",
        ("higher prices of raw materials, energy and labor could reduce our margins",),
        "commodity prices spike",
    ),
    Shock(
        "financing",
        "interest rates credit refinancing",
        ("our debt, higher interest rates and limited access to capital could hurt our financial condition",),
        "interest rates rise",
    ),
    Shock(
        "competition",
        "competition competitive in-sourcing insourcing in-house",
        ("intense competition could reduce our market share and prices",),
        "competition gets tougher",
    ),
)

# What every thematic question says.
_COMMON = frozenset(
    """risk factor threat hit hurt harm affect affected impact face facing faced exposed exposure vulnerable happen
    fall fell drop decline slow weaken collapse dry up down rise spike get go wrong worse worsen
    main key biggest top major
    related relating regarding around disclose disclosed mention flag cite warn companies company filer s""".split()
)
_SPELLED = {f" {' '.join(words_of(spelling))} ": name for spelling, name in SPELLINGS.items()}


@dataclass(frozen=True)
class Theme:
    words: tuple[str, ...]  # all that the question says of it
    subject: tuple[str, ...]  # those words, less the shock's
    shocks: tuple[Shock, ...]
    markets: tuple[str, ...]  # end markets that it names or drives, by their names in the graph
    text: str  # its words and their synonyms

    @property
    def facets(self) -> list[str]:
        """A risk factor bears on the theme if it is near one of these.

        Given a shock, the subject alone is not one: a risk about the ethics of AI says nothing of demand for it.
        """
        return [effect for shock in self.shocks for effect in shock.effects] or [self.text]


def read_theme(question: str) -> Theme:
    """`question` comes without the name of the company that it is about."""
    words = tuple(word for word in read_query(question).words if not {word, singular(word)} & _COMMON)
    shocks = tuple(shock for shock in SHOCKS if not set(shock.cues.split()).isdisjoint(words))
    cues = {cue for shock in shocks for cue in shock.cues.split()}
    spaced = f" {' '.join(literal_query(question).words)} "
    named = [name for spelling, name in _SPELLED.items() if spelling in spaced]
    markets = tuple(dict.fromkeys((*named, *(other for name in named for other in DRIVES.get(name, ())))))
    subject = tuple(word for word in words if word not in cues)
    return Theme(words, subject, shocks, markets, " ".join(dict.fromkeys((*words, *named))))

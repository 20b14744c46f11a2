"""Words that stand as another part of speech than usual: "names" as a verb, "contracts" as a noun."""

from filingraph.retrieval.language.repairs.rule import Repairs, Site
from filingraph.retrieval.language.words import is_participle
from filingraph.retrieval.plan import Relation as R
from filingraph.retrieval.relations import DEALS, TRADE

REPAIRS = Repairs()


@REPAIRS.on("verb", "Build me a comp set for Acme")
def command(at: Site) -> None:
    opens = at.is_first and not at.before.has("wh", "generic", "be") and not at.word.endswith("s")
    opens &= at.word == "need" or not at.word.endswith("ed")
    wants = at.word == "need" and not at.before.has("aux")
    if opens and at.roles and (wants or at.after[0].words[0] in ("me", "us") or at.right.has("article", "the")):
        at.symbol.drop("ask")


@REPAIRS.on("except beyond", "Which boards is the Acme CEO on besides Acme's?")
def besides_itself(at: Site) -> None:
    name = at.following
    apart = name.is_name and (not at.clause.following(name) or at.left.has("generic"))
    if apart and name.meaning in [other.meaning for other in at.clause if other is not name]:
        name.drop()
        at.symbol.drop("else")


@REPAIRS.on("say", "Which of Acme's suppliers get a mention?")
def saying_as_noun(at: Site) -> None:
    if at.left.has("article") or (at.before and at.before[-1].words[0] in ("my", "our")):
        at.symbol.drop()


@REPAIRS.on("exposed", "Acme foundry exposure")
def exposure_as_noun(at: Site) -> None:
    if at.word == "exposure" and at.previous.category == "role" and not at.left_gap and at.is_last:
        at.symbol.drop()


@REPAIRS.on("generic", "Who names Acme as a rival?")
def names_as_verb(at: Site) -> None:
    has_subject = at.left.has("who", "generic", "that", "form", "it") or at.left.is_name
    if at.word == "names" and has_subject and at.after.has("as", "among", "article") and at.after.of("role"):
        at.symbol.drop("say")


@REPAIRS.on("have", "Who has flagged Acme as a rival?")
def having_done(at: Site) -> None:
    if at.following.is_name and at.others and at.others[-1].has("fitted") and at.others[-1].words[0].endswith("ed"):
        at.others[-1].drop()  # "Who has Acme's tools installed?"
        at.verb(R.CUSTOMERS)
    elif (at.right.has("say") or at.right.category == "verb") and is_participle(at.right.words[0]):
        at.symbol.drop("aux")


@REPAIRS.on("role verb", "Who does Acme fight with over deals?")
def the_prize(at: Site) -> None:
    fought_over = (
        at.left.has("for") or at.left.words[0] == "over" or (at.left.has("in", "on") and at.symbol.relation in DEALS)
    )
    if fought_over and at.is_last and any(verb.relation == R.COMPETITORS for verb in at.before.of("verb")):
        at.symbol.drop()


@REPAIRS.on("buy", "Acme's vendors by share of goods purchased")
def purchases_as_measure(at: Site) -> None:
    if at.left_gap.has("by") and at.roles and at.is_last:
        for symbol in (at.symbol, *at.left_gap.tagged("shared")):
            symbol.drop()


@REPAIRS.on("unknown", "Who has Acme snared as customers?")
def having_as(at: Site) -> None:
    if at.right.has("as") and at.previous.is_name and at.following.category == "role" and not at.left_gap:
        at.symbol.drop("have")


@REPAIRS.on("have", "Who has Acme won as customers?")
def having_won(at: Site) -> None:
    if at.following.is_name and at.clause.right_gap(at.following).has("have"):
        at.symbol.drop("aux")


@REPAIRS.on("verb", "List leading suppliers to Acme")
def verb_as_adjective(at: Site) -> None:
    if at.right.category != "role" or at.right_gap.has("else") or len(at.symbol.words) > 1 or at.symbol.has("sit"):
        return
    owned = at.left.has("poss", "owner", "the") or (at.previous.is_name and not at.clause.has("aux", "wh"))
    if owned or at.symbol.has("lead"):
        at.symbol.drop("topic" if at.symbol.has("make") else "filler")


@REPAIRS.on("verb", "Who takes delivery of Acme's power chips?")
def verb_as_noun(at: Site) -> None:
    determined = at.left.has("poss", "owner", "the", "article") and len(at.symbol.words) == 1
    if at.word in ("source", "sources") and (
        determined or at.left_gap.has("article") or (at.left.has("goods") and not at.right.has("from"))
    ):
        at.role(R.SUPPLIERS)
    elif (
        determined
        and not at.symbol.has("depend")
        and not (at.before[-1].has("filler") and at.right_gap.has("from", "to"))
    ):
        at.role(R.SUPPLIERS if at.symbol.relation in TRADE else at.way.inverse(), "soft", "mass")


@REPAIRS.on("and", "Which companies are rivals of Acme as well as Zenith?")
def as_well_as(at: Site) -> None:
    if at.symbol.words[-1] == "as" and at.clause.has("which", "generic") and at.left.is_name and at.right.is_name:
        at.symbol.tags |= {"also"}


@REPAIRS.on("verb", "Which oilfield service companies buy from Acme?")
def describing_those_asked_for(at: Site) -> None:
    plain = at.is_first and len(at.symbol.words) == 1 and not at.word.endswith(("s", "ed")) and at.before.has("wh")
    if plain and at.after[:1] and at.after[0].has("generic") and at.following.category == "verb":
        at.symbol.drop("topic")

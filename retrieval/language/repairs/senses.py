"""Words with several senses: "buy", "make", "get", "deal"."""

from filingraph.kg.model import Kind
from filingraph.retrieval.language.clauses import is_question
from filingraph.retrieval.language.meaning import Way
from filingraph.retrieval.language.repairs.rule import Repairs, Site
from filingraph.retrieval.language.scanner import as_name
from filingraph.retrieval.language.symbols import Clause
from filingraph.retrieval.language.words import is_participle, stem
from filingraph.retrieval.plan import Relation as R
from filingraph.retrieval.relations import DEALS, MEANINGS, TRADE

REPAIRS = Repairs()
_SELLING = ("sell", "resell", "distribute", "market", "reach")


@REPAIRS.on("job", "Which of Acme's suppliers also work for Zenith?")
def working_for(at: Site) -> None:
    firms = at.previous.relation in TRADE or any(mark.words[0].startswith(("compan", "firm")) for mark in at.left_gap)
    firms |= at.is_first and at.left_gap.has("which") and at.left_gap.has("also")
    if firms and at.symbol.words[-1] == "for" and at.following.is_name and not at.previous.is_name:
        at.verb(R.SUPPLIERS)


@REPAIRS.on("two_way", "Who licenses software to Acme?")
def licensing(at: Site) -> None:
    if at.right_gap.has("to", "through"):
        at.verb(R.SUPPLIERS)


@REPAIRS.on("verb", "Who stocks Acme's shelves?")
def stocking(at: Site) -> None:
    if stem(at.word) == "stock" and any(mark.words[0] in ("shelves", "stores") for mark in at.after):
        at.verb(R.SUPPLIERS)


@REPAIRS.on("deal", "Which companies belong to Acme through acquisition?")
def by_a_deal(at: Site) -> None:
    owning = [verb for verb in at.before.of("verb") if verb.relation in (R.OWNED, R.OWNERS)]
    if owning and at.is_last and at.left.has("through", "by", "from"):
        owning[-1].way = Way.to(R.ACQUISITIONS if owning[-1].relation == R.OWNED else R.ACQUIRERS)
        at.symbol.drop()


@REPAIRS.on("behind", "Who is behind Acme's suppliers?")
def standing_behind(at: Site) -> None:
    if at.is_first and [role.relation for role in at.others] == [R.SUPPLIERS] and at.following.is_name:
        at.verb(R.SUPPLIERS)


@REPAIRS.on("soft", "Who else plays in Acme's markets?")
def in_its_markets(at: Site) -> None:
    if (
        at.symbol.relation == R.PARTICIPANTS
        and at.following.is_name
        and [role.relation for role in at.others] == [R.MARKETS]
    ):
        at.verb(R.COMPETITORS)
        at.others[0].drop()


@REPAIRS.on("verb", "Who else sells what Acme sells?")
def selling_the_same(at: Site) -> None:
    twin = at.others[0] if len(at.others) == 1 else None
    alike = (
        at.right.words[0] == "what"
        or at.right_gap.has("like")
        or (at.right_gap.has("shared") and at.right_gap.has("goods", "soft"))
    )
    if alike and at.symbol.has("sell", "make") and at.following.is_name and (not twin or twin.has("sell", "make")):
        at.verb(R.COMPETITORS)
        for symbol in (*at.others, *at.right_gap):
            symbol.drop()


@REPAIRS.on("destination", "Where do Acme's chips end up?")
def ending_up(at: Site) -> None:
    if not at.others and at.clause.has("goods") and at.is_last:
        at.verb(R.SUPPLIERS)


@REPAIRS.on("buy", "Who buys Acme's chips?")
def buying_goods(at: Site) -> None:
    """Buying from a company, or buying its goods, is not buying it."""
    clause = at.clause
    sorts = {mark for mark in clause if Clause(clause.after(mark)[:2]).has("generic", "kind")}
    sorts |= {mark for mark in at.before if Clause(clause.after(mark)[:1]).has("unknown", "loose", "soft")}
    sorts |= {mark for mark in at.before if mark.words == ("brand",)}
    sorts |= {mark for mark in at.after if clause.before(mark)[-1].has("in")}
    goods = any(not mark.has("kind") and mark not in sorts for mark in clause.tagged("goods", "soft"))
    goods |= at.following.is_name and Clause(clause.after(at.following)[:1]).has("unknown")  # "buy Acme jets"
    a_deal = (is_participle(at.word) or at.word.startswith("acquir")) and not clause.has("poss")
    habitual = at.word in ("buys", "purchases") and not at.is_last
    sources = [mark for mark in clause.tagged("from") if clause.previous(mark) not in at.before.of("verb")]
    if sources or clause.has("where", "whose", "revenue", "share") or (goods and not a_deal) or habitual:
        at.verb(R.CUSTOMERS)


@REPAIRS.on("get", "Who took Acme over?")
def taking(at: Site) -> None:
    particle = next((mark for mark in at.after[-2:] if mark.has("particle", "on") or mark.words == ("private",)), None)
    if stem(at.word) == "tak" and particle and not at.clause.has("from") and not at.others:
        at.verb(R.COMPETITORS if particle.has("on") else R.ACQUIRERS)
        particle.drop()


@REPAIRS.on("get", "Where does Acme get its wafers?")
def getting(at: Site) -> None:
    origin = at.clause.has("from", "where") or (at.right_gap.has("at") and at.right_gap.has("work"))
    if (
        origin
        and not at.right.has("say")
        and at.following.category != "verb"
        and not (at.previous.category == "verb" and at.left.has("to"))
    ):
        at.verb(R.SUPPLIERS if at.clause.has("revenue", "share") else R.CUSTOMERS)
    elif at.is_first and at.following.is_name and at.clause.right_gap(at.following).has("goods"):
        at.verb(R.CUSTOMERS)  # "Who takes Acme's output?"


@REPAIRS.on("send", "Who sends chips to Acme for packaging?")
def sending(at: Site) -> None:
    if at.clause.has("work"):
        at.verb(R.CUSTOMERS)


@REPAIRS.on("share_of", "Who makes up Acme's board?")
def accounting_for(at: Site) -> None:
    if at.roles or not at.clause.has("revenue", "share"):
        at.symbol.drop("be")


@REPAIRS.on("make", "Who uses Acme to make their chips?")
def making_as_purpose(at: Site) -> None:
    purpose = at.left.has("to", "for") or (at.left_gap.has("to") and at.left_gap.has("get"))
    purpose |= at.left.has("and", "comma") and at.left_gap.has("goods")
    rivalling = at.following.category == "verb" and at.following.relation == R.COMPETITORS
    if (purpose and at.before.relations) or (rivalling and not at.right_gap.has("and", "or", "for")):
        at.symbol.drop("goods")


@REPAIRS.on("make", "Who builds servers with Acme chips?")
def making_with(at: Site) -> None:
    if at.following.is_name and at.right_gap.has("with") and at.right_gap.has("goods"):
        at.verb(R.CUSTOMERS)


@REPAIRS.on("make", "List the acquisitions made by Acme")
def making_money_or_deals(at: Site) -> None:
    money = at.right_gap.has("revenue") or (at.following.has("earning") and not at.right_gap.has("generic"))
    if stem(at.word) == "mak" and (money or any(role.relation in DEALS for role in at.roles)):
        at.symbol.drop("get" if money else "filler")


@REPAIRS.on("make sell", "What does Acme make?")
def what_is_made(at: Site) -> None:
    if at.is_last and at.previous.is_name and at.before.of("verb") and at.before[-2].words == ("what",):
        at.before[-2].drop("goods")  # "Who buys what Acme makes?"
        at.symbol.drop()
        return
    if not at.is_last or at.right_gap.has("to", "for") or at.clause.has("who", "whose", "generic", "where"):
        return
    if [role.relation for role in at.others] in ([R.PRODUCTS], [R.MARKETS]):
        at.symbol.drop()
    elif at.clause.has("wh") and not at.clause.has("which") and not at.others:
        at.verb(R.MAKERS)


@REPAIRS.on("face", "Acme's customers face competition from whom?")
def facing(at: Site) -> None:
    if at.roles:
        at.symbol.drop("aux", "have")


@REPAIRS.on("use", "Who works with Acme for packaging?")
def working_with(at: Site) -> None:
    if at.symbol.relation == R.COUNTERPARTIES and at.after.has("for") and at.after.has("work", "goods"):
        at.verb(R.CUSTOMERS, "use")


@REPAIRS.on("use", "Who relies on Acme to sell its chips?")
def using_a_channel(at: Site) -> None:
    """Whoever uses a company in order to sell is its supplier."""
    purpose = Clause(at.clause.after(at.following)[:2]) if at.following.is_name else Clause()
    if len(purpose) == 2 and purpose[0].has("to") and purpose[1].words[0] in _SELLING:
        at.verb(R.SUPPLIERS)
        for symbol in at.clause.after(purpose[0]):
            if symbol is purpose[1] or symbol.has("soft"):
                symbol.drop()


@REPAIRS.on("loose", "A storm has shut Acme's fabs. Who buys from them?")
def own_plants(at: Site) -> None:
    """In the story of a mishap, a company's fabs are its own."""
    story = at.clause.has("unknown", "outage") and not is_question(at.clause)
    if story and stem(at.word) == "fab" and at.left.has("poss") and not at.others:
        at.symbol.drop("goods")


@REPAIRS.on("fear", "Who does Acme worry about?")
def fearing(at: Site) -> None:
    if not at.others and at.clause.has("who") and at.clause.of("name"):
        at.verb(R.COMPETITORS)


@REPAIRS.on("verb", "Do Acme and Zenith use the same foundry?")
def using_the_same(at: Site) -> None:
    repeats = at.following.category == "role" and at.following.relation == MEANINGS[at.way.last.relation].inverse
    if repeats and at.previous.is_name and at.right_gap.has("shared"):
        at.symbol.drop("shared", "sharing")


@REPAIRS.on("topic", "Which suppliers of Acme are in the semiconductors industry?")
def industry_or_product(at: Site) -> None:
    """An industry or a product is a party where it limits the parties or stands alone, and else only a topic."""
    if not at.symbol.mention:
        return
    industry = at.symbol.mention.entities[0].kind == Kind.INDUSTRY
    sic = not at.symbol.mention.entities[0].name.islower()  # end markets are too loosely recorded to filter by
    limits = industry and (at.right.has("sector") or (sic and at.right.has("generic") and bool(at.others)))
    if limits or not at.clause.of("name"):
        as_name(at.symbol)
        if industry and at.right.has("soft", "generic"):
            at.right.drop("generic")


@REPAIRS.on("soft", "Who buys Acme's products?")
def soft_role(at: Site) -> None:
    """Products and markets are asked for only if nothing else is."""
    fronted = at.is_first and at.left_gap.has("wh") and at.right_gap.has("aux", "be")
    if fronted and at.symbol.relation == R.MARKETS:
        for verb in at.clause.of("verb"):
            if not at.clause.following(verb):
                verb.drop()
    elif any(not other.has("soft") for other in at.others):
        picks = at.symbol.has("sector") and at.left_gap.has("be") and at.left_gap.has("in")  # "…are in that sector"
        at.symbol.start = at.left.start if picks else at.symbol.start
        at.symbol.drop("condition" if picks else "goods", *(["kind"] if at.right.has("that") else []))
    elif at.clause.has("who") and at.symbol.relation in (R.PRODUCTS, R.MARKETS):
        at.symbol.drop("goods", *(["turf"] if at.symbol.relation == R.MARKETS else []))


@REPAIRS.on("goods", "Who handles packaging for Acme?")
def work_as_role(at: Site) -> None:
    clause = at.clause
    if at.others or not clause.has("who", "which", "where", "whose") or clause.has("metric"):
        return
    if clause.has("whose") and (inside := clause.tagged("in", "to")):
        inside[0].become("verb", Way.to(R.SUPPLIERS))
    elif (
        at.is_first
        and at.following.is_name
        and (at.right_gap.has("from") or (at.left.has("owner") and at.right.has("to")))
    ):
        at.verb(R.CUSTOMERS)  # whatever one does with goods from a company, one is its customer
    elif at.symbol.has("work") or clause.has("from", "for", "behind"):
        way = Way.to(R.SUPPLIERS, about=" ".join(at.symbol.words))
        doing = at.previous.is_name and at.left_gap.has("aux", "filler") and not at.left_gap.has("poss")
        at.verb(way) if doing else at.role(way, "mass")


@REPAIRS.on("deal buyer", "Who was the buyer of Acme?")
def one_deal(at: Site) -> None:
    """One deal, or one buyer, is asked about from the target's side."""
    if at.symbol.plural or at.left_gap.has("top", "article", "most") or at.clause.has("goods", "share"):
        return None
    of_target = at.right_gap.has("of", "for") and not at.is_last
    named = at.previous.mention.entities if at.previous.mention and not at.left_gap else []
    the_target = bool(named) and (at.clause.left_gap(at.previous).has("the") or not named[0].filer)
    if at.symbol.has("buyer") and any(role.relation in DEALS for role in at.roles):
        return at.symbol.drop("generic")  # "the buyer in the Acme deal"
    if of_target and at.left_gap.has("poss"):
        at.verb(R.ACQUIRERS)
    elif (
        (at.symbol.has("buyer") and at.left.has("the") and not at.clause.of("name"))
        or of_target
        or the_target
        or (at.symbol.has("buyer") and at.previous.is_name and not at.left_gap.has("filler"))
    ):
        at.role(R.ACQUIRERS)
    return None


@REPAIRS.on("verb", "Who was Acme sold to?")
def being_sold(at: Site) -> None:
    if at.word == "sold" and at.before.has("be", "get") and not at.clause.has("goods", "soft"):
        at.verb(R.ACQUISITIONS, "active")


@REPAIRS.on("not", "Who would Acme be in trouble without?")
def doing_without(at: Site) -> None:
    if at.word == "without" and at.previous.has("exposed"):
        at.symbol.drop()

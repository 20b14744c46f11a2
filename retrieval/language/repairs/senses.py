"""Words with several senses: "buy", "make", "serve", "board"."""

from filingraph.kg.model import Kind
from filingraph.retrieval.language.meaning import Way
from filingraph.retrieval.language.repairs.rule import Repairs, Site
from filingraph.retrieval.language.scanner import as_name
from filingraph.retrieval.language.words import is_participle, stem
from filingraph.retrieval.plan import Relation as R
from filingraph.retrieval.relations import DEALS, MEANINGS, SEATS, TRADE

REPAIRS = Repairs()


@REPAIRS.on("verb", "Build me a comp set for Acme")
def command(at: Site) -> None:
    opens = at.is_first and not at.before.has("wh", "generic", "be") and not at.word.endswith(("s", "ed", "ing"))
    if opens and at.roles and (at.after[0].words[0] in ("me", "us") or at.right.has("article", "the")):
        at.symbol.drop("ask")


@REPAIRS.on("verb", "Who are the leading suppliers of Acme?")
def verb_as_adjective(at: Site) -> None:
    if at.right.category != "role" or at.right_gap.has("else") or len(at.symbol.words) > 1 or at.symbol.has("sit"):
        return
    owned = at.left.has("poss", "owner", "the") or (at.previous.is_name and not at.clause.has("aux", "wh"))
    if owned or at.symbol.has("lead"):
        at.symbol.drop("topic" if at.symbol.has("make") else "filler")


@REPAIRS.on("verb", "Who are Acme's wafer sources?")
def verb_as_noun(at: Site) -> None:
    determined = at.left.has("poss", "owner", "the", "article") and len(at.symbol.words) == 1
    if at.word in ("source", "sources") and (determined or at.left.has("goods")):
        at.role(R.SUPPLIERS)
    elif determined and not at.symbol.has("depend"):
        at.role(R.SUPPLIERS if at.symbol.relation in TRADE else at.way.inverse(), "soft", "mass")


@REPAIRS.on("buy", "Who buys Acme's chips?")
def buying_goods(at: Site) -> None:
    """Buying from a company, or buying its goods, is not buying it."""
    clause = at.clause
    goods = any(not mark.has("kind") for mark in clause.tagged("goods", "soft"))
    a_deal = (is_participle(at.word) or at.word.startswith("acquir")) and not clause.has("poss")
    habitual = at.word in ("buys", "purchases") and not at.is_last
    if clause.has("from", "where", "whose", "revenue", "share") or (goods and not a_deal) or habitual:
        at.verb(R.CUSTOMERS)


@REPAIRS.on("get", "Who took Acme over?")
def taking(at: Site) -> None:
    particle = next((mark for mark in at.after[-2:] if mark.has("particle", "on")), None)
    if stem(at.word) == "tak" and particle and not at.clause.has("from") and not at.others:
        at.verb(R.COMPETITORS if particle.has("on") else R.ACQUIRERS)


@REPAIRS.on("get", "Where does Acme get its wafers?")
def getting(at: Site) -> None:
    origin = at.clause.has("from", "where") or (at.right_gap.has("at") and at.right_gap.has("work"))
    if origin and at.following.category != "verb" and not (at.previous.category == "verb" and at.left.has("to")):
        at.verb(R.SUPPLIERS if at.clause.has("revenue", "share") else R.CUSTOMERS)


@REPAIRS.on("send", "Who sends chips to Acme for packaging?")
def sending(at: Site) -> None:
    if at.clause.has("work"):
        at.verb(R.CUSTOMERS)


@REPAIRS.on("share_of", "Which customers account for 10% of Acme?")
def accounting_for(at: Site) -> None:
    if at.roles or not at.clause.has("revenue", "share"):
        at.symbol.drop("be")


@REPAIRS.on("make", "Who uses Acme to make their chips?")
def making_as_purpose(at: Site) -> None:
    purpose = at.left.has("to", "for") or (at.left.has("and", "comma") and at.left_gap.has("goods"))
    if purpose and at.before.relations:
        at.symbol.drop("goods")


@REPAIRS.on("make", "List the acquisitions made by Acme")
def making_money_or_deals(at: Site) -> None:
    money = at.right_gap.has("revenue") or (at.following.has("earning") and not at.right_gap.has("generic"))
    if stem(at.word) == "mak" and (money or any(role.relation in DEALS for role in at.roles)):
        at.symbol.drop("get" if money else "filler")


@REPAIRS.on("make sell", "What does Acme make?")
def what_is_made(at: Site) -> None:
    if not at.is_last or at.right_gap.has("to", "for") or at.clause.has("who", "generic", "where"):
        return
    if [role.relation for role in at.others] in ([R.PRODUCTS], [R.MARKETS]):
        at.symbol.drop()
    elif at.clause.has("wh") and not at.clause.has("which") and not at.others:
        at.verb(R.MAKERS)


@REPAIRS.on("face", "Which rivals does Acme face?")
def facing(at: Site) -> None:
    if at.roles:
        at.symbol.drop("aux", "have")


@REPAIRS.on("fear", "Who does Acme worry about?")
def fearing(at: Site) -> None:
    if not at.others and at.clause.has("who") and at.clause.of("name"):
        at.verb(R.COMPETITORS)


@REPAIRS.on("hold lead serve", "Who holds the CFO job at Acme?")
def holding_office(at: Site) -> None:
    offices = [role for role in at.roles if role.relation in SEATS]
    if offices and at.symbol.has("serve") and offices[-1].start < at.symbol.start:
        at.verb(R.DIRECTORS, "sit")
    elif offices and (not at.symbol.has("lead") or any(role.way and role.way.last.title for role in offices)):
        at.symbol.drop("be")


@REPAIRS.on("sit", "Who sits upstream of Acme?")
def sitting(at: Site) -> None:
    if (at.right.category == "role" and at.right.relation not in SEATS) or at.right.has("in", "behind"):
        at.symbol.drop("be")


@REPAIRS.on("sit on", "Which Acme directors sit on other boards?")
def on_a_board(at: Site) -> None:
    board = at.following
    if board.has("board") and (at.symbol.has("sit") or not (at.clause.following(board) or at.clause.has("sit"))):
        elsewhere = board.has("outside") and not at.clause.following(board)
        at.verb(R.DIRECTORS, "sit", *(["elsewhere"] if elsewhere else []))
        board.drop("of")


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
    limits = industry and (at.right.has("sector") or (at.right.has("generic") and bool(at.others)))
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
        at.symbol.drop("goods")
    elif at.clause.has("who") and at.symbol.relation in (R.PRODUCTS, R.MARKETS):
        at.symbol.drop("goods", *(["turf"] if at.symbol.relation == R.MARKETS else []))


@REPAIRS.on("goods", "Who handles packaging for Acme?")
def work_as_role(at: Site) -> None:
    clause = at.clause
    if at.others or not clause.has("who", "which", "where", "whose") or clause.has("metric"):
        return
    if clause.has("whose") and (inside := clause.tagged("in", "to")):
        inside[0].become("verb", Way.to(R.SUPPLIERS))
    elif at.symbol.has("work") or clause.has("from", "for", "behind"):
        way = Way.to(R.SUPPLIERS, about=" ".join(at.symbol.words))
        doing = at.previous.is_name and at.left_gap.has("aux", "filler") and not at.left_gap.has("poss")
        at.verb(way) if doing else at.role(way, "mass")


@REPAIRS.on("deal buyer", "Who was the buyer of Acme?")
def one_deal(at: Site) -> None:
    """One deal, or one buyer, is asked about from the target's side."""
    if at.symbol.plural or at.left_gap.has("top", "article", "most") or at.clause.has("goods", "share"):
        return
    of_target = at.right_gap.has("of", "for") and not at.is_last
    the_target = at.previous.is_name and not at.left_gap and at.clause.left_gap(at.previous).has("the")
    if of_target and at.left_gap.has("poss"):
        at.verb(R.ACQUIRERS)
    elif of_target or the_target or (at.symbol.has("buyer") and at.previous.is_name and not at.left_gap.has("filler")):
        at.role(R.ACQUIRERS)


@REPAIRS.on("verb", "Who was Acme sold to?")
def being_sold(at: Site) -> None:
    if at.word == "sold" and at.before.has("be", "get") and not at.clause.has("goods", "soft"):
        at.verb(R.ACQUISITIONS, "active")


@REPAIRS.on("not", "Who would Acme be in trouble without?")
def doing_without(at: Site) -> None:
    if at.word == "without" and at.previous.has("exposed"):
        at.symbol.drop()

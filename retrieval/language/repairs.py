"""Settles what a clause's words mean from their neighbours, before it is parsed.

Each repair's docstring ends with a question that needs it.
"""

from collections.abc import Callable

from filingraph.kg.model import Kind
from filingraph.retrieval.language.meaning import Way, kind_of, merged
from filingraph.retrieval.language.scanner import as_name
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.language.words import is_participle
from filingraph.retrieval.plan import Relation as R
from filingraph.retrieval.relations import MEANINGS, SEATS, TRADE

_PREPOSITIONS = ("of", "to", "for", "at", "on", "from", "in")


def _drop(symbol: Symbol, *tags: str) -> None:
    symbol.become("mark", None, *(tags or ("filler",)))


def _adjacent(symbols: Clause) -> Symbol | None:
    """The first that is more than an adjective or adverb."""
    return next(
        (s for s in symbols if not s.has("filler", "also", "not", "top", "direct", "else", "new", "former")), None
    )


def _left(clause: Clause, symbol: Symbol) -> Symbol | None:
    return _adjacent(Clause(clause.before(symbol)[::-1]))


def _sells(clause: Clause) -> bool:
    return clause.has("revenue", "share")


def nouns_from_verbs(clause: Clause) -> None:
    """A verb's word used as a noun or an adjective. "Who are Acme's wafer sources?" """
    for verb in clause.of("verb"):
        left, right = _left(clause, verb), _adjacent(clause.after(verb))
        assert verb.way
        determined = left is not None and left.has("poss", "owner", "the", "article") and len(verb.words) == 1
        if verb.words[0] in ("source", "sources") and (determined or (left and left.has("goods"))):
            verb.become("role", Way.to(R.SUPPLIERS))
        elif (
            right
            and right.category == "role"
            and not clause.right_gap(verb).has("else")
            and _modifies(clause, verb, right)
        ):
            _drop(verb, *(("goods", "topic") if verb.has("make") else ()))
        elif determined and not verb.has("depend"):
            verb.become("role", Way.to(R.SUPPLIERS) if verb.relation in TRADE else verb.way.inverse(), "soft", "mass")


def _modifies(clause: Clause, verb: Symbol, role: Symbol) -> bool:
    """As in "leading suppliers" and "test vendors", but not in "supplies rivals of Acme"."""
    previous = clause.previous(verb)
    owned = (previous is not None and previous.category == "name" and not clause.has("aux", "wh")) or any(
        mark.has("poss", "owner", "the") for mark in clause.left_gap(verb)[-2:]
    )
    return verb.has("lead") or (len(verb.words) == 1 and (owned or role.has("soft")) and not verb.has("sit"))


def buying(clause: Clause) -> None:
    """Buying from a company, or buying its goods, is not buying it. "Where does Acme get its wafers?" """
    origin = clause.has("from", "where", "whose")
    for verb in clause.of("verb"):
        goods = any(
            not mark.mention or mark.start > verb.start for mark in clause.tagged("goods") if not mark.has("kind")
        )
        past = is_participle(verb.words[0]) or verb.words[0].startswith("acquir")
        about_goods = goods and not (past and clause.has("generic", "wh") and not clause.has("poss"))
        selling = verb.relation == R.ACQUIRERS and verb.words[0].startswith(("buy", "bought", "purchas", "acquir"))
        present = verb.words in (("buys",), ("purchases",)) and clause.following(verb) is not None
        if selling and (origin or about_goods or present or _sells(clause)):
            verb.become("verb", Way.to(R.CUSTOMERS), "bought")
    for mark in clause.tagged("get"):
        particle = next(
            (p.words[0] for p in clause.right_gap(mark) + clause.after(mark)[-2:] if p.has("particle", "on")), ""
        )
        if mark.words[0] in ("take", "takes", "took", "taken", "taking") and particle and not origin:
            mark.become("verb", Way.to(R.COMPETITORS if particle == "on" else R.ACQUIRERS))
        elif origin and not clause.of("verb"):
            mark.become("verb", Way.to(R.SUPPLIERS if _sells(clause) else R.CUSTOMERS))


def idle_verbs(clause: Clause) -> None:
    """Verbs that only carry a role. "Which rivals does Acme face?" """
    for verb in clause.of("verb"):
        others = [symbol for symbol in clause.relations if symbol is not verb]
        roles = [symbol for symbol in others if symbol.category == "role"]
        left = _left(clause, verb)
        purpose = left is not None and left.has("to", "for") and any(o.start < verb.start for o in others)
        if verb.has("share_of") and (roles or not _sells(clause)):
            _drop(verb, "be")
        elif (verb.has("face") and roles) or (
            verb.words[0] in ("hold", "holds", "held") and any(r.relation in SEATS for r in roles)
        ):
            _drop(verb, "aux", "have") if verb.has("face") else _drop(verb, "be")
        elif verb.has("make") and (purpose or (_sells(clause) and others) or clause.right_gap(verb).has("revenue")):
            _drop(verb, *(("goods",) if purpose else ()))
        elif verb.has("lead") and any(
            other.relation in SEATS and other.way and other.way.last.title for other in roles
        ):
            _drop(verb, "be")
        elif verb.has("serve") and any(role.relation in SEATS for role in roles):
            _drop(verb, "be")
        elif verb.has("sit") and (board := clause.following(verb)) and board.has("board"):
            verb.tags |= {"elsewhere"} if board.has("outside") and not _owns(clause, board) else set()
            _drop(board, "of")
    for mark in clause.tagged("on"):  # "is on the board" with words between
        board = clause.following(mark)
        if board and board.has("board") and not _owns(clause, board) and not clause.has("sit"):
            mark.become("verb", Way.to(R.DIRECTORS), "sit", *(["elsewhere"] if board.has("outside") else []))
            _drop(board, "of")


def _owns(clause: Clause, role: Symbol) -> bool:
    return clause.following(role) is not None


def what_is_made(clause: Clause) -> None:
    """Selling or making, with nobody to sell to. "What does Acme make?" """
    asks_what = any(wh.words[0] == "what" for wh in clause.tagged("wh")) and not clause.has("generic")
    for verb in clause.tagged("make", "sell", "serve"):
        soft = next((role for role in clause.tagged("soft") if role.relation in (R.PRODUCTS, R.MARKETS)), None)
        alone = (
            len(clause.of("name")) == 1 and not clause.following(verb) and not clause.right_gap(verb).has("to", "for")
        )
        if alone and soft and soft.start < verb.start and not clause.has("who") and len(clause.relations) == 2:
            _drop(verb)
        elif alone and asks_what and not verb.has("serve") and len(clause.relations) == 1:
            verb.become("verb", Way.to(R.MAKERS))


def industries(clause: Clause) -> None:
    """An industry or a product is a party where it limits the parties or stands alone, and else only a topic.

    "Which suppliers of Acme are in the semiconductors industry?"
    """
    for mark in clause.tagged("topic"):
        if mark.mention and mark.category == "mark":
            cue = _adjacent(clause.after(mark))
            industry = mark.mention.entities[0].kind == Kind.INDUSTRY
            sector = (
                industry and cue is not None and (cue.has("sector") or (cue.has("generic") and bool(clause.relations)))
            )
            if sector or not clause.of("name"):
                as_name(mark)
                if cue and cue.has("soft", "generic") and industry:
                    _drop(cue)


def soft_roles(clause: Clause) -> None:
    """ "Products" and "markets" are asked for only if nothing else is. "Who buys Acme's products?" """
    for role in clause.tagged("soft"):
        others = [other for other in clause.relations if not other.has("soft")]
        fronted = (
            role.relation == R.MARKETS and clause.left_gap(role).has("wh") and clause.right_gap(role).has("aux", "be")
        )
        if fronted and clause.previous(role) is None:
            for verb in clause.of("verb"):
                if verb.has("soft", "serve") or not clause.following(verb):
                    _drop(verb)
        elif others or (clause.has("who") and role.relation in (R.PRODUCTS, R.MARKETS)):
            _drop(role, "goods")


def work_as_role(clause: Clause) -> None:
    """A kind of work, with no other relation, asks who does it. "Who handles packaging for Acme?" """
    if not clause.relations and clause.has("who", "which", "where") and not clause.has("metric"):
        if work := clause.tagged("work") or (clause.tagged("goods") if clause.has("from", "for", "behind") else []):
            work[0].become("role", Way.to(R.SUPPLIERS, about=" ".join(work[0].words)), "mass")
        elif clause.has("whose") and clause.has("goods") and (inside := clause.tagged("in")):
            inside[0].become("verb", Way.to(R.SUPPLIERS))


def deals(clause: Clause) -> None:
    """One deal or one buyer is asked about from the target's side. "Who was the buyer of Acme?" """
    for role in clause.tagged("deal", "buyer"):
        gap, previous = clause.left_gap(role), clause.previous(role)
        if role.plural or gap.has("top", "article", "most") or clause.has("goods", "share"):
            continue
        of_target = clause.right_gap(role).has("of", "for") and clause.following(role) and not gap.has("poss")
        the_target = previous and not gap and clause.left_gap(previous).has("the")
        if of_target or the_target or (role.has("buyer") and previous and not clause.has("filler")):
            role.become("role", Way.to(R.ACQUIRERS))
        elif role.has("deal") and gap.has("poss") and clause.right_gap(role).has("of") and clause.following(role):
            role.become("verb", Way.to(R.ACQUIRERS))
    for verb in clause.of("verb"):
        sold = verb.words[0] == "sold" and any(mark.has("be", "get") for mark in clause.before(verb))
        if sold and not clause.has("goods", "soft"):
            verb.become("verb", Way.to(R.ACQUISITIONS), "turned")


def passives(clause: Clause) -> None:
    """ "Which companies are supplied by Acme?" """
    for verb in clause.of("verb"):
        if not verb.way or not is_participle(verb.words[0]) or verb.has("depend", "turned", "sit"):
            continue
        after = clause.right_gap(verb)
        agent = (
            after.has("by")
            or (verb.has("make") and after.has("at"))
            or (clause[0].has("by") and not clause.following(verb))
        )
        being = any(mark.has("be", "get") for mark in clause.before(verb)[-4:]) or clause[0].has("be")
        bare = (
            being
            and not clause.following(verb)
            and not after.has("to", "for", "from", "with")
            and verb.words[-1] not in ("to", "into")
        )
        if agent or (bare and verb.relation not in SEATS):
            verb.way = verb.way.inverse()
            verb.tags |= {"passive"}


def roles_as_verbs(clause: Clause) -> None:
    """A role said of a named company asks for the other side. "Who is Acme a supplier to?" """
    for role in clause.of("role"):
        previous, gap = clause.previous(role), clause.left_gap(role)
        if (
            not previous
            or previous.category != "name"
            or gap.has("poss", "and", "or", "that", "shared", "have", "wh", "comma", "owner", "say", "through", "with")
        ):
            continue
        last = [mark for mark in clause.after(role) if not mark.has("filler", "period", "stop")]
        stranded = (
            not clause.following(role) and bool(last) and last[-1].has(*_PREPOSITIONS) and clause.has("aux", "be")
        )
        fronted = clause[0].has(*_PREPOSITIONS, "where") and clause.has("wh") and not clause.following(role)
        said = clause.left_gap(previous).has("say", "have") or (clause.previous(previous) or previous).has("use")
        if not said and (
            gap.has("article", "be", "as") or (stranded and not role.has("board")) or (fronted and gap.has("the"))
        ):
            role.category = "verb"


def naming(clause: Clause) -> None:
    """Naming, counting or using a company as something is a verb. "Who lists Acme as a competitor?" """
    for mark in clause.tagged("say", "have", "use"):
        if mark.has("have") and mark.words[0] in ("having",):
            continue
        role = _complement(clause, mark)
        if role and role.way and not (mark.has("use") and role.relation not in TRADE):
            spoken = (
                mark.has("say") and not (mark.has("view") and role.relation in TRADE) and role.relation not in SEATS
            )
            way = role.way.inverse().restricted(**({"named_by": "reached"} if spoken else {}))
            fronted = role.start < mark.start
            passive = is_participle(mark.words[0]) and mark.has("say") and _is_passive(clause, mark)
            mark.become("verb", way.inverse() if passive else way, "cast", *(role.tags & {"shared"}))
            if not fronted:
                _drop(role, *(role.tags & {"shared"}))
        elif mark.has("say") and not _is_imperative(clause, mark):
            _reported(clause, mark)


def _is_imperative(clause: Clause, mark: Symbol) -> bool:
    before = clause.before(mark)
    base_form = not (is_participle(mark.words[0]) or mark.words[0].endswith("ing"))
    return base_form and not before.content and not before.has("wh", "generic") and not mark.words[0].endswith("s")


def _is_passive(clause: Clause, mark: Symbol) -> bool:
    following = clause.following(mark)
    agent = any(m.has("by", "in") for m in clause.after(mark)[:6]) and not (
        following and following.category == "name" and not clause.right_gap(mark).has("by", "in", "as")
    )
    return (
        agent
        or any(m.has("be", "get", "as") for m in clause.before(mark)[-4:])
        or not clause.has("aux", "wh", "generic")
    )


def _complement(clause: Clause, mark: Symbol) -> Symbol | None:
    """The role that the object is said to have."""
    if mark.has("say") and _is_imperative(clause, mark):
        return None
    after, subject = clause.after(mark), clause.previous(mark)
    for role in after.of("role", "verb"):
        if role.category == "verb":
            return None
        gap = clause.left_gap(role)
        if clause.previous(role) is not subject or clause.index(mark) < clause.index(role) - len(gap):
            if (
                clause.previous(role) is not mark
                and gap.has("as", "article", "among", "owner", "for")
                and not gap.has("and", "or", "that", "with", "through", "shared")
            ):
                return role
            if clause.previous(role) is not mark:
                continue
        between = Clause(after[: after.index(role)])
        adjective = (
            is_participle(mark.words[0])
            and not between.has("as", "article", "among", "any")
            and (clause.left_gap(mark).has("poss", "the", "owner") or not clause.has("aux", "wh"))
        )
        if (
            adjective
            or between.has("shared")
            or clause.right_gap(role).has("link")
            or (mark.has("use") and not between.has("as", "for"))
        ):
            return None
        return role if between.has("as", "among") or not between.has("the", "owner") or between.has("most") else None
    earlier = clause.before(mark).of("role")
    if not earlier or (mark.has("have") and (clause.has("shared") or len(clause.of("name")) < 2 or after.content)):
        return None
    fronted = clause.left_gap(subject).has("aux") if subject and subject.category == "name" else False
    return earlier[0] if fronted or not mark.has("use") else None


def _reported(clause: Clause, mark: Symbol) -> None:
    """ "Says it competes with": the relation that follows is the speaker's own statement."""
    verb = next(iter(clause.after(mark).of("verb")), None)
    if verb and verb.relation not in SEATS:
        subject = clause.previous(verb)
        verb.restrict(named_by="start" if subject and subject.start > mark.start else "reached")
    elif (
        not clause.relations
        and clause.of("name")
        and clause.has("who", "generic", "which")
        and not clause.has("unknown")
    ):
        way = Way.to(R.COUNTERPARTIES, named_by="reached")
        mark.become("verb", way.inverse() if is_participle(mark.words[0]) and _is_passive(clause, mark) else way)


def tiers(clause: Clause) -> None:
    """ "Through their suppliers" says how far, and which way. "Who depends on Acme through its suppliers?" """
    for mark in clause.tagged("through"):
        role = clause.following(mark)
        verbs = [verb for verb in clause.before(mark).of("verb") if verb.relation in TRADE]
        if verbs and role and role.category == "role" and role.relation in TRADE and not clause.following(role):
            if verbs[-1].has("depend") and role.way and not clause.right_gap(mark).has("poss"):
                verbs[-1].become(
                    "verb", Way.to(MEANINGS[role.way.last.relation].inverse), "settled", *(verbs[-1].tags & {"exposed"})
                )
            _drop(role, "tier")
    for role in clause.tagged("stream"):
        if others := [other for other in clause.relations if not other.has("stream") and other.relation in TRADE]:
            for other in others:
                if other.has("depend"):
                    other.become("verb", role.way, "settled")
            _drop(role)


def peers(clause: Clause) -> None:
    """Sharing a role with a company leads there and back. "Who shares a foundry with Acme?" """
    for role in clause.of("role"):
        previous, after = clause.previous(role), clause.right_gap(role)
        shared = role.has("shared") or clause.left_gap(role).has("shared") or after.has("shared")
        left = clause.left_gap(role)
        owned = (
            previous is not None
            and previous.category == "name"
            and (not left.has("sharing", "have", "aux") or clause.left_gap(previous).has("aux"))
        )
        if (
            not role.way
            or not shared
            or not after.has("with", "as")
            or owned
            or (previous and previous.category == "verb")
        ):
            continue
        if (
            clause.has("wh")
            and not left.has("sharing", "have", "with", "generic", "who", "be")
            and not role.has("interlock")
        ):
            continue
        way = Way.to(R.DIRECTORS) if role.has("board") else role.way
        role.become("verb", way.and_back(), "peers")
        for mark in (*left, *after):
            if mark.has("shared"):
                _drop(mark)


def repeated_words(clause: Clause) -> None:
    """Neighbouring words for one relation are one. "Who makes, packages and tests Acme's chips?" """
    for symbol in clause.relations:
        previous, gap = clause.previous(symbol), clause.left_gap(symbol)
        if not (previous and previous.way and previous.way.step and symbol.way and symbol.way.step):
            continue
        both_roles = previous.category == symbol.category == "role"
        compound = (
            both_roles
            and not gap.has("poss", "of", "and", "or", "to", "for", "that", "be")
            and not previous.words[-1].endswith("s")
        )
        listed = previous.category == symbol.category and gap.has("and", "or", "comma") and not gap.has("owner", "not")
        same = previous.relation == symbol.relation and previous.way.step.title == symbol.way.step.title
        if (same and (listed or (compound and previous.words != symbol.words))) or (
            compound and symbol.relation in (R.PARTNERS, R.COUNTERPARTIES)
        ):
            symbol.way = Way("step", step=merged(previous.way.step, symbol.way.step))
            for mark in gap.tagged("and", "or", "comma"):
                _drop(mark)
            _drop(previous)
        elif (
            compound and previous.relation in (R.COMPETITORS,) and (symbol.has("loose") or previous.words == ("peer",))
        ):
            _drop(symbol, "generic")


REPAIRS: tuple[Callable[[Clause], None], ...] = (
    nouns_from_verbs,
    buying,
    industries,
    idle_verbs,
    what_is_made,
    soft_roles,
    work_as_role,
    deals,
    repeated_words,
    tiers,
    passives,
    roles_as_verbs,
    naming,
    peers,
)


def is_company(symbol: Symbol) -> bool:
    return symbol.meaning is not None and kind_of(symbol.meaning) == Kind.COMPANY

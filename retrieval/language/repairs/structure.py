"""Constructions that turn a relation round or restate it: passives, "names X as a rival", "shares a foundry with"."""

from filingraph.retrieval.language.meaning import Way, merged
from filingraph.retrieval.language.repairs.rule import Repairs, Site
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.language.words import is_participle
from filingraph.retrieval.plan import Relation as R
from filingraph.retrieval.relations import MEANINGS, SEATS, TRADE

REPAIRS = Repairs()
_PREPOSITIONS = ("of", "to", "for", "at", "on", "from", "in")


@REPAIRS.on("role", "Acme buys from foundries. Who supplies those?")
def object_of_its_own_verb(at: Site) -> None:
    verb = at.previous
    bare = at.is_last and verb.category == "verb" and not at.left_gap.has("owner", "the", "shared", "wh", "most", "as")
    subject = at.clause.previous(verb) if bare else None
    if (
        subject
        and subject.is_name
        and MEANINGS[at.way.last.relation].inverse == verb.relation
        and not at.clause.has("wh", "aux")
    ):
        at.symbol.drop("generic")


@REPAIRS.on("role verb", "Who uses Zenith and competes against Acme?")
def said_again(at: Site) -> None:
    """Neighbouring words for one relation are one."""
    first, second = at.previous.way and at.previous.way.step, at.way.step
    if not (first and second) or at.previous.category != at.symbol.category:
        return
    listed = at.left_gap.has("and", "or", "comma") and not at.left_gap.has("owner", "not")
    apart = at.left_gap.has("poss", "and", "or", "that", "be", *_PREPOSITIONS) or at.previous.words[-1].endswith("s")
    compound = at.symbol.category == "role" and not apart and at.previous.words != at.symbol.words
    same = (first.relation, first.title) == (second.relation, second.title)
    doubled = at.symbol.category == "verb" and at.word == "against" and not at.left_gap.has("that", "wh")
    if (same and (listed or compound or doubled)) or (compound and second.relation in (R.PARTNERS, R.COUNTERPARTIES)):
        at.symbol.way = Way("step", step=merged(first, second))
        for symbol in (at.previous, *at.left_gap.tagged("and", "or", "comma")):
            symbol.drop()
    elif compound and first.relation == R.COMPETITORS and at.symbol.has("loose"):
        at.symbol.drop("generic")


@REPAIRS.on("owner", "Who are Acme's suppliers and their rivals?")
def theirs_in_turn(at: Site) -> None:
    first, second = at.previous, at.following
    joined = at.left.has("and", "to") and at.symbol.has("plural") and len(at.left_gap) == 1
    if joined and first.category == second.category == "role" and first.way and second.way and first.plural:
        chain = Way("chain", (first.way, second.way))
        first.way = Way("any", (first.way, chain)) if at.left.has("and") else chain
        for symbol in (at.left, at.symbol, second):
            symbol.drop()


@REPAIRS.on("role", "Where does Acme's revenue come from, customer-wise?")
def afterthought(at: Site) -> None:
    if (
        at.previous.category == "verb"
        and at.is_last
        and (at.right_gap.has("wise") or (at.left.has("by") and at.previous.has("earning")))
    ):
        at.symbol.drop()


@REPAIRS.on("through", "Who depends on Acme through its suppliers?")
def through_a_tier(at: Site) -> None:
    """ "Through their suppliers" says how far to go, and which way."""
    role = at.following
    verbs = [verb for verb in at.before.of("verb") if verb.relation in TRADE]
    if verbs and role.category == "role" and role.relation in TRADE and not at.clause.following(role):
        if verbs[-1].has("depend") and role.relation:
            verbs[-1].become("verb", Way.to(MEANINGS[role.relation].inverse), "dependence")
        role.drop("tier")


@REPAIRS.on("depend", "How dependent is Acme on Zenith?")
def fronted_dependence(at: Site) -> None:
    subject = at.following
    if at.is_first and subject.is_name and at.right_gap.has("be") and at.clause.following(subject):
        at.clause.remove(at.symbol)
        at.clause.insert(at.clause.index(subject) + 1, at.symbol)


@REPAIRS.on("role", "Acme depends on which customers?")
def asked_in_place(at: Site) -> None:
    """A question word that stands after the verb is moved to the front, with its role."""
    wh = at.left_gap.tagged("wh")
    if wh and at.is_last and at.previous.category == "verb" and at.clause.content[0].is_name:
        first, last = at.clause.index(wh[0]), at.clause.index(at.symbol) + 1
        at.clause[:last] = [*at.clause[first:last], Symbol.implied(at.symbol, "aux"), *at.clause[:first]]


@REPAIRS.on("stream", "Who supplies Acme upstream?")
def upstream(at: Site) -> None:
    others = [other for other in at.others if other.relation in TRADE and not other.has("stream")]
    of_parties = at.following.is_name or at.right_gap.has("generic", "kind")
    if others and not (at.right_gap.has("of", "from") and of_parties and others[0].start > at.symbol.start):
        for other in others:
            if other.has("depend"):
                other.become("verb", at.way, "dependence")
        at.symbol.drop()


@REPAIRS.on("verb", "Which companies are supplied by Acme?")
def passive(at: Site) -> None:
    if not is_participle(at.word) or at.symbol.has("depend", "active", "sit"):
        return
    agent = at.right_gap.has("by") or (at.symbol.has("make") and at.right_gap.has("at"))
    being = any(mark.has("be", "get", "keep") and not mark.has("aux") for mark in (*at.before[:1], *at.before[-5:]))
    directed = at.right_gap.has("to", "for", "from", "with") or at.symbol.words[-1] in ("to", "into")
    bare = at.is_last and not directed and at.symbol.relation not in SEATS and (being or at.clause[0].has("by"))
    if agent or bare:
        at.verb(at.way.inverse(), "passive")


@REPAIRS.on("whose", "Whose customer list includes Acme?")
def whose(at: Site) -> None:
    role = at.right
    if role.category == "role" and role.way and at.clause.following(role) and not role.has("interlock"):
        role.become("verb", role.way.inverse())
        at.clause.insert(at.clause.index(role) + 1, Symbol.implied(role, "generic"))


@REPAIRS.on("role", "Who is Acme a supplier to?")
def role_as_verb(at: Site) -> None:
    """A role that is said of a named company asks for the other side."""
    apart = at.left_gap.has(
        "poss", "and", "or", "that", "shared", "have", "wh", "comma", "owner", "say", "through", "with"
    )
    officer = at.previous.category == "role" and at.previous.relation in SEATS
    officer &= at.clause.has("where") or at.right_gap.has("wh")
    if not (at.previous.is_name or officer) or apart:
        return
    earlier = at.clause.previous(at.previous)
    if at.clause.left_gap(at.previous).has("say", "have") or (earlier and earlier.has("use")):
        return  # see `naming`
    ending = [mark for mark in at.after if not mark.has("filler", "stop", "wh")][-1:]
    stranded = any(mark.has(*_PREPOSITIONS) for mark in ending) and at.clause.has("aux", "be")
    fronted = at.clause[0].has(*_PREPOSITIONS, "where") and at.clause.has("wh") and at.left_gap.has("the")
    sized = any(mark.words[0] in ("a", "an") for mark in at.left_gap.tagged("share"))  # "a 10% customer"
    said_of_it = sized or at.left_gap.has("article", "be", "as")
    if said_of_it or (at.is_last and (fronted or stranded) and not at.symbol.has("board")):
        at.symbol.category = "verb"


@REPAIRS.on("count at_least", "Rank suppliers by number of customers")
def by_number(at: Site) -> None:
    """ "By number of customers" and "with three boards" say how many each party has."""
    if at.left.has("by", "with") and at.right.category == "role" and not at.clause.following(at.right):
        at.left.drop("aux", "have")
        if at.symbol.has("count"):
            at.symbol.drop("most")


@REPAIRS.on("say", "Who counts as a supplier of Acme?")
def counting_as(at: Site) -> None:
    if at.right.has("as") and not at.before.of("name") and not is_participle(at.word):
        at.symbol.drop("be")


@REPAIRS.on("say have use", "Who lists Acme as a customer?")
def naming(at: Site) -> None:
    """Naming, having or using a company as something is a verb, whose subject is the other side."""
    role = None if _is_command(at) else _later_role(at) if at.after.relations else _earlier_role(at)
    if not role or not role.way or (at.symbol.has("use") and role.relation not in TRADE):
        return
    said = (
        at.symbol.has("say") and role.relation not in SEATS and not (at.symbol.has("view") and role.relation in TRADE)
    )
    way = _with_the_next(at.clause, role).inverse().restricted(named_by="reached" if said else None)
    at.verb(way.inverse() if _is_passive(at) else way, "naming")
    if role.start > at.symbol.start:
        role.drop("generic", *(role.tags & {"shared"}))


def _with_the_next(clause: Clause, role: Symbol) -> Way:
    """The role's way, with that of a role which ends the clause beside it: "as a supplier or a rival"."""
    assert role.way
    other, gap = clause.following(role), clause.right_gap(role)
    joined = gap.has("and", "or") and all(mark.has("and", "or", "article", "as", "filler") for mark in gap)
    if not (joined and other and other.way and other.category == "role") or clause.following(other):
        return role.way
    way = Way("any" if gap.has("or") or role.plural else "all", (role.way, other.way))
    for symbol in (*gap, other):
        symbol.drop()
    return way


def _is_command(at: Site) -> bool:
    inflected = is_participle(at.word) or at.word.endswith(("ing", "s"))
    return at.symbol.has("say") and at.is_first and not inflected and not at.before.has("wh", "generic")


def _is_passive(at: Site) -> bool:
    if not (at.symbol.has("say") and is_participle(at.word)) or at.symbol.has("fear"):
        return False
    if at.previous.is_name and not at.left_gap and at.clause.previous(at.previous):
        return False  # "the suppliers Acme named"
    has_object = at.following.is_name and not at.right_gap.has("by", "in", "as")
    agent = Clause(at.after[:6]).has("by", "in") and not has_object
    return agent or Clause(at.before[-4:]).has("be", "get", "as") or not at.clause.has("aux", "wh", "generic")


def _later_role(at: Site) -> Symbol | None:
    """The role that the object is said to have."""
    for role in at.after.relations:
        if role.category == "verb":
            break
        gap = at.clause.left_gap(role)
        if role is at.following:
            return role if _takes_directly(at, role) else None
        uncounted = role.has("mass") and (gap.has("be") or (gap.has("in", "on") and role.has("chain")))
        if gap.has("as", "article", "among", "owner", "for") or uncounted:
            return None if gap.has("and", "or", "that", "with", "through", "shared") else role
    return None


def _takes_directly(at: Site, role: Symbol) -> bool:
    """As in "names as rivals" and "has a supplier", and not in "its named rivals" or "lists the rivals"."""
    gap = at.right_gap
    if gap.has("shared") or at.clause.right_gap(role).has("link"):
        return False
    if gap.has("as", "among") or at.symbol.has("use"):
        return gap.has("as", "among", "for")
    adjective = is_participle(at.word) and (at.left.has("poss", "the", "owner") or not at.clause.has("aux", "wh"))
    return gap.has("most") or not (adjective or gap.has("the", "owner"))


def _earlier_role(at: Site) -> Symbol | None:
    """The role in "Which suppliers does Acme name?"."""
    roles = at.before.of("role")
    gap = at.clause.left_gap(at.previous) if at.previous.is_name else None
    fronted = gap is not None and (gap.has("aux") or (at.is_last and all(mark.has("that") for mark in gap)))
    if at.symbol.has("have") and (at.clause.has("shared") or len(at.clause.of("name")) < 2 or not at.is_last):
        return None
    return roles[0] if roles and not _adds_nothing(at) and (fronted or not at.symbol.has("use")) else None


def _adds_nothing(at: Site) -> bool:
    """As in "Acme suppliers that it names", "Acme suppliers, by name" and "Which Acme suppliers are named?"."""
    gap = at.left_gap
    if gap.has("that") and gap.has("it"):
        return True
    if at.previous.is_name:
        return False
    owned = is_participle(at.word) and at.previous.category == "role" and len(at.clause.of("name")) == 1
    return at.before.has("naming") or (at.is_last and (owned or gap.has("by", "passage")))


@REPAIRS.on("say", "Who says it competes with Acme?")
def reported(at: Site) -> None:
    """The relation that follows is the speaker's own statement."""
    verb = next(iter(at.after.of("verb")), None)
    if verb and verb.relation not in SEATS and not _is_command(at):
        verb.restrict(named_by="reached" if verb is at.following else "start")


@REPAIRS.on("say", "Who mentions Acme?")
def naming_at_all(at: Site) -> None:
    clause = at.clause
    if not at.others and clause.of("name") and clause.has("who", "generic", "which") and not clause.has("unknown"):
        way = Way.to(R.COUNTERPARTIES, named_by="reached")
        at.verb(way.inverse() if _is_passive(at) else way)


@REPAIRS.on("verb", "Who buys from the same companies as Acme?")
def doing_the_same(at: Site) -> None:
    if at.right_gap.has("shared") and at.right_gap.has("as") and at.following.is_name:
        at.verb(at.way.inverse().and_back(), "peers")


@REPAIRS.on("role", "Which suppliers of Zenith share a director with Acme?")
def sharing_with(at: Site) -> None:
    """Sharing a role with a company leads there and back."""
    gaps = Clause(at.left_gap + at.right_gap)
    if not (gaps.has("shared") or at.symbol.has("shared")) or not at.right_gap.has("with", "as"):
        return
    has_subject = at.left_gap.has("sharing", "have", "with", "generic", "who", "be") or at.word == "interlocked"
    fronted = at.previous.is_name and at.clause.left_gap(at.previous).has("aux") and at.clause.has("wh")
    owned = at.previous.is_name and (not has_subject or fronted or at.clause[0] is at.previous)
    if (
        owned
        or at.previous.category == "verb"
        or (at.clause.has("wh") and not has_subject and not at.symbol.has("interlock"))
    ):
        return
    at.verb((Way.to(R.DIRECTORS) if at.symbol.has("board") else at.way).and_back(), "peers")
    for mark in gaps.tagged("shared"):
        mark.drop()


@REPAIRS.on("role verb", "Who competes with Acme in touch controllers?")
def adjunct(at: Site) -> None:
    """After a whole question, a bare word that follows "in", "for" or "by" names a subject and no further relation."""
    gap = at.left_gap
    bare = at.is_last and not gap.has("owner", "it", "shared", "both", "and", "or", "be", "that", "wh", "aux")
    led = gap.has("in", "for", "by") or (gap.has("on") and at.symbol.has("chain"))
    complete = at.before.of("name") and at.before.relations and not at.right_gap.has("also", "it", "with", "from", "to")
    stranded = at.previous.category == "verb" and is_participle(at.word)  # "…that Acme builds for acquired?"
    if (
        bare
        and led
        and complete
        and not stranded
        and not at.symbol.has("board", "naming")
        and not at.clause.has("most")
    ):
        at.symbol.drop("topic", "goods") if at.symbol.category == "role" and not at.symbol.has(
            "mass"
        ) else at.symbol.drop()

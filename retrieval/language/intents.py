"""Plans from a parse, and for the questions that need none: a profile, a path, or a comparison of two reports."""

from typing import Literal

from filingraph.kg.model import Kind
from filingraph.retrieval.language import modifiers
from filingraph.retrieval.language.discourse import Discourse, together
from filingraph.retrieval.language.meaning import Group, combine, kind_of
from filingraph.retrieval.language.periods import dated
from filingraph.retrieval.language.symbols import Clause
from filingraph.retrieval.plan import Combined, Hop, Named, Parties, Period, Plan, anchors, walk
from filingraph.retrieval.plan import Relation as R
from filingraph.retrieval.relations import MEANINGS, SEATS, TRADE

OVERBOARDED = 4  # boards


def command(talk: Discourse) -> Plan | None:
    main = talk.main
    own, other = together(main.of("name")), talk.antecedent(main)
    meaning = Group("and", (other, own)) if own and other and own != other and main.has("it") else own or other
    names = [member for member in getattr(meaning, "members", (meaning,)) if isinstance(member, Named)]
    if len(names) == 2:
        return _path(main, names)
    if len(names) == 1 and not main.has("unknown"):
        return _changes(main, names[0]) or _profile(main, names[0], alone=len(talk.clauses) == 1)
    return None


def _path(main: Clause, names: list[Named]) -> Plan | None:
    """ "The supplier relationship between A and B" is a path. "The suppliers linked to A and B" are a list."""
    kinds = [s.relation for s in main.of("role") if s.relation and (not s.plural or s.has("chain"))]
    if not main.has("link") or main.has("both") or len(kinds) < len(main.relations) or not SEATS.isdisjoint(kinds):
        return None
    return Plan(intent="path", subjects=tuple(names), relations=tuple(kinds))


def _changes(main: Clause, company: Named) -> Plan | None:
    """Asking only for the new parties of a relation, or only for the dropped ones, is a list."""
    periods: list[Period] = [mark.value for mark in main.tagged("period")]
    compares = main.has("change", "new", "dropped", "compare") or (main.has("versus") and len(periods) == 2)
    one_way = (
        (main.has("new") or (main.has("appear") and main.has("or"))) != main.has("dropped")
        and main.relations
        and not main.has("risk")
    )
    seeks = main.has("who") and not main.has("new", "dropped", "compare")
    if not compares or one_way or seeks or main.has("not", "share") or kind_of(company) != Kind.COMPANY:
        return None
    if main.has("range"):
        periods = [Period(first=year, last=year) for year in (periods[0].first, periods[0].last)]
    ways = [s.way if s.category == "role" or main.following(s) else s.way.inverse() for s in main.relations if s.way]
    asked = [way.last.relation for way in ways] + [R.CUSTOMERS] * main.has("revenue")
    return Plan(
        intent="changes",
        subjects=(company,),
        relations=tuple(dict.fromkeys(R.DIRECTORS if relation == R.BOARDS else relation for relation in asked)),
        risks=main.has("risk"),
        periods=tuple(period for period in periods if period.back is None)[:2],
    )


def _profile(main: Clause, party: Named, alone: bool) -> Plan | None:
    who_is = main.has("who") and main.has("be")
    bare = alone and all(s.is_name or s.has("stop", "ask", "filler") or (who_is and s.has("who", "be")) for s in main)
    bare |= kind_of(party) == Kind.PERSON and all(
        s.is_name or s.has("wh", "aux", "be", "poss", "stop", "filler") for s in main
    )
    real = party.id or who_is or any(symbol.mention and symbol.mention.listed for symbol in main)
    asked = main.has("profile") or (main.has("passage") and main.has("generic", "else", "who")) or (bare and real)
    if (
        not asked
        or main.relations
        or main.has("period", "metric", "topic", "rivalry", "purse", "like")
        or kind_of(party) == Kind.INDUSTRY
    ):
        return None
    return Plan(intent="show", subjects=(party,))


def exposure(parties: Parties, main: Clause) -> Plan | None:
    """A portfolio's dependence on a party, or exposure to it with nothing more said."""
    portfolios, targets = ([n for n in anchors(parties) if kind_of(n) == k] for k in (Kind.PORTFOLIO, Kind.COMPANY))
    held = [part.start for part in walk(parties) if isinstance(part, Hop) and part.step.relation == R.HOLDINGS]
    portfolios = portfolios or [manager for manager in targets if manager in held]  # a 13F's filer
    targets = [target for target in targets if target not in portfolios]
    narrowed = main.has("period", "form", "share", "not", "limit")
    relations = [symbol for symbol in main.relations if symbol.relation != R.HOLDINGS]
    if not main.has("dependence") or len(targets) != 1 or len(relations) != 1 or narrowed:
        return None
    hops = 3 if main.has("third") else 1 if main.has("direct") and not main.has("tier") else 2
    if len(portfolios) == 1:
        return Plan(intent="exposure", subjects=(targets[0],), portfolio=portfolios[0], hops=hops)
    plain = not main.has("wh", "generic", "tier", "direct", "revenue", "aux", "be", "poss")
    return Plan(intent="exposure", subjects=(targets[0],)) if plain and relations[0].words == ("exposure",) else None


def listing(parties: Parties, main: Clause) -> Plan:
    parties = _between_two(parties, main) or modifiers.turned_round(parties)
    if main.has("one_sided") or (main.has("back", "mutual") and _is_rivals_of_one(parties, main)):
        parties = modifiers.one_sided(parties, mutual=not main.has("one_sided", "not"))
    elif main.has("shared") and not main.has("peers", "period"):
        parties = modifiers.shared(parties)
    parties = _conditioned(parties, main)
    hops = [part for part in walk(parties) if isinstance(part, Hop)]
    order: Literal["links", "share"] | None = None
    if main.has("most", "overboarded") and not all(isinstance(hop.start, Named) for hop in hops):
        order = "links"
    elif main.has("top", "rank", "concentration", "most") and any(hop.step.relation in TRADE for hop in hops):
        order = "share"
    whether = isinstance(parties, Combined) and parties.op == "all" and isinstance(parties.parts[0], Named)
    intent: Literal["count", "whether", "list"] = "count" if main.has("count") else "whether" if whether else "list"
    return Plan(intent=intent, parties=parties, order=order, limit=_limit(main, order))


def _conditioned(parties: Parties, main: Clause) -> Parties:
    counts = main.tagged("at_least", "overboarded", "elsewhere")
    if counts and (
        several := modifiers.at_least(parties, counts[0].value or (OVERBOARDED if main.has("overboarded") else 2))
    ):
        parties = several
        counts[0].tags |= {"placed"}
    if forms := dict.fromkeys(mark.value for mark in main.tagged("form")):
        parts = tuple(modifiers.restricted(parties, form=form) for form in forms)
        parties = Combined(op="any", parts=parts) if len(parts) > 1 else parts[0]
    if main.has("according") and isinstance(parties, Hop):
        parties = modifiers.restricted(parties, named_by="start")
    if main.has("ever") and not main.has("period"):
        parties = modifiers.restricted(parties, period=Period())
    return dated(parties, main)


def _between_two(parties: Parties, main: Clause) -> Parties | None:
    """ "Are Acme and Zenith rivals?" asks about the pair, and not for the rivals of each."""
    about_pair = main[0].has("aux", "be", "whether") and not main.has("wh", "shared", "both", "poss", "generic")
    match parties:
        case Combined(parts=(Hop(start=Named() as name) as a, Hop() as b)) if about_pair and a.step == b.step:
            mutual = MEANINGS[a.step.relation].inverse == a.step.relation
            return combine("all", [name, b]) if mutual and main.content[-1].is_relation else None
    return None


def _is_rivals_of_one(parties: Parties, main: Clause) -> bool:
    single = isinstance(parties, Hop) and isinstance(parties.start, Named)
    return single and any(symbol.relation == R.COMPETITORS for symbol in main.relations)


def _limit(main: Clause, order: str | None) -> int | None:
    """ "Top 5" is five, and "the biggest customer" is one. With nothing to rank by, there is no top."""
    if order and (limits := main.tagged("limit")):
        limits[0].tags |= {"placed"}
        return int(limits[0].value)
    ranked = [role for role in main.of("role") if main.left_gap(role).has("top") and not role.plural]
    return 1 if order == "share" and ranked and not main.has("article") else None

"""Questions that ask for something other than a list: passages, risks, a profile, a path, changes or exposure."""

from typing import Literal

from filingraph.kg.model import Kind
from filingraph.retrieval.language.discourse import Discourse, together
from filingraph.retrieval.language.meaning import Group, Way, combine, kind_of
from filingraph.retrieval.language.symbols import Clause
from filingraph.retrieval.plan import Combined, Hop, Named, Parties, Period, Plan, Relation, anchors
from filingraph.retrieval.relations import DEALS, MEANINGS, SEATS

R = Relation
_COMPARING = ("change", "compare", "new", "dropped")


def has_own_subject(clause: Clause) -> bool:
    """Whether a clause with no role or verb still says what it is after."""
    return clause.has("passage", "metric", "risk", "link", "profile", "unknown_relation", "work") and not clause.has(
        "share"
    )


def _seeks_parties(clause: Clause) -> bool:
    which = any(
        not clause.after(wh)[:1] or not clause.after(wh)[0].has("metric", "unknown") for wh in clause.tagged("which")
    )
    return which or clause.has("who", "count", "whose") or (clause.has("generic") and not clause.has("the"))


def other_kind(clause: Clause) -> Literal["theme", "other"] | None:
    """None for what may be a relationship question."""
    firm = [symbol for symbol in clause.relations if not symbol.has("soft")]
    if clause.has("risk") and not (clause.has("who") and firm) and not clause.has(*_COMPARING, "concentration"):
        return "theme"
    if clause.has("unknown_relation") and not firm:
        return "other"
    for mark in clause.tagged("passage"):
        asks_graph = {
            "how": clause.has("link", "depend")
            or (clause.has("change", "compare") and not clause.has("metric", "revenue", "unknown")),
            "when": bool(firm) and (clause[0] is not mark or firm[0].relation in DEALS),
            "summarize": bool(firm),
            "summarise": bool(firm),
            "summary": bool(firm),
        }.get(mark.words[0], mark.words[-1] == "about" and clause.has("generic", "else", "who") and not firm)
        if not asks_graph:
            return "other"
    if _seeks_parties(clause):
        return "other" if clause.has("metric") and not firm else None
    figures = clause.has("metric") or (
        any("revenue" in s.words or "sales" in s.words for s in clause)
        and len(clause.of("name")) < 2
        and not clause.of("role")
        and not clause.has("share", "concentration")
    )
    return "other" if figures else None


def strays(clause: Clause, loose: list[str]) -> bool:
    """Whether so much is left over that the question is about something else, and only touches a relationship."""
    left_over = sum(len(text.split()) for text in loose)
    if _seeks_parties(clause):
        return left_over > 5
    firm = any(not role.has("soft", "loose") for role in clause.of("role")) or len(clause.of("name")) > 1
    return left_over > (2 if firm else 0)


def _names(main: Clause, talk: Discourse) -> list[Named]:
    meaning = together(main.of("name")) or talk.antecedent(main)
    if len(main.of("name")) == 1 and main.has("it") and (other := talk.antecedent(main)):
        meaning = Group("and", (other, meaning)) if meaning and other != meaning else meaning
    members = meaning.members if isinstance(meaning, Group) else (meaning,)
    return [member for member in members if isinstance(member, Named)]


def command(main: Clause, talk: Discourse, others: list[Clause]) -> Plan | None:
    """A path, a profile or a comparison of two reports."""
    names, relations = _names(main, talk), main.relations
    ways = [symbol.way for symbol in relations if symbol.way]
    if len(names) == 2 and main.has("link") and not any(symbol.relation in SEATS for symbol in relations):
        if all(
            symbol.category == "role"
            and not symbol.plural
            or symbol.has("chain")
            or symbol.relation == R.COUNTERPARTIES
            for symbol in relations
        ) and not main.has("both"):
            return Plan(intent="path", subjects=tuple(names), relations=tuple(way.last.relation for way in ways))
    if len(names) != 1 or main.has("unknown"):
        return None
    periods: list[Period] = [mark.value for mark in main.tagged("period")]
    one_way = main.has("new") != main.has("dropped") and bool(relations) and not main.has("risk")
    compares = main.has("change", "new", "dropped") or (
        main.has("compare", "versus") and (main.has("compare") or len(periods) == 2)
    )
    if compares and not one_way and not main.has("not") and kind_of(names[0]) == Kind.COMPANY:
        if len(periods) == 1 and periods[0].first and periods[0].last and periods[0].first != periods[0].last:
            periods = [Period(first=year, last=year) for year in (periods[0].first, periods[0].last)]
        asked = [
            way.last.relation if s.category == "role" or main.following(s) else way.inverse().last.relation
            for s, way in zip(relations, ways, strict=True)
        ]
        asked += [R.CUSTOMERS] * main.has("concentration", "revenue")
        asked = [R.DIRECTORS if relation == R.BOARDS else relation for relation in asked]
        dated = tuple(period for period in periods if period.back is None)[:2]
        return Plan(
            intent="changes",
            subjects=(names[0],),
            relations=tuple(dict.fromkeys(asked)),
            risks=main.has("risk"),
            periods=dated,
        )
    bare = all(
        s.category == "name" or s.has("stop", "ask", "filler") or (s.has("who", "be") and main.has("be")) for s in main
    )
    said = main.has("passage") and main.has("generic", "else", "who")
    if not relations and (main.has("profile") or said or (bare and main.of("name") and not others)) and not periods:
        loaded = names[0].id or main.has("profile", "who") or any(s.mention and s.mention.listed for s in main)
        return Plan(intent="show", subjects=(names[0],)) if loaded and kind_of(names[0]) != Kind.INDUSTRY else None
    return None


def imply_relation(main: Clause) -> None:
    """Where no word names the relation: a share of revenue, a link, or having something in common."""
    if main.relations or main.has("get"):
        return
    if sized := main.tagged("share", "concentration"):
        name = next(iter(main.of("name")), None)
        as_buyer = (
            name is not None
            and not main.right_gap(name).has("poss")
            and (
                main.right_gap(name).has("be")
                or main.left_gap(name).has("from", "with", "to", "on", "be")
                and name.start < sized[0].start
                or main.left_gap(name).has("from", "with", "to", "on")
            )
        )
        implied = sized[0].at(sized[0].start, sized[0].start, ("customers",))
        implied.become("role", Way.to(R.SUPPLIERS if as_buyer else R.CUSTOMERS))
        main.insert(main.index(name) if name else 0, implied)
    elif cues := main.tagged("link") or (main.tagged("shared") if not main.has("unknown") else []):
        main.insert(main.index(cues[0]) + 1, implied := cues[0].at(cues[0].start, cues[0].end, ("links",)))
        implied.become("role", Way.to(R.COUNTERPARTIES))
    elif any(mark.mention and mark.mention.entities[0].kind == Kind.INDUSTRY for mark in main.tagged("topic")):
        if (cues := main.tagged("generic", "who")) and not main.of("name") and not main.has("unknown"):
            cues[-1].become("role", Way.to(R.PARTICIPANTS))


def exposure(parties: Parties, main: Clause) -> Plan | None:
    """A portfolio's dependence on a party, or exposure to it with nothing more said."""
    named = anchors(parties)
    portfolios = [name for name in named if kind_of(name) == Kind.PORTFOLIO]
    targets = [name for name in named if kind_of(name) == Kind.COMPANY]
    if not main.has("depend", "settled") or len(targets) != 1 or main.has("period", "form", "share", "not", "limit"):
        return None
    hops = 3 if main.has("third") else 1 if main.has("direct") and not main.has("tier") else 2
    if len(portfolios) == 1 and len(main.relations) == 1:
        return Plan(intent="exposure", subjects=(targets[0],), portfolio=portfolios[0], hops=hops)
    plain = len(main.relations) == 1 and not main.has("wh", "generic", "tier", "direct", "revenue", "aux", "be", "poss")
    if plain and main.relations[0].words == ("exposure",) and isinstance(parties, Hop):
        return Plan(intent="exposure", subjects=(targets[0],))
    return None


def between_two(parties: Parties, main: Clause) -> Parties | None:
    """ "Are Acme and Zenith rivals?" asks about the pair, and not for the rivals of each."""
    if (
        not isinstance(parties, Combined)
        or len(parties.parts) != 2
        or main.has("wh", "shared", "both", "poss", "generic")
    ):
        return None
    a, b = parties.parts
    if not (isinstance(a, Hop) and isinstance(b, Hop) and isinstance(a.start, Named) and a.step == b.step):
        return None
    mutual = MEANINGS[a.step.relation].inverse == a.step.relation
    last = main.content[-1].is_relation and main[0].has("aux", "be", "whether")
    return combine("all", [a.start, b]) if mutual and last else None

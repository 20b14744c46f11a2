"""Puts a clause's conditions on its relations, and reshapes a parse for tiers, sharing and comparisons."""

from collections.abc import Callable

from filingraph.retrieval.language.meaning import Way, combine, follow, hop, inverted, settled
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.plan import Combined, Everyone, Hop, Named, Parties, Period, Relation, Step, anchors, depth
from filingraph.retrieval.relations import DEALS, MEANINGS, SEATS, TRADE

R = Relation
_COMMERCIAL = TRADE | {R.COMPETITORS, R.PARTNERS, R.COUNTERPARTIES}


def _claim(clause: Clause, mark: Symbol, relations: frozenset[Relation] | set[Relation]) -> Symbol | None:
    """The nearest relation that can take a condition. The mark counts as placed if there is one."""
    taker = clause.nearest(mark, [symbol for symbol in clause.relations if symbol.relation in relations])
    if taker:
        mark.tags |= {"placed"}
    return taker


def attach(clause: Clause, question: str) -> None:
    for mark in clause.tagged("share"):
        if taker := _claim(clause, mark, TRADE):
            taker.restrict(**mark.value)
    for mark in clause.tagged("deal_agreed", "deal_closed", "deal_called_off"):
        if taker := _claim(clause, mark, DEALS):
            [status] = [tag.removeprefix("deal_") for tag in mark.tags if tag.startswith("deal_")]
            asked = clause[0].has("aux", "be") or clause.has("or") or mark.words[0].startswith(("announc", "agree"))
            taker.restrict(deal=None if asked and status != "called_off" else status)
    for mark in clause.tagged("former"):
        if not clause.has("period") and (taker := _claim(clause, mark, _COMMERCIAL | SEATS)):
            taker.restrict(former=True)
    for mark in clause.tagged("place"):
        if taker := _claim(clause, mark, {R.SUBSIDIARIES}):
            taker.restrict(jurisdiction=question[mark.start : mark.end])
    for mark in clause.tagged("topic"):
        if mark.category == "mark" and (taker := _claim(clause, mark, _COMMERCIAL | DEALS)) and taker.way:
            about = (taker.way.last.about, question[mark.start : mark.end])
            taker.restrict(about=", ".join(dict.fromkeys(filter(None, about))))
    for mark in clause.tagged("most", "at_least"):
        verb = clause.previous(mark)
        if verb and verb.category == "verb" and not clause.following(mark) and not clause.right_gap(verb).has("it"):
            verb.tags |= {"anyone"}
    for verb in clause.of("verb"):
        passive_deal = verb.has("passive") and verb.relation in DEALS and not clause.right_gap(verb).has("by")
        if verb.has("elsewhere") or passive_deal:
            verb.tags |= {"anyone"}


def each_hop(parties: Parties, change: Callable[[Hop], Parties], first: bool) -> Parties:
    """With the first hop of each chain changed, or else the last."""
    if isinstance(parties, Combined):
        return parties.model_copy(update={"parts": tuple(each_hop(part, change, first) for part in parties.parts)})
    if not isinstance(parties, Hop):
        return parties
    if first and depth(parties.start):
        return parties.model_copy(update={"start": each_hop(parties.start, change, first)})
    return change(parties)


def restricted(parties: Parties, **conditions: object) -> Parties:
    return each_hop(parties, lambda h: h.model_copy(update={"step": h.step.model_copy(update=conditions)}), first=True)


def tiered(parties: Parties, clause: Clause) -> Parties:
    """ "Tier 2 suppliers" are the suppliers' suppliers, unless the question spells the hops out as well."""
    tier = 3 if clause.has("third") else 2
    direct = next(iter(clause.tagged("direct")), None)
    also_direct = direct is not None and not any(mark.has("not", "except") for mark in clause.before(direct)[-3:])

    def deeper(last: Hop) -> Parties:
        if last.step.relation not in _COMMERCIAL or depth(last) >= tier:
            return last
        levels: list[Parties] = [last]
        while depth(levels[-1]) < tier:
            levels.append(hop(levels[-1], Step(relation=last.step.relation)))
        return combine("any", levels) if also_direct else levels[-1]

    if isinstance(parties, Combined) and any(isinstance(p, Hop) and p.step.relation in TRADE for p in parties.parts):
        return each_hop(parties, lambda h: deeper(h) if h.step.relation in TRADE else h, first=False)
    return each_hop(parties, deeper, first=False)


def shared(parties: Parties, clause: Clause) -> Parties:
    """What one company shares is found among its peers, and what a set shares is what two of its members have."""
    if not isinstance(parties, Hop):
        return parties
    start = parties.start
    if isinstance(start, Named):
        return settled(follow(Way("step", step=inverted(parties.step)), parties))
    if isinstance(start, Hop) and MEANINGS[start.step.relation].inverse == parties.step.relation:
        return parties
    return parties.model_copy(update={"at_least": max(2, parties.at_least)})


def at_least(parties: Parties, number: int) -> Parties | None:
    """None where no hop starts from several parties."""
    if isinstance(parties, Hop):
        return None if isinstance(parties.start, Named) else parties.model_copy(update={"at_least": number})
    if not isinstance(parties, Combined):
        return None
    hops = [part for part in parties.parts if isinstance(part, Hop) and isinstance(part.start, Named)]
    if len(hops) == len(parties.parts) and len({h.step for h in hops}) == 1:
        return Hop(start=combine("any", [h.start for h in hops]), step=hops[0].step, at_least=number)
    last = at_least(parties.parts[-1], number)
    return last and parties.model_copy(update={"parts": (*parties.parts[:-1], last)})


def one_sided(parties: Parties, mutual: bool) -> Parties:
    """Those that a company names and that name it back, or else those of which only one side names the other."""
    own, theirs = restricted(parties, named_by="start"), restricted(parties, named_by="reached")
    both = Combined(op="all", parts=(own, theirs))
    return both if mutual else Combined(op="except", parts=(restricted(parties, named_by=None), both))


def dated(parties: Parties, clause: Clause) -> Parties:
    """Apply the clause's periods: one filters, and two are compared or joined."""
    marks = clause.tagged("period")
    periods: list[Period] = [mark.value for mark in marks]
    gained, lost = clause.has("new"), clause.has("dropped")
    if isinstance(parties, Hop) and parties.step.relation in DEALS:
        gained = lost = False
    if len(marks) == 1 and marks[0].has("range") and (gained or lost):
        periods = [Period(first=year, last=year) for year in (periods[0].first, periods[0].last)]
    negation = next(iter(clause.tagged("not")), None)
    if negation and marks and not _subtracts(parties) and not (gained and len(periods) == 1):
        negation.tags |= {"placed"}
        after = [i for i, mark in enumerate(marks) if mark.start > negation.start]
        if len(periods) == 1:
            now, then = Period(back=0), _year_itself(periods[0], marks[0])
            return _difference(parties, now, then) if after else _difference(parties, then, now)
        out = after[0] if after else len(periods) - 1
        return _difference(parties, periods[1 - out], _year_itself(periods[out], marks[out]))
    if gained or lost:
        older, newer = _compared(periods, marks)
        if negation:
            negation.tags |= {"placed"}
        return _difference(parties, older, newer) if lost else _difference(parties, newer, older)
    if len(periods) > 1:
        every = clause.has("both", "shared", "also") or any("still" in mark.words for mark in clause)
        return Combined(op="all" if every else "any", parts=tuple(restricted(parties, period=p) for p in periods))
    if periods and any("still" in mark.words for mark in clause) and periods[0].back != 0:
        return Combined(op="all", parts=(restricted(parties, period=periods[0]), parties))
    if periods and marks[0].has("latest") and not clause.has("form") and not anchors(parties):
        return parties
    return restricted(parties, period=periods[0]) if periods else parties


def _subtracts(parties: Parties) -> bool:
    return isinstance(parties, Combined) and parties.op == "except"


def _year_itself(period: Period, mark: Symbol) -> Period:
    """In a comparison, "since 2023" means against 2023, and "last year" the report before the latest."""
    if mark.has("last_year"):
        return Period(back=1)
    return Period(first=period.first, last=period.first) if period.first and not period.last else period


def _compared(periods: list[Period], marks: list[Symbol]) -> tuple[Period, Period]:
    """The older and the newer report of a question about what is new or gone."""
    if len(periods) > 1:
        years = [_year_itself(period, mark) for period, mark in zip(periods, marks * 2, strict=False)]
        older, newer = sorted(years[:2], key=lambda p: (p.back == 0, p.back is None, p.first or 0))
        return (Period(last=newer.last, back=1) if older.back and newer.last else older), newer
    if not periods or periods[0].back is not None:
        return Period(back=1), Period(back=0)
    if periods[0].last is None:
        return _year_itself(periods[0], marks[0]), Period(back=0)
    return Period(last=periods[0].last, back=1), periods[0]


def _difference(parties: Parties, kept: Period, removed: Period) -> Parties:
    return Combined(op="except", parts=(restricted(parties, period=kept), restricted(parties, period=removed)))


def turned_round(parties: Parties) -> Parties:
    """ "Does Acme compete with its suppliers?" asks which of the suppliers do."""
    if isinstance(parties, Combined) and parties.op == "all" and len(parties.parts) == 2:
        name, last = parties.parts
        if isinstance(name, Named) and isinstance(last, Hop) and not isinstance(last.start, Named | Everyone):
            chain, back = last, settled(name)
            while (
                isinstance(chain.start, Hop)
                and MEANINGS[chain.step.relation].reaches != MEANINGS[chain.start.step.relation].reaches
            ):
                back, chain = hop(back, inverted(chain.step)), chain.start
            if name in anchors(last):
                return combine("all", [chain.start, hop(back, inverted(chain.step))])
    return parties

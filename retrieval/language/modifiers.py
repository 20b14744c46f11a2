"""Puts a clause's conditions on its relations, and reshapes a parse for tiers, sharing and counts."""

from collections.abc import Callable

from filingraph.retrieval.language.meaning import Way, combine, follow, hop, inverted, settled
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.plan import Combined, Everyone, Hop, Named, Parties, Period, Relation, Step, depth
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
            several = clause.has("or") or len(clause.tagged("deal_agreed", "deal_closed")) > 1
            asked = clause[0].has("aux", "be") or several or mark.words[0].startswith(("announc", "agree"))
            taker.restrict(deal=None if asked and status != "called_off" else status)
    for mark in clause.tagged("former"):
        if not clause.has("period") and (taker := _claim(clause, mark, _COMMERCIAL | SEATS)):
            taker.restrict(former=True)
        elif mark.has("leaving"):  # who left in a period was in the report before it, and is not in the one after
            mark.tags |= {"dropped"}
    for mark in clause.tagged("ever"):
        later = clause.after(mark).relations
        if later and clause.before(mark).of("verb") and not clause.has("period"):  # "…a company that it ever named"
            later[0].restrict(period=Period())
            mark.drop()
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
    for role in clause.tagged("overboarded"):
        if clause.previous(role):
            role.tags |= {"anyone"} if clause.left_gap(role).has("be") else set()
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
    also_direct &= clause.has("and", "or")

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


def shared(parties: Parties) -> Parties:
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


def turned_round(parties: Parties) -> Parties:
    """ "Does Acme compete with its suppliers?" asks which of the suppliers do."""
    if isinstance(parties, Combined) and parties.op == "all" and len(parties.parts) == 2:
        name, last = parties.parts
        if isinstance(last, Hop) and last.start == name and isinstance(name, Named):
            return last  # no party is its own rival, so the name was only said twice
        if isinstance(name, Named) and isinstance(last, Hop) and not isinstance(last.start, Named | Everyone):
            chain, back = last, settled(name)
            while (
                isinstance(chain.start, Hop)
                and depth(chain.start) > 1
                and MEANINGS[chain.step.relation].reaches != MEANINGS[chain.start.step.relation].reaches
            ):
                back, chain = hop(back, inverted(chain.step)), chain.start
            return combine("all", [chain.start, hop(back, inverted(chain.step))])
    return parties


def outside(boards: Hop, clause: Clause) -> Parties:
    """A named person's other boards are those of companies that do not employ them."""
    other = clause.has("else") or any(role.words[0] in ("other", "outside", "external") for role in clause.relations)
    if not other or not isinstance(boards.start, Named):
        return boards
    return Combined(op="except", parts=(boards, hop(boards.start, Step(relation=R.EMPLOYERS))))

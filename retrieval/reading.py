"""A plan as one plain line, so that the reader can see which question was answered."""

from filingraph.retrieval.plan import Combined, Everyone, Hop, Named, Parties, Plan, Relation, Step, walk
from filingraph.retrieval.relations import DEALS, MEANINGS

_DIRECTIONS = {Relation.SUPPLIERS: "who sells to it", Relation.CUSTOMERS: "who buys from it"}


def describe(plan: Plan) -> str:
    names = [subject.name for subject in plan.subjects]
    kinds = " and ".join(MEANINGS[relation].plural for relation in plan.relations)
    if plan.intent == "path":
        what = f"how {names[0]} is connected to {names[1]}" + (f" through {kinds}" if kinds else "")
    elif plan.intent == "show":
        what = f"profile of {names[0]}"
    elif plan.intent == "changes":
        what = f"what changed in the {kinds or 'disclosures'} of {names[0]}"
        if plan.periods:
            what += " from " + " to ".join(map(str, plan.periods))
    elif plan.intent == "exposure":
        who = f"which holdings of {plan.portfolio.name} depend" if plan.portfolio else "who depends"
        what = f"{who} on {names[0]}, directly" + (" or through other companies" if plan.hops > 1 else "")
    else:
        what = _listing(plan)
    if plan.as_of:
        what += f"; as filed by {plan.as_of}"
    return what[0].upper() + what[1:] + ("" if what.endswith(".") else ".")


def _listing(plan: Plan) -> str:
    assert plan.parties
    parties = plan.parties
    what = phrase(parties)
    if isinstance(parties, Hop) and isinstance(parties.start, Named) and parties.step.relation in _DIRECTIONS:
        what += f" ({_DIRECTIONS[parties.step.relation]})"
    if plan.intent == "count":
        what = f"number of {what}"
    elif plan.intent == "whether":
        first, *rest = parties.parts if isinstance(parties, Combined) and parties.op == "all" else (parties,)
        if isinstance(first, Named):
            what = f"whether {first.name} is among the " + " and the ".join(map(phrase, rest))
        else:
            what = f"whether there are any {what}"
    if plan.order:
        what += "; by share of revenue" if plan.order == "share" else "; by number of links"
    if plan.limit:
        what += f"; the first {plan.limit}"
    steps = [part.step for part in walk(parties) if isinstance(part, Hop)]
    if not plan.as_of and not any(step.period or step.former for step in steps):
        what += "; at any date" if all(step.relation in DEALS for step in steps) else "; current facts"
    return what


def phrase(parties: Parties, nested: bool = False) -> str:
    match parties:
        case Named():
            return parties.name
        case Everyone():
            return "any company"
        case Hop():
            start = phrase(parties.start, nested=True)
            if parties.at_least > 1:
                start = f"{parties.at_least} or more " + ("parties" if isinstance(parties.start, Everyone) else start)
            link = "by" if parties.step.relation == Relation.ACQUISITIONS else "of"
            return f"{_noun(parties.step)} {link} {start}{_conditions(parties.step, parties.start)}"
        case Combined():
            joint = {"all": " that are also ", "any": " or ", "except": " that are not "}[parties.op]
            text = joint.join(phrase(part, nested=isinstance(part, Combined)) for part in parties.parts)
            return f"({text})" if nested else text


def _noun(step: Step) -> str:
    status = "former " if step.former else f"{step.deal.replace('_', '-')} " if step.deal else ""
    if step.title and step.relation in (Relation.OFFICERS, Relation.DIRECTORS, Relation.PEOPLE):
        return status + step.title
    return status + MEANINGS[step.relation].plural + (f" (as {step.title})" if step.title else "")


def _conditions(step: Step, start: Parties) -> str:
    found = []
    if step.min_share is not None:
        found.append(f"{'over' if step.strict else 'at least'} {step.min_share:g}% of the seller's revenue")
    if step.max_share is not None:
        found.append(f"{'under' if step.strict else 'at most'} {step.max_share:g}% of the seller's revenue")
    if step.jurisdiction:
        found.append(f"organised in {step.jurisdiction}")
    where = " ".join(filter(None, (step.form, f"for {step.period}" if step.period else "")))
    if step.named_by == "start":
        found.append(
            f"named in {'its' if isinstance(start, Named) else 'their'} own {'' if step.form else 'filings '}{where}"
        )
    elif step.named_by == "reached":
        found.append(f"that say so in their own {'' if step.form else 'filings '}{where}")
    elif where:
        found.append(f"stated in a {where}" if step.form else where)
    return "".join(f", {condition.strip()}" for condition in found)

"""A short notation for plans, so that a table can say how each question is to be read.

`sup(NVDA)` is a hop, `&`, `|` and `-` join sets, `*` is anyone, and conditions stand in brackets: `cus[>10](LITE)`,
`off[CFO](MU)`, `cmp[2011](SMCI)`, `cus[x2](*)`, and `cmp[said](AVGO)` for those whose own filings say so.
A name begins with a capital, and has `_` for a space. Alternatives that are equally right are joined by ` or `.
"""

import re

from filingraph.retrieval.plan import Combined, Everyone, Hop, Named

SHORT = {
    **{"suppliers": "sup", "customers": "cus", "competitors": "cmp", "partners": "par", "officers": "off"},
    **{"directors": "dir", "boards": "brd", "acquisitions": "acq", "acquirers": "acqby", "counterparties": "any"},
}


def _conditions(hop):
    step, period = hop.step, hop.step.period
    years = period and (f"{period.first or ''}..{period.last or ''}" if period.back is None else f"back{period.back}")
    found = [
        step.min_share is not None and f">{step.min_share:g}",
        step.max_share is not None and f"<{step.max_share:g}",
        step.title and step.title.replace(" ", "_"),
        years and re.sub(r"^(\d+)\.\.\1$", r"\1", years),
        step.former and "former",
        step.deal,
        step.jurisdiction,
        step.named_by == "reached" and "said",
        hop.at_least > 1 and f"x{hop.at_least}",
    ]
    return f"[{','.join(filter(None, found))}]" if any(found) else ""


def _written(parties, nested=False):
    match parties:
        case Named():
            return parties.id or "?"
        case Everyone():
            return "*"
        case Hop():
            relation = parties.step.relation
            return f"{SHORT.get(relation, relation)}{_conditions(parties)}({_written(parties.start)})"
        case Combined():
            text = {"all": "&", "any": "|", "except": "-"}[parties.op].join(_written(p, True) for p in parties.parts)
            return f"({text})" if nested else text


def written(found):
    """How a question was read: its plan with entity ids for names, or else its problem or kind."""
    if not (plan := found.plan):
        return found.problem or found.kind
    if plan.parties:
        return _written(plan.parties)
    return f"{plan.intent}({','.join(named.id for named in (*plan.subjects, plan.portfolio) if named)})"


def _in_order(text):
    """With the parts of every `&` and `|` sorted, innermost first."""
    if found := re.search(r"\(([^()]*)\)", text):
        inner = _in_order(found[1]).replace("&", " and ").replace("|", " or ")
        return _in_order(f"{text[: found.start()]}{{{inner}}}{text[found.end() :]}")
    joint = "&" if "&" in text else "|"
    return joint.join(sorted(text.split(joint)))


def is_read_as(found, expected, resolve):
    """`resolve` gives the entity id of a name. `said` is compared only where it is expected."""
    with_ids = re.sub(r"\[.*?\]|([A-Z][\w.]*)", lambda m: resolve(m[1].replace("_", " ")) if m[1] else m[0], expected)
    reading = written(found) if "said" in expected else re.sub(r"\[said\]|,said", "", written(found))
    return _in_order(reading) in map(_in_order, with_ids.split(" or "))

"""Possible explanations of a price move. Each is a fixed test on cited figures, and none is offered as a cause."""

from collections.abc import Iterator
from statistics import median

from pydantic import BaseModel

from filingraph.retrieval.market.types import Reaction
from filingraph.retrieval.reports import prices
from filingraph.retrieval.reports.draft import Evidence, Statement
from filingraph.retrieval.reports.figures import Figures, label, midpoint, moved, stood

# The least differences that are worth a line.
SURPRISE = 1.0  # percent
MARGIN = 0.5  # points
GROWTH = 3.0  # points of growth
MARKET = 1.0  # percent


class Signal(BaseModel):
    direction: int  # the way in which it could have pushed the stock; 0 for what is ruled out
    title: str  # "margins narrowed"
    statement: Statement


def _signal(up: bool, titles: tuple[str, str], text: str, evidence: list[Evidence]) -> Signal:
    """`titles` are for a signal that points up, and for one that points down."""
    title = titles[not up]
    statement = Statement(text=text, evidence=evidence, lead=f"{title[0].upper()}{title[1:]}.")
    return Signal(direction=1 if up else -1, title=title, statement=statement)


def is_small(reaction: Reaction) -> bool:
    """Whether the stock did about what the market did."""
    return all(abs(s.stock.percent - (s.benchmark.percent if s.benchmark else 0)) < MARKET for s in reaction.sessions)


def signals(now: Figures, before: Figures | None, reaction: Reaction) -> list[Signal]:
    """`before` is the previous quarter's release."""
    return [
        *_surprise(now, before),
        *_short_of_guidance(now),
        *_margins(now),
        *_growth(now, before),
        *_market(reaction),
    ]


def _surprise(now: Figures, before: Figures | None) -> Iterator[Signal]:
    lines = [line for metric in ("revenue", "eps_diluted", "eps_restated") if (line := now.headline(metric))]
    for up in (True, False):
        found = [
            (line.actual, line.consensus)
            for line in lines
            if line.consensus and line.consensus.verdict == ("above" if up else "below")
        ]
        if found:
            text = " and ".join(f"{label(value)} was {stood(against)} the consensus" for value, against in found)
            evidence = [item for pair in found for item in now.evidence(*pair)]
            titles = "results beat the consensus", "results missed the consensus"
            yield _signal(up, titles, f"{text[0].upper()}{text[1:]}.", evidence)
    line, earlier = now.headline("revenue"), before and before.headline("revenue")
    if not (line and before and earlier):
        return
    for name, new, old in (
        ("the consensus", line.consensus, earlier.consensus),
        ("guidance", line.guidance, earlier.guidance),
    ):
        beats = [found.amount for found in (new, old) if found and found.amount and found.amount > 0]
        if new and old and len(beats) == 2 and abs(beats[0] - beats[1]) >= SURPRISE:
            text = f"Revenue was {stood(new)} {name}, against {stood(old)} in {earlier.actual.period}."
            evidence = now.evidence(line.actual, new) + before.evidence(earlier.actual, old)
            titles = f"revenue beat {name} by more than last quarter", f"revenue beat {name} by less than last quarter"
            yield _signal(beats[0] > beats[1], titles, text, evidence)
            return


def _short_of_guidance(now: Figures) -> Iterator[Signal]:
    """Companies guide low, so only a figure under its range is news."""
    for line in filter(None, map(now.headline, ("revenue", "gross_margin", "eps_diluted"))):
        if (found := line.guidance) and found.verdict == "below" and found.against.low is not None:
            text = f"{line.actual.label} was {line.actual.text}, against guidance of {found.against.text}."
            title = f"{label(line.actual)} missed the company’s own guidance"
            yield _signal(False, (title, title), text, now.evidence(line.actual, found))


def _margins(now: Figures) -> Iterator[Signal]:
    line = now.headline("gross_margin")
    if line and (found := line.prior_quarter) and found.amount and abs(found.amount) >= MARGIN:
        text = f"{line.actual.label} was {line.actual.text}, {moved(found)} on the quarter."
        evidence = now.evidence(line.actual, found)
        yield _signal(found.amount > 0, ("gross margin widened", "gross margin narrowed"), text, evidence)
    value, ahead = now.guided("gross_margin") or (None, None)
    if value and ahead and ahead.amount and abs(ahead.amount) >= MARGIN:
        text = f"Guidance for {label(value)} is {midpoint(value)}, {stood(ahead)} this quarter."
        titles = "guidance is for a higher margin", "guidance is for a lower margin"
        yield _signal(ahead.amount > 0, titles, text, now.evidence(value, ahead))


def _growth(now: Figures, before: Figures | None) -> Iterator[Signal]:
    line, earlier = now.headline("revenue"), before and before.headline("revenue")
    if not line:
        return
    new, old = line.prior_year, earlier.prior_year if earlier else None
    if before and earlier and new and old and new.amount and old.amount and abs(new.amount - old.amount) >= GROWTH:
        text = f"Revenue was {moved(new)} on the year, against {moved(old)} in {earlier.actual.period}."
        evidence = now.evidence(line.actual, new) + before.evidence(earlier.actual, old)
        titles = (
            "growth quickened" if new.amount > 0 else "the decline eased",
            "growth slowed" if new.amount > 0 else "revenue is shrinking",
        )
        yield _signal(new.amount > old.amount, titles, text, evidence)
    value, ahead = now.guided("revenue") or (None, None)
    last = line.prior_quarter
    if value and ahead and last and ahead.amount and last.amount and abs(ahead.amount - last.amount) >= GROWTH:
        text = f"Guidance implies revenue {moved(ahead)} on the quarter, against {moved(last)} in {line.actual.period}."
        evidence = now.evidence(value, ahead) + now.evidence(line.actual, last)
        titles = (
            "guidance implies faster growth" if ahead.amount > 0 else "guidance implies a smaller decline",
            "guidance implies slower growth" if ahead.amount > 0 else "guidance implies a decline",
        )
        yield _signal(ahead.amount > last.amount, titles, text, evidence)


def _market(reaction: Reaction) -> Iterator[Signal]:
    if len(reaction.sessions) > 1:
        return
    [session] = reaction.sessions
    if (benchmark := session.benchmark) and abs(benchmark.percent) >= MARKET:
        text = f"{benchmark.name} moved {prices.percent(benchmark)} in that session."
        evidence = [prices.evidence(benchmark)]
        yield _signal(benchmark.percent > 0, ("the whole market rose", "the whole market fell"), text, evidence)
    elif benchmark and abs(session.stock.percent) >= 3 * MARKET:
        text = f"{benchmark.name} moved {prices.percent(benchmark)} in that session."
        statement = Statement(text=text, evidence=[prices.evidence(benchmark)], lead="The wider market.")
        yield Signal(direction=0, title="the wider market", statement=statement)
    middle = median([peer.percent for peer in session.peers] or [0])
    if abs(middle) >= 2 * MARKET and middle * session.stock.percent > 0:
        alike = sorted((p for p in session.peers if p.percent * middle > 0), key=lambda p: -abs(p.percent))[:3]
        text = ", ".join(f"{peer.name} moved {prices.percent(peer)}" for peer in alike) + "."
        evidence = [prices.evidence(peer) for peer in alike]
        titles = "competitors rose too (a cause or an effect)", "competitors fell too (a cause or an effect)"
        yield _signal(middle > 0, titles, text, evidence)

"""The market's reaction as cited statements."""

from filingraph.retrieval.market.types import Move, Reaction, Session
from filingraph.retrieval.reports.draft import PRICES, Amount, Chart, Evidence, Page, Statement, listed
from filingraph.retrieval.reports.text import short_name
from filingraph.retrieval.results import Citation

HEADING = "Market reaction"
_TIMINGS = {"before_open": "before the open", "during": "during the session", "after_close": "after the close"}


def evidence(move: Move) -> Evidence:
    amounts = [
        Amount(value=move.close_after, against={"close": move.close_before}, owner=short_name(move.name)),
        Amount(value=move.close_before),
    ]
    if move.volume:
        amounts += [Amount(value=move.volume), Amount(value=move.volume / (move.average_volume or move.volume))]
    citation = Citation(source=move.source, quote=move.text, form=PRICES)
    return Evidence(
        citation=citation,
        about=f"{move.name} {move.ticker or ''} stock price, benchmark",
        amounts=amounts,
    )


def percent(move: Move) -> str:
    return f"{round(move.percent, 1) + 0:+.1f}%".replace("+0.0", "0.0")


def direction(reaction: Reaction) -> int:
    """1 for a rise and -1 for a fall; 0 where it was flat, or the possible sessions disagree."""
    signs = {(shown > 0) - (shown < 0) for shown in (round(s.stock.percent, 1) for s in reaction.sessions)}
    return signs.pop() if len(signs) == 1 else 0


def sentence(session: Session, lead: str = "") -> Statement:
    stock, benchmark = session.stock, session.benchmark
    verb = "moved" if not round(stock.percent, 1) else "rose" if stock.percent > 0 else "fell"
    text = (
        f"The stock {verb} {abs(stock.percent):.1f}% on {stock.after}, from {stock.close_before:,.2f} to "
        f"{stock.close_after:,.2f}"
    )
    if benchmark:
        text += f", against {percent(benchmark)} for {benchmark.name}"
    return Statement(text=f"{text}.", evidence=[evidence(move) for move in (stock, benchmark) if move], lead=lead)


def add_reaction(page: Page, reaction: Reaction) -> None:
    event = reaction.event
    page.heading(HEADING)
    if event.timing:
        page.notice(f"Released {_TIMINGS[event.timing]} on {event.day}: {event.timing_source}.")
    for note in reaction.notes:
        page.notice(note)
    for session in reaction.sessions:
        stock = session.stock
        moves = [move for move in (stock, session.benchmark, *session.peers) if move]
        roles = ["", *(["benchmark"] if session.benchmark else []), *["competitor"] * len(session.peers)]
        rows = [
            (
                [short_name(move.name), role, f"{move.close_before:,.2f}", f"{move.close_after:,.2f}", percent(move)],
                [evidence(move)],
            )
            for move, role in zip(moves, roles, strict=True)
        ]
        page.table(["Security", "Role", f"Close {stock.before}", f"Close {stock.after}", "Move"], rows)
        if stock.volume:
            shares = f"{stock.volume / 1e6:,.1f} million" if stock.volume >= 1e6 else f"{stock.volume:,.0f}"
            usual = (
                f", {stock.volume / stock.average_volume:.1f} times the recent average" if stock.average_volume else ""
            )
            page.paragraph(Statement(text=f"Volume was {shares} shares{usual}.", evidence=[evidence(stock)]))
    bases: dict[str, dict[str, None]] = {}
    for session in reaction.sessions:
        for move in filter(None, (session.stock, session.benchmark, *session.peers)):
            bases.setdefault(move.basis_text, {})[move.source] = None
    page.notice("Prices: " + "; ".join(f"{listed(list(names))} ({basis})" for basis, names in bases.items()) + ".")


def chart(reaction: Reaction) -> Chart:
    stock = reaction.sessions[0].stock
    marked = sorted({day for session in reaction.sessions for day in (session.stock.before, session.stock.after)})
    title = f"{stock.ticker or stock.name} daily close ({stock.source})"
    return Chart(title=title, closes=list(reaction.chart), marked=marked)

"""The earnings brief: the short answer, the facts, and apart from them the possible explanations."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from filingraph.retrieval.compose import subgraph
from filingraph.retrieval.market.types import Reaction, Results
from filingraph.retrieval.reports import commentary, prices, requests
from filingraph.retrieval.reports.draft import Draft, Page, Statement
from filingraph.retrieval.reports.earnings import Earnings
from filingraph.retrieval.reports.figures import Figures
from filingraph.retrieval.reports.filings import Filings
from filingraph.retrieval.reports.risks import opening
from filingraph.retrieval.reports.signals import Signal, is_small, signals
from filingraph.retrieval.reports.text import possessive, short_name
from filingraph.retrieval.results import Answer, Understanding

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

MOST_ON_REVENUE = 2
RELATIONSHIPS = "Suppliers, customers and competitors"
_UNPROVEN = "These are readings of the facts above. Nothing here proves why the stock moved."
_GUIDED_CONSENSUS = "what analysts expected of the guided period on the day, so the guidance is not held against that"
_NO_GUIDANCE = "new guidance: none in figures could be read from the release"
_SIDES = {-1: "Could have weighed on the stock", 1: "Could have supported the stock", 0: "Unlikely to explain it"}


def figures_of(retriever: "Retriever", results: Results) -> Figures:
    return Figures(results, {filing["id"]: filing for filing in retriever.filings(results.event.company)})


def analyze(retriever: "Retriever", earnings: Earnings, reaction: Reaction) -> list[Signal]:
    before = figures_of(retriever, earnings.previous) if earnings.previous else None
    return signals(figures_of(retriever, earnings.results), before, reaction)


def write(
    retriever: "Retriever",
    asked: Understanding,
    filings: Filings,
    earnings: Earnings,
    reaction: Reaction | None,
    found: Sequence[Signal] | None,
    gaps: Sequence[str],
) -> Draft:
    """`found` is None where the run did not reach analysis, and `gaps` then says why."""
    figures, event = figures_of(retriever, earnings.results), earnings.results.event
    name = short_name(event.name)
    reading = f"{possessive(name)} results for {event.label}" + f", ended {event.end}" * bool(
        event.end and event.fiscal_year
    )
    reading += f", released {event.day}. Nothing filed after that day is used."
    page = Page()
    page.heading(f"{name}: {event.label} earnings brief", 1)
    page.notice(reading, "Read as:")
    _corrections(page, asked, earnings.results, reaction)
    _short_answer(page, figures, reaction, found or [], filings)

    if earnings.results.lines:
        page.heading("Results")
        figures.add_results(page)
        figures.add_expectations(page)
        figures.add_outlook(page)
        for note in earnings.results.notes:
            page.notice(note)
    if reaction:
        prices.add_reaction(page, reaction)
    _management(page, filings, earnings)
    _explanations(page, found, prices.direction(reaction) if reaction else 0)
    filings.risks.add_to(page)
    page.bullets(filings.relationships, RELATIONSHIPS)

    lacking = [*earnings.results.missing, *(reaction.missing if reaction else ())]
    lacking += [] if earnings.call else ["a transcript of the call"]
    lacking.append(_GUIDED_CONSENSUS if earnings.results.outlook else _NO_GUIDANCE)
    missing = [*gaps, *(f"{what[0].upper()}{what[1:]}." for what in lacking), *filings.missing]
    page.notices("What is missing", missing)

    anchors = asked.companies[:1]
    legs = [leg for statement in filings.relationships for item in statement.evidence for leg in item.legs]
    answer = Answer(
        question=asked.question,
        status="answered",
        reading=reading,
        anchors=anchors,
        notes=missing,
        coverage=retriever.coverage(anchors, event.day),
        subgraph=subgraph(anchors, legs),
    )
    return page.draft(answer, prices.chart(reaction) if reaction else None)


def _corrections(page: Page, asked: Understanding, results: Results, reaction: Reaction | None) -> None:
    """What the question takes for granted, where it is not so."""
    moved = prices.direction(reaction) if reaction else 0
    assumed, size = requests.assumed_move(asked)
    if assumed and moved == -assumed:
        actual, supposed = ("rose", "fall") if moved > 0 else ("fell", "rise")
        text = f"The stock did not {supposed} in the session that followed the release. It {actual}."
        page.notice(text, "Correction:")
    elif reaction and size and all(abs(abs(s.stock.percent) - size) >= 1 for s in reaction.sessions):
        page.notice(f"From close to close, the move in the session that followed was not {size:g}%.", "Correction:")
    verdicts = {line.consensus.verdict for line in results.lines if line.consensus}
    missed, beat = requests.MISSED(asked.question), requests.BEAT(asked.question)
    if re.match(r"(?i)(?:did|has|have|was|were)\b", asked.question):
        return
    if missed and not beat and verdicts == {"above"}:
        page.notice("The results did not miss the consensus. They were above it.", "Correction:")
    elif beat and not missed and verdicts == {"below"}:
        page.notice("The results did not beat the consensus. They were below it.", "Correction:")


def _short_answer(
    page: Page, figures: Figures, reaction: Reaction | None, found: Sequence[Signal], filings: Filings
) -> None:
    lines = [line for metric in ("revenue", "eps_diluted", "gross_margin") if (line := figures.headline(metric))]
    statements = [prices.sentence(session) for session in (reaction.sessions if reaction else ())]
    statements += [figures.sentence(line, expectations=True) for line in lines]
    statements += filter(None, [figures.outlook_sentence()])
    if statements:
        page.heading("In short")
        page.lead(statements)
    moved = prices.direction(reaction) if reaction else 0
    if found and reaction and is_small(reaction):
        page.notice("The stock moved within a point of the market, so there may be little to explain.")
    elif titles := [signal.title for signal in found if moved and signal.direction == moved]:
        label = f"Possible explanations of the {'rise' if moved > 0 else 'fall'}, unproven:"
        page.notice(f"{'; '.join(titles)}.", label)
    for new in filings.risks.changed[:1]:
        page.paragraph(
            Statement(text=opening(new.evidence[0]), evidence=new.evidence[:1], lead="New in the risk factors:")
        )


def _management(page: Page, filings: Filings, earnings: Earnings) -> None:
    call = earnings.call
    if filings.reasons or filings.expectations or (call and (call.remarks or call.questions)):
        page.heading("In management’s words")
    reasons = commentary.material(filings.reasons, earnings.results)
    minor = [reason for reason in reasons if reason.lead.startswith("Revenue")][MOST_ON_REVENUE:]
    page.bullets([reason for reason in reasons if reason not in minor], "Reasons given for the figures", 3)
    page.bullets(filings.expectations, "What it expects", 3)
    if call:
        call.add_to(page, commentary.quotes_in([*filings.expectations, *filings.reasons]))


def _explanations(page: Page, found: Sequence[Signal] | None, moved: int) -> None:
    page.heading("Possible explanations")
    if found is None:
        page.notice("None is offered, because evidence that it would rest on is missing.")
        return
    page.notice(_UNPROVEN)
    if moved and all(signal.direction != moved for signal in found):
        page.notice("No figure that was compared points the way that the stock moved.")
    for side in sorted(_SIDES, key=lambda side: not side or side != moved):
        page.bullets([signal.statement for signal in found if signal.direction == side], _SIDES[side], 3)

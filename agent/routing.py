"""Where a run goes next. Each choice is a pure function of the question or of the state."""

import re
from typing import Literal

from filingraph.agent.records import Route
from filingraph.agent.state import State
from filingraph.retrieval.reports import cues
from filingraph.retrieval.reports.text import content
from filingraph.retrieval.results import Understanding

MOST_FAILURES = 2

_PARTIES = re.compile(r"\b(?:suppliers?|customers?|competitors?|rivals?|partners?|holdings?|peers?)\b", re.IGNORECASE)
_ASKS_WHY = re.compile(r"\b(?:why|explain|what (?:drove|caused|happened))\b", re.IGNORECASE)
# All that a request for a whole report's summary says, apart from names and dates.
_OF_A_SUMMARY = content(
    """summarise summarize summary recap overview highlights takeaways tldr tl dr key main give me show write please
    short quick brief page latest last recent newest previous prior report filing results earnings financial quarter
    quarterly annual year fiscal fy release press call conference transcript k q f first second third fourth ended
    ending january february march april may june july august september october november december"""
)


def route_for(asked: Understanding, has_model: bool) -> Route:
    """The simplest route that serves."""
    if _is_research(asked):
        return "research"
    if is_summary(asked):
        return "simple"
    if asked.kind == "relationship":
        return "explore" if has_model and asked.problem == "not_understood" else "lookup"
    if asked.kind == "theme":
        return "thematic"
    return "explore" if has_model and len(asked.companies) != 1 and not asked.unknown else "simple"


def _is_research(asked: Understanding) -> bool:
    text = asked.question
    found = [cue.pattern.search(text) for cue in (cues.FELL, cues.ROSE, cues.REACTED)]
    move = min((match.start() for match in found if match), default=None)
    after_earnings = re.search(r"\b(?:after|following|on|to) ", text) and cues.EARNINGS(text)
    figure = any(cue(text[:move]) for cue in cues.TOPICS.values())  # "why did revenue fall after ..."
    moved = move is not None and (
        (cues.STOCK(text) and bool(cues.EARNINGS(text) or _ASKS_WHY.search(text)))
        or (bool(after_earnings) and any(m.end + 1 == move for m in asked.mentions))
    )
    expected = cues.EXPECTED.pattern.search(text)
    if not (moved and not figure) and not expected:
        return False
    # "Which of Acme's suppliers beat estimates?" is about the suppliers.
    return not _PARTIES.search(text[: move if moved else expected and expected.start()])


def is_summary(asked: Understanding) -> bool:
    text = asked.question
    if not (cues.SUMMARY(text) and cues.REPORT(text)):
        return False
    for mention in asked.mentions:
        text = text.replace(mention.text, " ")
    return all(word in _OF_A_SUMMARY or any(map(str.isdigit, word)) for word in content(text))


def after_understand(state: State) -> Route:
    return state["route"]


def after_research(state: State) -> list[Literal["filings", "earnings", "market", "write"]]:
    return ["filings", "earnings", "market"] if state["event"] else ["write"]


def after_earnings(state: State) -> Literal["again", "join"]:
    return "again" if state["consensus"].sources else "join"


def after_market(state: State) -> Literal["again", "join"]:
    return "again" if state["prices"].attempt.sources else "join"


def after_join(state: State) -> Literal["analyze", "no source left"]:
    return "no source left" if state["gaps"] else "analyze"


def after_explore(state: State) -> Literal["tool calls", "write", "lookup", "simple"]:
    if state["exploring"]:
        return "tool calls"
    if state["extra"]:
        return "write"
    return "lookup" if state["asked"].kind == "relationship" else "simple"


def after_check(state: State) -> Literal["send", "review", "graph changed", "search_again", "rewrite"]:
    kinds = {problem.kind for problem in state["problems"]}
    if kinds and state["failures"] < MOST_FAILURES:
        return "graph changed" if "stale" in kinds else "search_again" if "unsupported" in kinds else "rewrite"
    return "review" if state["reasons"] else "send"


def after_review(state: State) -> str:
    assert state["decision"]
    return state["decision"].action

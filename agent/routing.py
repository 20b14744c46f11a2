"""Where a run goes next. Each choice is a pure function of the question or of the state."""

from typing import Literal

from filingraph.agent.records import Route
from filingraph.agent.state import State
from filingraph.retrieval.reports import requests
from filingraph.retrieval.results import Understanding

MOST_FAILURES = 2


def route_for(asked: Understanding, has_model: bool) -> Route:
    """The simplest route that serves."""
    if requests.wants_brief(asked):
        return "research"
    if requests.wants_summary(asked) or requests.wanted_figures(asked):
        return "simple"
    if asked.kind == "relationship":
        return "explore" if has_model and asked.problem == "not_understood" else "lookup"
    if asked.kind == "theme":
        return "thematic"
    return "explore" if has_model and len(asked.companies) != 1 and not asked.unknown else "simple"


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

"""What a run knows, which is checkpointed, and what it works with, which is not."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING, Any, TypedDict

from filingraph.agent.check import Problem
from filingraph.agent.records import Decision, Route, Run, Step
from filingraph.agent.runs import Runs
from filingraph.agent.sources import Attempt, Prices
from filingraph.kg.model import Kind, Rel
from filingraph.retrieval.market.types import Event
from filingraph.retrieval.plan import Relation
from filingraph.retrieval.reports.draft import Draft, Evidence
from filingraph.retrieval.reports.earnings import Earnings
from filingraph.retrieval.reports.filings import Filings
from filingraph.retrieval.reports.signals import Signal
from filingraph.retrieval.results import Understanding

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from filingraph.retrieval.retriever import Retriever
    from filingraph.retrieval.search import Searcher

# Raise it whenever a node is renamed or the state changes shape: a run is resumed only by the version that began it.
VERSION = 1
# The only classes that a checkpoint may rebuild.
SAVED_TYPES = (
    *(Attempt, Decision, Draft, Earnings, Event, Evidence, Filings, Prices, Problem, Signal, Understanding),
    *(Kind, Rel, Relation),
)


class State(TypedDict, total=False):
    question: str
    as_of: date | None
    forced: Route | None
    wants_review: bool

    route: Route
    asked: Understanding
    found: Draft | None  # what retrieval gave, before any LLM's wording

    event: Event | None
    filings: Filings
    earnings: Earnings | None
    consensus: Attempt
    prices: Prices
    gaps: list[str]  # the branches that have no source left
    signals: list[Signal] | None

    messages: list[Any]  # the tool loop's conversation
    extra: list[Evidence]  # from the tool loop, or from searching again
    exploring: bool

    draft: Draft
    problems: list[Problem]
    failures: int
    reasons: list[str]  # why the run must be reviewed
    decision: Decision | None
    reports: list[str]


class NotKeptError(Exception):
    """A run begins with no checkpoints, which a lookup would only pay for. One that needs them begins again."""


@dataclass
class Done:
    """What a node changed, and its line in the trace."""

    update: State
    detail: str = ""
    ok: bool = True
    source: str | None = None
    attempt: int = 1


@dataclass
class Job:
    """One process's work on one run."""

    run: Run
    runs: Runs
    retriever: "Retriever"
    searcher: Callable[[], "Searcher"]
    model: "BaseChatModel | None" = None
    model_name: str = ""
    on_step: Callable[[Step], None] | None = None
    _writing: threading.Lock = field(default_factory=threading.Lock)

    @property
    def kept(self) -> bool:
        return self.runs.holds(self.run.id)

    def keep(self) -> None:
        """The run must be recorded. If it is not yet, it has only read the graph, and starts again with checkpoints."""
        if not self.kept:
            raise NotKeptError

    def record(self, node: str, began: float, done: Done) -> None:
        """`began` is by `time.perf_counter`."""
        seconds = time.perf_counter() - began
        step = Step(
            node=node,
            ok=done.ok,
            attempt=done.attempt,
            source=done.source,
            detail=done.detail,
            started=datetime.now(UTC) - timedelta(seconds=seconds),
            ms=round(1000 * seconds, 1),
        )
        with self._writing:
            self.run.steps.append(step)
            if self.kept:
                self.runs.save(self.run)
            if self.on_step:
                self.on_step(step)

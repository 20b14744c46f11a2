"""The workflow as a LangGraph graph, and its checkpoints."""

import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.errors import GraphInterrupt
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from filingraph.agent import nodes, routing
from filingraph.agent.runs import Runs
from filingraph.agent.state import SAVED_TYPES, Done, Job, State
from filingraph.errors import FilingraphError

Compiled = CompiledStateGraph[State, Job, State, State]


def build(checkpoints: "Checkpoints | None" = None) -> Compiled:
    graph = StateGraph(State, context_schema=Job)
    for step in (
        *(nodes.understand, nodes.lookup, nodes.thematic, nodes.simple, nodes.explore, nodes.research),
        *(nodes.filings, nodes.earnings, nodes.market, nodes.join, nodes.analyze),
        *(nodes.write, nodes.check, nodes.search_again, nodes.review, nodes.send),
    ):
        # Deferred, the join waits for branches of any length and then runs once.
        graph.add_node(step.__name__, _traced(step), defer=step is nodes.join)

    def branch(node: str, choose: Callable[[State], Any], *plain: str, **labelled: str) -> None:
        paths = {name: name for name in plain} | {label.replace("_", " "): to for label, to in labelled.items()}
        graph.add_conditional_edges(node, choose, {**paths})

    graph.add_edge(START, "understand")
    branch("understand", routing.after_understand, "lookup", "thematic", "simple", "explore", "research")
    branch("explore", routing.after_explore, "write", "lookup", "simple", tool_calls="explore")
    branch("research", routing.after_research, "filings", "earnings", "market", "write")
    graph.add_edge("filings", "join")
    branch("earnings", routing.after_earnings, "join", again="earnings")
    branch("market", routing.after_market, "join", again="market")
    branch("join", routing.after_join, "analyze", no_source_left="write")
    for node in ("lookup", "thematic", "simple", "analyze", "search_again"):
        graph.add_edge(node, "write")
    graph.add_edge("write", "check")
    branch("check", routing.after_check, "send", "review", "search_again", rewrite="write", graph_changed="understand")
    branch("review", routing.after_review, approve="send", edit="check", retry="understand", reject=END)
    graph.add_edge("send", END)
    return graph.compile(checkpoints)


def diagram() -> str:
    """The compiled graph as Mermaid text, for the docs."""
    lines = build().get_graph().draw_mermaid(with_styles=False).replace("&nbsp;", " ").splitlines()
    return "\n".join(" ".join(line.split()) for line in lines)


def _traced(step: Callable[[State, Job], Done]) -> Any:
    def node(state: State, runtime: Runtime[Job]) -> State:
        job, began = runtime.context, time.perf_counter()
        try:
            done = step(state, job)
        except GraphInterrupt:
            job.record(step.__name__, began, Done({}, "paused"))
            raise
        except Exception as error:
            # Only our own messages are known to hold no secret.
            detail = str(error) if isinstance(error, FilingraphError) else type(error).__name__
            job.record(step.__name__, began, Done({}, detail, ok=False))
            raise
        job.record(step.__name__, began, done)
        return done.update

    return node


class Checkpoints(BaseCheckpointSaver[int]):
    """SQLite checkpoints for recorded runs, and none for the rest.

    Each SQLite checkpoint holds the whole state, so a run can start to be recorded at any step.
    """

    def __init__(self, runs: Runs) -> None:
        allowed = [(kind.__module__, kind.__name__) for kind in SAVED_TYPES]
        super().__init__(serde=JsonPlusSerializer(allowed_msgpack_modules=allowed))
        self._runs = runs

    @cached_property
    def _sqlite(self) -> Any:
        from langgraph.checkpoint.sqlite import SqliteSaver

        return SqliteSaver(self._runs.connect(), serde=self.serde)

    def _kept(self, config: RunnableConfig) -> bool:
        return self._runs.holds(config["configurable"]["thread_id"])

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return self._sqlite.get_tuple(config) if self._kept(config) else None

    def put(self, config: RunnableConfig, *args: Any, **options: Any) -> RunnableConfig:
        return self._sqlite.put(config, *args, **options) if self._kept(config) else config

    def put_writes(self, config: RunnableConfig, *args: Any, **options: Any) -> None:
        if self._kept(config):
            self._sqlite.put_writes(config, *args, **options)

    def delete_thread(self, thread_id: str) -> None:
        self._sqlite.delete_thread(thread_id)

    def close(self) -> None:
        if saver := self.__dict__.pop("_sqlite", None):
            saver.conn.close()

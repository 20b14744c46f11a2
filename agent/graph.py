"""The workflow as a LangGraph graph, and its checkpoints."""

import time
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

from langgraph.errors import GraphInterrupt
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from filingraph.agent import nodes, routing
from filingraph.agent.runs import Runs
from filingraph.agent.state import SAVED_TYPES, Done, Job, NotKeptError, State
from filingraph.errors import FilingraphError

if TYPE_CHECKING:
    from langgraph.checkpoint.sqlite import SqliteSaver

Compiled = CompiledStateGraph[State, Job, State, State]


def build(saver: "SqliteSaver | None" = None) -> Compiled:
    graph = StateGraph(State, context_schema=Job)
    for step in (
        *(nodes.understand, nodes.lookup, nodes.thematic, nodes.simple, nodes.explore, nodes.research),
        *(nodes.filings, nodes.earnings, nodes.market, nodes.join, nodes.analyze),
        *(nodes.write, nodes.check, nodes.search_again, nodes.review, nodes.send),
    ):
        # Deferred, the join waits for branches of any length and then runs once.
        graph.add_node(step.__name__, _traced(step), defer=step is nodes.join)

    def branch(node: str, choose: Callable[[State], Any], *plain: str, **labelled: str) -> None:
        paths: dict[Hashable, str] = {name: name for name in plain}
        paths.update((label.replace("_", " "), to) for label, to in labelled.items())
        graph.add_conditional_edges(node, choose, paths)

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
    return graph.compile(saver)


def diagram() -> str:
    """The compiled graph as Mermaid text. LangGraph's own drawing gives a deferred node an edge that it lacks."""
    graph = build().builder
    lines = [f"{start} --> {end}" for start, end in graph.edges]
    for start, branches in graph.branches.items():
        for label, end in (pair for branch in branches.values() for pair in (branch.ends or {}).items()):
            lines.append(f"{start} -.-> {end}" if label == end else f"{start} -. {label} .-> {end}")
    order = [START, *graph.nodes]
    lines.sort(key=lambda line: (order.index(line.split()[0]), line))
    return "\n  ".join(["graph TD", *lines]).replace(START, "question([question])").replace(END, "done([done])")


def _traced(step: Callable[[State, Job], Done]) -> Any:
    def node(state: State, runtime: Runtime[Job]) -> State:
        job, began = runtime.context, time.perf_counter()
        try:
            done = step(state, job)
        except NotKeptError:
            raise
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


def checkpoints(runs: Runs) -> "SqliteSaver":
    from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
    from langgraph.checkpoint.sqlite import SqliteSaver

    allowed = [(kind.__module__, kind.__name__) for kind in SAVED_TYPES]
    return SqliteSaver(runs.connect(), serde=JsonPlusSerializer(allowed_msgpack_modules=allowed))

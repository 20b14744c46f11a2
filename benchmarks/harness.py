"""What the benchmarks share: a scratch graph, clocks, a memory gauge and a table of results."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

from filingraph import FilingGraph
from filingraph.kg.server import LocalServer

T = TypeVar("T")
COMMAND = [sys.executable, "-m", "filingraph.app.cli"]

# A benchmark fills and empties graphs, so it never uses the user's own server or settings.
for _name in [name for name in os.environ if name.startswith(("NEO4J_", "FILINGRAPH_")) and name != "FILINGRAPH_CACHE"]:
    del os.environ[_name]
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")


@contextmanager
def scratch_graph(parent: Path | None = None) -> Iterator[FilingGraph]:
    """An empty graph on a server that has just started."""
    with tempfile.TemporaryDirectory(dir=parent) as home, FilingGraph(home=home) as graph:
        try:
            graph.status()
            yield graph
        finally:
            LocalServer(graph.settings).stop()


def cli(graph: FilingGraph, *arguments: object) -> str:
    command = [*COMMAND, "--home", str(graph.settings.home), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def p95(times: Iterable[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def warm_p95(work: Callable[[T], object], warm_up: Iterable[T], inputs: Iterable[T]) -> float:
    """In milliseconds, over inputs that the warm-up did not include, so that no cache holds their results."""
    for value in warm_up:
        work(value)
    return 1000 * p95(seconds(work, value) for value in inputs)


@contextmanager
def peak_memory(graph: FilingGraph) -> Iterator[list[float]]:
    """Samples, in GB, of the resident memory of this process's descendants, which include the graph's server."""
    samples, stop = [0.0], threading.Event()
    server = LocalServer(graph.settings).process()

    def watch() -> None:
        while not stop.wait(0.5):
            with suppress(psutil.Error):
                processes = {*psutil.Process().children(recursive=True), *filter(None, [server])}
                samples.append(sum(process.memory_info().rss for process in processes) / 1e9)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield samples
    finally:
        stop.set()
        thread.join()


def report(name: str, value: float, unit: str = "") -> float:
    print(f"{name:<64} {value:>10.2f} {unit}", flush=True)
    return value


def relationship_questions(names: Iterable[str]) -> list[str]:
    wordings = (
        "Who are the suppliers of {}?",
        "Who competes with {}?",
        "Who buys from {}?",
        "Who is on the board of {}?",
        "Which companies are both a supplier and a competitor of {}?",
        "Who supplies the suppliers of {}?",
    )
    return [wording.format(name) for name in names for wording in wordings]


def passage_questions(names: Iterable[str]) -> list[str]:
    wordings = (
        "What does {} say about cybersecurity?",
        "How did revenue change at {} and why?",
        "What were the capital expenditures of {}?",
        "What lawsuits does {} face?",
        "Who are the suppliers of {}?",
        "How many employees does {} have?",
    )
    return [wording.format(name) for name in names for wording in wordings]

"""Times each reading feature through Python, HTTP and the command line, on a graph that is already loaded.

python benchmarks/features.py HOME COMPANY OTHER_COMPANY
"""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import httpx
from harness import COMMAND, cli, seconds

from filingraph import FilingGraph


def median_ms(work: Callable[[], object], runs: int) -> float:
    work()
    return 1000 * statistics.median(seconds(work) for _ in range(runs))


def main(home: str, company: str, other: str) -> None:
    graph = FilingGraph(home=Path(home))
    server = subprocess.Popen([*COMMAND, "serve", "--json", "--port", "0", "--home", home], stdout=subprocess.PIPE)
    try:
        web = httpx.Client(base_url=json.loads(server.stdout.readline())["url"].rstrip("/") + "/api", timeout=60)
        questions = {
            "ask: lookup": f"Who supplies {company}?",
            "ask: path": f"How is {company} connected to {other}?",
            "ask: theme": f"What risks could hit {company} if demand falls?",
            "ask: summary": f"Summarise {company}'s latest report",
            "ask: brief": f"Why did {company}'s stock move after its latest earnings?",
        }
        features: list[tuple[str, str, str, dict[str, Any]]] = [
            *((name, "POST", "ask", {"question": question}) for name, question in questions.items()),
            ("search", "POST", "search", {"question": f"What does {company} say about inventory?"}),
            ("cypher", "POST", "cypher", {"query": "interlocks"}),
            *((name, "GET", name, {"party": company}) for name in ("show", "changes", "exposure")),
            ("status", "GET", "status", {}),
        ]
        print("| median ms | Python | HTTP | command line |\n|---|---:|---:|---:|")
        for name, method, verb, given in features:
            request = web.build_request(method, verb, **{"json" if method == "POST" else "params": given})
            times = (
                median_ms(partial(getattr(graph, verb), *given.values()), 9),
                median_ms(lambda request=request: web.send(request).raise_for_status(), 9),
                median_ms(partial(cli, graph, verb, *given.values()), 1),
            )
            print(f"| {name} | {' | '.join(f'{time:,.0f}' for time in times)} |", flush=True)
    finally:
        server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])

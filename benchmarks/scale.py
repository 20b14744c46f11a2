"""How adding a filing and asking a question slow down as one graph grows to 30, 300 and 3,000 generated filings.

python benchmarks/scale.py [--paragraphs 40]
"""

import argparse
import statistics
import tempfile
from pathlib import Path

import generated
from harness import (
    cli,
    passage_questions,
    peak_memory,
    relationship_questions,
    report,
    scratch_graph,
    seconds,
    warm_p95,
)

from filingraph import FilingGraph

ADDED = 9


def measure(graph: FilingGraph, extra: list[Path], size: int) -> dict[str, float]:
    filers = size // len(generated.YEARS)
    names = [generated.company(number) for number in range(0, filers, max(1, filers // 50))]
    hubs = [generated.company(number) for number in range(3)]
    warm, timed = names[1::2], list(dict.fromkeys([*hubs, *names[::2]]))
    figures = {"add one filing, median (ms)": 1000 * statistics.median(seconds(graph.ingest, path) for path in extra)}
    for name, work, wordings in (
        ("search", graph.search, passage_questions),
        ("ask", graph.ask, relationship_questions),
    ):
        figures[f"{name}, p95 (ms)"] = warm_p95(work, wordings(warm) * 2, wordings(timed))
    figures["cold ask (s)"] = min(seconds(cli, graph, "ask", relationship_questions(names)[-6]) for _ in range(3))
    return {name: report(f"at {size:,}: {name}", value) for name, value in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--paragraphs", type=int, default=40, help="in each filing")
    paragraphs = parser.parse_args().paragraphs
    found, loaded = {}, 0
    with scratch_graph() as graph:
        for size in (30, 300, 3000):
            with tempfile.TemporaryDirectory() as bulk, tempfile.TemporaryDirectory() as single:
                generated.write(Path(bulk), range(loaded, size), paragraphs)
                with peak_memory(graph) as memory:
                    report(f"ingest up to {size:,} filings", seconds(cli, graph, "ingest", bulk), "s")
                report("  peak memory, with the server", max(memory), "GB")
                loaded = size + ADDED
                found[size] = measure(graph, generated.write(Path(single), range(size, loaded), paragraphs), size)
        state = graph.status()
        disk = sum(path.stat().st_size for path in graph.settings.home.rglob("*") if path.is_file())
        report(f"{state['passages']:,} passages and {state['claims']:,} claims on disk", disk / 1e9, "GB")
    for name, value in found[3000].items():
        base = 30 if name.startswith("add") else 300
        report(f"{name}: 3,000 against {base}", value / found[base][name], "×")


if __name__ == "__main__":
    main()

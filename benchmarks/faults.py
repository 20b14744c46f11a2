"""Injures an ingest of real filings in several ways. Each time, the next run must build a clean run's graph.

    python benchmarks/faults.py FILE... [--kills 20] [--small-disk FOLDER]

--small-disk names a folder on a file system of a few hundred MB, such as a tmpfs, which this will fill.
"""

import argparse
import random
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from harness import COMMAND, cli, report, scratch_graph, seconds

from filingraph import FilingGraph
from filingraph.kg import schema
from filingraph.kg.server import LocalServer

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.graphs import dump

Injury = Callable[[FilingGraph, psutil.Popen], object]


def start(graph: FilingGraph, files: list[Path]) -> psutil.Popen:
    command = [*COMMAND, "ingest", "--home", graph.settings.home, *files]
    return psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def kill_ingest(_: FilingGraph, process: psutil.Popen) -> None:
    process.kill()


def kill_neo4j(graph: FilingGraph, _: psutil.Popen) -> None:
    if server := LocalServer(graph.settings).process():
        server.kill()


def interrupt(_: FilingGraph, process: psutil.Popen) -> None:
    process.send_signal(signal.SIGINT)
    report("  Ctrl-C took", seconds(process.wait), "s")


def fill_disk(graph: FilingGraph, process: psutil.Popen) -> None:
    filler = graph.settings.home / "filler"
    filler.write_bytes(bytes(max(0, shutil.disk_usage(graph.settings.home).free - 50_000)))
    process.wait()
    filler.unlink()


def survives(graph: FilingGraph, files: list[Path], clean: object, injury: Injury, delay: float) -> bool:
    schema.clear(graph.store)
    process = start(graph, files)
    time.sleep(delay)
    if finished := process.poll() is not None:
        print("  (it had finished)")
    with suppress(psutil.NoSuchProcess):
        if not finished:
            injury(graph, process)
    if process.wait() > 0:
        print(f"  exit {process.returncode}: {process.communicate()[1].strip().splitlines()[-1:]}")
    cli(graph, "ingest", *files)
    same = dump(graph.store) == clean and not graph.status()["awaiting_vectors"]
    print(f"{injury.__name__} at {delay:.1f} s: {'the same graph' if same else 'A DIFFERENT GRAPH'}", flush=True)
    return same


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--small-disk", type=Path)
    arguments = parser.parse_args()
    files, dice = arguments.files, random.Random(0)

    def second_ingest(graph: FilingGraph, _: psutil.Popen) -> None:
        cli(graph, "ingest", *reversed(files))

    with scratch_graph(arguments.small_disk) as graph:
        cli(graph, "ingest", "--no-vectors", *files)  # so that the timed run is as warm as those after it
        schema.clear(graph.store)
        length = report("a clean run", seconds(cli, graph, "ingest", *files), "s")
        clean = dump(graph.store)
        # Half the kills fall in the first part of a run, where the documents are written.
        trials = [(kill_ingest, dice.uniform(0.05, (0.4, 0.8)[n % 2])) for n in range(arguments.kills)]
        trials += [(injury, part) for injury in (interrupt, kill_neo4j) for part in (0.2, 0.6)]
        trials += [(second_ingest, 0), *[(fill_disk, 0.1)] * bool(arguments.small_disk)]
        outcomes = [survives(graph, files, clean, injury, part * length) for injury, part in trials]
    sys.exit(not all(outcomes))


if __name__ == "__main__":
    main()

"""Many clients on the HTTP API at once: errors, latency, and whether the server's memory stays level.

    python benchmarks/clients.py --home DIR [--clients 16] [--seconds 120]

It starts `filingraph serve` on a loaded home, and only reads. It exits 1 on any error, or if memory grows.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

import httpx
import psutil

MOST_GROWTH = 1.05  # of the last quarter's memory over the second's: the first loads the models and fills the caches
QUESTIONS = (
    "Who are {}'s suppliers?",
    "Who competes with {}?",
    "Who sits on the board of {}?",
    "Who supplies {}'s suppliers?",
)
TOPICS = ("export controls", "gross margin", "supply constraints", "cybersecurity", "share repurchases", "litigation")


class Call(NamedTuple):
    path: str
    seconds: float
    error: str | None


@contextmanager
def server(home: str) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "filingraph.app.cli", "serve", "--home", home, "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            if not (line := child.stdout.readline() if child.stdout else ""):
                sys.exit("The server did not start.")
            yield json.loads(line)["url"], psutil.Process(child.pid)
        finally:
            child.terminate()


def request(client: httpx.Client, chance: random.Random, filers: list[dict[str, Any]]) -> httpx.Request:
    """One of the requests that the page makes."""
    filer = chance.choice(filers)
    question = {"question": chance.choice(QUESTIONS).format(filer["name"])}
    posts = {
        "ask": question,
        "ask/stream": question,
        "search": {"question": f"What does {filer['name']} say about {chance.choice(TOPICS)}?"},
        "cypher": {"query": "chokepoints"},
    }
    gets = {
        **{path: {"party": filer["id"]} for path in ("show", "neighbours", "changes", "exposure")},
        "entities": {"text": filer["name"][: chance.randint(2, 6)]},
        "status": {},
    }
    path = chance.choice([*posts, *gets])
    return client.build_request("POST" if path in posts else "GET", path, json=posts.get(path), params=gets.get(path))


def work(url: str, seed: int, filers: list[dict[str, Any]], until: float) -> list[Call]:
    """Requests one after another, with no pause."""
    chance, calls = random.Random(seed), []
    with httpx.Client(base_url=f"{url}/api/", timeout=60, trust_env=False) as client:
        while (started := time.monotonic()) < until:
            sent = request(client, chance, filers)
            try:
                # A stream has sent its status by the time that it fails.
                last = client.send(sent).raise_for_status().content.splitlines()[-1]
                error = last.decode() if last.startswith((b'{"error"', b'{"step"')) else None
            except httpx.HTTPError as failure:
                error = repr(failure)
            calls.append(Call(sent.url.path, time.monotonic() - started, error))
    return calls


def percentiles(seconds: list[float]) -> dict[str, int]:
    ranked = sorted(seconds)
    return {f"p{share}_ms": round(1000 * ranked[len(ranked) * share // 100]) for share in (50, 95)}


def measure(home: str, clients: int, seconds: float) -> dict[str, Any]:
    with server(home) as (url, process), ThreadPoolExecutor(clients) as pool:
        if not (filers := httpx.get(f"{url}/api/filers", timeout=60, trust_env=False).json()):
            sys.exit(f"No filing is loaded in {home}.")
        until, memory = time.monotonic() + seconds, []
        running = [pool.submit(work, url, seed, filers, until) for seed in range(clients)]
        for _ in range(40):
            time.sleep(seconds / 40)
            memory.append(process.memory_info().rss / 2**20)
        calls = [call for client in running for call in client.result()]
    by_path = defaultdict(list)
    for call in calls:
        by_path[call.path].append(call.seconds)
    return {
        "clients": clients,
        "seconds": seconds,
        "requests": len(calls),
        "errors": dict(Counter(call.error for call in calls if call.error)),
        "memory_mb_by_quarter": [round(statistics.median(memory[at : at + 10])) for at in range(0, 40, 10)],
        **percentiles([call.seconds for call in calls]),
        "paths": {path: percentiles(times) for path, times in sorted(by_path.items())},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--home", required=True)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=120)
    result = measure(**vars(parser.parse_args()))
    print(json.dumps(result, indent=2))
    _, second, _, last = result["memory_mb_by_quarter"]
    sys.exit(bool(result["errors"]) or last > second * MOST_GROWTH)


if __name__ == "__main__":
    main()

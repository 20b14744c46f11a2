"""Ingest and search against the peers and the embedding floor, on one folder of 10-Ks in HTML.

    python benchmarks/speed.py FOLDER [--peers ENVIRONMENTS]

With --peers, each peer is installed into an environment of its own in that folder, once.
"""

import argparse
import gzip
import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import lxml.html
import numpy as np
from harness import (
    cli,
    p95,
    passage_questions,
    peak_memory,
    relationship_questions,
    report,
    scratch_graph,
    seconds,
    warm_p95,
)

from filingraph import FilingGraph, embedder
from filingraph.settings import load_settings

PEERS = {
    "neo4j_peer": ["neo4j-graphrag[sentence-transformers]==1.22.*"],
    "microsoft_peer": ["graphrag==3.3.*", "sentence-transformers"],
}
CHUNK = 1000  # characters, as the peers' recipe has it


def whole_text(path: Path) -> str:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    root = lxml.html.fromstring(data)
    for hidden in root.xpath("//head | //script | //style | //*[name() = 'ix:header']"):
        hidden.drop_tree()
    return " ".join(" ".join(root.itertext()).split())


def embedding_floor(texts: list[str]) -> float:
    """Seconds to embed all the text and do nothing else: the faster of our way and length-sorted batches of 8."""
    import onnxruntime
    from tokenizers import Tokenizer

    settings = load_settings()
    folder, ours = embedder.default_model(settings.cache), embedder.load_embedder(settings)
    tokenizer = Tokenizer.from_file(str(folder / embedder.ONNX_TOKENIZER))
    tokenizer.enable_truncation(embedder.MAX_TOKENS)
    tokenizer.enable_padding()
    session = onnxruntime.InferenceSession(folder / embedder.ONNX_MODEL)
    chunks = [text[start : start + CHUNK] for text in texts for start in range(0, len(text), CHUNK)]
    batches = [chunks[start : start + 8] for start in range(0, len(chunks), 8)]

    def in_threads(some: list[list[str]]) -> None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(ours.embed, some))

    def in_batches(some: list[list[str]]) -> None:
        ordered = sorted((text for batch in some for text in batch), key=lambda text: len(tokenizer.encode(text)))
        for start in range(0, len(ordered), 8):
            ids = np.array([item.ids for item in tokenizer.encode_batch(ordered[start : start + 8])], np.int64)
            mask = (ids > 0).astype(np.int64)
            session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)})

    return seconds(min((in_threads, in_batches), key=lambda way: seconds(way, batches[::20])), batches)


def run_peer(environments: Path, name: str, job: dict[str, Any]) -> Any:
    folder = environments / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not folder.exists():
        subprocess.run(["uv", "venv", "--quiet", folder], check=True)
        subprocess.run(["uv", "pip", "install", "--quiet", "--python", python, *PEERS[name]], check=True)
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(__file__).absolute().parent / "peers" / f"{name}.py"
        done = subprocess.run(
            [python.absolute(), script],
            input=json.dumps(job),
            cwd=scratch,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
    return json.loads(done.stdout.splitlines()[-1])


def time_ingest(graph: FilingGraph, files: list[Path], floor: float) -> float:
    with peak_memory(graph) as memory:
        outcome: dict[str, Any] = {}
        whole = seconds(lambda: outcome.update(json.loads(cli(graph, "ingest", "--json", *files))))
    report(f"ingest of {len(files)} files, {outcome['passages']:,} passages, start-up included", whole, "s")
    report("  against the floor", whole / floor, "×")
    report(
        "  until the graph works, against the floor",
        (whole - outcome["seconds"] + outcome["graph_seconds"]) / floor,
        "×",
    )
    report("  peak memory, with the server", max(memory), "GB")
    report("  faster when nothing has changed", whole / seconds(cli, graph, "ingest", *files), "×")
    return whole


def time_questions(graph: FilingGraph, peers: Path | None, login: dict[str, str]) -> None:
    names = sorted({row["filer_name"] for row in graph.documents() if row.get("filer_name")})
    warm, timed = names[: len(names) // 3], names[len(names) // 3 :]
    searches = {"warm_up": passage_questions(warm) * 5, "questions": passage_questions(timed)}
    theirs = None
    if peers:
        theirs = 1000 * p95(run_peer(peers, "neo4j_peer", login | searches))
        report("neo4j-graphrag hybrid search, p95", theirs, "ms")
    for name, work, wordings in (
        ("search", graph.search, passage_questions),
        ("ask", graph.ask, relationship_questions),
    ):
        ours = report(f"warm {name}, p95", warm_p95(work, wordings(warm) * 5, wordings(timed)), "ms")
        if theirs:
            report("  faster than that hybrid search", theirs / ours, "×")
    for name, arguments in (("cold ask", ("ask", relationship_questions(timed)[0])), ("--help", ("--help",))):
        report(f"{name}, median of 5", sorted(seconds(cli, graph, *arguments) for _ in range(5))[2], "s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peers", type=Path)
    arguments = parser.parse_args()
    files = sorted(path for path in arguments.folder.rglob("*") if ".htm" in path.name)
    texts = [whole_text(path) for path in files]
    floor = report(
        f"embedding {sum(len(t.split()) for t in texts):,} words and nothing else", embedding_floor(texts), "s"
    )
    with scratch_graph() as graph:
        ours = time_ingest(graph, files, floor)
        login = {"uri": graph.store.connection.uri, "password": graph.store.connection.password}
        time_questions(graph, arguments.peers, login)
        for name in PEERS if arguments.peers else ():
            theirs = run_peer(arguments.peers, name, login | {"texts": texts})
            report(f"{PEERS[name][0].partition('[')[0]} ingest, from text, start-up left out", theirs, "s")
            report("  ours is faster", theirs / ours, "×")


if __name__ == "__main__":
    main()

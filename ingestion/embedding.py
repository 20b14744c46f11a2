"""Embeds whatever in the graph lacks a vector. It starts from the graph, so it also finishes an interrupted ingest."""

from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from filingraph.errors import FilingraphError, InputError
from filingraph.ingestion.workers import WorkerDied, Workers
from filingraph.kg import schema, vectors
from filingraph.kg.model import Passage, Section
from filingraph.kg.store import Row, Store
from filingraph.settings import DEFAULT_EMBEDDER, load_settings

if TYPE_CHECKING:
    from filingraph.embedder import Vectors

TASK_TEXTS = 32  # a fraction of a second's work, so that Ctrl-C is quick
GPU_TASK_TEXTS = 512
WRITE_VECTORS = 512


def choose_model(store: Store, reembed: bool) -> str:
    """The model to embed with. One that differs from the graph's is refused before anything is loaded."""
    from filingraph.embedder import full_name

    present = store.state().get("embedder")
    model = full_name(store.settings.embedder or present or DEFAULT_EMBEDDER)
    if present not in (None, model) and not reembed:
        raise InputError(
            f"This graph's vectors come from {present}, and cannot be mixed with {model}'s. "
            "Add --reembed to embed everything again."
        )
    return model


def _embed(model: str, device: str, cache: Path | None, texts: list[str]) -> "Vectors":
    from filingraph.embedder import open_embedder

    return open_embedder(model, device, cache or load_settings().cache).embed(texts)


def _text(row: Row) -> str:
    from filingraph.ingestion.embedding_text import embedding_text

    stored = {field.name: row[field.name] for field in fields(Passage) if field.name in row}
    stored["section"] = Section(row["section"])
    return embedding_text(Passage(**stored)) or str(row["text"])


def embed_graph(
    store: Store, workers: Workers, model: str, reembed: bool, progress: Callable[[str, int, int], None]
) -> int:
    """Returns how many texts were embedded."""
    if not reembed and not vectors.waiting(store):
        return 0
    device = store.settings.device
    # A cluster's workers keep the model in their own caches.
    embed = partial(_embed, model, device, None if workers.remote else store.settings.cache)
    if not workers.remote:
        embed(["Load the model once, before any thread needs it and any vector is dropped."])
    if reembed:
        vectors.reset(store, model)
    schema.create_vector_index(store)
    documents = vectors.waiting(store)
    size = TASK_TEXTS if device == "cpu" else GPU_TASK_TEXTS
    unwritten: set[str] = set()

    def tasks() -> Iterator[tuple[tuple[list[str], str | None], list[str]]]:
        for doc in documents:
            rows = {row["hash"]: row for row in vectors.missing(store, doc) if row["hash"] not in unwritten}
            keys = list(rows)
            unwritten.update(keys)
            for start in range(0, len(keys) or 1, size):
                chunk = keys[start : start + size]
                yield (chunk, doc if start + size >= len(keys) else None), [_text(rows[key]) for key in chunk]

    # onnxruntime runs one thread a text. PyTorch brings its own threads.
    threads = workers.count if (model, device) == (DEFAULT_EMBEDDER, "cpu") else 1
    ready: dict[str, list[float]] = {}
    finished: list[str] = []
    embedded = done = 0
    for (keys, doc), result in workers.map(embed, tasks(), threads=threads):
        if isinstance(result, WorkerDied):
            raise FilingraphError("The cluster's workers keep dying while embedding. Check their memory and logs.")
        ready.update(zip(keys, result.tolist(), strict=True))
        embedded += len(keys)
        if doc:
            finished.append(doc)
            done += 1
            progress("Embedding", done, len(documents))
        if len(ready) >= WRITE_VECTORS or len(finished) >= 20 or done == len(documents):
            vectors.put(store, model, ready, finished)
            unwritten.difference_update(ready)
            ready, finished = {}, []
    return embedded

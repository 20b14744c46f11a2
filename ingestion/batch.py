"""An ingest from start to end: workers read and extract, one writer commits in batches, and the vectors follow."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filingraph.errors import FilingraphError
from filingraph.ingestion.document import Source
from filingraph.ingestion.pipeline import Failure, Result, extractor_version, failure, process
from filingraph.ingestion.sources import FileRef, discover, load
from filingraph.ingestion.workers import WorkerDied, Workers
from filingraph.kg.documents import digest

if TYPE_CHECKING:
    from filingraph.kg.store import Store

__all__ = ["Failure", "Report", "extract_rows", "ingest"]

Group = tuple[FileRef, ...]
Progress = Callable[[str, int, int], None]
BATCH_ROWS = 3000  # passages and claims in one transaction; a larger document has one to itself


@dataclass(slots=True)
class Report:
    loaded: int = 0  # documents
    unchanged: int = 0  # files that were loaded before, and not read again
    duplicates: int = 0  # documents of which a preferred copy is loaded
    failed: list[Failure] = field(default_factory=list)
    passages: int = 0
    claims: int = 0
    embedded: int = 0
    notes: list[str] = field(default_factory=list)
    graph_seconds: float = 0  # until graph and full-text questions worked
    seconds: float = 0


def _sources(group: Group, fail: Callable[[Failure], None]) -> list[Source]:
    found = []
    for ref in group:
        try:
            found.append(load(ref))
        except (FilingraphError, OSError) as error:
            fail(failure(ref.name, error))
    return found


def _results(workers: Workers, jobs: Iterator[tuple[str, list[Source]]]) -> Iterator[tuple[str, list[str], Result]]:
    first = list(islice(jobs, 2))
    tasks = (((key, [source.name for source in sources]), sources) for key, sources in chain(first, jobs))
    alone = workers.count == 1 or len(first) == 1
    for (key, names), result in workers.map(process, tasks, threads=1 if alone else None):
        if isinstance(result, WorkerDied):
            result = Result(failures=[Failure(name, "Reading it crashed, or ran out of memory.") for name in names])
        yield key, names, result


def ingest(
    store: "Store",
    paths: Sequence[Path] = (),
    manifest: Path | None = None,
    *,
    groups: Iterable[Group] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    vectors: bool = True,
    reembed: bool = False,
    progress: Progress | None = None,
) -> Report:
    from filingraph.ingestion.embedding import choose_model, embed_graph

    started, report = time.perf_counter(), Report()
    progress = progress or (lambda *_: None)
    model = choose_model(store, reembed)
    everything = [*(discover(paths, manifest) if paths or manifest else ()), *groups]
    with Workers(workers, scheduler) as pool:
        _load(store, pool, everything, report, progress)
        report.graph_seconds = round(time.perf_counter() - started, 3)
        if vectors or reembed:
            report.embedded = embed_graph(store, pool, model, reembed, progress)
    report.seconds = round(time.perf_counter() - started, 3)
    return report


def _load(store: "Store", pool: Workers, groups: list[Group], report: Report, progress: Progress) -> None:
    from filingraph.kg import inputs

    batch: list[inputs.Input] = []
    done = 0

    def advance() -> None:
        nonlocal done
        done += 1
        progress("Reading", done, len(groups))

    def jobs() -> Iterator[tuple[str, list[Source]]]:
        for group in groups:
            sources = _sources(group, report.failed.append)
            key = digest(*((s.name, s.hints, hashlib.sha256(s.data).hexdigest()) for s in sources))
            if sources and not inputs.is_loaded(store, key, extractor_version()):
                yield key, sources
            else:
                report.unchanged += len(sources)
                advance()

    def commit() -> None:
        for written in inputs.write(store, batch, extractor_version()):
            if written.outcome == "duplicate":
                report.duplicates += 1
            else:
                report.loaded += 1
                report.passages += written.filing["passages"]
                report.claims += written.filing["claims"]
                report.notes += [f"{written.filing['source']}: {note}" for note in written.filing["notes"]]
        batch.clear()

    for key, names, result in _results(pool, jobs()):
        report.failed += result.failures
        batch.append(inputs.Input(None if result.failures else key, names, result.extractions))
        if sum(len(e.passages) + len(e.claims) for item in batch for e in item.extractions) >= BATCH_ROWS:
            commit()
        advance()
    if batch:
        commit()
    if report.failed:
        inputs.note_failures(store, {failed.source: failed.cause for failed in report.failed})


def extract_rows(
    paths: Sequence[Path], manifest: Path | None = None, on_failure: Callable[[Failure], None] | None = None
) -> Iterator[dict[str, Any]]:
    """Each claim in the files, with its parties resolved as if its document were the only one loaded."""
    from filingraph.kg.standalone import claim_rows

    def fail(failed: Failure) -> None:
        if on_failure is None:
            raise FilingraphError(f"{failed.source}: {failed.cause}")
        on_failure(failed)

    jobs = (("", sources) for group in discover(paths, manifest) if (sources := _sources(group, fail)))
    with Workers() as pool:
        for _, _, result in _results(pool, jobs):
            for failed in result.failures:
                fail(failed)
            for extraction in result.extractions:
                yield from claim_rows(extraction)

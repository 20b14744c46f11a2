import gzip
import os

from filingraph.ingestion import batch, sample
from filingraph.ingestion.batch import ingest
from filingraph.ingestion.workers import WorkerDied, Workers
from filingraph.kg import catalog, writer

from support.graphs import dump

REPORTS = sorted(path for path in sample.paths() if path.name.endswith("10-k_2023.htm"))


def test_unchanged_files_are_not_read_again_until_they_are_removed(store):
    first = ingest(store, REPORTS, workers=1)
    assert (first.loaded, first.unchanged) == (len(REPORTS), 0) and first.embedded
    before = dump(store)
    again = ingest(store, REPORTS)
    assert (again.loaded, again.unchanged, again.embedded) == (0, len(REPORTS), 0)
    writer.remove(store, [writer.find_documents(store, str(REPORTS[0]))[0]["id"]])
    assert ingest(store, REPORTS).loaded == 1
    assert dump(store) == before


def test_an_upgrade_extracts_again_and_keeps_the_vectors(store):
    ingest(store, REPORTS[:1])
    store.execute("MATCH (n:Filing|Input) SET n.extractor = 'older'")
    report = ingest(store, REPORTS[:1])
    assert (report.loaded, report.embedded) == (1, 0)
    assert catalog.filings(store)[0]["extractor"] == batch.extractor_version()
    assert catalog.status(store)["awaiting_vectors"] == 0


def test_vectors_follow_later_and_repeated_text_is_embedded_once(store):
    assert ingest(store, sample.paths(), workers=1, vectors=False).embedded == 0
    assert catalog.status(store)["embedded"] == 0
    embedded = ingest(store, sample.paths()).embedded
    (counts,) = store.read(
        "MATCH (p:Passage) RETURN count(DISTINCT p.hash) AS texts, count(p.hash) AS wanted, count(p.embedding) AS have"
    )
    assert embedded == counts["texts"] < counts["wanted"] == counts["have"] == catalog.status(store)["embedded"]


def test_a_bad_file_fails_alone_and_is_listed_until_it_is_mended(store, tmp_path):
    bad = tmp_path / "report.htm.gz"
    bad.write_bytes(b"\x1f\x8b broken")
    report = ingest(store, [bad, REPORTS[0]], vectors=False)
    assert report.loaded == 1
    assert [failure["source"] for failure in catalog.status(store)["failed"]] == [report.failed[0].source] == [bad.name]
    bad.write_bytes(gzip.compress(REPORTS[1].read_bytes()))
    assert ingest(store, [bad], vectors=False).loaded == 1
    assert catalog.status(store)["failed"] == []


def test_a_task_that_kills_its_process_fails_alone():
    with Workers(2) as workers:
        results = dict(workers.map(lambda n: os._exit(1) if n == 2 else n * n, ((n, n) for n in range(5))))
    assert isinstance(results.pop(2), WorkerDied)
    assert results == {0: 0, 1: 1, 3: 9, 4: 16}


def test_work_in_flight_is_bounded():
    taken = []
    with Workers(2) as workers:
        results = workers.map(abs, ((taken.append(n), n) for n in range(1000)), threads=2)
        next(results)
        assert len(taken) < 10


def test_a_portfolio_saved_again_replaces_its_old_positions(store, tmp_path):
    file = tmp_path / "growth.csv"
    for rows in ("NVDA,10,1000\nAMD,5,500\n", "NVDA,10,1000\nINTC,7,200\n"):
        file.write_text("Symbol,Quantity,Market Value\n" + rows)
        ingest(store, [file], vectors=False)
    held = store.read("MATCH (:Portfolio)-[:HOLDS]->(c) RETURN c.tickers[0] AS ticker ORDER BY ticker")
    assert [row["ticker"] for row in held] == ["INTC", "NVDA"]

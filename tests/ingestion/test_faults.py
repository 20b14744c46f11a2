"""After any fault the next ingest finishes the job, and the graph equals a clean run's.

benchmarks/faults.py does the same on real filings, at many more points, and also kills Neo4j and fills its disk.
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from filingraph.ingestion import sample
from filingraph.ingestion.batch import ingest
from filingraph.kg import catalog, schema
from filingraph.kg.guard import run_read_only

from support.graphs import dump, environment

_clean = {}


@pytest.fixture
def clean(store):
    if not _clean:
        ingest(store, sample.paths(), workers=1, vectors=False)
        _clean.update(dump(store))
        schema.clear(store)
    return _clean


def start(store, paths=None):
    # Small batches, so that there are many commits to be caught between.
    code = "import filingraph.ingestion.batch as b, filingraph.app.cli as c; b.BATCH_ROWS = 30; "
    # A test run in the background inherits an ignored SIGINT.
    code += "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); c.main()"
    command = [sys.executable, "-c", code, "ingest", "--workers", "2", *(paths or sample.paths())]
    return psutil.Popen(command, env=environment(store.settings), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def wait_for_documents(store, process, count):
    while process.poll() is None and store.read("RETURN COUNT { (:Filing) } AS n")[0]["n"] < count:
        time.sleep(0.005)


def assert_finishes(store, clean):
    ingest(store, sample.paths(), workers=1)
    assert dump(store) == clean
    assert store.read("MATCH (p:Passage) WHERE p.hash IS NOT NULL AND p.embedding IS NULL RETURN p") == []


def test_killed_again_and_again(store, clean):
    codes = []
    for documents in (1, 9, 17):
        process = start(store)
        wait_for_documents(store, process, documents)
        with suppress(psutil.NoSuchProcess):  # a late round may have finished
            for victim in (process, *process.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    victim.kill()
        process.communicate()
        codes.append(process.returncode)
    assert codes[0] != 0
    assert_finishes(store, clean)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT to send")
def test_ctrl_c_leaves_no_traceback_and_no_worker(store, clean):
    process = start(store)
    wait_for_documents(store, process, 1)
    children = process.children(recursive=True)
    process.send_signal(signal.SIGINT)
    errors = process.communicate()[1]
    assert b"Traceback" not in errors and process.returncode == 130, errors
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, timeout=3)[1])
    assert_finishes(store, clean)


def test_two_ingests_at_once_and_a_reader_who_never_sees_half_a_document(store, clean):
    processes = [start(store), start(store, sample.paths()[::-1])]
    seen = 0
    while any(process.poll() is None for process in processes):
        for row in run_read_only(
            store,
            "MATCH (f:Filing) RETURN f.passages = COUNT { (f)-[:HAS_PASSAGE]->() } "
            "AND f.claims = COUNT { (:Claim {doc: f.id}) } AS whole",
        ).rows:
            assert row["whole"]
            seen += 1
        time.sleep(0.02)
    assert seen and [process.returncode for process in processes] == [0, 0]
    assert dump(store) == clean
    assert catalog.status(store)["awaiting_vectors"] == 0


def test_a_cluster_that_loses_a_worker_builds_the_same_graph(store, clean):
    from distributed import LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options, scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"}) as cluster:
        victim = psutil.Process(next(iter(cluster.workers.values())).pid)
        killed = []

        def kill_one(stage, done, total):
            if (stage, done) == ("Reading", 3):
                victim.kill()
                killed.append(done)

        report = ingest(store, sample.paths(), scheduler=cluster.scheduler_address, progress=kill_one)
    assert killed and report.failed == [] and report.embedded
    assert dump(store) == clean


def test_local_files_and_questions_open_no_connection_beyond_the_database(store):
    code = """
import sys
def watch(event, args):
    if event in ("socket.connect", "socket.sendto"):
        print("address", *args[1][:2])
    elif event == "socket.getaddrinfo":
        print("address", *args[:2])
sys.addaudithook(watch)
from filingraph import FilingGraph
from filingraph.ingestion import sample
graph = FilingGraph(benchmark=sample.BENCHMARK)
graph.ingest(sample.paths(), workers=1)
for question in sample.QUESTIONS:
    assert graph.ask(question).status == "answered" and graph.search(question)
"""
    tracing = {"LANGSMITH_TRACING": "true", "LANGSMITH_API_KEY": "x", "LANGSMITH_ENDPOINT": "http://127.0.0.1:9"}
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment(store.settings) | tracing, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    ports = {line.split()[2] for line in done.stdout.splitlines() if line.startswith("address")}
    assert ports == {store.connection.uri.rpartition(":")[2]}

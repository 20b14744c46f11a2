import json
import zipfile

import pytest

from filingraph import FilingGraph
from filingraph.errors import DatabaseError, InputError
from filingraph.ingestion import sample
from filingraph.ingestion.batch import ingest
from filingraph.kg import backup, decisions, schema, writer

from support.graphs import dump
from support.invented import ALDER, document

VECTORS = "MATCH (p:Passage) RETURN p.id AS id, p.embedding AS vector ORDER BY id"


def test_the_graph_decisions_and_paused_reviews_round_trip(store, tmp_path):
    ingest(store, sample.paths(), workers=1)
    decisions.reject(store, [store.read("MATCH (c:Claim) RETURN c.id AS id LIMIT 1")[0]["id"]], by="ana")
    with FilingGraph(store.settings) as graph:
        paused = graph.ask(sample.QUESTIONS[0], review=True)
        graph.backup(tmp_path / "saved.zip")
    saved = dump(store, leave_out=()), store.read(VECTORS), store.state()["embedder"]
    schema.clear(store)
    writer.write(store, [document(ALDER)])

    with FilingGraph(store.settings, home=tmp_path / "another home") as graph:
        graph.restore(tmp_path / "saved.zip")
        assert (dump(store, leave_out=()), store.read(VECTORS), store.state()["embedder"]) == saved
        assert graph.search("wafer supply", mode="vector")
        assert graph.review(paused.run, "approve", by="ana").status == "answered"


def test_a_damaged_or_newer_backup_changes_nothing(store, tmp_path):
    writer.write(store, [document(ALDER)])
    before, path = dump(store), tmp_path / "saved.zip"
    backup.backup(store, path)
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(InputError, match="damaged"):
        backup.restore(store, path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(backup.HEADER, json.dumps({"schema": 999}))
    with pytest.raises(InputError, match="newer"):
        backup.restore(store, path)
    assert dump(store) == before


def test_a_half_restored_graph_is_not_used(store, tmp_path):
    backup.backup(store, tmp_path / "good.zip")
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        archive.writestr(backup.HEADER, json.dumps({"schema": 1}))
        archive.writestr("nodes/Filing.jsonl", '{"id": "twice"}\n' * 2)
    with pytest.raises(DatabaseError):
        backup.restore(store, tmp_path / "bad.zip")
    with pytest.raises(DatabaseError, match="has not finished"):
        store.generation()
    backup.restore(store, tmp_path / "good.zip")
    assert store.generation()

"""The commands that write."""

import json

import pytest

from filingraph import FilingGraph

from support.interfaces import SMALL_FILING, load_suppliers


@pytest.fixture
def filing(tmp_path):
    path = tmp_path / "pellwick 10-K.txt"
    path.write_text(SMALL_FILING)
    return path


def suppliers(graph):
    return {entity.name.split()[0] for entity in graph.neighbours("Alderquill", relation="suppliers").entities}


def test_extract_prints_the_fixed_fields_with_no_database(cli, filing):
    claims = [claim for claim in cli("extract", filing).lines if claim["type"] == "COMPETES_WITH"]
    assert {claim["object"]["name"] for claim in claims} == {"Dovrenne Gauges Corporation", "Halbrisk Meters, Inc."}
    assert claims[0].keys() >= {"source", "filer", "type", "subject", "object", "quote", "ended", "share"}
    assert claims[0]["subject"].keys() >= {"id", "name", "mention", "unnamed"}
    assert not FilingGraph().settings.home.joinpath("neo4j").exists()


def test_a_bad_file_fails_alone_and_the_rest_can_be_listed_and_removed(cli, empty, filing, tmp_path):
    assert "filingraph ingest FILES" in cli("status").out
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    loaded = cli(
        "ingest", filing, "broken.pdf", "--no-vectors", "--workers", 1, "--report", "job.json", "--json", code=1
    )
    assert loaded.lines == [json.loads((tmp_path / "job.json").read_text())]
    assert loaded.lines[0]["loaded"] == 1 and "Failed: broken.pdf" in loaded.err
    status = cli("status").out
    assert "10-K 1" in status and "Failed: broken.pdf" in status and "wait for `ingest`" in status
    assert [row["source"] for row in cli("status", "--documents", "--json").lines] == [filing.name]

    assert "--yes" in cli("remove", filing, code=2).err
    assert empty.status()["documents"] == 1
    cli("remove", filing, "broken.pdf", "--yes")
    assert (empty.status()["documents"], empty.status()["failed"]) == (0, [])


def test_corrections_change_answers_and_can_be_undone(cli, empty):
    load_suppliers(empty.store, "Tarnhollow Optics", "Tarnhollow Optics Europe")
    (pair,) = cli("entities", "--json").lines
    merged = cli("entities", "merge", pair["keep"], pair["other"], "--json").lines[0]
    assert cli("entities", "--json").out == ""
    assert len(cli("entities", "find", "tarn", "--json").lines) == 1
    cli("entities", "undo", merged["id"])
    assert len(cli("entities", "find", "tarn", "--json").lines) == 2

    assert "direction" in cli("entities", "reject", "Alderquill", "SUPPLIES", "Brixmoor Foundry", code=2).err
    cli("entities", "reject", "Brixmoor Foundry", "supplies", "ALDQ", "--by", "A. Reviewer")
    cli("entities", "add", "Wexcombe Glass", "SUPPLIES", "ALDQ", "--note", "Said at the investor day")
    assert suppliers(empty) == {"Tarnhollow", "Wexcombe"}
    decisions = cli("entities", "decisions", "--json").lines
    assert [decision["action"] for decision in decisions] == ["reject", "add"]
    assert decisions[0]["by"] == "A. Reviewer"


def test_a_backup_is_restored_only_with_consent(cli, empty):
    load_suppliers(empty.store)
    cli("db", "backup", "graph.zip")
    cli("db", "backup", "graph.zip", code=2)
    cli("entities", "reject", "Brixmoor Foundry", "SUPPLIES", "ALDQ")
    cli("db", "restore", "graph.zip", code=2)
    assert suppliers(empty) == set()
    cli("db", "restore", "graph.zip", "--yes")
    assert suppliers(empty) == {"Brixmoor"}


def test_db_stop_and_status_succeed_with_nothing_to_do(cli):
    assert cli("db", "stop", "--json").lines == [{"stopped": False}]
    assert cli("db").out == "Neo4j is not running.\n"

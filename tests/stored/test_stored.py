"""A home and a backup that each format version wrote, of the invented sample, must open whole. Never rebuild them."""

import zipfile
from pathlib import Path

import pytest

from filingraph import FilingGraph
from filingraph.kg.server import LocalServer

VERSIONS = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))


def assert_whole(graph):
    status = graph.status()
    assert (status["documents"], status["passages"], status["claims"], status["embedded"]) == (8, 33, 61, 21)
    assert graph.search("Where are the wafers made?", mode="vector")
    assert [decision["action"] for decision in graph.corrections().listed()] == ["add", "reject"]
    names = {entity.name.split()[0] for entity in graph.ask("Who are Velmora's suppliers?").entities}
    assert {"Kestrava", "Fennowick"} <= names and "Quarzell" not in names
    (paused,) = graph.reviews()
    assert graph.review(paused.id, "approve", by="tester").status == "answered"


@pytest.mark.parametrize("version", VERSIONS, ids=lambda path: path.name)
def test_a_stored_home_opens(version, tmp_path):
    with zipfile.ZipFile(version / "home.zip") as archive:
        archive.extractall(tmp_path)
    with FilingGraph(home=tmp_path) as graph:
        try:
            assert_whole(graph)
        finally:
            LocalServer(graph.settings).stop()


@pytest.mark.parametrize("version", VERSIONS, ids=lambda path: path.name)
def test_a_stored_backup_restores(version, store):
    with FilingGraph(store.settings) as graph:
        graph.restore(version / "backup.zip")
        assert_whole(graph)

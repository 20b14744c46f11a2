import json
from dataclasses import dataclass

import pytest

from filingraph import FilingGraph
from filingraph.app.cli import run

from support.graphs import environment
from support.interfaces import small_edgar


def _opened(store, monkeypatch):
    for name, value in environment(store.settings).items():
        if name.startswith(("NEO4J_", "FILINGRAPH_")):
            monkeypatch.setenv(name, value)
    monkeypatch.setenv("FILINGRAPH_BENCHMARK", store.settings.benchmark)
    return FilingGraph()


@pytest.fixture
def sample(sample_store, monkeypatch):
    """The sample's graph. The environment points at it, so commands and child processes use it too."""
    with _opened(sample_store, monkeypatch) as graph:
        yield graph


@pytest.fixture
def empty(store, monkeypatch):
    """Likewise, an empty graph to write to."""
    with _opened(store, monkeypatch) as graph:
        yield graph


@pytest.fixture
def edgar(monkeypatch, tmp_path):
    """Points graphs that are opened from now on at a local stand-in for EDGAR, with a cache of their own for it."""
    (cache := tmp_path / "cache").mkdir()
    for download in FilingGraph().settings.cache.glob("*"):
        if download.name != "edgar":
            (cache / download.name).symlink_to(download)
    monkeypatch.setenv("FILINGRAPH_CACHE", str(cache))
    with small_edgar() as url:
        monkeypatch.setenv("FILINGRAPH_EDGAR_URL", url)
        monkeypatch.setenv("FILINGRAPH_EDGAR_DATA_URL", url)
        monkeypatch.setenv("FILINGRAPH_EDGAR_IDENTITY", "Sample Analyst analyst@example.com")
        yield


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("UV_RUN_RECURSION_DEPTH", raising=False)

    def invoke(*arguments, code=0):
        outcome = Outcome(run(list(map(str, arguments))), *capsys.readouterr())
        assert outcome.code == code, outcome.err
        return outcome

    return invoke

import json
from dataclasses import dataclass

import pytest

from filingraph import FilingGraph
from filingraph.app.cli import run

from support.graphs import environment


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

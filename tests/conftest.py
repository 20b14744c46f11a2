"""Community has one database, so the fixtures take turns with it, and tests are ordered to load each graph once."""

import os

import pytest
from hypothesis import HealthCheck, settings

from filingraph.kg import schema
from filingraph.kg.store import Store
from filingraph.settings import load_settings

from support.graphs import SHARED_DATA, shared_server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

GRAPHS = ("store", "sample_store", "labelled_store", "research_store")
RESEARCH = (
    *(f"filings/8-k/{ticker}_*" for ticker in ("nvda", "amd", "mu")),
    *("filings/10-q/nvda_10-q_202[456]*", "filings/10-q/amd_10-q_2025*", "filings/10-q/mu_*"),
    *("filings/10-k/nvda_10-k_2026*", "filings/10-k/mu_*", "filings/submission/nvda_8-k*"),
    *("labelled/nvda_10-k_202[45]*", "labelled/amd_10-k_2025*"),
    *("prices/*/*NV*", "prices/*/nvda*", "prices/*/spy*", "prices/*/SPY*", "prices/yfinance-multirow/*"),
    *("consensus/*/*", "transcripts/motley-fool/*", "holdings/etf/SOXX*"),
)


def pytest_configure(config):
    # No test may reach the user's own server, home or accounts.
    for name in list(os.environ):
        if name.startswith(("NEO4J_", "FILINGRAPH_")) and name != "FILINGRAPH_CACHE":
            del os.environ[name]
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "shared_data" in item.fixturenames:
            item.add_marker("real_filings")
    items.sort(key=lambda item: max((n for n, name in enumerate(GRAPHS) if name in item.fixturenames), default=-1))


@pytest.fixture(autouse=True)
def isolated_home(tmp_path, monkeypatch):
    monkeypatch.setenv("FILINGRAPH_HOME", str(tmp_path / "default-home"))


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the real filings (../shared/data) are not here")
    return SHARED_DATA


class Database:
    def __init__(self, connection):
        self.connection = connection
        self.holding = None

    def open(self, home, graph, load=None, **settings):
        """A store with a home of its own, on a database that holds `graph`."""
        from filingraph.ingestion.batch import ingest

        server = self.connection
        login = {"neo4j_uri": server.uri, "neo4j_username": server.username, "neo4j_password": server.password}
        store = Store(load_settings(home=home, **login, **settings))
        if graph is None or self.holding != graph:
            self.holding = None
            schema.clear(store)
            if load:
                assert ingest(store, **load).failed == []
            self.holding = graph
        return store


@pytest.fixture(scope="session")
def database(tmp_path_factory):
    with shared_server(tmp_path_factory.mktemp("server")) as connection:
        yield Database(connection)


@pytest.fixture
def store(database, tmp_path):
    """An empty graph."""
    with database.open(tmp_path / "home", None) as opened:
        yield opened


@pytest.fixture
def sample_store(database, tmp_path):
    """The invented sample. Do not write to it, nor to the two below."""
    from filingraph.ingestion import sample

    with database.open(tmp_path / "home", "sample", {"paths": sample.paths()}, benchmark=sample.BENCHMARK) as opened:
        yield opened


@pytest.fixture
def labelled_store(database, shared_data, tmp_path):
    load = {"manifest": shared_data / "labelled" / "manifest.csv"}
    with database.open(tmp_path / "home", "labelled", load) as opened:
        yield opened


@pytest.fixture
def research_store(database, shared_data, tmp_path):
    """NVIDIA's, AMD's and Micron's recent reports and releases, with calls, prices and consensus."""
    paths = sorted({path for pattern in RESEARCH for path in shared_data.glob(pattern)})
    with database.open(tmp_path / "home", "research", {"paths": paths}) as opened:
        yield opened

"""The Neo4j server that a test run shares, and canonical dumps of a graph."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from filingraph.downloads import cached
from filingraph.kg import backup, distribution
from filingraph.kg.schema import NODE_LABELS
from filingraph.kg.server import Connection, LocalServer
from filingraph.settings import load_settings

SHARED_DATA = Path(__file__).parents[3] / "shared" / "data"


def oldest_distribution(settings):
    """Neo4j 5.26, on the Java 17 or 21 that is on the PATH."""
    listing = Path(__file__).with_name("neo4j-5.26-jars.tsv")
    jars = cached(settings.cache / "neo4j-5.26", "Neo4j 5.26", lambda to: distribution.fetch_jars(listing, to, None))
    return distribution.Distribution(
        Path(shutil.which("java")),
        jars,
        main="org.neo4j.server.CommunityEntryPoint",
        flags=(),
        settings=("internal.dbms.bolt.netty_server_shutdown_quiet_period=0",),
    )


def docker_runs():
    import docker

    try:
        return docker.from_env().ping()
    except docker.errors.DockerException:
        return False


@contextmanager
def shared_server(home):
    """A container where Docker runs, else a local server. TEST_NEO4J=5.26 picks the oldest supported version."""
    oldest = os.environ.get("TEST_NEO4J") == "5.26"
    if docker_runs():
        from testcontainers.neo4j import Neo4jContainer

        container = Neo4jContainer(f"neo4j:{'5.26' if oldest else distribution.VERSION}-community")
        for setting in ("dbms_usage__report_enabled", "client_allow__telemetry"):
            container.with_env(f"NEO4J_{setting}", "false")
        for setting in () if oldest else ("dbms_fleet__manager_enabled", "server_fleet__discovery_enabled"):
            container.with_env(f"NEO4J_{setting}", "false")
        with container:
            yield Connection(container.get_connection_url(), container.username, container.password)
        return
    settings = load_settings(home=home, idle_seconds=300)
    server = LocalServer(settings, oldest_distribution(settings) if oldest else None)
    try:
        yield server.start()
    finally:
        server.stop()


def environment(settings):
    """The variables that point a child process at this store."""
    return os.environ | {
        "FILINGRAPH_HOME": str(settings.home),
        "NEO4J_URI": settings.neo4j_uri,
        "NEO4J_USERNAME": settings.neo4j_username,
        "NEO4J_PASSWORD": settings.neo4j_password.get_secret_value(),
    }


def dump(store, leave_out=("Input",)):
    """Every node and relationship in a fixed order, without vectors."""
    found = {}
    for label in NODE_LABELS:
        if label not in leave_out:
            for node in backup.rows(store, "nodes", label):
                found[label, node["id"]] = {k: v for k, v in node.items() if k not in ("embedding", "embedded")}
            for node in backup.rows(store, "relationships", label):
                found[label, node["id"], "out"] = sorted(node["out"], key=lambda rel: rel[:3])
    return found

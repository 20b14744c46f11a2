"""Stops a home's server once it has had no client for a while. Neo4j has no such setting of its own."""

import sys
import time
from contextlib import suppress

import neo4j

from filingraph.cypher import statement
from filingraph.errors import DatabaseError
from filingraph.kg.server import LocalServer
from filingraph.settings import load_settings


def _connections(server: LocalServer) -> list[int]:
    """The serial numbers of the open connections, this one's included."""
    with server.connection().driver() as driver, driver.session(database="neo4j") as session:
        return [int(row["id"].rpartition("-")[2]) for row in session.run(statement("store/schema", "connections"))]


def watch(server: LocalServer, idle_seconds: float) -> None:
    with server.lock():  # held until the server is ready, which is when being idle can begin
        process = server.process()
    used, serial = time.monotonic(), -1
    while process is not None and server.process() == process:
        time.sleep(min(20, idle_seconds / 4))
        with suppress(neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError, DatabaseError):
            serials = _connections(server)
            # A gap in the serial numbers is a client that came and went between two looks.
            if serials != [serial + 1]:
                used = time.monotonic()
            serial = max(serials)
        if time.monotonic() - used > idle_seconds and server.process() == process:
            server.stop()


if __name__ == "__main__":
    watch(LocalServer(load_settings(home=sys.argv[1])), float(sys.argv[2]))

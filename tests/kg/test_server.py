"""One home's own server, through its whole life. Each start takes seconds, so this is one story."""

import os
import socket
import stat
import subprocess
import sys
import time

import psutil
import pytest

from filingraph.errors import DatabaseError
from filingraph.kg import catalog, writer
from filingraph.kg.server import LocalServer
from filingraph.kg.store import Store
from filingraph.settings import load_settings

from support.invented import ALDER, document


@pytest.fixture
def server(tmp_path):
    server = LocalServer(load_settings(home=tmp_path / "a home", idle_seconds=4))
    yield server
    server.stop()


def test_the_life_of_a_local_server(server):
    assert server.stop() is False

    # A stale pid that is now another program's, a remembered port that is taken, and two commands at once.
    server.folder.mkdir(parents=True)
    (server.folder / "pid").write_text(str(os.getpid()))
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        taken = squatter.getsockname()[1]
        (server.folder / "port").write_text(str(taken))
        command = [sys.executable, "-m", "filingraph.app.cli", "status", "--home", server.settings.home]
        racers = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(2)]
        assert sum(racer.communicate()[1].count("Starting Neo4j") for racer in racers) == 1
        assert [racer.returncode for racer in racers] == [0, 0]

    with Store(server.settings) as store:
        process = server.process()
        (listening,) = [c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN or not c.raddr]
        assert listening.ip.endswith("127.0.0.1") and listening.port != taken
        assert store.connection.password not in " ".join(process.cmdline())
        assert os.name == "nt" or stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
        writer.write(store, [document(ALDER)])

        server.password_file.write_text("wrong")
        with pytest.raises(DatabaseError, match="delete that file"):
            Store(server.settings)
        server.password_file.unlink()

        # Killed under an open store: the next query starts it again, on the same port, with nothing lost.
        process.kill()
        while server.process():
            time.sleep(0.05)
        assert catalog.status(store)["documents"] == 1
        assert server.uri.endswith(f":{listening.port}")

        time.sleep(6)
        assert server.process(), "an open connection keeps it up"

    deadline = time.monotonic() + 60
    while server.process() and time.monotonic() < deadline:
        time.sleep(0.2)
    assert server.process() is None

"""The local Neo4j server of one home: started when first needed, and left up between commands."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import neo4j
import psutil
from filelock import FileLock

from filingraph.errors import DatabaseError
from filingraph.kg.distribution import Distribution, pinned
from filingraph.settings import Settings

START_SECONDS = 180
OPEN_SECONDS = 30
STOP_SECONDS = 60
JAVA_OPTIONS = (
    "-XX:+UseParallelGC",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:ReservedCodeCacheSize=240m",  # Java's usual size. With one compiler it would take 48 MB, which Neo4j fills.
    # With few cores, Java's optimising compiler takes more from an ingest than it gives back.
    # The quick one is then called sooner, as a person's questions are too few to warm the server up.
    *(["-XX:TieredStopAtLevel=1", "-XX:CompileThresholdScaling=0.1"] if (os.cpu_count() or 1) <= 4 else []),
)
CONFIGURATION = """\
# Written again at every start.
server.default_listen_address=127.0.0.1
server.bolt.enabled=true
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.https.enabled=false
dbms.security.auth_enabled=true
server.memory.pagecache.size=512m
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
# A full disk tears the log's last transaction, which was never confirmed. Cut it off instead of refusing to start.
internal.dbms.tx_log.fail_on_corrupted_log_files=false
dbms.security.allow_csv_import_from_file_urls=false
internal.dbms.cypher_ip_blocklist=0.0.0.0/0,::/0
# One plan for a statement, whatever the lengths of its lists.
internal.cypher.use_parameter_size=false
dbms.usage_report.enabled=false
client.allow_telemetry=false
"""


@dataclass(frozen=True, slots=True)
class Connection:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str = "neo4j"

    def driver(self) -> neo4j.Driver:
        return neo4j.GraphDatabase.driver(
            self.uri,
            auth=(self.username, self.password),
            telemetry_disabled=True,
            notifications_min_severity="OFF",
            connection_timeout=15,
        )


def _write_private(path: Path, text: str) -> None:
    draft = path.with_suffix(".draft")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
        file.write(text)
    draft.replace(path)


def _free_port(wanted: int) -> int:
    for port in (wanted, 0):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)) as probe:
            return int(probe.getsockname()[1])
    raise DatabaseError("No port is free on 127.0.0.1 for Neo4j.")


def _detach(command: list[str], log: Path) -> "subprocess.Popen[bytes]":
    """Start a process that outlives this one and its Ctrl-C."""
    flags = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    with log.open("wb") as out:
        return subprocess.Popen(
            command,
            cwd=log.parent,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=out,
            start_new_session=True,
            creationflags=flags,
        )


class LocalServer:
    def __init__(self, settings: Settings, distribution: Distribution | None = None) -> None:
        self.settings = settings
        self.folder = settings.home.resolve() / "neo4j"
        self.password_file = self.folder / "password"
        self._distribution = distribution
        self._home_option = f"--home-dir={self.folder}"

    def _number(self, file: str) -> int:
        try:
            return int((self.folder / file).read_text())
        except (OSError, ValueError):
            return 0

    def lock(self) -> FileLock:
        try:
            self.settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise DatabaseError(f"Cannot use {self.settings.home} as a home: {error.strerror}.") from error
        return FileLock(self.folder / "lock")

    def process(self) -> psutil.Process | None:
        """This home's server, if it runs. A stale pid that another program now has does not count."""
        with suppress(psutil.Error):
            if (pid := self._number("pid")) and self._home_option in (process := psutil.Process(pid)).cmdline():
                return process
        return None

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self._number('port')}"

    def connection(self) -> Connection:
        try:
            return Connection(self.uri, "neo4j", self.password_file.read_text().strip())
        except OSError as error:
            raise DatabaseError(self.lost_password()) from error

    def lost_password(self) -> str:
        return (
            f"{self.password_file} does not hold the local Neo4j's password. Run `filingraph db stop` and delete that "
            "file: the next start sets a new password and keeps the graph."
        )

    def disk_is_full(self) -> bool:
        return shutil.disk_usage(self.folder).free < 2**20

    def full_disk(self) -> str:
        return f"The disk that holds {self.settings.home} is full. Free some space, and run the command again."

    def status(self) -> dict[str, Any]:
        process = self.process()
        return {
            "running": process is not None,
            "pid": process and process.pid,
            "uri": self.uri if self._number("port") else None,
            "username": "neo4j",
            "password_file": str(self.password_file),
        }

    def start(self) -> Connection:
        """Return once the server answers queries, starting it if it does not run."""
        with self.lock():
            process = self.process()
            if process is None and self.disk_is_full():
                raise DatabaseError(self.full_disk())
            process = process or self._launch()
            if self._number("ready") != process.pid:
                self._await(process)
            return self.connection()

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        if not self.folder.is_dir():
            return False
        with self.lock():
            process = self.process()
            if process is None:
                return False
            with suppress(psutil.NoSuchProcess):
                process.terminate()
                deadline = time.monotonic() + STOP_SECONDS
                while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(0.05)
            return True

    def _launch(self) -> psutil.Process:
        distribution = self._distribution or pinned(self.settings)
        port = _free_port(self._number("port"))
        (self.folder / "conf").mkdir(exist_ok=True)
        (self.folder / "conf" / "neo4j.conf").write_text(
            CONFIGURATION.format(port=port) + "\n".join(distribution.settings) + "\n"
        )
        (self.folder / "port").write_text(str(port))
        (self.folder / "ready").unlink(missing_ok=True)
        if not self.password_file.exists():
            self._set_password(distribution)
        print("Starting Neo4j", file=sys.stderr)
        command = distribution.command(f"-Xmx{self.settings.heap}", *JAVA_OPTIONS)
        options = [self._home_option, f"--config-dir={self.folder / 'conf'}", "--console-mode"]
        pid = _detach([*command, distribution.main, *options], self.folder / "server.log").pid
        (self.folder / "pid").write_text(str(pid))
        watch = ["-m", "filingraph.kg.watchdog", str(self.settings.home), str(self.settings.idle_seconds)]
        _detach([sys.executable, *watch], self.folder / "watchdog.log")
        return psutil.Process(pid)

    def _set_password(self, distribution: Distribution) -> None:
        # Users live in the system database, which Neo4j rebuilds. The graph is in the other one.
        for stale in ("dbms/auth.ini", "databases/system", "transactions/system"):
            path = self.folder / "data" / stale
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        password = secrets.token_hex(24)
        arguments = self.folder / "arguments"  # a file, so that the password is in no process list
        _write_private(arguments, f"org.neo4j.cli.AdminTool dbms set-initial-password {password}")
        try:
            done = subprocess.run(
                [*distribution.command("-XX:TieredStopAtLevel=1"), f"@{arguments}"],
                env=os.environ | {"NEO4J_HOME": str(self.folder), "NEO4J_CONF": str(self.folder / "conf")},
                capture_output=True,
                text=True,
            )
        finally:
            arguments.unlink()
        if done.returncode:
            cause = (done.stderr or done.stdout).replace(password, "…").strip().partition("\n")[0]
            raise DatabaseError(f"Neo4j's password could not be set: {cause}")
        _write_private(self.password_file, password)

    def _await(self, process: psutil.Process) -> None:
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline and process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            try:
                with self.connection().driver() as driver, driver.session(database="neo4j") as session:
                    session.run("MATCH (n) RETURN 1 LIMIT 1").consume()
            except neo4j.exceptions.AuthError as error:
                raise DatabaseError(self.lost_password()) from error
            except neo4j.exceptions.Neo4jError:
                # The server answers only after it has tried to open the database, so that has most likely failed.
                deadline = min(deadline, time.monotonic() + OPEN_SECONDS)
                time.sleep(0.5)
            except neo4j.exceptions.DriverError:
                time.sleep(0.1)
            else:
                (self.folder / "ready").write_text(str(process.pid))
                return
        with suppress(psutil.NoSuchProcess):
            process.kill()  # so that the next command starts afresh
        if self.disk_is_full():
            raise DatabaseError(self.full_disk())
        log = self.folder / "server.log"
        causes = [
            line for line in log.read_text(errors="replace").splitlines() if "Caused by" in line or "rror" in line
        ]
        raise DatabaseError(f"Neo4j did not start{': ' + causes[-1][:300] if causes else ''}. See {log} and logs/.")

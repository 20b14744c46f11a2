"""The recorded runs and their checkpoints, in one SQLite file, with a lock for each run in progress."""

import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filingraph.agent.records import Run
from filingraph.agent.reply import Reply
from filingraph.errors import FilingraphError, InputError, NotFoundError

if TYPE_CHECKING:
    from filelock import BaseFileLock

MOST_FINISHED = 500

_TABLE = "CREATE TABLE IF NOT EXISTS runs (id TEXT PRIMARY KEY, status TEXT NOT NULL, record TEXT NOT NULL, reply TEXT)"
_SAVE = (
    "INSERT INTO runs VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
    "SET status = excluded.status, record = excluded.record, reply = coalesce(excluded.reply, reply)"
)
_PRUNE = (
    "DELETE FROM runs WHERE rowid IN "
    "(SELECT rowid FROM runs WHERE status IN ('sent', 'rejected') ORDER BY rowid DESC LIMIT -1 OFFSET ?)"
)
_HOW_TO_LIST = "`filingraph review list` shows the runs that wait."


class Runs:
    """Nothing is created on disk until a run is recorded."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._path = home / "runs.sqlite"
        self._held: dict[str, BaseFileLock] = {}
        self._creating = threading.Lock()

    def connect(self) -> sqlite3.Connection:
        with self._creating:
            if not self._path.exists():
                self._create()
        return sqlite3.connect(self._path, timeout=30, check_same_thread=False)

    def save(self, run: Run, reply: Reply | None = None) -> None:
        with self._transaction() as connection:
            connection.execute(_SAVE, (run.id, run.status, run.model_dump_json(), reply and reply.model_dump_json()))

    def get(self, prefix: str) -> Run:
        prefix = prefix.strip().lower()
        found = self._select("id GLOB ?", f"{prefix}*") if re.fullmatch(r"[0-9a-f]+", prefix) else []
        if not found:
            raise NotFoundError(f"No run {prefix!r} is recorded in {self._home}. {_HOW_TO_LIST}")
        if len(found) > 1:
            raise InputError(f"{len(found)} runs begin with {prefix!r}. Give more of the id.")
        return found[0]

    def waiting(self) -> list[Run]:
        found = [run for run in self._select("status IN (?, ?)", "paused", "running") if run.status != "running"]
        return sorted(found, key=lambda run: run.started, reverse=True)

    def reply(self, run: Run) -> Reply:
        with self._transaction() as connection:
            (text,) = connection.execute("SELECT reply FROM runs WHERE id = ?", (run.id,)).fetchone()
        if text is None:
            raise InputError(f"Run {run.id} has no draft yet. If it was interrupted, `review retry` finishes it.")
        return Reply.model_validate_json(text)

    def hold(self, run: str) -> None:
        """Become the one worker on a run. The system frees the lock if this process dies."""
        if not (lock := self._try_lock(run, wait=0.25)):  # long enough to outlast a look at the run's status
            raise InputError(f"Someone else is working on run {run}. `filingraph trace {run}` shows how it ends.")
        self._held[run] = lock

    def holds(self, run: str) -> bool:
        return run in self._held

    def release(self, run: str) -> None:
        if lock := self._held.pop(run, None):
            lock.release()

    def finish(self, run: Run, reply: Reply) -> None:
        """Record a run's end, and forget the oldest finished ones. Runs that wait are kept, and so is every report."""
        with self._transaction() as connection:
            connection.execute(_PRUNE, (MOST_FINISHED - 1,))
        self.save(run, reply)
        self.release(run.id)
        with suppress(OSError):  # whoever locks it next reads that the run is over
            (self._home / "locks" / run.id).unlink()

    def _create(self) -> None:
        """Whole or not at all, since SQLite does not wait for another process that is changing the journal mode."""
        from filelock import FileLock

        self._home.mkdir(parents=True, exist_ok=True)
        with FileLock(self._home / "locks" / "runs"):
            if not self._path.exists():
                new = self._path.with_suffix(".new")
                new.touch(mode=0o600)  # questions reveal positions
                with closing(sqlite3.connect(new)) as connection:
                    connection.executescript(f"PRAGMA journal_mode=WAL; {_TABLE};")
                new.replace(self._path)

    def _try_lock(self, run: str, wait: float = 0) -> "BaseFileLock | None":
        from filelock import FileLock, Timeout

        lock = FileLock(self._home / "locks" / run, thread_local=False)
        try:
            lock.acquire(timeout=wait)
        except Timeout:
            return None
        return lock

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(self.connect()) as connection, connection:
                yield connection
        except (sqlite3.Error, OSError) as error:
            raise FilingraphError(f"{self._path} cannot be used ({error}). Check the disk and the file.") from error

    def _select(self, where: str, *values: str) -> list[Run]:
        if not self._path.exists():
            return []
        with self._transaction() as connection:
            rows = connection.execute(f"SELECT record FROM runs WHERE {where}", values).fetchall()
        return [self._noticing_death(Run.model_validate_json(record)) for (record,) in rows]

    def _noticing_death(self, run: Run) -> Run:
        if run.status == "running" and (lock := self._try_lock(run.id)):
            try:
                run = self.get(run.id)  # it may have ended between the read and the lock
            finally:
                lock.release()
            if run.status == "running":
                run.status, run.reasons = "interrupted", ["The run stopped before it ended. Retry resumes it."]
        return run

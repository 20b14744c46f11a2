"""Loads that run behind the page, one at a time."""

import logging
import threading
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from typing import Literal

from pydantic import BaseModel, Field

from filingraph.app.facade import Progress
from filingraph.errors import FilingraphError, InputError
from filingraph.ingestion.batch import Report

MAX_JOBS = 20  # remembered, and so also the most that can wait


class Job(BaseModel):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex[:12])
    what: str
    state: Literal["waiting", "running", "finished", "failed"] = "waiting"
    stage: str = ""
    done: int = 0
    total: int = 0
    report: Report | None = None
    error: str | None = None

    def advance(self, stage: str, done: int, total: int) -> None:
        self.stage, self.done, self.total = stage, done, total


class Jobs:
    def __init__(self) -> None:
        self._jobs: deque[Job] = deque()
        self._listing = threading.Lock()
        self._turn = threading.Lock()

    def listed(self) -> list[Job]:
        """Newest first."""
        with self._listing:
            return list(reversed(self._jobs))

    def submit(self, what: str, work: Callable[[Progress], Report], cleanup: ExitStack | None = None) -> Job:
        """Queue `work`, and take over `cleanup` to close when it ends."""
        job = Job(what=what)
        with self._listing:
            if len(self._jobs) == MAX_JOBS:
                ended = next((old for old in self._jobs if old.state in ("finished", "failed")), None)
                if ended is None:
                    raise InputError(f"{MAX_JOBS} loads are waiting already. Try again when one has finished.")
                self._jobs.remove(ended)
            self._jobs.append(job)
        # A daemon, so that Ctrl-C need not wait: a document is loaded whole or not at all.
        owned = cleanup.pop_all() if cleanup else ExitStack()
        threading.Thread(target=self._run, args=(job, work, owned), daemon=True).start()
        return job

    def _run(self, job: Job, work: Callable[[Progress], Report], cleanup: ExitStack) -> None:
        with self._turn:
            job.state = "running"
            try:
                with cleanup:
                    job.report = work(job.advance)
            except FilingraphError as error:
                job.error = str(error)
            except Exception:
                logging.getLogger(__name__).exception("A load failed")
                job.error = "The load met an error that it did not expect. The server's terminal has the details."
            job.state = "failed" if job.error else "finished"

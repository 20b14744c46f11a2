"""Where the work runs: in this process, in local processes, or on a Dask cluster."""

import gc
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, Self, TypeVar

from filingraph.errors import InputError

Tag = TypeVar("Tag")
Value = TypeVar("Value")
Out = TypeVar("Out")

TASKS_AHEAD = 3  # for each worker: enough to keep it busy while the writer commits
IDLE_SECONDS = 20  # after which a process exits, so that none outlives an ingest that was killed


class WorkerDied(Exception):
    """A task's process crashed or ran out of memory, also when the task ran alone."""


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops its workers
    gc.set_threshold(100_000)  # reading makes many small objects and few cycles


class Workers:
    def __init__(self, count: int | None = None, scheduler: str | None = None) -> None:
        import loky

        self._cleanup = ExitStack()
        self._pool: Any = None
        self._cluster: Executor | None = None
        self._crashes: tuple[type[BaseException], ...] = (BrokenExecutor,)
        self.count = count or loky.cpu_count()
        if scheduler:
            self._join(scheduler)

    @property
    def remote(self) -> bool:
        return self._cluster is not None

    def _join(self, scheduler: str) -> None:
        try:
            from distributed import Client, KilledWorker
        except ImportError as error:
            raise InputError("A scheduler needs Dask: install Filingraph's `cluster` extra.") from error
        try:
            client = self._cleanup.enter_context(Client(scheduler, timeout=15, set_as_default=False))
            client.wait_for_workers(1, timeout=60)
        except (OSError, ValueError) as error:
            self._cleanup.close()
            raise InputError(f"No Dask scheduler with workers answers at {scheduler}: {error}") from error
        self.count = sum(client.nthreads().values())
        self._cluster = client.get_executor(pure=False)
        self._crashes = (KilledWorker,)

    def _processes(self) -> Executor:
        import loky

        if self._pool is None:
            self._pool = loky.ProcessPoolExecutor(
                self.count, timeout=IDLE_SECONDS, initializer=_prepare_process, env={"OPENBLAS_NUM_THREADS": "1"}
            )
        executor: Executor = self._pool
        return executor

    def _stop_processes(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
            self._pool = None

    def map(
        self, function: Callable[[Value], Out], tasks: Iterable[tuple[Tag, Value]], *, threads: int | None = None
    ) -> Iterator[tuple[Tag, Out | WorkerDied]]:
        """Results in order, with a bounded number of tasks in flight.

        `threads` is for work that releases the GIL, or is too little to start processes for. A cluster ignores it.
        """
        local = ThreadPoolExecutor(threads) if threads and not self.remote else None

        def submit(value: Value) -> "Future[Out]":
            try:
                return (local or self._cluster or self._processes()).submit(function, value)
            except BrokenExecutor as error:
                failed: Future[Out] = Future()
                failed.set_exception(error)
                return failed

        def finish(tag: Tag, value: Value, future: "Future[Out]") -> tuple[Tag, Out | WorkerDied]:
            for last in (False, True):
                try:
                    return tag, future.result()
                except self._crashes:
                    # A crash fails every task in flight. Each is tried once more, alone, to find the one at fault.
                    self._stop_processes()
                    future = future if last else submit(value)
            return tag, WorkerDied()

        flying: deque[tuple[Tag, Value, Future[Out]]] = deque()
        try:
            for tag, value in tasks:
                flying.append((tag, value, submit(value)))
                if len(flying) > TASKS_AHEAD * self.count:
                    yield finish(*flying.popleft())
            while flying:
                yield finish(*flying.popleft())
        finally:
            if local:
                local.shutdown(wait=False, cancel_futures=True)
            self._stop_processes()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_processes()
        self._cleanup.close()

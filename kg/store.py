"""The connection to Neo4j: the local server's or the user's own."""

import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeVar

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from filingraph.cypher import statement
from filingraph.errors import DatabaseError, raise_interrupt_behind
from filingraph.kg import schema
from filingraph.kg.server import Connection, LocalServer
from filingraph.settings import Settings

if TYPE_CHECKING:
    from filingraph.embedder import Embedder

Row = dict[str, Any]
T = TypeVar("T")

_COMMITTING = "committing:"
_readings: ContextVar[dict["Store", "_Reading"]] = ContextVar("readings")
logging.getLogger("neo4j").addHandler(logging.NullHandler())  # failures and warnings are reported once, by us


@dataclass(slots=True)
class _Reading:
    state: Row  # that a `steady` read began in
    confirmed: bool = False  # its latest query found the generation unchanged


class Transaction:
    """A write transaction. It runs the named statements of cypher/store/, as "file.name"."""

    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        file, _, name = name.partition(".")
        return [_plain(row) for row in self._transaction.run(statement(f"store/{file}", name), parameters)]

    def each(self, name: str, rows: Any, /, **parameters: Any) -> list[Any]:
        """Run a statement that unwinds `$rows`, if there are any. Returns its column `found`."""
        rows = list(rows)
        return [row["found"] for row in self.run(name, rows=rows, **parameters)] if rows else []


class Store:
    """Connects at once, starting the home's server if need be. Safe to share between threads."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._server = None if settings.neo4j_uri else LocalServer(settings)
        self._reconnecting = threading.Lock()
        self._last_state: Row = {}
        self._connect()
        try:
            schema.prepare(self)
        except BaseException:
            self.close()
            raise

    def _connect(self) -> None:
        settings = self.settings
        if self._server:
            self.connection = self._server.start()
            self._process = self._server.process()
        else:
            password = settings.neo4j_password.get_secret_value() if settings.neo4j_password else ""
            self.connection = Connection(
                settings.neo4j_uri or "", settings.neo4j_username, password, settings.neo4j_database
            )
        try:
            self._driver = self.connection.driver()
        except (ConfigurationError, ValueError):
            raise DatabaseError(
                "NEO4J_URI must look like bolt://host:7687 or neo4j+s://host, with no user or password in it."
            ) from None  # the driver's message repeats the address

    def using(self, work: Callable[[neo4j.Session], T], access: str = neo4j.READ_ACCESS, **options: Any) -> T:
        """Do `work` in a session. If the connection is lost it is done once more, so it must be safe to repeat."""
        try:
            driver = self._driver
            try:
                return self._attempt(work, access, options)
            except (ServiceUnavailable, SessionExpired, Neo4jError) as error:
                stuck = isinstance(error, Neo4jError)
                if stuck and not (self._server and _needs_restart(error) and not self._server.disk_is_full()):
                    raise
                with self._reconnecting:
                    if self._driver is driver:
                        if stuck and self._server and self._server.process() == self._process:
                            self._server.stop()
                        self._connect()
                        driver.close()
                return self._attempt(work, access, options)
        except AuthError as error:
            raise DatabaseError(
                self._server.lost_password()
                if self._server
                else f"Neo4j at {self.connection.uri} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except DriverError as error:
            step = "Run the command again." if self._server else "Check NEO4J_URI, and that the server runs."
            raise DatabaseError(f"Neo4j at {self.connection.uri} cannot be reached. {step}") from error
        except Neo4jError as error:
            raise DatabaseError(self._explain(error)) from error

    def _attempt(self, work: Callable[[neo4j.Session], T], access: str, options: Row) -> T:
        # Bookmarks make a cluster's readers wait for our own writes.
        bookmarks = None if self._server else self._driver.execute_query_bookmark_manager
        session = self._driver.session(
            database=self.connection.database,
            default_access_mode=access,
            bookmark_manager=bookmarks,
            fetch_size=5000,
            **options,
        )
        try:
            with session:
                return work(session)
        except Exception as error:
            raise_interrupt_behind(error)
            raise

    def _explain(self, error: Neo4jError) -> str:
        if self._server and self._server.disk_is_full():
            return self._server.full_disk()
        return "Neo4j: " + (error.message or type(error).__name__).partition("\n")[0]

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        """The rows of one of our own queries. Nodes and relationships come as dicts of their properties.

        A query that reads the `generation` last, and returns it under that name, saves `steady` a round trip.
        """
        rows = self.using(lambda session: [_plain(row) for row in session.run(query, parameters)])
        if reading := _readings.get({}).get(self):
            reading.confirmed = bool(rows) and rows[-1].get("generation", "") == reading.state.get("generation")
        return rows

    def execute(self, query: str, /, **parameters: Any) -> None:
        """Run a statement that cannot share a transaction: a schema change, or one that commits in batches."""
        self.using(lambda session: session.run(query, parameters).consume(), neo4j.WRITE_ACCESS)

    def transact(self, work: Callable[[Transaction], T]) -> T:
        """Do `work` whole or not at all, as the only writer: every process queues on the same node's lock."""
        generation = _COMMITTING + secrets.token_hex(8)

        def locked(session: neo4j.Session) -> T:
            with session.begin_transaction() as inner:
                transaction = Transaction(inner)
                transaction.run("schema.lock")
                result = work(transaction)
                self.execute(statement("store/schema", "set_generation"), generation=generation)
                return result

        result = self.using(locked, neo4j.WRITE_ACCESS)
        self.execute(statement("store/schema", "end_generation"), generation=generation)
        return result

    def between_writes(self, work: Callable[[], T]) -> T:
        """Do `work` while the writers wait. Their lock is taken by a transaction that is rolled back."""

        def locked(session: neo4j.Session) -> T:
            with closing(session.begin_transaction()) as inner:
                Transaction(inner).run("schema.lock")
                return work()

        return self.using(locked, neo4j.WRITE_ACCESS)

    def steady(self, work: Callable[[], T]) -> T:
        """Read one state of the graph, in any number of queries. `work` must be safe to repeat.

        Neo4j lets a reader see a commit half applied, so a writer changes the generation before and after each commit.
        Reading that overlapped one is done again, between two writes.
        """
        if self in _readings.get({}):
            return work()

        def within(reading: _Reading) -> T:
            token = _readings.set({self: reading})
            try:
                return work()
            finally:
                _readings.reset(token)

        for _ in range(2):
            reading = _Reading(self._last_state)  # if that still holds afterwards, it held throughout
            if reading.state.get("generation", "").startswith(_COMMITTING):
                self.state()
                continue
            try:
                result = within(reading)
            except Exception:
                if self.state() == reading.state:
                    raise
            else:
                if reading.confirmed or self.state() == reading.state:
                    return result
        return self.between_writes(lambda: within(_Reading(self.state())))

    def state(self, *, even_if_partial: bool = False) -> Row:
        """The schema version, the generation and the embedding model. Empty before the first migration."""
        if reading := _readings.get({}).get(self):
            return reading.state
        state = {k: v for row in self.read(statement("store/schema", "state")) for k, v in row["state"].items()}
        self._last_state = {"generation": _COMMITTING} if state.get("restoring") else state
        if state.get("restoring") and not even_if_partial:
            raise DatabaseError(
                f"The restore of {state['restoring']} has not finished. If it is not running, run `db restore` again."
            )
        return state

    def generation(self) -> str:
        """A token that changes with every write. Inside `steady` it costs no query, and may key a cache."""
        return str(self.state().get("generation"))

    @cached_property
    def version(self) -> tuple[int, ...]:
        agent = self.using(lambda session: session.run("RETURN 1").consume().server.agent)
        return schema.parse_version(agent)

    @property
    def filtered_search(self) -> bool:
        return self.version >= schema.FILTERED_SEARCH

    def embedder(self) -> "Embedder":
        """The model that this graph's vectors come from."""
        from filingraph.embedder import load_embedder

        return load_embedder(self.settings, self.state().get("embedder"))

    def close(self) -> None:
        with suppress(BufferError):  # from a connection that is, or was interrupted, in the middle of a message
            self._driver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _needs_restart(error: Exception) -> bool:
    """A database that failed to write, as on a full disk, refuses all work until it has been started again."""
    return isinstance(error, neo4j.exceptions.DatabaseUnavailable) or "needs to be restarted" in str(error)


def _plain(row: neo4j.Record) -> Row:
    # Record.data() walks every list, which is slow for vectors.
    pairs = zip(row.keys(), row, strict=True)
    return {key: dict(value) if isinstance(value, neo4j.graph.Entity) else value for key, value in pairs}

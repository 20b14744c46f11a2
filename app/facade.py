"""`FilingGraph`: all that Filingraph does, behind one object. Every other interface is a thin layer over it."""

from __future__ import annotations

import getpass
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from filingraph.errors import InputError
from filingraph.settings import Settings, load_settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.retrievers import BaseRetriever
    from langchain_core.tools import BaseTool
    from langchain_neo4j import Neo4jGraph, Neo4jVector

    from filingraph.agent.records import Action, Route, Run, Step
    from filingraph.agent.reply import Reply
    from filingraph.agent.runs import Runs
    from filingraph.agent.workflow import Workflow
    from filingraph.app.browsing import Browser
    from filingraph.app.corrections import Corrections
    from filingraph.app.export import Table
    from filingraph.app.notebook import Passages, QueryResult
    from filingraph.cypher import Example
    from filingraph.ingestion.batch import Failure, Report
    from filingraph.kg.store import Store
    from filingraph.retrieval.results import Answer, Entity
    from filingraph.retrieval.retriever import Retriever
    from filingraph.retrieval.search import Mode, Scope, Searcher

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Day = date | str | None
Progress = Callable[[str, int, int], None]
Part = TypeVar("Part")

# A home that holds this file holds invented companies, so it never uses the user's own server.
DEMO_MARKER = "this-is-the-demo"
_SERVER_SETTINGS = ("neo4j_uri", "neo4j_username", "neo4j_password", "neo4j_database")


class FilingGraph:
    """A graph of filings. Nothing is started or loaded until first needed, and one object serves many threads.

    Give a `Settings`, or any of its fields as keywords; what is not given comes from the environment and the home.
    """

    def __init__(self, settings: Settings | None = None, *, home: PathLike | None = None, **overrides: Any) -> None:
        given = {name: value for name, value in {"home": home, **overrides}.items() if value is not None}
        if settings is None or given:
            settings = load_settings(**(dict(settings or ()) | given))
        if (settings.home / DEMO_MARKER).exists():
            settings = settings.model_copy(update={n: Settings.model_fields[n].default for n in _SERVER_SETTINGS})
        self.settings = settings
        self._parts: dict[str, Any] = {}
        self._cleanup = ExitStack()
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"FilingGraph(home={str(self.settings.home)!r})"

    def close(self) -> None:
        """Close the connections. The local server stays up for the next user, until it has been idle for a while."""
        with self._lock:
            self._parts.clear()
            self._cleanup.close()

    def _part(self, name: str, make: Callable[[], Part]) -> Part:
        with self._lock:
            if name not in self._parts:
                part = self._parts[name] = make()
                if close := getattr(part, "close", None):
                    self._cleanup.callback(close)
            return cast(Part, self._parts[name])

    @property
    def store(self) -> Store:
        from filingraph.kg.store import Store

        return self._part("store", lambda: Store(self.settings))

    @property
    def retriever(self) -> Retriever:
        from filingraph.retrieval.retriever import Retriever

        return self._part("retriever", lambda: Retriever(self.store))

    @property
    def _searcher(self) -> Searcher:
        from filingraph.retrieval.search import Searcher

        return self._part("searcher", lambda: Searcher(self.retriever))

    @property
    def workflow(self) -> Workflow:
        from filingraph.agent.workflow import Workflow

        return self._part("workflow", lambda: Workflow(self.store, self.retriever))

    @property
    def _runs(self) -> Runs:
        """Recorded runs are read without starting Neo4j."""
        from filingraph.agent.runs import Runs

        return self._part("runs", lambda: Runs(self.settings.home))

    # Loading

    def ingest(
        self,
        paths: Paths = (),
        *,
        manifest: PathLike | None = None,
        tickers: str | Sequence[str] = (),
        forms: str | Sequence[str] = (),
        since: int | Day = None,
        workers: int | None = None,
        scheduler: str | None = None,
        vectors: bool = True,
        reembed: bool = False,
        progress: Progress | None = None,
    ) -> Report:
        """Load files, folders, a manifest's files, or companies' filings from EDGAR. A bad file fails alone."""
        from filingraph.ingestion import batch

        files = _paths(paths)
        if (forms or since) and not tickers:
            raise InputError("A form or a start date limits what is downloaded from EDGAR, so give a ticker too.")
        if not (files or manifest or tickers or reembed):
            raise InputError("There is nothing to load. Give files, folders, a manifest or a ticker.")
        groups = []
        for ticker in _words(tickers):
            from filingraph.ingestion import edgar

            groups += edgar.fetch(self.settings, ticker, _words(forms), _first_day(since), progress=progress)
        return batch.ingest(
            self.store,
            files,
            manifest=Path(manifest) if manifest else None,
            groups=groups,
            workers=workers,
            scheduler=scheduler,
            vectors=vectors,
            reembed=reembed,
            progress=progress,
        )

    def extract(
        self,
        paths: Paths = (),
        *,
        manifest: PathLike | None = None,
        on_failure: Callable[[Failure], None] | None = None,
    ) -> Iterator[dict[str, Any]]:
        """The claims in some files, without a database."""
        from filingraph.ingestion import batch

        files = _paths(paths)
        if not (files or manifest):
            raise InputError("There is nothing to read. Give files, folders or a manifest.")
        return batch.extract_rows(files, Path(manifest) if manifest else None, on_failure=on_failure)

    def documents(self, matching: str | None = None) -> list[dict[str, Any]]:
        """What is loaded: all of it, or what a file name, accession number, id, ticker or company picks out."""
        from filingraph.kg import catalog, writer

        return catalog.filings(self.store) if matching is None else writer.find_documents(self.store, matching)

    def remove(self, ids: str | Iterable[str]) -> int:
        """Take documents out, by the ids that `documents` gives, with all that only they stated. Returns how many."""
        from filingraph.kg import writer

        return writer.remove(self.store, _words(ids))

    def status(self) -> dict[str, Any]:
        from filingraph.kg import catalog

        return catalog.status(self.store)

    def backup(self, path: PathLike) -> None:
        """Write the graph, the decisions and the recorded runs to one file."""
        from filingraph.kg import backup

        backup.backup(self.store, Path(path))

    def restore(self, path: PathLike) -> None:
        """Replace all that is here with a backup."""
        from filingraph.kg import backup

        self.close()  # The runs' file is about to be replaced.
        backup.restore(self.store, Path(path))

    # Asking

    def ask(
        self,
        question: str,
        *,
        as_of: Day = None,
        route: Route | None = None,
        review: bool = False,
        llm: str | BaseChatModel | None = None,
        on_step: Callable[[Step], None] | None = None,
    ) -> Reply:
        """Answer a question. A question that cannot be answered is no error: see the reply's `status`."""
        return self.workflow.ask(question, as_of=_day(as_of), route=route, review=review, llm=llm, on_step=on_step)

    def search(
        self, question: str, *, k: int = 10, mode: Mode = "graph", as_of: Day = None, scope: Scope | None = None
    ) -> Passages:
        """The passages that bear on a question, best first."""
        from filingraph.app.notebook import Passages

        return Passages(self._searcher.search(question, k=k, mode=mode, as_of=_day(as_of), scope=scope))

    def find(self, text: str, *, limit: int = 10) -> list[Entity]:
        """Entities whose name or ticker begins like this."""
        return self.retriever.find(text, limit=limit)

    def show(self, name: str, *, as_of: Day = None) -> Answer:
        """A profile, with what other filers say."""
        return self.retriever.show(name, as_of=_day(as_of))

    def changes(self, company: str, *, older: int | None = None, newer: int | None = None, as_of: Day = None) -> Answer:
        """What appeared, changed or is no longer named between two fiscal years: by default, the latest two."""
        return self.retriever.changes(company, older=older, newer=newer, as_of=_day(as_of))

    def exposure(self, party: str, *, portfolio: str | None = None, hops: int = 2, as_of: Day = None) -> Answer:
        """Who depends on a party, directly or through suppliers."""
        return self.retriever.exposure(party, portfolio=portfolio, hops=hops, as_of=_day(as_of))

    def neighbours(self, name: str, *, relation: str | None = None, as_of: Day = None) -> Answer:
        """The parties one step away: all of them, or `suppliers`, `customers`, `directors` and so on."""
        return self.retriever.neighbours(name, relation=relation, as_of=_day(as_of))

    def paths(self, start: str, end: str, *, as_of: Day = None) -> Answer:
        """The shortest chains of relationships between two parties."""
        return self.retriever.paths(start, end, as_of=_day(as_of))

    @property
    def browse(self) -> Browser:
        """Look-ups for showing the graph: filers, portfolios, passages and the quote behind an edge."""
        from filingraph.app.browsing import Browser

        return Browser(self.retriever)

    # Reviewing

    def reviews(self) -> list[Run]:
        """The runs that wait for a person."""
        return self._runs.waiting()

    def review(self, run: str, action: Action, *, by: str | None = None, text: str | None = None) -> Reply:
        """Approve, edit, reject or retry a paused run. `text` is the edited report, or else a note."""
        return self.workflow.review(run, action, by or getpass.getuser(), text)

    def draft(self, run: str) -> Reply:
        """A recorded run's whole answer."""
        return self._runs.reply(self._runs.get(run))

    def trace(self, run: str) -> Run:
        """A recorded run's steps and decisions."""
        return self._runs.get(run)

    def corrections(self, by: str | None = None) -> Corrections:
        """Merge or split entities, reject or add relationships, and undo any of that, in someone's name."""
        from filingraph.app.corrections import Corrections

        return Corrections(self.retriever, by)

    # Cypher and exports

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, timeout: float = 30, max_rows: int = 1000
    ) -> QueryResult:
        """Run a read-only query, or the example of that name."""
        from filingraph.app.notebook import QueryResult
        from filingraph.app.queries import resolve_query
        from filingraph.kg.guard import run_read_only

        query, given = resolve_query(query, parameters or {})
        return QueryResult.of(run_read_only(self.store, query, given, timeout=timeout, max_rows=max_rows))

    def examples(self) -> dict[str, Example]:
        from filingraph import cypher

        return cypher.examples()

    def schema(self) -> dict[str, Any]:
        """Labels, relationship types and their properties."""
        from filingraph.kg import catalog

        return catalog.schema(self.store)

    def export(self, table: Table, format: str = "csv") -> Iterator[str]:
        """All `claims` or all `edges`, as the lines of a `csv`, `jsonl` or `graphml` file."""
        from filingraph.app.export import graph_lines

        return graph_lines(self.store, table, format)

    # LangChain

    def as_retriever(
        self, *, k: int = 10, mode: Mode = "graph", as_of: Day = None, scope: Scope | None = None
    ) -> BaseRetriever:
        """`search` as a LangChain retriever."""
        from filingraph.app.langchain.retriever import PassageRetriever

        return PassageRetriever(graph=self, k=k, mode=mode, as_of=_day(as_of), scope=scope)

    def as_tools(self) -> list[BaseTool]:
        """Read-only tools for an agent of your own."""
        from filingraph.agent.tools import read_only_tools

        return read_only_tools(self.workflow)

    def as_neo4j_graph(self) -> Neo4jGraph:
        """A `Neo4jGraph` that knows the schema and cannot write. Needs the `langchain` extra."""
        from filingraph.app.langchain.stores import ReadOnlyGraph

        return self._part("neo4j_graph", lambda: ReadOnlyGraph(self))

    def as_neo4j_vector(self) -> Neo4jVector:
        """A `Neo4jVector` over the passages that cannot write. Needs the `langchain` extra."""
        from filingraph.app.langchain.stores import PassageVectors

        return self._part("neo4j_vector", lambda: PassageVectors(self))


def _paths(paths: Paths) -> list[Path]:
    return [Path(path).expanduser() for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def _words(words: str | Iterable[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def _day(day: Day) -> date | None:
    if isinstance(day, date):
        return date(day.year, day.month, day.day)  # A datetime or a pandas Timestamp is a date too.
    try:
        return date.fromisoformat(day) if day else None
    except ValueError:
        raise InputError(f"{day!r} is not a day. Write it as YYYY-MM-DD, such as 2024-08-28.") from None


def _first_day(since: int | Day) -> date | None:
    return _day(f"{since}-01-01" if isinstance(since, int) or len(str(since or "")) == 4 else since)

"""Runs Cypher that someone else wrote, so that it cannot write, read files, call out or run for ever."""

import math
import re
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

import neo4j
from neo4j.exceptions import ClientError, Neo4jError
from neo4j.graph import Node, Path, Relationship

from filingraph.errors import DatabaseError, InputError, QueryError
from filingraph.kg.store import Store

LONGEST_QUERY = 100_000
MOST_VALUES = 5_000_000  # in a whole result, counting those inside lists
PROCEDURES = frozenset(
    "db.labels db.relationshipTypes db.propertyKeys db.schema.visualization db.schema.nodeTypeProperties "
    "db.schema.relTypeProperties db.index.fulltext.queryNodes db.index.vector.queryNodes".split()
)
# Neo4j's own dotted function names. Any other comes from a plug-in.
_NAMESPACES = frozenset("date datetime localdatetime localtime time duration point vector coll string".split())
# Neo4j counts these as reads. They reach files, addresses, the server's settings or other people's transactions.
_FORBIDDEN = re.compile(r"LoadCSV|Terminate|Show(?!Indexes|Constraints)")
_LITERAL_OR_COMMENT = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|(`[^`]*`)|//[^\r\n]*|/\*.*?\*/""", re.S)
_DOTTED_CALL = re.compile(r"(?<![\w.])\w+(?:\.\w+)+(?=\()")


@dataclass(slots=True)
class Rows:
    """A query's result as plain values, and the nodes and edges among them for drawing."""

    columns: list[str]
    rows: list[dict[str, Any]] = field(default_factory=list)
    truncated: bool = False
    nodes: list[dict[str, Any]] = field(default_factory=list)
    edges: list[dict[str, Any]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # why there may be no rows: a label or property that nothing has


def _operators(plan: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield plan["operatorType"], str(plan["args"].get("Details", ""))
    for child in plan.get("children", ()):
        yield from _operators(child)


def _check_calls(query: str) -> None:
    """Plug-in functions are found in the text, because a plan's description leaves some expressions out."""
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), query)  # as Neo4j's parser does first
    text = _LITERAL_OR_COMMENT.sub(lambda match: (match[1] or " ").strip("`"), text)
    text = re.sub(r" ?([.(]) ?", r"\1", " ".join(text.split()))
    for name in _DOTTED_CALL.findall(text):
        if name not in PROCEDURES and name.partition(".")[0].lower() not in _NAMESPACES and not name[0].isdigit():
            raise QueryError(
                f"{name} is not allowed here. Only Neo4j's own functions and read-only db.* procedures are."
            )


def _check_plan(summary: neo4j.ResultSummary) -> None:
    if summary.query_type != "r" or not summary.plan:
        raise QueryError("This query would change the database. Only reading is allowed; `entities` makes corrections.")
    for operator, details in _operators(summary.plan):
        if _FORBIDDEN.match(operator):
            raise QueryError(f"{operator.partition('@')[0]} is not allowed here: a query may only read the graph.")
        if operator.startswith("ProcedureCall") and details.partition("(")[0] not in PROCEDURES:
            raise QueryError(f"The procedure {details.partition('(')[0]} is not allowed here.")


class _Collector:
    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self.edges: dict[str, Relationship] = {}
        self.values = 0

    def plain(self, value: Any) -> Any:
        self.values += 1
        if isinstance(value, Node):
            self.nodes[value.element_id] = value
            return {name: self.plain(item) for name, item in value.items() if name != "embedding"}
        if isinstance(value, Relationship):
            self.edges[value.element_id] = value
            return {"type": value.type, **self.plain(dict(value))}
        if isinstance(value, Path):
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return self.plain([value.start_node, *(part for step in steps for part in step)])
        if isinstance(value, dict):
            return {name: self.plain(item) for name, item in value.items()}
        if isinstance(value, list):
            return [self.plain(item) for item in value]
        if isinstance(value, float):
            return value if math.isfinite(value) else None
        return value if value is None or isinstance(value, str | int) else str(value)

    def draw(self, rows: Rows) -> None:
        ids = {key: str(node.get("id", key)) for key, node in self.nodes.items()}
        for key, node in self.nodes.items():
            kind = min(node.labels - {"Entity"}, default="Node")
            name = node.get("name") or node.get("source") or node.get("type") or kind
            rows.nodes.append({"id": ids[key], "kind": kind, "name": name})
        for edge in self.edges.values():
            ends = [ids.get(node.element_id) for node in edge.nodes if node is not None]
            if all(ends):
                properties = self.plain(dict(edge))
                rows.edges.append({"source": ends[0], "target": ends[1], "type": edge.type, "properties": properties})


def _run(session: neo4j.Session, query: str, parameters: dict[str, Any], timeout: float, max_rows: int) -> Rows:
    try:
        # Never committed: leaving the block rolls it back, and stops a query that has more rows to give.
        transaction = session.begin_transaction(timeout=timeout)
        try:
            explained = transaction.run(f"EXPLAIN\n{query}", parameters).consume()
            _check_plan(explained)
            result = transaction.run(query, parameters)
            rows, collector = Rows(list(result.keys())), _Collector()
            for record in result:
                if len(rows.rows) >= max_rows or collector.values > MOST_VALUES:
                    rows.truncated = True
                    break
                rows.rows.append(collector.plain(dict(record)))
        finally:
            transaction.close()
    except Neo4jError as error:
        if "TimedOut" in (error.code or ""):
            raise _too_slow(timeout) from error
        if isinstance(error, neo4j.exceptions.AuthError):
            raise
        message = " ".join((error.message or "").partition('\n"')[0].split())
        message = re.sub(r"line (\d+)(, column \d+) \(offset: \d+\)", lambda m: f"line {int(m[1]) - 1}{m[2]}", message)
        raise (QueryError if isinstance(error, ClientError) or "Memory" in (error.code or "") else DatabaseError)(
            message
        ) from error
    except (TypeError, ValueError, OverflowError) as error:
        raise QueryError(f"A parameter cannot be sent to Neo4j: {error}") from error
    collector.draw(rows)
    if not rows.rows:
        unknown = (note for note in explained.gql_status_objects if note.raw_classification == "UNRECOGNIZED")
        rows.warnings = list(dict.fromkeys(note.status_description.removeprefix("warn: ") for note in unknown))
    return rows


def _too_slow(timeout: float) -> QueryError:
    return QueryError(f"The query did not finish in {timeout:g} s. Narrow it, or allow a longer timeout.")


def run_read_only(
    store: Store, query: str, parameters: Mapping[str, Any] | None = None, timeout: float = 30, max_rows: int = 1000
) -> Rows:
    query = query.strip().removesuffix(";")
    if not query or len(query) > LONGEST_QUERY:
        raise QueryError(f"A query must have between 1 and {LONGEST_QUERY:,} characters.")
    if not 0 < timeout <= 86_400 or max_rows < 1:
        raise InputError("The timeout must be between 0 and 86,400 seconds, and the row limit at least 1.")
    _check_calls(query)
    outcome: Future[Rows] = Future()

    def run(session: neo4j.Session) -> Rows:
        return _run(session, query, dict(parameters or {}), timeout, max_rows)

    def work() -> None:
        try:
            outcome.set_result(store.steady(lambda: store.using(run, notifications_min_severity="WARNING")))
        except Exception as error:
            outcome.set_exception(error)

    # The server looks at its own timeout only between rows, so one long expression needs a deadline here too.
    threading.Thread(target=work, daemon=True).start()
    try:
        return outcome.result(timeout + 1)
    except TimeoutError:
        raise _too_slow(timeout) from None

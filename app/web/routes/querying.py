"""Cypher and exports."""

from typing import Any, Literal

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from filingraph.app.export import Table, csv_lines
from filingraph.app.web.routes.common import Body, Graph, download, json_response
from filingraph.cypher import Example
from filingraph.kg.guard import Rows

router = APIRouter(tags=["cypher"])


class Query(Body):
    query: str = Field(description="Read-only Cypher, or the name of an example")
    parameters: dict[str, Any] = Field(default_factory=dict)
    timeout: float = Field(30, gt=0, le=120)
    max_rows: int = Field(1000, ge=1, le=10_000)


@router.post("/cypher", response_model=Rows)
def cypher(graph: Graph, body: Query, format: Literal["json", "csv"] = "json") -> Response:
    """Run a read-only query."""
    result = graph.cypher(**dict(body))
    return download(csv_lines(result.rows, result.columns), "rows", "csv") if format == "csv" else json_response(result)


@router.get("/cypher/examples")
def examples(graph: Graph) -> list[Example]:
    return list(graph.examples().values())


@router.get("/cypher/schema")
def schema(graph: Graph) -> dict[str, Any]:
    return graph.schema()


@router.get("/export/{table}", response_class=StreamingResponse)
def export(graph: Graph, table: Table, format: Literal["csv", "jsonl", "graphml"] = "csv") -> Response:
    """Every claim or every edge."""
    return download(graph.export(table, format), table, format)

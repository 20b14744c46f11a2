"""What the routes share."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Depends, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field

from filingraph.agent.reply import Reply
from filingraph.app import export
from filingraph.app.facade import FilingGraph
from filingraph.retrieval.results import Answer

Format = Literal["json", "markdown", "csv"]
MEDIA_TYPES = {
    "json": "application/json",
    "jsonl": "application/x-ndjson",
    "markdown": "text/markdown",
    "csv": "text/csv",
    "graphml": "application/graphml+xml",
}


async def _graph(request: Request) -> FilingGraph:
    graph: FilingGraph = request.app.state.graph
    return graph


Graph = Annotated[FilingGraph, Depends(_graph)]


class Body(BaseModel):
    """A field that is misspelt is refused, because dropping it would answer a different question."""

    model_config = ConfigDict(extra="forbid")


class AnswerJson(Reply):
    """An answer. `route`, `trace`, `run`, `reasons` and `reports` come only from the workflow."""

    markdown: str = Field("", serialization_alias="answer")


def json_response(value: Any) -> Response:
    return Response(export.json_text(value), media_type=MEDIA_TYPES["json"])


def file_names(paths: Iterable[str]) -> list[str]:
    """Where the server keeps its files is of no use to a client."""
    return [Path(path).name for path in paths]


def answer_fields(answer: Answer) -> dict[str, Any]:
    return export.answer_json(answer) | ({"reports": file_names(answer.reports)} if isinstance(answer, Reply) else {})


def answer_response(answer: Answer, format: Format) -> Response:
    if format == "json":
        return json_response(answer_fields(answer))
    return download(export.answer_lines(answer, format), "answer", format)


def download(lines: Iterable[str], name: str, format: str) -> Response:
    suffix = "md" if format == "markdown" else format
    return StreamingResponse(
        _in_chunks(chain([export.BYTE_ORDER_MARK] if format == "csv" else [], lines)),
        media_type=MEDIA_TYPES[format],
        headers={"Content-Disposition": f'attachment; filename="{name}.{suffix}"'},
    )


def _in_chunks(lines: Iterable[str]) -> Iterable[str]:
    # Each chunk costs a hop to a worker thread.
    chunk: list[str] = []
    for line in lines:
        chunk.append(line)
        if len(chunk) == 500:
            yield "".join(chunk)
            chunk.clear()
    yield "".join(chunk)

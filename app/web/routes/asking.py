"""Questions and passages."""

import asyncio
from collections.abc import AsyncIterator
from datetime import date
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from markdown_it import MarkdownIt
from pydantic import Field

from filingraph.agent.records import Route
from filingraph.app.export import json_text
from filingraph.app.web.routes.common import (
    MEDIA_TYPES,
    AnswerJson,
    Body,
    Format,
    Graph,
    answer_fields,
    answer_response,
)
from filingraph.errors import FilingraphError
from filingraph.retrieval.search import Hit, Mode, Scope

router = APIRouter(tags=["ask"])

MAX_PASSAGES = 100
_MARKDOWN = MarkdownIt("js-default").disable("image")  # That preset leaves raw HTML as text, and has tables.


class Question(Body):
    question: str
    as_of: date | None = None
    route: Route | None = None
    review: bool = False


class Search(Body):
    question: str
    k: int = Field(10, ge=1, le=MAX_PASSAGES)
    mode: Mode = "graph"
    as_of: date | None = None
    scope: Scope | None = None


class Text(Body):
    markdown: str


@router.post("/ask", response_model=AnswerJson)
def ask(graph: Graph, body: Question, format: Format = "json") -> Response:
    """Answer a question."""
    return answer_response(graph.ask(**dict(body)), format)


@router.post("/ask/stream", response_class=StreamingResponse)
async def ask_with_steps(graph: Graph, body: Question) -> Response:
    """JSON Lines: a `{"step": …}` as each step ends, and last an `{"answer": …}` or an `{"error": …}`."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()

    def emit(**event: Any) -> None:
        loop.call_soon_threadsafe(lines.put_nowait, json_text(event) + "\n" if event else None)

    def work() -> None:
        try:
            emit(answer=answer_fields(graph.ask(**dict(body), on_step=lambda step: emit(step=step))))
        except FilingraphError as error:
            emit(error=str(error))
        finally:
            emit()

    async def stream() -> AsyncIterator[str]:
        working = loop.run_in_executor(None, work)
        while line := await lines.get():
            yield line
        await working

    return StreamingResponse(stream(), media_type=MEDIA_TYPES["jsonl"])


@router.post("/search")
def search(graph: Graph, body: Search) -> list[Hit]:
    """Find passages, best first."""
    return graph.search(**dict(body))


@router.post("/render")
def render(body: Text) -> dict[str, str]:
    """Markdown as HTML that holds no script, raw HTML or image."""
    return {"html": _MARKDOWN.render(body.markdown)}

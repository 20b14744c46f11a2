"""Paused runs, and corrections to the graph. `by` is a name for the record, and defaults to the server's user."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from filingraph.agent.records import Action, Run
from filingraph.app.web.routes.common import AnswerJson, Body, Format, Graph, answer_response, file_names
from filingraph.errors import NotFoundError

router = APIRouter(tags=["review"])


class Verdict(Body):
    action: Action
    text: str | None = None
    by: str | None = None


class Correction(Body):
    note: str | None = None
    by: str | None = None


class Merge(Correction):
    keep: str
    other: str


class Split(Correction):
    party: str
    spelling: str
    document: str | None = None


class Relationship(Correction):
    subject: str
    type: str
    object: str


@router.get("/runs")
def waiting(graph: Graph) -> list[Run]:
    """The runs that wait for a person."""
    return graph.reviews()


@router.get("/runs/{run}")
def trace(graph: Graph, run: str) -> Run:
    """A recorded run's steps and decisions."""
    found = graph.trace(run)
    return found.model_copy(update={"reports": file_names(found.reports)})


@router.get("/runs/{run}/answer", response_model=AnswerJson)
def draft(graph: Graph, run: str, format: Format = "json") -> Response:
    return answer_response(graph.draft(run), format)


@router.get("/runs/{run}/report", response_class=FileResponse)
def report(graph: Graph, run: str) -> Response:
    """The self-contained HTML page of a run that was sent."""
    for name in file_names(graph.trace(run).reports):
        # By its name alone, because a restored backup may hold another machine's paths.
        if name.endswith(".html") and (kept := graph.settings.home / "reports" / name).is_file():
            return FileResponse(kept, filename=kept.name)
    raise NotFoundError(f"Run {run} has no report here. One is written when a run is sent.")


@router.post("/runs/{run}", response_model=AnswerJson)
def review(graph: Graph, run: str, body: Verdict) -> Response:
    """Approve, edit, reject or retry. `text` is the edited report, or else a note."""
    return answer_response(graph.review(run, **dict(body)), "json")


@router.get("/proposals")
def proposals(graph: Graph) -> list[dict[str, Any]]:
    """Pairs of entities that may be one."""
    return graph.corrections().proposals()


@router.get("/decisions")
def decisions(graph: Graph) -> list[dict[str, Any]]:
    return graph.corrections().listed()


@router.post("/decisions/merge")
def merge(graph: Graph, body: Merge) -> dict[str, Any]:
    return graph.corrections(body.by).merge(body.keep, body.other, note=body.note)


@router.post("/decisions/split")
def split(graph: Graph, body: Split) -> dict[str, Any]:
    return graph.corrections(body.by).split(body.party, body.spelling, document=body.document, note=body.note)


@router.post("/decisions/reject")
def reject(graph: Graph, body: Relationship) -> dict[str, Any]:
    return graph.corrections(body.by).reject(body.subject, body.type, body.object, note=body.note)


@router.post("/decisions/add")
def add(graph: Graph, body: Relationship) -> dict[str, Any]:
    return graph.corrections(body.by).add(body.subject, body.type, body.object, note=body.note or "")


@router.delete("/decisions/{decision}")
def undo(graph: Graph, decision: str) -> dict[str, Any]:
    return graph.corrections().undo(decision)

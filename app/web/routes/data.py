"""What is loaded, and loading more. A request sends files' bytes, and can never name a path on the server."""

import re
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, UploadFile
from pydantic import Field

from filingraph.app.web.guards import UPLOAD_PATH
from filingraph.app.web.jobs import Job, Jobs
from filingraph.app.web.routes.common import Body, Graph
from filingraph.errors import InputError, NotFoundError

router = APIRouter(tags=["data"])

_LONGEST_NAME = 200  # bytes


async def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


Queue = Annotated[Jobs, Depends(_jobs)]


class Download(Body):
    ticker: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9.-]{0,11}$")
    forms: list[str] = Field([], max_length=20)
    since: str | None = Field(None, description="A year or a day")


@router.get("/status")
def status(graph: Graph) -> dict[str, Any]:
    """Counts of what is loaded, and the files that failed."""
    return graph.status()


@router.get("/documents")
def documents(graph: Graph, filer: str | None = None) -> list[dict[str, Any]]:
    """Every loaded document, or those of the filer with this entity id."""
    return [document for document in graph.documents() if filer in (None, document.get("filer"))]


@router.delete("/documents")
def remove(graph: Graph, id: str) -> dict[str, int]:
    """Take one document out of the graph."""
    if not (removed := graph.remove(id)):
        raise NotFoundError(f"No document has the id {id!r}. /api/documents lists them.")
    return {"removed": removed}


@router.delete("/failures", status_code=204)
def dismiss(graph: Graph, source: str) -> None:
    """Take a file off the list of those that failed."""
    graph.remove(record["id"] for record in graph.documents(source) if "cause" in record)


@router.post(UPLOAD_PATH.removeprefix("/api"), status_code=202)
def upload(graph: Graph, jobs: Queue, files: list[UploadFile]) -> Job:
    """Load the files in the form field `files`. They are not kept once they are read."""
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="filingraph-upload-")))
        paths = [_save(file, folder) for file in files]
        what = paths[0].name if len(paths) == 1 else f"{len(paths)} files"
        # Named by itself, a manifest would add the files that it lists. In a folder, it only describes those there.
        named = [path for path in paths if "manifest" not in path.name.lower()]
        given = named if named == paths else [folder, *named]
        return jobs.submit(what, lambda progress: graph.ingest(given, progress=progress), cleanup)


def _save(file: UploadFile, folder: Path) -> Path:
    """Under the last part of its name, which can say whose prices it holds. Files sent together stay side by side."""
    name = re.sub(r'[\x00-\x1f<>:"|?*]', "_", re.split(r"[/\\]", file.filename or "")[-1]).strip(". ")
    if not 0 < len(name.encode()) <= _LONGEST_NAME:
        raise InputError(f"Each file needs a name of 1 to {_LONGEST_NAME} bytes. Rename it and send it again.")
    try:
        with (folder / name).open("xb") as target:
            shutil.copyfileobj(file.file, target)
    except FileExistsError:
        raise InputError(f"Two files are called {name}. Send them one at a time.") from None
    return folder / name


@router.post("/ingest/edgar", status_code=202)
def download(graph: Graph, jobs: Queue, body: Download) -> Job:
    """Download a company's filings from EDGAR, and load them."""
    return jobs.submit(
        f"{body.ticker.upper()} from EDGAR",
        lambda progress: graph.ingest(tickers=body.ticker, forms=body.forms, since=body.since, progress=progress),
    )


@router.get("/jobs")
def listed(jobs: Queue) -> list[Job]:
    """Recent loads and their progress, newest first."""
    return jobs.listed()

"""The application: routes, errors, and the page's files."""

import mimetypes
from importlib.metadata import distribution
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from fastapi.telemetry import TelemetryConfig
from starlette.exceptions import HTTPException

from filingraph.app.facade import FilingGraph
from filingraph.app.web.guards import Guard
from filingraph.app.web.jobs import Jobs
from filingraph.app.web.routes import asking, data, exploring, querying, reviewing
from filingraph.errors import DatabaseError, DownloadError, FilingraphError, NotFoundError

_STATIC = Path(__file__).parent / "static"
# Requests name the companies that an analyst looks at, so no tracer that the process may have is given them.
_NO_TELEMETRY: TelemetryConfig = {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
_GRAPH_LIBRARY = "pyvis/lib/vis-9.1.2/vis-network.min.js"


def create_app(graph: FilingGraph) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="Filingraph", version="1", docs_url=None, redoc_url=None, telemetry=_NO_TELEMETRY)
    app.state.graph = graph
    app.state.jobs = Jobs()
    token = graph.settings.api_token
    app.add_middleware(Guard, token=token.get_secret_value() if token else None)
    for kind in (FilingraphError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _error_response)
    for module in (asking, exploring, querying, reviewing, data):
        app.include_router(module.router, prefix="/api")

    # Windows takes this type from its registry, where it is often wrong, and a browser then refuses the modules.
    mimetypes.add_type("text/javascript", ".js")
    library = Path(str(distribution("pyvis").locate_file(_GRAPH_LIBRARY)))
    app.add_route("/", lambda _: FileResponse(_STATIC / "index.html"), include_in_schema=False)
    app.add_route("/static/vis-network.js", lambda _: FileResponse(library), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC, follow_symlink=True))
    return app


def _error_response(_: Request, error: Exception) -> JSONResponse:
    match error:
        case HTTPException():
            status, message = error.status_code, error.detail
        case RequestValidationError():
            problem = error.errors()[0]
            status, message = 422, f"{problem['loc'][-1]}: {problem['msg']}."
        case NotFoundError():
            status, message = 404, str(error)
        case DownloadError():
            status, message = 502, str(error)
        case DatabaseError():
            status, message = 503, str(error)
        case FilingraphError():
            status, message = 400, str(error)
        case _:
            status, message = 500, "The server met an error that it did not expect. Its terminal has the details."
    return JSONResponse({"error": message}, status)

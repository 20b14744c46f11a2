"""What stands between a request and the API: other sites' pages, the token, and the size of a request."""

import hmac
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 2**20
MAX_UPLOAD_BYTES = 2 * 2**30
UPLOAD_PATH = "/api/ingest/files"

_HEADERS = {
    # The graph library adds a style element of its own. No script but our files can run, and nothing can call out.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self.app = app
        self.token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        path, headers = scope["path"], Headers(scope=scope)
        is_page = path == "/" or path.startswith("/static/")
        limit = MAX_UPLOAD_BYTES if path == UPLOAD_PATH else MAX_REQUEST_BYTES
        too_large = HTTPException(413, f"A request here may hold {limit // 2**20:,} MB. Send less at a time.")
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise too_large
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    {**_HEADERS, "Cache-Control": "no-cache" if is_page else "no-store"}
                )
            await send(message)

        refusal = self._refusal(headers, is_page)
        if refusal is None and int(headers.get("content-length", 0)) > limit:
            refusal = too_large
        if refusal:
            response = JSONResponse({"error": refusal.detail}, refusal.status_code, refusal.headers)
            return await response(scope, receive, with_headers)
        await self.app(scope, counted, with_headers)

    def _refusal(self, headers: Headers, is_page: bool) -> HTTPException | None:
        host = headers.get("host", "").lower()
        # Another site can point a name of its own at this machine, but it cannot then supply the token.
        if self.token is None and not is_loopback(_host_name(host)):
            return HTTPException(403, "Open this server as localhost, or start it with FILINGRAPH_API_TOKEN set.")
        if is_page:
            return None
        origin = headers.get("origin", f"http://{host}").lower()
        if origin.partition("://")[2] != host or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            return HTTPException(403, "Requests from other sites' pages are refused.")
        if self.token and not hmac.compare_digest(
            headers.get("authorization", "").encode(), f"Bearer {self.token}".encode()
        ):
            return HTTPException(401, "Send the token as 'Authorization: Bearer …'.", {"WWW-Authenticate": "Bearer"})
        return None


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""

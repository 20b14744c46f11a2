"""Runs the API on a socket."""

import socket
from typing import Self

import uvicorn

from filingraph.app.facade import FilingGraph
from filingraph.app.web.api import create_app
from filingraph.app.web.guards import is_loopback
from filingraph.errors import InputError

_SHORTEST_TOKEN = 16


class WebServer:
    """Listens from the moment it is made, so that `url` can be opened at once."""

    def __init__(self, graph: FilingGraph, host: str = "127.0.0.1", port: int = 0) -> None:
        token = graph.settings.api_token
        if not is_loopback(host) and len(token.get_secret_value() if token else "") < _SHORTEST_TOKEN:
            raise InputError(
                f"Other machines could reach {host}. Set FILINGRAPH_API_TOKEN to a secret of {_SHORTEST_TOKEN} or "
                "more characters, or leave --host out."
            )
        graph.status()  # A database that cannot be used is an error now, and not at the first request.
        ipv6 = ":" in host
        try:
            self._socket = socket.create_server((host, port), family=socket.AF_INET6 if ipv6 else socket.AF_INET)
        except OSError as error:
            cause = str(error.strerror).partition(" (while")[0]
            raise InputError(f"Cannot listen on {host}:{port}: {cause}. Choose another --port or --host.") from error
        # Accepted sockets inherit this. Without it a reply on a kept connection waits 40 ms for a delayed ACK.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://{f'[{host}]' if ipv6 else host}:{self._socket.getsockname()[1]}"
        # No access log: the questions in it would give an analyst's positions away.
        config = uvicorn.Config(
            create_app(graph), log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=1
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until `stop` or Ctrl-C."""
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

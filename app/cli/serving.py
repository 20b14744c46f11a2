"""Commands that keep running: the web explorer and the MCP server."""

import signal
from typing import Annotated

import typer

from filingraph.app.cli import terminal
from filingraph.app.cli.session import Session, command

commands = typer.Typer()


@command(commands, "serve", "serve --port 9000 --open")
def serve(
    session: Session,
    host: Annotated[str, typer.Option(help="Any address but loopback needs FILINGRAPH_API_TOKEN.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    browser: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Serve the web explorer and the HTTP API."""
    from filingraph.app.web.server import WebServer

    server = session.cleanup.enter_context(WebServer(session.open(), host, port))
    session.report({"url": server.url}, f"Filingraph is at {server.url} (Ctrl-C stops it)")
    if browser:
        import webbrowser

        webbrowser.open(server.url)
    server.run()


@command(commands, "mcp")
def mcp(session: Session) -> None:
    """Serve read-only tools to an MCP client, over stdio."""
    from filingraph.app.mcp_server import mcp_server

    server = mcp_server(session.open())
    # Python would wait for the thread that reads standard input. The tools only read, so nothing needs finishing.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    terminal.note("Filingraph's MCP server is reading standard input.")
    server.run()

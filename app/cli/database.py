"""The `db` commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from filingraph.app.cli.session import Session, Yes, command, command_group, confirm, confirm_overwrite
from filingraph.app.cli.terminal import count
from filingraph.errors import InputError

if TYPE_CHECKING:
    from filingraph.kg.server import LocalServer

group = command_group("Start, stop, back up and restore Neo4j.", "db status", "db backup graph.zip")

File = Annotated[Path, typer.Argument(help="The backup file.")]


def _local_server(session: Session) -> "LocalServer | None":
    from filingraph.kg.server import LocalServer

    settings = session.open().settings
    return None if settings.neo4j_uri else LocalServer(settings)


@command(group, "db start")
def start(session: Session) -> None:
    """Start the local server. Any other command does so too."""
    uri = session.open().store.connection.uri
    session.report({"running": True, "uri": uri}, f"Neo4j is running at {uri}")


@command(group, "db stop")
def stop(session: Session) -> None:
    """Stop the local server. The data stays."""
    server = _local_server(session)
    stopped = bool(server and server.stop())
    otherwise = "Neo4j was not running." if server else "NEO4J_URI names a server of your own, which was left running."
    session.report({"stopped": stopped}, "Neo4j has stopped." if stopped else otherwise)


@command(group, "db status", default=True)
def status(session: Session) -> None:
    """Say whether the server is running, without starting it. This is the default."""
    if server := _local_server(session):
        state = {"local": True, **server.status()}
    else:
        state = {"local": False, "running": True, "uri": session.open().store.connection.uri}
    session.report(state, f"Neo4j is running at {state['uri']}" if state["running"] else "Neo4j is not running.")


@command(group, "db url", "db url --credentials")
def url(
    session: Session,
    credentials: Annotated[bool, typer.Option("--credentials", help="Also print the user and the password.")] = False,
) -> None:
    """Print the address for Neo4j Browser or a driver."""
    connection = session.open().store.connection
    fields = {"uri": connection.uri, "database": connection.database, "username": connection.username}
    if credentials:
        fields["password"] = connection.password
    lines = [f"{name:<9} {value}" for name, value in fields.items()] if credentials else [connection.uri]
    session.report(fields, "\n".join(lines))


@command(group, "db backup graph.zip")
def backup(session: Session, file: File, yes: Yes = False) -> None:
    """Write the graph, decisions and runs to one file."""
    confirm_overwrite(file, yes)
    session.open().backup(file)
    session.report({"backup": file}, f"Wrote {file}")


@command(group, "db restore graph.zip --yes")
def restore(session: Session, file: File, yes: Yes = False) -> None:
    """Replace the graph, decisions and runs with a backup's."""
    if not file.is_file():
        raise InputError(f"There is no file {file}. `filingraph db backup FILE` makes one.")
    graph = session.open()
    documents = graph.status()["documents"]
    if documents or graph.corrections().listed() or graph.reviews():
        confirm(f"Replace the {count(documents, 'document')} here, with their decisions and runs?", yes)
    graph.restore(file)
    documents = graph.status()["documents"]
    session.report({"restored": file, "documents": documents}, f"Restored {count(documents, 'document')}.")

"""The `filingraph` command. Its modules import nothing heavy at the top, so that `--help` is quick."""

import io
import sys
from typing import Annotated

import typer

from filingraph.app.cli import asking, database, demo, entities, exploring, loading, reviewing, serving
from filingraph.app.cli.session import Debug, Home, Json, Session, example

app = typer.Typer(name="filingraph", no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"filingraph {version('filingraph')}")
        raise typer.Exit


@app.callback(epilog=example("demo", "ingest filings/", 'ask "Who are NVIDIA\'s suppliers?"'))
def _start(
    context: typer.Context,
    home: Home = None,
    json: Json = False,
    debug: Debug = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Company filings as a graph of typed, dated, quoted relationships."""
    context.obj = Session(home, json, debug)


for _module in (demo, loading, asking, exploring, reviewing, serving):
    app.add_typer(_module.commands)
app.add_typer(entities.group, name="entities")
app.add_typer(reviewing.group, name="review")
app.add_typer(database.group, name="db")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe would otherwise take the locale's encoding, which may lack the characters that filings use.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    app()

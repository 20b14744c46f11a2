"""The `filingraph` command. Its modules import nothing heavy at the top, so that `--help` is quick."""

import gc
import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from filingraph.app.cli import (
    asking,
    database,
    demo,
    entities,
    exploring,
    loading,
    reviewing,
    serving,
    startup,
    terminal,
)
from filingraph.app.cli.session import Debug, ExitCode, Home, Json, Session, example

app = typer.Typer(
    name="filingraph",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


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


def run(arguments: Sequence[str]) -> int:
    """Carry a command out, and return its exit code."""
    try:
        return int(app(list(arguments), prog_name="filingraph", standalone_mode=False) or ExitCode.OK)
    except typer.Abort:
        terminal.note("Nothing was changed.")
        return ExitCode.INTERRUPTED
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        message = " ".join(error.format_message().split()).rstrip(".")
        terminal.note(f"Error: {message}. See `{context.command_path if context else 'filingraph'} --help`.")
        return ExitCode.BAD_INPUT


def main() -> None:
    startup.collect_less_often()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe would otherwise take the locale's encoding, which may lack the characters that filings use.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    code = run(sys.argv[1:] or ["--help"])
    gc.freeze()  # The last collection would look at every object that the imports made.
    sys.exit(code)

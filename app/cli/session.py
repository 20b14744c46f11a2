"""What every command shares: its common options, the graph, confirmation, and how errors become exit codes."""

import inspect
import os
import shlex
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from filingraph.app.cli import startup, terminal
from filingraph.errors import DatabaseError, DownloadError, FilingraphError, InputError, raise_interrupt_behind

if TYPE_CHECKING:
    from filingraph.app.facade import FilingGraph


class ExitCode(IntEnum):
    OK = 0
    FILES_FAILED = 1
    BAD_INPUT = 2
    DATABASE = 3
    DOWNLOAD = 4
    UNEXPECTED = 5
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter("write a day as YYYY-MM-DD, such as 2024-08-28.") from None


Home = Annotated[Path | None, typer.Option("--home", metavar="DIR", help="The folder that holds the graph.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Debug = Annotated[bool, typer.Option("--debug", help="Print a traceback with an error.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
AsOf = Annotated[
    date | None, typer.Option("--as-of", parser=_day, metavar="DAY", help="See only what was filed by this day.")
]
Csv = Annotated[bool, typer.Option("--csv", help="Print the rows as CSV.")]
Party = Annotated[str, typer.Argument(help="A name, ticker or entity id.")]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="A note to keep with the decision.")]
By = Annotated[str | None, typer.Option(metavar="NAME", help="Who decides. The default is your login name.")]


@dataclass
class Session:
    """One run of one command."""

    home: Path | None = None
    json: bool = False
    debug: bool = False
    cleanup: ExitStack = field(default_factory=ExitStack)

    def open(self, **overrides: Any) -> "FilingGraph":
        from filingraph.app.facade import FilingGraph

        startup.import_driver()
        return self.cleanup.enter_context(FilingGraph(home=self.home, **overrides))

    def command_line(self, *words: str) -> str:
        """A command on the same home, quoted so that it can be pasted."""
        line = [*words, *(["--home", str(self.home)] if self.home else [])]
        return f"{program()} {subprocess.list2cmdline(line) if sys.platform == 'win32' else shlex.join(line)}"

    def report(self, value: Any, text: str) -> None:
        """One result: `value` for programs, or `text` for people."""
        if self.json:
            terminal.json_line(value)
        else:
            terminal.say(text)

    def list(self, rows: Iterable[Mapping[str, Any]], columns: Sequence[str], empty: str = "") -> None:
        """Rows in full for programs, or some of their columns for people."""
        rows = tuple(rows)
        if self.json:
            for row in rows:
                terminal.json_line(row)
        elif rows or not empty:
            terminal.table(rows, columns)
        else:
            terminal.say(empty)


def program() -> str:
    """What to type to run this program again: under `uv run` it is not on the shell's PATH."""
    return "uv run filingraph" if "UV_RUN_RECURSION_DEPTH" in os.environ else "filingraph"


def confirm(question: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise InputError(f"{question} Nothing was changed: add --yes to go ahead without a terminal.")
    typer.confirm(terminal.inert(question), abort=True, err=True)


def confirm_overwrite(path: Path, yes: bool) -> None:
    if path.is_file():
        confirm(f"Replace {path}?", yes)


def read_text(file: Path) -> str:
    """A file's text, or standard input's for `-`."""
    from filingraph.ingestion.text import decode

    return decode(sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes())


_COMMON = [
    inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
    for name, annotation, default in [("home", Home, None), ("json", Json, False), ("debug", Debug, False)]
]
_CONTEXT = inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context)


def example(*lines: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  filingraph {line}" for line in lines)


def command_group(help: str, *examples: str) -> typer.Typer:
    return typer.Typer(help=help, epilog=example(*examples))


def command(
    group: typer.Typer, *examples: str, name: str | None = None, default: bool = False
) -> Callable[[Callable[..., None]], None]:
    """Register a function whose first parameter is a `Session`, adding the options that fill it.

    A `default` command also runs when its group is given no other.
    """

    def register(function: Callable[..., None]) -> None:
        def run(context: typer.Context, home: Path | None, json: bool, debug: bool, **options: Any) -> None:
            before = context.obj
            session = context.obj = Session(home or before.home, json or before.json, debug or before.debug)
            if context.invoked_subcommand:
                return
            try:
                with session.cleanup:
                    function(session, **options)
                sys.stdout.flush()
            except (typer.Exit, typer.Abort, typer.TyperException):
                raise
            except BrokenPipeError:
                # As in `export claims | head`. What is still buffered has nowhere to go.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                raise typer.Exit(ExitCode.PIPE_CLOSED) from None
            except Exception as error:
                raise_interrupt_behind(error)
                raise typer.Exit(_explain(error, session.debug)) from error

        parameters = [_CONTEXT, *list(inspect.signature(function).parameters.values())[1:], *_COMMON]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        group.command(name or function.__name__, help=inspect.getdoc(function), epilog=example(*examples))(run)
        if default:
            group.callback(invoke_without_command=True)(run)

    return register


def _explain(error: Exception, debug: bool) -> ExitCode:
    if debug:
        terminal.note("".join(traceback.format_exception(error)))
    match error:
        case DatabaseError():
            code, message = ExitCode.DATABASE, str(error)
        case DownloadError():
            code, message = ExitCode.DOWNLOAD, str(error)
        case FilingraphError():
            code, message = ExitCode.BAD_INPUT, str(error)
        case OSError(filename=str() as path):
            code, message = ExitCode.BAD_INPUT, f"{path}: {error.strerror}. Check the path and run the command again."
        case _:
            code = ExitCode.UNEXPECTED
            message = f"{type(error).__name__}: {error}. Run the command again with --debug for the traceback."
    terminal.note("Error: " + " ".join(message.split()))
    return code

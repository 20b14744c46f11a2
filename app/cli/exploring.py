"""Commands that get data out as it is stored: Cypher and exports."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from filingraph.app.cli import terminal
from filingraph.app.cli.asking import print_next_step
from filingraph.app.cli.session import AsOf, Csv, Session, Yes, command, confirm_overwrite, read_text
from filingraph.errors import InputError

commands = typer.Typer()


def _parameter(assignment: str) -> tuple[str, Any]:
    name, equals, value = assignment.partition("=")
    if not equals:
        raise InputError(f"Write a parameter as NAME=VALUE, not {assignment!r}.")
    try:
        return name.strip().removeprefix("$"), json.loads(value)
    except ValueError:
        return name.strip().removeprefix("$"), value


def _schema_text(schema: dict[str, Any]) -> str:
    lines = [f"(:{label})  {', '.join(properties)}" for label, properties in schema["nodes"].items()]
    for kind, properties in schema["relationships"].items():
        lines += ["", *(f"(:{start})-[:{kind}]->(:{end})" for start, name, end in schema["patterns"] if name == kind)]
        lines += [f"    {', '.join(properties)}"] if properties else []
    return "\n".join(lines)


@command(
    commands,
    'cypher "MATCH (c:Company {filer: true}) RETURN c.name"',
    "cypher --examples",
    "cypher suppliers -p ticker=NVDA --csv",
)
def cypher(
    session: Session,
    query: Annotated[str | None, typer.Argument(help="A query, the name of an example, or a .cypher file.")] = None,
    file: Annotated[Path | None, typer.Option("--file", "-f", metavar="FILE", help="Read the query from here.")] = None,
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="NAME=VALUE", help="A parameter, as JSON or else as text. Repeatable."),
    ] = None,
    csv: Csv = False,
    schema: Annotated[bool, typer.Option("--schema", help="Print labels, properties and relationships.")] = False,
    examples: Annotated[bool, typer.Option("--examples", help="List the named examples.")] = False,
    timeout: Annotated[float, typer.Option(min=0.1, metavar="SECONDS", help="Stop the query after this long.")] = 30,
    max_rows: Annotated[int, typer.Option(min=1, help="Print at most this many rows.")] = 1000,
) -> None:
    """Run a read-only Cypher query."""
    from dataclasses import asdict

    from filingraph.app.export import csv_lines

    graph = session.open()
    if schema:
        return session.report(graph.schema(), _schema_text(graph.schema()))
    if examples:
        return session.list(map(asdict, graph.examples().values()), ["name", "parameters", "description"])
    if query and query.endswith(".cypher") and not file:
        file, query = Path(query), None
    if bool(query) == bool(file):
        raise InputError("Give a query, an example's name or --file. `filingraph cypher --examples` lists the names.")
    text = read_text(file) if file else query or ""
    result = graph.cypher(text, dict(map(_parameter, param or ())), timeout=timeout, max_rows=max_rows)
    if csv and not session.json:
        sys.stdout.writelines(map(terminal.inert, csv_lines(result.rows, result.columns)))
    else:
        session.list(result.rows, result.columns)
    for warning in result.warnings:
        terminal.note(f"Note: {warning}")
    if result.truncated:
        terminal.note(f"Only the first {max_rows:,} rows are shown. Raise --max-rows for more.")


_SUFFIXES = {".csv": "csv", ".jsonl": "jsonl", ".json": "jsonl", ".graphml": "graphml", ".md": "markdown"}


@command(commands, "export edges -o edges.graphml", 'export answer "Who supplies AMD?" -o suppliers.csv')
def export(
    session: Session,
    what: Annotated[Literal["claims", "edges", "answer"], typer.Argument(help="What to export.")],
    question: Annotated[str | None, typer.Argument(help="The question, for an answer.")] = None,
    format: Annotated[
        Literal["csv", "jsonl", "graphml", "markdown"] | None,
        typer.Option(help="The default follows the file's name, or else is CSV (Markdown for an answer)."),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")] = None,
    as_of: AsOf = None,
    yes: Yes = False,
) -> None:
    """Write out all claims, all edges or one answer."""
    from filingraph.app import export as formats

    if (what == "answer") != bool(question) or (as_of and what != "answer"):
        raise InputError("`export answer` needs a question. Claims and edges take neither a question nor --as-of.")
    implied = _SUFFIXES.get(output.suffix.lower()) if output else "jsonl" if session.json else None
    chosen = format or implied or ("markdown" if what == "answer" else "csv")
    if output:
        confirm_overwrite(output, yes)
    graph = session.open()
    if what == "answer":
        reply = graph.ask(question or "", as_of=as_of)
        print_next_step(session, reply)
        lines = formats.answer_lines(reply, chosen)
    else:
        lines = graph.export(what, chosen)
    if output:
        formats.save(lines, output, chosen)
        session.report({"output": output, "format": chosen}, f"Wrote {output}")
    else:
        sys.stdout.writelines(map(terminal.inert, lines))

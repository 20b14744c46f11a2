"""Commands that put documents into the graph, take them out, and say what is there."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from filingraph.app.cli import terminal
from filingraph.app.cli.session import ExitCode, Session, Yes, command, confirm
from filingraph.app.cli.terminal import count

if TYPE_CHECKING:
    from filingraph.ingestion.batch import Failure, Report

commands = typer.Typer()

Paths = Annotated[list[Path] | None, typer.Argument(help="Files, folders and archives.", show_default=False)]
Manifest = Annotated[
    Path | None, typer.Option(metavar="CSV", help="A table of paths, with company, ticker, cik, form, period or filed.")
]
_DOCUMENT_COLUMNS = ["filer_name", "form", "exhibit", "period", "filed", "passages", "claims", "source"]
_MOST_NAMED = 10


def _listed(values: list[str] | None) -> list[str]:
    return [item.strip() for value in values or () for item in value.split(",") if item.strip()]


def _summary(report: "Report") -> str:
    loaded = f"{count(report.passages, 'passage')}, {count(report.claims, 'claim')}"
    others = {"unchanged": report.unchanged, "already loaded in another format": report.duplicates}
    others |= {"failed": len(report.failed), "passages embedded": report.embedded}
    head = f"Loaded {count(report.loaded, 'document')} ({loaded}) in {report.seconds:.1f} s"
    return "; ".join([head, *(f"{number:,} {what}" for what, number in others.items() if number)]) + "."


def _failure_line(source: str, cause: str) -> str:
    return f"Failed: {cause}" if cause.startswith(source) else f"Failed: {source}: {cause}"


def _print_failure(failure: "Failure") -> None:
    terminal.note(_failure_line(failure.source, failure.cause))


def print_report(session: Session, report: "Report", notes: bool = True) -> None:
    """Sum a load up, and end the command if any file failed."""
    for line in report.notes if notes else ():
        terminal.note(f"Note: {line}")
    for failure in report.failed:
        _print_failure(failure)
    session.report(report, _summary(report))
    if report.failed:
        raise typer.Exit(ExitCode.FILES_FAILED)


@command(commands, "ingest filings/ prices/nvda.csv", "ingest --ticker NVDA --form 10-K --since 2022")
def ingest(
    session: Session,
    paths: Paths = None,
    manifest: Manifest = None,
    ticker: Annotated[
        list[str] | None, typer.Option(metavar="TICKER", help="Download this company's filings. Repeatable.")
    ] = None,
    form: Annotated[list[str] | None, typer.Option(metavar="FORM", help="Download only this form. Repeatable.")] = None,
    since: Annotated[str | None, typer.Option(metavar="YEAR|DAY", help="Download only filings since then.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes to use. The default is one a core.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")] = None,
    no_vectors: Annotated[bool, typer.Option("--no-vectors", help="Leave the vectors to a later ingest.")] = False,
    embedder: Annotated[str | None, typer.Option(metavar="MODEL", help="A sentence-transformers model.")] = None,
    reembed: Annotated[bool, typer.Option("--reembed", help="Embed every passage again, to change model.")] = False,
    device: Annotated[str | None, typer.Option(metavar="NAME", help="Where to embed: cpu, cuda or mps.")] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the JSON report here.")] = None,
) -> None:
    """Load filings, transcripts, prices, consensus and holdings."""
    from pydantic_core import to_json

    from filingraph.app.export import save

    graph = session.open(embedder=embedder, device=device)
    with terminal.progress() as progress:
        result = graph.ingest(
            paths or (),
            manifest=manifest,
            tickers=_listed(ticker),
            forms=_listed(form),
            since=since,
            workers=workers,
            scheduler=scheduler,
            vectors=not no_vectors,
            reembed=reembed,
            progress=progress,
        )
    if report:
        save([to_json(result, indent=2).decode(), "\n"], report, "json")
    print_report(session, result)


@command(commands, "extract nvda-10k.htm > claims.jsonl")
def extract(session: Session, paths: Paths = None, manifest: Manifest = None) -> None:
    """Print the claims in files as JSON Lines, with no database."""
    failures: list[Failure] = []
    for row in session.open().extract(paths or (), manifest=manifest, on_failure=failures.append):
        terminal.json_line(row)
    for failure in failures:
        _print_failure(failure)
    if failures:
        raise typer.Exit(ExitCode.FILES_FAILED)


@command(commands, "remove nvda-10k.htm", "remove 0001045810-24-000029 --yes")
def remove(
    session: Session,
    documents: Annotated[list[str], typer.Argument(help="File names, accession numbers, document ids or tickers.")],
    yes: Yes = False,
) -> None:
    """Take documents out of the graph. Your files stay."""
    graph = session.open()
    found: dict[str, dict[str, Any]] = {}
    for text in documents:
        found |= {match["id"]: match for match in graph.documents(text)}
    if not yes:
        for document in found.values():
            terminal.note(
                "  " + " ".join(str(document[key]) for key in (*_DOCUMENT_COLUMNS[:4], "source") if document.get(key))
            )
    confirm(f"Remove {count(len(found), 'document')} from the graph?", yes)
    graph.remove(found)
    session.report({"removed": list(found)}, f"Removed {count(len(found), 'document')}.")


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {n:,}" for name, n in sorted(counts.items(), key=lambda item: -item[1]) if n)


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


@command(commands, "status", "status --documents")
def status(
    session: Session,
    documents: Annotated[bool, typer.Option("--documents", help="List every loaded document.")] = False,
) -> None:
    """Say what is loaded, and what failed."""
    graph = session.open()
    empty = f"Nothing is loaded in {graph.settings.home}. Next: {session.command_line('ingest', 'FILES')}"
    if documents:
        return session.list(graph.documents(), _DOCUMENT_COLUMNS, empty)
    state = graph.status()
    forms = Counter[str]()
    for form, number in state["forms"].items():
        forms["exhibits" if str(form).startswith("EX-") else str(form or "other")] += number
    waiting = state["awaiting_vectors"] and f", of which {state['awaiting_vectors']:,} wait for `ingest` to embed them"
    lines = {
        "Home": str(graph.settings.home),
        "Documents": f"{state['documents']:,} ({_tally(forms)})",
        "Passages": f"{state['passages']:,}{waiting or ''}",
        "Embedder": state.get("embedder"),
        "Claims": f"{state['claims']:,}",
        "Entities": _tally(state["entities"]),
        "Relationships": _tally(state["relationships"]),
        "No sections in": _some(state["unsectioned"]),
    }
    text = [f"{name:<15} {value}" for name, value in lines.items() if value] if state["documents"] else [empty]
    text += [_failure_line(failure["source"], failure["cause"]) for failure in state["failed"]]
    session.report({"home": graph.settings.home, **state}, "\n".join(text))

"""Commands on recorded runs: reviewing them, and tracing them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from filingraph.app.cli import terminal
from filingraph.app.cli.asking import print_answer, print_next_step
from filingraph.app.cli.session import By, Note, Session, command, command_group, read_text

if TYPE_CHECKING:
    from filingraph.agent.records import Action

commands = typer.Typer()
group = command_group("Approve, edit or reject paused runs.", "review", "review approve 3f2a")

RunId = Annotated[str, typer.Argument(help="A run's id, or the start of it.")]


@command(commands, "trace 3f2a")
def trace(session: Session, run: RunId) -> None:
    """Print the steps that a run took, with attempts and times."""
    record = session.open().trace(run)
    session.report(record, record.trace())


@command(group, "review list", name="list", default=True)
def waiting(session: Session) -> None:
    """List the runs that wait for a person. This is the default."""
    runs = (run.model_dump(mode="json") for run in session.open().reviews())
    session.list(runs, ["id", "status", "started", "question", "reasons"], "No run waits for review.")


@command(group, "review show 3f2a > draft.md")
def show(session: Session, run: RunId) -> None:
    """Print a run's draft or report, and what was decided."""
    record = session.open().trace(run)
    if session.json:
        return terminal.json_line(record)
    terminal.markdown(record.markdown)
    terminal.note(f"\nRun {record.id} is {record.status}.")
    for decision in record.decisions:
        terminal.note(f"{decision.action} by {decision.by}, {decision.at:%Y-%m-%d %H:%M} UTC")


def _decide(session: Session, run: str, action: "Action", by: str | None, text: str | None) -> None:
    reply = session.open().review(run, action, by=by, text=text)
    if action == "reject" and not session.json:
        return terminal.say(f"Run {reply.run} is rejected, and nothing was sent.")
    print_answer(session, reply)
    print_next_step(session, reply)


@command(group, 'review approve 3f2a --note "Figures checked"')
def approve(session: Session, run: RunId, by: By = None, note: Note = None) -> None:
    """Send the draft as it stands."""
    _decide(session, run, "approve", by, note)


@command(group, "review edit 3f2a draft.md")
def edit(
    session: Session,
    run: RunId,
    file: Annotated[Path, typer.Argument(help="The report as Markdown, or - for standard input.")],
    by: By = None,
) -> None:
    """Send your own version of the draft."""
    _decide(session, run, "edit", by, read_text(file))


@command(group, 'review reject 3f2a --note "Wrong quarter"')
def reject(session: Session, run: RunId, by: By = None, note: Note = None) -> None:
    """End the run and send nothing."""
    _decide(session, run, "reject", by, note)


@command(group, "review retry 3f2a")
def retry(session: Session, run: RunId, by: By = None, note: Note = None) -> None:
    """Ask the sources again, or finish an interrupted run."""
    _decide(session, run, "retry", by, note)

"""Commands that answer questions."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from filingraph.app.cli import terminal
from filingraph.app.cli.session import AsOf, Csv, Party, Session, command
from filingraph.errors import InputError

if TYPE_CHECKING:
    from filingraph.agent.reply import Reply
    from filingraph.retrieval.results import Answer
    from filingraph.retrieval.search import Hit

commands = typer.Typer()

Words = Annotated[list[str] | None, typer.Argument(metavar="QUESTION", help="The question.", show_default=False)]
From = Annotated[Path | None, typer.Option("--from", metavar="FILE", help="Take questions from a file, one a line.")]
ShowCypher = Annotated[bool, typer.Option("--show-cypher", help="Also print the query, which runs as it stands.")]


def _questions(words: list[str] | None, file: Path | None) -> list[str]:
    if bool(words) == bool(file):
        raise InputError("Give one question in quotes, or a file of questions with --from.")
    if file is None:
        return [" ".join(words or ())]
    from filingraph.ingestion.tables import read_questions

    return list(read_questions(file))


def print_answer(session: Session, answer: "Answer", csv: bool = False, show_cypher: bool = False) -> None:
    from filingraph.app import export

    if session.json:
        terminal.json_line(export.answer_json(answer))
    elif csv:
        sys.stdout.write(terminal.inert(export.answer_csv(answer)))
    else:
        terminal.markdown(answer.markdown)
        if show_cypher:
            terminal.say(f"\n{answer.cypher}" if answer.cypher else "\nNo single query stands behind this answer.")


def print_next_step(session: Session, reply: "Reply") -> None:
    if reply.run and reply.status == "needs_review":
        terminal.note(f"\nRun {reply.run} waits for review. Approve it, or use edit, reject or retry in its place:")
        terminal.note(f"  {session.command_line('review', 'approve', reply.run)}")
    elif reply.run:
        terminal.note(f"\nSteps: {session.command_line('trace', reply.run)}")
    for path in reply.reports:
        terminal.note(f"Report: {path}")


@command(commands, 'ask "Who are NVIDIA\'s suppliers?"', "ask --from questions.txt --json")
def ask(
    session: Session,
    words: Words = None,
    file: From = None,
    as_of: AsOf = None,
    route: Annotated[
        Literal["lookup", "thematic", "simple", "research", "explore"] | None,
        typer.Option(help="Take this route through the workflow."),
    ] = None,
    review: Annotated[bool, typer.Option("--review", help="Pause for a person's approval before sending.")] = False,
    llm: Annotated[str | None, typer.Option(metavar="PROVIDER:MODEL", help="A chat model to plan and write.")] = None,
    csv: Csv = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Answer a question, with a quote for every row."""
    from filingraph.agent.reply import Reply
    from filingraph.retrieval.markdown import escape

    questions = _questions(words, file)
    if csv and (file or session.json):
        raise InputError("--csv prints one answer as a table, so it goes with neither --from nor --json.")
    graph = session.open()
    for question in questions:
        try:
            reply = graph.ask(question, as_of=as_of, route=route, review=review, llm=llm)
        except InputError as error:
            if file is None:
                raise
            # Every line of a file gets its line of output.
            terminal.note(f"Error: {error}")
            reply = Reply(question=question, status="not_understood", markdown=escape(str(error)))
        if file and not session.json:
            terminal.markdown(f"# {escape(question)}")
            terminal.say()
        print_answer(session, reply, csv, show_cypher)
        print_next_step(session, reply)
        if file and not session.json:
            terminal.say()


def _print_hits(hits: "list[Hit]") -> None:
    from filingraph.app.notebook import place

    for rank, hit in enumerate(hits, 1):
        terminal.say(f"{rank}. {' · '.join(filter(None, (place(hit), hit.why)))}")
        terminal.say("\n".join(f"   {line}" for line in [*hit.text.splitlines(), hit.link] if line) + "\n")
    if not hits:
        terminal.say("No passage matches. `filingraph status` shows what is loaded.")


@command(commands, 'search "export controls" --company NVDA --section risk_factors', "search --from q.txt -k 5 --json")
def search(
    session: Session,
    words: Words = None,
    file: From = None,
    k: Annotated[int, typer.Option("-k", "--limit", min=1, help="How many passages.")] = 10,
    mode: Annotated[Literal["graph", "hybrid", "vector", "text"], typer.Option(help="How to rank.")] = "graph",
    as_of: AsOf = None,
    company: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this company's filings. Repeatable.")
    ] = None,
    form: Annotated[list[str] | None, typer.Option(metavar="FORM", help="Only this form. Repeatable.")] = None,
    section: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this section or statement. Repeatable.")
    ] = None,
    period: Annotated[
        list[str] | None, typer.Option(metavar="PERIOD", help="Only this period: FY2024, 'Q2 2024'. Repeatable.")
    ] = None,
) -> None:
    """Find the passages that bear on a question."""
    from filingraph.retrieval.search import Scope

    questions = _questions(words, file)
    limits = {"companies": company, "forms": form, "sections": section, "periods": period}
    scope = Scope(**{name: tuple(values) for name, values in limits.items() if values})
    graph = session.open()
    for question in questions:
        try:
            hits: list[Hit] = graph.search(question, k=k, mode=mode, as_of=as_of, scope=scope)
        except InputError as error:
            # Every line of a file gets its line of output. A fault in the scope would be every line's.
            if file is None or any(limits.values()):
                raise
            terminal.note(f"Error: {error}")
            hits = []
        if session.json:
            terminal.json_line({"question": question, "passages": hits})
            continue
        if file:
            terminal.say(f"# {question}\n")
        _print_hits(hits)


@command(commands, "show NVDA")
def show(session: Session, company: Party, as_of: AsOf = None, csv: Csv = False) -> None:
    """Profile a company, with what other filers say about it."""
    print_answer(session, session.open().show(company, as_of=as_of), csv)


@command(commands, "changes NVDA", "changes NVDA --older 2023 --newer 2025")
def changes(
    session: Session,
    company: Party,
    older: Annotated[int | None, typer.Option(metavar="YEAR", help="The earlier fiscal year.")] = None,
    newer: Annotated[int | None, typer.Option(metavar="YEAR", help="The later fiscal year.")] = None,
    as_of: AsOf = None,
    csv: Csv = False,
) -> None:
    """Compare two annual reports: by default, the latest two."""
    print_answer(session, session.open().changes(company, older=older, newer=newer, as_of=as_of), csv)


@command(commands, "exposure TSMC", "exposure TSMC --portfolio growth")
def exposure(
    session: Session,
    party: Party,
    portfolio: Annotated[str | None, typer.Option(metavar="NAME", help="Only this portfolio's positions.")] = None,
    hops: Annotated[int, typer.Option(min=1, help="How far to follow suppliers.")] = 2,
    as_of: AsOf = None,
    csv: Csv = False,
) -> None:
    """List who depends on a party, directly or through suppliers."""
    print_answer(session, session.open().exposure(party, portfolio=portfolio, hops=hops, as_of=as_of), csv)

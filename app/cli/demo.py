"""The `demo` command."""

import typer

from filingraph.app.cli import terminal
from filingraph.app.cli.asking import print_answer
from filingraph.app.cli.loading import print_report
from filingraph.app.cli.session import Session, command
from filingraph.errors import InputError

commands = typer.Typer()


@command(commands, "demo")
def demo(session: Session) -> None:
    """Load an invented chip industry, and ask it questions.

    The sample goes into a home of its own, the folder `demo` in yours, and never into your graph or your server.
    """
    from filingraph.app.facade import DEMO_MARKER
    from filingraph.ingestion import sample
    from filingraph.retrieval.markdown import escape

    home = session.open().settings.home
    if not (home / DEMO_MARKER).exists():
        home /= "demo"
        if home.is_dir() and any(home.iterdir()) and not (home / DEMO_MARKER).exists():
            raise InputError(f"{home} holds something other than the demo. Give the demo another place with --home.")
        home.mkdir(parents=True, exist_ok=True)
        (home / DEMO_MARKER).write_text("The companies in this graph are invented.\n", encoding="utf-8")
        (home / "settings.toml").write_text(f'benchmark = "{sample.BENCHMARK}"\n', encoding="utf-8")
    session.home = home
    graph = session.open(benchmark=sample.BENCHMARK, market_sources=["files"])

    terminal.note("Loading the sample. Its companies, people and figures are invented.")
    with terminal.progress() as progress:
        report = graph.ingest(sample.paths(), progress=progress)
    print_report(session, report)
    for question in sample.QUESTIONS:
        if not session.json:
            terminal.markdown(f"\n# {escape(question)}\n")
        print_answer(session, graph.ask(question, llm=""))

    tell = terminal.note if session.json else terminal.say
    tell(f'\nAsk it more, or explore it in a browser:\n  {session.command_line("ask")} "{sample.QUESTIONS[0]}"')
    tell(f"  {session.command_line('serve', '--open')}")
    tell("Load your own filings, into a graph that is kept apart from this one:\n  filingraph ingest FILES")

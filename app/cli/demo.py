"""The `demo` command."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from filingraph.app.cli import terminal
from filingraph.app.cli.asking import print_answer
from filingraph.app.cli.loading import print_report
from filingraph.app.cli.session import Session, command, program
from filingraph.errors import InputError

if TYPE_CHECKING:
    from filingraph.agent.reply import Reply

commands = typer.Typer()


@command(commands, "demo")
def demo(session: Session) -> None:
    """Load an invented chip industry, and ask it questions.

    The sample goes into a home of its own, the folder `demo` in yours, and never into your graph or your server.
    """
    from filingraph.ingestion import sample

    session.home = _demo_home(session.open().settings.home, sample.BENCHMARK)
    graph = session.open(benchmark=sample.BENCHMARK, market_sources=["files"])
    terminal.note("Loading the sample. Its companies, people and figures are invented.")
    with terminal.progress() as progress:
        report = graph.ingest(sample.paths(), progress=progress)
    print_report(session, report, notes=False)
    tell = terminal.note if session.json else terminal.say
    for question in sample.QUESTIONS:
        reply = graph.ask(question, llm="")
        if session.json:
            print_answer(session, reply)
            continue
        terminal.say()
        terminal.markdown(_in_short(reply))
        for path in reply.reports[-1:]:
            tell(f"\nThe whole brief, with its sources:\n  {path}")
    tell(f'\nAsk it more, or explore it in a browser:\n  {session.command_line("ask")} "{sample.QUESTIONS[0]}"')
    tell(f"  {session.command_line('serve', '--open')}")
    tell(f"Load your own filings, into a graph that is kept apart from this one:\n  {program()} ingest FILES")


def _demo_home(home: Path, benchmark: str) -> Path:
    from filingraph.app.facade import DEMO_MARKER

    demo = home if (home / DEMO_MARKER).exists() else home / "demo"
    if not (demo / DEMO_MARKER).exists():
        if demo.is_dir() and any(demo.iterdir()):
            raise InputError(f"{demo} holds something other than the demo. Give the demo another place with --home.")
        demo.mkdir(parents=True, exist_ok=True)
        (demo / DEMO_MARKER).write_text("The companies in this graph are invented.\n", encoding="utf-8")
        (demo / "settings.toml").write_text(f'benchmark = "{benchmark}"\n', encoding="utf-8")
    return demo


def _in_short(reply: "Reply") -> str:
    """A brief's first section, or each party's first two statements with their quotes."""
    from filingraph.retrieval.markdown import escape

    if reply.route == "research":
        sections = re.split(r"^## .*\n", reply.markdown, flags=re.MULTILINE)
        body = [sections[min(1, len(sections) - 1)].strip()]
    else:
        legs = {leg.text: leg for finding in reply.findings for leg in finding.legs[:2]}
        quoted = (
            f"- **{escape(text)}**\\\n  “{escape(leg.citation.quote)}”\\\n  *{escape(leg.citation.label)}*"
            for text, leg in legs.items()
        )
        inferred = " That is inferred from two statements:" * any(finding.inferred for finding in reply.findings)
        body = [escape(reply.summary) + inferred, "\n".join(quoted)]
    return "\n\n".join([f"## {escape(reply.question)}", *body])

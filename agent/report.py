"""A sent report's two files: Markdown, and one HTML page that needs nothing else."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt

from filingraph.agent import banners
from filingraph.agent.charts import price_chart, relationship_diagram
from filingraph.agent.check import Problem
from filingraph.agent.records import Run
from filingraph.errors import FilingraphError
from filingraph.retrieval.reports import brief, prices
from filingraph.retrieval.reports.draft import MARKER, SOURCES, Draft

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="referrer" content="no-referrer">
<title>{title}</title>
<style>{style}</style>
<main>
{body}
<section id="sources">{sources}</section>
<footer>{footer}</footer>
</main>
</html>
"""
_NUMBERS = re.compile(r"(?<=<li>)\[\d+\](?:, \[\d+\])*")
_LINKED = re.compile(r'\[((?:<a href="#s\d+">\d+</a>(?:, )?)+)\]')


def write_report(home: Path, run: Run, draft: Draft, problems: Sequence[Problem]) -> list[Path]:
    """Each file appears whole, and a run that is killed here and resumed writes the same two again."""
    markdown = banners.signed(draft.finished().markdown, run.decisions, problems)
    folder = home / "reports"
    files = {folder / f"{run.id}.md": markdown + "\n", folder / f"{run.id}.html": page(markdown, draft, run)}
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        for path, text in files.items():
            partial = path.with_suffix(".partial")
            partial.write_text(text, encoding="utf-8")
            partial.replace(path)
    except OSError as error:
        step = f"Mend that, then run `filingraph review retry {run.id}`."
        raise FilingraphError(f"The report cannot be written to {folder} ({error.strerror}). {step}") from error
    return list(files)


def page(markdown: str, draft: Draft, run: Run) -> str:
    renderer = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    text, heading, sources = (
        markdown.rpartition(f"\n{SOURCES}\n") if f"\n{SOURCES}\n" in markdown else (markdown, "", "")
    )
    body = _LINKED.sub(r'<span class="cite">[\1]</span>', renderer.render(MARKER.sub(_links, text)))
    body = _under(body, prices.HEADING, price_chart(draft.chart) if draft.chart else "")
    body = _under(body, brief.RELATIONSHIPS, relationship_diagram(draft.answer.subgraph, draft.answer.anchors))
    return _PAGE.format(
        title=escape(run.question),
        style=Path(__file__).with_name("report.css").read_text(encoding="utf-8"),
        body=body,
        sources=_NUMBERS.sub(_anchors, renderer.render(heading + sources)),
        footer=escape(f"Filingraph run {run.id}, {run.started:%Y-%m-%d}. Question: {run.question}"),
    )


def _links(marker: re.Match[str]) -> str:
    return "\\[" + ", ".join(f"[{int(number)}](#s{int(number)})" for number in marker[1].split(",")) + "\\]"


def _anchors(numbers: re.Match[str]) -> str:
    return re.sub(r"\[(\d+)\]", r'<span id="s\1">[\1]</span>', numbers[0])


def _under(body: str, heading: str, figure: str) -> str:
    """At the end, where a reviewer has renamed the section or the answer has none."""
    tag = f"<h2>{heading}</h2>\n"
    return body.replace(tag, tag + figure, 1) if tag in body else body + figure

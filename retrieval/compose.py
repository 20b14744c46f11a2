"""Lays an answer out: how the question was read, a row for each party, older facts apart, and coverage."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import shorten

from filingraph.kg.model import Kind
from filingraph.retrieval.markdown import escape, link, table
from filingraph.retrieval.results import Answer, Cell, Citation, Edge, Entity, Finding, Leg, Subgraph

MAX_SHOWN = 100  # parties in one table; `Answer.rows` has them all
_INFERENCE = "*Inferred from the legs shown: no filing states the whole path, and a path does not prove exposure.*"
_OLDER = "Older facts (ended, or no longer named, which does not mean ended)"


def finish(answer: Answer, summary: str = "") -> Answer:
    """Fill in the citations, the subgraph and the Markdown. `summary` is a plain sentence to put first."""
    legs = [leg for finding in (*answer.findings, *answer.older) for leg in finding.legs]
    answer.citations = list({(c.passage, c.quote): c for c in (leg.citation for leg in legs)}.values())
    answer.summary = summary
    answer.subgraph = subgraph(answer.anchors, legs)
    blocks = [f"**Read as:** {escape(answer.reading)}"] if answer.reading else []
    blocks += [escape(summary)] if summary else []
    blocks += [f"> {escape(note)}" for note in answer.notes]
    for group, members in groupby(answer.findings, lambda finding: finding.group):
        blocks += _section(group, list(members))
    if answer.older:
        blocks += _section(_OLDER, answer.older)
    if answer.coverage.text:
        blocks.append(f"**Coverage:** {escape(answer.coverage.text)}")
    answer.markdown = "\n\n".join(blocks)
    return answer


def subgraph(anchors: Sequence[Entity], legs: Sequence[Leg]) -> Subgraph:
    nodes = {entity.id: entity for entity in (*(end for leg in legs for end in (leg.subject, leg.object)), *anchors)}
    edges = {
        (leg.subject.id, leg.type, leg.object.id): Edge(
            source=leg.subject.id,
            target=leg.object.id,
            type=leg.type,
            current=leg.current,
            passage=leg.citation.passage,
        )
        for leg in reversed(legs)
    }
    return Subgraph(nodes=list(nodes.values()), edges=list(edges.values())[::-1])


def _section(heading: str | None, findings: Sequence[Finding]) -> list[str]:
    shown = findings[:MAX_SHOWN]
    columns = list(dict.fromkeys(key for finding in shown for key in finding.values))
    statements = any(len({leg.text for leg in f.legs}) > 1 and f.party.kind != Kind.RISK for f in shown)
    rows = []
    for finding in shown:
        name = (
            shorten(finding.party.name, 60, placeholder=" …") if finding.party.kind == Kind.RISK else finding.party.name
        )
        first = [escape(name), escape(finding.relationship)]
        first += [_cell(finding.values.get(column)) for column in columns]
        for number, leg in enumerate(finding.legs):
            cited = leg.citation
            statement = escape(leg.text) if statements else ""
            start = [""] * len(first) if number else first
            rows.append([*start, statement, escape(leg.detail), quoted(cited), link(cited.label, cited.url)])
    titles = [column.replace("_", " ").capitalize() for column in columns]
    blocks = [f"### {escape(heading)}"] if heading else []
    blocks += [_INFERENCE] if any(finding.inferred for finding in shown) else []
    blocks.append(table(["Party", "Relationship", *titles, "Leg", "Detail", "Quote", "Disclosed in"], rows))
    if len(findings) > len(shown):
        blocks.append(f"{len(findings) - len(shown):,} more are in the CSV and JSON output.")
    return blocks


def _cell(value: Cell) -> str:
    return "" if value is None else escape(f"{value:g}" if isinstance(value, float) else str(value))


def quoted(citation: Citation) -> str:
    """The quote, after the sentence that introduces its list."""
    lead_in = f"“{escape(citation.lead_in)}” … " if citation.lead_in else ""
    return f"{lead_in}“{escape(citation.quote)}”"

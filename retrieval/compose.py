"""Lays an answer out: how the question was read, a row for each party, older facts apart, and coverage."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import shorten

from filingraph.kg.model import Kind
from filingraph.retrieval.findings import BY_NAME
from filingraph.retrieval.markdown import escape, link, table
from filingraph.retrieval.results import Answer, Cell, Citation, Edge, Entity, Finding, Leg, Subgraph

MAX_SHOWN = 50  # parties in one table; `Answer.rows` has them all
_INFERENCE = "*Inferred from the legs shown: no filing states the whole path, and a path does not prove exposure.*"
_BY_NAME = (
    "Some seats are matched by the person's name alone. No loaded filing ties them together, so they may be "
    "namesakes'. A proxy statement or a Form 3 or 4 would settle it."
)
_OLDER = "Older facts (ended, or no longer named, which does not mean ended)"


def finish(answer: Answer, summary: str = "") -> Answer:
    """Fill in the citations, the subgraph and the Markdown. `summary` is a plain sentence to put first."""
    legs = [leg for finding in (*answer.findings, *answer.older) for leg in finding.legs]
    answer.citations = list({(c.passage, c.quote): c for c in (leg.citation for leg in legs)}.values())
    answer.summary = summary
    answer.subgraph = subgraph(answer.anchors, legs)
    if _BY_NAME not in answer.notes and _takes_namesakes(answer):
        answer.notes.append(_BY_NAME)
    blocks = [f"**Read as:** {escape(answer.reading)}"] if answer.reading else []
    blocks += [escape(summary)] if summary else []
    blocks += [f"> {escape(note)}" for note in answer.notes]
    for group, members in _groups(answer):
        blocks += _section(group, members)
    if answer.older:
        blocks += _section(_OLDER, answer.older)
    if answer.coverage.text:
        blocks.append(f"**Coverage:** {escape(answer.coverage.text)}")
    answer.markdown = "\n\n".join(blocks)
    return answer


def shown(answer: Answer) -> list[Finding]:
    """The findings that the answer's text holds."""
    sections = [*(members for _, members in _groups(answer)), answer.older]
    return [finding for members in sections for finding in members[:MAX_SHOWN]]


def _groups(answer: Answer) -> list[tuple[str | None, list[Finding]]]:
    return [(group, list(members)) for group, members in groupby(answer.findings, lambda finding: finding.group)]


def _takes_namesakes(answer: Answer) -> bool:
    """Whether a row joins two records of a person, or starts from another record than the one that was named."""
    findings = (*answer.findings, *answer.older)
    named = {anchor.id for anchor in answer.anchors if anchor.kind == Kind.PERSON}
    starts = (finding.legs[0].subject for finding in findings if len(answer.anchors) == len(named) == 1)
    return any(BY_NAME in finding.values for finding in findings) or any(
        start.kind == Kind.PERSON and start.id not in named for start in starts
    )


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
    listed = findings[:MAX_SHOWN]
    columns = list(dict.fromkeys(key for finding in listed for key in finding.values))
    statements = any(len({leg.text for leg in f.legs}) > 1 and f.party.kind != Kind.RISK for f in listed)
    rows = []
    for finding in listed:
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
    blocks += [_INFERENCE] if any(finding.inferred for finding in listed) else []
    blocks.append(table(["Party", "Relationship", *titles, "Leg", "Detail", "Quote", "Disclosed in"], rows))
    if len(findings) > len(listed):
        blocks.append(f"{len(findings) - len(listed):,} more are in the CSV and JSON output.")
    return blocks


def _cell(value: Cell) -> str:
    return "" if value is None else escape(f"{value:g}" if isinstance(value, float) else str(value))


def quoted(citation: Citation) -> str:
    """The quote, after the sentence that introduces its list."""
    lead_in = f"“{escape(citation.lead_in)}” … " if citation.lead_in else ""
    return f"{lead_in}“{escape(citation.quote)}”"

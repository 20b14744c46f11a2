"""A thematic answer as an outline: path, company, risk, and the sentences of it that bear on the theme."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from filingraph.kg.model import Rel
from filingraph.retrieval.compose import finish, quoted
from filingraph.retrieval.coverage import counted
from filingraph.retrieval.markdown import escape, link
from filingraph.retrieval.results import Answer, Finding, Leg

_INFERENCE = "*Inferred: no filing states the whole path, and a path does not prove exposure.*"
_OF_A_RISK = (Rel.FACES, Rel.CONCERNS)


def laid_out(answer: Answer) -> Answer:
    """Risk factors are too long for the cells of a table."""
    finish(answer, _summary(answer.findings))
    blocks = [f"**Read as:** {escape(answer.reading)}", escape(answer.summary)]
    for group, members in groupby(answer.findings, lambda finding: finding.group or ""):
        findings = list(members)
        blocks += [f"### {escape(group)}", *([_INFERENCE] if findings[0].inferred else [])]
        anchors = {anchor.id for anchor in answer.anchors}
        blocks.append("\n".join(_risks(findings, anchors) if _is_risk(findings[0]) else _offerings(findings)))
    blocks += [f"> {escape(note)}" for note in answer.notes]
    answer.markdown = "\n\n".join([*blocks, f"**Coverage:** {escape(answer.coverage.text)}"])
    return answer


def _is_risk(finding: Finding) -> bool:
    return any(leg.type == Rel.FACES for leg in finding.legs)


def _summary(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.party.name for finding in findings if _is_risk(finding))
    if not counts:
        return "No loaded risk factor bears on this."
    each = "; ".join(f"{name} ({count})" if len(counts) > 1 else name for name, count in counts.items())
    return f"{counted(counts.total(), 'risk factor')}, disclosed by {each.removesuffix('.')}."


def _offerings(findings: Sequence[Finding]) -> Iterator[str]:
    for cited, its in groupby(findings, lambda finding: _cited(finding.legs[0])):
        yield f"- {', '.join(f'**{escape(f.party.name)}** ({f.relationship})' for f in its)}: {cited}"


def _risks(findings: Sequence[Finding], anchors: set[str]) -> Iterator[str]:
    for party, members in groupby(findings, lambda finding: finding.party.id):
        its, indent = list(members), ""
        if party not in anchors:
            # Of a path through an end market, the first leg stands under the company's own markets.
            path = [f", {_role(its[0], leg)}: {_cited(leg)}" for leg in its[0].legs if leg.type not in _OF_A_RISK]
            yield f"- **{escape(its[0].party.name)}**{''.join(path[-1:])}"
            indent = "  "
        for finding in its:
            faces, *further = (leg for leg in finding.legs if leg.type in _OF_A_RISK)
            reason = f"*{escape(faces.detail[0].upper() + faces.detail[1:])}.* " if faces.detail else ""
            yield f"{indent}- {reason}{_cited(faces)}"
            for cited in (leg.citation for leg in further):
                page = f" (p. {cited.page})" if cited.page != faces.citation.page else ""
                yield f"{indent}  - In its text: {quoted(cited)}{page}"


def _role(finding: Finding, leg: Leg) -> str:
    if leg.type == Rel.OPERATES_IN:
        return f"also in {escape(leg.object.name)}"
    return escape(finding.relationship.removeprefix("risk of a ") + (f" ({leg.detail})" if leg.detail else ""))


def _cited(leg: Leg) -> str:
    return f"{quoted(leg.citation)} ({link(leg.citation.label, leg.citation.url)})"

"""What a report says of its own review."""

import re
from collections.abc import Sequence

from filingraph.agent.check import Problem
from filingraph.agent.records import Decision, Run
from filingraph.retrieval.markdown import escape

_DRAFT = "> **DRAFT, not sent.** It waits for review."
_BANNER = re.compile(rf"^{re.escape(_DRAFT)}.*\n?(?:>.*\n?)*", re.MULTILINE)
_PAST = {"approve": "approved", "edit": "edited", "reject": "rejected", "retry": "retried"}


def as_draft(markdown: str, reasons: Sequence[str]) -> str:
    return "\n".join([_DRAFT, ">", *(f"> - {escape(reason)}" for reason in reasons), "", markdown])


def without_banner(markdown: str) -> str:
    return _BANNER.sub("", markdown).strip()


def decided(decision: Decision) -> str:
    return f"{_PAST[decision.action]} by {decision.by} on {decision.at:%Y-%m-%d at %H:%M} UTC"


def signed(markdown: str, decisions: Sequence[Decision], problems: Sequence[Problem]) -> str:
    """A reviewer may approve what failed the check, and the reader is then told."""
    words = [decided(decision) for decision in decisions if decision.action in ("approve", "edit")]
    if not words:
        return markdown
    lines = [f"> **Reviewed:** {escape('; '.join(words))}."]
    if problems:
        lines += [">", "> It was approved although this failed the check:", ">"]
        lines += [f"> - {escape(str(problem))}" for problem in problems]
    return "\n".join([*lines, "", markdown])


def rejected(run: Run) -> str:
    decision = run.decisions[-1]
    note = f" {escape(decision.text)}" if decision.text else ""
    return f"> **Not sent:** {escape(decided(decision))}.{note}\n\n{without_banner(run.markdown)}".strip()

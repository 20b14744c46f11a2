"""How an acquisition stands: agreed, closed or called off."""

import re
from dataclasses import replace
from typing import Literal

from filingraph.ingestion.extract.business.roles import Finding
from filingraph.ingestion.extract.business.sentences import Sentence

Status = Literal["agreed", "closed", "called_off"]

_DEAL = r"(?:merger|acquisition|transaction|deal|offer|(?:purchase|merger|arrangement|acquisition) agreement|plan of merger|agreement to acquire)"
_CALLED_OFF = re.compile(
    rf"\b(?:terminated|abandoned|called off|withdrew|(?:agreed|agreement|decision) to terminate|termination of) (?:\S+ ){{0,6}}?{_DEAL}\b"
    rf"|\b{_DEAL}\b[^.;]{{0,90}}? (?:was|has been|had been|were) (?:\w+ly )?(?:terminated|abandoned|called off)"
    rf"|\bwould have acquired\b|\b{_DEAL} termination (?:cost|charge)",
    re.I,
)
_SUPPOSED = re.compile(r"\b(?:if|may|could|might|in the event|upon|risks?|unless|certain circumstances)\b", re.I)
_CLOSED = re.compile(
    r"\b(?:(?<!be )(?<!is )(?<!not )(?<!if )(?:completed|closed|consummated|finalized)|(?<!be )(?<!have )acquired|purchased|bought|became)\b",
    re.I,
)
_AGREED = re.compile(
    r"\b(?:to (?:acquire|purchase|buy)|will acquire|would acquire|pending|proposed|planned|anticipated|expected to close)\b",
    re.I,
)


def standing(found: list[Finding], about: list[Sentence]) -> tuple[Status, Finding]:
    """The status of one deal and the finding that shows it, given every sentence that names the company."""
    for sentence in about:
        ending = _CALLED_OFF.search(sentence.text)
        if ending and not _SUPPOSED.search(sentence.text, 0, ending.end()) and not _closes(found):
            return "called_off", replace(found[0], sentence=sentence)
    if closing := _closes(found):
        return "closed", closing
    if agreement := next((finding for finding in found if _AGREED.search(finding.sentence.text)), None):
        return "agreed", agreement
    return "closed", found[0]


def _closes(found: list[Finding]) -> Finding | None:
    return next(
        (
            f
            for f in found
            if (done := _CLOSED.search(f.sentence.text)) and not _SUPPOSED.search(f.sentence.text, 0, done.end())
        ),
        None,
    )

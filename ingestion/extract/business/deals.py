"""How an acquisition stands: agreed, closed or called off."""

import re
from dataclasses import replace
from typing import Literal

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.business.roles import Finding
from filingraph.ingestion.text import sentences

Status = Literal["agreed", "closed", "called_off"]

_DEAL = (
    r"(?:merger|acquisition|transaction|deal|offer|(?:share |stock |equity )purchase agreement|agreement to acquire)"
)
_ENDING = (
    r"(?:terminated|abandoned|called off|withdrew|(?:agreed|agreement|decision|decided) to (?:terminate|abandon)"
    r"|termination of)"
)
_CALLED_OFF = re.compile(
    rf"\b{_ENDING} (?:\S+ ){{0,7}}?{_DEAL}\b|\bwould have acquired\b|\b{_DEAL} termination (?:cost|charge)"
    rf"|\b{_DEAL}\b[^.;]{{0,120}}? (?:was|has been|had been|were) (?:\w+ly )?(?:terminated|abandoned|called off)",
    re.I,
)
# Enough where the sentence before, or this one, says that the agreement is one to buy the company.
_AGREEMENT_ENDED = re.compile(
    rf"\b{_ENDING} (?:the|this|that|our|their) agreement\b|\bagreement was (?:\w+ly )?terminated", re.I
)
_SUPPOSED = re.compile(
    r"\b(?:if|may(?! \d)|could|might|can|in the event|upon|risks?|unless|until|when|certain circumstances)\b", re.I
)
# Each of these must come shortly before the company's name.
_CLOSED = re.compile(
    r"\b(?<!be )(?<!is )(?<!not )(?:completed|closed|consummated|finalized)\b(?:(?!agreement)[^;]){0,130}$"
    r"|\band closed\b[^;]{0,130}$|\b(?:[Ff]ollowing|[Ss]ince|[Aa]fter) (?:our|the) (?:\S+ ){0,2}acquisition of $",
)
_PENDING = re.compile(r"\b(?:pending|proposed|planned|anticipated) (?:\S+ ){0,4}$", re.I)
_AGREED = re.compile(
    rf"\b(?:to|will|would) (?:acquire|purchase|buy)\b[^;]{{0,130}}$|\btender offer [^;]{{0,90}}$|{_PENDING.pattern}",
    re.I,
)
_ENDED_AGREEMENTS = "Item 1.02"  # of an 8-K
_FUTURE = re.compile(r"\b(?:will|would|to be merged)\b")
# These tell of a deal that is done or one that is agreed, by their tense.
_TENSED_WORDINGS = frozenset(
    {"merger-agreement", "agreement-to-buy-it", "merged-into-us", "our-subsidiary-merges-into", "became-a-subsidiary"}
)
_CLOSING_WORDINGS = frozenset(
    {"we-acquired", "we-bought", "which-we-acquired", "results-included", "became-a-subsidiary"}
)
_CLOSES_LATER = re.compile(
    r"\b(?:acquisition|transaction|merger|which)\b[^.;]{0,60}? (?:closed|was (?:completed|consummated))\b"
)


def standing(document: Document, found: list[Finding], about: list[Finding]) -> tuple[Status, Finding]:
    """The status of one deal and the finding that shows it. `about` has every sentence that names the company."""
    if closing := next(filter(_closes, found), None):
        return "closed", closing
    agreements = list(filter(_agrees, found))
    for finding in (*agreements, *about):
        if ending := _called_off(document, finding, agreed=finding in agreements):
            return "called_off", ending
    for finding in agreements:
        if document.blocks[finding.sentence.block].item == _ENDED_AGREEMENTS:
            return "called_off", _with_ending(document, finding)
        if _CLOSES_LATER.search(document.blocks[finding.sentence.block].text, finding.sentence.start):
            return "closed", finding
    return ("agreed", agreements[0]) if agreements else ("closed", found[0])


def _with_ending(document: Document, finding: Finding) -> Finding:
    """The finding, quoted as far as the next paragraph's words that end the deal, where its passage holds them."""
    sentence = finding.sentence
    passage = document.passages[document.blocks[sentence.block].passage].text
    rest = passage[passage.index(sentence.text) :]
    end = next((end for start, end in sentences(rest) if _CALLED_OFF.search(rest, start, end)), len(sentence.text))
    return replace(finding, sentence=replace(sentence, text=rest[: max(end, len(sentence.text))]))


def _before(finding: Finding) -> str:
    return finding.sentence.text[: max(0, finding.sentence.text.find(finding.party.written))]


def _agrees(finding: Finding) -> bool:
    if finding.method in _TENSED_WORDINGS:
        return _FUTURE.search(finding.sentence.text) is not None
    return _AGREED.search(_before(finding)) is not None


def _closes(finding: Finding) -> bool:
    before = _before(finding)
    done = finding.method in _CLOSING_WORDINGS or _CLOSED.search(before) or re.search(r"\bacquired\b", before)
    ahead = _PENDING.search(before) or (finding.method == "became-a-subsidiary" and _agrees(finding))
    return bool(done) and not ahead and not _SUPPOSED.search(before) and "would have" not in before


def _called_off(document: Document, finding: Finding, agreed: bool) -> Finding | None:
    """The finding, quoted as far as the words that end the deal: in its sentence, or later in the paragraph."""
    sentence = finding.sentence
    text = document.blocks[sentence.block].text
    for start, end in sentences(text) if agreed else [(sentence.start, sentence.end)]:
        ending = _CALLED_OFF.search(text, start, end) or (agreed and _AGREEMENT_ENDED.search(text, start, end))
        if ending and end > sentence.start and not _SUPPOSED.search(text, start, ending.end()):
            return replace(finding, sentence=replace(sentence, end=end, text=text[sentence.start : end]))
    return None

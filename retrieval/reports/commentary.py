"""What management wrote about a period: its reasons for the figures, and what it expects."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from filingraph.retrieval.reports import cues
from filingraph.retrieval.reports.documents import Paragraph
from filingraph.retrieval.reports.draft import Statement
from filingraph.retrieval.reports.text import repeats

MOST_REASONS = {"Revenue": 3, "Gross margin": 1, "Expenses": 1, "Unusual item": 1}
MOST_EXPECTATIONS = 3
LONGEST = 90  # words of one quote
_AMOUNT = re.compile(r"\$ ?\d")
_REFERS_BACK = re.compile(r"(?:These|This|That|Those|It|They|Such|And|But|So|However|As a result)\b")


def quote(paragraph: Paragraph, text: str, lead: str = "") -> Statement:
    evidence = paragraph.evidence(text)
    said = f"{paragraph.speaker}: " if paragraph.speaker else ""
    return Statement(text=said + evidence.quoted, evidence=[evidence], lead=lead)


def stands_alone(sentence: str) -> bool:
    """Whether a sentence can be quoted with nothing around it."""
    whole = sentence[:1].isupper() and sentence.endswith((".", "?")) and 8 <= len(sentence.split()) <= LONGEST
    return whole and not _REFERS_BACK.match(sentence) and not cues.BOILERPLATE(sentence)


def reasons(documents: Iterable[Sequence[Paragraph]], span: str) -> list[Statement]:
    """The stated reasons for each topic, from the first document that gives any."""
    chosen: dict[str, list[Statement]] = {}
    said: list[str] = []
    for document in documents:
        settled = set(chosen)
        for paragraph in document:
            for topic, text in _reasons_in(paragraph, span):
                if (
                    topic not in settled
                    and len(chosen.get(topic, ())) < MOST_REASONS[topic]
                    and not repeats(text, said)
                ):
                    chosen.setdefault(topic, []).append(quote(paragraph, text, f"{topic}."))
                    said.append(text)
    return [statement for topic in MOST_REASONS for statement in chosen.get(topic, ())]


def _reasons_in(paragraph: Paragraph, span: str) -> Iterator[tuple[str, str]]:
    """A paragraph about a figure opens with it, and gives the reason then or in the next sentences."""
    parts = paragraph.sentences
    if not parts or paragraph.text.startswith("“") or cues.BOILERPLATE(parts[0]):
        return
    factual = [not (cues.HYPOTHETICAL(part) or cues.EXPECTATION(part) or _other_span(part, span)) for part in parts]
    named = sorted(
        (found.start(), topic) for topic, cue in cues.TOPICS.items() if (found := cue.pattern.search(parts[0]))
    )
    if named and factual[0] and not cues.HOUSEKEEPING(parts[0][: named[0][0] + 20]):
        best = ""
        for count, part in enumerate(parts[:3], 1):
            text = paragraph.text[: paragraph.text.index(part) + len(part)]
            if not factual[count - 1] or len(text.split()) > LONGEST:
                break
            best = text if cues.REASON(part) and cues.MOVEMENT(text) else best
        if best:
            yield named[0][1], best
    for part, fact in zip(parts, factual, strict=True):
        if fact and cues.ONE_OFF(part) and _AMOUNT.search(part) and stands_alone(part) and not cues.HOUSEKEEPING(part):
            yield "Unusual item", part


def _other_span(sentence: str, span: str) -> bool:
    quarter, longer = cues.QUARTER(sentence), cues.LONGER_PERIOD(sentence)
    return longer and not quarter if span == "quarter" else quarter and not longer


def expectations(document: Iterable[Paragraph], shown: Sequence[str], most: int = MOST_EXPECTATIONS) -> list[Statement]:
    """What management says is ahead for demand, supply and margins, less what is already `shown`."""
    found = [
        (cues.WATCHED.count(sentence), paragraph, sentence)
        for paragraph in document
        for sentence in paragraph.sentences
        if cues.EXPECTATION(sentence) and cues.WATCHED(sentence) and stands_alone(sentence)
        if not (cues.HOUSEKEEPING(sentence) or cues.HYPOTHETICAL(sentence) or sentence.endswith("?"))
    ]
    return best(found, shown, most)


def best(
    scored: Sequence[tuple[float, Paragraph, str]], shown: Sequence[str], most: int, per_speaker: int | None = None
) -> list[Statement]:
    """The highest-scoring sentences that do not repeat each other, in the order in which they were said."""
    said, spoke, chosen = list(shown), Counter[str](), []
    for index in sorted(range(len(scored)), key=lambda index: -scored[index][0]):
        _, paragraph, sentence = scored[index]
        if len(chosen) < most and spoke[paragraph.speaker] != per_speaker and not repeats(sentence, said):
            chosen.append(index)
            said.append(sentence)
            spoke[paragraph.speaker] += 1
    return [quote(*scored[index][1:]) for index in sorted(chosen)]


def quotes_in(statements: Iterable[Statement]) -> list[str]:
    return [item.citation.quote for statement in statements for item in statement.evidence]

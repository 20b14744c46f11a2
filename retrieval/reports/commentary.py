"""What management wrote about a period: its reasons for the figures, and what it expects."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from filingraph.retrieval.market.types import Results
from filingraph.retrieval.reports import cues
from filingraph.retrieval.reports.documents import LONGEST_HEADING, PERIODIC, Paragraph
from filingraph.retrieval.reports.draft import Statement
from filingraph.retrieval.reports.text import repeats

GAINS = "Gains outside operations"
MOST_SENTENCES = 3
MOST_REASONS = {"Revenue": 3, "Gross margin": 1, "Expenses": 1, "Unusual item": 1, GAINS: 1}
TOPIC_OF = {
    "revenue": "Revenue",
    "segments": "Revenue",
    "gross_margin": "Gross margin",
    "operating_expenses": "Expenses",
}
MOST_EXPECTATIONS = 3
LONGEST_SUBJECT = 120  # characters
LONGEST = 90  # words of one quote
_AMOUNT = re.compile(r"\$ ?\d[\d.,]* [mb]illion")
_UNQUALIFIED = re.compile(
    r"(?:(?:Our|Total|Quarterly|Net|Segment|Operating) )*(?:revenues?|sales|gross|operating)\b", re.IGNORECASE
)
_GENERAL = cues.cue(
    "results, quarter, q[1-4], summary, highlights, overview, consolidated, ended, "
    "margins?, demand, costs?, income, expenses?",
    "Results of Operations",
)
_POLICIES = re.compile(r"(?:critical|significant) accounting", re.IGNORECASE)
_MAIN_PART = re.compile(r"results|liquidity|overview|outlook|summary|analysis|compar|review", re.IGNORECASE)
_CAVEAT = re.compile(r"\b(?:outlook|guidance)\b")  # what the guided figures take for granted
_AS_A_SHARE = re.compile(r"as a (?:percent(?:age)?|%) of .*")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_SEVERAL_YEARS = re.compile(r"\b(?:past|last) \w+ years|compound annual")
_REFERS_BACK = re.compile(
    r"(?:These|This(?! outlook| guidance)|That|Those|It|They|Such|And|But|So|However|"
    r"As a result|Conversely|Similarly|Accordingly"
    r"|Therefore|Both)\b"
)


def quote(paragraph: Paragraph, text: str, lead: str = "") -> Statement:
    evidence = paragraph.evidence(text)
    said = f"{paragraph.speaker}: " if paragraph.speaker else ""
    return Statement(text=said + evidence.quoted, evidence=[evidence], lead=lead)


def stands_alone(sentence: str) -> bool:
    """Whether a sentence can be quoted with nothing around it."""
    whole = sentence[:1].isupper() and sentence.endswith((".", "?")) and 8 <= len(sentence.split()) <= LONGEST
    return whole and not _REFERS_BACK.match(sentence) and not cues.BOILERPLATE(sentence)


def without_policies(discussion: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """A report's discussion, less its part on accounting, where "we expect" foretells nothing."""
    skipping = False
    for paragraph in discussion:
        if len(paragraph.text) < LONGEST_HEADING and not paragraph.text.endswith("."):
            skipping = bool(_POLICIES.search(paragraph.text)) or (skipping and not _MAIN_PART.search(paragraph.text))
        if not skipping:
            yield paragraph


def reasons(documents: Iterable[Sequence[Paragraph]], span: str) -> list[Statement]:
    """The stated reasons for each topic, from one document: a release before a report, and the fuller release first."""
    found = [
        [(p, *reason) for p in _of_the_period(document, span) for reason in _reasons_in(p, span)]
        for document in documents
    ]
    found.sort(key=lambda own: 0 if not own or own[0][0].filing.get("form") in PERIODIC else -len({r[1] for r in own}))
    chosen: dict[str, list[Statement]] = {}
    said: list[str] = []
    for own in found:
        settled = set(chosen)
        for paragraph, topic, text in own:
            amounts = _AMOUNT.findall(text) if topic not in cues.TOPICS else []
            # Different segments are explained in much the same words.
            alike = [earlier for earlier in said if topic != "Revenue" or earlier[:5] == text[:5]]
            known = repeats(text, alike) or any(amount in earlier for amount in amounts for earlier in said)
            if topic not in settled and len(chosen.get(topic, ())) < MOST_REASONS[topic] and not known:
                chosen.setdefault(topic, []).append(quote(paragraph, text, _lead(topic, paragraph, text)))
                said.append(text)
    return [statement for topic in MOST_REASONS for statement in chosen.get(topic, ())]


def _of_the_period(document: Sequence[Paragraph], span: str) -> Iterator[Paragraph]:
    """In a report, a paragraph that names no period goes on about the last one named."""
    elsewhen = False
    for paragraph in document:
        opening = next(iter(paragraph.sentences), "")
        if paragraph.filing.get("form") in PERIODIC and (_YEAR.search(opening) or cues.LONGER_PERIOD(opening)):
            elsewhen = _other_span(opening, span) or not _is_current(opening, paragraph)
        elif elsewhen and not cues.QUARTER(opening):
            continue
        yield paragraph


def _lead(topic: str, paragraph: Paragraph, text: str) -> str:
    """Under the heading "Sensors", "Revenue rose" is not about the whole company."""
    heading = paragraph.heading
    narrows = (
        _UNQUALIFIED.match(text) and heading and heading not in text and not (_topic(heading) or _GENERAL(heading))
    )
    return f"{topic}, under “{heading}”." if narrows and len(heading.split()) <= 4 else f"{topic}."


def _reasons_in(paragraph: Paragraph, span: str) -> Iterator[tuple[str, str]]:
    if paragraph.text.startswith("“") or cues.BOILERPLATE(paragraph.text):
        return
    parts = paragraph.sentences
    facts = [
        part
        for part in parts
        if not (cues.HYPOTHETICAL(part) or cues.EXPECTATION(part) or _other_span(part, span) or part.startswith("See "))
    ]
    for start, opening in enumerate(parts[:MOST_SENTENCES]):
        # A paragraph opens with its figure, and gives the reason then or in the next sentences.
        run = list(takewhile(facts.__contains__, parts[start : start + MOST_SENTENCES]))
        texts = (" ".join(run[:count]) for count, part in enumerate(run, 1) if cues.REASON(part))
        found = [text for text in texts if cues.MOVEMENT(text) and len(text.split()) <= LONGEST and text[-1] != ":"]
        if found and (topic := _topic(opening)) and not _REFERS_BACK.match(opening) and _is_current(opening, paragraph):
            yield topic, found[-1].lstrip(": ")
            break
    # A report lists charges and gains of any size. A release names those that matter.
    for fact in facts if paragraph.filing.get("form") not in PERIODIC else ():
        if _AMOUNT.search(fact) and stands_alone(fact):
            if cues.GAINS(fact):
                yield GAINS, fact
            elif cues.ONE_OFF(fact) and not cues.HOUSEKEEPING(fact):
                yield "Unusual item", fact


def _is_current(sentence: str, paragraph: Paragraph) -> bool:
    """An annual report also explains the year before, and sums up several."""
    report = paragraph.filing
    own = min(report.get("fiscal_year") or 9999, int((report.get("period") or "9999")[:4]))
    named = max(map(int, _YEAR.findall(sentence)), default=own)
    return not report.get("annual") or ((named >= own or own == 9999) and not _SEVERAL_YEARS.search(sentence))


def _topic(sentence: str) -> str | None:
    """The figure that a sentence is about, which it names before its verb."""
    verb = cues.VERB.pattern.search(sentence)
    subject = _AS_A_SHARE.sub("", sentence[: verb.start()] if verb else sentence)[:LONGEST_SUBJECT]
    return (
        None if cues.HOUSEKEEPING(subject) else next((name for name, cue in cues.TOPICS.items() if cue(subject)), None)
    )


def material(found: Sequence[Statement], results: Results | None) -> list[Statement]:
    """Gains outside operations are worth a line where they lift net income above operating income."""
    net, operating = (results and results.line(metric) for metric in ("net_income", "operating_income"))
    lifted = net and operating and net.actual.value > operating.actual.value
    return [statement for statement in found if lifted or statement.lead != f"{GAINS}."]


def _other_span(sentence: str, span: str) -> bool:
    quarter, longer = cues.QUARTER(sentence), cues.LONGER_PERIOD(sentence)
    return longer and not quarter if span == "quarter" else quarter and not longer


def expectations(document: Iterable[Paragraph], shown: Sequence[str], most: int = MOST_EXPECTATIONS) -> list[Statement]:
    """What management says is ahead for demand, supply and margins, less what is already `shown`."""
    found = []
    for paragraph in document:
        for before, sentence in pairwise(["", *paragraph.sentences]):
            firm = cues.FORWARD(sentence) and not (cues.HYPOTHETICAL(sentence) or cues.ACCOUNTING(sentence))
            firm = firm and not sentence.endswith("?")
            if firm and cues.WATCHED(sentence) and stands_alone(sentence) and not cues.HOUSEKEEPING(sentence):
                # "We changed the design to improve yields." is why the next sentence says when the ramp begins.
                setting = cues.WATCHED(before) and stands_alone(before) and not cues.EXPECTATION(before)
                setting = setting and not repeats(before, shown)
                text = (
                    f"{before} {sentence}"
                    if setting and len(before.split()) <= 20 and not paragraph.speaker
                    else sentence
                )
                if not repeats(sentence, shown):
                    found.append((cues.WATCHED.count(text) + 2 * bool(_CAVEAT.search(text)), paragraph, text))
    return best(found, most)


def best(scored: Sequence[tuple[float, Paragraph, str]], most: int, per_speaker: int | None = None) -> list[Statement]:
    """The highest-scoring sentences that do not repeat each other, in the order in which they were said."""
    said: list[str] = []
    chosen: list[int] = []
    spoke = Counter[str]()
    for index in sorted(range(len(scored)), key=lambda index: -scored[index][0]):
        _, paragraph, sentence = scored[index]
        if len(chosen) < most and spoke[paragraph.speaker] != per_speaker and not repeats(sentence, said):
            chosen.append(index)
            said.append(sentence)
            spoke[paragraph.speaker] += 1
    return [quote(*scored[index][1:]) for index in sorted(chosen)]


def quotes_in(statements: Iterable[Statement]) -> list[str]:
    return [item.citation.quote for statement in statements for item in statement.evidence]

"""The day a document was made public, where nothing but its own text tells."""

import re
from collections import Counter
from datetime import date, timedelta

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import opening
from filingraph.ingestion.text import find_dates, first_date, sentences
from filingraph.kg.model import Section

_ABOUT_A_PERIOD = re.compile(r"\b(?:ended|ending|as of|at|on|through|since|until|by|of|dated|effective) $", re.I)
_SIGNED = re.compile(r"/s/|duly (?:caused|authorized)|after reasonable inquiry", re.IGNORECASE)
_MEETING = re.compile(
    r"be held|take place|meeting date|date(?: and| &)? time|time and date|^date(?::| \||$)|^when\b"
    r"|meeting\b.{0,80} on ",
    re.I | re.M,
)
_MAILED = re.compile(r"mail|made available|mak(?:e|ing) .{0,60}available|\bsen[dt]|distribut|releas|furnish", re.I)
_MAILED_ON = re.compile(r"(?:about|around|beginning(?: on)?|^on|(?:available|mailed|sent|holders) on) $")


def dateline(blocks: list[Block]) -> date | None:
    """A release's date: alone on a line, or before the first words of its first paragraph."""
    for block in blocks[:40]:
        if block.page > blocks[0].page + 1 or len(block.cells) > 3:
            continue
        for found in find_dates(block.text[:140])[:1]:
            before = block.text[: found.start]
            if not _ABOUT_A_PERIOD.search(before) and sum(word.islower() for word in before.split()) < 2:
                return found.date
    return None


def signed(blocks: list[Block], period: date | None) -> date | None:
    """The date that most signatures bear."""
    near = [block for block in blocks if block.section is Section.SIGNATURES][:80]
    if not near and period:
        last = [index for index, block in enumerate(blocks) if _SIGNED.search(block.text[:300])][-12:]
        near = [block for index in last for block in blocks[max(index - 4, 0) : index + 6] if len(block.text) < 400]
    days = [
        found.date
        for block in near
        for found in find_dates(block.text)
        if not block.text[: found.start].lower().endswith(("ended ", "ending ", "expires ", "due "))
    ]
    return _commonest(Counter(day for day in days if not period or period <= day <= period + timedelta(days=1100)))


def _commonest(days: Counter[date]) -> date | None:
    return max(days, key=lambda day: (days[day], day), default=None)


def meeting(blocks: list[Block]) -> date | None:
    """The day of the meeting, which EDGAR takes as a proxy statement's period."""
    text = opening(blocks, 60_000)[:70_000]
    days: Counter[date] = Counter()
    for cue in _MEETING.finditer(text):
        after = text[cue.end() : cue.end() + 90]
        for found in find_dates(after)[:1]:
            if not re.search(r"(?i)business|as of|about|record|ended", (cue[0] + after[: found.start])[-40:]):
                days[found.date] += 1
    return _commonest(days)


def mailed(blocks: list[Block], meeting_day: date | None) -> date | None:
    """The day a proxy statement says that it was sent, else the date under its notice."""

    def plausible(day: date) -> bool:
        return not meeting_day or timedelta(days=10) <= meeting_day - day <= timedelta(days=120)

    for block in blocks:
        if "proxy" not in block.text.lower() and "Notice" not in block.text:
            continue
        for start, end in sentences(block.text):
            sentence = block.text[start:end]
            for found in find_dates(sentence) if _MAILED.search(sentence) else ():
                if _MAILED_ON.search(sentence[: found.start][-40:].lower()) and plausible(found.date):
                    return found.date
    days = (first_date(block.text) for block in blocks[:300] if len(block.text) < 20)
    return max((day for day in days if day and meeting_day and plausible(day)), default=None)

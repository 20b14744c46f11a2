"""The day a document was made public, where nothing but its own text tells."""

import re
from datetime import date, timedelta

from filingraph.ingestion.document import Block
from filingraph.ingestion.text import find_dates, first_date, sentences
from filingraph.kg.model import Section

_ABOUT_A_PERIOD = re.compile(r"(?:ended|ending|as of|at|on|through|since|until|by|of|dated|effective) $", re.IGNORECASE)
_MAILED = re.compile(
    r"mail|made available|mak(?:e|ing) .{0,60}available|sen[dt]|distribut|releas|furnish", re.IGNORECASE
)
_SIGNED = re.compile(r"/s/|duly (?:caused|authorized)", re.IGNORECASE)


def dateline(blocks: list[Block]) -> date | None:
    """A release's date: alone on a line, or before the first words of its first paragraph."""
    for block in blocks[:40]:
        for found in find_dates(block.text[:140])[:1]:
            before = block.text[: found.start]
            if block.page <= blocks[0].page + 1 and len(block.cells) < 4 and not _ABOUT_A_PERIOD.search(before):
                if sum(word.islower() for word in before.split()) < 2:
                    return found.date
    return None


def signed(blocks: list[Block], period: date | None) -> date | None:
    """The latest date among the signatures."""
    near = [block for block in blocks if block.section is Section.SIGNATURES][:80]
    if not near:
        last = [index for index, block in enumerate(blocks) if _SIGNED.search(block.text[:300])][-1:]
        near = [block for index in last for block in blocks[max(index - 4, 0) : index + 6]]
    days = [
        found.date
        for block in near
        for found in find_dates(block.text)
        if not block.text[: found.start].lower().endswith(("ended ", "ending ", "expires ", "due "))
    ]
    return max((day for day in days if not period or period <= day <= period + timedelta(days=1100)), default=None)


def mailed(blocks: list[Block], meeting: date | None) -> date | None:
    """The day a proxy statement says that it was sent, else the date under its notice."""

    def plausible(day: date | None) -> bool:
        return day is not None and (not meeting or timedelta(days=10) <= meeting - day <= timedelta(days=120))

    for block in blocks:
        if "proxy" not in block.text.lower() and "Notice" not in block.text:
            continue
        for start, end in sentences(block.text):
            sentence = block.text[start:end]
            for found in find_dates(sentence) if _MAILED.search(sentence) else ():
                cue = sentence[: found.start].lower()
                sent = cue.endswith(("about ", "beginning ", "beginning on ", "around ")) or cue in ("on ",)
                if (sent or re.search(r"(?:available|mailed|sent|holders) on $", cue[-40:])) and plausible(found.date):
                    return found.date
    days = (first_date(block.text) for block in blocks[:250] if len(block.text) < 20)
    return max((day for day in days if day and meeting and plausible(day)), default=None)

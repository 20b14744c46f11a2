"""What of a passage is embedded.

Embedding is the dearest step of an ingest and its cost follows the token count, so only words that carry a topic go
in, each once. Full-text search still sees everything. Leaving out figures and dates also lets a passage that is
repeated with this quarter's numbers share last quarter's vector.
"""

import re

from filingraph.kg.model import Passage, Section

MOST_WORDS = 90
HEADING_WORDS = 8
FEWEST_WORDS = 4

BOILERPLATE_SECTIONS = frozenset({Section.COVER, Section.EXHIBITS, Section.SIGNATURES})
PROSE = 500  # characters; a paragraph this long is embedded even there, as a report may follow its exhibit list

# Prescribed wording, in lower case. A line that holds one of these is left out.
BOILERPLATE_PHRASES = (
    "forward-looking statement",
    "forward looking statement",
    "private securities litigation reform act",
    "indicate by check mark",
    "attorneys-in-fact",
    "attorney-in-fact",
    "duly caused this report",
    "incorporated herein by reference",
    "incorporated by reference",
    "are an integral part of",
    "other certifying officer",
    "based on my knowledge",
    "18 u.s.c. section 1350",
    "standards of the pcaob",
    "public company accounting oversight board",
    "our audits also included",
    "our audits included",
    "because of its inherent limitations",
    "is a process designed to provide reasonable assurance",
)

# Negations, comparisons and words of cause stay: they change what a sentence is about.
FUNCTION_WORDS = frozenset(
    """a an the and or of to in on at by for from with as into upon is are was were be been being has have had do does
    did will would may might can could shall should that which who whom whose this these those such it its their they
    them there also any each other certain including include includes included approximately respectively generally
    primarily thereof therein herein however additionally furthermore well million millions billion billions thousand
    thousands january february march april june july august september october november december""".split()
)

# A word has a letter in it: "H100" and "5G" are words, and "1,204.5" is not.
_WORD = re.compile(r"[^\W_]+(?:&[^\W_]+)?")


def embedding_text(passage: Passage) -> str | None:
    """The words to embed, or None for a passage that is not worth a vector."""
    shortest = PROSE if passage.section in BOILERPLATE_SECTIONS and not passage.statement else 0
    lines = [line for line in passage.text.split("\n") if len(line) >= shortest and not _boilerplate(line)]
    words = _topical(" ".join(lines))
    if len(words) < FEWEST_WORDS:
        return None
    once: dict[str, str] = {}
    for word in (*_topical(passage.heading or "")[:HEADING_WORDS], *words):
        once.setdefault(word.lower(), word)
    return " ".join([*once.values()][:MOST_WORDS])


def _boilerplate(line: str) -> bool:
    lower = line.lower()
    return any(phrase in lower for phrase in BOILERPLATE_PHRASES)


def _topical(line: str) -> list[str]:
    return [
        word
        for word in _WORD.findall(line)
        if len(word) > 1 and not word.isdigit() and (word.lower() not in FUNCTION_WORDS or word == "IT")
    ]

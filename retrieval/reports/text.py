"""Words and sentences, for choosing what to quote and for checking what was written."""

import re
from collections.abc import Iterable

from filingraph.kg.names import LEGAL_WORDS, words
from filingraph.kg.sentences import sentences as spans

STOP_WORDS = frozenset(
    """a about after all among an and any are as at be been before being both but by can did do does during each for
    from had has have he her his how i if in into is it its more most of on one or other others our over per s she so
    some such than that the their them then there these they this those through to under us was we were what when where
    which while who why will with would you your""".split()
)
_ENDING = re.compile(r"(?:ies|ied|ing|ed|es|ly|s|e|y)$")


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in spans(text)]


def stem(word: str) -> str:
    short = _ENDING.sub("", word)
    return short if len(short) >= 3 else word


def content(text: str) -> set[str]:
    """The stems of the words that carry a text's meaning."""
    return {stem(word) for word in words(text) if word not in STOP_WORDS}


def repeats(text: str, earlier: Iterable[str]) -> bool:
    """Whether most of a text's words are those of one earlier text."""
    own = content(text)
    return any(len(own & content(other)) > 0.6 * len(own) for other in earlier)


def possessive(name: str) -> str:
    return f"{name}’" if name.endswith("s") else f"{name}’s"


def short_name(name: str) -> str:
    """A company's name without its legal form."""
    parts = name.split()
    while len(parts) > 1 and "".join(words(parts[-1])) in LEGAL_WORDS - {"group", "holdings"} | {"", "and"}:
        parts.pop()
    return " ".join(parts).rstrip(",").removeprefix("The ")

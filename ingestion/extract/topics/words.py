"""Sentences as tokens, and lookup of known phrases among them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

_TOKEN = re.compile(r"[^\W_]+(?:[-‑&'’.+][^\W_]+)*\+?|\S")


class Token(NamedTuple):
    lower: str
    start: int
    end: int


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


def tokens(text: str) -> list[Token]:
    """Words and punctuation marks. "e-commerce", "AT&T" and "Macy's" are one word each."""
    return [Token(match[0].lower(), *match.span()) for match in _TOKEN.finditer(text)]


class Phrases(Generic[T]):
    """Finds the longest known phrases in a sentence, whatever their case."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._by_first: dict[str, list[tuple[list[str], T]]] = {}
        for phrase, meaning in sorted(meanings.items(), key=lambda entry: -len(entry[0])):
            if words := [token.lower for token in tokens(phrase)]:
                self._by_first.setdefault(words[0], []).append((words, meaning))

    def find(self, sentence: Sequence[Token]) -> Iterator[tuple[int, int, T]]:
        """Each match as (first token, token after the last, meaning)."""
        end = 0
        for start, token in enumerate(sentence):
            if start >= end:
                for words, meaning in self._by_first.get(token.lower, ()):
                    if [t.lower for t in sentence[start : start + len(words)]] == words:
                        end = start + len(words)
                        yield start, end, meaning
                        break

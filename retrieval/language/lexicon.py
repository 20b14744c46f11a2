"""Looks phrases up, exactly or as misspelt."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from filingraph.retrieval.language.other_words import FILLER, MARKS
from filingraph.retrieval.language.relation_words import ROLES, VERBS
from filingraph.retrieval.language.symbols import Symbol
from filingraph.retrieval.language.words import stem

Phrase = tuple[str, ...]


def entries() -> Iterator[tuple[Phrase, Symbol]]:
    """Every phrase, spelt out. Where two are alike, the earlier counts."""
    marks = [(Symbol("mark", frozenset(tags.split())), phrases) for tags, phrases in MARKS.items()]
    for symbol, phrases in (*ROLES, *VERBS, *marks, (Symbol("mark", frozenset({"filler"})), FILLER)):
        for phrase in filter(None, phrases.lower().split(", ")):
            places = [
                [*word.removesuffix("?").split("|"), ""] if word.endswith("?") and word != "?" else word.split("|")
                for word in phrase.split()
            ]
            for words in product(*places):
                yield tuple(filter(None, words)), symbol


class _Node(dict[str, "_Node"]):
    symbol: Symbol | None = None


@cache
def _trie() -> _Node:
    root = _Node()
    for phrase, symbol in entries():
        node = root
        for word in phrase:
            node = node.setdefault(word if word.endswith("=") else stem(word), _Node())
        node.symbol = node.symbol or symbol
    return root


def longest(words: Sequence[str]) -> tuple[int, Symbol | None]:
    """How many of these words the longest phrase at their start covers, and what it means."""
    found: tuple[int, Symbol | None] = (0, None)
    nodes = [_trie()]
    for length, word in enumerate(words, 1):
        nodes = [node[key] for key in (f"{word}=", stem(word)) for node in nodes if key in node]
        if not nodes:
            break
        found = next(((length, node.symbol) for node in nodes if node.symbol), found)
    return found


def is_known(word: str) -> bool:
    return longest([word])[0] == 1


@cache
def _spellings() -> list[str]:
    words = {word.rstrip("=") for phrase, symbol in entries() if not symbol.has("filler") for word in phrase}
    inflected = {form for word in words for form in (word, f"{word}s", f"{word[:-1]}ies" if word[-1] == "y" else word)}
    return sorted({word for word in inflected if len(word) > 3} | {"bought", "acquired", "companies", "who"})


def respelt(word: str) -> str | None:
    """The word of the lexicon that this one misspells: one slip in a short word, two in a long one."""
    if len(word) < 4:
        return {"teh": "the", "hwo": "who", "woh": "who", "wat": "what", "wht": "what", "adn": "and"}.get(word)
    slips = 1 if len(word) < 8 else 2
    near = process.extract(word, _spellings(), scorer=OSA.distance, score_cutoff=slips, limit=5)
    # In a short word, a changed letter usually makes another word: "snared" is not "shared".
    likely = [other for other, _, _ in near if len(word) > 6 or len(other) != len(word) or set(other) == set(word)]
    ending = word.rstrip("s")[-1:]  # two slips that change it make another word: "acquisitive"
    likely = [other for other in likely if OSA.distance(word, other) == 1 or ending in other[-3:]]
    return next((other for other in likely if other[0] == word[0] and is_known(other)), None)

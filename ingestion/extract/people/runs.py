"""Companies' names in a list whose line breaks cannot be trusted: a narrow column cuts names, and a cell joins them."""

import re
from collections.abc import Iterator

from filingraph.ingestion.extract.companies import Grade, Name, lexicon
from filingraph.ingestion.extract.companies.grading import is_legal, is_listed
from filingraph.ingestion.extract.people import titles

_RUN = re.compile(r"[^;•|():]+")
_RUN_ENDS = re.compile(r", (?:an?|the) [a-z]| [-–—] |,? (?:since|from) |,? (?:[A-Z][a-z]+ )?\d{4}\b")
_OF_A_POST = re.compile(rf"{titles.ANY_TITLE.pattern}|\b(?:Board|Member|Partner|Professor) of", re.I)
_LINKS = ("and", "&", "of", "the", "The")
_LAST_WORDS = lexicon.TRADES | lexicon.COLLECTIVE | {"services", "trust", "enterprise", "realty", "properties"}
LONGEST_NAME = 9  # words
LONGEST_RUN = 40
UNLISTED = 4  # one name that only its legal form vouches for is less likely than three listed ones


def names_in_runs(text: str) -> Iterator[Name]:
    """The names of each stretch of the text that consists of companies' names and nothing else."""
    for run in _RUN.finditer(text):
        ends = _RUN_ENDS.search(text, *run.span())
        words = list(re.compile(r"\S+").finditer(text, run.start(), ends.start() if ends else run.end()))
        if len(words) <= LONGEST_RUN:
            yield from _cheapest(text, words)


def _cheapest(text: str, words: list[re.Match[str]]) -> list[Name]:
    best: dict[int, tuple[int, list[Name]]] = {0: (0, [])}  # words covered -> the cost, and the names
    for first, word in enumerate(words):
        if first not in best:
            continue
        cost, names = best[first]
        passed = word[0] in (*_LINKS, ",", "Director,")
        if passed and (names or not word[0].islower()):
            best[first + 1] = min(best.get(first + 1, best[first]), best[first], key=lambda each: each[0])
        for stop in range(first + 1, min(first + LONGEST_NAME, len(words)) + 1) if not passed else ():
            name = text[word.start() : words[stop - 1].end()].rstrip(",*")
            name = re.sub(r"(?<=[\w-]{5})\.$|(?<=\d)\.$|(?<=plc|PLC| SE| AG)\.$", "", name).rstrip(",")  # a full stop
            price = _price(name)
            if price and (stop not in best or cost + price < best[stop][0]):
                found = Name(name, word.start(), word.start() + len(name), Grade.SURE)
                best[stop] = (cost + price, [*names, found])
    return best.get(len(words), (0, []))[1]


def _price(name: str) -> int | None:
    words = name.split()
    if not words or words[-1] in _LINKS or is_legal(words[0]):
        return None
    if is_listed(name):
        return 1
    core = [word for word in words if not _is_ending(word)]
    whole = _is_ending(words[-1]) and words[: len(core)] == core and not any("," in word for word in core[:-1])
    capitalised = all(word in _LINKS[1:] or not word.islower() for word in core)
    return UNLISTED if core and whole and capitalised and not _OF_A_POST.search(name) else None


def _is_ending(word: str) -> bool:
    return is_legal(word) or word.rstrip(",") == "Company"


def cuts_a_name(above: str, below: list[str]) -> bool:
    """Whether a company's name begins at the end of one line and goes on in those below it."""
    last, ahead = above.split()[-LONGEST_NAME:], " ".join(below).partition(" (")[0].split()[:LONGEST_NAME]
    if not ahead or (_is_ending(last[-1]) and not _is_ending(ahead[0])) or last[-1].endswith(")"):
        return False
    line = [lexicon.plain(word) for word in below[0].partition(" (")[0].split()]
    if _is_ending(ahead[0]) or all(word in _LAST_WORDS or word in lexicon.LEGAL for word in line):
        return not is_listed(below[0])
    heads = [" ".join(last[start:]) for start in range(len(last)) if last[start] not in _LINKS]
    tails = [" ".join(ahead[:stop]) for stop in range(1, len(ahead) + 1) if ahead[stop - 1] not in _LINKS]
    return any(is_listed(f"{head} {tail}") for head in heads for tail in tails)

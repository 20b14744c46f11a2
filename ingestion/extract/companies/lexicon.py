"""The word lists behind the name finder, read once."""

import re
import tomllib
from importlib.resources import files

_FOLDER = files(__package__)
_LISTS = {
    name: frozenset(entry.replace("_", " ") for entry in entries.split())
    for name, entries in tomllib.loads(_FOLDER.joinpath("lexicon.toml").read_text(encoding="utf-8")).items()
}
_RANKS = {word: rank for rank, word in enumerate(_FOLDER.joinpath("ordinary.txt").read_text(encoding="utf-8").split())}
_PLURAL_INITIALS = re.compile(r"[A-Z]{2,5}s")
_EVERYDAY = 3000

LEGAL = _LISTS["legal"]
COLLECTIVE = _LISTS["collective"]
TRADES = _LISTS["trades"]
SHOPS = _LISTS["shops"]
OPENERS = _LISTS["openers"]
THINGS = _LISTS["things"]
DEALS = _LISTS["deals"]
PUBLIC = _LISTS["public"]
AGENCIES = _LISTS["agencies"]
INSTITUTIONS = _LISTS["institutions"]
STATES = _LISTS["states"]
PLACES = _LISTS["places"] | STATES
BEARINGS = _LISTS["bearings"]
CALENDAR = _LISTS["calendar"]
HONORIFICS = _LISTS["honorifics"]
GIVEN_NAMES = _LISTS["given_names"]
TERMS = _LISTS["terms"]


def plain(word: str) -> str:
    """A word as the lists have it: "L.L.C.," is "llc"."""
    return word.lower().replace(".", "").replace("’", "'").rstrip(",")


def is_ordinary(word: str) -> bool:
    """Whether filings use this plain word, or each part of it, in lower case."""
    if (
        word in _RANKS
        or word in THINGS
        or (len(word) > 5 and word.removesuffix("s") in _RANKS)
        or word.endswith(("ists", "icians"))
    ):
        return True
    return "-" in word and all(part in _RANKS or len(part) == 1 for part in word.split("-"))


def is_everyday(word: str) -> bool:
    """Whether this plain word is so usual ("general", "power") that alone it names nobody."""
    return _RANKS.get(word, _EVERYDAY) < _EVERYDAY


def is_term(word: str) -> bool:
    """Whether this word, as written, is a common abbreviation: "OEMs"."""
    return word in TERMS or word.removesuffix("s") in TERMS or word.endswith("aaS") or is_plural_term(word)


def is_plural_term(word: str) -> bool:
    return _PLURAL_INITIALS.fullmatch(word) is not None


def is_place(words: list[str]) -> bool:
    """Whether these plain words are a place or a people: "south korea"."""
    rest = [word for word in words if word not in BEARINGS]
    if " ".join(words) in PLACES or " ".join(rest) in PLACES:
        return True
    return bool(rest) and all(part in PLACES or part in BEARINGS for word in rest for part in word.split("-"))

"""The short names that a text defines: `Acme Devices, Inc. ("Acme")` and `Acme Devices, Inc., or ADI,`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from filingraph.ingestion.extract.companies import lexicon
from filingraph.ingestion.extract.companies.finder import Name
from filingraph.ingestion.extract.companies.grading import Grade, is_legal

_BRACKET = re.compile(r"\(([^()]{2,160})\)")
_QUOTED = re.compile(r"[“\"]([^“”\"]{1,60}?)[,.]?[”\"]")
_TRADES_AS = re.compile(r",? \(?(?:d/b/a|dba|doing business as) ")
_OR = re.compile(r", or (?:the )?[“\"]?")
# What may stand between a name and the bracket that defines it.
_DESCRIPTION = re.compile(
    r",? ?(?:\([^()]{1,40}\),? ?)?"
    r"(?:(?:and|together with) (?:its |certain of its )?[a-z -]{0,30}(?:subsidiaries|affiliates),? )?"
    r"(?:an? [\w .-]{3,70}(?:corporation|company|partnership|entity|Delaware),? )?"
)
_SMALL = frozenset({"of", "and", "the", "for", "&", "de"})


@dataclass(frozen=True, slots=True)
class Definition:
    full: Name | None  # None where what is defined is no capitalised name
    shorts: tuple[str, ...]


def definitions(text: str, names: list[Name]) -> Iterator[Definition]:
    """Each definition in the text, given its capitalised phrases."""
    if "(" in text:
        for bracket in _BRACKET.finditer(text):
            inside = bracket[1].removeprefix("the ").removeprefix("or ")
            quoted = tuple(short.removeprefix("the ") for short in _QUOTED.findall(inside))
            if not quoted and not any(name.end == bracket.end() - 1 and name.text == inside for name in names):
                continue
            full = _defined_name(text, names, bracket.start())
            if full and len(quoted) == 1 and not is_derived(quoted[0], full.text):
                full = _namesake(quoted[0], names, bracket.start()) or full
            if quoted or (is_derived(inside, full.text) if full else _abbreviates(inside, text[: bracket.start()])):
                yield Definition(full, quoted or (inside,))
    for trading in _TRADES_AS.finditer(text) if "/" in text or "dba" in text or "business as" in text else ():
        short = next((name for name in names if name.start == trading.end()), None)
        if short and (full := next((name for name in names if name.end == trading.start()), None)):
            yield Definition(full, (short.text,))
    if ", or " in text:
        starts, ends = {name.start: name for name in names}, {name.end: name for name in names}
        for link in _OR.finditer(text):
            short, full = starts.get(link.end()), ends.get(link.start())
            if short and full and is_derived(short.text, full.text):
                yield Definition(full, (short.text,))
            elif short and not full and _abbreviates(short.text, text[: link.start()]):
                yield Definition(None, (short.text,))


def is_derived(short: str, full: str) -> bool:
    """Whether a short name is made from the full one: some of its words, its initials or a clipping."""
    words = [lexicon.plain(word) for word in re.split(r"[ -]", full) if word]
    parts = [lexicon.plain(word) for word in re.split(r"[ -]", short) if word]
    if (
        not parts
        or len(short) > len(full)
        or all(is_legal(word) or word.lower() in lexicon.COLLECTIVE for word in short.split())
    ):
        return False
    if all(part in words for part in parts):
        return parts[0] == words[0] or not all(map(lexicon.is_everyday, parts))
    if lexicon.plain(short.split()[-1]) in lexicon.THINGS | lexicon.DEALS:
        return False
    letters = "".join(filter(str.isalnum, "".join(parts)))
    if len(parts) > 1 and parts[0] == words[0]:
        return True
    rest = iter("".join(words))
    abbreviated = sum(map(str.isupper, short)) > 1 or "".join(words).startswith(letters)
    return abbreviated and letters[:1] == words[0][:1] and all(letter in rest for letter in letters.removesuffix("s"))


def _defined_name(text: str, names: list[Name], bracket: int) -> Name | None:
    """The name that a bracket follows, past any description such as ", a Delaware corporation"."""
    near = [name for name in names if bracket - 130 < name.end <= bracket]
    described = [name for name in near if _DESCRIPTION.fullmatch(text, name.end, bracket)]
    return next((name for name in described if name.grade == Grade.SURE), described[-1] if described else None)


def _namesake(short: str, names: list[Name], bracket: int) -> Name | None:
    """The one that a group is named for: `Borvan Pumps, Inc. and Keltrix LLC (together, "Borvan")`."""
    near = (name for name in reversed(names) if bracket - 200 < name.end <= bracket and name.grade == Grade.SURE)
    return next((name for name in near if name.text.startswith(f"{short} ")), None)


def _abbreviates(short: str, before: str) -> bool:
    """Whether capitals stand for the lower-case words before them: original equipment manufacturers (OEMs)."""
    capitals = [letter.lower() for letter in short if letter.isupper()]
    initials = [word[0].lower() for word in re.findall(r"[\w&]+", before[-90:]) if word not in _SMALL]
    return len(capitals) > 1 and capitals[0] in initials[-len(capitals) - 1 :]

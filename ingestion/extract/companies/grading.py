"""How far a capitalised phrase, taken alone, looks like an organisation's name."""

import re
from collections import Counter
from enum import IntEnum
from functools import cache, lru_cache

from filingraph.ingestion.extract.companies import lexicon
from filingraph.kg import registry

LONGEST_NAME = 10  # words
_LARGER = 5000  # companies
_MANY = 5  # companies
_REGULATORS = ("Federal Reserve", "Federal Deposit", "Financial Industry Regulatory", "Public Company Accounting")


class Grade(IntEnum):
    NONE = 0  # a place, a date, a common abbreviation, a defined term
    FAINT = 1  # reads as a thing or a person, as "Fresh Market" does: a name only amid a list of companies
    WEAK = 2  # ordinary words or bare initials: a name only in the company of others
    LIKELY = 3  # holds a word that is no ordinary one
    SURE = 4  # has a legal form, or is a known company


def is_listed(text: str) -> bool:
    return registry.by_name(text) is not None


def is_legal(word: str) -> bool:
    """Whether this word, as written, is a legal form. "Spa", "Co" and "Ag" are; "spa" and "Sa" are not."""
    plain = lexicon.plain(word)
    if plain not in lexicon.LEGAL:
        return False
    return (
        plain in ("plc", "co", "oy", "inc", "ltd", "llc") or len(plain) > 3 or not (word.istitle() and word.isalpha())
    )


def has_legal_form(text: str) -> bool:
    return any(map(is_legal, text.split()[1:]))


@lru_cache(maxsize=1 << 16)
def is_public_body(text: str) -> bool:
    words = text.split()
    if text.startswith(_REGULATORS):
        return True
    if has_legal_form(text) or words[-1] in lexicon.AGENCIES:
        return words[-1] in lexicon.AGENCIES
    plain = [lexicon.plain(word) for word in words]
    head = plain[plain.index("of") - 1] if "of" in plain else plain[-1]
    return head in lexicon.PUBLIC or text.endswith("Postal Service")


def names_a_trade(text: str) -> bool:
    """Whether a name ends as companies' do: "Borvan Semiconductor", "Borvan Holdings"."""
    return " " in text and lexicon.plain(text.rpartition(" ")[2]) in lexicon.TRADES | lexicon.COLLECTIVE


def is_coined(word: str) -> bool:
    """Whether this word, as written, is neither an ordinary word, a place nor a common abbreviation."""
    plain = lexicon.plain(word).removesuffix("'s")
    if lexicon.is_term(word) or lexicon.is_place([plain]) or plain in lexicon.CALENDAR or len(plain) < 2:
        return False
    inner_capital = not word.isupper() and "-" not in word and any(letter.isupper() for letter in word[1:])
    return inner_capital or not (lexicon.is_ordinary(plain) or plain.isdigit() or is_legal(word))


@lru_cache(maxsize=1 << 16)
def grade(text: str) -> Grade:
    words = text.split()
    plain = [lexicon.plain(word) for word in words]
    core = [
        w for w, p in zip(words, plain, strict=True) if not is_legal(w) and p not in lexicon.COLLECTIVE and p != "&"
    ]
    if text == "SAS":  # a name as often as a legal form
        return Grade.WEAK
    if not core or len(words) > LONGEST_NAME or plain[0] in lexicon.HONORIFICS:
        return Grade.NONE
    coined = [word for word in core if is_coined(word)]
    if text.isupper() and len(words) > 5:  # a heading in capitals
        return Grade.NONE
    if "Agreement," in words or plain[:2] == ["private", "label"] or re.fullmatch(r"(?:[A-Z]\.)+", text):
        return Grade.NONE
    if len(core) > 1 and lexicon.is_place([lexicon.plain(word) for word in core]) and not is_listed(text):
        return Grade.NONE  # "Borvan, Costa Rica S.A." cut at its comma
    if is_legal(words[-1]) or (has_legal_form(text) and "of" in plain):
        form = "ltd" if plain[-2:] == ["corporation", "limited"] else plain[-1]  # too formal to be a description
        return Grade.SURE if coined or _names_someone(core, form) or is_listed(text) else Grade.NONE
    if lexicon.is_place(plain) or all(map(lexicon.is_term, core)) or plain[-1] in lexicon.CALENDAR:
        return Grade.NONE
    if is_listed(text):
        if len(words) > 1:
            return Grade.SURE if coined or len(core) > 1 or not lexicon.is_everyday(plain[0]) else Grade.WEAK
        if coined:
            return Grade.SURE
        return Grade.WEAK if lexicon.is_everyday(plain[0]) else Grade.LIKELY
    if is_public_body(text):
        return Grade.WEAK
    if _is_thing(words, plain) or _is_person(words, plain):
        return Grade.FAINT if len(words) > 1 and len(plain[-1]) > 1 else Grade.NONE
    if len(words) == 1 and words[0].isupper() and len(words[0]) <= 5:
        return Grade.WEAK if len(words[0]) > 1 else Grade.NONE
    if coined:
        return Grade.SURE if plain[-1] in ("company", "holdings") else Grade.LIKELY
    named_for_trade = names_a_trade(text) and not lexicon.is_everyday(plain[0])
    return Grade.LIKELY if named_for_trade and not lexicon.is_term(words[0]) else Grade.WEAK


def shortens_listed(text: str) -> bool:
    return lexicon.plain(text) in _short_names()


@cache
def _short_names() -> frozenset[str]:
    """The larger listed companies' names less their trade, as others call them: "Borvan" for Borvan Energy Corp."""
    endings = lexicon.TRADES | lexicon.COLLECTIVE | lexicon.LEGAL
    shorts = set()
    for company in registry.everyone()[:_LARGER]:
        words = lexicon.plain(company.name).replace(",", "").split()
        while len(words) > 1 and words[-1] in endings:
            words.pop()
        shorts.add(" ".join(words))
    return frozenset(shorts)


def opens_many_names(word: str) -> bool:
    """Whether this word heads so many listed companies' names that alone it does not tell which is meant."""
    return not word.isupper() and _first_words()[lexicon.plain(word)] >= _MANY


@cache
def _first_words() -> Counter[str]:
    return Counter(lexicon.plain(company.name).partition(" ")[0] for company in registry.everyone())


def _names_someone(core: list[str], form: str) -> bool:
    """Whether ordinary words before a legal form are a name: not so in "Delaware Corporation"."""
    plain = [lexicon.plain(word) for word in core]
    if plain in (["services"], ["s", "de", "de"]) or (len(plain) == 1 and plain[0] in lexicon.TRADES):
        return False  # the tail of a name that was cut
    if form in ("limited", "incorporated") and not lexicon.OPENERS.isdisjoint(plain):
        return False  # "Parts Into Which Incorporated"
    if form in ("corporation", "limited", "incorporated"):
        return not lexicon.is_place(plain) and (len(core) > 1 or not lexicon.is_everyday(plain[0]))
    return not lexicon.is_place(plain)


def _is_thing(words: list[str], plain: list[str]) -> bool:
    head = plain[plain.index("of") - 1] if "of" in plain else plain[-1]
    lettered = len(words) > 1 and (
        len(plain[-1]) == 1 or plain[0] in ("item", "note", "part", "section", "form")
    )  # "Customer A", "Series B"
    return (
        lettered
        or (len(words) > 1 and (words[-1] == "OEM" or lexicon.is_plural_term(words[-1])))
        or not {"class", "series", "agreement"}.isdisjoint(plain[1:])
        or head in lexicon.DEALS
        or (head in lexicon.THINGS and head not in lexicon.INSTITUTIONS)
    )


def _is_person(words: list[str], plain: list[str]) -> bool:
    if plain[-1] in lexicon.TRADES | lexicon.COLLECTIVE or "&" in words or not 2 <= len(words) <= 4:
        return False
    initialled = len(words) == 3 and len(plain[1]) == 1 and len(plain[0]) > 1
    return initialled or plain[0] in lexicon.GIVEN_NAMES or plain[0] == "dr" or plain[-1] in ("jr", "sr")

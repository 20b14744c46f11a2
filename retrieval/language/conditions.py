"""Periods, dates, forms, shares and counts, wherever they stand in a question."""

import calendar
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from filingraph.retrieval.language.symbols import Symbol
from filingraph.retrieval.plan import Period

_NUMBERS = dict(zip("one two three four five six seven eight nine ten".split(), range(1, 11), strict=True))
_NUMBERS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_FRACTIONS = {"tenth": 10, "fifth": 20, "quarter": 25, "third": 100 / 3, "half": 50}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_FORMS = {
    "10-K": r"10-?ks?|10 k|annual (?:report|filing)s?",
    "10-Q": r"10-?qs?|10 q|quarterly (?:report|filing)s?",
    "8-K": r"8-?ks?|(?:earnings|press) releases?",
    "20-F": r"20-?fs?",
    "DEF 14A": r"def ?14a|prox(?:y|ies)(?: statements?)?",
    "13F-HR": r"13-?fs?(?:-hr)?",
    "4": r"form 4s?",
    "TRANSCRIPT": r"(?:earnings|conference) calls?|transcripts?",
}
# Pieces of the patterns below.
_PIECES = {
    "NUMBER": rf"(?:\d{{1,3}}(?:\.\d+)?|{'|'.join(_NUMBERS)})",
    "YEAR": r"(?:(?:fy|fiscal(?: year)?|cy|calendar(?: year)?)[ -]?(?:(?:19|20)\d\d|['’]?\d\d)|"
    r"(?:19|20)\d\d|['’]\d\d)(?![\d%])",
    "MONTH": rf"(?:{'|'.join(_MONTHS)})(?:[a-z]{{0,6}})\.?",
    "OVER": r"over|above|more than|greater than|bigger than|larger than|higher than|north of|exceed(?:s|ed|ing)?|"
    r"in excess of|beyond|upwards of|>(?!=)",
    "LEAST": r"at least|no less than|minimum of|at or above|>=|≥",
    "UNDER": r"under|below|less than|smaller than|lower than|south of|<(?!=)",
    "MOST": r"at most|no more than|not more than|up to|<=|≤",
    "PERCENT": r" ?(?:%|percent(?:ers?)?\b|per cent\b|pct\b)",
}
_DAY = r"(?P<day>\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}|(?:\d\d?(?:st|nd|rd|th)? )?MONTH (?:\d\d?(?:st|nd|rd|th)?,? )?\d{4})"


def _number(text: str) -> float:
    return float(_NUMBERS.get(text.lower()) or text)


def _year(text: str) -> int:
    year = int(re.sub(r"\D", "", text))
    return year if year > 99 else year + (1900 if year > 69 else 2000)


def _day(text: str) -> date | None:
    """None for a date that does not exist or that could be read two ways. A month means its last day."""
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    try:
        if month := re.search("|".join(_MONTHS), text.lower()):
            number = _MONTHS.index(month[0]) + 1
            return date(numbers[-1], number, numbers[0] if numbers[1:] else calendar.monthrange(numbers[-1], number)[1])
        if "/" not in text:
            return date.fromisoformat(text)
        low, high = sorted(numbers[:2])
        return date(numbers[2], low, high) if high > 12 or low == high else None
    except ValueError:
        return None


def _share(found: re.Match[str]) -> dict[str, Any]:
    parts = found.groupdict()
    size = _FRACTIONS.get((parts.get("fraction") or "").lower()) or _number(parts["size"])
    bound = "max_share" if parts.get("under") or parts.get("most") or parts.get("less") else "min_share"
    return {bound: round(size, 1), "strict": bool(parts.get("over") or parts.get("under"))}


def _one_year(text: str, quarter: int | None = None) -> Period:
    return Period(first=_year(text), last=_year(text), quarter=quarter)


def _quarter(found: re.Match[str]) -> Period:
    quarter = _ORDINALS.get(found["q"].lower()) or int(found["q"].lower().strip("q"))
    return _one_year(found["year"], quarter)


@dataclass(frozen=True)
class Pattern:
    tags: str
    example: str
    text: str
    value: Callable[[re.Match[str]], Any]

    def compiled(self) -> re.Pattern[str]:
        text = re.sub("|".join(_PIECES), lambda piece: _PIECES[piece[0]], self.text)
        return re.compile(rf"(?<!\w)(?:{text})(?!\w)".replace(r"(?<!\w)", r"(?:(?<!\w)|(?=[<>]))", 1), re.I)


def _form(form: str) -> Pattern:
    return Pattern("form", "Form 4" if form == "4" else form, _FORMS[form], lambda _: form)


_BOUND = "(?:(?P<least>LEAST)|(?P<most>MOST)|(?P<over>OVER)|(?P<under>UNDER)) ?"
PATTERNS = (  # the earlier of two that overlap wins
    Pattern(
        "as_of", "as of 2024-03-01", rf"(?:as of|as at|as-of|known (?:on|by)|filed by) {_DAY}", lambda m: _day(m["day"])
    ),
    Pattern("period day", "ended June 30, 2023", _DAY, lambda m: _one_year(re.findall(r"\d{4}", m["day"])[0])),
    Pattern(
        "share",
        "between 10% and 20%",
        r"(?:between|from) (?P<low>NUMBER)(?:PERCENT)? (?:and|to) (?P<high>NUMBER)PERCENT|"
        r"(?P<a>NUMBER)%?[-–](?P<b>NUMBER)PERCENT",
        lambda m: {"min_share": _number(m["low"] or m["a"]), "max_share": _number(m["high"] or m["b"])},
    ),
    Pattern(
        "share",
        "10% or more",
        rf"(?:{_BOUND})?(?:the |a )?(?P<size>NUMBER)\+?-?PERCENT"
        r"(?:\+|[- ]plus| (?:or|and) (?:more|greater|higher|bigger|larger|above|up|over)|"
        r"(?P<less> or (?:less|lower|below)))?(?: (?:threshold|line|mark|bar))?",
        _share,
    ),
    Pattern("share", "more than a fifth", rf"{_BOUND}(?:an? |one[- ])?(?P<fraction>{'|'.join(_FRACTIONS)})", _share),
    Pattern(
        "share",
        "a tenth or more",
        rf"(?:an? |one[- ])(?P<fraction>{'|'.join(_FRACTIONS)}) or (?:more|greater|higher|(?P<less>less))",
        _share,
    ),
    Pattern(
        "share",
        "a double-digit share",
        r"double[- ]digits?(?: (?:share|percent(?:age)?))?",
        lambda m: {"min_share": 10.0},
    ),
    Pattern(
        "period",
        "Q2 FY2024",
        r"(?P<q>q[1-4]|[1-4]q)(?: of)?[ '’-]?(?P<year>YEAR|\d\d)",
        _quarter,
    ),
    Pattern(
        "period",
        "the second quarter of 2024",
        rf"(?P<q>{'|'.join(_ORDINALS)})[ -](?:fiscal )?quarter(?: of| in)? (?P<year>YEAR)",
        _quarter,
    ),
    Pattern("period", "FY2024 Q2", r"(?P<year>YEAR)[ -]?(?P<q>q[1-4])", _quarter),
    Pattern(
        "period range",
        "from 2021 to 2023",
        r"(?:between|from) (?P<a>YEAR) (?:and|to|through|until) (?P<b>YEAR)|"
        r"(?P<c>YEAR) ?(?:[-–]|to|through) ?(?P<d>YEAR)",
        lambda m: Period(**dict(zip(("first", "last"), sorted(_year(y) for y in m.groups() if y), strict=True))),
    ),
    Pattern("period", "since 2021", r"since (?:the |its )?(?P<year>YEAR)", lambda m: Period(first=_year(m["year"]))),
    Pattern("period", "after 2021", r"(?:after|post)[ -](?P<year>YEAR)", lambda m: Period(first=_year(m["year"]) + 1)),
    Pattern(
        "period",
        "before 2021",
        r"(?:before|prior to|pre)[ -](?P<year>YEAR)",
        lambda m: Period(last=_year(m["year"]) - 1),
    ),
    Pattern("period", "until 2021", r"(?:until|up to|through) (?P<year>YEAR)", lambda m: Period(last=_year(m["year"]))),
    Pattern(
        "period",
        "in the 1990s",
        r"(?P<year>(?:19|20)\d0)s",
        lambda m: Period(first=int(m["year"]), last=int(m["year"]) + 9),
    ),
    Pattern("period", "back in fiscal 2011", r"(?:back in |as of )?(?P<year>YEAR)", lambda m: _one_year(m["year"])),
    Pattern(
        "period",
        "the prior year",
        r"(?:since )?(?:the )?(?:(?:previous|prior|preceding|earlier|older)[ -](?:fiscal )?"
        r"(?:year|one|filing|report|(?=10-?k|annual|20-?f))|"
        r"year (?:before|earlier)|a year (?:ago|earlier)|last year['’]?s)|since last year",
        lambda m: Period(back=1),
    ),
    Pattern("period last_year", "last year", r"last (?:fiscal )?year", lambda m: Period(back=0)),
    Pattern(
        "period latest",
        "its latest 10-K",
        r"(?:latest|most recent|newest|last|new|current|this year['’]?s)(?= (?:10-?k|annual|20-?f))|"
        r"(?:this|latest|most recent|current) (?:fiscal )?year",
        lambda m: Period(back=0),
    ),
    *map(_form, _FORMS),
    Pattern(
        "limit top",
        "top 5",
        r"(?:top|first|biggest|largest)[ -](?P<a>NUMBER)|(?P<b>NUMBER) (?:biggest|largest|top)",
        lambda m: max(1, int(_number(m["a"] or m["b"]))),
    ),
    Pattern("top", "the #1 customer", r"# ?1", lambda m: None),
    Pattern(
        "at_least",
        "more than two",
        r"(?:(?P<over>more than|over)|at least(?! one)) (?P<a>NUMBER)(?: of)?|"
        r"(?P<b>NUMBER)(?:\+| or more)(?: of)?|multiple",
        lambda m: max(1, int(_number(m["a"] or m["b"] or "2")) + bool(m["over"])),
    ),
)
_COMPILED = [(pattern, pattern.compiled()) for pattern in PATTERNS]


def find_conditions(question: str) -> list[Symbol]:
    found: list[Symbol] = []
    for pattern, compiled in _COMPILED:
        for match in compiled.finditer(question):
            if not any(match.start() < other.end and other.start < match.end() for other in found):
                tags, words = frozenset(pattern.tags.split()), tuple(match[0].lower().split())
                found.append(Symbol("mark", tags, None, match.start(), match.end(), words, pattern.value(match)))
    return sorted(found, key=lambda symbol: symbol.start)

"""Each number of a statement is in its evidence, or is recomputed from it."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from filingraph.agent.check.vocabulary import ABOVE, BELOW, DOWN, UP, calendar_words, canonical
from filingraph.retrieval.reports.draft import Amount, Evidence
from filingraph.retrieval.reports.text import stem

_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12, "k": 1e3, "m": 1e6, "b": 1e9, "bn": 1e9}
CODE = re.compile(r"\b(?:\d{4}-\d\d-\d\d|(?:10|8|6|20|40)-[KQF])\b")  # a date or a form
_NUMBER = re.compile(
    r"(?<![\w.,])(?P<sign>(?<![%)])[-−+])?[$€£¥]?(?P<whole>\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?P<decimals>\.\d{1,9})?"
    r"(?: ?(?P<scale>thousand|million|billion|trillion)|(?P<letter>[kmb]|bn))?"
    r"(?: ?(?P<percent>%|percent(?:age points?)?|points?|p?pts?)|[ ](?P<basis>basis points?|bps))?(?!\w)",
    re.IGNORECASE,
)
_HEDGES = frozenset({"by", "of", "about", "approximately", "roughly", "nearly", "around", "almost", "a", "another"})
_THEN = re.compile(
    r" (?:sequential |[\w-]*year )?(above|below|higher|lower|increase|decrease|decline|drop|growth|gain)\b"
)
# What the words after a change say that it is measured from.
_FROM = re.compile(
    r" (?:\w+ )?(?:(?P<prior_year>year[- ]o(?:ver|n)|y/?o?y|on the year|(?:from|over|on) (?:a|last|the prior) year)"
    r"|(?P<prior_quarter>sequential|quarter[- ]o(?:ver|n)|q/?o?q|on th(?:e|is) quarter|from the (?:prior"
    r"|previous) quarter)"
    r"|(?:above|below|ahead of) (?:the |its )?(?:(?P<consensus>consensus)|(?P<guidance>guidance)))",
    re.IGNORECASE,
)
_EXPECTS = re.compile(r"consensus|estimat|expect|guid|forecast|outlook|target|project|anticipat|analyst|\|", re.I)
_FROM_TO = re.compile(
    r"(\w+) (?:\w+ly )?(?:from (?P<old>[$\d][\w$.,% ]{0,15}?) to (?P<new>[$\d][\w$.,%]*(?: \w+)?)"
    r"|to (?P<late>[$\d][\w$.,% ]{0,15}?) from (?P<early>[$\d][\w$.,%]*(?: \w+)?))"
)
_QUARTER = re.compile(r"\bQ[1-4]\b")
MOST_COMPARED = 12  # numbers of one statement


class Number(NamedTuple):
    value: float  # without its sign
    sign: int = 0  # 0 where the text gives no direction
    percent: bool | None = None  # None for a bare number, such as a table's cell
    error: float = 0  # half of the last digit written
    scaled: bool = True  # False where a table's heading may hold the scale
    text: str = ""
    of: str | None = None  # what a change is measured from, where that is known
    amount: Amount | None = None  # the figure that it is


def numbers(text: str) -> Iterator[Number]:
    """The numbers in a text. "fell 6%" and "6% below" are negative. Dates and "H200" count as names instead."""
    text = CODE.sub(" ", text)
    for found in _NUMBER.finditer(text):
        scale = _SCALES.get((found["scale"] or found["letter"] or "").lower(), 0.01 if found["basis"] else 1)
        value = float(found["whole"].replace(",", "") + (found["decimals"] or ""))
        error = 0.5 * 10.0 ** -len((found["decimals"] or ".")[1:])
        unit = bool(found["percent"] or found["basis"])
        percent = True if unit else False if scale != 1 or not found[0].lstrip("-−+")[0].isdigit() else None
        of = since.lastgroup if unit and (since := _FROM.match(text, found.end())) else None
        yield Number(value * scale, _sign(text, found), percent, error * scale, scale != 1 or unit, found[0], of)


def _sign(text: str, found: re.Match[str]) -> int:
    if found["sign"]:
        return 1 if found["sign"] == "+" else -1
    before = [word for word in text[max(0, found.start() - 40) : found.start()].lower().split() if word not in _HEDGES]
    after = _THEN.match(text, found.end())
    return _direction(after[1] if after else before[-1] if before else "")


def _direction(word: str) -> int:
    root = stem(word.lower().lstrip("(“"))
    return 1 if root in UP or root in ABOVE else -1 if root in DOWN or root in BELOW else 0


def unsupported(text: str, evidence: Sequence[Evidence]) -> list[str]:
    """The numbers that are neither given, nor a change between two figures that are."""
    text = canonical(text)
    if not (written := list(numbers(text))):
        return []
    given = (number for item in evidence for number in _given(item))
    # An estimate is not a result.
    known = [number for number in given if not (number.amount and number.amount.expected) or _EXPECTS.search(text)]
    known += changes(evidence)
    good = [number for number in written if any(_agrees(number, source) for source in known)]
    # A writer may also do its own sum, if it shows both terms: "from $10 to $12, up 20%".
    for new, old in permutations([number for number in good if number.percent is not None][:MOST_COMPARED], 2):
        if new.percent == old.percent and not (new.sign or old.sign) and "|" not in text:
            known += _change(new.value, old.value, bool(new.percent))
    wrong = [number.text for number in written if not any(_agrees(number, source) for source in known)]
    return wrong or [
        *_backwards(text),
        *_of_another_security(text, evidence),
        *_of_another_quarter(text, written, known),
    ]


def _backwards(text: str) -> Iterator[str]:
    """ "Rose from 12 to 10"."""
    for found in _FROM_TO.finditer(text):
        old, new = (next(numbers(found[a] or found[b]), None) for a, b in (("old", "early"), ("new", "late")))
        if (
            old
            and new
            and (old.percent, old.scaled) == (new.percent, new.scaled)
            and _direction(found[1]) * (new.value - old.value) < 0
        ):
            yield f"“{found[0]}”"


def _of_another_security(text: str, evidence: Sequence[Evidence]) -> Iterator[str]:
    """A move that follows a security's name is that security's."""
    for item in evidence:
        for owner in {amount.owner for amount in item.amounts if amount.owner}:
            for found in re.finditer(rf"{re.escape(owner)}(?:['’]s?)?(?: stock| shares)? (\w+ (?:by )?\S+%)", text):
                if not any(_agrees(move, own) for move in numbers(found[1]) for own in changes([item])):
                    yield f"“{found[0]}”"


def _of_another_quarter(text: str, written: list[Number], known: list[Number]) -> Iterator[str]:
    """The first figure after the only quarter that a sentence names is that quarter's."""
    quarters = list(_QUARTER.finditer(text))
    first = next((number for number in written if number.percent is not None), None)
    if len(quarters) == 1 and first and quarters[0].start() < text.find(first.text):
        periods = [source.amount.period if source.amount else "" for source in known if _agrees(first, source)]
        if all(_QUARTER.search(period) and quarters[0][0] not in period for period in periods):
            yield f"{first.text} for {quarters[0][0]}"


def changes(evidence: Sequence[Evidence]) -> Iterator[Number]:
    """Every change that can be computed, where both of its figures are among the evidence."""
    amounts = [amount for item in evidence for amount in item.amounts]
    values = {amount.value for amount in amounts}
    for amount in amounts:
        for of, old in amount.against.items():
            if old in values:
                yield from _change(amount.value, old, amount.percent, of)


def _change(new: float, old: float, percent: bool, of: str | None = None) -> Iterator[Number]:
    sign = (new > old) - (new < old)
    yield Number(abs(new - old), sign, percent, of=of)
    if old and not percent:
        yield Number(abs(100 * (new - old) / old), sign, True, of=of)


def _given(item: Evidence) -> Iterator[Number]:
    source = item.citation
    # A figure's row also holds other periods and other changes, so only what was read from it counts.
    quote = "" if item.amounts else f"{source.lead_in or ''} {source.quote}"
    text = canonical(" ; ".join([quote, item.about, *(f"{leg.text} ; {leg.detail}" for leg in item.legs)]))
    yield from numbers(text)
    dated = calendar_words(f"{text} {source.filed} {source.period} {source.quote}")
    yield from (Number(int(year)) for year in (*dated, str(source.fiscal_year)) if year.isdigit())
    for amount in item.amounts:
        yield Number(abs(amount.value), -1 if amount.value < 0 else 0, amount.percent, amount=amount)


def _agrees(written: Number, source: Number) -> bool:
    if written.sign * source.sign < 0 or (source.percent is not None and bool(written.percent) != source.percent):
        return False
    if written.of and source.of and written.of != source.of:
        return False
    scales = (1, 1e3, 1e6, 1e9) if written.scaled and not (source.scaled or written.percent) else (1,)
    return any(abs(written.value - source.value * scale) <= written.error * (1 + 1e-6) for scale in scales)

"""Each number of a statement is in its evidence, or is recomputed from it."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from filingraph.retrieval.reports.draft import Evidence

UP = frozenset("up rose rise risen rising grew grow growth gained increase increased higher above beat jumped".split())
DOWN = frozenset(
    "down fell fall fallen falling dropped decline declined decrease decreased lower below missed lost shrank".split()
)
_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12, "k": 1e3, "m": 1e6, "b": 1e9, "bn": 1e9}
CODE = re.compile(r"\b(?:\d{4}-\d\d-\d\d|(?:10|8|6|20|40)-[KQF])\b")  # a date or a form
_NUMBER = re.compile(
    r"(?<![\w.,])(?P<sign>(?<![%)])[-−+])?[$€£¥]?(?P<whole>\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?P<decimals>\.\d{1,9})?"
    r"(?: ?(?P<scale>thousand|million|billion|trillion)|(?P<letter>[kmb]|bn))?"
    r"(?: ?(?P<percent>%|percent(?:age points?)?|points?|p?pts?)|[ ](?P<basis>basis points?|bps))?(?!\w)",
    re.IGNORECASE,
)
_HEDGES = frozenset({"by", "of", "about", "approximately", "roughly", "nearly"})
MOST_COMPARED = 12  # numbers of one statement


class Number(NamedTuple):
    value: float  # without its sign
    sign: int = 0  # 0 where the text gives no direction
    percent: bool | None = None  # None for a bare number, such as a table's cell
    error: float = 0  # half of the last digit written
    scaled: bool = True  # False where a table's heading may hold the scale
    text: str = ""


def numbers(text: str) -> Iterator[Number]:
    """The numbers in a text. "fell 6%" and "6% below" are negative. Dates and "H200" count as names instead."""
    text = CODE.sub(" ", text)
    for found in _NUMBER.finditer(text):
        scale = _SCALES.get((found["scale"] or found["letter"] or "").lower(), 0.01 if found["basis"] else 1)
        value = float(found["whole"].replace(",", "") + (found["decimals"] or ""))
        error = 0.5 * 10.0 ** -len((found["decimals"] or ".")[1:])
        unit = bool(found["percent"] or found["basis"])
        percent = True if unit else False if scale != 1 or not found[0].lstrip("-−+")[0].isdigit() else None
        yield Number(value * scale, _sign(text, found), percent, error * scale, scale != 1 or unit, found[0])


def _sign(text: str, found: re.Match[str]) -> int:
    if found["sign"]:
        return 1 if found["sign"] == "+" else -1
    before = [word for word in text[max(0, found.start() - 40) : found.start()].lower().split() if word not in _HEDGES]
    after = re.match(r" (above|below|higher|lower|increase|decrease|decline|growth)\b", text[found.end() :])
    word = after[1] if after else before[-1] if before else ""
    return 1 if word in UP else -1 if word in DOWN else 0


def unsupported(text: str, evidence: Sequence[Evidence]) -> list[str]:
    """The numbers that are neither given, nor a change between two figures that are."""
    known = [number for item in evidence for number in _given(item)] + list(changes(evidence))
    written = list(numbers(text))
    good = [number for number in written if any(_agrees(number, source) for source in known)]
    # A writer may also do its own sum, if it shows both terms: "from $10 to $12, up 20%".
    for new, old in permutations([number for number in good if number.percent is not None][:MOST_COMPARED], 2):
        if new.percent == old.percent and not (new.sign or old.sign) and "|" not in text:
            known += _change(new.value, old.value, bool(new.percent))
    return [number.text for number in written if not any(_agrees(number, source) for source in known)]


def changes(evidence: Sequence[Evidence]) -> Iterator[Number]:
    """Every change that can be computed, where both of its figures are among the evidence."""
    amounts = [amount for item in evidence for amount in item.amounts]
    values = {amount.value for amount in amounts}
    for amount in amounts:
        for old in values.intersection(amount.against):
            yield from _change(amount.value, old, amount.percent)


def _change(new: float, old: float, percent: bool) -> Iterator[Number]:
    sign = (new > old) - (new < old)
    yield Number(abs(new - old), sign, percent)
    if old and not percent:
        yield Number(abs(100 * (new - old) / old), sign, True)


def _given(item: Evidence) -> Iterator[Number]:
    source = item.citation
    # A figure's row also holds other periods and other changes, so only what was read from it counts.
    quote = "" if item.amounts else f"{source.lead_in or ''} {source.quote}"
    yield from numbers(" ; ".join([quote, item.about, *(f"{leg.text} ; {leg.detail}" for leg in item.legs)]))
    yield from (Number(year) for year in {source.fiscal_year, int((source.filed or "0")[:4])} if year)
    yield from (Number(abs(amount.value), -1 if amount.value < 0 else 0, amount.percent) for amount in item.amounts)


def _agrees(written: Number, source: Number) -> bool:
    if written.sign * source.sign < 0 or (source.percent is not None and bool(written.percent) != source.percent):
        return False
    scales = (1, 1e3, 1e6, 1e9) if written.scaled and not (source.scaled or written.percent) else (1,)
    return any(abs(written.value - source.value * scale) <= written.error * (1 + 1e-6) for scale in scales)

"""An amount as guidance gives it: one number, a range, or a middle with a margin."""

import re
from typing import NamedTuple

_UNITS = {"billion": 1e9, "b": 1e9, "bn": 1e9, "million": 1e6, "m": 1e6, "mm": 1e6, "thousand": 1e3}
_PERCENT = ("%", "percent", "percentage points", "percentage point", "points")


def _one(name: str) -> str:
    return (
        rf"(?P<{name}_sign>\(?-?\$ ?\(?-?)?(?P<{name}>\d[\d,]{{0,15}}(?<!,)(?:\.\d+)?)\)?"
        rf"(?: ?(?P<{name}_unit>%|(?:percent(?:age points?)?|basis points|bps|cents|[bm]illion|thousand|bn?|mm?)\b))?"
    )


_AMOUNT = re.compile(
    rf"(?:(?:approximately|about|around|roughly|~) ?)?(?P<between>between )?{_one('a')}"
    rf"(?:,? ?\(?(?:(?P<margin>plus or minus|±|\+/[-–])|to|[-–—]|(?(between)and|(?!))) ?{_one('b')})?",
    re.IGNORECASE,
)


class Amount(NamedTuple):
    value: float
    low: float | None
    high: float | None
    end: int


def amount_at(text: str, start: int, metric: str, scale: float | None = None) -> Amount | None:
    """The amount at this place, if it is in the metric's kind of unit. `scale` is that of a table's bare numbers."""
    found = _AMOUNT.match(text, start)
    if not found or (found["between"] and not found["b"]):
        return None

    def size(name: str, unit: str) -> float | None:
        value = float(found[name].replace(",", "")) * (-1 if set(found[f"{name}_sign"] or "") & set("(-") else 1)
        if metric.endswith("margin"):
            return value if unit in _PERCENT else value / 100 if unit in ("basis points", "bps") else None
        if metric == "eps_diluted":
            return value / 100 if unit == "cents" else value if not unit and "." in found[name] else None
        factor = _UNITS.get(unit) or (None if unit else scale)
        return value * factor if factor and (scale or found["a_sign"]) else None

    first_unit, second_unit = (found["a_unit"] or "").lower(), (found["b_unit"] or "").lower()
    first = size("a", first_unit or ("" if found["margin"] else second_unit))
    if first is None or not found["b"]:
        return None if first is None else Amount(round(first, 4), None, None, found.end())
    relative = found["margin"] and second_unit in _PERCENT and not metric.endswith("margin")
    second = abs(first) * float(found["b"].replace(",", "")) / 100 if relative else size("b", second_unit)
    if second is None:
        return None
    low, high = (first - second, first + second) if found["margin"] else sorted((first, second))
    return Amount(round((low + high) / 2, 4), round(low, 4), round(high, 4), found.end())

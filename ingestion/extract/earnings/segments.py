"""Which rows split revenue up. They are believed only when they add up to it."""

import re
from collections.abc import Sequence
from typing import TypeVar

_Item = TypeVar("_Item")
_PADDING = re.compile(
    r"\([^()]*\)|\*|:$|^(?:total|net)(?: net)?(?: |$)|^revenues? (?!from)"
    r"|(?: (?:segment|total|(?:net |operating )?revenues?|net sales)){1,3}$",
    re.IGNORECASE,
)


def segment_name(label: str) -> str:
    name = _PADDING.sub("", _PADDING.sub("", label).strip()).strip(" ,:")
    return name[:1].upper() + name[1:]


def adds_up(parts: Sequence[float], total: float, tolerance: float = 0.002) -> bool:
    return len(parts) > 1 and abs(sum(parts) - total) <= tolerance * abs(total)


def partition(rows: Sequence[tuple[_Item, float]], total: float) -> list[_Item]:
    """The rows that make up the total, less subtotals and the rows that break another row down; else nothing."""
    kept: list[tuple[_Item, float]] = []
    values = [value for _, value in rows[:40]]
    at = 0
    while at < len(values):
        value = values[at]
        if any(adds_up([v for _, v in kept[start:]], value, 0.0005) for start in range(len(kept))):
            at += 1
            continue
        kept.append(rows[at])
        at = next(
            (end for end in range(at + 3, len(values) + 1) if adds_up(values[at + 1 : end], value, 0.0005)), at + 1
        )
    return [item for item, _ in kept] if adds_up([value for _, value in kept], total) else []


def most_telling(partitions: Sequence[list[_Item]]) -> list[_Item]:
    """One split, so that a document's segments add up: the first that has three parts, else the last."""
    found = [parts for parts in partitions if parts]
    return next((parts for parts in found if len(parts) > 2), found[-1] if found else [])

"""A vendor's JSON reply as sheets of rows."""

import json
from collections.abc import Iterator
from typing import Any

_DEEPEST = 5
_BARS = {"t": "date", "c": "close", "v": "volume"}  # brokers' APIs spell a bar's fields with one letter


def json_sheets(text: str) -> list[list[list[Any]]]:
    """A sheet for each list of objects, or object of objects by date. Nothing if the text is no JSON."""
    if not text.lstrip().startswith(("[", "{")):
        return []
    try:
        reply = json.loads(text)
    except (ValueError, RecursionError):
        return []
    sheets: list[list[list[Any]]] = []
    for records in _record_lists(reply, {}, _DEEPEST):
        names = list(dict.fromkeys(name for record in records[:100] for name in record))[:200]
        header = [_BARS.get(name, name) for name in names] if _BARS.keys() <= set(names) else names
        sheets.append([header, *([record.get(name) for name in names] for record in records)])
    return sheets


def _record_lists(value: Any, shared: dict[str, Any], depth: int) -> Iterator[list[dict[str, Any]]]:
    if isinstance(value, list):
        records = [record for record in value if isinstance(record, dict)]
        if len(records) == 1 and "indicators" in records[0]:
            yield from _chart(records[0])
        elif records:
            yield [shared | record for record in records]
    elif isinstance(value, dict) and depth:
        shared = _symbol(value) or shared
        if value and all(name[:4].isdigit() and isinstance(record, dict) for name, record in value.items()):
            yield [{"date": day, **shared, **record} for day, record in value.items()]
        else:
            for part in list(value.values())[:200]:
                yield from _record_lists(part, shared, depth - 1)


def _symbol(reply: dict[str, Any]) -> dict[str, Any]:
    """The security that a whole reply is about, named at its top or among its metadata."""
    about = [
        reply,
        *(part for name, part in reply.items() if name.lower().startswith("meta") and isinstance(part, dict)),
    ]
    named = (value for part in about for name, value in part.items() if name.lower().endswith(("symbol", "ticker")))
    return next(({"symbol": value} for value in named if isinstance(value, str)), {})


def _chart(chart: dict[str, Any]) -> Iterator[list[dict[str, Any]]]:
    """Yahoo's chart, which has a list for each field."""
    try:
        quote, offset = chart["indicators"]["quote"][0], chart["meta"].get("gmtoffset", 0)
        days = zip(chart["timestamp"], quote["close"], quote["volume"], strict=True)
        symbol = _symbol(chart)
        yield [{"date": time + offset, "close": close, "volume": volume, **symbol} for time, close, volume in days]
    except (LookupError, TypeError, ValueError, AttributeError):
        return

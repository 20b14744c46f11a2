"""Earnings calls: whose call it is, for which quarter, and who is speaking."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from filingraph.errors import InputError
from filingraph.ingestion.document import Block, Hints
from filingraph.ingestion.read.dating import dateline
from filingraph.ingestion.read.filing import merged, with_hints
from filingraph.ingestion.read.periods import named_quarter
from filingraph.ingestion.text import first_date
from filingraph.kg import registry
from filingraph.kg.model import Filing

_CALL = re.compile(
    r"(?:earnings|conference|results) (?:call|webcast)|call to discuss|transcript|prepared remarks", re.I
)
_SPOKEN = re.compile(
    r"good (?:morning|afternoon|evening|day)|\boperator\b|thank you|listen-only|on mute|welcome (?:everyone )?to"
    r"|question.and.answer|turn the call|with me|joining (?:me|us)",
    re.IGNORECASE,
)
_FILED = re.compile(r"securities\s+and\s+exchange\s+commission\s+washington|exact name of", re.IGNORECASE)
_NAME = r"((?:[A-Z0-9][\w&.-]{0,30},? (?:& )?){0,5}[A-Z0-9][\w&.-]{0,30})"
# Where a call names its company, surest first.
_TICKERS = (
    re.compile(r"\(\s?(?:(?:NASDAQ|Nasdaq|NYSE): ?)?([A-Z]{1,5}(?:\.[A-Z])?)\s?(?:[+-]?[\d.]+%\s?)?\)\s(?:Q[1-4]|CEO)"),
    re.compile(r"(?i:ticker|symbol|company)\W{1,6}([A-Z]{1,5}(?:\.[A-Z])?)$", re.MULTILINE),
    re.compile(r"(?:\b(?:Nasdaq[A-Z]{2}|NYSE): ?|Ticker: )([A-Z]{1,5}(?:\.[A-Z])?)(?: US)?$", re.MULTILINE),
    re.compile(r"^([A-Z]{1,5})\.(?:OQ?|N) - Q[1-4]", re.MULTILINE),
    re.compile(r"^\W{0,3}([A-Z]{1,5}) (?:Q[1-4]|earnings call)", re.MULTILINE),
)
_NAMES = (
    re.compile(rf"Q[1-4] \d{{4}} {_NAME} Earnings"),
    re.compile(rf"^(?i:company)\W{{1,6}}{_NAME}$", re.MULTILINE),
    re.compile(rf"(?i:welcome(?: everyone| you)?,? to|attending|joining) (?:the )?{_NAME}"),
    re.compile(rf"^\W{{0,3}}{_NAME}", re.MULTILINE),
)
_AFTER_NAME = re.compile(r",? (?:First|Second|Third|Fourth|Fiscal|Q[1-4]|FY|Earnings|Conference|\d{4}).*")
_AFTER_SUMMARY = 30_000  # characters: where a call has begun at the latest, under a publisher's summary
_NOT_TICKERS = frozenset({"Q", "FY", "CALL", "THE", "OF", "AND", "FINAL"})


def is_transcript(text: str) -> bool:
    start = text[: _AFTER_SUMMARY if "transcript" in text[:1500].lower() else 6000]
    cues = {cue.lower() for cue in _SPOKEN.findall(start)}
    return bool(_CALL.search(start)) and len(cues) >= 2 and not _FILED.search(start)


def json_lines(text: str) -> list[str]:
    """A call saved from an API, as lines: its fields as "Name: value", and each turn as "Speaker: words"."""
    try:
        return [line for value in _flattened(json.loads(text), "") for line in value.splitlines()]
    except (ValueError, RecursionError) as error:
        raise InputError("This JSON is damaged or nested too deeply. Download it again.") from error


def _flattened(value: Any, key: str) -> Iterator[str]:
    if isinstance(value, list):
        for each in value:
            yield from _flattened(each, key)
    elif isinstance(value, dict):
        fields = {name.lower(): each for name, each in value.items()}
        speaker = next((fields[name] for name in ("speaker", "speaker_name", "name") if fields.get(name)), None)
        words = next((fields[name] for name in ("content", "text", "speech") if fields.get(name)), None)
        if isinstance(speaker, str) and isinstance(words, str | list):
            yield f"{speaker}: " + "\n".join(_flattened(words, ""))
            return
        if str(fields.get("quarter")) in ("1", "2", "3", "4") and "year" in fields:
            fields["quarter"] = f"Q{fields['quarter']} {fields.pop('year')}"
        for name, each in sorted(fields.items(), key=lambda field: not _is_short(field[1])):
            yield from _flattened(each, name)
    elif value is not None:
        yield f"{key.title()}: {value}" if key and _is_short(value) else str(value)


def _is_short(value: Any) -> bool:
    return not isinstance(value, list | dict) and len(str(value)) < 80


def describe_call(base: Filing, blocks: list[Block], given: Hints) -> Filing:
    """The content outranks the file's name, which is often a calendar quarter or simply wrong."""
    head = (
        "\n".join(block.text for block in blocks[:80] if not block.speaker)[:1500]
        if any(b.speaker for b in blocks)
        else ""
    )
    spoken = "\n".join(block.text for block in blocks[:120] if block.speaker or not head)[:3000]
    name = re.sub(r"[_\W]+", " ", re.sub(r"(?<=\d{4})(?=[Qq])", " ", base.source))
    quarter = named_quarter(re.sub(r"(\d{4})(Q[1-4])", r"\1 \2", head)) or _announced(spoken) or named_quarter(name)
    day = dateline([block for block in blocks[:40] if not block.speaker]) if head else None
    day = day or first_date(base.source.replace("_", " "))
    stated = Hints() if given.company or given.cik or given.ticker else _company(f"{head}\n{spoken}", name)
    filing = with_hints(base, merged(Hints(form="TRANSCRIPT"), given, stated, Hints(filed=day)))
    year, number = quarter or (None, None)
    return replace(filing, fiscal_year=year, fiscal_quarter=number, filed_inferred=bool(day and not given.filed))


def _announced(spoken: str) -> tuple[int, int] | None:
    """The quarter in the words of welcome; later sentences speak of the next call too."""
    calls = list(_CALL.finditer(spoken))[:3]
    found = (named_quarter(spoken[max(call.start() - 90, 0) : call.end() + 70]) for call in calls)
    return next(filter(None, found), None)


def _company(text: str, file_name: str) -> Hints:
    ticker = next((found[1] for pattern in _TICKERS if (found := pattern.search(text))), None)
    names = [_AFTER_NAME.sub("", found).rstrip(",") for pattern in _NAMES for found in pattern.findall(text[:2500])[:2]]
    welcomed = [_AFTER_NAME.sub("", found) for pattern in _NAMES[:3] for found in pattern.findall(text[:2500])[:1]]
    if ticker and (listed := registry.by_ticker(ticker)):
        return Hints(listed.name, ticker)
    if ticker:
        before = re.search(rf"{_NAME}\s\(\s?(?:\w+: ?)?{re.escape(ticker)}\b", text[:1500])
        return Hints(before[1] if before else next(iter(welcomed), None), ticker)
    if listed := next(filter(None, map(registry.by_name, welcomed)), None):
        return Hints(listed.name, next(iter(listed.tickers), None))
    words = Counter(word for word in file_name.split() if word.isupper() and word not in _NOT_TICKERS)
    for word in words:
        if listed := registry.by_ticker(word):
            return Hints(listed.name, word)
    return Hints(next(iter(welcomed), None) or next((name for name in names if registry.by_name(name)), None))

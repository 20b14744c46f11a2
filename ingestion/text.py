"""Bytes to text, text to sentences, and the dates in it."""

import re
from datetime import date
from typing import NamedTuple

from filingraph.kg.sentences import MONTHS
from filingraph.kg.sentences import sentences as sentences

# A terminal's colour codes, control characters, and those of no width unless they join letters of another script.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|(?<![^\x00-\xff])[\u200c\u200d]"
    r"|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ud800-\udfff\ufeff\ufffe\uffff]"
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")

_MONTH = (
    r"Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t(?:ember)?)?|Oct(?:ober)?"
    r"|Nov(?:ember)?|Dec(?:ember)?"
)
_DAY, _YEAR = r"(\d{1,2})(?: ?(?:st|nd|rd|th))?", r"((?:19|20)\d\d)"
_DATE = re.compile(
    rf"\b(?:({_MONTH})\.? ?{_DAY}(?: ?, ?| ){_YEAR}"  # March 5, 2024
    rf"|{_DAY}[ -](?:day of )?({_MONTH})\.?,?[ -]{_YEAR}"  # 5th day of March, 2024
    rf"|{_YEAR}-(\d\d|{_MONTH})-(\d\d)"  # 2024-03-05
    rf"|(\d{{1,2}})/(\d{{1,2}})/{_YEAR})(?!\d)",  # 3/5/2024: filings put the month first
    re.IGNORECASE,
)


class FoundDate(NamedTuple):
    date: date
    start: int
    end: int


def decode(data: bytes) -> str:
    """A file's text, in the encodings that EDGAR, browsers and editors write."""
    from charset_normalizer import from_bytes

    encodings = ["ascii", "utf_8", "utf_16", "cp1252", "latin_1"]
    return str(from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False).best())


def is_binary(text: str) -> bool:
    """Whether what `decode` gave is noise."""
    start = text[:4000]
    return len(_CONTROL.findall(start)) > 2 + 0.02 * len(start)


def squeeze(text: str) -> str:
    """One line with single spaces, without control or zero-width characters."""
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(_INVISIBLE.sub("", text).split())


def find_dates(text: str) -> list[FoundDate]:
    """Every complete date in the text, in order."""
    found = []
    for match in _DATE.finditer(text):
        first, second, third = (part for part in match.groups() if part)
        if match[4]:
            day, month, year = first, second, third
        elif match[7]:
            year, month, day = first, second, third
        else:
            month, day, year = first, second, third
        number = int(month) if month.isdigit() else MONTHS.index(month[:3].casefold()) + 1
        try:
            found.append(FoundDate(date(int(year), number, int(day)), *match.span()))
        except ValueError:
            continue
    return found


def first_date(text: str) -> date | None:
    return next((found.date for found in find_dates(text)), None)

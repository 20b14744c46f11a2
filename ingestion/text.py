"""Bytes to text, text to sentences, and the dates in it."""

import re
from datetime import date
from typing import NamedTuple

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]")

# A full stop after one of these never ends a sentence.
_TITLES = {"mr", "mrs", "ms", "dr", "prof", "messrs", "mses", "hon", "gen", "adm", "lt", "st", "mt", "ft", "vs", "v"}
_TITLES |= {"e.g", "i.e", "cf", "approx", "no", "nos", "sec", "fig"}
_MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# After one of these, an initial or "U.S.", it does so only where a typical first word follows.
_ABBREVIATIONS = {"inc", "corp", "co", "cos", "ltd", "pte", "pty", "pvt", "sdn", "bhd", "mfg", "bros", "intl", "ind"}
_ABBREVIATIONS |= {"jr", "sr", "esq", "ph.d", "s.p.a", "etc", "al", "dept", "ave", "blvd", "sept", *_MONTH_NAMES}
_OPENER = re.compile(
    r"(?:The|This|That|These|Those|There|Their|They|It|Its|We|Our|He|His|She|Her|In|On|At|As|An?|For|From|With|Under"
    r"|Since|During|Prior|Before|After|Following|Pursuant|Although|While|When|If|Because|However|Additionally|Also"
    r"|Accordingly|Further|Furthermore|Moreover|Previously|Each|All|Any|Some|Many|Most|Several|Both|Such|Other|Certain"
    r"|No|None|See|Refer|To|By|Upon|Among|Sales|Revenues?|Approximately|Substantially|Mr\.|Mrs\.|Ms\.|Dr\.)[ ,]"
)
_INITIALS = re.compile(r"(?:[a-z]\.)*[a-z]")
_BOUNDARY = re.compile(r"[.!?][\"”’')\]]{0,3} (?=[\"“‘(\[]?(?:[A-Z0-9À-Þ$]|[a-z]{1,2}[A-Z]))|\n")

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


def squeeze(text: str) -> str:
    """One line with single spaces, without control or zero-width characters."""
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(_INVISIBLE.sub("", text).split())


def sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence. A line break always ends one."""
    spans, start = [], 0
    for boundary in _BOUNDARY.finditer(text):
        if boundary[0] == "\n" or _ends_sentence(text, start, boundary):
            spans.append((start, boundary.end() - 1))
            start = boundary.end()
    spans.append((start, len(text)))
    return [(start, end) for start, end in spans if end > start]


def _ends_sentence(text: str, start: int, boundary: re.Match[str]) -> bool:
    stop = boundary.start()
    if boundary[0] != ". ":
        return not (boundary[0][0] != "." and text[boundary.end()] == "(")
    word = text[max(start, stop - 12) : stop].rpartition(" ")[2].lstrip("(\"“'‘").lower()
    if word in _TITLES or (stop - start <= 2 and word.isdigit()):
        return False
    word = word.rpartition(",")[2]
    if word in _ABBREVIATIONS or _INITIALS.fullmatch(word):
        return _OPENER.match(text, boundary.end()) is not None
    return True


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
        number = int(month) if month.isdigit() else _MONTH_NAMES.index(month[:3].casefold()) + 1
        try:
            found.append(FoundDate(date(int(year), number, int(day)), *match.span()))
        except ValueError:
            continue
    return found


def first_date(text: str) -> date | None:
    return next((found.date for found in find_dates(text)), None)

"""EDGAR's full submissions: a header, in its .txt or its .nc layout, and the documents that follow it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from filingraph.errors import InputError
from filingraph.ingestion.document import Hints
from filingraph.ingestion.read.exhibits import exhibit_type
from filingraph.ingestion.text import decode, squeeze

_OPENING = re.compile(
    rb"\s*(?:-----BEGIN PRIVACY-ENHANCED|<(?:SEC|IMS)-(?:DOCUMENT|HEADER)>|<SUBMISSION>|<DOCUMENT>\s*<TYPE>"
    rb"|\d{10}-\d\d-\d{6}\.(?:txt|hdr\.sgml) : \d{8}|ACCESSION NUMBER:)"
)
_FIELD = re.compile(r"^[ \t]*(?:<([A-Z-]+)>|([A-Z][A-Z -]+):)(.*)$", re.MULTILINE)
_HEADER_LINES = re.compile(rb"(?:[ \t]*+(?:[A-Z][A-Z\d -]++:[^\n]*+|</SEC-HEADER>)?\r?\n)++")
_TYPE = re.compile(rb"<TYPE>([^\r\n<]{1,40})")
# What is left of a document's opening tags once they are stripped: its type, its number and its file's name.
_BARE_OPENING = re.compile(rb"^([A-Z\d][A-Z\d ./-]{0,19})\r?\n\d{1,4}\r?\n[\w.-]{1,80}\.[a-z]{2,4}\r?$", re.MULTILINE)
_NOT_TEXT = re.compile(
    r"GRAPHIC|ZIP|EXCEL|PDF|JSON|XML|EX-(?:27|100|101|104|FILING FEES)\b.*|.*\.(?:INS|SCH|LAB|PRE|DEF|CAL)"
)
_WRAPPER = re.compile(rb"\s*<(XBRL|XML|PDF)>\s*")
# The .nc layout's names for the fields that are read.
_SAME_FIELD = {
    "TYPE": "CONFORMED SUBMISSION TYPE",
    "PERIOD": "CONFORMED PERIOD OF REPORT",
    "FILING DATE": "FILED AS OF DATE",
    "CONFORMED NAME": "COMPANY CONFORMED NAME",
    "CIK": "CENTRAL INDEX KEY",
    "ASSIGNED SIC": "STANDARD INDUSTRIAL CLASSIFICATION",
}
_ROLES = ("ISSUER", "SUBJECT COMPANY", "FILER", "FILED BY", "REPORTING OWNER")  # the first present is the filer


@dataclass(frozen=True, slots=True)
class Part:
    type: str
    data: bytes

    @property
    def exhibit(self) -> str | None:
        return exhibit_type(self.type) if self.type.startswith("EX-") else None


def is_submission(data: bytes) -> bool:
    """Also true of a single document in the envelope that EDGAR's site leaves around it."""
    return _OPENING.match(data[:2000].removeprefix(b"\xef\xbb\xbf")) is not None


def read_header(data: bytes) -> tuple[Hints, str | None]:
    """What the header says, and who filed the document where that is not its subject."""
    header = decode(data[:200_000].partition(b"<DOCUMENT>")[0])
    fields: dict[str, str] = {}
    parties: dict[str, dict[str, list[str]]] = {}
    party: dict[str, list[str]] = {}
    for tag, label, value in _FIELD.findall("\n".join(header.splitlines())):
        name = (tag or label).replace("-", " ")
        name = _SAME_FIELD.get(name, name)
        if name in _ROLES:
            party = {}
            parties.setdefault(name, party)
        elif value := squeeze(value):
            fields.setdefault(name, value)
            party.setdefault(name, []).append(value)
    filer = next((parties[role] for role in _ROLES if role in parties), {})
    cik = filer.get("CENTRAL INDEX KEY", [""])[0]
    sic = re.search(r"(\d{4})\]?$", filer.get("STANDARD INDUSTRIAL CLASSIFICATION", [""])[0])
    accepted = _moment(fields.get("ACCEPTANCE DATETIME", ""), "%Y%m%d%H%M%S")
    accession = fields.get("ACCESSION NUMBER", "")
    hints = Hints(
        company=next(iter(filer.get("COMPANY CONFORMED NAME", ())), None),
        cik=int(cik) if re.fullmatch(r"[0-9]{1,10}", cik) else None,
        form=fields.get("CONFORMED SUBMISSION TYPE"),
        period=_day(fields.get("CONFORMED PERIOD OF REPORT", "")),
        filed=_day(fields.get("FILED AS OF DATE", "")),
        accession=accession if re.fullmatch(r"\d{10}-\d\d-\d{6}", accession) else None,
        accepted=accepted.isoformat() if accepted else None,
        sic=int(sic[1]) or None if sic else None,
        former_names=tuple(filer.get("FORMER CONFORMED NAME", ())),
    )
    return hints, next(iter(parties.get("FILED BY", {}).get("COMPANY CONFORMED NAME", ())), None)


def _moment(text: str, layout: str) -> datetime | None:
    try:
        return datetime.strptime(text, layout)
    except ValueError:
        return None


def _day(text: str) -> date | None:
    moment = _moment(text, "%y%m%d" if len(text) == 6 else "%Y%m%d")
    return moment.date() if moment else None


def read_parts(data: bytes) -> Iterator[Part]:
    """The documents that are text; pictures, spreadsheets and XBRL's own files are passed over uncopied."""
    position = 0
    # Some archives strip the tags, of all documents or of the first few.
    if (tagged := data.find(b"<DOCUMENT>")) < 0 or data.find(b"</TEXT>", 0, tagged) >= 0:
        position = min(end for end in (data.find(b"</TEXT>"), len(data)) if end >= 0)
        yield from _bare_parts(data, position)
    while (start := data.find(b"<DOCUMENT>", position)) >= 0:
        body = data.find(b"<TEXT>", start)
        position = data.find(b"</TEXT>", max(body, start))
        if body < 0 or position < 0:
            raise InputError("The submission is cut off in the middle of a document. Download it again.")
        found = _TYPE.search(data, start, body)
        kind = found[1].decode("latin-1").strip().upper() if found else ""
        body, end = body + len("<TEXT>"), position
        if wrapper := _WRAPPER.match(data, body, body + 200):
            body, end = wrapper.end(), max(data.rfind(b"</" + wrapper[1] + b">", body, position), 0) or position
        if _is_text(kind, data[body : body + 200]):
            yield Part(kind, data[body:end])


def _bare_parts(data: bytes, end: int) -> Iterator[Part]:
    header = _HEADER_LINES.match(data, max(data.find(b"ACCESSION NUMBER:", 0, 5000), 0), min(end, 200_000))
    kind, body = "", header.end() if header else 0
    for opening in (*_BARE_OPENING.finditer(data, body, end), None):
        part = data[body : opening.start() if opening else end]
        if part.strip() and _is_text(kind, part[:200]):
            yield Part(kind, part)
        if opening:
            kind, body = opening[1].decode().strip(), opening.end()


def _is_text(kind: str, start: bytes) -> bool:
    return not _NOT_TEXT.fullmatch(kind) and not start.lstrip().startswith(b"begin 6")

"""Which files are the same document, and which copy is kept."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from filingraph.kg import registry
from filingraph.kg.model import ANNUAL_FORMS, Filing, Party

FORMAT_PREFERENCE = ("submission", "xml", "html", "table", "json", "markdown", "text", "pdf")
# A filer has one of each of these for a period. It can have two 8-Ks, Forms 4 or amendments for one day.
ONCE_A_PERIOD = ANNUAL_FORMS | {"10-Q", "DEF 14A", "13F-HR", "TRANSCRIPT"}
_MARKUP = frozenset({"submission", "xml", "html"})
_USUAL_DELAY = dict.fromkeys(ANNUAL_FORMS, 60) | {"10-Q": 40, "13F-HR": 45}


def digest(*parts: object) -> str:
    return hashlib.sha256("\x1f".join(map(str, parts)).encode()).hexdigest()[:16]


def base_form(form: str | None) -> str:
    return (form or "").removesuffix("/A")


def _filer_key(filer: Party) -> str:
    """The filer by what never changes with the other documents loaded."""
    if filer.cik:
        return f"cik:{filer.cik}"
    listed = registry.by_name(filer.name) or (registry.by_ticker(filer.ticker) if filer.ticker else None)
    return listed.id if listed else registry.squashed(filer.name)


def slot(filing: Filing, content: str) -> str:
    """What all copies of a document share, with or without an accession number. Decisions are keyed by it."""
    when = filing.period or (filing.fiscal_year and (filing.fiscal_year, filing.fiscal_quarter))
    if filing.filer and filing.form and when:
        return digest(_filer_key(filing.filer), filing.form, when, filing.exhibit, filing.variant)
    if filing.accession:
        return digest(filing.accession, filing.exhibit)
    return digest(filing.filer and _filer_key(filing.filer), content)


def document_id(filing: Filing, content: str) -> str:
    if filing.accession:
        return digest(filing.accession, filing.exhibit)
    return slot(filing, content) if filing.form in ONCE_A_PERIOD else digest(slot(filing, content), content)


def dated(filing: Filing) -> str:
    """Where a document stands among its filer's others. One with no date at all comes first."""
    if filing.filed:
        return filing.filed.isoformat()
    if filing.period:
        return (filing.period + timedelta(_USUAL_DELAY.get(base_form(filing.form), 0))).isoformat()
    return ""


def same(a: Mapping[str, Any], b: Mapping[str, Any]) -> bool:
    """Whether two Filing rows are copies of one document."""
    if a["id"] == b["id"]:
        return True
    if a.get("accession") and b.get("accession"):
        return False
    if same_file(a, b) or _same_export(a, b):
        return True
    if a["slot"] != b["slot"]:
        return False
    return a.get("form") in ONCE_A_PERIOD or a["content"] == b["content"] or _printed(a) != _printed(b)


def same_file(a: Mapping[str, Any], b: Mapping[str, Any]) -> bool:
    """The same file, perhaps read with another manifest or by another release."""
    return all(a.get(field) == b.get(field) for field in ("source", "digest", "exhibit"))


def _same_export(a: Mapping[str, Any], b: Mapping[str, Any]) -> bool:
    """A portfolio's file, saved again under its name, with no new date to say which is the later."""
    return a.get("form") == "HOLDINGS" and all(a.get(field) == b.get(field) for field in ("form", "source", "period"))


def _printed(row: Mapping[str, Any]) -> bool:
    return row["format"] not in _MARKUP


def _quality(row: Mapping[str, Any]) -> tuple[object, ...]:
    order = FORMAT_PREFERENCE.index(row["format"]) if row["format"] in FORMAT_PREFERENCE else len(FORMAT_PREFERENCE)
    lacks = (not row.get(field) for field in ("filer_name", "form", "period", "filed"))
    return (not row.get("accession"), order, *lacks, row["filed_inferred"])


def preferred(new: Mapping[str, Any], old: Mapping[str, Any]) -> bool:
    """Whether a copy displaces the one that is kept. A file read again does, unless less is known about it now."""
    if same_file(new, old):
        return _quality(new) <= _quality(old) or new["extractor"] != old["extractor"]
    if _same_export(new, old):
        return True
    return (*_quality(new), new["source"], new["digest"]) < (*_quality(old), old["source"], old["digest"])

"""Which exhibit a document is, by its label or its file's name."""

import re

from filingraph.ingestion.document import Block

_IN_NAME = re.compile(
    r"(?:(?<![a-z])|(?<=[\dx]d)|(?<=x))ex(?:hibit|h|v)?[-_ ]?(99|21|13|10|23|31|32)(?:[-_.wdx]?(\d\d?))?(?!\d)"
)
_LABEL = re.compile(r"exhibit(?: no\.)? \(?(\d{1,3})\)?(?:[.(-](\d{1,2})\)?)?(?:$| ?[-–—:|] | (?=(?-i:[A-Z])))", re.I)
_EXTENSION = re.compile(r"(?:\.[a-z]{2,8})?(?:\.gz)?$")


def exhibit_type(written: str) -> str:
    """An exhibit's type in one spelling: "EX-99.01" is "EX-99.1"."""
    return re.sub(r"\.0(?=\d)", ".", written.strip().upper())


def _spelled(match: re.Match[str] | None) -> str | None:
    return match and f"EX-{match[1]}" + (f".{int(match[2])}" if match[2] else "")


def exhibit_in_name(name: str) -> str | None:
    return _spelled(_IN_NAME.search(name.lower()))


def exhibit_labelled(block: Block) -> str | None:
    return _spelled(_LABEL.match(block.text)) if len(block.text) < 100 else None


def filing_stem(name: str) -> str:
    """A file's name less its extension and its exhibit's number."""
    stem = _EXTENSION.sub("", name.lower(), count=1)
    found = _IN_NAME.search(stem)
    return (stem[: found.start()] if found else stem).rstrip("-_ .")

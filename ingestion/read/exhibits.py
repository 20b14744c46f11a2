"""Which exhibit a document is, by its label or its file's name."""

import re

from filingraph.ingestion.document import Block
from filingraph.kg.model import Section

_IN_NAME = re.compile(
    r"(?:(?<![a-z])|(?<=[\dx]d)|(?<=x))ex(?:hibit|h|v)?[-_ ]?(99|21|13|10|23|31|32)(?:[-_.wdx]?(\d\d?))?(?!\d)"
)
_LABEL = re.compile(
    r"exhibit(?: no\.)? \(?(\d{1,3})\)?(?:[.(-](\d{1,2})\)?)?(?:$| ?[-–—:|] | (?=\d?(?-i:[A-Z])))", re.I
)
# A contract has an "Exhibit 1" of its own; these are the numbers that a filing's exhibits have with no point.
_UNDIVIDED = frozenset(f"EX-{number}" for number in (12, 13, 19, 21, 22, 23, 24, 31, 32, 95, 97, 99))
_SUBSIDIARIES = re.compile(r"(?:list of )?(?:significant )?subsidiaries of (?:the )?(?:registrant|company)", re.I)
_EXTENSION = re.compile(r"(?:\.[a-z]{2,8})?(?:\.gz)?$")


def exhibit_type(written: str) -> str:
    """An exhibit's type in one spelling: "EX-99.01 PRESS RELEASE" is "EX-99.1"."""
    return re.sub(r"\.0(?=\d)", ".", re.sub(r"(?<=[\d)]) .*", "", written.strip().upper()))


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


def appended(blocks: list[Block]) -> tuple[list[Block], list[tuple[str, list[Block]]]]:
    """A printed filing's own blocks, and the exhibits that follow its signatures, each from the top of a page."""
    parts: list[tuple[str, list[Block]]] = [("", [])]
    signed = False
    for index, block in enumerate(blocks):
        signed = signed or block.section is Section.SIGNATURES
        if signed and block.page != blocks[index - 1].page:
            top = (each for each in blocks[index : index + 2] if each.page == block.page and len(each.cells) < 2)
            label = next(filter(None, map(exhibit_labelled, top)), None)
            if not label and block.kind == "heading" and _SUBSIDIARIES.fullmatch(block.text):
                label = parts[-1][0] if parts[-1][0].startswith("EX-21") else "EX-21"
            if label and label != parts[-1][0] and ("." in label or label in _UNDIVIDED):
                parts.append((label, []))
        parts[-1][1].append(block)
    return parts[0][1], parts[1:]

"""Whose document it is, where only its words say so."""

import re

from filingraph.ingestion.document import Block
from filingraph.kg import registry
from filingraph.kg.names import company_words

NAME_CAPTION = re.compile(
    r"[(\[]? ?(?:exact )?name of (?:the )?(?:registrant|issuer|small business|company)(?! ?['’]s)"
    r"|\(translation of registrant",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    r"commission file|file n[ou]|pursuant|period from|\bended\b|^\W*(?:or|n/a|not applicable)?\W*$"
    r"|\d{3}-\d|\.(?:jpg|gif|png)|^\(.*\)$|^(?:form|schedule) |amendment no|\b(?:19|20)\d\d$",
    re.IGNORECASE,
)
_FILE_NUMBER = re.compile(r"^.*(?:file n(?:umber|o)\.?:? ?\d[\d–‑-]+|[_-]{4,}(?= \w))", re.IGNORECASE)
_NAME_AT_END = re.compile(r"(?:(?:[A-Z0-9]|[a-z]{1,2}[A-Z])[\w&.'’-]{0,30},? (?:(?:&|and|of) )?){1,7}(?:plc )?$")
_SELF = re.compile(r"\([^()]{0,160}\b(?:[Ww]e|[Tt]he [“\"]?Company)\b[^()]{0,200}\)")
# References to “we” and “our” mean Quillon Devices, Inc. and its subsidiaries.
_MEANT = re.compile(
    r"[“\"][Ww]e,?[”\"][^.]{0,150}? (?:refers? (?:collectively )?to|means?|are to) "
    r"((?:[A-Z][\w&.'’-]{0,30},? (?:& )?){1,6}"
    r"(?:Inc\.|Incorporated|Corp\.|Corporation|Company|Ltd\.|Limited|plc|N\.V\.|L\.P\.|LLC))(?![\w’'])"
)
_DESCRIPTION = re.compile(
    r"(?:,? (?:together with|and|including)(?: all of)? its [\w -]{0,30}subsidiaries|, an? [\w ]{1,20} corporation),?$"
)
_SIGNING = re.compile(r"duly authori[sz]ed[.,:]")


def is_company(name: str) -> bool:
    return len(name) < 80 and bool(company_words(name)[1] or registry.by_name(name))


def name_before(text: str, position: int) -> str | None:
    """The capitalised words that end at `position`, such as the name before a bracket."""
    before = re.sub(r"\([^()]{0,60}\) ?$", "", text[max(position - 200, 0) : position]).rstrip(" ,")
    found = _NAME_AT_END.search(_DESCRIPTION.sub("", before) + " ")
    return (re.sub(r"^.*\b\d{4}[,.]? |^.*[a-z]{4}\. ", "", found[0]).strip(" ,") or None) if found else None


def on_cover(text: str) -> str | None:
    """The name above its caption. A cover with no caption has it on a line of its own."""
    for caption in NAME_CAPTION.finditer(text):
        for line in reversed(text[: caption.start()].split("\n")[-3:]):
            name = _FILE_NUMBER.sub("", line[-200:]).strip(" _-|").split(" | ")[0].replace(" .", ".")
            if len(name) < 100 and re.search("[A-Za-z]", name) and not _NOT_A_NAME.search(name):
                return name
    lines = [] if NAME_CAPTION.search(text) else re.split(r"\n| \| ", text[:2500])
    lines = [
        line for line in lines if not _NOT_A_NAME.search(line) and not re.search(r"(?i)exchange|market|stock", line)
    ]
    return next((line for line in lines if len(line) < 70 and company_words(line)[1]), None)


def in_report(blocks: list[Block]) -> str | None:
    """For a cover that shows only a logo, or no cover: who signs the report, else who calls itself "we"."""
    for index, block in enumerate(blocks):
        if "Pursuant to the requirements" in block.text[:40] and _SIGNING.search(block.text):
            cells = (cell for near in blocks[index + 1 : index + 4] for cell in near.cells or (near.text,))
            names = (re.split(r" \(?(?:Registrant|By\b)", cell)[0] for cell in cells)
            if name := next(filter(is_company, names), None):
                return name
    for block in [block for block in blocks[:400] if len(block.text) > 150][:20]:
        for meant in _MEANT.finditer(block.text):
            if is_company(meant[1]):
                return meant[1]
        for definition in _SELF.finditer(block.text):
            if (name := name_before(block.text, definition.start())) and company_words(name)[1]:
                return name
    return None

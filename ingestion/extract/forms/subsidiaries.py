"""Exhibit 21: the filer's subsidiaries, and where each is organised."""

import re
from collections.abc import Iterator

from filingraph.ingestion.document import Block, Document
from filingraph.kg.model import Claim, Detail, Filing, Kind, Party, Rel
from filingraph.kg.names import company_key

PLACE = r"[A-Z][\w.’'-]*(?:,? (?:of |and |the |& )*[A-Z][\w.’'-]*){0,5}"
NAME = r"[A-Z0-9][\w.&’'/-]*(?:,? (?:of |de |and |& )?\(?[A-Z0-9][\w.&’'/-]*\)?){0,9}"
# Lists that are not tables, each with an example.
WORDINGS = {
    "Quillon Optics GmbH (Germany)": re.compile(
        rf"(?:^|(?<=\) ))(?P<name>[A-Z0-9][^|]{{2,100}}?) \((?P<place>{PLACE})\)"
        r"(?:[\d%() *]{0,20}$|(?= [A-Z]\S* \S+ )(?! (?:Co|Ltd|Limited|Inc|Pty|Pte|Holdings?)\b))"
    ),
    "Quillon Labs, Inc. (QL), a Delaware corporation": re.compile(
        rf"(?<![\w.])(?P<name>{NAME})(?: \([^()]{{1,30}}\))?,? \(?an? (?P<place>{PLACE}?) "
        r"(?i:corporation|company|limited|private|exempted|general partnership|partnership|LLC|entity)"
    ),
    "Quillon Asia Pte. Ltd., incorporated in Singapore": re.compile(
        rf"(?<![\w.])(?P<name>{NAME}),? (?:incorporated|organi[sz]ed|registered|formed) (?:in|under the laws of) "
        r"(?:the )?(?:State of )?(?P<place>[A-Z]\w+(?: [A-Z]\w+){0,3})"
    ),
}
CAPTION = re.compile(
    r"\b(?:subsidiar(?:y|ies)|names?|entity|entities|jurisdictions?|incorporation|organi[sz]ation|organi[sz]ed|laws of"
    r"|percent(?:ages?)?|registrant|exhibit|country|state or|ownership|voting|d/b/a|doing business)\b",
    re.I,
)
LEGAL_ENDING = re.compile(
    r"\b(?:inc|incorporated|corp|corporation|co|company|ltd|ltda|limited|l\.?l\.?c|l\.?l?\.?p|plc|gmbh|ag|ab|as|a/s|oy|kg|ulc"
    r"|[bn]\.?v|k\.?k|s\.?[al]|s\.?a\.?[sr]\.?l?|s\.?[rp]\.?[la]|c\.?v|bhd|pty|n\.?a)\.?$",
    re.I,
)
FOOTNOTE = re.compile(
    r"(?:\s*(?:\((?:\d{1,2}|[a-z])(?:, ?\w)*\)|[*†#]))+$|\.{3,}.*|\s\((?:formerly|f/?k/?a|d/?b/?a)\b.*"
)
PERCENT = re.compile(r"\(?(\d{1,3}(?:\.\d+)?) ?%?\)?(?: ?\(\w\))*")
ENTITY_TYPE = re.compile(r"(?:corporation|limited (?:liability )?(?:company|partnership)|llc|partnership)", re.I)


def is_list(filing: Filing) -> bool:
    """Exhibit 21 of any form. A 20-F has the same list as its Exhibit 8."""
    number = (filing.exhibit or filing.form or "").upper().partition(".")[0]
    return number == "EX-21" or (number == "EX-8" and (filing.form or "").startswith("20-F"))


def claims(document: Document, filer: Party) -> Iterator[Claim]:
    seen = {_letters(filer.name)}
    place_first = False
    for block in document.blocks:
        cells = [cell for cell in (FOOTNOTE.sub("", cell).strip() for cell in block.cells) if cell]
        if len(cells) > 1 and CAPTION.search(cells[0]) and not LEGAL_ENDING.search(cells[0]):
            place_first = bool(re.match(r"(?i)jurisdiction|state|country|place", cells[0]))
            continue
        found = _row(cells[::-1] if place_first else cells) if len(cells) > 1 else _prose(block)
        for name, details in found:
            # "Quillon Ltd." may well be a subsidiary of "Quillon Inc.", but the two would be taken for one company.
            if _letters(name) not in seen and company_key(name) != company_key(filer.name):
                seen.add(_letters(name))
                quote = block.text
                yield Claim(
                    Rel.SUBSIDIARY_OF,
                    Party(Kind.COMPANY, name),
                    filer,
                    quote,
                    block.passage,
                    "form:exhibit_21",
                    details=details,
                )


def _letters(name: str) -> str:
    return re.sub(r"\W", "", name.lower())


def _row(cells: list[str]) -> Iterator[tuple[str, dict[str, Detail]]]:
    if re.fullmatch(r"\d+\.?", cells[0]):  # a numbered list
        cells = cells[1:]
    name, *rest = cells
    if not _is_name(name):
        return
    details: dict[str, Detail] = {}
    for cell in rest:
        if (percent := PERCENT.fullmatch(cell)) and float(percent[1]) <= 100:
            details.setdefault("percent", float(percent[1]))
        elif _is_place(cell):
            details.setdefault("jurisdiction", cell.removesuffix(" and"))
    # Some filers also list companies of which they own a small part.
    if details and float(details.get("percent", 100)) >= 50:
        yield name, details


def _prose(block: Block) -> Iterator[tuple[str, dict[str, Detail]]]:
    line = FOOTNOTE.sub("", block.text).strip()
    matches = [match for wording in WORDINGS.values() for match in wording.finditer(line)]
    for match in matches:
        name = re.sub(r" \([A-Z]\w*\)$", "", match["name"].rpartition(" subsidiaries, ")[2]).strip(" ,")
        if _is_name(name):
            yield name, {"jurisdiction": match["place"]}
    if (
        not matches
        and block.kind != "heading"
        and LEGAL_ENDING.search(line)
        and re.fullmatch(NAME, line)
        and _is_name(line)
    ):
        yield line, {}


def _is_name(text: str) -> bool:
    if not 2 < len(text) < 120 or text.endswith(":") or not re.search(r"[^\W\d]{2}", text) or text[0] in "(*":
        return False
    if re.match(r"(?i)(?:list of )?(?:significant )?subsidiaries|exhibit", text):
        return False
    if LEGAL_ENDING.fullmatch(text):  # the end of a name that was wrapped
        return False
    return bool(LEGAL_ENDING.search(text)) or not (CAPTION.search(text) or sum(w.islower() for w in text.split()) > 4)


def _is_place(cell: str) -> bool:
    company = LEGAL_ENDING.search(cell) and " " in cell and "U.S" not in cell
    return len(cell) < 60 and cell[0].isupper() and not company and not ENTITY_TYPE.fullmatch(cell)

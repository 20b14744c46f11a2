"""Exhibit 21: the filer's subsidiaries, and where each is organised."""

import re
from collections.abc import Iterator

from filingraph.ingestion.document import Block, Document
from filingraph.ingestion.extract.companies import lexicon
from filingraph.kg.model import Claim, Detail, Filing, Kind, Party, Rel
from filingraph.kg.names import company_words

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
    r"\b(?:inc|incorporated|corp|corporation|co|company|ltd|ltda|limited|l\.?l\.?c|l\.?l?\.?p|plc|gmbh|ag|ab"
    r"|as|a/s|oy|kg|ulc"
    r"|[bn]\.?v|k\.?k|s\.?[al]|s\.?a\.?[sr]\.?l?|s\.?[rp]\.?[la]|c\.?v|bhd|pty|n\.?a)\.?$",
    re.I,
)
FOOTNOTE = re.compile(
    r"(?: ?(?:\((?:\d{1,2}|[a-z])(?:, ?\w){0,5}\)|/\d\d?/|[*†#+]| %)){1,6}$|\.{3,}.*"
    r"|\s\((?:formerly|f/?k/?a|d/?b/?a)\b.*"
)
PERCENT = re.compile(r"\(?(\d{1,3}(?:\.\d+)?) ?%?\)?(?: ?\(\w\))*")
PLAIN_FORMS = {"inc", "incorporated", "corp", "corporation", "co", "company", "com"}
ENTITY_TYPE = re.compile(r"(?:corporation|limited (?:liability )?(?:company|partnership)|llc|partnership)", re.I)


def is_list(filing: Filing) -> bool:
    """Exhibit 21 of any form. A 20-F has the same list as its Exhibit 8."""
    number = (filing.exhibit or filing.form or "").upper().partition(".")[0]
    return number == "EX-21" or (number == "EX-8" and (filing.form or "").startswith("20-F"))


def claims(document: Document, filer: Party) -> Iterator[Claim]:
    seen = set()
    for block, name, details in _listed(document.blocks):
        if _letters(name) not in seen and not _is_the_filer(name, filer):
            seen.add(_letters(name))
            company = Party(Kind.COMPANY, name)
            yield Claim(
                Rel.SUBSIDIARY_OF, company, filer, block.text, block.passage, "form:exhibit_21", details=details
            )


def _is_the_filer(name: str, filer: Party) -> bool:
    """Many lists open with the parent. "Quillon LLC" and "Quillon Holdings, Inc." are not Quillon, Inc."""
    (words, form), (own_words, own_form) = company_words(name), company_words(filer.name)
    forms = [{word.replace("limited", "ltd") for word in each} - PLAIN_FORMS for each in (form, own_form)]
    return words == own_words and forms[0] == forms[1]


def _listed(blocks: list[Block]) -> Iterator[tuple[Block, str, dict[str, Detail]]]:
    place_first = False
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        cells = [cell for cell in (FOOTNOTE.sub("", cell).strip() for cell in block.cells or (block.text,)) if cell]
        if len(cells) == 1:
            cells = _unfolded(cells[0], below.text if below else "")
        if len(cells) > 1 and _is_header(cells):
            place_first = bool(re.match(r"(?i)jurisdiction|state|country|place", cells[0]))
            continue
        found = _row(cells[::-1] if place_first else cells) if len(cells) > 1 else _prose(block)
        yield from ((block, name, details) for name, details in found)


def _is_header(cells: list[str]) -> bool:
    """Or the filer's own row: "Registrant – Quillon Inc."."""
    captions = [cell for cell in cells if CAPTION.search(cell)]
    own = re.match(r"(?i)(?:registrant|parent) ?[-–—:]", cells[0])
    return bool(own) or (cells[0] in captions and (len(captions) > 1 or not LEGAL_ENDING.search(cells[0])))


def _unfolded(line: str, below: str) -> list[str]:
    """A row's cells, where text or a PDF has put the place on the next line, or straight after the name."""
    place = re.sub(r"^(?:\(\d+\) ?)+|[*+†]$", "", below)
    if _is_known_place(place) and not _is_known_place(line) and line[-1] not in ":)" and len(line.split()) < 14:
        return [line, place]
    words = line.split()
    for count in (1, 2, 3):
        name, place = " ".join(words[:-count]), " ".join(words[-count:])
        if " " in name and LEGAL_ENDING.search(name) and _is_known_place(place):
            return [name, place]
    return [line]


def _is_known_place(text: str) -> bool:
    return 0 < len(text) < 40 and lexicon.is_place([lexicon.plain(word) for word in text.split()])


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
            details.setdefault("jurisdiction", re.sub(r"^(?:The )?(?:State of )?| and$", "", cell))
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
    if re.match(r"(?i)(?:list of )?(?:significant )?subsidiaries|exhibit|name of", text):
        return False
    if LEGAL_ENDING.fullmatch(text):  # the end of a name that was wrapped
        return False
    return bool(LEGAL_ENDING.search(text)) or not (CAPTION.search(text) or sum(w.islower() for w in text.split()) > 4)


def _is_place(cell: str) -> bool:
    company = LEGAL_ENDING.search(cell) and " " in cell and "U.S" not in cell
    return len(cell) < 60 and cell[0].isupper() and not company and not ENTITY_TYPE.fullmatch(cell)

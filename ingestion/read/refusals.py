"""Files that are no documents, or are too large to be one, each refused as what it is."""

import re

from filingraph.errors import InputError
from filingraph.ingestion.document import Block
from filingraph.ingestion.text import is_binary

MAX_MARKUP_BYTES = 200 * 1024**2  # of one HTML or XML document
MAX_CHARACTERS = 30_000_000  # of one document's text; the longest annual reports have a tenth of that
MAX_BLOCKS = 1_000_000
MAX_PAGES = 10_000  # of a PDF
MAX_DEPTH = 10_000  # of HTML elements; old filings leave thousands of <font> tags open

_OFFICE = "an Office document, or an archive inside an archive. Save it as PDF or HTML, or unpack it."
_PACKED = "an archive of a kind that is not read. Unpack it, or pack it as .zip."
_PICTURE = "a picture with no text. Run OCR on it, or load the filing's HTML from EDGAR."
# By how each starts.
_OTHER_FORMATS = {
    re.compile(rb"PK\x03\x04"): _OFFICE,
    re.compile(rb"\xd0\xcf\x11\xe0|\{\\rtf"): "a Word, RTF or encrypted Office document. Save it as PDF or HTML.",
    re.compile(rb"Rar!|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|(?s:.{257})ustar"): _PACKED,
    re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*"): _PICTURE,
    re.compile(rb"Salted__|age-encryption|-----BEGIN (?:PGP MESSAGE|AGE ENCRYPTED)"): "encrypted. Decrypt it first.",
    re.compile(rb"version https://git-lfs"): "a Git LFS pointer, not the file itself. Run `git lfs pull`.",
    re.compile(rb"\x00\x05\x16\x07"): "what macOS keeps beside a file. Load the file whose name has no '._'.",
}
# What EDGAR and browsers save in place of a filing, by a phrase that each page holds.
_ERROR_PAGES = {
    r"request rate threshold exceeded|rate limit exceeded|exceeded the sec.s traffic limit": (
        'EDGAR\'s "rate limit exceeded" page, not a filing. Wait ten minutes and download it again.'
    ),
    r"undeclared automated tool": (
        "EDGAR's refusal of a request that did not say who sent it. "
        "Download it again with a name and email as User-Agent."
    ),
    r"inline (?:xbrl )?viewer|^xbrl viewer|enable javascript to use the edgar": (
        "EDGAR's inline viewer without the filing in it. Choose Menu, then Open as HTML, and save that page."
    ),
    r"^filing detail$(?s:.*)^document format files": (
        "EDGAR's index of a filing. Download the first document that it lists, or the complete submission text file."
    ),
    r"^(?:404 |page |file )not found|^access ?denied|^403 forbidden|nosuchkey|specified key does not exist"
    r"|^50[234] \w+ \w+|^(?:sec\.gov \| )?file unavailable|^too many requests|enable javascript and cookies": (
        "a web server's error page, not a filing. Check the address and download it again."
    ),
}
_PAGE_END = re.compile(r"</(?:html|body)", re.IGNORECASE)
_LONG_PAGE = 50_000  # a shorter page may be typed by hand, and HTML lets its end tags be left out


def too_large(limit: str) -> InputError:
    return InputError(f"This document is over the limit of {limit}. Check that it is a filing, and split it.")


def refuse_other_formats(data: bytes) -> None:
    if what := next((what for start, what in _OTHER_FORMATS.items() if start.match(data)), None):
        raise InputError(f"This is {what}")
    if len(data) > MAX_MARKUP_BYTES:
        raise too_large(f"{MAX_MARKUP_BYTES >> 20} MB")


def refuse_binary(text: str) -> None:
    if is_binary(text):
        raise InputError("This is a binary or encrypted file. Filingraph reads HTML, XML, PDF, Markdown and text.")


def refuse_long_text(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise too_large(f"{MAX_CHARACTERS:,} characters")
    if max(map(text.count, "\n\r\f")) > MAX_BLOCKS:
        raise too_large(f"{MAX_BLOCKS:,} lines")


def refuse_cut_off(markup: str) -> None:
    """Half a report would answer "none named" for all that its other half names."""
    in_tag = markup.rfind("<") > markup.rfind(">")
    opened = "<html" in markup[:5000].lower()
    if opened and (in_tag or len(markup) > _LONG_PAGE) and not _PAGE_END.search(markup, max(len(markup) - 10**6, 0)):
        raise InputError("This HTML is cut off before its end. Download it again.")


def refuse_error_pages(blocks: list[Block], title: str = "") -> None:
    if sum(len(block.text) for block in blocks[:200]) > 5000:
        return
    text = "\n".join([title, *(block.text for block in blocks[:200])]).lower()
    for phrase, what in _ERROR_PAGES.items():
        if re.search(phrase, text, re.MULTILINE):
            raise InputError(f"This is {what}")

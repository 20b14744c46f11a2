"""Telling a file's format from its content, and refusing what is no document."""

import email
import email.policy
import re
from typing import Literal

from lxml import etree

from filingraph.errors import InputError
from filingraph.ingestion.document import Block
from filingraph.ingestion.text import decode

Format = Literal["html", "xml", "pdf", "markdown", "json", "text"]

_HTML = re.compile(r"<(?:!doctype html|html|body|head|div|p|font|span|br|td|h[1-6])[\s>/]", re.IGNORECASE)
_WEB_ARCHIVE = re.compile(rb"^Content-Type: multipart/related", re.IGNORECASE | re.MULTILINE)
# What EDGAR and browsers save in place of a filing, by a phrase that each page holds.
_NOT_FILINGS = {
    r"request rate threshold exceeded|rate limit exceeded|exceeded the sec.s traffic limit": (
        'EDGAR\'s "rate limit exceeded" page, not a filing. Wait ten minutes and download it again.'
    ),
    r"undeclared automated tool": (
        "EDGAR's refusal of a request that did not say who sent it. Download it again with a name and email as User-Agent."
    ),
    r"inline (?:xbrl )?viewer": (
        "EDGAR's inline viewer without the filing in it. Choose Menu, then Open as HTML, and save that page."
    ),
    r"^(?:404 |page |file )not found|^access denied|^403 forbidden|nosuchkey|specified key does not exist": (
        "a web server's error page, not a filing. Check the address and download it again."
    ),
}


def text_of(data: bytes) -> str:
    """The text of any format but PDF. Of a browser's single-file archive, that is its largest page."""
    if data.startswith(b"PK\x03\x04"):
        raise InputError(
            "This is an Office document or an archive in an archive. Save it as PDF or HTML, or unpack it."
        )
    if _WEB_ARCHIVE.search(data, 0, 2000):
        parts = email.message_from_bytes(data, policy=email.policy.default).walk()
        pages = [part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html"]
        data = max((page for page in pages if isinstance(page, bytes)), key=len, default=b"")
    text = decode(data)
    if sum(character < "\t" for character in text[:4000]) > 0.02 * len(text[:4000]):
        raise InputError("This is not a text document. Filingraph reads HTML, XML, PDF, Markdown and text.")
    return text


def format_of(name: str, text: str) -> Format:
    name = name.lower().removesuffix(".gz")
    start = text[:20_000].lstrip()
    if name.endswith((".md", ".markdown")):
        return "markdown"
    if start.startswith(("{", "[")) and name.endswith(".json"):
        return "json"
    if _HTML.search(start) and (start.startswith("<") or ".htm" in name or len(_HTML.findall(start)) > 5):
        is_data = re.search(r"<(?:\w+:)?(?:ownershipDocument|edgarSubmission)\b", start[:1000])
        return "xml" if is_data else "html"
    is_xml = start.startswith("<?xml") or re.match(
        r"<(?:\w+:)?(?:ownershipDocument|edgarSubmission|informationTable)\b", start
    )
    return "xml" if is_xml else "text"


def parse_xml(text: str) -> etree._Element:
    """No entity is expanded and no DTD is loaded, so a file can reach nothing outside itself."""
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(text.lstrip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"This XML is damaged or nested too deeply (line {error.lineno}). Download it again."
        ) from error
    etree.strip_elements(root, etree.Entity, with_tail=False)  # type: ignore[call-overload]
    return root


def refuse_error_pages(blocks: list[Block]) -> None:
    if sum(len(block.text) for block in blocks[:200]) > 5000:
        return
    text = "\n".join(block.text for block in blocks[:200]).lower()
    for phrase, what in _NOT_FILINGS.items():
        if re.search(phrase, text, re.MULTILINE):
            raise InputError(f"This is {what}")

"""Telling a file's format from its content."""

import re
from typing import Literal

from lxml import etree

from filingraph.errors import InputError
from filingraph.ingestion.read import refusals
from filingraph.ingestion.read.saved import page_in
from filingraph.ingestion.text import decode

Format = Literal["html", "xml", "pdf", "markdown", "json", "text"]

_HTML = re.compile(r"<(?:!doctype html|html|body|head|div|p|font|span|br|td|h[1-6])[\s>/]", re.IGNORECASE)


def text_of(data: bytes) -> str:
    """The text of any format but PDF."""
    refusals.refuse_other_formats(data)
    text = decode(page_in(data))
    refusals.refuse_binary(text)
    return text.replace("\0", "")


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
    if text.count("<") > 6 * refusals.MAX_BLOCKS:
        raise refusals.too_large(f"{3 * refusals.MAX_BLOCKS:,} XML elements")
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(text.lstrip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"This XML is damaged, cut off or nested too deeply (line {error.lineno}). Download it again."
        ) from error
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return root

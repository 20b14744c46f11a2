"""HTML and inline XBRL to blocks."""

import re
from itertools import islice

from lxml import etree

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.html_events import Reader
from filingraph.ingestion.read.plain import EDGAR_TAG
from filingraph.ingestion.read.positioned import PositionedReader, is_positioned
from filingraph.ingestion.read.xbrl import InlineFacts

_PREFORMATTED = re.compile(r"(<pre\b|</pre>)", re.IGNORECASE)
_LINE_TAG = re.compile(r"<(?:p|div|br|tr|li|h[1-6])\b", re.IGNORECASE)
_WRAPPER = re.compile(r"</?(?:html|body|div|pre)\b[^<>]{0,500}>", re.IGNORECASE)


def read_html(markup: str) -> tuple[list[Block], InlineFacts]:
    is_wrapped_text = len(list(islice(_LINE_TAG.finditer(markup), 6))) < 6 and markup.count("\n") > 200
    if is_wrapped_text:
        markup = f"<pre>{_WRAPPER.sub('', markup)}</pre>"
    pieces = _PREFORMATTED.split(markup)
    for index in range(2, len(pieces), 2):
        # Inside <pre>, EDGAR's <TABLE> and <PAGE> mark up plain text, and would end the element if they were parsed.
        if pieces[index - 1][1] != "/":
            pieces[index] = EDGAR_TAG.sub(lambda tag: "&lt;" + tag[0][1:], pieces[index])
    reader = PositionedReader() if is_positioned(markup) else Reader()
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    etree.fromstring("".join(pieces).encode(errors="replace"), parser)
    return reader.blocks, reader.facts

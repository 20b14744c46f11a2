"""Forms that EDGAR takes as XML data: Forms 3, 4 and 5, 13F, and Schedules 13D and 13G.

Each becomes rows of text, with the fields behind a row in `Document.records`.
"""

from lxml import etree

from filingraph.ingestion.document import Document
from filingraph.ingestion.xmlforms import ownership, portfolio, schedules
from filingraph.ingestion.xmlforms.fields import Element, text
from filingraph.kg.model import Filing


def read(roots: list[Element], base: Filing) -> Document | None:
    """The document that the XML parts of one filing make, or None if they are no form read here.

    What the form states replaces what `base` holds. The caller cuts the blocks into passages.
    """
    parts = {etree.QName(root).localname: root for root in roots}
    if "ownershipDocument" in parts:
        return ownership.read(parts["ownershipDocument"], base)
    cover = parts.get("edgarSubmission")
    form = text(cover, "headerData/submissionType").upper()
    if form.startswith("13F") or "informationTable" in parts:
        tables = [root for root in roots if etree.QName(root).localname == "informationTable"]
        return portfolio.read(cover, tables, base)
    if cover is not None and form.startswith("SCHEDULE 13"):
        return schedules.read(cover, base)
    return None

"""Claims that a form gives as data: insiders, holdings, subsidiaries and the SIC industry."""

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.forms import blockholders, industry, records, subsidiaries
from filingraph.kg.model import Extraction


def extract(document: Document, out: Extraction) -> None:
    filing = document.filing
    if filing.filer is None:
        return
    form = (filing.form or "").upper()
    if document.records:
        out.claims.extend(records.claims(document, filing.filer))
    elif subsidiaries.is_list(filing):
        out.claims.extend(subsidiaries.claims(document, filing.filer))
    elif form.startswith(("SC 13D", "SC 13G", "SCHEDULE 13")) and not filing.exhibit:
        out.claims.extend(blockholders.claims(document, filing.filer))
    elif form.startswith("13F-HR") and filing.format != "xml" and not filing.exhibit:
        out.notes.append("No holdings were read: only a 13F's XML information table, filed since 2013, gives them")
    elif form.startswith("13F-HR"):
        out.notes.append("This 13F lists no shares: ingest its information table together with its cover page")
    industry.add(filing, filing.filer, out)

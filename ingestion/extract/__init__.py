"""Documents to claims and figures."""

from filingraph.ingestion.document import Document
from filingraph.kg.model import Claim, Extraction, Kind


def is_quoted(claim: Claim, extraction: Extraction) -> bool:
    """Whether the quote stands in its passage and names the parties. No claim is kept that fails this."""
    if not claim.quote or claim.quote not in extraction.passages[claim.passage].text:
        return False
    return all(
        party == extraction.filing.filer or party.kind in (Kind.RISK, Kind.PORTFOLIO) or party.written in claim.quote
        for party in (claim.subject, claim.object)
    )


def extract(document: Document) -> Extraction:
    from filingraph.ingestion.extract import business, earnings, forms, people, topics

    out = Extraction(document.filing, document.passages)
    if document.filing.filer is None:
        out.notes.append("It does not say whose it is, so only its text is loaded. Give its company in a manifest.")
        return out
    for extractor in (business, people, forms, earnings, topics):
        extractor.extract(document, out)
    out.claims = [claim for claim in out.claims if is_quoted(claim, out)]
    return out

"""What a filer makes, the markets that it sells into, and its risk factors."""

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.topics import offerings, risks
from filingraph.kg.model import Extraction


def extract(document: Document, out: Extraction) -> None:
    """Append PRODUCES, OPERATES_IN, SERVES, FACES and CONCERNS claims. Runs after the business extractor."""
    if filer := document.filing.filer:
        offerings.extract(document, filer, out)
        risks.extract(document, filer, out)

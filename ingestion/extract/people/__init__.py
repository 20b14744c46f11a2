"""Officers and directors."""

from filingraph.ingestion.document import Document
from filingraph.kg.model import Extraction


def extract(document: Document, out: Extraction) -> None:
    del document, out

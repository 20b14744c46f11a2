"""Every format, read into the same `Document`."""

from collections.abc import Sequence

from filingraph.ingestion.document import Document, Source


def read(sources: Sequence[Source]) -> list[Document]:
    # Imported here, as an ingest of unchanged files needs this package but none of its readers.
    from filingraph.ingestion.read import documents

    return documents.read(sources)

"""Every format, read into the same `Document`."""

from filingraph.ingestion.read.documents import read

__all__ = ["read"]

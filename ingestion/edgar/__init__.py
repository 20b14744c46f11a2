"""Downloading a company's filings from EDGAR."""

from filingraph.ingestion.edgar.download import fetch

__all__ = ["fetch"]

"""Tables as people save them: manifests, questions, prices, consensus and holdings."""

from filingraph.ingestion.tables.market import SUFFIXES, read_market_file
from filingraph.ingestion.tables.questions import read_questions

__all__ = ["SUFFIXES", "read_market_file", "read_questions"]

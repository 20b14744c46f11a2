"""Tables as people save them: manifests, questions, prices, consensus and holdings."""

from filingraph.ingestion.document import Source
from filingraph.ingestion.tables.questions import read_questions
from filingraph.kg.model import Extraction

__all__ = ["SUFFIXES", "read_market_file", "read_questions"]

SUFFIXES = frozenset({".csv", ".tsv", ".tab", ".psv", ".xlsx", ".xlsm", ".xls", ".parquet", ".pq"})


def read_market_file(source: Source) -> list[Extraction] | None:
    return None

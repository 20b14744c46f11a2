"""Files to Extractions: a pure function, which is all that a worker runs."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from filingraph.errors import FilingraphError
from filingraph.ingestion.document import Source
from filingraph.kg.documents import digest
from filingraph.kg.model import Extraction


@dataclass(frozen=True, slots=True)
class Failure:
    source: str
    cause: str


@dataclass(slots=True)
class Result:
    extractions: list[Extraction] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


@cache
def extractor_version() -> str:
    """A hash of the code and data that decide what a file yields, so that any upgrade to them re-extracts."""
    from filingraph import kg

    sha = hashlib.sha256()
    for folder in (Path(__file__).parent, Path(kg.__file__).parent):
        for path in sorted(folder.rglob("*.*")):
            if path.is_file() and path.suffix != ".pyc":
                sha.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return sha.hexdigest()[:12]


def failure(source: str, error: Exception) -> Failure:
    if isinstance(error, FilingraphError):
        return Failure(source, str(error).removeprefix(f"{source}: "))
    if isinstance(error, OSError) and error.strerror:
        return Failure(source, f"It cannot be read: {error.strerror}.")
    return Failure(source, f"Filingraph could not process it ({type(error).__name__}: {str(error)[:200]}).")


def _extractions(sources: Sequence[Source]) -> list[Extraction]:
    from filingraph.ingestion import tables
    from filingraph.ingestion.embedding_text import embedding_text
    from filingraph.ingestion.extract import extract
    from filingraph.ingestion.read import read, statements

    market = tables.read_market_file(sources[0]) if len(sources) == 1 else None
    found = market or []
    if market is None:
        for document in read(sources):
            document.passages = statements.mark(document.passages)
            extraction = extract(document)
            texts = map(embedding_text, extraction.passages)
            extraction.vector_keys = [digest(text) if text else None for text in texts]
            found.append(extraction)
    for extraction in found:
        extraction.extractor = extractor_version()
    return found


def process(sources: Sequence[Source]) -> Result:
    """Read files that belong together. If that fails each is read alone, so that a bad file takes no other with it."""
    try:
        return Result(_extractions(sources))
    except Exception as error:
        if len(sources) == 1:
            return Result(failures=[failure(sources[0].name, error)])
    alone = [process([source]) for source in sources]
    return Result([e for result in alone for e in result.extractions], [f for result in alone for f in result.failures])

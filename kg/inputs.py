"""Remembers which files have been loaded, so that they are not read again, and which failed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from filingraph.cypher import statement
from filingraph.kg import writer
from filingraph.kg.model import Extraction
from filingraph.kg.records import record
from filingraph.kg.store import Store, Transaction


@dataclass(frozen=True, slots=True)
class Input:
    key: str | None  # a hash of the files' names, hints and bytes; None if they are to be read again next time
    files: list[str]
    extractions: list[Extraction]


def _failure_id(file: str) -> str:
    return f"failed:{file}"


def is_loaded(store: Store, key: str, extractor: str) -> bool:
    return bool(store.read(statement("store/documents", "known_input"), id=key, extractor=extractor))


def write(store: Store, inputs: Sequence[Input], extractor: str) -> list[writer.Written]:
    """Load the files' documents and remember the files, in one transaction."""

    def work(transaction: Transaction) -> list[writer.Written]:
        records = [[record(extraction) for extraction in item.extractions] for item in inputs]
        written = writer.load(transaction, [one for some in records for one in some])
        rows = (
            {"id": item.key, "extractor": extractor, "slots": [one.filing["slot"] for one in some]}
            for item, some in zip(inputs, records, strict=True)
            if item.key
        )
        transaction.each("documents.put_inputs", rows)
        transaction.each("documents.drop_inputs", (_failure_id(file) for item in inputs for file in item.files))
        return written

    return store.transact(work)


def note_failures(store: Store, causes: Mapping[str, str]) -> None:
    rows = [{"id": _failure_id(file), "source": file, "cause": cause} for file, cause in causes.items()]
    store.transact(lambda transaction: transaction.each("documents.put_inputs", rows))

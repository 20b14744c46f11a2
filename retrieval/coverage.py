"""What an answer was drawn from."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from filingraph.kg.model import Kind
from filingraph.retrieval.catalogue import MARKET_DATA, Catalogue
from filingraph.retrieval.results import Citation, Coverage, Entity

_MOST_LISTED = 4  # of one company's documents


def document_name(filing: Mapping[str, Any]) -> str:
    return Citation.of(filing, {}, "").document


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def coverage(catalogue: Catalogue, entities: Sequence[Entity], as_of: date | None = None) -> Coverage:
    filings, newest, undated = catalogue.extent(as_of)
    found = Coverage(filings=filings, newest=newest, undated=undated)
    parts = [
        f"{counted(found.filings, 'document')} searched" + (f", the newest of {found.newest}" if found.newest else "")
    ]
    if not catalogue.documents:
        parts = ["The graph is empty: load filings with `filingraph ingest`"]
    for entity in entities:
        own = [f for f in catalogue.filings(entity.id, as_of) if f["form"] not in MARKET_DATA]
        own = [f for f in own if not f["exhibit"]] or own
        names = list(dict.fromkeys(map(document_name, sorted(own, key=lambda f: not f["annual"]))))
        found.own += [f"{entity.name} {name}" for name in names]
        if names:
            more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
            parts.append(f"From {entity.name}: {', '.join(names[:_MOST_LISTED])}{more}")
        elif entity.kind == Kind.COMPANY:
            found.without_filings.append(entity.name)
    if found.without_filings:
        when = f" as of {as_of}" if as_of else ""
        parts.append(f"Known only from others' filings{when}: {'; '.join(found.without_filings).removesuffix('.')}")
    if undated:
        parts.append(f"{counted(undated, 'document')} with no filing date left out")
    found.text = ". ".join(parts) + "."
    return found

"""One document's claims as plain rows, with no database."""

from collections import defaultdict
from collections.abc import Iterator

from filingraph.kg.entities import describe
from filingraph.kg.identity import resolve_alone
from filingraph.kg.model import Extraction
from filingraph.kg.records import Row, record


def claim_rows(extraction: Extraction) -> Iterator[Row]:
    stored = record(extraction)
    entities = resolve_alone(stored.names, stored.aliases)
    meaning = defaultdict(list)
    for name in stored.names:
        meaning[entities[name["id"]]].append(name)
    described = {entity: describe(entity, names) for entity, names in meaning.items()}
    filer = next((entities[name["id"]] for name in stored.names if name.get("filer")), None)
    for claim, row in zip(extraction.claims, stored.claims, strict=True):
        parties = {}
        for side, party in (("subject", claim.subject), ("object", claim.object)):
            entity = entities[row[f"{side}_name"]]
            parties[side] = {
                "id": entity,
                "name": described[entity]["name"],
                "mention": party.written,
                "kind": str(party.kind),
                "unnamed": party.unnamed,
            }
        passage = extraction.passages[claim.passage]
        yield {
            "source": extraction.filing.source,
            "filer": filer,
            "type": row["type"],
            **parties,
            "quote": claim.quote,
            "ended": claim.ended,
            "share": None,
            **claim.details,
            **{name: row.get(name) for name in ("form", "period", "filed", "method")},
            "section": str(passage.section),
            "page": passage.page,
        }

"""Claims from the rows of XML forms, whose fields the reader has kept."""

from collections.abc import Iterator

from filingraph.ingestion.document import Document
from filingraph.kg.model import Claim, Detail, Kind, Party, Rel

ROLES = {"officer": Rel.OFFICER_OF, "director": Rel.DIRECTOR_OF}
AMOUNTS = ("shares", "value", "weight", "percent")


def claims(document: Document, filer: Party) -> Iterator[Claim]:
    for index, record in document.records.items():
        block = document.blocks[index]
        party = Party(
            Kind(record.get("kind", Kind.COMPANY)),
            record["name"],
            record.get("mention", ""),
            cik=int(record["cik"]) if "cik" in record else None,
            cusip=record.get("cusip"),
        )
        what = record["record"]
        details: dict[str, Detail] = {name: float(record[name]) for name in AMOUNTS if name in record}
        if "title" in record:
            details["title"] = record["title"]
        subject, target = (filer, party) if what == "position" else (party, filer)
        ended = "ended" in record or details.get("shares") == 0
        yield Claim(
            ROLES.get(what, Rel.HOLDS), subject, target, block.text, block.passage, f"form:{what}", ended, details
        )

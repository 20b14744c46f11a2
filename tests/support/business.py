"""An invented filer's report from a few lines, and what the business extractor makes of it."""

from datetime import date

from filingraph.ingestion.document import Block, Document
from filingraph.ingestion.extract import business, is_quoted
from filingraph.ingestion.read.blocks import row_block, text_block
from filingraph.ingestion.read.passages import cut
from filingraph.kg.model import Claim, Extraction, Filing, Kind, Party, Section

FILER = Party(Kind.COMPANY, "Quillon Pumps, Inc.")


def report(*lines: str, heading=None, section=Section.BUSINESS, item=None, **filing) -> Document:
    """A 10-K for 2024 with a block a line. "• " opens a list item, and "|" divides a table row's cells."""
    blocks: list[Block] = []
    for line in lines:
        cells = [(column, cell.strip()) for column, cell in enumerate(line.split("|")) if cell.strip()]
        block = row_block(cells, 1, 1) if "|" in line else text_block(line, 1)
        block.heading, block.section, block.item = heading, section, item
        blocks.append(block)
    fields = {"form": "10-K", "filer": FILER, "period": date(2024, 12, 31), **filing}
    return Document(Filing("report.htm", "html", "0", **fields), blocks, cut(blocks))


def extracted(*lines: str, **options) -> Extraction:
    document = report(*lines, **options)
    out = Extraction(document.filing, document.passages)
    business.extract(document, out)
    assert all(is_quoted(claim, out) for claim in out.claims)
    return out


def other_party(claim: Claim) -> Party:
    return claim.object if claim.subject == FILER else claim.subject


def roles(*lines: str, **options) -> set[tuple[str, str]]:
    """Each claim as its role and its party's name."""
    return {(claim.method.split(":")[0], other_party(claim).name) for claim in extracted(*lines, **options).claims}

"""Gathers a document's shares of revenue, and keeps one for each customer."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.grids import grids
from filingraph.ingestion.extract.business.measures import Share, is_of_earlier_year, latest_year
from filingraph.ingestion.extract.business.sentences import LONGEST_SENTENCE, Sentence
from filingraph.ingestion.extract.business.share_prose import prose_shares
from filingraph.ingestion.extract.business.share_tables import table_shares
from filingraph.ingestion.extract.companies import Directory
from filingraph.ingestion.text import sentences

_MEASURED = re.compile(r"[Rr]evenue|[Ss]ales|[Rr]eceivable|turnover")


def shares(document: Document, directory: Directory, cast: Cast) -> Iterator[Share]:
    """Every statement of a share. One customer may have several."""
    filer = document.filing.filer.name if document.filing.filer else ""
    latest = latest_year(document)
    for grid in grids(document):
        yield from table_shares(grid, cast, filer, latest)
    for index, block in enumerate(document.blocks):
        if block.kind == "row" or not (("%" in block.text or "percent" in block.text) and _MEASURED.search(block.text)):
            continue
        for start, end in sentences(block.text):
            if (
                end - start <= LONGEST_SENTENCE
                and _MEASURED.search(block.text, start, end)
                and not is_of_earlier_year(block.text[start:end], document)
            ):
                names = tuple(name for name in directory.names(index) if start <= name.start < end)
                sentence = Sentence(index, start, end, block.text[start:end], names)
                yield from prose_shares(sentence, block.text, cast, filer, latest)


def anonymous(stated: list[Share], taken: list[Share]) -> Iterator[Share]:
    """The "one customer" shares of revenue, once each, less those that a name or a label already has.

    A report repeats such a sentence, so a figure stands for as many customers as any one sentence gives it to.
    """
    counted = Counter(round(share.percent) for share in taken if share.of_revenue)
    within: Counter[tuple[Sentence, int]] = Counter()
    number = 0
    specified = bool(counted) or any(s.of_revenue and not s.at_least and not s.party.name for s in stated)
    for share in stated:
        if share.party.name or not share.of_revenue or (share.at_least and specified):
            continue
        figure = round(share.percent)
        within[share.sentence, figure] += 1
        if within[share.sentence, figure] > counted[figure]:
            counted[figure] += 1
            number += 1
            yield replace(share, party=replace(share.party, name=f"Unnamed customer {number}"))

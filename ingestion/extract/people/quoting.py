"""Quotes for claims whose name and fact stand apart, as they do on a signature page or a director's card."""

from dataclasses import dataclass

from filingraph.ingestion.document import Document
from filingraph.kg.model import Extraction, Passage

LONGEST = 600  # characters
OMISSION = " … "


@dataclass(frozen=True, slots=True, order=True)
class Span:
    block: int
    start: int
    end: int


class Quoter:
    def __init__(self, document: Document, out: Extraction) -> None:
        self._blocks = document.blocks
        self._passages = out.passages
        self._excerpts: dict[str, int] = {}

    def text(self, span: Span) -> str:
        return self._blocks[span.block].text[span.start : span.end]

    def whole(self, block: int) -> Span:
        return Span(block, 0, len(self._blocks[block].text))

    def running(self, *spans: Span) -> tuple[str, int] | None:
        """The text from the first span to the last and its passage, if that is short and lies in one passage."""
        first, last = min(spans), max(spans, key=lambda span: (span.block, span.end))
        blocks = self._blocks[first.block : last.block + 1]
        text = "\n".join(block.text for block in blocks)
        quote = text[first.start : len(text) - len(blocks[-1].text) + last.end]
        fits = len(quote) <= LONGEST or len(spans) == 1
        return (quote, blocks[0].passage) if fits and quote in self._passages[blocks[0].passage].text else None

    def excerpt(self, name: str, text: str, block: int) -> tuple[str, int]:
        """A passage of its own that joins a name to the lines about it, with an ellipsis for what lies between."""
        quote = f"{name}{OMISSION}{text}"
        if quote not in self._excerpts:
            source = self._blocks[block]
            self._excerpts[quote] = len(self._passages)
            self._passages.append(Passage(quote, source.page, source.section, source.item, name))
        return quote, self._excerpts[quote]

"""Blocks to passages that an embedding model can see whole."""

from collections.abc import Iterator
from dataclasses import replace

from filingraph.ingestion.document import Block
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Passage

FULL = 1250  # characters: about 190 words, or 240 tokens
ENOUGH = 450  # a passage this long ends at a heading
LONGEST_SENTENCE = 4000


def split_long(blocks: list[Block]) -> list[Block]:
    """The blocks, with each paragraph that is too long for a passage cut between sentences into even parts."""
    result = []
    for block in blocks:
        if len(block.text) <= FULL or (block.kind == "row" and len(block.text) <= LONGEST_SENTENCE):
            result.append(block)
            continue
        block.kind = "item" if block.kind == "item" else "paragraph"
        for start, end in _parts(block.text):
            emphasis = min(max(block.emphasis - start, 0), end - start)
            part = replace(block, text=block.text[start:end], emphasis=emphasis, continues=start > 0)
            part.cells, part.columns, part.table = (), (), None
            result.append(part)
    return result


def _parts(text: str) -> Iterator[tuple[int, int]]:
    even = len(text) / -(-len(text) // FULL)
    first = last = 0
    for start, end in _bounded_sentences(text):
        if last > first and (end - first > FULL or (start + end) / 2 - first > even):
            yield first, last
            first = start
        last = end
    yield first, last


def _bounded_sentences(text: str) -> Iterator[tuple[int, int]]:
    for start, end in sentences(text):
        while end - start > LONGEST_SENTENCE:
            space = text.rfind(" ", start + 1, start + FULL)
            yield start, space if space > 0 else start + FULL
            start = space + 1 if space > 0 else start + FULL
        yield start, end


def cut(blocks: list[Block]) -> list[Passage]:
    """The passages that hold these blocks, in order. Sets each block's `passage`."""
    passages: list[Passage] = []
    held: list[Block] = []
    size = 0
    for index, block in enumerate(blocks):
        if held and (_place(block) != _place(held[-1]) or _is_better_apart(blocks, index, size)):
            passages.append(_passage(held))
            held, size = [], 0
        block.passage = len(passages)
        held.append(block)
        size += len(block.text) + 1
    return [*passages, _passage(held)] if held else passages


def _place(block: Block) -> tuple[object, ...]:
    return block.page, block.section, block.item, block.speaker


def _is_better_apart(blocks: list[Block], index: int, size: int) -> bool:
    block, before = blocks[index], blocks[index - 1]
    if size + len(block.text) > FULL:
        # A heading or a lead-in stays with what it introduces.
        return size > 200 or not (before.kind == "heading" or before.text.endswith(":"))
    if before.kind == "heading" or size < ENOUGH // 3:
        return False
    if block.kind == "heading" or (block.kind == "paragraph" and block.emphasis > 60):
        return size >= ENOUGH or size + _reach(blocks, index) > FULL
    opens = block.text.endswith(":") and block.kind == "paragraph"
    opens = opens or (block.kind == "row" and before.kind != "row" and not before.text.endswith(":"))
    return opens and size + _reach(blocks, index) > FULL


def _reach(blocks: list[Block], index: int) -> int:
    """The length of a block together with the paragraph, list or table that it opens."""
    size = len(blocks[index].text)
    for position in range(index + 1, min(index + 60, len(blocks))):
        if blocks[position].kind not in ("item", "row") and blocks[position - 1].kind != "heading":
            break
        size += len(blocks[position].text) + 1
    return size


def _passage(blocks: list[Block]) -> Passage:
    text = "\n".join(block.text for block in blocks)
    first = blocks[0]
    heading = next((block.heading for block in blocks if block.kind != "heading"), first.heading)
    table = 2 * sum(len(block.text) for block in blocks if block.kind == "row") > len(text)
    return Passage(text, first.page, first.section, first.item, heading, first.speaker, table)

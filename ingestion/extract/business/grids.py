"""A document's tables as labelled rows, including those that a text export has flattened to a cell a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from filingraph.ingestion.document import Block, Document
from filingraph.ingestion.extract.business.measures import PLACEHOLDER, YEAR
from filingraph.ingestion.extract.business.sentences import last_sentence

_Head = TypeVar("_Head")
Cell = tuple[int, str]  # column and text

VALUE = re.compile(
    r"[$(<]? ?[\d,]*\.?\d+ ?\)? ?%?\)?(?: ?\(\w\))?|[*—–-]+ ?%?|%|\$|n/?a|nm|less than 10 ?%|\(\w\)", re.I
)
_LABEL = re.compile(rf"{PLACEHOLDER.pattern}|[A-H]")
_FIGURES_AFTER = re.compile(
    r"(?<=[A-Za-z.)])(?::| [–—-]| ?\.{2,})? (?=\d[\d. ]{0,6}%(?: [\d. %*—]{1,30})?[;,.]?(?: and)?$)"
)
_LONGEST_CELL = 90


@dataclass(frozen=True, slots=True)
class Row:
    block: int
    text: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Grid:
    lead_in: str
    rows: tuple[Row, ...]
    aligned: bool  # whether columns mean anything


def grids(document: Document) -> Iterator[Grid]:
    blocks = document.blocks
    for tabular, run in groupby(range(len(blocks)), lambda index: _is_tabular(blocks[index])):
        indexes = list(run)
        if not tabular or not any("%" in blocks[index].text for index in indexes):
            continue
        before = blocks[indexes[0] - 1].text if indexes[0] else ""
        if any(blocks[index].kind == "row" for index in indexes):
            yield from _tables(blocks, indexes, last_sentence(before))
        else:
            yield Grid(last_sentence(before), tuple(_unflattened(document, indexes)), aligned=False)


def _is_tabular(block: Block) -> bool:
    return block.kind == "row" or (len(block.text) <= _LONGEST_CELL and not block.text.endswith("follows:"))


def _tables(blocks: list[Block], indexes: list[int], lead_in: str) -> Iterator[Grid]:
    """Each table in a run, with the short lines above it among its rows."""
    rows: list[Row] = []
    for index in indexes:
        block = blocks[index]
        rows.append(Row(index, block.text, tuple(zip(block.columns, block.cells, strict=False)) or ((0, block.text),)))
        last = index == indexes[-1] or blocks[index + 1].table != block.table
        if block.kind == "row" and last and any("%" in text for row in rows for _, text in row.cells[1:]):
            yield Grid(lead_in, _upright(rows), aligned=True)
            rows, lead_in = [], ""


def _upright(rows: list[Row]) -> tuple[Row, ...]:
    """The rows of a table, turned if need be so that each customer has a row and each year a column."""
    top = next(
        (at for at, row in enumerate(rows) if sum(bool(_LABEL.fullmatch(text)) for _, text in row.cells) > 1), None
    )
    dated = [
        at for at, row in enumerate(rows) if YEAR.search(row.cells[0][1]) and "%" in row.text and len(row.cells) > 1
    ]
    if top is None or not dated or dated[0] < top:
        return tuple(rows)
    labels = [cell for cell in rows[top].cells if _LABEL.fullmatch(cell[1])]
    quote = "\n".join(row.text for row in rows[top : dated[-1] + 1])
    turned = [Row(rows[top].block, "", tuple((place, rows[at].cells[0][1]) for place, at in enumerate(dated, 1)))]
    for label in labels:
        under = (
            (text for column, text in rows[at].cells[1:] if "%" in text and above(labels, column) == label[1])
            for at in dated
        )
        turned.append(Row(rows[top].block, quote, tuple(enumerate([label[1], *(next(texts, "—") for texts in under)]))))
    return (*rows[:top], *turned)


def above(heads: list[tuple[int, _Head]], column: int) -> _Head:
    """The heading over a column: the last that starts at or just after it, where headings span several."""
    slack = 6 if heads[-1][0] > 45 else 0  # fixed-width text counts characters, and centres its headings
    return next((head for start, head in reversed(heads) if start <= column + slack), heads[0][1])


def _unflattened(document: Document, indexes: list[int]) -> Iterator[Row]:
    """A row for each line of words and the figures that follow it."""
    groups: list[list[int]] = []
    for index in indexes:
        text = document.blocks[index].text
        if groups and VALUE.fullmatch(text) and not YEAR.fullmatch(text):
            groups[-1].append(index)
        else:
            groups.append([index])
    for group in groups:
        texts = [document.blocks[index].text for index in group]
        # The "*" that stands for "under 10%" has been read as the bullet of the line after it.
        starred = (
            f"*\n{text}" if at and document.blocks[index].kind == "item" else text
            for at, (index, text) in enumerate(zip(group, texts, strict=True))
        )
        cells = "\n".join(starred).replace("\n%", "%").replace("$\n", "$").split("\n")
        if len(cells) == 1 and len(parts := _FIGURES_AFTER.split(cells[0])) == 2:  # "Acme: 37% 35%"
            cells = [parts[0], *re.findall(r"[\d.]+ ?%|[*—]", parts[1])]
        quote = "\n".join(texts)
        whole = quote in document.passages[document.blocks[group[0]].passage].text
        yield Row(group[0], quote if whole else texts[0], tuple(enumerate(cells)))

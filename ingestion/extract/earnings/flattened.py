"""Tables that reach us as running text, as those on slides and some PDF pages do."""

import re
from collections.abc import Iterator
from itertools import groupby

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.earnings.sheets import Line, Sheet, number

_LABEL = r"(?:Q[1-4]|[1-4]Q)[-'’ ]?(?:FY ?)?(?:20)?\d\d\b"
_HEADER = re.compile(rf"(?:(?:{_LABEL} ){{3,13}}|(?<![\d-])(?:20\d\d ){{3,6}})(YoY |Y/Y )?")
_COLUMN = re.compile(rf"{_LABEL}|20\d\d")
_TOKEN = re.compile(r"(?:\$ )?\S+")
_FOOTNOTE = re.compile(r"\(\d\)")


def flattened_sheets(blocks: list[Block]) -> Iterator[Sheet]:
    for start, block in enumerate(blocks):
        header = None if block.cells else _HEADER.search(block.text)
        if not header:
            continue
        end = next((at for at in range(start + 1, len(blocks)) if not blocks[at].continues), len(blocks))
        text = " ".join(part.text for part in blocks[start:end])[header.end() :]
        sheet = Sheet(block.text[max(0, header.start() - 200) : header.start()], start)
        for label, cells, quote in _rows(_HEADER.split(text)[0], len(columns := _COLUMN.findall(header[0]))):
            if holder := next((part for part in blocks[start:end] if quote in part.text), None):
                sheet.lines.append(Line(label, tuple(zip(columns, cells, strict=True)), quote, holder.passage))
        yield sheet


def _rows(text: str, width: int) -> Iterator[tuple[str, list[str], str]]:
    """Words, then exactly one number for each column, then at most a change."""
    words: list[re.Match[str]] = []
    for numeric, group in groupby(_TOKEN.finditer(text), lambda token: token[0] == "—" or bool(number(token[0]))):
        tokens = list(group)
        if not numeric:
            words = tokens[1:] if tokens[0][0] in ("bp", "bps", "pts") else tokens
            continue
        while tokens and _FOOTNOTE.fullmatch(tokens[0][0]):
            tokens.pop(0)
        cells = [token[0] for token in tokens[:width]]
        rest = text[tokens[width].start() :][:12] if len(tokens) > width else "0%"
        if (
            words
            and len(cells) == width
            and re.match(r"\S+(?:%| bp| pts)", rest)
            and len({"%" in c for c in cells}) == 1
        ):
            yield text[words[0].start() : words[-1].end()], cells, text[words[0].start() : tokens[width - 1].end()]

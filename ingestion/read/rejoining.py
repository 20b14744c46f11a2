"""Sentences that a page break, a column or a change of font cut in two, made whole again."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import ENUMERATOR, is_closed
from filingraph.ingestion.read.exhibits import exhibit_labelled

# Words that no sentence, heading or list item ends with.
_DANGLING = frozenset(
    "and or of the to with by from as including our a an at in on for under see than approximately both between its "
    "their this these is are was were fiscal during into titled entitled include includes".split()
)
_ABBREVIATED = re.compile(r"(?:\b[A-Z]\.[A-Z]|\b(?:Inc|Corp|Co|Ltd|LTD|INC|Jr|No))\.$")
_FULL_STOP = re.compile(r"[a-z)”]{2}\. [A-Z]")
_FOOTNOTE = re.compile(r"(?:\(\d{1,2}\)|\d{1,2}|[*†]{1,3}) ?[A-Z“\"]|[-_]{3}")
_LABELLED = re.compile(rf"{ENUMERATOR.pattern} |(?i:item|part) [\dI]{{1,3}}[A-C]?\.?(?:$| ?[A-Z])|[+=] ")
_TRAILING = re.compile(r"[,.;)®™”’]|[TS]M\b(?! [A-Z])")  # what belongs to the word before it
_NOTED = re.compile(r"\. ?[\d*†]{1,3}$")
_NEW_SENTENCE = re.compile(r"(?:The Compan|(?:We|Our|If|Indicate)\b|(?:The|This|These|In|As|For|During) [a-z])")
_RUNS_ON = re.compile(r"\$[\d.,]+ [a-z]|-[a-z]")
_MOST_FOOTNOTES = 6


@dataclass(slots=True)
class _Whole:
    """A block, and the pieces that continue it."""

    block: Block
    last: Block
    length: int
    is_prose: bool  # it has a sentence behind it, so it is no heading or label that simply lacks a full stop
    tail: list[str] = field(default_factory=list)

    def add(self, piece: Block) -> None:
        above, text = self.last.text, piece.text
        hyphenated = (above[-1] == "-" and above[-2:-1].isalpha()) or (text[0] == "-" and text[1:2].isalpha())
        self.tail.append(text if hyphenated or text[0] in ",.;:)®™”’%" or above[-1] in "(“$" else " " + text)
        if self.block.emphasis >= self.length and piece.emphasis >= len(text):
            self.block.emphasis += len(self.tail[-1])
        self.block.facts += piece.facts
        if self.block.kind == "heading" and piece.kind != "heading":
            self.block.kind = "paragraph"
        self.last, self.length = piece, self.length + len(self.tail[-1])
        self.is_prose = self.is_prose or _FULL_STOP.search(text) is not None


def rejoin(blocks: list[Block]) -> list[Block]:
    # A line such as "Amounts in millions" may close page after page, in the middle of any sentence.
    last_lines = Counter(above.text for above, below in pairwise(blocks) if above.page != below.page)
    standing = {text for text, count in last_lines.items() if count > 3 and len(text) > 20}
    styled = any(block.emphasis for block in blocks)
    wholes: list[_Whole] = []
    for block in blocks:
        if wholes and (cut := _above_footnotes(wholes, block, standing)):
            cut.add(block)
        elif wholes and block.text not in standing and _is_cut(wholes[-1], block, styled):
            wholes[-1].add(block)
        elif block.text != ".":
            is_prose = block.kind == "paragraph" and _FULL_STOP.search(block.text) is not None
            wholes.append(_Whole(block, block, len(block.text), is_prose))
    for whole in wholes:
        whole.block.text += "".join(whole.tail)
    return [whole.block for whole in wholes]


def _starts_midway(block: Block) -> bool:
    word = block.text[:30].partition(" ")[0]
    return word.islower() and word[0].isalpha() and not ENUMERATOR.fullmatch(word) and "." not in word[:-1]


def _above_footnotes(wholes: list[_Whole], below: Block, standing: set[str]) -> _Whole | None:
    """The paragraph that a page's first words continue, where the footnotes of the page before lie between."""
    if below.page == wholes[-1].last.page or below.kind != "paragraph" or not _starts_midway(below):
        return None
    if not is_closed(wholes[-1].last.text):
        return None
    for whole in reversed(wholes[-_MOST_FOOTNOTES - 1 :]):
        if not _FOOTNOTE.match(whole.block.text) and whole.block.text not in standing:
            is_open = whole.block.kind != "row" and whole.length > 80 and not is_closed(whole.last.text)
            return whole if is_open and whole.last.page == below.page - 1 else None
    return None


def _is_cut(whole: _Whole, below: Block, styled: bool) -> bool:
    above = whole.last
    if above.kind == "row" or below.kind in ("row", "item"):
        return False
    if below.page != above.page and below.kind == "heading" and exhibit_labelled(below):
        return False
    if _TRAILING.match(below.text):
        return below.text != "." or not is_closed(above.text)
    if is_closed(above.text):
        is_abbreviated = _ABBREVIATED.search(above.text[-8:]) is not None
        return _starts_midway(below) and above.text[-1] == "." and (below.page != above.page or is_abbreviated)
    if _starts_midway(below):
        return not (above.kind == "heading" and above.emphasis and not below.emphasis)
    styled_anew = bool(below.emphasis and not above.emphasis)
    last_word = above.text[-20:].rpartition(" ")[2]
    if above.text.endswith(("; and", "; or", ", and", ", or")):  # also how the last entry but one of a list ends
        is_entry = ";" in above.text[-5:] or whole.block.kind == "item" or _LABELLED.match(below.text)
        return whole.length > 40 and not is_entry and not styled_anew
    if last_word in _DANGLING or above.text[-1] in ",(“":
        return whole.length > 40 and (below.kind != "heading" or not below.emphasis or above.kind == "heading")
    if above.kind == "heading" or below.kind == "heading" or styled_anew or whole.block.kind != "paragraph":
        return False
    if below.page != above.page:
        return whole.length > 80
    if _NEW_SENTENCE.match(below.text):  # the paragraph above only lacks its full stop
        return False
    runs_on = (len(last_word) > 1 and last_word.isalpha() and last_word.islower()) or above.text[-1] in "®™"
    if not styled and whole.is_prose:  # an export breaks the line wherever the font changed, as it does at a name
        runs_on = not _NOTED.search(above.text[-6:])
    return runs_on and not _LABELLED.match(below.text) and (whole.is_prose or _RUNS_ON.match(below.text) is not None)

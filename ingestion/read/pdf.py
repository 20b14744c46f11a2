"""A PDF's text as lines with their positions, weights and cells, from PDFium."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from filingraph.errors import InputError
from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import LEADER
from filingraph.ingestion.read.lines import Line, rebuild
from filingraph.ingestion.read.refusals import MAX_PAGES, too_large
from filingraph.ingestion.text import squeeze

_PDFIUM = threading.Lock()  # the library is not thread-safe
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")  # \x02 and \ufffe: a hyphen that ends a line
_WORD = re.compile(r"\S+")
_LONE_LETTER, _BREAK = re.compile(r"\n[a-z]\r"), re.compile(r"(?<=\S)\r\n(?=\S)")
_MARKS = re.compile(r"(?:\(\w{1,2}\)|\d{1,2}\b|[®™*†‡, ]|TM|SM|st|nd|rd|th){1,12}")
_ENGLISH = re.compile(r"\b(?:the|and|of|for|total|inc|llc|ltd)\b", re.IGNORECASE)
_NUMBER_AT_END = re.compile(r"[\d—][)%]{0,2}$")
_EMPHATIC_FONT = re.compile(rb"bold|black|heavy|demi|ital|obli|-bd|-it", re.IGNORECASE)
_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl", 0x02: "-", 0xFFFE: "-"}
_AFTER_MARK = frozenset(",.;")  # a gap before one is where a raised mark is drawn
_CELL_GAP = 0.75  # in line heights
_SPARSE = 0.47  # a line with more width than this for each character, in line heights, may have gaps
_OTHER_LINE = 1.8  # in line heights: further up or down than a table's cell that wraps
_LARGE, _SMALL = 1.15, 0.85
_SCANNED = 25  # characters a page


def read_pdf(data: bytes) -> list[Block]:
    blocks: list[Block] = []
    tables = 0
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as pdf:
            if (pages := len(pdf)) > MAX_PAGES:
                raise too_large(f"{MAX_PAGES:,} pages")
            for number in range(pages):
                with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
                    found = rebuild(_Page(text).lines(), number + 1, tables, styled=True)
                tables = max((block.table for block in found if block.table), default=tables)
                blocks += found
    except pypdfium2.PdfiumError as error:
        if error.err_code == pdfium.FPDF_ERR_PASSWORD:
            raise InputError("This PDF needs a password. Save a copy without one.") from error
        raise InputError("This PDF is damaged or incomplete. Download it again.") from error
    size = sum(len(block.text) for block in blocks)
    if size > 5000 and not any(_ENGLISH.search(block.text) for block in blocks):
        raise InputError("This PDF's fonts hide which letters they draw, or it is not in English. Run OCR on it.")
    if size <= _SCANNED * pages:
        raise InputError("This PDF is a scan with no text. Run OCR on it, or load the filing's HTML from EDGAR.")
    return blocks


class _Page:
    def __init__(self, page: Any) -> None:
        self.raw = page.raw
        # One character for each of PDFium's UTF-16 units, so that offsets agree.
        self.text: str = re.sub(r"[\U00010000-\U0010ffff]", "\u200b\u200b", page.get_text_range(errors="replace"))
        self.text = LEADER.sub(lambda dots: " " * len(dots[0]), self.text)
        self.aligned = len(self.text) == page.count_chars()
        self.rect = pdfium.FS_RECTF()
        middle = self._index(len(self.text[: len(self.text) // 2].rstrip()) - 1)
        self.turns = round(max(pdfium.FPDFText_GetCharAngle(self.raw, middle), 0) / (math.pi / 2)) % 4
        self.font = ctypes.create_string_buffer(128)
        if len(_LONE_LETTER.findall(self.text)) > 10:
            self.text = _BREAK.sub(self._mended, self.text)

    def _mended(self, line_break: re.Match[str]) -> str:
        """PDFium takes some pages for vertical writing, and breaks the line after each letter."""
        box = self._box(line_break.start() - 1)
        right, bottom, height = box.right, box.bottom, box.top - box.bottom
        box = self._box(line_break.end())
        if abs(box.bottom - bottom) > 0.3 * height or box.left < right - 0.5 * height:
            return line_break[0]
        return "  " if box.left - right > 0.15 * height else "\u200b\u200b"

    def _index(self, offset: int) -> int:
        return offset if self.aligned else int(pdfium.FPDFText_GetCharIndexFromTextIndex(self.raw, offset))

    def _box(self, offset: int) -> Any:
        pdfium.FPDFText_GetLooseCharBox(self.raw, self._index(offset), self.rect)
        box = self.rect
        for _ in range(self.turns):  # a wide table is printed sideways
            box.left, box.right, box.bottom, box.top = -box.top, -box.bottom, box.left, box.right
        return box

    def _emphatic(self, offset: int) -> bool:
        pdfium.FPDFText_GetFontInfo(self.raw, self._index(offset), self.font, len(self.font), None)
        return _EMPHATIC_FONT.search(self.font.value) is not None

    def _printed(self) -> Iterator[tuple[int, int]]:
        """The span of each printed line. PDFium runs a page's last line into a header or footer that is drawn next."""
        for match in _LINE.finditer(self.text):
            start, end = match.start(), match.start() + len(match[0].rstrip())
            box = self._box(start)
            bottom, height = box.bottom, max(box.top - box.bottom, 1.0)
            if abs(self._box(end - 1).bottom - bottom) > _OTHER_LINE * height:
                for word in _WORD.finditer(self.text, start, end):
                    if abs((below := self._box(word.start()).bottom) - bottom) > _OTHER_LINE * height:
                        yield start, start + len(self.text[start : word.start()].rstrip())
                        start, bottom = word.start(), below
            yield start, end

    def lines(self) -> list[Line]:
        lines = []
        for start, end in self._printed():
            if not (text := _clean(raw := self.text[start:end])):
                continue
            left, right = self._box(start).left, self._box(end - 1).right
            box = self._box(start + len(raw[: (end - start) // 2 + 1].replace("\u200b", " ").rstrip()) - 1)
            line = Line(text, left, right, -box.bottom, max(box.top - box.bottom, 1.0))
            line.emphasis = self._emphasis(start, end)
            if right - left > _SPARSE * line.height * len(text) or _NUMBER_AT_END.search(text[-3:]):
                line.cells = self._cells(start, end, line.height)
            lines.append(line)
        # Large type marks a heading as bold type does.
        usual = max((line.height for line in lines if len(line.text) > 60), default=math.inf)
        for line in lines:
            if line.height > _LARGE * usual:
                line.emphasis = len(line.text)
        return _without_stray_marks(lines, usual) if usual < math.inf else lines

    def _emphasis(self, start: int, end: int) -> int:
        reach = start
        for word in _WORD.finditer(self.text, start, end):
            if len(word[0]) > 1 or word[0].isalnum():
                if not self._emphatic(word.start()):
                    break
                reach = word.end()
        return len(_clean(self.text[start:reach]))

    def _cells(self, start: int, end: int, height: float) -> tuple[tuple[int, str], ...]:
        starts: list[tuple[int, int]] = []
        right = -math.inf
        for word in _WORD.finditer(self.text, start, end):
            left = self._box(word.start()).left
            if left - right > _CELL_GAP * height and (not starts or word[0] not in _AFTER_MARK):
                starts.append((round(left), word.start()))
            right = self._box(word.end() - 1).right
        ends = [offset for _, offset in starts[1:]] + [end]
        cells = [(x, _clean(self.text[offset:stop])) for (x, offset), stop in zip(starts, ends, strict=False)]
        cells = [cell for cell in cells if cell[1]]
        return tuple(cells) if len(cells) > 1 else ()


def _without_stray_marks(lines: list[Line], usual: float) -> list[Line]:
    """A browser prints raised footnote marks after the rest of the page, where they would join its last sentence."""
    kept: list[Line] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if kept and line.height < _SMALL * usual and _MARKS.fullmatch(line.text):
            opens_note = following and abs(following.y - line.y) < usual and not _MARKS.fullmatch(following.text)
            if line.y < kept[-1].y - usual and not opens_note:
                continue
        kept.append(line)
    return kept


def _clean(text: str) -> str:
    return squeeze(text if text.isascii() and text.isprintable() else text.translate(_LIGATURES))

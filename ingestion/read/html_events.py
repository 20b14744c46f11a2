"""Blocks from one pass of the HTML parser's events, so that no tree is built."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import is_bullet, text_block
from filingraph.ingestion.read.html_tables import Table
from filingraph.ingestion.read.plain import read_plain
from filingraph.ingestion.read.refusals import MAX_BLOCKS, MAX_DEPTH, too_large
from filingraph.ingestion.read.xbrl import InlineFacts
from filingraph.ingestion.text import squeeze

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | {"p", "div", "li", "ul", "ol", "dl", "dt", "dd", "hr", "pre", "center", "blockquote", "page"}
_BLOCKS |= {"table", "caption", "tr", "td", "th", "section", "article", "header", "footer", "main", "body"}
_EMPHATIC = _HEADINGS | {"b", "strong", "i", "em", "u"}
_UNSEEN = frozenset({"script", "style", "title", "noscript", "template", "nav", "svg", "button", "select", "ix:header"})
_WORD = re.compile(r"\w")


class _Style(NamedTuple):
    block: bool
    hidden: bool
    emphatic: bool | None  # None inherits
    break_before: bool
    break_after: bool
    spaced: bool  # set off from the text before it by padding, or raised as a footnote mark is


@lru_cache(maxsize=4096)
def _style(tag: str, css: str) -> _Style:
    css = "".join(css.lower().split())
    emphatic = None
    if tag in _EMPHATIC or re.search(r"font(?:-weight|-style)?:(?:bold|[6-9]00|italic)|decoration:underline", css):
        emphatic = True
    elif re.search(r"font-weight:(?:normal|400)", css):
        emphatic = False
    inline = "display:inline" in css and tag == "div"
    return _Style(
        block=(tag in _BLOCKS and not inline) or "display:block" in css,
        hidden=tag in _UNSEEN or "display:none" in css,
        emphatic=emphatic,
        break_before=tag == "page" or re.search(r"break-before:(?:always|page)", css) is not None,
        break_after=re.search(r"break-after:(?:always|page)", css) is not None,
        spaced=tag == "sup"
        or re.search(r"(?:padding|margin)-left:[1-9]|inline-block|top:-\d|align:super", css) is not None,
    )


class Reader:
    """The parser's target. Text gathers in `parts` until a block element starts or ends."""

    def __init__(self) -> None:
        self.block_count = 0
        self.blocks: list[Block] = []
        self.facts = InlineFacts()
        self.open: list[tuple[_Style, bool]] = []
        self.tables: list[Table] = []
        self.table_count = 0
        self.parts: list[str] = []
        self.plain_from: int | None = None  # the first part that is not emphasised
        self.emphatic = False
        self.hidden = 0
        self.listed = False
        self.preformatted = 0
        self.spaced = False
        self.page = 1
        self.page_used = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        style = _style(tag, attributes.get("style", "") if attributes else "")
        self.open.append((style, self.emphatic))
        if len(self.open) > MAX_DEPTH:
            raise too_large(f"{MAX_DEPTH:,} nested elements")
        if ":" in tag:
            self.facts.start(tag, attributes, shown=not self.hidden)
        self.hidden += style.hidden
        if self.hidden:
            return
        if style.block:
            if self.parts:
                self._flush()
            self._enter(tag, attributes)
        elif tag == "br":
            self._line_break()
        elif style.spaced:
            self.spaced = True
        if style.break_before:
            self._turn_page()
        if style.emphatic is not None:
            self.emphatic = style.emphatic

    def _enter(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in ("td", "th") and self.tables:
            self.tables[-1].start_cell(attributes.get("colspan"), attributes.get("rowspan"))
        elif tag == "tr" and self.tables:
            self.tables[-1].start_row()
        elif tag == "table":
            self.table_count += 1
            self.tables.append(Table(self.table_count))
        elif tag == "li":
            self.listed = True
        elif tag == "pre":
            self.preformatted += 1

    def end(self, tag: str) -> None:
        style, self.emphatic = self.open.pop()
        if ":" in tag:
            self.facts.end(tag)
        if self.hidden:
            self.hidden -= style.hidden
            return
        if style.block:
            if self.parts:
                self._flush()
            if tag == "table" and self.tables:
                self._add(self.tables.pop().blocks())
            elif tag == "pre":
                self.preformatted -= 1
        if style.break_after:
            self._turn_page()

    def data(self, text: str) -> None:
        if self.facts.listening:
            self.facts.data(text)
        if self.hidden:
            return
        if self.spaced:
            self.spaced = False
            if text[:1].isalnum() and not (len(text) == 2 and text in ("st", "nd", "rd", "th")):
                self.parts.append(" ")
        if self.plain_from is None and not self.emphatic and _WORD.search(text):
            self.plain_from = len(self.parts)
        self.parts.append(text)

    def comment(self, text: str) -> None:
        if text.strip().upper() == "PAGEBREAK":
            self._turn_page()

    def close(self) -> None:
        self._flush()
        while self.tables:
            self._add(self.tables.pop().blocks())

    def _line_break(self) -> None:
        if self.preformatted:
            self.parts.append("\n")
        else:
            self._flush()

    def _turn_page(self) -> None:
        if self.page_used:
            self.page += 1
            self.page_used = False

    def _flush(self) -> None:
        if self.preformatted:
            blocks = read_plain("".join(self.parts), self.page, self.table_count)
            self.parts, self.plain_from = [], None
            self.page = max((block.page for block in blocks), default=self.page)
            self.table_count = max((block.table for block in blocks if block.table), default=self.table_count)
            self._add(blocks)
        elif block := self._gathered():
            text = block.text
            if not self.tables:
                block = text_block(text, self.page, block.emphasis)
            if self.listed:
                block.kind = "item"
            self.listed = not self.tables and len(text) == 1 and is_bullet(text)
            if not self.listed:
                block.facts = self.facts.take()
                self._add([block])

    def _gathered(self) -> Block | None:
        parts, plain_from = self.parts, self.plain_from
        self.parts, self.plain_from = [], None
        if not (text := squeeze("".join(parts))):
            return None
        emphasis = len(text) if plain_from is None else len(squeeze("".join(parts[:plain_from])))
        return Block("paragraph", text, self.page, emphasis=emphasis)

    def _add(self, blocks: list[Block]) -> None:
        self._count(len(blocks))  # those of a nested table again at each level, as each level costs time
        (self.tables[-1].cell() if self.tables else self.blocks).extend(blocks)

    def _count(self, blocks: int) -> None:
        self.page_used = self.page_used or blocks > 0
        self.block_count += blocks
        if self.block_count > MAX_BLOCKS:
            raise too_large(f"{MAX_BLOCKS:,} paragraphs and table cells")

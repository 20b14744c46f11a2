"""Names with what stands beside or under them, whether a table, a card or a run of loose lines lays them out."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field

from filingraph.ingestion.document import CELL_SEPARATOR, Block
from filingraph.ingestion.extract.companies import lexicon
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.names import Written, name_at
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.text import find_dates

SIGNED = re.compile(r"(?:\*? ?By:? ?)?(?:/ ?[sS] ?/|\\s\\|\(s\)|[sS]/) ?|\*? ?By:? ")
_LEADER = re.compile(r"[(*† ]+|\d{1,2}[a-z]?[.)] |\(?[a-z]\) |\d\d ?[-–] ")
AGE = re.compile(
    r"[ ,(–—-]*(?:(?i:aged?):? ?)?(?:[2-9]\d)(?:-\d\d| years old)?(?:$|[),.;:]+| (?=[A-Z–—-]))|.{0,80}?\b(?i:age):? [2-9]\d\b"
)
_NOISE = re.compile(r"[-_=*]{2,}|\((?:\d{1,2}|[A-Za-z])\)|[*†‡]|\.{3,}|\b(?:Date[d]?|Title|Name|Its):")
_GOES_ON = re.compile(
    r"(?:[,&;–—/-]|\b(?:and|of|the|for|Chief|Vice|Executive|Senior|Financial|General|Principal|Accounting|Operating))$",
    re.I,
)
_VERB = re.compile(r"\b(?:has|have|is|was|were|joined|served|serves|became|brings|will|are|(?:co-?)?founded|leads)\b")
_SINCE = re.compile(
    r",? \(?(?:[Ss]ince|from|effective|as of|prior to|beginning)\b.*|,? \(?(?:[A-Z][a-z]+\.? )?(?:19|20)\d\d\b.*"
)
LONGEST_TITLE = 200


@dataclass(slots=True)
class Cell:
    span: Span
    text: str
    column: int | None  # None outside a table
    name: Written | None = None  # the name that opens it; offsets are the cell's
    signed: bool = False

    @classmethod
    def of(cls, text: str, span: Span, column: int | None, surnames: Set[str] = frozenset()) -> "Cell":
        signed = SIGNED.match(text)
        leader = _LEADER.match(text, signed.end() if signed else 0) or signed
        return cls(span, text, column, name_at(text, leader.end() if leader else 0, surnames), bool(signed))

    @property
    def rest(self) -> str:
        return self.text[self.name.after :].removeprefix(")") if self.name else self.text


@dataclass(slots=True)
class Entry:
    """A name, and the cells that follow it in its row and its column."""

    name: Written
    span: Span  # of the name
    cells: list[Cell] = field(default_factory=list)
    caption: str = ""  # a title that is given once, for a group

    @property
    def has_age(self) -> bool:
        return any(
            AGE.match(cell.rest)
            for cell in self.cells[:5]
            if len(cell.rest) < 12 or cell.name or "ge" in cell.rest.lower()
        )

    @property
    def prose(self) -> str:
        return " ".join(cell.rest for cell in self.cells if is_prose(cell.rest))

    def title(self, whole: bool = False) -> tuple[str, Span]:
        """The title and where it ends. With `whole`, every line of it, even where one line would be a title."""
        parts: list[str] = []
        end = self.span
        for count, cell in enumerate(self.cells):
            text, dated = _SINCE.subn("", _cleaned(cell.rest))
            if not re.search(r"[A-Za-z]{2}", text) or re.fullmatch(r"(?i)age:?(?: \d\d)?", text):
                continue
            if is_prose(text):
                opening = text[: text.find(". ")] if ". " in text else ""
                if not parts and cell.name and titles.ANY_TITLE.search(opening) and not is_prose(opening):
                    return opening, cell.span
                break
            titled = titles.ANY_TITLE.search(text)
            if parts and cell.span.block == end.block and not whole:
                continue  # the next column
            if parts and not (
                _GOES_ON.search(parts[-1])
                or text[0].islower()
                or text[0] == "&"
                or re.fullmatch(r"(?:\w+ ){0,2}Officer", text)
                or (whole and titled)
            ):
                break
            if parts or titled or _GOES_ON.search(text):
                parts.append(text)
                end = cell.span
                if dated:
                    break
            elif count > 3 and not whole:
                break
        title = re.sub(r"(?:[ ,;:.(]|\band$)+$", "", " ".join(parts))
        title = title.removesuffix(")") if title.count(")") > title.count("(") else title
        return (title, end) if titles.ANY_TITLE.search(title) and len(title) <= LONGEST_TITLE else ("", self.span)


def is_prose(text: str) -> bool:
    return len(text) > LONGEST_TITLE + 60 or _VERB.search(text) is not None


def _cleaned(text: str) -> str:
    if age := re.match(r"[ ,(–—-]*(?:(?i:aged?):? ?)?[2-9]\d\b[),.;:]*", text):
        text = text[age.end() :]
    for found in reversed(find_dates(text) if len(text) < 300 else []):
        text = text[: found.start] + text[found.end :]
    text = re.sub(r"^[ ,;:.)–—-]*(?:(?:our|the) )?(?:Company['’]s )?", "", " ".join(_NOISE.sub(" ", text).split()))
    return re.sub(r"(?: \$?[\d,.]+)+$", "", text)


def cells_of(block: Block, index: int, surnames: Set[str] = frozenset()) -> Iterator[Cell]:
    """A block's cells, each with any name that opens it."""
    offset = 0
    columns: Sequence[int | None] = block.columns if block.kind == "row" and block.cells else (None,)
    for text, column in zip(block.cells or (block.text,), columns, strict=False):
        offset = max(block.text.find(text, offset), 0)
        yield Cell.of(text, Span(index, offset, offset + len(text)), column, surnames)
        offset += len(text) + len(CELL_SEPARATOR)


def entry_at(cell: Cell) -> Entry:
    assert cell.name
    start = cell.span.start
    return Entry(cell.name, Span(cell.span.block, start + cell.name.start, start + cell.name.end), [cell])


def entries(rows: Sequence[Sequence[Cell]]) -> list[Entry]:
    """An entry for each name. Where a row holds several, each takes the cells under it."""
    found: list[Entry] = []
    lanes: list[tuple[int, Entry]] = []
    for row in rows:
        named = [cell for cell, after in zip(row, [*row[1:], None], strict=False) if _opens(cell, after)]
        if len(named) > 1 and not all(cell.name and cell.name.likely for cell in named):
            named = named[:1]
        if named:
            lanes = []
        for cell in row:
            if any(cell is each for each in named):
                found.append(entry_at(cell))
                lanes.append((cell.column or 0, found[-1]))
            elif lanes:
                lane = (
                    lanes[-1]
                    if named or cell.column is None
                    else min(lanes, key=lambda lane: abs(lane[0] - (cell.column or 0)))
                )
                lane[1].cells.append(cell)
    return found


def _opens(cell: Cell, after: Cell | None) -> bool:
    """Whether the cell's name is a person's. An age beside it settles a doubt."""
    if cell.name is None:
        return False
    return cell.name.likely or bool(
        AGE.fullmatch(cell.rest)
        or (
            after
            and not cell.rest
            and AGE.fullmatch(after.text)
            and not all(map(str.islower, cell.text[1:]))
            and _has_rare_word(cell.text)
        )
    )


def _has_rare_word(text: str) -> bool:
    return not all(lexicon.is_everyday(word) for word in text.lower().split())

"""Names with what stands beside or under them, whether a table, a card or a run of loose lines lays them out."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import pairwise

from filingraph.ingestion.document import CELL_SEPARATOR, Block
from filingraph.ingestion.extract.companies import lexicon
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.names import Written, name_at
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.text import find_dates, sentences

SIGNED = re.compile(r"(?:\*? ?By:? ?)?(?:/ ?[sS] ?/|\\s\\|\(s\)|[sS]/) ?|\*? ?By:? ")
_LEADER = re.compile(r"[^$]{0,40}\(\$\)(?:\(\w\))* |[(*†•●▪■ ]+|\d{1,2}[a-z]?[.)] |\(?[a-z]\) |\d\d ?[-–] ")
AGE = re.compile(
    r"[ ,(–—-]*(?:(?i:aged?):? ?)?(?:[2-9]\d)(?:-\d\d| years old)?(?:$|[),.;:]+| (?=[A-Z–—-]))"
    r"|.{0,130}?\b(?i:age):? [2-9]\d\b"
)
_AGE_IN_TEXT = re.compile(r"(?:, (?:age )?[3-8]\d[,.] | \((?:age )?[3-8]\d\)| [3-8]\d (?=[A-Z]))")
_NOISE = re.compile(r"[-_=*]{2,}|\((?:\d{1,2}|[A-Za-z])\)|\(age \d\d\)|[*†‡]|\.{3,}|\b(?:Date[d]?|Title|Name|Its):")
GOES_ON = re.compile(
    r"(?:[,&;–—/-]|\b(?:and|of|the|for|Chief|Vice|Executive|Senior|Financial|General|Principal|Accounting"
    r"|Operating|Global|Human|Corporate))$",
    re.I,
)
_VERB = re.compile(r"\b(?:has|have|is|was|were|joined|served|serves|became|brings|will|are|(?:co-?)?founded|leads)\b")
_DATES_FIRST = re.compile(r"^(?:[A-Z][a-z]+,? )?(?:19|20)\d\d(?: ?(?:to|[-–—]) ?[Pp]resent)? ?[-–—:]+ ")
# "Chair since April 2019 and President since 2017"
_BETWEEN_OFFICES = re.compile(r",? since(?: [A-Z][a-z]+)?(?: \d{4})?(?=(?:,? and|,) [A-Z][^\d.;]{2,80}? since\b)")
_STORY_BEGINS = re.compile(r"(?:(?:\.| ?[-–—:]) ?(?:He|She)\b|(?:\.| ?[-–—:])? ?(?:Mrs?|Ms|Dr)\.)")
_OF_MANY = re.compile(r"(?i)(?:presidents|officers)$|as a group")  # the caption of the rows below
_SINCE = re.compile(
    r",? \(?(?:[Ss]ince|from|effective|as of|prior to|beginning)\b.*|,? \(?(?:[A-Z][a-z]+\.? )?(?:19|20)\d\d\b.*"
)
_PLAIN_WORD = re.compile(
    r"\b(?!and|chief|executive|officer|vice|president|principal|senior|financial|accounting)[a-z]{3,}"
)
LONGEST_TITLE = 200
MOST_PLAIN_WORDS = 6  # in lower case, in a title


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

    @property
    def has_age(self) -> bool:
        return any(
            AGE.match(cell.rest)
            for cell in self.cells[:5]
            if len(cell.rest) < 12 or cell.name or "ge" in cell.rest.lower()
        )

    @property
    def has_amounts(self) -> bool:
        return any(re.search(r"\d,\d{3}", cell.text) for cell in self.cells[:10] if len(cell.text) < 90)

    @property
    def prose(self) -> str:
        return " ".join(cell.rest for cell in self.cells if is_prose(cell.rest))

    def title(self, whole: bool = False) -> tuple[str, Span]:
        """The title and where it ends. With `whole`, every line of it, even where one line would be a title."""
        parts: list[str] = []
        end = self.span
        taken: list[int | None] = []  # the columns beside the title
        for count, cell in enumerate(self.cells):
            named = cell.name is not None and (cell.name.likely or cell.signed or cell.name == self.name)
            text, closed = _opening((cell.rest if named else cell.text).strip().removeprefix(self.name.text))
            if not re.search(r"[A-Za-z]{2}", text) or re.fullmatch(r"(?i)age:?(?: \d\d)?", text):
                continue
            if is_prose(text) or _OF_MANY.search(text) or len(_PLAIN_WORD.findall(text)) > MOST_PLAIN_WORDS:
                break
            titled = titles.ANY_TITLE.search(text)
            if (
                parts
                and not whole
                and (cell.span.block == end.block or any(same_column(cell.column, c) for c in taken))
            ):
                continue  # the next column
            if parts and not (continues(parts[-1], text) or (whole and titled)):
                break
            if parts or titled or GOES_ON.search(text):
                parts.append(text)
                end = cell.span
                taken += [each.column for each in self.cells if each.span.block == end.block and each is not cell]
                if len(parts) > 1 and not GOES_ON.search(text) and not whole:
                    break
                if closed:
                    break
            elif count > 3 and not whole:
                break
        title = re.sub(r"(?:[ ,;:.(–—-]|\b(?:and|since|from))+$", "", " ".join(parts)[: LONGEST_TITLE + 1])
        title = title.removesuffix(")") if title.count(")") > title.count("(") else title
        return (title, end) if titles.ANY_TITLE.search(title) and len(title) <= LONGEST_TITLE else ("", self.span)


def continues(above: str, line: str) -> bool:
    """Whether a line is the rest of the title above it."""
    return bool(
        GOES_ON.search(above)
        or line[0].islower()
        or line[0] == "&"
        or re.fullmatch(r"(?!Chief)(?:\w+ ){0,2}Officer", line)
    )


def same_column(first: int | None, second: int | None) -> bool:
    """Columns count cells in HTML, characters in text and points in a PDF, so the margin grows with them."""
    return first is not None and second is not None and abs(first - second) <= max(first, second) // 8


def is_prose(text: str) -> bool:
    return len(text) > LONGEST_TITLE + 60 or _VERB.search(text) is not None


def _opening(text: str) -> tuple[str, bool]:
    """What could be a title at the start of a cell, and whether dates or a biography follow it."""
    if age := re.match(r"[ ,(–—-]*(?:(?i:aged?):? ?)?[2-9]\d\b[),.;:]*", text):
        text = text[age.end() :]
    text = text[: 2 * LONGEST_TITLE]
    for found in reversed(find_dates(text)):
        text = text[: found.start] + text[found.end :]
    text = re.sub(
        r"^[ ,;:.)–—-]*(?:As )?(?:(?:our|the) )?(?:Company['’]s )?", "", " ".join(_NOISE.sub(" ", text).split())
    )
    text = _BETWEEN_OFFICES.sub("", _DATES_FIRST.sub("", text))
    ends = [cut.start() for pattern in (_STORY_BEGINS, _SINCE) if (cut := pattern.search(text))]
    ends += [end for _, end in sentences(text)[:-1]]
    return re.sub(r"(?: \$?[\d,.]+){1,12}$", "", text[: min(ends, default=None)]), bool(ends)


def cells_of(block: Block, index: int, surnames: Set[str] = frozenset()) -> Iterator[Cell]:
    """A block's cells, each with any name that opens it."""
    offset = 0
    columns: Sequence[int | None] = block.columns if block.kind == "row" and block.cells else (None,)
    for text, column in zip(block.cells or (block.text,), columns, strict=False):
        offset = max(block.text.find(text, offset), 0)
        yield Cell.of(text, Span(index, offset, offset + len(text)), column, surnames)
        offset += len(text) + len(CELL_SEPARATOR)


def introductions(text: str) -> list[int]:
    """Where names with ages begin inside a paragraph, as when a table or biographies have run together."""
    starts = []
    for age in _AGE_IN_TEXT.finditer(text):
        capitals = re.compile(r"(?<![\w'’-])[A-Z]").finditer(text, max(age.start() - 45, 0), age.start())
        names = (name_at(text[: age.start()], capital.start()) for capital in capitals)
        name = next((name for name in names if name and name.likely and name.after == age.start()), None)
        before = text[max(name.start - 6, 0) : name.start] if name else ""
        # "succeeded Piet Tollen, 64," is a mention. A table's row has no commas, and may follow any word.
        in_a_sentence = re.search(r"(?:[a-z,]|Mrs?\.|Ms\.|Dr\.) $", before) and not age[0][1].isdigit()
        if name and name.start > 4 and not in_a_sentence:
            starts.append(name.start)
    return starts


def rows_of(block: Block, index: int, starts: list[int], surnames: Set[str]) -> Iterator[list[Cell]]:
    """A block's cells as one row, or a row for each of the parts that begin at `starts`."""
    if not starts:
        yield list(cells_of(block, index, surnames))
    for start, end in pairwise([0, *starts, len(block.text)]) if starts else ():
        text = block.text[start:end].rstrip()
        yield [Cell.of(text, Span(index, start, start + len(text)), None, surnames)]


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
            elif lanes and (named or cell.column is not None or len(lanes) == 1):
                lane = (
                    lanes[-1]
                    if named or cell.column is None
                    else min(lanes, key=lambda lane: abs(lane[0] - (cell.column or 0)))
                )
                lane[1].cells.append(cell)
    for above, entry in pairwise(found):
        # A grid that has lost its columns: the names, and then the titles. Which is whose cannot be told.
        bare = len(above.cells) == 1 and not above.cells[0].rest and above.span.block == entry.span.block - 1
        if (
            bare
            and sum(titles.ANY_TITLE.search(cell.text) is not None for cell in entry.cells[1:4] if cell.column is None)
            > 1
        ):
            del entry.cells[1:]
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
            and has_rare_word(cell.text)
        )
    )


def has_rare_word(text: str) -> bool:
    return not all(lexicon.is_everyday(word) for word in text.lower().split())

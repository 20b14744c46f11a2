"""Which title goes with which signature, where people sign side by side and titles stand above, beside or below."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.entries import GOES_ON, SIGNED, Cell, Entry, continues, entry_at, has_rare_word
from filingraph.kg.names import person_name

BY = re.compile(r"\*? ?By\b")
_MARK = re.compile(r"[_ -]*(?:\*+|/|/ ?[sS] ?/)[_ -]*|\*? ?By:?")
_BOARD_CAPTION = re.compile(r"(?:[\w ()]{0,30} )?directors\W*(?:\(.*)?$", re.I)
MOST_ABREAST = 6


def signers(rows: list[list[Cell]]) -> list[Entry]:
    return [entry for lane in _Lanes(rows).sorted() for entry in _entries(lane)]


def is_mark(cell: Cell) -> bool:
    """A sign that stands for a signature, or a signature too broken to read."""
    return bool(_MARK.fullmatch(cell.text) or (cell.name is None and SIGNED.match(cell.text)))


def alike(first: str, second: str) -> bool:
    """Whether a signature and a printed name are one person's. Small capitals come out of a PDF as "O DILE B RASK"."""
    a, b = person_name(first), person_name(second)
    if (a.surname == b.surname and a.given[:1] == b.given[:1]) or (a.given, a.surname[:3]) == (b.given, b.surname[:3]):
        spelled = all(len(each.given) > 1 or len("".join(each.middle)) > 2 for each in (a, b))
        middles_differ = spelled and a.middle and b.middle and a.middle[0][0] != b.middle[0][0]
        return not (middles_differ or (a.suffix and b.suffix and a.suffix != b.suffix))
    short, long = sorted((re.sub(r"\W", "", name.lower()) for name in (first, second)), key=len)
    return short in long


def _name(cell: Cell) -> str | None:
    return cell.name.name if cell.name and (cell.name.likely or cell.signed) else None


@dataclass(slots=True)
class _Signer:
    name: str
    lane: int
    titled: bool = False


class _Lanes:
    """Sorts cells into a lane for each column of signers. Text and PDFs often lose the columns, and keep the order."""

    def __init__(self, rows: list[list[Cell]]) -> None:
        self._cells = [cell for row in rows for cell in row]
        self._edges, self._first = self._columns(rows)
        self._recent: list[_Signer] = []
        self._waiting: list[_Signer] = []  # named one after another, and still without titles
        self._offices: list[int] = []  # the lanes whose title may have a further line, such as a capacity in brackets
        self._lane = 0
        self._last: Cell | None = None  # the latest name or title

    @staticmethod
    def _columns(rows: list[list[Cell]]) -> tuple[list[float], int]:
        """Where each further lane begins, and the last block before people begin to sign abreast."""
        starts: dict[int, int] = {}
        first = -1
        for row in filter(None, rows):
            named = [(cell, name) for cell in row if (name := _name(cell))]
            abreast = {
                cell.column
                for cell, name in named[1:]
                if cell.column and cell.column != named[0][0].column
                if cell.signed == named[0][0].signed or not alike(name, named[0][1])
            }
            if not abreast and not starts and (named or len(row) == 1):
                first = row[0].span.block
            for position, column in enumerate(sorted(abreast)):
                starts[position] = min(column, starts.get(position, column))
        return sorted({column * 0.85 for column in starts.values()}), first

    def sorted(self) -> list[list[Cell]]:
        lanes: dict[int, list[Cell]] = defaultdict(list)
        marks: list[Cell] = []  # those with no column go where the next name does
        for cell in self._cells:
            placed = self._edges and cell.column is not None and cell.span.block > self._first
            column = bisect_right(self._edges, cell.column or 0) if placed else None
            if name := _name(cell):
                self._lane = self._of_name(cell, name, column)
            elif titles.ANY_TITLE.search(cell.text):
                self._lane = self._of_title(cell, column)
            elif column is None and is_mark(cell):
                marks.append(cell)
                continue
            lanes[self._lane if column is None else column] += [*marks, cell]
            marks = []
        return [lanes[lane] for lane in sorted(lanes)]

    def _of_name(self, cell: Cell, name: str, column: int | None) -> int:
        last = self._last
        in_a_run = last is not None and _name(last) is not None and last.signed == cell.signed
        if not in_a_run:
            self._waiting = []
        signer = next((each for each in reversed(self._recent[-MOST_ABREAST:]) if alike(each.name, name)), None)
        if signer is None:
            if not self._waiting:
                self._offices = []
            beside = self._waiting and cell.signed and cell.column is None
            signer = _Signer(name, self._waiting[-1].lane + 1 if beside else 0)
            self._recent.append(signer)
        if column is not None:
            signer.lane = column
        if titles.ANY_TITLE.search(cell.rest):
            signer.titled = True
            self._note(cell.rest, signer.lane)
        if not signer.titled:
            self._waiting = [*(each for each in self._waiting if each.lane != signer.lane), signer]
        self._last = cell
        return signer.lane

    def _of_title(self, cell: Cell, column: int | None) -> int:
        last, self._last = self._last, cell
        lane = self._lane
        if column is not None:
            lane = column
        elif self._offices and (cell.text[0] == "(" or (last and last.column is not None and not self._waiting)):
            lane = self._offices[0]
        elif self._waiting and not (last and not _name(last) and continues(last.text, cell.text)):
            lane = self._waiting[0].lane
        for signer in self._waiting:
            signer.titled |= signer.lane == lane
        self._waiting = [signer for signer in self._waiting if not signer.titled]
        self._note(cell.text, lane)
        return lane

    def _note(self, title: str, lane: int) -> None:
        if "(" in title:
            self._offices = [each for each in self._offices if each != lane]
        elif (titles.is_office(title) or GOES_ON.search(title)) and lane not in self._offices:
            self._offices.append(lane)


def _entries(lane: list[Cell]) -> list[Entry]:
    """A signature or its mark opens an entry, and the printed name under it joins that entry."""
    found: list[Entry] = []
    above: list[Cell] = []  # marks, captions and titles that wait for their name
    for position, cell in enumerate(lane):
        below = lane[position + 1 : position + 6]
        last = found[-1] if found else None
        marked = any(is_mark(each) and not each.text.rstrip(":").endswith("By") for each in above)
        if is_mark(cell):
            if last and last.span.block == cell.span.block and not last.title(whole=True)[0] and cell.text[-1] == "*":
                last.cells.append(cell)
            else:
                above.append(cell)
        elif cell.name and last and not marked and _repeats(cell, last):
            if last.name.text.isupper() or not cell.name.text.isupper():
                last.name, last.span = cell.name, entry_at(cell).span
            last.cells += [*above, cell]
            above = []
        elif cell.name and (_name(cell) or _is_set_as_a_name(cell, below, marked)):
            found.append(entry_at(cell))
            found[-1].cells[:0] = above
            above = []
        elif _is_board_caption(cell, last):
            above = []
        elif above or not last or _begins_next(last, cell, below):
            if titles.ANY_TITLE.search(cell.text) or (above and len(cell.text) < 60):
                above.append(cell)
        else:
            last.cells.append(cell)
    return found


def _repeats(cell: Cell, entry: Entry) -> bool:
    """Whether this is the printed name of the last signer, who may have signed with a nickname."""
    assert cell.name
    named = [each for each in entry.cells if each.name and each.name.likely]
    if "/" in cell.text[:8] and any("/" in each.text[:8] for each in named):
        return False
    unprinted = not cell.signed and len(named) == 1 and named[0].signed
    same_family = person_name(cell.name.name).surname == person_name(entry.name.name).surname
    return alike(cell.name.name, entry.name.name) or (unprinted and same_family)


def _is_set_as_a_name(cell: Cell, below: list[Cell], marked: bool) -> bool:
    """Ordinary words are a name where a signature's mark is above them, or "Director" below."""
    seated = bool(below) and below[0].text == "Director" and has_rare_word(cell.text)
    return not cell.rest and cell.text.istitle() and (marked or seated or cell.text[0] == "*")


def _is_board_caption(cell: Cell, last: Entry | None) -> bool:
    if not _BOARD_CAPTION.match(cell.text) or re.search(r"(?i)chair|member|officer", cell.text):
        return False
    return not (last and last.title(whole=True)[0].endswith(("of", "the")))


def _begins_next(entry: Entry, cell: Cell, below: list[Cell]) -> bool:
    """Whether this title is the next signer's, set above their line."""
    text = cell.text
    if cell.span.block == entry.cells[-1].span.block or not titles.ANY_TITLE.search(text) or text[0] == "(":
        return False
    if (text.isupper() and text.startswith("PRINCIPAL")) or text.endswith(":"):
        return True
    title = entry.title(whole=True)[0]
    if title and below and (below[0].signed or is_mark(below[0])) and GOES_ON.search(text):
        return True
    if title and entry.cells[-1].name and _ends_beside_the_next(entry, below):
        return True
    dated = re.search(r"\d{4}$", entry.cells[-1].text) and entry.cells[-1].column is None
    unmarked = any(each.name and not each.signed and not _repeats(each, entry) for each in below[1:2])
    closed = title.endswith(")") and (text != "Director" or entry.cells[-1].name or dated or unmarked)
    return bool(closed or title == "Director") and not text[0].islower()


def _ends_beside_the_next(entry: Entry, below: list[Cell]) -> bool:
    """Whether the next signer has only the last line of a title beside them: "(Principal Financial Officer)"."""
    for cell, beside in pairwise(below):
        if _name(cell):
            rest = beside.span.block == cell.span.block and (beside.text[0] == "(" or beside.text[0].islower())
            return rest and not _name(beside) and not _repeats(cell, entry)
    return False

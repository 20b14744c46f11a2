"""The signature page of an annual report: the principal officers and the directors."""

import re
from collections.abc import Iterator
from dataclasses import replace

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.entries import SIGNED, Cell, Entry, cells_of, entry_at, is_prose
from filingraph.ingestion.extract.people.names import name_at
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.roles import Cast, Role
from filingraph.kg.model import Rel
from filingraph.kg.names import person_name

FOR_THE_FILER = re.compile(r"(?:duly )?caused this (?:\w+ ){0,6}(?:\S+ ){0,3}to be signed|undersigned to sign this", re.I)
IN_PERSON = re.compile(r"signed (?:below )?(?:\S+ ){0,8}by the following|following persons", re.I)
_ENDS = re.compile(r"exhibit|index to|schedule [IV]|report of independent|consent of|table of contents\b.", re.I)
_AGENT = re.compile(r"attorney.{1,3}in.{1,3}fact|as attorney|power of attorney", re.I)
_UNSIGNED = re.compile(r"[*/sS_ -]+")
_CAPACITY = re.compile(r" ?\((?:[^()]*\b(?:principal|authori[sz]ed)\b[^()]*)\)?", re.I)
MOST_BLOCKS = 260
PATIENCE = 14  # blocks without a name
SMALLEST_BOARD = 4


def read(blocks: list[Block], cast: Cast, is_filer: titles.IsFiler) -> None:
    in_person = _last(blocks, IN_PERSON)
    if in_person is not None:
        signers = list(_signers(blocks, in_person + 1, in_person + MOST_BLOCKS))
        for entry in signers:
            _enrol(entry, cast, is_filer, untitled_is_director=len(signers) > 2)
        page = " ".join(block.text for block in blocks[in_person : signers[-1].span.block]) if signers else ""
        # The rule asks only for a majority, but a page that leaves directors out says so.
        if sum(person.holds(Rel.DIRECTOR_OF) for person in cast.people) >= SMALLEST_BOARD and "majority" not in page.lower():
            cast.complete.add(Rel.DIRECTOR_OF)
    if (for_filer := _last(blocks, FOR_THE_FILER)) is not None:
        stop = in_person if in_person and in_person > for_filer else len(blocks)
        for entry in _signers(blocks, for_filer + 1, min(stop, for_filer + 30)):
            if re.search(r"(?i)chief|principal|\bC[EF]O\b|(?<!vice )president", entry.title(whole=True)[0]):
                _enrol(entry, cast, is_filer, untitled_is_director=False)


def _last(blocks: list[Block], wording: re.Pattern[str]) -> int | None:
    backwards = range(len(blocks) - 1, -1, -1)
    return next((i for i in backwards if "sign" in blocks[i].text and "behalf" in blocks[i].text.lower() + blocks[min(i + 1, len(blocks) - 1)].text or ("signed" in blocks[i].text and "capacit" in blocks[i].text) if wording.search(blocks[i].text)), None)


def _signers(blocks: list[Block], start: int, stop: int) -> Iterator[Entry]:
    rows: list[list[Cell]] = []
    quiet = 0
    for index in range(start, min(stop, len(blocks))):
        block = blocks[index]
        row = [piece for cell in cells_of(block, index) for piece in _pieces(cell)]
        quiet = 0 if any(cell.name and (cell.name.likely or cell.signed) for cell in row) else quiet + 1
        if quiet > PATIENCE or (quiet and _ENDS.match(block.text)):
            break
        if quiet == 0 or not is_prose(block.text):
            rows.append(row)
    for lane in _lanes(rows):
        yield from _entries(lane)


def _pieces(cell: Cell) -> Iterator[Cell]:
    """A cell cut before each further signature or name that it holds."""
    while True:
        mark = next((m.start() for m in re.finditer(r"/ ?[sS] ?/", cell.text) if m.start() > 5), None)
        if cell.name and (gap := re.compile(r"[ *,;(]*(?:and )?").match(cell.text, cell.name.after)):
            following = name_at(cell.text, gap.end())
            if following and (following.likely or _alike(following.name, cell.name.name)):
                mark = gap.end()
        if mark is None:
            yield cell
            return
        start, text = cell.span.start + mark, cell.text[mark:]
        yield replace(cell, text=cell.text[:mark], span=replace(cell.span, end=start))
        signed = SIGNED.match(text)
        name = name_at(text, signed.end() if signed else 0)
        cell = Cell(replace(cell.span, start=start), text, cell.column, name, bool(signed))


def _alike(first: str, second: str) -> bool:
    a, b = person_name(first), person_name(second)
    return (a.surname == b.surname and a.given[:1] == b.given[:1]) or (a.given, a.surname[:3]) == (b.given, b.surname[:3])


def _lanes(rows: list[list[Cell]]) -> list[list[Cell]]:
    """The cells in reading order: as two runs where people sign side by side."""
    seconds = []
    for row in rows:
        named = [cell for cell in row if cell.name and (cell.name.likely or cell.signed) and cell.column is not None]
        others = (cell for cell in named[1:] if cell.column != named[0].column)
        seconds += [cell.column for cell in others if cell.name and named[0].name and not _alike(cell.name.name, named[0].name.name) and cell.column]
    cells = [cell for row in rows for cell in row]
    if not seconds:
        return [cells]
    edge = min(seconds) * 0.85
    return [[cell for cell in cells if (cell.column or 0) < edge], [cell for cell in cells if (cell.column or 0) >= edge]]


def _entries(lane: list[Cell]) -> list[Entry]:
    """A signature or its mark opens an entry, and the printed name under it joins that entry."""
    found: list[Entry] = []
    waiting: list[Cell] | None = []  # what stands before the name that it belongs to
    for cell in lane:
        last = found[-1] if found else None
        same = bool(cell.name and last and _alike(cell.name.name, last.name.name))
        if _UNSIGNED.fullmatch(cell.text) and re.search(r"[*/]", cell.text):
            if not (last and last.span.block == cell.span.block):
                waiting = [replace(cell, text="", signed=True)]
        elif cell.name and same and last and not waiting:
            printed = entry_at(cell)
            if last.name.text.isupper() or not cell.name.text.isupper():
                last.name, last.span = printed.name, printed.span
            last.cells.append(cell)
        elif cell.name and (cell.name.likely or cell.signed or (waiting and waiting[0].signed and not cell.rest)):
            found.append(entry_at(cell))
            found[-1].cells[:0] = waiting or []
            waiting = None
        elif waiting is not None:
            if waiting or (titles.ANY_TITLE.search(cell.text) and not re.search(r"Directors|Officers|:$", cell.text)):
                waiting.append(cell)
        elif last and _begins_next(last, cell):
            waiting = [cell]
        elif last:
            last.cells.append(cell)
    return found


def _begins_next(entry: Entry, cell: Cell) -> bool:
    """Whether this title is the next signer's, set above their line."""
    if cell.span.block == entry.cells[-1].span.block or not titles.ANY_TITLE.search(cell.text) or cell.text[0] == "(":
        return False
    title = entry.title(whole=True)[0]
    closed = title.endswith(")") and cell.text not in ("Director", "and Director")
    return (closed or title == "Director") and not cell.text[0].islower()


def _enrol(entry: Entry, cast: Cast, is_filer: titles.IsFiler, *, untitled_is_director: bool) -> None:
    title, end = entry.title(whole=True)
    title = re.sub(rf"(?i),? ?(?:as |and )?(?:{_AGENT.pattern}).*", "", title)
    agent = any(_AGENT.search(cell.text) or re.match(r"\*? ?By\b", cell.text) for cell in entry.cells[:4])
    if agent and not (titles.is_seat(title) or re.search(r"(?i)principal|chief (?:exec|fin|acc)", title)):
        return
    title = titles.at_home(re.sub(r"(?i)(?<=director) of .*", "", title), is_filer) or title
    shown = _CAPACITY.sub("", title).strip(" ,") or title.strip("()")
    spans: tuple[Span, ...] = (entry.span, end, *(cell.span for cell in entry.cells[:1]))
    roles = []
    if titles.is_office(title):
        roles.append(Role(Rel.OFFICER_OF, entry.name.text, spans, "signature", shown))
    if titles.is_seat(title) or (not roles and (untitled_is_director or "irector" in title)):
        roles.append(Role(Rel.DIRECTOR_OF, entry.name.text, spans, "signature", titles.seat_title(title)))
    if roles and (title or entry.name.likely):
        cast.person(entry.name).roles += roles

"""The signature page of an annual report: the principal officers and the directors."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.entries import SIGNED, Cell, Entry, cells_of, entry_at, is_prose
from filingraph.ingestion.extract.people.names import name_at, names_in
from filingraph.ingestion.extract.people.roles import Cast, Role
from filingraph.kg.model import Rel
from filingraph.kg.names import person_name

# The two sentences that the form prescribes: an officer signs for the filer, and then each person for themselves.
_FOR_THE_FILER = re.compile(r"caused this (?:\S+ ){1,9}to be signed|undersigned to sign this", re.I)
_IN_PERSON = re.compile(r"been (?:duly )?signed\b[^.]{0,120}(?:following|capacit)", re.I)
_ENDS = re.compile(r"exhibits?\b|index to|schedule [IV]|report of independent|consent of|certification", re.I)
_AGENT = re.compile(r"attorney.{1,3}in.{1,3}fact|as attorney|by signing", re.I)
_BY = re.compile(r"\*? ?By\b")
_MARK = re.compile(r"[_ -]*(?:\*+|/ ?[sS] ?/)[_ -]*")
_BOARD_CAPTION = re.compile(r"(?:[\w ]{0,30} )?directors\W*(?:\(.*)?$", re.I)
_CAPACITY = re.compile(r",? ?\((?:[^()]*\b(?:principal|authori[sz]ed)\b[^()]*)\)?", re.I)
_PRINCIPAL = re.compile(r"chief|principal|\bC[EF]O\b|(?<!vice )president", re.I)
MOST_BLOCKS = 260
PATIENCE = 14  # blocks without a name
SMALLEST_BOARD = 4


def read(blocks: list[Block], cast: Cast, is_filer: titles.IsFiler) -> int:
    """Give the signers their roles, and return the block at which the page begins.

    Where several registrants sign, the first is the filer.
    """
    signing = [index for index, block in enumerate(blocks) if "sign" in block.text or "SIGN" in block.text]
    page = len(blocks)
    for start in (index for index in signing if _IN_PERSON.search(blocks[index].text)):
        signers = [entry for lane in _lanes(_rows(blocks, start + 1, start + MOST_BLOCKS)) for entry in _entries(lane)]
        roles = [(entry, role) for entry in signers for role in _roles(entry, is_filer)]
        for entry, role in roles:
            cast.person(entry.name).roles.append(role)
        if roles:
            page = start
            # The rule asks only for a majority of the board, but a page that leaves directors out says so.
            partial = any("majority" in block.text.lower() for block in blocks[start : roles[-1][0].span.block + 3])
            if sum(role.type == Rel.DIRECTOR_OF for _, role in roles) >= SMALLEST_BOARD and not partial:
                cast.complete.add(Rel.DIRECTOR_OF)
            break
    for start in (index for index in signing if index < page and _FOR_THE_FILER.search(blocks[index].text)):
        for entry in _entries([cell for row in _rows(blocks, start + 1, min(page, start + 16)) for cell in row]):
            for role in _roles(entry, is_filer):
                if role.type == Rel.OFFICER_OF and _PRINCIPAL.search(role.title):
                    cast.person(entry.name).roles.append(role)
    return page


def _rows(blocks: list[Block], start: int, stop: int) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    quiet = named = 0
    for index in range(start, min(stop, len(blocks))):
        block = blocks[index]
        if block.kind != "row" and "/s/" not in block.text and (is_prose(block.text) or "hereto" in block.text):
            quiet += 1
            continue
        row = [piece for cell in cells_of(block, index) for piece in _pieces(cell)]
        if any(cell.name and (cell.name.likely or cell.signed) for cell in row):
            quiet, named = 0, named + 1
        elif quiet == PATIENCE or (named and _ENDS.match(block.text)):
            break
        else:
            quiet += 1
            if block.kind == "item":  # the reader took the "*" that stands for a signature to be a bullet
                row.insert(0, replace(row[0], text="*", name=None))
        rows.append(row)
    return rows


def _pieces(cell: Cell) -> Iterator[Cell]:
    """A cell cut before each further signature or name that it holds."""
    reach = cell.name.after if cell.name else 1
    cuts = [mark.start() for mark in re.finditer(r"(?:\bBy:? )?/ ?[sS] ?/", cell.text) if mark.start() > 2]
    if cell.name and (printed := name_at(cell.text, len(cell.text) - len(cell.rest.lstrip(" *,(")))):
        if printed.likely or _alike(printed.name, cell.name.name):
            cuts.append(printed.start)
            reach = printed.end
    for name in names_in(cell.text, start=reach):
        before = cell.text[: name.start]
        if not re.search(r"/ ?$|(?:\b(?:of|for|&)|[-–—]) $", before) and not _is_a_unit(before, name.text):
            cuts.append(name.start)
    if not cuts:
        yield cell
        return
    for start, end in pairwise([0, *sorted(set(cuts)), len(cell.text)]):
        span = replace(cell.span, start=cell.span.start + start, end=cell.span.start + end)
        yield Cell.of(cell.text[start:end].rstrip(), span, cell.column)


def _is_a_unit(before: str, words: str) -> bool:
    """Whether these words are the rest of a title: "President, Fernhollow Sensing"."""
    return (
        "." not in words
        and re.search(r"(?i)(?:president|officer|manager|vp|head|chair\w*)(?:,| and) $", before) is not None
    )


def _alike(first: str, second: str) -> bool:
    """Whether a signature and a printed name are one person's. Small capitals come out of a PDF as "O DILE B RASK"."""
    a, b = person_name(first), person_name(second)
    if (a.surname == b.surname and a.given[:1] == b.given[:1]) or (a.given, a.surname[:3]) == (b.given, b.surname[:3]):
        return not (a.suffix and b.suffix and a.suffix != b.suffix) and not (
            len(min(a.given, b.given, key=len)) > 1 and a.middle and b.middle and a.middle[0][0] != b.middle[0][0]
        )
    letters = [re.sub(r"\W", "", name.lower()) for name in (first, second)]
    return letters[0].startswith(letters[1]) or letters[1].startswith(letters[0])


def _lanes(rows: list[list[Cell]]) -> list[list[Cell]]:
    """The cells in reading order: as two runs where people sign side by side."""
    seconds = []
    for row in rows:
        named = [(cell.column, cell.name.name) for cell in row if cell.name and (cell.name.likely or cell.signed)]
        seconds += [
            column for column, name in named[1:] if column and column != named[0][0] and not _alike(name, named[0][1])
        ]
    cells = [cell for row in rows for cell in row]
    if not seconds:
        return [cells]
    edge = min(seconds) * 0.85
    lanes: list[list[Cell]] = [[], []]
    for cell in cells:
        if cell.column is None and cell.name:  # a line on its own follows the signature that it repeats
            right = any(each.name and _alike(each.name.name, cell.name.name) for each in lanes[1][-4:])
        else:
            right = (cell.column or 0) >= edge
        lanes[right].append(cell)
    return lanes


def _entries(lane: list[Cell]) -> list[Entry]:
    """A signature or its mark opens an entry, and the printed name under it joins that entry."""
    found: list[Entry] = []
    above: list[Cell] = []  # marks, captions and titles that wait for their name
    of_the_board = False
    for cell in lane:
        last = found[-1] if found else None
        marked = any(_MARK.fullmatch(each.text) for each in above)
        if _MARK.fullmatch(cell.text) or _BY.fullmatch(cell.text.rstrip(":")):
            if last and last.span.block == cell.span.block and not last.title(whole=True)[0] and cell.text[-1] == "*":
                last.cells.append(cell)
            else:
                above.append(cell)
        elif cell.name and last and not marked and _alike(cell.name.name, last.name.name):
            if last.name.text.isupper() or not cell.name.text.isupper():
                last.name, last.span = cell.name, entry_at(cell).span
            last.cells += [*above, cell]
            above = []
        elif cell.name and (cell.name.likely or cell.signed or (marked and not cell.rest and cell.text.istitle())):
            found.append(entry_at(cell))
            found[-1].cells[:0] = above
            found[-1].caption = "Director" if of_the_board else ""
            above = []
        elif (
            _BOARD_CAPTION.match(cell.text)
            and not re.search(r"(?i)chair|member|officer", cell.text)
            and not (last and last.title(whole=True)[0].endswith(("of", "the")))
        ):
            of_the_board, above = True, []
        elif above or not last or _begins_next(last, cell):
            if titles.ANY_TITLE.search(cell.text) or (above and len(cell.text) < 60):
                above.append(cell)
        else:
            last.cells.append(cell)
    return found


def _begins_next(entry: Entry, cell: Cell) -> bool:
    """Whether this title is the next signer's, set above their line."""
    text = cell.text
    if cell.span.block == entry.cells[-1].span.block or not titles.ANY_TITLE.search(text) or text[0] == "(":
        return False
    if (text.isupper() and text.startswith("PRINCIPAL")) or text.endswith(":"):
        return True
    title = entry.title(whole=True)[0]
    dated = re.search(r"\d{4}$", entry.cells[-1].text) and entry.cells[-1].column is None
    closed = title.endswith(")") and (text != "Director" or entry.cells[-1].name or dated)
    return bool(closed or title == "Director") and not text[0].islower()


def _roles(entry: Entry, is_filer: titles.IsFiler) -> Iterator[Role]:
    title, end = entry.title(whole=True)
    texts = [cell.text for cell in entry.cells[:6]]
    if any(map(_AGENT.search, texts)):
        title = re.sub(rf"(?i),? ?(?:as |and )?(?:{_AGENT.pattern}).*", "", title)
        if not (titles.is_seat(title) or re.search(r"(?i)principal|chief (?:exec|fin|acc)", title)):
            return
    if not title and entry.name.likely and not any(map(_BY.match, texts)):
        # Among the signers, whoever is given no office is there as a director.
        title = entry.caption or ("Director" if any("*" in text or SIGNED.match(text) for text in texts) else "")
    title = titles.at_home(re.sub(r"(?i)(?<=director) of .*", "", title), is_filer) or title
    spans = (entry.span, end, *(cell.span for cell in entry.cells[:1]))
    if titles.is_office(title):
        shown = re.sub(r"^PRINCIPAL [A-Z ]+: ", "", _CAPACITY.sub("", title)).strip(" ,") or title.strip("()")
        yield Role(Rel.OFFICER_OF, entry.name.text, spans, "signature", shown)
    if titles.is_seat(title) or (not titles.is_office(title) and re.search(r"(?i)director|chair", title)):
        yield Role(Rel.DIRECTOR_OF, entry.name.text, spans, "signature", titles.seat_title(title))

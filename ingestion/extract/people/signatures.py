"""The signature page of an annual report: the principal officers and the directors."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.entries import Cell, Entry, cells_of, is_prose
from filingraph.ingestion.extract.people.names import Written, name_at, names_in
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.roles import Cast, Role
from filingraph.ingestion.extract.people.signers import BY, alike, is_mark, signers
from filingraph.kg.model import Rel

# The two sentences that the form prescribes: an officer signs for the filer, and then each person for themselves.
_FOR_THE_FILER = re.compile(r"caused this (?:\S+ ){1,9}to be signed|undersigned to sign this", re.I)
_IN_PERSON = re.compile(r"(?:been|is) (?:duly )?signed\b[^.]{0,120}(?:following|capacit)|persons have signed", re.I)
_ENDS = re.compile(r"exhibits?\b|index to|schedule [IV]|report of independent|consent of|certification", re.I)
_AGENT = re.compile(r"attorney.{1,3}in.{1,3}fact|as attorney|by signing", re.I)
_SIGNS_OF_SIGNING = re.compile(r"/ ?[sS] ?/|(?:^|\| )\*|\*(?:$| \|)|\bDirector\b.*\b\d{4}$|^Director$")
_AND = re.compile(r"[*.]*(?:[,;]|,? and) (?:\w+\.? )?")
_PRINCIPAL = re.compile(r"chief|principal|\bC[EF]O\b|(?<!vice )president", re.I)
MOST_BLOCKS = 400
PATIENCE = 16  # blocks without a name
SMALLEST_BOARD = 4
SHORTEST_ROLL = 3


def read(blocks: list[Block], cast: Cast, is_filer: titles.IsFiler) -> int:
    """Give the signers their roles, and return the block at which the page begins.

    Where several registrants sign, the first is the filer.
    """
    signing = [index for index, block in enumerate(blocks) if "sign" in block.text or "SIGN" in block.text]
    openings = [index for index in signing if _IN_PERSON.search(blocks[index].text)]
    page = len(blocks)
    for start, stop in pairwise([*openings, len(blocks)]):
        if _in_person(blocks, _extent(blocks, start + 1, min(stop, start + MOST_BLOCKS)), cast, is_filer):
            page = start
            break
    for start in (index for index in signing if index < page and _FOR_THE_FILER.search(blocks[index].text)):
        for entry in signers(_rows(blocks, _extent(blocks, start + 1, min(page, start + 40)))):
            for role in _roles(entry, is_filer, ""):
                if role.type == Rel.OFFICER_OF and _PRINCIPAL.search(role.title):
                    cast.person(entry.name).roles.append(role)
    return page


def _in_person(blocks: list[Block], page: range, cast: Cast, is_filer: titles.IsFiler) -> bool:
    text = "\n".join(blocks[index].text for index in page)
    # Among the signers, whoever is given no office is there as a director.
    untitled = "Director" if re.search(r"(?i)\bdirectors\b|\*|/s/", text) else ""
    roles = [(entry.name, role) for entry in signers(_rows(blocks, page)) for role in _roles(entry, is_filer, untitled)]
    for index in page if "director" in text.lower() else ():
        for name in _roll(blocks[index].text):
            spans = (Span(index, name.start, name.end), Span(index, 0, len(blocks[index].text)))
            roles.append((name, Role(Rel.DIRECTOR_OF, name.text, spans, "signature", "Director")))
    for name, role in roles:
        cast.person(name).roles.append(role)
    # The rule asks only for a majority of the board, but a page that leaves directors out says so.
    partial = "majority" in text.lower()
    if sum(role.type == Rel.DIRECTOR_OF for _, role in roles) >= SMALLEST_BOARD and not partial:
        cast.complete.add(Rel.DIRECTOR_OF)
    return bool(roles)


def _extent(blocks: list[Block], start: int, stop: int) -> range:
    """The blocks that hold signatures, short of the exhibits or the back cover with its lists of people."""
    stop, quiet, named = min(stop, len(blocks)), 0, False
    for index in range(start, stop):
        block = blocks[index]
        if named and block.page != blocks[index - 1].page:
            overleaf = (each.text for each in blocks[index : index + 12] if each.page == block.page)
            if not any(map(_SIGNS_OF_SIGNING.search, overleaf)):
                return range(start, index)
        if "/s/" in block.text or next(names_in(block.text), None) or any(map(is_mark, cells_of(block, index))):
            if named and block.kind != "row" and _ENDS.match(block.text):
                return range(start, index)
            quiet, named = 0, True
        elif quiet == PATIENCE or (named and _ENDS.match(block.text)):
            return range(start, index)
        else:
            quiet += 1
    return range(start, stop)


def _roll(text: str) -> list[Written]:
    """Directors for whom an agent signs, named one after another."""
    run: list[Written] = []
    for name in names_in(text) if text.count(",") >= SHORTEST_ROLL - 1 and "constitutes" not in text else ():
        if run and not _AND.fullmatch(text[run[-1].after : name.start]):
            if len(run) >= SHORTEST_ROLL:
                break
            run = []
        run.append(name)
    agents = re.search(r"(?i)appoint|empower|authori[sz]", text[: run[0].start]) if run else None
    return run if len(run) >= SHORTEST_ROLL and not agents else []


def _rows(blocks: list[Block], page: range) -> list[list[Cell]]:
    rows = []
    for index in page:
        block = blocks[index]
        if block.kind != "row" and "/s/" not in block.text and (is_prose(block.text) or "hereto" in block.text):
            continue
        cells = (cell for cell in cells_of(block, index) if not _roll(cell.text))
        row = [piece for cell in cells for piece in _pieces(cell)]
        if row and block.kind == "item":  # the reader took the "*" that stands for a signature to be a bullet
            row.insert(0, replace(row[0], text="*", name=None))
        rows.append(row)
    return rows


def _pieces(cell: Cell) -> Iterator[Cell]:
    """A cell cut before each further signature or name that it holds."""
    reach = cell.name.after if cell.name else 1
    cuts = [mark.start() for mark in re.finditer(r"(?:\bBy:? )?/ ?[sS] ?/", cell.text) if mark.start() > 2]
    printed = name_at(cell.text, len(cell.text) - len(cell.rest.lstrip(" *,("))) if cell.name else None
    if cell.name and printed and (printed.likely or alike(printed.name, cell.name.name)):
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
        if text := cell.text[start:end].rstrip():
            yield Cell.of(text, span, cell.column)


def _is_a_unit(before: str, words: str) -> bool:
    """Whether these words are the rest of a title: "President, Fernhollow Sensing"."""
    return (
        "." not in words
        and re.search(r"(?i)(?:president|officer|manager|vp|head|chair\w*)(?:,| and) $", before) is not None
    )


def _roles(entry: Entry, is_filer: titles.IsFiler, untitled: str) -> Iterator[Role]:
    title, end = entry.title(whole=True)
    texts = [cell.text for cell in entry.cells[:6]]
    if is_filer(entry.name.text):
        return
    if any(map(_AGENT.search, texts)):
        title = re.sub(rf"(?i),? ?(?:as |and )?(?:{_AGENT.pattern}).*", "", title)
        if not (titles.is_seat(title) or re.search(r"(?i)principal|chief (?:exec|fin|acc)", title)):
            return
    if not title and entry.name.likely and not any(map(BY.match, texts)):
        title = untitled
    title = titles.held(titles.at_home(title, is_filer) or title) or title
    spans = (entry.span, end, *(cell.span for cell in entry.cells[:1]))
    if titles.is_office(title):
        yield Role(Rel.OFFICER_OF, entry.name.text, spans, "signature", titles.office_title(title))
    if titles.is_seat(title) or (not titles.is_office(title) and re.search(r"(?i)director|chair", title)):
        yield Role(Rel.DIRECTOR_OF, entry.name.text, spans, "signature", titles.seat_title(title))

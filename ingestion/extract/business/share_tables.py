"""Customers' shares of revenue as tables give them: a customer a row, a period a column."""

import re
from collections.abc import Iterator

from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.grids import VALUE, Cell, Grid, Row, above
from filingraph.ingestion.extract.business.measures import BUYER, PLACEHOLDER, YEAR, Share, is_whole_revenue
from filingraph.ingestion.extract.business.sentences import Sentence
from filingraph.kg.model import Kind, Party

_OF_CUSTOMERS = re.compile(rf"\b(?:{BUYER}s?|sales to .{{0,120}} accounted for)\b", re.I)
_SINGLED_OUT = re.compile(
    r"\b(?:10|ten|5|five) ?(?:%|percent)|\b(?:largest|major|significant|top|principal|key"
    r"|following \w* ?customers|concentration|by customer|following (?:portions?|percentages?))\b",
    re.I,
)
_BY_KIND = re.compile(
    r"\b(?:geograph|by (?:\w+ )?(?:customer (?:type|categor|class|location|group)|type|region|country|market"
    r"|product)|location of)",
    re.I,
)
_MEASURE = re.compile(
    r"(?:(?:our|the [Cc]ompany['’]s|total|net|gross|consolidated|U\.S\.|domestic|international|trade|accounts"
    r"|operating|product|segment(?:['’]s)?) )*"
    r"(?:revenues?|sales|receivables?|purchases|payables?|backlog)\b",
    re.I,
)
_RANKED = re.compile(rf"(?:(?:second|third|fourth|next)[ -])?largest (?:single )?{BUYER}", re.I)
_LONGEST_LABEL = 14  # words
_FIGURE = re.compile(r"(\d{1,3}(?:\.\d+)?) ?(%)?(?: ?\(\w\))?")


def table_shares(grid: Grid, cast: Cast, filer: str, latest: int | None) -> Iterator[Share]:
    heads: list[Row] = []
    measures = _measures(Row(0, "", ((0, grid.lead_in),)))[:1]
    years: list[tuple[int, int]] = []
    in_body = False
    for row in grid.rows:
        figures = [cell for cell in row.cells[1:] if VALUE.fullmatch(cell[1]) and not YEAR.fullmatch(cell[1])]
        if not figures:
            dated = [
                (column, int(year)) for column, text in row.cells if len(text) < 45 for year in YEAR.findall(text)[:1]
            ]
            if dated:
                years = dated if grid.aligned or in_body else years + dated
                in_body = False
            measures = _measures(row) or measures
            heads.append(row)
            continue
        in_body = True
        about = " ".join([grid.lead_in, *(head.text for head in heads)])
        party = _party(row, about, cast)
        found = party and measures and _latest(figures, years, measures, latest, about, grid.aligned)
        if party and found:
            percent, measured = found
            sentence = Sentence(row.block, 0, len(row.text), row.text, (), grid.lead_in or about.strip()[:300])
            yield Share(party, percent, measured, is_whole_revenue(measured, filer), sentence, "share-in-table")


def _measures(row: Row) -> list[Cell]:
    """What a heading row says is measured, by column. Of several in one cell, the first stands for them."""
    found = []
    for column, text in row.cells:
        named = list(_MEASURE.finditer(text))
        if named and text.startswith(" to ", named[0].end()):  # "Sales to customers over 10% of total revenue"
            named = [each for each in named if text.endswith(" of ", 0, each.start())] or named
        if named:
            found.append((column, named[0][0]))
    return found


def _party(row: Row, about: str, cast: Cast) -> Party | None:
    label = row.cells[0][1]
    if placeholder := PLACEHOLDER.match(label):
        lettered = not placeholder[0].lower().startswith("company") or _OF_CUSTOMERS.search(about)
        return Party(Kind.COMPANY, placeholder[0], unnamed=True) if lettered else None
    if _RANKED.fullmatch(label):
        return Party(Kind.COMPANY, label, unnamed=True)
    if (
        len(label.split()) > _LONGEST_LABEL
        or not (_OF_CUSTOMERS.search(about) and _SINGLED_OUT.search(about))
        or _BY_KIND.search(about)
    ):
        return None
    if re.fullmatch(r"[A-H]", label):
        return Party(Kind.COMPANY, f"Customer {label}", mention=label, unnamed=True)
    return cast.opening_party(row.block)


def _latest(
    figures: list[Cell],
    years: list[tuple[int, int]],
    measures: list[Cell],
    latest: int | None,
    about: str,
    aligned: bool,
) -> tuple[float, str] | None:
    """The row's percentage for the latest year, and what it is of: revenue, where the table has several measures."""
    if any("%" in text for _, text in figures) and any("$" in text or "," in text for _, text in figures):
        figures = [cell for cell in figures if "%" in cell[1] or not re.search(r"\d", cell[1])]
    figures = [cell for cell in figures if cell[1] not in ("%", "$")]
    newest = max((year for _, year in years), default=None)
    if newest and latest and newest < latest:
        return None
    found = []
    for place, (column, text) in enumerate(figures):
        year = None
        if years and (len(years) == len(figures) or not aligned):
            year = years[min(place, len(years) - 1)][1]
        elif years:
            year = above(years, column)
        figure = _FIGURE.fullmatch(text)
        if year == newest and (years or place == 0):
            in_percent = figure and (figure[2] or re.search(r"%|percent", about, re.I)) and 0 < float(figure[1]) <= 100
            found.append((float(figure[1]) if figure and in_percent else None, above(measures, column)))
    best = next((pair for pair in found if re.search("revenue|sales", pair[1], re.I)), found[0] if found else None)
    return (best[0], best[1]) if best and best[0] else None

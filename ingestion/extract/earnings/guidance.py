"""What a release tells investors to expect: for the next quarter, and for the fiscal year."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.earnings.amounts import Amount, amount_at
from filingraph.ingestion.extract.earnings.metrics import NAMES, Basis, Stated, basis_in, named
from filingraph.ingestion.extract.earnings.periods import QUARTER, YEAR, Calendar, Period, quarter_of, year_of
from filingraph.ingestion.extract.earnings.reported import name_of
from filingraph.ingestion.extract.earnings.sheets import Sheet, scale_in
from filingraph.ingestion.text import sentences
from filingraph.kg.model import Figure

OUTLOOK = re.compile(r"\b(?:outlook|guidance|targets|forecast|expectations)\b", re.IGNORECASE)
_EXPECTS = re.compile(
    r"\b(?:expect(?:s|ed|ing)?|anticipat(?:e[sd]?|ing)|project(?:s|ed|ing)|forecast(?:s|ing)?|planning for|guidance"
    r"|outlook)\b",
    re.IGNORECASE,
)
_BY_ITS_END = re.compile(
    r"\b(?:(?:next|coming|upcoming) (?:fiscal )?quarter|(?P<month>[A-Z][a-z]{2})[a-z]* (?:20\d\d )?quarter"
    r"|(?:quarter|three months) (?:ending|to end) (?:on )?(?P<ending>[A-Z][a-z]{2}))",
)
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_BASIS = r"(?:non[-‑– ]?gaap|adjusted|gaap)"
_FIGURE = re.compile(
    rf"(?<![\w-])(?:(?P<first>{_BASIS}) (?:and (?P<second>{_BASIS}) )?)?(?P<name>{'|'.join(n.pattern for n in NAMES)})"
    r"(?: attributable to (?:\w+ ){0,2}?\w+)?(?: \([^()]{1,12}\))?(?: (?:for"
    r"|in) (?:the )?(?:[\w-]+ ){0,3}?(?:quarter|year|20\d\d)"
    r"(?: (?:of )?(?:fiscal )?20\d\d)?)?"
    r"(?::| guidance| outlook| is| are| now| will| expected| anticipated| projected| forecast(?:ed)?| to| be| of| at"
    r"|(?: in)? (?:the|a) range| (?:range|ranging) from| range)* ",
    re.IGNORECASE,
)
# What may stand before a figure's name if it is the whole company's: not "Data Center".
_WHOLE = re.compile(
    r"(?:^|[,:;] |\b(?:expect(?:s|ing)?|anticipates?|forecast(?:s|ing)?|projects?|reported|and|with|our|its"
    r"|for|quarter|year|q[1-4]"
    r"|fy ?\d+|20\d\d|company['’]s|reaffirms|raises) )$",
    re.IGNORECASE,
)
_NOT_NEW = re.compile(r"\b(?:previous(?:ly)?|prior|earlier|original|had|was|were|compared|versus|long[- ]term)\b", re.I)
_OF_A_PART = re.compile(
    r"\)? (?:from(?! \$)|higher|lower|more|less|above|below|related|of|impact|benefit|headwind|tailwind"
    r"|dilution|accretion"
    r"|in(?! the| fiscal| 20| q\d))\b",
    re.IGNORECASE,
)
_NOT_A_TARGET = re.compile(r"prior|previous|actual|adjustments|change|growth|mid-?point|y/y|results", re.IGNORECASE)
_CELL_BASIS = re.compile(rf"{_BASIS}:? ", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Lead:
    """What the headings and lead-ins above a block say that it is about."""

    outlook: bool = False
    period: Period | None = None
    basis: Basis | None = None


def _periods(text: str) -> list[Period]:
    quarters = [(found.start(), quarter_of(found)) for found in QUARTER.finditer(text)]
    quarters = quarters or [
        (found.start(), Period("quarter", month=_MONTHS.index(month) + 1 if month else None))
        for found in _BY_ITS_END.finditer(text)
        if (month := found["month"] or found["ending"]) in (None, *_MONTHS)
    ]
    rest = QUARTER.sub(lambda found: " " * len(found[0]), text)
    years = [(found.start(), year_of(found)) for found in YEAR.finditer(rest)]
    if not quarters and not years and (bare := re.search(r"(?:^|\b(?:for|in|its) )(20\d\d)\b", text, re.IGNORECASE)):
        return [Period("year", year=int(bare[1]))]
    return [period for _, period in sorted(quarters + years, key=lambda pair: pair[0])]


def _led(lead: _Lead, block: Block) -> _Lead:
    text = block.text[-200:] if block.text.endswith(":") else block.text
    if block.cells or not (block.kind == "heading" or text.endswith(":") or len(text) < 50) or block.kind == "item":
        return lead
    periods, outlook = _periods(text), bool(_EXPECTS.search(text) or OUTLOOK.search(text))
    if not outlook and not (periods and lead.outlook):
        return _Lead() if block.kind == "heading" or text.endswith(":") else lead
    only = periods[0] if len({period.span for period in periods}) == 1 else None
    return _Lead(True, only if periods or block.kind == "heading" else lead.period, basis_in(text))


def _stated(
    metric: str, amount: Amount, basis: Basis, period: Period | None, calendar: Calendar, quote: str, passage: int
) -> Iterator[Stated]:
    if period and (quarters := calendar.ahead(period)) and not (metric == "revenue" and amount.value <= 0):
        figure = Figure(metric, amount.value, quote, passage, amount.low, amount.high)
        yield Stated(figure, "gaap" if metric == "revenue" else basis, period.span, calendar.shifted(quarters))


def _in_prose(block: Block, lead: _Lead, calendar: Calendar) -> Iterator[Stated]:
    period = lead.period
    for start, end in sentences(block.text):
        sentence = block.text[start:end][:1000]
        if not (_EXPECTS.search(sentence) or (lead.outlook and block.kind == "item")):
            continue
        for found in islice(_FIGURE.finditer(sentence), 8):
            before, name = sentence[: found.start()], named(found["name"])
            amount = name and amount_at(sentence, found.end(), name.metric)
            period = next(reversed(_periods(sentence[: found.end()])), period)
            if not name or not amount or not _WHOLE.search(before[-30:]) or _NOT_NEW.search(before):
                continue
            after = sentence[amount.end :]
            if _OF_A_PART.match(after) or ("loss" in found["name"].lower() and amount.value > 0):
                continue
            own = _periods(after[:45]) if re.match(r" (?:for|in) ", after) else []
            basis = (
                basis_in(found["first"] or after[:25].partition(",")[0].partition(" and ")[0]) or lead.basis or "gaap"
            )
            amounts = [(basis, amount)]
            if found["second"]:
                amounts = _respectively(sentence, name.metric, amount, basis, basis_in(found["second"]) or basis)
            for each, one in amounts:
                yield from _stated(name.metric, one, each, own[0] if own else period, calendar, sentence, block.passage)


def _respectively(
    sentence: str, metric: str, amount: Amount, first: Basis, second: Basis
) -> list[tuple[Basis, Amount]]:
    """ "GAAP and non-GAAP margins of 74% and 75%, respectively, plus or minus 50 basis points"."""
    other = sentence.startswith(" and ", amount.end) and amount_at(sentence, amount.end + 5, metric)
    if not other:
        return [(first, amount), (second, amount)]
    shared = re.match(r",? respectively, plus or minus (\d+) basis points", sentence[other.end :])
    if shared and metric.endswith("margin"):
        width = int(shared[1]) / 100
        amount, other = (
            a._replace(low=round(a.value - width, 4), high=round(a.value + width, 4)) for a in (amount, other)
        )
    return [(first, amount), (second, other)]


def _in_table(sheet: Sheet, lead: _Lead, calendar: Calendar) -> Iterator[Stated]:
    titled = next((found[0] for part in reversed(sheet.title.split("\n")) if len(found := _periods(part)) == 1), None)
    heading = ""
    for line in sheet.lines:
        if not line.cells:
            heading = line.label
            titled = next(iter(_periods(heading)), titled)
        elif name := name_of(line, heading):
            cells = [(column, cell) for column, cell in line.cells if not _NOT_A_TARGET.search(column)]
            if len(cells) == 2 and "low" in cells[0][0].lower() and "high" in cells[1][0].lower():
                cells = [(cells[0][0], f"{cells[0][1]} to {cells[1][1]}")]
            for column, cell in cells:
                prefix = _CELL_BASIS.match(cell)
                amount = amount_at(cell, prefix.end() if prefix else 0, name.metric, scale_in(sheet.title))
                period = next(iter(_periods(column)), None if re.search(r"20\d\d", column) else titled or lead.period)
                basis = basis_in(prefix[0] if prefix else line.label) or basis_in(column) or lead.basis or "gaap"
                if (
                    amount
                    and len(cell) - amount.end < 3
                    and not re.search(r"\b(?:low|high)\b", column.lower() * (amount.low is None))
                ):
                    yield from _stated(name.metric, amount, basis, period, calendar, line.quote, line.passage)


def is_outlook(sheet: Sheet) -> bool:
    columns = (column for line in sheet.lines[:3] for column, _ in line.cells)
    return bool(OUTLOOK.search(sheet.title) or any(map(OUTLOOK.search, columns)))


def guidance(blocks: list[Block], sheets: list[Sheet], calendar: Calendar) -> list[Stated]:
    """Guidance in sentences, which give the ranges, and then in tables."""
    starts = {sheet.start: sheet for sheet in sheets}
    prose: list[Stated] = []
    tabled: list[Stated] = []
    lead = _Lead()
    for at, block in enumerate(blocks):
        if at in starts and (lead.outlook or is_outlook(starts[at])):
            tabled += _in_table(starts[at], lead, calendar)
        elif not block.cells and ("$" in block.text or "%" in block.text or "percent" in block.text):
            prose += _in_prose(block, lead, calendar)
        lead = _led(lead, block)
    return prose + tabled

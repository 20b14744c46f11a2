"""Form 13F: a manager's cover page and information table, as one document."""

from dataclasses import dataclass, replace
from datetime import date
from statistics import median

from filingraph.ingestion.document import Document
from filingraph.ingestion.xmlforms import fields
from filingraph.ingestion.xmlforms.fields import Element, Sheet, children, figure, number, text
from filingraph.kg.model import Filing

DOLLARS_FROM = date(2023, 1, 3)  # reports filed from this day are meant to give dollars, and earlier ones thousands
ENOUGH_PRICES = 5


@dataclass(slots=True)
class Position:
    issuer: str
    security: str
    cusip: str | None
    instrument: str  # "shares", "principal amount", "put" or "call"
    amount: float = 0
    value: float = 0


def read(cover: "Element | None", tables: list[Element], base: Filing) -> Document:
    filing = _filing(cover, base)
    positions = _positions(tables)
    unit = _unit(positions, filing.filed)
    total = sum(position.value for position in positions if position.instrument not in ("put", "call"))
    sheet = Sheet()
    sheet.heading(f"Form {filing.form}: holdings of {filing.filer.name if filing.filer else 'an investment manager'}")
    sheet.row(text(cover, ".//reportType"), f"As of {filing.period}" if filing.period else "")
    sheet.paragraph(text(cover, ".//additionalInformation"))
    for position in positions:
        value = position.value * unit
        weight = round(100 * position.value / total, 4) if total else None
        cells = (position.issuer, position.security, f"CUSIP {position.cusip}" if position.cusip else "")
        if position.instrument == "shares" and position.amount:
            sheet.row(
                *cells,
                f"{figure(position.amount)} shares",
                f"${figure(value)}",
                record="position",
                name=position.issuer,
                cusip=position.cusip,
                shares=position.amount,
                value=value,
                weight=weight,
            )
        else:
            sheet.row(*cells, position.instrument, figure(position.amount), f"${figure(value)}")
    return sheet.document(filing)


def _filing(cover: "Element | None", base: Filing) -> Filing:
    form = text(cover, "headerData/submissionType") or base.form or "13F-HR"
    filing = replace(
        base,
        form=form,
        filer=fields.company(base, text(cover, ".//filingManager/name"), fields.cik(text(cover, ".//credentials/cik"))),
        period=fields.day(text(cover, ".//reportCalendarOrQuarter", ".//periodOfReport")) or base.period,
    )
    if form.endswith("/A") or fields.flag(cover, ".//isAmendment"):
        filing = replace(
            filing,
            form=f"{form.removesuffix('/A')}/A",
            amendment="restatement" if "RESTATE" in text(cover, ".//amendmentType").upper() else "addition",
            variant=text(cover, ".//amendmentNo") or None,
        )
    return fields.signed(filing, children(cover, ".//signatureDate"))


def _positions(tables: list[Element]) -> list[Position]:
    """One position for each security, largest first. A table has a row for each of the managers who share it."""
    found: dict[tuple[str, str], Position] = {}
    for row in (row for table in tables for row in children(table, "infoTable")):
        cell = {str(leaf.tag).rpartition("}")[2]: " ".join((leaf.text or "").split()) for leaf in row.iter()}
        issuer, security = cell.get("nameOfIssuer", ""), cell.get("titleOfClass", "")
        cusip = fields.cusip(cell.get("cusip", ""))
        debt = cell.get("sshPrnamtType", "").upper() == "PRN"
        instrument = cell.get("putCall", "").lower() or ("principal amount" if debt else "shares")
        if issuer:
            key = (cusip or f"{issuer} {security}", instrument)
            position = found.setdefault(key, Position(issuer, security, cusip, instrument))
            position.amount += number(cell.get("sshPrnamt", "")) or 0
            position.value += number(cell.get("value", "")) or 0
    return sorted(found.values(), key=lambda position: -position.value)


def _unit(positions: list[Position], filed: date | None) -> int:
    """1 or 1,000: whichever makes the typical share's price believable, since many filers ignore the rule."""
    prices = [p.value / p.amount for p in positions if p.instrument == "shares" and p.amount and p.value]
    in_thousands = filed is not None and filed < DOLLARS_FROM
    if len(prices) >= ENOUGH_PRICES or (prices and filed is None):
        in_thousands = median(prices) < 1
    elif prices:  # a few penny stocks, or very dear ones, must not overturn the rule
        in_thousands = median(prices) < (5 if in_thousands else 0.2)
    return 1000 if in_thousands else 1

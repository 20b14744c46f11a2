"""Forms 3, 4 and 5: who an insider is, what they traded and what they hold."""

import re
from dataclasses import replace

from filingraph.ingestion.document import Document
from filingraph.ingestion.xmlforms import fields
from filingraph.ingestion.xmlforms.fields import Element, Sheet, children, figure, flag, number, text, words
from filingraph.ingestion.xmlforms.owners import is_organisation, natural_order
from filingraph.kg.model import Filing, Kind

TRANSACTION_CODES = {
    "A": "grant or award",
    "C": "conversion",
    "D": "disposition to the issuer",
    "F": "withheld for tax or exercise price",
    "G": "gift",
    "M": "exercise",
    "P": "purchase",
    "S": "sale",
    "X": "exercise",
}
FORMER = re.compile(r"\b(?:former|fmr|retired|resigned|ex-)", re.I)
OFFICE = re.compile(r"\b(?:chief|officer|president|c[efo]o|[es]?vp|general counsel|treasurer|controller)\b", re.I)
SEE_REMARKS = re.compile(r"\W*see (?:remarks?|below|footnotes?)", re.I)
NOT_SHARES = re.compile(
    r"preferred|preference|option|warrant|right|\bnotes?\b|stock units?|share units?|\b[rp]su", re.I
)
LONGEST_TITLE = 120


def read(root: Element, base: Filing) -> Document:
    owners = children(root, "reportingOwner")
    symbol = re.match(r"\W*(?:\w+: ?)?([A-Z][A-Z.-]{0,6})(?![A-Z/])", text(root, "issuer/issuerTradingSymbol").upper())
    ticker = symbol[1] if symbol and symbol[1] not in ("NONE", "NA") else None
    issuer = fields.company(base, text(root, "issuer/issuerName"), fields.cik(text(root, "issuer/issuerCik")), ticker)
    filing = replace(
        base,
        form=text(root, "documentType") or base.form,
        filer=issuer,
        period=fields.day(text(root, "periodOfReport")) or base.period,
        variant=text(root, ".//rptOwnerCik", ".//rptOwnerName").lstrip("0") or None,
    )
    if base.filer and issuer and base.filer.cik != issuer.cik:
        filing = replace(filing, sic=None, former_names=())  # they are the owner's
    sheet = Sheet()
    sheet.heading(f"Form {filing.form}: insiders of {issuer.name if issuer else 'the issuer'}")
    held = _held(root)
    for owner in owners:
        _describe(sheet, owner, root, held)
    for title, table in (("Shares", "nonDerivativeTable"), ("Derivative securities", "derivativeTable")):
        if lines := children(root, f"{table}/*"):
            sheet.heading(title)
            for line in lines:
                sheet.row(*_cells(line))
    if notes := list(filter(None, map(words, children(root, "footnotes/footnote") + children(root, "remarks")))):
        sheet.heading("Footnotes and remarks")
        for note in notes:
            sheet.paragraph(note)
    return sheet.document(fields.signed(filing, children(root, "ownerSignature/signatureDate")))


def _describe(sheet: Sheet, owner: Element, root: Element, held: dict[str, float]) -> None:
    written = text(owner, "reportingOwnerId/rptOwnerName")
    if not written:
        return
    person = not is_organisation(written)
    party = {
        "kind": Kind.PERSON if person else Kind.COMPANY,
        "name": natural_order(written) if person else written,
        "mention": written,
        "cik": fields.cik(text(owner, "reportingOwnerId/rptOwnerCik")),
    }
    leaving = flag(root, "notSubjectToSection16")
    for role, title in _roles(owner, text(root, "remarks")):
        # A fund ticks "Director" when it has a deputy on the board, and holds no seat itself.
        if person and role:
            ended = "yes" if leaving or FORMER.search(title) else None
            status = "no longer subject to Section 16" if leaving else ""
            label = title if title.lower() == role else f"{role.title()}: {title}".rstrip(": ")
            sheet.row(written, label, status, record=role, title=title or None, ended=ended, **party)
        else:
            sheet.row(written, title)
    if shares := sum(held.values()):
        classes = "; ".join(f"{figure(count)} {security}" for security, count in held.items() if count)
        sheet.row(written, f"Beneficially owns {classes}", record="owner", shares=shares, **party)


def _roles(owner: Element, remarks: str) -> list[tuple[str, str]]:
    """Each box that the owner ticked, as (officer, director or nothing; the title)."""

    def stated(path: str) -> str:
        title = text(owner, f"reportingOwnerRelationship/{path}")
        if not SEE_REMARKS.match(title):
            return title
        return remarks if len(remarks) <= LONGEST_TITLE and OFFICE.search(remarks) else ""

    roles = []
    if flag(owner, ".//isDirector"):
        roles.append(("director", "Director"))
    if flag(owner, ".//isOfficer"):
        roles.append(("officer", stated("officerTitle")))
    if flag(owner, ".//isTenPercentOwner"):
        roles.append(("", "10% owner"))
    if other := stated("otherText"):
        # The free-text box is where people put a former role, and where some put a present office.
        elsewhere = re.search(r"\bsub(?:sidiar\w+)?\b|affiliate|\b(?:spouse|wife|husband)\b", other, re.I)
        former_director = FORMER.search(other) and "director" in other.lower()
        role = "" if elsewhere else "officer" if OFFICE.search(other) else "director" if former_director else ""
        roles.append(("" if role in dict(roles) else role, other))
    return roles


def _held(root: Element) -> dict[str, float]:
    """Shares of each class after the last transaction, summed over the accounts that hold them."""
    accounts: dict[tuple[str, str, str], float] = {}
    for line in children(root, "nonDerivativeTable/*"):
        security = text(line, "securityTitle")
        count = number(text(line, ".//sharesOwnedFollowingTransaction"))
        if count is None or NOT_SHARES.search(security):
            continue
        nature = text(line, ".//natureOfOwnership").lower()
        if not nature or "note" in nature:  # "See footnote": the footnote is what tells the accounts apart
            nature = " ".join(note.get("id", "") for note in children(line, ".//natureOfOwnership/footnoteId"))
        way = text(line, ".//directOrIndirectOwnership")
        accounts[security, way, nature if way == "I" else ""] = count
    held: dict[str, float] = {}
    for (security, _, _), count in accounts.items():
        held[security] = held.get(security, 0) + count
    return held


def _cells(line: Element) -> tuple[str, ...]:
    def amount(path: str, wording: str) -> str:
        value = number(text(line, f".//{path}"))
        return "" if value is None else wording.format(figure(value))

    code = text(line, ".//transactionCode")
    direction = {"A": "acquired", "D": "disposed of"}.get(text(line, ".//transactionAcquiredDisposedCode"), "shares")
    return (
        text(line, "securityTitle"),
        text(line, "transactionDate"),
        TRANSACTION_CODES.get(code, code and f"code {code}"),
        amount("transactionShares", f"{{}} {direction}"),
        amount("transactionPricePerShare", "at ${}"),
        amount("conversionOrExercisePrice", "exercise price ${}"),
        amount("underlyingSecurityShares", "for {} shares"),
        amount("sharesOwnedFollowingTransaction", "{} held"),
        text(line, ".//natureOfOwnership"),
    )

"""Schedules 13D and 13G, which are XML from December 2024: who holds a large block of one company."""

import re
from dataclasses import replace

from filingraph.ingestion.document import Document
from filingraph.ingestion.personal import tidy
from filingraph.ingestion.xmlforms import fields
from filingraph.ingestion.xmlforms.fields import Element, Sheet, children, figure, number, text, words
from filingraph.ingestion.xmlforms.owners import is_organisation, natural_order
from filingraph.kg.model import Filing, Kind

FEWEST_WORDS = 8  # shorter answers to the Items are flags, addresses and "Not applicable"


def read(root: Element, base: Filing) -> Document:
    key = fields.cik(text(root, ".//issuerCIK", ".//issuerCik"))
    issuer = fields.company(base, text(root, ".//issuerName"), key)
    holders = children(root, ".//reportingPersonInfo") + children(root, ".//coverPageHeaderReportingPersonDetails")
    filing = replace(
        base,
        form=text(root, "headerData/submissionType"),
        filer=issuer,
        period=fields.day(text(root, ".//dateOfEvent", ".//eventDateRequiresFilingThisStatement")) or base.period,
        variant=text(root, ".//filerCredentials/cik", ".//reportingPersonName").lstrip("0") or None,
    )
    sheet = Sheet()
    sheet.heading(
        f"{str(filing.form).replace('SCHEDULE', 'Schedule')}: holders of {issuer.name if issuer else ''}".strip()
    )
    sheet.paragraph(text(root, ".//securitiesClassTitle"))
    everything = words(root)
    for holder in holders:
        _describe(sheet, holder, everything)
    sheet.heading("Items")
    for answer in dict.fromkeys(words(leaf) for leaf in children(root, "formData//*") if len(leaf) == 0):
        if len(answer.split()) >= FEWEST_WORDS:
            sheet.paragraph(answer)
    return sheet.document(fields.signed(filing, children(root, ".//date")))


def _describe(sheet: Sheet, holder: Element, everything: str) -> None:
    written = text(holder, "reportingPersonName")
    shares = number(text(holder, "aggregateAmountOwned", "reportingPersonBeneficiallyOwnedAggregateNumberOfShares"))
    percent = number(text(holder, "percentOfClass", "classPercent"))
    if not written or shares is None:
        return
    person = "IN" in map(words, children(holder, "typeOfReportingPerson")) and not is_organisation(written)
    sheet.row(
        written,
        f"Beneficially owns {figure(shares)} shares",
        "" if percent is None else f"{figure(percent)}% of the class",
        record="owner",
        kind=Kind.PERSON if person else Kind.COMPANY,
        name=_spoken(written, everything) if person else written,
        mention=written,
        cik=fields.cik(text(holder, "reportingPersonCIK", "reportingCik")),
        shares=shares,
        percent=percent,
    )


def _spoken(name: str, everything: str) -> str:
    """Filers write either order here. It is surname first if it ends in an initial, or is turned round elsewhere."""
    parts = name.replace(",", " ").split()
    if len(parts) < 2:
        return name
    turned = re.search(
        rf"\b{re.escape(parts[1])} (?:\w+\.? )?{re.escape(parts[0])}\b(?! {re.escape(parts[1])})", everything, re.I
    )
    return natural_order(name) if turned or len(parts[-1].rstrip(".")) == 1 else tidy(name)

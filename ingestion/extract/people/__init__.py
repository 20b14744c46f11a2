"""Officers and directors, and the other boards that they sit on."""

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.companies import directory_of
from filingraph.ingestion.extract.people import lists, signatures
from filingraph.ingestion.extract.people.quoting import Quoter
from filingraph.ingestion.extract.people.roles import Cast
from filingraph.kg.model import ANNUAL_FORMS, Extraction


def extract(document: Document, out: Extraction) -> None:
    filing = document.filing
    form = (filing.form or "").upper().removesuffix("/A")
    if filing.filer is None or filing.exhibit or form not in ANNUAL_FORMS:
        return
    cast, quoter = Cast(), Quoter(document, out)
    is_filer = directory_of(document).is_filer
    for listed in lists.find(document.blocks):
        if listed.of in (lists.Of.OFFICERS, lists.Of.DIRECTORS, lists.Of.BOTH):
            lists.enrol(listed, cast, is_filer)
    signatures.read(document.blocks, cast, is_filer)
    out.claims += cast.claims(filing.filer, quoter)

"""Officers and directors, and the other boards that they sit on."""

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.companies import directory_of
from filingraph.ingestion.extract.people import lists, profiles, proxy, seats, signatures
from filingraph.ingestion.extract.people.lists import Of
from filingraph.ingestion.extract.people.names import addressed
from filingraph.ingestion.extract.people.quoting import Quoter
from filingraph.ingestion.extract.people.roles import Cast
from filingraph.kg.model import ANNUAL_FORMS, Claim, Extraction

PROXY_FORMS = frozenset({"DEF 14A", "DEFR14A", "DEFC14A", "PRE 14A", "DEF 14C"})


def extract(document: Document, out: Extraction) -> None:
    filing = document.filing
    form = (filing.form or "").upper().removesuffix("/A")
    if filing.filer is None or filing.exhibit:
        return
    cast, quoter = Cast(), Quoter(document, out)
    elsewhere: list[Claim] = []
    if form in ANNUAL_FORMS:
        elsewhere = _annual_report(document, cast, quoter)
    elif form in PROXY_FORMS:
        elsewhere = _proxy(document, cast, quoter)
    out.claims += cast.claims(filing.filer, quoter) + elsewhere


def _annual_report(document: Document, cast: Cast, quoter: Quoter) -> list[Claim]:
    directory = directory_of(document)
    for listed in lists.find(document.blocks):
        if listed.of in (Of.OFFICERS, Of.DIRECTORS, Of.BOTH):
            lists.enrol(listed, cast, directory.is_filer)
    signatures.read(document.blocks, cast, directory.is_filer)
    return []


def _proxy(document: Document, cast: Cast, quoter: Quoter) -> list[Claim]:
    blocks, directory = document.blocks, directory_of(document)
    surnames = addressed("\n".join(block.text for block in blocks))
    profiles.gather(blocks, cast, surnames)
    references = profiles.References(blocks, cast, surnames)
    found = profiles.find(blocks, references, range(len(blocks)))
    proxy.enrol(blocks, list(lists.find(blocks, surnames)), found, references, directory.is_filer, quoter)
    serving = [profile for profile in found if profile.person.roles]
    return list(seats.claims(blocks, serving, references, directory, quoter))

"""Officers and directors, and the other boards that they sit on."""

import re

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.companies import directory_of
from filingraph.ingestion.extract.people import changes, lists, passing, profiles, proxy, seats, signatures
from filingraph.ingestion.extract.people.lists import Of
from filingraph.ingestion.extract.people.names import addressed
from filingraph.ingestion.extract.people.quoting import Quoter
from filingraph.ingestion.extract.people.roles import Cast
from filingraph.kg.model import ANNUAL_FORMS, Claim, Extraction, Rel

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
    elif form == "8-K":
        changes.enrol(document, cast, directory_of(document).is_filer)
    out.claims += cast.claims(filing.filer, quoter) + elsewhere


def _annual_report(document: Document, cast: Cast, quoter: Quoter) -> list[Claim]:
    directory = directory_of(document)
    signers = Cast()
    blocks = document.blocks[: signatures.read(document.blocks, signers, directory.is_filer)]
    listings = [listed for listed in lists.find(blocks) if listed.of in (Of.OFFICERS, Of.DIRECTORS, Of.BOTH)]
    for listed in listings:
        lists.enrol(listed, cast, directory.is_filer)
    cast.absorb(signers)
    if not any(person.holds(Rel.OFFICER_OF) for person in cast.people):
        passing.enrol(blocks, cast)
    references = profiles.References(blocks, cast, frozenset())
    found = [profile for listed in listings for profile in profiles.find(blocks, references, listed.blocks)]
    return list(seats.claims(blocks, found, references, directory, quoter))


def _proxy(document: Document, cast: Cast, quoter: Quoter) -> list[Claim]:
    blocks, directory = document.blocks, directory_of(document)
    surnames = addressed("\n".join(block.text for block in blocks))
    cast.absorb(profiles.gather(blocks, surnames))
    references = profiles.References(blocks, cast, surnames)
    found = profiles.find(blocks, references, range(len(blocks)))
    proxy.enrol(blocks, list(lists.find(blocks, surnames)), found, references, directory.is_filer, quoter)
    if not any(re.search(r"(?i)chief executive|\bCEO", role.title) for person in cast.people for role in person.roles):
        passing.enrol(blocks, cast)
    serving = [profile for profile in found if profile.person.roles]
    return list(seats.claims(blocks, serving, references, directory, quoter))

"""Officers and directors, and the other boards that they sit on."""

from datetime import date

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.companies import directory_of
from filingraph.ingestion.extract.people import changes, executives, lists, passing, profiles, proxy, seats, signatures
from filingraph.ingestion.extract.people.lists import Of
from filingraph.ingestion.extract.people.names import addressed
from filingraph.ingestion.extract.people.quoting import Quoter
from filingraph.ingestion.extract.people.references import References, gather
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
        cast = _current_report(document)
    out.claims += cast.claims(filing.filer, quoter) + elsewhere


def _annual_report(document: Document, cast: Cast, quoter: Quoter) -> list[Claim]:
    directory = directory_of(document)
    signers = Cast()
    blocks = document.blocks[: signatures.read(document.blocks, signers, directory.is_filer)]
    listings = [listed for listed in lists.find(blocks) if listed.of in (Of.OFFICERS, Of.DIRECTORS, Of.BOTH)]
    for listed in sorted(listings, key=lambda listed: not listed.has_ages):
        boards = (each for each in (signers, cast) if each.count(Rel.DIRECTOR_OF) >= signatures.SMALLEST_BOARD)
        lists.enrol(listed, cast, directory.is_filer, next(boards, None))
    cast.absorb(signers)
    if not cast.count(Rel.OFFICER_OF):
        passing.enrol(blocks, cast)
        passing.enrol_appointed(blocks, cast, directory.is_filer, _year(document))
    references = References(blocks, cast, frozenset())
    found = [profile for listed in listings for profile in profiles.find(blocks, references, listed.blocks)]
    return seats.claims(found, references, directory, quoter)


def _proxy(document: Document, cast: Cast, quoter: Quoter) -> list[Claim]:
    blocks, directory = document.blocks, directory_of(document)
    surnames = addressed("\n".join(block.text for block in blocks))
    cast.absorb(gather(blocks, surnames))
    references = References(blocks, cast, surnames)
    found = profiles.find(blocks, references, range(len(blocks)))
    listings = list(lists.find(blocks, surnames))
    outsiders = proxy.enrol(listings, found, references, directory.is_filer, quoter)
    executives.enrol(listings, references, outsiders, directory.is_filer, _year(document))
    if not executives.has_chief_executive(cast):
        executives.from_profiles(found, references, directory.is_filer)
    if not executives.has_chief_executive(cast):
        passing.enrol(blocks, cast)
    return seats.claims([profile for profile in found if profile.person.roles], references, directory, quoter)


def _current_report(document: Document) -> Cast:
    blocks = document.blocks
    item = [n for n, block in enumerate(blocks) if (block.item or "").endswith("5.02") and block.kind != "heading"]
    return changes.announced(blocks, item, directory_of(document).is_filer, _year(document))


def _year(document: Document) -> int:
    return (document.filing.filed or document.filing.period or date.min).year

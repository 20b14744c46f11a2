"""Business relationships: competitors, suppliers, customers, partners and acquisitions."""

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.claims import claims
from filingraph.ingestion.extract.business.roles import findings
from filingraph.ingestion.extract.business.sentences import named_sentences
from filingraph.ingestion.extract.business.shares import shares
from filingraph.ingestion.extract.companies import Directory, Grade, directory_of, is_public_body
from filingraph.kg.model import ANNUAL_FORMS, Extraction, Section

# The forms in which a filer tells of its own business. A release that comes alone has no form.
_FORMS = ANNUAL_FORMS | {"10-Q", "10-QSB", "8-K", "6-K", "S-1", "F-1", ""}


def extract(document: Document, out: Extraction) -> None:
    """Add the document's business relationships, its short names and the organisations that it mentions."""
    directory = directory_of(document)
    out.aliases.update(directory.aliases())
    _add_mentions(document, directory, out)
    if not _tells_of_business(document):
        return
    cast = Cast(document, directory)
    sentences = list(named_sentences(document, directory))
    found = [finding for sentence in sentences for finding in findings(sentence, document.blocks[sentence.block], cast)]
    out.claims += claims(document, cast, sentences, found, list(shares(document, directory, cast)))


def _tells_of_business(document: Document) -> bool:
    """Contracts, lists of subsidiaries and other exhibits speak in other voices; releases and annual reports do not."""
    filing = document.filing
    exhibit = (filing.exhibit or "EX-99").upper()
    return (filing.form or "").removesuffix("/A") in _FORMS and exhibit.startswith(("EX-99", "EX-13"))


def _add_mentions(document: Document, directory: Directory, out: Extraction) -> None:
    """Lists of exhibits and of subsidiaries run names together, and the second give claims of their own."""
    if (document.filing.exhibit or "").startswith("EX-21"):
        return
    for index, block in enumerate(document.blocks):
        if block.section == Section.EXHIBITS and block.kind == "row":
            continue
        for name in directory.names(index):
            if name.grade == Grade.SURE and not directory.is_filer(name.text) and not is_public_body(name.text):
                passages = out.mentions.setdefault(directory.party(name.text), [])
                if block.passage not in passages[-1:]:
                    passages.append(block.passage)

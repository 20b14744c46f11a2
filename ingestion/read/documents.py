"""Files to documents: each format to its reader, and exhibits to their filing."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from lxml import etree

from filingraph.errors import InputError
from filingraph.ingestion import archives, xmlforms
from filingraph.ingestion.document import Block, Document, Hints, Source
from filingraph.ingestion.read import formats, refusals, submission, transcripts
from filingraph.ingestion.read.blocks import opening
from filingraph.ingestion.read.exhibits import appended, filing_stem
from filingraph.ingestion.read.filing import describe, hints_of, merged, with_hints
from filingraph.ingestion.read.html import read_html
from filingraph.ingestion.read.markdown import read_markdown
from filingraph.ingestion.read.passages import cut, split_long
from filingraph.ingestion.read.plain import read_plain
from filingraph.ingestion.read.speakers import read_call
from filingraph.ingestion.read.tidy import tidy
from filingraph.ingestion.read.xbrl import InlineFacts
from filingraph.ingestion.text import squeeze
from filingraph.kg.model import Filing
from filingraph.kg.names import company_key

_TITLE = re.compile(r"<title>\s*([^<]{1,200})", re.IGNORECASE)


def read(sources: Sequence[Source]) -> list[Document]:
    """The documents in one group of `discover`: a file, then any exhibits or 13F table that came with it."""
    files = [replace(source, data=archives.unpacked(source.name, source.data)) for source in sources]
    if len(files) > 1 and (document := _read_together(files)):
        return [document]
    documents: list[Document] = []
    for file in files:
        try:
            found = _read_file(file)
        except InputError as error:
            raise InputError(f"{file.name}: {error}") from error
        documents += [_as_exhibit(each, documents[0].filing) for each in found] if documents else found
    return documents


def _base(file: Source, file_format: str) -> Filing:
    return Filing(file.name, file_format, hashlib.sha256(file.data).hexdigest())


def _read_together(files: list[Source]) -> Document | None:
    """A 13F's cover and table."""
    if not all(".xml" in file.name.lower() for file in files) or not any(
        b"informationTable" in file.data[:2000] for file in files
    ):
        return None
    roots = [formats.parse_xml(formats.text_of(file.data)) for file in files]
    whole = replace(files[0], data=b"".join(file.data for file in files))
    return _read_form(roots, with_hints(_base(whole, "xml"), files[0].hints))


def _read_file(file: Source) -> list[Document]:
    if not file.data:
        raise InputError("This file is empty. Download it again, or leave it out.")
    if file.data.startswith((b"\xff\xfe", b"\xfe\xff")):  # a submission's tags are looked for in its bytes
        file = replace(file, data=formats.text_of(file.data).encode())
    documents = _read_submission(file) if submission.is_submission(file.data) else _read_part(file, Hints())
    seen: Counter[str | None] = Counter()
    for document in documents:
        seen[exhibit := document.filing.exhibit] += 1
        if document is not documents[0]:
            numbered = f"{exhibit} ({seen[exhibit]})" if seen[exhibit] > 1 else exhibit
            document.filing = replace(_with_dates_of(documents[0].filing, document.filing), exhibit=numbered)
    if not (documents := [document for document in documents if document.blocks]):
        raise InputError("There is no text in this file. Download it again, or leave it out.")
    return documents


def _read_submission(file: Source) -> list[Document]:
    header, filed_by = submission.read_header(file.data)
    parts = list(submission.read_parts(file.data))
    forms = [
        part
        for part in parts
        if not part.exhibit and formats.format_of("", part.data[:2000].decode("latin-1")) == "xml"
    ]
    roots = [formats.parse_xml(formats.text_of(part.data)) for part in forms]
    documents = []
    if roots and (form := _read_form(roots, with_hints(_base(file, "xml"), merged(header, file.hints)))):
        documents.append(form)
        parts = [part for part in parts if part not in forms]
    for part in parts:
        if documents:
            known = replace(hints_of(documents[0].filing), exhibit=part.exhibit or part.type or "EX")
        else:
            known = merged(header, Hints(exhibit=part.exhibit) if part.exhibit else Hints(form=part.type))
        documents += _read_part(replace(file, data=part.data), known)
    if header.accession:
        for document in documents:
            variant = document.filing.variant or filed_by
            document.filing = replace(document.filing, format="submission", variant=variant)
    return documents


def _read_form(roots: list[etree._Element], base: Filing) -> Document | None:
    if document := xmlforms.read(roots, base):
        document.passages = cut(document.blocks)
    return document


def _read_part(file: Source, header: Hints) -> list[Document]:
    facts = InlineFacts()
    lines: list[str] | None = None
    if b"%PDF-" in file.data[:1024]:
        from filingraph.ingestion.read.pdf import read_pdf

        base, blocks = _base(file, "pdf"), read_pdf(file.data)
    else:
        text = formats.text_of(file.data)
        base = _base(file, formats.format_of(file.name, text))
        if base.format == "html":
            if not header.accession:  # inside a submission, its own end tag shows that it is whole
                refusals.refuse_cut_off(text)
            blocks, facts = read_html(text)
            if title := _TITLE.search(text, 0, 5000):
                refusals.refuse_error_pages(blocks, title[1])
        elif base.format == "xml":
            root = formats.parse_xml(text)
            if form := _read_form([root], with_hints(base, merged(header, file.hints))):
                return [form]
            if etree.QName(root).localname in ("xbrl", "linkbase", "schema"):
                raise InputError("This is one of a filing's XBRL data files. Load the filing's HTML.")
            blocks = [Block("paragraph", line) for piece in root.itertext() if (line := squeeze(piece))]
        elif base.format == "json":
            refusals.refuse_long_text(text)
            lines = transcripts.json_lines(text)
            blocks = []
        else:
            blocks = read_markdown(text) if base.format == "markdown" else read_plain(text)
            lines = text.splitlines()
    refusals.refuse_error_pages(blocks)
    if sum(len(block.text) for block in blocks) > refusals.MAX_CHARACTERS:
        raise refusals.too_large(f"{refusals.MAX_CHARACTERS:,} characters")
    blocks = tidy(blocks)
    start = "\n".join(lines[:400]) if lines else opening(blocks, 30_000)
    said_form = header.form or header.exhibit or file.hints.form or file.hints.exhibit
    if said_form == "TRANSCRIPT" or (not said_form and transcripts.is_transcript(start)):
        blocks = split_long(read_call([(1, line) for line in lines] if lines else [(b.page, b.text) for b in blocks]))
        return [Document(transcripts.describe_call(base, blocks, file.hints), blocks, cut(blocks))]
    if base.format == "json":
        raise InputError("This JSON is no call transcript, prices or estimates. Leave it out.")
    blocks = split_long(blocks)
    filing = describe(base, blocks, facts.cover(), header, file.hints)
    exhibits = []
    if base.format == "pdf":
        blocks, attached = appended(blocks)
        for label, part in attached:
            known = replace(hints_of(filing), exhibit=label)
            exhibits.append(Document(describe(base, part, {}, known, Hints()), part, cut(part)))
    return [Document(filing, blocks, cut(blocks), facts.placed(blocks)), *exhibits]


def _with_dates_of(parent: Filing, exhibit: Filing) -> Filing:
    if parent.filed:
        exhibit = replace(exhibit, filed=parent.filed, filed_inferred=parent.filed_inferred)
    if parent.fiscal_year:
        exhibit = replace(exhibit, fiscal_year=parent.fiscal_year, fiscal_quarter=parent.fiscal_quarter)
    return exhibit


def _as_exhibit(document: Document, parent: Filing) -> Document:
    """A loose exhibit with its filing's filer and dates, unless something shows that it only shares its folder."""
    own = document.filing
    if not own.exhibit or parent.exhibit or not parent.filer:
        return document
    if filing_stem(own.source) != filing_stem(parent.source) and not (
        own.accession and own.accession == parent.accession
    ):
        name = company_key(parent.filer.name).partition(" ")[0]
        other_company = own.filer and own.filer.cik and parent.filer.cik and own.filer.cik != parent.filer.cik
        other_day = own.period and parent.period and abs((own.period - parent.period).days) > 7
        other_form = own.form and own.form != (parent.form or "").removesuffix("/A")
        if other_company or other_day or other_form or name not in opening(document.blocks).lower():
            return document
    hints = replace(merged(hints_of(parent), hints_of(own)), exhibit=own.exhibit)
    document.filing = _with_dates_of(parent, with_hints(own, hints))
    return document

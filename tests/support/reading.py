"""Invented documents, read and extracted as `ingest` does it."""

from datetime import date

from filingraph.ingestion.document import Hints, Source
from filingraph.ingestion.extract import is_quoted
from filingraph.ingestion.read import read
from filingraph.kg.model import Extraction


def extracted(extractor, *files, **hints):
    """What one extractor finds in the one document that (name, text) files make. Every quote is checked."""
    (document,) = read([Source(name, text.encode(), Hints(**hints)) for name, text in files])
    out = Extraction(document.filing, list(document.passages))
    extractor(document, out)
    check_quotes(out)
    return out


def quillon(extractor, body, form="10-K", suffix="htm", **hints):
    """The same for a filing of Quillon Devices, an invented company."""
    text = f"<html><body>{body}</body></html>" if suffix == "htm" else body
    known = {"company": "Quillon Devices, Inc.", "cik": 9900001, "form": form, "filed": date(2024, 3, 1)}
    return extracted(extractor, (f"quillon.{suffix}", text), **known | hints)


def check_quotes(out):
    for claim in out.claims:
        assert is_quoted(claim, out), claim


def table(*rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"

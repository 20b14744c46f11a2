"""Invented tables, saved in the ways that people save them."""

import csv
import io

from filingraph.ingestion.document import Hints, Source
from filingraph.ingestion.tables import read_market_file


def market_file(name, content, **hints):
    """The one extraction of a market file, or None. Every quote is checked."""
    found = read_market_file(Source(name, content.encode() if isinstance(content, str) else content, Hints(**hints)))
    if found is None:
        return None
    (out,) = found
    for claim in out.claims:
        assert claim.object.written in claim.quote and claim.quote in out.passages[claim.passage].text
    for figure in (figure for earnings in out.earnings for figure in earnings.figures):
        assert figure.quote in out.passages[figure.passage].text
    return out


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(rows, **formats):
    """`formats` gives number formats by column letter."""
    import openpyxl

    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for letter, number_format in formats.items():
        for cell in book.active[letter]:
            cell.number_format = number_format
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def parquet(rows):
    import pyarrow.parquet

    data = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([dict(zip(rows[0], r, strict=True)) for r in rows[1:]]), data)
    return data.getvalue()

"""Markdown, by way of the HTML that it stands for."""

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.html import read_html
from filingraph.ingestion.read.refusals import refuse_long_text


def read_markdown(text: str) -> list[Block]:
    from markdown_it import MarkdownIt

    refuse_long_text(text)
    return read_html(MarkdownIt("commonmark").enable("table").render(text))[0]

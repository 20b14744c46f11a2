"""Markdown, by way of the HTML that it stands for."""

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.html import read_html


def read_markdown(text: str) -> list[Block]:
    from markdown_it import MarkdownIt

    return read_html(MarkdownIt("commonmark").enable("table").render(text))[0]

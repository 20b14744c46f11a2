"""Markdown in which text from filings and questions stays text."""

import re
from collections.abc import Iterable, Sequence

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#+=-]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def escape(text: str) -> str:
    """One line that renders as `text`, in a paragraph or in a table cell."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(_CONTROL.sub(" ", text).split()))


def link(label: str, url: str | None) -> str:
    return f"[{escape(label)}]({url})" if url else escape(label)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are already escaped. A column with nothing in it is left out."""
    body = list(rows)
    kept = [i for i in range(len(header)) if any(row[i] for row in body)]
    lines = [header, ["---"] * len(header), *body]
    return "\n".join("| " + " | ".join(line[i] for i in kept) + " |" for line in lines)

"""A draft's text as statements, each with the numbers of the evidence that it cites."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from filingraph.retrieval.reports.draft import MARKER, Draft, cited
from filingraph.retrieval.reports.text import sentences

_QUOTE = re.compile(r"“([^“”]*)”|\"([^\"]*)\"")
_OPENING = re.compile(r"\s*(?:[-*+>]\s+|#+\s+|\d{1,2}[.)]\s+)*")
_ADJACENT = re.compile(r"(?<=\d)\],? ?\[(?=\d)")  # "[1][2]"
_LEAD_IN = re.compile(r"\*\*(?:\\.|[^*\\])+\*\*")
_MARKUP = re.compile(r"\\(.)|[*_`]")
QUOTED = "\ue000"  # stands for a quote in a statement's own words


class Claimed(NamedTuple):
    """One sentence or table row."""

    words: str  # its own words, with QUOTED for each quote
    quotes: list[str]
    cites: list[int]

    @property
    def text(self) -> str:
        quotes = iter(self.quotes)
        return re.sub(QUOTED, lambda _: f"“{next(quotes)}”", self.words)


def statements(draft: Draft) -> Iterator[Claimed]:
    """A marker covers the sentences back to the marker before it, on its own line."""
    frame = set(draft.frame)
    for line in draft.body.splitlines():
        if line in frame:
            continue
        line = _ADJACENT.sub(", ", _OPENING.sub("", line.replace(QUOTED, ""), count=1))
        if (lead := _LEAD_IN.match(line)) and lead[0] in frame:
            line = line[lead.end() :]
        quotes = iter([_plain(curly or straight) for curly, straight in _QUOTE.findall(line)])
        *pieces, tail = MARKER.split(_QUOTE.sub(QUOTED, line))
        for text, marker in [*zip(pieces[::2], pieces[1::2], strict=True), (tail, "")]:
            text = _plain(text).lstrip(".,; ")
            for words in [text] if line.startswith("|") else sentences(text):
                if QUOTED in words or any(character.isalnum() for character in words):
                    yield Claimed(words, [next(quotes) for _ in range(words.count(QUOTED))], cited(f"[{marker}]"))


def _plain(markdown: str) -> str:
    return _MARKUP.sub(lambda found: found[1] or "", markdown).strip()

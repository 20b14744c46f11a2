"""A sentence as the frames read it: lower case, no asides or hedges, "we" for the filer and "§" for other companies."""

import re

from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.frames import pattern
from filingraph.ingestion.extract.business.listing import Listing, without_asides
from filingraph.ingestion.extract.business.sentences import Sentence
from filingraph.ingestion.extract.companies import Grade, Name

_SELF = re.compile(r"\b(?:the|our) (?:company|registrant|corporation|firm)\b(?!-)|\bus\b(?!-)")
_OWN = re.compile(r"\b(?:the )?we’s?(?!\w)")
_HEDGE = re.compile(
    r", (?:among(?:st)? (?:many )?others?(?: things| companies)?|but (?:are |is )?not limited to|without limitation"
    r"|to a lesser (?:extent|degree)|from time to time|in the past|in part|however|in turn|directly or indirectly),"
)
_ARTICLE = re.compile(r"\bthe (?=we\b|§)")


def simplified(text: str) -> str:
    text = without_asides(text.replace(" US ", " U.S. ")).lower().replace("'", "’")
    return _ARTICLE.sub("", _OWN.sub("our", _SELF.sub("we", _HEDGE.sub("", text))))


def unexemplified(left: str) -> list[str]:
    """The text before a list, less the noun that it gives examples of: "sold to yards such as" is "sold to"."""
    start = max(0, len(left) - 220)
    link = pattern("(?:,? {example}|,|:| ?[(–—]|(?<=ers) |(?<=ors) ) ?(?:the )?$").search(left, start)
    if link is None:
        return []
    cuts = [found.end() for found in pattern(r"\b{governor} ").finditer(left, start, link.start())]
    return [left[:cut] for cut in reversed(cuts[-4:]) if pattern("{described}").fullmatch(left, cut, link.start())]


class Simplifier:
    """Simplifies any stretch of one sentence."""

    def __init__(self, sentence: Sentence, text: str, lists: list[Listing], cast: Cast) -> None:
        self._sentence, self._text, self._lists, self._cast = sentence, text, lists, cast
        self._masks: list[tuple[int, int, str]] | None = None

    def before(self, found: Listing) -> str:
        return self.between(self._sentence.focus or self._sentence.start, found.start)

    def after(self, found: Listing) -> str:
        return self.between(found.end, self._sentence.end)

    def between(self, start: int, end: int) -> str:
        if self._masks is None:
            self._masks = self._masked()
        pieces = []
        for low, high, mask in self._masks:
            if start <= low and high <= end:
                pieces += [self._text[start:low], mask]
                start = high
        return simplified("".join(pieces) + self._text[start:end])

    def _is_ours(self, name: Name) -> bool:
        cast = self._cast
        return cast.is_ours(name) or cast.is_kin(name) or cast.speaks_as_unit(name, self._text)

    def _mask(self, found: Listing) -> str:
        if all(map(self._cast.is_our_product, found.names)):
            return "our product"
        return "we" if all(map(self._is_ours, found.names)) else "§"

    def _masked(self) -> list[tuple[int, int, str]]:
        """A subsidiary or segment speaks for the filer, so it is "we" too."""
        masks = [
            (found.start, found.end, self._mask(found))
            for found in self._lists
            if found.grade >= Grade.LIKELY or self._cast.is_kin(found.names[0])
        ]
        for name in self._sentence.names:
            if self._cast.is_us(name.text) and not any(found.start <= name.start < found.end for found in self._lists):
                masks.append((name.start, name.end, "we"))
        return sorted(masks)

"""The passages behind a relationship answer, packed so that a short read covers every leg."""

from collections.abc import Container, Iterable

from filingraph.kg.model import Rel
from filingraph.retrieval.results import Finding, Leg
from filingraph.retrieval.search.candidates import Candidate

WHOLE_WORDS = 700  # passages that come to more than this together are cut to their quotes

# The graph holds only some of a company's products and markets, so ranked passages keep most of the places.
_SAMPLED = frozenset({Rel.PRODUCES, Rel.OPERATES_IN, Rel.SERVES})
MOST_SAMPLED = 2


class Evidence:
    """Up to `most` passages of `docs`. Those that state the most legs in the fewest words come first."""

    def __init__(self, findings: Iterable[Finding], docs: Container[str], most: int) -> None:
        cited: dict[str, dict[str, Leg]] = {}
        for leg in (leg for finding in findings for leg in finding.legs):
            if leg.citation.passage and leg.citation.doc in docs:
                cited.setdefault(leg.citation.passage, {})[leg.text] = leg
        self._cited = cited
        self.conclusive = any(leg.type not in _SAMPLED for legs in cited.values() for leg in legs.values())
        ids = sorted(cited, key=lambda id: sum(map(len, _quotes(cited[id]))) / len(cited[id]))
        self.ids = ids[: most if self.conclusive else min(most, MOST_SAMPLED)]
        self.docs = [id.rpartition("#")[0] for id in self.ids]

    def among(self, fetched: Iterable[Candidate]) -> list[Candidate]:
        """Those passages, in order, each with the relationships that it states."""
        passages = {candidate.passage["id"]: candidate.passage for candidate in fetched}
        chosen = [passages[id] for id in self.ids if id in passages]
        trim = sum(passage["text"].count(" ") for passage in chosen) > WHOLE_WORDS
        found = []
        for passage in chosen:
            legs, whole = self._cited[passage["id"]], passage["text"]
            why = "; ".join([*legs][:3]) + (f"; and {len(legs) - 3} more" if len(legs) > 3 else "")
            text = (trim and _excerpt(whole, _quotes(legs))) or whole
            found.append(Candidate(passage | {"text": text}, why=why, trimmed=text != whole))
        return found


def _quotes(legs: dict[str, Leg]) -> set[str]:
    return {text for leg in legs.values() for text in (leg.citation.lead_in, leg.citation.quote) if text}


def _excerpt(text: str, quotes: set[str]) -> str:
    """The quoted parts of a text, in order, with an ellipsis where words are left out between them."""
    excerpt, reached = "", 0
    for start, end in sorted((text.find(quote), text.find(quote) + len(quote)) for quote in quotes if quote in text):
        gap = text[reached:start]
        if excerpt:
            excerpt += " … " if gap.strip() else gap
        excerpt += text[max(start, reached) : end]
        reached = max(reached, end)
    return excerpt

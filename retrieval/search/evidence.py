"""The passages behind a relationship answer, packed so that a short read covers every leg."""

from filingraph.kg.model import Rel
from filingraph.kg.store import Store
from filingraph.retrieval.results import Answer, Leg
from filingraph.retrieval.search.candidates import Candidate, by_id

WHOLE_WORDS = 700  # passages that come to more than this together are cut to their quotes

# The graph holds only some of a company's products and markets, so ranked passages keep most of the places.
_SAMPLED = frozenset({Rel.PRODUCES, Rel.OPERATES_IN, Rel.SERVES})
MOST_SAMPLED = 2


def behind(store: Store, answer: Answer, most: int) -> list[Candidate]:
    """A candidate for each cited passage. Those that state the most legs in the fewest words come first."""
    cited: dict[str, dict[str, Leg]] = {}
    for leg in (leg for finding in answer.findings or answer.older for leg in finding.legs):
        if leg.citation.passage:
            cited.setdefault(leg.citation.passage, {})[leg.text] = leg
    if all(leg.type in _SAMPLED for legs in cited.values() for leg in legs.values()):
        most = min(most, MOST_SAMPLED)
    ids = sorted(cited, key=lambda id: len(" ".join(_quotes(cited[id])).split()) / len(cited[id]))[:most]
    found = {candidate.passage["id"]: candidate for candidate in by_id(store, ids)} if ids else {}
    trim = sum(len(candidate.passage["text"].split()) for candidate in found.values()) > WHOLE_WORDS
    for id, candidate in found.items():
        legs = list(cited[id])
        candidate.why = "; ".join(legs[:3]) + (f"; and {len(legs) - 3} more" if len(legs) > 3 else "")
        if trim:
            whole = candidate.passage["text"]
            candidate.passage["text"] = _excerpt(whole, _quotes(cited[id])) or whole
            candidate.trimmed = candidate.passage["text"] != whole
    return [found[id] for id in ids if id in found]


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

"""Orders candidates, and keeps the top of the list free of repeats."""

from collections.abc import Iterable, Mapping

from filingraph.kg.model import Section
from filingraph.retrieval.search import subjects
from filingraph.retrieval.search.candidates import Candidate
from filingraph.retrieval.search.query import Query

# A score is a cosine, plus these.
TEXT = 0.25  # for the best full-text match; others get their share of it
REPORT = 0.5  # times how well the document fits the period
SECTION = 0.05  # where the subject is usually discussed
ASIDE = -0.06  # a section that touches on everything, or on nothing, and was not asked for

_ASIDES = frozenset({Section.RISK_FACTORS, Section.EXHIBITS, Section.SIGNATURES, Section.COVER})
_PAGE_LENGTH = 4  # passages, in a document that has no pages


def fuse(candidates: list[Candidate]) -> list[Candidate]:
    """Scores by cosine and full text. A passage with no vector gets a middling cosine."""
    cosines = sorted(c.cosine for c in candidates if c.cosine is not None)
    middling = cosines[len(cosines) // 2] if cosines else 0.0
    best = max((c.bm25 for c in candidates), default=0.0) or 1.0
    for c in candidates:
        c.score = (middling if c.cosine is None else c.cosine) + TEXT * c.bm25 / best
        c.why = "full text" if c.cosine is None else "vectors and full text" if c.bm25 else "vectors"
    return candidates


def favour(candidates: list[Candidate], query: Query, fits: Mapping[str, float]) -> list[Candidate]:
    """Adds what the graph knows: which document and section should hold the answer."""
    wanted = query.sections
    if subjects.RISK in query.terms:
        wanted = {Section.RISK_FACTORS.value}
    for c in candidates:
        section = c.passage["section"]
        c.score += REPORT * (fits.get(c.passage["doc"], 1.0) - 1)
        c.score += SECTION if section in wanted else ASIDE if section in _ASIDES else 0.0
    return candidates


def by_score(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda c: (-c.score, c.passage["id"]))


def varied(first: list[Candidate], ranked: list[Candidate], k: int) -> list[Candidate]:
    """`first`, then the best of each further page. Other passages of those pages fill what room is left."""
    chosen, later = list(first), []
    pages = {_page(c) for c in first}
    texts = {c.passage["text"] for c in first} | {c.passage["id"] for c in first}
    for c in ranked:
        if texts.isdisjoint((c.passage["id"], c.passage["text"])):
            (later if _page(c) in pages else chosen).append(c)
            pages.add(_page(c))
            texts |= {c.passage["id"], c.passage["text"]}
    return (chosen + later)[:k]


def _page(candidate: Candidate) -> tuple[str, int, int]:
    passage = candidate.passage
    page = passage["page"] or 1
    return passage["doc"], page, passage["seq"] // _PAGE_LENGTH if page == 1 else 0

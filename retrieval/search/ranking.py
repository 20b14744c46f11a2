"""Orders candidates, and keeps the top of the list free of repeats."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby

from filingraph.kg.model import Section
from filingraph.retrieval.search import subjects
from filingraph.retrieval.search.candidates import Candidate
from filingraph.retrieval.search.query import Query, singular, words_of

# A score is a cosine, plus these.
TEXT = 0.25  # for the best full-text match; others get their share of it
REPORT = 0.5  # times how well the document fits the period
SECTION = 0.05  # where the subject is usually discussed
ASIDE = -0.06  # risk factors, which touch on everything, where they were not asked for
BOILERPLATE = -0.15  # a cover, an exhibit list or signatures, likewise
HEADING = 0.08  # times the share of its heading's words that are in the query
PHRASE = 0.05  # two of the question's words side by side
SPEAKER = 0.25  # said by the person who is asked about
LEADING = 0.08  # the first of a section's candidates, which speaks of the whole company; later ones get less

_BOILERPLATE_SECTIONS = (Section.COVER, Section.EXHIBITS, Section.SIGNATURES)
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
    """Adds what the graph knows: which document, section and heading should hold the answer."""
    wanted = {Section.RISK_FACTORS.value} if subjects.RISK in query.terms else query.sections
    words = set(map(singular, (*query.words, *query.added)))
    for c in candidates:
        section, text = c.passage["section"], c.passage["text"].lower()
        heading = _telling(c.passage["heading"] or "")
        c.score += REPORT * (fits.get(c.passage["doc"], 1.0) - 1)
        c.score += SECTION if section in wanted else _aside(c)
        c.score += HEADING * sum(word in words for word in heading) / max(len(heading), 2)
        c.score += SPEAKER * bool(query.speaker and query.speaker.intersection(words_of(c.passage["speaker"] or "")))
        c.score += PHRASE * any(phrase in text for phrase in query.phrases)
    if query.whole_company:
        _favour_leading([c for c in candidates if c.passage["section"] in wanted])
    return candidates


@lru_cache(4096)
def _telling(heading: str) -> list[str]:
    return [singular(word) for word in words_of(heading) if word not in subjects.FRAMING]


def _aside(candidate: Candidate) -> float:
    section = candidate.passage["section"]
    if section in _BOILERPLATE_SECTIONS:  # what was worth a vector there is a report's text
        return BOILERPLATE if candidate.cosine is None else ASIDE
    return ASIDE if section == Section.RISK_FACTORS else 0.0


def _favour_leading(candidates: list[Candidate]) -> None:
    """Reports describe the whole company first, and then each segment in the same words."""
    places = sorted((c.passage["doc"], c.passage["seq"], index) for index, c in enumerate(candidates))
    for _, group in groupby(places, lambda place: place[0]):
        its = [candidates[index] for *_, index in group]
        for rank, c in enumerate(its):
            c.score += LEADING * (0.5 - rank / len(its))


def by_score(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda c: (-c.score, c.passage["id"]))


def varied(first: list[Candidate], ranked: list[Candidate], k: int) -> list[Candidate]:
    """`first`, then the best of each further page. Other passages of those pages fill what room is left."""
    chosen = list(first)
    later: list[Candidate] = []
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

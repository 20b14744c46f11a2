"""The pages of the financial statements that a question needs."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from filingraph.retrieval.search.candidates import Candidate
from filingraph.retrieval.search.finance import STATEMENT_NAMES
from filingraph.retrieval.search.query import Query, singular, words_of

MOST_TRIED = 3  # documents of one company: an amendment has no statements, and a report's may be in an exhibit


def reports_to_try(companies: Iterable[Mapping[str, float]]) -> list[str]:
    return [doc for fits in companies for doc in [*fits][:MOST_TRIED]]


def statement_pages(query: Query, companies: Iterable[Mapping[str, float]], found: list[Candidate]) -> list[Candidate]:
    """From each company's best-fitting report that has them. A statement's further pages come after the others."""
    wanted = set(map(singular, (*query.words, *query.added)))
    first: list[Candidate] = []
    further: list[Candidate] = []
    for fits in companies:
        for name in query.statements:
            pages = next(filter(None, (_pages(found, doc, name) for doc in reports_to_try([fits]))), [])
            if len(pages) > 1:
                pages.sort(key=lambda c: -len(wanted.intersection(map(singular, words_of(c.passage["text"])))))
            first += pages[:1]
            further += pages[1:]
    return first + further


def _pages(found: list[Candidate], doc: str, name: str) -> list[Candidate]:
    """One candidate for each page, since half a statement is of little use."""
    passages = [c.passage for c in found if c.passage["doc"] == doc and c.passage["statement"] == name]
    pages = []
    for _, group in groupby(sorted(passages, key=lambda passage: passage["seq"]), lambda passage: passage["page"]):
        parts = list(group)
        text = "\n".join(part["text"] for part in parts)
        pages.append(Candidate(parts[0] | {"text": text}, why=STATEMENT_NAMES[name]))
    return pages

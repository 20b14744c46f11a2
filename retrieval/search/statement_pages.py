"""The pages of the financial statements that a question needs."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby

from filingraph.retrieval.search.candidates import Candidate
from filingraph.retrieval.search.finance import STATEMENT_NAMES
from filingraph.retrieval.search.query import Query, singular, words_of

MOST_TRIED = 3  # documents of one company


def whole_pages(passages: list[Candidate]) -> list[Candidate]:
    """One candidate for each page of each statement, since half a statement is of little use."""
    pages = []
    for _, group in groupby(passages, lambda c: (c.passage["statement"], c.passage["page"])):
        parts = [candidate.passage for candidate in group]
        pages.append(Candidate(parts[0] | {"text": "\n".join(part["text"] for part in parts)}))
    return pages


def statement_pages(
    query: Query, companies: Iterable[Mapping[str, float]], pages_of: Callable[[str], list[Candidate]]
) -> list[Candidate]:
    """From each company's best-fitting report that has them. A statement's further pages come after the others."""
    wanted = set(map(singular, (*query.words, *query.added)))
    first: list[Candidate] = []
    further: list[Candidate] = []
    for fits in companies:
        for name in query.statements:
            in_reports = ([c for c in pages_of(doc) if c.passage["statement"] == name] for doc in [*fits][:MOST_TRIED])
            pages = [Candidate(c.passage, why=STATEMENT_NAMES[name]) for c in next(filter(None, in_reports), [])]
            if len(pages) > 1:
                pages.sort(key=lambda c: -len(wanted.intersection(map(singular, words_of(c.passage["text"])))))
            first += pages[:1]
            further += pages[1:]
    return first + further

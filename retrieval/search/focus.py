"""The documents that a question is about, read from the companies, periods and forms that it names."""

import re
from dataclasses import dataclass, replace

from filingraph.kg.names import company_key, words
from filingraph.retrieval.results import Mention, Understanding
from filingraph.retrieval.search import reports, subjects
from filingraph.retrieval.search.library import Library, Shelf
from filingraph.retrieval.search.query import Query, blanked, read_query

# A company after one of these is the subject of other filers' words: "what does Acme say about Borealis".
_SPOKEN_OF = re.compile(r"\b(?:(?:say|says|said|disclose|write)s? about|mention(?:s|ed|ing)?(?: of)?)\s+$", re.I)
_SPEAKER = re.compile(r"\b(?:did|does) ((?!the )\w+(?: \w+)?) say\b", re.I)
_CALL = re.compile(r"\b(?:earnings|conference) calls?\b|\btranscripts?\b", re.I)
_LATEST_QUARTER = re.compile(r"\b(?:last|latest|this|past|recent) quarter\b", re.I)


@dataclass(frozen=True)
class Focus:
    query: Query
    fits: dict[str, float]  # the documents to search and how well each fits; none means all
    companies: list[dict[str, float]]  # the same, company by company


def focus_of(understanding: Understanding, library: Library, shelf: Shelf) -> Focus:
    question, periods, forms = understanding.question, understanding.periods, understanding.forms
    own = [
        (mention, its)
        for mention in understanding.mentions
        if not _SPOKEN_OF.search(question[: mention.start])
        and (its := [shelf.filings[doc] for doc in _documents(mention, library) if doc in shelf.filings])
    ]
    scoped = [mention for mention, _ in own]
    query = _query(blanked(question, scoped), [m for m in understanding.mentions if m not in scoped], forms)
    groups = list({its[0]["id"]: its for _, its in own}.values())
    fits: dict[str, float] = {}
    if not groups:
        # Beside a name with no filings, a period may be that of an event which any report tells of.
        fits, sole = shelf.covering(() if understanding.companies else tuple(periods), tuple(forms))
        groups = [sole] if sole else []
    when = reports.When(
        periods, reports.days_in(question), subjects.OUTLOOK in query.terms, bool(_LATEST_QUARTER.search(question))
    )
    companies = [reports.weigh(its, when, forms) for its in groups]
    return Focus(query, {doc: fit for company in companies for doc, fit in company.items()} or fits, companies)


def _query(question: str, others: list[Mention], forms: list[str]) -> Query:
    """With the full names of the parties that it speaks of, and the speaker of a call set apart."""
    speaker = _SPEAKER.search(question) if "TRANSCRIPT" in forms else None
    if speaker:
        question = question.replace(speaker[0], " ")
    query = read_query(_CALL.sub(" ", question))
    names = (word for mention in others for entity in mention.entities[:1] for word in company_key(entity.name).split())
    added = tuple(dict.fromkeys((*query.added, *(word for word in names if word not in query.words))))
    return replace(query, added=added, speaker=frozenset(words(speaker[1])) if speaker else frozenset())


def _documents(mention: Mention, library: Library) -> list[str]:
    """Its filings, and the documents with no filer that open with its name."""
    filed = [filing["id"] for entity in mention.entities for filing in library.catalogue.filings(entity.id)]
    names = [entity.name for entity in mention.entities if entity.kind == "Company"]
    keys = sorted({company_key(name) for name in (names if mention.entities else [mention.text])} - {""})
    return filed + [doc for key in keys for doc in library.opening_with(key)]

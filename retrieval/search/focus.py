"""The documents that a question is about, read from the companies, periods and forms that it names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from filingraph.kg.names import company_key, words
from filingraph.retrieval.catalogue import Catalogue
from filingraph.retrieval.results import Mention, Understanding
from filingraph.retrieval.search import reports, subjects
from filingraph.retrieval.search.query import Query, blanked, read_query
from filingraph.retrieval.search.reports import Filing

# A company after one of these is the subject of other filers' words: "what does Acme say about Borealis".
_SPOKEN_OF = re.compile(r"\b(?:(?:say|says|said|disclose|write)s? about|mention(?:s|ed|ing)?(?: of)?)\s+$", re.I)


@dataclass(frozen=True)
class Focus:
    query: Query
    fits: dict[str, float]  # the documents to search and how well each fits; none means all
    companies: list[dict[str, float]]  # the same, company by company


def focus_of(
    understanding: Understanding,
    catalogue: Catalogue,
    allowed: Mapping[str, Filing],
    openings: Mapping[str, str],
) -> Focus:
    """`openings` gives the first words of the documents that do not say whose they are."""
    question, periods, forms = understanding.question, understanding.periods, understanding.forms
    own = [
        (mention, its)
        for mention in understanding.mentions
        if not _SPOKEN_OF.search(question[: mention.start])
        and (its := [allowed[doc] for doc in _documents(mention, catalogue, openings) if doc in allowed])
    ]
    query = read_query(blanked(question, (mention for mention, _ in own)))
    groups = list({its[0]["id"]: its for _, its in own}.values())
    fits: dict[str, float] = {}
    if not groups:
        if not understanding.mentions:
            fits = reports.covering(allowed.values(), periods, forms)
        pool = [allowed[doc] for doc in fits or allowed]
        if all(filing["filer"] == pool[0]["filer"] for filing in pool):  # there is only one company to mean
            groups = [pool]
    days, ahead = reports.days_in(question), subjects.OUTLOOK in query.terms
    companies = [reports.weigh(its, periods, days, forms, ahead) for its in groups]
    return Focus(query, {doc: fit for company in companies for doc, fit in company.items()} or fits, companies)


def _documents(mention: Mention, catalogue: Catalogue, openings: Mapping[str, str]) -> list[str]:
    """Its filings, and the documents with no filer that open with its name."""
    filed = [filing["id"] for entity in mention.entities for filing in catalogue.filings(entity.id)]
    names = [entity.name for entity in mention.entities if entity.kind == "Company"]
    keys = {company_key(name) for name in (names if mention.entities else [mention.text])} - {""}
    return filed + [doc for doc, opening in openings.items() if any(f" {key} " in opening for key in keys)]


def opening_words(text: str) -> str:
    return f" {' '.join(word for word in words(text) if word not in ('the', 'and'))} "

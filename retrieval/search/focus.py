"""The documents that a question is about, read from the companies, periods and forms that it names."""

import re
from dataclasses import dataclass, replace

from filingraph.kg.model import Kind
from filingraph.kg.names import company_key, words
from filingraph.retrieval.catalogue import Filing
from filingraph.retrieval.legs import other_end
from filingraph.retrieval.plan import Relation
from filingraph.retrieval.results import Mention, Understanding
from filingraph.retrieval.search import reports, subjects
from filingraph.retrieval.search.library import Library, Shelf
from filingraph.retrieval.search.query import Query, blanked, read_query

# A company after one of these is the subject of other filers' words: "what does Acme say about Borealis".
_SPOKEN_OF = re.compile(r"\b(?:(?:say|says|said|disclose|write)s? about|mention(?:s|ed|ing)?(?: of)?)\s+$", re.I)
_SPEAKER = re.compile(r"\b(?:did|does) (?:the )?(\w+(?: \w+)?) (?:say|tell)\b", re.I)
_CALL = re.compile(r"\b(?:(?:earnings|conference) calls?|transcripts?|call(?=\W*$| with\b| in\b))\b", re.I)
_OWNERS = {Kind.COMPANY.value: Relation.PARENTS, Kind.PRODUCT.value: Relation.MAKERS}
_TITLES = {"ceo": "chief executive", "cfo": "chief financial", "coo": "chief operating"}
_LATEST_QUARTER = re.compile(r"\b(?:last|latest|this|past|recent) quarter\b", re.I)


@dataclass(frozen=True)
class Focus:
    query: Query
    fits: dict[str, float]  # the documents to search and how well each fits; none means all
    companies: list[dict[str, float]]  # the same, company by company


def focus_of(understanding: Understanding, library: Library, shelf: Shelf) -> Focus:
    question, periods = understanding.question, understanding.periods
    forms = [*understanding.forms, *(["TRANSCRIPT"] if _CALL.search(question) else [])]
    named = [mention for mention in understanding.mentions if not _SPOKEN_OF.search(question[: mention.start])]

    def shelved(docs: list[str]) -> list[Filing]:
        return [shelf.filings[doc] for doc in docs if doc in shelf.filings]

    own = [(mention, its) for mention in named if (its := shelved(_documents(mention, library, forms)))]
    scoped = [mention for mention, _ in own]
    if not own and not understanding.plan:
        own = [(mention, its) for mention in named if (its := shelved(_owners_documents(mention, library)))]
        scoped = [m for m, its in own if _letters(its[0]["filer_name"]).startswith(_letters(m.text))]
    groups = list({its[0]["id"]: its for _, its in own}.values())
    fits: dict[str, float] = {}
    if not groups:
        # Beside a name with no filings, a period may be that of an event which any report tells of.
        fits, sole = shelf.covering(() if understanding.companies else tuple(periods), tuple(forms))
        groups = [sole] if sole else []
    rest = _CALL.sub(" ", blanked(question, scoped))
    speaker = _SPEAKER.search(question) if "TRANSCRIPT" in forms else None
    query = read_query(rest.replace(speaker[0], " ") if speaker else rest)
    query = _naming(query, [mention for mention in understanding.mentions if mention not in scoped])
    if speaker:
        query = replace(query, speaker=_speaker(speaker[1], [its[0]["filer"] for its in groups], library))
    when = reports.When(
        periods,
        reports.days_in(question),
        reports.months_in(question),
        subjects.OUTLOOK in query.terms,
        bool(_LATEST_QUARTER.search(question)),
    )
    companies = [reports.weigh(its, when, forms) for its in groups]
    return Focus(query, {doc: fit for company in companies for doc, fit in company.items()} or fits, companies)


def _naming(query: Query, others: list[Mention]) -> Query:
    """With the full names of the parties that it speaks of."""
    names = (word for mention in others for entity in mention.entities[:1] for word in company_key(entity.name).split())
    return replace(query, added=tuple(dict.fromkeys((*query.added, *(w for w in names if w not in query.words)))))


def _speaker(written: str, filers: list[str | None], library: Library) -> frozenset[str]:
    """The words of a name, or the surnames of those who hold a title."""
    if title := _TITLES.get(written.lower()):
        officers = library.retriever.hop([filer for filer in filers if filer], Relation.OFFICERS)
        return frozenset(words(leg.subject.name)[-1] for leg in officers if title in leg.detail.lower())
    return frozenset(words(written))


def _documents(mention: Mention, library: Library, forms: list[str]) -> list[str]:
    """Its filings, and the documents with no filer that open with its name. A speaker's calls are their company's."""
    filers = [entity.id for entity in mention.entities]
    if "TRANSCRIPT" in forms and (people := [entity.id for entity in mention.entities if entity.kind == Kind.PERSON]):
        filers = [leg.object.id for leg in library.retriever.hop(people, Relation.EMPLOYERS)]
    filed = [filing["id"] for filer in filers for filing in library.catalogue.filings(filer)]
    names = [entity.name for entity in mention.entities if entity.kind == "Company"]
    keys = sorted({company_key(name) for name in (names if mention.entities else [mention.text])} - {""})
    return filed + [doc for key in keys for doc in library.opening_with(key)]


def _owners_documents(mention: Mention, library: Library) -> list[str]:
    """A subsidiary or a brand files nothing, and its owner's reports tell of it."""
    if len(mention.entities) != 1 or mention.text.islower():
        return []
    [entity] = mention.entities
    relation = _OWNERS.get(entity.kind)
    owners = [other_end(leg, entity.id).id for leg in library.retriever.hop([entity.id], relation)] if relation else []
    return [filing["id"] for owner in owners[:1] for filing in library.catalogue.filings(owner)]


def _letters(name: str) -> str:
    return company_key(name).replace(" ", "")

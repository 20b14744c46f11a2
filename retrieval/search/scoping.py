"""Turns a caller's `Scope` and a date into the documents and sections that a search may return."""

import re
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING

from filingraph.errors import InputError, NotFoundError
from filingraph.kg.documents import base_form
from filingraph.kg.model import Section
from filingraph.retrieval.catalogue import Catalogue, Filing, year_of
from filingraph.retrieval.search.finance import STATEMENT_NAMES
from filingraph.retrieval.search.reports import days_in, quarter_of
from filingraph.retrieval.search.types import Scope

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

SECTIONS = (*(section.value for section in Section), *STATEMENT_NAMES)

_PERIOD = re.compile(r"(?:q(?P<before>[1-4]))?(?:fy|fiscal)?(?P<year>\d{4})(?:q(?P<after>[1-4]))?")


def admitted(scope: Scope, as_of: date | None, retriever: "Retriever", catalogue: Catalogue) -> dict[str, Filing]:
    """By id, newest first for each company."""
    filers = dict.fromkeys(retriever.resolve(company).id for company in scope.companies)
    filings = [filing for filer in filers or [None] for filing in catalogue.filings(filer, as_of)]
    if scope.docs:
        known = {name for filing in catalogue.documents.values() for name in (filing["id"], filing["source"])}
        if missing := [doc for doc in scope.docs if doc not in known]:
            raise NotFoundError(f"No loaded document is called {missing[0]!r}. See `filingraph status`.")
        filings = [filing for filing in filings if filing["id"] in scope.docs or filing["source"] in scope.docs]
    if forms := {_plain(form) for form in scope.forms}:
        filings = [f for f in filings if {_plain(base_form(f["form"])), _plain(f["form"] or "")} & forms]
    if periods := [_period(period) for period in scope.periods]:
        filings = [filing for filing in filings if any(covers(filing) for covers in periods)]
    return {filing["id"]: filing for filing in filings}


def sections_of(scope: Scope) -> list[str] | None:
    by_letters = {_plain(section): section for section in SECTIONS}
    for section in scope.sections:
        if _plain(section) not in by_letters:
            raise InputError(f"There is no section {section!r}. Choose from: {', '.join(SECTIONS)}.")
    return [by_letters[_plain(section)] for section in scope.sections] or None


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _period(text: str) -> Callable[[Filing], bool]:
    if days := days_in(text):
        return lambda filing: filing.get("period") in days
    match = _PERIOD.fullmatch(_plain(text))
    if not match:
        raise InputError(f"{text!r} is not a period. Write it as FY2024, Q2 2024 or 2024-07-28.")
    year, quarter = int(match["year"]), int(match["before"] or match["after"] or 0)
    return lambda filing: year_of(filing) == year and quarter in (0, quarter_of(filing))

"""Turns a caller's `Scope` and a date into the documents and sections that a search may return."""

import re
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING

from filingraph.errors import InputError, NotFoundError
from filingraph.kg.documents import base_form
from filingraph.kg.model import Section
from filingraph.retrieval.catalogue import Filing, year_of
from filingraph.retrieval.search.finance import STATEMENT_NAMES
from filingraph.retrieval.search.reports import days_in, quarter_of
from filingraph.retrieval.search.types import Scope

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

SECTIONS = (*(section.value for section in Section), *STATEMENT_NAMES)

_PERIOD = re.compile(r"(?:q(?P<before>[1-4]))?(?:fy|fiscal)?(?P<year>\d{4})(?:q(?P<after>[1-4]))?")


def admits(scope: Scope, as_of: date | None, retriever: "Retriever") -> Callable[[Filing], bool] | None:
    """The test that a document has to pass, or None if every one does."""
    if not (scope.companies or scope.docs or scope.forms or scope.periods or as_of):
        return None
    filers = {retriever.resolve(company).id for company in scope.companies}
    forms = {_plain(form) for form in scope.forms}
    periods = [_period(period) for period in scope.periods]
    for doc in scope.docs:
        if not any(doc in (filing["id"], filing["source"]) for filing in retriever.filings()):
            raise NotFoundError(f"No loaded document is called {doc!r}. `filingraph status` says what is loaded.")
    day = as_of and as_of.isoformat()

    def admitted(filing: Filing) -> bool:
        return (
            (not day or (filing.get("filed") or "9") <= day)
            and (not filers or filing.get("filer") in filers)
            and (not scope.docs or filing["id"] in scope.docs or filing["source"] in scope.docs)
            and (not forms or _plain(base_form(filing["form"])) in forms or _plain(filing.get("form") or "") in forms)
            and (not periods or any(covers(filing) for covers in periods))
        )

    return admitted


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

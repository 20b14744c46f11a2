"""An analyst's corrections, by name. Each is a decision that outlives re-ingestion and can be undone."""

import getpass
from collections.abc import Iterable

from filingraph.app.browsing import Browser
from filingraph.errors import InputError, NotFoundError
from filingraph.kg import decisions
from filingraph.kg.model import Rel
from filingraph.kg.store import Row
from filingraph.retrieval.problems import AmbiguousNameError
from filingraph.retrieval.retriever import Retriever


class Corrections:
    """Parties are names, tickers or entity ids. Each change returns its decision, with the `id` that undoes it."""

    def __init__(self, retriever: Retriever, by: str | None = None) -> None:
        self._retriever = retriever
        self._store = retriever.store
        self._by = by

    @property
    def _author(self) -> str:
        return self._by or getpass.getuser()

    def _id(self, party: str) -> str:
        return self._retriever.resolve(party).id

    def proposals(self) -> list[Row]:
        """Pairs of entities that may be one. Nothing is merged on a guess."""
        return decisions.proposals(self._store)

    def listed(self) -> list[Row]:
        """The decisions in force, oldest first."""
        return decisions.listed(self._store)

    def merge(self, keep: str, other: str, *, note: str | None = None) -> Row:
        return decisions.merge(self._store, self._id(keep), self._id(other), by=self._author, note=note)

    def split(self, party: str, spelling: str, *, document: str | None = None, note: str | None = None) -> Row:
        """Make one of a party's spellings an entity of its own, everywhere or in the document with this id."""
        return decisions.split(self._store, self._id(party), spelling, by=self._author, document=document, note=note)

    def reject(self, subject: str, type: str, object: str, *, note: str | None = None) -> Row:
        """Take out an edge, by rejecting every loaded claim behind it."""
        kind = _type(type)
        found = Browser(self._retriever).claims(self._id(subject), kind, self._id(object))
        if not found:
            raise NotFoundError(f"No loaded document says that {subject} {kind} {object}. Check the direction.")
        return self.reject_claims([row["id"] for row in found], note=note)

    def reject_claims(self, ids: Iterable[str], *, note: str | None = None) -> Row:
        """Take out single claims, by the ids that answers and exports give."""
        return decisions.reject(self._store, ids, by=self._author, note=note)

    def add(self, subject: str, type: str, object: str, *, note: str) -> Row:
        """State a relationship, with the note as its evidence. A name that is not loaded becomes a new entity."""
        parties = [self._id_or_name(party) for party in (subject, object)]
        return decisions.add(self._store, _type(type), parties[0], parties[1], note, by=self._author)

    def _id_or_name(self, party: str) -> str:
        try:
            return self._id(party)
        except AmbiguousNameError:
            raise
        except NotFoundError:
            return party

    def undo(self, decision: str) -> Row:
        return decisions.undo(self._store, decision)


def _type(name: str) -> Rel:
    try:
        return Rel(name.strip().upper().replace("-", "_").replace(" ", "_"))
    except ValueError:
        raise InputError(f"There is no relationship {name!r}. Choose from {', '.join(Rel)}.") from None

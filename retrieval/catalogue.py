"""The names and documents of one generation of the graph, in memory."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import Any

from filingraph.cypher import statement
from filingraph.kg.model import Kind
from filingraph.kg.names import company_words, compatible, person_name
from filingraph.kg.store import Store
from filingraph.retrieval.results import Entity

Filing = dict[str, Any]  # a Filing node's properties
MARKET_DATA = frozenset({"PRICES", "CONSENSUS"})

FILERS_AHEAD = 300
MOST_NAMESAKES = 5  # a name that more records share is a common one, and not one busy director's


def entity_of(properties: dict[str, Any], mention: str = "") -> Entity:
    return Entity(mention=mention, **{key: value for key, value in properties.items() if value is not None})


class Catalogue:
    """Holds only ids and normalised names. The rest of an entity is fetched when it is first asked for."""

    def __init__(self, store: Store, generation: str) -> None:
        self.store = store
        self.generation = generation
        self._entities: dict[str, Entity] = {}
        self._openings: dict[tuple[str, int], dict[str, list[str]]] = {}
        [row] = store.read(statement("retrieval/catalogue", "names"))
        self.kinds: dict[str, str] = dict(zip(row["ids"], row["kinds"], strict=True))
        self.by_key: dict[str, list[str]] = defaultdict(list)
        self.by_ticker: dict[str, list[str]] = defaultdict(list)
        self._keys_of: dict[str, list[str]] = dict(zip(row["ids"], row["keys"], strict=True))
        self._namesakes: dict[str, list[str]] = {}
        for entity, keys, tickers in zip(row["ids"], row["keys"], row["tickers"], strict=True):
            for key in keys:
                self.by_key[key].append(entity)
            for ticker in tickers:
                self.by_ticker[ticker.upper()].append(entity)

    @cached_property
    def keys(self) -> list[str]:
        return sorted(self.by_key)

    @cached_property
    def by_letters(self) -> dict[str, list[str]]:
        """Keys without their spaces, so that "supermicro" finds "super micro"."""
        found: dict[str, list[str]] = defaultdict(list)
        for key, entities in self.by_key.items():
            found[key.replace(" ", "")] += entities
        return found

    @cached_property
    def by_last_word(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for key, entities in self.by_key.items():
            found[key.rpartition(" ")[2]] += entities
        return found

    @cached_property
    def by_initials(self) -> dict[str, list[str]]:
        """Filers by the first letter, and by the first two, of each word of their names."""
        found: dict[str, list[str]] = defaultdict(list)
        for filer, name in {filing["filer"]: filing["filer_name"] for filing in self.documents.values()}.items():
            if len(parts := company_words(name or "")[0]) > 1:
                for size in (1, 2):
                    found["".join(part[:size] for part in parts)].append(filer)
        return found

    def starting(self, prefix: str) -> list[str]:
        """The keys that begin with these characters."""
        return self.keys[bisect_left(self.keys, prefix) : bisect_left(self.keys, prefix + "\U0010ffff")]

    @cached_property
    def _letters(self) -> list[str]:
        return sorted(self.by_letters)

    def begins_a_name(self, key: str) -> bool:
        letters = key.replace(" ", "")
        place = bisect_left(self._letters, letters)
        return place < len(self._letters) and self._letters[place].startswith(letters)

    def openings(self, initial: str, length: int) -> dict[str, list[str]]:
        """The entities whose keys have this initial, by the whole key and by its first `length` words."""
        if (initial, length) not in self._openings:
            found: dict[str, list[str]] = defaultdict(list)
            for key in self.starting(initial):
                for opening in {key, " ".join(key.split()[:length])}:
                    found[opening] += self.by_key[key]
            self._openings[initial, length] = dict(sorted(found.items()))
        return self._openings[initial, length]

    def entities(self, ids: Iterable[str]) -> list[Entity]:
        wanted = list(dict.fromkeys(ids))
        if missing := [entity for entity in wanted if entity not in self._entities]:
            if not self._entities:  # most questions name a filer, so they come along on the first trip
                missing += list({filing["filer"]: None for filing in self.documents.values()})[:FILERS_AHEAD]
            for row in self.store.read(statement("retrieval/catalogue", "entities"), ids=missing):
                self._entities[row["entity"]["id"]] = entity_of(row["entity"])
        return [self._entities[entity] for entity in wanted if entity in self._entities]

    def entity(self, id: str) -> Entity | None:
        return next(iter(self.entities([id])), None)

    def namesakes(self, id: str) -> list[str]:
        """The other records that may be this person: filings that share no company cannot tie two seats together.

        There are none where the name is common, or fits people who are known to differ.
        """
        if self.kinds.get(id) != Kind.PERSON or not self._keys_of[id]:
            return []
        if id not in self._namesakes:
            alike = self._alike(id)
            closed = 1 < len(alike) <= MOST_NAMESAKES and all(self._alike(other) == alike for other in alike)
            one = closed and sum(map(_has_cik, alike)) <= 1
            self._namesakes[id] = sorted(alike - {id}) if one else []
        return self._namesakes[id]

    def _alike(self, person: str) -> set[str]:
        name = max(self._keys_of[person], key=len)
        others = (e for e in self.by_last_word[name.rpartition(" ")[2]] if self.kinds[e] == Kind.PERSON)
        alike = {person, *(other for other in others if compatible(name, max(self._keys_of[other], key=len)))}
        if len(alike) == 1:
            return alike
        suffixes = {entity.id: person_name(entity.name).suffix for entity in self.entities(alike)}  # keys have none
        return {other for other in alike if suffixes[other] == suffixes[person]}

    @cached_property
    def _portfolios(self) -> list[str]:
        return sorted(entity for entity, kind in self.kinds.items() if kind == Kind.PORTFOLIO)

    def portfolios(self) -> list[Entity]:
        return self.entities(self._portfolios)

    def is_mostly_a_customer(self, id: str) -> bool:
        """Whether far more filers say that they sell to this party than that they buy from it."""
        [row] = self.store.read(statement("retrieval/catalogue", "standing"), id=id)
        return bool(row["sellers"] > 2 * row["buyers"])

    @cached_property
    def documents(self) -> dict[str, Filing]:
        """By id, newest first."""
        [row] = self.store.read(statement("retrieval/catalogue", "filings"))
        return {filing["id"]: filing for filing in row["filings"]}

    @cached_property
    def _dates(self) -> tuple[list[str], list[str]]:
        """In order, the filing dates of the documents that have one, and the periods of the rest."""
        searched = [filing for filing in self.documents.values() if filing["form"] not in MARKET_DATA]
        undated = sorted(filing["period"] or "" for filing in searched if not filing["filed"])
        return sorted(filing["filed"] for filing in searched if filing["filed"]), undated

    def extent(self, as_of: date | None) -> tuple[int, str | None, int]:
        """How many documents a question sees, the date of the newest, and how many have no date to be seen by."""
        filed, undated = self._dates
        if not as_of:
            return len(filed) + len(undated), max([*filed[-1:], *undated[-1:], ""]) or None, 0
        seen = bisect_right(filed, as_of.isoformat())
        return seen, filed[seen - 1] if seen else None, len(undated)

    @cached_property
    def _by_filer(self) -> dict[str | None, list[Filing]]:
        found: dict[str | None, list[Filing]] = defaultdict(list)
        for filing in self.documents.values():
            found[filing["filer"]].append(filing)
        return found

    def filings(self, filer: str | None = None, as_of: date | None = None) -> list[Filing]:
        """Newest first. With `as_of`, only those known to have been filed by that day."""
        filings = self._by_filer.get(filer, []) if filer else list(self.documents.values())
        day = as_of and as_of.isoformat()
        return [filing for filing in filings if not day or (filing["filed"] and filing["filed"] <= day)]

    def annual_reports(self, filer: str, as_of: date | None = None) -> list[Filing]:
        """Newest first, without their exhibits and amendments."""
        return [f for f in self.filings(filer, as_of) if f["annual"] and not f["exhibit"] and "/A" not in f["form"]]


def _has_cik(person: str) -> bool:
    number = person.partition(":")[2]
    return number.isdigit() and len(number) <= 10


def year_of(filing: Filing) -> int | None:
    """The fiscal year or, for a document that has none, the year of its date."""
    return filing["fiscal_year"] or (int(filing["dated"][:4]) if filing["dated"] else None)

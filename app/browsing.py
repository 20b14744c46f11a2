"""Look-ups for showing the graph: where to start, and the text behind what is drawn."""

from collections import Counter

from pydantic import BaseModel

from filingraph.cypher import statement
from filingraph.errors import NotFoundError
from filingraph.kg import catalog
from filingraph.kg.model import Rel
from filingraph.kg.store import Row
from filingraph.kg.timeline import pair_key
from filingraph.retrieval.results import Citation, Entity
from filingraph.retrieval.retriever import Retriever

_HOLDINGS = ("13F", "HOLDINGS")


class PassageInContext(BaseModel):
    id: str
    text: str
    heading: str | None = None
    speaker: str | None = None
    citation: Citation  # where it stands; its quote is empty
    before: str | None  # the ids of the passages on either side
    after: str | None


class Browser:
    def __init__(self, retriever: Retriever) -> None:
        self._retriever = retriever
        self._store = retriever.store

    def filers(self, limit: int = 100) -> list[Entity]:
        """The companies with the most annual reports loaded, and among those the ones with the most claims."""
        reports, claims = Counter[str](), Counter[str]()
        for filing in catalog.filings(self._store):
            if (filer := filing.get("filer")) and not str(filing.get("form")).startswith(_HOLDINGS):
                reports[filer] += bool(filing["annual"])
                claims[filer] += filing["claims"]
        return self._entities(sorted(reports, key=lambda filer: (-reports[filer], -claims[filer], filer))[:limit])

    def portfolios(self) -> list[Entity]:
        """Portfolios, and the managers whose 13F is loaded."""
        found = self._entities([row["id"] for row in self._store.read(statement("app/parties", "portfolios"))])
        return sorted(found, key=lambda entity: (entity.kind != "Portfolio", entity.name))

    def _entities(self, ids: list[str]) -> list[Entity]:
        return [entity for entity in map(self._retriever.entity, ids) if entity]

    def passage(self, id: str) -> PassageInContext:
        found = catalog.passage(self._store, id)
        before, after = (
            f"{found['doc']}#{seq}" if 0 <= seq < found["filing"]["passages"] else None
            for seq in (found["seq"] - 1, found["seq"] + 1)
        )
        return PassageInContext(**found, citation=Citation.of(found["filing"], found, ""), before=before, after=after)

    def claims(self, subject: str, type: Rel, object: str) -> list[Row]:
        """The claims behind the edge between two entity ids, latest first."""
        pair = pair_key({"type": type.value, "subject": subject, "object": object})
        return self._store.read(statement("app/parties", "claims_of_pair"), pair=pair)

    def citation(self, subject: str, type: Rel, object: str, passage: str | None = None) -> Citation:
        """The quote behind an edge: the one in this passage, or else the latest."""
        for claim in self.claims(subject, type, object):
            if passage in (None, claim["passage"]):
                found = catalog.passage(self._store, claim["passage"])
                return Citation.of(found["filing"], found, claim["quote"], claim["lead_in"])
        raise NotFoundError("No loaded document states that relationship any more. Run the query again.")

"""One party at a time. A party is a name, a ticker or an entity id."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response

from filingraph.app.browsing import PassageInContext
from filingraph.app.web.routes.common import AnswerJson, Format, Graph, answer_response
from filingraph.kg.model import Rel
from filingraph.retrieval.plan import Relation
from filingraph.retrieval.results import Citation, Entity

router = APIRouter(tags=["explore"])


@router.get("/entities")
def entities(graph: Graph, text: str, limit: Annotated[int, Query(ge=1, le=100)] = 10) -> list[Entity]:
    """Complete a name or ticker."""
    return graph.find(text, limit=limit)


@router.get("/entity")
def entity(graph: Graph, party: str) -> Entity:
    """The one entity that a name means."""
    return graph.retriever.resolve(party)


@router.get("/filers")
def filers(graph: Graph, limit: Annotated[int, Query(ge=1, le=1000)] = 100) -> list[Entity]:
    """The companies with the most annual reports loaded."""
    return graph.browse.filers(limit)


@router.get("/portfolios")
def portfolios(graph: Graph) -> list[Entity]:
    """Portfolios, and the managers whose 13F is loaded."""
    return graph.browse.portfolios()


@router.get("/passage")
def passage(graph: Graph, id: str) -> PassageInContext:
    """The passage behind a citation."""
    return graph.browse.passage(id)


@router.get("/citation")
def citation(graph: Graph, subject: str, type: Rel, object: str, passage: str | None = None) -> Citation:
    """The quote behind an edge between two entity ids: the one in this passage, or else the latest."""
    return graph.browse.citation(subject, type, object, passage)


@router.get("/show", response_model=AnswerJson)
def show(graph: Graph, party: str, as_of: date | None = None, format: Format = "json") -> Response:
    """A profile, with what other filers say."""
    return answer_response(graph.show(party, as_of=as_of), format)


@router.get("/neighbours", response_model=AnswerJson)
def neighbours(
    graph: Graph, party: str, relation: Relation | None = None, as_of: date | None = None, format: Format = "json"
) -> Response:
    """The parties one step away."""
    return answer_response(graph.neighbours(party, relation=relation, as_of=as_of), format)


@router.get("/changes", response_model=AnswerJson)
def changes(
    graph: Graph,
    party: str,
    older: int | None = None,
    newer: int | None = None,
    as_of: date | None = None,
    format: Format = "json",
) -> Response:
    """What changed between two fiscal years: by default, the latest two."""
    return answer_response(graph.changes(party, older=older, newer=newer, as_of=as_of), format)


@router.get("/exposure", response_model=AnswerJson)
def exposure(
    graph: Graph,
    party: str,
    portfolio: str | None = None,
    hops: Annotated[int, Query(ge=1)] = 2,
    as_of: date | None = None,
    format: Format = "json",
) -> Response:
    """Who depends on a party, directly or through suppliers."""
    return answer_response(graph.exposure(party, portfolio=portfolio, hops=hops, as_of=as_of), format)


@router.get("/paths", response_model=AnswerJson)
def paths(graph: Graph, party: str, to: str, as_of: date | None = None, format: Format = "json") -> Response:
    """The shortest chains between two parties."""
    return answer_response(graph.paths(party, to, as_of=as_of), format)

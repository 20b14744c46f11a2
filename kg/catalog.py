"""What is in the graph."""

from typing import Any

from filingraph.cypher import statement
from filingraph.errors import NotFoundError
from filingraph.kg.model import Kind, Rel
from filingraph.kg.store import Row, Store

_DATES = dict.fromkeys(("period", "filed", "dated"), "STRING")
_ENTITY = {"id": "STRING", "name": "STRING", "names": "LIST"}
_SHARE = {"share": "FLOAT", "share_year": "INTEGER", "share_of": "STRING"}
_HOLDING = dict.fromkeys(("shares", "value", "weight", "percent"), "FLOAT")
_DETAILS: dict[str, dict[str, str]] = {
    Rel.SUPPLIES: _SHARE,
    Rel.ACQUIRED: {"status": "STRING"},
    Rel.OFFICER_OF: {"title": "STRING"},
    Rel.DIRECTOR_OF: {"title": "STRING"},
    Rel.SUBSIDIARY_OF: {"jurisdiction": "STRING"},
    Rel.HOLDS: _HOLDING,
}


def _typed(kind: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), kind)


_EDGE = {
    "current": "BOOLEAN",
    "claims": "INTEGER",
    "disclosed_by": "LIST",
    **_typed("STRING", "quote form period first_disclosed last_disclosed pair"),
}
_NODES = {
    **dict.fromkeys(map(str, Kind), _ENTITY),
    "Company": _ENTITY | {"cik": "INTEGER", "tickers": "LIST"} | _typed("BOOLEAN", "filer unnamed"),
    "Filing": _typed("STRING", "id filer filer_name source form exhibit accession")
    | _DATES
    | _typed("INTEGER", "fiscal_year fiscal_quarter")
    | {"annual": "BOOLEAN"},
    "Passage": _typed("STRING", "id doc text section item heading speaker statement") | _typed("INTEGER", "seq page"),
    "Claim": _typed("STRING", "id doc type subject object pair filer quote method form superseded title status")
    | _DATES
    | _SHARE
    | _typed("BOOLEAN", "current ended")
    | {"fiscal_year": "INTEGER"},
    "Earnings": _typed("STRING", "doc kind basis span start end filed currency")
    | _typed("INTEGER", "fiscal_year fiscal_quarter")
    | _typed("FLOAT", "revenue gross_margin operating_income net_income eps_diluted"),
    "PriceSeries": _typed("STRING", "doc ticker vendor basis") | _typed("LIST", "dates closes volumes"),
}
_PATTERNS = """
Company|Portfolio FILED Filing, Filing HAS_PASSAGE Passage, Passage MENTIONS Company|Person|Product|Industry,
Claim SUBJECT Company|Person|Product|Risk|Portfolio, Claim OBJECT Company|Product|Industry|Risk,
Claim STATED_IN Passage, Company REPORTED Earnings, Company HAS_PRICES PriceSeries, Company SUPPLIES Company,
Company COMPETES_WITH Company, Company PARTNERS_WITH Company, Company ACQUIRED Company, Company SUBSIDIARY_OF Company,
Person OFFICER_OF Company, Person DIRECTOR_OF Company, Company PRODUCES Product, Product SERVES Industry,
Company OPERATES_IN Industry, Company FACES Risk, Risk CONCERNS Company|Product|Industry,
Portfolio|Company|Person HOLDS Company
"""


def _read(store: Store, name: str, **parameters: Any) -> list[Row]:
    return store.read(statement("store/catalog", name), **parameters)


def schema(store: Store) -> dict[str, Any]:
    """The labels, types and properties that analysts query. The same for every graph, an empty one too."""
    patterns = [
        (start, kind, end)
        for starts, kind, ends in map(str.split, _PATTERNS.split(","))
        for start in starts.split("|")
        for end in ends.split("|")
    ]
    relationships = {kind: _EDGE | _DETAILS.get(kind, {}) if kind in set(Rel) else {} for _, kind, _ in patterns}
    return {"nodes": _NODES, "relationships": relationships, "patterns": patterns}


def filings(store: Store) -> list[Row]:
    return [row["filing"] for row in _read(store, "filings")]


def passage(store: Store, passage_id: str) -> Row:
    for row in _read(store, "passage", id=passage_id):
        return {**{k: v for k, v in row["passage"].items() if v is not None}, "filing": row["filing"]}
    raise NotFoundError(f"There is no passage {passage_id!r}. Its document may have been removed or loaded again.")


def status(store: Store) -> dict[str, Any]:
    forms = {row["form"]: row["documents"] for row in _read(store, "forms")}
    return {
        "documents": sum(forms.values()),
        **_read(store, "totals")[0],
        "embedder": store.state().get("embedder"),
        "entities": {row["name"]: row["count"] for row in _read(store, "entities", names=list(map(str, Kind)))},
        "relationships": {row["name"]: row["count"] for row in _read(store, "edges", names=list(map(str, Rel)))},
        "forms": forms,
        "unsectioned": [row["source"] for row in _read(store, "unsectioned")],
        "failed": _read(store, "failed"),
    }

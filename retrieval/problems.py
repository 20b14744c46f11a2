"""The three ways of having no answer to give: not loaded, ambiguous, and not understood."""

from collections.abc import Sequence

from filingraph.errors import NotFoundError
from filingraph.retrieval.names import Names
from filingraph.retrieval.results import Entity, Understanding


class AmbiguousNameError(NotFoundError):
    """A name could mean several entities."""

    def __init__(self, text: str, candidates: Sequence[Entity]) -> None:
        super().__init__(ambiguous(text, candidates))
        self.candidates = list(candidates)


def _labelled(entities: Sequence[Entity]) -> str:
    names = [entity.name for entity in entities]
    return "; ".join(
        entity.name
        + (f" ({entity.tickers[0]})" if entity.tickers else f" ({entity.id})" * (names.count(entity.name) > 1))
        for entity in entities
    )


def ambiguous(text: str, candidates: Sequence[Entity]) -> str:
    return f"“{text}” could mean: {_labelled(candidates)}. Ask again with the full name or the ticker."


def not_loaded(text: str, names: Names, ticker: str | None = None) -> str:
    listed = names.listed(text)
    ticker = ticker or (listed.tickers[0] if listed and listed.tickers else None)
    step = f"Load its filings with `filingraph ingest --ticker {ticker}`." if ticker else "Ingest filings that name it."
    similar = names.similar(text)
    alike = f" Loaded names that look alike, and were not assumed: {_labelled(similar)}." if similar else ""
    return f"Not loaded: no document in the graph names “{text}”. {step}{alike}"


def explain(found: Understanding, names: Names) -> str:
    """Why a question has no plan, and what to do about it."""
    if found.problem == "not_loaded":
        return " ".join(not_loaded(mention.text, names, mention.listed) for mention in found.unknown)
    if found.problem == "ambiguous":
        return " ".join(ambiguous(m.text, m.entities) for m in found.mentions if len(m.entities) > 1)
    if found.unplaced:
        unplaced = ", ".join(f"“{text}”" for text in dict.fromkeys(found.unplaced))
        rest = f" The rest reads as: {found.reading}" if found.reading else ""
        why = "and leaving that out would change the question"
        return f"Not understood: the plan has no place for {unplaced}, {why}.{rest}"
    return (
        "Not understood as a question about relationships. Ask about suppliers, customers, competitors, deals, "
        "officers, directors or holdings, or use `search` for passages."
    )

"""The check that every answer passes before it is sent, whoever wrote it."""

from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel

from filingraph.agent.check import numbers, relationships, wording
from filingraph.agent.check.statements import Claimed, statements
from filingraph.cypher import statement
from filingraph.kg import registry
from filingraph.kg.model import SYMMETRIC
from filingraph.kg.names import words
from filingraph.retrieval.plan import MAX_QUESTION
from filingraph.retrieval.reports.draft import Draft, Evidence

if TYPE_CHECKING:
    from filingraph.retrieval.retriever import Retriever

SHOWN = 160  # characters of a statement, in a problem's line


class Problem(BaseModel, frozen=True):
    """`stale`: the graph does not hold the evidence. `unsupported`: no evidence is cited that says so."""

    kind: Literal["stale", "unsupported", "wording"]
    statement: str
    reason: str

    def __str__(self) -> str:
        shown = self.statement if len(self.statement) <= SHOWN else f"{self.statement[:SHOWN]}…"
        return f"{self.reason}: {shown}"


def check(draft: Draft, retriever: "Retriever", as_of: date | None = None, *, reviewer: bool = False) -> list[Problem]:
    """All that is wrong with a draft. A `reviewer` may add remarks that hold no figure, quote or relationship."""
    problems = list(_stale(draft.evidence, retriever))
    for claimed in statements(draft):
        problems += list(_problems(claimed, draft, retriever, as_of, reviewer))[:1]
    return problems


def _problems(
    claimed: Claimed, draft: Draft, retriever: "Retriever", as_of: date | None, reviewer: bool
) -> Iterator[Problem]:
    def problem(kind: Literal["unsupported", "wording"], reason: str) -> Problem:
        return Problem(kind=kind, statement=claimed.text, reason=reason)

    if any(not 0 < number <= len(draft.evidence) for number in claimed.cites):
        yield problem("wording", "Cites evidence that was not retrieved")
        return
    evidence = [draft.evidence[number - 1] for number in claimed.cites]
    remark = reviewer and not evidence
    if not evidence and not remark:
        yield problem("unsupported", "Cites no evidence")
    if any(wording.misquoted(claimed, evidence)):
        yield problem("wording", "The quote does not stand in the cited source")
    for number in numbers.unsupported(claimed.words, evidence):
        yield problem("wording", f"{number} is not in the cited evidence, nor computed from it")
    for missing in _not_in_graph(claimed.words, evidence, retriever, as_of):
        yield problem("wording", f"The graph does not hold {missing}")
    if remark:
        return
    for name in wording.unknown_names(claimed, evidence, lambda word: _is_name(word, retriever)):
        yield problem("unsupported", f"The cited evidence does not mention {name}")
    if wording.claims_cause(claimed):
        yield problem("wording", "Gives a cause of a price move as proven")
    if new := wording.unsupported_words(claimed, evidence):
        yield problem("unsupported", f"The cited evidence does not say this ({', '.join(new[:4])})")


def _is_name(word: str, retriever: "Retriever") -> bool:
    """Whether a word is a listed company's name, or the first of a loaded party's."""
    parties = (entity for entity in retriever.find(word) if entity.kind in ("Company", "Person"))
    return bool(registry.by_name(word)) or any(words(party.name)[:1] == words(word) for party in parties)


def _stale(evidence: list[Evidence], retriever: "Retriever") -> Iterator[Problem]:
    """One query holds every quote against its passage, and every leg against its claim."""
    items = [
        {
            "index": index,
            "passage": item.citation.passage,
            "quote": item.citation.quote,
            "claim": leg and leg.claim,
            "type": leg and leg.type,
            "share": leg and leg.details.get("share"),
            "pair": leg and [leg.subject.id, leg.object.id],
        }
        for index, item in enumerate(evidence)
        for leg in [*item.legs] or (None,)
        if leg or item.citation.passage
    ]
    if items:
        for row in retriever.store.read(statement("agent/check", "stale"), items=items, symmetric=sorted(SYMMETRIC)):
            reason = "The graph does not hold this relationship" if row["stands"] else "The quote is not in its passage"
            yield Problem(kind="stale", statement=evidence[row["index"]].citation.quote, reason=reason)


def _not_in_graph(text: str, evidence: list[Evidence], retriever: "Retriever", as_of: date | None) -> Iterator[str]:
    if not relationships.CUE.search(text):
        return
    text = text[:MAX_QUESTION]
    parties = [
        mention
        for mention in retriever.identify(text)
        if mention.text != mention.text.lower() and all(e.kind in ("Company", "Person") for e in mention.entities)
    ]
    cited = {(leg.subject.id, leg.type, leg.object.id) for item in evidence for leg in item.legs}
    for subject, kind, other in relationships.stated(text, parties):
        pairs = [(a.id, b.id) for a in subject.entities for b in other.entities]
        pairs += [(b, a) for a, b in pairs if kind in SYMMETRIC]
        if not any((a, kind, b) in cited for a, b in pairs) and not retriever.store.read(
            statement("agent/check", "stated"), pairs=pairs, type=kind.value, day=as_of and as_of.isoformat()
        ):
            yield f"{subject.text} {kind} {other.text}"

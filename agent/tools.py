"""Read-only tools over the graph, for the tool loop, for MCP and for a user's own agent. Replies are bounded text."""

import json
import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from filingraph.errors import InputError
from filingraph.kg import catalog
from filingraph.kg.guard import run_read_only
from filingraph.retrieval.plan import Relation
from filingraph.retrieval.reports.draft import Draft, Evidence
from filingraph.retrieval.results import Answer, Citation

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

    from filingraph.agent.workflow import Workflow
    from filingraph.retrieval.search import Searcher

LONGEST_REPLY = 12_000  # characters
MOST_ROWS = 50
MOST_PASSAGES = 20
LONGEST_ROW = 1_000


def bounded(text: str) -> str:
    if len(text) <= LONGEST_REPLY:
        return text
    kept = text[: LONGEST_REPLY - 100]
    return f"{kept.rpartition(chr(10))[0] or kept}\n\n(Cut short. Ask something narrower for the rest.)"


class GraphTools:
    """A party is a name, a ticker or an entity id. With `as_of`, only what was filed by then is seen."""

    def __init__(self, searcher: "Searcher", as_of: date | None = None) -> None:
        self._searcher, self._retriever, self._as_of = searcher, searcher.retriever, as_of

    def functions(self) -> list[Callable[..., str]]:
        tools: list[Callable[..., str]] = [self.find_entity, self.ask, self.search, self.neighbours, self.paths]
        # A query of the caller's own cannot be held to a date.
        undated: list[Callable[..., str]] = [] if self._as_of else [self.cypher, self.schema]
        return [*tools, self.changes, self.exposure, *undated]

    def find_entity(self, name: str) -> str:
        """Find companies, people, products and industries by the start of a name, or by ticker."""
        found = [entity.model_dump(exclude_defaults=True) for entity in self._retriever.find(name)]
        return self._reply(json.dumps(found, ensure_ascii=False) if found else "Nothing of that name is loaded.")

    def ask(self, question: str) -> str:
        """Answer a plain-English question about suppliers, customers, competitors, deals or people, with quotes."""
        return self._answer(self._retriever.answer(question, self._as_of))

    def search(self, question: str, k: int = 5) -> str:
        """The passages of filings and calls that best match a question. Name the company and period in it."""
        filings = {filing["id"]: filing for filing in self._retriever.filings()}
        found = [
            Evidence(citation=Citation.of(filings.get(hit.doc, hit.model_dump()), hit.model_dump(), part))
            for hit in self._searcher.search(question, min(k, MOST_PASSAGES), as_of=self._as_of)
            for part in (hit.text.split(" … ") if hit.trimmed else [hit.text])
        ]
        text = "\n\n".join(f"{item.citation.label}\n{item.citation.quote}" for item in found)
        return self._reply(text or "No passage matches.", found)

    def neighbours(self, name: str, relation: Relation | None = None) -> str:
        """The parties one step from a party, by one relation or by all, each with the sentence that states it."""
        return self._answer(self._retriever.neighbours(name, relation, self._as_of))

    def paths(self, first: str, second: str) -> str:
        """How two parties are connected, with a quote for each leg."""
        return self._answer(self._retriever.paths(first, second, self._as_of))

    def changes(self, company: str, older: int | None = None, newer: int | None = None) -> str:
        """What appeared, changed or is no longer named between two fiscal years (by default, the last two)."""
        return self._answer(self._retriever.changes(company, older, newer, self._as_of))

    def exposure(self, party: str, portfolio: str | None = None) -> str:
        """Who depends on a party, directly or through suppliers; with a portfolio, which of its holdings do."""
        return self._answer(self._retriever.exposure(party, portfolio, as_of=self._as_of))

    def cypher(self, query: str) -> str:
        """Run one read-only Cypher query, and get a JSON object for each row. Call `schema` first."""
        result = run_read_only(self._retriever.store, query, {}, timeout=10, max_rows=MOST_ROWS)
        rows = [json.dumps(row, ensure_ascii=False, default=str)[:LONGEST_ROW] for row in result.rows]
        source = f"Rows of the model's query: {' '.join(query.split())}"
        # A query that matches nothing in the graph can only hand back its writer's own words.
        read = re.search(r"\bMATCH\b", query, re.IGNORECASE)
        found = [Evidence(citation=Citation(source=source, quote=row)) for row in rows if read]
        more = [f"(Only the first {MOST_ROWS} rows.)"] if result.truncated else []
        return self._reply("\n".join(rows + more) or "No rows.", found)

    def schema(self) -> str:
        """The graph's labels, properties and relationship types."""
        return self._reply(json.dumps(catalog.schema(self._retriever.store), separators=(",", ":")))

    def _answer(self, answer: Answer) -> str:
        # Out of its table, an ended or older relationship would read as a current one.
        current = [item for item in Draft.of(answer).evidence if all(leg.current for leg in item.legs)]
        return self._reply(answer.markdown, current)

    def _reply(self, text: str, evidence: Sequence[Evidence] = ()) -> str:
        return bounded(text)


class Tools(GraphTools):
    """The same tools, with an `ask` that runs the whole workflow."""

    def __init__(self, workflow: "Workflow") -> None:
        super().__init__(workflow.searcher)
        self._workflow = workflow

    def ask(self, question: str) -> str:
        """Answer a question about companies' relationships, risks, filings or earnings, with quotes and sources."""
        return self._reply(self._workflow.ask(question, llm="").markdown)


def as_langchain(tools: GraphTools) -> "list[BaseTool]":
    """Bad input comes back to the model as the tool's reply, so that it can try again."""
    from functools import wraps

    from langchain_core.tools import StructuredTool

    def forgiving(function: Callable[..., str]) -> Callable[..., str]:
        @wraps(function)
        def run(*args: object, **options: object) -> str:
            try:
                return function(*args, **options)
            except InputError as error:
                return str(error)

        return run

    return [StructuredTool.from_function(forgiving(function)) for function in tools.functions()]


def read_only_tools(workflow: "Workflow") -> "list[BaseTool]":
    return as_langchain(Tools(workflow))

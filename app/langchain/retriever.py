"""Passage search as a LangChain retriever."""

from datetime import date

from langchain_core.callbacks import CallbackManagerForRetrieverRun
from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever

from filingraph.app.facade import FilingGraph
from filingraph.retrieval.search import Mode, Scope


class PassageRetriever(BaseRetriever):
    """Each document's metadata names its filing, page and EDGAR link."""

    graph: FilingGraph
    k: int = 10
    mode: Mode = "graph"
    as_of: date | None = None
    scope: Scope | None = None

    def _get_relevant_documents(self, query: str, *, run_manager: CallbackManagerForRetrieverRun) -> list[Document]:
        hits = self.graph.search(query, k=self.k, mode=self.mode, as_of=self.as_of, scope=self.scope)
        return [
            Document(hit.text, id=hit.id, metadata=hit.model_dump(exclude={"text"}, exclude_none=True)) for hit in hits
        ]

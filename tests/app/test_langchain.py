import pytest

from filingraph.app.langchain import stores
from filingraph.errors import QueryError


def test_the_retriever_gives_the_searchs_passages_with_their_sources(sample):
    question = "Tessolyn memory prices"
    documents = sample.as_retriever(k=3, as_of="2024-06-30").invoke(question)
    hits = sample.search(question, k=3, as_of="2024-06-30")
    assert len(documents) == 3
    assert [(d.page_content, d.metadata["source"]) for d in documents] == [(hit.text, hit.source) for hit in hits]
    assert all(document.metadata["filed"] <= "2024-06-30" for document in documents)


def test_a_tool_hands_bad_input_back_to_the_model(sample):
    tools = {tool.name: tool for tool in sample.as_tools()}
    assert "Kestrava" in tools["neighbours"].invoke({"name": "VLMQ", "relation": "suppliers"})
    assert "Only reading" in tools["cypher"].invoke({"query": "CREATE (:Note)"})


def test_the_neo4j_graph_knows_the_schema_and_only_reads(sample, monkeypatch):
    graph = sample.as_neo4j_graph()
    assert "(:Company)-[:SUPPLIES]->(:Company)" in graph.get_schema and "embedding" not in graph.get_schema
    assert graph.query("MATCH (c:Company) WHERE $t IN c.tickers RETURN c.filer AS f", {"t": "VLMQ"}) == [{"f": True}]
    with pytest.raises(QueryError, match="Only reading"):
        graph.query("MATCH (c:Company) SET c.name = ''")
    with pytest.raises(QueryError, match="read-only"):
        graph.add_graph_documents([])
    monkeypatch.setattr(stores, "MOST_ROWS", 2)
    with pytest.raises(QueryError, match="LIMIT"):
        graph.query("UNWIND [1, 2, 3] AS n RETURN n")


def test_the_vector_store_searches_and_only_reads(sample):
    vectors = sample.as_neo4j_vector()
    (best,) = vectors.similarity_search("hackers could halt the factory with ransomware", k=1)
    assert "Ransomware" in best.page_content and best.metadata["form"] == "10-K"
    with pytest.raises(QueryError, match="read-only"):
        vectors.add_texts(["An invented passage."])

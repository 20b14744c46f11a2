import pytest

from filingraph.cypher import examples
from filingraph.kg import catalog
from filingraph.kg.guard import run_read_only


@pytest.mark.parametrize("example", examples().values(), ids=examples())
def test_each_example_finds_something_in_the_sample(sample_store, example):
    assert example.description and example.parameters
    ticker = {"ticker": "KSMQ" if example.name == "second-order-customers" else "VLMQ"}
    assert run_read_only(sample_store, example.query, example.parameters | ticker).rows


def test_the_published_schema_matches_the_graph(sample_store):
    schema = catalog.schema(sample_store)
    found = sample_store.read(
        "MATCH (a)-[r]->(b) RETURN DISTINCT [l IN labels(a) WHERE l <> 'Entity'][0] AS a, type(r) AS r, "
        "[l IN labels(b) WHERE l <> 'Entity'][0] AS b"
    )
    assert {(row["a"], row["r"], row["b"]) for row in found} <= set(schema["patterns"])
    for label, properties in schema["nodes"].items():
        used = sample_store.read(f"MATCH (n:{label}) UNWIND keys(n) AS key RETURN DISTINCT key")
        assert set(properties) <= {row["key"] for row in used}, label

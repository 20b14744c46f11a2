"""The five invariants of docs/graph.md, as properties of generated documents and of the sample."""

from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filingraph.errors import DatabaseError
from filingraph.ingestion import sample
from filingraph.ingestion.batch import ingest
from filingraph.kg import decisions, schema, writer
from filingraph.kg.model import Rel
from filingraph.kg.names import company_key

from support.graphs import dump
from support.invented import ALDER, company, document, libraries

quick = settings(max_examples=15)


def built(store, *batches):
    schema.clear(store)
    for batch in batches:
        writer.write(store, batch)
    return dump(store)


@quick
@given(libraries(), st.data())
def test_1_order_batch_size_and_repetition_change_nothing(store, documents, data):
    whole = built(store, documents)
    shuffled = data.draw(st.permutations(documents))
    assert built(store, *([one] for one in shuffled)) == whole
    writer.write(store, shuffled[:2])
    assert dump(store) == whole


@quick
@given(libraries())
def test_1_removing_a_document_undoes_loading_it(store, documents):
    without = built(store, documents[1:])
    (written,) = writer.write(store, documents[:1])
    assert dump(store) != without
    writer.remove(store, [written.filing["id"]])
    assert dump(store) == without


@quick
@given(libraries(5), st.data())
def test_1_decisions_outlive_reloading_and_can_be_undone(store, documents, data):
    plain = built(store, documents)
    made = []
    for kind in ("Company", "Person"):
        query = "MATCH (e:Entity {kind: $kind}) WHERE NOT e.id STARTS WITH 'unnamed' RETURN e ORDER BY e.id"
        entities = data.draw(st.permutations([row["e"] for row in store.read(query, kind=kind)]))
        if len(entities) > 2:
            made.append(decisions.split(store, entities[2]["id"], entities[2]["written"][0], by="test"))
        entities = data.draw(st.permutations([row["e"] for row in store.read(query, kind=kind)]))
        if len(entities) > 1:
            made.append(decisions.merge(store, entities[0]["id"], entities[1]["id"], by="test"))
    claim = data.draw(st.sampled_from(store.read("MATCH (c:Claim) RETURN c.id AS id ORDER BY id")))
    made.append(decisions.reject(store, [claim["id"]], by="test"))
    decided = dump(store)
    writer.remove(store, [row["id"] for row in store.read("MATCH (f:Filing) RETURN f.id AS id")])
    for one in data.draw(st.permutations(documents)):
        writer.write(store, [one])
    assert dump(store) == decided
    for decision in data.draw(st.permutations(made)):
        decisions.undo(store, decision["id"])
    assert dump(store) == plain


def test_1_worker_count_changes_nothing(store):
    ingest(store, sample.paths(), workers=1, vectors=False)
    alone = dump(store)
    schema.clear(store)
    ingest(store, sample.paths()[::-1], workers=3, vectors=False)
    assert dump(store) == alone


def assert_every_edge_is_quoted(store):
    edges = store.read("MATCH (:Entity)-[r]->(:Entity) RETURN r.claims AS said, COUNT { (:Claim {pair: r.pair}) } AS n")
    assert all(edge["said"] == edge["n"] > 0 for edge in edges)
    claims = store.read(
        "MATCH (s)<-[:SUBJECT]-(c:Claim)-[:OBJECT]->(o), (c)-[:STATED_IN]->(p) "
        "RETURN c, p.text AS text, s.kind AS subject, o.kind AS object"
    )
    assert len(claims) == store.read("MATCH (c:Claim) RETURN count(c) AS n")[0]["n"] > 0
    for row in claims:
        claim = row["c"]
        assert claim["quote"] in row["text"]
        for side in ("subject", "object"):
            implied = claim[side] == claim.get("filer") or row[side] in ("Risk", "Portfolio")
            assert implied or claim[f"{side}_mention"] in claim["quote"]


@quick
@given(libraries())
def test_2_no_edge_without_a_quoted_claim(store, documents):
    built(store, documents[:2], documents[2:])
    writer.remove(store, [writer.find_documents(store, "0.htm")[0]["id"]])
    assert_every_edge_is_quoted(store)


def test_2_holds_for_the_sample(sample_store):
    assert_every_edge_is_quoted(sample_store)


def test_2_holds_for_real_filings(labelled_store):
    assert_every_edge_is_quoted(labelled_store)


@quick
@given(libraries(4))
def test_3_a_document_is_loaded_whole_or_not_at_all(store, documents):
    before = built(store, documents[1:])
    # Neo4j refuses a map as a property. Claims are written last, after the passages, names and entities.
    poisoned = replace(documents[0].claims[-1], details={"title": {"not": "storable"}})
    with pytest.raises(DatabaseError):
        writer.write(store, [replace(documents[0], claims=[*documents[0].claims, poisoned])])
    assert dump(store) == before


AS_OF = "MATCH (c:Claim) WHERE c.filed <= $day AND NOT c.ended AND (c.superseded IS NULL OR c.superseded > $day)"


@quick
@given(libraries(), st.dates(date(2023, 1, 1), date(2025, 12, 31)))
def test_4_as_of_a_day_is_the_graph_of_what_was_filed_by_then(store, documents, day):
    # What a name means is not dated, so every document that bears on it is kept, with its claims and form taken away.
    def muted(one):
        return replace(one, claims=[], mentions={}, filing=replace(one.filing, form="425"))

    # Who is who among people rests on their claims, so departures are left to test_time.py.
    def companies_only(one):
        return replace(one, claims=[c for c in one.claims if not (c.subject.kind == "Person" and c.ended)])

    documents = [companies_only(one) for one in documents]
    built(store, [one if one.filing.filed and one.filing.filed <= day else muted(one) for one in documents])
    then = store.read("MATCH (c:Claim {current: true}) RETURN c.id AS id ORDER BY id")
    built(store, documents)
    assert store.read(f"{AS_OF} RETURN c.id AS id ORDER BY id", day=day.isoformat()) == then


STEMS = st.lists(st.sampled_from(["Quorv", "Quorve", "Quorvex", "QV", "QVE", "Labs", "Energy"]), min_size=1, max_size=2)


@quick
@given(st.lists(STEMS.map(" ".join), min_size=2, max_size=6, unique=True))
def test_5_near_matches_are_not_merged(store, names):
    built(store, [document(ALDER, [(company(name), Rel.SUPPLIES, ALDER) for name in names])])
    suppliers = store.read("MATCH (s)-[:SUPPLIES]->() RETURN s.name")
    assert len(suppliers) == len({company_key(name).replace(" ", "") for name in names})

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filingraph.errors import InputError, NotFoundError
from filingraph.ingestion.batch import ingest
from filingraph.kg.store import Store
from filingraph.retrieval.retriever import Retriever
from filingraph.retrieval.search import Scope, Searcher, candidates, evidence, searcher

from support.reports import write_reports

MODES = ("graph", "hybrid", "vector", "text")


@pytest.fixture
def search(reports_store):
    return Searcher(Retriever(reports_store)).search


def places(hits):
    return [(hit.source, hit.statement or hit.section) for hit in hits]


def test_a_line_item_is_found_in_its_statement_of_that_company_and_year(search):
    [hit] = search("What was Quillon's capex in FY2022?", k=1)
    assert (hit.source, hit.statement, hit.page, hit.fiscal_year) == ("quillon-2022.htm", "cash_flow", 6, 2022)
    assert "Purchases of property and equipment | 2024" in hit.text


def test_a_ratio_brings_each_statement_for_each_company(search):
    hits = search("Compare the return on assets of Quillon and Tarnwick in 2023", k=4)
    assert places(hits) == [
        (source, name) for source in ("quillon-2023.htm", "tarnwick-2023.htm") for name in ("income", "balance_sheet")
    ]


def test_an_explanation_comes_before_the_statement(search):
    hits = search("Why did Quillon's gross margin rise in 2023?", k=3)
    assert places(hits)[0] == ("quillon-2023.htm", "mda")
    assert hits[2].statement == "income"


def test_pages_are_distinct_while_there_are_more(search):
    hits = search("Tarnwick risks", k=5)
    assert len({hit.page for hit in hits}) == 5
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


@pytest.mark.parametrize("trim", [False, True])
def test_each_leg_of_a_path_comes_first(search, monkeypatch, trim):
    if trim:
        monkeypatch.setattr(evidence, "WHOLE_WORDS", 0)
    hits = sorted(search("Who supplies Quillon's suppliers?", k=2), key=lambda hit: hit.source)
    assert [(hit.source, hit.trimmed) for hit in hits] == [("borvane-2023.htm", trim), ("quillon-2023.htm", trim)]
    assert "Zendrith" in hits[0].text and "Borvane" in hits[1].text
    assert ("Tarnwick" in hits[1].text) != trim


@pytest.mark.parametrize("mode", MODES)
def test_as_of_and_scope_bind_in_every_mode(search, mode):
    def sources(**limits):
        return {hit.source for hit in search("Quillon employees", k=50, mode=mode, **limits)}

    assert sources(as_of=date(2023, 6, 1)) == {"quillon-2022.htm"}
    assert sources(as_of=date(2020, 1, 1)) == set()
    assert sources(scope=Scope(companies=("Tarnwick",))) == {"tarnwick-2023.htm"}
    assert sources(scope=Scope(periods=("FY2022",), forms=("10k",))) == {"quillon-2022.htm"}
    assert sources(scope=Scope(docs=("borvane-2023.htm",))) == {"borvane-2023.htm"}
    hits = search("inventory and capex", k=50, mode=mode, scope=Scope(sections=("Risk Factors",)))
    assert {hit.section for hit in hits} == {"risk_factors"}


def test_a_path_shows_nothing_filed_after_the_day(search):
    hits = search("Who supplies Quillon?", as_of=date(2023, 6, 1))
    assert {hit.source for hit in hits} == {"quillon-2022.htm"}


@pytest.mark.parametrize("mode", ["vector", "text"])
def test_every_way_of_filtering_gives_the_same_passages(search, monkeypatch, mode):
    def ids():
        return {hit.id for hit in search("bronze castings", k=2, mode=mode, scope=Scope(companies=("Borvane",)))}

    indexed = ids()
    assert len(indexed) == 2
    monkeypatch.setattr(Store, "filtered_search", False)  # as on Neo4j 5.26
    assert ids() == indexed
    monkeypatch.setattr(candidates, "MOST_FILTERED", 0)  # as for a scope of thousands of documents
    monkeypatch.setattr(candidates, "OVERFETCH", 1)
    assert ids() == indexed


def test_nothing_that_is_typed_is_lucene_syntax(search):
    pieces = [*'+-!(){}[]^"~*?:\\/&|', "AND", "OR", "NOT", "TO", "doc:", "é", "漢", " "]

    @settings(max_examples=25)
    @given(st.lists(st.sampled_from(pieces), max_size=8))
    def check(parts):
        hits = search(f"{''.join(parts)} hackers", k=1, mode="text")
        assert "Hackers" in hits[0].text

    check()
    assert not any(search("?!", mode=mode) for mode in MODES)
    assert search(" ".join(f"w{number}" for number in range(400)), mode="text") == []


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"question": " "}, InputError),
        ({"question": "pumps " * 5000}, InputError),
        ({"k": 0}, InputError),
        ({"mode": "magic"}, InputError),
        ({"scope": Scope(sections=("gossip",))}, InputError),
        ({"scope": Scope(periods=("spring",))}, InputError),
        ({"scope": Scope(companies=("Nobody Knows Ltd",))}, NotFoundError),
        ({"scope": Scope(docs=("missing.htm",))}, NotFoundError),
    ],
)
def test_bad_input(search, arguments, error):
    with pytest.raises(error):
        search(**{"question": "pumps"} | arguments)


def test_search_follows_writes_and_needs_no_vectors_or_filer(store, tmp_path):
    search = Searcher(Retriever(store)).search
    assert search("employees") == []
    ingest(store, [], manifest=write_reports(tmp_path), workers=1, vectors=False)
    assert "523 full-time" in search("Quillon headcount in 2023", k=1)[0].text
    (tmp_path / "note.txt").write_text(
        "A visit to Quillon Devices\n\nThe canteen serves rhubarb pie.", encoding="utf-8"
    )
    ingest(store, [tmp_path / "note.txt"], workers=1, vectors=False)
    assert [hit.source for hit in search("Does Quillon serve rhubarb in its canteen?", k=1)] == ["note.txt"]


def test_keywords_beside_a_name_are_not_a_relationship_question(search):
    [hit] = search("hackers probe Quillon", k=1)
    assert (hit.source, hit.section) == ("quillon-2023.htm", "risk_factors")


def test_a_search_for_passages_takes_one_query(reports_store, monkeypatch):
    search, queries = Searcher(Retriever(reports_store)).search, []
    search("Tarnwick employees")
    read = reports_store.read
    monkeypatch.setattr(reports_store, "read", lambda query, **given: queries.append(query) or read(query, **given))
    assert search("What was Tarnwick's capex?", k=1)[0].statement == "cash_flow"
    assert len(queries) == 1


def test_a_large_graph_is_not_scored_whole(search, monkeypatch):
    def by_text(question):
        return {hit.source for hit in search(question, k=10) if "full text" in hit.why}

    assert len(by_text("bronze copper")) > 1
    monkeypatch.setattr(searcher, "MOST_SCORED", 0)
    assert by_text("bronze copper") == {"borvane-2023.htm"}


def test_a_large_graph_is_searched_before_its_vectors_are_in(store, tmp_path, monkeypatch):
    ingest(store, [], manifest=write_reports(tmp_path), workers=1, vectors=False)
    monkeypatch.setattr(searcher, "MOST_SCORED", 0)
    assert "Hackers" in Searcher(Retriever(store)).search("hackers and zebras", k=1)[0].text


def test_a_speaker_is_found_by_title_on_the_call(sample_store):
    retriever = Retriever(sample_store)
    [chief] = retriever.answer("Who is Velmora's CFO?").entities
    [hit] = Searcher(retriever).search("What did the CFO say about margins on Velmora's call?", k=1)
    assert (hit.form, hit.speaker.split()[-1]) == ("TRANSCRIPT", chief.name.split()[-1])


def test_a_question_that_cannot_be_planned_gets_its_partys_relationships(reports_store, monkeypatch):
    retriever = Retriever(reports_store)
    unplanned = retriever.understand("Who supplies Borvane?").model_copy(
        update={"plan": None, "problem": "not_understood"}
    )
    monkeypatch.setattr(retriever, "understand", lambda *_: unplanned)
    hits = Searcher(retriever).search(unplanned.question, k=2)
    assert {hit.source for hit in hits if "supplies" in hit.why} == {"borvane-2023.htm", "quillon-2023.htm"}

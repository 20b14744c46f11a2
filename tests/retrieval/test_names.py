"""Which entity the words of a question mean. The companies and people are invented, unless they are not loaded."""

import pytest

from filingraph.kg import writer
from filingraph.kg.model import Rel
from filingraph.retrieval.retriever import Retriever

from support.answers import names
from support.invented import ALDER, BRIX, CORVID, company, document, person

ASH = company("Ash and Ember Semiconductor Limited", cik=9900011, ticker="TAP")
NORTH, SOUTH = (company(f"Quenby {trade} Inc.", cik=cik) for trade, cik in (("Mills", 9900012), ("Freight", 9900013)))


@pytest.fixture
def retriever(store):
    def facts(filer):
        return [(CORVID, Rel.SUPPLIES, filer)]

    alder = [
        *facts(ALDER),
        (company("Alderquill LLC"), Rel.SUBSIDIARY_OF, ALDER),
        (person("Robert T. Varnhagen"), Rel.DIRECTOR_OF, ALDER),
    ]
    documents = [document(filer, facts(filer)) for filer in (BRIX, ASH, NORTH, SOUTH)]
    writer.write(store, [*documents, document(ALDER, alder, former_names=("Oldacre Instruments Corp",))])
    return Retriever(store)


def test_a_party_is_found_however_it_is_typed(retriever):
    meant = {
        "Who supplies ALDQ?": "Alderquill Devices, Inc.",
        "aldq suppliers": "Alderquill Devices, Inc.",
        "who supplies alderquill": "Alderquill Devices, Inc.",
        "alderquills suppliers": "Alderquill Devices, Inc.",
        "Who supplies Oldacre Instruments?": "Alderquill Devices, Inc.",
        "Who supplies Brixmor Foundry?": "Brixmoor Foundry Corporation",
        "Who are Ash and Ember's suppliers?": "Ash and Ember Semiconductor Limited",
        "Who supplies TAP?": "Ash and Ember Semiconductor Limited",
        "Which boards is Bob Varnhagen on?": "Robert T. Varnhagen",
    }
    assert {question: retriever.answer(question).anchors[0].name for question in meant} == meant


def test_an_ambiguous_name_lists_its_candidates(retriever):
    for answer in (retriever.answer("Who supplies Quenby?"), retriever.show("Quenby")):
        assert (answer.status, answer.entities) == ("not_understood", [])
        assert [entity.name for entity in answer.candidates] == ["Quenby Freight Inc.", "Quenby Mills Inc."]


def test_an_unknown_company_is_never_the_nearest_name(retriever):
    for name in ("Brixmoor Therapeutics", "Alderquill Optics", "Aldermoor", "Starbucks"):
        answer = retriever.answer(f"Who supplies {name}?")
        assert (name, answer.status, answer.entities) == (name, "not_loaded", [])
    assert "--ticker SBUX" in answer.summary


def test_the_full_name_is_tried_where_the_bare_one_finds_nothing(retriever):
    bare, full = company("Wexmoor"), company("Wexmoor Video Inc.")
    rival = document(BRIX, [(BRIX, Rel.COMPETES_WITH, bare)], year=2025)
    writer.write(retriever.store, [rival, document(ASH, [(full, Rel.SUPPLIES, ASH)], year=2025)])
    assert retriever.answer("Who competes with Wexmoor?").notes == []
    answer = retriever.answer("Who buys from Wexmoor?")
    assert (names(answer.entities), answer.notes) == ({"Ash"}, ["“Wexmoor” was read as Wexmoor Video Inc."])


def test_a_write_is_seen_by_the_next_question(retriever):
    assert retriever.answer("Who supplies Dunmarrow?").status == "not_loaded"
    later = company("Dunmarrow Glass Inc.", cik=9900014)
    writer.write(retriever.store, [document(later, [(BRIX, Rel.SUPPLIES, later)])])
    answer = retriever.answer("Who supplies Dunmarrow?")
    assert (names(answer.entities), answer.coverage.filings) == ({"Brixmoor"}, 6)

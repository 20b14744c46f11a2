"""Seats that only a person's name connects. The companies and people are invented."""

import pytest

from filingraph.kg import writer
from filingraph.kg.model import Rel
from filingraph.retrieval.retriever import Retriever

from support.answers import names, run_shown
from support.invented import ALDER, BRIX, CORVID, document, person


@pytest.fixture
def retriever(store):
    def board(filer, *people):
        return document(filer, [(member, Rel.DIRECTOR_OF, filer) for member in people])

    alder = ["Odile M. Varnhagen", "Tobiah Quenneville", "Ives Marlowick Jr."]
    brix = ["Odile Varnhagen", "Tobiah A. Quenneville", "Ives Marlowick"]
    writer.write(
        store,
        [
            board(ALDER, *map(person, alder), person("Una Threlkeld", cik=9900101)),
            board(BRIX, *map(person, brix), person("Una Threlkeld", cik=9900102)),
            board(CORVID, person("Tobiah B. Quenneville")),
        ],
    )
    return Retriever(store)


def test_one_name_on_two_boards_is_an_interlock_that_says_how_it_was_found(retriever):
    for question, expected in {
        "Who sits on the boards of both Alderquill and Brixmoor?": {"Odile"},
        "What other boards do Alderquill's directors sit on?": {"Brixmoor"},
        "Which boards is Odile Varnhagen on?": {"Alderquill", "Brixmoor"},
    }.items():
        answer = retriever.answer(question)
        assert names(answer.entities) == expected
        assert "matched by the person's name alone" in answer.markdown
        assert {row["id"] for row in run_shown(retriever.store, answer)} == {entity.id for entity in answer.entities}


def test_people_who_may_differ_stay_apart(retriever):
    answer = retriever.answer("Which Alderquill directors are not directors of Brixmoor?")
    assert names(answer.entities) == {"Tobiah", "Ives", "Una"}
    assert retriever.answer("Which boards is Una Threlkeld on?").status == "not_understood"
    assert not retriever.answer("Who is on Alderquill's board?").notes

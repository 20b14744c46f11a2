from datetime import date

import pytest

from filingraph.retrieval.retriever import Retriever
from filingraph.retrieval.themes import answer_theme

from support.reports import RISKS

DEMAND, COMMITMENTS, CYBER, STOCK = RISKS
QUESTION = "What risks could hit Quillon if demand for marine engines falls?"


@pytest.fixture
def ask(reports_store):
    retriever = Retriever(reports_store)
    return lambda question, as_of=None: answer_theme(retriever, question, as_of)


def risks(answer, relationship):
    return [
        (leg.subject.name.split()[0], leg.citation.quote)
        for finding in answer.findings
        for leg in finding.legs
        if finding.relationship == relationship and leg.type == "FACES"
    ]


def test_the_answer_is_grouped_by_path_with_a_quote_for_each_leg(ask):
    answer = ask(QUESTION)
    assert answer.status == "answered"
    assert risks(answer, "own risk") == [("Quillon", DEMAND), ("Quillon", COMMITMENTS)]
    assert ("Borvane", DEMAND) in risks(answer, "risk of a supplier")
    assert ("Tarnwick", DEMAND) in risks(answer, "risk of a competitor")
    assert {f.party.name for f in answer.findings if f.relationship in ("product", "end market")} == {
        *("marine engines", "marine"),
    }
    supplier = next(finding for finding in answer.findings if finding.relationship == "risk of a supplier")
    assert supplier.inferred and "castings from Borvane" in supplier.legs[0].citation.quote
    assert "### Through the suppliers of Quillon" in answer.markdown
    assert any("Ulverdale" in note for note in answer.notes)
    assert not {CYBER, STOCK} & {citation.quote for citation in answer.citations}


@pytest.mark.parametrize(
    ("question", "as_of"), [(QUESTION, date(2023, 6, 1)), ("What were Quillon's risk factors in fiscal 2022?", None)]
)
def test_a_dated_question_reads_that_years_report(ask, question, as_of):
    assert {citation.source for citation in ask(question, as_of).citations} == {"quillon-2022.htm"}


def test_with_no_theme_every_risk_is_listed(ask):
    assert [quote for _, quote in risks(ask("What are Tarnwick's risk factors?"), "own risk")] == list(RISKS)


def test_with_no_company_every_filer_is_searched(ask):
    found = risks(ask("Which companies face cyberattack risks?"), "own risk")
    assert sorted(found) == [(name, CYBER) for name in ("Borvane", "Quillon", "Tarnwick")]


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ("What risks does Quillon face from zebra migration?", "none_named"),
        ("What risks does Quillon face in fiscal 2015?", "not_loaded"),
        ("What risks could hit Ulverdale from zebra migration?", "not_loaded"),
        ("What risks could hit Hexmarrow Corp if demand falls?", "not_loaded"),
        ("What risks could hit Hexmarrow Corp if Borvane halts?", "not_loaded"),
    ],
)
def test_nothing_is_made_up(ask, question, status):
    answer = ask(question)
    assert (answer.status, answer.findings) == (status, [])


def test_a_risk_says_why_it_is_shown_and_quotes_its_own_text_only(ask):
    [finding] = ask("What risks does Tarnwick face from hackers and probes?").findings[:1]
    faces, sentence = finding.legs
    assert (faces.citation.quote, sentence.citation.quote) == (CYBER, RISKS[CYBER].strip())
    assert faces.detail == "cyberattacks; names “probe”"


def test_a_linked_company_is_shown_only_if_the_theme_reaches_it(ask):
    answer = ask("What risks does Quillon face from a shortage of zirconium?")
    assert not any(finding.inferred for finding in answer.findings)
    assert "No risk factor of Quillon Devices, Inc. names “zirconium”." in answer.notes


@pytest.mark.parametrize("whose", ["Quillon's suppliers", "the suppliers of Quillon"])
def test_one_path_may_be_asked_for(ask, whose):
    for question in (f"What risks do {whose} face?", f"What risks could hit {whose} if demand falls?"):
        answer = ask(question)
        assert {finding.relationship for finding in answer.findings} == {"risk of a supplier"}
        assert ("Borvane", DEMAND) in risks(answer, "risk of a supplier")


def test_other_questions_are_left_alone(ask):
    assert ask("Who supplies Quillon?") is None


def test_demand_for_ai_reaches_nvidia_its_suppliers_and_its_rivals(labelled_store):
    question = "What risks could hit NVIDIA if demand for AI infrastructure falls?"
    answer = answer_theme(Retriever(labelled_store), question)
    assert any("demand" in quote and "supply" in quote for _, quote in risks(answer, "own risk"))
    assert any("supply commitments" in f.legs[0].detail for f in answer.findings if f.relationship == "own risk")
    for path in ("risk of a supplier", "risk of a competitor"):
        assert any("demand" in quote for _, quote in risks(answer, path))

from datetime import date
from pathlib import Path

import pytest

from filingraph.agent.graph import diagram
from filingraph.errors import InputError

from support.briefs import BRIEF, LOOKUP, SUMMARY, TEXT, path, text

ROUTES = [
    (LOOKUP, "lookup", "answered"),
    ("Who supplies Zorbulon Dynamics?", "lookup", "not_loaded"),
    ("What risks could hit Velmora if an earthquake stops its foundry?", "thematic", "answered"),
    (SUMMARY, "simple", "answered"),
    ("give me a summary of vlmq's 2023 annual report", "simple", "answered"),
    (TEXT, "simple", "answered"),
    ("Summarise Zorbulon's latest report", "simple", "not_loaded"),
    ("Summarise Velmora's 2019 annual report", "simple", "not_loaded"),
    ("What does Zorbulon say about export controls?", "simple", "not_loaded"),
    ("What does Velmora say about marmalade?", "simple", "none_named"),
    ("Why did Velmora's gross margin fall after the third quarter?", "simple", "answered"),
    ("How did Velmora do last quarter?", "simple", "answered"),
    ("velmora sold off in february 2025 despite a beat. why?", "research", "answered"),
    ("What happened to VLMQ after its Q3 2024 report?", "research", "answered"),
    ("Why did VLMQ tank on 2025-02-05?", "research", "answered"),
    ("Why did Velmora's stock fall on February 20, 2025?", "research", "not_loaded"),
    ("What colour is the moon, and why?", "simple", "not_understood"),
    (BRIEF, "research", "answered"),
    ("how did the market react to velmora's Q3 2024 results", "research", "answered"),
    ("Did Velmora beat estimates last quarter?", "research", "answered"),
    ("Why did VLMQ drop after earnings?", "research", "answered"),
    ("Why did Zorbulon's stock fall after earnings?", "research", "not_loaded"),
    ("Why did Nimbrava's stock fall after earnings?", "research", "not_loaded"),
    ("Why did Velmora's stock fall after its June 2021 earnings?", "research", "not_loaded"),
    ("Why did the stock fall after earnings?", "research", "not_understood"),
    ("Why did Velmora and Orvantis shares fall after earnings?", "research", "not_understood"),
]


def test_the_simplest_route_that_serves(workflow):
    replies = [workflow.ask(question) for question, *_ in ROUTES]
    assert [(reply.question, reply.route, reply.status) for reply in replies] == ROUTES
    assert all(bool(reply.citations) == (reply.status == "answered") for reply in replies)


def test_a_lookup_is_the_retrievers_answer_and_touches_no_file(workflow):
    steps = []
    reply = workflow.ask(LOOKUP, on_step=steps.append)
    assert reply.markdown == workflow.retriever.answer(LOOKUP).markdown
    assert path(reply) == ["understand", "lookup", "write", "check", "send"]
    assert steps == reply.trace
    assert (reply.run, reply.reports) == (None, [])
    assert not list(workflow.store.settings.home.glob("r*"))


def test_a_relationship_question_that_is_not_understood_gets_no_passages(workflow):
    reply = workflow.ask("Who are the suppliers?")
    assert (reply.route, reply.status, reply.citations) == ("lookup", "not_understood", [])


def test_a_route_can_be_forced(workflow):
    assert workflow.ask(LOOKUP, route="simple").findings == []
    assert workflow.ask(TEXT, route="lookup").status == "not_understood"
    assert "earnings brief" in workflow.ask("Velmora", route="research").markdown
    with pytest.raises(InputError, match="needs an LLM"):
        workflow.ask(TEXT, route="explore")
    with pytest.raises(InputError, match="no route"):
        workflow.ask(TEXT, route="scenic")


def test_a_text_question_is_answered_with_cited_sentences(workflow):
    reply = workflow.ask(TEXT)
    assert all(
        source.filer_name.startswith("Velmora") and "export" in source.quote.lower() for source in reply.citations
    )


def test_a_question_about_a_figure_gets_that_figure_for_that_period(workflow):
    margin = text(workflow.ask("Why did Velmora's gross margin fall in Q4 2024?"))
    assert "GAAP gross margin was 60.0%" in margin and "high-bandwidth memory" in margin and "EPS" not in margin
    assert "Revenue was $1.25 billion" in text(workflow.ask("What was Velmora's revenue in Q3 2024?"))
    assert "Q4 fiscal 2024 is revenue of $1.40 billion" in text(
        workflow.ask("What was Velmora's guidance for Q4 2024?")
    )


def test_as_of_hides_later_documents_on_every_route(workflow):
    day = date(2024, 12, 1)
    for question in (
        LOOKUP,
        SUMMARY,
        "Why did Velmora's stock move after earnings?",
        "What does Velmora say about wafers?",
    ):
        reply = workflow.ask(question, as_of=day)
        assert "2024-02-20" <= max(source.filed or "" for source in reply.citations) <= str(day)
    before_the_reaction = workflow.ask(BRIEF, as_of=date(2025, 2, 4))
    assert before_the_reaction.status == "needs_review"
    assert "111.00" not in text(before_the_reaction)


def test_the_docs_diagram_is_the_compiled_graph():
    assert diagram() in (Path(__file__).parents[2] / "docs" / "workflow.md").read_text(encoding="utf-8")

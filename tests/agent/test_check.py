import re

import pytest

from filingraph.agent import nodes
from filingraph.agent.check import check
from filingraph.agent.check.relationships import CUE, WORDINGS, stated
from filingraph.retrieval.reports.draft import Amount, Draft, Evidence
from filingraph.retrieval.results import Answer, Citation, Mention

from support import prose
from support.briefs import BRIEF, LOOKUP, path


@pytest.mark.parametrize("wording", WORDINGS, ids=lambda wording: wording.example)
def test_each_wording_reads_its_example_one_way_only(wording):
    names = re.finditer("Acme|Borealis", wording.example)
    found = stated(wording.example, [Mention(text=name[0], start=name.start(), end=name.end()) for name in names])
    assert CUE.search(wording.example)
    assert {(one.subject.text, one.type, one.object.text) for one in found} == {("Acme", wording.type, "Borealis")}


def source(quote, **more):
    return Evidence(citation=Citation(source="invented.htm", filer_name="Velmora", quote=quote), **more)


EVIDENCE = [
    source("Revenue from sensors was $1,234 million, up 15% from a year ago, driven by demand for the X200."),
    source(
        "Revenue | 120 | 100 | 80",
        about="Revenue",
        amounts=[Amount(value=120e6, against={"prior_quarter": 100e6}), Amount(value=100e6)],
    ),
    source("We buy wafers from Kestrava, and sell to Brindlemere. Our stock fell."),
    source("Inventory rose from $40 million to $50 million."),
    source("(In millions) Goodwill | 4,510 | 3,900"),
]
GOOD = [
    "Sensor revenue was $1.2 billion [1].",
    "Sensor revenue grew 15% on X200 demand. [1]",
    "Velmora said that revenue was “up 15% from a year ago … demand for the X200” [1].",
    "Revenue was $120 million, up 20.0%, or $20 million [2].",
    "Kestrava supplies Velmora, and Brindlemere is a customer of Velmora [3].",
    "Inventory rose from $40 million to $50 million, up 25% [4].",
    "Goodwill was $4.51 billion [5].",
    "Revenue from sensors rose 15% and inventory was $50 million [1][4].",
]
BAD = [
    ("Sensor revenue was $1.3 billion [1].", r"\$1.3 billion is not"),
    ("Sensor revenue was $1,234 billion [1].", "billion is not"),
    ("Sensor revenue was $15 [1].", "15 is not"),
    ("Sensor revenue was down 15% [1].", "15% is not"),
    ("Sensor revenue fell [1].", r"does not say this \(fell"),
    ("Sensor revenue doubled [1].", "does not mention doubled"),
    ("Sensor revenue was not driven by demand [1].", r"\(not"),
    ("Sensor revenue grew on X300 demand [1].", "does not mention X300"),
    ("Orvantis revenue from sensors grew 15% [1].", "does not mention Orvantis"),
    ("Revenue was “up sharply from a year ago” [1].", "quote does not stand"),
    ("Revenue was up 50.0% [2].", "50.0% is not"),
    ("Revenue was $120 million (down 20.0%) [2].", "20.0% is not"),
    ("Revenue was up 20.0% on the year [2].", "20.0% is not"),
    ("Revenue was -20.0% [2].", "20.0% is not"),
    ("Velmora supplies Kestrava [3].", "does not hold Velmora SUPPLIES Kestrava"),
    ("Velmora competes with Brindlemere [3].", "does not hold"),
    ("The stock fell because we buy wafers [3].", "as proven"),
    ("Sensor revenue grew 15% [4].", "15% is not"),
    ("Sensor revenue grew 15% [9].", "not retrieved"),
    ("Sensor revenue grew 15%.", "Cites no evidence"),
    ("Sensor revenue grew 15% [1]. A recall is likely.", "Cites no evidence"),
    ("A factory fire halted production. Sensor revenue grew 15% [1].", "does not say this"),
    ("## A recall is likely", "Cites no evidence"),
]


def test_statements_are_held_to_their_evidence(workflow):
    def problems(text):
        draft = Draft(answer=Answer(question="", status="answered"), head=text, evidence=EVIDENCE)
        return " ".join(problem.reason for problem in check(draft, workflow.retriever))

    assert [(text, problems(text)) for text in GOOD if problems(text)] == []
    assert [(text, problems(text)) for text, reason in BAD if not re.search(reason, problems(text))] == []


def test_a_paraphrase_passes_and_a_distortion_does_not(workflow, monkeypatch):
    drafts = []
    monkeypatch.setattr(nodes, "find_problems", lambda draft, *_, **__: drafts.append(draft) or [])
    workflow.ask(BRIEF)
    assert [said for said in prose.FAITHFUL if check(prose.worded(drafts[0], said), workflow.retriever)] == []
    missed = [said for said in prose.UNFAITHFUL if not check(prose.worded(drafts[0], said), workflow.retriever)]
    assert len(missed) <= 1, missed


def test_a_graph_answer_that_the_graph_does_not_bear_out_is_fetched_again_and_then_reviewed(workflow, monkeypatch):
    answer = workflow.retriever.answer

    def reversed_leg(*given):
        found = answer(*given)
        leg = found.findings[0].legs[0]
        leg.subject, leg.object = leg.object, leg.subject
        return found

    monkeypatch.setattr(workflow.retriever, "answer", reversed_leg)
    reply = workflow.ask(LOOKUP)
    assert path(reply) == ["understand", "lookup", "write", "check"] * nodes.routing.MOST_FAILURES + ["review"]
    assert "does not hold this relationship" in reply.reasons[0]
    monkeypatch.undo()
    assert workflow.review(reply.run, "retry", "Sample Reviewer").status == "answered"

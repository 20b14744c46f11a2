from datetime import date

from filingraph.agent import tools
from filingraph.agent.tools import GraphTools, read_only_tools

from support.briefs import LOOKUP

CALLS = {
    "find_entity": ({"name": "velm"}, "cik:9900001"),
    "ask": ({"question": LOOKUP}, "Kestrava"),
    "search": ({"question": "Velmora export controls"}, "export"),
    "neighbours": ({"name": "VLMQ", "relation": "customers"}, "Brindlemere"),
    "paths": ({"first": "Halvenor", "second": "Velmora"}, "Halvenor"),
    "changes": ({"company": "Velmora"}, "Ostrevan"),
    "exposure": ({"party": "Kestrava"}, "Orvantis"),
    "cypher": ({"query": "MATCH (c:Company {cik: 9900001}) RETURN c.tickers AS t"}, '{"t": ["VLMQ"]}'),
    "schema": ({}, "SUPPLIES"),
}


def test_every_tool_answers_and_bad_input_comes_back_as_text(workflow):
    named = {tool.name: tool for tool in read_only_tools(workflow)}
    assert list(named) == list(CALLS)
    for name, (arguments, expected) in CALLS.items():
        assert expected in named[name].invoke(arguments), name
    assert "read" in named["cypher"].invoke({"query": "CREATE (:Company)"}).lower()


def test_replies_are_bounded(workflow):
    reply = tools.Tools(workflow).cypher("MATCH (p:Passage) RETURN p.text")
    assert len(reply) <= tools.LONGEST_REPLY and "Cut short" in reply


def test_a_dated_question_gets_no_tool_that_could_see_past_its_date(workflow):
    dated = GraphTools(workflow.searcher, date(2024, 6, 1))
    assert dated.cypher not in dated.functions() and "Ostrevan" not in dated.ask(LOOKUP)

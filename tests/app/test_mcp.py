"""The real command over stdio, through the official client."""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters

from filingraph.agent.tools import LONGEST_REPLY

CALLS = {
    "find_entity": ({"name": "kest"}, "Kestrava"),
    "ask": ({"question": "Who are Velmora's suppliers?"}, "Ostrevan"),
    "search": ({"question": "Could ransomware stop the factory?"}, "Ransomware"),
    "neighbours": ({"name": "VLMQ", "relation": "competitors"}, "Orvantis"),
    "paths": ({"first": "Halvenor", "second": "VLMQ"}, "Tessolyn"),
    "changes": ({"company": "VLMQ"}, "Quarzell"),
    "exposure": ({"party": "Halvenor"}, "Velmora"),
    "cypher": ({"query": "MATCH (p:Passage) RETURN p.text, range(1, 999) AS filler"}, "p.text"),
    "schema": ({}, "SUPPLIES"),
}


def test_every_tool_answers_within_bounds_and_none_writes(sample):
    generation = sample.store.generation()

    async def converse():
        arguments = ["-m", "filingraph.app.cli", "mcp"]
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            tools = (await client.list_tools()).tools
            assert {tool.name for tool in tools} == CALLS.keys()
            assert all(tool.description and tool.annotations.read_only_hint for tool in tools)
            for name, (given, expected) in CALLS.items():
                result = await client.call_tool(name, given)
                assert not result.is_error and expected in result.content[0].text, name
                assert len(result.content[0].text) <= LONGEST_REPLY
            refused = await client.call_tool("cypher", {"query": "MATCH (n) DETACH DELETE n"})
            assert refused.is_error and "Only reading" in refused.content[0].text

    asyncio.run(converse())
    assert sample.store.generation() == generation

"""The bounded loop in which an LLM gathers evidence with the read-only tools."""

from collections.abc import Sequence

from langchain_core.messages import HumanMessage, SystemMessage, ToolMessage
from pydantic import ValidationError

from filingraph.agent.prompts import DATA_NOT_ORDERS, call, numbered
from filingraph.agent.state import Done, Job, State
from filingraph.agent.tools import GraphTools, as_langchain, bounded
from filingraph.errors import InputError, SourceError
from filingraph.retrieval.coverage import counted
from filingraph.retrieval.reports.draft import Evidence
from filingraph.retrieval.reports.passages import quoted

MOST_TURNS = 6
MOST_CALLS = 4  # in one turn
MOST_EACH = 12  # pieces of evidence from one call
MOST_EVIDENCE = 40

EXPLORE = f"""You gather evidence for an analyst's question from a graph of company filings. Call the tools until you
have enough, in at most {MOST_TURNS} turns, then reply "done". Call `schema` before you write Cypher.
{DATA_NOT_ORDERS}"""


class _Gathering(GraphTools):
    """Tools that keep what they find, and show it to the model by number."""

    found: list[Evidence]

    def _reply(self, text: str, evidence: Sequence[Evidence] = ()) -> str:
        known = [(item.citation, item.legs) for item in self.found]
        new = [item for item in evidence if (item.citation, item.legs) not in known]
        new = new[: min(MOST_EACH, MOST_EVIDENCE - len(self.found))]
        self.found += new
        return bounded("\n".join(numbered(new, len(self.found) - len(new) + 1)) or text)


def turn(state: State, job: Job) -> Done:
    """One reply of the model, and the tool calls in it."""
    if not job.model:
        return _finished(state, job, state["extra"], Done({}, "this process has no LLM", ok=False))
    gathering = _Gathering(job.searcher(), state["asked"].as_of)
    gathering.found = list(state["extra"])
    tools = {tool.name: tool for tool in as_langchain(gathering)}
    messages = state["messages"] or [SystemMessage(EXPLORE), HumanMessage(state["question"])]
    turns = 1 + sum(message.type == "ai" for message in messages)
    try:
        reply = call(job, "explore", job.model.bind_tools(list(tools.values())), messages)
    except (SourceError, NotImplementedError) as error:
        return _finished(state, job, gathering.found, Done({}, str(error) or "the model cannot call tools", ok=False))
    messages = [*messages, reply]
    for at, wanted in enumerate(reply.tool_calls):
        try:
            if wanted["name"] not in tools or at >= MOST_CALLS:
                raise InputError(f"Make at most {MOST_CALLS} calls a turn, to: {', '.join(tools)}.")
            text = tools[wanted["name"]].invoke(wanted["args"])
        except (InputError, ValidationError) as error:
            text = str(error)
        messages.append(ToolMessage(text, tool_call_id=wanted["id"]))
    called = ", ".join(wanted["name"] for wanted in reply.tool_calls[:MOST_CALLS] if wanted["name"] in tools)
    done = Done({}, f"{called or 'no tool'}; {counted(len(gathering.found), 'quote')}", source=job.model_name)
    if not reply.tool_calls or turns == MOST_TURNS:
        return _finished(state, job, gathering.found, done)
    done.update = State(messages=messages, extra=gathering.found, exploring=True)
    return done


def _finished(state: State, job: Job, found: list[Evidence], done: Done) -> Done:
    done.update = State(extra=found, exploring=False, messages=[])
    asked = state["asked"]
    if found:
        reading = f"An open question. {job.model_name or 'An LLM'} gathered this evidence, which may be incomplete."
        done.update["found"] = quoted(job.searcher(), asked, reading, found)
    else:
        note = f"{job.model_name or 'The LLM'} gathered no evidence ({done.detail}), so the built-in route answered."
        done.update["asked"] = asked.model_copy(update={"notes": [*asked.notes, note]})
    return done

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from filingraph.agent import runs
from filingraph.agent import workflow as module
from filingraph.errors import FilingraphError, InputError, NotFoundError

from support.briefs import BRIEF, LOOKUP, SUMMARY, path, text
from support.graphs import environment

WHO = "Sample Reviewer"
OPEN = """
import os, sys
from filingraph.agent import nodes
from filingraph.agent.workflow import Workflow
from filingraph.errors import InputError
from filingraph.kg.store import Store
from filingraph.settings import load_settings
workflow = Workflow(Store(load_settings(benchmark="BMKQ")))
"""


def child(workflow, code, *arguments):
    command = [sys.executable, "-c", OPEN + code, *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env=environment(workflow.store.settings), **pipes)


def reports(workflow):
    return sorted(workflow.store.settings.home.glob("reports/*"))


def test_a_paused_run_shows_a_draft_and_sends_nothing(workflow):
    reply = workflow.ask(LOOKUP, review=True)
    assert reply.status == "needs_review" and reply.markdown.startswith("> **DRAFT")
    [run] = workflow.reviews()
    assert (run.id, run.status, run.version, run.markdown) == (reply.run, "paused", module.VERSION, reply.markdown)
    assert workflow.draft(run.id[:4]).findings == reply.findings
    assert reports(workflow) == []


def test_two_processes_approve_at_once_and_one_sends(workflow):
    run = workflow.ask(BRIEF, review=True).run
    code = """
print(flush=True); input()
try: print(workflow.review(sys.argv[1], "approve", sys.argv[2]).status)
except InputError: print("refused")
"""
    children = {name: child(workflow, code, run, name) for name in ("First Reviewer", "Second Reviewer")}
    for process in children.values():
        process.stdout.readline()
    with ThreadPoolExecutor() as pool:
        said = dict(zip(pool.map(lambda p: p.communicate("\n")[0].strip(), children.values()), children, strict=True))
    assert sorted(said) == ["answered", "refused"]
    record = workflow.trace(run)
    assert (record.status, [decision.by for decision in record.decisions]) == ("sent", [said["answered"]])
    assert [step.node for step in record.steps].count("send") == 1
    assert f"approved by {said['answered']} on 20" in Path(record.reports[0]).read_text(encoding="utf-8")
    assert len(reports(workflow)) == 2 and workflow.reviews() == []
    with pytest.raises(InputError, match=f"already sent .approved by {said['answered']}"):
        workflow.review(run, "reject", WHO)


def test_a_killed_run_resumes_without_repeating_finished_steps(workflow):
    process = child(
        workflow, "nodes.brief.analyze = lambda *_: print(flush=True) or input()\nworkflow.ask(sys.argv[1])", BRIEF
    )
    process.stdout.readline()
    assert workflow.reviews() == []  # it is alive
    process.kill()
    process.communicate()
    [run] = workflow.reviews()
    assert run.status == "interrupted"
    with pytest.raises(InputError, match="no draft"):
        workflow.review(run.id, "approve", WHO)
    reply = workflow.resume(run.id)
    assert sorted(path(reply)) == sorted(set(path(reply))) and path(reply)[-4:] == ["analyze", "write", "check", "send"]
    assert reply.markdown == workflow.ask(BRIEF).markdown


def test_an_edit_is_checked_and_then_sent(workflow):
    draft = workflow.ask(BRIEF, review=True)
    remark = "We keep the position as it is."
    edited = draft.markdown.replace("## Results", f"{remark}\n\n## Results").replace("\n", "\r\n")
    wrong = workflow.review(draft.run, "edit", WHO, edited.replace("fell 7.5%", "fell 5.7%"))
    assert wrong.status == "needs_review" and "5.7% is not in the cited evidence" in wrong.reasons[0]
    assert reports(workflow) == []
    sent = workflow.review(draft.run, "edit", WHO, edited)
    assert sent.status == "answered" and remark in sent.markdown and "DRAFT" not in sent.markdown
    assert (
        sent.markdown.count("## Sources") == 1 and Path(sent.reports[1]).read_text(encoding="utf-8").count("<svg") == 2
    )


def test_approving_what_failed_the_check_is_said_in_the_report(workflow):
    draft = workflow.ask(LOOKUP, review=True)
    workflow.review(draft.run, "edit", WHO, f"{draft.markdown}\n\nVelmora supplies Kestrava.")
    sent = workflow.review(draft.run, "approve", WHO)
    assert "approved although this failed the check" in sent.markdown and "Velmora SUPPLIES Kestrava" in text(sent)


def test_only_the_latest_finished_runs_are_kept(workflow, monkeypatch):
    monkeypatch.setattr(runs, "MOST_FINISHED", 2)
    waiting = workflow.ask(LOOKUP, review=True).run
    first, *rest = [workflow.ask(SUMMARY).run for _ in range(3)]
    assert [workflow.trace(run).status for run in (waiting, *rest)] == ["paused", "sent", "sent"]
    with pytest.raises(NotFoundError):
        workflow.trace(first)
    assert len(reports(workflow)) == 6
    assert not {lock.name for lock in workflow.store.settings.home.glob("locks/*")} & {first, *rest}


def test_a_rejected_run_sends_nothing(workflow, caplog):
    run = workflow.ask(BRIEF, review=True).run
    reply = workflow.review(run, "reject", WHO, "Wrong quarter")
    assert reply.markdown.startswith(f"> **Not sent:** rejected by {WHO}") and "Wrong quarter" in reply.markdown
    assert (workflow.trace(run).status, reports(workflow), workflow.reviews()) == ("rejected", [], [])
    assert "deserialization" not in caplog.text


def test_a_send_that_fails_is_finished_by_a_retry(workflow):
    run = workflow.ask(LOOKUP, review=True).run
    (obstacle := workflow.store.settings.home / "reports").touch()
    with pytest.raises(FilingraphError, match=f"review retry {run}"):
        workflow.review(run, "approve", WHO)
    obstacle.unlink()
    assert f"approved by {WHO}" in workflow.review(run, "retry", WHO).markdown and len(reports(workflow)) == 2


def test_a_run_of_another_version_can_only_be_rejected(workflow, monkeypatch):
    run = workflow.ask(LOOKUP, review=True).run
    monkeypatch.setattr(module, "VERSION", module.VERSION + 1)
    with pytest.raises(InputError, match="workflow version"):
        workflow.review(run, "approve", WHO)
    workflow.review(run, "reject", WHO)
    assert workflow.trace(run).status == "rejected"


def test_the_trace_shows_attempts_sources_and_times(workflow, configure):
    configure(market_sources=["alphavantage", "files"])  # with no key, so nothing is sent
    reply = workflow.ask(BRIEF)
    lines = [" ".join(line.split()) for line in workflow.trace(reply.run).trace().splitlines()]
    assert "research route, workflow version 1" in lines[0]
    assert [line.split()[0] + line.split()[4] for line in lines if " market " in line] == ["✗alphavantage:", "✓files:"]
    assert json.loads(reply.model_dump_json())["trace"][-1]["node"] == "send"


def test_bad_review_input(workflow):
    for unknown in ("abc123", "", "*", "../runs"):
        with pytest.raises(NotFoundError):
            workflow.trace(unknown)
    run = workflow.ask(LOOKUP, review=True).run
    for arguments in (("ignore", WHO), ("approve", " "), ("edit", WHO, "")):
        with pytest.raises(InputError):
            workflow.review(run, *arguments)
    with pytest.raises(InputError, match="waits for review"):
        workflow.resume(run)

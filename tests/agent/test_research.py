import re
from datetime import date
from pathlib import Path

import pytest
from pydantic import SecretStr

from filingraph.agent import nodes
from filingraph.retrieval.reports import filings

from support.briefs import BRIEF, attempts, path, text
from support.graphs import dump
from support.vendors import VendorServer

KEY = "a-key-that-must-not-be-seen"


def test_the_brief_has_the_facts_and_sets_explanations_apart(workflow):
    reply = workflow.ask(BRIEF)
    facts, _, explanations = text(reply).partition("## Possible explanations")
    assert "The stock fell 7.5% on 2025-02-05, from 120.00 to 111.00, against +0.4% for BMKQ." in facts
    assert "Non-GAAP diluted EPS was $0.98" in facts and "4.3% above the consensus of $0.94" in facts
    assert "| Orvantis Microdevices | competitor | 45.00 | 44.10 | -2.0% |" in facts
    assert "higher costs for high-bandwidth memory" in facts
    weighed, _, supported = explanations.partition("Could have supported")
    assert "Guidance is for a lower margin" in weighed and "Results beat the consensus" in supported
    assert max(source.filed or "" for source in reply.citations) == "2025-02-04"  # the next 10-K is loaded too


def test_branches_run_together_and_join_once(workflow, monkeypatch):
    from threading import Barrier

    together = Barrier(3, timeout=20)
    for module, name in ((filings, "gather"), (nodes.sources, "ask_consensus"), (nodes.sources, "ask_prices")):

        def waiting(*args, original=getattr(module, name)):  # noqa: B008
            together.wait()
            return original(*args)

        monkeypatch.setattr(module, name, waiting)
    steps = path(workflow.ask(BRIEF))
    assert sorted(steps[2:5]) == ["earnings", "filings", "market"]
    assert steps[5:] == ["join", "analyze", "write", "check", "send"]


def test_a_false_premise_is_corrected(workflow):
    rose = text(workflow.ask("Why did Velmora's stock fall after its October 2024 earnings?"))
    assert "**Correction:** The stock did not fall" in rose and "The stock rose 5.0%" in rose
    assert "did not miss the consensus" in text(workflow.ask("Why did Velmora miss estimates in February 2025?"))
    assert "was not 20%" in text(workflow.ask("Why did Velmora's stock drop 20% after earnings?"))
    assert "Correction" not in text(workflow.ask("Did Velmora's stock rise or fall after earnings?"))
    assert "Correction" not in text(workflow.ask(BRIEF))


def test_the_report_is_written_as_markdown_and_as_one_page(workflow):
    reply = workflow.ask(f"{BRIEF} <script>alert(1)</script>")
    markdown, page = (Path(name).read_text(encoding="utf-8") for name in reply.reports)
    assert markdown.strip() == reply.markdown
    assert page.count("<svg") == 2 and "111.00</text>" in page and "Tessolyn Memory</text>" in page
    assert not re.search(r"<script|<img|<link|src=|url\((?!#)", page)
    assert set(re.findall(r'href="#(s\d+)"', page)) == set(re.findall(r'id="(s\d+)"', page))


@pytest.fixture
def vendor(configure):
    """Prices come from a local Alpha Vantage and then from the files. The consensus comes from the files at once."""
    with VendorServer() as server:
        server.closes = {date(2025, 2, 3): 51.0, date(2025, 2, 4): 50.0, date(2025, 2, 5): 45.5}
        server.quarters = [(date(2024, 12, 31), date(2025, 2, 4), 0.98, 0.9)]
        configure(alphavantage_url=server.url, alphavantage_key=SecretStr(KEY), source_timeout=0.3)
        yield server


@pytest.fixture
def prices_only(monkeypatch):
    """The server has one script, so only the market branch is let at it."""
    ask = nodes.sources.ask_consensus
    files = {"sources": ("files",)}
    monkeypatch.setattr(
        nodes.sources, "ask_consensus", lambda *given: ask(*given[:2], given[2].model_copy(update=files))
    )


AV, FILES = "alphavantage", ("files", 1, True)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (["timeout", "429"], [(AV, 1, False), (AV, 2, False), (AV, 3, True)]),
        (["500", "throttle", "503"], [(AV, 1, False), (AV, 2, False), (AV, 3, False), FILES]),
        (["empty"], [(AV, 1, False), FILES]),
        (["rejected"], [(AV, 1, False), FILES]),
        (["quota"], [(AV, 1, False), FILES]),
    ],
)
def test_each_failure_takes_its_own_branch(workflow, configure, vendor, prices_only, script, expected):
    configure(market_sources=[AV, "files"])
    vendor.script = list(script)
    reply = workflow.ask(BRIEF)
    assert attempts(reply, "market") == expected
    assert (reply.status, path(reply).count("join")) == ("answered", 1)
    assert ("from 120.00 to 111.00" if expected[-1] == FILES else "from 50.00 to 45.50") in text(reply)
    assert sum("symbol=VLMQ" in request for request in vendor.requests) == sum(at[0] == AV for at in expected)


def test_retries_back_off(workflow, configure, vendor, prices_only, monkeypatch):
    waits = []
    monkeypatch.setattr(nodes.sources, "sleep", waits.append)
    configure(market_sources=[AV], retry_seconds=2)
    vendor.script = ["429", "429"]
    workflow.ask(BRIEF)
    assert waits == [2, 4]


def test_with_no_source_left_the_run_goes_to_review_and_a_retry_asks_again(workflow, configure, vendor):
    configure(market_sources=[AV])
    vendor.script = ["rejected"] * 2
    before = dump(workflow.store)
    reply = workflow.ask(BRIEF)
    assert reply.status == "needs_review" and "analyze" not in path(reply) and not reply.reports
    assert [reason.split()[1] for reason in reply.reasons] == ["Analysts’", "Prices,"]
    assert "Revenue was $1.45 billion" in text(reply) and "Could have" not in text(reply)
    home = workflow.store.settings.home
    assert not any(KEY.encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())

    again = workflow.review(reply.run, "retry", "Sample Reviewer")
    assert again.status == "answered" and "the consensus of $0.90" in text(again) and "fell 9.0%" in text(again)
    assert dump(workflow.store) == before


def test_no_vendor_is_asked_unless_it_is_switched_on_and_needed(workflow, configure, vendor):
    workflow.ask(BRIEF, as_of=date(2025, 2, 4))  # the files have no reaction yet
    assert vendor.requests == []
    configure(market_sources=["files", AV])
    workflow.ask(BRIEF)
    assert {re.search(r"symbol=(\w+)", request)[1] for request in vendor.requests} <= {"TSYQ"}  # a rival with no file

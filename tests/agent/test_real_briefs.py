"""Briefs and summaries from the real filings, and the check's rates on corrupted copies of them."""

import os
import random
from collections import Counter

import pytest

from filingraph.agent import nodes
from filingraph.agent.check import check

from support.briefs import text
from support.corruption import CORRUPTIONS

QUESTION = (
    "Why did NVIDIA's stock fall after its {} earnings, how did the results compare with expectations, and which "
    "risks need watching?"
)


@pytest.mark.parametrize(
    ("month", "day", "move", "eps"),
    [
        (
            "August 2024",
            "2024-08-28",
            "6.4% on 2024-08-29, from 125.61 to 117.59, against 0.0% for SPY",
            ("0.68", "0.64"),
        ),
        (
            "February 2025",
            "2025-02-26",
            "8.5% on 2025-02-27, from 131.28 to 120.15, against -1.6% for SPY",
            ("0.89", "0.848"),
        ),
    ],
)
def test_the_known_facts(research, month, day, move, eps):
    reply = research.ask(QUESTION.format(month))
    brief = text(reply)
    assert reply.status == "answered" and f"The stock fell {move}" in brief
    assert "| Non-GAAP diluted EPS | ${} | ${} |".format(*eps) in brief.partition("Against expectations")[2]
    for heading in (
        "Reasons given",
        "on the call",
        "Could have weighed",
        "New in the risk",
        "Standing risks",
        "Suppliers,",
    ):
        assert heading in brief
    assert max(source.filed or "" for source in reply.citations) == day


def test_a_rise_is_not_explained_as_a_fall(research):
    assert "It rose." in text(research.ask(QUESTION.format("May 2024")))


@pytest.mark.parametrize(
    ("question", "revenue", "eps"),
    [
        ("Why did AMD's stock fall after its February 2026 earnings?", "10.27", "1.53"),
        ("How did Micron's results of March 2026 compare with expectations?", "23.86", "12.20"),
        ("How did Micron's results of June 2026 compare with expectations?", "41.46", "25.11"),
    ],
)
def test_without_prices_or_consensus_a_draft_waits_for_review(research, question, revenue, eps):
    reply = research.ask(question)
    assert reply.status == "needs_review"
    assert [reason.split()[1] for reason in reply.reasons] == ["Analysts’", "Prices,"]
    assert f"Revenue was ${revenue} billion" in text(reply) and f"Non-GAAP diluted EPS was ${eps}" in text(reply)


def test_the_latest_report_is_summarised(research):
    reply = research.ask("Summarise NVIDIA's latest report")
    summary = text(reply)
    assert (reply.route, reply.status) == ("simple", "answered") and "quarter ended 2026-04-26" in summary
    for figure in (
        "up 85.2% on the year",
        "EPS was $2.39",
        "| Data Center | $75.25 billion",
        "revenue of $91.00 billion",
    ):
        assert figure in summary
    assert "**Gross margin.**" in summary


NAMES = ("NVIDIA", "AMD", "Micron")
QUARTERS = [f"Q{quarter} fiscal {year}" for year in (2025, 2026) for quarter in (1, 2, 3, 4)] + ["Q1 fiscal 2027"]
TOPICS = (
    *("tariffs", "inventory", "export controls", "China", "competition", "cybersecurity", "supply constraints"),
    *("employees", "debt", "litigation", "research and development", "climate", "dividends", "interest rates"),
    *("patents", "seasonality", "AI demand", "Taiwan"),
)
PARTIES = (
    "suppliers",
    "customers",
    "competitors",
    "directors",
    "officers",
    "products",
    "partners",
    "suppliers' customers",
)
FIGURES = ("revenue", "gross margin", "EPS", "net income", "operating income", "revenue by segment", "opex", "guidance")
GOOD = {
    "brief": [
        *(f"Why did NVIDIA's stock move after its {quarter} earnings?" for quarter in QUARTERS[:4]),
        *(f"Why did {name}'s stock move after earnings?" for name in NAMES),
    ],
    "summary": [
        *(f"Summarise {name}'s latest {report}" for name in NAMES for report in ("10-Q", "10-K", "release")),
        *(f"Summarise NVIDIA's {quarter} earnings release" for quarter in QUARTERS[:-1]),
    ],
    "figures": [
        *(f"What was NVIDIA's {figure} in {quarter}?" for figure in FIGURES for quarter in QUARTERS),
        *(f"What was {name}'s {figure} last quarter?" for figure in FIGURES for name in NAMES[1:]),
    ],
    "text": [f"What does {name} say about {topic}?" for name in NAMES for topic in TOPICS],
    "graph": [
        *(f"Who are {name}'s {parties}?" for name in NAMES for parties in PARTIES),
        *(f"Who were {name}'s {parties} in fiscal 2025?" for name in NAMES for parties in PARTIES[:5]),
        *(f"What risks does {name} face from {topic}?" for name in NAMES for topic in TOPICS[:5]),
    ],
}


def test_the_check_catches_corrupted_drafts_and_passes_good_ones(research, monkeypatch):
    written = []
    monkeypatch.setattr(nodes, "find_problems", lambda draft, *_, **__: written.append(draft) or [])
    drafts = {}
    for kind, questions in GOOD.items():
        for question in questions:
            research.ask(question)
        drafts[kind] = list({draft.body: draft for draft in written if draft.evidence}.values())
        written.clear()
    every = [draft for own in drafts.values() for draft in own]
    refused = [problems for draft in every if (problems := check(draft, research.retriever))]

    chance, caught, missed = random.Random(int(os.environ.get("TEST_SEED", 0))), Counter(), []
    for name, corrupt in CORRUPTIONS.items():
        made = 0
        while made < 40:
            good = chance.choice(chance.choice(list(drafts.values())))
            if (bad := corrupt(good, chance)) and bad != good:
                made += 1
                if check(bad, research.retriever):
                    caught[name] += 1
                else:
                    missed.append((name, set(bad.body.splitlines()) - set(good.body.splitlines())))
    print(f"good: { ({kind: len(own) for kind, own in drafts.items()}) }, refused: {len(refused)}", *refused, sep="\n")
    print(f"caught, of 40 each: {dict(caught)}", *missed, sep="\n")
    assert len(every) >= 180 and len(refused) <= 0.02 * len(every) and caught.total() >= 190

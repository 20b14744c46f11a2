"""Relationship questions about the labelled filings."""

import json
import subprocess
import sys

import pytest

from filingraph.kg.guard import run_read_only

from support.answers import names, run_shown

pytestmark = pytest.mark.real_filings

SUPPLIERS = ("Taiwan", "Samsung", "SK", "Micron", "Hon", "Wistron", "Fabrinet")


def test_the_labelled_questions_meet_their_floors(labelled, shared_data, tmp_path):
    questions, replies = shared_data / "questions.jsonl", tmp_path / "replies.jsonl"
    answers = [labelled.answer(json.loads(line)["question"]) for line in questions.read_text().splitlines()]
    replies.write_text("\n".join(answer.model_dump_json() for answer in answers))
    command = [sys.executable, shared_data.parent / "tools" / "score.py", "answers", replies, questions]
    scores = json.loads(subprocess.run(command, capture_output=True, check=True, text=True).stdout)
    assert scores["mean_f1"] >= 0.80 and scores["unanswerable"] >= 0.90 and min(scores.values()) >= 0.65, scores


def test_nvidias_suppliers_are_listed_once_each_with_a_sentence(labelled):
    answer = labelled.answer("Who are NVIDIA's suppliers?")
    listed = [finding.party.name.split()[0] for finding in answer.findings]
    assert [listed.count(name) for name in SUPPLIERS] == [1] * len(SUPPLIERS)
    for finding in answer.findings:
        cited = finding.legs[0].citation
        assert ("nvidia" if cited.filer == finding.party.id else finding.party.mention.lower()) in cited.quote.lower()
    assert "Amkor" in names(answer.older) and not names(answer.older) & set(listed)
    assert {row["id"] for row in run_shown(labelled.store, answer)} == {entity.id for entity in answer.entities}


def test_frenemies_and_shared_suppliers(labelled):
    assert "Samsung" in names(
        labelled.answer("Which companies are both a supplier and a competitor of NVIDIA?").entities
    )
    assert "Taiwan" in names(labelled.answer("suppliers shared by AMD and Nvidia").entities)


def test_plain_cypher_finds_the_same_suppliers(labelled_store):
    query = "MATCH (s:Company)-[:SUPPLIES {current: true}]->(c:Company) WHERE 'NVDA' IN c.tickers RETURN s.name"
    assert set(SUPPLIERS) <= {row["s.name"].split()[0] for row in run_read_only(labelled_store, query).rows}

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filingraph.errors import NotFoundError
from filingraph.retrieval.language import repairs
from filingraph.retrieval.language.conditions import PATTERNS, find_conditions

from support.plans import is_read_as, written

TABLE = [line.split("\t") for line in Path(__file__).with_name("wordings.tsv").read_text().splitlines()[1:]]
WORDS = sorted({word for _, question in TABLE for word in question.split()})


@pytest.mark.real_filings
def test_most_wordings_are_read_rightly(labelled):
    def resolve(name):
        try:
            return labelled.resolve(name).id
        except NotFoundError:
            return "absent"

    def misread():
        return [q for expected, q in TABLE if not is_read_as(labelled.understand(q), expected, resolve)]

    wrong = labelled.store.steady(misread)
    assert len(wrong) <= 0.06 * len(TABLE), wrong


def test_each_repair_changes_how_its_example_is_read(sample, monkeypatch):
    def reading(rule):
        question = rule.example.replace("Acme", "Velmora").replace("Zenith", "Orvantis")
        found = sample.understand(question.replace("Ada Quill", "Caspian Holloweck"))
        return found.plan, found.notes

    rules, idle = repairs.REPAIRS, []
    for rule in rules:
        monkeypatch.setattr(repairs, "REPAIRS", rules)
        plan, notes = reading(rule)
        monkeypatch.setattr(repairs, "REPAIRS", [other for other in rules if other is not rule])
        if not plan or reading(rule) == (plan, notes):
            idle.append(rule.example)
    assert idle == []


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.example)
def test_each_condition_is_found_in_its_example(pattern):
    assert set(pattern.tags.split()) in [set(symbol.tags) for symbol in find_conditions(pattern.example)]


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("What is Velmora's gross margin?", "other"),
        ("Why did Velmora's revenue fall?", "other"),
        ("Who is Velmora's auditor?", "other"),
        ("Velmora export controls China", "other"),
        ("Velmora customer deposits", "other"),
        ("Compare how Velmora and Orvantis describe export controls", "other"),
        ("What risks could hit Velmora if demand falls?", "theme"),
        ("What happens to Velmora if Taiwan is blockaded?", "theme"),
    ],
)
def test_other_questions_get_no_plan(sample, question, kind):
    found = sample.understand(question)
    assert (written(found), found.companies[0].tickers) == (kind, ["VLMQ"])


def test_an_unlisted_word_is_read_by_its_meaning(sample):
    found = sample.understand("Who are Velmora's antagonists?")
    assert found.plan.parties.step.relation == "competitors"
    assert found.notes == ["“antagonists” was read as “competitors”."]


def test_any_jumble_of_words_has_a_plan_or_a_reason(sample):
    @settings(max_examples=300)
    @given(
        st.lists(
            st.sampled_from([*WORDS, *["Velmora", "Kestrava's"] * 200]) | st.text(min_size=1), min_size=1, max_size=12
        )
    )
    def check(words):
        found = sample.understand(" ".join(words) + "?")
        assert bool(found.plan or found.problem) == (found.kind == "relationship")

    sample.store.steady(check)

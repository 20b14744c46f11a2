import pytest

from filingraph.retrieval.themes.risks import Risk, newest_wordings
from filingraph.retrieval.themes.shocks import SHOCKS
from filingraph.retrieval.themes.theme import RELATED, read_theme

EFFECTS = list(dict.fromkeys(effect for shock in SHOCKS for effect in shock.effects))


@pytest.mark.parametrize("shock", SHOCKS, ids=lambda shock: shock.name)
def test_each_shock_reads_its_example(shock):
    assert read_theme(f"What risks are there if {shock.example}?").shocks == (shock,)


@pytest.mark.parametrize("effect", EFFECTS, ids=lambda effect: effect.name)
def test_each_effect_reads_its_example(effect):
    assert effect.wording.search(effect.example.lower())
    assert not effect.wording.search("we may be unable to protect our patents.")


def test_a_theme_is_a_subject_and_a_shock():
    theme = read_theme("What risks could hit if demand for AI infrastructure falls?")
    assert (theme.subject, [shock.name for shock in theme.shocks]) == ("AI infrastructure", ["a fall in demand"])
    assert {"artificial intelligence", "data center"} <= set(theme.markets)


@pytest.mark.parametrize(
    ("text", "cover"),
    [("machine learning is new", 1), ("we build data centers", RELATED), ("we aid our it infrastructure", 0)],
)
def test_a_subject_is_named_by_its_markets_spellings(text, cover):
    assert read_theme("risks from AI infrastructure").cover(text) == cover


@pytest.mark.parametrize(
    ("heading", "effects"),
    [
        ("A fall in demand could harm us.", ["lower demand"]),
        ("Our results could be harmed if demand falls.", ["lower demand"]),
        ("Defects in our pumps could reduce demand for them.", []),
    ],
)
def test_an_effect_counts_as_a_cause_and_not_as_a_consequence(heading, effects):
    risk = Risk(read_theme("risks if demand falls"), "claim", "doc", heading, [], 0.0)
    assert [effect.name for effect in risk.effects] == effects


def test_a_reworded_risk_is_shown_once_in_its_newer_words():
    headings = [
        ("annual", "A fall in demand for our pumps has harmed and could harm our results."),
        ("annual", "Our plant could flood."),
        ("quarterly", "A fall in demand for our pumps has harmed and could again harm our results."),
    ]
    risks = [Risk(read_theme(""), heading, doc, heading, [], 0.0) for doc, heading in headings]
    assert newest_wordings(risks, ["quarterly", "annual"]) == [risks[2], risks[1]]

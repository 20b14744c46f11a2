"""Questions about the invented sample, from their words to their answers."""

from datetime import date

import pytest

from filingraph.errors import InputError
from filingraph.retrieval.plan import MAX_QUESTION, Hop, Named, Plan, Relation, Step

from support.answers import names, run_shown

ANSWERS = {
    "Who are Velmora's suppliers?": "Kestrava Tessolyn Ostrevan",
    "who buys from kestrava": "Velmora Orvantis",
    "VLMQ rivals": "Orvantis Tessolyn Nimbrava",
    "Who names Velmora as a competitor?": "Orvantis",
    "Who supplies Velmora's suppliers?": "Halvenor",
    "Who are the customers of the customers of Halvenor's customers?": "Brindlemere Nimbrava Customer",
    "Which companies are both a supplier and a competitor of Velmora?": "Tessolyn",
    "suppliers shared by Velmora and Orvantis": "Kestrava",
    "Who supplies either Velmora or Orvantis?": "Kestrava Tessolyn Ostrevan Quarzell",
    "Who supplies Orvantis but not Velmora?": "Quarzell",
    "Which of Velmora's rivals does it buy from?": "Tessolyn",
    "Who else buys from Orvantis's suppliers?": "Velmora",
    "Which directors sit on the boards of both Velmora and Kestrava?": "Marguerite",
    "Which Velmora directors are on the board of one of its suppliers?": "Marguerite",
    "What other boards do Velmora's directors sit on?": "Kestrava",
    "Who is Velmora's CFO?": "Priyanka",
    "Who were Velmora's former officers?": "Dorian",
    "Which customers are over 20% of Velmora's revenue?": "Brindlemere",
    "Who gets more than 16% of revenue from Velmora?": "Kestrava",
    "Who gets at least 16% of revenue from Velmora?": "Kestrava Tessolyn",
    "Who is Velmora's biggest customer?": "Brindlemere",
    "Who were Velmora's suppliers in fiscal 2023?": "Kestrava Tessolyn Quarzell",
    "Which suppliers did Velmora drop between FY2023 and FY2024?": "Quarzell",
    "Which competitors did Velmora newly name in its latest 10-K?": "Nimbrava",
    "Who supplied Velmora as of 2024-06-01?": "Kestrava Tessolyn Quarzell",
    "Which of Brindlemere's suppliers are in the gaming industry?": "Orvantis",
    "What has Velmora bought?": "Pellucor",
    "Which deals did Orvantis call off?": "Zephrine",
    "Velmora's subsidiaries in Singapore": "Velmora",
    "Do my holdings share a supplier?": "Kestrava Tessolyn",
}


@pytest.mark.parametrize("question", ANSWERS)
def test_the_parties_are_found(sample, question):
    answer = sample.answer(question)
    assert (answer.status, names(answer.entities)) == ("answered", set(ANSWERS[question].split()))


@pytest.mark.parametrize(
    "question",
    [
        "Who supplies Orvantis but not Velmora?",
        "Who else buys from Orvantis's suppliers?",
        "Who is Velmora's CFO?",
        "Who were Velmora's former officers?",
        "Who is Velmora's biggest customer?",
        "Who got over 12% of revenue from Velmora as of 2024-06-01?",
        "What has Velmora bought since 2023?",
        "Do my holdings share a supplier?",
    ],
)
def test_the_shown_query_runs_and_finds_the_same_parties(sample, question):
    answer = sample.answer(question)
    assert {row["id"] for row in run_shown(sample.store, answer)} == {entity.id for entity in answer.entities} != set()


def test_an_answer_says_how_it_was_read_and_cites_each_row(sample):
    answer = sample.answer("Who are Velmora's customers?")
    assert answer.markdown.startswith("**Read as:** Customers of Velmora Semiconductor Corporation (who buys from it)")
    first = answer.rows[0]
    assert (first["party"], first["detail"]) == ("Brindlemere Systems, Inc.", "24% of total revenue, 2024")
    assert (first["form"], first["fiscal_year"], first["filed"]) == ("10-K", 2024, "2025-02-20")
    assert first["share_by_year"] == "2023: 18%; 2024: 24%"
    assert "Brindlemere" in first["quote"] and first["url"].startswith("https://www.sec.gov/")
    assert [entity.name for entity in answer.entities if entity.unnamed] == ["Customer A"]
    assert "From Velmora Semiconductor Corporation: 10-K FY2024" in answer.coverage.text


def test_older_facts_stand_apart(sample):
    suppliers, officer = sample.answer("Velmora suppliers"), sample.answer("Velmora CFO")
    assert names(suppliers.older) == {"Quarzell"} and not suppliers.older[0].legs[0].ended
    assert names(officer.older) == {"Dorian"} and officer.older[0].legs[0].ended
    assert "does not mean ended" in suppliers.markdown


def test_a_path_quotes_each_leg_and_is_marked_as_inference(sample):
    answer = sample.answer("Who supplies Orvantis's suppliers?")
    [finding] = answer.findings
    assert [names([leg.subject]) for leg in finding.legs] == [{"Kestrava"}, {"Halvenor"}]
    assert finding.inferred and "does not prove exposure" in answer.markdown


def test_rivalry_is_one_sided_only_where_both_sides_have_filed(sample):
    answer = sample.answer("Whom does Velmora name as competitors, and who names it back?")
    assert {finding.party.name.split()[0]: finding.relationship for finding in answer.findings} == {
        "Orvantis": "competitor (named by both)",
        "Tessolyn": "competitor (one-sided)",
        "Nimbrava": "competitor",
    }


def test_a_deal_has_the_status_that_was_known(sample):
    question, before = "Did Orvantis buy Zephrine?", date(2024, 6, 1)
    assert sample.answer(question).summary.startswith("No: Orvantis Microdevices, Inc. called off its deal")
    assert sample.answer(question, before).summary.startswith("Yes: Orvantis Microdevices, Inc. agreed to acquire")
    assert sample.answer("What has Orvantis acquired?").entities == []


def test_as_of_holds_on_every_hop(sample):
    day = date(2024, 6, 1)
    answer = sample.answer("Who supplies Brindlemere's suppliers?", day)
    assert names(answer.entities) == {"Kestrava", "Tessolyn", "Quarzell", "Halvenor"}
    assert max(citation.filed for citation in answer.citations) <= day.isoformat()
    assert answer.coverage.newest <= day.isoformat() and answer.coverage.undated == 1
    assert sample.answer("Who supplies Velmora?", date(2020, 1, 1)).status == "not_loaded"


@pytest.mark.parametrize(
    ("question", "status", "said"),
    [
        ("Who supplies Thornwhistle Optics?", "not_loaded", "“Thornwhistle Optics”"),
        ("Who supplies Velmora and Thornwhistle?", "not_loaded", "“Thornwhistle”"),
        ("Who is the CFO of Halvenor?", "not_loaded", "not in the graph"),
        ("Who were Velmora's suppliers in fiscal 2019?", "not_loaded", "fiscal 2019"),
        ("What has Tessolyn acquired?", "none_named", "None named"),
        ("Which of Velmora's suppliers are in Taiwan?", "not_understood", "“Taiwan”"),
        ("Which of Velmora's suppliers are unionised?", "not_understood", "“unionised”"),
        ("Who inspects Velmora's suppliers?", "not_understood", "“inspects”"),
        ("Velmora's suppliers' suppliers' suppliers' suppliers' suppliers", "not_understood", "more than 4 hops"),
        ("What is Velmora's gross margin?", "not_understood", "`search`"),
    ],
)
def test_no_answer_is_told_apart_by_its_cause(sample, question, status, said):
    answer = sample.answer(question)
    assert (answer.status, answer.entities) == (status, [])
    assert said in answer.summary


def test_what_is_not_applied_is_reported(sample):
    answer = sample.answer("Who are Velmora's memory suppliers?")
    assert any("Not narrowed to “memory”" in note for note in answer.notes)
    assert names(answer.entities) == {"Kestrava", "Tessolyn", "Ostrevan"}


@pytest.mark.parametrize("question", [" ", "suppliers " * MAX_QUESTION], ids=["empty", "long"])
def test_a_question_of_no_use_is_refused(sample, question):
    with pytest.raises(InputError, match="The question"):
        sample.answer(question)


@pytest.mark.parametrize("text", ["') DETACH DELETE c //", "\\u0027 OR true //\\", '$p0 "x"\n', "<b>[a](b)|*"])
def test_hostile_characters_stay_text(sample, text):
    step = Step(relation=Relation.SUBSIDIARIES, jurisdiction=text)
    answer = sample.run(Plan(parties=Hop(start=Named(name="Velmora"), step=step)))
    assert answer.status == "none_named" and run_shown(sample.store, answer) == []
    assert "<b>" not in answer.markdown and "[a](b)" not in answer.markdown
    assert sample.show(text).status == "not_loaded"

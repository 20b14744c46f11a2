"""`show`, `changes`, `exposure` and paths, on the invented sample."""

from datetime import date

import pytest

from filingraph.errors import InputError
from filingraph.kg import writer
from filingraph.kg.model import Rel
from filingraph.retrieval import queries, traversal
from filingraph.retrieval.retriever import Retriever

from support.answers import group, names, run_shown
from support.invented import ALDER, document, person


def test_a_profile_has_each_kind_of_party_and_what_others_say(sample):
    answer = sample.show("vlmq")
    assert names(group(answer, "Suppliers")) == {"Kestrava", "Tessolyn", "Ostrevan"}
    assert names(group(answer, "Officers")) == {"Imogen", "Priyanka", "Tobias"}
    others = group(answer, "What other filers say")
    assert names(others) == {"Kestrava", "Tessolyn", "Orvantis", "Brindlemere"}
    assert all(leg.citation.filer == finding.party.id for finding in others for leg in finding.legs)
    assert {"Quarzell", "Dorian"} <= names(answer.older)
    assert {row["quote"] for row in run_shown(sample.store, answer)} == {cited.quote for cited in answer.citations}


def test_a_company_that_files_nothing_is_profiled_from_others(sample):
    answer = sample.show("Halvenor")
    assert names(group(answer, "Customers")) == {"Kestrava", "Tessolyn"}
    assert answer.coverage.without_filings == ["Halvenor Lithography N.V."]


def test_changes_quote_both_reports(sample):
    answer = sample.changes("Velmora")
    assert names(group(answer, "Newly named")) == {"Nimbrava", "Priyanka", "Ostrevan"}
    assert names(group(answer, "No longer named")) == {"Quarzell", "Dorian"}
    changed = {finding.values["change"]: finding for finding in group(answer, "Changed")}
    assert {"18% → 24%", "agreed → closed"} <= changed.keys()
    assert [leg.citation.fiscal_year for leg in changed["18% → 24%"].legs] == [2023, 2024]
    assert names(group(answer, "New risk factors")) == {"Export"}


def test_changes_need_two_reports(sample):
    assert sample.changes("Velmora", as_of=date(2024, 6, 1)).status == "not_loaded"
    assert "fiscal 2019" in sample.changes("Velmora", 2019, 2024).summary
    with pytest.raises(InputError, match="two different"):
        sample.changes("Velmora", 2024, 2024)


def test_exposure_goes_as_far_as_asked(sample):
    direct, wider = (sample.exposure("Halvenor", hops=hops) for hops in (1, 2))
    assert names(direct.entities) == {"Kestrava", "Tessolyn"}
    assert names(group(wider, "Buy from it through 1")) == {"Velmora", "Orvantis", "Brindlemere"}
    assert {row["id"] for row in run_shown(sample.store, wider)} == {entity.id for entity in wider.entities}
    with pytest.raises(InputError, match="1 to 4 hops"):
        sample.exposure("Halvenor", hops=5)


def test_a_portfolios_exposure_has_its_weights(sample):
    answer = sample.exposure("Kestrava", "portfolio", hops=1)
    assert [(f.party.tickers[0], f.values["weight"]) for f in answer.findings] == [("VLMQ", 45.6), ("ORVQ", 26.7)]
    assert answer.summary == "2 of 4 holdings, together 72.30% of the portfolio."
    assert {row["id"] for row in run_shown(sample.store, answer)} == {entity.id for entity in answer.entities}


def test_a_hop_that_is_cut_short_says_so(sample, monkeypatch):
    assert sample.exposure("Halvenor").notes == []
    for module in (queries, traversal):
        monkeypatch.setattr(module, "MAX_STATEMENTS", 1)
    assert [note.split(":")[0] for note in sample.exposure("Halvenor").notes] == ["Incomplete"]


def test_a_path_runs_through_the_nearest_parties(sample):
    answer = sample.paths("Halvenor", "Orvantis")
    assert names(answer.entities) == {"Kestrava"}
    assert [leg.type for leg in answer.findings[0].legs] == ["SUPPLIES", "SUPPLIES"]


@pytest.mark.parametrize(
    ("question", "intent"),
    [
        ("Give me a one-pager on Velmora", "show"),
        ("What changed in Velmora's latest 10-K?", "changes"),
        ("Which of my holdings depend on Kestrava?", "exposure"),
        ("Which of Marrowgate's holdings depend on Kestrava?", "exposure"),
        ("How is Halvenor connected to Brindlemere?", "path"),
        ("Does my short on Orvantis hedge my long on Velmora?", "path"),
    ],
)
def test_commands_are_reached_by_asking(sample, question, intent):
    answer = sample.answer(question)
    assert (answer.plan.intent, answer.status) == (intent, "answered")


@pytest.mark.parametrize(("successor", "changed"), [("Director", set()), ("Chair", {"Odile", "Tobiah"})])
def test_a_board_office_that_a_report_leaves_out_is_no_change(store, successor, changed):
    def report(year, *titles):
        people = (person("Odile Varnhagen"), person("Tobiah Quenneville"))
        seats = [(who, Rel.DIRECTOR_OF, ALDER, {"title": title}) for who, title in zip(people, titles, strict=True)]
        return document(ALDER, seats, year=year)

    writer.write(store, [report(2023, "Chair", "Director"), report(2024, "Director", successor)])
    assert names(group(Retriever(store).changes("Alderquill"), "Changed")) == changed

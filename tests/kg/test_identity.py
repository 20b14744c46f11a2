from datetime import date

import pytest

from filingraph.errors import InputError, NotFoundError
from filingraph.kg import decisions, writer
from filingraph.kg.model import Kind, Party, Rel

from support.graphs import dump
from support.invented import ALDER, BRIX, CORVID, company, document, person


def suppliers(store):
    rows = store.read("MATCH (s)-[:SUPPLIES]->(c) RETURN s.name AS s, c.name AS c")
    return {(row["s"], row["c"].split()[0]) for row in rows}


def buys_from(filer, *names, **more):
    return document(filer, [(company(name), Rel.SUPPLIES, filer) for name in names], **more)


def entity(store, name):
    (row,) = store.read("MATCH (e:Entity) WHERE $name IN e.written RETURN e.id AS id", name=name)
    return row["id"]


def test_one_filings_alias_serves_the_others_until_it_is_disputed(store):
    writer.write(store, [buys_from(ALDER, "BFC"), document(BRIX, aliases={"BFC": BRIX.name})])
    assert suppliers(store) == {(BRIX.name, "Alderquill")}
    writer.write(store, [document(CORVID, aliases={"BFC": "Bellfast Fabrication Co."})])
    assert suppliers(store) == {("BFC", "Alderquill")}


def test_a_loaded_filer_outranks_the_ticker_list(store):
    writer.write(store, [buys_from(ALDER, "SanDisk")])
    assert entity(store, "SanDisk") != "cik:9900050"
    writer.write(store, [document(company("SANDISK CORP", cik=9900050), year=2011)])
    assert entity(store, "SanDisk") == "cik:9900050"


def test_a_brand_resolves_to_its_parent_and_keeps_its_mention(store):
    writer.write(store, [buys_from(ALDER, "AWS")])
    assert store.read("MATCH (c:Claim)-[:SUBJECT]->(s) RETURN c.subject_mention AS m, s.tickers AS t") == [
        {"m": "AWS", "t": ["AMZN"]}
    ]


def test_another_exchanges_ticker_is_not_believed(store):
    holding = company("Brixmoor Mining plc", ticker="NVDA")
    writer.write(store, [document(ALDER, [(ALDER, Rel.HOLDS, holding)])])
    assert entity(store, holding.name) == "company:brixmoormining"


def test_unnamed_customers_belong_to_one_filing(store):
    facts = [(ALDER, Rel.SUPPLIES, company("Customer A", unnamed=True))]
    writer.write(store, [document(ALDER, facts, year=2023), document(ALDER, facts)])
    assert len(store.read("MATCH (c:Company {unnamed: true}) RETURN c")) == 2


def test_people_need_a_company_in_common(store):
    def people():
        return sorted(row["name"] for row in store.read("MATCH (p:Person) RETURN p.name AS name"))

    short, full = person("Odile Varnhagen"), person("Odile M. Varnhagen")
    writer.write(
        store, [document(ALDER, [(short, Rel.DIRECTOR_OF, ALDER)]), document(BRIX, [(full, Rel.DIRECTOR_OF, BRIX)])]
    )
    assert people() == [full.name, short.name]
    assert [p["reason"] for p in decisions.proposals(store)] == ["compatible names"]
    seats = [(short, Rel.DIRECTOR_OF, ALDER), (short, Rel.DIRECTOR_OF, company("Brixmoor Foundry"))]
    writer.write(store, [document(ALDER, seats, form="DEF 14A")])
    assert people() == [full.name]


def test_a_name_that_fits_two_colleagues_joins_neither(store):
    names = ("Odile M. Varnhagen", "Odile R. Varnhagen", "Odile Varnhagen")
    writer.write(
        store, [document(ALDER, [(person(n), Rel.OFFICER_OF, ALDER)], year=2020 + i) for i, n in enumerate(names)]
    )
    assert len(store.read("MATCH (p:Person) RETURN p")) == 3


def test_a_proposed_merge_is_made_and_undone(store):
    writer.write(store, [buys_from(ALDER, "Brixmoor"), document(BRIX)])
    before = dump(store)
    (proposal,) = decisions.proposals(store)
    made = decisions.merge(store, proposal["keep"], proposal["other"], by="ana")
    assert suppliers(store) == {(BRIX.name, "Alderquill")}
    writer.write(store, [later := buys_from(CORVID, "Brixmoor")])
    assert (BRIX.name, "Corvidane") in suppliers(store)
    writer.remove(store, [writer.find_documents(store, later.filing.source)[0]["id"]])
    assert decisions.listed(store) == [made]
    decisions.undo(store, made["id"])
    assert dump(store) == before


def test_a_split_can_be_limited_to_one_document(store):
    first, _ = writer.write(store, [buys_from(ALDER, "Google"), buys_from(CORVID, "Google")])
    decisions.split(store, entity(store, "Google"), "google", by="ana", document=first.filing["id"])
    assert suppliers(store) == {("Google", "Alderquill"), ("Alphabet Inc.", "Corvidane")}


def test_a_rejection_follows_the_filing_into_a_better_copy(store):
    writer.write(store, [buys_from(ALDER, "Brixmoor", "Bellfast", format="pdf")])
    (claim,) = store.read("MATCH (c:Claim {subject_mention: 'Bellfast'}) RETURN c.id AS id")
    decisions.reject(store, [claim["id"]], by="ana")
    writer.write(
        store, [buys_from(ALDER, "Bellfast", "Brixmoor", format="submission", accession="0009900001-25-000001")]
    )
    assert suppliers(store) == {("Brixmoor", "Alderquill")}


def test_an_added_claim_is_marked_as_the_analysts(store):
    writer.write(store, [document(ALDER, [(person("Odile Varnhagen"), Rel.DIRECTOR_OF, ALDER)]), document(BRIX)])
    before = dump(store)
    made = decisions.add(
        store, Rel.DIRECTOR_OF, entity(store, "Odile Varnhagen"), "cik:9900002", "Site visit.", by="ana"
    )
    (row,) = store.read(
        "MATCH (p:Person)<-[:SUBJECT]-(c:Claim {method: 'analyst'}) RETURN c, COUNT { (p)-->() } AS seats"
    )
    assert row["seats"] == 2
    assert row["c"]["filed"] == date.today().isoformat()
    assert "ana" in row["c"]["quote"] and "Site visit." in row["c"]["quote"]
    decisions.undo(store, made["id"])
    assert dump(store) == before


def test_bad_decisions_are_refused(store):
    writer.write(store, [document(ALDER, [(person("Odile Varnhagen"), Rel.DIRECTOR_OF, ALDER)])])
    with pytest.raises(InputError, match="cannot be merged"):
        decisions.merge(store, "cik:9900001", entity(store, "Odile Varnhagen"), by="ana")
    with pytest.raises(NotFoundError, match="It is written as"):
        decisions.split(store, "cik:9900001", "Other", by="ana")
    with pytest.raises(NotFoundError):
        decisions.undo(store, "0")
    assert decisions.listed(store) == []


def test_a_foreign_company_is_not_its_american_namesake(store):
    writer.write(store, [buys_from(ALDER, "EQT AB"), buys_from(BRIX, "EQT Corporation")])
    assert len({name for name, _ in suppliers(store)}) == 2
    assert store.read("MATCH (c:Company)-[:SUPPLIES]->() RETURN count(DISTINCT c) AS n") == [{"n": 2}]


def test_two_rows_of_a_subsidiary_list_are_two_companies(store):
    names = ["Alderquill Asia LLC", "Alderquill Asia Limited", "Alderquill Ltd"]
    writer.write(store, [document(ALDER, [(company(name), Rel.SUBSIDIARY_OF, ALDER) for name in names])])
    found = store.read("MATCH (c)-[:SUBSIDIARY_OF]->({cik: 9900001}) RETURN c.name AS name ORDER BY name")
    assert [row["name"] for row in found] == names


def test_a_merge_is_undone_and_not_split(store):
    writer.write(store, [buys_from(ALDER, "Bellfast", "Corvo")])
    made = decisions.merge(store, entity(store, "Bellfast"), entity(store, "Corvo"), by="ana")
    with pytest.raises(InputError, match=made["id"]):
        decisions.split(store, entity(store, "Bellfast"), "Corvo", by="ana")


def test_a_reorganised_company_stays_one_and_listed_namesakes_stay_two(store):
    filers = [Party(Kind.COMPANY, name, cik=cik) for name, cik in (("Google Inc.", 1288776), ("Graham Corp", 716314))]
    writer.write(store, [*map(document, filers), buys_from(ALDER, "Alphabet", "GRAHAM HLDGS CO", "A&W’s", "AWS")])
    assert entity(store, "Google Inc.") == entity(store, "Alphabet")
    assert entity(store, "Graham Corp") != entity(store, "GRAHAM HLDGS CO")
    assert entity(store, "A&W’s") != entity(store, "AWS")


def test_a_company_goes_by_its_short_name_until_a_filing_gives_the_full_one(store):
    writer.write(store, [buys_from(ALDER, "Ericsson", "Google")])
    assert {name for name, _ in suppliers(store)} == {"Ericsson", "Alphabet Inc."}
    writer.write(store, [buys_from(BRIX, "Telefonaktiebolaget LM Ericsson")])
    assert {name for name, _ in suppliers(store)} == {"Telefonaktiebolaget LM Ericsson", "Alphabet Inc."}

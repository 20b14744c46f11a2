from datetime import date

from filingraph.kg import writer
from filingraph.kg.model import Rel

from support.invented import ALDER, BRIX, CORVID, document, person

ODILE, TOBIAH = person("Odile Varnhagen"), person("Tobiah Quenneville")
JUNE = {"period": date(2025, 6, 1), "filed": date(2025, 6, 3)}


def edges(store, *documents):
    writer.write(store, documents)
    rows = store.read("MATCH (a:Entity)-[r]->(b:Entity) RETURN a.name AS a, b.name AS b, r.current AS current")
    return {(row["a"].split()[0], row["b"].split()[0]): row["current"] for row in rows}


def test_a_newer_annual_report_makes_what_it_leaves_out_old(store):
    old = document(ALDER, [(BRIX, Rel.SUPPLIES, ALDER), (CORVID, Rel.SUPPLIES, ALDER)], year=2023)
    assert edges(store, old, document(ALDER, [(BRIX, Rel.SUPPLIES, ALDER)])) == {
        ("Brixmoor", "Alderquill"): True,
        ("Corvidane", "Alderquill"): False,
    }
    (row,) = store.read("MATCH ()-[r:SUPPLIES {current: true}]->() RETURN r")
    assert (row["r"]["first_disclosed"], row["r"]["last_disclosed"]) == ("2024-02-15", "2025-02-15")


def test_an_amendment_stands_beside_its_original(store):
    amendment = document(ALDER, [(CORVID, Rel.SUPPLIES, ALDER)], form="10-K/A", filed=date(2025, 4, 1))
    assert list(edges(store, document(ALDER, [(BRIX, Rel.SUPPLIES, ALDER)]), amendment).values()) == [True, True]


def test_a_departure_ends_a_role_from_the_day_it_is_filed(store):
    departure = document(ALDER, [(ODILE, Rel.OFFICER_OF, ALDER, {"ended": True})], form="8-K", **JUNE)
    assert edges(store, document(ALDER, [(ODILE, Rel.OFFICER_OF, ALDER)]), departure) == {
        ("Odile", "Alderquill"): False
    }
    assert store.read("MATCH (c:Claim {ended: false}) RETURN c.superseded AS day") == [{"day": "2025-06-03"}]


def test_another_board_outlasts_an_annual_report_but_not_that_boards_roster(store):
    proxy = document(ALDER, [(ODILE, Rel.DIRECTOR_OF, BRIX)], form="DEF 14A", year=2023)
    assert edges(store, proxy, document(ALDER))["Odile", "Brixmoor"] is True
    roster = document(BRIX, [(TOBIAH, Rel.DIRECTOR_OF, BRIX, {"roster": True})])
    assert edges(store, roster)["Odile", "Brixmoor"] is False


def test_a_called_off_deal_has_no_edge(store):
    assert edges(store, document(ALDER, [(ALDER, Rel.ACQUIRED, BRIX, {"status": "agreed"})]))
    off = document(ALDER, [(ALDER, Rel.ACQUIRED, BRIX, {"status": "called_off", "ended": True})], form="8-K", **JUNE)
    assert edges(store, off) == {}
    assert len(store.read("MATCH (c:Claim) RETURN c")) == 2


def test_a_13f_restatement_replaces_and_new_holdings_add(store):
    def holds(party, **more):
        return document(ALDER, [(ALDER, Rel.HOLDS, party)], **more)

    added = holds(CORVID, form="13F-HR/A", amendment="addition", filed=date(2025, 3, 1))
    assert set(edges(store, holds(BRIX, form="13F-HR"), added, document(ALDER, year=2025)).values()) == {True}
    restated = holds(CORVID, form="13F-HR/A", amendment="restatement", filed=date(2025, 4, 1), accession="1")
    assert edges(store, restated) == {("Alderquill", "Brixmoor"): False, ("Alderquill", "Corvidane"): True}

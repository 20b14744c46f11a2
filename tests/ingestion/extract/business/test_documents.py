"""What takes more than one sentence to get right. The companies are invented."""

from datetime import date

import pytest

from filingraph.ingestion.document import Source
from filingraph.ingestion.extract import extract
from filingraph.ingestion.read import read
from filingraph.kg.model import Rel, Section

from support.business import FILER, extracted, other_party, roles


def test_a_supplier_supplies_the_filer_and_the_filer_a_customer():
    out = extracted("We buy castings from Borvan Corporation.", "We sell our pumps to Keltrix, Inc.")
    assert {(claim.type, claim.subject.name, claim.object.name) for claim in out.claims} == {
        (Rel.SUPPLIES, "Borvan Corporation", FILER.name),
        (Rel.SUPPLIES, FILER.name, "Keltrix, Inc."),
    }


def test_a_bullet_takes_its_meaning_from_the_lead_in():
    [claim] = extracted("Our competitors include:", "• suppliers of pumps, such as Borvan Corporation.").claims
    assert (claim.type, claim.details["lead_in"]) == (Rel.COMPETES_WITH, "Our competitors include:")


def test_a_lead_in_ends_with_its_list():
    lines = ("Our competitors include:", "• Borvan Corporation.", "Keltrix, Inc. has an office near ours.")
    assert roles(*lines) == {("competitor", "Borvan Corporation")}


def test_a_sentence_cut_by_a_page_break_is_read_whole():
    html = """<html><body><p>FORM 10-K</p><p>Quillon Pumps, Inc.</p>
        <p>(Exact name of registrant as specified in its charter)</p><p><b>Item 1. Business</b></p>
        <p>We make pumps for boats, and our principal competitors in that market are Borvan Corporation and</p>
        <p>4</p><hr style="page-break-after:always"/>
        <p>Keltrix, Inc., both of which are larger than we are.</p></body></html>"""
    [document] = read([Source("report.htm", html.encode())])
    rivals = {claim.object.name for claim in extract(document).claims if claim.type == Rel.COMPETES_WITH}
    assert rivals == {"Borvan Corporation", "Keltrix, Inc."}


def test_a_party_has_its_full_name_and_keeps_its_mention():
    out = extracted('Borvan Marine Castings Limited ("BMCL") is in Leeds.', "We buy castings from BMCL.")
    assert [(claim.subject.name, claim.subject.mention) for claim in out.claims] == [
        ("Borvan Marine Castings Limited", "BMCL")
    ]
    assert out.aliases == {"BMCL": "Borvan Marine Castings Limited"}


def test_a_company_named_twice_in_a_role_is_one_party():
    assert roles("Our competitors include Borvan Marine and Keltrix.", "We compete with Borvan, among others.") == {
        ("competitor", "Borvan Marine"),
        ("competitor", "Keltrix"),
    }


@pytest.mark.parametrize(
    ("lines", "section"),
    [
        (["Ms. Ardwyn led our acquisition of Borvan Corporation while she was at Keltrix, Inc."], Section.BUSINESS),
        (["Led the acquisition of Borvan Corporation in 2019."], Section.MANAGEMENT),
        (["Our competitor, Borvan Corporation, has sued us."], Section.LEGAL),
        (["The graph compares our return with a peer group of Borvan Corporation and Keltrix, Inc."], Section.MARKET),
        (["Borvan & Keltrix LLP provides us with tax services."], Section.OTHER),
        (["Borvan Corporation is our wholly owned subsidiary.", "We buy castings from Borvan."], Section.BUSINESS),
        (["Our subsidiaries are Borvan Corporation and Keltrix, Inc.", "We sell pumps to Keltrix."], Section.BUSINESS),
        (["We have two foreign subsidiaries, Borvan Ltd. and Keltrix AG.", "We buy from Keltrix."], Section.BUSINESS),
        (["We formed Borvan LLC, an entity that we consolidate.", "We buy castings from Borvan."], Section.BUSINESS),
        (["Our Norvexa® pump is quiet.", "We compete with products such as Norvexa."], Section.BUSINESS),
        (['We sell to the Regional Borvan Companies ("RBCs").', "Our customers include the RBCs."], Section.BUSINESS),
        (["Our competitors include Quillon Pumps and many small firms."], Section.BUSINESS),
    ],
    ids="biography manager litigant graph auditor subsidiary subsidiaries foreign entity brand kind itself".split(),
)
def test_no_claim_comes_from(lines, section):
    assert roles(*lines, section=section) == set()


def test_a_name_like_the_filers_can_be_another_company():
    assert roles("Our largest customer is Quillon Bottling Company, Inc.") == {
        ("customer", "Quillon Bottling Company, Inc.")
    }


def test_a_bought_company_is_no_longer_a_counterparty():
    lines = ("We buy castings from Borvan Corporation.", "In May we acquired Borvan.")
    assert roles(*lines) == {("acquired", "Borvan Corporation")}


def test_a_called_off_deal_is_ended_and_quotes_its_end():
    [claim] = extracted("We agreed to acquire Borvan Corporation. In June the merger was terminated.").claims
    assert claim.ended
    assert claim.quote.endswith("was terminated.")


def test_a_deal_in_a_report_of_ended_agreements_is_called_off():
    lines = ("Last year we agreed to acquire Borvan Corporation.", "Today the merger agreement was terminated.")
    [claim] = extracted(*lines, form="8-K", item="Item 1.02").claims
    assert (claim.ended, claim.quote) == (True, "\n".join(lines))


def test_a_deal_that_may_be_called_off_is_still_agreed():
    [claim] = extracted("We agreed to acquire Borvan Corporation. If the merger is terminated, we owe a fee.").claims
    assert (claim.ended, claim.details["status"]) == (False, "agreed")


def test_a_share_has_its_year_and_denominator():
    [claim] = extracted("Borvan Corporation accounted for 19% of our net sales in 2024.").claims
    assert claim.details == {"share": 19, "share_of": "our net sales", "share_year": 2024}


@pytest.mark.parametrize(
    ("said", "details"),
    [
        ("19% of accounts receivable", {"other_share": 19, "other_share_of": "accounts receivable"}),
        ("19% of Marine segment sales", {"other_share": 19, "other_share_of": "Marine segment sales"}),
        ("more than 10% of net sales", {"share_at_least": 10, "share_of": "net sales"}),
        ("19% of net sales in 2023", {}),
    ],
)
def test_other_figures_are_no_share_of_revenue(said, details):
    [claim] = extracted(f"Our largest customer, Borvan Corporation, accounted for {said}.").claims
    assert {key: value for key, value in claim.details.items() if key != "share_year"} == details


def test_a_table_of_sales_to_customers_is_of_what_they_are_a_part_of():
    lead_in = "Sales to customers that gave 10% or more of total revenue were as follows:"
    [claim] = extracted(lead_in, "Customer | 2024", "Customer A | 14%").claims
    assert (claim.details["share"], claim.details["share_of"]) == (14, "total revenue")


def test_a_quarterly_report_leaves_out_the_last_fiscal_year():
    shares = {2025: 14, 2024: 17}
    lines = [f"One customer was {shares[year]}% of revenue in the quarter of fiscal {year}." for year in shares]
    out = extracted(*lines, form="10-Q", period=date(2024, 7, 28), fiscal_year=2025, fiscal_quarter=2)
    assert [claim.details["share"] for claim in out.claims] == [14]


def test_an_unnamed_customer_is_counted_once_and_never_guessed():
    said = "One customer accounted for 19% of net sales."
    out = extracted(said, said, "Our customers include Borvan Corporation.")
    assert {(other_party(claim).name, claim.details.get("share")) for claim in out.claims} == {
        ("Unnamed customer 1", 19),
        ("Borvan Corporation", None),
    }


def test_a_contract_filed_as_an_exhibit_gives_no_claims():
    assert roles("We buy castings from Borvan Corporation.", exhibit="EX-10.1") == set()


def test_a_line_that_is_no_sentence_is_passed_over():
    assert roles("Our competitors include " + "Borvan Corporation, " * 5000 + "with 10% of our sales.") == set()

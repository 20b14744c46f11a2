"""A supplier that many invented filers name."""

from filingraph.kg import writer
from filingraph.kg.model import Rel
from filingraph.retrieval.compose import MAX_SHOWN
from filingraph.retrieval.reports.draft import Draft
from filingraph.retrieval.retriever import Retriever

from support.invented import BRIX, company, document


def test_a_long_answer_is_complete_in_its_data_and_checked_in_all_that_it_shows(store):
    buyers = [company(f"Quenby {number} Mills Inc.", cik=9901000 + number) for number in range(MAX_SHOWN + 3)]
    writer.write(store, [document(buyer, [(BRIX, Rel.SUPPLIES, buyer)]) for buyer in buyers])
    answer = Retriever(store).answer("Who buys from Brixmoor Foundry?")
    assert len(answer.entities) == len(answer.rows) == len(answer.citations) == len(buyers)
    assert "3 more are in the CSV and JSON output" in answer.markdown
    shown = {citation.quote for citation in answer.citations if citation.quote in answer.markdown}
    assert {item.citation.quote for item in Draft.of(answer).evidence} == shown and len(shown) == MAX_SHOWN

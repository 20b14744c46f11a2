from itertools import permutations

from filingraph.kg import catalog, schema, writer
from filingraph.kg.model import Rel

from support.invented import ALDER, BRIX, CORVID, company, document


def test_one_filing_in_three_formats_counts_once_in_any_order(store):
    copies = [
        document(ALDER, format="pdf", source="a.pdf"),
        document(ALDER, source="a.htm"),
        document(ALDER, format="submission", source="a.txt", accession="0009900001-25-000001"),
    ]
    for order in permutations(copies):
        schema.clear(store)
        for copy in order:
            writer.write(store, [copy])
        assert [filing["source"] for filing in catalog.filings(store)] == ["a.txt"]


def test_two_reports_of_one_day_are_two_documents(store):
    first = document(ALDER, [(BRIX, Rel.SUPPLIES, ALDER)], form="8-K", source="1.htm")
    second = document(ALDER, [(CORVID, Rel.SUPPLIES, ALDER)], form="8-K", source="2.htm")
    copy = document(ALDER, [(BRIX, Rel.SUPPLIES, ALDER)], form="8-K", source="copy of 1.htm")
    assert [w.outcome for w in writer.write(store, [first, second, copy])] == ["loaded", "loaded", "duplicate"]


def test_a_file_read_again_with_a_corrected_manifest_replaces_itself(store):
    writer.write(store, [document(BRIX, source="a.htm", digest="same")])
    (written,) = writer.write(store, [document(ALDER, source="a.htm", digest="same")])
    assert written.outcome == "replaced"
    assert store.read("MATCH (c:Company) RETURN c.name AS name") == [{"name": ALDER.name}]


def test_a_name_too_long_for_an_index_still_loads(store):
    long = company("Very " * 3000)
    writer.write(store, [document(ALDER, [(long, Rel.SUPPLIES, ALDER)])])
    assert catalog.status(store)["relationships"]["SUPPLIES"] == 1

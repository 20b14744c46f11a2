import pytest

from filingraph.ingestion.extract import topics
from filingraph.ingestion.extract.topics.offerings import SELLING
from filingraph.ingestion.extract.topics.products import CUES
from filingraph.kg.model import Rel

from support.reading import quillon


def business(*paragraphs):
    body = "".join(text if text.startswith("<") else f"<p>{text}</p>" for text in paragraphs)
    return quillon(topics.extract, f"<p><b>Item 1. Business</b></p>{body}")


def objects(out, kind):
    return [claim.object.name for claim in out.claims if claim.type is kind]


@pytest.mark.parametrize("cue", CUES, ids=lambda cue: cue.name)
def test_each_product_cue_reads_its_example(cue):
    claims = [claim for claim in business(cue.example).claims if claim.type is Rel.PRODUCES]
    assert [(c.object.name, c.method) for c in claims] == [(name, f"topics: {cue.name}") for name in cue.finds]


@pytest.mark.parametrize("wording", SELLING, ids=lambda wording: wording.name)
def test_each_market_wording_reads_its_example(wording):
    claims = [claim for claim in business(wording.example).claims if claim.type is Rel.OPERATES_IN]
    assert [(c.object.name, c.method) for c in claims] == [(n, f"topics: {wording.name}") for n in ("mining", "marine")]


def test_a_market_has_one_name_and_keeps_its_mention():
    out = business("Quillon Devices, Inc. (the “Company”) sells optical sensors to the Datacenter market.")
    [serves] = [claim for claim in out.claims if claim.type is Rel.SERVES]
    assert (serves.subject.name, serves.object.name, serves.object.mention) == (
        *("optical sensors", "data center", "Datacenter"),
    )
    assert out.mentions == {serves.subject: [0], serves.object: [0]}


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("Shipyards fit our Kestrel® pumps.", ["Kestrel"]),
        ("We sell under the Kestrel®, Blue Heron and Osprey brand names.", ["Kestrel", "Blue Heron", "Osprey"]),
        ("Kestrel is our line of bilge pumps.", ["Kestrel"]),
        ("With our own brands, such as KLX, the Company sets its prices.", ["KLX"]),
        ("Dunmore is our largest plant.", []),
        ("Shipyards fit our Quillon Devices® pumps.", []),
        ("Our leading brands include Kestrel and Osprey.", ["Kestrel", "Osprey"]),
    ],
)
def test_brands(sentence, names):
    assert objects(business(sentence), Rel.PRODUCES) == names


def test_a_product_serves_only_the_market_that_follows_it():
    out = business("We sell bilge pumps for the marine market, and hoists for the mining market.")
    assert (objects(out, Rel.OPERATES_IN), objects(out, Rel.SERVES)) == (["marine", "mining"], ["marine"])


def test_items_take_their_meaning_from_the_lead_in():
    items = "<ul><li>Bilge pumps for small boats;</li><li>Flow valves.</li></ul>"
    assert objects(business("Our products include the following:", items), Rel.PRODUCES) == [
        "Bilge pumps",
        "Flow valves",
    ]
    assert objects(business("Our purchases include the following:", items), Rel.PRODUCES) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "We offer our employees dental insurance and wellness services.",
        "We plan to sell bilge pumps to the marine industry.",
        "We no longer sell bilge pumps.",
        "Our competitors sell bilge pumps to the marine industry.",
        "We provide innovative solutions.",
        "We manufacture hundreds of models.",
        "Our AI applications are quick.",
        "We sell licences to others for apparel, gadgets and applications.",
        "We buy energy and steel for our plants.",
        "Our Austin software team is growing.",
        "We completed the acquisition of Borvane, a seller of services to the marine industry.",
        "We serve the medical waste market.",
    ],
)
def test_what_states_no_product_or_market(sentence):
    assert business(sentence).claims == []

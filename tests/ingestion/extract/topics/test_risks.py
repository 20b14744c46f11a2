import textwrap

import pytest

from filingraph.ingestion.extract import business, topics
from filingraph.kg.model import Rel

from support.reading import quillon
from support.reports import FILLER, RISKS

MORE = {
    "There are risks associated with our outstanding loans.": "Lenders may call them in. ",
    "New laws on emissions could raise our costs and harm our business.": "Regulators set limits on exhaust. ",
    "We depend on key engineers, whom we may be unable to retain.": "Rivals recruit from our staff. ",
}
ALL = RISKS | MORE
PREAMBLE = "You should carefully consider the risks that could harm us, which follow."
AFTERTHOUGHT = "Any of these events could harm our results of operations."


def paragraphs():
    """(text, whether it is emphasised)"""
    yield from (("Item 1A. Risk Factors", True), (PREAMBLE, True), (FILLER * 3, False))
    yield "Risks Related to Our Business and Our Industry", True
    for heading, body in ALL.items():
        yield from ((heading, True), (body + FILLER * 9, False), (AFTERTHOUGHT, False), (FILLER * 3, False))
    yield from (("Item 2. Properties", True), ("We lease one plant.", False))


def html(parts):
    return "".join(f"<p><b>{text}</b></p>" if bold else f"<p>{text}</p>" for text, bold in parts)


def faced(out):
    return [claim for claim in out.claims if claim.type is Rel.FACES]


@pytest.mark.parametrize("suffix", ["htm", "txt"])
def test_each_heading_is_a_risk_with_or_without_bold(suffix):
    plain = "\n\n".join(textwrap.fill(text, 78) for text, _ in paragraphs())
    out = quillon(topics.extract, html(paragraphs()) if suffix == "htm" else plain, suffix=suffix)
    assert [claim.object.name for claim in faced(out)] == [claim.quote for claim in faced(out)] == list(ALL)
    for claim in faced(out):
        its = out.passages[claim.details["first_passage"] : claim.details["last_passage"] + 1]
        assert ALL[claim.quote].strip() in " ".join(passage.text for passage in its)
    assert faced(out)[0].details["last_passage"] < faced(out)[2].details["first_passage"]


def test_a_heading_may_run_into_its_paragraph():
    body = "".join(f"<p><i>{heading}</i> {text}{FILLER * 3}</p>" for heading, text in ALL.items())
    out = quillon(topics.extract, f"<p><b>Item 1A. Risk Factors</b></p>{body}")
    assert [claim.quote for claim in faced(out)] == list(ALL)


def test_short_labels_serve_where_there_are_no_heading_sentences():
    labels = ["Competition.", "Raw materials and energy."]
    body = FILLER * 3 + AFTERTHOUGHT
    parts = [("Item 1A. Risk Factors", True), *((text, False) for label in labels for text in (label, body))]
    assert [claim.quote for claim in faced(quillon(topics.extract, html(parts)))] == labels


def test_a_risk_concerns_what_it_names():
    def both(document, out):
        business.extract(document, out)
        topics.extract(document, out)

    heading = "We depend on one foundry, and an outage there could halt our sales."
    text = (
        "We purchase castings from Borvane Foundry Corp. under a yearly contract. Without them we cannot ship bilge "
        "pumps to the marine industry. Consumer spending and the defense of lawsuits are other matters. "
        "Our shares trade on The Nasdaq Stock Market LLC. "
    )
    parts = [("Item 1. Business", True), ("We sell bilge pumps.", False), ("Item 1A. Risk Factors", True)]
    out = quillon(both, html([*parts, (heading, True), (text + FILLER, False)]))
    concerns = [(c.subject.name, c.object.kind, c.object.name) for c in out.claims if c.type is Rel.CONCERNS]
    assert concerns == [
        (heading, "Company", "Borvane Foundry Corp."),
        (heading, "Industry", "marine"),
        (heading, "Product", "bilge pumps"),
    ]


def test_a_title_that_strays_into_the_section_is_no_risk():
    stray = [("Cash Flows from Our Operating Activities", True), ("Receipts from shipyards rose. " * 9, False)]
    *risks, item, text = paragraphs()
    assert [claim.quote for claim in faced(quillon(topics.extract, html([*risks, *stray, item, text])))] == list(ALL)


def test_a_word_of_the_filers_own_brand_is_no_market():
    parts = [(text.replace("Hackers probe", "Hackers probe Quillon AI and"), bold) for text, bold in paragraphs()]
    assert [c.object.name for c in quillon(topics.extract, html(parts)).claims if c.type is Rel.CONCERNS] == ["marine"]

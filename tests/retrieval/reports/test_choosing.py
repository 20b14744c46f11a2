"""Which sentences a report quotes. All the text here is invented."""

import pytest

from filingraph.retrieval.reports import call, commentary, cues, requests
from filingraph.retrieval.reports.documents import Paragraph
from filingraph.retrieval.reports.subject import month_in
from filingraph.retrieval.reports.text import short_name

CUES = {
    name: cue
    for name, cue in (vars(cues) | cues.TOPICS | vars(requests) | requests.FIGURES).items()
    if isinstance(cue, cues.Cue)
}


@pytest.mark.parametrize("name", CUES)
def test_each_cue_finds_its_example(name):
    assert CUES[name](CUES[name].example) and not CUES[name]("Otters swim.")


def paragraph(text, form="8-K", heading="", **passage):
    return Paragraph(text, {"id": "d", "source": "invented.htm", "form": form}, {"id": "d#0", **passage}, heading)


def chosen(statements):
    return [(statement.lead, statement.evidence[0].citation.quote) for statement in statements]


def test_reasons_are_facts_about_the_period_and_name_their_figure():
    quarter = "Sensor revenue for the quarter was up 4%. The increase was driven by tractors."
    release = [
        paragraph(f"Sensor revenue for the full year was up 9%, driven by boats. {quarter}"),
        paragraph("Cash rose to $5 million. The increase reflects higher revenue."),
        paragraph("Gross margin could decline due to the price of copper."),
        paragraph("Quarterly revenue fell 2%, due to fewer installations.", heading="Services"),
    ]
    margin = "Gross margin decreased, primarily due to scrap."
    report = [paragraph("Net sales grew, driven by everything.", "10-Q"), paragraph(margin, "10-Q")]
    assert chosen(commentary.reasons([report, release], "quarter")) == [
        ("Revenue.", quarter),
        ("Revenue, under “Services”.", release[3].text),
        ("Gross margin.", margin),
    ]


def test_a_reason_is_about_this_year_and_a_share_of_sales_is_not_sales():
    filing = {"id": "d", "source": "invented.htm", "form": "10-K", "annual": True, "fiscal_year": 2024}
    texts = (
        "Revenues in 2023 increased compared with 2022, driven by boats.",
        "Sales of oars decreased, due to the drought.",
        "Advertising as a percentage of net sales decreased, due to fewer campaigns.",
        "Net sales increased in 2024. The increase was due to:",
        "Cost of sales increased in 2024, due to dearer copper.",
    )
    found = commentary.reasons([[Paragraph(text, filing, {"id": "d#0"}) for text in texts]], "year")
    assert chosen(found) == [("Gross margin.", texts[4])]


def test_an_expectation_keeps_the_sentence_that_explains_it():
    text = "We redesigned the housing last month to improve yields. We expect the ramp to begin in the spring."
    other = paragraph("We expect our tax rate on foreign revenue to be unchanged this year.")
    assert chosen(commentary.expectations([other, paragraph(text)], [])) == [("", text)]
    assert commentary.expectations([paragraph(text)], [text]) == []


def test_accounting_policies_are_no_part_of_the_discussion():
    texts = ("Critical Accounting Estimates", "Rebates", "We expect claims.", "Results of Operations", "Sales rose.")
    assert [p.text for p in commentary.without_policies(map(paragraph, texts))] == list(texts[3:])


def test_an_analysts_view_is_not_managements():
    remark = "We expect supply to stay tight through the winter months. " + "Thank you all for joining. " * 30
    question = "Could you say whether pricing held up in the second month of the quarter?"
    text = [
        paragraph(remark, speaker="Odile Varnhagen", section="remarks"),
        paragraph(
            f"We expect margins at your rivals to fall sharply. {question}", speaker="An Analyst", section="questions"
        ),
    ]
    found = call.read(text, [])
    assert [statement.text.partition(":")[0] for statement in found.remarks] == ["Odile Varnhagen"]
    assert chosen(found.questions) == [("", question)]


@pytest.mark.parametrize(
    ("question", "month"),
    [
        ("after its August 2024 earnings", (2024, 8, None)),
        ("on Feb. 26, 2025", (2025, 2, 26)),
        ("the 2024-11-20 release", (2024, 11, 20)),
        ("after May earnings", (None, 5, None)),
        ("the Aug '24 print", (2024, 8, None)),
        ("on 8/29/2024", (2024, 8, 29)),
        ("as of March 2025", None),
        ("what may explain the market's decline in margins", None),
    ],
)
def test_the_month_of_a_question(question, month):
    assert month_in(question) == month


def test_short_names():
    names = ["Quarzell Packaging Co., Ltd.", "Velmora Holdings Inc.", "Limited"]
    assert list(map(short_name, names)) == ["Quarzell Packaging", "Velmora Holdings", "Limited"]

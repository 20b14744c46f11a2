"""Results against earlier periods, guidance and consensus. The figures outside the last tests are invented."""

from datetime import date

import pytest

from filingraph.kg.model import Earnings, Figure
from filingraph.retrieval import market
from filingraph.retrieval.market.comparison import compare
from filingraph.retrieval.market.records import Record
from filingraph.retrieval.market.types import Event

Q1, Q2, APRIL, JULY = date(2024, 3, 31), date(2024, 6, 30), date(2024, 4, 25), date(2024, 7, 25)
EVENT = Event(company="cik:9900001", name="Quillon", day=JULY, end=Q2, docs=("july",))
NVIDIA = "cik:1045810"


def earnings(kind, basis, day, end=None, start=None, **numbers):
    figures = tuple(
        Figure(metric, n[0], metric, 0, *n[1:]) if isinstance(n, tuple) else Figure(metric, n, metric, 0)
        for metric, n in numbers.items()
    )
    return Earnings(kind, basis, "quarter", figures, start, end, reported=day)


def record(doc, *args, **numbers):
    return Record(earnings(*args, **numbers), doc, f"{doc}.htm", "8-K")


OWN = [
    record("july", "actual", "gaap", JULY, Q2, revenue=500e6, net_income=80e6, eps_diluted=0.8),
    record("july", "actual", "non_gaap", JULY, Q2, eps_diluted=0.95, gross_margin=52.0),
]


def april(eps):
    return [
        record("april", "actual", "gaap", APRIL, Q1, revenue=400e6, net_income=64e6, eps_diluted=eps),
        record(
            "april", "guidance", "gaap", APRIL, None, date(2024, 4, 1), revenue=(490e6, 470e6, 510e6), gross_margin=50.0
        ),
        record("april", "guidance", "non_gaap", APRIL, None, date(2024, 4, 1), eps_diluted=eps + 0.2),
    ]


def test_results_against_the_prior_quarter_and_guidance_on_their_own_basis():
    results = compare(EVENT, OWN + april(0.64), JULY)
    revenue = results.line("revenue")
    assert (revenue.prior_quarter.text, revenue.guidance.verdict) == ("+25.0%", "within")
    assert revenue.guidance.against.text == "$490 million ($470 million to $510 million)"
    assert results.line("eps_diluted").prior_quarter.text == "+25.0%"
    assert results.line("eps_diluted", "non_gaap").guidance.verdict == "above"
    assert results.line("eps_diluted").guidance is None and results.line("gross_margin", "non_gaap").guidance is None
    assert results.missing == ("the prior year's results",)


def test_eps_is_not_compared_across_a_split():
    results = compare(EVENT, OWN + april(6.4), JULY)
    assert results.line("eps_diluted").prior_quarter is None and "split" in results.notes[0]
    assert results.line("eps_diluted", "non_gaap").guidance is None
    assert results.line("revenue").prior_quarter


def test_nothing_filed_later_is_used():
    later = record("later", "actual", "gaap", date(2024, 8, 1), Q1, revenue=400e6)
    assert compare(EVENT, [*OWN, later], JULY).line("revenue").prior_quarter is None
    assert compare(EVENT, [*OWN, later], date(2024, 8, 1)).line("revenue").prior_quarter


@pytest.mark.parametrize(
    ("numbers", "compared"),
    [
        ({"eps_diluted": 0.9, "reported_eps": 0.95}, [("Non-GAAP diluted EPS", 0.95)]),
        ({"eps_diluted": 0.9, "reported_eps": 0.8}, [("GAAP diluted EPS", 0.8)]),
        ({"eps_diluted": 0.9}, [("Non-GAAP diluted EPS", 0.95)]),
        (
            {"eps_diluted": 0.22, "reported_eps": 0.2375},
            [("Non-GAAP diluted EPS as the consensus source restates it for a later split", 0.2375)],
        ),
        ({"eps_diluted": 0.9, "reported_eps": 0.87}, []),
        ({"eps_diluted": 9.0, "reported_eps": 0.95}, []),
        ({"eps_diluted": 0.09}, []),
        ({"revenue": 480e6, "reported_revenue": 500e6}, [("Revenue", 500e6)]),
        ({"revenue": 480}, []),
    ],
)
def test_consensus_is_set_against_the_figure_that_it_estimates(numbers, compared):
    estimates = market.vendor_estimates([earnings("consensus", "non_gaap", JULY, **numbers)], "Vendor", EVENT)
    results = market.with_consensus(compare(EVENT, OWN, JULY), estimates)
    assert [(line.actual.label, line.actual.value) for line in results.lines if line.consensus] == compared
    assert results.consensus_source == ("Vendor" if compared else None)


def test_another_quarters_estimate_is_none():
    assert market.vendor_estimates([earnings("consensus", "non_gaap", APRIL, Q1, eps_diluted=1)], "Vendor", EVENT) == []


def test_the_sample_from_files_to_reaction(sample_store):
    event = market.timed(sample_store, market.events(sample_store, "cik:9900001")[-1])
    assert (event.day, event.label, event.timing) == (date(2025, 2, 4), "Q4 fiscal 2024", "after_close")
    assert market.events(sample_store, event.company, date(2025, 2, 3))[-1].fiscal_quarter == 3
    results = market.with_consensus(market.results(sample_store, event), market.file_estimates(sample_store, event))
    revenue = results.line("revenue")
    against = (revenue.prior_quarter, revenue.guidance, revenue.consensus)
    assert [revenue.actual.value, *(change.against.value for change in against)] == [1450e6, 1250e6, 1400e6, 1410e6]
    assert (results.outlook[0].period, results.outlook[0].value) == ("Q1 fiscal 2025", 1420e6)
    own, benchmark, rival = (market.file_prices(sample_store, ticker) for ticker in ("VLMQ", "BMKQ", "ORVQ"))
    (session,) = market.reaction(event, own, benchmark, {"Orvantis": rival}).sessions
    assert [round(move.percent, 1) for move in (session.stock, session.benchmark, *session.peers)] == [-7.5, 0.4, -2]


def test_a_reports_results_take_in_its_release(research_store):
    [row] = research_store.read(
        "MATCH (f:Filing {filer: $id, form: '10-Q', period: '2026-04-26'}) RETURN f.id AS id", id=NVIDIA
    )
    results = market.report_results(research_store, row["id"])
    assert results.line("revenue").actual.cite.doc == row["id"]
    assert (results.line("eps_diluted", "non_gaap").actual.value, results.outlook[0].value) == (1.87, 91e9)
    assert results.line("revenue").actual.text == "$81.62 billion"
    assert sum(line.actual.value for line in results.lines if line.actual.segment) == 81_615e6

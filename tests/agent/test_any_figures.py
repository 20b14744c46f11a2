"""The built-in writer passes the check whatever the figures are: losses, standstills, misses and other currencies."""

import random
from datetime import date, timedelta

from filingraph.agent.check import check
from filingraph.kg.model import Earnings, Figure, Kind, Party, PriceSeries
from filingraph.retrieval import market
from filingraph.retrieval.market.comparison import compare
from filingraph.retrieval.market.records import Record
from filingraph.retrieval.market.types import Estimate, Event
from filingraph.retrieval.reports import brief
from filingraph.retrieval.reports import earnings as branch
from filingraph.retrieval.reports.filings import Filings
from filingraph.retrieval.reports.risks import Risks

from support.briefs import BRIEF

END, DAY, QUARTER = date(2024, 6, 30), date(2024, 7, 25), timedelta(91)
NO_FILINGS = Filings(reasons=[], expectations=[], risks=Risks(), relationships=[], missing=[], has_report=True, read=[])
NAMES = ("Quillon Devices, Inc.", "Advanced Lower 48 Gains Corp.", "3Q Top-Cut, Ltd.")  # invented


def release(chance, back, size, currency):
    """One release's records: its quarter, the quarter and the year before, and guidance."""
    found, day = [], DAY - back * QUARTER
    for basis in ("gaap", "non_gaap"):
        for earlier in (0, 1, 4, -1):
            eps = chance.choice([-1.2, -0.05, 0, 0.04, 0.5, 0.5, 0.52, 12.25])
            numbers = {"eps_diluted": eps, "net_income": eps * 1e8, "gross_margin": chance.choice([-3, 40, 40, 41.5])}
            numbers |= {"revenue": size * chance.choice([0.5, 1, 1, 1.02, 3])} if basis == "gaap" else {}
            width = chance.choice([0, 0.02]) * (earlier < 0)
            figures = tuple(
                Figure(
                    metric,
                    n,
                    f"{basis} {metric} {earlier}",
                    0,
                    *([n - abs(n) * width, n + abs(n) * width] * bool(width)),
                )
                for metric, n in numbers.items()
            )
            end = END - (back + earlier) * QUARTER
            year, quarter = divmod(4 * 2024 + 1 - back - earlier, 4)
            kind, dates = ("guidance", (end - QUARTER, None)) if earlier < 0 else ("actual", (None, end))
            one = Earnings(kind, basis, "quarter", figures, *dates, year, quarter + 1, day, currency)
            found.append(Record(one, f"release{back}", f"release{back}.htm", "8-K"))
    return found


def results(chance, event, records):
    found = compare(event, records, event.day)
    revenue, eps = found.line("revenue").actual, found.line("eps_diluted", "non_gaap").actual
    estimate = Estimate(
        cite=revenue.cite.model_copy(update={"quote": f"consensus {event.day}"}),
        revenue=revenue.value * chance.choice([0.9, 1, 1.05]),
        eps=eps.value + chance.choice([-0.1, 0, 0.1]),
        reported_eps=eps.value,
    )
    return market.with_consensus(found, [estimate])


def closes(chance, name):
    days = tuple(DAY + timedelta(later) for later in (-1, 0, 1))
    start = chance.choice([0.8, 45, 2500])
    prices = tuple(start * chance.choice([0.9, 1, 1, 1.003, 1.2]) for _ in days)
    return [
        PriceSeries(
            Party(Kind.COMPANY, name, ticker="QLNX"), "Yahoo", "official", days, prices, (9e5, 4e6, 7e3), "q.csv"
        )
    ]


def test_a_brief_of_any_figures_passes_the_check(workflow):
    chance, retriever = random.Random(0), workflow.retriever
    asked = retriever.understand(BRIEF)
    for _ in range(20):
        size, currency = chance.choice([8e5, 6e7, 3e10]), chance.choice(["USD", "USD", "EUR"])
        records = [*release(chance, 0, size, currency), *release(chance, 1, size, currency)]
        name, rival = chance.sample(NAMES, 2)
        now, before = (
            Event(
                company="cik:9900001",
                name=name,
                day=DAY - back * QUARTER,
                end=END - back * QUARTER,
                timing=chance.choice([None, "after_close", "before_open"]),
                docs=(f"release{back}",),
            )
            for back in (0, 1)
        )
        earnings = branch.Earnings(
            results=results(chance, now, records), previous=results(chance, before, records), call=None
        )
        reaction = market.reaction(now, closes(chance, name), closes(chance, "Fund"), {rival: closes(chance, rival)})
        signals = brief.analyze(retriever, earnings, reaction)
        draft = brief.write(retriever, asked, NO_FILINGS, earnings, reaction, signals, [])
        assert "Against expectations" in draft.body
        assert [str(problem) for problem in check(draft, retriever) if problem.kind != "stale"] == []

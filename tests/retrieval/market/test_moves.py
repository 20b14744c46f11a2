"""Sessions and moves, on invented prices."""

import itertools
from datetime import date, datetime

import pytest

from filingraph.kg.model import Kind, Party, PriceSeries
from filingraph.retrieval import market
from filingraph.retrieval.market.trading_days import call_time, timing_at
from filingraph.retrieval.market.types import Event

DAYS = tuple(date(2024, 8, day) for day in (27, 28, 29))


def event(day=DAYS[1], timing="after_close"):
    return Event(company="cik:9900001", name="Quillon", ticker="QLNX", day=day, timing=timing)


def series(closes, basis="official", vendor="Yahoo", dates=DAYS):
    return PriceSeries(Party(Kind.COMPANY, "Quillon", ticker="QLNX"), vendor, basis, dates, closes, (1, 2, 3), "q.csv")


@pytest.mark.parametrize(
    ("day", "timing", "expected"),
    [
        ("2024-08-28", "after_close", ["08-28 08-29"]),
        ("2024-08-28", "before_open", ["08-27 08-28"]),
        ("2024-08-28", None, ["08-27 08-28", "08-28 08-29"]),
        ("2024-08-30", "after_close", ["08-30 09-03"]),  # Labor Day
        ("2024-08-31", None, ["08-30 09-03"]),  # a Saturday
        ("2024-12-31", "after_close", ["12-31 01-02"]),
    ],
)
def test_sessions_follow_the_exchanges_calendar(day, timing, expected):
    assert [f"{a:%m-%d} {b:%m-%d}" for a, b in market.sessions(event(day, timing))] == expected


@pytest.mark.parametrize(
    ("moment", "timing"),
    [
        ("08-28T09:29", "before_open"),
        ("08-28T14:00", "during"),
        ("08-28T16:00", "after_close"),
        ("11-29T14:00", "after_close"),
    ],
)
def test_timing_knows_early_closes(moment, timing):
    assert timing_at(datetime.fromisoformat(f"2024-{moment}")) == timing


@pytest.mark.parametrize(
    ("text", "eastern"),
    [
        ("Quillon will hold a call today at 2 p.m. Pacific time (5 p.m. Eastern time).", "17:00"),
        ("Quillon will host a webcast on August 28, 2024 at 7:30 AM CT.", "08:30"),
        ("Quillon will hold a call tomorrow at 8:00 a.m. ET.", None),
        ("Quillon will hold a call at 8:00 a.m. ET on August 29, 2024.", None),
        ("A replay of the call can be heard until 11:59 p.m. ET.", None),
        ("The shop opens at 9:00 a.m. ET.", None),
    ],
)
def test_call_times(text, eastern):
    found = call_time(text, DAYS[1])
    assert (found and f"{found:%H:%M}") == eastern


def test_the_preference_is_fixed_whatever_the_order():
    offered = [
        series((1, 50, 45.1), "venue"),
        series((1, 50, 45.2), "adjusted"),
        series((1, 50, 45.3), vendor="Investing.com"),
        series((1, 50, 45)),
        series((1, 50, 99), dates=(*DAYS[:2], date(2024, 8, 30))),  # lacks the session
    ]
    assert {market.move(order, event())[0].close_after for order in itertools.permutations(offered)} == {45}


def test_a_split_in_unadjusted_prices_is_no_move():
    assert market.move([series((1, 500, 51), "as_traded")], event()) == ()
    assert market.move([series((1, 100, 50))], event())[0].percent == -50


def test_one_venues_volume_is_not_shown():
    (found,) = market.move([series((1, 50, 45), "venue")], event())
    assert found.volume is None and "one venue" in found.text


def test_a_reaction_names_what_is_missing():
    found = market.reaction(
        event(timing=None), [series((40, 50, 45))], [], {"Zephrine": [series((1, 1, 2))], "Orv": []}
    )
    assert [(round(s.stock.percent), s.peers[0].percent) for s in found.sessions] == [(25, 0), (-10, 100)]
    assert found.missing == ("benchmark prices for the session", "prices for Orv") and "both" in found.notes[0]
    assert market.reaction(event(), []) is None

"""One contract, which every vendor passes against a local server."""

import itertools
import logging
import traceback
from datetime import date

import pytest

from filingraph.errors import EmptySourceError, RejectedKeyError, SourceError, TransientSourceError
from filingraph.ingestion.vendors import vendor
from filingraph.settings import Settings

from support.vendors import VendorServer

KEY = "SECRET0KEY0123"
START, END = date(2024, 8, 28), date(2024, 8, 29)
_numbers = itertools.count()


@pytest.fixture
def server():
    with VendorServer() as running:
        yield running


@pytest.fixture
def ticker():
    """A new one for each test, because yfinance keeps good replies for the life of the process."""
    return f"ZQ{next(_numbers)}"


def connect(name, url, home, **more):
    options = {"alphavantage_url": url, "yahoo_url": url, "alphavantage_key": KEY, "source_timeout": 5} | more
    return vendor(name, Settings(home=home, **options))


@pytest.fixture(params=["alphavantage", "yahoo"])
def name(request):
    if request.param == "yahoo":
        pytest.importorskip("yfinance")
    return request.param


@pytest.fixture(params=["prices", "consensus"])
def ask(request, ticker):
    if request.param == "prices":
        return lambda source: source.prices(ticker, START, END)
    return lambda source: source.consensus(ticker)


def test_prices_are_the_unadjusted_closes_of_the_days_asked_for(name, server, tmp_path, ticker):
    source = connect(name, server.url, tmp_path)
    series = source.prices(ticker, START, END)
    assert (series.dates, series.closes, series.volumes) == ((START, END), (50.0, 45.5), (1000, 1000))
    assert (series.company.ticker, series.vendor, series.source) == (ticker, source.name, "")


def test_consensus_has_the_estimate_and_the_recorded_result(name, server, tmp_path, ticker):
    [quarter] = connect(name, server.url, tmp_path).consensus(ticker)
    assert quarter.end == date(2024, 7, 31)
    assert {figure.metric: figure.value for figure in quarter.figures} == {"eps_diluted": 1.2, "reported_eps": 1.25}


@pytest.mark.parametrize("failure", ["timeout", "429", "503", "page"])
def test_a_transient_failure_costs_one_request_and_a_retry_can_succeed(name, server, tmp_path, ask, failure):
    server.script = [failure]
    with pytest.raises(TransientSourceError):
        ask(connect(name, server.url, tmp_path, source_timeout=0.4 if failure == "timeout" else 5))
    assert len(server.requests) == 1
    assert ask(connect(name, server.url, tmp_path))


@pytest.mark.parametrize("failure", ["empty", "unknown"])
def test_nothing_with_status_200_is_empty(name, server, tmp_path, ask, failure):
    server.script = [failure]
    with pytest.raises(EmptySourceError):
        ask(connect(name, server.url, tmp_path))


def test_prices_of_other_days_are_empty(name, server, tmp_path, ticker):
    with pytest.raises(EmptySourceError):
        connect(name, server.url, tmp_path).prices(ticker, date(2020, 1, 6), date(2020, 1, 10))


def test_a_server_that_has_stopped_is_transient(name, tmp_path, ask):
    with VendorServer() as stopped:
        pass
    with pytest.raises(TransientSourceError):
        ask(connect(name, stopped.url, tmp_path))


@pytest.mark.parametrize(
    ("failure", "kind"),
    [
        ("rejected", RejectedKeyError),
        ("403", RejectedKeyError),
        ("throttle", TransientSourceError),
        ("500", TransientSourceError),
        ("quota", SourceError),
        ("premium", SourceError),
    ],
)
def test_alpha_vantage_never_shows_the_key(server, tmp_path, ask, failure, kind, caplog):
    server.script = [failure]
    caplog.set_level(logging.DEBUG)
    with pytest.raises(SourceError) as raised:
        ask(connect("alphavantage", server.url, tmp_path))
    assert type(raised.value) is kind
    assert KEY in server.requests[0] and "/query" in caplog.text
    assert KEY not in "".join(traceback.format_exception(raised.value)) + caplog.text


def test_alpha_vantage_is_not_asked_without_a_key(server, tmp_path, ask):
    with pytest.raises(RejectedKeyError, match="FILINGRAPH_ALPHAVANTAGE_KEY"):
        ask(connect("alphavantage", server.url, tmp_path, alphavantage_key=None))
    assert not server.requests

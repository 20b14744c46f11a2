"""Earnings events, their results against expectations, and the market's reaction."""

from filingraph.retrieval.market.announcements import events, timed
from filingraph.retrieval.market.estimates import vendor_estimates, with_consensus
from filingraph.retrieval.market.loaded import file_estimates, report_results, results
from filingraph.retrieval.market.moves import move, reaction
from filingraph.retrieval.market.records import file_prices
from filingraph.retrieval.market.trading_days import price_window, sessions

__all__ = [
    "events",
    "file_estimates",
    "file_prices",
    "move",
    "price_window",
    "reaction",
    "report_results",
    "results",
    "sessions",
    "timed",
    "vendor_estimates",
    "with_consensus",
]

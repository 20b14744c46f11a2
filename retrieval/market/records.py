"""What the graph holds about a company's earnings and prices, read back as values."""

from __future__ import annotations

import json
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any

from filingraph.cypher import statement
from filingraph.kg.model import Earnings, Figure, Kind, Party, PriceSeries
from filingraph.retrieval.market.types import METRICS, Cite, Value, period_label

if TYPE_CHECKING:
    from filingraph.kg.store import Store

_PERIODIC = ("10-", "20-F", "40-F")


@dataclass(frozen=True, slots=True)
class Record:
    """One document's figures for one period, with the document."""

    earnings: Earnings
    doc: str
    source: str
    form: str | None = None
    filed: date | None = None
    accepted: str | None = None

    @property
    def day(self) -> date | None:
        """When the figures became public."""
        return self.earnings.reported or self.filed

    @property
    def in_release(self) -> bool:
        return self.earnings.kind != "consensus" and not (self.form or "").startswith(_PERIODIC)

    def cite(self, figure: Figure) -> Cite:
        passage = f"{self.doc}#{figure.passage}" if self.doc else ""
        return Cite(
            doc=self.doc, passage=passage, source=self.source, quote=figure.quote, form=self.form, filed=self.filed
        )

    def values(self) -> list[Value]:
        one = self.earnings
        period = period_label(one.span, one.fiscal_year, one.fiscal_quarter, one.end)
        return [
            Value(
                metric=figure.metric,
                basis=one.basis,
                segment=figure.segment,
                value=figure.value,
                low=figure.low,
                high=figure.high,
                currency=one.currency,
                period=period,
                cite=self.cite(figure),
            )
            for figure in one.figures
            if figure.metric in METRICS
        ]

    def number(self, metric: str) -> float | None:
        return next((f.value for f in self.earnings.figures if f.metric == metric and not f.segment), None)


def read(store: Store, name: str, **parameters: Any) -> list[dict[str, Any]]:
    return store.read(statement("market/market", name), **parameters)


def _date(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def _record(found: dict[str, Any], filing: dict[str, Any]) -> Record:
    earnings = Earnings(
        found["kind"],
        found["basis"],
        found["span"],
        tuple(Figure(**figure) for figure in json.loads(found["figures"])),
        _date(found.get("start")),
        _date(found.get("end")),
        found.get("fiscal_year"),
        found.get("fiscal_quarter"),
        _date(found.get("reported")),
        found.get("currency", "USD"),
    )
    return Record(earnings, filing["id"], filing["source"], filing["form"], _date(filing["filed"]), filing["accepted"])


def records(store: Store, company: str, *, consensus: bool = False) -> list[Record]:
    rows = read(store, "earnings", company=company, kinds=["consensus"] if consensus else ["actual", "guidance"])
    return [_record(row["earnings"], row["filing"]) for row in rows]


def file_prices(store: Store, ticker: str) -> list[PriceSeries]:
    """Every loaded series of a ticker."""
    ticker = ticker.upper()
    return [
        PriceSeries(
            Party(Kind.COMPANY, row["name"], ticker=row["ticker"]),
            row["vendor"],
            row["basis"],
            tuple(map(date.fromisoformat, row["dates"])),
            tuple(row["closes"]),
            tuple(row["volumes"] or ()),
            row["source"],
        )
        for row in read(store, "prices", tickers=[ticker, ticker.replace(".", "-")])
    ]

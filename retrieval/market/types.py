"""An earnings event, its results and the market's reaction, each number with its source."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict

Timing = Literal["before_open", "during", "after_close"]
Basis = Literal["gaap", "non_gaap"]
Verdict = Literal["above", "below", "within", "in line"]

# In the order that a brief shows them.
METRICS = {
    "revenue": "revenue",
    "gross_profit": "gross profit",
    "gross_margin": "gross margin",
    "operating_expenses": "operating expenses",
    "operating_income": "operating income",
    "operating_margin": "operating margin",
    "net_income": "net income",
    "eps_diluted": "diluted EPS",
    "eps_restated": "diluted EPS as the consensus source restates it for a later split",
}
# Kinds of close, best first.
PRICE_BASES = {
    "official": "official closes, adjusted for splits only",
    "unstated": "closes with no stated adjustment",
    "as_traded": "official closes, not adjusted for splits",
    "adjusted": "closes adjusted for dividends",
    "venue": "time-stamped bars, which may be one venue's prices and not official closes",
}


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Cite(_Frozen):
    """Where a number stands. A vendor's reply is in no document, so `doc` and `passage` are empty."""

    doc: str
    passage: str
    source: str
    quote: str
    form: str | None = None
    filed: date | None = None


def period_label(span: str, fiscal_year: int | None, fiscal_quarter: int | None, end: date | None) -> str:
    if fiscal_year and span == "year":
        return f"fiscal {fiscal_year}"
    if fiscal_year and fiscal_quarter and span == "quarter":
        return f"Q{fiscal_quarter} fiscal {fiscal_year}"
    return f"{span.replace('_', ' ')} ended {end}" if end else f"the next {span}"


class Event(_Frozen):
    """The day on which a company announced a quarter's results."""

    company: str
    name: str
    ticker: str | None = None
    day: date
    end: date | None = None
    fiscal_year: int | None = None
    fiscal_quarter: int | None = None
    timing: Timing | None = None
    timing_source: str | None = None
    span: str = "quarter"  # "year" where it stands for an annual report
    docs: tuple[str, ...] = ()  # empty where only a consensus file gives the day

    @property
    def label(self) -> str:
        return period_label(self.span, self.fiscal_year, self.fiscal_quarter, self.end)


class Value(_Frozen):
    metric: str
    basis: Basis
    segment: str | None = None
    value: float  # the middle of a range
    low: float | None = None
    high: float | None = None
    currency: str = "USD"
    period: str
    cite: Cite

    @property
    def label(self) -> str:
        name = METRICS[self.metric]
        if self.metric == "revenue":
            return f"{self.segment} revenue" if self.segment else "Revenue"
        return f"{'GAAP' if self.basis == 'gaap' else 'Non-GAAP'} {name}"

    @property
    def text(self) -> str:
        if self.low is None or self.high is None:
            return self._shown(self.value)
        return f"{self._shown(self.value)} ({self._shown(self.low)} to {self._shown(self.high)})"

    def _shown(self, number: float) -> str:
        if self.metric.endswith("margin"):
            # A company that reports 54% has not said 54.0%.
            whole = f"{number:g}%" in self.cite.quote and f"{number:.1f}" not in self.cite.quote
            return f"{number:g}%" if whole else f"{number:.1f}%"
        unit = ("-" if number < 0 else "") + ("$" if self.currency == "USD" else f"{self.currency} ")
        size = abs(number)
        if self.metric.startswith("eps"):
            return f"{unit}{size:.{2 if round(size, 2) == round(size, 3) else 3}f}"
        if size >= 1e9:  # halves round up, as companies round them
            return f"{unit}{(size + 5e6) // 1e7 / 100:,.2f} billion"
        return f"{unit}{size / 1e6:,.1f}".removesuffix(".0") + " million" if size >= 1e6 else f"{unit}{size:,.0f}"


class Change(_Frozen):
    """How an actual figure stands against another."""

    against: Value
    of: str  # what that is: prior_quarter, prior_year, guidance or consensus
    amount: float | None  # None where a loss on either side makes a percentage meaningless
    unit: Literal["percent", "points"]
    verdict: Verdict

    @property
    def text(self) -> str:
        if self.amount is None:
            return self.verdict
        if self.unit == "points" and self.amount.is_integer() and "." not in self.against.text:
            return f"{self.amount:+.0f} point{'s' * (abs(self.amount) != 1)}".replace("+0", "0")
        shown = f"{self.amount:+,.1f}" if round(self.amount, 1) else "0.0"
        return f"{shown}{'%' if self.unit == 'percent' else ' points'}"


class Line(_Frozen):
    actual: Value
    prior_quarter: Change | None = None
    prior_year: Change | None = None
    guidance: Change | None = None
    consensus: Change | None = None


class Results(_Frozen):
    event: Event
    span: str = "quarter"
    lines: tuple[Line, ...] = ()
    outlook: tuple[Value, ...] = ()
    consensus_source: str | None = None
    missing: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def line(self, metric: str, basis: Basis = "gaap", segment: str | None = None) -> Line | None:
        wanted = (metric, basis, segment)
        return next((x for x in self.lines if (x.actual.metric, x.actual.basis, x.actual.segment) == wanted), None)


class Estimate(_Frozen):
    """One source's consensus for a quarter, and its own record of the result."""

    cite: Cite
    eps: float | None = None
    revenue: float | None = None
    reported_eps: float | None = None
    reported_revenue: float | None = None


class Move(_Frozen):
    """One security in one session. Both closes are from the same series."""

    name: str
    ticker: str | None
    before: date
    after: date
    close_before: float
    close_after: float
    percent: float
    volume: float | None = None
    average_volume: float | None = None  # of the sessions before, up to twenty
    source: str
    basis: str

    @property
    def basis_text(self) -> str:
        return PRICE_BASES[self.basis]

    @property
    def text(self) -> str:
        text = (
            f"{self.name} closed at {self.close_before:,.2f} on {self.before} and {self.close_after:,.2f} on "
            f"{self.after}, a move of {round(self.percent, 1) + 0:+.1f}%"
        ).replace("+0.0%", "0.0%")
        if self.volume:
            text += f", on a volume of {self.volume:,.0f}"
        if self.volume and self.average_volume:
            text += f", {self.volume / self.average_volume:.1f} times the recent average of {self.average_volume:,.0f}"
        return f"{text} ({self.source}: {self.basis_text})."


class Session(_Frozen):
    stock: Move
    benchmark: Move | None = None
    peers: tuple[Move, ...] = ()


class Reaction(_Frozen):
    event: Event
    sessions: tuple[Session, ...]  # two where the time of the release is unknown
    chart: tuple[tuple[date, float], ...] = ()
    missing: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

"""The market's reaction to an event. Pure functions of price series."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from statistics import fmean

from filingraph.kg.model import PriceSeries
from filingraph.retrieval.market.trading_days import price_window, sessions
from filingraph.retrieval.market.types import PRICE_BASES, Event, Move, Reaction, Session

_VENDORS = ("Yahoo", "Nasdaq", "Alpha Vantage", "Investing.com", "Stooq")
_AVERAGE_OF = 20
_SPLITS = (2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 30, 40, 50)


def preferred(series: Iterable[PriceSeries]) -> list[PriceSeries]:
    """Best first: by kind of close, then vendor, then the later download. Load order plays no part."""

    def rank(one: PriceSeries) -> tuple[object, ...]:
        vendor = _VENDORS.index(one.vendor) if one.vendor in _VENDORS else len(_VENDORS)
        basis = list(PRICE_BASES).index(one.basis)
        return basis, vendor, not one.volumes, -one.dates[-1].toordinal(), one.source, one.dates, one.closes

    return sorted((one for one in series if one.dates), key=rank)


def is_split(ratio: float, tolerance: float) -> bool:
    """Whether two per-share numbers in this ratio could be one number on either side of a stock split."""
    return ratio > 0 and any(abs(max(ratio, 1 / ratio) / split - 1) <= tolerance for split in _SPLITS)


def _move(series: PriceSeries, before: date, after: date, name: str | None) -> Move | None:
    first, last = bisect_left(series.dates, before), bisect_left(series.dates, after)
    if last == len(series.dates) or (series.dates[first], series.dates[last]) != (before, after):
        return None
    ratio = series.closes[last] / series.closes[first]
    if series.basis in ("unstated", "as_traded") and is_split(ratio, 0.15):
        return None
    volumes = series.volumes if series.basis != "venue" else ()  # one venue's volume is a sliver of the whole
    earlier = [volume for volume in volumes[max(0, last - _AVERAGE_OF) : last] if volume]
    return Move(
        name=name or series.company.name,
        ticker=series.company.ticker,
        before=before,
        after=after,
        close_before=series.closes[first],
        close_after=series.closes[last],
        percent=100 * (ratio - 1),
        volume=(volumes[last] or None) if volumes else None,
        average_volume=fmean(earlier) if len(earlier) >= _AVERAGE_OF // 2 else None,
        source=series.source or series.vendor,
        basis=series.basis,
    )


def _best(series: Iterable[PriceSeries], event: Event, name: str | None) -> tuple[PriceSeries | None, list[Move]]:
    pairs = sessions(event)
    for one in preferred(series):
        moves = [found for before, after in pairs if (found := _move(one, before, after, name))]
        if len(moves) == len(pairs):
            return one, moves
    return None, []


def move(series: Iterable[PriceSeries], event: Event, name: str | None = None) -> tuple[Move, ...]:
    """A move for each of the event's sessions, from the best series that has all their closes; else nothing."""
    return tuple(_best(series, event, name)[1])


def reaction(
    event: Event,
    own: Iterable[PriceSeries],
    benchmark: Sequence[PriceSeries] = (),
    peers: Mapping[str, Iterable[PriceSeries]] | None = None,
) -> Reaction | None:
    """The stock's move beside the benchmark's and its peers', or None where its own prices are missing."""
    series, moves = _best(own, event, event.name)
    if series is None:
        return None
    market = move(benchmark, event, benchmark[0].company.ticker) if benchmark else ()
    others = {name: move(theirs, event, name) for name, theirs in sorted((peers or {}).items())}
    missing = [] if market else ["benchmark prices for the session"]
    if unpriced := [name for name, found in others.items() if not found]:
        missing.append(f"prices for {'; '.join(unpriced)}")
    notes = [] if len(moves) == 1 else ["The time of the release is unknown, so both possible sessions are shown."]
    start, end = price_window(event)
    return Reaction(
        event=event,
        sessions=tuple(
            Session(
                stock=stock,
                benchmark=market[at] if market else None,
                peers=tuple(found[at] for found in others.values() if found),
            )
            for at, stock in enumerate(moves)
        ),
        chart=tuple(point for point in zip(series.dates, series.closes, strict=True) if start <= point[0] <= end),
        missing=tuple(missing),
        notes=tuple(notes),
    )

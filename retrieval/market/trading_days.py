"""When a release came out, and which session of the New York exchanges followed it."""

import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from filingraph.retrieval.market.types import Event, Timing

_OPEN = time(9, 30)
_CLOCK = re.compile(
    r"\b(\d{1,2})(?::(\d\d))? ?([ap])\.? ?m\b\.?,? \(?(?:U\.?S\.? )?"
    r"(?:(Eastern|Central(?! Europ)|Mountain|Pacific)\b|(?-i:([ECMP])[SD]?T\b))",
    re.IGNORECASE,
)
_CALL = re.compile(r"\b(?:call|webcast|teleconference)\b", re.IGNORECASE)
_NOT_THE_CALL = re.compile(r"\b(?:replay|archived?|recording|until|through)\b", re.IGNORECASE)
_TOMORROW = re.compile(r"\btomorrow\b", re.IGNORECASE)
_BEHIND_EASTERN = {"E": 0, "C": 1, "M": 2, "P": 3}
_DAY = re.compile(r"\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (\d\d?)\b")
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


@lru_cache(maxsize=32)
def _closes(year: int) -> dict[date, time]:
    """Each session in and around a year, with the time at which it closed."""
    from exchange_calendars.exchange_calendar_xnys import XNYSExchangeCalendar

    calendar = XNYSExchangeCalendar(start=f"{year - 1}-12-01", end=f"{year + 1}-01-31")
    return {close.date(): close.time() for close in calendar.closes.dt.tz_convert("America/New_York")}


def timing_at(moment: datetime) -> Timing:
    """Where a New York time falls in the day. A day on which the exchange is shut counts as after the close."""
    close = _closes(moment.year).get(moment.date())
    if close is None or moment.time() >= close:
        return "after_close"
    return "before_open" if moment.time() < _OPEN else "during"


def call_time(text: str, day: date) -> datetime | None:
    """The New York time of the conference call on `day` that the text announces."""
    for line in text.splitlines():
        for clock in _CLOCK.finditer(line):
            lead = line[max(0, clock.start() - 300) : clock.start()]
            sentence = re.split(r"(?<=[a-z]{4})\. (?=[A-Z])", lead)[-1]
            near = sentence[-60:] + re.split(r"(?<![ap]\.m)\. (?=[A-Z])", line[clock.end() : clock.end() + 50])[0]
            days = {(_MONTHS.index(month) + 1, int(number)) for month, number in _DAY.findall(near)}
            elsewhen = _TOMORROW.search(near) or (days and (day.month, day.day) not in days and "today" not in near)
            hour = int(clock[1]) % 12 + (12 if clock[3].lower() == "p" else 0)
            hour += _BEHIND_EASTERN[(clock[4] or clock[5])[0].upper()]
            minute = int(clock[2] or 0)
            if _CALL.search(lead) and not _NOT_THE_CALL.search(sentence) and not elsewhen and hour < 24 and minute < 60:
                return datetime.combine(day, time(hour, minute))
    return None


def sessions(event: Event) -> tuple[tuple[date, date], ...]:
    """The last close before the news and the first after it. Two such pairs where the time of day is unknown."""
    days = list(_closes(event.day.year))
    before = max(day for day in days if day < event.day)
    after = min(day for day in days if day > event.day)
    if event.day not in days:
        return ((before, after),)
    same_day, next_day = (before, event.day), (event.day, after)
    if event.timing is None:
        return same_day, next_day
    return (next_day,) if event.timing == "after_close" else (same_day,)


def price_window(event: Event) -> tuple[date, date]:
    """The days that a reaction needs prices for: enough before it for an average volume and a chart."""
    return event.day - timedelta(60), sessions(event)[-1][1]

"""Which of a company's documents cover the period and form that a question asks about, and how well."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from filingraph.kg.documents import base_form
from filingraph.kg.model import ANNUAL_FORMS
from filingraph.kg.sentences import MONTHS
from filingraph.retrieval.catalogue import Filing, year_of
from filingraph.retrieval.plan import Period

MOST_REPORTS = 12  # searched for one company
MOST_WITH_EXHIBITS = 2  # of those
EXHIBIT = 0.15  # how much worse an exhibit fits than its report
NEARBY_DAYS = 7
WITHIN_BEST = 0.45  # a document that fits this much worse than the best one is not searched

# Forms that are data. They are searched only when asked for, or when the company has nothing else.
DATA_FORMS = frozenset({"3", "4", "5", "13F-HR", "PRICES", "CONSENSUS", "HOLDINGS"})

_MONTH = rf"(?P<month>{'|'.join(MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
DAYS = (
    re.compile(r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b"),
    re.compile(rf"\b{_MONTH} {_DAY},? (?P<year>\d{{4}})\b"),
    re.compile(rf"\b{_DAY} (?:of )?{_MONTH},? (?P<year>\d{{4}})\b"),
)
_WHOLE_MONTH = re.compile(rf"\b{_MONTH},? (?P<year>\d{{4}})\b")


def months_in(text: str) -> list[str]:
    """As "2024-08"."""
    return [f"{m['year']}-{MONTHS.index(m['month']) + 1:02}" for m in _WHOLE_MONTH.finditer(text.lower())]


def days_in(text: str) -> list[str]:
    """The dates in a text, as ISO strings."""
    found = []
    for match in (match for pattern in DAYS for match in pattern.finditer(text.lower())):
        month = int(match["month"]) if match["month"].isdigit() else MONTHS.index(match["month"]) + 1
        with suppress(ValueError):  # 31 June
            found.append(date(int(match["year"]), month, int(match["day"])).isoformat())
    return found


@dataclass(frozen=True)
class When:
    """What a question says about time."""

    periods: Sequence[Period] = ()
    days: Sequence[str] = ()
    months: Sequence[str] = ()
    ahead: bool = False  # it asks what was expected of the period, which earlier documents tell
    latest_quarter: bool = False


def weigh(filings: Sequence[Filing], when: When, forms: Sequence[str] = ()) -> dict[str, float]:
    """The documents worth searching among one company's (given newest first), best first, with fits from 0 to 1."""
    if not filings:
        return {}
    chosen = (
        [filing for filing in filings if base_form(filing["form"]) in forms]
        or [filing for filing in filings if base_form(filing["form"]) not in DATA_FORMS]
        or filings
    )
    attached = [filing for filing in chosen if _is_attachment(filing)]
    chosen = [filing for filing in chosen if not _is_attachment(filing)] or chosen
    asked = _asked(when.periods, chosen)
    if when.latest_quarter and (latest := next((f for f in chosen if quarter_of(f)), None)):
        asked = [(year_of(latest) or 0, quarter_of(latest), 1.0)]
    fits = {f["id"]: max(_fit(f, year, part, when.ahead) * w for year, part, w in asked) for f in chosen if asked}
    if when.days or when.months:
        fits |= {filing["id"]: fit for filing in chosen if (fit := _dated_fit(filing, when))}
    best = _best(fits or _by_age(chosen), MOST_REPORTS)
    leading = {(f["form"], f["period"]): best[f["id"]] for f in chosen if f["id"] in [*best][:MOST_WITH_EXHIBITS]}
    exhibits = {f["id"]: own - EXHIBIT for f in attached if (own := leading.get((f["form"], f["period"])))}
    return best | {doc: fit for doc, fit in exhibits.items() if doc not in best}


def _dated_fit(filing: Filing, when: When) -> float:
    """Better than any period's. A report may be called by the day of its event, of its signing or of its filing."""
    own = [day for day in (filing.get("period"), filing.get("filed")) if day]
    gaps = [abs((date.fromisoformat(a) - date.fromisoformat(b)).days) for a in own for b in when.days]
    if gaps and min(gaps) <= NEARBY_DAYS:
        return 1.2 - 0.01 * min(gaps)
    return 1.1 if any(day[:7] in when.months for day in own) else 0.0


def _is_attachment(filing: Filing) -> bool:
    """A contract, a list or a certificate. Exhibits 13 and 99 are reports in their own right."""
    return not (filing.get("exhibit") or "EX-13").startswith(("EX-13", "EX-99"))


def _is_annual(filing: Filing) -> bool:
    return base_form(filing["form"]) in ANNUAL_FORMS


def quarter_of(filing: Filing) -> int | None:
    """The quarter that it reports on."""
    return 4 if _is_annual(filing) else filing.get("fiscal_quarter")


def _best(fits: Mapping[str, float], most: int) -> dict[str, float]:
    ranked = sorted(fits.items(), key=lambda entry: -entry[1])[:most]
    return {doc: 1 - (ranked[0][1] - fit) for doc, fit in ranked if fit >= ranked[0][1] - WITHIN_BEST}


def covering(filings: Iterable[Filing], periods: Sequence[Period], forms: Sequence[str]) -> dict[str, float]:
    """Of any companies' documents, those of the forms and the latest period that a question names."""
    chosen = [filing for filing in filings if not forms or base_form(filing["form"]) in forms]
    for year, quarter, _ in _asked(periods, [])[:1]:
        fits = {filing["id"]: _fit(filing, year, quarter, ahead=False) for filing in chosen}
        return {doc: fit for doc, fit in fits.items() if fit >= 0.6}
    return {filing["id"]: 1.0 for filing in chosen if forms}


def _asked(periods: Sequence[Period], filings: Sequence[Filing]) -> list[tuple[int, int | None, float]]:
    """(year, quarter, weight), latest first. A report gives earlier periods too, so the latest one matters most."""
    years = sorted({year for f in filings if f.get("annual") and (year := year_of(f))}, reverse=True)
    newest = max(filter(None, map(year_of, filings)), default=None)
    asked: set[tuple[int, int | None]] = set()
    for period in periods:
        if period.back is not None:
            asked |= {(year, None) for year in years[period.back : period.back + 1]}
        elif last := period.last or _latest_with(period.quarter, filings) or newest or period.first:
            asked |= {(year, period.quarter) for year in range(max(period.first or last, last - 10), last + 1)}
    ordered = sorted(asked, key=lambda period: (period[0], period[1] is not None, period[1]), reverse=True)
    return [(year, quarter, 0.7 if index else 1.0) for index, (year, quarter) in enumerate(ordered)]


def _latest_with(quarter: int | None, filings: Sequence[Filing]) -> int | None:
    return max((year_of(f) or 0 for f in filings if quarter and f.get("fiscal_quarter") == quarter), default=None)


def _fit(filing: Filing, year: int, quarter: int | None, ahead: bool) -> float:
    own = year_of(filing)
    if own is None:
        return 0.75
    part = quarter_of(filing)
    if part is None:  # an event or a proxy
        fit = 0.8
    elif quarter is None:  # a year's figures stand in its annual report and its last quarter's release
        fit = 1.0 if _is_annual(filing) else 0.92 if part == 4 else 0.7
    else:
        fit = (0.9 if _is_annual(filing) else 1.0) if part == quarter else 0.6 if part > quarter else 0.45
    if ahead and part and (own, part) == ((year, quarter - 1) if quarter and quarter > 1 else (year - 1, 4)):
        return 0.9 if _is_annual(filing) else 1.0
    if own == year:
        return fit - (0.2 if ahead and part and part >= (quarter or 4) else 0)
    if (filing.get("period") or "").startswith(str(year)):  # others name a fiscal year after the year that it ends in
        return fit - 0.15
    if part is None and own == year + 1 and (filing.get("dated") or "")[5:] < "04":  # may give that year's results
        return 0.75
    later = own - year  # the next two years' reports repeat the figures
    return fit * (0.55 - 0.05 * later if later in (1, 2) else 0.35 / (1 + abs(later)))


def _by_age(filings: Sequence[Filing]) -> dict[str, float]:
    """With no period named: the latest annual report, then what came after it, then older documents."""
    annual = next((f for f in filings if f.get("annual") and f.get("form") == base_form(f["form"])), None)
    newest = year_of(annual or filings[0]) or 0
    return {
        f["id"]: 1.0 if f is annual else max(0.6, 0.97 - 0.04 * place) - 0.05 * max(newest - (year_of(f) or newest), 0)
        for place, f in enumerate(filings)
    }

"""Applies a question's periods to its parse: one filters, and two are compared or joined."""

from filingraph.kg.model import Kind
from filingraph.retrieval.language.meaning import is_name, kind_of
from filingraph.retrieval.language.modifiers import restricted
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.plan import Combined, Hop, Parties, Period
from filingraph.retrieval.relations import DEALS

LATEST, PREVIOUS = Period(back=0), Period(back=1)


def dated(parties: Parties, clause: Clause) -> Parties:
    marks = clause.tagged("period")
    periods: list[Period] = [mark.value for mark in marks]
    # A new deal is just a deal, and a person has no reports to compare.
    events = isinstance(parties, Hop) and (parties.step.relation in DEALS or _is_a_person(parties.start))
    subtracts = isinstance(parties, Combined) and parties.op == "except"
    negations = [] if subtracts else clause.tagged("not")
    if negations and marks and not clause.has("new", "dropped"):
        kept, removed = _negated(marks, negations[0])
    elif clause.has("new", "dropped") and not events:
        older, newer = _compared(marks, clause)
        kept, removed = (older, newer) if clause.has("dropped") else (newer, older)
    else:
        still = any("still" in symbol.words for symbol in clause)
        parts = [restricted(parties, period=period) for period in periods]
        parts += [parties] if not parts or (still and len(parts) == 1) else []
        every = still or clause.has("both", "shared", "also")
        return Combined(op="all" if every else "any", parts=tuple(parts)) if len(parts) > 1 else parts[0]
    return Combined(op="except", parts=(restricted(parties, period=kept), restricted(parties, period=removed)))


def _is_a_person(parties: Parties) -> bool:
    return is_name(parties) and kind_of(parties) == Kind.PERSON


def _report(mark: Symbol) -> Period:
    """In a comparison, "since" or "after 2023" means against 2023, and "last year" the report before the latest."""
    period: Period = mark.value
    if mark.has("last_year"):
        return PREVIOUS
    if period.first and not period.last:
        year = period.first - (mark.words[0] in ("after", "post"))
        return Period(first=year, last=year)
    return period


def _negated(marks: list[Symbol], negation: Symbol) -> tuple[Period, Period]:
    """ "In 2025 but not in 2023": the period after the "not" is removed. An unstated one is the latest."""
    removed = next((mark for mark in marks if mark.start > negation.start), None)
    kept = next((mark for mark in marks if mark is not removed), None)
    return _report(kept) if kept else LATEST, _report(removed) if removed else LATEST


def _compared(marks: list[Symbol], clause: Clause) -> tuple[Period, Period]:
    """The older and the newer report of a question about what is new or gone."""
    if len(marks) > 1:
        older, newer = sorted(map(_report, marks[:2]), key=lambda p: (p.back == 0, p.back is None, p.first or 0))
        return Period(last=newer.last, back=1) if older.back and newer.last else older, newer
    if not marks or marks[0].value.back is not None:
        return PREVIOUS, LATEST
    [mark] = marks
    period: Period = mark.value
    if mark.has("range"):
        return Period(first=period.first, last=period.first), Period(first=period.last, last=period.last)
    against = Clause(clause.before(mark)[-3:]).has("versus", "not") or clause.after(mark).has("still_gone")
    if period.last is None or against:
        return _report(mark), LATEST
    return Period(last=period.last, back=1), period

"""Customers' shares of revenue as sentences give them: "two customers accounted for 19% and 12% of net sales"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.listing import listings
from filingraph.ingestion.extract.business.measures import (
    BUYER,
    PLACEHOLDER,
    YEAR,
    Share,
    denominator,
    is_whole_revenue,
)
from filingraph.ingestion.extract.business.sentences import Sentence
from filingraph.ingestion.extract.companies import Grade
from filingraph.kg.model import Kind, Party

_NUMBER = r"(?<![\d$.,])(\d{1,3}(?:\.\d+)?)"
_PERCENT = re.compile(rf"{_NUMBER} ?(?:%|percent\b|per cent\b)")
# What may stand between the percentages of one series: "19%, 12% and approximately 11%".
_IN_SERIES = re.compile(r"\)?(?:,| and|, and)(?: approximately| about)?(?: \$[\d.,]+(?: \w+illion)?,? (?:or |\())? ?")
_BOUND = re.compile(
    r"(?:(?:more|greater|less|higher|lower) than|over|above|under|below|at least|in excess of|exceed\w*|up to"
    r"|as much as"
    r"|between|% to|equal to or \w+ than)(?: approximately)? $"
)
_OR_MORE = re.compile(r" or (?:more|greater|higher|less|above)| to \d|-?(?:plus|customer)| threshold")
_FLOOR = re.compile(r"(?:(?:more|greater|higher) than|over|at least|in excess of|exceed\w*) $")
_OR_ABOVE = re.compile(r" or (?:more|greater|higher)\b")
_CHANGE = re.compile(
    r"(?:\b(?:compared (?:to|with)|versus|vs\.|(?:up|down) from|from|(?:increas|decreas|declin)\w+|grew|growth"
    r"|rose|fell|(?<!made )(?<!make )(?<!makes )(?<!making )up|down|by)"
    r"(?: (?:of|by|approximately|about|\$[\d.,]+|\w+illion,?|or))*) $"
)
_COUNTS = {"one": 1, "a": 1, "an": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_KIND = r"(?:(?!(?:of|and|or|to|from|for|in|the|with|that|no|other|our)\b)[\w/.-]+ ){0,3}?"
_UNNAMED = re.compile(
    r"\b(?P<count>one|two|three|four|five|six|[1-6]|an?(?= single| major| significant| large| (?:in)?direct"
    r"| individual)|another|a (?:second|third))"
    rf"(?: of (?:our|its|the Company['’]s|these|the))? {_KIND}{BUYER}s?\b"
    rf"|\b(?:our|its|the) (?P<pair>largest and second[ -]largest) {_KIND}{BUYER}s\b"
    r"|\b(?:our|its|the|company['’]s|this|that) (?:(?:single|second|third|next)[ -])?"
    rf"(?:largest|top|biggest|same|most significant) {_KIND}{BUYER}\b"
    rf"|\b(?:the other|a second|another|one)(?= (?:of (?:which|whom|them) )?(?:accounted|accounting|represent))"
    r"|\b(?:the|our) (?:(?:second|third|next)[ -])?largest(?= (?:of (?:which|whom|them) )?"
    r"(?:account|represent|was|at\b|approx|about|\d))"
    rf"|\bthe (?:other|second|third|first) {BUYER}\b",
    re.I,
)
_NOBODY = re.compile(r"\b(?:no|any|none of|not|nor|neither)\b(?: \w+){0,3} $", re.I)
_TOGETHER = re.compile(r"\b(?:together|collectively|combined|aggregate|in total|as a group|a total of)\b", re.I)
_MEASURES = re.compile(
    r"\b(?:account|represent|compris|constitut|contribut|generat|amount|total|approximat|ma[dk]e|provid"
    r"|(?:in|de)creased to|deriv|purchas|w(?:as|ere)\b|is\b|at\b|with\b)"
    r"|^[^a-z]*$|^,? (?:for |and |approximately |about )?$"
)
# Another subject has taken over: "..., and sales to distributors accounted for".
_DISPLACED = re.compile(
    r"\b(?:top|largest|other|remaining|ten|international|foreign|all)\b[\w -]{0,30}\b"
    r"(?:customers|clients|distributors)\b[^,]*$|;|\bno\b"
)
_A_PART = re.compile(r" (?:[a-z]+ )?(?:segments?|divisions?|business|group|region|markets?)\b")
_WITHIN = re.compile(r"\b(?:including|through|its|under|parent of)\b[^%]{0,40}$")
_FROM = re.compile(r"[^%;]{0,110}?\b(?:from|to|by|with) (?:sales to |(?:agencies of )?the |our largest \w+, )?")
_IS_SOURCE = re.compile(r"\b(?:from|to|by|(?<!, )with) ")
_OF = re.compile(
    r"\)?(?: \([^()]*\))?(?:,? (?:respectively|each|or \$[\d.,]+ \w+|or more|or greater),?)?\)?"
    r"(?: (?:in|for) (?:fiscal )?\d{4},?)?,? (?:of|to(?= (?:our|total|the))) "
)
_THE_TOTAL = re.compile(r"(?:the|our|the Company['’]s) total(?: in| for|[.,])")
_OPENING = 30  # characters
_IN_BRACKETS = re.compile(
    r" \((?:approximately |about )?(\d{1,2}(?:\.\d+)?) ?(?:%|percent)(?:\)| of (?=([^()]{3,60})\)))"
)
_MEASURED_BEFORE = re.compile(
    r"(?:percent(?:age)?s? of |customers with |^Of |accounted for |(?:%|percent) (?:or (?:more|greater) )?of )"
)


@dataclass(frozen=True, slots=True)
class _Subject:
    start: int
    end: int
    parties: tuple[Party | None, ...]  # None holds the place of something that is no single customer


@dataclass(frozen=True, slots=True)
class _Series:
    start: int
    end: int
    values: tuple[float, ...]
    at_least: bool = False


def prose_shares(sentence: Sentence, block_text: str, cast: Cast, filer: str, latest: int | None) -> Iterator[Share]:
    """The latest period's shares in a sentence. A named party may turn out to be no customer."""
    text = sentence.text
    if bracketed := list(_bracketed(sentence, block_text, cast, filer, latest)):
        yield from bracketed
        return
    series = list(_series(text))
    subjects = _subjects(sentence, block_text, cast) if series else []
    measured_already: set[_Subject] = set()
    for number, run in enumerate(series):
        previous = max((other.end for other in series[:number] if not other.at_least), default=0)
        following = next((other.start for other in series[number + 1 :] if not other.at_least), len(text))
        subject = _subject(text, run, subjects, previous)
        measured = _denominator(text, run, series[number:])
        if subject is None or measured is None or subject in measured_already:
            continue
        years = _years(text, run, previous, following)
        whole = is_whole_revenue(measured, filer)
        if (years and latest and max(years) < latest) or (run.at_least and not whole):
            continue
        for party, percent in _assign(subject, run, years, text[max(0, subject.start - len("each of ")) : following]):
            if party and 0 < percent <= 100:
                if whole and not run.at_least:
                    measured_already.add(subject)
                yield Share(party, percent, measured, whole, sentence, "share-in-prose", run.at_least)


def _bracketed(sentence: Sentence, block_text: str, cast: Cast, filer: str, latest: int | None) -> Iterator[Share]:
    """Shares that follow their customers in brackets: "Acme (34% of net sales) and Borvan (18%)"."""
    text = sentence.text
    of = next(
        filter(None, (denominator(text[link.end() :]) for link in re.finditer("(?:%|percent|more) of ", text))), None
    )
    seen: set[Party] = set()
    for name in sentence.names:
        figure = _IN_BRACKETS.match(block_text, name.end)
        years = YEAR.findall(block_text, sentence.start, name.start)[-1:] or YEAR.findall(text)[:1]
        party = cast.party(name.text)
        if figure and of and party not in seen and not (years and latest and int(years[0]) < latest):
            seen.add(party)
            yield Share(party, float(figure[1]), of[0], is_whole_revenue(of[0], filer), sentence, "share-in-prose")


def _series(text: str) -> Iterator[_Series]:
    """Each run of percentages that is neither a ceiling, a range, a change nor a comparison."""
    runs: list[list[re.Match[str]]] = []
    for found in _PERCENT.finditer(text):
        if runs and _IN_SERIES.fullmatch(text, runs[-1][-1].end(), found.start()):
            runs[-1].append(found)
        else:
            runs.append([found])
    for run in runs:
        start, end = run[0].start(), run[-1].end()
        before = text[max(0, start - 60) : start]
        round_bound = _BOUND.search(before) and not (before.endswith("over ") and float(run[0][1]) % 5)
        values = tuple(float(found[1]) for found in run)
        if len(run) == 1 and ((round_bound and _FLOOR.search(before)) or _OR_ABOVE.match(text, end)):
            yield _Series(start, end, values, at_least=True)
        elif not (round_bound or _CHANGE.search(before) or _OR_MORE.match(text, run[0].end())):
            yield _Series(start, end, values)


def _subjects(sentence: Sentence, block_text: str, cast: Cast) -> list[_Subject]:
    text, offset = sentence.text, sentence.start
    found: list[_Subject] = []
    for label in PLACEHOLDER.finditer(text):
        written = re.sub(r"^(?:(?:In|For|And|The|Our|Sales|Revenue) )+", "", label[0])
        party = Party(Kind.COMPANY, written[0].upper() + written[1:], mention=written, unnamed=True)
        if found and text[found[-1].end : label.start()] in (", ", " and ", ", and "):
            found[-1] = _Subject(found[-1].start, label.end(), (*found[-1].parties, party))
        else:
            found.append(_Subject(label.start(), label.end(), (party,)))
    labels = list(found)
    for listing in listings(sentence, block_text, cast):
        start, end = listing.start - offset, listing.end - offset
        known = listing.grade >= Grade.LIKELY or any(cast.is_plausible(name, block_text) for name in listing.names)
        if _A_PART.match(block_text, listing.end) or all(map(cast.is_ours, listing.names)):
            continue
        if (known or cast.is_public(listing.names[0])) and not any(s.start <= start < s.end for s in labels):
            found.append(_Subject(start, end, tuple(cast.party(name.text) for name in listing.names)))
    named = list(found)
    for phrase in _UNNAMED.finditer(text):
        if any(s.start < phrase.end() and phrase.start() < s.end for s in named) or not re.search(BUYER, text, re.I):
            continue
        if any(text[s.end : phrase.start()] in (", ", " is ", " was ", ", which is ", " (") for s in named):
            continue  # "Acme, our largest customer,"
        word = (phrase["count"] or ("two" if phrase["pair"] else "one")).lower()
        count = int(word) if word.isdigit() else _COUNTS.get(word, 1)
        party = Party(Kind.COMPANY, "", mention=phrase[0], unnamed=True)
        nobody = _NOBODY.search(text, 0, phrase.start())
        found.append(_Subject(phrase.start(), phrase.end(), (None if nobody else party,) * count))
    return sorted(found, key=lambda subject: subject.start)


def _subject(text: str, run: _Series, subjects: list[_Subject], previous: int) -> _Subject | None:
    """Whom a series measures: the party just before it, or the one that the revenue came from."""
    before = [subject for subject in subjects if subject.end <= run.start]
    after = next((subject for subject in subjects if subject.start >= run.end), None)
    source = after if after and _FROM.fullmatch(text, run.end, after.start) else None
    if source and not _IS_SOURCE.search(text, run.end, source.start):
        source = None
    adjoins = source is not None and source.start - run.end <= len(" came from ")  # "... and 12% to Borvan"
    if not before or adjoins or (source and before[-1].end < previous):
        return _renamed(text, source, subjects) if source else None
    subject = before[-1]
    # In "Acme, including its Borvan stores, accounted for", the subject is the first.
    while len(before) > 1 and _WITHIN.search(text, before[-2].end, subject.start):
        before.pop()
        subject = before[-1]
    between = text[max(subject.end, previous) : run.start]
    if _DISPLACED.search(between) or len(between) > 230:
        return None
    return subject if subject.end < previous or _MEASURES.search(between) else None


def _renamed(text: str, subject: _Subject, subjects: list[_Subject]) -> _Subject:
    """The named party in "from one customer, Acme"."""
    return next((other for other in subjects if other.start > subject.end and other.start - subject.end <= 2), subject)


def _denominator(text: str, run: _Series, series: list[_Series]) -> str | None:
    """What the series is a share of: said after it, after a later one, or before."""
    for later in series:
        if link := _OF.match(text, later.end):
            if _THE_TOTAL.match(text, link.end()):  # "Net sales to one customer were 14% of the total"
                return found[0] if (found := denominator(text)) and found[1] < _OPENING else None
            found = denominator(text[link.end() :])
            return found[0] if found else None
    earlier = [denominator(text[link.end() : run.start]) for link in _MEASURED_BEFORE.finditer(text, 0, run.start)]
    return next((found[0] for found in reversed(earlier) if found), None)


def _years(text: str, run: _Series, previous: int, following: int) -> list[int]:
    """The years of a series, in the order written: those after it, or else the nearest before."""
    tail = re.split(
        r"\b(?:compared|versus|while|whereas)\b|;|, and (?:in|for|during)\b|\b[Nn]o \w+", text[run.end : following]
    )[0]
    opening = YEAR.findall(text[: run.start]) if not previous else []
    after = YEAR.findall(tail)
    if len(opening) > 1 and len(after) == 1:  # "In 2024 and 2023, ... 17% and 13% for 2024, and ..."
        opening = []
    before = YEAR.findall(text[previous : run.start]) or YEAR.findall(text[: run.start])
    years = opening if opening and following < len(text) else after or before or YEAR.findall(text[run.end :])
    return list(dict.fromkeys(map(int, years)))


def _assign(subject: _Subject, run: _Series, years: list[int], said: str) -> list[tuple[Party | None, float]]:
    parties, values = subject.parties, run.values
    if len(parties) == 1:
        return [(parties[0], values[years.index(max(years)) if len(years) == len(values) else 0])]
    if len(values) == 1:
        threshold = run.at_least and values[0] == 10
        each = (threshold or re.search(r"\beach\b(?! of (?:the |fiscal|\d))", said)) and not _TOGETHER.search(said)
        return [(party, values[0]) for party in parties] if each else []
    by_year = len(years) == len(values) and not re.search(r"\beach\b|\bindividually\b", said)
    if by_year or len(values) % len(parties):
        return []
    rising = len(values) > len(parties) and years and years[0] < years[-1]
    return list(zip(parties, values[-len(parties) :] if rising else values, strict=False))

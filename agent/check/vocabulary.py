"""The words with which a writer may reword evidence, and those that change what it says."""

import re
from collections.abc import Iterator

from filingraph.kg.names import words
from filingraph.retrieval.reports.text import STOP_WORDS, stem


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


UP = _stems(
    """up rose rise risen grew grow grown growth gain increase higher jump climb surge soar rally rallied expand
    expansion improve improvement widen lift boost raise advance stronger rebound"""
)
DOWN = _stems(
    """down fell fall fallen drop dropped decline decrease lower lost lose shrank shrink slid slide slip slipped dip
    dipped sank tumble plunge contract contraction compress compression narrow reduce reduction cut weaker weaken softer
    erode worsen"""
)
ABOVE = _stems("above beat top topped exceed exceeded ahead clear surpass outperform better")
BELOW = _stems("below miss short shortfall trail lag lagged underperform worse")
NEGATIONS = frozenset("not no never none neither nor cannot without didnt doesnt isnt wasnt wont hasnt".split())
COUNTS = frozenset(
    """two three four five six seven eight nine ten eleven twelve twenty dozen hundred half double doubled triple
    tripled twice record""".split()
)
# Words that report on evidence or join it up, which say nothing of a company by themselves.
NEUTRAL = _stems(
    """according account accounted add added additionally against ago also although amount analyst announce annual
    another appear approximately around attribute attributable average base basis because benchmark billion broad
    broader call came cause cite close come company compare comparison concern consensus contribute contrast
    corresponding could current day deliver describe despite disclose discuss drive driven driver drove due earlier end
    especially estimate even expect expectation explain face factor figure filing firm fiscal flag flagged follow
    forecast further furthermore generate given guidance guide help highlight however identify impact implies include
    indicate issue just key large larger whole last later lead led level like line list main major management market may
    meanwhile mention midpoint might million modest monitor moreover move much name near next note notable now only
    outlook overall own particularly percent percentage period point possible possibly post potential previous primarily
    primary prior project provide publish quarter quarterly range reach recent reflect relate relative release remain
    report represent respectively result risk roughly said same say session sequential several share sharp should show
    significant similar slight specific stand state still stock stood strong such suggest thousand total toward trade
    trading trillion under unnamed versus vs wall street warn watch well whereas within worth year yet yoy qoq affect
    pressure weigh include leave competitor compete rival partner supplier supplies customer buy sell new diluted target
    anticipate"""
)
# What a writer may suppose of a price move, if the sentence says that it is a supposition.
SUPPOSING = _stems(
    """investor trader disappoint disappointment worry worried fear react reaction sentiment selloff off focus
    overshadow priced high lofty elevated slow slowdown decelerate deceleration smaller weak soft enough unsettle reason
    explanation perhaps likely seem one view"""
)
_ALIKE = (
    "revenue sales",
    "eps earnings profit income",
    "single sole only",
    "depend dependence dependency dependent rely reliance reliant",
    "cost expense opex spending",
    "halt stop",
    "interruption disruption disrupt interrupt",
    "control restriction restrict curb limit",
    "constraint constrain shortage tight limited",
    "harm hurt damage adversely negatively",
    "few limited small concentration concentrated",
    "volume heavy",
    "begin start",
    "plan schedule",
    "probe investigate investigation inquiry",
    "provision writedown charge reserve",
    "flat unchanged steady stable",
)
_GROUPS = [_stems(group) for group in _ALIKE]
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_QUARTER = re.compile(rf"\b({'|'.join(_ORDINALS)})[- ](?:fiscal )?quarter\b", re.IGNORECASE)
_NON_GAAP = re.compile(r"\b(?:non[-‑ ]?gaap|adjusted(?! for))\b", re.IGNORECASE)
_MONTHS = "January February March April May June July August September October November December".split()
_DATE = re.compile(
    rf"\b(?P<month>{'|'.join(month[:3] for month in _MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|t?ember|ober)?\.? "
    r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b(?![%.]\d|%)(?:,? (?P<year>\d{4}))?"
)
_ISO = re.compile(r"\b(\d{4})-(\d\d)-\d\d\b")
NO_YEAR = "0000"


def canonical(text: str) -> str:
    """One spelling for dates, quarters and bases: 2024-08-28, Q2, NONGAAP."""

    def iso(found: re.Match[str]) -> str:
        month = [month[:3] for month in _MONTHS].index(found["month"]) + 1
        return f"{found['year'] or NO_YEAR}-{month:02}-{int(found['day']):02}"

    text = _QUARTER.sub(lambda found: f"Q{_ORDINALS[found[1].lower()]}", _DATE.sub(iso, text))
    return _NON_GAAP.sub("NONGAAP", re.sub(r"\bFY ?(?=20\d\d)", "fiscal ", text))


def calendar_words(text: str) -> Iterator[str]:
    """The year and the month of each date in a canonical text."""
    for year, month in _ISO.findall(text):
        yield from (year, *_MONTHS[int(month) - 1 : int(month)])


def telling(text: str) -> list[str]:
    return [word for word in words(re.sub(r"['’]s\b", "", text)) if word not in STOP_WORDS]


def stems(text: str) -> list[str]:
    return [stem(word) for word in telling(text)]


def with_alike(known: set[str]) -> set[str]:
    return known.union(*(group for group in _GROUPS if group & known))

"""The companies in a list of boards, apart from the descriptions, committees and dates that stand among them."""

import re
from dataclasses import dataclass

from filingraph.ingestion.extract.companies import Grade, Name, has_legal_form
from filingraph.ingestion.extract.companies.finder import capitalised
from filingraph.ingestion.extract.people import titles
from filingraph.kg import registry

_NOT_A_COMPANY = re.compile(
    r"\b(?:Academy|Alliance|Association|Cent(?:er|re)|Chamber|Charit\w+|Church|Clinic|Coalition|College|Commission|Conference|Conservancy|Council"
    r"|Endowment|Federal Reserve|Federation|Forum|Foundation|Hospitals?|Initiative|Institut\w+|League|Library|Museum|Opera|Orchestra|Project|Roundtable|School"
    r"|Society|Symphony|Theat(?:er|re)|University|Red Cross|Girls|United Way|Fund|Partnership|Children['’]s|Department|Program|Authority|Bureau|Office|Ministry|Organi[sz]ation)\b"
)
_NOT_A_NAME = re.compile(
    r"\b(?:Committees?|Board|Boards|Directors?|Trustees?|Chair\w*|Member|Audit|Compensation|Nominating|Governance|Officer|President|Present|None|Age|Proxy|Contents"
    r"|CEO|NYSE|Independent|Skills|Qualifications|Experience|Education|Expertise|Company$(?<=^Company))\b",
    re.I,
)
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_SEPARATED = re.compile(r"(?:^|[;,:•|)–—]|\band|&|\bas well as)(?: ?(?:of|at|for|on|with|both)\b)?(?: ?[Tt]he\b)? *$")
_IN_A_LIST = re.compile(
    r"(?:\b(?:[Dd]irectors?|[Bb]oard|[Cc]hair\w*|[Mm]ember) (?:of|at)(?: the)?|\d{4}|[Pp]resent) *$"
)
_KIND_OF_COMPANY = re.compile(
    r"\b(?:companies|corporations|following|public|private|listed|traded|held|including)\b[\w -]{0,20}[:,]? (?:the )?$"
)
_DESCRIBED = re.compile(
    r"(?:,| [-–—]) (?:an?|the|one of|which|whose|formerly|now|then) (?![A-Z]\w+ (?:[A-Z&]\w* ){0,3}(?:Company|Corp|Group|Inc))|\b(?:acqui\w+|merge[rd]|sold|sale|predecessor|subsidiary|formerly|known as)\b"
)
_MONTH = r"(?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (?:\d\d?, |of )?)"
_GOING_ON = re.compile(r"\bsince\b|\b(?:present|current(?:ly)?|today)\b|\d{4} ?[-–—] ?\)", re.I)
_OVER = re.compile(
    rf"\d{{4}},? ?(?:[-–—]|to|through|and) ?{_MONTH}?(?:\d{{4}}|\d\d\b)|\b(?:until|through|former(?:ly)?(?! known| [A-Z])|previously(?! known)|retired|resigned|ended|acquired)\b|\bfrom {_MONTH}?\d{{4}} to\b(?! (?:the )?present)"
)


@dataclass(frozen=True, slots=True)
class Board:
    name: str
    after: str  # what follows it, up to the next board
    title: str = "Director"


def dated(text: str) -> bool | None:
    """Whether the dates say that a seat has ended; None if there are none."""
    going, over = _GOING_ON.search(text), _OVER.search(text)
    if going and not (over and over[0] in ("until", "through") and over.start() > going.start()):
        return False
    return True if over else None


def boards_in(text: str, *, listed: bool, public: bool) -> list[Board]:
    """The names that are items of a list. Where it is surely of boards (`public`), ordinary words can be a name."""
    masked = _ASIDE.sub(
        lambda aside: (
            f"({' ' * (len(aside[0]) - 2)})"
            if not re.match(r"\([A-Z][\w.]+\) (?:Ltd|Limited|Inc|Co)", text[aside.start() :])
            else aside[0]
        ),
        text,
    )
    kept: list[tuple[Name, bool]] = []
    for name in _whole(masked):
        reach = kept[-1][0].end if kept else 0
        between = masked[reach : name.start]
        if _NOT_A_NAME.search(name.text) and name.grade < Grade.SURE:
            continue
        if not (
            _SEPARATED.search(between) or _KIND_OF_COMPANY.search(between) or (listed and _IN_A_LIST.search(between))
        ):
            continue
        if (
            not kept
            and not listed
            and between.strip() not in ("", "the", "both")
            and not _KIND_OF_COMPANY.search(between)
        ):
            break  # the cue was about something else
        described = _DESCRIBED.search(re.split(r"[;•|]|\d{4}\)?,? and|\d{4},", between)[-1]) if kept else None
        if described and not (name.grade == Grade.SURE and re.search(r"(?:,|\band)(?: of| the)? $", between)):
            continue
        if re.match(
            r" [a-z]+(?<! and)(?<! since)(?<! from)(?<! until)(?<! in)(?<! as)(?<! through)(?<! for)(?<! between)(?<! to)(?<! during)(?<! prior)\b",
            masked[name.end :],
        ) and not has_legal_form(name.text):
            continue  # an adjective: "Swiss watchmaker"
        if masked.startswith(("'s", "’s"), name.end):
            continue
        first = not kept
        sure = name.grade >= Grade.LIKELY or (
            public
            and (
                (name.grade == Grade.WEAK and len(name.text) > 2)
                or (listed and first and name.start == 0 and len(name.text) > 2)
            )
        )
        charity = _NOT_A_COMPANY.search(name.text) or re.match(r" (?:of|for|on|at) (?:the )?[A-Z]", masked[name.end :])
        company = sure and not (charity and registry.by_name(name.text) is None and not (listed and public))
        kept.append((name, company and not (name.grade < Grade.SURE and titles.ANY_TITLE.search(name.text))))
    if (
        listed
        and not kept
        and (plain := re.search(r"(?:^|, )([a-z]\w+)(?:$|,| \()", text))
        and registry.by_name(plain[1])
    ):
        return [Board(plain[1], text[plain.end(1) :])]  # a name that is styled in lower case
    stops = [*(name.start for name, _ in kept[1:]), len(text)]
    return [
        Board(name.text, text[name.end : stop]) for (name, company), stop in zip(kept, stops, strict=False) if company
    ]


def _whole(text: str) -> list[Name]:
    return list(capitalised(text))

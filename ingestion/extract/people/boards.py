"""The companies in a list of boards, apart from the descriptions, committees and dates that stand among them."""

import re
from dataclasses import dataclass

from filingraph.ingestion.extract.companies import Grade, Name, has_legal_form
from filingraph.ingestion.extract.companies.finder import capitalised
from filingraph.ingestion.extract.companies.grading import grade, is_legal, is_listed
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.runs import names_in_runs

_CHARITY = re.compile(
    r"\b(?:Academy|Alliance|Association|Cent(?:er|re)|Chamber|Charit\w+|Church|Clinic|Clubs?|Coalition"
    r"|College|Commission"
    r"|Conference|Conservancy|Council|Endowment|Federal Reserve|Federation|Forum|Foundation|Hospitals?|Initiative"
    r"|Institut\w+|League|Library|Memorial|Museum|Opera|Orchestra|Project|Roundtable|School|Society|Symphony"
    r"|Theat(?:er|re)|University|Red Cross|Girls|Scouts|United Way|Fund|Partnership|Children['’]s|Department|Program"
    r"|Authority|Bureau|Office|Ministry|Organi[sz]ation)\b"
)
_NAMED_FOR_TWO = re.compile(rf" and (?:[A-Z]\S* ){{1,3}}{_CHARITY.pattern}")  # "the Odile and Piet Brask Foundation"
_SAID_TO_BE_ONE = re.compile(r",? \(?an? (?:\S+ ){0,3}(?:non-?profit|not-for-profit|charit)")
_NOT_A_NAME = re.compile(
    r"\b(?:Committees?|Boards?|Directors?|Directorships?|Trustees?|Chair\w*|Member|Audit|Compensation"
    r"|Nominating|Governance"
    r"|Officer|President|Present|Current|Former|None|Age|Proxy|Contents|CEO|NYSE|Independent|Skills|Qualifications"
    r"|Experience|Education|Expertise|Leadership|Highlights|Registrant)\b|^(?:Company|Corporation|Bank|Finance)$",
    re.I,
)
_POST = re.compile(r"\b(?:Partner|Professor|Dean|Division|Principal|Advis[eo]r|Fellow|Founder|Manager|Owner)$")
_ASIDE = re.compile(r"\((?![A-Z][\w.]+\) (?:Ltd|Limited|Inc|Co))(?:[^()]|\([^()]{0,80}\)){0,300}\)")
_SEPARATED = re.compile(
    r"(?:^|[;,:•|)–—]|\band|&|\bas well as)(?: ?(?:of|at|for|on|with|both|each of)\b)?(?: ?[Tt]he\b)? *$"
)
_IN_A_LIST = re.compile(
    r"(?:\b(?:[Dd]irectors?|[Bb]oard|[Cc]hair\w*|[Mm]ember) (?:of|at)(?: the)?|\d{4}|[Pp]resent| -) *$"
)
_KIND_OF_COMPANY = re.compile(
    r"\b(?:compan(?:y|ies)|corporations|following|public|private|listed|traded|held|including|manufacturer"
    r"|maker|provider"
    r"|retailer|firm)\b[\w -]{0,20}[:,]? (?:the )?$"
)
_TRADE = re.compile(
    r"(?:^|,|\band)(?: of)? ?(?:(?!an? |the |of |with |by |for )[a-z-]+ ){0,2}[a-z]+(?:er|or|company"
    r"|corporations?|firm) $"
)
_DESCRIBED = re.compile(
    r"(?:,| [-–—]) (?:an?|the|one of|which|whose|formerly|now"
    r"|then) (?![A-Z]\w+ (?:[A-Z&]\w* ){0,3}(?:Company|Corp|Group|Inc))"
    r"|\b(?:acqui\w+|merge[rd]|sold|sale|predecessor|subsidiary|formerly|known as|where|serving)\b"
)
_DATES_OR_AND = re.compile(
    r" (?:and|since|from|until|in|as|through|for|between|to|during|prior|where|beginning|starting)\b"
)
_JOINED = re.compile(r" (?:of(?: the)?|for|and|&|de|\+) |,? |/|['’] ")
_MONTH = r"(?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (?:\d\d?, |of )?|\d\d?/)"
_GOING_ON = re.compile(r"\bsince\b|\b(?:present|current(?:ly)?|today)\b|\d{4} ?[-–—] ?(?:\)|$)", re.I)
_OVER = re.compile(
    rf"\d{{4}},? ?(?:[-–—]|to|through|and) ?{_MONTH}?(?:\d{{4}}|\d\d\b)"
    rf"|\bfrom {_MONTH}?\d{{4}} to\b(?! (?:the )?present)"
    r"|\b(?:until|through|[Ff]ormer(?:ly)?(?! known| named|,? [A-Z])|previously(?! known)|[Rr]etired|resigned"
    r"|end(?:ed|ing)|acquired)\b"
    r"|\((?:prior|past)\)"
)


@dataclass(frozen=True, slots=True)
class Board:
    name: str
    after: str  # what follows it, up to the next board
    grade: Grade
    title: str = "Director"


def dated(text: str) -> bool | None:
    """Whether the dates say that a seat has ended; None if there are none."""
    text = text.partition(" where ")[0]
    going, over = _GOING_ON.search(text), _OVER.search(text)
    if going and not (over and over[0] in ("until", "through") and over.start() > going.start()):
        return False
    return True if over else None


def boards_in(text: str, *, listed: bool) -> list[Board]:
    """The names that are items of a list. Under a label (`listed`) it may open with other words, such as a role."""
    masked = _ASIDE.sub(lambda aside: f"({' ' * (len(aside[0]) - 2)})", text)
    kept: list[tuple[Name, bool]] = []
    for name in _names(masked, listed):
        between = masked[kept[-1][0].end if kept else 0 : name.start]
        if not listed and kept and ":" in between:
            break  # a further list, of something else
        if re.search(r"\bBoard of|Advisory", name.text):
            break
        if name.grade < Grade.SURE and (_NOT_A_NAME.search(name.text) or titles.ANY_TITLE.search(name.text)):
            if listed or kept:
                continue
            break
        by_trade = name.grade == Grade.SURE and _TRADE.search(between[-40:])  # "grocer Orrery Foods, Inc."
        introduced = by_trade or _KIND_OF_COMPANY.search(between[-60:])
        if not kept and not listed and between.strip() not in ("", "the", "The", "both", "each of") and not introduced:
            break  # the cue was about something else
        separated = _SEPARATED.search(between[-30:]) or (listed and _IN_A_LIST.search(between[-30:]))
        if (separated or (introduced and (not kept or _TRADE.search(between[-40:])))) and not _is_in_passing(
            name, between if kept else "", masked
        ):
            refused = _is_a_charity(name, text, masked)
            # "the Institute of Arts and Ardmoor": after a charity, only a sure name is a company.
            doubtful = name.grade < Grade.SURE and not all(company for _, company in kept)
            kept.append((name, not (refused or doubtful)))
    stops = [*(name.start for name, _ in kept[1:]), len(text)]
    return [
        Board(name.text, text[name.end : stop], name.grade)
        for (name, company), stop in zip(kept, stops, strict=False)
        if company and name.grade and len(name.text) > 1
    ]


def _is_a_charity(name: Name, text: str, masked: str) -> bool:
    """Or a school or a public body."""
    longer = re.match(r" (?:of|for|on|at) (?:the )?[A-Z]", masked[name.end :])
    by_name = (
        _CHARITY.search(name.text) or longer or (name.grade < Grade.SURE and _NAMED_FOR_TWO.match(masked, name.end))
    )
    return bool((by_name and not is_listed(name.text)) or _SAID_TO_BE_ONE.match(text, name.end))


def _is_in_passing(name: Name, between: str, text: str) -> bool:
    """Whether the name is part of a description, an owner or an adjective ("Swiss watchmaker"), and no item."""
    described = _DESCRIBED.search(re.split(r"[;•|]|\d{4}\)?,? and|\d{4},|\) *,", between)[-1])
    resumes = name.grade == Grade.SURE or (name.grade == Grade.LIKELY and text.startswith(", a", name.end))
    if described and not (resumes and re.search(r"(?:,|\band)(?: of| at| [Tt]he)? $", between)):
        return True
    qualifies = re.match(r" [a-z]", text[name.end : name.end + 2]) and not _DATES_OR_AND.match(text, name.end)
    return bool(qualifies and name.grade < Grade.SURE) or text.startswith(("'s", "’s", ".org"), name.end)


def _names(text: str, listed: bool) -> list[Name]:
    """The capitalised phrases, joined where they make one company and cut where a list's lines have run together."""
    whole: list[Name] = []
    for name in capitalised(text):
        if whole and (link := _JOINED.fullmatch(text, whole[-1].end, name.start)):
            joined = text[whole[-1].start : name.end]
            if _is_one(whole[-1], link[0].strip(), name, joined):
                whole[-1] = Name(joined, whole[-1].start, name.end, max(grade(joined), name.grade, whole[-1].grade))
                continue
        whole.append(name)
    # In a sentence, one ordinary word is not a company just because a listed one has it for a name.
    runs = [name for name in names_in_runs(text) if listed or not name.text.rstrip(".").istitle() or " " in name.text]
    apart = [name for name in whole if not any(run.start < name.end and name.start < run.end for run in runs)]
    return sorted(runs + apart, key=lambda name: name.start)


def _is_one(first: Name, link: str, second: Name, joined: str) -> bool:
    if is_listed(joined) and not (is_listed(second.text) and has_legal_form(first.text)):
        return True
    if has_legal_form(first.text):
        return link == "/" and is_legal(second.text)
    about_a_post = _NOT_A_NAME.search(first.text) or _POST.search(first.text) or titles.ANY_TITLE.search(first.text)
    return link in ("of", "of the", "for", "de") and not about_a_post and not is_listed(first.text)

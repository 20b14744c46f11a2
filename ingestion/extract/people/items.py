"""The lines under a label as the items of a list: where it ends, and which lines belong together."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from filingraph.ingestion.extract.companies.grading import has_legal_form, is_listed
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.runs import cuts_a_name

_TURN = re.compile(
    r"\(?((?:current|former|prior|previous|past|recent|within|(?:in|during) (?:the )?(?:last|past)"
    r"|last (?:five|5))[\w ]{0,32}?(?:\([\w ]+\))?)(?:\):?|:|$) ?",
    re.I,
)
_COUNT = re.compile(r"\(?(\d)\)?(?:$|[:.]? (?=[A-Z(–—-]))")
CAPTION = re.compile(r"[A-Z][\w &/,'’()-]{2,45}:|(?:Board )?Committees?\b|Director [Ss]ince|Age \d")
NOTHING = re.compile(r"\W*(?:(?:none|n/a|no other|not applicable)\b|\d?\W*$)", re.I)
_A_COMMITTEE = re.compile(
    r"(?!Board )(?:[\w,&()-]+ ){1,8}Committees?(?: \(?(?:Chair|Member)\)?)?"
)  # of the board above
_ONLY_DATES = re.compile(r"(?:[Ss]ince )?(?:[A-Z][a-z]+ )?\d{4}(?: ?(?:[-–—]|to) ?(?:[A-Za-z]+ ?)?(?:\d{2,4})?)?")
_OCCUPATION = re.compile(
    r"(?!.*\b(?:[Dd]irector|[Bb]oard|[Cc]hair))[^(]{0,60}?\b(?:Officer|President|CEO|Partner|Professor|Founder)\b"
)
LONGEST_LINE = 420


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    span: Span
    column: int | None = None
    bullet: bool = False
    heading: bool = False
    emphasis: int = 0


def items_of(rest: Line, following: list[Line]) -> list[tuple[str, Line]]:
    """The lines of a list with the caption that each is under, whole again where a narrow column broke them."""
    kept: list[tuple[str, Line]] = []
    turn = ""
    lines = [rest, *_with_their_dates(_by_caption(following))]
    for position, line in enumerate(lines):
        last = kept[-1][1] if kept and kept[-1][0] == turn else None
        if not kept and (count := _COUNT.match(line.text)):
            line = replace(line, text=line.text[count.end() :].strip("()–—- ") if count[1] != "0" else "None")
        if not line.text or (last and _A_COMMITTEE.fullmatch(line.text)):
            continue
        if turning := _TURN.match(line.text):
            turn, line = turning[1], replace(line, text=line.text[turning.end() :])
        elif (
            last
            and not line.bullet
            and not NOTHING.match(last.text)
            and _wraps(last, [each.text for each in lines[position : position + 3]])
        ):
            kept[-1] = turn, replace(last, text=f"{last.text} {line.text}", span=line.span)
            continue
        elif _ends_list(line, last, rest):
            break
        if line.text:
            kept.append((turn, line))
    return [(turn, line) for turn, line in kept if not NOTHING.match(line.text)]


def _by_caption(lines: list[Line]) -> list[Line]:
    """Column by column, where captions such as "Current" and "Former" stand side by side."""
    columns = [line.column for line in lines[:2] if _TURN.fullmatch(line.text) and line.column is not None]
    if len(set(columns)) < 2:
        return lines
    tabled = list(takewhile(lambda line: line.column is not None, lines))
    return sorted(tabled, key=lambda line: abs((line.column or 0) - columns[0]) > abs((line.column or 0) - columns[1]))


def _with_their_dates(lines: list[Line]) -> list[Line]:
    """Dates that have a cell or a line to themselves stand before every name of a list, or after every name."""
    leading = bool(lines) and _ONLY_DATES.fullmatch(lines[0].text) is not None
    joined: list[Line] = []
    for above, line in zip([None, *lines], lines, strict=False):
        if above and _ONLY_DATES.fullmatch((above if leading else line).text):
            name, dates = (line, above) if leading else (above, line)
            joined[-1] = replace(name, text=f"{name.text} ({dates.text})", span=line.span)
        else:
            joined.append(line)
    return joined


def _wraps(above: Line, below: list[str]) -> bool:
    text = below[0]
    unfinished = above.text.count("(") > above.text.count(")") or re.search(r"(?:[,&;-]|\b(?:and|of|the))$", above.text)
    if unfinished or text[0] in "(&" or re.match(r"[a-z]+(?:[ -][a-z]|$)", text) or cuts_a_name(above.text, below):
        return True
    # A line under a bullet, with no bullet of its own, completes a name that has no ending yet.
    bare = above.bullet and not re.search(r"[(,\d]", above.text) and not has_legal_form(above.text)
    return bare and has_legal_form(text.partition(" (")[0])


def _ends_list(line: Line, last: Line | None, rest: Line) -> bool:
    if len(line.text) > LONGEST_LINE or _is_a_sentence(line):
        return True
    if line.span == rest.span or line.bullet:
        return False
    if CAPTION.match(line.text) or _OCCUPATION.match(line.text):
        return True
    if last is None:
        return False
    if line.text.isupper() and not last.text.isupper() and not has_legal_form(line.text) and not is_listed(line.text):
        return True
    said_all = (
        last.span == rest.span and last.text == rest.text and not re.search(r"\)$|(?:Inc|Corp\w*|plc)\.?$", line.text)
    )
    styled = line.heading and line.emphasis > 0 and not last.emphasis
    if not last.bullet and is_listed(line.text.partition(" (")[0]) and not NOTHING.match(last.text):
        return False
    return last.bullet or said_all or styled or NOTHING.match(last.text) is not None


def _is_a_sentence(line: Line) -> bool:
    """Its tense tells more than the label does. A verb in a description of the company does not count."""
    return (
        re.search(
            r"\b(?:has|is|was|serves|served|joined|brings)\b", re.split(r"\(|, (?:an?|where|which) ", line.text)[0]
        )
        is not None
    )

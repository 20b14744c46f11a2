"""A call's lines as paragraphs, each with its speaker and its part of the call."""

import re
from collections import Counter
from itertools import pairwise

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import is_closed, is_title
from filingraph.ingestion.text import sentences, squeeze
from filingraph.kg.model import Section
from filingraph.kg.names import company_words

_NAME = r"(?:[A-ZÀ-Þ][\w.'’-]{0,25} (?:(?:de|van|von|der|da|di|la) ){0,2}){1,5}[A-ZÀ-Þ][\w.'’-]{1,25}"
_PERSON = rf"(?P<name>Operator|OPERATOR|Moderator|{_NAME})"
_TITLES = r"[A-Z](?:[^:.?]|\.(?! [A-Z][a-z]+ [a-z])){1,110}"
# Each layout of a speaker's label, by an example of it. The first two are followed by the speaker's words.
LABELS = {
    "Ada Brook, CFO: Thank you.": re.compile(rf"{_PERSON}(?: \([^()]{{1,80}}\)|(?:,| [-–—]+) {_TITLES})? ?:(?: |$)"),
    "<A – Ada Brook – Acme Corp>: Thank you.": re.compile(rf"<[QA] [-–] {_PERSON}(?: [-–] [^<>]{{1,120}})?>:? ?"),
    "Ada Brook,  Acme Corp - CFO    [3]": re.compile(rf"{_PERSON}(?:,.{{1,200}})? \[\d+\]$"),
    "Ada Brook -- Chief Financial Officer": re.compile(rf"{_PERSON} (?:--|[-–—|]) [A-Z].{{1,120}}(?<![.?])$"),
    "Ada Brook, Chief Financial Officer": re.compile(
        rf"{_PERSON}, (?=.{{0,90}}(?:Officer|President|Analyst|Relations|C[EFO]O)\b)[A-Z].{{1,100}}(?<![.?,:])$"
    ),
    "A - Ada Brook {BIO 1234 <GO>}": re.compile(rf"(?:[QA] - |(?=.{{5,60}} {{BIO)){_PERSON}(?: {{BIO \d+ <GO>}})?$"),
    "Operator": re.compile(r"(?P<name>Operator|OPERATOR)$"),
}
_ALONE = list(LABELS.values())[2:]
_NOT_SPEAKERS = re.compile(
    r"\b(?:Remarks|Answers?|Participants|Source|Call|Quarter|Date|Transcript|Session|Contents|Name|Ticker)\b", re.I
)
_TIME = r"[(\[]?\d{1,2}(?::\d\d){1,2}[)\]]?"
_TIME_STAMP = re.compile(rf"^{_TIME} (?=[A-Z][a-z])|(?<=[a-z]) {_TIME}(?=:|$)")
_INLINE_LABEL = re.compile(
    r"(?<=[.?!\]]) (?=(?:Operator|[A-Z][a-z]{1,25}(?: [A-Z]\.)?(?: [A-Z][\w'’-]{1,25}){1,2}) ?: )"
)
_QUESTIONS = re.compile(r"\W*(?:questions?[ -](?:and|&)[ -]answers?|q ?& ?a)(?: se[sc][st]ion)?\W*", re.IGNORECASE)
_FIRST_QUESTION = re.compile(
    r"first question(?: today| is| will| comes|,| from)|(?:take|go to) our first question", re.I
)
_FULL_TEXT = re.compile(r"full (?:conference call |earnings call )?transcript\b.{0,80}", re.IGNORECASE)
_CLOSING = re.compile(r"\W*(?:call participants|duration: \d+ minutes|definitions|disclaimer)\W*", re.IGNORECASE)
_ROLE = re.compile(
    r"\b(?:Officer|President|Analyst|Relations|Chair\w*|Director|Founder|C[EFOT]O|[SE]?VP|Head of|Treasurer|Secretary"
    r"|Division|Securities|Research|LLC)\b"
)
_RULE = re.compile(r"[-=_*. ]{3,}")
_SELDOM = 10  # a layout with this many times fewer labels than another is chance: "Data Center: up 9%"


def read_call(lines: list[tuple[int, str]]) -> list[Block]:
    """Takes each line with its page."""
    lines = _whole_lines(lines)
    # A publisher's own summary may come first. Nobody on the call said it.
    first = next((at for at, (_, line) in enumerate(lines[: len(lines) * 3 // 4]) if _FULL_TEXT.fullmatch(line)), 0)
    blocks = [Block("paragraph", line, page) for page, line in lines[:first]]
    lines = lines[first:]
    labels = _labels([line for _, line in lines])
    speaker: str | None = None
    section = Section.OTHER
    for page, line in lines:
        if section is not Section.OTHER and _CLOSING.fullmatch(line):
            break
        if _QUESTIONS.fullmatch(line):
            section = Section.QUESTIONS if section is Section.REMARKS else section
            continue
        if line in labels:
            speaker, line = labels[line]
        if line and section is Section.OTHER and (len(line) > 200 or (speaker and is_closed(line))):
            section = Section.REMARKS
        if section is Section.REMARKS and (asked := _FIRST_QUESTION.search(line)):
            start = 0 if speaker else next(start for start, end in sentences(line) if end > asked.start())
            if start:
                blocks.append(Block("paragraph", line[: start - 1], page, section))
            line, section = line[start:], Section.QUESTIONS
        if line:
            said_by = speaker if section is not Section.OTHER else None
            blocks.append(Block("paragraph", line, page, section, speaker=said_by))
    return blocks


def _labels(lines: list[str]) -> dict[str, tuple[str, str]]:
    """The lines that start a turn, each with its speaker and the words that follow the label."""
    found = {name: ("bare", name, "") for name in _bare_names(lines)}
    for line in lines:
        for layout, pattern in LABELS.items():
            if (label := pattern.match(line)) and not _NOT_SPEAKERS.search(label["name"]):
                found.setdefault(line, (layout, label["name"], line[label.end() :]))
    uses = Counter(found[line][0] for line in lines if line in found)
    turns = Counter(found[line][1] for line in lines if line in found)
    most = max(uses.values(), default=0)
    return {
        line: (_speaker(name), words)
        for line, (layout, name, words) in found.items()
        if not words or turns[name] > 1 or uses[layout] * _SELDOM > most
    }


def _speaker(name: str) -> str:
    words = (name.title() if name.isupper() else name).split()
    if words[-1] == "Operator":
        return "Operator"
    if len(words) > 3 and company_words(name)[1]:  # the name runs into the employer's
        words = words[: 3 if words[1].endswith(".") else 2]
    return " ".join(words)


def _whole_lines(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Without rules and Markdown's marks, and with the lines that a copy or a narrow page broke joined again."""
    whole: list[tuple[int, list[str]]] = []
    for page, raw in lines:
        # Text saved in Mac Roman has a no-break space where Windows has "Ê".
        line = squeeze(raw.replace("**", "").replace("Ê--Ê", " -- ")).lstrip("# ")
        if not line or _RULE.fullmatch(line):
            continue
        if (stamp := _TIME_STAMP.search(line)) and stamp.start() < 40:
            line = line[: stamp.start()] + line[stamp.end() :]
        last = whole[-1][1][-1] if whole else ""
        wrapped = 60 < len(last) < 130 and not is_closed(last) and not any(each.match(last) for each in _ALONE)
        if last and re.fullmatch(_NAME, last) and not _is_role(last) and _is_role(line) and not _is_label(line):
            whole[-1][1].append(f"-- {line.rstrip('.')}")
        elif last and (line == "--" or last in ("--", "(") or line in ("(", ")", ",") or line[0].islower() or wrapped):
            whole[-1][1].append(line)
        elif line.count("Operator:") > 1:  # a whole call on one line
            whole += [(page, [turn]) for turn in _INLINE_LABEL.split(line)]
        else:
            whole.append((page, [line]))
    return [(page, " ".join(parts)) for page, parts in whole]


def _bare_names(lines: list[str]) -> set[str]:
    """Names that stand alone on a line, above what the person says."""
    return {
        line
        for line, following in pairwise(lines)
        if re.fullmatch(_NAME, line) and not is_closed(line) and not _NOT_SPEAKERS.search(line) and not _is_role(line)
        if following[-1] in ".?" and not any(pattern.match(following) for pattern in LABELS.values())
    }


def _is_label(line: str) -> bool:
    """Whether a line that names a role also names who has it."""
    label = next(filter(None, (pattern.match(line) for pattern in LABELS.values())), None)
    return label is not None and not _ROLE.search(label["name"])


def _is_role(line: str) -> bool:
    if len(line) > 120 or line.startswith(("Unknown ", "Unidentified ")):
        return False
    return _ROLE.search(line) is not None and is_title(line.rstrip(".") or ".")

"""A call's lines as paragraphs, each with its speaker and its part of the call."""

import re
from itertools import pairwise

from filingraph.ingestion.document import Block
from filingraph.ingestion.read.blocks import is_closed, is_title
from filingraph.ingestion.text import sentences, squeeze
from filingraph.kg.model import Section

_PERSON = (
    r"(?P<name>Operator|(?:[A-ZÀ-Þ][\w.'’-]{0,25} (?:(?:de|van|von|der|da|di|la) ){0,2}){1,4}[A-ZÀ-Þ][\w.'’-]{1,25})"
)
# Each layout of a speaker's label, by an example of it.
LABELS = {
    "Ada Brook: Thank you.": re.compile(rf"{_PERSON}(?: \([^()]{{1,80}}\))? ?:(?: |$)"),
    "Ada Brook,  Acme Corp - CFO    [3]": re.compile(rf"{_PERSON}(?:,.{{1,200}})? \[\d+\]$"),
    "Ada Brook -- Chief Financial Officer": re.compile(rf"{_PERSON} (?:--|[-–—]) [A-Z].{{1,120}}(?<![.?])$"),
    "Operator": re.compile(r"(?P<name>Operator)$"),
}
_NOT_SPEAKERS = re.compile(
    r"\b(?:Remarks|Answers?|Participants|Source|Call|Quarter|Date|Transcript|Session|Contents)\b", re.I
)
_QUESTIONS = re.compile(r"\W*(?:questions?[ -](?:and|&)[ -]answers?|q ?& ?a)(?: session)?\W*", re.IGNORECASE)
_FIRST_QUESTION = re.compile(
    r"first question(?: today| is| will| comes|,| from)|(?:take|go to) our first question", re.I
)
_CLOSING = re.compile(r"\W*(?:call participants|duration: \d+ minutes|definitions|disclaimer)\W*", re.IGNORECASE)
_ROLE = re.compile(r"\b(?:Officer|President|Analyst|Relations|Chair\w*|Director|Founder|C[EFO]O|[SE]?VP)\b")
_RULE = re.compile(r"[-=_* ]{3,}")


def read_call(lines: list[tuple[int, str]]) -> list[Block]:
    """Takes each line with its page."""
    lines = _whole_lines(lines)
    names = _bare_names([line for _, line in lines])
    blocks: list[Block] = []
    speaker: str | None = None
    section = Section.OTHER
    for page, line in lines:
        label = next(filter(None, (pattern.match(line) for pattern in LABELS.values())), None)
        if section is not Section.OTHER and _CLOSING.fullmatch(line):
            break
        if _QUESTIONS.fullmatch(line):
            section = Section.QUESTIONS if section is Section.REMARKS else section
            continue
        if line in names:
            speaker = line
            continue
        if label and not _NOT_SPEAKERS.search(label["name"]):
            speaker, line = label["name"], line[label.end() :]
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


def _whole_lines(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Without rules and Markdown's marks, and with the lines that a copy or a narrow page broke joined again."""
    whole: list[tuple[int, list[str]]] = []
    for page, raw in lines:
        # Text saved in Mac Roman has a no-break space where Windows has "Ê".
        line = squeeze(raw.replace("**", "").replace("Ê--Ê", " -- ")).lstrip("# ")
        if not line or _RULE.fullmatch(line):
            continue
        last = whole[-1][1][-1] if whole else ""
        wrapped = (
            60 < len(last) < 130
            and not is_closed(last)
            and not any(each.match(last) for each in list(LABELS.values())[1:])
        )
        if last and re.fullmatch(_PERSON, last) and not _is_role(last) and _is_role(line) and " -- " not in line:
            whole[-1][1].append(f"-- {line.rstrip('.')}")
        elif last and (line == "--" or last in ("--", "(") or line in ("(", ")", ",") or line[0].islower() or wrapped):
            whole[-1][1].append(line)
        else:
            whole.append((page, [line]))
    return [(page, " ".join(parts)) for page, parts in whole]


def _bare_names(lines: list[str]) -> set[str]:
    """Names that stand alone on a line, above what the person says."""
    person = re.compile(_PERSON)
    return {
        line
        for line, following in pairwise(lines)
        if person.fullmatch(line) and not is_closed(line) and not _NOT_SPEAKERS.search(line) and not _is_role(line)
        if following[-1] in ".?" and not any(pattern.match(following) for pattern in LABELS.values())
    }


def _is_role(line: str) -> bool:
    return len(line) < 120 and _ROLE.search(line) is not None and is_title(line.rstrip(".") or ".")

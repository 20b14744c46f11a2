"""The boards that a sentence of a biography names, and whether each seat has ended."""

import re
from collections.abc import Iterator
from dataclasses import replace

from filingraph.ingestion.extract.companies import Grade, find_names, has_legal_form
from filingraph.ingestion.extract.companies.grading import is_listed, names_a_trade
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.boards import Board, boards_in, dated

_JOBS = """managing senior finance deputy associate founding operating regional advisory assistant medical creative
    marketing sales"""
_NO_JOB = "".join(rf"(?<!\b{word} )" for word in _JOBS.split()) + r"(?<![ ,]executive )(?<!^executive )"
# Words that come before the names of boards, each with an example.
CUES = {
    "She serves on the boards of Haldane Mills Co. and Orrery Foods, Inc.": re.compile(
        r"(?<!advisory )(?<!editorial )(?<!executive )(?<!management )\b(?:boards?"
        r"|directorships?)(?: of (?:directors|trustees(?= of)))?"
        r"(?: and (?:the )?(?:\w+ ){1,3}committees?)?"
        r"(?: (?:of|at|for|with)(?! (?:the )?(?:trustees|governors|advis|overseers|regents|visitors|directors))"
        r"|,? includ(?:e|ing)):? ",
        re.I,
    ),
    "He is also a director of Haldane Mills Co.": re.compile(
        rf"\b(?=[db]){_NO_JOB}(?:director(?!, and)|board member"
        rf"|board chair\w*)(?: and (?:\w+ ){{0,7}}(?:chair\w*|committee|member))?"
        r"(?: (?:of|at|for|on|with)|,) ",
        re.I,
    ),
    "She is Chair and Chief Executive Officer of Haldane Mills Co.": re.compile(
        r"\b(?<!vice )(?<!vice-)chair(?:man|woman|person)?(?: of the board)?"
        r"(?:(?:,? and|,| &) (?:president|ceo|chief executive(?: officer)?|(?:co-)?founder)){0,3}(?: (?:of|at)|,) ",
        re.I,
    ),
    "He sits on the Haldane Mills Co. board.": re.compile(
        r"\b(?:on|of|joined) the (?=(?:(?:[A-Z][\w.,&'’-]*|and) ){1,9}[Bb]oards?\b(?! of (?![Dd]irectors)))"
    ),
}
_BOARDS, _DIRECTOR, _CHAIR, _NAME_FIRST = CUES.values()
# "She has led Haldane Mills Co. since 2019, and is a member of its board."
_ITS_BOARD = re.compile(
    r"\b(?:on|of|joined|chairs) (?:its|that company['’]s) [Bb]oard\b(?: of [Dd]irectors)?"
    r"|\bwhere s?he (?:\w+ ){1,3}(?:a director|on the [Bb]oard|a member of the [Bb]oard)\b(?: of [Dd]irectors)?(?! of)"
)
_PRESENT = re.compile(r"\b(?:serves|sits|is|chairs|currently|presently|current|remains|holds|continues)\b", re.I)
_PAST = re.compile(
    r"\b(?:served|sat|was|chaired|previous(?:ly)?|former(?:ly)?|retired|prior|past|held|resigned|stepped)\b", re.I
)
_PERFECT = re.compile(r"\b(?:has|having) (?:\w+ )?(?:served|been|sat|held)\b")
_BEGUN = re.compile(r"\bjoined\b|\b(?:was|been) (?:appointed|elected|named)\b")
_CLAUSE_ENDS = re.compile(
    r"\b(?:and (?:\w+ ){0,2}(?:is|was|has|serves|served(?! until)|sits|previously|formerly)"
    r"|(?:and|as well as) (?:as|on the|a member|a trustee)"
    r"|as well as (?:the )?(?:[a-z]+ ){2}|(?<!where )(?:he|she) (?:is|was|has|also|served|serves)|but"
    r"|previously|formerly"
    r"|provides?|gives?|enables?|brings?)\b"
)
_NO_SEAT = re.compile(
    r"(?i)\b(?:not (?:\w+ ){0,3}|observer (?:on|to|of) the "
    r"|(?:advis[eo]r|assistant|consultant|counsel|report\w*|staff|secretary) to (?:the )?"
    r"|advise[sd] (?:the )?|nominee (?:for|to) (?:the )?)$"
)
# A line with no verb, in a card that lists posts: "Director of Haldane Mills Co."
_FRAGMENT = re.compile(
    r"(?:\w[\w ]{0,30}: )?(?:(?:Also|Lead|Independent|Non-[Ee]xecutive|Member(?:,| of the)|Supervisory|an?) )*"
)


def told_in(sentence: str, under_past: bool = False) -> Iterator[tuple[Board, bool]]:
    """A seat of which neither the tense nor the dates tell is left out."""
    masked = re.sub(r"\([^()]{0,200}\)", lambda aside: " " * len(aside[0]), sentence)
    cues = sorted((match for cue in CUES.values() for match in cue.finditer(masked)), key=lambda cue: cue.end())
    for cue, stop in zip(cues, [*(each.start() for each in cues[1:]), len(sentence)], strict=False):
        before, clause = sentence[: cue.start()], sentence[cue.end() : max(stop, cue.end())]
        if _NO_SEAT.search(before[-40:]):
            continue
        ends = _CLAUSE_ENDS.search(masked, cue.end(), cue.end() + len(clause))
        if cue.re is _NAME_FIRST:
            clause = re.sub(r" [Bb]oards?\b(?: of [Dd]irectors)?", ";", clause)
        boards = boards_in(clause[: ends.start() - cue.end()] if ends else clause, listed=False)
        tense = _tense(before)
        if tense is None and _FRAGMENT.fullmatch(before) and cue.re is not _CHAIR:
            tense = "past" if under_past else "bare"
        for position, board in enumerate(boards):
            over = _has_ended(tense, before, boards[position:])
            if over is not None and _is_a_company(board, cue, before, tense):
                chairs = position == 0 and "hair" in cue[0] + before[-20:] and "ommittee" not in cue[0]
                yield replace(board, title=titles.seat_title(before[-30:] + cue[0] if chairs else "")), over
    if its := _ITS_BOARD.search(masked):
        yield from _of_the_employer(sentence, masked, its)


def _has_ended(tense: str | None, before: str, boards: list[Board]) -> bool | None:
    """Of the first of these boards."""
    over = dated(boards[0].after)
    if over is None and tense != "present":
        # "of A and B since 2019": the dates at the end are those of the whole list.
        over = next((later for each in boards[1:] if (later := dated(each.after)) is not None), None)
        over = dated(re.split(r"\band\b|;", before[-80:])[-1]) if over is None else over
        if over is None and re.match(r"Since |From [\w ]+ to (?:the )?present", before) and tense != "past":
            over = False
    if tense == "past":
        lasting = (
            over is False
            and re.match(r",? since", boards[0].after)
            and not re.search(r"(?i)\bwas|previous|former", before)
        )
        return not (
            lasting and boards[0].after.count(" ") < 6 and "until" not in boards[0].after and "From" not in before
        )
    return False if over is None and tense in ("present", "begun", "bare") else over


def _is_a_company(board: Board, cue: re.Match[str], before: str, tense: str | None) -> bool:
    """A "Director of Research" has a job, so that cue wants a surer name than "boards of" does."""
    if cue.re is _BOARDS and "rustees" in cue[0]:  # a property trust has them, and so has a university
        return is_listed(board.name) or board.name.endswith("Trust")
    if cue.re is _BOARDS:
        return (
            board.grade >= Grade.LIKELY or is_listed(board.name) or board.after.startswith((", a", " (NYSE", " (Nas"))
        )
    if tense == "bare" and not cue[0].endswith("of "):  # "Director, Haldane Mills Co." may be a job there, long ago
        return board.grade >= Grade.LIKELY and dated(board.after) is not None
    one_of_several = cue.re is _DIRECTOR and (
        tense == "bare" or re.search(r"\b(?:an?|independent|lead) (?:\S+ )?$", before)
    )
    if one_of_several or cue.re is _NAME_FIRST:
        return board.grade >= Grade.LIKELY or is_listed(board.name)
    return has_legal_form(board.name) or (
        (is_listed(board.name) or names_a_trade(board.name)) and board.grade >= Grade.LIKELY
    )


def _of_the_employer(sentence: str, masked: str, its: re.Match[str]) -> Iterator[tuple[Board, bool]]:
    companies = find_names(masked[: its.start()], Grade.SURE)
    over = dated(sentence[its.end() : its.end() + 60])
    if over is None and _tense(sentence[: its.end()]) == "present":
        over = False
    if len(companies) == 1 and over is not None:
        yield Board(companies[0].text, "", Grade.SURE), over


def _tense(before: str) -> str | None:
    """Of the verb nearest before a cue: present, past, begun ("joined"), or perfect ("has served")."""
    kinds = {"present": _PRESENT, "past": _PAST, "perfect": _PERFECT, "begun": _BEGUN}
    marks = [
        (match.end(), rank, kind) for rank, (kind, cue) in enumerate(kinds.items()) for match in cue.finditer(before)
    ]
    if not marks:
        return None
    end, _, tense = max(marks)
    clause = re.split(r",? and |;", before[:end])[-1]
    if tense in ("perfect", "begun") and re.search(
        r"(?i)\b(?:previously|formerly|past|last|prior to|before)\b", clause
    ):
        return "past"
    return tense

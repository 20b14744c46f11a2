"""Offices and boards: "sits on", "holds the job", "chairman and CEO"."""

from filingraph.kg.model import Kind
from filingraph.retrieval.language.meaning import Way, follow, kind_of
from filingraph.retrieval.language.repairs.rule import Repairs, Site
from filingraph.retrieval.language.symbols import Symbol
from filingraph.retrieval.language.words import stem
from filingraph.retrieval.plan import Relation as R
from filingraph.retrieval.relations import SEATS
from filingraph.retrieval.titles import office_for

REPAIRS = Repairs()


@REPAIRS.on("board", "Who assembles Acme's boards?")
def circuit_boards(at: Site) -> None:
    if at.symbol.words == ("boards",) and at.before.has("make") and not at.clause.has("sit", "on"):
        at.symbol.drop("goods")


@REPAIRS.on("link between", "Who links the boards of Acme and Zenith?")
def linking_boards(at: Site) -> None:
    if len(at.clause.of("name")) > 1 and at.roles and all(role.relation in SEATS for role in at.others):
        at.symbol.tags |= {"shared"}
        for mark in at.clause.right_gap(at.following).tagged("to", "with") if at.following.is_name else ():
            mark.drop("and")


@REPAIRS.on("new office", "Who is the new CEO of Acme?")
def in_office(at: Site) -> None:
    """The new holder of an office is the current one, and its chair is the office itself."""
    seat = at.symbol.words == ("chair",) and at.previous.has("office") and not at.left_gap
    if seat or (at.symbol.has("new") and at.right.has("office")):
        at.symbol.drop()


@REPAIRS.on("office", "Who is Acme's chairman and CEO?")
def double_title(at: Site) -> None:
    first = at.previous.way and at.previous.way.last.title
    if (
        first in ("chair", "president")
        and at.left.has("and")
        and not any(s.words[0] in ("are", "were") for s in at.clause)
    ):
        at.previous.drop()
        at.left.drop()


@REPAIRS.on("role", "Which boards does Acme director Ada Quill sit on?")
def introducing_a_person(at: Site) -> None:
    person = _is_a_person(at.following) and not at.right_gap
    if person and at.symbol.relation in SEATS and at.previous.is_name and not at.symbol.has("board"):
        at.previous.drop()
        at.symbol.drop()


@REPAIRS.on("poss", "Acme's Ada Quill is on which boards?")
def a_companys_person(at: Site) -> None:
    if at.left.is_name and _is_a_person(at.right):
        at.left.drop()
        at.symbol.drop()


@REPAIRS.on("replace", "Who replaced the CFO of Acme?")
def succession(at: Site) -> None:
    """An office's successor is its holder. The graph does not say who followed a person."""
    if any(_is_a_person(name) for name in at.clause.of("name")):
        at.symbol.drop("unknown_relation")
    elif any(role.relation in SEATS for role in at.roles):
        at.symbol.drop("be")


@REPAIRS.on("at", "Who at Acme also sits on Zenith's board?")
def people_at(at: Site) -> None:
    opens = at.is_first and at.left.has("who", "generic")
    if opens and at.following.meaning and any(other.relation in (R.DIRECTORS, R.BOARDS) for other in at.others):
        at.following.meaning = follow(Way.to(R.PEOPLE), at.following.meaning)


@REPAIRS.on("and", "Who is an officer of Acme and a director of Zenith?")
def one_person_twice(at: Site) -> None:
    """Whoever "is a" this "and a" that, or serves two companies, holds both seats."""
    seats = at.roles and all(role.relation in SEATS for role in at.others)
    each_one = len(at.roles) == 2 and all(at.clause.left_gap(role).has("article") for role in at.roles)
    serving = any(mark.has("be") and stem(mark.words[0]) == stem("serve") for mark in at.before)
    if seats and at.previous.is_name and (each_one or (serving and not at.clause.has("office"))):
        at.symbol.tags |= {"also"}


@REPAIRS.on("else", "Who sits on Acme's board and at least one other?")
def and_another(at: Site) -> None:
    if at.is_last and at.left.has("and") and at.previous.has("board") and not at.right_gap.has("unknown"):
        at.verb(R.DIRECTORS, "sit", "elsewhere")


@REPAIRS.on("with", "Who sits on a board with Ada Quill?")
def colleagues(at: Site) -> None:
    seats = at.others and all(other.relation in SEATS or other.has("serve") for other in at.others)
    if seats and _is_a_person(at.following) and at.before.has("who", "generic") and not at.before.of("name"):
        working = all(other.has("job") for other in at.others)
        for symbol in (*at.others, *at.clause.tagged("shared")):
            symbol.drop()
        at.verb(Way.to(R.AFFILIATIONS if working else R.BOARDS).and_back(), "peers")


@REPAIRS.on("role", "Which of Acme's directors are executives at another company?")
def seated_elsewhere(at: Site) -> None:
    seats = at.symbol.relation in (R.OFFICERS, R.DIRECTORS) and at.previous.relation in SEATS
    if seats and at.is_last and at.left_gap.has("be") and at.right_gap.has("else"):
        _held_elsewhere(at)


def _held_elsewhere(at: Site) -> None:
    own = at.previous.way
    assert own
    if at.before.has("which", "who", "count"):
        own = own.inverse() if at.previous.has("board") else own
        at.verb(Way("chain", (own, at.way.inverse(), at.way)))
    else:  # a yes or no is best answered with the companies
        for mark in at.left_gap:
            mark.drop()
        at.role(at.way.inverse())


@REPAIRS.on("lead job", "Which of Acme's directors run another company?")
def working_elsewhere(at: Site) -> None:
    if at.previous.category == "role" and at.previous.relation in SEATS and at.is_last and at.right_gap.has("else"):
        _held_elsewhere(at)


@REPAIRS.on("poss", "Which company's CEO sits on Acme's board?")
def anyones_officer(at: Site) -> None:
    if at.is_first and at.left.has("generic") and at.right.has("office") and at.clause.of("name"):
        at.right.tags |= {"anyone"}


@REPAIRS.on("member", "Which boards do Acme's directors belong to?")
def belonging(at: Site) -> None:
    if at.clause.has("board"):
        at.verb(R.DIRECTORS, "sit")


@REPAIRS.on("hold lead serve job", "Who holds the CFO job at Acme?")
def holding_office(at: Site) -> None:
    offices = [role for role in at.roles if role.relation in SEATS]
    picks = at.previous.relation in SEATS and at.before.has("which", "count")
    if picks and at.symbol.has("hold") and at.following.has("board") and not at.clause.following(at.following):
        return at.verb(R.DIRECTORS, "sit")  # "Which directors hold other seats?"
    if at.symbol.has("job") and not (offices and at.right.has("as")):
        return
    if (
        not offices
        and at.symbol.has("hold")
        and any(stem(mark.words[0]) in ("rol", "job", "titl") for mark in at.before)
    ):
        at.verb(R.PEOPLE)
    elif offices and at.symbol.has("serve") and offices[-1].start < at.symbol.start:
        at.verb(R.DIRECTORS, "sit")
    elif offices and (not at.symbol.has("lead") or any(role.way and role.way.last.title for role in offices)):
        at.symbol.drop("be")


@REPAIRS.on("sit", "Who sits upstream of Acme?")
def sitting(at: Site) -> None:
    no_board = (
        at.roles and "board" not in " ".join(at.symbol.words) and all(role.relation not in SEATS for role in at.roles)
    )
    if (no_board and not at.right_gap.has("on", "at") and at.word.startswith("sit")) or at.right.has("in", "behind"):
        at.symbol.drop("be")


@REPAIRS.on("on", "Which board is Acme's CFO on?")
def on_which_board(at: Site) -> None:
    board = at.clause.content[0] if at.clause.content else at.symbol
    if at.is_last and board.has("board") and not at.clause.of("verb") and at.clause.right_gap(board).has("be"):
        at.verb(R.DIRECTORS, "sit")


@REPAIRS.on("sit on", "Which Acme directors sit on other boards?")
def on_a_board(at: Site) -> None:
    board = at.following
    if at.previous.has("board") and at.left_gap.has("it") and at.is_last and len(at.roles) > 1:
        return at.symbol.drop()  # "the other boards they serve on"
    if board.has("board") and (at.symbol.has("sit") or not (at.clause.following(board) or at.clause.has("sit"))):
        elsewhere = (board.has("outside") or at.right_gap.has("else")) and not at.clause.following(board)
        if elsewhere and not at.before.has("which", "who", "count", "that"):
            return at.symbol.drop()  # a yes or no is best answered with the boards
        at.verb(R.DIRECTORS, "sit", *(["elsewhere"] if elsewhere else []))
        board.drop("of")
    return None


@REPAIRS.on("lead", "Who is in charge of Acme's finances?")
def leading_finance(at: Site) -> None:
    if at.clause.has("purse"):
        at.verb(Way.to(R.OFFICERS, title="CFO"))


@REPAIRS.on("lead", "Who heads Acme's board?")
def leading_the_board(at: Site) -> None:
    boards = [other for other in at.others if other.has("board") and other.start > at.symbol.start]
    if boards and not at.before.of("name", "role") and all(other.has("board", "sit") for other in at.others):
        for other in at.others:
            other.drop()
        at.verb(Way.to(R.PEOPLE, title="chair"))


@REPAIRS.on("lead", "Who leads sales at Acme?")
def leading_a_part(at: Site) -> None:
    """Whoever runs a function or a division has it in their title, and is not the chief executive."""
    if not (at.is_first and at.following.is_name) or at.others:
        return
    owned = at.clause.right_gap(at.following)
    gap = at.right_gap if at.right_gap.has("at", "for", "in") else owned if owned.has("poss") else None
    if part := gap and gap.tagged("unknown", "revenue", "goods", "metric", "unknown_relation", "place"):
        at.verb(Way.to(R.OFFICERS, title=office_for(" ".join(word for mark in part for word in mark.words))))
        for mark in part:
            mark.drop()


def _is_a_person(symbol: Symbol) -> bool:
    return symbol.meaning is not None and kind_of(symbol.meaning) == Kind.PERSON

"""Offices and boards: "sits on", "holds the job", "chairman and CEO"."""

from filingraph.kg.model import Kind
from filingraph.retrieval.language.meaning import Way, kind_of
from filingraph.retrieval.language.repairs.rule import Repairs, Site
from filingraph.retrieval.language.words import stem
from filingraph.retrieval.plan import Relation as R
from filingraph.retrieval.relations import SEATS

REPAIRS = Repairs()


@REPAIRS.on("board", "Who assembles Acme's boards?")
def circuit_boards(at: Site) -> None:
    if at.symbol.words == ("boards",) and at.before.has("make") and not at.clause.has("sit", "on"):
        at.symbol.drop("goods")


@REPAIRS.on("link between", "Who links the boards of Acme and Zenith?")
def linking_boards(at: Site) -> None:
    if len(at.clause.of("name")) > 1 and at.roles and all(role.relation in SEATS for role in at.others):
        at.symbol.tags |= {"shared"}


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
    person = at.following.meaning and kind_of(at.following.meaning) == Kind.PERSON and not at.right_gap
    if person and at.symbol.relation in SEATS and at.previous.is_name and not at.symbol.has("board"):
        at.previous.drop()
        at.symbol.drop()


@REPAIRS.on("poss", "Acme's Ada Quill is on which boards?")
def a_companys_person(at: Site) -> None:
    if at.left.is_name and at.right.meaning and kind_of(at.right.meaning) == Kind.PERSON:
        at.left.drop()
        at.symbol.drop()


@REPAIRS.on("member", "Which boards do Acme's directors belong to?")
def belonging(at: Site) -> None:
    if at.clause.has("board"):
        at.verb(R.DIRECTORS, "sit")


@REPAIRS.on("hold lead serve job", "Who holds the CFO job at Acme?")
def holding_office(at: Site) -> None:
    offices = [role for role in at.roles if role.relation in SEATS]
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
        elsewhere = board.has("outside") and not at.clause.following(board)
        if elsewhere and not at.before.has("which", "who", "count", "that"):
            return at.symbol.drop()  # a yes or no is best answered with the boards
        at.verb(R.DIRECTORS, "sit", *(["elsewhere"] if elsewhere else []))
        board.drop("of")
    return None


@REPAIRS.on("lead", "Who is in charge of Acme's finances?")
def leading_finance(at: Site) -> None:
    if at.clause.has("purse"):
        at.verb(Way.to(R.OFFICERS, title="CFO"))

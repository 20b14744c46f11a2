"""One invented board, laid out in the many ways in which proxies present their nominees."""

from typing import NamedTuple

import pytest

from support.people import Found


class Nominee(NamedTuple):
    name: str
    short: str
    boards: tuple[str, ...]
    former: tuple[str, ...]


BOARD = (
    Nominee("Odile M. Brask", "Ms. Brask", ("Haldane Mills Co.",), ()),
    Nominee("Piet van Tollen", "Mr. van Tollen", ("Orrery Foods, Inc.", "Tarnwick"), ("Velloway Corporation",)),
    Nominee("Nkechi Adeyemi-Roth", "Dr. Adeyemi-Roth", (), ("Corvane Holdings plc", "Ostrander Rail, Inc.")),
    Nominee("J. Corwin Hale Jr.", "Mr. Hale", ("Pell & Marlowe Company", "Zentrik N.V.", "Bank of Ardmoor Corp."), ()),
    Nominee("Wen Zhao", "Ms. Zhao", (), ()),
)
CAREER = (
    "Partner at Fennick Capital, an investment firm, from 2009 to 2021, with responsibility for industrial and"
    " transport holdings on three continents, and before that a manager of plants and supply chains for twenty years"
)
STORY = "{short} was a partner at Fennick Capital, an investment firm, from 2009 to 2021, and has held posts in plants."
SKILLS = "Risk Management\nEmerging Technologies & Business Models\nCybersecurity\nHuman Capital"

# {now} and {old} are the present and former boards. After the colon: how each is written, and what joins them.
CARDS = {
    "bullets": """# {name}
        Age: 61 ∙ Director since: 2017 ∙ Independent
        # Experience:
        • {career}
        • Harbor Lane Partners (2021-present)
        # Other Public Company Directorships:
        {now:• @/\n}
        # Former Public Company Directorships Held in the Past Five Years:
        {old:• @/\n}
        # Other Positions:
        • Trustee, Ardmoor University""",
    "one list with dates": """# {name}
        Retired Partner of Fennick Capital
        Director since 2017
        {career}
        # Other Public Company Directorships Within the Past Five Years
        {now:• @ (since 2019)/\n}
        {old:• @ (2012–2022)/\n/}
        # Other Experience
        • Former Board Member, Ardmoor Risk Association""",
    "inline": """# {name}
        Director since 2017
        Age 61
        {career}
        Current public company directorships: {now:@ (2015 to present)/; }
        Previous public company directorships in last five years: {old:@ (2013 - 2021)/; }""",
    "captions within": """# {name}
        Independent Director since 2017
        {story}
        # Other Public Board Service:
        # Current
        {now:• @/\n}
        # Past 5 Years
        {old:• @/\n}""",
    "captions in bullets": """# {upper}
        Age: 61
        Director Since: 2017
        {story}
        # Other U.S.-Listed Company Directorships
        • Current: {now:@/; }
        • Former (Past 5 Years): {old:@/; }""",
    "captions in brackets": """# {name}
        Director Since: March 2017
        {career}
        Public Company Directorships: (current) {now:@/; }; (prior) {old:@/; }""",
    "skills after the list": """# {name}
        {story}
        Age: 61
        Director Since: 2017
        # Other Current Public Company Boards:
        {now:@/\n}
        {skills}""",
    "short captions": """# {name}
        Age: 61, Director since 2017, Board Committees: Audit; Finance
        # PUBLIC BOARDS
        {now:@/\n}
        # RECENT PRIOR PUBLIC BOARDS
        {old:@/\n}
        # NON-PROFIT BOARDS
        Ardmoor Children's Fund
        # CAREER HIGHLIGHTS
        {career}""",
    "committees beside boards": """# {name}
        Joined the Board: 2017
        Age: 61
        {career}
        # Other Current Public Company Boards and Committees
        {now:• @ (Audit, Nominating and Governance) (Chair, Finance)/\n}
        # Past Public Company Boards
        {old:• @/\n}""",
    "roles before boards": """# {name}
        Director Since: 2017
        {career}
        # Other Public Company Boards:
        {now:• Lead Director, @, a maker of parts for Stellwag Motors (May 2021 to present)/\n}
        {old:• Member, Supervisory Board, @, a supplier (June 2018 to March 2022)/\n/}""",
    "marked as former": """# {name}
        Board member since 2017
        Age 61
        {career}
        # Public company directorships in last five years:
        {now:• @/\n}
        {old:• @ (former)/\n/}""",
    "a count before the list": """# {name}
        Director Since 2017
        {story}
        # Number of Other Public Company Boards: {count}
        {now:• @/\n/}
        # Key Skills
        {skills}""",
    "columns": """# {upper}
        AGE | DIRECTOR SINCE | COMMITTEE | OTHER CURRENT PUBLIC DIRECTORSHIPS | FAVORITE PRODUCT
        61 | 2017 | Audit | {now:@/ and } | Quillon Zephyr
        {story}""",
    "side by side": """# {name}
        Director since 2017
        {story}
        # Other Current Directorships | # Directorships Within the Last Five Years | # Committees
        {now:• @/<br>} | {old:• @/<br>} | • Audit<br>• Finance""",
    "label beside list": """{name} | Director since 2017
        Experience | {career}
        Other public boards | {now:@/<br>}
        Prior public boards | {old:@/<br>}
        Education | Ardmoor University""",
    "one cell": """{name}<br>Age: 61<br>Director since: 2017<br>Other Public Boards:<br>{now:@/<br>}\
<br>Committees:<br>Audit | {story}""",
    "committees after boards": """# {name}
        Non-Employee Director
        {story}
        # Current Directorships:
        {now:• @ (NYSE: ABC) – Audit Committee (Chair); Finance Committee/\n}
        # Prior Directorships:
        {old:• @ (Nasdaq: XYZ)/\n}""",
    "captions side by side": """# {name}
        Director since 2017
        {career}
        # Public Company Boards
        Current | Former (last five years)
        {now:@/<br>} | {old:@/<br>}""",
    "dates first": """# {name}
        Director since 2017
        {career}
        # Other Public Company Directorships
        {now:2019–present | @/\n}
        {old:2010–2019 | @/\n/}""",
    "a star for the past": """# {name}
        Director since 2017
        {story}
        # Other Public Company Boards:
        {now:• @/\n}
        {old:• @*/\n/}
        *Within the last five years""",
    "reported service": """# {name}
        Age 61
        Elected 2017
        {career}
        # Public Company Board Experience
        {now:@ (2019 – current)/\n}
        {old:@ (2011 – 2020)/\n/}""",
    "prose": """{name}, 61, has served as a member of our Board since 2017. {story}\
 {now:SHORT currently serves on the boards of directors of @./ and /}\
 {old:SHORT previously served as a director of @./ and /}""",
    "prose, one sentence": """{upper}, age 61, has been a director of Quillon since 2017. {story}\
 {now:SHORT is a director of @/ and /SHORT holds no other seat}\
{old:, and during the last five years served as a director of @/ and /}.""",
    "prose, a date each": """# {name}
        {story} {short} joined the Quillon Board in 2017.\
 {now:SHORT has served on the board of @ since May 2019./. And /}\
 {old:From 2011 to 2020, SHORT was on the board of @./ and /}""",
    "fragments": """# {name}
        Age: 61
        Director Since: 2017
        {career}. {now:Director of @./ and /} {old:Former Director of @./ and /} Trustee of Ardmoor University.""",
    "fragments in bullets": """# {name}
        Director since 2017
        # Career highlights
        • {career}
        {now:• Director, @ (2018–present)/\n/}
        {old:• Director, @ (2010–2018)/\n/}""",
    "labelled prose": """# {name}
        Director since 2017
        {story}
        Other Directorships: {now:SHORT is a member of the board of @./ and /}\
 {old:SHORT was formerly a director of @./ and /}""",
}


class Boards:
    def __init__(self, names, short):
        self.names, self.short = names, short

    def __format__(self, spec):
        each, joiner, *nothing = spec.replace("SHORT", self.short).split("/")
        if not self.names:
            return nothing[0] if nothing else "None"
        if joiner == " and ":
            return each.replace("@", " and ".join(filter(None, (", ".join(self.names[:-1]), self.names[-1]))))
        return (" " if joiner == ". And " else joiner).join(each.replace("@", name) for name in self.names)


def card(layout, nominee):
    name, short, boards, former = nominee
    fields = {"name": name, "upper": name.upper(), "short": short, "career": CAREER, "skills": SKILLS}
    lists = {"now": Boards(boards, short), "old": Boards(former, short), "count": len(boards)}
    return layout.format(story=STORY.format(short=short), **fields, **lists).replace("..", ".")


def proxy(nominees):
    return f"""# Proposal 1: Election of Directors
        The Board recommends a vote for each of the five nominees below.
        {nominees}
        # Corporate Governance
        The Board held six meetings last year. Its Audit Committee chose Lindqvist Moore LLP as our auditor."""


def check(found):
    assert {name.lower() for name in found.directors} == {nominee.name.lower() for nominee in BOARD}
    assert not found.officers
    seats = {(person.lower(), company.rstrip(".")) for person, company in found.seats}
    assert seats == {(each.name.lower(), board.rstrip(".")) for each in BOARD for board in each.boards}


IN_COLUMNS = ("columns", "side by side", "captions side by side")  # text keeps no columns


@pytest.mark.parametrize(
    ("layout", "suffix"),
    [(layout, suffix) for layout in CARDS for suffix in ("htm", "txt") if suffix == "htm" or layout not in IN_COLUMNS],
)
def test_each_layout_gives_the_board_and_only_the_present_seats(layout, suffix):
    check(Found(proxy("\n".join(card(CARDS[layout], nominee) for nominee in BOARD)), "DEF 14A", suffix))


def test_one_table_of_all_nominees_gives_their_seats_by_its_column():
    row = "{name} | 61 | 2017 | Retired Partner, Fennick Capital LLC | {now:@/; }"
    header = "Name | Age | Director Since | Principal Occupation | Other Public Company Boards\n"
    check(Found(proxy(header + "\n".join(card(row, nominee) for nominee in BOARD)), "DEF 14A"))


def test_former_seats_are_kept_as_ended():
    found = Found(proxy("\n".join(card(CARDS["bullets"], nominee) for nominee in BOARD)), "DEF 14A")
    assert found.former_seats == {(each.name, board) for each in BOARD for board in each.former}


@pytest.mark.parametrize(
    "lines",
    [
        "The Goldman\nSachs Group, Inc. International\nFlavors & Fragrances Inc.\nTarget\nlululemon athletica inc.",
        "The Goldman Sachs Group, Inc. International Flavors & Fragrances Inc. Target lululemon athletica inc.",
    ],
)
def test_listed_companies_are_whole_wherever_the_lines_break(lines):
    layout = "# {name}\nDirector since 2017\n{story}\n# Other Public Company Boards\n" + lines
    found = Found(proxy(card(layout, BOARD[0]) + "\n" + card(CARDS["bullets"], BOARD[4])), "DEF 14A")
    assert {board for _, board in found.seats} == {
        "Goldman Sachs Group, Inc.",
        "International Flavors & Fragrances Inc.",
        "Target",
        "lululemon athletica inc.",
    }


def test_a_sidebar_that_is_read_before_the_name_belongs_to_that_name():
    layout = "Age: 61\nDirector since: 2017\n# Other Public Company Boards:\n{now:• @/\n}\n# {name}\n{story}"
    check(Found(proxy("\n".join(card(layout, nominee) for nominee in BOARD)), "DEF 14A"))


def test_a_skill_named_after_boards_opens_no_list():
    layout = "# {name}\nDirector since 2017\n{story}\nPublic Company Board Experience\nCybersecurity"
    assert not Found(proxy(card(layout, BOARD[0]) + "\n" + card(layout, BOARD[1])), "DEF 14A").seats


def test_the_seats_of_someone_whose_name_is_a_picture_go_to_nobody_else():
    nameless = card(CARDS["inline"], BOARD[1]).partition("\n")[2]
    text = card(CARDS["captions within"], BOARD[4]) + "\n" + nameless
    assert not Found(proxy(text), "DEF 14A").seats

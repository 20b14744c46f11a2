"""Invented proxies: who has left the board, and which of the paid officers still serve."""

import pytest

from filingraph.kg.model import Rel

from support.people import Found

DIRECTORS = ("Odile M. Brask", "Nkechi Adeyemi-Roth", "Corwin Hale", "Wen Zhao")
BOARD = "# Nominees for Director\n" + "".join(
    f"""# {name}
    Director since 2017
    Dr. {name.split()[-1]} is a partner at Fennick Capital, and was Chief Financial Officer of Velloway Corporation.
    """
    for name in DIRECTORS
)
FEES = "# Director Compensation\nName | Fees Earned or Paid in Cash | Total\n" + "".join(
    f"{name} | 90,000 | 250,000\n" for name in (*DIRECTORS[1:], "Lars Okonkwo")
)
CEO, CFO, COO = "Chief Executive Officer", "Chief Financial Officer", "Chief Operating Officer"
PAID = {"Odile M. Brask": CEO, "Piet van Tollen": CFO, "Grace Park": COO}
HEADER = "# Summary Compensation Table\nName and Principal Position | Year | Salary | Total\n"
TABLES = {
    "title under the name": "{name} | 2023 | 700,000 | 4,100,000\n{title} | 2022 | 650,000 | 3,900,000",
    "both in a cell": "{name}(2)<br>{title} | 2023 | 700,000 | 4,100,000\n| 2022 | 650,000 | 3,900,000",
    "after a comma": "{name}, {title} | 2023 | $700,000 | $4,100,000",
    "name above the figures": "{name} | | |\n{title} | 2023 | 700,000 | 4,100,000",
}


def pay(layout="title under the name", **titles):
    rows = (TABLES[layout].format(name=name, title=titles.get(name.split()[-1], title)) for name, title in PAID.items())
    return HEADER + "\n".join(rows) + "\n"


def proxy(*parts, suffix="htm"):
    return Found("".join(parts), "DEF 14A", suffix)


@pytest.mark.parametrize("suffix", ["htm", "txt"])
@pytest.mark.parametrize("layout", TABLES)
def test_the_pay_table_gives_the_officers(layout, suffix):
    found = proxy(BOARD, FEES, pay(layout), suffix=suffix)
    assert (found.officers, found.directors) == (PAID, set(DIRECTORS))
    assert found.rosters == {Rel.DIRECTOR_OF}


@pytest.mark.parametrize(
    "table",
    [
        pay(Tollen="Former Chief Financial Officer"),
        pay() + "(2) Mr. van Tollen retired from the Company on December 31, 2023.",
        pay() + "(2) Mr. van Tollen served as Chief Financial Officer until October 2, 2023.",
        pay() + "(2) Mr. van Tollen's employment with us ended on January 5, 2024.",
        pay() + "(2) Effective October 2, 2023, Mr. van Tollen stepped down as Chief Financial Officer.",
    ],
)
def test_an_officer_who_has_left_is_not_current(table):
    found = proxy(BOARD, table)
    assert found.officers.keys() == {"Odile M. Brask", "Grace Park"}
    assert found.ended == {("Piet van Tollen", Rel.OFFICER_OF)}


@pytest.mark.parametrize(
    "note",
    [
        "Mr. van Tollen served as Controller until May 2023, when he became Chief Financial Officer.",
        "Mr. van Tollen served as Treasurer of Velloway Corporation from 2019 until 2023.",
        "Mr. van Tollen served as our Controller through March 2023.",
        "If Mr. van Tollen retired on December 31, 2023, he would keep his options.",
    ],
)
def test_an_earlier_post_or_a_supposition_is_no_departure(note):
    assert proxy(BOARD, pay(), note).officers == PAID


def test_a_list_of_officers_outranks_last_years_pay_table():
    team = {"Piet van Tollen": "President", "Ines Varga": CFO, "Tomas Lindqvist": "General Counsel"}
    listed = "# Executive Officers\n" + "".join(f"{name} | 50 | {title}\n" for name, title in team.items())
    assert proxy(BOARD, listed, pay()).officers == team | {"Odile M. Brask": CEO}


def test_a_list_of_the_other_officers_leaves_the_paid_ones_in_office():
    others = ("Ines Varga", "Tomas Lindqvist", "Anders Holm")
    listed = "# Other Executive Officers\n" + "".join(f"{name} | 50 | Vice President\n" for name in others)
    assert proxy(BOARD, listed, pay()).officers.keys() == {*PAID, *others}


def test_a_director_who_does_not_stand_again_is_left_out():
    found = proxy("Corwin Hale is not standing for re-election at the meeting.\n", BOARD, FEES)
    assert found.directors == set(DIRECTORS) - {"Corwin Hale"}


def test_with_no_pay_table_a_biography_gives_the_chief_executive():
    found = proxy(BOARD.replace("Brask is a partner at", "Brask has served as our President and CEO since 2020, after"))
    assert found.officers == {"Odile M. Brask": "President and CEO"}


def test_a_company_with_a_persons_name_is_a_board_and_takes_no_card():
    lists = "Director since 2017\n# Other Public Company Boards:\nRalph Lauren\nW.W. Grainger\n"
    found = proxy(BOARD.replace("Director since 2017\n", lists))
    assert found.directors == set(DIRECTORS)
    assert found.seats == {(name, board) for name in DIRECTORS for board in ("Ralph Lauren", "W.W. Grainger")}


def test_a_relatives_seat_is_not_the_directors():
    assert not proxy(BOARD, "Dr. Zhao's husband is a director of Haldane Mills Co.").seats

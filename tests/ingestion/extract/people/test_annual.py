"""Invented signature pages and lists of officers."""

import pytest

from filingraph.kg.model import Rel

from support.people import Found

OPENING = """# SIGNATURES
    As the law requires, this report has been signed by the following persons in the capacities shown.
"""
CEO, CFO = "President and Chief Executive Officer", "Chief Financial Officer"
OFFICERS = {"Odile M. Brask": CEO, "Piet van Tollen": CFO}
OUTSIDERS = ("Nkechi Adeyemi-Roth", "J. Corwin Hale Jr.", "Wen Zhao", "Grace Park")
DAY = "March 1, 2024"
SIGNING = f"""/s/ Odile M. Brask | {CEO} and Director | {DAY}
    Odile M. Brask | (Principal Executive Officer) |
    /s/ Piet van Tollen | {CFO} | {DAY}
    Piet van Tollen | (Principal Financial Officer) |
"""
AGENT = "*By: /s/ Lars Okonkwo\nLars Okonkwo, Attorney-in-Fact"


def each(layout, names=OUTSIDERS):
    return "\n".join(layout.format(name=name, upper=name.upper()) for name in names) + "\n"


def abreast(*rows):
    return "".join(
        " | ".join(row.format(name=name) for name in pair) + "\n"
        for pair in (OUTSIDERS[:2], OUTSIDERS[2:])
        for row in rows
    )


PAGES = {
    "rows": SIGNING + each(f"/s/ {{upper}} | Director | {DAY}\n{{name}} | |"),
    "stars": SIGNING + each(f"* | Director | {DAY}\n{{name}} | |") + AGENT,
    "stars after names": SIGNING + each(f"{{name}}* | Director | {DAY}") + AGENT,
    "names in brackets": SIGNING + each(f"/s/ {{upper}}<br>({{name}}) | Director | {DAY}"),
    "officers in rows, directors abreast": SIGNING + abreast("/s/ {name}", "{name}, Director"),
    "a grid under a caption": SIGNING + "# Directors:\n" + abreast("{name}") + AGENT,
    "a sentence of names": SIGNING + f"{', '.join(OUTSIDERS[:3])} and Grace Park, Directors\n{AGENT}",
    "all abreast": f"""/s/ Odile M. Brask | /s/ Piet van Tollen
        Odile M. Brask | Piet van Tollen
        {CEO} and Director | {CFO}
        (Principal Executive Officer) | (Principal Financial Officer)
        """
    + abreast("/s/ {name}", "{name}", "Director"),
    "titles above": f"""| President and Chief Executive |
        /s/ Odile M. Brask | Officer and Director | {DAY}
        Odile M. Brask | |
        | Chief Financial |
        /s/ Piet van Tollen | Officer | {DAY}
        Piet van Tollen | |
        """
    + each(f"/s/ {{name}} | Director | {DAY}"),
    "dates first": each(f"Date: {DAY} | By: | /s/ {{name}}\n| | {{name}}, Director")
    + f"""Date: {DAY} | By: | /s/ Odile M. Brask
        | | Odile M. Brask, Director, {CEO}
        Date: {DAY} | By: | /s/ Piet van Tollen
        | | Piet van Tollen, {CFO}""",
    "a back cover follows": SIGNING
    + each(f"/s/ {{name}} | Director | {DAY}")
    + """---
        # Our Board
        Wen Zhao
        Chief Executive Officer
        Tarnwick Ostrander
        Lars Okonkwo
        Vice President, Tax""",
}


@pytest.mark.parametrize(
    ("layout", "suffix"),
    [(layout, suffix) for layout in PAGES for suffix in ("htm", "txt") if suffix == "htm" or "cover" not in layout],
)
def test_a_signature_page_gives_each_signer_their_own_title(layout, suffix):
    found = Found(OPENING + PAGES[layout], suffix=suffix)
    assert found.officers == OFFICERS
    assert found.directors == {"Odile M. Brask", *OUTSIDERS}
    assert found.rosters == {Rel.DIRECTOR_OF}


def test_a_title_that_begins_above_its_signature_is_not_the_last_signers():
    page = f"""/s/ Odile M. Brask | {CEO} | {DAY}
        Odile M. Brask | |
        | {CFO} |
        /s/ Piet van Tollen | (Principal Financial Officer) | {DAY}"""
    assert Found(OPENING + page).officers == OFFICERS


def test_a_page_signed_by_a_majority_is_no_complete_roster():
    assert not Found(OPENING + PAGES["rows"] + "The signers are a majority of the Board of Directors.").rosters


def test_a_director_of_accounting_is_an_officer():
    page = f"/s/ Lars Okonkwo | Senior Director of Reporting (Principal Accounting Officer) | {DAY}"
    found = Found(OPENING + PAGES["rows"] + page)
    assert "Lars Okonkwo" in found.officers.keys() - found.directors


TEAM = OFFICERS | {"Wen Zhao": "Senior Vice President, Operations", "Grace Park": "General Counsel"}
LISTS = {
    "table": "{name} | 55 | {title} | 2019",
    "age last": "{name} | {title}. {short} was Treasurer of Velloway Corporation from 2010 to 2019. | 2019 | 55",
    "history in a cell": "{name} | 55 | {title} since May 2019; Treasurer, Velloway Corporation, 2010 to 2019",
    "history by lines": "# {name}, 55\n2019 to present — {title}\n2010 to 2019 — Treasurer, Velloway Corporation",
    "run-in heading": "{name}, {title} — {short}, 55, joined Quillon in 2010 and was its Treasurer until 2019.",
    "cards": "# {name}\n{title}\nAge: 55\n{short} joined us from Velloway Corporation, where {short} was Controller.",
    "biographies": "{name}, age 55, has served as our {title} since 2019. Before that {short} was our Treasurer.",
    "careers": "{name} (55) joined us in 2010 as Controller, and was named {title} in 2019.",
    "duties": "# {name}, 55\nAs {title}, {short} is responsible for all that this entails.",
    "no ages": "{name} is our {title}. {short} was Treasurer of Velloway Corporation from 2010 to 2019.",
    "age in a cell": "{name} (55)<br>{title} | Treasurer of Velloway Corporation (2010-2019)",
}


def team(layout):
    lines = (layout.format(name=name, title=title, short=f"Ms. {name.split()[-1]}") for name, title in TEAM.items())
    return "# Information about our Executive Officers\n" + "\n".join(lines) + "\n"


@pytest.mark.parametrize("suffix", ["htm", "txt"])
@pytest.mark.parametrize("layout", LISTS)
def test_a_list_gives_each_officer_their_present_title(layout, suffix):
    found = Found(team(LISTS[layout]), suffix=suffix)
    assert (found.officers, found.directors, found.rosters) == (TEAM, set(), {Rel.OFFICER_OF})


@pytest.mark.parametrize(
    "line",
    [
        "Lars Okonkwo | 64 | Former Chief Operating Officer | 2001",
        "Lars Okonkwo, 64, retired on January 5, 2024. He had been our Treasurer since 2001.",
        "# Key Employees\nLars Okonkwo | 64 | Vice President, Research | 2001",
        "# Executive Compensation\nLars Okonkwo, Vice President | 1,000 | 2,000",
    ],
)
def test_those_beside_the_list_who_are_no_officers_are_left_out(line):
    assert Found(team(LISTS["table"]) + line).officers == TEAM


def test_an_officer_who_chairs_a_division_is_no_director():
    found = Found(team(LISTS["table"]) + "Lars Okonkwo | 64 | Vice Chairman | 2001\n" + OPENING + PAGES["rows"])
    assert "Lars Okonkwo" in found.officers.keys() - found.directors


@pytest.mark.parametrize(
    "sentence",
    [
        "We depend on Odile M. Brask, our Chief Executive Officer.",
        "On January 9, 2024, we announced that Odile M. Brask has been appointed Chief Executive Officer.",
    ],
)
def test_with_no_list_or_signatures_the_chief_executive_is_found_in_passing(sentence):
    assert Found(sentence).officers == {"Odile M. Brask": "Chief Executive Officer"}


def test_a_former_or_another_companys_chief_executive_is_not():
    text = """Piet Tollen, our former Chief Executive Officer, has sued us.
        On January 9, 2024, Velloway Corporation appointed Wen Zhao as its Chief Executive Officer."""
    assert not Found(text).claims


@pytest.mark.parametrize("layout", ["{name} (age 55), {title}. She joined us in 2010.", "{name} 55 {title} Since 2019"])
def test_entries_that_have_run_together_are_told_apart(layout):
    text = " ".join(layout.format(name=name, title=title) for name, title in TEAM.items())
    assert Found(f"Our executive officers are listed below. {text}").officers == TEAM


def test_a_table_with_ages_needs_no_heading():
    rows = "\n".join(f"{name} (55) | {title} (2019) | Treasurer (2010-2019)" for name, title in TEAM.items())
    assert Found(f"Name and age | Present position | Principal positions held\n{rows}").officers == TEAM


@pytest.mark.parametrize(
    ("listed", "signed", "people"),
    [
        ("Catherine Brask", "Cathy Brask", 1),
        ("Wilma T. Brask", "W. T. Brask", 1),
        ("Anders “Chip” Brask", "Chip Brask", 1),
        ("Mark Brask", "Mary Brask", 2),
        ("Robert Brask", "Roberta Brask", 2),
        ("Piet A. Brask", "Piet C. Brask", 2),
        ("Piet Brask Sr.", "Piet Brask Jr.", 2),
    ],
)
def test_spellings_of_one_person_are_joined_and_relatives_are_not(listed, signed, people):
    found = Found(f"# Executive Officers\n{listed} | 55 | Treasurer\n{OPENING}/s/ {signed} | Director | {DAY}")
    assert len({claim.subject.name for claim in found.claims}) == people


def test_offices_that_each_have_a_date_are_all_kept():
    row = "Odile Brask | 60 | Chair since April 2019 and Chief Executive Officer since 2017. Treasurer from 2010."
    assert Found(f"# Executive Officers\n{row}").officers == {"Odile Brask": "Chair and Chief Executive Officer"}

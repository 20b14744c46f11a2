"""Invented wordings of Item 5.02."""

import pytest

from support.people import Found

B, T = "Odile Brask", "Piet Tollen"

# Each text with its claims: "+" for a role that begins or goes on, "-" for one that ends; officer or director.
NEWS = [
    (f"On March 1, 2024, the Board appointed {B} as Chief Financial Officer.", {f"+O {B}"}),
    (f"The Board elected {B} and {T} to the Board, effective April 2, 2024.", {f"+D {B}", f"+D {T}"}),
    (f"{B}, 52, has been named Chief Operating Officer of the Company.", {f"+O {B}"}),
    (f"The Board approved the appointment of {B} as a Class II director.", {f"+D {B}"}),
    (f"The Company announced that {B} will be joining the Company as its General Counsel.", {f"+O {B}"}),
    (f"The Board named {B} President and elected her a director.", {f"+O {B}", f"+D {B}"}),
    (f"The Board has designated {B}, its Controller, as principal accounting officer.", {f"+O {B}"}),
    (f"{B} will succeed {T} as Chief Financial Officer.", {f"+O {B}", f"-O {T}"}),
    (
        f"The Board appointed {B} as Chief Executive Officer, succeeding {T}, who will retire in May.",
        {f"+O {B}", f"-O {T}"},
    ),
    (
        f"The Board appointed {B} as Treasurer. Ms. Brask replaces {T}, who has left the Company.",
        {f"+O {B}", f"-O {T}"},
    ),
    (f"{B} was appointed Chief Financial Officer to replace {T}, who resigned.", {f"+O {B}", f"-O {T}"}),
    (f"{B}, our Chief Financial Officer, informed the Company of her decision to resign.", {f"-O {B}"}),
    (f"{B}, Executive Vice President, Sales, notified us that she will retire from her role in June.", {f"-O {B}"}),
    (f"The Company announced that Chief Financial Officer {B} is leaving the Company.", {f"-O {B}"}),
    (f"{B} tendered her resignation as President and as a member of the Board.", {f"-O {B}", f"-D {B}"}),
    (f"The Company and {B}, its Chief Legal Officer, agreed that she would separate from the Company.", {f"-O {B}"}),
    (f"The Board terminated the employment of {B}, the Company's Chief Executive Officer.", {f"-O {B}"}),
    (f"{B} was terminated as Chief Operating Officer without cause.", {f"-O {B}"}),
    (f"{B} informed the Board that she will not stand for re-election.", {f"-D {B}"}),
    (f"{B}, a member of the Board, passed away on March 1, 2024.", {f"-D {B}"}),
    (f"{B} and {T} have each delivered a letter resigning from Board.", {f"-D {B}", f"-D {T}"}),
    (f"{B} will step down as Chief Executive Officer and will remain a director.", {f"-O {B}", f"+D {B}"}),
    (f"{B} will retire as President and become Executive Chair of the Board.", {f"+O {B}", f"+D {B}"}),
    (f"{B} will resign as Treasurer. Ms. Brask will continue to serve as Treasurer until June 1, 2024.", {f"-O {B}"}),
    (f"{B} will step down as Chief Financial Officer and will serve as a senior advisor to the CEO.", {f"-O {B}"}),
    (
        f"{B} will retire as Controller. Ms. Brask will become Special Advisor to the Chief Executive Officer.",
        {f"-O {B}"},
    ),
    (f"{B} will step down as Chair of the Board, and {T} was elected Chair of the Board.", {f"+D {T}"}),
    (f"The Board appointed {B} as Chief Technology Officer, reporting to {T}, our President.", {f"+O {B}"}),
    (f"The Board elected {B} as a director to fill the seat left by the resignation of {T}.", {f"+D {B}", f"-D {T}"}),
    (f"{B} resigned as chair of the Audit Committee.", set()),
    (f"The Board appointed {B} to the Audit Committee of the Board.", set()),
    (f"If Ms. Brask resigns as President for good reason, {B} will receive a year's salary.", set()),
    (f"The Committee raised the salary of {B}, our Chief Executive Officer.", set()),
    (f"{B} was named Chief Financial Officer of Velloway Corporation in 2015.", set()),
    (f"{B} has no plans to retire as Chief Executive Officer.", set()),
]


def found(text):
    return Found(f"# Item 5.02 Departure of Directors or Certain Officers\n{text}\n# Item 9.01 Exhibits", "8-K")


@pytest.mark.parametrize(("text", "expected"), NEWS)
def test_who_comes_and_who_goes(text, expected):
    claims = found(text).claims
    assert {f"{'-' if claim.ended else '+'}{claim.type[0]} {claim.subject.name}" for claim in claims} == expected


def test_a_change_has_its_title_event_and_day():
    text = f"On February 27, 2024, the Board appointed {B} as Vice President and Controller, effective April 2, 2024."
    (claim,) = found(text).claims
    assert claim.details == {"title": "Vice President and Controller", "event": "appointed", "effective": "2024-04-02"}


def test_two_people_of_one_surname_stay_apart():
    text = "The Board appointed two directors: Mr. Piet M. Tollen and Mr. Jan Tollen."
    assert found(text).directors == {"Piet M. Tollen", "Jan Tollen"}


def test_other_items_are_not_read():
    assert not Found(f"# Item 8.01 Other Events\nVelloway Corporation appointed {B} as President.", "8-K").claims

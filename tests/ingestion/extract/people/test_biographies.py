"""Invented sentences of directors' biographies: the seats that each gives as present, and as over."""

import pytest

from filingraph.ingestion.extract.people.biographies import told_in

A, B, C = "Haldane Mills Co.", "Orrery Foods, Inc.", "Velloway Corporation"

SENTENCES = [
    (f"She serves on the boards of {A}, {B} and {C}.", [A, B, C], []),
    (f"He is a director of {A}, a maker of yarn for Stellwag Motors, and {B}, a grocer.", [A, B], []),
    (f"She sits on the board of {A}, where she chairs the audit committee, and {B}", [A, B], []),
    (f"She is on the boards of {A}, where she is lead director, and of {C}.", [A, C], []),
    (f"He has been a director of {A} since 2015 and of {C} since March 2020.", [A, C], []),
    (f"He has served on the board of {A} since 2015, {B} since 2018 and {C} from 2009 to 2014.", [A, B], [C]),
    (f"Since 2019, she has served as a member of the board of directors of {C}.", [C], []),
    (f"Since May 2019, Ms. Brask has also been on the board of {C}, a carrier.", [C], []),
    (f"She has served since 2019 on the board of directors of {C}.", [C], []),
    (f"He currently serves on the board of {A} and previously served on the boards of {B} and {C}.", [A], [B, C]),
    (f"He is a director of {A} and was a director of {C} until 2022.", [A], [C]),
    (f"She is a former director of {A} and {C}.", [], [A, C]),
    (f"During the past five years, he has also served as a director of {A} and {C}.", [], [A, C]),
    (f"He served on the board of {A} from 2011 until its acquisition by {C} in 2020.", [], [A]),
    (f"She previously ran a bank, and since 2021 has been a director of {C}.", [C], []),
    (
        f"She serves as Lead Independent Director of {A} (NYSE: HLDM) and as a director of {C} (Nasdaq: VLWY).",
        [A, C],
        [],
    ),
    (
        f"He is a member of the Supervisory Board of Zentrik N.V. and a non-executive director of {C}.",
        ["Zentrik N.V.", C],
        [],
    ),
    (f"She is a member of the board of directors and the audit committee of {C}.", [C], []),
    (f"He is a director and chair of the compensation committee of {C}.", [C], []),
    (f"He serves as Chairman of the Board of Directors of {C}.", [C], []),
    (f"She is Chair, President and Chief Executive Officer of {C}.", [C], []),
    (f"He is the retired Chairman and Chief Executive Officer of {C}.", [], [C]),
    (f"She has been Chief Executive Officer and a director of {C} since 2016.", [C], []),
    (f"She has been President of {C} since 2016 and a member of its board since 2017.", [C], []),
    (f"He is Chief Executive Officer of {C}, where he also serves as a director.", [C], []),
    (f"She sits on the {C} board.", [C], []),
    (f"He serves on the boards of two other public companies: {A} and {C}.", [A, C], []),
    (f"She is a director of the following public companies: {A} (since 2012); {B} (since 2020).", [A, B], []),
    (f"He serves on the board of publicly traded {A} and on the board of {C}.", [A, C], []),
    (f"She serves on the boards of grocer {B} and carrier {C}.", [B, C], []),
    (f"He is a director of {A}, a wholly owned subsidiary of {C}.", [A], []),
    (f"She is a director of {A} (formerly {C}).", [A], []),
    (f"He joined the board of {C} in 2021.", [C], []),
    (f"He joined the board of {C} in 2011 and served until 2019.", [], [C]),
    (f"She was elected to the board of {C} in 2008, and retired from it in 2020.", [], [C]),
    (f"Her current directorships include {A} and {C}.", [A, C], []),
    (f"Director of {A} and {C}.", [A, C], []),
    (f"Member of the Board of Directors of {C}.", [C], []),
    (f"He is a trustee of Ardmoor University and a director of {C}.", [C], []),
    ("She serves on the boards of Phillips 66 and easyJet plc.", ["Phillips 66", "easyJet plc"], []),
    ("He is Director of Strategy.", [], []),
    ("He is the Chairman of Airbnb.org.", [], []),
    (f"He has served as a director of {A} and {C}.", [], []),
    (f"She is a Managing Director of {C}.", [], []),
    (f"He is Director of Engineering at {C}.", [], []),
    (f"She is Executive Director of {C}.", [], []),
    (f"He serves on the advisory board of {C}.", [], []),
    (f"She serves on the Scientific Advisory Board of {C}.", [], []),
    (f"He advises the board of {C}.", [], []),
    (f"She is a senior advisor to the Chairman of {C}.", [], []),
    (f"He is not a director of {C}.", [], []),
    (f"She is an observer on the board of {C}.", [], []),
    (f"He is Chairman Emeritus of {C}.", [], []),
    (f"She is Chair of the Growth Advisory Board of {C}.", [], []),
    (f"He is Chairman of {A}, which holds stakes in: (1) {B}; and (2) {C}.", [A], []),
    ("She is on the board of the Odile and Piet Brask Foundation and of the Ardmoor Museum of Art.", [], []),
    ("He is the Director of the Tollen Center at Ardmoor University.", [], []),
    ("She serves on the board of Homes for Everyone, a nonprofit.", [], []),
]


@pytest.mark.parametrize(("sentence", "present", "former"), SENTENCES)
def test_a_sentence_gives_its_seats_with_their_tense(sentence, present, former):
    found = list(told_in(sentence))
    names = [sorted({board.name.rstrip(".") for board, ended in found if ended == over}) for over in (False, True)]
    assert names == [sorted(name.rstrip(".") for name in each) for each in (present, former)]

"""Names in text. The companies are invented, but for those that test the list of known ones."""

import pytest

from filingraph.ingestion.extract.companies import directory_of, find_names

from support.business import report


@pytest.mark.parametrize(
    "names",
    [
        ["Borvan Co., Ltd.", "Keltrix, Inc.", "Dunmarrow S.A.B. de C.V."],
        ["Borvan & Sons, Inc.", "Bank of Tarnwick, N.A.", "Dunmarrow (Hong Kong) Limited"],
        ["Borvan Pump and Valve Company", "Ostrelle, Vexmoor & Co.", "Halvorn GmbH & Co. KG"],
        ["3Keltrix", "eDunmarrow", "Borvan.com"],
        ["Borvan", "adidas", "Keltrix", "norvexa.com"],
        ["Borvan's Sporting Goods", "Keltrix"],
    ],
)
def test_a_list_is_cut_between_names_and_nowhere_else(names):
    assert [name.text for name in find_names(f"They are {', '.join(names[:-1])} and {names[-1]}, all large.")] == names


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Although Borvan Corporation is large, we are not.", "Borvan Corporation"),
        ("TABLE OF CONTENTS Borvan Corporation is large.", "Borvan Corporation"),
        ("She joined the Board of Borvan Corporation.", "Borvan Corporation"),
        ("It is made by Borvan TM, they say.", "Borvan"),
        ("It is Borvan Corporation’s pump.", "Borvan Corporation"),
        ("Costs of the Borvan Acquisition rose.", "Borvan"),
        ("Between the Company and Keltrix LLC there is a contract.", "Keltrix LLC"),
    ],
)
def test_a_name_is_trimmed(text, name):
    assert [found.text for found in find_names(text)] == [name]


@pytest.mark.parametrize(
    "phrase",
    [
        "Delaware General Corporation Law",
        "Principal Financial and Accounting Officer",
        "Parts Into Which Incorporated",
        "Federal Deposit Insurance Corporation Act",
        "Southeast Asia",
        "Customer A",
        "OEMs",
        "J.D.",
        "Costa Rica S.A.",
        "Credit Agreement",
    ],
)
def test_no_company_is_found_in(phrase):
    assert find_names(f"See the {phrase} for more.") == []


@pytest.mark.parametrize(
    ("text", "aliases"),
    [
        ("Borvan Marine Castings Limited, or BMCL, is large.", {"BMCL": "Borvan Marine Castings Limited"}),
        ('Borvan Marine, Inc., a Delaware corporation ("Borvan"), is large.', {"Borvan": "Borvan Marine, Inc."}),
        ("Borvan Technologies, Ltd. is large. Borvan makes pumps.", {"Borvan": "Borvan Technologies, Ltd."}),
        ('Borvan Pumps, Inc. and Keltrix LLC (together, "Borvan") are large.', {"Borvan": "Borvan Pumps, Inc."}),
        ("Borvan Chemical Co., Ltd. is large. Borvan makes pumps.", {}),
        ('Borvan Marine Castings Limited ("BMC") is large.', {}),
        ('Borvan Marine, Inc. (the "Seller") is large.', {}),
    ],
)
def test_only_a_distinctive_short_name_holds_outside_its_document(text, aliases):
    assert directory_of(report(text)).aliases() == aliases

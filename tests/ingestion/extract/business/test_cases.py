"""The sentences, lists and tables in cases/, one a line. They and their companies are invented.

[customer 19: Borvan]     a party, with its roles and any share or deal status
[none: Borvan]            a company that must get no claim
[either: Borvan]          one that an analyst could list or leave out
... => 19 12              the unnamed customers' shares
#Competition# ...         the heading above
... // ...                a new paragraph, list item or table row
"""

import re
from pathlib import Path

import pytest

from filingraph.ingestion.extract.business.frames import Role

from support.business import extracted, other_party

PARTY = re.compile(r"\[([\w .]+): (.*?)]")
CASE = re.compile(r"(?:#(?P<heading>.*?)# )?(?P<text>.*?)(?: => (?P<unnamed>.*))?")
CASES = [
    pytest.param(line, id=f"{path.stem}:{number}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
]


def marked(text):
    for marks, name in PARTY.findall(text):
        roles = [mark for mark in marks.split() if mark in tuple(Role)]
        detail = marks.split()[-1] if marks.split()[-1] not in roles else None
        yield from ((role, name.rstrip("."), detail) for role in roles)


def stated(claim):
    detail = f"{claim.details['share']:g}" if "share" in claim.details else claim.details.get("status")
    return claim.method.split(":")[0], other_party(claim).name.rstrip("."), None if detail == "closed" else detail


@pytest.mark.parametrize("line", CASES)
def test_a_case_gives_its_marked_claims_and_no_others(line):
    case = CASE.fullmatch(line)
    claims = extracted(*PARTY.sub(r"\2", case["text"]).split(" // "), heading=case["heading"]).claims
    expected = set(marked(case["text"]))
    free = {name.rstrip(".") for marks, name in PARTY.findall(case["text"]) if marks == "either"}
    # A counterparty under an alliance or a licence may be a partner as well.
    also_partners = {(Role.PARTNER, name, None) for _, name, _ in expected} - expected
    named = {stated(claim) for claim in claims if not other_party(claim).unnamed}
    assert {claim for claim in named if claim[1] not in free} - also_partners == expected
    unnamed = [claim.details["share"] for claim in claims if other_party(claim).unnamed and "share" in claim.details]
    assert sorted(unnamed) == sorted(map(float, (case["unnamed"] or "").split()))

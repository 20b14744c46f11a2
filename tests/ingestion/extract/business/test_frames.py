"""Every wording reads its own example. The companies are invented."""

import re

import pytest

from filingraph.ingestion.extract.business.frames import Role, frames

from support.business import extracted, other_party

HEADINGS = {Role.COMPETITOR: "Competition", Role.CUSTOMER: "Customers", Role.SUPPLIER: "Suppliers"}


@pytest.mark.parametrize("frame", [frame for role in Role for frame in frames(role)], ids=lambda frame: frame.name)
def test_a_frame_reads_its_example(frame):
    claims = extracted(
        re.sub(r"[][]", "", frame.example),
        heading=HEADINGS[frame.role] if frame.heading and frame.heading != "/ rivals$" else None,
    ).claims
    found = [other_party(claim).written for claim in claims if claim.method == f"{frame.role}:{frame.name}"]
    assert found == re.findall(r"\[(.*?)]", frame.example), [claim.method for claim in claims]

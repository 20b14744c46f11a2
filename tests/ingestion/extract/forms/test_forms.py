"""Subsidiary lists, cover pages of Schedule 13G and SIC codes. The companies and people are invented."""

import pytest

from filingraph.ingestion.extract import forms
from filingraph.ingestion.extract.forms.subsidiaries import WORDINGS
from filingraph.kg.model import Kind, Rel

from support.reading import quillon, table


def subsidiaries(body, **hints):
    out = quillon(forms.extract, body, **{"exhibit": "EX-21.1"} | hints)
    assert all(claim.type == Rel.SUBSIDIARY_OF and claim.object == out.filing.filer for claim in out.claims)
    return {claim.subject.name: claim.details for claim in out.claims}


def test_a_table_of_subsidiaries():
    body = "<p><b>Subsidiaries of Quillon Devices, Inc.</b></p>" + table(
        ("Name of Subsidiary", "Percent Owned", "Jurisdiction of Incorporation"),
        ("Quillon Devices, Inc.", "", "Delaware"),
        ("Quillon Optics GmbH (2)", "100", "Germany"),
        ("Fernhollow Sensing", "87.5%", "Nevada, U.S."),
        ("Orrery Pipeline Ltd.", "12", "Canada"),
        ("(2)", "", "The names of other subsidiaries are left out because together they are not significant."),
    )
    assert subsidiaries(body) == {
        "Quillon Optics GmbH": {"percent": 100, "jurisdiction": "Germany"},
        "Fernhollow Sensing": {"percent": 87.5, "jurisdiction": "Nevada, U.S."},
    }


def test_a_table_that_gives_the_place_first():
    body = table(("Country", "Entity"), ("Ireland", "Quillon Europe Limited"), ("Japan", "Quillon Japan K.K."))
    assert subsidiaries(body) == {
        "Quillon Europe Limited": {"jurisdiction": "Ireland"},
        "Quillon Japan K.K.": {"jurisdiction": "Japan"},
    }


@pytest.mark.parametrize("example", WORDINGS)
def test_each_wording_reads_its_example(example):
    match = WORDINGS[example].search(example)
    assert example.startswith(match["name"])
    assert list(subsidiaries(f"<p>{example}</p>").values()) == [{"jurisdiction": match["place"]}]


def test_a_list_whose_places_have_lost_their_column():
    lines = (
        "Name of Company",
        "Quillon Optics GmbH",
        "(1) Germany",
        "Fernhollow",
        "Nevada",
        "Orrery Assurance Limited Vermont",
    )
    assert subsidiaries("".join(f"<p>{line}</p>" for line in lines)) == {
        "Quillon Optics GmbH": {"jurisdiction": "Germany"},
        "Fernhollow": {"jurisdiction": "Nevada"},
        "Orrery Assurance Limited": {"jurisdiction": "Vermont"},
    }


def test_captions_and_the_filers_own_row_are_no_subsidiaries():
    rows = (("Name of Company", "Organized Under Law of"), ("Registrant – Quillon Devices, Inc.", "Delaware"))
    assert list(subsidiaries(table(*rows, ("Orrery Foods, Inc./1/", "Ohio")))) == ["Orrery Foods, Inc."]


def test_a_namesake_of_another_legal_form_is_a_subsidiary():
    body = table(("Quillon Devices Incorporated", "Delaware"), ("Quillon Devices GmbH", "Germany"))
    assert list(subsidiaries(body)) == ["Quillon Devices GmbH"]


def test_only_the_subsidiary_exhibit_is_read_so():
    body = table(("Quillon Optics GmbH", "Germany"), ("Quillon Japan K.K.", "Japan"))
    assert subsidiaries(body, exhibit="EX-2.1") == {}
    assert len(subsidiaries(body, exhibit="EX-8.1", form="20-F")) == 2


def test_the_cover_pages_of_a_schedule_13g():
    def page(name, shares, percent, kind):
        return table(
            ("1.", "NAMES OF REPORTING PERSONS<br>I.R.S. IDENTIFICATION NO. OF ABOVE PERSON"),
            ("", name),
            ("2.", "CHECK THE APPROPRIATE BOX IF A MEMBER OF A GROUP"),
            ("9.", f"AGGREGATE AMOUNT BENEFICIALLY OWNED BY EACH REPORTING PERSON<br>{shares}"),
            ("11.", f"PERCENT OF CLASS REPRESENTED BY AMOUNT IN ROW (9)<br>{percent}"),
            ("12.", f"TYPE OF REPORTING PERSON<br>{kind}"),
        )

    body = page("Tarnwick Partners LP", "1,250,000 (1)", "7.5%", "IA, PN") + page("ODILE BRASK", "-0-", "0.0%", "IN")
    claims = quillon(forms.extract, body, form="SC 13G/A").claims

    assert [(claim.subject.name, claim.subject.kind, claim.ended, claim.details) for claim in claims] == [
        ("Tarnwick Partners LP", Kind.COMPANY, False, {"shares": 1_250_000, "percent": 7.5}),
        ("Odile Brask", Kind.PERSON, True, {"shares": 0, "percent": 0}),
    ]


def test_the_sic_code_is_quoted_from_a_passage_of_its_own():
    (claim,) = quillon(forms.extract, "<p>We grow seedlings.</p>", sic=100).claims
    assert (claim.type, claim.object.name, claim.details) == (
        Rel.OPERATES_IN,
        "Agricultural Production-Crops",
        {"sic": 100},
    )
    assert "0100" in claim.quote
    assert not quillon(forms.extract, "<p>We grow seedlings.</p>", sic=1).claims

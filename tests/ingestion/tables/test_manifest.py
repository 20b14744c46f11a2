"""Manifests and files of questions, about an invented company."""

from datetime import date

import pytest

from filingraph.errors import InputError
from filingraph.ingestion.document import Hints
from filingraph.ingestion.tables import read_questions
from filingraph.ingestion.tables.manifest import read_manifest

from support.tables import workbook

HINTS = Hints("Quillon Société, Inc.", "QLNX", 9900001, "10-K", date(2023, 12, 31), date(2024, 3, 4))
CLEAN = """path,company,ticker,cik,form,period,filed
in/a.htm,"Quillon Société, Inc.",QLNX,0009900001,10-K,2023-12-31,2024-03-04
"""
TYPED = """My filings

 Filed ;File;Company Name;Symbol;CIK;Form Type;Period
04/03/2024;in\\a.htm;Quillon Société, Inc.;qlnx;9.900.001;form 10k;31/12/2023
;;;;;;
"""
QUESTIONS = ["Who supplies Quillon, and why?", 'Is Société a "customer"?']


def saved(folder, content):
    path = folder / "saved.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        TYPED.encode("cp1252"),
        workbook(
            [CLEAN.split()[0].split(","), ["in/a.htm", HINTS.company, "QLNX", 9900001, "10-K", HINTS.period, 45355]]
        ),
    ],
    ids=["clean", "utf-16", "typed", "workbook"],
)
def test_a_manifest_however_it_is_saved(tmp_path, content):
    assert read_manifest(saved(tmp_path, content)) == [(tmp_path / "in" / "a.htm", HINTS)]


def test_an_exhibit_is_not_a_form_and_unknowns_stay_unknown(tmp_path):
    [(_, hints)] = read_manifest(saved(tmp_path, "path,form,period\na.htm,Exhibit 99.1,undated"))
    assert hints == Hints(exhibit="EX-99.1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("company,form\nQuillon,10-K", "no 'path' column"),
        ("path,filed\na.htm,03/04/2024", "day first or month first"),
        ("path,cik\na.htm,QLNX", "line 2: 'QLNX' is not a CIK"),
        ("path,company\na.htm,Quillon, Inc.", "more cells than the header"),
        ("path,company\n,Quillon", "path is empty"),
    ],
)
def test_a_manifests_faults_are_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_manifest(saved(tmp_path, text))


@pytest.mark.parametrize(
    "content",
    [
        "\r\n\r\n".join(QUESTIONS).encode("utf-8-sig"),
        'Question\n"Who supplies Quillon, and why?"\n"Is Société a ""customer""?"',
        'id;question\n1;Who supplies Quillon, and why?\n2;"Is Société a ""customer""?"',
        '{"question": "Who supplies Quillon, and why?"}\n{"question": "Is Société a \\"customer\\"?"}',
        workbook([[question] for question in QUESTIONS]),
    ],
    ids=["lines", "column", "table", "json-lines", "workbook"],
)
def test_questions_however_they_are_saved(tmp_path, content):
    assert read_questions(saved(tmp_path, content)) == QUESTIONS


def test_no_questions(tmp_path):
    with pytest.raises(InputError, match="holds no questions"):
        read_questions(saved(tmp_path, "\n"))

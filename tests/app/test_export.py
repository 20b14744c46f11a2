import csv
import io
import json

import pytest
from lxml import etree
from markdown_it import MarkdownIt

from filingraph.app import export
from filingraph.errors import InputError

from support.interfaces import ESCAPES, ODD, load_suppliers


def table(lines):
    return list(csv.DictReader(io.StringIO("".join(lines), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1+1", " =1+1", "\r=1"])
def test_text_that_looks_like_a_formula_stays_text(text):
    assert table(export.csv_lines([{text: text}], [text])) == [{f"'{text}": f"'{text}"}]


def test_numbers_stay_numbers():
    row = {"loss": -1.5, "count": 3, "unknown": None, "names": ["a", "b"], "quote": 'say "no",\ntwice'}
    expected = {"loss": "-1.5", "count": "3", "unknown": "", "names": "a; b", "quote": row["quote"]}
    assert table(export.csv_lines([row], list(row))) == [expected]


def test_every_format_holds_every_claim_and_edge(sample, monkeypatch):
    monkeypatch.setattr(export, "_PAGE", 17)
    status = sample.status()
    for what, size in {"claims": status["claims"], "edges": sum(status["relationships"].values())}.items():
        rows = table(sample.export(what))
        objects = [json.loads(line) for line in sample.export(what, "jsonl")]
        drawn = etree.fromstring("".join(sample.export(what, "graphml")).encode())
        ends = [(edge.get("source"), edge.get("target")) for edge in drawn.iter("{*}edge")]
        assert len(rows) == size
        assert [(r["subject"], r["object"]) for r in rows] == [(o["subject"], o["object"]) for o in objects] == ends
        assert {node.get("id") for node in drawn.iter("{*}node")} == {end for pair in ends for end in pair}
        assert {data.get("key") for data in drawn.iter("{*}data")} <= {key.get("id") for key in drawn.iter("{*}key")}
        assert all(row["quote"] for row in rows)


def test_odd_names_survive_every_format(empty):
    load_suppliers(empty.store, ODD, ESCAPES)
    assert {f"'{ODD}", ESCAPES} < {row["subject_name"] for row in table(empty.export("edges"))}
    assert {ODD, ESCAPES} < {json.loads(line)["subject_name"] for line in empty.export("claims", "jsonl")}
    assert ODD in etree.fromstring("".join(empty.export("edges", "graphml")).encode()).itertext()
    answer = empty.ask("Who supplies Alderquill?")
    assert f"'{ODD}" in [row["party"] for row in table(export.answer_lines(answer, "csv"))]
    page = etree.HTML(MarkdownIt("commonmark").enable("table").render(answer.markdown))
    assert ODD in page.itertext() and page.find(".//img") is None


def test_the_file_name_chooses_the_format(cli, sample, tmp_path):
    question = "Who are Velmora's suppliers?"
    assert cli("export", "answer", question, "-o", "a.csv", "--json").lines == [{"output": "a.csv", "format": "csv"}]
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfparty,")
    cli("export", "answer", question, "-o", "a.md")
    assert (tmp_path / "a.md").read_text(encoding="utf-8") == sample.ask(question).markdown + "\n"
    assert "--yes" in cli("export", "edges", "-o", "a.csv", code=2).err


def test_an_answer_with_no_rows_exports_its_reason(sample):
    (row,) = table(export.answer_lines(sample.ask("Who supplies Zorblaxian Widgets Inc.?"), "csv"))
    assert row["status"] == "not_loaded"


def test_a_failed_export_leaves_the_old_file(tmp_path):
    def lines():
        yield "new"
        raise InputError("Stopped half way.")

    path = tmp_path / "edges.csv"
    path.write_text("old")
    with pytest.raises(InputError):
        export.save(lines(), path, "csv")
    assert [(kept.name, kept.read_text()) for kept in tmp_path.iterdir()] == [("edges.csv", "old")]

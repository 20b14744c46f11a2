"""The commands that read, on the sample."""

import csv
import io

SUPPLIERS = "Who are Velmora's suppliers?"
BRIEF = "Why did Velmora's stock fall after its Q4 2024 earnings?"


def names(answer):
    return " ".join(entity["name"] for entity in answer["entities"])


def test_a_file_of_questions_gets_a_line_each_with_the_fixed_fields(cli, sample, tmp_path):
    questions = [SUPPLIERS, "Who supplies Zorblaxian Widgets Inc.?", "x" * 50_000]
    (tmp_path / "questions.txt").write_text("\n\n".join(questions), encoding="utf-8-sig")
    answers = cli("ask", "--from", "questions.txt", "--json").lines
    assert [answer["question"] for answer in answers] == questions
    assert [answer["status"] for answer in answers] == ["answered", "not_loaded", "not_understood"]
    first = answers[0]
    assert "Kestrava" in names(first) and "Kestrava" in first["answer"]
    assert all(entity.keys() >= {"id", "name", "mention", "kind", "unnamed"} for entity in first["entities"])
    assert first["citations"] and all(cited["source"] and cited["quote"] for cited in first["citations"])
    assert (first["trace"][0]["node"], first["trace"][-1]["node"]) == ("understand", "send")


def test_piped_output_is_markdown_with_no_colour(cli, sample):
    outcome = cli("ask", *SUPPLIERS.split())
    assert outcome.out == sample.ask(SUPPLIERS).markdown + "\n"
    assert "https://www.sec.gov/" in outcome.out and "\x1b" not in outcome.out


def test_as_of_sees_the_earlier_report(cli, sample):
    assert "Quarzell" not in names(cli("ask", SUPPLIERS, "--json").lines[0])
    assert "Quarzell" in names(cli("ask", SUPPLIERS, "--as-of", "2024-06-30", "--json").lines[0])


def test_the_cypher_that_is_shown_runs(cli, sample):
    query = cli("ask", SUPPLIERS, "--show-cypher").out.removeprefix(sample.ask(SUPPLIERS).markdown)
    assert "Kestrava" in cli("cypher", query).out


def test_search_prints_passages_with_their_pages(cli, sample):
    (result,) = cli("search", "cyberattack", "--company", "Tessolyn", "-k", 2, "--json").lines
    assert result["question"] == "cyberattack" and len(result["passages"]) == 2
    assert all(hit["source"].startswith("tessolyn") and hit["page"] >= 1 for hit in result["passages"])
    assert result["passages"][0]["text"].splitlines()[0] in cli("search", "cyberattack", "--company", "Tessolyn").out


def test_a_line_that_cannot_be_searched_keeps_its_place(cli, sample, tmp_path):
    (tmp_path / "questions.txt").write_text("x" * 50_000 + "\nmemory prices\n")
    found = cli("search", "--from", "questions.txt", "-k", 1, "--json").lines
    assert [len(line["passages"]) for line in found] == [0, 1]


def test_show_changes_and_exposure(cli, sample):
    assert "Kestrava" in cli("show", "VLMQ").out
    assert "Quarzell" in cli("changes", "velmora", "--older", 2023, "--newer", 2024).out
    rows = list(csv.DictReader(io.StringIO(cli("exposure", "Halvenor", "--csv").out)))
    assert {row["inferred"] for row in rows if row["party"].startswith("Velmora")} == {"true"}
    assert "Velmora" not in names(cli("exposure", "Halvenor", "--hops", 1, "--json").lines[0])


def test_cypher_takes_text_a_file_or_an_example(cli, sample, tmp_path):
    (tmp_path / "mine.cypher").write_text("RETURN $n + 1 AS n, $word AS word;")
    given = ("mine.cypher", "-p", "n=1", "-p", "word=two")
    assert cli("cypher", *given, "--json").lines == [{"n": 2, "word": "two"}]
    assert cli("cypher", *given).out == "n\tword\n2\ttwo\n"
    assert cli("cypher", *given, "--csv").out == "n,word\n2,two\n"
    assert "Kestrava" in cli("cypher", "suppliers", "-p", "ticker=VLMQ").out
    assert "suppliers" in [example["name"] for example in cli("cypher", "--examples", "--json").lines]
    assert "(:Company)-[:SUPPLIES]->(:Company)" in cli("cypher", "--schema").out


def test_cypher_says_what_it_left_out_or_refused(cli, sample):
    capped = cli("cypher", "UNWIND range(1, 9) AS n RETURN n", "--max-rows", 2, "--json")
    assert capped.lines == [{"n": 1}, {"n": 2}] and "--max-rows" in capped.err
    assert "Compny" in cli("cypher", "MATCH (c:Compny) RETURN c").err
    assert "Only reading" in cli("cypher", "CREATE (:Note)", code=2).err


def test_a_paused_run_is_listed_shown_approved_once_and_traced(cli, sample):
    asked = cli("ask", BRIEF, "--review", "--json")
    run = asked.lines[0]["run"]
    assert asked.lines[0]["status"] == "needs_review" and f"filingraph review approve {run}" in asked.err
    assert [waiting["id"] for waiting in cli("review", "--json").lines] == [run]
    assert "DRAFT" in cli("review", "show", run[:5]).out
    assert ".html" in cli("review", "approve", run, "--by", "A. Reviewer").err
    assert "A. Reviewer" in cli("review", "approve", run, code=2).err
    assert "✓ send" in cli("trace", run).out
    assert cli("review", "list", "--json").out == ""


def test_a_draft_can_be_edited_or_rejected(cli, sample, tmp_path):
    first, second = (sample.ask(SUPPLIERS, review=True).run for _ in range(2))
    (tmp_path / "draft.md").write_text(cli("review", "show", first).out, encoding="utf-8")
    cli("review", "edit", first, "draft.md")
    assert "nothing was sent" in cli("review", "reject", second, "--note", "Not needed").out
    assert [sample.trace(run).status for run in (first, second)] == ["sent", "rejected"]

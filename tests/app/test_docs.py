"""The manual's examples run, and its tables agree with the program."""

import inspect
import re
import shlex
from pathlib import Path

import pytest

from filingraph import FilingGraph
from filingraph.app.cli.session import ExitCode
from filingraph.app.web.api import create_app

from support.commands import all_commands, parse
from support.llm_server import LlmServer

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def section(name, heading):
    return page(name).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def rows(text):
    """The cells of each row of the tables, headings included."""
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line.startswith("| ")]


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


def commands_in(text):
    blocks = "\n".join(re.findall(r"^```\w*\n(.*?)^```", text, re.MULTILINE | re.DOTALL)).replace("\\\n", " ")
    lines = re.findall(r"^(?:\$ )?(?:\w+=\S+ )*(?:uv run )?filingraph (.*)", blocks, re.MULTILINE)
    return [shlex.split(re.split(r" (?:[|<>]|&&)", line)[0], comments=True) for line in lines]


def test_every_command_in_the_manual_is_valid():
    found = {
        (path.name, *arguments)
        for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
        for arguments in commands_in(path.read_text(encoding="utf-8"))
    }
    assert len(found) > 5
    for name, *arguments in sorted(found):
        try:
            parse(arguments)
        except Exception as error:
            pytest.fail(f"{name}: filingraph {shlex.join(arguments)}: {error}")


def test_the_table_of_commands_has_each_one_with_its_options():
    listed = {quoted(row[0])[0]: row for row in rows(section("cli.md", "Commands")) if len(row) == 3 and "`" in row[0]}
    commands = all_commands()
    assert listed.keys() == {words[0] for words in commands if words}
    for name, (_, does, options) in listed.items():
        family = {words: command for words, command in commands.items() if words[:1] == (name,)}
        taken = {option for command in family.values() for parameter in command.params for option in parameter.opts}
        assert set(quoted(options)) == {o for o in taken if o.startswith("--")} - {"--home", "--json", "--debug"}, name
        assert {words[1] for words in family if words[1:]} <= set(quoted(does))


def test_the_table_of_exit_codes():
    assert [int(row[0]) for row in rows(section("cli.md", "Exit codes"))[1:]] == list(ExitCode)


def test_the_table_of_methods():
    listed = {call for row in rows(section("python.md", "Methods")) for call in quoted(row[0]) if "(" in call}
    assert listed == {
        f"{name}({', '.join(list(inspect.signature(method).parameters)[1:])})"
        for name, method in inspect.getmembers(FilingGraph, inspect.isfunction)
        if not name.startswith("_") and name != "close"
    }


def test_the_table_of_routes():
    listed = {
        (row[0].lower(), f"/api/{path}")
        for row in rows(section("web.md", "HTTP API"))
        if row[0].isupper()
        for path in quoted(row[1])
    }
    served = create_app(FilingGraph()).openapi()["paths"]
    assert listed == {(method, path) for path, methods in served.items() for method in methods}


def test_the_command_line_examples_run(cli, sample, tmp_path):
    for arguments in commands_in(section("cli.md", "Examples")):
        printed = cli(*arguments).out
        assert re.search("Velmora|Kestrava|Wrote", printed) and "Not loaded" not in printed, arguments
    assert "Orvantis" in (tmp_path / "competitors.csv").read_text(encoding="utf-8")


def test_the_python_examples_run(sample, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with LlmServer([("neighbours", {"name": "Velmora", "relation": "suppliers"})], "Tessolyn does.") as model:
        monkeypatch.setenv("OPENAI_API_KEY", "not-a-key")
        monkeypatch.setenv("LANGSMITH_TRACING", "false")
        for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE"):
            monkeypatch.setenv(name, model.url)
        names = {}
        for example in re.findall(r"^```python\n(.*?)^```", page("python.md"), re.MULTILINE | re.DOTALL):
            exec(example, names)
    assert names["reply"].status == "answered"
    assert "Kestrava" in model.requests[-1]["messages"][-1]["content"]

"""Text from filings cannot drive a terminal, or be taken for markup."""

import re
import sys

import pytest

from support.interfaces import ESCAPES, ODD, load_suppliers

COMMANDS = [
    ("ask", "Who supplies Alderquill?"),
    ("show", "ALDQ"),
    ("search", "Alderquill supplies", "--mode", "text"),
    ("cypher", "MATCH (c:Company) RETURN c.name"),
]


@pytest.fixture
def odd(empty):
    load_suppliers(empty.store, ODD, ESCAPES)


def test_on_a_terminal_names_are_shown_as_written(cli, odd, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "400")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    for command in COMMANDS:
        printed = cli(*command).out
        assert "\x1b[31m" not in printed and "\x1b]0;" not in printed and "\x07" not in printed
        assert ODD in re.sub(r"\x1b\[[\d;]*m", "", printed), command
    assert "\x1b[1m" in cli(*COMMANDS[0]).out


def test_a_pipe_gets_no_control_characters_and_json_keeps_them_escaped(cli, odd):
    for command in [
        *COMMANDS,
        ("export", "claims"),
        ("export", "edges", "--format", "graphml"),
        ("show", "ALDQ", "--csv"),
    ]:
        printed = cli(*command).out
        assert "Beep" in printed and not re.search(r"[\x00-\x08\x0b-\x1f]", printed), command
    as_json = cli(*COMMANDS[0], "--json")
    assert as_json.out.isascii()
    assert {ODD, ESCAPES} < {entity["name"] for entity in as_json.lines[0]["entities"]}


def test_an_error_does_not_pass_an_escape_on(cli):
    assert "\x1b" not in cli("ask", "--from", f"{ESCAPES}.txt", code=2).err

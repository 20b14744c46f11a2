"""Help, errors, exit codes, pipes and secrets: what every command has in common."""

import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import time

import httpx
import pytest

from filingraph import FilingGraph

from support.commands import all_commands, parse

COMMAND = [sys.executable, "-m", "filingraph.app.cli"]


@pytest.mark.parametrize("words", all_commands(), ids=" ".join)
def test_help_has_examples_that_parse_and_the_common_options(cli, words):
    text = cli(*words, "--help").out
    examples = re.findall(r"^ +filingraph (.*)", text.partition("Example:")[2], re.MULTILINE)
    assert examples
    for example in examples:
        assert parse(shlex.split(example.partition(" >")[0]))[: len(words)] == words
    assert all(option in text for option in ("--json", "--home", "--debug"))


def imported_by(*arguments):
    log = subprocess.run([sys.executable, "-X", "importtime", *COMMAND[1:], *arguments], capture_output=True, text=True)
    assert log.returncode == 0, log.stderr
    return set(re.findall(r"\| +([\w.]+)$", log.stderr, re.MULTILINE))


def test_help_imports_nothing_heavy():
    imported = imported_by("--help")
    assert "typer" in imported
    assert not imported & {"pydantic", "neo4j", "rich", "numpy", "langgraph"}


def test_a_lookup_imports_only_what_it_uses(sample):
    imported = imported_by("ask", "Who are Velmora's suppliers?")
    assert "neo4j" in imported
    assert not imported & {"pandas.core", "pyarrow.lib", "spacy", "torch", "fastapi"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["frobnicate"], "No such command"),
        (["show"], "filingraph show --help"),
        (["ask", "Who?", "--as-of", "03/04/2024"], "YYYY-MM-DD"),
        (["ask"], "--from"),
        (["ask", "--from", "absent.txt"], "absent.txt"),
        (["ingest"], "nothing to load"),
        (["ingest", "a.htm", "--since", "2022"], "ticker"),
        (["cypher", "supliers"], "Did you mean 'suppliers'"),
        (["cypher", "suppliers", "-p", "tickr=AMD"], "It takes: ticker"),
        (["cypher", "suppliers", "-p", "AMD"], "NAME=VALUE"),
        (["export", "answer"], "needs a question"),
        (["trace", "abc"], "review list"),
        (["db", "restore", "absent.zip"], "db backup"),
        (["serve", "--host", "0.0.0.0"], "FILINGRAPH_API_TOKEN"),
    ],
)
def test_bad_input_is_one_line_and_needs_no_database(cli, tmp_path, arguments, cause):
    outcome = cli(*arguments, code=2)
    assert outcome.out == ""
    assert re.fullmatch(r"Error: .*\n", outcome.err)
    assert cause in outcome.err
    assert not FilingGraph().settings.home.joinpath("neo4j").exists()


@pytest.fixture
def closed_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def test_a_database_that_cannot_be_reached_is_exit_3(cli, monkeypatch, closed_port):
    monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{closed_port}")
    monkeypatch.setenv("NEO4J_PASSWORD", "pa55-w0rd")
    assert "Check NEO4J_URI" in cli("status", code=3).err
    assert "pa55-w0rd" not in cli("status", "--debug", code=3).err


def test_a_password_inside_the_address_is_not_printed(cli, monkeypatch, closed_port):
    monkeypatch.setenv("NEO4J_URI", f"bolt://neo4j:pa55-w0rd@127.0.0.1:{closed_port}")
    assert "pa55-w0rd" not in cli("status", "--debug", code=3).err


def test_a_failed_download_is_exit_4(cli, edgar, monkeypatch, closed_port):
    monkeypatch.setenv("FILINGRAPH_EDGAR_DATA_URL", f"http://127.0.0.1:{closed_port}")
    monkeypatch.setattr(time, "sleep", lambda _: None)
    assert re.fullmatch(r"Error: .*EDGAR.*\n", cli("ingest", "--ticker", "PLWQ", code=4).err)


def test_a_bug_is_exit_5_with_a_traceback_only_on_request(cli, monkeypatch):
    monkeypatch.setattr(FilingGraph, "status", lambda _: 1 / 0)
    assert re.fullmatch(r"Error: ZeroDivisionError.*--debug.*\n", cli("status", code=5).err)
    assert "Traceback" in cli("--debug", "status", code=5).err


def test_secrets_are_printed_only_when_asked_for(cli, sample, monkeypatch):
    password = os.environ["NEO4J_PASSWORD"]
    monkeypatch.setenv("FILINGRAPH_ALPHAVANTAGE_KEY", "key-0123456789")
    monkeypatch.setenv("FILINGRAPH_API_TOKEN", "token-0123456789")
    commands = (["status"], ["db", "status"], ["db", "start"], ["db", "url"], ["ask", "Who supplies Velmora?"])
    printed = str([cli(*words, *more) for words in commands for more in ([], ["--json"])]) + repr(
        FilingGraph().settings
    )
    assert not [secret for secret in (password, "key-0123456789", "token-0123456789") if secret in printed]
    assert cli("db", "url", "--credentials", "--json").lines[0]["password"] == password


def test_completion_offers_commands_and_options():
    def offered(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" ")), "_FILINGRAPH_COMPLETE": "complete_bash"}
        return subprocess.run(COMMAND, env=os.environ | words, capture_output=True, text=True).stdout.split()

    assert offered("filingraph ex") == ["extract", "exposure", "export"]
    assert offered("filingraph ask --as") == ["--as-of"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_ends_a_command_quietly(sample):
    child = subprocess.Popen([*COMMAND, "export", "claims"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    child.stdout.close()
    with child:
        assert child.stderr.read() == b""
    assert child.returncode == 141


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT for a child")
def test_serve_listens_on_loopback_until_interrupted(sample):
    def interruptible():  # A test run in the background inherits a signal that is ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], preexec_fn=interruptible, **pipes) as child:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", child.stdout.readline())[0]
            assert httpx.get(f"{url}/api/status", timeout=60, trust_env=False).json()["documents"] > 0
        finally:
            child.send_signal(signal.SIGINT)
        assert child.stderr.read() == ""
    assert child.returncode == 130

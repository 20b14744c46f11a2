"""The command line's tree of commands."""

import typer

from filingraph.app.cli import app

ROOT = typer.main.get_command(app)


def all_commands(command=ROOT, words=()):
    """Each group and command, by the words that name it."""
    found = {words: command}
    for name, below in getattr(command, "commands", {}).items():
        found |= all_commands(below, (*words, name))
    return found


def parse(arguments):
    """The words of the command that these arguments would run. Raises if they are not valid. Runs nothing."""
    commands, words, arguments = all_commands(), (), list(arguments)
    while arguments and (*words, arguments[0]) in commands:
        words = (*words, arguments.pop(0))
    if not {"--help", "--version", "--install-completion", "--show-completion"} & set(arguments):
        commands[words].make_context("filingraph", list(arguments))
        assert not (hasattr(commands[words], "commands") and arguments[:1] and arguments[0][0] != "-"), arguments
    return words

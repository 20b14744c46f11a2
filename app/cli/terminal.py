"""What commands print. Results go to standard output and all else to standard error; no text can drive the terminal."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

# Control characters other than tab and newline, and those that reverse the direction of text.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SECONDS_BETWEEN_LOG_LINES = 10


def inert(text: str) -> str:
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text.replace("\r\n", "\n"))


def say(text: str = "") -> None:
    print(inert(text), flush=True)


def note(text: str) -> None:
    print(inert(text), file=sys.stderr, flush=True)


def json_line(value: Any) -> None:
    from filingraph.app.export import json_text

    print(json_text(value), flush=True)


def markdown(text: str) -> None:
    """Rendered on a terminal, and as it stands when piped."""
    if not sys.stdout.isatty():
        return say(text)
    from filingraph.app.cli.rendering import render

    render(inert(text))


def table(rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> None:
    """Aligned on a terminal, and tab-separated when piped."""
    from filingraph.app.export import cell_text

    lines = [columns, *([cell_text(row.get(column)) for column in columns] for row in rows)]
    header, *body = [[inert(" ".join(cell.split())) for cell in line] for line in lines]
    if sys.stdout.isatty():
        from filingraph.app.cli.rendering import render_table

        render_table(header, body)
    else:
        say("\n".join("\t".join(line) for line in [header, *body]))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """A callback for (stage, done, total): bars on a terminal, and now and then a line in a log."""
    if sys.stderr.isatty():
        from filingraph.app.cli.rendering import progress_bars

        with progress_bars() as advance:
            yield lambda stage, done, total: advance(inert(stage), done, total)
        return
    logged = time.monotonic()

    def log(stage: str, done: int, total: int) -> None:
        nonlocal logged
        if time.monotonic() - logged >= _SECONDS_BETWEEN_LOG_LINES:
            logged = time.monotonic()
            note(f"{stage}: {done:,} of {total:,}")

    yield log

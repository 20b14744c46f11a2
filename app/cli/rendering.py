"""Rich output for a real terminal. It is imported only there, because Rich is slow to import."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from rich import box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Heading, Markdown, TableElement
from rich.padding import Padding
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text


def _console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


class _QuoteTable(TableElement):
    """Quotes cannot be read in a narrow column, so a table that has them is printed as one record a row."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        header = [cell.content.plain for cell in self.header.row.cells] if self.header and self.header.row else []
        if "Quote" not in header or not self.body:
            yield from super().__rich_console__(console, options)
            return
        quote = header.index("Quote")
        # A path has a row for each leg, and only its first row names the party.
        leg = header.index("Leg") if "Leg" in header else quote
        for number, row in enumerate(self.body.rows):
            cells = [cell.content for cell in row.cells]
            cells[0].stylize("bold")
            for cell in cells[quote + 1 :]:
                cell.stylize("dim")
            if number and cells[0]:
                yield Text()
            labelled = [_labelled(*pair) for pair in zip(header[:quote], cells, strict=False)]
            lines = [(0, labelled[:leg]), (2, labelled[leg:]), *((4, [cell]) for cell in cells[quote:])]
            for indent, parts in lines:
                if any(parts):
                    yield Padding(Text(" · ").join(filter(None, parts)), (0, 0, 0, indent), expand=False)


def _labelled(heading: str, cell: Text) -> Text:
    """A bare number needs its column's name."""
    return cell if not cell or any(map(str.isalpha, cell.plain)) else Text(f"{heading.lower()} ") + cell


class _Heading(Heading):
    LEVEL_ALIGN: ClassVar = {**Heading.LEVEL_ALIGN, "h1": "left"}


class _Markdown(Markdown):
    elements: ClassVar = {**Markdown.elements, "table_open": _QuoteTable, "heading_open": _Heading}


def render(markdown: str) -> None:
    _console().print(_Markdown(markdown))


def render_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    table = Table(*(Column(Text(name), overflow="fold") for name in header), box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    _console().print(table)


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    tasks: dict[str, TaskID] = {}
    with Progress(*columns, console=_console(stderr=True), transient=True, redirect_stdout=False) as bars:

        def advance(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage)
            bars.update(tasks[stage], completed=done, total=total)

        yield advance

"""A file of questions: one a line, a table with a question column, or JSON Lines."""

import json
from pathlib import Path

from filingraph.errors import InputError
from filingraph.ingestion.archives import read_file
from filingraph.ingestion.tables.grid import Grid, Layout

_LAYOUT = Layout(
    {"question": "question, questions, query", "id": "id, no, number"}, lambda found, _: "question" in found
)


def read_questions(path: Path) -> list[str]:
    questions = [" ".join(text.split()) for text in _texts(Grid(path.name, read_file(path)))]
    if not any(questions):
        raise InputError(f"{path.name} holds no questions. Put one on each line.")
    return [question for question in questions if question]


def _texts(grid: Grid) -> list[str]:
    lines = [line.strip() for line in grid.text.splitlines() if line.strip()]
    if lines and lines[0].startswith("{"):
        try:
            return [str(json.loads(line)["question"]) for line in lines]
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f'{grid.name}: each line of JSON Lines must be an object with a "question".') from error
    tables = grid.tables(_LAYOUT)
    if tables and (tables[0].separator is None or len(tables[0].header.cells) > 1):
        return [table.cell(row, "question") for table in tables for row in table.rows]
    if not grid.text:
        return [row.filled[0] for sheet in grid.sheets() for row in sheet]
    # With one column, a comma is part of the question.
    below = grid.text.splitlines()[tables[0].header.line :] if tables else lines
    return [_unquoted(line.strip()) for line in below]


def _unquoted(line: str) -> str:
    """A line without the quotes that a spreadsheet puts round a cell."""
    inner = line[1:-1]
    return inner.replace('""', '"') if line[:1] == line[-1:] == '"' and '"' not in inner.replace('""', "") else line

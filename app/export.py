"""Claims, edges, query rows and answers as CSV, JSON Lines, GraphML and Markdown."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic_core import to_json

from filingraph.errors import InputError

if TYPE_CHECKING:
    from filingraph.kg.store import Store
    from filingraph.retrieval.results import Answer

Table = Literal["claims", "edges"]
Row = Mapping[str, Any]

# Excel reads a CSV file as UTF-8 only if it begins with this.
BYTE_ORDER_MARK = "\ufeff"

_PAGE = 2000
_PARTIES = ("type", "subject", "subject_name", "subject_kind", "object", "object_name", "object_kind")
_DETAILS = (
    *("share", "share_year", "share_of", "other_share", "other_share_of", "status", "title", "event", "effective"),
    *("jurisdiction", "shares", "value", "weight", "percent", "sic"),
)
COLUMNS: dict[Table, tuple[str, ...]] = {
    "claims": (
        *("id", *_PARTIES, "subject_mention", "object_mention", "current", "ended", "superseded", *_DETAILS, "quote"),
        *("filer", "filer_name", "form", "fiscal_year", "period", "filed", "source", "passage", "method", "url"),
    ),
    "edges": (
        *(*_PARTIES, "current", "claims", "first_disclosed", "last_disclosed", "disclosed_by", *_DETAILS),
        *("quote", "form", "period"),
    ),
}
_GRAPHML_TYPES = {
    **dict.fromkeys(("current", "ended"), "boolean"),
    **dict.fromkeys(("claims", "fiscal_year"), "int"),
    **dict.fromkeys(("share", "other_share", "shares", "value", "weight", "percent"), "double"),
}
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def graph_lines(store: "Store", table: Table, format: str) -> Iterator[str]:
    """Every claim or edge, read a page at a time."""
    if table not in COLUMNS:
        raise InputError(f"There is nothing called {table!r} to export. Choose claims or edges.")
    rows = _stored_rows(store, table)
    match format:
        case "csv":
            return csv_lines(rows, COLUMNS[table])
        case "jsonl":
            return (json_text(dict(sorted(row.items()))) + "\n" for row in rows)
        case "graphml":
            return _graphml_lines(rows, COLUMNS[table])
    raise InputError(f"{table.capitalize()} cannot be written as {format}. Choose csv, jsonl or graphml.")


def answer_lines(answer: "Answer", format: str) -> Iterator[str]:
    match format:
        case "markdown":
            return iter([answer.markdown + "\n"])
        case "csv":
            return iter([answer_csv(answer)])
        case "jsonl":
            return iter([json_text(answer_json(answer)) + "\n"])
    raise InputError(f"An answer cannot be written as {format}. Choose markdown, csv or jsonl.")


def json_text(value: Any) -> str:
    """One line of strict JSON in ASCII, which no terminal or encoding can misread."""
    return to_json(value, ensure_ascii=True, inf_nan_mode="strings").decode()


def answer_json(answer: "Answer") -> dict[str, Any]:
    fields = answer.model_dump(mode="json")
    return {"question": answer.question, "status": answer.status, "answer": fields.pop("markdown"), **fields}


def answer_csv(answer: "Answer") -> str:
    """Its rows; for prose, its citations; and with neither, the reason, so that no file is silently empty."""
    rows: Sequence[Row] = (
        answer.rows
        or [citation.model_dump() for citation in answer.citations]
        or [{"question": answer.question, "status": answer.status, "reading": answer.reading, "notes": answer.notes}]
    )
    return "".join(csv_lines(rows, list(rows[0])))


def save(lines: Iterable[str], path: Path, format: str) -> None:
    """Write the file whole or not at all."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        with partial.open("w", encoding="utf-8-sig" if format == "csv" else "utf-8", newline="") as file:
            file.writelines(lines)
        partial.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another path.") from error
    finally:
        partial.unlink(missing_ok=True)


def cell_text(value: Any) -> str:
    match value:
        case None:
            return ""
        case str():
            return value
        case list() | tuple() if all(isinstance(item, str) for item in value):
            return "; ".join(value)
        case _:
            return json.dumps(value, ensure_ascii=False, default=str)


def csv_lines(rows: Iterable[Row], columns: Sequence[str]) -> Iterator[str]:
    yield _csv_line(columns)
    for row in rows:
        yield _csv_line(row.get(column) for column in columns)


def _csv_line(values: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_spreadsheet_cell, values))
    return line.getvalue()


def _spreadsheet_cell(value: Any) -> str:
    """A number stays a number. Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    text = cell_text(value)
    is_formula = not isinstance(value, int | float) and text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


def _stored_rows(store: "Store", table: Table) -> Iterator[Row]:
    from filingraph.cypher import statement
    from filingraph.retrieval.results import edgar_url

    after = ""
    while page := store.read(statement("app/export", table), after=after, limit=_PAGE):
        after = page[-1]["key"]
        for record in page:
            for row in record["rows"]:
                yield {**row, "url": edgar_url(row)} if table == "claims" else row


def _graphml_lines(rows: Iterable[Row], columns: Sequence[str]) -> Iterator[str]:
    from lxml.builder import E
    from lxml.etree import tostring

    def element(tag: str, attributes: Row, data: Row) -> str:
        children = (E.data(_xml_text(value), key=key) for key, value in data.items() if value is not None)
        named = {name: _xml_text(value) for name, value in attributes.items()}
        return tostring(E(tag, named, *children), encoding="unicode") + "\n"

    on_edges = [column for column in columns if column not in _PARTIES[1:]]
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, key in [("node", "label"), ("node", "kind"), *(("edge", column) for column in on_edges)]:
        # Graph tools give `weight` and `id` meanings of their own.
        name = {"weight": "portfolio_weight", "id": "claim"}.get(key, key)
        yield element(
            "key", {"id": key, "for": owner, "attr.name": name, "attr.type": _GRAPHML_TYPES.get(key, "string")}, {}
        )
    yield '<graph edgedefault="directed">\n'
    written: set[str] = set()
    for row in rows:
        for end in ("subject", "object"):
            if row[end] not in written:
                written.add(row[end])
                yield element("node", {"id": row[end]}, {"label": row[f"{end}_name"], "kind": row[f"{end}_kind"]})
        yield element("edge", {"source": row["subject"], "target": row["object"]}, {k: row.get(k) for k in on_edges})
    yield "</graph>\n</graphml>\n"


def _xml_text(value: Any) -> str:
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", cell_text(value))

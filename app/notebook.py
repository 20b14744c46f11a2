"""Passages and query rows as a notebook shows them."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any, Self

from filingraph.app.export import cell_text
from filingraph.kg.guard import Rows
from filingraph.retrieval.markdown import escape, link, table
from filingraph.retrieval.results import Citation

if TYPE_CHECKING:
    from filingraph.retrieval.search import Hit

_MOST_ROWS_SHOWN = 50


def place(hit: "Hit") -> str:
    """'Acme Corp 10-K FY2025, filed 2025-02-26, Item 1A, p. 8 · acme.htm'."""
    fields = hit.model_dump()
    return f"{Citation.of(fields, fields, '').label} · {hit.source}"


class Passages(list["Hit"]):
    """The hits of a search, best first."""

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [hit.model_dump() for hit in self]

    def _repr_markdown_(self) -> str:
        found = (f"{rank}. {link(place(hit), hit.link)}\n\n    {escape(hit.text)}" for rank, hit in enumerate(self, 1))
        return "\n\n".join(found) or "No passage matches."


class QueryResult(Rows):
    """`rows` holds a dict for each row, and `truncated` says whether the row limit left any out."""

    @classmethod
    def of(cls, result: Rows) -> Self:
        return cls(**{field.name: getattr(result, field.name) for field in fields(result)})

    def _repr_markdown_(self) -> str:
        shown = [[escape(cell_text(row[name])) for name in self.columns] for row in self.rows[:_MOST_ROWS_SHOWN]]
        if not shown:
            return "No rows."
        size = f"{len(shown)} of {'over ' if self.truncated else ''}{len(self.rows):,} rows."
        return f"{table([escape(name) for name in self.columns], shown)}\n\n{size}"

"""Invented filings about invented people, from a line for each block, and what the people extractor finds in them."""

import html
from itertools import groupby

from filingraph.ingestion.extract import people
from filingraph.kg.model import Rel

from support.reading import quillon


def _block(line):
    text = html.escape(line).replace("&lt;br&gt;", "<br>")
    if line.startswith("# "):
        return f"<p><b>{text[2:]}</b></p>"
    return '<hr style="page-break-after:always">' if line == "---" else f"<p>{text}</p>"


def as_html(text):
    """ "# " opens a heading, "|" divides a table's cells, "<br>" breaks a line and "---" is a page break."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    parts = []
    for tabular, run in groupby(lines, key=lambda line: "|" in line):
        if tabular:
            rows = ("".join(f"<td>{_block(cell.strip())}</td>" for cell in line.split("|")) for line in run)
            parts.append("<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>")
        else:
            parts += map(_block, run)
    return "\n".join(parts)


def as_lines(text):
    """The same as a page saved as text: no styles, and each cell on a line of its own."""
    lines = text.replace("<br>", "\n").replace("|", "\n").splitlines()
    return "\n\n".join(line for each in lines if (line := each.strip().removeprefix("# ")) and line != "---")


class Found:
    def __init__(self, text, form="10-K", suffix="htm"):
        out = quillon(people.extract, as_html(text) if suffix == "htm" else as_lines(text), form, suffix)
        self.claims = out.claims
        own = [claim for claim in out.claims if claim.object == out.filing.filer]
        held = [claim for claim in own if not claim.ended]
        self.officers = {c.subject.name: c.details.get("title") for c in held if c.type == Rel.OFFICER_OF}
        self.directors = {claim.subject.name for claim in held if claim.type == Rel.DIRECTOR_OF}
        self.ended = {(claim.subject.name, claim.type) for claim in own if claim.ended}
        self.rosters = {claim.type for claim in held if claim.details.get("roster")}
        elsewhere = [claim for claim in out.claims if claim not in own]
        self.seats = {(claim.subject.name, claim.object.name) for claim in elsewhere if not claim.ended}
        self.former_seats = {(claim.subject.name, claim.object.name) for claim in elsewhere if claim.ended}

"""An Extraction as the rows that are stored. Parties are still names here; `identity` says what they mean."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, fields
from datetime import date
from typing import Any

from filingraph.kg import documents
from filingraph.kg.documents import digest
from filingraph.kg.identity import lookup_key
from filingraph.kg.model import ANNUAL_FORMS, Claim, Earnings, Extraction, Kind, Party, Rel
from filingraph.kg.names import words

Row = dict[str, Any]
FROM_FILING = ("form", "period", "fiscal_year", "filed", "dated")


@dataclass(slots=True)
class Record:
    filing: Row
    passages: list[Row]
    names: list[Row]
    aliases: list[Row]
    claims: list[Row]
    earnings: list[Row]
    prices: list[Row]


def _row(value: Any, *leave_out: str) -> Row:
    """A dataclass's fields as Neo4j properties."""
    row = {f.name: getattr(value, f.name) for f in fields(value) if f.name not in leave_out}
    return {name: _property(item) for name, item in row.items() if item is not None}


def _property(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_property(item) for item in value]
    return str(value) if isinstance(value, date | str) else value


class _Names:
    """One document's Name rows, one for each party."""

    def __init__(self, filing: Row) -> None:
        self._filing = filing
        self.rows: dict[Party, Row] = {}

    def __getitem__(self, party: Party) -> Row:
        if party not in self.rows:
            doc = self._filing["id"]
            row = _row(party, "mention")
            row |= {
                "id": f"{doc}:{digest(*sorted(row.items()))}",
                "doc": doc,
                "slot": self._filing["slot"],
                "key": lookup_key(party.kind, party.name),
                "passages": [],
                "also": [],
                "ties": [],
            }
            if party.ticker:
                row["ticker"] = party.ticker.upper()
            self.rows[party] = row
        return self.rows[party]


def _filing_row(extraction: Extraction) -> Row:
    filing = extraction.filing
    # A table's passages only describe it, so its bytes say what it holds.
    content = filing.digest if filing.format == "table" else digest(*(p.text for p in extraction.passages))
    rosters = {str(claim.type) for claim in extraction.claims if claim.details.get("roster")}
    row = _row(filing, "filer", "former_names") | {
        "id": documents.document_id(filing, content),
        "slot": documents.slot(filing, content),
        "content": content,
        "dated": documents.dated(filing),
        "annual": filing.form in ANNUAL_FORMS and not filing.exhibit,
        "rosters": sorted(rosters),
        "passages": len(extraction.passages),
        "claims": len(extraction.claims),
        "notes": extraction.notes,
        "extractor": extraction.extractor,
        "embedded": not any(extraction.vector_keys),
    }
    return row | ({"filer_name": filing.filer.name, "cik": filing.filer.cik} if filing.filer else {})


def _claim_row(claim: Claim, number: int, filing: Row, names: _Names) -> Row:
    subject, target = names[claim.subject], names[claim.object]
    subject["passages"].append(claim.passage)
    target["passages"].append(claim.passage)
    if claim.subject.kind is Kind.PERSON and claim.object.kind is Kind.COMPANY:
        subject["ties"].append(target["id"])
    return {
        **claim.details,
        **{name: filing[name] for name in FROM_FILING if name in filing},
        **_row(claim, "subject", "object", "details"),
        "id": f"{filing['id']}/{number}",
        "doc": filing["id"],
        "passage": f"{filing['id']}#{claim.passage}",
        "subject_name": subject["id"],
        "object_name": target["id"],
        "subject_mention": claim.subject.written,
        "object_mention": claim.object.written,
    }


def _earnings_row(earnings: Earnings, filing: Row) -> Row:
    totals = {figure.metric: figure.value for figure in reversed(earnings.figures) if not figure.segment}
    figures = json.dumps([asdict(figure) for figure in earnings.figures], ensure_ascii=False)
    filed = {"filed": filing["filed"]} if "filed" in filing else {}
    return totals | _row(earnings, "figures", "company") | filed | {"figures": figures}


def _alias_rows(extraction: Extraction, names: _Names) -> list[Row]:
    """What this document tells every other: a name or ticker's CIK, and a short name's full one."""
    found: list[Row] = []
    for party, row in names.rows.items():
        if party.kind is Kind.COMPANY:
            if party == extraction.filing.filer:
                row["also"] += extraction.filing.former_names
            if party.cik:
                keys = {lookup_key(Kind.COMPANY, name) for name in (party.name, *row["also"])}
                keys |= {f"${row['ticker']}"} if party.ticker else set()
                found += [{"key": key, "cik": party.cik} for key in sorted(keys)]
            row["also"] += [short for short, full in extraction.aliases.items() if full == party.name]
    for short, full in extraction.aliases.items():
        key, target = lookup_key(Kind.COMPANY, short), lookup_key(Kind.COMPANY, full)
        if key != target:
            found.append({"key": key, "name": full, "target": target})
    return found


def _mark_namesakes(extraction: Extraction, names: _Names) -> None:
    """Two rows of a list of subsidiaries are two companies, even "Quillon Asia LLC" and "Quillon Asia Limited"."""
    owned = {claim.subject for claim in extraction.claims if claim.type is Rel.SUBSIDIARY_OF}
    parents = {claim.object for claim in extraction.claims if claim.type is Rel.SUBSIDIARY_OF}
    spellings = defaultdict(set)
    for party in owned | parents:
        spellings[names[party]["key"].rstrip("*")].add(tuple(words(party.name)))
    for party in owned - parents:
        if len(spellings[names[party]["key"].rstrip("*")]) > 1:
            names[party]["namesake"] = True


def _numbered(doc: str, rows: list[Row]) -> list[Row]:
    return [row | {"id": f"{doc}/{number}", "doc": doc} for number, row in enumerate(rows)]


def record(extraction: Extraction) -> Record:
    filing, filer = _filing_row(extraction), extraction.filing.filer
    doc, names = filing["id"], _Names(filing)
    if filer:
        names[filer].update(filer=True, dated=filing["dated"])
    keys = extraction.vector_keys or [None] * len(extraction.passages)
    passages = [
        _row(passage) | {"id": f"{doc}#{seq}", "doc": doc, "seq": seq, "hash": key}
        for seq, (passage, key) in enumerate(zip(extraction.passages, keys, strict=True))
    ]
    claims = [_claim_row(claim, number, filing, names) for number, claim in enumerate(extraction.claims)]
    for party, mentioned in extraction.mentions.items():
        names[party]["passages"] += mentioned
    earnings = [
        _earnings_row(item, filing) | {"name": names[company]["id"], "ticker": company.ticker}
        for item in extraction.earnings
        if (company := item.company or filer)
    ]
    prices = [
        _row(series, "company") | {"name": names[series.company]["id"], "ticker": series.company.ticker}
        for series in extraction.prices
    ]
    _mark_namesakes(extraction, names)
    aliases = _alias_rows(extraction, names)
    for party, row in names.rows.items():
        if filer:
            row["owner"] = names[filer]["id"]
            row["ties"] += [row["owner"]] * (party.kind is Kind.PERSON and party != filer)
        if party.kind in (Kind.RISK, Kind.PORTFOLIO) or party == filer:
            row["passages"] = []
        row.update({field: sorted(set(row[field])) for field in ("passages", "also", "ties")})
    aliases, earnings, prices = (_numbered(doc, rows) for rows in (aliases, earnings, prices))
    return Record(filing, passages, list(names.rows.values()), aliases, claims, earnings, prices)

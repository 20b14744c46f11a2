"""A portfolio's positions as claims: one for each company, quoting its rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from filingraph.errors import InputError
from filingraph.ingestion.document import CELL_SEPARATOR
from filingraph.ingestion.tables.grid import Table, key
from filingraph.ingestion.tables.portfolio import AS_OF
from filingraph.ingestion.tables.positions import Position, company, read_positions
from filingraph.kg.model import Claim, Detail, Extraction, Party, Passage, Rel

_COMPANIES_A_PASSAGE = 12
_LISTED_IN_A_NOTE = 30


def read_holdings(tables: list[Table], owner: Party, out: Extraction) -> None:
    tables = _own_tables(tables)
    positions = [position for table in tables for position in read_positions(table)]
    if not positions:
        raise InputError(f"{tables[0].name} has a header for holdings and no positions under it. Export it again.")
    out.notes += _weigh(positions, tables)
    held: dict[Party, list[Position]] = defaultdict(list)
    for position in positions:
        if position.kind == "equity":
            held[company(position)].append(position)
    parties = sorted(held, key=lambda party: party.name)
    out.passages.append(Passage(f"Holdings of {owner.name}: {len(positions):,} positions."))
    for start in range(0, len(parties), _COMPANIES_A_PASSAGE):
        quotes = {party: "\n".join(map(_row, held[party])) for party in parties[start : start + _COMPANIES_A_PASSAGE]}
        out.claims += [
            Claim(Rel.HOLDS, owner, party, quote, len(out.passages), "holdings_row", details=_details(held[party]))
            for party, quote in quotes.items()
        ]
        out.passages.append(Passage("\n".join(quotes.values()), heading="Holdings", table=True))
    out.notes += _left_out(positions)
    if unmatched := [party.name for party in parties if party.cik is None]:
        out.notes.append(
            f"Rows that match no company in SEC's list, kept as named ({len(unmatched)}): {_some(unmatched)}."
        )


def _own_tables(tables: list[Table]) -> list[Table]:
    """A broker repeats the header for each account. A fund of funds starts again, to list what its funds hold."""
    if sections := [table for table in tables if table.header.at(1) == "Header"]:
        # A statement in sections starts each row with its section's name, and may list each position's lots under it.
        return [
            replace(table, rows=[row for row in table.rows if row.at(0) == table.header.at(0) and row.at(2) != "Lot"])
            for table in [table for table in sections if table.header.at(0) == "Open Positions"] or sections
        ]
    for at, table in enumerate(tables[:-1]):
        for end, row in enumerate(table.rows):
            if len(row.filled) == 2 and AS_OF.search(row.filled[0][:40]):
                return [*tables[:at], replace(table, rows=table.rows[:end])]
    return tables


def _weigh(positions: list[Position], tables: list[Table]) -> list[str]:
    """Make every weight a percentage of the whole portfolio, or unknown."""
    table = tables[0]
    accounts = len({table.cell(row, "account") for row in table.rows if len(row.filled) > 2} - {""}) + len(tables) - 1
    several = len(tables) > 1 or accounts > 1
    weights = [position.weight for position in positions if position.weight is not None]
    if weights and not (several and "acc" in key(table.heading("weight"))):
        marked = "%" in table.heading("weight") or any("%" in table.cell(row, "weight") for row in table.rows)
        gross = sum(map(abs, weights))
        if max(map(abs, weights)) <= 1.1 and 0 < gross <= 3 and not marked:
            if not any(0.9 <= total <= 1.1 for total in (gross, sum(weights))):
                raise table.problem(
                    table.header,
                    f"the weights add up to {gross:.3g}, so they may be percentages or fractions. Write them with %.",
                )
            for position in positions:
                position.weight = position.weight and round(position.weight * 100, 8)
        return []
    values = [position.value for position in positions]
    whole = all(p.value is not None and p.value >= 0 and p.in_dollars for p in positions)
    total = sum(filter(None, values)) if whole else 0
    for position in positions:
        position.weight = round(100 * (position.value or 0) / total, 2) if total else None
    if total:
        return ["Weights are each position's share of the file's total value, cash included."]
    return ["The file gives no weights, nor values that add up to the whole portfolio, so weights are unknown."]


def _row(position: Position) -> str:
    """The cells that matter and no others, so that no account number is stored."""
    cells = (
        position.ticker,
        position.name,
        position.shares is not None and f"{position.shares:,.15g} shares",
        position.value is not None and f"{'$' if position.in_dollars else 'value '}{position.value:,.2f}",
        position.weight is not None and f"{position.weight:.10g}%",
    )
    return CELL_SEPARATOR.join(cell for cell in cells if cell)


def _details(rows: list[Position]) -> dict[str, Detail]:
    """A company's lots, accounts and share classes added up. A short position is negative."""
    amounts = {
        "shares": [row.shares if row.ticker == rows[0].ticker else None for row in rows],
        "value": [row.value if row.in_dollars else None for row in rows],
        "weight": [row.weight for row in rows],
    }
    totals = {name: round(sum(filter(None, parts)), 8) for name, parts in amounts.items() if None not in parts}
    if any(total < 0 for total in totals.values()):
        return {"short": True, **{name: -abs(total) for name, total in totals.items()}}
    return dict(totals)


def _left_out(positions: list[Position]) -> list[str]:
    others = Counter(position.kind for position in positions if position.kind not in ("equity", "funds"))
    funds = [position.ticker or position.name for position in positions if position.kind == "funds"]
    notes = []
    if others:
        counts = ", ".join(f"{kind} ({count})" for kind, count in sorted(others.items()))
        notes.append(f"Rows that are not shares in a company were left out: {counts}.")
    if funds:
        notes.append(f"Funds are not looked through, and were left out: {_some(funds)}. Load their own holdings.")
    return notes


def _some(names: Iterable[str]) -> str:
    listed = sorted(set(names))
    more = len(listed) - _LISTED_IN_A_NOTE
    return "; ".join(listed[:_LISTED_IN_A_NOTE]) + (f"; and {more} more" if more > 0 else "")

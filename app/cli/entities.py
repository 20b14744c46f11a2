"""The `entities` commands: looking parties up, and correcting the graph."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from filingraph.app.cli.session import By, Note, Party, Session, command, command_group

group = command_group("Find parties, and correct the graph.", "entities", "entities merge 'Hon Hai' Foxconn")

Type = Annotated[str, typer.Argument(help="A relationship type, such as SUPPLIES or COMPETES_WITH.")]


def _decided(session: Session, decision: Mapping[str, Any]) -> None:
    undo = session.command_line("entities", "undo", decision["id"])
    session.report(decision, f"Recorded: {decision['summary']}\nTo take it back: {undo}")


@command(group, "entities proposals", default=True)
def proposals(session: Session) -> None:
    """List names that may be one party. This is the default."""
    columns = ["keep_name", "other_name", "reason", "claims", "keep", "other"]
    session.list(session.open().corrections().proposals(), columns, "No merge is proposed.")


@command(group, "entities find taiwan")
def find(session: Session, text: Annotated[str, typer.Argument(help="The start of a name or ticker.")]) -> None:
    """List the entities that a name could mean."""
    found = (entity.model_dump() for entity in session.open().find(text, limit=25))
    session.list(found, ["name", "kind", "tickers", "id"], "Nothing that is loaded has such a name.")


@command(group, "entities merge 'Hon Hai' Foxconn")
def merge(session: Session, keep: Party, other: Party, by: By = None, note: Note = None) -> None:
    """Make OTHER a part of KEEP."""
    _decided(session, session.open().corrections(by).merge(keep, other, note=note))


@command(group, "entities split Alphabet Google")
def split(
    session: Session,
    party: Party,
    spelling: Annotated[str, typer.Argument(help="The name as the filings write it.")],
    document: Annotated[str | None, typer.Option(metavar="ID", help="Only in this document.")] = None,
    by: By = None,
    note: Note = None,
) -> None:
    """Make one of a party's spellings an entity of its own."""
    _decided(session, session.open().corrections(by).split(party, spelling, document=document, note=note))


@command(group, 'entities reject Intel SUPPLIES NVDA --note "A peer, not a supplier"')
def reject(session: Session, subject: Party, type: Type, object: Party, by: By = None, note: Note = None) -> None:
    """Take a wrong relationship out of the graph."""
    _decided(session, session.open().corrections(by).reject(subject, type, object, note=note))


@command(group, 'entities add Amkor SUPPLIES NVDA --note "Said at the investor day"')
def add(
    session: Session,
    subject: Party,
    type: Type,
    object: Party,
    note: Annotated[str, typer.Option(metavar="TEXT", help="How you know. It is shown in place of a quote.")],
    by: By = None,
) -> None:
    """State a relationship that no loaded filing does."""
    _decided(session, session.open().corrections(by).add(subject, type, object, note=note))


@command(group, "entities decisions")
def decisions(session: Session) -> None:
    """List the corrections in force."""
    columns = ["id", "action", "summary", "by", "at", "note"]
    session.list(session.open().corrections().listed(), columns, "No correction has been made.")


@command(group, "entities undo 9c41d2e7")
def undo(session: Session, decision: Annotated[str, typer.Argument(help="The decision's id.")]) -> None:
    """Take a correction back."""
    undone = session.open().corrections().undo(decision)
    session.report(undone, f"Undone: {undone['summary']}")

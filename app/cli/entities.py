"""The `entities` commands: looking parties up, and correcting the graph."""


import typer

group = typer.Typer()

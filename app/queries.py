"""A Cypher query as a user gives it: its text, or the name of an example."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from filingraph.cypher import examples
from filingraph.errors import InputError, NotFoundError


def resolve_query(query: str, parameters: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """The text to run, and its parameters with an example's defaults filled in."""
    name = query.strip()
    if not re.fullmatch(r"[\w-]{1,100}", name):
        return query, dict(parameters)
    if name not in examples():
        likely = "".join(f" Did you mean {match!r}?" for match in get_close_matches(name.lower(), examples(), n=1))
        raise NotFoundError(f"There is no example called {name!r}.{likely} `cypher --examples` lists them.")
    example = examples()[name]
    # With a misspelt parameter the default would answer a different question.
    if unknown := parameters.keys() - example.parameters.keys():
        raise InputError(
            f"{name} has no parameter {min(unknown)!r}. It takes: {', '.join(example.parameters) or 'none'}."
        )
    return example.query, {**example.parameters, **parameters}

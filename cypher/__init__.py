"""The project's Cypher: migrations, named statements and analysts' examples."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@dataclass(frozen=True, slots=True)
class Example:
    name: str
    description: str
    parameters: dict[str, Any]  # each with the value used when none is given
    query: str


@cache
def _statements(file: str) -> dict[str, str]:
    parts = re.split(r"^// name: (\S+)\n", (FOLDER / f"{file}.cypher").read_text(encoding="utf-8"), flags=re.M)
    return {name: text.strip().removesuffix(";") for name, text in zip(parts[1::2], parts[2::2], strict=True)}


def statement(file: str, name: str) -> str:
    """The statement under the line `// name: NAME` in FILE.cypher."""
    return _statements(file)[name]


def migrations() -> list[list[str]]:
    """The statements of each migration. The first is schema version 1."""
    files = sorted((FOLDER / "migrations").glob("*.cypher"))
    return [[s.strip() for s in f.read_text(encoding="utf-8").split(";\n") if s.strip()] for f in files]


@cache
def examples() -> dict[str, Example]:
    """Each file begins with a comment that describes it, and `// $name = JSON` lines for its parameters."""
    found = {}
    for path in sorted((FOLDER / "examples").glob("*.cypher")):
        text = path.read_text(encoding="utf-8").strip()
        description = " ".join(re.findall(r"^// (?!\$)(.*)", text, flags=re.M))
        parameters = {name: json.loads(value) for name, value in re.findall(r"^// \$(\w+) = (.*)", text, flags=re.M)}
        found[path.stem] = Example(path.stem, description, parameters, text)
    return found

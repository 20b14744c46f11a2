"""The wordings that state a relationship, read from wordings/*.toml, and how one is tried on a list of names.

A frame describes the simplified text around the list (see wordings/terms.toml). Its keys, all optional but `example`:

    link          the words just before the list: "such as"
    before        what must lead up to the link
    after         what must follow the list
    needs         what must stand somewhere in the sentence
    heading       what must stand in the heading above
    unless        what must not stand in the clause that leads up to the list
    unless_after  what must not stand in the clause that follows it
    not_after     what must not follow it directly
    grade         "sure" where the wording is too loose to vouch for an unknown name
    doubtful      the wording does not say who supplies whom, so any other statement about the party overrules it
    business      the party is a business of the named company, not the company
    example       a sentence that the frame reads, with each party in square brackets
"""

import re
import tomllib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

_LINK_REACH = 170  # characters
_REACH = 520
_TERM = re.compile(r"\{([a-z_]+)\}")
_CLAUSE_END = re.compile(r";|, (?:and|but|while|although) (?:we|our|§)\b")


class Role(StrEnum):
    """What a party is to the filer. Where wordings for the first three all fit, the earliest decides."""

    COMPETITOR = "competitor"
    CUSTOMER = "customer"
    SUPPLIER = "supplier"
    PARTNER = "partner"
    ACQUIRED = "acquired"


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"wordings/{name}.toml").read_text(encoding="utf-8"))


_TERMS: dict[str, str] = _load("terms")


def _expand(source: str) -> str:
    return _TERM.sub(lambda term: f"(?:{_expand(_TERMS[term[1]])})", source)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A regular expression that may use the terms. Compiled on first use, since a document needs only some."""
    return re.compile(_expand(source))


@dataclass(frozen=True, slots=True)
class Context:
    """The simplified text on each side of one list of names."""

    left: str
    right: str
    heading: str = ""


@dataclass(frozen=True, slots=True)
class Frame:
    name: str
    role: Role
    example: str
    link: str = ""
    before: str = ""
    after: str = ""
    needs: str = ""
    heading: str = ""
    unless: str = ""
    unless_after: str = ""
    not_after: str = ""
    grade: str = ""
    doubtful: bool = False
    business: bool = False

    def cue(self, context: Context) -> int | None:
        """Where the wording begins in the left context (at its end, if it only follows the list), or None."""
        left, right = context.left, context.right
        if self.heading and not pattern(self.heading).search(context.heading):
            return None
        following = pattern(self.after).match(right) if self.after else None
        if self.after and not following:
            return None
        start = self._lead_up(left) if self.before else len(left)
        if start is None or (self.not_after and pattern(self.not_after).match(right)):
            return None
        if self.needs and not pattern(self.needs).search(f"{left}§{right}"):
            return None
        if self.unless and pattern(self.unless).search(left[_clause_start(left, start) :]):
            return None
        end = _CLAUSE_END.search(right, following.end() if following else 0)
        if self.unless_after and pattern(self.unless_after).search(right[: end.start() if end else _REACH]):
            return None
        return start

    def _lead_up(self, left: str) -> int | None:
        link = f"(?:{self.link}) ?(?:the )?" if self.link else "(?:the )?"
        if self.link and not pattern(f"{link}$").search(left, max(0, len(left) - _LINK_REACH)):
            return None
        found = pattern(f"(?:{self.before}) ?{link}$").search(left, max(0, len(left) - _REACH))
        return found.start() if found else None


def _clause_start(left: str, cue: int) -> int:
    """A little before the cue, and no further back than its clause."""
    ends = [end.start() for end in _CLAUSE_END.finditer(left, 0, cue)]
    return max(cue - 45, *ends, 0)


@cache
def frames(role: Role) -> tuple[Frame, ...]:
    return tuple(Frame(name, role, **keys) for name, keys in _load(role).items())

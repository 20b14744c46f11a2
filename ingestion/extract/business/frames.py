"""The wordings that state a relationship, read from wordings/*.toml, and how one is tried on a list of names.

A frame describes the simplified text around the list (see wordings/terms.toml). Its keys, all optional but `example`:

    link          the words just before the list: "such as"
    before        what must lead up to the link
    after         what must follow the list
    needs         what must stand somewhere in the sentence
    heading       what must stand in the heading above, or in the words that open the paragraph as one
    unless        what must not stand in the clause that leads up to the list
    unless_after  what must not stand in the clause that follows it
    not_after     what must not follow it directly
    loose         the wording is too loose to vouch for an unknown name, or for one like the filer's
    broad         a last resort: only for a list with a known company in it, in a sentence on neither money nor advice
    several       the wording holds only for a list of several companies
    shared        the wording gives the party two roles
    doubtful      the wording does not say who supplies whom, so any other statement about the party overrules it
    business      the party is a business of the named company, not the company
    example       a sentence that the frame reads, with each party in square brackets
"""

import re
import tomllib
from collections.abc import Iterator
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
    several: bool = False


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
    loose: bool = False
    broad: bool = False
    several: bool = False
    shared: bool = False
    doubtful: bool = False
    business: bool = False

    def fits(self, context: Context) -> bool:
        """Whether this wording stands around the list, and tells of the filer's own dealings."""
        left, right = context.left, context.right
        if self.several > context.several or (self.heading and not pattern(self.heading).search(context.heading)):
            return False
        following = pattern(self.after).match(right) if self.after else None
        if (self.after and not following) or not any(self._is_clear(left, cue) for cue in self._cues(left)):
            return False
        if self.needs and not pattern(self.needs).search(f"{left}§{right}"):
            return False
        if self.not_after and pattern(self.not_after).match(right):
            return False
        end = _CLAUSE_END.search(right, following.end() if following else 0)
        return not (self.unless_after and pattern(self.unless_after).search(right[: end.start() if end else _REACH]))

    def _cues(self, left: str) -> Iterator[int]:
        """Each place in the left context where the wording can begin: its end, for one that only follows the list."""
        if not self.before:
            yield len(left)
            return
        link = f"(?:{self.link}) ?{{article}}?" if self.link else "{article}?"
        if self.link and not pattern(f"{link}$").search(left, max(0, len(left) - _LINK_REACH)):
            return
        start = max(0, len(left) - _REACH)
        while start <= len(left) and (found := pattern(f"(?:{self.before}) ?{link}$").search(left, start)):
            yield found.start()
            start = found.start() + 1

    def _is_clear(self, left: str, cue: int) -> bool:
        if self.unless and pattern(self.unless).search(left[_clause_start(left, cue) :]):
            return False
        lead = left[max(0, cue - 220) : cue].rpartition(". ")[2]
        if pattern("§ {helpers}(?:is|are|been|be) {adverbs}$").search(lead) and pattern("{supplied}").match(left, cue):
            return True  # the name is that of what is made
        others = "{denied}$" if left.startswith(("we ", "our "), cue) else "{theirs}$|{denied}$"
        return not (self.before and pattern(others).search(lead))


def _clause_start(left: str, cue: int) -> int:
    """A little before the cue, and no further back than its clause."""
    ends = [end.start() for end in _CLAUSE_END.finditer(left, 0, cue)]
    return max(cue - 70, *ends, 0)


@cache
def frames(role: Role) -> tuple[Frame, ...]:
    return tuple(Frame(name, role, **keys) for name, keys in _load(role).items())

"""What the words of a question are read as."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from filingraph.retrieval.language.meaning import Meaning, Way
from filingraph.retrieval.plan import Relation
from filingraph.retrieval.results import Mention

Category = Literal["name", "role", "verb", "mark"]


@dataclass(eq=False, slots=True)
class Symbol:
    """A name, a role ("supplier"), a verb ("sells to"), or a mark: any other word, known by its tags.

    A role and a verb lead the same way: from the role's owner, or the verb's object, to those who have the role or
    are the verb's subject.
    """

    category: Category
    tags: frozenset[str] = frozenset()
    way: Way | None = None
    start: int = 0
    end: int = 0
    words: tuple[str, ...] = ()
    value: Any = None  # a condition's value, or the topic of a role or verb
    meaning: Meaning | None = None  # of a name
    mention: Mention | None = field(default=None, repr=False)

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    @classmethod
    def implied(cls, beside: "Symbol", *tags: str) -> Self:
        """A mark that the question leaves unsaid."""
        return cls("mark", frozenset(tags), start=beside.end, end=beside.end, words=("",))

    @property
    def is_name(self) -> bool:
        return self.category == "name"

    @property
    def is_relation(self) -> bool:
        return self.way is not None

    @property
    def relation(self) -> Relation | None:
        return self.way.last.relation if self.way else None

    @property
    def plural(self) -> bool:
        return any(word.endswith("s") and not word.endswith("ss") for word in self.words) or self.has("mass")

    def at(self, start: int, end: int, words: tuple[str, ...]) -> Self:
        return replace(self, start=start, end=end, words=words)

    def become(self, category: Category, way: Way | None = None, *tags: str) -> None:
        self.category, self.way, self.tags = category, way, frozenset(tags)

    def drop(self, *tags: str) -> None:
        """Make a mark of it."""
        self.become("mark", None, *(tags or ("filler",)))

    def restrict(self, **conditions: Any) -> None:
        if self.way:
            self.way = self.way.restricted(**conditions)


class Clause(list[Symbol]):
    """The symbols of one clause, in order."""

    @property
    def wants_each(self) -> bool:
        """Whether "A and B" asks for what they have in common."""
        return self.has("shared", "both") and not self.has("either")

    def has(self, *tags: str) -> bool:
        return any(symbol.has(*tags) for symbol in self)

    def tagged(self, *tags: str) -> list[Symbol]:
        return [symbol for symbol in self if symbol.has(*tags)]

    def of(self, *categories: Category) -> list[Symbol]:
        return [symbol for symbol in self if symbol.category in categories]

    @property
    def relations(self) -> list[Symbol]:
        return self.of("role", "verb")

    @property
    def content(self) -> list[Symbol]:
        return self.of("name", "role", "verb")

    def before(self, symbol: Symbol) -> "Clause":
        return Clause(self[: self.index(symbol)])

    def after(self, symbol: Symbol) -> "Clause":
        return Clause(self[self.index(symbol) + 1 :])

    def previous(self, symbol: Symbol) -> Symbol | None:
        """The nearest name, role or verb on its left."""
        return next(reversed(self.before(symbol).content), None)

    def following(self, symbol: Symbol) -> Symbol | None:
        return next(iter(self.after(symbol).content), None)

    def left_gap(self, symbol: Symbol) -> "Clause":
        """The marks between it and the name, role or verb on its left."""
        previous = self.previous(symbol)
        return Clause(self[self.index(previous) + 1 if previous else 0 : self.index(symbol)])

    def right_gap(self, symbol: Symbol) -> "Clause":
        following = self.following(symbol)
        return Clause(self[self.index(symbol) + 1 : self.index(following) if following else len(self)])

    def nearest(self, symbol: Symbol, candidates: list[Symbol]) -> Symbol | None:
        """The closest of the candidates, the later of two that are equally close."""
        place = self.index(symbol)
        return min(reversed(candidates), key=lambda other: abs(self.index(other) - place), default=None)

"""A repair, and the view that it has of a symbol's surroundings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from filingraph.retrieval.language.meaning import Way
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.plan import Relation

_NOTHING = Symbol("mark", words=("",))
_ADJECTIVES = ("filler", "also", "not", "top", "direct", "else", "new", "former")


def _adjacent(symbols: Iterable[Symbol]) -> Symbol:
    return next((symbol for symbol in symbols if not symbol.has(*_ADJECTIVES)), _NOTHING)


class Site:
    """Where there is no neighbour, it is a mark with no tags."""

    def __init__(self, clause: Clause, symbol: Symbol) -> None:
        self.clause, self.symbol, self.word = clause, symbol, symbol.words[0]
        self.before, self.after = clause.before(symbol), clause.after(symbol)
        self.left, self.right = _adjacent(reversed(self.before)), _adjacent(self.after)  # past any adjectives
        self.previous = clause.previous(symbol) or _NOTHING  # the nearest name, role or verb
        self.following = clause.following(symbol) or _NOTHING
        self.left_gap, self.right_gap = clause.left_gap(symbol), clause.right_gap(symbol)
        self.others = [other for other in clause.relations if other is not symbol]
        self.roles = [other for other in self.others if other.category == "role"]
        self.is_first, self.is_last = self.previous is _NOTHING, self.following is _NOTHING

    def verb(self, way: Way | Relation, *tags: str) -> None:
        self.symbol.become("verb", way if isinstance(way, Way) else Way.to(way), *tags)

    def role(self, way: Way | Relation, *tags: str) -> None:
        self.symbol.become("role", way if isinstance(way, Way) else Way.to(way), *tags)

    @property
    def way(self) -> Way:
        assert self.symbol.way
        return self.symbol.way


@dataclass(frozen=True, slots=True)
class Repair:
    on: tuple[str, ...]  # the tags or categories of the symbols that it looks at
    example: str  # a question that is misread without it
    apply: Callable[[Site], None]

    def fits(self, symbol: Symbol) -> bool:
        return symbol.category in self.on or symbol.has(*self.on)


class Repairs(list[Repair]):
    def on(self, symbols: str, example: str) -> Callable[[Callable[[Site], None]], None]:
        return lambda apply: self.append(Repair(tuple(symbols.split()), example, apply))

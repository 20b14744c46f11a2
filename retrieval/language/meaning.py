"""The values that phrases stand for, and how a relation applies to parties of any kind."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from filingraph.kg.model import Kind
from filingraph.retrieval.plan import Combined, Everyone, Hop, Named, Parties, Relation, Step
from filingraph.retrieval.relations import MEANINGS, SEATS

R = Relation
Op = Literal["all", "any", "except"]


@dataclass(frozen=True, slots=True)
class Way:
    """A relation waiting for its starting parties: a step, a chain of ways, or ways side by side."""

    op: Literal["step", "chain"] | Op
    parts: tuple["Way", ...] = ()
    step: Step | None = None

    @classmethod
    def to(cls, relation: Relation, **conditions: Any) -> Self:
        return cls("step", step=Step(relation=relation, **conditions))

    @property
    def last(self) -> Step:
        return self.step or self.parts[-1].last

    def inverse(self) -> "Way":
        if self.step:
            return Way("step", step=inverted(self.step))
        parts = tuple(part.inverse() for part in self.parts)
        return Way(self.op, parts[::-1] if self.op == "chain" else parts)

    def restricted(self, **conditions: Any) -> "Way":
        if self.step:
            return Way("step", step=self.step.model_copy(update=conditions))
        return replace(self, parts=tuple(part.restricted(**conditions) for part in self.parts))

    def and_back(self) -> "Way":
        """To those who have the same parties: the suppliers' other customers."""
        return Way("chain", (self, self.inverse().restricted(about=None)))


@dataclass(frozen=True, slots=True)
class Group:
    """ "A and B", before it is known whether a relation must hold for each of them or for either."""

    op: Op | Literal["and"]
    members: tuple["Meaning", ...]


class Known(Named):
    """A name with the kind of its entity, while a question is parsed."""

    kind: str = Kind.COMPANY


Meaning = Parties | Group


def inverted(step: Step) -> Step:
    named_by = {"start": "reached", "reached": "start", None: None}[step.named_by]
    return step.model_copy(update={"relation": MEANINGS[step.relation].inverse, "named_by": named_by})


def merged(step: Step, other: Step) -> Step:
    """One step with the conditions of both."""
    about = ", ".join(dict.fromkeys(filter(None, (step.about, other.about)))) or None
    conditions = {key: value for key, value in other if value and key != "relation"}
    return step.model_copy(update=conditions | {"about": about})


def kind_of(meaning: Meaning) -> str | None:
    match meaning:
        case Hop():
            return MEANINGS[meaning.step.relation].reaches
        case Combined():
            return kind_of(meaning.parts[0])
        case Group():
            return kind_of(meaning.members[0])
    return getattr(meaning, "kind", None)


def is_name(meaning: Meaning) -> bool:
    return isinstance(meaning, Named) or (isinstance(meaning, Group) and all(map(is_name, meaning.members)))


def settled(meaning: Meaning, each: bool = False) -> Parties:
    """A group as a set. "And" between sets means those in both only where `each` says so."""
    if not isinstance(meaning, Group):
        return meaning
    op = "any" if is_name(meaning) else meaning.op if meaning.op != "and" else "all" if each else "any"
    return combine(op, [settled(member, each) for member in meaning.members])


def combine(op: Op, parts: Iterable[Parties]) -> Parties:
    """Flattened, with a hop that is said twice kept once, and with the parts made of one kind."""
    flat: list[Parties] = []
    for part in parts:
        nested = isinstance(part, Combined) and part.op == op and (op != "except" or not flat)
        for member in part.parts if isinstance(part, Combined) and nested else (part,):
            twin = next((i for i, seen in enumerate(flat) if op != "except" and _same_hop(seen, member)), None)
            if twin is None:
                flat.append(member if op == "any" or not flat else _as_kind(member, flat[0]))
            elif isinstance(seen := flat[twin], Hop) and isinstance(member, Hop):
                flat[twin] = seen.model_copy(update={"step": merged(seen.step, member.step)})
    if op != "any" and len(flat) > 1:
        flat[0] = companies(flat[0]) if kind_of(flat[0]) in (Kind.PORTFOLIO, Kind.INDUSTRY) else flat[0]
    return flat[0] if len(flat) == 1 else Combined(op=op, parts=tuple(flat))


def _same_hop(a: Parties, b: Parties) -> bool:
    if not (isinstance(a, Hop) and isinstance(b, Hop)):
        return a == b
    clash = any(x and y and x != y for x, y in ((a.step.title, b.step.title), (a.step.named_by, b.step.named_by)))
    return a.start == b.start and a.step.relation == b.step.relation and a.step.former == b.step.former and not clash


_TO_COMPANIES: dict[str | None, Relation] = {
    Kind.PERSON: R.AFFILIATIONS,
    Kind.PRODUCT: R.MAKERS,
    Kind.INDUSTRY: R.PARTICIPANTS,
    Kind.PORTFOLIO: R.HOLDINGS,
}


def hop(start: Parties, step: Step) -> Hop:
    return Hop(start=start, step=step, others=isinstance(start, Hop | Combined) and _leaves_out(start))


def _leaves_out(start: Hop | Combined) -> bool:
    """A chain's own origin is no answer to it, unless `start` is only a list of names."""
    return isinstance(start, Hop) or any(not isinstance(part, Named) for part in start.parts)


def companies(parties: Parties) -> Parties:
    """The companies that a portfolio, an industry, a product or a person stands for."""
    relation = _TO_COMPANIES.get(kind_of(parties))
    return hop(parties, Step(relation=relation)) if relation else parties


def _as_kind(parties: Parties, model: Parties) -> Parties:
    kind = kind_of(model)
    if kind_of(parties) in (kind, None) or kind is None:
        return parties
    if kind == Kind.PERSON:
        seated = isinstance(model, Hop) and model.step.relation == R.DIRECTORS
        return hop(companies(parties), Step(relation=R.DIRECTORS if seated else R.PEOPLE))
    return parties if kind == Kind.PRODUCT else companies(parties)


def follow(way: Way, meaning: Meaning, each: bool = False) -> Meaning:
    """Apply a relation. With `each`, "A and B" asks for the parties that both have."""
    if isinstance(meaning, Group):
        if not (meaning.op == "and" or any(map(is_name, meaning.members))):
            return follow(way, settled(meaning))
        members = tuple(follow(way, member) for member in meaning.members)
        if meaning.op == "and" and not each:
            return Group("and", members)
        return combine("all" if meaning.op == "and" else meaning.op, map(settled, members))
    if way.step:
        return _step_from(meaning, way.step)
    if way.op == "chain":
        for part in way.parts:
            meaning = follow(part, meaning)
        return meaning
    assert way.op != "step"
    return combine(way.op, [settled(follow(part, meaning)) for part in way.parts])


def _step_from(start: Parties, step: Step) -> Parties:
    kind, relation = kind_of(start), step.relation
    reaches_people = MEANINGS[relation].reaches == Kind.PERSON
    if isinstance(start, Everyone):
        return hop(start, step)
    if kind == Kind.PERSON and relation == R.COUNTERPARTIES:
        return companies(start)
    if kind == Kind.PERSON and relation in SEATS:
        if not reaches_people:
            return hop(start, step)
        if isinstance(start, Named):
            return hop(start, inverted(step))
        if isinstance(start, Hop) and relation in (start.step.relation, R.PEOPLE):  # "members of the board"
            return start.model_copy(update={"step": merged(start.step, step)})
        return combine("all", [start, hop(Everyone(), step)])
    if relation in SEATS and not reaches_people:  # a company's board is its directors
        return hop(companies(start), inverted(step))
    if kind == Kind.PRODUCT and relation in (R.SUPPLIERS, R.OWNERS, R.MAKERS):
        return companies(start)
    if kind == Kind.INDUSTRY and relation in (R.COMPETITORS, R.PARTICIPANTS, R.MAKERS):
        return companies(start)
    if kind in (Kind.PORTFOLIO, Kind.PERSON) and relation in (R.HOLDINGS, R.OWNED):
        return hop(start, step.model_copy(update={"relation": R.HOLDINGS}))
    if kind == Kind.PRODUCT and relation == R.MARKETS:
        return hop(start, step)
    if isinstance(start, Hop) and start.step.relation == R.HOLDINGS and relation == R.HOLDINGS:
        return start
    return hop(companies(start), step.model_copy(update={"relation": R.SUPPLIERS}) if relation == R.MAKERS else step)


def substituted(parties: Parties, other: Meaning) -> Meaning:
    """The same question about other parties, as in "A's suppliers but not B's"."""
    if isinstance(parties, Hop):
        return follow(Way("step", step=parties.step), substituted(parties.start, other), each=True)
    if isinstance(parties, Combined):
        return combine(parties.op, [settled(substituted(part, other)) for part in parties.parts])
    return other

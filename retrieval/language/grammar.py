"""A chart parser over a clause's names, roles and verbs. The words between them only make one reading cheaper."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from filingraph.kg.model import Kind
from filingraph.retrieval.language.meaning import (
    Group,
    Meaning,
    Op,
    Way,
    combine,
    follow,
    is_name,
    kind_of,
    merged,
    settled,
    substituted,
)
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.plan import Everyone, Hop, Named, Parties, anchors
from filingraph.retrieval.relations import MEANINGS, SEATS

MAX_CONTENT = 14  # names, roles and verbs in one clause
_SKIP = {"name": 6.0, "role": 5.0, "verb": 4.0}
Tags = frozenset[str]


@dataclass(frozen=True, slots=True)
class Phrase:
    """`shape` is a role or verb that has its `way`, or else says how a set of parties was put:

    tight "Acme's rivals", noun "rivals of Acme", predicate "sells to Acme", gap "Acme sells to",
    sentence "Acme's rivals sell to Zenith".
    """

    shape: Literal["role", "verb", "tight", "noun", "predicate", "gap", "sentence"]
    head: Symbol
    way: Way | None = None
    meaning: Meaning | None = None
    cost: float = 0
    negated: bool = False  # "that Acme does not use"
    skipped: tuple[Symbol, ...] = ()

    @property
    def named(self) -> bool:
        return self.meaning is not None and is_name(self.meaning)

    @property
    def verbal(self) -> bool:
        return self.shape in ("predicate", "gap")


@dataclass(frozen=True, slots=True)
class Place:
    """The tags of the words before, between and after two phrases."""

    before: Tags
    gap: Tags
    after: Tags
    opening: bool  # nothing of substance precedes
    each: bool  # the clause asks for what is shared


def _any(tags: Tags, wanted: str) -> bool:
    return not tags.isdisjoint(wanted.split())


Rule = Callable[[Phrase, Phrase, Place], Phrase | None]
_JOINING = "and or not except"


def _joined(place: Place, each: bool) -> Op | Literal["and"]:
    if "not" in place.gap:
        return "except"
    if "or" in place.gap or "either" in place.before:
        return "any"
    return "all" if each or "both" in place.before or _any(place.gap, "also shared") else "and"


def names_together(left: Phrase, right: Phrase, place: Place) -> Phrase | None:
    """Who supplies both Acme and Zenith?"""
    if (
        not (left.named and right.meaning and left.meaning)
        or left.shape != "tight"
        or right.verbal
        or "except" in place.gap
    ):
        return None
    if not right.named and not (_any(place.gap, "and with") and (place.each or "between" in place.before)):
        return None
    if _any(place.gap, "that but") and "not" in place.after:  # "that Zenith doesn't"
        place = replace(place, gap=place.gap | {"not"})
    joined = _any(place.gap, "and or not comma") or ("with" in place.gap and place.each)
    if not joined and place.gap - {"filler", "poss"}:
        return None
    op = _joined(place, False)
    members: tuple[Meaning, ...] = (left.meaning, right.meaning)
    if isinstance(left.meaning, Group) and op != "except":  # "A, B or C" takes its last word
        op, members = "all" if left.meaning.op == "all" and op == "and" else op, (*left.meaning.members, right.meaning)
    cost = (0 if joined else 1.5) + 0.1 * isinstance(right.meaning, Group) * (op != "except") + 0.4 * (not right.named)
    return Phrase("tight", left.head, meaning=Group(op, members), cost=cost)


def possessed(left: Phrase, right: Phrase, place: Place) -> Phrase | None:
    """Who are Acme's rivals' suppliers?"""
    if left.shape != "tight" or right.shape != "role" or not (left.meaning and right.way):
        return None
    if _any(place.gap, "or not except") or ("and" in place.gap and not _any(place.gap, "shared")):
        return None
    cost = 0.0 if not _any(place.gap, "be that also article wh with through as owner") else 3.0
    meaning = follow(right.way, left.meaning, each="shared" in place.gap or right.head.has("shared"))
    return Phrase("tight", right.head, meaning=meaning, cost=cost + 0.3 * (not left.named and "poss" not in place.gap))


def role_of(left: Phrase, right: Phrase, place: Place) -> Phrase | None:
    """Who are the suppliers of the companies that compete with Acme?"""
    if left.shape != "role" or not (left.way and right.meaning) or right.negated or _any(place.gap, _JOINING):
        return None
    cost = 0.1 + _as_argument(right, place)
    if not _any(place.gap, "of to for at on by between from with shared in according aux"):
        cost += 0.5 if right.named else 1.5
    one_of = "article" in place.before and not left.head.plural  # "a rival of A and of B"
    each = one_of or "shared" in place.gap | place.before | left.head.tags
    return Phrase("noun", left.head, meaning=follow(left.way, right.meaning, each), cost=cost)


def _as_argument(phrase: Phrase, place: Place) -> float:
    """A clause stands for its parties after "companies that", and seldom otherwise."""
    if "relative" in place.gap and phrase.shape == "tight":  # "of the companies Acme…" waits for its verb
        return 1.0
    if phrase.verbal:
        return 0.2 if _any(place.gap, "generic those kind") or ("wh" in place.gap and "that" not in place.gap) else 2.5
    return 1.5 if phrase.shape == "sentence" else 0.0


def verb_and_object(left: Phrase, right: Phrase, place: Place) -> Phrase | None:
    """Who sells to Acme's customers?"""
    if left.shape != "verb" or not (left.way and right.meaning) or right.negated or _any(place.gap, "or except"):
        return None
    cost = _as_argument(right, place) + (3.0 if _any(place.gap, "and not") and "goods" not in place.gap else 0)
    cost += 3.0 * (right.named and "that" in place.gap and "generic" not in place.gap)  # "use that Zenith doesn't"
    return Phrase("predicate", left.head, meaning=follow(left.way, right.meaning, each=True), cost=cost)


def subject_and_verb(left: Phrase, right: Phrase, place: Place) -> Phrase | None:
    """Who do Acme's suppliers compete with?"""
    if right.shape != "verb" or not (left.meaning and right.way) or left.negated or _any(place.gap, "or except"):
        return None
    fronted = _any(place.before, "aux that generic where") or "wh" in place.after or {"be", "wh"} <= place.before
    cost = (
        0.1
        if left.named or (fronted and not ("which" in place.before and not _any(place.before, "aux be that")))
        else 1.4
    )
    cost += 2.0 * _any(place.gap, "that and who which") + 2.0 * ("object" in place.after)
    if left.verbal or left.shape == "sentence":
        cost += 0.3 if "aux" in place.before and _any(place.before, "generic that") else 2.5
    meaning = follow(right.way.inverse(), left.meaning, each=True)
    return Phrase("gap", right.head, meaning=meaning, cost=cost, negated="not" in place.gap)


def relations_together(left: Phrase, right: Phrase, place: Place) -> Phrase | None:
    """Which companies are both a supplier and a competitor of Acme?"""
    if not (left.way and right.way):
        return None
    shape: Literal["role", "verb"] = "verb" if "verb" in (left.shape, right.shape) else "role"
    if _any(place.gap, "and or not comma also") and not _any(place.gap, "owner"):
        singular = not left.head.plural and not any(s.relation in SEATS for s in (left.head, right.head))
        op = _joined(
            place, each=shape == "verb" or (singular and "comma" not in place.gap) or _any(place.gap, "that be")
        )
        way = Way("any" if op == "and" else op, (left.way, right.way))
        twice = left.way == right.way and "be" in place.gap  # "which director is also a director of…"
        return Phrase(shape, right.head, way, cost=0.2 + 0.8 * _any(place.gap, "that aux") + 1.5 * twice)
    if shape == "role" and not _any(place.gap, "that be aux as also owner " + _JOINING):
        first, second = (right, left) if _any(place.gap, "of to for") else (left, right)
        assert first.way and second.way
        return Phrase("role", second.head, Way("chain", (first.way, second.way)), cost=0.4)
    return None


def fronted_role(left: Phrase, right: Phrase, place: Place) -> Phrase | None:
    """Which customers does Acme compete with?"""
    if (
        left.shape != "role"
        or not (left.way and right.verbal and right.meaning)
        or _any(place.gap, "of generic and or")
    ):
        return None
    parties, negated = settled(right.meaning, True), right.negated or "not" in place.gap
    if not negated and (said := _said_twice(left.way, parties)):
        return Phrase("sentence" if place.opening else "noun", left.head, meaning=said, cost=0.2)
    if left.head.has("loose"):
        return replace(right, shape="sentence", cost=0.8, skipped=())
    if not (named := anchors(parties)):
        return None
    own = settled(follow(left.way, named[0]))
    return Phrase("sentence", left.head, meaning=combine("except" if negated else "all", [own, parties]), cost=1.2)


def _said_twice(way: Way, parties: Parties) -> Parties | None:
    """The parties, with the conditions of a role that only repeats their last hop."""
    if not isinstance(parties, Hop):
        parts = [_said_twice(way, part) for part in getattr(parties, "parts", ())]
        whole = [part for part in parts if part]
        return parties.model_copy(update={"parts": tuple(whole)}) if parts and len(whole) == len(parts) else None
    role, reached = MEANINGS[way.last.relation], MEANINGS[parties.step.relation]
    if way.step and (set(role.forward) & set(reached.forward) or set(role.backward) & set(reached.backward)):
        step = (
            merged(way.step, parties.step)
            if len(role.forward + role.backward) <= len(reached.forward + reached.backward)
            else merged(parties.step, way.step)
        )
        return parties.model_copy(update={"step": step})
    return None


def narrowed(left: Phrase, right: Phrase, place: Place) -> Phrase | None:
    """Which of Acme's suppliers do not sell to Zenith?"""
    if not (left.meaning and right.meaning) or right.named or left.negated or _any(place.gap, "or"):
        return None
    if _any(place.gap, "and comma") and not _any(place.gap, "that wh"):
        return None
    said = (
        right.verbal
        or _any(place.gap, "be that also wh not except on aux among appear")
        or ("with" in place.gap and not place.each)
    )
    cost = 0.3 + (0 if said else 2.0) + 0.3 * left.verbal + 0.2 * (right.shape == "sentence")
    if left.named and kind_of(left.meaning) not in (Kind.PORTFOLIO, Kind.INDUSTRY):
        cost += 0.5 if place.opening and _any(place.before, "aux be whether") and "wh" not in place.before else 2.2
    negated = right.negated or _any(place.gap, "not except")
    parts = [settled(left.meaning, place.each), settled(right.meaning, place.each)]
    shape: Literal["noun", "sentence"] = "noun" if _any(place.gap, "that wh except") else "sentence"
    return Phrase(shape, left.head, meaning=combine("except" if negated else "all", parts), cost=cost)


def sets_together(left: Phrase, right: Phrase, place: Place) -> Phrase | None:
    """Who sells to Acme and competes with Zenith?"""
    if not (left.meaning and right.meaning) or left.named or right.named or left.negated:
        return None
    if not _any(place.gap, "and or comma") and not ("with" in place.gap and place.each):
        return None
    singular = not left.head.plural and left.head.relation not in SEATS
    op = _joined(
        replace(place, gap=place.gap | {"not"}) if right.negated else place, left.verbal or right.verbal or singular
    )
    meaning: Meaning = Group(op, (left.meaning, right.meaning))
    if op != "and":
        meaning = combine(op, [settled(left.meaning, place.each), settled(right.meaning, place.each)])
    return Phrase(
        left.shape if left.verbal else "noun",
        left.head,
        meaning=meaning,
        cost=0.3 + 0.4 * (left.verbal != right.verbal),
    )


def likewise(left: Phrase, right: Phrase, place: Place) -> Phrase | None:
    """Which of Acme's suppliers are also Zenith's?"""
    if not (left.meaning and right.meaning) or left.named or left.negated or right.verbal:
        return None
    own = settled(left.meaning, place.each)
    negated = _any(place.gap, "not except") or "not" in place.after
    if kind_of(right.meaning) in (Kind.INDUSTRY, Kind.PORTFOLIO) and right.named:
        return Phrase(
            "sentence",
            left.head,
            meaning=combine("except" if negated else "all", [own, settled(right.meaning)]),
            cost=0.3,
        )
    if "except" in place.gap and right.named and "poss" not in place.after:
        return Phrase("noun", left.head, meaning=combine("except", [own, settled(right.meaning)]), cost=0.2)
    if (
        right.named
        and "be" in place.gap
        and not _any(place.after, "poss")
        and not _any(place.gap, "shared with at on unique")
    ):
        return Phrase("sentence", left.head, meaning=combine("all", [settled(right.meaning), own]), cost=1.0)
    sharing = (place.each and _any(place.gap, "with by as")) or "versus" in place.gap
    elided = (
        _any(place.gap, "aux not also at on unique and or") or "poss" in place.after or {"aux", "not"} <= place.after
    )
    if sharing or (right.named and elided):
        other = settled(substituted(own, right.meaning))
        op: Op = (
            "except"
            if negated
            else "any"
            if _any(place.gap, "and or")
            and not (
                place.each or "also" in place.gap or {"and", "on"} <= place.gap or (left.verbal and "and" in place.gap)
            )
            else "all"
        )
        return Phrase(
            "sentence", left.head, meaning=combine(op, [own, other]), cost=0.25 if sharing or negated else 1.3
        )
    return None


RULES: tuple[Rule, ...] = (
    names_together,
    possessed,
    role_of,
    verb_and_object,
    subject_and_verb,
    relations_together,
    fronted_role,
    narrowed,
    sets_together,
    likewise,
)


def parse(clause: Clause, subject: Meaning | None) -> Phrase | None:
    """The cheapest reading of a clause as a set of parties. A relation with no party of its own is `subject`'s."""
    content = clause.content
    gaps = [*map(clause.left_gap, content), clause.right_gap(content[-1])]
    tags = list(map(_tags, gaps))
    chart: dict[tuple[int, int], list[Phrase]] = {}
    for length in range(1, len(content) + 1):
        for first in range(len(content) - length + 1):
            last = first + length
            found = [_word(content[first])] if length == 1 else []
            for split in range(first + 1, last):
                place = Place(tags[first], tags[split], tags[last], first == 0, clause.wants_each)
                found += _combined(chart[first, split], chart[split, last], place)
            if length > 1:
                found += [_skipping(phrase, content[first]) for phrase in chart[first + 1, last]]
                found += [_skipping(phrase, content[last - 1]) for phrase in chart[first, last - 1]]
            found = _cheapest(found)
            chart[first, last] = _cheapest(
                [*found, *(_completed(p, subject, tags[first], tags[last]) for p in found if p.way)]
            )
    whole = [p for p in chart[0, len(content)] if p.meaning and not p.named]
    return min(whole, key=lambda phrase: phrase.cost + 3 * phrase.negated, default=None)


def _tags(gap: Clause) -> Tags:
    """With `object` where the gap opens with a pronoun ("compete with it"), and `relative` for "of those that"."""
    first = next((mark for mark in gap if not mark.has("with", "to", "from", "on", "for")), None)
    is_object = first is not None and first.has("it") and not first.has("owner")
    ending = Clause([mark for mark in gap if not mark.has("that", "where", "filler", "the")][-1:])
    relative = ending.has("generic", "kind") and not ending.has("any")
    return frozenset([tag for mark in gap for tag in mark.tags] + ["object"] * is_object + ["relative"] * relative)


def _word(symbol: Symbol) -> Phrase:
    if symbol.category == "name":
        return Phrase("tight", symbol, meaning=symbol.meaning)
    return Phrase("role" if symbol.category == "role" else "verb", symbol, symbol.way)


def _combined(lefts: list[Phrase], rights: list[Phrase], place: Place) -> Iterator[Phrase]:
    for left in lefts:
        for right in rights:
            for rule in RULES:
                if made := rule(left, right, place):
                    yield replace(made, cost=made.cost + left.cost + right.cost, skipped=left.skipped + right.skipped)


def _skipping(phrase: Phrase, symbol: Symbol) -> Phrase:
    cost = 2.0 if symbol.has("weak") else _SKIP[symbol.category]
    return replace(phrase, cost=phrase.cost + cost, skipped=(*phrase.skipped, symbol))


def _completed(phrase: Phrase, subject: Meaning | None, before: Tags, after: Tags) -> Phrase:
    """ "…that also compete" or "…with its rivals": the missing party is the one that the clause is about."""
    assert phrase.way
    anyone = subject is None or phrase.head.has("anyone")
    # "…does it buy from?", "…a company it buys from"
    acts = phrase.shape == "verb" and "it" in before and _any(before, "aux generic that") and "owner" not in before
    way = phrase.way.inverse() if acts else phrase.way
    meaning = follow(way, Everyone() if anyone or subject is None else subject, each=phrase.shape == "verb")
    cost = 0.3 if anyone or _any(before | after, "it back") else 1.0
    return Phrase(
        "tight" if phrase.shape == "role" else "predicate",
        phrase.head,
        None,
        meaning,
        phrase.cost + cost,
        skipped=phrase.skipped,
    )


def _cheapest(phrases: list[Phrase]) -> list[Phrase]:
    """One phrase of each sort."""
    best: dict[tuple[object, ...], Phrase] = {}
    for phrase in sorted(phrases, key=lambda phrase: phrase.cost):
        best.setdefault((phrase.shape, phrase.negated, phrase.named, isinstance(phrase.meaning, Named)), phrase)
    least = min((phrase.cost for phrase in best.values()), default=0)
    return [phrase for phrase in best.values() if phrase.cost <= least + 4.5 or not phrase.skipped]

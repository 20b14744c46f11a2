"""Reads the clauses of a relationship question together: who "it" is, and how one clause bears on the next."""

from collections.abc import Callable
from dataclasses import replace

from filingraph.retrieval.language import modifiers
from filingraph.retrieval.language.clauses import is_fragment, is_question
from filingraph.retrieval.language.grammar import parse
from filingraph.retrieval.language.meaning import Group, Meaning, Way, combine, is_name, kind_of, settled
from filingraph.retrieval.language.repairs import REPAIRS
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.plan import Combined, Hop, Named, Parties, Relation, anchors, depth, walk
from filingraph.retrieval.relations import MEANINGS

R = Relation


def together(names: list[Symbol]) -> Meaning | None:
    meanings = list(dict.fromkeys(name.meaning for name in names if name.meaning))
    return Group("and", tuple(meanings)) if len(meanings) > 1 else next(iter(meanings), None)


class Discourse:
    def __init__(self, question: str, clauses: list[Clause], main: Clause, is_customer: Callable[[str], bool]) -> None:
        self.question, self.clauses, self.main, self.is_customer = question, clauses, main, is_customer
        self.used: list[Clause] = []  # the clauses that the result rests on
        self.skipped: list[Symbol] = []
        self.notes: list[str] = []
        self._repaired: list[Clause] = []
        self._read_sets: list[Clause] = []  # those that took up the previous clause's parties

    def antecedent(self, clause: Clause) -> Meaning | None:
        """The names of the nearest earlier clause that has any, or else of a later one."""
        place = next(i for i, other in enumerate(self.clauses) if other is clause)
        others = [c for c in (*self.clauses[:place][::-1], *self.clauses[place + 1 :]) if not c[0].has("except")]
        named = [[n for n in other.of("name") if n.mention and not n.has("weak")] for other in others]
        loaded = [[n for n in names if n.mention and (n.mention.entities or n.mention.listed)] for names in named]
        weak = [[n for n in other.of("name") if n.mention] for other in others]
        if clause.has("pair", "both", "shared"):
            loaded = [[name for names in named[::-1] for name in names]]
        return together(next((names for names in (*loaded, *named, *weak) if names), []))

    def prepare(self, clause: Clause, prior: Parties | None = None) -> None:
        """Give a pronoun its party, and apply the repairs."""
        if any(clause is done for done in self._repaired):
            return
        self._repaired.append(clause)
        self._resolve_pronoun(clause, prior)
        for repair in REPAIRS:
            repair(clause)

    def _resolve_pronoun(self, clause: Clause, prior: Parties | None) -> None:
        own, other = clause.of("name"), self.antecedent(clause)
        for mark in clause.tagged("it") or ([] if own else clause.tagged("both", "either")):
            relation = next(iter(clause.relations), None)
            turns = (
                relation is not None
                and isinstance(prior, Hop)
                and (relation.relation != prior.step.relation or clause.has("again") or self._asked_before(clause))
            )
            if prior and (mark.has("those") or (mark.has("plural") and not mark.has("pair") and turns)):
                self._read_sets.append(clause)
                return self._name(clause, mark, prior)
            reported = any(symbol.has("say") for symbol in clause.before(mark)[-1:])
            bound = bool(own) and (
                reported
                or own[0].start < mark.start
                and mark.has("owner")
                or (mark.has("owner") and not _owns_role(clause, mark))
            )
            new = other is not None and not {n.meaning for n in own} & set(getattr(other, "members", (other,)))
            if other and new and not bound:
                op = "all" if mark.has("both") else "any" if mark.has("either") else None
                return self._name(clause, mark, replace(other, op=op) if op and isinstance(other, Group) else other)
        return None

    def _asked_before(self, clause: Clause) -> bool:
        place = next(i for i, other in enumerate(self.clauses) if other is clause)
        return any(
            other.relations and (is_question(other) or other.has("get", "from")) for other in self.clauses[:place]
        )

    @staticmethod
    def _name(clause: Clause, mark: Symbol, meaning: Meaning) -> None:
        if mark.has("owner"):
            clause.insert(
                clause.index(mark) + 1, Symbol("mark", frozenset({"poss"}), None, mark.end, mark.end, ("'s",))
            )
        mark.become("name")
        mark.meaning = meaning

    def read(self) -> Parties | None:
        """The parties that the question asks for."""
        result: Parties | None = None
        previous: Clause | None = None
        for clause in self.clauses:
            late = any(self.main is used for used in self.used)
            if clause[0].has("except") and clause is not self.main:
                continue
            wanted = clause is self.main or is_question(clause) or (not late and not clause[0].has("aside"))
            self.prepare(clause, result)
            if not (wanted and clause.relations):
                continue
            mark = len(self.skipped)
            parties = self._parse(clause)
            if parties is None or (len(self.skipped) > mark and clause is not self.main and not is_question(clause)):
                del self.skipped[mark:]
                continue
            result = self._joined(result, previous, parties, clause) if result and previous else parties
            self.used.append(clause)
            previous = clause
        return self._without_exceptions(result) if result and any(self.main is used for used in self.used) else None

    def _joined(self, prior: Parties, previous: Clause, parties: Parties, clause: Clause) -> Parties:
        if any(clause is other for other in self._read_sets):
            return parties
        if clause[0].has("restate"):
            return parties if depth(parties) > depth(prior) else prior
        asked = is_question(previous)
        wh = next((s for s in clause if s.has("wh", "any")), None)
        following = next(iter(clause.after(wh)), None) if wh else None
        bare = (
            wh
            and not wh.has("who")
            and following
            and not following.has("generic", "else")
            and following.category != "role"
        )
        narrows = (
            clause.has("also") or (bare and wh and wh.has("which", "count", "any")) or previous[0].has("of", "from")
        )
        both = combine("all", [prior, parties])
        if isinstance(both, Hop) or (
            narrows and (asked or is_fragment(previous)) and kind_of(prior) == kind_of(parties)
        ):
            return both
        if asked and not any(part == prior for part in walk(parties)):
            return combine("any", [prior, parties])
        self.used.clear()
        return parties

    def _without_exceptions(self, result: Parties) -> Parties:
        for clause in self.clauses:
            if clause[0].has("except") and clause is not self.main:
                self.prepare(clause)
                rest = Clause(clause[1:])
                names = together(rest.of("name"))
                if parties := self._parse(rest, clause) if rest.relations else names and settled(names):
                    result = Combined(op="except", parts=(result, parties))
                    self.used.append(clause)
        return result

    def _parse(self, clause: Clause, whole: Clause | None = None) -> Parties | None:
        names = [name for name in clause.of("name") if name.meaning]
        subject = _subject(names) if names else self.antecedent(whole or clause)
        self._direct_dependence(clause, subject)
        modifiers.attach(clause, self.question)
        phrase = parse(clause, subject)
        if not phrase or not phrase.meaning:
            return None
        self.skipped += phrase.skipped
        each = clause.has("shared", "both") and not clause.has("either")
        parties = settled(phrase.meaning, each)
        if clause.has("tier"):
            parties = modifiers.tiered(parties, clause)
        if (
            isinstance(parties, Hop)
            and parties.step.relation == R.DIRECTORS
            and (clause.has("outside") or _other_boards(clause))
        ):
            parties = modifiers.shared(parties, clause) if not clause.has("shared") else parties
        return parties

    def _direct_dependence(self, clause: Clause, subject: Meaning | None) -> None:
        """One can depend on a supplier or on a customer. The question's words decide, or else what filers say."""
        for verb in clause.tagged("depend"):
            role, target = clause.previous(verb), clause.following(verb)
            cues = Clause(symbol for other in self.clauses for symbol in other)
            party = target.meaning if target else None if clause.of("name") else subject
            if (
                role
                and role.category == "role"
                and not clause.previous(role)
                and role.relation in (R.SUPPLIERS, R.CUSTOMERS)
                and not role.has("loose")
            ):
                sells = role.relation == R.SUPPLIERS
            elif clause.has("revenue", "share") or cues.has("demand") or "read" in verb.words[0]:
                sells = not cues.has("outage")
            elif cues.has("outage", "goods", "work") or not isinstance(party, Named) or not party.id:
                sells = False
            else:
                sells = self.is_customer(party.id)
                other = MEANINGS[R.CUSTOMERS if sells else R.SUPPLIERS].plural
                self.notes.append(f"Dependence can run either way: for the other, ask for the {other} of {party.name}.")
            verb.way = Way.to(R.SUPPLIERS if sells else R.CUSTOMERS)
            if (
                not target
                and role
                and role.category == "name"
                and not clause.has("aux", "be", "poss")
                and verb.has("exposed")
            ):
                verb.way = verb.way.inverse()  # "Acme exposure" is exposure to Acme


def _other_boards(clause: Clause) -> bool:
    return clause.has("board") and any(
        mark.has("else") for role in clause.tagged("board") for mark in clause.left_gap(role)
    )


def _owns_role(clause: Clause, mark: Symbol) -> bool:
    following = clause.following(mark)
    return (
        following is not None
        and following.category == "role"
        and not clause.left_gap(following).has("as", "goods", "through")
    )


def _subject(names: list[Symbol]) -> Meaning | None:
    """The company that a clause is about: its first name, or the origin of its first set."""
    meaning = next((n.meaning for n in names if n.meaning and kind_of(n.meaning) == "Company"), names[0].meaning)
    return meaning if meaning is None or is_name(meaning) else next(iter(anchors(settled(meaning))), None)

"""Reads the clauses of a relationship question together: who "it" is, and how one clause bears on the next."""

from collections.abc import Callable
from dataclasses import replace

from filingraph.kg.model import Kind
from filingraph.retrieval.language import modifiers
from filingraph.retrieval.language.clauses import is_fragment, is_question
from filingraph.retrieval.language.grammar import parse
from filingraph.retrieval.language.meaning import Group, Meaning, Way, combine, is_name, kind_of, settled
from filingraph.retrieval.language.repairs import repair
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.plan import Combined, Hop, Named, Parties, anchors, depth, walk
from filingraph.retrieval.plan import Relation as R


def together(names: list[Symbol]) -> Meaning | None:
    meanings = list(dict.fromkeys(name.meaning for name in names if name.meaning))
    return Group("and", tuple(meanings)) if len(meanings) > 1 else next(iter(meanings), None)


class Discourse:
    """`is_customer` says of an entity id whether filers mostly name it as their customer."""

    def __init__(self, question: str, clauses: list[Clause], main: Clause, is_customer: Callable[[str], bool]) -> None:
        self.question, self.clauses, self.main, self.is_customer = question, clauses, main, is_customer
        self.used: list[Clause] = []  # the clauses that the result rests on
        self.skipped: list[Symbol] = []
        self.notes: list[str] = []

    def antecedent(self, clause: Clause) -> Meaning | None:
        """The names of the nearest earlier clause that has any, or else of a later one. Real companies come first."""
        place = self.clauses.index(clause)
        others = [c for c in (*self.clauses[:place][::-1], *self.clauses[place + 1 :]) if not c[0].has("except")]
        if clause.has("owner") and not any(other.of("name") for other in (clause, *others)):
            others = self.clauses[:place]  # "Apart from Acme, where do its directors serve?"
        named = [[name for name in other.of("name") if name.mention] for other in others]
        real = [[name for name in names if _is_real(name)] for names in named]
        if clause.has("pair", "both", "shared"):
            real = [[name for names in real[::-1] for name in names]]
        return together(next(filter(None, (*real, *named)), []))

    def read(self) -> Parties | None:
        """The parties that the question asks for."""
        result: Parties | None = None
        exceptions = [clause for clause in self.clauses if clause[0].has("except") and clause is not self.main]
        for clause in (clause for clause in self.clauses if clause not in exceptions):
            if result and clause is not self.main and not clause.content and clause.has("say"):
                continue  # "I need Acme's rivals. Who does it name?"
            asks = clause is self.main or is_question(clause)
            each = result if result and self._is_for_each(clause, result) else None
            continues = each is not None or self._resolve_pronoun(clause, result)
            repair(clause)
            leads_in = self.main not in self.used and (not clause[0].has("aside") or self._is_pointed_at(clause))
            if not clause.relations or not (asks or leads_in):
                continue
            parties, skipped = self._parse(clause, clause, each)
            if parties and (asks or not skipped):
                result = self._joined(result, parties, clause) if result and not continues else parties
                self.used.append(clause)
                self.skipped += skipped
        if not result or self.main not in self.used:
            return None
        sides = [clause for clause in self.clauses if clause not in self.used and clause.has("back", "one_sided")]
        if sides and isinstance(result, Hop) and result.step.relation == R.COMPETITORS:
            self.used += sides  # each row says which side names the other
            result = modifiers.restricted(result, named_by=None)
        for clause in exceptions:
            result = self._without(result, clause)
        return result

    def _is_pointed_at(self, aside: Clause) -> bool:
        """ "If Acme dropped its suppliers, who competes with them?"."""
        return self.main.has("plural") and any(
            role.plural and aside.left_gap(role).has("owner", "poss") for role in aside.of("role")
        )

    def _is_for_each(self, clause: Clause, prior: Parties) -> bool:
        """ "For Acme's suppliers, who are the rivals?" asks about the suppliers' rivals."""
        last = self.used[-1]
        other = isinstance(prior, Hop) and prior.step.relation not in [symbol.relation for symbol in clause.relations]
        opened = last[0].has("for") and not last.has("unknown")
        return opened and other and bool(clause.relations) and not clause.of("name") and not clause.has("it")

    def _resolve_pronoun(self, clause: Clause, prior: Parties | None) -> bool:
        """Give the first free pronoun its party. True if that is the set that the last clause described."""
        own, other = clause.of("name"), self.antecedent(clause)
        for mark in clause.tagged("it") or ([] if own else clause.tagged("both", "either")):
            if prior and self._means_set(clause, mark, prior):
                repeated_role = clause.after(mark)[0] if mark.has("those") and clause.after(mark) else mark
                if repeated_role.category == "role":  # "those suppliers"
                    repeated_role.drop("generic")
                _name(clause, mark, prior)
                return True
            repeated = {name.meaning for name in own} & set(getattr(other, "members", (other,)))
            if other and not repeated and not (own and _is_bound(clause, mark)):
                if isinstance(other, Group) and mark.has("both", "either"):
                    other = replace(other, op="all" if mark.has("both") else "any")
                _name(clause, mark, other)
                break
        return False

    def _means_set(self, clause: Clause, mark: Symbol, prior: Parties) -> bool:
        """ "They" may be the company or its suppliers: the latter where those were asked for or pointed at."""
        if mark.has("those") or not mark.has("plural") or mark.has("pair"):
            return mark.has("those")
        last = self.used[-1]
        if last.has("wh") or last[0].has("get", "from") or (last.has("generic", "kind") and last.of("verb")):
            return True
        listed = any(role.plural and not role.has("mass", "soft") for role in last.of("role"))
        same = isinstance(prior, Hop) and [symbol.relation for symbol in clause.relations] == [prior.step.relation]
        headed = all(symbol.category != "mark" or symbol.has("poss", "stop") for symbol in last)  # "Acme's vendors:"
        return kind_of(prior) == Kind.PERSON or (listed and (not same or clause.has("again") or headed))

    def _joined(self, prior: Parties, parties: Parties, clause: Clause) -> Parties:
        previous = self.used[-1]
        if clause[0].has("restate"):
            return parties if depth(parties) > depth(prior) else prior
        both = combine("all", [prior, parties])
        narrows = clause.has("also") or previous[0].has("of", "from") or _asks_which(clause)
        offered = is_question(previous) or is_fragment(previous) or previous[0].has("of")
        if isinstance(both, Hop) or (narrows and kind_of(prior) == kind_of(parties) and offered):
            return parties if isinstance(parties, Combined) and previous.has("frenemy") else both
        if is_question(previous) and prior not in walk(parties):
            return combine("any", [prior, parties])
        self.used.clear()
        return parties

    def _without(self, result: Parties, clause: Clause) -> Parties:
        self._resolve_pronoun(clause, None)
        repair(clause)
        rest = Clause(clause[1:])
        names = together(rest.of("name"))
        parties, skipped = self._parse(rest, clause) if rest.relations else (names and settled(names), ())
        if not parties:
            return result
        self.used.append(clause)
        self.skipped += skipped
        return Combined(op="except", parts=(result, parties))

    def _parse(
        self, clause: Clause, whole: Clause, subject: Meaning | None = None
    ) -> tuple[Parties | None, tuple[Symbol, ...]]:
        names = clause.of("name")
        subject = subject or (_subject(names) if names else self.antecedent(whole))
        for verb in clause.tagged("depend"):
            self._direct(clause, verb, subject)
        modifiers.attach(clause, self.question)
        phrase = parse(clause, subject)
        if not phrase or not phrase.meaning:
            return None, ()
        parties = settled(phrase.meaning, clause.wants_each)
        if clause.has("tier"):
            parties = modifiers.tiered(parties, clause)
        elsewhere = clause.has("outside") or any(clause.left_gap(role).has("else") for role in clause.tagged("board"))
        elsewhere |= clause.has("interlock") and clause.has("else", "generic")
        elsewhere = (elsewhere and not clause.has("shared")) or _asks_for_companies(clause)
        if elsewhere and isinstance(parties, Hop) and parties.step.relation == R.DIRECTORS:
            parties = modifiers.shared(parties)
        elif isinstance(parties, Hop) and parties.step.relation == R.BOARDS and clause.has("outside", "else"):
            parties = modifiers.outside(parties, clause)
        return parties, phrase.skipped

    def _direct(self, clause: Clause, verb: Symbol, subject: Meaning | None) -> None:
        """One can depend on a supplier or on a customer. The question's words decide, or else what filers say."""
        previous, target = clause.previous(verb), clause.following(verb)
        cues = Clause(symbol for other in self.clauses for symbol in other)
        party = target.meaning if target else None if clause.of("name") else subject
        first = clause.content[0]
        fronted = first.relation in (R.SUPPLIERS, R.CUSTOMERS) and first.category == "role" and not first.has("loose")
        if fronted and previous is first:
            sells = first.relation == R.SUPPLIERS
        elif fronted and not target and clause.right_gap(first).has("aux"):  # "Which customers does Acme lean on?"
            sells = first.relation == R.CUSTOMERS
        elif not target and clause.before(verb).has("outlet"):
            sells = True
        elif clause.has("revenue", "share") or cues.has("demand") or verb.words[0].startswith("read"):
            sells = not cues.has("outage")
        elif cues.has("outage", "goods") or not isinstance(party, Named) or not party.id:
            sells = False
        else:
            sells = self.is_customer(party.id)
            other = "customers" if sells else "suppliers"
            self.notes.append(f"Dependence can run either way: for the other, ask for the {other} of {party.name}.")
        verb.way = Way.to(R.SUPPLIERS if sells else R.CUSTOMERS)
        verb.tags |= {"dependence"}
        owned = clause.has("poss") or (
            clause.has("aux", "be") and not (verb.words == ("exposure",) and not clause.left_gap(verb))
        )
        compound = previous is not None and self.question[previous.end : verb.start] == "-"  # "Acme-dependent"
        compound |= verb.has("exposed") and clause.right_gap(verb).has("wh") and not clause.right_gap(verb).has("to")
        if not target and previous and previous.is_name and (compound or (verb.has("exposed") and not owned)):
            verb.way = verb.way.inverse()  # "Acme exposure" is exposure to Acme


def _is_real(name: Symbol) -> bool:
    return bool(name.mention and (name.mention.entities or name.mention.listed)) and not name.has("weak")


def _name(clause: Clause, mark: Symbol, meaning: Meaning) -> None:
    if mark.has("owner"):
        clause.insert(clause.index(mark) + 1, Symbol.implied(mark, "poss"))
    mark.become("name")
    mark.meaning = meaning


def _is_bound(clause: Clause, pronoun: Symbol) -> bool:
    """Whether it means someone in its own clause: "says it competes", "gets its wafers", "Acme … its rivals"."""
    before, following = clause.before(pronoun), clause.following(pronoun)
    if not pronoun.has("owner"):
        return Clause(before[-1:]).has("say")
    owns_role = (
        following and following.category == "role" and not clause.left_gap(following).has("as", "goods", "through")
    )
    return bool(before.of("name")) or not owns_role


def _asks_for_companies(clause: Clause) -> bool:
    """ "Which companies…", to which people are no answer."""
    opening = clause.left_gap(clause.content[0])
    companies = any(mark.words[0] in ("companies", "firms") for mark in opening.tagged("generic"))
    return opening.has("where") or (opening.has("wh") and companies)


def _asks_which(clause: Clause) -> bool:
    """ "Which sell to Zenith?" picks from a set that was just given. "Which companies…" starts afresh."""
    wh = next(iter(clause.tagged("which", "count", "any")), None)
    following = clause.after(wh)[:1] if wh else []
    return any(not symbol.has("generic", "else") and symbol.category != "role" for symbol in following)


def _subject(names: list[Symbol]) -> Meaning | None:
    """The company that a clause is about: its first name, or the origin of its first set."""
    meanings = [name.meaning for name in names if name.meaning]
    meaning = next((meaning for meaning in meanings if kind_of(meaning) == Kind.COMPANY), meanings[0])
    return meaning if is_name(meaning) else next(iter(anchors(settled(meaning))), None)

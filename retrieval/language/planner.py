"""Decides what kind of question was asked and, for a relationship question, builds its plan."""

from datetime import date

from pydantic import ValidationError

from filingraph.kg.model import Kind
from filingraph.retrieval.language import intents, modifiers
from filingraph.retrieval.language.clauses import asking, is_question, split
from filingraph.retrieval.language.discourse import Discourse
from filingraph.retrieval.language.english import English
from filingraph.retrieval.language.grammar import MAX_CONTENT
from filingraph.retrieval.language.meaning import Way
from filingraph.retrieval.language.scanner import as_name, scan
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.names import Names
from filingraph.retrieval.plan import MAX_HOPS, Combined, Hop, Named, Parties, Period, Plan, Relation, anchors, walk
from filingraph.retrieval.reading import describe
from filingraph.retrieval.relations import MEANINGS, TRADE
from filingraph.retrieval.results import Mention, Understanding

_PAST = frozenset({"did", "was", "were", "then"})
_CONDITIONS = ("period", "form", "share", "limit", "at_least", "tier")
_REQUESTS = (
    "new",
    "dropped",
    "former",
    "ever",
    "top",
    "rank",
    "most",
    "count",
    "shared",
    "both",
    "direct",
    "not",
    "one_sided",
)


def understand(question: str, as_of: date | None, names: Names, english: English) -> Understanding:
    return _Planner(question, as_of, names, scan(question, names, english.is_ordinary), english).understand()


class _Planner:
    def __init__(self, question: str, as_of: date | None, names: Names, row: Clause, english: English) -> None:
        self.question, self.names, self.row, self.english = question, names, row, english
        days = [day for day in (as_of, *(mark.value for mark in row.tagged("as_of"))) if day]
        self.found = Understanding(
            question=question,
            kind="other",
            periods=list(dict.fromkeys(mark.value for mark in row.tagged("period"))),
            forms=list(dict.fromkeys(mark.value for mark in row.tagged("form"))),
            as_of=min(days, default=None),
        )
        self.loose: list[str] = []

    def text(self, *symbols: Symbol) -> str:
        return self.question[symbols[0].start : symbols[-1].end].strip(" ,:;.")

    def understand(self) -> Understanding:
        found = self.found
        self._portfolio()
        clauses = split(self.row)
        if clauses:
            self._read(clauses, asking(clauses))
        named = [symbol for symbol in self.row if symbol.mention and not symbol.has("dropped_name")]
        found.mentions = [symbol.mention for symbol in named if symbol.mention]
        if found.kind != "relationship" and found.companies:  # a capital letter alone does not make a company
            found.mentions = [
                m
                for m in found.mentions
                if m.entities or self.question[m.end : m.end + 1] in "'’" or (m.listed and not m.text.isupper())
            ]
        return found

    def _portfolio(self) -> None:
        for mark in self.row.tagged("mine"):
            named = [name for name in self.row.of("name") if getattr(name.meaning, "kind", None) == Kind.PORTFOLIO]
            if (portfolios := self.names.catalogue.portfolios()) and not named:
                mark.mention = Mention(text=self.text(mark), start=mark.start, end=mark.end, entities=portfolios)
                as_name(mark)
            else:
                mark.become("mark", None, "generic", *([] if named else ["no_portfolio"]))

    def _read(self, clauses: list[Clause], main: Clause) -> None:
        found = self.found
        if not main.relations and not intents.has_own_subject(main):
            main = self._borrowing(clauses, main)
        if kind := intents.other_kind(main):
            found.kind = kind
            return
        talk = Discourse(self.question, clauses, main, self.names.catalogue.is_mostly_a_customer)
        self._gather(clauses, main)
        if len(main.content) > MAX_CONTENT:
            return self._refuse("not_understood", [f"more than {MAX_CONTENT} names and relationships in one sentence"])
        others = [clause for clause in clauses if clause is not main]
        try:
            plan = intents.command(main, talk, others)
            if not plan:
                intents.imply_relation(main)
                self._guess(main)
                plan = self._listing(talk, main)
        except ValidationError:
            return self._refuse("not_understood", [f"a chain of more than {MAX_HOPS} hops"])
        if plan and not intents.strays(main, self.loose):
            self._accept(plan, talk, clauses)
        return None

    def _borrowing(self, clauses: list[Clause], main: Clause) -> Clause:
        """ "Acme's customers: who is over 10%?" asks about the relation of another clause."""
        lender = next((c for c in reversed(clauses) if c.relations and not c[0].has("aside", "except")), None)
        if lender is None or main.has("unknown") and main.of("name"):
            return main
        lender.extend(
            s
            for s in main
            if s.category == "mark" and not s.has("wh", "be", "aux", "it", "stop", "say") or s.has("count")
        )
        if main.of("name"):
            lender.extend(main.of("name"))
            lender.sort(key=lambda symbol: symbol.start)
        clauses[:] = [clause for clause in clauses if clause is not main]
        return lender

    def _gather(self, clauses: list[Clause], main: Clause) -> None:
        """Conditions in other clauses count where those are part of the request, and not where they tell a story."""
        past = any(symbol.words[-1] in _PAST for symbol in main)
        for clause in clauses:
            if clause is main or (clause.relations and is_question(clause)) or clause[0].has("except"):
                continue
            chat = clause.has("unknown", "metric", "outage", "demand") or any(
                s.words[0] in ("my", "our") for s in clause
            )
            for mark in clause.tagged(*_CONDITIONS, *_REQUESTS):
                dated = mark.has("period", "form") and (
                    past or clause.has("form") or mark.words[0].startswith(("fy", "fiscal"))
                )
                sized = mark.has("share") and clause.has("revenue") and not clause.has("metric")
                request = not chat and (
                    mark.has(*_CONDITIONS, "shared")
                    or clause[0].start > main[0].start
                    or clause.has("compare")
                    or not clause.of("name")
                )
                asked_for = (
                    not mark.has("not", "new", "former", "both", "most", "top", "dropped")
                    or not clause.has("be", "aux", "filler")
                    or clause[0].start > main[0].start
                    and not clause.has("be", "aux")
                )
                if dated or sized or (request and asked_for and not (clause.relations and mark.has("share"))):
                    main.append(mark)
                    clause.remove(mark) if len(clause) > 1 else None

    def _guess(self, main: Clause) -> None:
        """Only where the clause lacks a relation: it has none, or more names than its relations can take."""
        unknown = [mark for mark in main.tagged("unknown") if not mark.has("number", "topic")]
        lonely = [
            m
            for m in unknown
            if main.relations
            and (n := main.following(m))
            and n.category == "name"
            and main.previous(m) in main.of("role")
            and not main.right_gap(m).has("of", "aux")
        ]
        for mark in lonely or ([] if main.relations else unknown):
            previous, after = main.previous(mark), main.after(mark)
            noun = (
                main.left_gap(mark).has("poss", "the")
                or bool(after and after[0].has("of"))
                or not main.has("wh", "generic", "aux")
            )
            if not noun and not main.has("who", "which", "generic", "aux"):
                continue
            particles = [s for s in after[:1] if s.has("with", "to", "from", "for", "on", "particle")]
            phrase = self.text(mark, *particles)
            if relation := self.english.relation(phrase.lower(), noun and (previous is not None or bool(after))):
                mark.become("role" if noun else "verb", Way.to(relation))
                sense = MEANINGS[relation].plural if noun else f"is a {MEANINGS[relation].singular} of"
                self.found.notes.append(f"“{phrase}” was read as “{sense}”.")
                return

    def _listing(self, talk: Discourse, main: Clause) -> Plan | None:
        parties = talk.read()
        if parties is None:
            return None
        self.found.notes += talk.notes
        asked = Clause(symbol for clause in talk.used for symbol in clause)
        if plan := intents.exposure(parties, main):
            return plan
        mutual = intents.between_two(parties, main)
        parties = mutual or modifiers.turned_round(parties)
        if main.has("one_sided") or (main.has("back") and isinstance(parties, Hop)) or _mutual_with_one(parties, main):
            parties = modifiers.one_sided(parties, mutual=not main.has("one_sided", "not"))
        elif main.has("shared") and not main.has("peers", "period"):
            parties = modifiers.shared(parties, main)
        parties = self._conditioned(parties, main)
        order = "links" if main.has("most", "overboarded") and not _from_names(parties) else None
        trade = any(isinstance(part, Hop) and part.step.relation in TRADE for part in walk(parties))
        if not order and trade and (main.has("top", "rank", "concentration") or main.has("most")):
            order = "share"
        whether = mutual or (
            isinstance(parties, Combined) and parties.op == "all" and isinstance(parties.parts[0], Named)
        )
        self._account(asked, talk, parties)
        return Plan(
            intent="count" if main.has("count") else "whether" if whether else "list",
            parties=parties,
            order=order,  # type: ignore[arg-type]
            limit=_limit(main, order),
        )

    def _conditioned(self, parties: Parties, main: Clause) -> Parties:
        numbers = (
            [mark.value for mark in main.tagged("at_least")]
            + [4] * main.has("overboarded")
            + [2] * main.has("elsewhere")
        )
        if numbers and (several := modifiers.at_least(parties, numbers[0])):
            parties = several
        elif numbers:
            self.found.unplaced += [self.text(mark) for mark in main.tagged("at_least")]
        if forms := list(dict.fromkeys(mark.value for mark in main.tagged("form"))):
            parts = tuple(modifiers.restricted(parties, form=form) for form in forms)
            parties = Combined(op="any", parts=parts) if len(parts) > 1 else parts[0]
        if main.has("according") and _from_names(parties):
            parties = modifiers.restricted(parties, named_by="start")
        if main.has("ever") and not main.has("period"):
            parties = modifiers.restricted(parties, period=Period())
        return modifiers.dated(parties, main)

    def _account(self, asked: Clause, talk: Discourse, parties: Parties) -> None:
        """Every word that the plan does not reflect is either reported or stops the answer."""
        subtracts = any(isinstance(part, Combined) and part.op == "except" for part in walk(parties))
        for symbol in asked:
            predicate = any(
                mark.has("be", "have", "with", "that", "most", "top", "by") for mark in asked.before(symbol)[-3:]
            )
            if symbol in talk.skipped:
                (self.loose if symbol.has("weak") else self.found.unplaced).append(self.text(symbol))
            elif symbol.has("placed") or symbol.category != "mark":
                continue
            elif symbol.has("not") and not subtracts and not asked.has("tier"):
                self.found.unplaced.append(self.text(symbol, *asked.after(symbol)[:1]))
            elif symbol.has("share", "condition", "place", "unknown_relation", "number") or (
                symbol.has("metric") and predicate
            ):
                self.found.unplaced.append(self.text(symbol))
            elif symbol.has("unknown", "metric", "risk", "topic"):
                self.loose.append(self.text(symbol))
        screen = any(
            isinstance(p, Hop) and (p.at_least > 1 or p.step.min_share or p.step.deal or p.step.title)
            for p in walk(parties)
        )
        if not anchors(parties) and not (screen or asked.has("most", "any", "concentration", "anyone")):
            self.found.unplaced.append("which company is meant")

    def _accept(self, plan: Plan, talk: Discourse, clauses: list[Clause]) -> None:
        found = self.found
        found.kind = "relationship"
        named = {*(anchors(plan.parties) if plan.parties else ()), *plan.subjects, *filter(None, [plan.portfolio])}
        mentions = [
            s.mention
            for s in self.row
            if s.mention and s.category == "name" and (s.meaning in named or s in talk.skipped)
        ]
        found.unplaced += [self.text(mark) for mark in self.row.tagged("as_of") if not mark.value]
        found.plan = Plan.model_validate(plan.model_dump(serialize_as_any=False) | {"as_of": found.as_of})
        found.reading = describe(found.plan)
        if any(not mention.entities for mention in mentions):
            return self._refuse("not_loaded")
        if any(len(mention.entities) > 1 for mention in mentions):
            return self._refuse("ambiguous")
        if found.unplaced:
            return self._refuse("not_understood")
        found.notes += [f"“{m.text}” was read as {m.entities[0].name}." for m in mentions if m.corrected]
        if self.loose:
            found.notes.insert(0, f"Not applied, for want of a place in the plan: {_quoted(self.loose)}.")
        if any(clause.has("no_portfolio") for clause in talk.used):
            found.notes.insert(
                0, "No portfolio is loaded, so the answer covers every company. `ingest` takes a holdings file."
            )
        unused = [c for c in clauses if c is not talk.main and not any(c is used for used in talk.used)]
        telling = [
            c
            for c in unused
            if c.relations
            or c.has(*_CONDITIONS, "place", "condition", "not", "except")
            or is_question(c)
            and c.has("unknown", "metric", "passage")
            or any(n.meaning not in named for n in c.of("name"))
        ]
        if telling:
            found.notes.append(f"Taken as background, and not applied: {_quoted([self.text(*c) for c in telling])}.")
        return None

    def _refuse(self, problem: str, unplaced: list[str] | None = None) -> None:
        found = self.found
        found.kind, found.plan = "relationship", None
        found.problem = problem  # type: ignore[assignment]
        found.unplaced += unplaced or []


def _quoted(texts: list[str]) -> str:
    return ", ".join(f"“{text}”" for text in dict.fromkeys(texts))


def _from_names(parties: Parties) -> bool:
    return all(isinstance(part.start, Named) for part in walk(parties) if isinstance(part, Hop))


def _mutual_with_one(parties: Parties, main: Clause) -> bool:
    rivals = (
        isinstance(parties, Hop) and isinstance(parties.start, Named) and parties.step.relation == Relation.COMPETITORS
    )
    return rivals and any(mark.words[0].startswith("mutual") for mark in main.tagged("shared"))


def _limit(main: Clause, order: str | None) -> int | None:
    if limits := main.tagged("limit"):
        return int(limits[0].value)
    role = next((main.following(mark) for mark in main.tagged("top")), None)
    return (
        1
        if order == "share" and role and role.category == "role" and not role.plural and not main.has("article")
        else None
    )

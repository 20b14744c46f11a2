"""The words of a question that its plan does not reflect. Each either stops the answer or is reported with it."""

from filingraph.retrieval.language.clauses import CONDITIONS, is_question
from filingraph.retrieval.language.discourse import Discourse
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.plan import Combined, Hop, Plan, anchors, walk

_LIMITING = ("share", "at_least", "condition", "place", "unknown_relation", "number")


class Leftovers:
    def __init__(self, talk: Discourse, plan: Plan) -> None:
        self._talk = talk
        self._parts = list(walk(plan.parties)) if plan.parties else []
        self._named = {*(anchors(plan.parties) if plan.parties else ()), *plan.subjects, plan.portfolio}
        self.unplaced: list[str] = []  # leaving these out would change the question
        self.loose: list[str] = []
        symbols = Clause(symbol for clause in talk.clauses for symbol in clause)
        self.mentions = [
            name.mention
            for name in symbols.of("name")
            if name.mention and (name.meaning in self._named or (name in talk.skipped and not name.has("weak")))
        ]
        for clause in talk.used or [talk.main]:
            for symbol in clause:
                self._account(clause, symbol)
        self.unplaced += [self._text(mark) for mark in symbols.tagged("as_of") if not mark.value]
        if plan.parties and not anchors(plan.parties) and not self._is_a_screen():
            self.unplaced.append("which company is meant")

    def _text(self, *symbols: Symbol) -> str:
        return self._talk.question[min(s.start for s in symbols) : max(s.end for s in symbols)].strip(" ,:;.?")

    def _account(self, clause: Clause, symbol: Symbol) -> None:
        if symbol in self._talk.skipped:
            (self.loose if symbol.has("weak") else self.unplaced).append(self._text(symbol))
        if symbol.has("placed") or symbol.category != "mark":
            return
        subtracts = any(isinstance(part, Combined) and part.op == "except" for part in self._parts)
        predicate = Clause(clause.before(symbol)[-3:]).has("be", "have", "with", "that", "most", "top", "by")
        predicate &= not Clause(clause.before(symbol)[-1:]).has("on", "for")  # "competes on price"
        if symbol.has("not", "except") and not subtracts and not clause.has("tier"):
            self.unplaced.append(self._text(symbol, *clause.after(symbol)[:1]))
        elif (
            symbol.has(*_LIMITING)
            or (symbol.has("metric") and predicate)
            or _is_the_predicate(clause, symbol)
            or _is_the_verb(clause, symbol)
        ):
            self.unplaced.append(self._text(symbol))
        elif symbol.has("unknown", "metric", "topic", "limit") or (
            symbol.has("risk", "period", "form") and not self._takes(symbol)
        ):
            self.loose.append(self._text(symbol))

    def _takes(self, symbol: Symbol) -> bool:
        """Lists take periods and forms, and comparisons take risks too."""
        compares = not self._parts and self._talk.main.has("change", "new", "dropped", "compare", "versus")
        return compares or (bool(self._parts) and not symbol.has("risk"))

    def _is_a_screen(self) -> bool:
        """A question about every company must say so, by a condition or a word such as "any"."""
        hops = [part for part in self._parts if isinstance(part, Hop)]
        conditioned = any(hop.at_least > 1 or hop.step.min_share or hop.step.deal for hop in hops)
        return conditioned or self._talk.main.has("most", "any", "concentration", "anyone")

    def _is_telling(self, clause: Clause) -> bool:
        """Whether an unused clause holds anything that the reader might take to have been applied."""
        asks_more = is_question(clause) and clause.has("unknown", "metric", "passage")
        other_names = any(name.meaning not in self._named for name in clause.of("name"))
        conditions = clause.has(*CONDITIONS, "place", "condition", "except")
        return bool(clause.relations) or conditions or asks_more or other_names

    def notes(self) -> list[str]:
        talk, notes = self._talk, []
        if self.loose:
            notes.append(f"Not applied, for want of a place in the plan: {_quoted(self.loose)}.")
        if any(clause.has("no_portfolio") for clause in talk.used):
            notes.append("No portfolio is loaded, so this covers every company. `ingest` takes a holdings file.")
        if any(word in ("longs", "shorts") for name in talk.main.of("name") for word in name.words):
            notes.append("Long and short positions are both included.")
        notes += [f"“{m.text}” was read as {m.entities[0].name}." for m in self.mentions if m.corrected]
        unused = [clause for clause in talk.clauses if clause is not talk.main and clause not in talk.used]
        if background := [self._text(*clause) for clause in unused if self._is_telling(clause)]:
            notes.append(f"Taken as background, and not applied: {_quoted(background)}.")
        return notes + talk.notes


def _is_the_predicate(clause: Clause, symbol: Symbol) -> bool:
    """An unknown word that says which of the parties are wanted: "Which of Acme's suppliers are unionised?"."""
    if (
        not symbol.has("unknown")
        or clause.following(symbol)
        or clause.has("form", "say", "appear")
        or not clause.content
    ):
        return False
    gap = clause.left_gap(symbol)
    if not gap and clause.content[-1].category == "role" and not symbol.words[0].endswith(("ed", "ing")):
        return False  # the second half of a noun: "the competitor bucket"
    picks = clause.left_gap(clause.content[0]).has("which", "count") and not clause.of("verb")
    fronted = any(clause.left_gap(name).has("aux") for name in clause.of("name"))
    return (picks and not fronted and not gap.has("in", "for", "on", "of")) or Clause(gap[-1:]).has("that")


def _is_the_verb(clause: Clause, symbol: Symbol) -> bool:
    """An unknown word that says what those asked for do to the rest: "Who inspects Acme's suppliers?"."""
    gap, following = clause.left_gap(symbol), clause.following(symbol)
    opens = gap.has("who") and not gap.has("be", "the", "article") and not clause.previous(symbol)
    governs = (
        following is not None and following.is_name and not clause.right_gap(symbol).has("as", "on", "in", "among")
    )
    return symbol.has("unknown") and opens and governs and clause.has("poss") and not clause.of("verb")


def _quoted(texts: list[str]) -> str:
    return ", ".join(f"“{text}”" for text in dict.fromkeys(texts))

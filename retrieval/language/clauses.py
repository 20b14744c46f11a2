"""Splits a question into clauses, and tells the one that asks from those that set the scene."""

from filingraph.retrieval.language.symbols import Clause, Symbol

CONDITIONS = ("period", "form", "share", "limit", "at_least", "tier")
_REQUESTS = tuple("new dropped former ever top rank most count shared both direct not one_sided".split())


def split(row: Clause) -> list[Clause]:
    """A clause keeps the stop that ends it. What stands in brackets follows the clause that it interrupts."""
    clauses, asides = [Clause()], list[Clause]()
    bracketed = False
    for index, symbol in enumerate(row):
        if symbol.words == ("(",) or (bracketed and symbol.words == (")",)):
            bracketed = symbol.words == ("(",)
            asides += [Clause()] if bracketed else []
            continue
        if bracketed:
            asides[-1].append(symbol)
            continue
        rest = Clause(row[index + 1 :])
        if index and rest and _joins_names(row[index - 1], symbol, rest[0]):
            symbol.drop("and")
        if symbol.has("stop") and _goes_on(clauses[-1], rest):
            continue
        if _opens(clauses[-1], symbol, rest):
            clauses.append(Clause())
        clauses[-1].append(symbol)
        if symbol.has("stop") and not symbol.has("aside", "restate"):
            clauses += [*asides, Clause()]
            asides = []
    return [_trimmed(clause) for clause in (*clauses, *asides) if any(not s.has("stop", "comma") for s in clause)]


def _joins_names(left: Symbol, dash: Symbol, right: Symbol) -> bool:
    """A dash with a name hard against each side."""
    touching = left.end == dash.start and dash.end == right.start
    return dash.words == ("—",) and left.is_name and right.is_name and touching


def _goes_on(clause: Clause, rest: Clause) -> bool:
    """A name, a dash, and what is said of it: "Acme - bought by?"."""
    return len(clause) == 1 and clause[0].is_name and len(rest.content) == 1 and rest[0].category == "verb"


def _opens(clause: Clause, symbol: Symbol, rest: Clause) -> bool:
    if not clause or symbol.has("aside", "restate"):
        return bool(clause)
    last = clause[-1]
    if last.has("comma") and clause[0].has("aside", "except"):
        return not (symbol.category == "name" and clause[0].has("except") and not rest.relations)
    imperative = symbol.has("ask") or (symbol.has("say") and symbol.words[0] in ("list", "name", "identify"))
    if last.has("comma", "and") and (symbol.has("wh") or imperative):
        return not last.has("versus")
    if last.has("comma") and symbol.has("aux", "be", "any", "except"):
        return not is_question(clause) or symbol.has("except")
    if symbol.has("wh") or (symbol.has("ask") and not clause.has("wh")):
        preposition = last.has("to", "for", "from", "with", "of", "by", "on", "at", "in", "generic", "say", "have")
        return not clause.relations and not clause.has("wh") and not preposition and bool(rest.relations)
    return False


def _trimmed(clause: Clause) -> Clause:
    while len(clause) > 1 and clause[-1].has("comma", "and"):
        clause.pop()
    return clause


def is_question(clause: Clause) -> bool:
    """By its words: it has a question word, or begins with a command or a verb."""
    first = next((symbol for symbol in clause if not symbol.has("filler", "and", "stop", "also")), clause[0])
    opening = first.has("aux", "be", "say", "any", "passage", "profile") and first.words[0] not in (
        "say",
        "note",
        "had",
        "been",
    )
    told = (clause[0].words[0] in ("i", "we", "im") or first.words[0].endswith("ing")) and not clause.has("wh")
    return clause.has("wh", "ask") or (opening and not told) or (first.has("generic") and clause.has("question"))


def is_fragment(clause: Clause) -> bool:
    """A bare noun phrase, such as "Acme suppliers" or "among Acme's rivals"."""
    return bool(clause.of("role")) and not clause.has("unknown", "be", "aux", "outage", "demand")


def asking(clauses: list[Clause]) -> Clause:
    """The clause that holds the question: the last of the most question-like."""

    def likeness(clause: Clause) -> float:
        subject = (
            2
            if clause.relations
            else 1.5
            if clause.has("passage", "metric", "risk", "link", "change", "profile")
            else 0
        )
        aside = clause[0].has("aside", "except") * 1.5 + clause[0].has("restate") * 0.5
        return 2.5 * is_question(clause) + clause.has("question") + subject + 0.5 * is_fragment(clause) - aside

    return max(reversed(clauses), key=likeness)


def borrowing(clauses: list[Clause], main: Clause) -> Clause:
    """ "Acme's customers: who is over 10%?" asks about the relation of another clause, which takes its place."""
    lender = next((c for c in reversed(clauses) if c.relations and not c[0].has("aside", "except")), None)
    if lender is None or (main.has("unknown") and main.of("name")):
        return main
    lender.extend(s for s in main if s.has("count") or not s.has("wh", "be", "aux", "it", "stop", "say"))
    if main.of("name"):
        lender.sort(key=lambda symbol: symbol.start)
    clauses.remove(main)
    return lender


def gather(clauses: list[Clause], main: Clause) -> None:
    """Move into the main clause the conditions that other clauses put on it: "In FY2023, …", "… Top five only."."""
    for clause in clauses[:]:
        if clause is main or (clause.relations and is_question(clause)) or clause[0].has("except"):
            continue
        for mark in [mark for mark in clause.tagged(*CONDITIONS, *_REQUESTS) if _bears_on(main, clause, mark)]:
            main.append(mark)
            clause.remove(mark)
        if not clause:
            clauses.remove(clause)


def _bears_on(main: Clause, clause: Clause, mark: Symbol) -> bool:
    """A year or a percentage in a story ("It fell 10%", "my 2025 model") is no condition."""
    if mark.has("tier"):
        return True
    if mark.has("period", "form"):
        past = any(symbol.words[-1] in ("did", "was", "were", "then") for symbol in main)
        if past or clause.has("form") or mark.words[0].startswith(("fy", "fiscal")):
            return True
    if mark.has("share") and (clause.relations or clause.has("revenue")):
        return not clause.relations and not clause.has("metric")
    story = clause.has("unknown", "metric", "outage", "demand") or any(s.words[0] in ("my", "our") for s in clause)
    story |= clause[0].has("aside") and bool(clause.of("name"))
    if story or mark.has(*CONDITIONS, "shared"):
        return not story
    terse = not clause.has("be", "aux") and not (clause.relations and mark.has("not"))
    return terse and (clause[0].start > main[0].start or not clause.has("filler"))

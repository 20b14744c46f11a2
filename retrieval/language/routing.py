"""Tells relationship questions from those for passages, and supplies a relation that a question leaves unsaid."""

from typing import Literal

from filingraph.kg.model import Kind
from filingraph.retrieval.language.clauses import is_question
from filingraph.retrieval.language.english import English
from filingraph.retrieval.language.meaning import Way
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.plan import Relation as R
from filingraph.retrieval.relations import DEALS, MEANINGS, TRADE


def has_own_subject(clause: Clause) -> bool:
    """Whether a clause with no role or verb still says what it is after."""
    subjects = ("passage", "metric", "risk", "link", "profile", "unknown_relation", "work")
    return clause.has(*subjects) and not clause.has("share")


def _seeks_parties(clause: Clause) -> bool:
    which = any(
        clause.relations or not Clause(clause.after(wh)[:1]).has("metric", "unknown") for wh in clause.tagged("which")
    )
    generic = any(not mark.has("any") for mark in clause.tagged("generic")) and not clause.has("the")
    counts = any(not Clause(clause.after(mark)[:1]).has("metric", "unknown") for mark in clause.tagged("count"))
    sources = clause.has("where") and (clause.has("get") or any(s.relation in TRADE for s in clause.of("verb")))
    sources &= not clause.has("revenue", "earning", "make", "sell")
    return which or counts or sources or clause.has("who", "whose") or generic


def _asks_the_graph(clause: Clause, cue: Symbol, firm: list[Symbol]) -> bool:
    """Some questions that begin like one for passages are not: "how is Acme linked to Zenith"."""
    if cue.words[0] == "how":
        changes = clause.has("change", "compare") and not clause.has("metric", "revenue", "unknown", "say")
        return changes or clause.has("depend") or (clause.has("link") and not clause.of("verb"))
    if cue.words[0] == "when":
        return bool(firm) and (clause[0] is not cue or firm[0].relation in DEALS)
    if cue.words[0].startswith(("summar", "should")):
        return bool(firm)
    return cue.words[-1] == "about" and clause.has("generic", "else", "who") and not firm


def other_kind(clause: Clause) -> Literal["theme", "other"] | None:
    """None for what may be a relationship question."""
    firm = [symbol for symbol in clause.relations if not symbol.has("soft")]
    compares = clause.has("change", "compare", "new", "dropped", "concentration")
    if clause.has("risk") and not (clause.has("who") and firm) and not compares:
        return "theme"
    if clause.has("consequence") and not firm and not _seeks_parties(clause) and not clause.has("metric"):
        return "theme"
    shock = clause.has("unknown", "place", "topic", "outage", "demand") and len(clause.of("name")) == 1
    if shock and clause.has("exposed") and clause.has("passage") and not _seeks_parties(clause):
        return "theme"  # "How would a tariff hit Acme?"
    if not all(_asks_the_graph(clause, cue, firm) for cue in clause.tagged("passage")):
        return "other"
    if _seeks_parties(clause):
        gets = clause.has("get") and clause.has("from")
        return "other" if clause.has("metric", "unknown_relation") and not (firm or gets) else None
    between_parties = len(clause.of("name")) > 1 or clause.of("role") or clause.has("share", "concentration")
    a_figure = clause.has("metric") or (
        clause.has("revenue", "earning") and not between_parties and not clause.has("where")
    )
    return "other" if a_figure or (clause.has("unknown_relation") and not firm) else None


def strays(clause: Clause, loose: list[str]) -> bool:
    """Whether so much is left over that the question is about something else, and only touches a relationship."""
    left_over = sum(len(text.split()) for text in loose)
    if _seeks_parties(clause):
        return left_over > 5
    if not is_question(clause) and not clause.of("role") and (len(clause.relations) > 1 or clause.has("place")):
        return True  # keywords, some of which happen to be verbs
    if any(not role.plural and Clause(clause.after(role)[:1]).has("unknown") for role in clause.of("role")):
        return True  # "customer deposits" are no customers
    firm = any(not role.has("soft") for role in clause.of("role")) or len(clause.of("name")) > 1
    firm |= clause.has("wh") and any(verb.relation in DEALS for verb in clause.of("verb"))
    return left_over > (2 if firm else 0)


def imply_relation(clause: Clause) -> None:
    """Where no word names the relation: a share of revenue, a link, someone's turf, or an industry's members."""
    if clause.relations or clause.has("get"):
        return
    name = next(iter(clause.of("name")), None)
    industries = [m for m in clause.tagged("topic") if m.mention and m.mention.entities[0].kind == Kind.INDUSTRY]
    about_one = clause.has("who", "generic") and len(clause.of("name")) <= 1 and not industries
    if sized := clause.tagged("share", "concentration") or (clause.has("link") and clause.tagged("revenue")):
        role = Symbol.implied(sized[0], "mass")
        buys = _is_the_buyer(clause, name) if name else clause.has("rivalry")  # "Who would lose 10% of sales?"
        role.become("role", Way.to(R.SUPPLIERS if buys else R.CUSTOMERS), "mass")
        clause.insert(clause.index(name) if name else 0, role)
    elif (cues := clause.tagged("turf", "versus", "rivalry", "like")) and about_one:
        cues[0].become("role", Way.to(R.COMPETITORS), "mass")
        for mark in clause.tagged("shared"):  # "the same customers"
            mark.drop()
    elif (cues := clause.tagged("outlet")) and name and clause.has("which") and not clause.has("unknown", "say"):
        cues[0].become("role", Way.to(R.CUSTOMERS))
    elif (cues := clause.tagged("purse")) and about_one:
        cues[0].become("role", Way.to(R.OFFICERS, title="CFO"))
    elif (cues := clause.tagged("link", "shared")) and not clause.has("unknown"):
        cues[0].become("role", Way.to(R.COUNTERPARTIES), "mass", *(cues[0].tags & {"shared"}))
    elif industries and not name and (cues := clause.tagged("generic", "who")) and not clause.has("unknown"):
        cues[-1].become("role", Way.to(R.PARTICIPANTS))


def _is_the_buyer(clause: Clause, name: Symbol) -> bool:
    """ "For whom is Acme over 10%?", against "Who is over 10% of Acme's sales?"."""
    before, after = clause.left_gap(name), clause.right_gap(name)
    subject = after.has("share") and (
        before.has("be") or after.has("be") or (after[0].has("share") and (not before or before.has("aux")))
    )
    return not after.has("poss") and (subject or before.has("from", "with", "to", "on"))


def guess_relation(clause: Clause, english: English, question: str) -> str | None:
    """Read one unknown word by its meaning, where the clause lacks a relation. Returns a note that says so."""
    for mark in clause.tagged("unknown"):
        previous, following = clause.previous(mark), clause.following(mark)
        after = Clause(clause.after(mark)[:1])
        has_object = following.is_name if following else clause.right_gap(mark).has("it")
        bridges = previous and previous.category == "role" and has_object and not clause.of("verb")
        if mark.has("number", "topic") or (
            clause.relations and (not bridges or clause.right_gap(mark).has("of", "aux"))
        ):
            continue
        noun = clause.left_gap(mark).has("poss", "the") or after.has("of") or not clause.has("wh", "generic", "aux")
        last = after[0] if not noun and after.has("with", "to", "from", "for", "on", "particle") else mark
        phrase = question[mark.start : last.end]
        seeks = clause.has("who", "which", "generic", "ask") or (noun and len(clause) <= 4)
        if seeks and not clause.has("count", "change") and (relation := english.relation(phrase.lower(), noun)):
            mark.become("role" if noun else "verb", Way.to(relation))
            meaning = MEANINGS[relation]
            return f"“{phrase}” was read as “{meaning.plural if noun else f'is the {meaning.singular} of'}”."
    return None

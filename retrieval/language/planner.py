"""Decides what kind of question was asked and, for a relationship question, builds its plan."""

from datetime import date

from pydantic import ValidationError

from filingraph.kg.model import Kind
from filingraph.retrieval.language import intents, routing
from filingraph.retrieval.language.clauses import asking, borrowing, gather, split
from filingraph.retrieval.language.descriptors import mark_descriptors
from filingraph.retrieval.language.discourse import Discourse
from filingraph.retrieval.language.english import English
from filingraph.retrieval.language.grammar import MAX_CONTENT
from filingraph.retrieval.language.leftovers import Leftovers
from filingraph.retrieval.language.scanner import as_name, scan
from filingraph.retrieval.language.symbols import Clause
from filingraph.retrieval.names import Names
from filingraph.retrieval.plan import MAX_HOPS, MAX_STEPS, Plan
from filingraph.retrieval.reading import describe
from filingraph.retrieval.results import Mention, Understanding


def understand(question: str, as_of: date | None, names: Names, english: English) -> Understanding:
    row = scan(question, names, english.is_ordinary)
    found = Understanding(
        question=question,
        kind="other",
        periods=list(dict.fromkeys(mark.value for mark in row.tagged("period"))),
        forms=list(dict.fromkeys(mark.value for mark in row.tagged("form"))),
        as_of=min(filter(None, (as_of, *(mark.value for mark in row.tagged("as_of")))), default=None),
    )
    _name_portfolio(row, names, question)
    clauses = split(row)
    for clause in clauses:
        mark_descriptors(clause)
    found.mentions = [symbol.mention for symbol in row if symbol.mention]
    if clauses:
        main = asking(clauses)
        if not main.relations and not routing.has_own_subject(main):
            main = borrowing(clauses, main)
        if kind := routing.other_kind(main):
            found.kind = kind
        else:
            gather(clauses, main)
            _plan(found, Discourse(question, clauses, main, names.catalogue.is_mostly_a_customer), english)
    if found.kind != "relationship" and found.companies:
        found.mentions = [mention for mention in found.mentions if _is_a_party(mention, question)]
    return found


def _name_portfolio(row: Clause, names: Names, question: str) -> None:
    """ "My holdings" are the one portfolio that is loaded, unless the question names it too."""
    named = any(getattr(name.meaning, "kind", None) == Kind.PORTFOLIO for name in row)
    for mark in row.tagged("mine"):
        after = row.after(mark)
        if len(after) > 1 and after[0].has("on", "in") and after[1].is_name:  # "my position in Acme"
            mark.drop()
        elif not named and (portfolios := names.catalogue.portfolios()):
            text = question[mark.start : mark.end]
            mark.mention = Mention(text=text, start=mark.start, end=mark.end, entities=portfolios)
            as_name(mark)
        else:
            mark.drop("generic", *([] if named else ["no_portfolio"]))


def _is_a_party(mention: Mention, question: str) -> bool:
    """Questions about figures are full of capitals that name no company: EBITDA, Free Cash Flow."""
    possessive = question[mention.end : mention.end + 1] in ("'", "’")
    return bool(mention.entities or possessive or (mention.listed and not mention.text.isupper()))


def _plan(found: Understanding, talk: Discourse, english: English) -> None:
    """Give `found` a plan or a problem, or leave it a question for passages."""
    if any(len(clause.content) > MAX_CONTENT for clause in talk.clauses):
        return _too_much(found, f"more than {MAX_CONTENT} names and relationships in one sentence")
    try:
        plan = intents.command(talk) or _parsed(talk, english)
    except ValidationError:
        return _too_much(found, f"more than {MAX_HOPS} hops in a row, or {MAX_STEPS} in all")
    left = plan and Leftovers(talk, plan)
    if not plan or not left or routing.strays(talk.main, left.loose):
        return None
    plan = Plan.model_validate(plan.model_dump() | {"as_of": found.as_of})  # plain names, as from any other planner
    found.kind, found.reading, found.unplaced = "relationship", describe(plan), left.unplaced
    if any(not mention.entities for mention in left.mentions):
        found.problem = "not_loaded"
    elif any(len(mention.entities) > 1 for mention in left.mentions):
        found.problem = "ambiguous"
    elif left.unplaced:
        found.problem = "not_understood"
    else:
        found.plan, found.notes = plan, left.notes()
    return None


def _parsed(talk: Discourse, english: English) -> Plan | None:
    routing.imply_relation(talk.main)
    if note := routing.guess_relation(talk.main, english, talk.question):
        talk.notes.append(note)
    parties = talk.read()
    if parties and (plan := intents.exposure(parties, talk.main)):
        talk.notes.clear()  # it shows dependence both ways, so no choice was made
        return plan
    return intents.listing(parties, talk.main) if parties else None


def _too_much(found: Understanding, what: str) -> None:
    found.kind, found.problem, found.unplaced = "relationship", "not_understood", [what]

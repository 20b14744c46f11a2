"""Reads a question for what to look for: its subject in the filings' own words, and where that usually stands."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from filingraph.retrieval.results import Mention
from filingraph.retrieval.search import finance, subjects
from filingraph.retrieval.search.finance import Term

MOST_TERMS = 48

_WORD = re.compile(r"[^\W_]+(?:[&.][^\W_]+)*")
_PERIOD = re.compile(r"(?:fy|cy)?(?:(?:19|20)\d\d|(?<=y)\d\d)(?:q[1-4])?|q[1-4](?:fy)?\d*|[1-4]q\d*|h[12]|\d{1,2}")
_POSSESSIVE = re.compile(r"['’]s\b")
# "If margin is not a useful metric, explain why" asks for no explanation of the margin.
_ASIDE = re.compile(r"\b(?:explain|say|state) why\b|\b(?:10|8|20)-[kqf]\b")


@dataclass(frozen=True)
class Query:
    words: tuple[str, ...]  # the question's own, less its framing
    added: tuple[str, ...] = ()  # the filings' words for the same things
    terms: tuple[Term, ...] = ()
    statements: tuple[str, ...] = ()
    statements_first: bool = False  # the statements are the answer, and not background to it
    phrases: tuple[str, ...] = ()  # pairs of its words that stand side by side
    speaker: frozenset[str] = frozenset()  # the name, in words, of the speaker on a call whom it asks about
    whole_company: bool = False  # it asks for an account of the company, and names no part of it
    every_word: bool = False  # a match has to hold all of `words`

    @property
    def text(self) -> str:
        """What is embedded."""
        return " ".join((*self.words, *self.added))

    @property
    def sections(self) -> set[str]:
        return {section.value for term in self.terms for section in term.sections}


def words_of(text: str) -> list[str]:
    return _WORD.findall(_POSSESSIVE.sub("", text.lower()))


def singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-1] if word.endswith("s") and len(word) > 3 else word


def _key(text: str) -> tuple[str, ...]:
    return tuple(map(singular, words_of(text)))


_TERMS = {
    _key(wording): term
    for term in (*finance.STATEMENTS, *finance.LINE_ITEMS, *finance.RATIOS, *subjects.SUBJECTS)
    for wording in term.asked.split(",")
}
_LONGEST = max(map(len, _TERMS))


def blanked(question: str, mentions: Iterable[Mention]) -> str:
    for mention in mentions:
        question = question[: mention.start] + " " * (mention.end - mention.start) + question[mention.end :]
    return question


def literal_query(question: str) -> Query:
    """The question's words as they stand."""
    return Query(tuple(dict.fromkeys(words_of(question)))[: 2 * MOST_TERMS])


def read_query(question: str) -> Query:
    """`question` comes without the names of the companies that it is scoped to."""
    words = words_of(_ASIDE.sub(" ", question.lower()).replace(" & ", " and "))
    found = list(_terms_in(words))
    terms = tuple(dict.fromkeys(term for _, term in found))
    placed = {index for span, term in found if term.statements for index in span}
    telling = {i: word for i, word in enumerate(words) if word not in subjects.FRAMING and not _PERIOD.fullmatch(word)}
    own = tuple(dict.fromkeys(telling.values()))[:MOST_TERMS]
    added = dict.fromkeys(w for term in terms for w in words_of(term.written) if w not in own and w != "of")
    named = [term for term in terms if term in finance.STATEMENTS]
    narrowing = {i for i, word in telling.items() if i not in placed and word not in subjects.ARITHMETIC}
    general = {index for span, term in found if term in (subjects.EXPLANATION, subjects.OVERVIEW) for index in span}
    return Query(
        words=own,
        added=tuple(added)[:MOST_TERMS],
        terms=terms,
        statements=tuple(dict.fromkeys(name for term in (*named, *terms) for name in term.statements)),
        statements_first=bool(named) or not narrowing,
        phrases=tuple(f"{word} {singular(telling[i + 1])}" for i, word in telling.items() if i + 1 in telling),
        whole_company=bool(general) and narrowing <= general,
    )


def _terms_in(words: list[str]) -> Iterator[tuple[range, Term]]:
    keys = tuple(map(singular, words))
    start = 0
    while start < len(keys):
        ends = range(min(len(keys), start + _LONGEST), start, -1)
        end = next((end for end in ends if keys[start:end] in _TERMS), None)
        if end:
            yield range(start, end), _TERMS[keys[start:end]]
        start = end or start + 1


def lucene(query: Query, docs: Iterable[str] = ()) -> str | None:
    """A full-text query in which nothing that the user typed is syntax, or None if there is nothing to look for."""
    if not query.words:
        return None
    required = "+" if query.every_word else ""
    clauses = [*(required + _quoted(word) for word in query.words), *(f"{_quoted(word)}^0.6" for word in query.added)]
    within = " ".join(map(_quoted, docs))
    return f"+text:({' '.join(clauses)})" + (f" +doc:({within})^0" if within else "")


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", " ").replace('"', " ") + '"'

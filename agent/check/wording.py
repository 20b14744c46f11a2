"""A statement's quotes, names and words come from its evidence."""

import re
from collections.abc import Iterator, Sequence

from filingraph.agent.check.numbers import CODE, DOWN, UP, changes, numbers
from filingraph.agent.check.statements import Claimed
from filingraph.kg import registry
from filingraph.kg.names import LEGAL_WORDS, words
from filingraph.retrieval.reports.draft import Evidence
from filingraph.retrieval.reports.text import STOP_WORDS, stem

MOST_NEW_WORDS = 1 / 3  # of a statement's content words; a paraphrase may bring some of its own

# Words for reporting on evidence, which say nothing of a company by themselves.
_REPORTING = frozenset(
    map(
        stem,
        """according against ago analysts call close closed company compared consensus disclosed earlier estimate filing
        fiscal guidance implies last level line management midpoint million billion trillion thousand named next
        outlook own percent period points previous prior quarter range release report reported said says session shares
        stated stock versus within year may might could possible also however include supplies supplier customer
        competitor competes new under leaves unnamed partner buys sells gaap non""".split(),
    )
)
_COUNTS = frozenset(
    """two three four five six seven eight nine ten eleven twelve twenty dozen hundred half double doubled triple
    tripled twice""".split()
)
_NEGATIONS = frozenset("not no never none neither nor cannot without didnt doesnt isnt wasnt wont hasnt".split())
_STOCK = re.compile(r"\b(?:stock|shares|share price|sell-?off|rally)\b(?![- ](?:based|repurchases?|split))", re.I)
_CAUSE = re.compile(r"\b(?:because|caused?|due to|drove|driven by|led to|triggered|as a result|sent)\b", re.I)
_HEDGE = re.compile(r"\b(?:may|might|could|possibl[ey]|perhaps)\b")
_TOKEN = re.compile(r"[^\W_]+(?:[.&][^\W_]+)*")


def misquoted(statement: Claimed, evidence: Sequence[Evidence]) -> Iterator[str]:
    sources = [_comparable(f"{item.citation.lead_in or ''} {item.citation.quote}") for item in evidence]
    for quote in statement.quotes:
        parts = [_comparable(part).strip(" .,;:") for part in re.split(r"…|\.\.\.", quote)]
        if not any(all(part in source for part in parts) for source in sources):
            yield quote


def unknown_names(statement: Claimed, evidence: Sequence[Evidence]) -> Iterator[str]:
    """Names, dates, product codes and counts in words that the evidence does not hold."""
    context = _context(evidence)
    known = set(words(re.sub(r"['’]s\b", "", context)))
    known |= {stem(word) for word in known}
    yield from (code for code in CODE.findall(statement.words) if code not in context)
    figures = {token for number in numbers(statement.words) for token in _TOKEN.findall(number.text)}
    text = CODE.sub(" ", statement.words)
    for found in _TOKEN.finditer(text):
        token, plain = found[0], words(found[0])
        if token in figures or all(_is_known(word, known) or word in LEGAL_WORDS for word in plain):
            continue
        opens = text[: found.start()].rstrip()[-1:] in "|:"  # a capital there may be an ordinary word's
        coded = any(character.isdigit() or character.isupper() for character in token[1:])
        if coded or token.lower() in _COUNTS or (token[0].isupper() and (not opens or registry.by_name(token))):
            yield token


def unsupported_words(statement: Claimed, evidence: Sequence[Evidence]) -> list[str]:
    """A negation or direction that the evidence lacks, or else its new words where there are too many."""
    given, said = set(words(_context(evidence))), [w for w in words(statement.words) if w.isalpha()]
    signs = {change.sign for change in changes(evidence)}
    for sense, computed in ((_NEGATIONS, False), (UP, 1 in signs), (DOWN, -1 in signs)):
        if not computed and sense.isdisjoint(given) and (wrong := [word for word in said if word in sense]):
            return wrong
    known = {stem(word) for word in given}
    content = [word for word in said if not _is_known(word, set()) and word not in UP | DOWN]
    new = [word for word in content if stem(word) not in known]
    return new if len(new) > max(1, MOST_NEW_WORDS * len(content)) or len(new) == len(content) else []


def claims_cause(statement: Claimed) -> bool:
    """No filing can prove why a stock moved."""
    return bool(_STOCK.search(statement.words) and _CAUSE.search(statement.words)) and not _HEDGE.search(
        statement.words
    )


def _is_known(word: str, known: set[str]) -> bool:
    return word in known or word in STOP_WORDS or stem(word) in known or stem(word) in _REPORTING


def _context(evidence: Sequence[Evidence]) -> str:
    parts = []
    for item in evidence:
        parts += [item.citation.label, item.citation.lead_in or "", item.citation.quote, item.about]
        for leg in item.legs:
            parts += [leg.text, leg.detail]
            parts += [
                name for party in (leg.subject, leg.object) for name in (party.name, party.mention, *party.tickers)
            ]
    return " ; ".join(parts)


def _comparable(text: str) -> str:
    return " ".join(re.sub('[“”‘’"]', "'", text).casefold().split())

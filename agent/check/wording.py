"""A statement's quotes, names and words come from its evidence."""

import re
from collections.abc import Callable, Iterator, Sequence

from filingraph.agent.check import vocabulary
from filingraph.agent.check.numbers import CODE, changes, numbers
from filingraph.agent.check.statements import Claimed
from filingraph.agent.check.vocabulary import ABOVE, BELOW, DOWN, NEUTRAL, UP, canonical, stems
from filingraph.kg.names import LEGAL_WORDS, words
from filingraph.retrieval.reports.draft import EXPECTED, Evidence
from filingraph.retrieval.reports.text import stem

MOST_NEW_WORDS = 1 / 3  # of a statement's content words; a paraphrase may bring fewer of its own
FLAT = 0.5  # percent, or points
ROOT = 6  # letters that two forms of one word share

_STOCK = re.compile(r"\b(?:stock|shares|share price|sell-?off|rally)\b(?![- ](?:based|repurchases?|split))", re.I)
_CAUSE = re.compile(r"\b(?:because|caused?|due to|drove|driven by|led to|triggered|as a result|sent|sparked)\b", re.I)
_HEDGE = re.compile(r"\b(?:may|might|could|possibl[ey]|perhaps|appears?|seems?|likely|suggests?)\b")
_TOKEN = re.compile(r"[^\W_]+(?:[.&][^\W_]+)*")
_COMPARED = re.compile(r"\b(higher|lower)(?! than)((?: \w+){1,2})", re.IGNORECASE)
_NAME = re.compile(r"\b[A-Z]\w+")
_DIRECTIONS = UP | DOWN | ABOVE | BELOW


def misquoted(statement: Claimed, evidence: Sequence[Evidence]) -> Iterator[str]:
    sources = [_comparable(f"{item.citation.lead_in or ''} {item.citation.quote}") for item in evidence]
    for quote in statement.quotes:
        parts = [_comparable(part).strip(" .,;:") for part in re.split(r"…|\.\.\.", quote)]
        if not any(all(part in source for part in parts) for source in sources):
            yield quote


def unknown_names(statement: Claimed, evidence: Sequence[Evidence], is_name: Callable[[str], bool]) -> Iterator[str]:
    """Names, dates, product codes, bases and counts in words that the evidence does not hold."""
    context, text = _context(evidence), canonical(statement.words)
    known = set(stems(context)) | NEUTRAL | _DIRECTIONS
    yield from (code for code in CODE.findall(text) if code.removeprefix(vocabulary.NO_YEAR) not in context)
    figures = {token for number in numbers(text) for token in _TOKEN.findall(number.text)}
    text = CODE.sub(" ", text)
    for found in _TOKEN.finditer(text):
        token = found[0]
        if token in figures or known.issuperset(stems(token)) or LEGAL_WORDS.issuperset(words(token)):
            continue
        opens = text[: found.start()].rstrip()[-1:] in "|:"  # a capital there may be an ordinary word's
        coded = any(character.isdigit() or character.isupper() for character in token[1:])
        if coded or token.lower() in vocabulary.COUNTS or (token[0].isupper() and (not opens or is_name(token))):
            yield token.replace("NONGAAP", "non-GAAP")


def unsupported_words(statement: Claimed, evidence: Sequence[Evidence]) -> list[str]:
    """A negation or direction that the evidence lacks, or else its new words where there are too many."""
    given = set(stems(_context(evidence)))
    said = {stem(word): word for word in vocabulary.telling(canonical(statement.words)) if word.isalpha() and word[1:]}
    named = given.intersection(stems(" ".join(_NAME.findall(statement.words))))  # "Advanced Devices" is no direction
    supposed = bool(_HEDGE.search(statement.words))
    moves = {change.sign for change in changes(evidence) if change.of not in EXPECTED}
    verdicts = {change.sign for change in changes(evidence) if change.of in EXPECTED} or moves
    # A figure's row holds other changes than those cited. Prose says its direction in words.
    prose = set(stems(" ".join(item.citation.quote for item in evidence if not item.amounts)))
    if "short" in said and "fell" in said:
        del said["fell"]
    if (denied := vocabulary.NEGATIONS.intersection(words(statement.words))) and not _denies(evidence):
        return sorted(denied)
    senses = (
        (UP, 1 in (moves or verdicts) or (UP | ABOVE) & prose),
        (DOWN, -1 in (moves or verdicts) or (DOWN | BELOW) & prose),
        (ABOVE, 1 in verdicts or (1 in moves and "above" in said.values()) or (UP | ABOVE) & prose),
        (BELOW, -1 in verdicts or (-1 in moves and "below" in said.values()) or (DOWN | BELOW) & prose),
    )
    for sense, borne_out in senses:
        wrong = [word for root, word in said.items() if root in sense and root not in prose | named]
        if wrong and not borne_out and not (supposed and _STOCK.search(statement.words)):
            return wrong
    stated = _compared(" ; ".join(item.citation.quote for item in evidence))
    for word, noun in _compared(statement.words) - stated:
        if any(noun == other for _, other in stated):
            return [f"{word} {noun}"]
    if any(change.percent and change.value < FLAT for change in changes(evidence)):
        given.add("flat")
    free = NEUTRAL | _DIRECTIONS | (vocabulary.SUPPOSING if supposed else frozenset())
    known = {root[:ROOT] for root in vocabulary.with_alike(given)}
    content = [root for root in said if root not in free]
    new = [said[root] for root in content if root[:ROOT] not in known]
    return new if len(new) >= MOST_NEW_WORDS * len(content) else []


def _denies(evidence: Sequence[Evidence]) -> bool:
    return not vocabulary.NEGATIONS.isdisjoint(words(_context(evidence)))


def _compared(text: str) -> set[tuple[str, str]]:
    """What a text calls higher or lower: ("higher", "cost") in "higher memory costs"."""
    return {(found[1].lower(), noun) for found in _COMPARED.finditer(text) for noun in stems(found[2])}


def claims_cause(statement: Claimed) -> bool:
    """No filing can prove why a stock moved."""
    text = statement.words
    return bool(_STOCK.search(text) and _CAUSE.search(text)) and not _HEDGE.search(text)


def _context(evidence: Sequence[Evidence]) -> str:
    parts = []
    for item in evidence:
        parts += [item.citation.label, item.citation.lead_in or "", item.citation.quote, item.about]
        for leg in item.legs:
            parts += [leg.text, leg.detail]
            parts += [
                name for party in (leg.subject, leg.object) for name in (party.name, party.mention, *party.tickers)
            ]
    text = canonical(" ; ".join(parts))
    return " ; ".join([text, *vocabulary.calendar_words(text)])


def _comparable(text: str) -> str:
    return " ".join(re.sub('[“”‘’"]', "'", text).casefold().split())

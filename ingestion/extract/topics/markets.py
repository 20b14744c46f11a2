"""Finds end markets in a sentence.

Most market names are everyday words ("energy", "defense"), so one counts only in a list that a word such as
"markets" or "industries" closes or introduces.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from filingraph.ingestion.extract.topics.words import Phrases, Token, vocabulary
from filingraph.kg.markets import SPELLINGS
from filingraph.kg.model import Kind, Party

MARKET_WORDS = vocabulary(
    "market markets industry industries sector sectors vertical verticals applications end-market end-markets"
)
BUYER_WORDS = vocabulary("customers clients oems manufacturers")

_LIST_GLUE = vocabulary(', ; and or & / ( ) “ ” " the')
_JOINS = vocabulary(", ; and or")
_LEAD_INS = vocabulary("including include includes included as like : are namely")
_BEFORE_LEAD_IN = vocabulary(", such we serve served that which primarily currently where")
_LIST_ENDS = vocabulary(
    """to for in into of on with by from at across within throughout that which where who we our its their is are was
    were has have may could will would can serve serves serving served . :"""
)
_LONGEST_ITEM = 4
_KNOWN = Phrases(SPELLINGS)


@dataclass(frozen=True, slots=True)
class Market:
    party: Party
    head: str  # the word that makes it a market
    list_start: int  # the token where the list that it stands in, or that list's lead-in, begins


def listed_markets(text: str, sentence: Sequence[Token], heads: frozenset[str] = MARKET_WORDS) -> Iterator[Market]:
    """Markets named in lists such as "the automotive and industrial markets" or "industries such as mining"."""
    known = {start: (end, name) for start, end, name in _KNOWN.find(sentence)}
    if not known:
        return
    inside = {index for start, (end, _) in known.items() for index in range(start, end)}
    for head, token in enumerate(sentence):
        if token.lower not in heads:
            continue
        before, after = _list_before(sentence, head, inside), _list_after(sentence, head, inside)
        for span in (before, after):
            for start in span:
                if start in known and _ends_item(sentence, known[start][0], span):
                    end, name = known[start]
                    mention = text[sentence[start].start : sentence[end - 1].end]
                    yield Market(Party(Kind.INDUSTRY, name, mention), token.lower, before.start)


def _list_before(sentence: Sequence[Token], head: int, inside: set[int]) -> range:
    end = head - 1 if head and sentence[head - 1].lower == "end" else head
    if end and sentence[end - 1].lower in _JOINS:  # in "apparel, devices and applications" it is one more item
        return range(end, end)
    return range(end - _reach(sentence, range(end - 1, -1, -1), inside), end)


def _list_after(sentence: Sequence[Token], head: int, inside: set[int]) -> range:
    for index in range(head + 1, min(head + 6, len(sentence))):
        word = sentence[index].lower
        if word in _LEAD_INS and (word != "as" or sentence[index - 1].lower == "such"):
            start = index + 1 + (index + 1 < len(sentence) and sentence[index + 1].lower == ":")
            return range(start, start + _reach(sentence, range(start, len(sentence)), inside))
        if word not in _BEFORE_LEAD_IN:
            break
    return range(0)


def _reach(sentence: Sequence[Token], indexes: range, inside: set[int]) -> int:
    """How many of these tokens still read as a list of short names."""
    item = 0
    for count, index in enumerate(indexes):
        word = sentence[index].lower
        if index not in inside:
            item = 0 if word in _LIST_GLUE else item + 1
            if word in _LIST_ENDS or item > _LONGEST_ITEM:
                return count
    return len(indexes)


def _ends_item(sentence: Sequence[Token], end: int, span: range) -> bool:
    """The name is the head of its item: "medical" is no market in "medical waste"."""
    return end >= span.stop or sentence[end].lower in _LIST_GLUE or sentence[end].lower in MARKET_WORDS

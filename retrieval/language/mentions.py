"""Finds the names in a question, loaded or not."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from filingraph.kg import registry
from filingraph.kg.model import Kind
from filingraph.kg.names import HONORIFICS, LEGAL_WORDS, company_key, words
from filingraph.retrieval.language import lexicon
from filingraph.retrieval.language.words import POSSESSIVE, Token
from filingraph.retrieval.names import Names
from filingraph.retrieval.results import Entity, Mention

_LONGEST_NAME = 10  # tokens
_ALSO_ENGLISH = frozenset("as company companies group holding holdings limited se".split())
# After a loaded name, these make it another company's: Apple Hospitality is not Apple.
_TRADES = frozenset(
    "solutions industries systems labs laboratories biologics biosciences therapeutics pharmaceuticals hospitality "
    "photonics robotics networks capital ventures financial bancorp realty mining energy motors airlines devices "
    "instruments dynamics materials microsystems technologies semiconductors enterprises international".split()
)
_BEFORE_A_NAME = frozenset("of does did do is with from to and or for by".split())


@dataclass
class Found:
    """Tokens `first` to `last` (exclusive) as a name."""

    first: int
    last: int
    entities: list[Entity] = field(default_factory=list)
    corrected: bool = False
    weak: bool = False  # an ordinary word in lower case, which may be no name at all


class Finder:
    def __init__(self, question: str, tokens: list[Token], names: Names, ordinary: Callable[[str], bool]) -> None:
        self.question, self.tokens, self.names, self.ordinary = question, tokens, names, ordinary
        common = [token.text for token in tokens[1:] if token.is_word and lexicon.is_known(token.plain)]
        capitals = sum(text[0].isupper() and text not in ("I", "CEO", "CFO") for text in common)
        self.cased = not question.isupper() and capitals <= max(2, len(common) // 2)  # not Title Case or ALL CAPS

    @cached_property
    def in_phrases(self) -> set[int]:
        """The tokens of roles and other long phrases, whose capitals mean nothing: "Chief Financial Officer", "M&A"."""
        plain = [token.plain for token in self.tokens]
        phrases = [(first, *lexicon.longest(plain[first : first + _LONGEST_NAME])) for first in range(len(plain))]
        long = [(first, size) for first, size, symbol in phrases if symbol and size > 2 - (symbol.category == "role")]
        return {index for first, size in long for index in range(first, first + size)}

    def text(self, first: int, last: int) -> str:
        return self.question[self.tokens[first].start : self.tokens[last - 1].end]

    def opens_sentence(self, index: int) -> bool:
        return index == 0 or self.tokens[index - 1].plain in (".", "?", "!", ":", "—", "(")

    def is_capitalised(self, index: int) -> bool:
        """In a way that marks a name."""
        text = self.tokens[index].text
        return (
            self.cased and text[0].isupper() and text != "I" and (not self.opens_sentence(index) or text[1:].isupper())
        )

    def mention(self, found: Found) -> Mention:
        text = self.text(found.first, found.last)
        listed = None if found.entities else self.names.listed(text) or (text.islower() and registry.by_ticker(text))
        return Mention(
            text=text,
            start=self.tokens[found.first].start,
            end=self.tokens[found.last - 1].end,
            entities=[entity.model_copy(update={"mention": text}) for entity in found.entities],
            listed=listed.tickers[0] if listed and listed.tickers else None,
            corrected=found.corrected,
        )

    def exact_names(self) -> Iterator[Found]:
        """The longest name at each place, left to right."""
        index = 0
        while index < len(self.tokens):
            found = self._exact_at(index)
            if found:
                yield (found := self._extended(found))
            index = found.last if found else index + 1

    def _ends(self, first: int) -> list[int]:
        ends: list[int] = []
        for index, token in enumerate(self.tokens[first : first + _LONGEST_NAME], first):
            if not token.is_word and token.plain not in (".", "&", POSSESSIVE) and token.plain != "/":
                break
            plain_word = token.is_word and token.plain not in ("and", "the") and token.plain not in LEGAL_WORDS
            if plain_word or token.plain == "corp" or (token.plain == POSSESSIVE and len(token.text) > 1):
                if ends and not self.names.catalogue.begins_a_name(company_key(self.text(first, index + 1))):
                    break
                ends.append(index + 1)
        return ends[::-1]

    def _exact_at(self, first: int) -> Found | None:
        opening = self.tokens[first]
        if not opening.is_word or opening.plain in ("the", "and"):
            return None
        for last in self._ends(first):
            if self.in_phrases.issuperset(range(first, last)):
                break
            entities = self._named(first, last)
            if entities and self._is_meant(first, last, entities[0]) and not self._is_a_unit(first, last, entities[0]):
                weak = last == first + 1 and opening.text.islower() and not entities[0].filer
                return Found(first, last, entities, weak=weak and self.ordinary(opening.plain))
        return None

    def _named(self, first: int, last: int) -> list[Entity]:
        """Those that have these words for a name, for the start of one, or for a ticker."""
        text, names = self.text(first, last), self.names
        entities = names.exact(text)
        if (
            not entities
            and len(text) > 4
            and [t.plain for t in self.tokens[last : last + 1]] in (["industry"], ["sector"])
        ):
            return names.industry(text)
        if " " in text:
            whole = self.tokens[last - 1].plain not in ("of", "for", "in", "on", "a", POSSESSIVE)
            return entities or (names.opening(text) if whole else [])
        if text.isupper() and (self.cased or not entities):
            return names.ticker(text) or entities
        obscure = text.islower() and entities and not entities[0].filer and not entities[0].tickers
        return [entity for entity in names.ticker(text) if entity.filer] or entities if obscure else entities

    def _is_a_unit(self, first: int, last: int, entity: Entity) -> bool:
        """ "Acme stores" are Acme's stores, even if it has a subsidiary called Acme Stores LLC."""
        ending = self.tokens[last - 1]
        if last - first < 2 or entity.filer or entity.tickers or not ending.text.islower() or ending.plain in _TRADES:
            return False
        return any(owner.filer for owner in self.names.exact(self.text(first, last - 1))) and self.ordinary(
            ending.plain
        )

    def _is_meant(self, first: int, last: int, entity: Entity) -> bool:
        """Words such as "now", "target" or "best buy" are names only where their case or place says so."""
        plain = [token.plain for token in self.tokens[first:last] if token.is_word]
        covered, symbol = lexicon.longest([token.plain for token in self.tokens[first:]])
        if entity.kind in (Kind.PRODUCT, Kind.INDUSTRY):
            ends_a_phrase = first > 0 and lexicon.longest([token.plain for token in self.tokens[first - 1 :]])[0] > 1
            return not ends_a_phrase and not (symbol and covered >= last - first and not symbol.has("topic"))
        if (
            entity.filer
            and self.cased
            and self.text(first, last) in entity.tickers
            and symbol
            and symbol.category == "verb"
        ):
            return True
        if len(plain) > 1:
            if symbol and symbol.has("on", "in", "at", "to", "article") and not self.is_capitalised(first):
                return first == 0 or self.tokens[first - 1].plain in _BEFORE_A_NAME
            spelt_so = " ".join(words(entity.name)).startswith(" ".join(plain)) and bool(entity.filer or entity.tickers)
            return spelt_so or self.tokens[last - 1].text[0].isupper() or not all(map(lexicon.is_known, plain))
        if symbol is None:
            return len(plain[0]) > 1 or self.is_capitalised(first)
        if self.tokens[last - 1].plain == POSSESSIVE or symbol.is_relation or symbol.has("topic", "place", "metric"):
            return (
                not symbol.is_relation
                and self.is_capitalised(first)
                and entity.filer
                and plain == words(entity.name)[:1]
            )
        possessive = last < len(self.tokens) and self.tokens[last].plain == POSSESSIVE
        mine = first > 0 and self.tokens[first - 1].plain in ("my", "our", "the")
        return covered == 1 and (possessive or (self.is_capitalised(first) and not mine and plain != ["us"]))

    def _extended(self, found: Found) -> Found:
        """With the rest of the name ("Lattice Semi", "Acme, Inc."), or as the start of a name that is not loaded."""
        tokens, entity = self.tokens, found.entities[0]
        own = set(words(entity.name))
        while found.last < len(tokens) and entity.kind == Kind.COMPANY:
            index = found.last + (tokens[found.last].plain in (",", "&") and found.last + 1 < len(tokens))
            token = tokens[index]
            legal = token.plain in LEGAL_WORDS and (token.plain not in _ALSO_ENGLISH or token.plain in own - {"as"})
            rest = index == found.last and len(token.plain) > 3 and any(w.startswith(token.plain) for w in own)
            meaning = lexicon.longest([token.plain])[1]
            if legal or (rest and not (token.text.islower() and meaning and meaning.has("work"))):
                found.last = index + 1
            elif index == found.last and self._continues(found):
                longer = Found(found.first, self.end_of_capitals(index + 1))
                return self.resolved(longer) or longer
            else:
                break
        if len(found.entities) > 1:
            found.entities = self.names.exact(self.text(found.first, found.last)) or found.entities
        return found

    def _continues(self, found: Found) -> bool:
        token = self.tokens[found.last]
        if not token.plain.isalpha() or found.last in self.in_phrases or self._exact_at(found.last):
            return False
        listed = self.names.listed(self.text(found.first, found.last + 1).lower())
        if token.plain in _TRADES or (listed and token.plain not in LEGAL_WORDS | {"and", "the"}):
            return not listed or listed.id != found.entities[0].id
        return (
            self.is_capitalised(found.last)
            and token.text.istitle()
            and not lexicon.is_known(token.plain)
            and (self.tokens[found.last - 1].text[0].isupper())
        )

    def end_of_capitals(self, index: int) -> int:
        """Past the capitalised words that go on from here."""
        while index < len(self.tokens):
            joined = self.tokens[index].plain in ("&", ".") and index + 1 < len(self.tokens)
            if joined and self.tokens[index].plain == "." and not self.is_abbreviation(index - 1):
                break
            token = self.tokens[index + joined]
            capital = self.cased and token.text[0].isupper() and token.text != "I"
            if not capital or (token.text.isupper() and lexicon.is_known(token.plain)) or token.text[:2] == "FY":
                break
            index += 1 + joined
        return index

    def is_abbreviation(self, index: int) -> bool:
        token = self.tokens[index]
        initial = len(token.text) == 1 and token.text.isalpha()
        return initial or ("." in token.text and "com" not in token.plain) or token.plain in HONORIFICS - {"general"}

    def resolved(self, found: Found) -> Found | None:
        """Words that are no loaded name as they stand: a ticker, a short form, a person, a plural or a slip."""
        text, names = self.text(found.first, found.last), self.names
        plain = [token.plain for token in self.tokens[found.first : found.last] if token.is_word]
        ordinary = all(map(self.ordinary, plain))
        single = len(plain) == 1
        entities = (
            (names.ticker(text) if single and len(text) > 1 else []) or names.exact(text) or names.shortened(text)
        )
        entities = entities or names.person(text) or (names.ending(plain[0], ordinary) if single else [])
        if not entities and text.endswith("s"):  # a possessive without its apostrophe
            entities = names.exact(text[:-1]) or names.ticker(text[:-1]) or names.shortened(text[:-1])
            entities = [entity for entity in entities if entity.filer or not ordinary]
        corrected = not entities and not (single and ordinary)
        entities = entities or (names.abbreviated(text) or names.misspelt(text) if corrected else [])
        if not entities:
            return None
        weak = single and ordinary and not self.is_capitalised(found.first)
        return Found(found.first, found.last, entities, corrected, weak)

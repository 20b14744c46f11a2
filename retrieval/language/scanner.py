"""Reads a question as a row of symbols: names first, then conditions, then phrases of the lexicon."""

from collections.abc import Callable
from dataclasses import replace

from filingraph.kg import registry
from filingraph.kg.model import Kind
from filingraph.retrieval.language import lexicon
from filingraph.retrieval.language.conditions import find_conditions
from filingraph.retrieval.language.meaning import Known
from filingraph.retrieval.language.mentions import Finder, Found
from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.language.words import tokenise
from filingraph.retrieval.names import Names


def scan(question: str, names: Names, ordinary: Callable[[str], bool]) -> Clause:
    return _Scanner(question, names, ordinary).scan()


def as_name(symbol: Symbol) -> None:
    """Make a name of a symbol that has a mention."""
    assert symbol.mention
    entity = next(iter(symbol.mention.entities), None)
    symbol.become("name", None, *(symbol.tags & {"weak"}))
    symbol.meaning = (
        Known(name=entity.name, id=entity.id, kind=entity.kind) if entity else Known(name=symbol.mention.text)
    )


class _Scanner:
    def __init__(self, question: str, names: Names, ordinary: Callable[[str], bool]) -> None:
        self.question, self.names, self.ordinary = question, names, ordinary
        self.tokens = tokenise(question)
        self.finder = Finder(question, self.tokens, names, ordinary)
        self.free = [True] * len(self.tokens)
        self.symbols: list[Symbol] = []
        self.unknown: dict[Symbol, Found] = {}

    def scan(self) -> Clause:
        conditions = find_conditions(self.question)
        for found in self.finder.exact_names():
            start, end = self.tokens[found.first].start, self.tokens[found.last - 1].end
            if not any(condition.start <= start and end <= condition.end for condition in conditions):
                self._place_name(found)
        for condition in conditions:
            covered = [i for i, token in enumerate(self.tokens) if condition.start <= token.start < condition.end]
            if covered and all(self.free[index] for index in covered):
                self._place(condition, covered[0], covered[-1] + 1)
        self._capitalised_runs()
        self._respell()
        self._phrases()
        self._leftovers()
        row = Clause(sorted(self.symbols, key=lambda symbol: symbol.start))
        self._longer_names(row)
        self._settle_names(row)
        return row

    def _place(self, symbol: Symbol, first: int, last: int) -> Symbol:
        tokens = self.tokens[first:last]
        placed = symbol.at(tokens[0].start, tokens[-1].end, tuple(token.plain for token in tokens))
        self.free[first:last] = [False] * len(tokens)
        self.symbols.append(placed)
        return placed

    def _place_name(self, found: Found) -> None:
        symbol = self._place(Symbol("mark", frozenset({"weak"} if found.weak else ())), found.first, found.last)
        symbol.mention = self.finder.mention(found)
        self.unknown[symbol] = found
        if found.entities and found.entities[0].kind in (Kind.PRODUCT, Kind.INDUSTRY):
            covered, word = lexicon.longest(symbol.words)
            tags = word.tags if word and covered == len(symbol.words) else ()
            symbol.become("mark", None, "goods", "topic", *tags)  # a name only where there is no other use for it
        else:
            as_name(symbol)

    def _free_words(self, index: int) -> list[str]:
        end = next((i for i in range(index, len(self.tokens)) if not self.free[i]), len(self.tokens))
        return [token.plain for token in self.tokens[index:end]]

    def _capitalised_runs(self) -> None:
        """Capitals hold a name together even where some of its words mean something: "Blue Ridge Supply"."""
        finder = self.finder
        for first, token in enumerate(self.tokens):
            opens = finder.opens_sentence(first) and not lexicon.is_known(token.plain) and token.text[0].isupper()
            if (
                not self.free[first]
                or first in finder.in_phrases
                or not token.is_word
                or not (finder.is_capitalised(first) or opens)
            ):
                continue
            last = min(finder.end_of_capitals(first + 1), first + len(self._free_words(first)))
            plain = [token.plain for token in self.tokens[first:last] if token.is_word]
            if len(plain) > 1 and lexicon.longest(self._free_words(first))[0] < last - first:
                found = finder.resolved(Found(first, last))
                if found or not all(map(lexicon.is_known, plain)) or self.names.listed(finder.text(first, last)):
                    self._place_name(found) if found else self._place_unknown(first, last)

    def _respell(self) -> None:
        for index, token in enumerate(self.tokens):
            word = token.plain
            if (
                not self.free[index]
                or not word.isalpha()
                or lexicon.is_known(word)
                or self.finder.is_capitalised(index)
            ):
                continue
            if (respelt := lexicon.respelt(word)) and not self.ordinary(word) and not registry.by_name(word):
                found = self.finder.resolved(Found(index, index + 1))
                if not found or found.corrected:
                    self.tokens[index] = replace(token, plain=respelt)

    def _phrases(self) -> None:
        for index, token in enumerate(self.tokens):
            if self.free[index] and token.plain == "." and index and self.finder.is_abbreviation(index - 1):
                self.free[index] = False
            elif self.free[index]:
                covered, symbol = lexicon.longest(self._free_words(index))
                if symbol:
                    placed = self._place(symbol, index, index + covered)
                    self.unknown[placed] = Found(index, index + covered)
                    if token.text in ("US", "U.S") and self.finder.cased:
                        placed.become("mark", None, "place")

    def _leftovers(self) -> None:
        for first in range(len(self.tokens)):
            if not self.free[first]:
                continue
            last = first + len(self._free_words(first))
            if found := self._name_within(first, last):
                if found.first > first:
                    self._place_unknown(first, found.first)
                self._place_name(found)
            else:
                self._place_unknown(first, last)

    def _name_within(self, first: int, last: int) -> Found | None:
        """A name in a run of unknown words, if the words left on either side are ordinary ones."""

        set_off = any(map(self.finder.is_capitalised, range(first, last)))  # then capitals alone tell the name

        def plain(index: int) -> bool:
            return (set_off or self.ordinary(self.tokens[index].plain)) and not self.finder.is_capitalised(index)

        following = self.tokens[last].plain if last < len(self.tokens) else ""
        spans = [(a, b) for a in range(first, min(last, first + 6)) for b in range(min(last, a + 4), a, -1)]
        for a, b in sorted(spans, key=lambda span: span[0] - span[1]):
            if all(map(plain, (*range(first, a), *range(b, last)))) and (found := self.finder.resolved(Found(a, b))):
                other = b == last and following.isalpha() and self.names.listed(self.finder.text(a, b + 1).lower())
                whole = (a, b) == (first, last) or not found.weak
                if whole and not (other and other.id not in self.names.catalogue.kinds):
                    return found
        return None

    def _place_unknown(self, first: int, last: int) -> None:
        tags = {"unknown"}
        if any(self.finder.is_capitalised(i) and not self.tokens[i].text.isupper() for i in range(first, last)):
            tags.add("capitalised")
        if (
            not all(self.ordinary(token.plain) for token in self.tokens[first:last])
            or self.tokens[first].text.isupper()
        ):
            tags.add("strange")
        if any(character.isdigit() for character in self.tokens[first].text) and last == first + 1:
            tags = {"unknown", "number"} if self.tokens[first].plain.isdigit() else {"unknown", "topic"}
        self.unknown[self._place(Symbol("mark", frozenset(tags)), first, last)] = Found(first, last)

    def _longer_names(self, row: Clause) -> None:
        """A trade after a name makes it another company's ("Acme Optics"), unless it says what is traded."""
        for name in row.of("name"):
            trade, after, *_ = *row.after(name)[:2], None, None
            if not (trade and trade.has("topic") and trade in self.unknown and name.mention and name.mention.entities):
                continue
            entity, text = name.mention.entities[0], self.question[trade.start : trade.end]
            traded = after and (after.category == "role" or after.has("goods"))
            obscure = not (entity.filer or entity.tickers or registry.well_known(entity.name))
            joined = self.question[name.end : trade.start] == " " and entity.kind == Kind.COMPANY
            if joined and (obscure or (self.finder.cased and text.istitle() and not traded)):
                name.end, name.tags = trade.end, frozenset()
                name.mention = self.finder.mention(Found(self.unknown[name].first, self.unknown[trade].last))
                as_name(name)
                row.remove(trade)

    def _settle_names(self, row: Clause) -> None:
        """Whether a doubtful word is a name depends on where it stands, and on whether anything else is one."""
        for symbol in row.tagged("weak"):
            sure = any(not name.has("weak") for name in row.of("name"))
            filer = bool(symbol.mention and symbol.mention.entities[0].filer)
            if symbol.mention and registry.by_name(symbol.mention.text):
                continue  # "dell" is an English word, and seldom meant as one
            if symbol.category == "name" and not (
                _in_slot(row, symbol, loosely=filer or not sure) or (filer and not sure)
            ):
                symbol.become("mark", None, "unknown")
                symbol.mention = None
        careful = any(self.question[name.start].isupper() and name.start for name in row.of("name"))  # about capitals
        for symbol in row.tagged("unknown"):
            doubtful = symbol.has("strange") and not (careful and self.question[symbol.start].islower())
            if (
                symbol.has("capitalised")
                and Clause(row.before(symbol)[-1:]).has("in")
                and not row.after(symbol).content
                and row.of("name")
            ):
                symbol.drop("place")
            if symbol.has("capitalised") or _in_slot(row, symbol, loosely=doubtful):
                self._name_unknown(symbol)
        if not row.of("name"):
            self._last_resort(row)

    def _name_unknown(self, symbol: Symbol) -> None:
        found = self.unknown[symbol]
        if not symbol.has("number"):
            symbol.mention = self.finder.mention(found)
            as_name(symbol)

    def _last_resort(self, row: Clause) -> None:
        """A question with no name so far: a ticker or name that is also a word, else the unknown words."""
        for symbol in row:
            text = self.question[symbol.start : symbol.end]
            if not symbol.has("filler", "topic", "metric", "unknown") and not (
                text.isupper() and len(row.relations) > 1
            ):
                continue
            named = [e for e in self.names.exact(text) or self.names.ticker(text) if e.filer]
            article = row.before(symbol)[-1:] and row.before(symbol)[-1].has("the", "article", "poss")
            if named and not article and symbol in self.unknown and _in_slot(row, symbol, loosely=True):
                symbol.mention = self.finder.mention(replace(self.unknown[symbol], entities=named))
                return as_name(symbol)
        unknown = [symbol for symbol in row.tagged("unknown") if not symbol.has("number")]
        for symbol in unknown:
            for trade in row.after(symbol)[:1]:  # "red oak analytics"
                trade.mention = None if trade.has("topic") else trade.mention
        if not any(symbol.mention for symbol in row) and not row.has(
            "mine", "most", "share", "at_least", "overboarded"
        ):
            likely = [s for s in unknown if s.has("strange", "topic")] or [s for s in unknown if _in_slot(row, s, True)]
            for symbol in likely[:1]:
                self._name_unknown(symbol)
        return None


def _is_a_kind(row: Clause, symbol: Symbol) -> bool:
    """Whether it says what sort of party is asked for: "Which hyperscalers buy from Acme?"."""
    following = row.following(symbol)
    asked = row.left_gap(symbol).has("which") and not row.previous(symbol) and not row.left_gap(symbol).has("of", "aux")
    return (
        asked
        and following is not None
        and (following.category == "verb" or following.has("loose"))
        and bool(row.after(symbol).of("name"))
    )


def _in_slot(row: Clause, symbol: Symbol, loosely: bool) -> bool:
    """Where only a name can stand: before 's, or joined to another name. Loosely, also next to a relation."""
    before, after = row.before(symbol)[::-1], row.after(symbol)
    if after and after[0].has("poss"):
        return True
    if _is_a_kind(row, symbol):
        return False
    for side in (before, after):
        joined = len(side) > 1 and side[0].has("and", "or", "not") and side[1].category == "name"
        if joined and not (after and (after[0].category == "name" or after[0].has("the", "it"))):
            return True
    if before and before[0].category == "verb" and not symbol.has("topic"):
        rest = Clause(after[: next((i for i, s in enumerate(after) if s.has("stop", "comma")), len(after))])
        subject = row.previous(before[0])
        if not rest and not (subject and subject.category == "name") and not symbol.words[-1].endswith("ly"):
            return True
    owned = bool(before) and (before[0].has("poss", "owner") or before[0].category == "name")
    if not loosely or owned or symbol.has("topic"):
        return False
    left = next((other for other in before if not other.has("goods", "filler", "the")), None)
    right = next((other for other in after if not other.has("goods", "filler", "also", "not")), None)
    if right and right.category == "name":
        return False
    return bool(right and right.is_relation) or bool(
        left
        and (
            left.is_relation
            or left.has("of", "with", "from", "to", "for", "at", "on", "by", "aux", "both", "say", "between", "comma")
        )
    )

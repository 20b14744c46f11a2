"""What a document's names are for our purposes: the filer's own side, organisations, or neither."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.companies import Directory, Grade, Name, has_legal_form, is_public_body
from filingraph.ingestion.extract.companies.grading import (
    grade,
    is_coined,
    is_listed,
    names_a_trade,
    opens_many_names,
    shortens_listed,
)
from filingraph.kg.model import Party

_OWNED = (
    r"(?:(?:wholly|majority|100%)[- ]owned,? |indirect,? |direct,? |operating |foreign |consolidated,? "
    r"|newly[- ]formed |[A-Z][\w.]+ ){0,4}"
)
_OURS_BEFORE = re.compile(
    rf"\b(?<!\bus, )(?:[Oo]ur|Company['’]s|[Tt]hrough its) {_OWNED}(?:subsidiar(?:y|ies)"
    rf"|(?:[a-z]+ ){{0,2}}(?:business|segment|division),),? (?:[Tt]he )?$"
)
_OURS_AFTER = re.compile(
    rf"(?: ?\([^()]{{1,40}}\))?(?:, an? [\w ]{{3,40}} and|,| is) (?:our {_OWNED}subsidiary"
    rf"|an? {_OWNED}subsidiary(?: of (?:ours|the Company)\b|,))"
    r"|(?: ?\([^()]{1,40}\))?, an? [\w ]{3,40} (?:that|which) we consolidate\b"
    r"|(?: operating| reportable| business)? (?:segment|subsidiary)\b(?! of)"
)
_OURS_LISTED = re.compile(
    rf"\b(?<!\bus, )(?:(?:[Oo]ur|[Tt]hrough its|Company['’]s|[Ww]e (?:also )?have(?: [a-z]+)??) {_OWNED}subsidiaries"
    r"(?: (?:are|include|consist of)|,? including|,|:|)"
    r"|is the parent (?:company )?of) (?:[Tt]he )?$"
)
_NEXT_IN_LIST = re.compile(r"(?: ?\([^()]{1,60}\))?(?:, an? [\w ]{3,50})?(?:,|;|,? and) (?:[Tt]he )?")
_AS_UNIT = re.compile(
    r"(?:['’]s? (?:[\w-]+ ){0,5}(?:competitors|competition|customers|clients|suppliers)"
    r"|(?:['’]s \w+)? (?:\w+ly |also )?(?:competes|faces))\b"
)
# What only a company does, or has done to it.
_TRADES_BEFORE = re.compile(
    r"(?:\b(?:manufactured|supplied|assembled|fabricated|filled|packaged|hosted|made for us)(?: \w+ly| for us)? by"
    r"|\b(?:[Aa]greement|[Cc]ontract)s? with|\b(?:[Ww]e|Company) (?:\w+ )?(?:buys?|purchases?)"
    r"(?: (?!(?:oil|coal|ore|gas|cocoa|coffee|tea|timber|fruit|grapes|cotton)\b)[a-z]+){0,5} from"
    r"|\bengaged) $"
)
_TRADES_AFTER = re.compile(r" (?:to (?:supply|manufacture)|supplies|manufactures|is responsible for manufacturing)\b")
_RELIED_ON = ("e rely on ", "e depend on ", "ompany relies on ", "ompany depends on ")
_OFTEN, _CONSTANTLY = 5, 15  # uses of a name
_POSSESSIVES = ("our ", "Our ", "ompany’s ", "ompany's ")


def _trades(name: Name, text: str) -> bool:
    if text.startswith(" to provide", name.end) and text.endswith(_RELIED_ON, 0, name.start):
        return True
    if text.endswith((" by ", " with ", " from ", "engaged "), 0, name.start):
        return _TRADES_BEFORE.search(text, max(0, name.start - 70), name.start) is not None
    return _TRADES_AFTER.match(text, name.end) is not None


class Cast:
    """The directory, and how the document uses each name."""

    def __init__(self, document: Document, directory: Directory) -> None:
        self._document, self._directory = document, directory
        self._possessed: Counter[str] = Counter()  # "our Sentinel"
        self._uses: Counter[str] = Counter()
        self._subsidiaries: set[Party] = set()
        self._trading: set[str] = set()
        for index, block in enumerate(document.blocks):
            text = block.text
            of_parts = "ubsidiar" in text or "segment" in text or "parent" in text or "business," in text
            of_parts = of_parts or "we consolidate" in text
            listed_to = -1  # where a list of the filer's subsidiaries has got to
            for name in directory.names(index):
                self._uses[name.text] += 1
                self._possessed[name.text] += text.endswith(_POSSESSIVES, 0, name.start)
                if name.grade == Grade.LIKELY and _trades(name, text):
                    self._trading.add(name.text)
                if of_parts and name.grade >= Grade.LIKELY:
                    before = bool(_OURS_BEFORE.search(text, max(0, name.start - 90), name.start))
                    in_list = listed_to >= 0 and _NEXT_IN_LIST.fullmatch(text, listed_to, name.start)
                    if in_list or _OURS_LISTED.search(text, max(0, name.start - 90), name.start):
                        before, listed_to = True, name.end
                    if before or _OURS_AFTER.match(text, name.end):
                        self._subsidiaries.add(directory.party(name.text))
        self.party = directory.party
        self.is_us = directory.is_filer

    def is_ours(self, name: Name) -> bool:
        """Whether the name is that of the filer's subsidiary, segment or product."""
        if self.party(name.text) in self._subsidiaries:
            return True
        if self.is_kin(name):
            return not has_legal_form(self.party(name.text).name)
        return name.grade < Grade.SURE and self._possessed[name.text] * 5 >= self._uses[name.text] > 0

    def is_kin(self, name: Name) -> bool:
        """Whether the name opens with the filer's: a subsidiary's, as a rule, but perhaps a bottler's or a dealer's."""
        return self._directory.is_filers_own(name.text) or self._directory.is_filers_own(self.party(name.text).name)

    def is_organisation(self, name: Name) -> bool:
        """Whether the name shows by itself, or elsewhere in the document, that it is an organisation's."""
        full = self.party(name.text).name
        distinctive = any(is_coined(word) and not word.isupper() for word in full.split()[:-1])
        named = shortens_listed(full) or (names_a_trade(full) and distinctive)
        return name.grade == Grade.SURE or (name.grade == Grade.LIKELY and named)

    def trades(self, name: Name) -> bool:
        """Whether the document has a coined name do what no product or place does: "supplied by Borvan"."""
        if name.text not in self._trading or self.is_brand(name) or self.is_common_noun(name):
            return False
        return " " in name.text or f" in {name.text}," not in self._text  # a town

    def is_vague(self, name: Name) -> bool:
        """Whether one ordinary word could stand for any of many companies: "United"."""
        full = self.party(name.text).name
        return name.grade == Grade.WEAK and " " not in full and not is_listed(full) and opens_many_names(full)

    def is_known(self, name: Name) -> bool:
        """Whether the name is surely that of another company, or of a public body."""
        if name.grade == Grade.WEAK:
            return self.is_public(name)
        sure = name.grade == Grade.SURE or (
            name.grade == Grade.LIKELY and (shortens_listed(name.text) or self.trades(name))
        )
        return sure and not (self.is_us(name.text) or self.is_ours(name) or self.is_kin(name))

    def are_known(self, names: Sequence[Name]) -> bool:
        """Whether a list is surely of companies: one in it is known, or it is a long one of coined names."""
        coined = [
            name for name in names if name.grade >= Grade.LIKELY and not (self.is_ours(name) or self.is_kin(name))
        ]
        return any(map(self.is_known, names)) or (len(coined) > 3 and not any(map(self.is_brand, names)))

    def is_household(self, name: Name) -> bool:
        """Whether the document names an unlisted company as often as it would a part of the filer."""
        return self._uses[name.text] >= _CONSTANTLY and not is_listed(self.party(name.text).name)

    def speaks_as_unit(self, name: Name, text: str) -> bool:
        """Whether the filer tells of this name's market as it would of its own: "Borvan's competitors are"."""
        familiar = self._uses[name.text] >= _OFTEN and not is_listed(self.party(name.text).name)
        return familiar and _AS_UNIT.match(text, name.end) is not None

    def is_public(self, name: Name) -> bool:
        return is_public_body(self.party(name.text).name)

    def is_plausible(self, name: Name, text: str) -> bool:
        """Whether ordinary words are a company here: a listed one ("Target") or one in a trade ("Direct Steel")."""
        if " " in name.text:
            return is_listed(name.text) or (name.text.endswith((" Company", " Holdings")) and name.text.count(" ") > 1)
        opens = text[max(0, name.start - 2) : name.start] in ("", ". ")
        return is_listed(name.text) and (not opens or text.startswith((" accounted", " represented"), name.end))

    def is_name(self, written: str) -> bool:
        return grade(written) >= Grade.LIKELY

    def is_our_product(self, name: Name) -> bool:
        """A trademark that the document keeps naming."""
        return self.is_brand(name) and self._uses[name.text] >= _OFTEN

    def is_brand(self, name: Name) -> bool:
        return name.grade < Grade.SURE and self._directory.is_brand(name.text)

    def is_common_noun(self, name: Name) -> bool:
        """Whether this document also writes the name in lower case."""
        return f" {name.text.lower()} " in self._text

    def opening_party(self, block: int) -> Party | None:
        """The organisation whose name opens a block, as a customer's does its row."""
        name = next((name for name in self._directory.names(block) if name.start <= len("The ")), None)
        if name is None or self.is_us(name.text) or self.is_ours(name):
            return None
        vouched = name.grade >= Grade.LIKELY and not self.is_common_noun(name)
        initials = name.text.isupper() and len(name.text) < 5
        return self.party(name.text) if vouched or initials or is_listed(name.text) or self.is_public(name) else None

    @cached_property
    def _text(self) -> str:
        return " ".join(block.text for block in self._document.blocks)

"""What a document's names are for our purposes: the filer's own side, possible parties, or neither."""

import re
from collections import Counter

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.companies import Directory, Grade, Name, has_legal_form, is_public_body
from filingraph.kg import registry
from filingraph.kg.model import Party

_OWNED = r"(?:(?:wholly|majority|100%)[- ]owned |indirect |direct |operating |consolidated |newly[- ]formed |[A-Z][\w.]+ ){0,4}"
_OUR_SUBSIDIARY = re.compile(rf"\b(?:[Oo]ur|[Tt]he Company['’]s|through its) {_OWNED}subsidiar(?:y|ies),? $")
_IS_SUBSIDIARY = re.compile(
    rf"(?: ?\([^()]{{1,40}}\))?(?:, an? [\w ]{{3,40}} and|,| is) (?:our {_OWNED}subsidiary|an? {_OWNED}subsidiary of (?:ours|the Company)\b)"
    r"|(?: operating| reportable| business)? (?:segment|subsidiary)\b(?! of)"
)


class Cast:
    """The directory, and how the document uses each name."""

    def __init__(self, document: Document, directory: Directory) -> None:
        self._directory = directory
        self._is_us: dict[str, bool] = {}
        self._possessed: Counter[str] = Counter()  # "our Sentinel"
        self._uses: Counter[str] = Counter()
        self._subsidiaries: set[Party] = set()
        for index, block in enumerate(document.blocks):
            for name in directory.names(index):
                self._uses[name.text] += 1
                self._possessed[name.text] += block.text.endswith(
                    ("our ", "Our ", "ompany’s ", "ompany's "), 0, name.start
                )
                if name.grade >= Grade.LIKELY and ("ubsidiar" in block.text or "segment" in block.text):
                    ours = _OUR_SUBSIDIARY.search(block.text, max(0, name.start - 90), name.start)
                    if ours or _IS_SUBSIDIARY.match(block.text, name.end):
                        self._subsidiaries.add(directory.party(name.text))

    def party(self, written: str) -> Party:
        return self._directory.party(written)

    def is_us(self, written: str) -> bool:
        """Whether the name is the filer's."""
        if written not in self._is_us:
            self._is_us[written] = self._directory.is_filer(written)
        return self._is_us[written]

    def is_ours(self, name: Name) -> bool:
        """Whether the name is that of the filer's subsidiary, segment or product."""
        if self.party(name.text) in self._subsidiaries:
            return True
        if self._directory.is_filers_own(name.text):
            return not has_legal_form(self.party(name.text).name)
        return name.grade < Grade.SURE and self._possessed[name.text] * 5 >= self._uses[name.text] > 0

    def is_known(self, name: Name) -> bool:
        """Whether a listed company has this name, ordinary as its words may be: "Target"."""
        return registry.by_name(name.text) is not None

    def opening_party(self, block: int) -> Party | None:
        """The organisation whose name opens a block, as a customer's does its row."""
        name = next((name for name in self._directory.names(block) if name.start <= len("The ")), None)
        if name is None or self.is_us(name.text) or self.is_ours(name):
            return None
        vouched = name.grade >= Grade.LIKELY or self.is_known(name) or is_public_body(name.text)
        return self.party(name.text) if vouched else None

    def is_brand(self, name: Name) -> bool:
        return name.grade < Grade.SURE and self._directory.is_brand(name.text)

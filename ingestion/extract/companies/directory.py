"""Who is who in one document: each company's fullest name, its short names, and the filer's names for itself."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from filingraph.ingestion.document import Block, Document
from filingraph.ingestion.extract.companies import lexicon
from filingraph.ingestion.extract.companies.definitions import Definition, definitions, is_derived
from filingraph.ingestion.extract.companies.finder import Name, capitalised
from filingraph.ingestion.extract.companies.grading import (
    Grade,
    has_legal_form,
    is_coined,
    is_listed,
    is_public_body,
    names_a_trade,
)
from filingraph.kg import registry
from filingraph.kg.model import Kind, Party
from filingraph.kg.names import company_key

_SELF = frozenset({"company", "we", "us", "our", "registrant", "corporation", "firm"})
_MARKS = ("®", "™", " ®", "(R)", "(TM)", "(r)", "(tm)")
_NATIONAL = re.compile(
    r"^(?:(?:United States|U\.S\.?|US|[Ff]ederal) )+(?=[Gg]overnment|Department|Navy|Army|Air|Postal)"
)
# What a name can lose and still mean one company. "Borvan Chemical" may be one of many Borvans.
_TRADE_NAME = re.compile(
    r" (?:Technolog(?:y|ies)|Systems|Networks|Software|Therapeutics|Pharmaceuticals),? (?:Inc|Ltd|Corp)\w*\.?"
)
_FEW_LETTERS = 3  # initials this few stand for too many things to hold outside their document
_LETTERS = re.compile(r"[A-Za-z]{2}")


class Directory:
    """The names of one document, judged with all that the document says about them."""

    def __init__(self, document: Document) -> None:
        self._blocks = document.blocks
        self._found = [capitalised(_parted(b)) if _LETTERS.search(b.text) else [] for b in document.blocks]
        self._grades = {name.text: name.grade for names in self._found for name in names}
        self._grades.update({name.text: name.grade for names in self._found for name in names if not name.grade})
        self._counts = Counter(name.text for names in self._found for name in names)
        filing = document.filing
        filer = filing.filer or Party(Kind.COMPANY, "")
        self._own = {key for name in (filer.name, *filing.former_names) if (key := company_key(name))}
        self._own_names = {filer.ticker} if filer.ticker else set()
        self._cik = filer.cik
        self._defined: dict[str, str] = {}  # short name -> the name that it stands for
        self._terms: set[str] = set()  # defined as something else: original equipment manufacturers ("OEMs")
        self._brands: set[str] = set()
        self._is_filer: dict[str, bool] = {}
        self._resolved: dict[str, tuple[str, Grade]] = {}
        for block, names in zip(self._blocks, self._found, strict=True):
            if names:
                self._learn(block, names)
        self._is_filer.clear()  # asked before every definition was known
        self._own_names.update(text for text in self._grades if " " not in text and self.is_filer(text))
        self._fullest, self._longer = self._index()

    def names(self, block: int, at_least: Grade = Grade.WEAK) -> list[Name]:
        """The possible organisations in a block, the filer among them."""
        judged = ((name, self._resolve(name.text)[1]) for name in self._found[block])
        return [
            name if name.grade == grade else replace(name, grade=grade) for name, grade in judged if grade >= at_least
        ]

    def party(self, written: str) -> Party:
        """The company that a name means, under the one name that it has throughout this document."""
        return Party(Kind.COMPANY, self._resolve(written)[0], mention=written)

    def is_filer(self, written: str) -> bool:
        """Whether this is the filer: its name, a former name, its first words or a short name given to it."""
        if written not in self._is_filer:
            self._is_filer[written] = self._names_filer(written)
        return self._is_filer[written]

    def _names_filer(self, written: str) -> bool:
        if written in self._own_names:
            return True
        if written in self._defined:
            return False
        key = company_key(written)
        if key in self._own or key.replace(" ", "") in {own.replace(" ", "") for own in self._own}:
            return True
        if (listed := registry.by_name(written)) and self._cik:
            return listed.cik == self._cik
        distinct = " " in key or not lexicon.is_everyday(key)
        return (
            distinct
            and not has_legal_form(written)
            and any(own.startswith((f"{key} ", f"{key}s ")) for own in self._own)
        )

    def is_filers_own(self, written: str) -> bool:
        """Whether the name opens with the filer's, as those of its products and subsidiaries do."""
        words = written.split()
        return any(self.is_filer(" ".join(words[:length]).rstrip(",")) for length in range(1, min(len(words), 4)))

    def is_brand(self, written: str) -> bool:
        """Whether the document marks this name as a trademark."""
        return written in self._brands

    def aliases(self) -> dict[str, str]:
        """The short names that derive from a full name, and so mean the same in any document."""
        coined = (text for text, grade in self._grades.items() if grade >= Grade.LIKELY)
        clipped = [text for text in coined if _TRADE_NAME.fullmatch(self._resolve(text)[0].removeprefix(text))]
        resolved = ((short, *self._resolve(short)) for short in (*self._defined, *clipped))
        return {
            short: full
            for short, full, grade in resolved
            if grade == Grade.SURE and company_key(short) != company_key(full) and is_derived(short, full)
            if len(short) > _FEW_LETTERS and (is_coined(short.split()[0]) or " " in short) and not self.is_filer(full)
        }

    def _learn(self, block: Block, names: list[Name]) -> None:
        self._brands.update(name.text for name in names if block.text.startswith(_MARKS, name.end))
        for definition in definitions(block.text, names):
            self._define(definition)

    def _define(self, definition: Definition) -> None:
        full, shorts = definition.full, definition.shorts
        if full is None:
            self._terms.update(shorts)
        elif any(map(lexicon.is_plural_term, shorts)) and not has_legal_form(full.text):
            self._terms.update((full.text, *shorts))  # a kind of company: Regional Power Companies ("RPCs")
        elif self.is_filer(full.text) or (
            full.grade >= Grade.WEAK and _SELF & {short.lower() for short in shorts} and not self._own
        ):
            self._own_names.update(short for short in shorts if is_derived(short, full.text) or len(shorts) > 1)
        else:
            for short in shorts:
                derived = is_derived(short, full.text)
                coined = any(map(is_coined, short.split())) and self._grades.get(short, Grade.NONE) >= Grade.WEAK
                if full.grade == Grade.SURE and (derived or (coined and not is_listed(short))):
                    if short != full.text and not (self.is_filer(short) and not derived):
                        self._defined.setdefault(short, full.text)
                elif derived and short != full.text and (full.grade == Grade.LIKELY or is_public_body(full.text)):
                    self._defined.setdefault(short, full.text)
                elif short != full.text and not is_listed(short):
                    self._terms.add(short)

    def _index(self) -> tuple[dict[str, str], dict[str, list[str]]]:
        """The fullest spelling of each key, and for each key the longer keys that open with it."""
        spellings = defaultdict(list)
        for text, grade in self._grades.items():
            if grade == Grade.SURE or (grade >= Grade.WEAK and names_a_trade(text)):
                spellings[company_key(text)].append(text)
        fullest = {
            key: max(
                texts,
                key=lambda t: (has_legal_form(t), ".com" not in t, not t.isupper(), len(t.split()), self._counts[t], t),
            )
            for key, texts in spellings.items()
        }
        longer = defaultdict(list)
        for key, text in fullest.items():
            words = key.split()
            if self._grades[text] >= Grade.LIKELY:
                for length in range(1, len(words)):
                    longer[" ".join(words[:length])].append(text)
        return fullest, longer

    def _resolve(self, written: str) -> tuple[str, Grade]:
        if written not in self._resolved:
            self._resolved[written] = self._judge(written)
        return self._resolved[written]

    def _judge(self, written: str) -> tuple[str, Grade]:
        grade = self._grades.get(written, Grade.LIKELY)
        if written in self._own_names:
            return written, Grade.SURE
        if full := self._defined.get(written):
            full = self._defined.get(full, full)  # a short name's own short name
            if is_public_body(full):
                return _public_name(full), Grade.WEAK
            return self._fullest.get(company_key(full), full), max(self._grades.get(full, grade), Grade.LIKELY)
        if not grade or (written in self._terms and not has_legal_form(written) and not is_listed(written)):
            return written, Grade.NONE
        if self.is_filer(written):
            return written, Grade.SURE
        if is_public_body(written):
            return _public_name(written), Grade.WEAK
        if any(f"{own} {written}" in self._grades for own in self._own_names) and not has_legal_form(written):
            return written, min(grade, Grade.LIKELY)  # the filer's product, though a company may have its name
        key = company_key(written)
        full = self._fullest.get(key, written)
        if not has_legal_form(full) and (longer := self._lengthened(written, key)):
            full = longer
        if full != written and (" " in key or not lexicon.is_everyday(key)):
            grade = max(grade, self._grades[full])
        elif full != written and grade == Grade.WEAK and has_legal_form(full):
            grade = Grade.LIKELY
        return full, grade

    def _lengthened(self, written: str, key: str) -> str | None:
        """The one longer name in the document that this one is short for: "Lattice Semiconductor Corporation"."""
        if " " not in key and lexicon.is_everyday(key):
            return None
        longer = [text for text in self._longer.get(key, ()) if not (self.is_filer(text) or is_public_body(text))]
        if listed := registry.by_name(written):
            longer = [text for text in longer if company_key(text) == company_key(listed.name)]
            return max(longer, key=lambda text: (has_legal_form(text), text), default=None)
        formal = [text for text in longer if has_legal_form(text)] or longer
        return formal[0] if len(formal) == 1 else None


def _parted(block: Block) -> str:
    """The text with a break after a heading that runs into it, so that no name spans the two."""
    at = len(block.text[: block.emphasis].rstrip())
    runs_in = block.kind == "paragraph" and block.text.count(" ", 0, at) > 1 and block.text.startswith(" ", at)
    return (
        f"{block.text[:at]}\n{block.text[at + 1 :]}" if runs_in and not block.text.endswith(",", 0, at) else block.text
    )


def _public_name(written: str) -> str:
    """One spelling for "United States Navy" and "US Navy", and for "federal government" and "U.S. Government"."""
    body = _NATIONAL.sub("", written)
    if body.lower() == "government" and body != written:
        return "U.S. government"
    return f"U.S. {body}" if body != written or body.startswith("Department of") else written


_latest: list[tuple[Document, Directory]] = []


def directory_of(document: Document) -> Directory:
    """The document's directory. Extractors run in turn over one document, so the latest is kept."""
    for known, found in tuple(_latest):
        if known is document:
            return found
    found = Directory(document)
    _latest[:] = [(document, found)]
    return found

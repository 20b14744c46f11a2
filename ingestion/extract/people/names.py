"""People's names in text, told by their shape and by the words that no name holds."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import lru_cache

from filingraph.ingestion.extract.companies import lexicon
from filingraph.ingestion.personal import PARTICLES, tidy
from filingraph.kg import registry
from filingraph.kg.names import SUFFIXES

# Words that end a name: titles, captions and the small words of a heading in capitals.
STOPS = frozenset(
    """about accounting acting administrative advisor affairs age ages an and annual as assistant at attorney
    attorney-in-fact audit background biography board business by cao ceo cfo chair chairman chairperson chairwoman
    chief class co-ceo co-chair co-chairman co-chief co-founder co-president committee committees compensation
    comptroller controller coo corporate counsel cto current date dated deputy director directors division
    education effective elected evp executive executives experience finance financial for former founder from
    general global governance has head her his incumbent independent interim is its joined key lead leadership
    legal management manager managing meeting member members name new nominee nominees non-executive not of office
    officer officers on operating operations or other our partner position president presiding principal private
    professor proposal qualifications retired secretary senior shares signature since skills stock svp term that
    the title total treasurer trustee vice vp was who with january february september october november december
    mr ms mrs dr messrs phd cpa esq mph mba usa usaf usn""".split()
)
ORGANISATIONS = (
    lexicon.LEGAL - {"na", "se", "sa", "oy"}
    | lexicon.COLLECTIVE
    | lexicon.TRADES - {"mills", "steel"}
    | frozenset(
        """academy act advisors alliance association avenue boulevard capital center college council foundation
        fund funds headquarters hospital initiative institute plan plaza program road school services
        trust university""".split()
    )
) - {"financial"}
# Given names that are also ordinary words.
GIVEN = frozenset(
    """al amber april art august bill bob brad brook bud carol chad chase chip chuck clay cliff crystal dale dawn
    dean don drew earl faith frank gene glen grace grant guy hale harry heather herb holly hope hunter jack jay jean joy
    june ken lance lee major mark marshall mason matt max may mike miles nick norm pat penny peter randy ray reed rich
    rick rob robin rod rose ruby russ sandy sherry sterling sue sunny terry tom troy van victor wade ward will
    young""".split()
)
# Surnames that are also the last word of a thing's name.
SURNAMES = frozenset("bond case cash field law mill page park price rule street".split())
HONORIFIC = (
    r"(?:Mrs?\.?|Ms\.?|Miss|Dr\.?|Prof\.|Professor|Sir|Dame|Lord|Ambassador|Admiral|Adm\.|General|Gen\.|Senator"
    r"|Secretary|Governor|Judge|Baroness|Rev\.|Amb\.|Sen\.|(?:Vice|Rear) Adm(?:iral|\.)|(?:Major|Lieutenant) General|"
    r"(?:The )?Honorable|Hon\.|Lt\. Gen(?:eral|\.)|M(?:RS?|S)\.|DR\.|SIR)"
)
_CAPITAL = r"[A-ZÀ-ÖØ-ÞĀ-Ž]"
_WORD = (
    rf"(?:(?:{_CAPITAL}\.-?){{1,3}}(?:(?<=\.)[A-Z][a-z]{{2,}})?|(?:Ma|Wm|St)\."
    rf"|(?:d['’]|[ae]l-)?{_CAPITAL}[^\W\d_]*+(?:[-‑'’](?!President|Chief|Chair|Director|Secretary|Vice"
    r"|Founder)[^\W\d_]++)*+)"
)
_NICKNAME = r"(?:\(?[“\"‘] ?[A-Z][\w. ]{1,14}[”\"’]\)?|\([A-Z][\w.]{1,12}\))"
_PART = re.compile(rf"{_NICKNAME}|{_WORD}|\b(?:{'|'.join(sorted(PARTICLES))})\b")
_RUN = re.compile(rf"(?:{HONORIFIC} (?:\(Ret(?:\.|ired)?\) )?){{0,3}}(?P<name>{_WORD}(?: (?:{_PART.pattern})){{1,7}})")
_START = re.compile(rf"(?<![\w.’'&-]){_CAPITAL}")
_SUFFIX = re.compile(r" ?,? (?:[JS][Rr]\b\.?|I{2,3}\b|IV\b)")
_DEGREES = re.compile(
    r"(?: ?,? ?\(?(?:Ph\.? ?D|PH\.?D|M\.?D|J\.?D|D\.?V\.?M|Pharm\.?D|Sc\.?D|D\.?Phil|M\.?B\.?A|M\.?P\.?H"
    r"|C\.?P\.?A|CFA|Esq"
    r"|[CKOD]BE|USAF|USN|Ret)\b\.?\)?| ?\(\d{1,2}\)(?![,.])|\(\w\)| ?[*†‡]+)*"
)
_COMPANY_GOES_ON = re.compile(r" &|,? (?:Inc|INC|LL[CP]|L\.L?\.?[CP]\.|Ltd|LTD|plc|N\.[AV]\.|S\.A\.)\b")
_ADDRESSED = re.compile(rf"\b{HONORIFIC} ((?:{_WORD}|{'|'.join(sorted(PARTICLES))})(?: {_WORD})?)")
_RANK = re.compile(r"Ambassador|Admiral|Senator|Governor|Judge|Miss")
MOST_WORDS = 4


@dataclass(frozen=True, slots=True)
class Written:
    """A full name where it stands. `after` is past any degrees and footnote marks."""

    text: str
    start: int
    end: int
    after: int
    likely: bool  # False where the words could as well be a heading, a place or a company

    @property
    def name(self) -> str:
        """As it would be printed, without a nickname."""
        spaced, joins = re.subn(r"\b([A-Z]) (?=[A-Z]{2})", r"\1", self.text)  # small capitals in a PDF: "O DILE B RASK"
        plain = re.sub(rf" {_NICKNAME}", "", spaced if joins > 1 else self.text).replace(",", "").replace("  ", " ")
        return tidy(re.sub(r"\.(?=[A-Z][a-z])", ". ", plain))


def addressed(text: str) -> set[str]:
    """The surnames that follow "Mr." or the like, in lower case."""
    surnames = set()
    for match in _ADDRESSED.finditer(text):
        if not match[0].startswith(("Gen", "Sec")):
            full = name_at(text, match.start()) if text[match.end() : match.end() + 1] != "’" else None
            words = (full.name if full and full.start > match.start() else match[1]).lower().split()
            words = [word for word in words if word.rstrip(".") not in SUFFIXES] or words
            last = full or words[0] in PARTICLES or len(words[0]) < 3
            surnames.add(re.sub(r"['’]s$", "", words[-1 if last else 0]))
    return surnames - STOPS


def name_at(text: str, start: int = 0, surnames: Set[str] = frozenset()) -> Written | None:
    """The name that begins here. Known surnames show where one ends."""
    run = _RUN.match(text, start)
    if run is None:
        return None
    parts = _kept(list(_PART.finditer(text, *run.span("name"))), text, surnames)
    words = [part[0] for part in parts if part[0][0] not in '(“"‘']
    if len(words) < 2 or _RANK.fullmatch(words[0]):
        return None
    first, end = parts[0].start(), parts[-1].end()
    if re.search(r"['’][sS]$", words[-1]):
        end -= 2
    elif suffix := _SUFFIX.match(text, end):
        end = suffix.end()
    if _COMPANY_GOES_ON.match(text, end):
        return None
    degrees = _DEGREES.match(text, end)
    titled = first > start and not text.startswith(("General", "Secretary", "Lord"), start)
    likely = titled or _is_likely(tuple(words), words[-1].lower() in surnames)
    return Written(text[first:end], first, end, degrees.end() if degrees else end, likely)


def names_in(text: str, surnames: Set[str] = frozenset(), start: int = 0) -> Iterator[Written]:
    """The likely full names anywhere in a text."""
    reach = start
    for capital in _START.finditer(text, start):
        if capital.start() >= reach and (found := name_at(text, capital.start(), surnames)) and found.likely:
            opener = found.text.partition(" ")[0].lower()
            if opener in GIVEN or found.start > capital.start() or not lexicon.is_ordinary(opener) or len(opener) < 3:
                reach = found.end
                yield found


def _is_initial(word: str) -> bool:
    return len(word) == 1 or (word.endswith(".") and word.isupper())


def _kept(parts: list[re.Match[str]], text: str, surnames: Set[str]) -> list[re.Match[str]]:
    """The leading parts of a run of capitalised words that make one name."""
    kept: list[str] = []
    spelled: list[str] = []  # the words that are no initial, nickname or particle
    for position, part in enumerate(parts):
        word = part[0]
        plain = word.lower().strip("()")
        if plain in ORGANISATIONS and kept and plain not in surnames:
            return []
        if (plain in STOPS and word != ("Cao" if kept else "An")) or plain.rstrip(".") in SUFFIXES:
            break
        if len(kept) > 1 and plain == kept[0].lower() and (len(word) > 2 or len(spelled) > 1):
            break  # a signature, and then the same name in print
        whole = not (_is_aside(word) or (plain in PARTICLES and kept))
        if len(spelled) > 1 and kept[-1].lower().rstrip(".") not in PARTICLES and not _is_initial(kept[-1]):
            closes = part.end() == len(text) or text[part.end()] in ",(*"
            later = [each[0].lower() for each in parts[position + 1 :]]
            if _runs_on(kept, word, whole, later if later or not closes else None, surnames):
                break
        kept.append(word)
        spelled += [plain] * whole
        if re.search(r"['’]s$", plain) or len(spelled) == MOST_WORDS:
            break
    while kept and (_is_aside(kept[-1]) or kept[-1] in PARTICLES):
        kept.pop()
    return parts[: len(kept)]


def _is_aside(word: str) -> bool:
    return _is_initial(word) or word[0] in '(“"‘'


def _runs_on(kept: list[str], word: str, whole: bool, later: list[str] | None, surnames: Set[str]) -> bool:
    """Whether a word after a complete name belongs to something else. `later` is None if the word closes the text."""
    plain = word.lower()
    initialled = any(map(_is_initial, kept[1:-1]))
    if _is_initial(word):
        return initialled or (kept[-1].lower() in surnames and not surnames & set(later or ()))
    if not whole:
        return False
    if kept[0].isupper() and kept[-1].isupper() != word.isupper():
        return True
    if later is None:
        return False
    if plain in surnames:
        return initialled and bool(later) and kept[-1].lower() in surnames
    return initialled or kept[-1].lower() in surnames or lexicon.is_ordinary(plain)


@lru_cache(maxsize=4096)
def _is_likely(words: tuple[str, ...], known_surname: bool) -> bool:
    plain = [word.lower() for word in words]
    if plain[0] in ("u.s.", "u.k.", "a", "i") or lexicon.is_place(plain):
        return False
    if (lexicon.is_term(words[0]) and len(words[0]) > 2) or (
        plain[0] in lexicon.STATES and lexicon.is_everyday(plain[1])
    ):
        return False
    given = any(
        word in GIVEN or word in lexicon.GIVEN_NAMES or not lexicon.is_ordinary(word)
        for word in plain[:-1]
        if not _is_initial(word.upper())
    )
    if any(word.endswith(".") for word in words[:-1]):
        return given or known_surname or not lexicon.is_ordinary(plain[-1])
    if plain[0] not in GIVEN and lexicon.is_everyday(plain[0]) and lexicon.is_everyday(plain[-1]) and not known_surname:
        return False
    return given and (
        known_surname or (plain[-1] not in lexicon.THINGS - SURNAMES and registry.by_name(" ".join(words)) is None)
    )

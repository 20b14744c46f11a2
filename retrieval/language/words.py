"""A question's tokens."""

import re
from dataclasses import dataclass
from functools import lru_cache

from filingraph.kg.names import words

POSSESSIVE = "'s"
_TOKEN = re.compile(
    r"(?P<negation>n['’]t\b)|(?P<clitic>(?<=[\w.)])['’](?:s|re|m|ve|d|ll)\b|(?<=s)['’](?!\w))"
    r"|(?P<word>\b(?:i\.e|e\.g|vs|w/o?)(?:\.|(?!\w))|\w+?(?=n['’]t\b)|[^\W_]+(?:(?:\.(?=com\b|[^\W_]\b)|['’](?!(?:s|re|m|ve|d|ll)\b))[^\W_]+)*)"
    r"|(?P<mark>->|--+|(?<=\s)-(?=\s)|[,;:?!.&/+()—–→…∩])",
    re.I,
)
_CLITICS = {"re": "are", "m": "am", "ve": "have", "d": "would", "ll": "will"}
_BEFORE_IS = frozenset("who what that it there here he she where how let anyone anybody".split())
_AFTER_IS = re.compile(r" (?:an?|the|been|got) ")
_IRREGULAR = {
    form: base
    for base, *forms in map(
        str.split,
        "buy bought,sell sold,make made,take took taken,get got gotten,go went gone goes,sit sat,run ran,lead led,"
        "hold held,build built,fight fought,pay paid,feed fed,spend spent,say said,see saw seen,come came,eat ate,"
        "lose lost,steal stole stolen,feel felt,keep kept,give gave given,bring brought,think thought,win won,"
        "fall fell fallen,leave left,tie tied ties,vie vies vied vying,use used uses using,person people,"
        "send sent,swallow swallowed,show shown,drive drove driven,meet met,draw drew drawn".split(","),
    )
    for form in forms
}


@dataclass(frozen=True, slots=True)
class Token:
    text: str  # as typed
    start: int
    end: int
    plain: str  # lower case, with no accents or dots

    @property
    def is_word(self) -> bool:
        return self.plain[:1].isalnum()


def tokenise(question: str) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(question):
        text = found[0]
        if found["negation"]:
            plain = "not"
        elif found["clitic"]:
            is_verb = (tokens and tokens[-1].plain in _BEFORE_IS) or _AFTER_IS.match(question, found.end())
            plain = _CLITICS.get(text[1:].lower()) or ("'is" if is_verb else POSSESSIVE)
        elif found["word"]:
            plain = "".join(words(text))
        else:
            plain = "—" if text[0] in "-–→…" else text
        if plain:
            tokens.append(Token(text, found.start(), found.end(), plain))
    return tokens


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """One form for a word's inflections: "supplies", "supplied" and "supplying" are all "suppli"."""
    word = _IRREGULAR.get(word, word)
    if len(word) > 3 and word not in ("does", "news", "this", "whos", "hers", "ours"):
        word = re.sub(r"(?<=[^s])s$", "", word)
        if shorter := re.fullmatch(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)", word):
            word = re.sub(r"(?<=..)([bdgmnpt])\1$", r"\1", shorter[1]) if len(shorter[1]) > 2 else word
    return re.sub(r"(?<=...)e$", "", word).replace("y", "i") if len(word) > 2 else word


def is_participle(word: str) -> bool:
    return word.endswith("ed") or word in "bought sold made taken built fed led run held paid seen".split()

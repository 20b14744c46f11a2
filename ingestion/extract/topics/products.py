"""Finds what a filer says that it makes or sells, in one sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from filingraph.ingestion.extract.topics import nouns
from filingraph.ingestion.extract.topics.voice import written_after
from filingraph.ingestion.extract.topics.words import Token, tokens, vocabulary
from filingraph.kg.model import Kind, Party


@dataclass(frozen=True)
class Cue:
    """A wording after which a list of products follows. It reads a sentence in which the filer is "we"."""

    name: str
    pattern: re.Pattern[str]
    example: str
    finds: tuple[str, ...]
    goods: bool = False  # what follows is surely goods, so that a plural need not be a known product noun


_ADVERB = r"(?:(?:also|currently|primarily|principally|now) )?"
_SELLS = r"(?:manufacture|produce|sell|market|offer|provide|distribute|supply|supplie|make|build)s?"
_WORKS = rf"(?:{_SELLS}|(?:design|develop|engineer|discover|create|source|import|license|install|service|support)s?)"
_AND = r"(?:,? and |, )"
_MAKER = (
    r"(?:provider|manufacturer|supplier|producer|maker|developer|distributor|marketer|designer|publisher|innovator"
    r"|retailer|wholesaler|builder|seller)s?"
)
_MAKING = r"(?:manufacture|manufacturing|sale|production|marketing|distribution)"
_UNIT = (
    r"(?:^|, )(?:our|the|this) (?:[\w&-]+,? ){0,6}(?:segment|division|business|subsidiary|unit)(?: \([^()]{1,30}\))?"
)

CUES = (
    Cue(
        "we make",
        re.compile(rf"(?:\bwe|{_UNIT}) {_ADVERB}(?:{_WORKS}{_AND}){{0,6}}manufactures?(?:{_AND}{_WORKS}){{0,6}} "),
        "The Flow segment designs and manufactures strainers and bronze impellers.",
        ("strainers", "bronze impellers"),
        goods=True,
    ),
    Cue(
        "we sell",
        re.compile(rf"(?:\bwe|{_UNIT}) {_ADVERB}(?:{_WORKS}{_AND}){{0,6}}{_SELLS}(?:{_AND}{_WORKS}){{0,6}} "),
        "We design and sell a broad range of pressure sensors and flow valves to shipyards.",
        ("pressure sensors", "flow valves"),
    ),
    Cue(
        "maker of",
        re.compile(
            rf"(?:\bwe|{_UNIT}) (?:are|is) (?:a|an|the|one of the) (?:(?!of |to |for |with )[\w’'-]+,? ){{0,7}}"
            rf"(?:{_MAKER} of|leader in(?! the)) "
        ),
        "We are a leading global supplier of optical transceivers, including tunable lasers.",
        ("optical transceivers", "tunable lasers"),
    ),
    Cue(
        "revenue from",
        re.compile(
            rf"\bwe {_ADVERB}(?:generate|derive|earn)s? [^,.]{{0,40}}revenues? (?:\w+ly )?from (?:the )?sales? of "
        ),
        "We derive most of our revenue from the sale of dental implants.",
        ("dental implants",),
    ),
    Cue(
        "our chips",  # things that a company which calls them its own nearly always sells
        re.compile(
            r"\bour (?=(?:[\w-]+ ){0,2}(?:gpus|cpus|dpus|apus|fpgas|socs|ssds|hdds|chipsets|microcontrollers"
            r"|microprocessors|transceivers|vaccines|implants)[,. ])"
        ),
        "Customers train models on our GPUs and DPUs.",
        ("GPUs", "DPUs"),
    ),
    Cue(
        "company that makes",
        re.compile(
            rf"\bwe (?:are|is) an? (?:[\w-]+,? ){{0,5}}(?:company|leader) (?:that (?:{_WORKS}{_AND}){{0,5}}{_SELLS}"
            r"|providing|offering|manufacturing|selling) "
        ),
        "We are a technology company that develops and sells payroll software.",
        ("payroll software",),
    ),
    Cue(
        "business of making",
        re.compile(
            rf"(?:(?:\bwe|{_UNIT}) (?:[^.;]{{0,90}} )?(?:engaged|engages?|specializes?|leader) in"
            r"|\bour (?:principal |primary )?business (?:is|consists of)|\bwe [^.;]{0,120} through (?:its|our))"
            rf" (?:the )?(?:\w+,? ){{1,8}}{_MAKING} of "
        ),
        "We are engaged in the design, production and sale of marine engines.",
        ("marine engines",),
    ),
    Cue(
        "products include",
        re.compile(
            r"(?:(?:^|, )our (?:[\w-]+ ){0,3}(?:products|offerings|product lines?|product portfolio"
            r"|products and services)|^(?:the |these )?(?:principal |primary |major )?product(?:s| offerings| lines)) "
            rf"{_ADVERB}(?:includes?|consists? (?:\w+ly )?of|comprises?):? "
        ),
        "Our principal products include frozen breads, salad dressings and dips.",
        ("frozen breads", "salad dressings", "dips"),
        goods=True,
    ),
)

# "Our Kestrel X2 processors": a name in capitals between "our" and one of these.
BRAND_HEADS = (nouns.PRODUCT_HEADS - vocabulary("insurance loans oil gas electricity packaging boards")) | vocabulary(
    "platform platforms family brand brands suite series app architecture"
)
_BRAND = re.compile(r"\b[Oo]ur (?:new |flagship )?((?:[A-Z][\w+-]*[®™]? ){1,4})(?=[a-z])")
_UNDER = re.compile(r"\bunder (?:the|our) ([A-Z“][^;:()]{1,200}?) (?:brands?|brand names?|trade ?names?|trademarks?)\b")
_SELLING = re.compile(rf"\bwe (?:\w+,? ){{0,6}}{_SELLS}\b|\bour [^,]{{0,60}} (?:are|is) (?:sold|marketed)\b")
_BRANDS_INCLUDE = re.compile(
    r"(?:^|, )our (?:[\w-]+ ){0,3}brands (?:include|are):? "
    r"|\bwe (?:own|market|sell)s? [^.;:]{0,100}\bbrands(?::|,? including|,? such as) "
    r"|\bour (?:[\w-]+ ){0,3}brands,? (?:including|such as) "
)
_PROPER = re.compile(r"(?:[A-Z][\w’'&+-]*[®™]? ?){1,4}")
_LEAD_IN = re.compile(r"(?: the following(?: products| services| products and services)?)?:$")
_AMOUNTS = vocabulary(
    "range group variety portfolio line lines suite array selection set family assortment number spectrum"
)
_SEPARATORS = vocabulary(", and or & ;")
_MARKS = vocabulary("® ™")
_CONCRETE_PLURAL = re.compile(r"[a-z-]{3,}(?<!ion)(?<!itie)(?<!nce)(?<!ment)(?<![sui])s")
_DEFINED = re.compile(r"((?:[A-Za-z]?[A-Z][\w+-]*[®™]? ){1,4})is (?:our|the Company[’']s) ")
_LONGEST_NAME = 5


def sold(text: str, voiced: str) -> Iterator[tuple[Party, str]]:
    """The products that follow a cue, each with the cue's name. `voiced` is `text` as `voice.as_we` gives it."""
    read: set[int] = set()
    for cue in CUES:
        for match in cue.pattern.finditer(voiced):
            if match.end() not in read:
                read.add(match.end())
                for name in _listed(written_after(text, voiced, match.end()), cue.goods):
                    yield Party(Kind.PRODUCT, _plain(name), name), cue.name


def introduces(voiced: str) -> bool:
    """Whether a sentence leads into a list of products: "Our products include:"."""
    lead = _LEAD_IN.sub(" ", voiced)
    ends = (match.end() for cue in CUES for match in cue.pattern.finditer(lead))
    return voiced.endswith(":") and len(lead) in ends


def itemised(text: str) -> Iterator[Party]:
    """The products that an item of such a list begins with."""
    return (Party(Kind.PRODUCT, _plain(name), name) for name in _listed(text))


def brands(text: str, voiced: str) -> Iterator[Party]:
    """The names in "we sell ... under the A, B and C brands" and "our brands include A, B and C"."""
    if (under := _UNDER.search(text)) and _SELLING.search(voiced):
        names = under[1]
    elif included := _BRANDS_INCLUDE.search(voiced):
        names = written_after(text, voiced, included.end()).rstrip(".")
    else:
        return
    for item in re.split(r",? and |, ", names):
        name = item.strip('®™“”" ')
        if not _PROPER.fullmatch(name):
            return
        yield Party(Kind.PRODUCT, _plain(name), name)


def branded(text: str) -> Iterator[Party]:
    """Products that the filer calls its own by name."""
    if (defined := _DEFINED.match(text)) and _coined(name := defined[1].rstrip("®™ ").removeprefix("The ")):
        described = takewhile(lambda t: t.lower.isalnum() or "-" in t.lower, tokens(text[defined.end() :][:120]))
        words = [*takewhile(lambda word: word == "of" or word not in nouns.BOUNDARIES, (t.lower for t in described))]
        if words and words[-1] in BRAND_HEADS | nouns.OFFERING_HEADS:
            yield Party(Kind.PRODUCT, _plain(name), name)
    for match in _BRAND.finditer(text):
        name = match[1].strip()
        following = [token.lower for token in tokens(text[match.end() : match.end() + 40])[:2]]
        marked = name[-1] in _MARKS
        owns = following[0] in BRAND_HEADS or (marked and following[0] not in nouns.NOT_THE_PRODUCT)
        if owns and not (following[1:] and following[1] in nouns.NOT_THE_PRODUCT):
            name = name.rstrip("®™")
            if _coined(name) or marked:
                yield Party(Kind.PRODUCT, _plain(name), name)


def _coined(name: str) -> bool:
    """Whether capitals mark a name, and not an abbreviation such as "our AI platform"."""
    words = name.split()
    if all(word.lower() in nouns.NOT_BRANDS or word.lower() in nouns.EMPTY_MODIFIERS for word in words):
        return False
    return not re.search(r"-[a-z]+$", name) and (len(name) > 4 or not name.isalpha())


def _listed(text: str, goods: bool = False) -> Iterator[str]:
    """The product names in the list that `text` begins with."""
    words = tokens(text[:500])
    item: list[Token] = []
    position, last = 0, False
    while position <= len(words):
        token = words[position] if position < len(words) else Token(".", 0, 0)
        word = token.lower
        position += 1
        if word not in _SEPARATORS and word not in nouns.BOUNDARIES and (word[0].isalnum() or word in _MARKS):
            item.append(token)
            continue
        if word == "of" and item and item[-1].lower in _AMOUNTS:
            item = []
            continue
        name = _name(text, item, goods)
        if name:
            yield name
        following = [t.lower for t in words[position : position + 2]]
        if word == "(" and (close := next((i for i, t in enumerate(words[position:]) if t.lower == ")"), None)):
            position += close + 1
            if position < len(words) and words[position].lower not in _SEPARATORS:
                return
        elif word == "including" or (word == "such" and following[:1] == ["as"]):
            position += word == "such"
            last = False
        elif word not in _SEPARATORS or (last and name and word == "," and following[:1] not in _MORE):
            return
        else:
            last = word in ("and", "or") or (last and not item)
        item = []


_MORE = (["including"], ["such"], ["and"])


def _name(text: str, item: Sequence[Token], goods: bool) -> str | None:
    words = list(item)
    while words and words[-1].lower in _MARKS:
        words.pop()
    while len(words) > 1 and (words[0].lower in nouns.EMPTY_MODIFIERS or words[0].lower.isdigit()):
        if f"{words[0].lower} {words[1].lower}" in nouns.COMPOUNDS:
            break
        del words[: 2 if words[0].lower == "high" or words[1].lower == "purpose" else 1]  # both name one quality
    if not words or len(words) > _LONGEST_NAME:
        return None
    if words[0].lower in nouns.VERBS and not (len(words) == 2 and words[0].lower.endswith("ing")):
        return None
    *modifiers, head = (word.lower for word in words)
    if any(word in nouns.NOT_IN_A_NAME or word.endswith(("’s", "'s")) for word in modifiers):
        return None
    telling = any(word not in nouns.EMPTY_MODIFIERS and word not in nouns.BROAD_HEADS for word in modifiers)
    concrete = (
        goods and head not in nouns.BROAD_HEADS and _CONCRETE_PLURAL.fullmatch(head) and head not in nouns.NO_GOODS
    )
    if head in nouns.PRODUCT_HEADS or (head in nouns.BROAD_HEADS and telling) or concrete:
        return text[words[0].start : words[-1].end]
    return None


def _plain(name: str) -> str:
    return " ".join(name.replace("®", " ").replace("™", " ").split())

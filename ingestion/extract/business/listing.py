"""Groups a sentence's names into lists."""

import re
from dataclasses import dataclass
from itertools import pairwise

from filingraph.ingestion.document import CELL_SEPARATOR
from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.sentences import Sentence
from filingraph.ingestion.extract.companies import Grade, Name

_ASIDE = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")
_MARKS = re.compile(r"[®™“”\"*]")
_AND = r"(?:and/or|and|or|&|as well as|along with|together with|plus|followed by|and,? to a lesser (?:extent|degree),?)"
# What may trail a name without ending the list.
_TRAILER = (
    r"(?:['’]s?(?: (?!(?:with|to|from|by)\b)[\w&-]+){0,4}?)?"  # "Acme's pump division"
    r"(?:,? (?:and|including|together with) (?:its|their) [a-z -]{0,30}?(?:affiliates|subsidiaries|companies))?"
    r"(?: (?:of|in|from) (?:the )?[A-Z][\w.]+(?: [A-Z]\w+){0,2}| in (?:fiscal )?(?:[A-Z]\w+ )?\d{4}"
    r"| (?:[a-z]+ )?division)?"
)
_SEPARATOR = re.compile(
    rf"{_TRAILER}(?:[,;]? {_AND}|[,;]| ?/| ) ?(?:the |certain |[A-Z][\w.]+(?:-based|’s) "
    r"|its (?:affiliate|subsidiary),? )?"
)
_OPENS_CLAUSE = re.compile(
    r"(?:, an? [^,]{3,80},)? (?:\w+ly )?(?:is|was|has|had|will|owns|holds"
    r"|(?!based|located|acquired|owned)[a-z]{3,}ed)\b"
)
# Between a name and another that only explains it: its short name, its parent, its former name.
_GLOSS = re.compile(
    r",? or (?:the )?(?=$)|,? (?:or )?(?:d/b/a|dba|f/k/a|doing business as|formerly(?: known as)?"
    r"|now(?: known as| part of)?) "
    r"|,? (?:which is |now )?(?:an? |the )?(?:[\w-]+ ){0,3}(?:subsidiary|division|unit|affiliate|part"
    r"|business) of (?:the )?"
    r"|,? (?:which (?:is|was) )?(?:recently )?(?:owned|acquired) by "
)
_PRODUCTS = re.compile(r"\b(?:products|drugs|treatments|therapies|brands|medicines),? (?:includ|such as)")
_MADE_BY = re.compile(
    r"[®™]?(?: \([a-z -]{4,40}\))?(?:,? \(?(?:which is |also )?(?:marketed|sold|manufactured|made|developed) by "
    r"|[®™] \()"
)


@dataclass(frozen=True, slots=True)
class Listing:
    """Names that stand together in a sentence, and so share a role."""

    names: tuple[Name, ...]
    start: int
    end: int

    @property
    def vouched(self) -> int:
        """How many of the names look like a company's by themselves."""
        return sum(name.grade >= Grade.LIKELY for name in self.names)

    @property
    def grade(self) -> Grade:
        return max(name.grade for name in self.names)


def listings(sentence: Sentence, text: str, cast: Cast) -> list[Listing]:
    """The lists of names in a sentence of the block `text`. A name on its own is a list of one."""
    found: list[Listing] = []
    for name in _less_products(sentence.names, text, cast):
        if cast.is_us(name.text):
            continue
        last = found[-1] if found else None
        if last and name.start < last.end:
            continue
        gap = without_asides(text[last.end : name.start]) if last else ""
        if last and _explains(gap, last.names[-1], name, cast):
            found[-1] = Listing(last.names, last.start, _past_asides(text, name.end))
        elif last and (_continues(gap, last, name, text) or (gap == CELL_SEPARATOR and _is_row_of_names(sentence))):
            found[-1] = Listing((*last.names, name), last.start, _past_asides(text, name.end))
        else:
            found.append(Listing((name,), name.start, _past_asides(text, name.end, name.grade)))
    return found


def _is_row_of_names(sentence: Sentence) -> bool:
    """Whether a table only lays a list out in columns: each cell is one name, and most are companies'."""
    cells = sentence.text.split(CELL_SEPARATOR)
    vouched = sum(name.grade >= Grade.LIKELY for name in sentence.names)
    written = [name.text for name in sentence.names]
    return [without_asides(cell).removeprefix("The ") for cell in cells] == written and vouched * 2 > len(cells)


def _less_products(names: tuple[Name, ...], text: str, cast: Cast) -> list[Name]:
    """A product that is named with its maker is no party: "Borvanex (marketed by Acme)"."""
    of_products = _PRODUCTS.search(text, max(0, names[0].start - 150), names[-1].start) if names else None
    products = {
        name
        for name, following in pairwise(names)
        if name.grade < Grade.SURE and cast.is_known(following)
        if _MADE_BY.fullmatch(text, name.end, following.start)
        or (of_products and text[name.end : following.start] == " (")
    }
    return [name for name in names if name not in products]


def _past_asides(text: str, end: int, grade: Grade = Grade.SURE) -> int:
    """A bracket after a company's name is about that company, so the names in it are no parties."""
    while grade >= Grade.LIKELY and (aside := _ASIDE.match(text, end + text.startswith((", (", "® (", "™ ("), end))):
        end = aside.end()
    return end


def _explains(gap: str, last: Name, name: Name, cast: Cast) -> bool:
    if gap in (", or ", " or ", ", or the "):
        return cast.party(last.text) == cast.party(name.text)
    return last.grade >= Grade.LIKELY and bool(_GLOSS.fullmatch(gap))


def _continues(gap: str, last: Listing, name: Name, text: str) -> bool:
    if (
        gap.endswith(", ")
        and _OPENS_CLAUSE.match(text, _past_asides(text, name.end))
        and not text.startswith(last.names[0].text)
    ):
        return False  # "After the purchase of Acme, Borvan offered ..."
    if _SEPARATOR.fullmatch(gap) and (gap not in (" ", " the ", " certain ") or last.names[-1].text.endswith(".")):
        # "In Data Center, Acme is ...": an opening phrase is no part of the list after it.
        opens = len(last.names) == 1 and last.grade <= Grade.WEAK and gap == ", "
        lone_word = opens and " " not in last.names[0].text and text[max(0, last.start - 2) : last.start] in ("", ". ")
        phrase = opens and re.search(
            r"(?:^|\. )(?:In|For|Within|Under|At|On|During) (?:the |our )?$", text[: last.start]
        )
        return not (lone_word or phrase)
    return False


def without_asides(text: str) -> str:
    """The text less what stands in brackets, and less marks such as ® and quotation marks."""
    return _MARKS.sub("", _ASIDE.sub("", text))

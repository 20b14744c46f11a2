"""How names are compared. Pure functions of the names alone."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# Forms that listed companies seldom have. "Pioneer LLC" is not assumed to be the listed Pioneer Corp.
PRIVATE_FORMS = frozenset("llc lp llp lllp gmbh bv pte pty srl sarl sas ulc ltda sdn kg aps sro kft".split())
LEGAL_WORDS = PRIVATE_FORMS | frozenset(
    "inc incorporated corp corporation co company companies ltd limited plc ag sa nv se ab kk spa oyj oy asa as bhd "
    "berhad sab cv holding holdings hldgs group".split()
)
_SPELLINGS = {"incorporated": "inc", "corporation": "corp", "company": "co", "limited": "ltd"}
_SPELLINGS |= {"holding": "holdings", "hldgs": "holdings"}
_ABROAD = frozenset("plc ag sa nv se ab kk spa oyj oy asa as bhd berhad sab".split())
_FILING_TAG = re.compile(r"\s*[/\\]\s*(?:[A-Z]{2,3}|New|Cayman)\s*[/\\]?\s*$")  # EDGAR's "QUALCOMM INC/DE"
_INITIALISM = re.compile(r"\b(?:[a-z] )+[a-z]\b")

HONORIFICS = frozenset(
    "mr mrs ms miss dr sir dame prof professor hon honorable gen general adm admiral lt col ret retired senator "
    "ambassador phd md cpa cfa esq jd mba dphil facp dvm pharmd usaf usn".split()
)
SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_NICKNAMES = {
    nickname: full
    for full, *nicknames in map(
        str.split,
        "andrew andy drew,anthony tony,charles chuck charlie,david dave,deborah debbie debby,edward ted ned eddie,"
        "elizabeth beth liz betsy,gerald jerry,henry hank,james jim jimmy,john jack,joseph joe,katherine kate kathy,"
        "lawrence larry,margaret meg peggy maggie,michael mike,nicholas nick,richard rick dick,robert bob bobby,"
        "stephen steve,susan sue,thomas tom,william bill billy".split(","),
    )
    for nickname in nicknames
}


def words(text: str) -> list[str]:
    """Lower-case words without accents, dots or apostrophes."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub(r"[.'’®™]", "", plain.casefold()))


def without_tag(name: str) -> str:
    return _FILING_TAG.sub("", name) if not name.endswith("A/S") else name


@lru_cache(maxsize=50_000)
def company_words(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A company's name as its distinguishing words and the legal form that follows them."""
    text = re.sub(r"[™®]|\.com\b", "", without_tag(name), flags=re.I)
    text = re.sub(r"\bA/S\b", "as", text).replace(".", ". ")
    parts = _INITIALISM.sub(lambda run: run[0].replace(" ", ""), " ".join(words(text))).split()
    parts = [word for word in parts if word not in ("the", "and")] or parts
    end = len(parts)
    while end > 1 and (
        parts[end - 1] in LEGAL_WORDS or parts[end - 1] == "com" or parts[end - 1 : end + 1] == ["de", "cv"]
    ):
        end -= 1
    return tuple(parts[:end]), tuple(parts[end:])


def company_key(name: str) -> str:
    """ "Advanced Micro Devices, Inc." and "ADVANCED MICRO DEVICES INC" are both "advanced micro devices"."""
    return " ".join(company_words(name)[0])


def legal_form(name: str) -> set[str]:
    """The words of a name's legal form, each in one spelling."""
    return {_SPELLINGS.get(word, word) for word in company_words(name)[1]}


def is_private(name: str) -> bool:
    return not PRIVATE_FORMS.isdisjoint(company_words(name)[1])


def is_foreign_namesake(name: str, other: str) -> bool:
    """A Swedish "Quillon AB" is not the American "Quillon Corp"."""
    form, others = legal_form(name), legal_form(other)
    return bool(form & _ABROAD and others & {"inc", "corp"} and not others & _ABROAD)


class PersonName(NamedTuple):
    given: str
    middle: tuple[str, ...]
    surname: str
    suffix: str


@lru_cache(maxsize=50_000)
def person_name(name: str) -> PersonName:
    """The parts of a name written given name first. Titles, degrees and a nickname in quotes are dropped."""
    text = re.sub(r"[(“\"][^()“”\"]*[)”\"]", " ", name)
    text = re.sub(r"\b(?:Ph\. ?D|M\.D|J\.D)\.?(?=,|$)", " ", text)
    parts = [word for word in words(text.replace(".", ". ")) if word not in HONORIFICS]
    suffix = parts.pop() if len(parts) > 2 and parts[-1] in SUFFIXES else ""
    if len(parts) < 2:
        return PersonName("", (), "".join(parts), suffix)
    return PersonName(parts[0], tuple(parts[1:-1]), parts[-1], suffix)


def _same_given(a: str, b: str) -> bool:
    """Equal, a usual nickname, or a short form such as Tim for Timothy (but not Daniel for Danielle)."""
    short, long = sorted((a, b), key=len)
    return _NICKNAMES.get(a, a) == _NICKNAMES.get(b, b) or (
        long.startswith(short)
        and 3 <= len(short) <= 5
        and len(long) - len(short) >= 2
        and not long.endswith(("a", "ine"))
    )


def compatible(first: str, second: str) -> bool:
    """Whether two full names could be one person's. A surname, with or without an initial, is not a full name."""
    a, b = person_name(first), person_name(second)
    if a.surname != b.surname or not (a.given and b.given) or (a.suffix and b.suffix and a.suffix != b.suffix):
        return False
    if a.given + "".join(a.middle) == b.given + "".join(b.middle):  # also "Jen-Hsun" and "Jenhsun"
        return True
    if min(len(a.given), len(b.given)) > 1 and _same_given(a.given, b.given):
        return not (a.middle and b.middle) or any(
            x.startswith(y) or y.startswith(x) for x in a.middle for y in b.middle
        )
    # Someone who goes by their middle name: "A. Brooke Seawell" and "Brooke Seawell".
    return any(
        len(x.given) == 1
        and x.middle
        and len(x.middle[0]) > 1
        and (x.middle[0] == y.given or (y.given.startswith(x.given) and x.middle == y.middle))
        for x, y in ((a, b), (b, a))
    )

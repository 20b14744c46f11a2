"""Finds the names in a text: runs of capitalised words, cut where one name ends and the next begins."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from filingraph.ingestion.extract.companies import lexicon
from filingraph.ingestion.extract.companies.grading import Grade, grade, is_coined, is_legal, is_listed

_INITIALS = r"S\.p\.A\.?|S\.[àa] ?r\.l\.?|S\.r\.l\.?|s\.r\.o\.|A/S|(?:[A-Z]\.){1,4}(?:[A-Z]\b)?"
_ABBREVIATION = r"(?i:Inc|Corp|Co|Cos|Ltd|Ltda|Pte|Pty|Pvt|Sdn|Bhd|Bros|Mfg|Intl|St|Dr|Mr|Mrs|Ms|Jr|Wm)\.(?!\w)"
# Acme, 3Com, 8x8, eBay
_OPENING = (
    r"[A-ZÀ-ÖØ-Þ]|\d{1,3}[A-Z]|\dx\d|\d-[A-Z]|\d\d[a-z]{2,3}[A-Z]|[a-z]{1,3}[A-Z]|[a-z]\d+(?= [A-Z])"
    r"|federal(?= government)"
)
_WORD = rf"(?:{_INITIALS}|(?=[A-Z]){_ABBREVIATION}|(?:{_OPENING})\w*+(?:[-‑&'’+]\w++|\.(?:com|ai|io|net)\b)*+[!+]?)"
_JOINER = r"(?:&|\+|and|of the|of|for|de la|de|del|des|du|der|van|von|y|et)"
_LOWER_FORM = r"(?:plc|mbH|p\.l\.c\.|inc\.|ltd\.|llc|(?:federal )?government)(?!\w)"
_RUN = re.compile(
    rf"(?<![\w&$-]){_WORD}(?:,? (?:{_JOINER} )?{_WORD}|,? {_LOWER_FORM}| \([A-Z][\w. ]{{1,14}}\)(?= [A-Z]))*+"
)
_TOKEN = re.compile(r"\([^)]*\)|S\.à r\.l\.?|\S+")
_LOWER_NAME = re.compile(r"(?:\b[A-Z]{2,3} )?\b([a-z]{4,}),? $")  # "SK hynix Inc.", "fairlife, LLC"
_LOWER = r"([a-z]{4,}(?:\.com| [a-z]{5,})?)"
_LOWER_BEFORE = re.compile(rf"(?:, |\b(?:including|include|as|are|with) ){_LOWER}(?:,|,? and) $")
_LOWER_AFTER = re.compile(rf",? and {_LOWER}(?=[,.;])")
_POSSESSIVE = re.compile(r"['’][sS]$")
_ADJECTIVE = re.compile(r"[-‑](?:[a-z]+ed|compatible|specific|only|class|like|type|wide|ready|built|led|made)$")
_LINKS = frozenset(
    {"&", "+", "and", "of", "the", "for", "de", "la", "del", "du", "der", "des", "van", "von", "y", "et"}
)
_SHOPS = lexicon.TRADES | lexicon.SHOPS


@dataclass(frozen=True, slots=True)
class Name:
    """A name as written, and where."""

    text: str
    start: int
    end: int
    grade: Grade


def find_names(text: str, at_least: Grade = Grade.LIKELY) -> list[Name]:
    """The phrases of a text that look like organisations' names, judged without the rest of the document."""
    return [name for name in capitalised(text) if name.grade >= at_least]


def capitalised(text: str) -> list[Name]:
    """Every capitalised phrase, whatever it names."""
    found: list[Name] = []
    for run in _RUN.finditer(text):
        offset = run.start()
        if text.endswith((", ", " and "), 0, offset) and (
            lower := _LOWER_BEFORE.search(text, max(0, offset - 40), offset)
        ):
            found += _lower_case_name(lower, found)
        for start, end, written, graded in _split(run[0]):
            start, end = offset + start, offset + end
            if start == offset and is_legal(written.partition(" ")[0]):
                before = _LOWER_NAME.search(text, max(0, offset - 30), offset)
                if before and is_coined(before[1]):
                    start, written, graded = before.start(), text[before.start() : end], Grade.SURE
                    found = [name for name in found if name.end <= start]
            if (
                found
                and found[-1].grade < Grade.SURE
                and start - found[-1].end == 2
                and written.lower() in lexicon.STATES
            ):
                found[-1] = replace(found[-1], grade=Grade.NONE)  # a town: "Wrens, Georgia"
            found.append(Name(written, start, end, graded))
        if lower := _LOWER_AFTER.match(text, run.end()):
            found += _lower_case_name(lower, found)
    return found


def _lower_case_name(beside: re.Match[str], found: list[Name]) -> list[Name]:
    """A name that is written without a capital, where it stands in a list beside others and is a known company's."""
    written = beside[1]
    known = is_coined(written.partition(" ")[0]) and (is_listed(written) or written.endswith(".com"))
    new = not found or found[-1].end <= beside.start(1)
    return [Name(written, beside.start(1), beside.end(1), Grade.SURE)] if known and new else []


@lru_cache(maxsize=1 << 16)
def _split(run: str) -> tuple[tuple[int, int, str, Grade], ...]:
    tokens = list(_TOKEN.finditer(run))
    words = [token[0] for token in tokens]
    pieces = []
    first = 0
    for index in range(1, len(words) + 1):
        if index < len(words) and not _ends_before(words, first, index):
            continue
        low, high = _trimmed(words, first, index)
        first = index
        if low < high:
            written = _bare(run[tokens[low].start() : tokens[high - 1].end()])
            start = tokens[low].start()
            found = Grade.NONE if _ADJECTIVE.search(written) and not is_listed(written) else grade(written)
            pieces.append((start, start + len(written), written, found))
    return tuple(pieces)


def _ends_before(words: list[str], first: int, index: int) -> bool:
    """Whether the name that began at `first` stops before the word at `index`."""
    last, word = words[index - 1], words[index]
    if index - first > 12 or (index - first == 1 and last in _LINKS):
        return True
    if is_legal(word) and not (last.endswith(",") and _stands_alone(word, words[first:index])):
        # "Ltd., AG Growth" starts a new name; "Co., Ltd." and "S.A.B. de C.V." go on.
        following = words[index + 1] if index + 1 < len(words) else "and"
        opens = word.isupper() and word.isalpha() and len(word) == 2 and following not in _LINKS
        return last.endswith(",") and opens and not is_legal(following)
    if last.endswith((",", "-based", "-owned")):  # but "Engler, Meier & Justus, Inc." is one firm
        lone = _trimmed(words, first, index)[0] == index - 1 and not (last.isupper() or is_listed(last[:-1]))
        firm = _next_name(words, index + 1) if lone and words[index + 1 : index + 2] == ["&"] else []
        return not (firm and is_legal(firm[-1])) or is_listed(" ".join([word, "&", *firm]).rstrip(","))
    if word in ("Our", "We", "These", "The") and last not in _LINKS:  # a sentence that lacks its full stop
        return True
    if word in _LINKS:
        return last not in _LINKS and not _links(words[first:index], word, _next_name(words, index))
    if lexicon.plain(word) in lexicon.DEALS:
        return not any(map(is_legal, _next_name(words, index)))
    if last == "Corporation" and word.rstrip(",") in ("Law", "Act", "Code"):
        return False
    if index - first > 1 and is_legal(last):
        return lexicon.plain(word) not in ("holdings", "holding", "company") or last.endswith(".")
    if _POSSESSIVE.search(last):
        whole = words[first:index] + _next_name(words, index)
        owned = lexicon.plain(last) in ("company's", "corporation's") or is_listed(" ".join(words[first:index])[:-2])
        kept = is_listed(" ".join(whole).rstrip(","))
        return not (kept or (not owned and (lexicon.plain(word) in _SHOPS or is_legal(whole[-1]))))
    return False


def _stands_alone(form: str, before: list[str]) -> bool:
    """Whether a legal form after a comma is the next company of a list, as SAS and Limited can be."""
    return form.rstrip(",") == "SAS" or (form == "Limited," and is_listed(" ".join(before).rstrip(",")))


def _next_name(words: list[str], index: int) -> list[str]:
    """The words from `index`, less leading links, up to the next comma or link."""
    found: list[str] = []
    for at, word in enumerate(words[index : index + 8], index):
        if word in _LINKS:
            if found:
                break
            continue
        found.append(word)
        if word.endswith(",") and not (at + 1 < len(words) and is_legal(words[at + 1])):
            break
    return found


def _links(left: list[str], link: str, right: list[str]) -> bool:
    """Whether "and", "of" or the like stands inside one name."""
    last, ahead = lexicon.plain(left[-1]), [lexicon.plain(word) for word in right]
    closed = len(left) > 1 and is_legal(left[-1])
    if not ahead:
        return False
    if link not in ("and", "of", "for"):
        return not closed or link == "de" or ahead[0] in ("co", "company")
    start = next((i for i, word in enumerate(left) if lexicon.plain(word) not in lexicon.OPENERS), 0)
    if len(ahead) + len(left) > 2 or not lexicon.is_ordinary(last):
        whole = " ".join([*left[start:], link, *right]).rstrip(",")
        if is_listed(whole) and not is_listed(" ".join(right)) and (link != "and" or not closed):
            return True
    if (
        link == "of"
        and not closed
        and is_legal(right[-1])
        and lexicon.is_place([p for p in ahead if p not in lexicon.LEGAL])
    ):
        return True  # "Pump Supply of Florida, Inc."
    if link == "of" and (last, ahead[0]) == ("table", "contents"):
        return True
    if last in ("board", "office") and is_legal(right[-1]):
        return False  # "the Board of Borvan Corporation"
    if link != "and":
        return last in lexicon.INSTITUTIONS or (last in ("corporation", "company") and ahead[0] == "america")
    if ahead[-1] == "officer" or left == ["Company"]:
        return left != ["Company"]
    if ahead[0] in ("company", "co", "sons", "associates") or "Department" in left or "Aeronautics" in left:
        return not closed and ahead[0] not in ("department", "national", "the", "us")
    # "Pacific Gas and Electric Company", but not "Acme and General Electric Company"
    tail = [word for word, plain in zip(right, ahead, strict=True) if not is_legal(word) and plain != "company"]
    lone_word = len(tail) == 1 < len(right) and not is_coined(tail[0]) and not is_listed(" ".join(right))
    return lone_word and not closed and not is_coined(left[-1]) and not is_listed(" ".join(left))


def _trimmed(words: list[str], low: int, high: int) -> tuple[int, int]:
    """The span less its links and the words that only open a sentence."""
    if [word.lower() for word in words[low : low + 3]] == ["table", "of", "contents"]:  # a page's running head
        low += 3
    while low < high:
        word, plain = words[low], lexicon.plain(words[low])
        opener = plain in lexicon.OPENERS and "." not in word and (not word.isupper() or plain in ("a", "the"))
        if not (
            word in _LINKS
            or opener
            or word.startswith("(")
            or (plain in lexicon.CALENDAR and not is_legal(words[high - 1]))
        ):
            break
        if plain in ("on", "under", "all") and high - low > 1 and is_listed(" ".join(words[low:high]).rstrip(",")):
            break
        low += 1
    while low < high and (words[high - 1].rstrip(",") in _LINKS | {"TM"} or words[high - 1].startswith("(")):
        high -= 1
    return low, high


def _bare(written: str) -> str:
    """The name less a comma or a possessive that is not its own: "Lowe's" keeps it."""
    written = written.rstrip(",")
    if _POSSESSIVE.search(written) and (is_listed(written[:-2]) or not is_listed(written)):
        return written[:-2]
    return written

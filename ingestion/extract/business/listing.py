"""Groups a sentence's names into lists, and simplifies the text around each for the frames to read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.frames import Context
from filingraph.ingestion.extract.business.sentences import Sentence
from filingraph.ingestion.extract.companies import Grade, Name

_ASIDE = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")
_MARKS = re.compile(r"[®™“”\"*]")
_AND = r"(?:and/or|and|or|&|as well as|along with|together with|plus|followed by|and,? to a lesser (?:extent|degree),?)"
# What may trail a name without ending the list.
_TRAILER = (
    r"(?:['’]s?(?: [\w&-]+){0,4}?)?"  # "Acme's pump division"
    r"(?:,? (?:and|including|together with) (?:its|their) [a-z -]{0,30}?(?:affiliates|subsidiaries|companies))?"
    r"(?: (?:of|in|from) (?:the )?[A-Z][\w.]+(?: [A-Z]\w+){0,2}| in (?:fiscal )?(?:[A-Z]\w+ )?\d{4}| (?:[a-z]+ )?division)?"
)
_SEPARATOR = re.compile(rf"{_TRAILER}(?:[,;]? {_AND}|[,;]| ?/) ?(?:the |certain )?")
# A longer description after which the list goes on: "Acme for pumps, and Borvan for valves".
_DESCRIBED = re.compile(
    rf",? (?:for|in|an?|which|who|with respect to|through|on|located|based|primarily|to)\b[^;:.|]{{2,110}}?(?:[,;]? {_AND}|[,;]) (?:the )?"
)
_NEW_CLAUSE = re.compile(
    r"\b(?:we|our|such as|including|includes?|compet\w+|customers?|suppliers?|from|by|sold|sale)\b", re.I
)
_VERB = re.compile(r",? (?:is|are|was|were|has|have|had|will|may|also|accounted|represented|[a-z]+ed)\b")
# Between a name and another that only explains it: its short name, its parent, its former name.
_GLOSS = re.compile(
    r",? or (?:the )?(?=$)|,? (?:or )?(?:d/b/a|dba|f/k/a|doing business as|formerly(?: known as)?|now(?: known as| part of)?) "
    r"|,? (?:which is |now )?(?:an? |the )?(?:[\w-]+ ){0,3}(?:subsidiary|division|unit|affiliate|part|business) of (?:the )?"
    r"|,? (?:which (?:is|was) )?(?:recently )?(?:owned|acquired) by "
)
_SELF = re.compile(
    r"\b(?:the|our) (?:company|registrant|corporation|firm)\b(?!-)|\bus\b(?! [a-z]*(?:dollar|gaap|govern))"
)
_OWN = re.compile(r"\b(?:the )?we’s?(?!\w)")


@dataclass(frozen=True, slots=True)
class Listing:
    """Names that stand together in a sentence, and so share a role."""

    names: tuple[Name, ...]
    start: int
    end: int

    @property
    def grade(self) -> Grade:
        return max(name.grade for name in self.names)


def listings(sentence: Sentence, text: str, cast: Cast) -> list[Listing]:
    """The lists of names in a sentence of the block `text`. A name on its own is a list of one."""
    found: list[Listing] = []
    for name in sentence.names:
        if cast.is_us(name.text):
            continue
        last = found[-1] if found else None
        if last and name.start < last.end:
            continue
        gap = _MARKS.sub("", _ASIDE.sub("", text[last.end : name.start])) if last else ""
        if last and _explains(gap, last.names[-1], name, cast):
            found[-1] = Listing(last.names, last.start, _past_asides(text, name.end))
        elif last and _continues(gap, last, name, text):
            found[-1] = Listing((*last.names, name), last.start, _past_asides(text, name.end))
        else:
            found.append(Listing((name,), name.start, _past_asides(text, name.end, name.grade)))
    return found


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
    if _SEPARATOR.fullmatch(gap):
        # "In Data Center, Acme is ...": an opening phrase is no part of the list after it.
        opens = len(last.names) == 1 and last.grade == Grade.WEAK and gap == ", "
        lone_word = opens and " " not in last.names[0].text and text[max(0, last.start - 2) : last.start] in ("", ". ")
        phrase = opens and re.search(
            r"(?:^|\. )(?:In|For|Within|Under|At|On|During) (?:the |our )?$", text[: last.start]
        )
        return not (lone_word or phrase)
    formal = min(last.grade, name.grade) >= Grade.LIKELY and max(last.grade, name.grade) == Grade.SURE
    return (
        formal and bool(_DESCRIBED.fullmatch(gap)) and not _NEW_CLAUSE.search(gap) and not _VERB.match(text, name.end)
    )


def simplified(text: str) -> str:
    """Text as the frames read it, once its names are replaced."""
    text = _MARKS.sub("", _ASIDE.sub("", text.replace(" US ", " U.S. "))).lower().replace("'", "’")
    return _OWN.sub("our", _SELF.sub("we", text)).replace("the we ", "we ").replace("the §", "§")


def contexts(sentence: Sentence, text: str, lists: list[Listing], cast: Cast, heading: str) -> Iterator[Context]:
    """For each list, the simplified text on either side."""
    masks = [(found.start, found.end, "§") for found in lists if found.grade >= Grade.LIKELY]
    covered = [(found.start, found.end) for found in lists]
    for name in sentence.names:
        if cast.is_us(name.text) and not any(start <= name.start < end for start, end in covered):
            masks.append((name.start, name.end, "we"))
    masks.sort()

    def between(start: int, end: int) -> str:
        pieces = []
        for low, high, mask in masks:
            if start <= low and high <= end:
                pieces += [text[start:low], mask]
                start = high
        return simplified("".join(pieces) + text[start:end])

    for found in lists:
        yield Context(between(sentence.start, found.start), between(found.end, sentence.end), heading)

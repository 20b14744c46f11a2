"""Item 5.02 of Form 8-K: who is appointed and who leaves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.names import addressed, names_in
from filingraph.ingestion.extract.people.profiles import Reference, References
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.roles import Cast, Person, Role
from filingraph.ingestion.text import find_dates, sentences
from filingraph.kg.model import Detail, Rel


@dataclass(frozen=True, slots=True)
class Cue:
    event: str  # appointed, departed or stays
    names_follow: bool  # the people are the verb's object, and not its subject
    pattern: re.Pattern[str]


def _cue(event: str, pattern: str, *, names_follow: bool = False) -> Cue:
    return Cue(event, names_follow, re.compile(rf"\b(?:{pattern})\b"))


# Each wording with an example.
CUES = {
    "The Board appointed Odile Brask as Chief Financial Officer.": _cue(
        "appointed",
        r"(?<!was )(?<!been )(?<!were )(?<!be )(?:appointed|elected|named(?! executive)|promoted|hired)|(?:appointment|election|promotion) of",
        names_follow=True,
    ),
    "Odile Brask has been elected to the Board.": _cue(
        "appointed", r"(?:was|were|been|be) (?:\w+ly |also )?(?:appointed|elected|named|promoted)"
    ),
    "Odile Brask will join the Company as its Chief Operating Officer.": _cue(
        "appointed",
        r"(?:will|to|and) (?:also |then )?(?:become|join|assume|succeed)|will (?:also )?serve|became|transition(?:ed|ing)? (?:in)?to",
    ),
    "Odile Brask will remain a director.": _cue(
        "stays", r"(?:will |to )(?:\w+ )?(?:remain|continue)|remains|continues"
    ),
    "Odile Brask told the Board that she will resign as President.": _cue(
        "departed",
        r"(?<!earlier )resign(?:s|ed|ing)?|retir(?:es?|ed|ing)|step(?:s|ped|ping)? down|(?:will|to|would) (?:depart|leave)|departed|passed away|died"
        r"|no longer (?:serve|be)|cease[sd]?(?: to serve| serving| to be)|(?<=his |her )(?:resignation|retirement)|(?<=their )resignations?|transition(?:ed|ing)? (?:from|out of)",
    ),
    "Odile Brask will not stand for re-election to the Board.": _cue(
        "departed", r"not (?:\w+ ){0,3}(?:stand|seek|standing)(?: for)? re-?election"
    ),
    "Odile Brask's employment as Treasurer was terminated.": _cue(
        "departed", r"employment(?= [^.]{0,140}?\b(?:will|was|has been) (?:be )?(?:terminat|end))"
    ),
    "The Board accepted the resignation of Odile Brask as a director.": _cue(
        "departed",
        r"(?:resignations?|retirement|departure|death) of|terminated(?: the employment of)?|removed",
        names_follow=True,
    ),
}
_BOARD = re.compile(
    r"\b(?:to|on|from|join|joined) (?:the|our|its) (?:Company['’]s )?[Bb]oard\b|\b(?:members?|[Cc]hair\w*) of (?:the|our|its) (?:Company['’]s )?[Bb]oard\b"
    r"|\b(?:an?|as|sole|independent) (?:new |independent |non-employee |Class I+ )*directors?\b|re-?election"
)
_ELSEWHERE = re.compile(
    r"(?: of [Dd]irectors)? of (?!the Company|the [Rr]egistrant|[Dd]irectors)(?:the )?([A-Z][\w&-]*)"
)
_COMMITTEE = re.compile(
    r"(?:member|[Cc]hair\w*) of (?:the|our|its) (?:Board['’]s )?(?:\w+,? ){1,6}Committees?(?: of the Board)?|[Cc]ommittees? (?:\w+ ){0,2}the Board"
)
_BIOGRAPHY = re.compile(
    r"\b(?:[Pp]rior to (?:joining|that|this)|[Bb]efore joining|[Pp]reviously (?:served|held|was)|career)\b|\b(?:[Ff]rom|[Ss]ince) (?:[A-Z]\w+ )?\d{4},? (?:to|until|through)\b"
)
_TERMS = re.compile(
    r"\b(?:[Ii]f|[Ii]n the event|[Uu]pon (?:a |his |her )?termination|eligible|entitled|vest\w*|severance|salary|not (?:the|a) result|not due|no arrangements?)\b"
)
_CLAUSE_ENDS = re.compile(
    r"\b(?:until|to fill|succeed(?:s|ing)|to succeed|replac\w+|report(?:ing|s)? to|following|upon|in connection|after|where|with a term|for (?:a|the) term)\b|;"
)
_ONLY_AND = re.compile(
    r"(?:[ ,;]|and\b|(?:age )?\d\d\b|Mr\.|Ms\.|Mrs\.|Dr\.|Ph\.D\.|M\.D\.|each of|who [^,]{1,90},|an? [^,]{1,60},|\([^()]*\))*"
)


def enrol(document: Document, cast: Cast, is_filer: titles.IsFiler) -> None:
    blocks = document.blocks
    within = [
        index for index, block in enumerate(blocks) if (block.item or "").endswith("5.02") and block.kind != "heading"
    ]
    surnames = addressed(" ".join(blocks[index].text for index in within))
    for index in within:
        for name in names_in(blocks[index].text, surnames):
            listed = re.search(
                r"(?:\bappointed|\belected|\bnamed|[:,]|\band|\bthat|\d{4},|^) ?$", blocks[index].text[: name.start]
            )
            if name.name.split()[-1].lower() in surnames or "." in name.text or (listed and not is_filer(name.text)):
                cast.person(name)
    references = References(blocks, cast, surnames)
    year = (document.filing.period or document.filing.filed or date.min).year
    for index in within:
        found = references.within(index)
        for start, end in sentences(blocks[index].text):
            sentence = _Sentence(blocks[index].text, Span(index, start, end), found, is_filer)
            if sentence.is_news(year):
                for person, role in sentence.roles():
                    person.roles.append(role)
    for person in cast.people:
        _settle(person)


def _settle(person: Person) -> None:
    """Someone who gives up one post and has another keeps the role, under the title that they keep."""
    for role in (Rel.OFFICER_OF, Rel.DIRECTOR_OF):
        own = [each for each in person.roles if each.type == role]
        left = next((each for each in own if each.ended), None)
        # "Will continue as CFO until June" is the same departure.
        kept = [
            each
            for each in own
            if not each.ended and not (left and each.title == left.title and "event" not in each.details)
        ]
        if left and kept and not any("event" in each.details for each in kept) and not left.title:
            kept = []
        person.roles = [each for each in person.roles if each.type != role] + (
            kept or [each for each in own if each.ended]
        )


class _Sentence:
    def __init__(self, block: str, span: Span, found: list[Reference], is_filer: titles.IsFiler) -> None:
        self.text, self.span, self.is_filer = block[: span.end], span, is_filer
        self.references = [each for each in found if span.start <= each.span.start < span.end]

    def is_news(self, year: int) -> bool:
        text = self.text[self.span.start :]
        years = [int(found) for found in re.findall(r"\b(?:19|20)\d\d\b", text)]
        dated = any(found.date.year >= year - 1 for found in find_dates(text))
        old = bool(years) and not dated and max(years) < year and not re.search(r"\bwill\b|decided", text)
        return bool(self.references) and not (old or _BIOGRAPHY.search(text))

    def roles(self) -> Iterator[tuple[Person, Role]]:
        found = [(match, cue) for cue in CUES.values() for match in cue.pattern.finditer(self.text, self.span.start)]
        found.sort(key=lambda each: each[0].start())
        for (match, cue), stop in zip(
            found, [*(match.start() for match, _ in found[1:]), len(self.text)], strict=False
        ):
            if _TERMS.search(self.text, self.span.start, match.start()):
                return
            people = self._objects(match.end(), stop) if cue.names_follow else self._subjects(match.start())
            if not people:
                continue
            start = people[-1].span.end if cue.names_follow else match.start()
            if match[0].endswith("succeed") and (other := self._objects(match.end(), stop)):
                start = other[-1].span.end
            ends = _CLAUSE_ENDS.search(self.text, max(start, match.end()), stop)
            further = next((each.span.start for each in self.references if each.span.start > start), stop)
            clause = self.text[start : min(stop, further, ends.start() if ends else stop)]
            if cue.event == "stays" and re.search(r"\b(?:until|through)\b", self.text[start:stop]):
                continue
            for reference in people:
                lead = self.text[self.span.start : match.end()] if cue.names_follow else ""
                for role, title in self._posts(clause, cue.event) or self._described(
                    reference, match.start(), cue, lead
                ):
                    yield reference.person, self._role(reference, role, title, cue.event, start)

    def _objects(self, start: int, stop: int) -> list[Reference]:
        people: list[Reference] = []
        for reference in self.references:
            between = self.text[people[-1].span.end if people else start : reference.span.start]
            if start <= reference.span.start < stop and (
                _ONLY_AND.fullmatch(between) or (not people and between.rstrip(" Mrs.D").endswith(":"))
            ):
                people.append(reference)
        return people

    def _subjects(self, verb: int) -> list[Reference]:
        """The nearest people before the verb, or those that a colon at the end brings in."""
        before = [each for each in self.references if each.span.end <= verb]
        if not before:
            colon = self.text.find(":", verb)
            return self._objects(colon + 1, len(self.text)) if colon > 0 else []
        relative = re.search(r"\bwho(?: \w+){0,5} $", self.text[before[-1].span.end : verb])
        if (
            len(before) > 1
            and not relative
            and re.search(
                r"(?:succeed\w*|replac\w+|report\w* to|with) (?:\w+\. )?$", self.text[: before[-1].span.start]
            )
        ):
            before.pop()
        people = [before.pop()]
        while (
            before
            and "and" in self.text[before[-1].span.end : people[-1].span.start]
            and _ONLY_AND.fullmatch(self.text[before[-1].span.end : people[0].span.start])
        ):
            people.insert(0, before.pop())
        return people

    def _posts(self, clause: str, event: str) -> list[tuple[Rel, str]]:
        clause = _COMMITTEE.sub("", clause)
        posts = []
        for phrase in titles.phrases(clause):
            given = re.search(
                r"\b(?:as|to|of|be|become|became|remain|elected|appointed|named|from)(?: (?:the|our|its|an?|sole|new|\S+['’]s))* $",
                clause[: phrase.start()],
            )
            title = titles.at_home(re.sub(r"\band (?:as |our )+", "and ", phrase[0]), self.is_filer)
            if given and title and titles.is_office(title):
                posts.append((Rel.OFFICER_OF, title))
                break
        for board in _BOARD.finditer(clause):
            other = _ELSEWHERE.match(clause, board.end())
            if not other or self.is_filer(other[1]):
                return [*posts, (Rel.DIRECTOR_OF, titles.seat_title(clause))]
        if event != "departed" and re.search(
            r"(?i)\b(?:as|become|be) (?:the |its |our )?(?:executive |non-executive )?chair", clause
        ):
            posts.append((Rel.DIRECTOR_OF, titles.seat_title(clause)))
        return posts

    def _described(self, reference: Reference, verb: int, cue: Cue, lead: str) -> list[tuple[Rel, str]]:
        """Where the verb names no post: "Odile Brask, our Treasurer, will retire", "appointed two directors: …"."""
        if cue.names_follow and cue.event == "appointed":
            between = self.text[verb : reference.span.start]
            return (
                [(Rel.DIRECTOR_OF, "Director")]
                if re.search(r"directors\b|members of the Board", between) and ":" in between
                else []
            )
        if cue.event != "departed" or re.match(
            r"\w+(?: down)? (?:as|from (?:his|her|the) (?:position|role|Audit|Comp))", self.text[verb:]
        ):
            return []
        beside = re.match(
            r"(?:, \d\d)?(?:,| \()[^.]{0,160}",
            self.text[reference.span.end : verb if verb > reference.span.end else None],
        )
        words = (
            beside[0] if beside else self.text[max(self.span.start, reference.span.start - 90) : reference.span.start]
        )
        office = next(
            (titles.at_home(each[0], self.is_filer) for each in titles.phrases(words) if titles.is_office(each[0])),
            None,
        )
        seat = _BOARD.search(words) if beside else None
        return [(Rel.OFFICER_OF, office)] if office else [(Rel.DIRECTOR_OF, "Director")] if seat else []

    def _role(self, reference: Reference, role: Rel, title: str, event: str, start: int) -> Role:
        details: dict[str, Detail] = {} if event == "stays" else {"event": event}
        dates = [found for found in find_dates(self.text) if found.start >= self.span.start]
        effective = [
            found for found in dates if re.search(r"(?i)effective[\w ]{0,40}$|as of $", self.text[: found.start])
        ]
        immediate = dates[:1] if "effective immediately" in self.text[self.span.start :] else []
        chosen = [found for found in effective if found.start > start] or effective or immediate
        if chosen and details:
            details["effective"] = chosen[0].date.isoformat()
        written = self.text[reference.span.start : reference.span.end]
        return Role(role, written, (self.span,), "item_5.02", title, event == "departed", details)

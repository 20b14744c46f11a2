"""One sentence of news about people: who takes up, keeps or gives up which post."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from filingraph.ingestion.extract.people import titles
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.references import Reference
from filingraph.ingestion.extract.people.roles import Person, Role
from filingraph.ingestion.text import find_dates
from filingraph.kg.model import Detail, Rel

Event = Literal["appointed", "departed", "stays"]
Post = tuple[Rel, str]


@dataclass(frozen=True, slots=True)
class Cue:
    event: Event
    names_follow: bool  # the people are the verb's object, and not its subject
    pattern: re.Pattern[str]


def _cue(event: Event, *wordings: str, names_follow: bool = False) -> Cue:
    return Cue(event, names_follow, re.compile(rf"\b(?:{'|'.join(wordings)})\b"))


# Each wording with an example.
CUES = {
    "The Board appointed Odile Brask as Chief Financial Officer.": _cue(
        "appointed",
        r"(?<!was )(?<!been )(?<!were )(?<!be )(?:appointed|elected|named(?! executive)|promoted|hired|designated)",
        r"(?:appointment|election|promotion|hiring) of",
        names_follow=True,
    ),
    "Odile Brask has been elected to the Board.": _cue(
        "appointed", r"(?:was|were|been|be) (?:\w+ly |also )?(?:appointed|elected|named|promoted|designated|hired)"
    ),
    "Odile Brask will join the Company as its Chief Operating Officer.": _cue(
        "appointed",
        r"(?:will|to|and) (?:also |then )?(?:become|join|assume|succeed)|will be joining"
        r"|(?:has|have) (?:joined|assumed)",
        r"will (?:also )?serve|became|transition(?:ed|ing)? (?:in)?to",
    ),
    "Odile Brask will remain a director.": _cue(
        "stays", r"(?:will |to )(?:\w+ )?(?:remain|continue)|remains|continues"
    ),
    "Odile Brask told the Board that she will resign as President.": _cue(
        "departed",
        r"(?<!earlier )resign(?:s|ed|ing)?|retir(?:es?|ed|ing)|step(?:s|ped|ping)? down|departed|passed away|died",
        r"(?:will|to|would) (?:depart|leave|separate from)|(?:is|be) (?:leaving|departing)"
        r"|(?:has )?left(?= the Company)",
        r"no longer (?:serves?|be)|cease[sd]?(?: to serve| serving| to be)"
        r"|(?:was|been|be) (?:terminated|removed)(?= as| from)",
        r"(?<=his |her )(?:resignation|retirement)|(?<=their )resignations?|transition(?:ed|ing)? (?:from|out of)",
    ),
    "Odile Brask will not stand for re-election to the Board.": _cue(
        "departed", r"not (?:\w+ ){0,3}(?:stand|seek|standing)(?: for)? re-?election"
    ),
    "Odile Brask's employment as Treasurer was terminated.": _cue(
        "departed", r"employment(?= [^.]{0,140}?\b(?:will|was|has been) (?:be )?(?:terminat|end))"
    ),
    "The Board accepted the resignation of Odile Brask as a director.": _cue(
        "departed",
        r"(?:resignations?|retirement|departure|death) of"
        r"|(?<!was )(?<!been )(?:terminated(?: the employment of)?|removed)",
        names_follow=True,
    ),
}
_BOARD = re.compile(
    r"\b(?:to|on|from|join|joined) (?:the |our |its )?(?:Company['’]s )?[Bb]oard\b|re-?election"
    r"|\bmembers? of (?:the|our|its) (?:Company['’]s )?[Bb]oard\b"
    r"|\b(?:an?|as|sole|independent) (?:new |independent |non-employee |Class I+ )*directors?\b"
)
_CHAIR = re.compile(
    r"(?i)\b(?:as|become|be|elected|named|appointed) (?:the |its |our )?(?:executive "
    r"|non-executive )?chair\w*(?: of (?:the|our|its) Board)?"
)
_ELSEWHERE = re.compile(
    r"(?: of [Dd]irectors)? of (?!the Company|the [Rr]egistrant|[Dd]irectors)(?:the )?([A-Z][\w&-]*)"
)
_COMMITTEE = re.compile(
    r"(?:member|[Cc]hair\w*) of (?:the|our|its) (?:Board['’]s )?(?:\w+,? ){1,6}Committees?(?: of the Board)?"
    r"|[Cc]ommittees? (?:\w+ ){0,2}the Board"
)
_GIVEN = re.compile(
    r"(?:^|\b(?:as|to|of|be|become|became|remain|elected|appointed|named|from))(?: (?:the|our|its|an?|sole"
    r"|new|\S+['’]s))* $"
)
_SOMEONE_ELSES = re.compile(
    r"(?i)\b(?:advis\w+|assistant|consultant|report\w*|staff|with) to (?:the |our )?(?:\S+['’]s )?$"
)
_BIOGRAPHY = re.compile(
    r"\b(?:[Pp]rior to (?:joining|that|this)|[Bb]efore joining|[Pp]reviously (?:served|held|was)|career)\b"
    r"|\b(?:[Ff]rom|[Ss]ince) (?:[A-Z]\w+ )?\d{4},? (?:to|until|through)\b"
)
_NO_NEWS = re.compile(
    r"\b(?:[Ii]f|[Ii]n the event|[Uu]pon (?:a |his |her )?termination|eligible|entitled|vest\w*|severance|salary"
    r"|not (?:the|a) result|not due|no (?:\w+ )?(?:arrangements?|plans?|intention))\b"
)
_CLAUSE_ENDS = re.compile(
    r"\b(?:until|to fill|succeed(?:s|ing)|to succeed|replac\w+|report(?:ing|s)? to|following|upon"
    r"|in connection|after|where"
    r"|with a term|for (?:a|the) term|and shall)\b|;"
)
_ONLY_AND = re.compile(
    r"(?:[ ,;]|and\b|(?:age )?\d\d\b|Mr\.|Ms\.|Mrs\.|Dr\.|Ph\.D\.|M\.D\.|each of|who [^,]{1,90},"
    r"|an? [^,]{1,60},|\([^()]*\))*+"
)
_SUCCEEDED = re.compile(r"\b(?:succeed\w*|replac\w+) (?:\w+\. )?$")


class Sentence:
    def __init__(self, block: str, span: Span, found: list[Reference], is_filer: titles.IsFiler) -> None:
        self.text, self.span, self.is_filer = block[: span.end], span, is_filer
        self.references = [each for each in found if span.start <= each.span.start < span.end]
        self.last_post: list[Post] = []  # the latest post that someone was appointed to, which a successor's is

    def is_news(self, year: int) -> bool:
        text = self.text[self.span.start :]
        years = [int(found) for found in re.findall(r"\b(?:19|20)\d\d\b", text)]
        dated = any(found.date.year >= year - 1 for found in find_dates(text))
        old = bool(years) and not dated and max(years) < year and not re.search(r"\bwill\b|decided", text)
        return bool(self.references) and not (old or _BIOGRAPHY.search(text))

    def roles(self) -> Iterator[tuple[Person, Role]]:
        found = [(match, cue) for cue in CUES.values() for match in cue.pattern.finditer(self.text, self.span.start)]
        found.sort(key=lambda each: each[0].start())
        stops = [*(match.start() for match, _ in found[1:]), len(self.text)]
        for (match, cue), stop in zip(found, stops, strict=False):
            if _NO_NEWS.search(self.text, self.span.start, match.start()):
                return
            yield from self._of_verb(match, cue, stop)

    def _of_verb(self, verb: re.Match[str], cue: Cue, stop: int) -> Iterator[tuple[Person, Role]]:
        pronoun = re.match(r" (?:him|her)\b", self.text[verb.end() : stop]) if cue.names_follow else None
        objects = cue.names_follow and not pronoun
        people = self._objects(verb.end(), stop) if objects else self._subjects(verb.start())
        if not people:
            return
        predecessors = self._objects(verb.end(), stop) if verb[0].endswith("succeed") else []
        start = (predecessors or people)[-1].span.end if objects or predecessors else verb.start()
        ends = _CLAUSE_ENDS.search(self.text, max(start, verb.end()), stop)
        further = next((each.span.start for each in self.references if each.span.start > start), stop)
        if cue.event == "stays" and re.search(r"\b(?:until|through)\b", self.text[start:stop]):
            return
        posts = self._posts(self.text[start : min(stop, further, ends.start() if ends else stop)], cue.event)
        if objects and cue.event == "departed" and not re.match(r",? (?:as|from)\b", self.text[start:]):
            posts = []  # "the seat left by the resignation of Piet Tollen, and will serve as Chair"
        for reference in people:
            for post in posts or self._described(reference, verb, cue):
                yield reference.person, self._role(reference, post, cue.event, start)
        for reference in predecessors:
            yield from (
                (reference.person, self._role(reference, p, "departed", start)) for p in posts if p[0] == Rel.OFFICER_OF
            )
        if posts and cue.event == "appointed":
            self.last_post = posts

    def _objects(self, start: int, stop: int) -> list[Reference]:
        people: list[Reference] = []
        for reference in self.references:
            between = self.text[people[-1].span.end if people else start : reference.span.start]
            listed = not people and between.rstrip(" Mrs.D").endswith(":")
            if start <= reference.span.start < stop and (listed or _ONLY_AND.fullmatch(between)):
                people.append(reference)
        return people

    def _subjects(self, verb: int) -> list[Reference]:
        """The nearest people before the verb, or those that a colon at the end brings in."""
        before = [each for each in self.references if each.span.end <= verb]
        if not before:
            colon = self.text.find(":", verb)
            return self._objects(colon + 1, len(self.text)) if colon > 0 else []
        between = self.text[before[-1].span.end : verb]
        if re.search(r"(?:\band|[,)]) [A-Z][a-z]+ (?:[A-Z]\. )?[A-Z][a-z]+ $", between):
            return []  # someone who was not recognised
        other = re.search(
            r"(?:succeed\w*|replac\w+|report\w* to|with) (?:\w+\. )?$", self.text[: before[-1].span.start]
        )
        if len(before) > 1 and other and not re.search(r"\bwho(?: \w+){0,5} $", between):
            before.pop()
        people = [before.pop()]
        while before and "and" in self.text[before[-1].span.end : people[-1].span.start]:
            if not _ONLY_AND.fullmatch(self.text[before[-1].span.end : people[0].span.start]):
                break
            people.insert(0, before.pop())
        return people

    def _posts(self, clause: str, event: Event) -> list[Post]:
        clause = _COMMITTEE.sub("", clause)
        posts: list[Post] = []
        for phrase in titles.phrases(clause):
            before = clause[: phrase.start()]
            title = titles.at_home(titles.joined(phrase[0]), self.is_filer)
            if title and titles.is_office(title) and _GIVEN.search(before) and not _SOMEONE_ELSES.search(before):
                posts.append((Rel.OFFICER_OF, title))
                break
        # To give up the chair is not to leave the board.
        for board in (*_BOARD.finditer(clause), *(_CHAIR.finditer(clause) if event != "departed" else ())):
            other = _ELSEWHERE.match(clause, board.end())
            if not other or self.is_filer(other[1]):
                return [*posts, (Rel.DIRECTOR_OF, "Director" if event == "departed" else titles.seat_title(clause))]
        return posts

    def _described(self, reference: Reference, verb: re.Match[str], cue: Cue) -> list[Post]:
        """Where the verb names no post: "Odile Brask, our Treasurer, will retire", "appointed two directors: …"."""
        if cue.names_follow and cue.event == "appointed":
            between = self.text[verb.start() : reference.span.start]
            listed = re.search(r"directors\b|members of the Board", between) and ":" in between
            return [(Rel.DIRECTOR_OF, "Director")] if listed else []
        another_post = r"(?: down)? (?:as|from (?:\w+ (?:position|role)s? (?:as|of|on)|the (?:\w+ ){1,5}Committee))"
        if cue.event != "departed" or re.match(another_post, self.text[verb.end() :]):
            return []
        reach = verb.start() if verb.start() > reference.span.end else None
        beside = re.match(
            r"(?:, \d\d)?(?:,| \() ?(?!who (?:will|has|is|re))(?:[^.]|\.(?=,)){0,160}",
            self.text[reference.span.end : reach],
        )
        before = self.text[max(self.span.start, reference.span.start - 90) : reference.span.start]
        if _SUCCEEDED.search(before) or (cue.names_follow and re.search(r"\b(?:seat|vacancy)\b", before)):
            return self.last_post[:1]
        words = beside[0] if beside else before
        offices = [phrase for phrase in titles.phrases(words) if titles.is_office(phrase[0])]
        if offices and (beside or len(words) - offices[-1].end() < 8):
            title = titles.at_home(offices[0 if beside else -1][0].strip(), self.is_filer)
            return [(Rel.OFFICER_OF, title)] if title else []
        return [(Rel.DIRECTOR_OF, "Director")] if beside and _BOARD.search(words) else []

    def _role(self, reference: Reference, post: Post, event: Event, start: int) -> Role:
        details: dict[str, Detail] = {} if event == "stays" else {"event": event}
        dates = [found for found in find_dates(self.text) if found.start >= self.span.start]
        effective = [
            found for found in dates if re.search(r"(?i)effective[\w ]{0,40}$|as of $", self.text[: found.start])
        ]
        immediate = dates[:1] if "effective immediately" in self.text[self.span.start :] else []
        chosen = [found for found in effective if found.start > start] or effective or immediate
        if chosen and details and "effective upon" not in self.text[start:].partition(" and ")[0]:
            details["effective"] = chosen[0].date.isoformat()
        written = self.text[reference.span.start : reference.span.end]
        return Role(post[0], written, (self.span,), "announcement", post[1], event == "departed", details)

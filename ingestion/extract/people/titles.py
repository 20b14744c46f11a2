"""Titles: where one stands in a sentence, and which roles it gives."""

import re
from collections.abc import Callable, Iterator

from filingraph.ingestion.extract.companies import Grade, find_names
from filingraph.ingestion.text import sentences
from filingraph.kg import registry

_OFFICE = (
    r"officers?|presidents?|counsel|secretary|treasurer|comptroller|controller|chief|general manager|head of"
    r"|c[aefot]o|[esc]?vp|c[ilmr]o|chro|managing director|executive (?:vice )?chair\w*"
)
OFFICE = re.compile(rf"\b(?:{_OFFICE})\b", re.I)
ANY_TITLE = re.compile(
    rf"\b(?:{_OFFICE}|directors?|chair\w*|trustee|(?:co-)?founder|board member|member of the board)\b", re.I
)
# A seat on the board. "Director of Research" and "Managing Director" are jobs.
_SEAT = re.compile(
    r"(?:^|[,;:/&(-] ?|\b(?:and|an?|independent|lead|presiding|executive|outside|external|employee|class i+"
    r"|officer) |\) ?)"
    r"(?:(?<!^executive )director(?! emerit| of (?!the (?:company|registrant|board|corporation))"
    r"|, (?!and|chair|chief|pres|c[efo]o|exec|vice|sec|lead))"
    r"|(?:co-)?chair(?:man|woman|person)?(?=$| and | ?[&/;(]|, (?:and|pres|chief|c[efo]o|dir|found|co-)))\b"
    r"|\bchair\w* of (?:the |our )?board|\bboard (?:member|chair)|\bmember of (?:the|our) board"
    r"|^(?:executive director|trustee)$",
    re.I,
)
_BOARD_POST = re.compile(
    r"(?:(?:non-)?executive |independent |vice |board )*(?:co-)?chair\w*(?! emerit"
    r"|,? (?:of )?(?:the )?(?:\w+ ){1,3}committee)(?: of the board)?"
    r"|(?:lead|presiding) (?:independent )?director",
    re.I,
)
_CAPACITY = re.compile(
    r",? ?\([^()]*\b(?:principal|authori[sz]ed|behalf)\b[^()]*\)?|^principal [a-z ]+: |; principal [a-z ]+ officer",
    re.I,
)
_PLAIN_SEAT = re.compile(
    r"(?:,? and|[,;]) (?:an? )?director$|^director(?: and|[,;](?= (?:chair|chief|pres|exec))) ", re.I
)
_FORMER = re.compile(r"(?:[,;(]|\band)? ?\b(?:former(?:ly)?|retired|previously)\b.*|.*\((?:retired|former)\).*", re.I)
_OPENS = (
    r"(?:co-)?(?:acting|interim|senior|sr\.|executive|corporate|group|global|chief|principal|vice|presidents?|general"
    r"|chair\w*|secretary|treasurer|controller|managing|head|lead|founder|c[aefot]o|[esc]?vp)\b"
)
_WORD = r"(?:(?:[A-Z]\.){2,}|Sr\.|[A-Z][\w&/’'-]*+)"
_LOWER = (
    rf"(?:{_OPENS}|(?!since|from|in |at |effective|until|and (?:in|as|has|was|is|a)\b|wh|with|on |to "
    r"|a )[a-z&-]++(?= (?:\w+ )?officer)|officer|counsel|manager)"
)
_PHRASE = re.compile(
    rf"(?=(?i:{_OPENS}))(?:{_WORD}|{_LOWER})"
    r"(?:(?:,? and(?: as)?(?: our)?|,| of the| of| for| &| ?[-–—])? ?(?!Mrs?\.|Ms\."
    rf"|Dr\.)(?<=[ –—-])(?:{_WORD}|{_LOWER}))*+"
)
# How a biography gives someone's post, each with an example. The first that a biography uses is the surest.
POSTS = {
    "She has served as our Chief Financial Officer since 2019.": re.compile(
        r"^As (?:our |the )?$|\b(?:has (?:also )?(?:served|been serving|been|acted"
        r"|held the (?:position|role|title) of)|serves|is|serving)"
        r"(?: currently)?(?: as)?(?: (?:our|the|an?|its))?(?: [A-Z][\w.]*['’]s)? $"
    ),
    "He was promoted to Senior Vice President, Sales in 2021.": re.compile(
        r"\b(?:as|named|appointed|elected|became|promoted to"
        r"|(?:position|role) of)(?: (?:our|the|an?|its))?(?: [A-Z][\w.]*['’]s)? $"
    ),
}
_OVER = re.compile(
    r"\b(?:from|between) [^.;]{0,25}\d{4},? (?:to|until|through|and) (?!(?:the )?present)|\buntil\b|\d{4} ?[-–] ?\d{4}"
)
_SPELL = re.compile(r"\b[Ff]rom (?:\w+ )?(\d{4}) (?:to|until) (?:\w+ )?\d{4},[^;]{0,30}? served as (?!an? |director)")
_ALSO = re.compile(r"\bsince (?:\w+ )?\d{4}(?:,? and|,)(?: as)?(?: our| the)? $")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_EARLIER = re.compile(r"\b(?:[Pp]rior to|[Bb]efore|[Pp]reviously|[Ff]ormerly|[Ee]arlier)\b")

_COMPANY = r"[A-Z][\w&.-]*+(?:,? [A-Z&][\w&.-]*+){0,3}"
_OWN_SEAT = re.compile(
    r"\b(?:has (?:also )?(?:served|been)|is|serves|became|joined|was (?:first )?(?:elected|appointed|named))"
    r"(?: (?:as|to|on))? (?:(?:an? |the )?(?:member|[Cc]hair\w*|director) o[fn] )?"
    rf"(?:(?:our|(?:the )?(?P<owner>[A-Z][\w&.-]*(?: [A-Z][\w&.-]*){{0,2}}?)(?:['’]s)?"
    r"|the(?= [Bb]oard(?: of [Dd]irectors)? (?:since|in) )) [Bb]oard\b"
    r"|(?:(?:an?|one of) (?:our |the Company['’]s )?(?:independent |non-executive |Class I+ )?[Dd]irectors?"
    rf"|the [Bb]oard(?: of [Dd]irectors)?)(?: since| in \w* ?\d{{4}}"
    rf"| of (?:the |our )?(?!Directors)(?P<of>{_COMPANY})))"
)

IsFiler = Callable[[str], bool]


def held(title: str) -> str:
    """The part of a title that is not a former one."""
    present = re.search(r"(?i)\bformer\b.*\bcurrent(?:ly)? ", title)
    return title[present.end() :] if present else _FORMER.sub("", title).strip(" ,;")


def office_title(title: str) -> str:
    """An officer's title less the seat and the capacities in which they sign."""
    plain = _PLAIN_SEAT.sub("", _CAPACITY.sub("", title).strip(" ,;"))
    return plain if plain not in ("", "Director") else title.strip("()")


def joined(phrase: str) -> str:
    """ "President and as our Treasurer" as a title."""
    return re.sub(r"\band (?:as |our )+", "and ", phrase).replace("Presidents", "President")


def is_office(title: str) -> bool:
    return OFFICE.search(re.sub(r"(?i)non-?executive", "", title)) is not None


def is_seat(title: str) -> bool:
    return _SEAT.search(title) is not None


def at_home(title: str, is_filer: IsFiler) -> str | None:
    """The title less the filer's name, or None if it is a post at another company."""
    title = re.sub(r",? (?:of|at|for) (?:the|our) (?i:company|corporation|registrant|firm)\b", "", title)
    for company in reversed(find_names(title, Grade.WEAK)):
        before = re.search(r"(?:,| of| at| for) $", title[: company.start])
        if is_filer(company.text):
            # The head of a unit or brand does not head the filer: "Chief Executive Officer, Zephyr".
            known = registry.well_known(company.text)
            unit = known and registry.squashed(company.text) not in registry.squashed(known.name)
            if (
                before
                and not unit
                and not re.match(r" and (?!Chief|Pres|Dir|Sec|Gen|Chair)[A-Z]\w+(?:$|,)", title[company.end :])
            ):
                title = title[: before.start()] + title[company.end :]
        elif company.grade == Grade.SURE and not (ANY_TITLE.search(company.text) or is_filer(company.text.split()[0])):
            return None
    return title


def phrases(text: str) -> Iterator[re.Match[str]]:
    """The titles in running text."""
    reach = 0
    for opening in re.finditer(rf"(?i)(?<![\w-]){_OPENS}", text):
        if opening.start() >= reach and (found := _PHRASE.match(text, opening.start())) and ANY_TITLE.search(found[0]):
            reach = found.end()
            yield found


def present_post(biography: str, is_filer: IsFiler) -> str | None:
    """The post at the filer that a biography gives as present, or else as the latest."""
    posts = [post for start, end in sentences(biography) for post in _posts(biography[start:end], is_filer)]
    if any(rank == 0 for rank, _, _ in posts):  # an appointment is long over if a later post has come and gone
        moved_on = max(map(int, _SPELL.findall(biography)), default=0)
        posts = [post for post in posts if not 0 < post[1] < moved_on]
    return min(posts, key=lambda post: (not is_office(post[2]), post[0], -post[1]))[2] if posts else None


def _posts(sentence: str, is_filer: IsFiler) -> list[tuple[int, int, str]]:
    """The posts in a sentence that are not over: the rank of each one's wording, its year and its title."""
    posts: list[tuple[int, int, str]] = []
    found = list(phrases(sentence))
    for phrase, stop in zip(found, [*(each.start() for each in found[1:]), len(sentence)], strict=False):
        before, after = sentence[: phrase.start()], sentence[phrase.end() : stop]
        rank = next((rank for rank, cue in enumerate(POSTS.values()) if cue.search(before[-70:])), None)
        outside = re.match(r" (?:at|with) (?!the Company)(\w+)", after)
        title = at_home(joined(phrase[0]), is_filer)
        if not title or _OVER.search(after) or (outside and not is_filer(outside[1])):
            continue
        if posts and posts[-1][0] == 0 and _ALSO.search(before[-50:]):
            posts[-1] = (0, 0, f"{posts[-1][2]}, {title}")
        elif rank == 0:
            posts.append((0, 0, title))
        elif rank and not (_OVER.search(before) or _EARLIER.search(before) or "served" in before):
            years = _YEAR.findall(after) or _YEAR.findall(before)
            posts.append((rank, max(map(int, years), default=0), title))
    return posts


def own_seat(text: str, is_filer: IsFiler) -> re.Match[str] | None:
    """A biography's words for a present seat on the filer's own board."""
    for found in _OWN_SEAT.finditer(text):
        company = found["owner"] or found["of"]
        named = [" ".join(company.split()[:length]).strip(",.") for length in range(1, 5)] if company else []
        over = re.match(r"[^.]{0,40}\b(?:from|until|through)\b", text[found.end() :]) and "since" not in found[0]
        if not over and (not company or company.startswith(("Company", "Corporation")) or any(map(is_filer, named))):
            return found
    return None


def seat_title(title: str) -> str:
    """What a title says of the seat alone: "Chair of the Board" from "Chair of the Board and President"."""
    found = _BOARD_POST.search(title)
    return found[0].title().replace(" Of The ", " of the ") if found else "Director"

"""Which names in a list are organisations, once a wording has given the list a role."""

import re
from collections.abc import Iterator

from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.frames import Context, Frame, Role, pattern
from filingraph.ingestion.extract.business.listing import Listing
from filingraph.ingestion.extract.companies import Grade, Name
from filingraph.kg.model import Kind, Party

_POSSESSIVE = re.compile(r"['’]s? ")
_INTRODUCED = re.compile(
    r"(?:\b(?:[Cc]ompetitors?|[Cc]ustomers?|[Ss]uppliers?|[Vv]endors?)(?: (?:in|for|of) [\w ]{3,40}?)?"
    r"(?:,? (?:are|is|were|was|included?|including|such as):?|,)|\bcompetes?(?: \w+ly)? (?:with|against)"
    r"|\b(?:[Ww]e|Company) (?:\w+ )?acquired|\bacquisition of|\bacqui\w+ (?:of )?[A-Z][\w. ]{2,30}['’]s) (?:[Tt]he )?$"
)
_CLOSED = re.compile(
    r"\.(?: |$)|,(?: an? | which | who | among | as well| and other| [a-z]+(?:ed|s)\b)| for (?:\w+ )?\$"
    r"| business\b| (?:in|on) (?:\w+ )?\d"
)
_DECLARED = re.compile(
    r"(?: \([^()]{1,40}\))?(?: is|,) our (?:[a-z-]+ ){0,3}(?:supplier|vendor|manufacturer|customer|competitor)\b"
)
_ADVISER = re.compile(r"\bL\.?L\.?P\.?$")
_SHELL = re.compile(r"\b(?:Merger|Acquisition) (?:Sub|Holdings|Corp|Company|Co\b|LLC)")
_BUSINESS = r"(?:business(?:es)?|division|operations|product lines?|business unit)\b"
_OWNED_BUSINESS = re.compile(rf"['’]s? (?:[\w&/-]+ ){{1,6}}?{_BUSINESS}")
_BUSINESS_OF = re.compile(rf"\bthe ((?:(?!the |of )[\w&/-]+ ){{1,6}}{_BUSINESS} of )$", re.I)
_NAMED_BUSINESS = re.compile(rf"\bthe ((?:[A-Z][\w&-]+ ){{0,4}}[A-Z][\w&-]+) {_BUSINESS}[^.;]{{0,50}} (?:of|from) $")


def could_be_parties(found: Listing, text: str, cast: Cast) -> bool:
    """Whether a list is worth trying the wordings on."""
    if found.grade >= Grade.LIKELY or sum(name.grade == Grade.WEAK for name in found.names) > 2:
        return True
    return _is_set_off(found, text) or any(
        name.grade == Grade.WEAK and (cast.is_public(name) or cast.is_plausible(name, text)) for name in found.names
    )


def _is_set_off(found: Listing, text: str) -> bool:
    """Whether the list stands where only companies do, however plain its names: "our competitor, Blue Peak,"."""
    introduced = _CLOSED.match(text, found.end) and _INTRODUCED.search(text, max(0, found.start - 90), found.start)
    declared = " " in found.names[-1].text and _DECLARED.match(text, found.end)
    return found.grade >= Grade.WEAK and bool(introduced or declared)


def parties(found: Listing, frame: Frame, context: Context, text: str, cast: Cast) -> Iterator[Party]:
    if frame.business:
        yield from _business_of(found, text, cast)
        return
    certain = [name for name in found.names if cast.is_organisation(name) or cast.trades(name)]
    vouched, bought = found.vouched, frame.role == Role.ACQUIRED
    # "drugs such as Borvanex", "the Borvanex market": only a name known from elsewhere is a company here.
    of_things = pattern(r"{things},? (?:such as|including|like|e\.g\.,?|\() ?$").search(context.left[-60:])
    modifies = (len(found.names) < 3 or bought) and _modifies(context, frame)
    unvouched = (frame.loose or frame.broad) and (vouched < 3 or not frame.before)
    unproven = not certain and (unvouched or (modifies and len(found.names) < 3) or (of_things and vouched < 5))
    if frame.broad and modifies and len(found.names) == 1 and not cast.is_public(found.names[0]):
        return
    for name in found.names:
        if cast.is_public(name):
            carries = frame.role == Role.SUPPLIER and cast.party(name.text).name.endswith("Postal Service")
            if carries or (frame.role == Role.CUSTOMER and _is_major(context, frame)):
                yield cast.party(name.text)
        elif bought and _POSSESSIVE.match(text, name.end):
            yield from _owned(name, found, text)
        elif _is_no_target(name, found, modifies) if bought else _is_no_counterparty(name, found, frame, text, cast):
            continue
        elif name in certain or (not unproven and _is_member(name, found, vouched, frame, text, cast)):
            yield cast.party(name.text)


def _is_major(context: Context, frame: Frame) -> bool:
    """A public body counts only as a major customer."""
    said = f"{context.left}§{context.right}"
    return bool(pattern("{major}").search(said) and (not frame.broad or pattern("{revenue}").search(said)))


def _is_no_target(name: Name, found: Listing, modifies: bool) -> bool:
    """The owner in "the Acme plant", or a shell that the deal is made through."""
    return (modifies and name is found.names[-1]) or _SHELL.search(name.text) is not None


def _is_no_counterparty(name: Name, found: Listing, frame: Frame, text: str, cast: Cast) -> bool:
    """The filer's own unit, an auditor, a trademark, or the product in "Acme's Borvanex"."""
    unit = cast.is_kin(name) or cast.speaks_as_unit(name, text) or (frame.heading and cast.is_household(name))
    if cast.is_ours(name) or ((frame.loose or frame.broad) and (unit or text.startswith(("®", "™"), name.end))):
        return True
    if frame.role == Role.SUPPLIER and _ADVISER.search(cast.party(name.text).name):
        return True
    owned = name is not found.names[0] and text.endswith(("’s ", "'s ", "s’ "), 0, name.start)
    return owned or (name.grade < Grade.SURE and text.endswith(("® ", "™ "), 0, name.start))


def _modifies(context: Context, frame: Frame) -> bool:
    """Whether the name only describes the noun after it."""
    if frame.role == Role.ACQUIRED:
        return bool(pattern(" {acquired_things}").match(context.right))
    return not frame.after and bool(pattern(r" (?!{function_word}|{finite})[a-z\d]").match(context.right))


def _is_member(name: Name, found: Listing, vouched: int, frame: Frame, text: str, cast: Cast) -> bool:
    """The weaker a name, the more it needs others beside it."""
    size = len(found.names)
    if cast.is_vague(name) or (cast.is_brand(name) and (frame.role != Role.ACQUIRED or size > 2)):
        return False
    if name.grade >= Grade.LIKELY:
        return size > 2 or not cast.is_common_noun(name)
    if name.grade == Grade.FAINT:
        return (vouched >= 3 and vouched * 2 >= size) or (vouched >= 2 and size == vouched + 1 and " " in name.text)
    if not (frame.loose or frame.broad or cast.is_common_noun(name)) and _is_set_off(found, text):
        return True
    if (
        name is found.names[-1]
        and " " not in name.text
        and re.match(r" (?!and |or |in |for |as |to )[a-z]", text[name.end : name.end + 6])
    ):
        return cast.is_plausible(name, text) and size > 1
    return (vouched > 0 and vouched * (3 if cast.is_common_noun(name) else 7) >= size) or cast.is_plausible(name, text)


def _owned(owner: Name, found: Listing, text: str) -> Iterator[Party]:
    """What is bought in "Acme's pump business" is not Acme. A named one, "Acme's Borvan", is the next list."""
    described = _OWNED_BUSINESS.match(text, owner.end)
    if described and not described[0].split()[1][0].isupper() and owner is found.names[-1]:
        yield Party(Kind.COMPANY, text[owner.start : described.end()])


def _business_of(found: Listing, text: str, cast: Cast) -> Iterator[Party]:
    """What is bought in "the pump business of Acme"."""
    seller, reach = found.names[0], max(0, found.start - 140)
    if not cast.is_organisation(seller):
        return
    if (named := _NAMED_BUSINESS.search(text, reach, found.start)) and cast.is_name(named[1]):
        yield cast.party(named[1])
    elif described := _BUSINESS_OF.search(text, reach, found.start):
        written = text[described.start(1) : seller.end]
        yield Party(Kind.COMPANY, f"{described[1][0].upper()}{described[1][1:]}{cast.party(seller.text).name}", written)

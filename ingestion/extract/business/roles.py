"""Decides what each list of names in a sentence is to the filer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.frames import Context, Frame, Role, frames, pattern
from filingraph.ingestion.extract.business.listing import Listing, contexts, listings, simplified
from filingraph.ingestion.extract.business.sentences import Sentence
from filingraph.ingestion.extract.companies import Grade, Name, is_public_body
from filingraph.kg.model import Party

# A sentence with none of a role's stems cannot state it, and is not tried.
_STEMS = {
    Role.COMPETITOR: "compet|rival",
    Role.CUSTOMER: "customer|client|distribut|sell|sold|sale|revenue|purchas|buy|ship|suppl|retail|dealer|oem|order|award"
    "|provid|manufactur|market|account|serv|deliver|charter|take|partner|builds|produces",
    Role.SUPPLIER: "suppl|vendor|contract|foundr|manufactur|purchas|buy|bought|sourc|procur|obtain|rel[yi]|depend|host"
    "|provid|produc|fabricat|assembl|cloud|pack|utiliz|agreement|import|process",
    Role.PARTNER: "partner|collaborat|alliance|venture|jv|licens|strategic|team|joint|co-|cooperat",
    Role.ACQUIRED: "acqui|merge|purchase|bought|buy|combination|takeover",
}
_TRADE = (Role.COMPETITOR, Role.CUSTOMER, Role.SUPPLIER)

# What, standing just before a wording, makes it tell of someone else's dealings, or of none.
_THEIRS = (
    r"(?:§’s?|\btheir|\bwhose|competitors?’s?|customers?’s?) (?:(?!(?:we|our|and)\b){word} ){0,4}$"
    r"|(?:^|[,;:] |\b(?:that|when|after|and|if|as|because) )§(?:{aside})? (?:(?!(?:we|our|and|which)\b){word},? ){0,9}$"
    r"|(?:§|\b(?:competitors?|customers?|suppliers?|distributors?|partners?|they)),? (?:which |who |that )?{helpers}$"
)
_DENIED = r"\b(?:not|never|no longer|neither|nor|formerly|former|previously(?! (?:announced|disclosed|reported))|ceased|stopped|potential|prospective)\b {few}$"
_OWNER = re.compile(r"’s?\b")


@dataclass(frozen=True, slots=True)
class Finding:
    """One sentence's statement of one party's role."""

    role: Role
    party: Party
    sentence: Sentence
    method: str
    grade: Grade = Grade.SURE
    doubtful: bool = False


def findings(sentence: Sentence, block: Block, cast: Cast) -> Iterator[Finding]:
    heading = (block.heading or "").lower()
    lead_in = simplified(sentence.lead_in)
    words = f"{lead_in} {sentence.text.lower()}"
    roles = [
        role for role, stems in _STEMS.items() if pattern(stems).search(words + heading * (role == Role.COMPETITOR))
    ]
    lists = listings(sentence, block.text, cast) if roles else []
    ours = [found for found in lists if all(map(cast.is_ours, found.names))]
    if not any(found.grade >= Grade.LIKELY or _could_stand_alone(found) for found in lists):
        return
    for found, context in zip(lists, contexts(sentence, block.text, lists, cast, heading), strict=True):
        if found.grade < Grade.LIKELY and not _could_stand_alone(found):
            continue
        if lists[0] in ours and found is not lists[0]:  # a subsidiary speaks for the filer
            context = replace(context, left=context.left.replace("§’s", "our", 1).replace("§", "we", 1))
        traded = False
        for role in roles:
            frame = None if traded and role in _TRADE else _frame(role, context, lead_in)
            if frame:
                traded = traded or role in _TRADE
                for party, grade in _parties(found, frame, context, block.text, cast):
                    yield Finding(role, party, sentence, frame.name, grade, frame.doubtful)


def _could_stand_alone(found: Listing) -> bool:
    return len(found.names) > 2 or is_public_body(found.names[0].text)


def _frame(role: Role, context: Context, lead_in: str) -> Frame | None:
    """The first wording that fits the sentence alone, or else as the end of its lead-in."""
    tried = [context]
    if lead_in:
        tried.append(replace(context, left=f"{lead_in.rstrip('.:')}: {context.left}"))
    for attempt in tried:
        for frame in frames(role):
            cue = frame.cue(attempt)
            if cue is not None and (not frame.before or _is_filers(attempt.left[:cue])):
                return frame
    return None


def _is_filers(before: str) -> bool:
    return not (pattern(_THEIRS).search(before[-220:]) or pattern(_DENIED).search(before[-60:]))


def _parties(found: Listing, frame: Frame, context: Context, text: str, cast: Cast) -> Iterator[tuple[Party, Grade]]:
    """The members of a list that are organisations."""
    if frame.business:
        return
    vouched = sum(name.grade >= Grade.LIKELY for name in found.names)
    if frame.grade == "sure" and found.grade < Grade.SURE and not is_public_body(found.names[0].text):
        return
    for name in found.names:
        if is_public_body(cast.party(name.text).name):
            if frame.role == Role.CUSTOMER:
                yield cast.party(name.text), name.grade
        elif _is_party(name, frame, cast) and (name.grade >= Grade.LIKELY or vouched * 2 >= len(found.names)):
            yield cast.party(name.text), name.grade


def _is_party(name: Name, frame: Frame, cast: Cast) -> bool:
    return frame.role == Role.ACQUIRED or not (cast.is_ours(name) or cast.is_brand(name))

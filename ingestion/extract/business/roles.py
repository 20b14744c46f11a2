"""Decides what each list of names in a sentence is to the filer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.frames import Context, Frame, Role, frames, pattern
from filingraph.ingestion.extract.business.listing import Listing, listings
from filingraph.ingestion.extract.business.members import could_be_parties, parties
from filingraph.ingestion.extract.business.sentences import Sentence
from filingraph.ingestion.extract.business.simplify import Simplifier, simplified, unexemplified
from filingraph.kg.model import Party, Section

_TRADE = (Role.COMPETITOR, Role.CUSTOMER, Role.SUPPLIER)

_SHORT_GAP = 50  # characters
_FORMAL = frozenset({Section.COVER, Section.MARKET, Section.CONTROLS, Section.OWNERSHIP, Section.EXHIBITS})


@dataclass(frozen=True, slots=True)
class Finding:
    """One sentence's statement of one party's role."""

    role: Role
    party: Party
    sentence: Sentence
    method: str
    loose: bool = False
    doubtful: bool = False


def findings(sentence: Sentence, block: Block, cast: Cast) -> Iterator[Finding]:
    lead_in = simplified(sentence.lead_in)
    words = f"{lead_in} {sentence.text.lower()}"
    possible = _possible(words, sentence, block)
    stemmed = [role for role in possible if pattern(f"{{{role}_stems}}").search(f"{words} {sentence.topic}")]
    of_trade = (
        block.section not in _FORMAL and cast.are_known(sentence.names) and not pattern("{no_trade}").search(words)
    )
    lists = listings(sentence, block.text, cast) if stemmed or of_trade else []
    simplifier = Simplifier(sentence, block.text, lists, cast)
    running: tuple[Listing, list[Frame]] | None = None
    for found in lists:
        if not could_be_parties(found, block.text, cast):
            continue
        context = Context(simplifier.before(found), simplifier.after(found), sentence.topic, found.vouched > 1)
        attempts = _attempts(context, lead_in)
        known = cast.are_known(found.names)
        fitting = _fitting(
            [role for role in possible if role in stemmed or (known and of_trade and role in _TRADE)], attempts
        )
        if running and not fitting and _runs_on(simplifier.between(running[0].end, found.start), found, context):
            fitting = [frame for frame in running[1] if _carries(frame, context)]
        if known and of_trade and not any(frame.role != Role.PARTNER for frame in fitting):
            fitting += _fitting_broadly([role for role in possible if role in _TRADE], attempts)
        if fitting:
            running = (found, [frame for frame in fitting if frame.before and not (frame.broad and frame.heading)])
        for frame in fitting:
            for party in parties(found, frame, context, block.text, cast):
                yield Finding(frame.role, party, sentence, frame.name, frame.loose or frame.broad, frame.doubtful)


def _possible(words: str, sentence: Sentence, block: Block) -> list[Role]:
    """The roles that a sentence on this subject can give."""
    if block.section == Section.LEGAL or pattern("{dispute}").search(words):
        return [Role.ACQUIRED]
    if pattern("{on_rivals}").search(sentence.topic) and not pattern(r"\b(?:we|our|us|the company)\b").search(words):
        return [Role.COMPETITOR, Role.CUSTOMER]  # what rivals make and buy is no business of the filer's
    return [role for role in Role if role != Role.PARTNER or not pattern("{good_works}").search(words)]


def _attempts(context: Context, lead_in: str) -> list[Context]:
    """The context alone, and as the end of the sentence that announces its list."""
    if lead_in and not pattern("{own_clause}").search(context.left):
        return [context, replace(context, left=f"{lead_in.rstrip('.:')}: {context.left}")]
    return [context]


def _first(role: Role, attempts: list[Context], broad: bool) -> Frame | None:
    fits = (frame for frame in frames(role) if frame.broad == broad for attempt in attempts if frame.fits(attempt))
    return next(fits, None)


def _fitting(roles: list[Role], attempts: list[Context]) -> list[Frame]:
    """For each role the first wording that fits. A second role in trade needs plain words on the list's other side."""
    fitting: list[Frame] = []
    for role in roles:
        if frame := _first(role, attempts, broad=False):
            apart = all(bool(frame.before) != bool(other.before) and not frame.loose for other in fitting)
            if apart or frame.shared or role not in _TRADE:
                fitting.append(frame)
    return fitting


def _fitting_broadly(roles: list[Role], attempts: list[Context]) -> list[Frame]:
    """The last resort: any wording that fits once "firms such as" is left out, or a broad one."""
    shortened = [replace(attempt, left=left) for attempt in attempts for left in unexemplified(attempt.left)]
    for broad, contexts in ((False, shortened), (True, attempts + shortened)):
        found = [frame for role in roles if (frame := _first(role, contexts, broad))]
        if found:
            return [replace(min(found, key=lambda frame: bool(frame.heading)), broad=True)]
    return []


def _runs_on(gap: str, found: Listing, context: Context) -> bool:
    """Whether a list carries on the one before, past a description: "Acme for pumps and, in Asia, Borvan"."""
    if pattern("{break}").search(gap) or gap.count("(") > gap.count(")"):
        return False
    resumes = pattern("{resuming}$").search(gap) is not None
    if len(found.names) > 3:
        return resumes or len(gap) < _SHORT_GAP
    return resumes and pattern("(?! {finite}){ends_noun}").match(context.right) is not None


def _carries(frame: Frame, context: Context) -> bool:
    """The seller in "we acquired Acme, a maker of pumps, from Borvan" was not bought."""
    if frame.role != Role.ACQUIRED:
        return True
    joined = pattern("(?:[,;]|and|(?:assets|stock|business) of) (?:the )?$").search(context.left[-30:])
    return bool(joined and pattern(r"[,;.]|$| (?:in|on|during|for|and)\b").match(context.right))

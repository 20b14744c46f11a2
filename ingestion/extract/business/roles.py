"""Decides what each list of names in a sentence is to the filer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from filingraph.ingestion.document import Block
from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.frames import Context, Frame, Role, frames, pattern
from filingraph.ingestion.extract.business.listing import Listing, listings
from filingraph.ingestion.extract.business.members import could_be_parties, parties
from filingraph.ingestion.extract.business.sentences import Sentence
from filingraph.ingestion.extract.business.simplify import Simplifier, simplified
from filingraph.kg.model import Party, Section

_TRADE = (Role.COMPETITOR, Role.CUSTOMER, Role.SUPPLIER)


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
    heading = (block.heading or "").lower()
    lead_in = simplified(sentence.lead_in)
    words = f"{lead_in} {sentence.text.lower()} {'compet' * ('compet' in heading)}"
    # A sentence with none of a role's stems cannot state it.
    roles = [role for role in Role if pattern(f"{{{role}_stems}}").search(words)]
    if block.section == Section.LEGAL or pattern("{dispute}").search(words):
        roles = [role for role in roles if role == Role.ACQUIRED]
    lists = listings(sentence, block.text, cast) if roles else []
    if pattern("{good_works}").search(words):
        roles = [role for role in roles if role != Role.PARTNER]
    simplifier = Simplifier(sentence, block.text, lists, cast)
    running: tuple[Listing, list[Frame]] | None = None
    for found in lists:
        if not could_be_parties(found, block.text, cast):
            continue
        context = Context(simplifier.before(found), simplifier.after(found), heading)
        fitting = _fitting(roles, context, lead_in)
        if running and not fitting and _runs_on(simplifier.between(running[0].end, found.start), found, context):
            fitting = running[1]
        carried = [frame for frame in fitting if frame.before]
        running = (found, carried) if carried else None
        for frame in fitting:
            for party in parties(found, frame, context, block.text, cast):
                yield Finding(frame.role, party, sentence, frame.name, frame.loose, frame.doubtful)


def _fitting(roles: list[Role], context: Context, lead_in: str) -> list[Frame]:
    """For each role the first wording that fits, and only one of competitor, customer and supplier."""
    attempts = [context]
    if lead_in and not pattern("{own_clause}").search(context.left):
        attempts.append(replace(context, left=f"{lead_in.rstrip('.:')}: {context.left}"))
    fitting: list[Frame] = []
    for role in roles:
        if role in _TRADE and fitting:
            continue
        fits = (frame for frame in frames(role) for attempt in attempts if frame.fits(attempt))
        if frame := next(fits, None):
            fitting.append(frame)
    return fitting


def _runs_on(gap: str, found: Listing, context: Context) -> bool:
    """Whether a list carries on the one before, past a description: "Acme for pumps and, in Asia, Borvan"."""
    if not pattern("{resuming}$").search(gap) or pattern("{break}").search(gap) or gap.count("(") > gap.count(")"):
        return False
    return len(found.names) > 3 or pattern("(?! {finite}){ends_noun}").match(context.right) is not None

"""Sums up what a document states as one claim for each party and role."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.deals import standing
from filingraph.ingestion.extract.business.frames import Role
from filingraph.ingestion.extract.business.measures import Share, latest_year
from filingraph.ingestion.extract.business.roles import Finding
from filingraph.ingestion.extract.business.sentences import Sentence
from filingraph.ingestion.extract.business.shares import anonymous
from filingraph.ingestion.extract.companies.grading import has_legal_form, is_listed
from filingraph.kg.model import Claim, Detail, Party, Rel

_TYPES = {
    Role.COMPETITOR: Rel.COMPETES_WITH,
    Role.CUSTOMER: Rel.SUPPLIES,
    Role.SUPPLIER: Rel.SUPPLIES,
    Role.PARTNER: Rel.PARTNERS_WITH,
    Role.ACQUIRED: Rel.ACQUIRED,
}
_OVERRULES = {
    Role.COMPETITOR: (Role.CUSTOMER, Role.SUPPLIER, Role.PARTNER, Role.ACQUIRED),
    Role.CUSTOMER: (Role.SUPPLIER, Role.COMPETITOR),
    Role.SUPPLIER: (Role.CUSTOMER,),
}


def claims(
    document: Document, cast: Cast, sentences: list[Sentence], findings: list[Finding], shares: list[Share]
) -> Iterator[Claim]:
    stated: defaultdict[tuple[Role, Party], list[Finding]] = defaultdict(list)
    for finding in findings:
        stated[finding.role, finding.party].append(finding)
    for key in [key for key in stated if any(_is_short_for(key, other) for other in stated)]:
        if all(share.party != key[1] for share in shares):
            del stated[key]
    deals = [_deal(document, cast, found, sentences) for (role, _), found in stated.items() if role == Role.ACQUIRED]
    # Once bought, a company's revenue and products are the filer's own.
    bought = {deal.object for deal in deals if deal.details["status"] == "closed"}
    for key in [key for key in stated if key[1] in bought]:
        del stated[key]
    measured = _customers_shares(shares, {party for role, party in stated if role == Role.CUSTOMER})
    for share in (*measured.values(), *anonymous(shares, list(measured.values()))):
        finding = Finding(Role.CUSTOMER, share.party, share.sentence, share.method)
        yield _claim(document, finding, _share_details(document, share))
    for (role, party), found in stated.items():
        best = min(found, key=lambda finding: (finding.doubtful, finding.loose))
        otherwise = party in measured or any((other, party) in stated for other in _OVERRULES.get(role, ()))
        if (
            role != Role.ACQUIRED
            and not (role == Role.CUSTOMER and party in measured)
            and not (best.doubtful and otherwise)
        ):
            yield _claim(document, best, {})
    yield from deals


def _is_short_for(short: tuple[Role, Party], full: tuple[Role, Party]) -> bool:
    """Whether one statement repeats another under the first words of its name: "Borvan" and "Borvan Marine"."""
    name = short[1].name
    return short[0] == full[0] and full[1].name.startswith(f"{name} ") and not (has_legal_form(name) or is_listed(name))


def _customers_shares(shares: list[Share], customers: set[Party]) -> dict[Party, Share]:
    """Each named or labelled customer's share: of all revenue, where the document gives that."""
    kept: dict[Party, Share] = {}
    for share in sorted(shares, key=lambda share: (not share.of_revenue, share.at_least)):
        if share.party.name and (share.party in customers or share.party.unnamed or share.method != "share-in-prose"):
            kept.setdefault(share.party, share)
    return kept


def _share_details(document: Document, share: Share) -> dict[str, Detail]:
    prefix = "share" if share.of_revenue else "other_share"
    details: dict[str, Detail] = {
        "share_at_least" if share.at_least else prefix: share.percent,
        f"{prefix}_of": share.of,
    }
    if year := document.filing.fiscal_year or latest_year(document):
        details["share_year"] = year
    return details


def _deal(document: Document, cast: Cast, found: list[Finding], sentences: list[Sentence]) -> Claim:
    about = [
        replace(found[0], party=cast.party(name.text), sentence=sentence)
        for sentence in sentences
        if "erminat" in sentence.text or "bandon" in sentence.text or "called off" in sentence.text
        for name in sentence.names
        if cast.party(name.text) == found[0].party
    ]
    status, finding = standing(document, found, [*found, *about])
    return _claim(document, finding, {"status": status}, ended=status == "called_off")


def _claim(document: Document, finding: Finding, details: dict[str, Detail], ended: bool = False) -> Claim:
    filer, sentence = document.filing.filer, finding.sentence
    assert filer is not None
    subject, target = (finding.party, filer) if finding.role == Role.SUPPLIER else (filer, finding.party)
    if sentence.lead_in:
        details["lead_in"] = sentence.lead_in
    passage, method = document.blocks[sentence.block].passage, f"{finding.role}:{finding.method}"
    return Claim(_TYPES[finding.role], subject, target, sentence.text, passage, method, ended, details)

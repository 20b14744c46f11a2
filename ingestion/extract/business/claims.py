"""Sums up what a document states as one claim for each party and role."""

from collections import defaultdict
from collections.abc import Iterator

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.business.cast import Cast
from filingraph.ingestion.extract.business.deals import standing
from filingraph.ingestion.extract.business.frames import Role
from filingraph.ingestion.extract.business.measures import Share, latest_year
from filingraph.ingestion.extract.business.roles import Finding
from filingraph.ingestion.extract.business.sentences import Sentence
from filingraph.ingestion.extract.business.shares import anonymous
from filingraph.kg.model import Claim, Detail, Party, Rel

_TYPES = {
    Role.COMPETITOR: Rel.COMPETES_WITH,
    Role.CUSTOMER: Rel.SUPPLIES,
    Role.SUPPLIER: Rel.SUPPLIES,
    Role.PARTNER: Rel.PARTNERS_WITH,
    Role.ACQUIRED: Rel.ACQUIRED,
}


def claims(
    document: Document, cast: Cast, sentences: list[Sentence], findings: list[Finding], shares: list[Share]
) -> Iterator[Claim]:
    stated: defaultdict[tuple[Role, Party], list[Finding]] = defaultdict(list)
    for finding in findings:
        stated[finding.role, finding.party].append(finding)
    measured = _customers_shares(shares, {party for role, party in stated if role == Role.CUSTOMER})
    for share in (*measured.values(), *anonymous(shares, list(measured.values()))):
        finding = Finding(Role.CUSTOMER, share.party, share.sentence, share.method)
        yield _claim(document, finding, _share_details(document, share))
    for (role, party), found in stated.items():
        best = min(found, key=lambda finding: finding.doubtful)
        sells_to = party in measured or (Role.CUSTOMER, party) in stated
        if role == Role.ACQUIRED:
            yield _deal(document, cast, found, sentences)
        elif not (role == Role.CUSTOMER and party in measured) and not (best.doubtful and sells_to):
            yield _claim(document, best, {})


def _customers_shares(shares: list[Share], customers: set[Party]) -> dict[Party, Share]:
    """Each named or labelled customer's share: of all revenue, where the document gives that."""
    kept: dict[Party, Share] = {}
    for share in sorted(shares, key=lambda share: not share.of_revenue):
        if share.party.name and (share.party in customers or share.party.unnamed or share.method == "share-in-table"):
            kept.setdefault(share.party, share)
    return kept


def _share_details(document: Document, share: Share) -> dict[str, Detail]:
    prefix = "share" if share.of_revenue else "other_share"
    details: dict[str, Detail] = {prefix: share.percent, f"{prefix}_of": share.of}
    if year := document.filing.fiscal_year or latest_year(document):
        details["share_year"] = year
    return details


def _deal(document: Document, cast: Cast, found: list[Finding], sentences: list[Sentence]) -> Claim:
    party = found[0].party
    about = {s: cast.party(n.text) for s in sentences for n in s.names if cast.party(n.text) == party}
    status, finding = standing(found, list(about))
    finding = Finding(finding.role, about.get(finding.sentence, finding.party), finding.sentence, finding.method)
    return _claim(document, finding, {"status": status}, ended=status == "called_off")


def _claim(document: Document, finding: Finding, details: dict[str, Detail], ended: bool = False) -> Claim:
    filer, sentence = document.filing.filer, finding.sentence
    assert filer is not None
    subject, target = (finding.party, filer) if finding.role == Role.SUPPLIER else (filer, finding.party)
    if sentence.lead_in:
        details["lead_in"] = sentence.lead_in
    passage, method = document.blocks[sentence.block].passage, f"{finding.role}:{finding.method}"
    return Claim(_TYPES[finding.role], subject, target, sentence.text, passage, method, ended, details)

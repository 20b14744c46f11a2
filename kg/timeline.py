"""Which claims are current, and the edge that sums up a pair's claims. Pure functions of stored rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from filingraph.kg.documents import base_form
from filingraph.kg.model import ANNUAL_FORMS, SYMMETRIC, Rel

Row = dict[str, Any]
ROLES = (Rel.OFFICER_OF, Rel.DIRECTOR_OF)
HOLDINGS_FORMS = frozenset({"13F-HR", "HOLDINGS"})
PROXY = "DEF 14A"
# Every other property of a claim is a detail, which its edge repeats.
_NOT_DETAILS = frozenset(
    "id doc passage type subject object pair subject_name object_name subject_mention object_mention quote method "
    "ended current superseded filer form period fiscal_year filed dated roster lead_in first_passage "
    "last_passage".split()
)


def pair_key(claim: Mapping[str, Any]) -> str:
    ends = (claim["subject"], claim["object"])
    return "|".join((claim["type"], *(sorted(ends) if claim["type"] in SYMMETRIC else ends)))


def ends_claims(filing: Mapping[str, Any]) -> bool:
    """Whether a document can make old what other documents say, by leaving it out."""
    form = base_form(filing.get("form"))
    return bool(filing["annual"] or filing["rosters"] or form == PROXY or form in HOLDINGS_FORMS)


def _later_annual(filing: Row, claim: Row) -> bool:
    if not filing["annual"] or filing["id"] == claim["doc"]:
        return False
    # An annual report, its exhibits and its amendments stand together, whenever each was filed.
    yearly = base_form(claim.get("form")) in ANNUAL_FORMS or claim["type"] == Rel.SUBSIDIARY_OF
    field = "period" if yearly and claim.get("period") and filing.get("period") else "dated"
    return bool(filing[field] > claim[field])


def _later_holdings(filing: Row, claim: Row) -> bool:
    if base_form(filing.get("form")) not in HOLDINGS_FORMS or filing.get("amendment") == "addition":
        return False
    period, own = filing.get("period", ""), claim.get("period", "")
    if period != own:
        return bool(period > own)
    return filing.get("amendment") == "restatement" and (filing["dated"], filing["form"]) > (
        claim["dated"],
        claim["form"],
    )


def _enders(claim: Row, pair: Sequence[Row], filings: Mapping[str, Sequence[Row]]) -> Iterator[Row]:
    """The documents and claims that make this claim old."""
    own = filings.get(claim.get("filer", ""), ())
    if base_form(claim.get("form")) in HOLDINGS_FORMS:
        yield from (filing for filing in own if _later_holdings(filing, claim))
        return
    if claim["type"] in ROLES and claim["object"] != claim.get("filer") and claim.get("form") == PROXY:
        yield from (f for f in own if f.get("form") == PROXY and not f.get("exhibit") and f["dated"] > claim["dated"])
    else:
        yield from (filing for filing in own if _later_annual(filing, claim))
    if claim["type"] in ROLES:
        rosters = (f for f in filings.get(claim["object"], ()) if claim["type"] in f["rosters"])
        yield from (filing for filing in rosters if filing["dated"] > claim["dated"])
    for other in pair:
        later = other["dated"] > claim["dated"] or (other["doc"] == claim["doc"] and claim["type"] == Rel.ACQUIRED)
        if later and (other["ended"] or claim["type"] == Rel.HOLDS):
            yield other


def standing(claim: Row, pair: Sequence[Row], filings: Mapping[str, Sequence[Row]]) -> tuple[bool, str | None]:
    """A claim's `current` and `superseded`, given its pair's claims and each company's documents."""
    if claim["ended"]:
        return False, None
    enders = list(_enders(claim, pair, filings))
    return not enders, min((ender["filed"] for ender in enders if ender.get("filed")), default=None)


def edge(claims: Sequence[Row]) -> Row | None:
    """The edge for one pair's claims: its ends, type and properties. A called-off deal has none."""
    ordered = sorted(claims, key=lambda claim: (claim["dated"], claim["doc"], not claim["ended"], claim["id"]))
    kind, source, target = ordered[0]["pair"].split("|")
    newest = [claim for claim in ordered if claim["doc"] == ordered[-1]["doc"]]
    if source == target or (kind == Rel.ACQUIRED and newest[0]["ended"]):
        return None
    shown = [claim for claim in ordered if claim["current"]] or newest
    dates = [claim["dated"] for claim in ordered if claim["dated"]]
    properties = {name: value for claim in shown for name, value in claim.items() if name not in _NOT_DETAILS}
    properties |= {name: shown[-1].get(name) for name in ("pair", "quote", "form", "period", "current")}
    if kind == Rel.HOLDS and base_form(shown[-1].get("form")) in HOLDINGS_FORMS:  # a claim for each class of shares
        amounts = {name for name in ("shares", "value", "weight") if all(name in claim for claim in shown)}
        properties |= {name: sum(claim[name] for claim in shown) for name in amounts}
    properties |= {
        "claims": len(ordered),
        "first_disclosed": min(dates, default=None),
        "last_disclosed": max(dates, default=None),
        "disclosed_by": sorted({claim["filer"] for claim in ordered if claim.get("filer")}),
    }
    return {"type": kind, "source": source, "target": target, "properties": properties}

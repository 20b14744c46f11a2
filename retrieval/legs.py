"""A claim from the graph as a leg of an answer."""

from collections.abc import Mapping
from typing import Any

from filingraph.kg.model import Rel
from filingraph.retrieval.catalogue import Catalogue, entity_of
from filingraph.retrieval.relations import VERBS, role
from filingraph.retrieval.results import Cell, Citation, Entity, Leg

_NOT_DETAILS = frozenset(
    "id doc passage type subject object pair subject_mention object_mention subject_name object_name quote ended "
    "current superseded filer form period fiscal_year filed dated lead_in".split()
)
_DEAL_VERBS = {"agreed": "agreed to acquire", "called_off": "called off its deal for"}


def leg_of(catalogue: Catalogue, row: Mapping[str, Any], current: bool) -> Leg:
    """From a row with a claim, its passage, its subject and its object."""
    claim = row["claim"]
    subject = entity_of(row["subject"], claim.get("subject_mention") or "")
    target = entity_of(row["object"], claim.get("object_mention") or "")
    details = {key: value for key, value in claim.items() if key not in _NOT_DETAILS and isinstance(value, Cell)}
    verb = _DEAL_VERBS.get(claim.get("status", ""), VERBS[Rel(claim["type"])])
    if claim["ended"] and claim["type"] != Rel.ACQUIRED:
        verb = verb.replace("is ", "was ", 1) if verb.startswith("is ") else f"no longer {verb}"
    filing = catalogue.documents.get(claim["doc"], {"source": "analyst's note"})
    citation = Citation.of(filing, row["passage"] or {}, claim["quote"], claim.get("lead_in"))
    citation.filer_name = next((end.name for end in (subject, target) if end.id == citation.filer), citation.filer_name)
    return Leg(
        type=claim["type"],
        subject=subject,
        object=target,
        text=f"{subject.name} {verb} {target.name}",
        detail=_detail(details, claim["ended"], interim=citation.form in ("10-Q", "10-Q/A")),
        details=details,
        current=current,
        ended=claim["ended"],
        claim=claim["id"],
        citation=citation,
    )


def _detail(details: Mapping[str, Any], ended: bool, interim: bool) -> str:
    """Percentages come with their denominator and year."""
    if not ended and details.keys() <= {"method"} and details.get("method") != "analyst":
        return ""
    total, year = _plain(details.get("share_of", "revenue")).removeprefix("our "), str(details.get("share_year", ""))
    total += f", {year}" if year not in total else ""
    total += " (part of the year)" * interim
    templates = {
        "share": f"{{:g}}% of {total}",
        "share_at_least": f"{{:g}}% or more of {total}",
        "other_share": f"{{:g}}% of {_plain(details.get('other_share_of', 'an unstated total'))}",
        "title": "{}",
        "event": "{}" + (f" {_plain(details['effective'])}" if details.get("effective") else ""),
        "jurisdiction": "{}",
        "weight": "{:.2f}% of the portfolio",
        "percent": "{:g}% of the class",
        "shares": "{:,.0f} shares",
        "value": "${:,.0f}",
        "sic": "SIC {}",
    }
    parts = [template.format(details[key]) for key, template in templates.items() if details.get(key) is not None]
    if status := details.get("status"):
        parts.append(status.replace("_", " "))
    elif ended and "event" not in details:
        parts.append("ended")
    if details.get("method") == "analyst":
        parts.append("added by an analyst")
    return "; ".join(parts)


def _plain(value: object) -> str:
    return str(value).replace("{", "{{").replace("}", "}}")


def end_of(leg: Leg, party: str) -> Entity:
    """The party as this leg's quote names it."""
    return leg.subject if leg.subject.id == party else leg.object


def other_end(leg: Leg, party: str) -> Entity:
    return leg.object if leg.subject.id == party else leg.subject


def role_in(leg: Leg, party: str) -> str:
    """What a party is to the leg's other end."""
    if leg.type == Rel.ACQUIRED and leg.ended:
        return "would-be acquirer" if leg.subject.id == party else "called-off deal"
    return role(leg.type, leg.subject.id == party)

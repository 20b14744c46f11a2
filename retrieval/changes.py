"""What appeared, changed or is no longer named between two of a company's annual reports."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process

from filingraph.errors import InputError, NotFoundError
from filingraph.kg.model import Rel
from filingraph.retrieval.catalogue import Catalogue, Filing, year_of
from filingraph.retrieval.compose import finish
from filingraph.retrieval.coverage import document_name
from filingraph.retrieval.findings import parties_of
from filingraph.retrieval.legs import leg_of, other_end, role_in
from filingraph.retrieval.plan import Period, Plan
from filingraph.retrieval.queries import document_query
from filingraph.retrieval.reading import describe
from filingraph.retrieval.relations import MEANINGS
from filingraph.retrieval.results import Answer, Finding, Leg
from filingraph.retrieval.titles import BOARD_OFFICES, holding
from filingraph.retrieval.traversal import Traversal

_COMPARED = (Rel.SUPPLIES, Rel.COMPETES_WITH, Rel.PARTNERS_WITH, Rel.ACQUIRED, Rel.OFFICER_OF, Rel.DIRECTOR_OF)
_SAME_RISK, _SAME_WORDING = 62, 97  # similarity of two risk factors' headings, out of 100
NEW, CHANGED, GONE = "Newly named", "Changed", "No longer named (which does not mean ended)"
UNNAMED = "Unnamed customers (a label need not mean the same customer in both reports)"
NEW_RISK, CHANGED_RISK, GONE_RISK = "New risk factors", "Reworded risk factors", "Risk factors no longer listed"
_GROUPS = (NEW, CHANGED, GONE, UNNAMED, NEW_RISK, CHANGED_RISK, GONE_RISK)

Stated = dict[tuple[str, str], Leg]  # by the other party's role and id


def compare(traversal: Traversal, plan: Plan, answer: Answer) -> Answer:
    company, catalogue = answer.anchors[0], traversal.catalogue
    older, newer = _reports(catalogue.annual_reports(company.id, plan.as_of), plan.periods, company.name)
    compared = tuple(Period(first=year_of(filing), last=year_of(filing)) for filing in (older, newer))
    answer.reading = describe(plan.model_copy(update={"periods": compared}))
    meanings = [MEANINGS[relation] for relation in plan.relations]
    before, after = (_stated(catalogue, filing, company.id) for filing in (older, newer))
    findings = [*_relationships(before, after, company.id), *_risks(before, after)]
    if plan.relations or plan.risks:
        findings = [
            finding
            for finding in findings
            if (plan.risks and finding.relationship == "risk")
            or any(
                finding.legs[0].type in (m.forward if finding.legs[0].subject.id == company.id else m.backward)
                for m in meanings
            )
        ]
    answer.findings = sorted(findings, key=lambda finding: (_GROUPS.index(finding.group or ""), finding.relationship))
    answer.entities = parties_of(f for f in answer.findings if f.group in (NEW, CHANGED, GONE))
    answer.status = "answered" if findings else "none_named"
    for filing, stated in ((older, before), (newer, after)):
        if not filing["sectioned"] or not stated:
            answer.notes.append(f"Little could be read from the {document_name(filing)}, which overstates the changes.")
    groups = [finding.group or "" for finding in answer.findings]
    counts = "; ".join(f"{group.partition(' (')[0].lower()}: {groups.count(group)}" for group in dict.fromkeys(groups))
    return finish(
        answer, f"{document_name(newer)} against {document_name(older)}. {counts.capitalize() or 'No change'}."
    )


def _reports(reports: list[Filing], periods: Sequence[Period], name: str) -> tuple[Filing, Filing]:
    """With no period, the last two reports. One open-ended period is the older; any other single one is the newer."""
    loaded = ", ".join(map(document_name, reports)) or "none"

    def position(period: Period) -> int:
        year = period.first or period.last
        found = [i for i, report in enumerate(reports) if year in (None, year_of(report))]
        if not found:
            raise NotFoundError(f"No annual report of {name} for {period} is loaded (loaded: {loaded}). Ingest it.")
        return found[0] + (period.back or 0)

    positions = sorted(map(position, periods))
    if len(periods) == 1:
        since = periods[0].last is None and positions[0] > 0
        positions = [0, positions[0]] if since else [positions[0], positions[0] + 1]
    newer, older = positions or (0, 1)
    if older >= len(reports):
        raise NotFoundError(f"Comparing needs two annual reports of {name} (loaded: {loaded}). Ingest an earlier one.")
    if older == newer:
        raise InputError("The two periods are the same. Name two different fiscal years.")
    return reports[older], reports[newer]


def _stated(catalogue: Catalogue, filing: Filing, company: str) -> Stated:
    types = [str(claim_type) for claim_type in (*_COMPARED, Rel.FACES)]
    found: Stated = {}
    query = document_query(filing["id"], types)
    for row in catalogue.store.read(query.text, **query.parameters)[0]["rows"]:
        leg = leg_of(catalogue, row, row["claim"]["current"])
        if company in (leg.subject.id, leg.object.id) and (not leg.ended or leg.type == Rel.ACQUIRED):
            party = other_end(leg, company).id
            role = "acquisition" if leg.type == Rel.ACQUIRED and leg.object.id == party else role_in(leg, party)
            found.setdefault((role, party), leg)
    return found


def _relationships(before: Stated, after: Stated, company: str) -> list[Finding]:
    findings = []
    for role, party in (key for key in {**after, **before} if key[0] != "risk"):
        old, new = before.get((role, party)), after.get((role, party))
        legs = [leg for leg in (old, new) if leg]
        finding = Finding(party=other_end(legs[-1], company), relationship=role, legs=legs)
        if finding.party.unnamed:
            finding.group = UNNAMED
        elif not (old and new):
            finding.group = NEW if new else GONE
        elif (change := _change(old, new)) and not (_unsaid(old, new, after) or _unsaid(new, old, before)):
            finding.group, finding.values["change"] = CHANGED, change
        if finding.group:
            findings.append(finding)
    return findings


def _change(old: Leg, new: Leg) -> str | None:
    was, now = old.details, new.details
    if was.get("share") != now.get("share"):
        return " → ".join(f"{d['share']:g}%" if d.get("share") else "no share given" for d in (was, now))
    for key in ("status", "title"):
        a, b = (str(details.get(key, "")).replace("_", " ") for details in (was, now))
        if a and b and fuzz.token_sort_ratio(a.lower(), b.lower()) < 90:
            return f"{a} → {b}"
    return None


def _unsaid(titled: Leg, plain: Leg, report: Stated) -> bool:
    """Reports often leave a board office out. A plain "Director" lacks it only if the report gives it to another."""
    if plain.type != Rel.DIRECTOR_OF or str(plain.details.get("title", "")).casefold() != "director":
        return False
    titles = [str(leg.details.get("title", "")) for leg in report.values()]
    offices = [office for office in BOARD_OFFICES if holding(office, [str(titled.details.get("title", ""))])]
    return not any(holding(office, titles) for office in offices)


def _risks(before: Stated, after: Stated) -> list[Finding]:
    """Risk factors are paired by their wording, the most alike first."""
    old, new = ([leg for (role, _), leg in stated.items() if role == "risk"] for stated in (before, after))
    scores = process.cdist(*([leg.citation.quote for leg in legs] for legs in (new, old)), scorer=fuzz.token_sort_ratio)
    alike = sorted((-scores[n, o], n, o) for n in range(len(new)) for o in range(len(old)))
    pairs: dict[int, int] = {}
    for score, n, o in alike:
        if -score >= _SAME_RISK and n not in pairs and o not in pairs.values():
            pairs[n] = o
    changes = [(NEW_RISK, [leg]) for n, leg in enumerate(new) if n not in pairs]
    changes += [(CHANGED_RISK, [old[o], new[n]]) for n, o in sorted(pairs.items()) if scores[n, o] < _SAME_WORDING]
    changes += [(GONE_RISK, [leg]) for o, leg in enumerate(old) if o not in pairs.values()]
    return [Finding(party=legs[-1].object, relationship="risk", legs=legs, group=group) for group, legs in changes]

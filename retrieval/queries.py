"""Plans compiled to parameterised Cypher: a query for each hop, and one for the whole plan that a user can run."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from filingraph.kg.model import Rel
from filingraph.retrieval.plan import Combined, Everyone, Hop, Named, Parties, Plan, Step, anchors
from filingraph.retrieval.relations import DEALS, MEANINGS

Pairs = Collection[tuple[str, str]]
MAX_STATEMENTS = 5000  # for one hop
_YEAR = "coalesce(c.fiscal_year, toInteger(left(c.dated, 4)))"
_PLACE = "toInteger(last(split(c.passage, '#')))"
_ENTITY = "{.id, .name, .kind, .unnamed, .tickers, .filer}"
# A claim `c` as `leg_of` wants it. Each end is one expansion from the claim: look-ups by id can be planned as scans on
# a graph that has just been loaded, and pattern comprehensions take five times as long.
_ENDS = "OPTIONAL MATCH (c)-[:STATED_IN]->(p) OPTIONAL MATCH (c)-[:SUBJECT]->(s) OPTIONAL MATCH (c)-[:OBJECT]->(o)"
_STATEMENT = (
    f"claim: properties(c), passage: p {{.id, .section, .item, .page}}, subject: s {_ENTITY}, object: o {_ENTITY}"
)


@dataclass
class Query:
    """Text that holds nothing from a question, and the values that go with it."""

    text: str = ""
    parameters: dict[str, Any] = field(default_factory=dict)

    def bind(self, value: object) -> str:
        name = f"p{len(self.parameters)}"
        self.parameters[name] = value
        return f"${name}"

    def runnable(self) -> str:
        """With each parameter written in as a literal."""
        return re.sub(r"\$(p\d+)", lambda found: _literal(self.parameters[found[1]]), self.text)


def _literal(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, str):
        return "'" + re.sub(r"['\\]", r"\\\g<0>", value).replace("\n", r"\n") + "'"
    return repr(value)


def _conditions(query: Query, step: Step, as_of: date | None, start: str, reached: str) -> list[str]:
    """What a claim `c` must meet to bear on the step at all, whether or not it still stands."""
    found = []
    if as_of:
        found.append(f"c.filed <= {query.bind(as_of.isoformat())}")
    if step.named_by:
        found.append(f"c.filer = c.{start if step.named_by == 'start' else reached}")
    if step.form:
        found.append(f"(c.form = {(form := query.bind(step.form))} OR c.form = {form} + '/A')")
    if step.min_share is not None:
        found.append(f"c.share {'>' if step.strict else '>='} {query.bind(step.min_share)}")
    if step.max_share is not None:
        found.append(f"c.share {'<' if step.strict else '<='} {query.bind(step.max_share)}")
    if step.jurisdiction:
        found.append(f"toLower(c.jurisdiction) CONTAINS {query.bind(step.jurisdiction.lower())}")
    if (period := step.period) and (period.first or period.last):
        years = f"{query.bind(period.first or 1900)}, {query.bind(period.last or 2100)}"
        within = f"{_YEAR} IN range({years})"
        if step.relation in DEALS:  # a report also tells of earlier deals, so a year in the sentence decides
            dateless = f"NOT c.quote =~ {query.bind('(?s).*(19|20)[0-9][0-9].*')}"
            within = f"(any(year IN range({years}) WHERE c.quote CONTAINS toString(year)) OR {within} AND {dateless})"
        found.append(within)
    if period and period.quarter:
        quarter = query.bind(period.quarter)
        found.append(f"EXISTS {{ MATCH (f:Filing {{id: c.doc}}) WHERE f.fiscal_quarter = {quarter} }}")
    return found


def _standing(query: Query, step: Step, as_of: date | None) -> str:
    """Whether a claim `c` belongs to the answer, rather than to the older facts."""
    day = query.bind(as_of.isoformat()) if as_of else None
    stands = f"NOT c.ended AND coalesce(c.superseded > {day}, true)" if day else "c.current"
    if step.period or step.former:
        stands = "NOT c.ended"
    meaning = MEANINGS[step.relation]
    if Rel.ACQUIRED not in meaning.forward + meaning.backward:
        return stands
    # A deal is an event: it stays however old it is, with the status that was last reported.
    later = "k.pair = c.pair AND k.type = c.type" + (f" AND k.filed <= {day}" if day else "")
    closed = f"EXISTS {{ MATCH (k:Claim) WHERE {later} AND k.status = 'closed' }}"
    off = f"EXISTS {{ MATCH (k:Claim) WHERE {later} AND k.ended AND coalesce(k.dated >= c.dated, true) }}"
    deal = {
        None: f"NOT c.ended AND NOT {off}",
        "agreed": f"c.status = 'agreed' AND NOT {off} AND NOT {closed}",
        "closed": f"c.status = 'closed' AND NOT {off}",
        "called_off": "c.ended",
    }[step.deal]
    return deal if step.relation in DEALS else f"CASE c.type WHEN 'ACQUIRED' THEN {deal} ELSE {stands} END"


def _matches(query: Query, step: Step, as_of: date | None, ids: str | None, among: str | None = None) -> list[str]:
    """A clause for each direction that gives the claims `c` from `ids` (None for anyone), with `start` and `party`."""
    meaning, clauses = MEANINGS[step.relation], []
    for types, start, reached in ((meaning.forward, "subject", "object"), (meaning.backward, "object", "subject")):
        if types:
            where = [f"c.{start} IN {ids}"] if ids else []
            where += [f"c.type IN {query.bind([str(t) for t in types])}"]
            where += [f"c.{reached} IN {among}"] if among else []
            where += _conditions(query, step, as_of, start, reached)
            match = f"MATCH (c:Claim) USING INDEX c:Claim({start}, type)" if ids else "MATCH (c:Claim)"
            clauses.append(f"{match} WHERE {' AND '.join(where)} RETURN c, c.{start} AS start, c.{reached} AS party")
    return clauses


def hop_query(step: Step, ids: Sequence[str] | None, as_of: date | None, among: Sequence[str] | None = None) -> Query:
    """The best statement of each pair: standing before old, then with a share or a closing, then the newest.

    It reads claims by their indexed ends and keeps one a pair, so a hub costs its own claims and no more. They come
    as one list, which the driver decodes far sooner than a record each. `among` are the only parties that are wanted.
    """
    query = Query()
    starts, wanted = (None if parties is None else query.bind(list(parties)) for parties in (ids, among))
    matches = "\n  UNION ALL ".join(_matches(query, step, as_of, starts, wanted))
    titles = ", c.title AS title" if step.title else ""
    query.text = f"""CALL () {{ {matches} }}
WITH c, start, party, coalesce({_standing(query, step, as_of)}, false) AS stands WHERE start <> party
ORDER BY stands DESC, stands AND c.share IS NOT NULL DESC, stands AND coalesce(c.status = 'closed', false) DESC,
  c.filer = start DESC, coalesce(c.dated, '') DESC, c.ended DESC, c.title IS NULL,
  {_PLACE}, c.id
WITH start, party, c.type AS type, c.subject = start AS outward{titles}, collect(c) AS claims, max(stands) AS stands,
  collect(DISTINCT CASE WHEN stands THEN c.filer END) AS filers,
  collect(CASE WHEN c.share IS NOT NULL THEN [coalesce(c.share_year, c.fiscal_year), c.share, c.form] END) AS shares
WITH start, party, claims[0] AS c, stands, filers, shares ORDER BY stands DESC, start, party LIMIT {MAX_STATEMENTS}
{_ENDS}
RETURN collect({{start: start, party: party, stands: stands, filers: filers, shares: shares, {_STATEMENT}}}) AS rows"""
    return query


def document_query(doc: str, types: Sequence[str]) -> Query:
    """What one document states, in its order, with the statements that give a share first."""
    query = Query()
    query.text = f"""MATCH (c:Claim) USING INDEX c:Claim(doc) WHERE c.doc = {query.bind(doc)}
  AND c.type IN {query.bind(list(types))}
{_ENDS}
WITH c, p, s, o ORDER BY c.share IS NULL, {_PLACE}, c.id
RETURN collect({{{_STATEMENT}}}) AS rows"""
    return query


def claims_query(ids: Sequence[str]) -> Query:
    """The statements behind an answer that no single plan gives, such as a profile or a path."""
    query = Query()
    query.text = f"""MATCH (c:Claim) WHERE c.id IN {query.bind(list(dict.fromkeys(ids)))}
MATCH (s)<-[:SUBJECT]-(c)-[:OBJECT]->(o)
RETURN s.name AS subject, c.type AS type, o.name AS object, c.quote AS quote, c.doc AS document
ORDER BY type, subject, object"""
    return query


class _Whole:
    """Each part of a plan becomes a variable that holds the ids of its parties."""

    def __init__(self, as_of: date | None, titles: Mapping[Hop, Sequence[str]], namesakes: Pairs) -> None:
        self.namesakes = sorted(map(list, namesakes))
        self.query, self.as_of, self.titles = Query(), as_of, titles
        self.lines: list[str] = []
        self.statements: list[str] = []

    def ids(self, parties: Parties) -> str | None:
        match parties:
            case Named():
                return self.query.bind([parties.id])
            case Everyone():
                return None
            case Hop():
                return self._hop(parties, parties.step)
            case Combined():
                first, *rest = (self.ids(part) or "[]" for part in parties.parts)
                if parties.op == "any":
                    return f"({' + '.join([first, *rest])})"
                rest = [self._with_namesakes(other) for other in rest]
                test = "{}" if parties.op == "all" else "NOT {}"
                return f"[id IN {first} WHERE {' AND '.join(test.format(f'id IN {other}') for other in rest)}]"

    def _with_namesakes(self, ids: str) -> str:
        if not self.namesakes:
            return ids
        return f"({ids} + [pair IN {self.query.bind(self.namesakes)} WHERE pair[0] IN {ids} | pair[1]])"

    def _hop(self, hop: Hop, step: Step) -> str:
        query, start = self.query, self.ids(hop.start)
        start = start and self._with_namesakes(start)
        matches = "\n    UNION ALL ".join(_matches(query, step, self.as_of, start))
        where = ["start <> party"]
        if hop.others:
            where.append(f"NOT party IN {query.bind([anchor.id for anchor in anchors(hop.start)])}")
        if step.title:
            where.append(f"c.title IN {query.bind(list(self.titles.get(hop, ())))}")
        if step.former:
            now = _standing(query, step.model_copy(update={"former": False}), self.as_of)
            having = f"none(c IN claims WHERE coalesce({now}, false))"
        else:
            where.append(f"({_standing(query, step, self.as_of)})")
            having = f"links >= {query.bind(hop.at_least)}"
        name = f"{step.relation}{len(self.lines) + 1}"
        self.statements.append(f"{name}_stated")
        self.lines.append(f"""CALL (*) {{
  CALL (*) {{ {matches} }}
  WITH c, start, party WHERE {" AND ".join(where)}
  ORDER BY c.dated DESC
  WITH party, collect(c) AS claims, count(DISTINCT start) AS links WHERE {having}
  RETURN collect(party) AS {name}, collect({{party: party, claim: claims[0]}}) AS {name}_stated
}}""")
        return name


def plan_query(
    plan: Plan, titles: Mapping[Hop, Sequence[str]], namesakes: Pairs, only: Sequence[str] | None = None
) -> Query:
    """One query for a bound plan's current answer. `titles` has the titles that each hop's office turned out to mean,
    `namesakes` the records that were taken for one person, and `only` the parties that a ranking kept."""
    assert plan.parties
    whole = _Whole(plan.as_of, titles, namesakes)
    answer = whole.ids(plan.parties)
    kept = f" AND e.id IN {whole.query.bind(list(only))}" if only is not None else ""
    whole.query.text = "\n".join(whole.lines) + (
        f"\nMATCH (e:Entity) WHERE e.id IN {answer}{kept}\n"
        f"WITH e, [stated IN {' + '.join(whole.statements)} WHERE stated.party = e.id | stated.claim] AS claims\n"
        "RETURN e.id AS id, e.name AS name, [c IN claims | c.quote] AS quotes, [c IN claims | c.doc] AS documents\n"
        "ORDER BY name"
    )
    return whole.query

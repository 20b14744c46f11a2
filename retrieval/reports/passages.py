"""A question about a filing's text, answered with the sentences that bear on it."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING

from filingraph.cypher import statement
from filingraph.retrieval.plan import MAX_QUESTION
from filingraph.retrieval.reports import cues, subject
from filingraph.retrieval.reports.draft import Draft, Evidence, Page, Statement, listed
from filingraph.retrieval.reports.text import content, repeats, sentences, short_name
from filingraph.retrieval.results import Answer, Citation, Entity, Understanding
from filingraph.retrieval.search.query import read_query
from filingraph.retrieval.search.types import Hit, Scope

if TYPE_CHECKING:
    from filingraph.retrieval.search import Searcher

SEARCHED = 10
MOST_SHOWN = 4
MOST_SENTENCES = 3
HEADER_ROWS = 4
_HEADER = re.compile(r"\b(?:(?:19|20)\d\d|FY ?\d\d|FQ\d|ended|in (?:millions|thousands|billions))\b", re.IGNORECASE)


def answer_from_passages(searcher: "Searcher", asked: Understanding) -> Draft:
    retriever = searcher.retriever
    filers = [company for company in asked.companies if company.filer]
    # After a known name, an unknown name may be a law or a product. It must then stand in what is quoted.
    if asked.unknown and not asked.mentions[0].entities:
        return Draft.of(subject.not_loaded(retriever, asked, [mention.text for mention in asked.unknown]))
    if any(m.entities for m in asked.mentions) and not asked.entities:
        return Draft.of(subject.ambiguous(retriever, asked, asked.mentions[0]))
    found = excerpts(searcher, asked)
    others = [company.name for company in asked.companies if not company.filer]
    if not found:
        if absent := [mention.text for mention in asked.unknown if mention.listed] or ([] if filers else others):
            return Draft.of(subject.not_loaded(retriever, asked, absent))
        why = "No passage that was searched speaks of this. The search command shows the nearest ones."
        return Draft.of(subject.refusal(retriever, asked, "none_named" if asked.entities else "not_understood", why))
    whose = (
        f"the filings of {listed([short_name(company.name) for company in filers])}" if filers else "all loaded filings"
    )
    return quoted(searcher, asked, f"A question about the text of {whose}. These passages bear on it most.", found)


def quoted(searcher: "Searcher", asked: Understanding, reading: str, found: Sequence[Evidence]) -> Draft:
    page = Page()
    page.notice(reading, "Read as:")
    for note in asked.notes:
        page.notice(note)
    page.lead([])
    page.bullets([_statement(item) for item in found])
    coverage = searcher.retriever.coverage(asked.companies, asked.as_of)
    page.notice(coverage.text, "Coverage:")
    answer = Answer(question=asked.question, status="answered", reading=reading, anchors=asked.entities)
    return page.draft(answer.model_copy(update={"coverage": coverage}))


def _statement(item: Evidence) -> Statement:
    source = item.citation
    where = " ".join(filter(None, (short_name(source.filer_name or ""), source.document))) + (
        f", {item.about}" if item.about else ""
    )
    columns = f" (under “{source.lead_in}”)" if source.lead_in else ""
    return Statement(text=item.quoted + columns, evidence=[item], lead=f"{where}:")


def excerpts(searcher: "Searcher", asked: Understanding) -> list[Evidence]:
    """From each of the best passages, the sentences or rows that hold enough of the question's words."""
    topic = asked.question
    for mention in asked.mentions:
        if any(entity.filer for entity in mention.entities) and mention is asked.mentions[0]:
            topic = topic.replace(mention.text, " ")
    query = read_query(topic)
    own, added = content(" ".join(query.words)), content(" ".join(query.added))
    # Another party must be named in the excerpt, under any of its names.
    parties = [
        [content(name) for name in (m.text, *(e.name for e in m.entities))]
        for m in asked.mentions
        if not any(entity.filer or entity.kind not in ("Company", "Person") for entity in m.entities)
    ]
    found: list[tuple[int, Hit, Evidence]] = []
    for hit in searcher.search(asked.question, SEARCHED, as_of=asked.as_of):
        # A statement of equity repeats its rows for each period, with no column that says which.
        if hit.statement == "equity" and hit.statement not in query.statements:
            continue
        if not (item := _excerpt(searcher, hit, own, added)):
            continue
        held = content(f"{item.citation.quote} {hit.heading or ''} {hit.speaker or ''}")
        enough = 2 * len(own & held) >= len(own) or (added and 2 * len(added & held) >= min(len(added), 4))
        enough = enough and bool(asked.entities or own & held)
        named = all(any(name <= held for name in names) for names in parties)
        fresh = not repeats(item.citation.quote, [known.citation.quote for *_, known in found])
        if enough and named and fresh and (own or asked.entities) and not cues.BOILERPLATE(item.citation.quote):
            found.append((len((own | added) & held), hit, item))
    # Another year's filing says the same of another period.
    found = [entry for entry in found if _of_period(entry[2].citation, asked)] or found
    most = max((words for words, *_ in found), default=0)
    found.sort(key=lambda entry: not (query.statements_first and entry[1].statement in query.statements))
    return [item for words, hit, item in found if hit.statement or words >= 0.6 * most][:MOST_SHOWN]


def _of_period(source: Citation, asked: Understanding) -> bool:
    if when := subject.month_in(asked.question):
        return any(day and when.holds(date.fromisoformat(day)) for day in (source.filed, source.period))
    return any(subject.in_period(period, source.fiscal_year, source.fiscal_quarter) for period in asked.periods)


def evidence_for(
    searcher: "Searcher", statements: Sequence[str], companies: Sequence[Entity], as_of: date | None
) -> list[Evidence]:
    """Passages that might bear out statements for which a writer cited none."""
    scope = Scope(companies=tuple(company.id for company in companies if company.filer))
    found = []
    for said in statements[:MOST_SHOWN]:
        for company in companies:  # a filer says "we"
            said = re.sub(rf"{re.escape(company.mention or company.name)}(?:['’]s)?", "we", said)
        for hit in searcher.search(said[:MAX_QUESTION], 2, "hybrid", as_of, scope):
            if item := _excerpt(searcher, hit, content(said), set()):
                found.append(item)
    return found


def _excerpt(searcher: "Searcher", hit: Hit, own: set[str], added: set[str]) -> Evidence | None:
    filing = next((filing for filing in searcher.retriever.filings(hit.filer) if filing["id"] == hit.doc), None)
    if not filing or not (text := max(_windows(hit), key=lambda t: _score(t, own, added), default="")):
        return None
    where = (
        f"{hit.statement.replace('_', ' ')} statement" if hit.statement else (hit.heading or "")[:60] * (" | " in text)
    )
    passage = hit.model_dump()
    if hit.statement:  # such a hit is a whole page
        for row in searcher.retriever.store.read(
            statement("agent/reports", "holder"), doc=hit.doc, page=hit.page, text=text
        ):
            passage |= row
    citation = Citation.of(filing, passage, text, _header(hit.text, text))
    return Evidence(citation=citation, about=hit.speaker or where)


def _windows(hit: Hit) -> Iterator[str]:
    """Each table row, and each run of a few sentences of one paragraph."""
    for line in hit.text.replace(" … ", "\n").splitlines():
        if " | " in line:
            yield from [line] * any(map(str.isdigit, line))
        elif len(line.split()) >= 8 and not (line.endswith(":") and len(sentences(line)) == 1):
            parts = sentences(line)
            for start in range(max(1, len(parts) - MOST_SENTENCES + 1)):
                chosen = parts[start : start + MOST_SENTENCES]
                begins = line.index(chosen[0])
                yield line[begins : line.index(chosen[-1], begins) + len(chosen[-1])]


def _score(text: str, own: set[str], added: set[str]) -> float:
    held = content(text)
    brevity = -len(held) / 1000 if " | " in text else 0  # "Revenue" before "Cost of revenue"
    return len(own & held) + 0.5 * len(added & held) + brevity


def _header(passage: str, row: str) -> str | None:
    """A row means nothing without the lines that give its table's periods and scale."""
    if " | " not in row:
        return None
    above = passage[: passage.index(row)].splitlines()
    dated = [line for line in above if len(line) < 160 and _HEADER.search(line) and not line.endswith(":")]
    group = [line for line in above if line.endswith(":")]
    return " / ".join([*dated[-HEADER_ROWS:], *group[-1:]]) or None

"""Results, expectations and guidance as cited tables and sentences."""

from collections.abc import Mapping

from filingraph.retrieval.market.comparison import change
from filingraph.retrieval.market.types import Change, Cite, Line, Results, Value
from filingraph.retrieval.reports.documents import Filing
from filingraph.retrieval.reports.draft import EXPECTED, Amount, Evidence, Page, Statement
from filingraph.retrieval.results import Citation

_LEFT_OUT = frozenset({"gross_profit", "operating_margin", "eps_restated"})
_ALSO_NON_GAAP = frozenset({"gross_margin", "eps_diluted"})
_COMPARED_AHEAD = frozenset({"revenue", "gross_margin", "eps_diluted"})
MOST_SEGMENTS = 10


class Figures:
    """Words one period's results. `filings` are the loaded documents by id, for the citations."""

    def __init__(self, results: Results, filings: Mapping[str, Filing]) -> None:
        self.results = results
        self._filings = filings

    def citation(self, cite: Cite) -> Citation:
        filing = self._filings.get(cite.doc)
        if not filing or filing.get("form") == "CONSENSUS":
            return Citation(source=cite.source, quote=cite.quote, passage=cite.passage or None, doc=cite.doc or None)
        return Citation.of(filing, {"id": cite.passage}, cite.quote)

    def evidence(self, value: Value, *changes: Change | None) -> list[Evidence]:
        """A figure and those that it is compared with."""
        against = {found.of: found.against for found in changes if found}
        others = (self._evidence(other, {}, of if of in EXPECTED else "") for of, other in against.items())
        return [self._evidence(value, against, "guidance" * (value in self.results.outlook)), *others]

    def _evidence(self, value: Value, against: Mapping[str, Value], expected: str) -> Evidence:
        own = Amount(value=0, percent=value.metric.endswith("margin"), period=value.period, expected=bool(expected))
        changes = {of: other.value for of, other in against.items()}
        amounts = [own.model_copy(update={"value": value.value, "against": changes})]
        amounts += [own.model_copy(update={"value": end}) for end in (value.low, value.high) if end is not None]
        about = ", ".join(filter(None, (value.label, expected, value.period, value.currency)))
        return Evidence(citation=self.citation(value.cite), about=about, amounts=amounts)

    def headline(self, metric: str) -> Line | None:
        """A company-wide figure on the basis that analysts follow: the one with a consensus, else non-GAAP."""
        lines = [line for line in self.results.lines if line.actual.metric == metric and not line.actual.segment]
        return max(lines, key=lambda line: (bool(line.consensus), line.actual.basis == "non_gaap"), default=None)

    def sentence(self, line: Line, *, expectations: bool) -> Statement:
        """'Revenue was $5 million, up 4.0% on the year. That is 2.0% above the consensus of $4.9 million.'"""
        parts = [f"{line.actual.label} was {line.actual.text}"]
        used = [line.prior_year, line.prior_quarter]
        if moves := [_since(c, when) for c, when in zip(used, ("year", "quarter"), strict=True) if c]:
            parts.append(" and ".join(moves))
        against = []
        for found, name in ((line.consensus, "the consensus of"), (line.guidance, "the guidance midpoint of")):
            if found and expectations:
                against.append(f"{stood(found)} {name} {midpoint(found.against)}")
                used.append(found)
        text = ", ".join(parts) + "." + f" That is {' and '.join(against)}." * bool(against)
        return Statement(text=text, evidence=self.evidence(line.actual, *used))

    def guided(self, metric: str) -> tuple[Value, Change | None] | None:
        """New guidance for a figure, and how it stands against the quarter just reported."""
        found = [value for value in self.results.outlook if value.metric == metric and not value.segment]
        if not found:
            return None
        value = max(found, key=lambda value: (value.period == found[0].period, value.basis == "non_gaap"))
        return value, self._ahead(value)

    def outlook_sentence(self) -> Statement | None:
        found = [pair for metric in ("revenue", "gross_margin") if (pair := self.guided(metric))]
        found = [pair for pair in found if pair[0].period == found[0][0].period]
        if not found:
            return None
        parts = [
            f"{label(value)} of {midpoint(value)}" + (f" ({moved(ahead)} on this quarter)" if ahead else "")
            for value, ahead in found
        ]
        evidence = [item for pair in found for item in self.evidence(*pair)]
        return Statement(text=f"Guidance for {found[0][0].period} is {' and '.join(parts)}.", evidence=evidence)

    def add_results(self, page: Page) -> None:
        lines = [line for line in self.results.lines if line.actual.metric not in _LEFT_OUT]
        lines = [line for line in lines if line.actual.basis == "gaap" or line.actual.metric in _ALSO_NON_GAAP]
        self._changes(page, "Figure", [line for line in lines if not line.actual.segment])
        if segments := [line for line in lines if line.actual.segment and line.actual.metric == "revenue"]:
            page.heading("Revenue by segment and market", 3)
            self._changes(page, "As reported", segments[:MOST_SEGMENTS])

    def add_expectations(self, page: Page) -> None:
        rows = []
        for line in self.results.lines:
            adjusted = self.results.line(line.actual.metric, "non_gaap", line.actual.segment)
            if line.consensus or (line.guidance and not (adjusted and adjusted.guidance and adjusted != line)):
                cells = [line.actual.label, line.actual.text]
                for found in (line.consensus, line.guidance):
                    cells += [found.against.text, _against(found)] if found else ["", ""]
                rows.append((cells, self.evidence(line.actual, line.consensus, line.guidance)))
        if rows:
            page.heading("Against expectations", 3)
            page.table(
                ["Figure", "Reported", "Consensus", "Surprise", "Earlier guidance", "Against its midpoint"], rows
            )

    def add_outlook(self, page: Page) -> None:
        rows = []
        for value in self.results.outlook:
            ahead = self._ahead(value)
            cells = [value.label, value.period, value.text, ahead.text if ahead else ""]
            rows.append((cells, self.evidence(value, ahead)))
        if rows:
            page.heading("Outlook", 3)
            page.table(["Figure", "Period", "Guidance", "Midpoint against this quarter"], rows)

    def _changes(self, page: Page, title: str, lines: list[Line]) -> None:
        rows = []
        for line in lines:
            cells = [line.actual.segment or line.actual.label, line.actual.text]
            for found in (line.prior_quarter, line.prior_year):
                cells += [found.against.text, "n/m" if found.amount is None else found.text] if found else ["", ""]
            rows.append((cells, self.evidence(line.actual, line.prior_quarter, line.prior_year)))
        if lines:
            page.table(
                [title, lines[0].actual.period.replace("fiscal ", "FY"), "Prior quarter", "Q/Q", "Prior year", "Y/Y"],
                rows,
            )

    def _ahead(self, value: Value) -> Change | None:
        line = self.results.line(value.metric, value.basis, value.segment)
        quarters = self.results.span == "quarter" and not value.period.startswith(("fiscal", "year", "the next year"))
        return (
            change(value, line.actual, "prior_quarter")
            if line and quarters and value.metric in _COMPARED_AHEAD
            else None
        )


def label(value: Value) -> str:
    """A figure's name in the middle of a sentence."""
    return value.label.replace("Revenue", "revenue").replace("Non-GAAP", "non-GAAP")


def midpoint(value: Value) -> str:
    return value.model_copy(update={"low": None, "high": None}).text


def size(found: Change) -> str:
    return found.text.lstrip("+-")


def moved(found: Change) -> str:
    if found.amount is None:
        return f"against {midpoint(found.against)}"
    return "flat" if not round(found.amount, 1) else f"{'up' if found.amount > 0 else 'down'} {size(found)}"


def _since(found: Change, when: str) -> str:
    return f"{moved(found)} a {when} earlier" if found.amount is None else f"{moved(found)} on the {when}"


def stood(found: Change) -> str:
    if found.verdict == "in line" or found.amount is None or not round(found.amount, 1):
        return found.verdict if found.verdict in ("above", "below") and found.amount is None else "in line with"
    return f"{size(found)} {'above' if found.amount > 0 else 'below'}"


def _against(found: Change) -> str:
    return f"{found.text}, within the range" if found.verdict == "within" and found.amount is not None else found.text

"""What each form's Items and customary titles are about."""

import re
from typing import NamedTuple

from filingraph.kg.model import ANNUAL_FORMS, Section


class Title(NamedTuple):
    section: Section
    pattern: re.Pattern[str]
    example: str


def _title(section: Section, pattern: str, example: str) -> Title:
    return Title(section, re.compile(pattern.replace(" ", ""), re.IGNORECASE), example)


# Each pattern matches a whole heading, with spaces ignored: PDFs have "SIGNATURE S".
# Item numbers have moved over the years, so an Item's title outranks its number.
TITLES = (
    _title(Section.BUSINESS, r"(?:our |description of (?:the )?)?business(?: overview| summary)?", "Our Business"),
    _title(Section.RISK_FACTORS, r"risk factors(?: and other key information)?", "Risk Factors"),
    _title(Section.RISK_FACTORS, r"\w{0,20}factors that (?:may|could) affect .{0,70}", "Factors That May Affect Us"),
    _title(Section.PROPERTIES, r"(?:description of )?propert(?:ies|y)", "Properties"),
    _title(Section.LEGAL, r"legal proceedings", "Legal Proceedings"),
    _title(
        Section.MARKET, r"market for (?:the |our )?(?:registrant|company|common).{0,130}", "Market for Our Common Stock"
    ),
    _title(Section.MDA, r"management.?s discussion (?:and|&) analysis.{0,80}", "Management's Discussion and Analysis"),
    _title(Section.MDA, r"financial review|management discussion", "Financial Review"),
    _title(
        Section.MARKET_RISK,
        r"qua\w{8,9} and qua\w{8,9} disclosures? .{0,8}market risks?",
        "Quantitative and Qualitative Disclosures About Market Risk",
    ),
    _title(
        Section.FINANCIALS,
        r"(?:index to )?(?:audited |condensed |consolidated ){0,3}financial statements(?: and"
        r" suppl.{0,30}| and notes)?",
        "Financial Statements and Supplementary Data",
    ),
    _title(
        Section.FINANCIALS,
        r"notes to (?:the )?(?:unaudited |condensed |consolidated ){0,3}financial statements",
        "Notes to Consolidated Financial Statements",
    ),
    _title(
        Section.FINANCIALS,
        r"reports? of (?:.{0,30} )?independent (?:registered public accounting firm|auditors|(?:public"
        r" )?accountants)",
        "Report of Independent Auditors",
    ),
    _title(
        Section.FINANCIALS,
        r"(?:condensed |consolidated ){1,2}(?:balance sheets?|statements? of (?:income|operations"
        r"|earnings))",
        "Consolidated Balance Sheets",
    ),
    _title(Section.CONTROLS, r"(?:disclosure )?controls and procedures", "Controls and Procedures"),
    _title(
        Section.MANAGEMENT,
        r"directors(?:,| and) executive officers.{0,60}",
        "Directors, Executive Officers and Corporate Governance",
    ),
    _title(
        Section.MANAGEMENT,
        r"(?:information (?:about|regarding|concerning) )?(?:our |the )?executive officers(?: of .{3,40}|"
        r" and .{3,50})?",
        "Information About Our Executive Officers",
    ),
    _title(
        Section.COMPENSATION,
        r"executive compensation(?: tables)?|compensation discussion (?:and|&) analysis",
        "Executive Compensation",
    ),
    _title(
        Section.OWNERSHIP,
        r"(?:security|(?:common )?stock|share|beneficial) ownership(?: of .{0,110}| information)?",
        "Security Ownership of Management",
    ),
    _title(
        Section.RELATED_PARTIES,
        r"certain relationships and .{0,80}|related.?(?:party|person) transactions",
        "Related Person Transactions",
    ),
    _title(
        Section.EXHIBITS,
        r"exhibits(?:(?:,| and) financial statement.{0,50})?|exhibit index|index (?:to|of) exhibits",
        "Exhibit Index",
    ),
    _title(Section.SIGNATURES, r"signatures?", "SIGNATURES"),
)

_PROPOSAL = r"(?:(?:proposal|item).{0,12})?"
PROXY_TITLES = (
    _title(Section.MANAGEMENT, _PROPOSAL + r"election of \w{0,20}directors", "Proposal 1: Election of Directors"),
    _title(
        Section.MANAGEMENT,
        r"(?:information about |meet )?(?:our |the )?(?:director nominees|nominees(?: for .{0,30})?"
        r"|governance|corporate governance(?: .{0,25})?|board of directors(?: and .{0,25})?|directors(?:"
        r" and executive officers)?)",
        "Director Nominees",
    ),
    _title(
        Section.COMPENSATION,
        r"(?:non-employee )?director compensation|compensation of directors",
        "Director Compensation",
    ),
    _title(
        Section.OTHER,
        _PROPOSAL + r"ratif(?:ication of|y) .{0,120}|report of the audit .{0,20}committee|audit .{0,20}committee"
        r" report",
        "Ratification of Auditors",
    ),
    _title(
        Section.COMPENSATION,
        _PROPOSAL + r"advisory (?:vote|approval) .{0,60}compensation.{0,40}",
        "Advisory Vote on Executive Compensation",
    ),
    _title(
        Section.OTHER,
        r"(?:share|stock)holder proposals?|audit matters|proxy (?:statement )?summary|other (?:matters"
        r"|information)|questions and answers.{0,60}",
        "Other Matters",
    ),
)

# Headings with which an Item resumes after the officers or the risk factors that interrupt it.
RESUMES = {
    Section.MANAGEMENT: re.compile(
        r"(?:available|additional|corporate|company|general|other) information|where you can find"
        r"|employees|human capital"
        r"|competition|customers|(?:our )?web ?site|intellectual property|government|seasonality",
        re.IGNORECASE,
    ),
    Section.RISK_FACTORS: re.compile(r"liquidity and capital resources|results of operations", re.IGNORECASE),
}

_S = Section
_ANNUAL = {
    "1": _S.BUSINESS, "1A": _S.RISK_FACTORS, "2": _S.PROPERTIES, "3": _S.LEGAL, "5": _S.MARKET, "7": _S.MDA,
    "7A": _S.MARKET_RISK, "8": _S.FINANCIALS, "9A": _S.CONTROLS, "10": _S.MANAGEMENT, "11": _S.COMPENSATION,
    "12": _S.OWNERSHIP, "13": _S.RELATED_PARTIES, "15": _S.EXHIBITS,
}  # fmt: skip
_FOREIGN = {
    "4": _S.BUSINESS, "5": _S.MDA, "6": _S.MANAGEMENT, "7": _S.OWNERSHIP, "9": _S.MARKET, "11": _S.MARKET_RISK,
    "15": _S.CONTROLS, "17": _S.FINANCIALS, "18": _S.FINANCIALS, "19": _S.EXHIBITS,
}  # fmt: skip
_QUARTERLY = {"1A": _S.RISK_FACTORS, "6": _S.EXHIBITS}  # the other numbers occur in both Parts
_CURRENT = {
    "1.01": _S.AGREEMENT, "1.02": _S.AGREEMENT, "2.01": _S.ACQUISITION, "2.02": _S.RESULTS, "5.02": _S.MANAGEMENT,
    "9.01": _S.EXHIBITS, "2": _S.ACQUISITION, "7": _S.EXHIBITS,
}  # fmt: skip


def items_of(form: str) -> dict[str, Section] | None:
    """The sections of a form's Items by their numbers; None for a form that has no Items."""
    if form == "20-F":
        return _FOREIGN
    if form in ANNUAL_FORMS:
        return _ANNUAL
    return _QUARTERLY if form.startswith("10-Q") else _CURRENT if form.startswith("8-K") else None


def section_titled(text: str, titles: tuple[Title, ...] = TITLES) -> Section | None:
    text = re.sub(r"\([^()]*\)", "", text[:200]).replace(" ", "").strip(".:")
    return next((title.section for title in titles if title.pattern.fullmatch(text)), None)

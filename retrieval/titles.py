"""Offices: what analysts call them, and which titles in filings hold them."""

import re
from collections.abc import Iterable

# Each office: the pattern of titles that hold it, then what else a question may call it.
OFFICES = {
    "CEO": (
        "chief executive( officer)?|ceo|principal executive officer",
        "chief executive officer, chief executive, chief exec, principal executive officer",
    ),
    "CFO": (
        "chief financial( and \\w+)? officer|chief finance officer|cfo|principal financial( and \\w+)? officer",
        "chief financial officer, chief finance officer, finance chief, financial chief, finance head, finance boss, "
        "finance director, finance lead, head of finance, principal financial officer, top finance executive, "
        "top finance exec, top finance person, finance guy, numbers guy, money man, money person, money guy, "
        "run finance, head finance, lead finance, head up finance, run the finances, handle the finances, "
        "in charge of finance, in charge of the finances, hold the purse strings, oversee finance, "
        "top finance job|role|post, money chief|boss, "
        "top finance officer, finance officer, top financial officer, top financial executive",
    ),
    "COO": (
        "chief operat(ing|ions) officer|coo",
        "chief operating officer, chief operations officer, operations chief, operating chief, head of operations, "
        "ops chief, run operations",
    ),
    "CTO": (
        "chief techn(ology|ical) officer|cto",
        "chief technology officer, chief technical officer, technology chief, chief technologist, tech chief, "
        "head of technology",
    ),
    "CIO": ("chief information officer|cio", "chief information officer"),
    "CMO": ("chief marketing officer|cmo", "chief marketing officer, marketing chief, head of marketing"),
    "general counsel": (
        "general counsel|chief legal officer",
        "gc, clo, chief legal officer, legal chief, top lawyer, chief counsel, head of legal, run legal",
    ),
    "chief accounting officer": (
        "(chief|principal)( financial and)? accounting officer|controller",
        "cao, principal accounting officer, accounting chief, controller, comptroller",
    ),
    "head of human resources": (
        "human resources|chief people",
        "chro, hr chief, head of hr, chief people officer, chief human resources officer, run hr",
    ),
    "head of sales": ("sales|chief (revenue|commercial) officer", "sales chief, sales head, cro, run sales"),
    "chair": (
        "chair(man|woman|person)?(?! of the (?!board))",
        "chairman, chairwoman, chairperson, board chair, chair of the board, chairman of the board, chair the board",
    ),
    "lead director": ("lead (independent )?director", "lead independent director"),
    "president": ("president", ""),
    "vice president": ("vice[- ]president|[es]?vp", "vp, svp, evp, senior vice president, executive vice president"),
    "treasurer": ("treasurer", ""),
    "secretary": ("secretary", "corporate secretary"),
    "founder": ("(co-?)?founder", "co founder, cofounder"),
}
BOARD_OFFICES = frozenset({"chair", "lead director", "founder"})  # may be held with no executive post

_JUNIOR = r"(?<!vice )(?<!vice-)(?<!deputy )(?<!deputy co-)(?<!assistant )(?<!former )"
# What may follow an office of the whole company. Anything else names a division: "Chief Executive Officer - Beauty".
_WHOLE_COMPANY = re.compile(
    r"\W*($|(and|&|president|chair\w*|director|chief|treasurer|secretary|principal|senior|executive|founder|member|"
    r"co-\w+|general counsel|corporate|officer|since|of the (company|board|registrant))\b)",
    re.I,
)


def office_for(part: str) -> str:
    """The office that runs a part of a company. A part that has none is itself looked for in titles."""
    calls = {f"head of {part}", f"run {part}"}
    return next((office for office, (_, names) in OFFICES.items() if not calls.isdisjoint(names.split(", "))), part)


def holding(office: str, titles: Iterable[str]) -> set[str]:
    """Those of one company's titles that hold an office: the company's own, or a division's if there is no other."""
    known = next((p for name, (p, _) in OFFICES.items() if office.casefold() == name.casefold()), None)
    known = known or next((p for p, calls in OFFICES.values() if office.casefold() in calls.split(", ")), None)
    pattern = re.compile(rf"{_JUNIOR}\b(?:{known or re.escape(office)})\b", re.I)
    held = {title: [found.end() for found in pattern.finditer(title)] for title in titles}
    whole = {title for title, ends in held.items() if any(_WHOLE_COMPANY.match(title, end) for end in ends)}
    return (whole if office != "vice president" else None) or {title for title, ends in held.items() if ends}

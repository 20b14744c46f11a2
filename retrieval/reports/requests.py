"""Which report a question asks for: an earnings brief, a summary, or some of a report's figures."""

import re

from filingraph.retrieval.reports.cues import cue
from filingraph.retrieval.reports.text import content
from filingraph.retrieval.results import Understanding

COMPANY = "COMPANY"  # stands for a name in what the cues read

STOCK = cue(
    "(?:stock|shares)(?![- ](?:based|outstanding|repurchas|buyback|split|option|award|issued|of common)), share price, "
    "(?:market|price|investor) (?:reaction|response), (?:the market|investors|wall street)(?= (?:re[as]|take|punish))",
    "Why did the stock fall?",
)
FELL = cue(
    "f[ae]ll(?:en|s|ing)?(?! short), drop(?:ped|s)?, declin(?:e|ed), s[aiu]nk, slid(?:e)?, down, lower, los[et], "
    "(?:sell|sold)[- ]?off, (?:tank|plung|plummet|tumbl|slump|crash|dip|slip|punish|hammer)(?:e|p?ed)?",
    "Why did it drop?",
)
ROSE = cue(
    "r[io]sen?, rall(?:y|ied), up, higher, (?:jump|soar|surg|climb|gain|pop|spik)(?:e|p?ed)?", "Why did it jump?"
)
REACTED = cue(
    "react(?:ed|ion)?, moved?, respon(?:d|ded|se), traded?, take, (?:do|did|perform(?:ed)?|fared?)(?= after| on)",
    "How did the market react?",
)
EARNINGS = cue("earnings, results, quarter(?:ly)?, q[1-4], report(?:ed|ing)?, print, guidance, eps, beat", "After Q2")
EXPECTED = cue(
    "(?:with|to|against|versus|vs|beat|miss|missed|meet|met|exceed|exceeded|top|topped|above|below|short of) "
    "(?:\\w+\\W+){0,3}(?:expectations|estimates|the street), consensus, beat or miss, "
    "(?:compared? (?:with|to)|against|versus|vs\\W?|beat|miss(?:ed)?|meet|exceed(?:ed)?) (?:\\w+\\W+){0,3}guidance, "
    f"(?:better|worse) than (?:\\w+ ){{0,2}}expected, {COMPANY} (?:beat|miss(?:ed)?)(?=\\W*$| (?:in|on|last"
    f"|earnings)), "
    "(?:earnings|eps|revenue) (?:brief|review|surprise|reaction|beat|miss|analysis|post-?mortem), "
    f"(?:analy[sz]e|brief me on|brief on) {COMPANY}\\W\\w? ?(?:\\w+ ){{0,4}}(?:earnings|results|quarter)",
    "Did the results meet analysts' expectations?",
)
MISSED = cue("miss(?:ed)?, f[ae]ll short", "Why did it miss estimates?")
BEAT = cue("beat, exceed(?:ed)?", "Why did it beat estimates?")
SUMMARY = cue("summari[sz]e, summary, recap, overview, highlights, takeaways, tl;?dr", "Summarise the latest report.")
REPORT = cue(
    "reports?, reported, filing, results, earnings, quarter, release, call, transcript, 10-?[kq], 20-?f, q[1-4]",
    "the latest 10-Q",
)
GUIDANCE = "guidance"
SEGMENTS = "segments"
FIGURES = {
    "gross_margin": cue("gross (?:profit )?margins?", "What was the gross margin?"),
    "operating_margin": cue("operating margins?", "What was the operating margin?"),
    "operating_income": cue("operating (?:income|profit|loss)", "What was operating income?"),
    "operating_expenses": cue("operating expenses, opex", "Why did opex rise?"),
    "net_income": cue("net (?:income|earnings|profit|loss)", "What was net income?"),
    "eps_diluted": cue("eps, earnings per share", "What was EPS?"),
    SEGMENTS: cue("(?:(?:revenues?|sales) )?by segment, segment (?:revenues?|sales)", "Revenue by segment"),
    "revenue": cue("revenues?, (?:net )?sales", "What was revenue?"),
    GUIDANCE: cue("guidance, outlook, guided?", "What is the guidance?"),
}

_MOVE = re.compile("|".join(one.pattern.pattern for one in (FELL, ROSE, REACTED)), re.IGNORECASE)
# The company itself moves, and takes no object: "Acme sank on Tuesday", but not "Acme dropped a supplier".
_COMPANY_MOVES = re.compile(
    rf"{COMPANY} (?:(?:go|went|get|got|trade|traded|close|closed) )?(?:{_MOVE.pattern})"
    r"(?=\W*$|,| \d| (?:after|following|on|in|to|despite|when|so|last|post|by|even|sharply)\b)",
    re.IGNORECASE,
)
_HAPPENED = re.compile(rf"\bwhat happened (?:to|with) {COMPANY}(?:\W?s)?(?: stock| shares)? (?:after|on)\b", re.I)
_PARTIES = re.compile(r"\b(?:suppliers?|customers?|competitors?|rivals?|partners?|holdings?|peers?)\b", re.IGNORECASE)
_WHY_OR_WHEN = re.compile(r"\b(?:why|explain|what (?:drove|caused|happened)|20\d\d)\b", re.IGNORECASE)
_SUPPOSED = re.compile(r"\b(?:if|would|could|might)\b", re.IGNORECASE)
_SIZE = re.compile(
    rf"(?:{_MOVE.pattern}) (?:by |about |nearly |over )*(?P<size>\d{{1,2}}(?:\.\d+)?) ?(?:%|percent)", re.I
)
# All that a request for a whole report says, apart from names and dates.
_OF_A_REPORT = content(
    """company summarise summarize summary recap overview highlights takeaways tldr tl dr key main give me show write
    please tell walk just short quick brief briefly page pager points numbers figures headline latest last recent
    recently newest current previous prior report reported filing sec form results earnings financial financials
    perform performance go look like quarter quarterly annual year fiscal fy release press call conference transcript
    k q f first second third fourth ended ending january february march april may june july august september october
    november december jan feb mar apr jun jul aug sep sept oct nov dec"""
)
_OF_A_FIGURE = content(
    """total diluted gaap non adjusted much next upcoming usd millions billions change grow growth rise rose fall fell
    drop decline increase decrease improve drove cause explain up down make made earn"""
)


def _without_names(asked: Understanding) -> str:
    text = asked.question
    for mention in sorted(asked.mentions, key=lambda mention: -mention.start):
        if not mention.entities or any(entity.kind == "Company" for entity in mention.entities):
            text = f"{text[: mention.start]}{COMPANY}{text[mention.end :]}"
    return text


def _move_in(text: str) -> re.Match[str] | None:
    """The words that say how the stock moved, as against a figure: not "why did revenue fall"."""
    if found := _COMPANY_MOVES.search(text):
        return found
    if stock := STOCK.pattern.search(text):
        after = (found for found in _MOVE.finditer(text, stock.start()) if found.start() - stock.end() < 25)
        before = (found for found in _MOVE.finditer(text, 0, stock.start()) if stock.start() - found.end() < 25)
        return next(after, None) or next(before, None)
    return re.search(r"\bsell-?off\b", text, re.IGNORECASE)


def wants_brief(asked: Understanding) -> bool:
    """Whether a question is about a price move, or about results against what was expected."""
    text = _without_names(asked)
    move = _move_in(text) or _HAPPENED.search(text)
    if move and (_SUPPOSED.search(text[: move.start()]) or not (EARNINGS(text) or _WHY_OR_WHEN.search(text))):
        move = None
    found = move or EXPECTED.pattern.search(text)
    # "Which of Acme's suppliers beat estimates?" is about the suppliers.
    return found is not None and not _PARTIES.search(text[: found.start()])


def assumed_move(asked: Understanding) -> tuple[int, float | None]:
    """The direction that a question takes the stock to have moved in (0 for none), and by how many percent."""
    text = _without_names(asked)
    if not (move := _move_in(text)):
        return 0, None
    clause = text[move.start() : move.end() + 24]
    if re.match(r" or ", text[move.end() :]):  # "did it rise or fall?"
        return 0, None
    size = _SIZE.search(clause)
    return ROSE(move[0]) - FELL(move[0]), float(size["size"]) if size else None


def _other_words(text: str) -> set[str]:
    return {word for word in content(re.sub(r"['’]s\b", "", text)) - _OF_A_REPORT if not any(map(str.isdigit, word))}


def wants_summary(asked: Understanding) -> bool:
    """Whether a question asks for a whole report, and for nothing narrower."""
    text = _without_names(asked)
    whole = REPORT(text) and (SUMMARY(text) or (COMPANY in text and not re.match(r"(?i)who|which|when", text)))
    return (whole or (SUMMARY(text) and not asked.plan)) and not _other_words(text)


def wanted_figures(asked: Understanding) -> list[str]:
    """The keys of `FIGURES` that a question asks for, if it asks for nothing else, of one company and period."""
    text, wanted = _without_names(asked), []
    for name, figure in FIGURES.items():
        text, count = figure.pattern.subn(" ", text)
        wanted += [name] * bool(count)
    one_period = len(asked.periods) <= 1 and all(period.first == period.last for period in asked.periods)
    plain = not _other_words(text) - _OF_A_FIGURE and not re.match(r"(?i)who|which|where", text)
    return wanted if plain and one_period and text.count(COMPANY) == 1 and "TRANSCRIPT" not in asked.forms else []

"""What a document says of itself: in inline XBRL, on its cover, or in a release's headline and dateline."""

import re
from collections.abc import Mapping
from datetime import date

from filingraph.ingestion.document import Block, Fact, Hints
from filingraph.ingestion.read.dating import dateline
from filingraph.ingestion.read.exhibits import exhibit_labelled
from filingraph.ingestion.read.periods import named_quarter
from filingraph.ingestion.text import find_dates, first_date
from filingraph.kg import registry
from filingraph.kg.names import company_key, company_words

_COMMISSION = re.compile(r"securities\s+and\s+exchange\s+commission|washington,? d\.? ?c\.?,? 20549", re.IGNORECASE)
_FORM = re.compile(
    r"(?<!on )(?<!this )\bform\s+(10 ?[-–‑] ?[KQ](?:405|SB|T)?|8 ?[-–‑] ?K|[246]0?[-–‑][FK]|[SF]-[134]|11-K)( ?/ ?A)?\b|\bschedule\s+(14[AC]|13[DG])(/A)?",
    re.IGNORECASE,
)
_NAME_CAPTION = re.compile(
    r"[(\[]? ?(?:exact )?name of (?:the )?(?:registrant|issuer|small business|company)(?! ?['’]s)", re.I
)
_NOT_A_NAME = re.compile(
    r"commission file|file n[ou]|^\W*(?:or|n/a)?\W*$|\d{3}-\d|\.(?:jpg|gif|png)|^\(.*\)$", re.IGNORECASE
)
_PERIOD = re.compile(
    r"(?:year|period|quarter)\s+end(?:ed|ing)|date of (?:report|earliest)|date of event", re.IGNORECASE
)
_MEETING = re.compile(
    r"to be held|will be held|meeting date|date(?: and| &)? time|time and date|^date\b|^when\b", re.I | re.M
)
_LISTING = re.compile(r"\( ?(?i:nasdaq|nyse|amex|otc|tsx|cboe)[\w .]{0,22}: ?[“\"]?([A-Z]{1,5}(?:[.-][A-Z])?)\b")
_SYMBOL = re.compile(
    r"(?:^|\| )[“\"]?([A-Z]{1,5}(?:[.-][A-Z])?)[”\"]?(?: \|)? (?:The )?(?i:nasdaq|new york stock|nyse)", re.M
)
_NAME_AT_END = re.compile(r"(?:[A-Z0-9][\w&.'’-]{0,30},? (?:(?:&|and|of) )?){1,7}$")
_ANNOUNCES = re.compile(r" (?:announces|reports|delivers|posts|releases)\b", re.IGNORECASE)
_RESULTS = re.compile(r"results|earnings|reports", re.IGNORECASE)
_OWNER = re.compile(
    r"subsidiaries of (?:the )?(?!(?:the )?(?:registrant|company))([^\n|(*]{3,70})|^([^\n|]{3,70})\n(?:list of |significant )?subsidiaries",
    re.I | re.M,
)
_COVER = 9000  # characters


def opening(blocks: list[Block], length: int = _COVER) -> str:
    lines = []
    for block in blocks:
        lines.append(block.text)
        if (length := length - len(block.text)) < 0:
            break
    return "\n".join(lines)


def from_xbrl(facts: Mapping[str, Fact]) -> Hints:
    values = {name: str(fact.value) for name, fact in facts.items()}
    cik = values.get("EntityCentralIndexKey", "")
    end = facts.get("DocumentPeriodEndDate")
    form = values.get("DocumentType", "").upper().replace("FORM ", "")
    return Hints(
        company=values.get("EntityRegistrantName"),
        ticker=_ticker(values.get("TradingSymbol", "")),
        cik=int(cik) if re.fullmatch(r"[0-9]{1,10}", cik) else None,
        form=re.sub(r"[–‑]", "-", form).replace("DEF14", "DEF 14") or None,
        period=(first_date(str(end.value)) or end.end) if end else None,
    )


def _ticker(symbol: str) -> str | None:
    symbol = symbol.strip('“”"').upper()
    return symbol if re.fullmatch(r"[A-Z]{1,5}(?:[.-][A-Z])?", symbol) and symbol != "NONE" else None


def from_text(blocks: list[Block]) -> Hints:
    label = next(filter(None, map(exhibit_labelled, blocks[:4])), None)
    if not label and (cover := _from_cover(blocks)):
        return cover
    if label and label.startswith("EX-21"):
        return _from_subsidiaries(opening(blocks, 600), label)
    return _from_release(blocks, label) or (None if label else _from_notice(opening(blocks))) or Hints(exhibit=label)


def _from_cover(blocks: list[Block]) -> Hints | None:
    # A glossy annual report has a letter to shareholders before the form's cover.
    for index, block in enumerate(blocks[:1500]):
        if block.page > 25 or not _COMMISSION.search(block.text[:3000] if index < 20 else block.text[:60]):
            continue
        text = opening(blocks[max(index - 2, 0) : index + 200])
        start = next(_COMMISSION.finditer(text)).start()
        if form := _FORM.search(text, max(start - 60, 0), start + 250):
            return _cover(text, form)
    text = opening(blocks)
    form = _FORM.search(text, 0, 3000)
    return _cover(text, form) if form and _NAME_CAPTION.search(text) else None


def _cover(text: str, match: re.Match[str]) -> Hints:
    form = re.sub(r" ?[-–‑] ?", "-", match[1].upper()) if match[1] else f"SC {match[3].upper()}"
    amended = match[2] or match[4] or re.search(r"amendment no\.? ?[1-9]", text[match.end() : match.end() + 200], re.I)
    symbol = _SYMBOL.search(text)
    if form.startswith("SC 14"):
        preliminary = re.search(r"(?:[☒☑þý]|\[x\]|\bx)[ |\n]{1,3}preliminary", text, re.IGNORECASE)
        additional = re.search(r"(?:[☒☑þý]|\[x\]|\bx)[ |\n]{1,3}definitive additional", text, re.IGNORECASE)
        form = ("PRE " if preliminary else "DEFA" if additional else "DEF ") + form[3:]
        return Hints(company=_registrant(text), form=form)
    return Hints(
        company=_registrant(text),
        ticker=symbol[1] if symbol else None,
        form=form + "/A" if amended else form,
        period=_period(text),
    )


def _registrant(text: str) -> str | None:
    if not (caption := _NAME_CAPTION.search(text)):
        # Some covers print the name with no caption, after the file number.
        lines = re.split(r"\n| \| ", text[:2500])
        return next(
            (line for line in lines if len(line) < 70 and company_words(line)[1] and not _NOT_A_NAME.search(line)), None
        )
    for line in reversed(text[: caption.start()].split("\n")[-4:]):
        line = re.sub(r"(?i)^.*(?:file n(?:umber|o)\.?:? ?\d[\d–‑-]+|[_-]{4,}(?= \w))", "", line[-200:]).strip(" _-|")
        if line and not _NOT_A_NAME.search(line) and len(line) < 100:
            return line.split(" | ")[0]
    return None


def _period(text: str) -> date | None:
    for cue in _PERIOD.finditer(text):
        # An 8-K may give two dates, of the report and of the earliest event. Some print the date above the caption.
        after = find_dates(text[cue.end() : cue.end() + (110 if "date" in cue[0].lower() else 30)])
        before = find_dates(text[max(cue.start() - 50, 0) : cue.start()]) if "date" in cue[0].lower() else []
        if after or before:
            return min(found.date for found in after or before)
    return None


def meeting_date(blocks: list[Block]) -> date | None:
    """A proxy statement's period, as EDGAR has it."""
    text = opening(blocks, 30_000)
    days = [day for cue in _MEETING.finditer(text) if (day := first_date(text[cue.end() : cue.end() + 90]))]
    return max(days, key=days.count, default=None)


def _from_notice(text: str) -> Hints | None:
    """A proxy statement as the company prints it, without the Commission's cover."""
    if not (
        re.search(r"proxy\s+statement", text, re.I)
        and re.search(r"notice\s+of\s+(?:\S+\s+){0,2}annual\s+(?:\S+\s+)?meeting", text, re.I)
    ):
        return None
    owner = re.search(
        r"(?i:(?:share|stock)(?:holder|owner)s(?: meeting)?(?: \([^)]{1,40}\))? of) ((?:[A-Z][\w&.'’-]*,? (?:& )?){1,6})",
        text,
    )
    return Hints(company=owner[1].strip(" ,") if owner else None, form="DEF 14A")


def _from_subsidiaries(text: str, label: str) -> Hints:
    owner = _OWNER.search(text)
    name = owner and (owner[1] or owner[2]).strip(" ,:")
    named = name and (company_words(name)[1] or registry.by_name(name))
    return Hints(company=name if named else None, exhibit=label, period=first_date(text))


def _from_release(blocks: list[Block], label: str | None) -> Hints | None:
    text = opening(blocks, 4000)
    day = dateline(blocks)
    headline = next(
        (block.text for block in blocks[:25] if len(block.text) < 250 and _ANNOUNCES.search(block.text)), ""
    )
    if not day or not (headline or label):
        return None
    company = _ANNOUNCES.split(headline)[0] if headline else None
    ticker = None
    if listing := _LISTING.search(text):
        before = re.sub(r"\([^()]{0,60}\) ?$", "", text[max(listing.start() - 160, 0) : listing.start()])
        name = _NAME_AT_END.search(before.rstrip(" ,") + " ")
        written = re.sub(r"^.*\b\d{4},? ", "", name[0]).strip(" ,") if name else ""
        # The first listing is the issuer's, unless the headline names another company.
        if written and (not company or company_key(company).split()[:1] == company_key(written).split()[:1]):
            company, ticker = written, listing[1]
        elif company and (listed := registry.by_ticker(listing[1])) and listed == registry.by_name(company):
            ticker = listing[1]
    if company and not ticker and not (company_words(company)[1] or registry.by_name(company)):
        company = None
    is_results = _RESULTS.search(headline) and named_quarter(text[:1500])
    return Hints(company, ticker, period=day, exhibit=label or ("EX-99.1" if is_results else None))

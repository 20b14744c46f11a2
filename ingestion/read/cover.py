"""What a document says of itself: in inline XBRL, on its cover, or on the slip that a download site put before it."""

import re
from collections.abc import Mapping
from datetime import date

from filingraph.ingestion.document import Block, Fact, Hints
from filingraph.ingestion.read import registrant, releases
from filingraph.ingestion.read.blocks import opening
from filingraph.ingestion.read.exhibits import exhibit_labelled
from filingraph.ingestion.text import find_dates, first_date

_COMMISSION = re.compile(r"securities\s+and\s+exchange\s+commission|washington,? d\.? ?c\.?,? 20549", re.IGNORECASE)
_FORM = re.compile(
    r"(?<!\bon )(?<!this )\bform\s+(?P<form>10 ?[-–‑] ?[KQ](?:405|SB|T)?|8 ?[-–‑] ?K|[246]0?[-–‑][FK]|[SF]-[134]|11-K)"
    r"(?P<amended> ?/ ?A)?\b|\bschedule\s+(?P<schedule>14[AC]|13[DG])(?P<revised>/A)?",
    re.IGNORECASE,
)
_PERIOD = re.compile(r"(?:year|period|quarter)\s+end(?:ed|ing)|date of (?:report|earliest|event)", re.IGNORECASE)
_TICKER = r"[A-Z]{1,5}(?:[.-][A-Z])?"
_SYMBOL = re.compile(rf"(?:^|\| )[“\"]?({_TICKER})[”\"]?(?: \|)? (?:The )?(?i:nasdaq|new york stock|nyse)", re.M)
_TICKED = r"(?i)(?:[☒☑þý]|\[x\]|\bx)[ |\n]{1,3}"
_SLIP = re.compile(
    r"(?:^| )(Filer|Company|Ticker|CIK|Form Type|Filing Type|Filing Date|Date Filing|Filed)"
    r"(?::| \|) (.+?)(?= [A-Z]\w+(?: \w+)?:|$)",
    re.M,
)
_FIRST_HOLDER = re.compile(
    r"names? of reporting persons?\W{0,6}(?:.{0,30}identification n.{0,70}?(?:\)|persons?\b|\n)\W{0,4})?([^\n|]{3,80})",
    re.I,
)
_FIRST_ITEM = re.compile(r"(?:part i\W{1,4})?item\s1\W{1,5}(?:description of )?b\s?usiness", re.IGNORECASE)


def from_xbrl(facts: Mapping[str, Fact]) -> Hints:
    values = {name: str(fact.value) for name, fact in facts.items()}
    end = facts.get("DocumentPeriodEndDate")
    form = values.get("DocumentType", "").upper().replace("FORM ", "")
    return Hints(
        company=values.get("EntityRegistrantName"),
        ticker=_ticker(values.get("TradingSymbol", "")),
        cik=_cik(values.get("EntityCentralIndexKey", "")),
        form=re.sub(r"[–‑]", "-", form).replace("DEF14", "DEF 14") or None,
        period=(first_date(str(end.value)) or end.end) if end else None,
    )


def from_slip(blocks: list[Block]) -> Hints:
    fields = dict(_SLIP.findall(opening(blocks[:8], 500)[:600]))
    filed = first_date(fields.get("Filing Date") or fields.get("Date Filing") or fields.get("Filed", ""))
    if not filed:
        return Hints()
    form = re.match(r"(?:[A-Z]+ )?\d[\w/-]*", fields.get("Form Type") or fields.get("Filing Type", ""))
    name = fields.get("Filer") or fields.get("Company")
    return Hints(
        name,
        _ticker(fields.get("Ticker", "")),
        _cik(fields.get("CIK", "")),
        form=form[0] if form else None,
        filed=filed,
    )


def _ticker(symbol: str) -> str | None:
    symbol = symbol.strip('“”"').upper()
    return symbol if re.fullmatch(_TICKER, symbol) and symbol != "NONE" else None


def _cik(digits: str) -> int | None:
    return int(digits) or None if re.fullmatch(r"[0-9]{1,10}", digits) else None


def from_text(blocks: list[Block]) -> Hints:
    if label := next(filter(None, map(exhibit_labelled, blocks[:4])), None):
        if label.startswith("EX-21"):
            return releases.from_subsidiaries(blocks, label)
        return (label.startswith("EX-99") and releases.from_release(blocks, label)) or Hints(exhibit=label)
    return _from_cover(blocks) or releases.from_release(blocks, None) or releases.from_notice(blocks) or Hints()


def from_items(blocks: list[Block]) -> Hints:
    """An annual report that was cut down to its Items. Its period is not guessed: it cites several years' ends."""
    is_annual = _FIRST_ITEM.match(opening(blocks[:4], 100))
    return Hints(registrant.in_report(blocks), form="10-K") if is_annual else Hints()


def first_holder(blocks: list[Block]) -> str | None:
    """Of a Schedule 13D or 13G, which several holders may file about one company on one day."""
    found = _FIRST_HOLDER.search(opening(blocks))
    return found[1].strip() if found else None


def _from_cover(blocks: list[Block]) -> Hints | None:
    # A glossy annual report has a letter to shareholders before the form's cover.
    for index, block in enumerate(blocks[:1500]):
        if block.page > 25 or not _COMMISSION.search(block.text[:3000] if index < 60 else block.text[:60]):
            continue
        text = opening(blocks[max(index - 2, 0) : index + 200])
        start = found.start() if (found := _COMMISSION.search(text)) else 0
        form = _FORM.search(text, max(start - 60, 0), start + 250)
        # A release's small print cites forms that were "filed with the Securities and Exchange Commission" too.
        if form and re.search(r"(?i)washington|exact name|pursuant to", text[max(start - 60, 0) : start + 600]):
            return _cover(text, form, blocks)
    text = opening(blocks)
    form = _FORM.search(text, 0, 3000)
    return _cover(text, form, blocks) if form and registrant.NAME_CAPTION.search(text) else None


def _cover(text: str, match: re.Match[str], blocks: list[Block]) -> Hints:
    company = registrant.on_cover(text)
    if match["form"]:
        form = re.sub(r" ?[-–‑] ?", "-", match["form"].upper())
    elif match["schedule"].startswith("14"):
        preliminary, additional = (re.search(_TICKED + box, text) for box in ("preliminary", "definitive additional"))
        return Hints(
            company, form=("PRE " if preliminary else "DEFA" if additional else "DEF ") + match["schedule"].upper()
        )
    else:
        form = f"SC {match['schedule'].upper()}"
    if match["amended"] or match["revised"] or re.search(r"(?i)amendment no\.? ?[1-9]", text[match.end() :][:200]):
        form += "/A"
    symbol = _SYMBOL.search(text)
    return Hints(
        company or registrant.in_report(blocks), symbol[1] if symbol else None, form=form, period=_period(text)
    )


def _period(text: str) -> date | None:
    for cue in _PERIOD.finditer(text):
        # An 8-K may give two dates, of the report and of the earliest event. Some print the date above the caption.
        captioned = "date" in cue[0].lower()
        after = find_dates(text[cue.end() : cue.end() + (110 if captioned else 30)])
        before = find_dates(text[max(cue.start() - 50, 0) : cue.start()]) if captioned else []
        if after or before:
            return min(found.date for found in after or before)
    return None

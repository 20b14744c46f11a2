"""What a document with no cover says of itself: a press release, a list of subsidiaries, a printed proxy."""

import re

from filingraph.ingestion.document import Block, Hints
from filingraph.ingestion.read.blocks import opening
from filingraph.ingestion.read.dating import dateline
from filingraph.ingestion.read.periods import named_quarter
from filingraph.ingestion.read.registrant import is_company, name_before
from filingraph.ingestion.text import first_date
from filingraph.kg import registry
from filingraph.kg.names import company_key

_LISTING = re.compile(r"[(\[] ?(?i:nasdaq|nyse|amex|otc|tsx|cboe)[\w .,/]{0,22}: ?[“\"]?([A-Z]{1,5}(?:[.-][A-Z])?)\b")
_HEADLINE = re.compile(r" (?:announces|reports|delivers|posts|releases)\b", re.IGNORECASE)
_LEAD = re.compile(r" (?:today (?:announced|reported|released)|(?:announced|reported) today)")
_RESULTS = re.compile(r"results|earnings|reports|reported", re.IGNORECASE)
_OWNERS = (
    re.compile(r"subsidiaries\s+of\s+(?:the )?([^\n|(*]{3,70}?)(?:, (?-i:[a-z])| as of|\n|\*| ?\(|$)", re.IGNORECASE),
    re.compile(r"^([^\n|]{3,70})\s(?:list of |significant )?subsidiaries", re.IGNORECASE | re.MULTILINE),
)
_NOTICE = re.compile(r"notice\s+of\s+(?:\S+\s+){0,2}annual\s+(?:\S+\s+)?meeting", re.IGNORECASE)
_HOLDERS_OF = re.compile(
    r"(?i:(?:share|stock)(?:holder|owner)s(?: meeting)?(?: \([^)]{1,40}\))? of) ((?:[A-Z][\w&.'’-]*,? (?:& )?){1,6})"
)


def from_release(blocks: list[Block], label: str | None) -> Hints | None:
    text = opening(blocks, 5000)[:6000]
    headline = next((block.text for block in blocks[:25] if len(block.text) < 250 and _HEADLINE.search(block.text)), "")
    listing, lead = _LISTING.search(text), _LEAD.search(text)
    if not (day := dateline(blocks)) or not (
        label or lead or (headline and (listing or "release" in text[:500].lower()))
    ):
        return None
    company = _HEADLINE.split(headline)[0] if headline else lead and name_before(text, lead.start())
    ticker = None
    if listing:
        written = name_before(text, listing.start())
        # The first listing is the issuer's, unless the headline names another company.
        if written and (not company or company_key(company).split()[:1] == company_key(written).split()[:1]):
            company, ticker = written, listing[1]
        elif company and (listed := registry.by_ticker(listing[1])) and listed == registry.by_name(company):
            ticker = listing[1]
        elif written and lead and 0 < lead.start() - listing.end() < 120:
            company, ticker = written, listing[1]
    if company and not ticker and not is_company(company):
        company = None
    summary = headline or (text[lead.start() : lead.end() + 120] if lead else "")
    # Results are furnished with an 8-K, nearly always as its first exhibit.
    is_results = _RESULTS.search(summary) and named_quarter(text[:2000])
    return Hints(company or None, ticker, period=day, exhibit=label or ("EX-99.1" if is_results else None))


def from_subsidiaries(blocks: list[Block], label: str) -> Hints:
    text = opening(blocks, 600)[:1000]
    names = (found.strip(" ,:") for pattern in _OWNERS for found in pattern.findall(text))
    names = (name for name in names if not re.fullmatch(r"(?i)(?:the )?(?:registrant|company)\W*", name))
    return Hints(next(filter(is_company, names), None), exhibit=label, period=first_date(text))


def from_notice(blocks: list[Block]) -> Hints | None:
    """A proxy statement as the company prints it, without the Commission's cover."""
    text = opening(blocks)
    if not (re.search(r"proxy\s+statement", text, re.IGNORECASE) and _NOTICE.search(text)):
        return None
    names = [found.strip(" ,") for found in _HOLDERS_OF.findall(opening(blocks, 40_000))]
    return Hints(next(filter(is_company, names), None), form="DEF 14A")

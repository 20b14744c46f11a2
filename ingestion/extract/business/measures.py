"""The pieces of a statement of share: percentages, years, denominators and unnamed customers."""

import re
from collections import Counter
from dataclasses import dataclass

from filingraph.ingestion.document import Document
from filingraph.ingestion.extract.business.sentences import Sentence
from filingraph.kg.model import ANNUAL_FORMS, Party

YEAR = re.compile(r"(?<![\d$,.])(?:FY ?)?((?:19|20)\d\d)(?![\d%]|[.,]\d)")
BUYER = (
    r"(?:customer|client|distributor|reseller|wholesaler|retailer|purchaser|licensee|dealer|OEM|[Pp]artner"
    r"|charterer|payor|payer|tenant|shipper)"
)
# "Customer A", "Direct Customer 2", "Customer/licensee (x)"
PLACEHOLDER = re.compile(
    rf"\b(?:(?:[A-Z][\w-]+ ){{0,2}}?(?i:{BUYER}|company)(?:/\w+)?) "
    rf"(?:[A-Z]|#? ?\d{{1,2}}|No\. \d|[IVX]{{2,3}}|One|Two|Three|\([a-z]\))"
    r"(?![\w%&’'-]|[.,]\d| ?%)"
)
_DENOMINATOR = re.compile(
    r"\b(?:revenues?|sales|turnover|receivables?|billings|purchases|backlog|shipments|volume|premiums|rent)\b", re.I
)
_WHOLE = re.compile(
    r"(?:(?:our|its|the|all|company|corporation|registrant|group|total|net|consolidated|gross|annual|overall|worldwide"
    r"|global|operating|aggregate|combined|reported|fiscal|year|quarter|quarterly|and|oil|natural|gas|ngls?|product"
    r"|(?:fy ?)?\d{4}|us|\$[\d.,]+|[mb]illion|in|inc\.?)(?:['’]s)?,? )*(?:revenues?|sales|turnover)"
)
_OF_A_PART = re.compile(r" (?:in|of|for|from|within) (?:\S+ ){1,5}?(?:segment|division|business|region|unit)\b", re.I)
_FISCAL_YEAR = re.compile(r"[Ff]iscal (?:[Yy]ear )?((?:19|20)\d\d)")


@dataclass(frozen=True, slots=True)
class Share:
    """A customer's part of the filer's revenue, or of something else, in the latest period."""

    party: Party
    percent: float
    of: str  # the denominator as written
    of_revenue: bool
    sentence: Sentence
    method: str
    at_least: bool = False  # "10% or more"


def denominator(text: str) -> tuple[str, int] | None:
    """The opening words of a text as far as the thing measured ("our net sales"), and where they end."""
    found = _DENOMINATOR.search(text, 0, 110)
    if not found or "%" in text[: found.start()]:
        return None
    second = _DENOMINATOR.match(text, found.end() + 1)  # "sales revenue"
    end = second.end() if second else found.end()
    part = _OF_A_PART.match(text, end)
    return text[: part.end() if part else end].strip(), end


def is_whole_revenue(written: str, filer: str) -> bool:
    """Whether a denominator is all of the filer's revenue, not a segment's, a region's or receivables."""
    words = written.lower().replace("sales revenue", "revenue")
    own = set(re.findall(r"[\w&-]+", filer.lower()))
    return bool(
        _WHOLE.fullmatch(" ".join(w for w in words.split() if re.sub("['’]s?$|[.,]", "", w) not in own - {"sales"}))
    )


def latest_year(document: Document) -> int | None:
    """What the document calls its latest year. A retailer's that ends in January 2024 is often "fiscal 2023"."""
    filing = document.filing
    if filing.period is None:
        return filing.fiscal_year
    year = filing.period.year
    if filing.period.month > 3 or (filing.form or "").removesuffix("/A") not in ANNUAL_FORMS:
        return year
    years = Counter(found for block in document.blocks for found in YEAR.findall(block.text))
    fiscal = Counter(found for block in document.blocks for found in _FISCAL_YEAR.findall(block.text))
    counts = fiscal if fiscal.total() > 20 else years
    return year - 1 if counts[str(year)] * 2 < counts[str(year - 1)] else year


def is_of_earlier_year(text: str, document: Document) -> bool:
    """Whether a quarterly report's sentence names only fiscal years before its own."""
    filing = document.filing
    named = _FISCAL_YEAR.findall(text)
    if not (named and filing.fiscal_quarter and filing.fiscal_year) or len(named) < len(YEAR.findall(text)):
        return False
    return max(map(int, named)) < filing.fiscal_year and (filing.form or "").startswith("10-Q")

"""What a row's label or a sentence calls each figure, and one figure as a document states it."""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

from filingraph.kg.model import Figure

Basis = Literal["gaap", "non_gaap"]
Span = Literal["quarter", "year"]


@dataclass(frozen=True, slots=True)
class Stated:
    figure: Figure
    basis: Basis
    span: Span
    end: date
    rank: int = 0  # where labels differ in meaning, the lower one is the figure wanted


class Name(NamedTuple):
    metric: str
    pattern: str
    example: str
    rank: int = 0


_PROFIT = r"(?:income|earnings|loss|profit)"
_OWNERS = r"(?:attributable|available|applicable) to (?!non|redeem|particip|prefer|minor|class)"
NAMES = (
    Name("eps_diluted", rf"diluted (?:(?:net )?{_PROFIT} )?(?:per (?:common |ordinary )?share|eps)", "Diluted EPS"),
    Name("eps_diluted", rf"(?:net )?{_PROFIT} per diluted (?:common )?share", "Net income per diluted share"),
    Name("eps_diluted", rf"(?:(?:net )?{_PROFIT} per (?:common )?share|eps) diluted", "Earnings per share - diluted"),
    Name("eps_diluted", rf"(?:net )?{_PROFIT} per share|eps", "Earnings per share", 1),
    Name(
        "revenue",
        r"(?:total |consolidated |worldwide |reported )?(?:net |operating )?"
        r"(?:revenues?|sales)(?: net(?: of returns.*| of interest expense)?)?",
        "Total net sales",
    ),
    Name("gross_profit", r"(?:total )?gross profit", "Gross profit"),
    Name(
        "gross_margin",
        r"(?:total )?gross (?:profit )?margins?(?: (?:as a )?percent(?:age)?(?: of (?:net )?(?:revenues?|sales))?)?",
        "Gross margin %",
    ),
    Name("operating_expenses", r"(?:total )?operating expenses", "Total operating expenses"),
    Name(
        "operating_income",
        rf"(?:total )?operating {_PROFIT}|{_PROFIT} from operations",
        "Income (loss) from operations",
    ),
    Name("operating_margin", r"operating (?:income )?margins?", "Operating margin"),
    Name("net_income", r"(?:consolidated )?net (?:income|earnings|loss)", "Net income (loss)", 1),
)
_NAMES = [(name, re.compile(name.pattern)) for name in NAMES]
_ATTRIBUTABLE = re.compile(rf" {_OWNERS}.*?(?= per | diluted$|$)")
_NON_GAAP = re.compile(r"\bnon[-‐‑– ]{0,3}(?:U\.?S\.? )?(?:gaap|ifrs)\b|\badjusted\b", re.IGNORECASE)
_GAAP = re.compile(r"\b(?:U\.?S\.? )?gaap\b|\bas reported\b", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]{0,40}\)|\[[^\[\]]{0,5}\]")
_QUALIFIED = re.compile(r"\((?:[^()]* )?(?:excl|before|ex-|pro forma|basic\)|ttm|constant|continuing)", re.IGNORECASE)


def basis_in(text: str) -> Basis | None:
    """The basis that the text names, unless it names both or neither."""
    non_gaap, gaap = _NON_GAAP.search(text), _GAAP.search(_NON_GAAP.sub("", text))
    return None if bool(non_gaap) == bool(gaap) else "non_gaap" if non_gaap else "gaap"


def plain(label: str) -> str:
    """A label's words, without its basis, asides and footnote marks."""
    text = _GAAP.sub(" ", _NON_GAAP.sub(" ", _ASIDE.sub(" ", label))).lower()
    return " ".join(re.findall(r"[a-z]+", text)).replace("basic and diluted", "diluted")


@lru_cache(maxsize=4096)
def named(label: str) -> Name | None:
    """The figure that this is the whole name of."""
    if len(label) > 150 or _QUALIFIED.search(label) or len(_NON_GAAP.findall(label)) > 1:
        return None
    words, owned = _ATTRIBUTABLE.subn("", plain(label))
    name = next((name for name, pattern in _NAMES if pattern.fullmatch(words)), None)
    return name._replace(rank=0) if name and owned and name.metric == "net_income" else name

"""Companies known before anything is loaded: a pinned copy of SEC's ticker list, and reviewed well-known names."""

import gzip
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from filingraph.kg.names import PRIVATE_FORMS, company_words, is_private, without_tag

DATA = Path(__file__).parent / "data"
_UMBRELLA = frozenset({"holding", "holdings", "group"})


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    name: str
    cik: int | None
    tickers: tuple[str, ...]


def squashed(name: str) -> str:
    """A company's key without spaces, so that "Wal-Mart" is "Walmart"."""
    return "".join(company_words(name)[0])


def _rows(file: str) -> list[list[str]]:
    return [line.split("\t") for line in gzip.decompress((DATA / file).read_bytes()).decode().splitlines()]


class _Tables:
    def __init__(self) -> None:
        self.by_cik: dict[int, Listed] = {}
        self.by_key: dict[str, list[int]] = defaultdict(list)
        self.by_ticker: dict[str, int] = {}
        for number, name, symbols, key in _rows("listed.tsv.gz"):
            cik, tickers = int(number), tuple(symbols.split())
            self.by_cik[cik] = Listed(f"cik:{cik}", without_tag(name) if "/" in name else name, cik, tickers)
            self.by_key[key].append(cik)
            self.by_ticker.update(dict.fromkeys(tickers, cik))
        self.known: dict[str, Listed] = {}
        self.other_names: dict[str, tuple[str, ...]] = {}
        for line in (DATA / "known.tsv").read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                self._add_known(*line.split("\t"))

    def _add_known(self, name: str, ticker: str, others: str) -> None:
        if ticker == "-":
            company = Listed(f"company:{squashed(name)}", name, None, ())
        else:
            cik = self.by_ticker[ticker]
            company = self.by_cik[cik] = Listed(f"cik:{cik}", name, cik, self.by_cik[cik].tickers)
        self.other_names[company.id] = tuple(others.split("; "))
        self.known.update({squashed(spelling): company for spelling in (name, *self.other_names[company.id])})


_tables = cache(_Tables)


@cache
def _cusips() -> dict[str, int]:
    return {cusip: int(cik) for cusip, cik in _rows("cusips.tsv.gz")}


def by_cik(cik: int) -> Listed | None:
    return _tables().by_cik.get(cik)


def by_ticker(ticker: str) -> Listed | None:
    """BRK.B, BRK/B and brk-b are one ticker."""
    return by_cik(_tables().by_ticker.get(ticker.strip().upper().replace(".", "-").replace("/", "-"), 0))


def by_cusip(cusip: str) -> Listed | None:
    return by_cik(_cusips().get(cusip.strip().upper().zfill(9), 0))


def well_known(name: str) -> Listed | None:
    """The company that a reviewed name, brand or unit stands for."""
    return _tables().known.get(squashed(name))


def other_names(entity: str) -> tuple[str, ...]:
    """The reviewed short names, brands and former names of an entity id."""
    return _tables().other_names.get(entity, ())


def by_name(name: str) -> Listed | None:
    """The one company of this name, or None where there is none or several."""
    if company := well_known(name):
        return company
    tables = _tables()
    found = [tables.by_cik[cik] for cik in tables.by_key.get(squashed(name), ())]
    form = set(company_words(name)[1])
    if is_private(name):
        found = [c for c in found if form & PRIVATE_FORMS & set(company_words(c.name)[1])]
    if len(found) > 1:  # "Target" is Target Corp, not Target Group Inc
        found = [c for c in found if _UMBRELLA.intersection(company_words(c.name)[1]) == _UMBRELLA & form]
    return found[0] if len(found) == 1 else None


def everyone() -> list[Listed]:
    """Listed companies, largest first, then the well-known ones that are not listed."""
    tables = _tables()
    return [*tables.by_cik.values(), *dict.fromkeys(c for c in tables.known.values() if c.cik is None)]

"""Companies known before anything is loaded: a pinned copy of SEC's ticker list, and reviewed well-known names."""

import gzip
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from filingraph.kg.names import PRIVATE_FORMS, company_words, is_private, legal_form, without_tag

DATA = Path(__file__).parent / "data"
_UMBRELLA = frozenset({"holdings", "group"})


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
    data = (DATA / file).read_bytes()
    lines = (gzip.decompress(data) if file.endswith(".gz") else data).decode().splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def _known_key(name: str) -> str:
    """In a name of a few letters, the ampersand counts: A&W's is not AWS."""
    key = squashed(name)
    return key + "&" * (len(key) <= 4 and "&" in name)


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
        for row in _rows("known.tsv"):
            self._add_known(*row)
        self.successors = {int(old): self.by_ticker[ticker] for old, ticker, _ in _rows("predecessors.tsv")}

    def _add_known(self, name: str, ticker: str, others: str) -> None:
        if ticker == "-":
            company = Listed(f"company:{squashed(name)}", name, None, ())
        else:
            cik = self.by_ticker[ticker]
            company = self.by_cik[cik] = Listed(f"cik:{cik}", name, cik, self.by_cik[cik].tickers)
        self.other_names[company.id] = tuple(others.split("; "))
        self.known.update({_known_key(spelling): company for spelling in (name, *self.other_names[company.id])})


_tables = cache(_Tables)


@cache
def _cusips() -> dict[str, int]:
    return {cusip: int(cik) for cusip, cik in _rows("cusips.tsv.gz")}


def by_cik(cik: int) -> Listed | None:
    return _tables().by_cik.get(cik)


def latest_cik(cik: int) -> int:
    """A company keeps its identity through a reorganisation that gave it a new CIK."""
    return _tables().successors.get(cik, cik)


def by_ticker(ticker: str) -> Listed | None:
    """BRK.B, BRK/B and brk-b are one ticker."""
    return by_cik(_tables().by_ticker.get(ticker.strip().upper().replace(".", "-").replace("/", "-"), 0))


def by_cusip(cusip: str) -> Listed | None:
    return by_cik(_cusips().get(cusip.strip().upper().zfill(9), 0))


def well_known(name: str) -> Listed | None:
    """The company that a reviewed name, brand or unit stands for."""
    return _tables().known.get(_known_key(name))


def other_names(entity: str) -> tuple[str, ...]:
    """The reviewed short names, brands and former names of an entity id."""
    return _tables().other_names.get(entity, ())


def by_name(name: str) -> Listed | None:
    """The one company of this name, or None where there is none or several."""
    if company := well_known(name):
        return company
    tables = _tables()
    found = [tables.by_cik[cik] for cik in tables.by_key.get(squashed(name), ())]
    form = legal_form(name)
    if is_private(name):
        found = [c for c in found if form & PRIVATE_FORMS & legal_form(c.name)]
    if len(found) > 1:  # "Target" is Target Corp, not Target Group Inc
        found = [c for c in found if legal_form(c.name) & _UMBRELLA == form & _UMBRELLA]
    return found[0] if len(found) == 1 else None


def everyone() -> list[Listed]:
    """Listed companies, largest first, then the well-known ones that are not listed."""
    tables = _tables()
    return [*tables.by_cik.values(), *dict.fromkeys(c for c in tables.known.values() if c.cik is None)]

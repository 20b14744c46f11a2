"""The filer's industry, from the SIC code that EDGAR files it under."""

from functools import cache
from importlib.resources import files

from filingraph.kg.model import Claim, Extraction, Filing, Kind, Party, Passage, Rel, Section


@cache
def industries() -> dict[int, str]:
    lines = files(__package__).joinpath("sic.txt").read_text(encoding="utf-8").splitlines()
    return {int(code): name for code, _, name in (line.partition(" ") for line in lines) if code.isdecimal()}


def add(filing: Filing, filer: Party, out: Extraction) -> None:
    """The code stands in the header and not in the text, so it gets a passage of its own."""
    name = industries().get(filing.sic or 0)
    if name is None or filing.exhibit:
        return
    quote = f"EDGAR classifies {filer.name} under SIC code {filing.sic:04}, {name}."
    out.passages.append(Passage(quote, section=Section.COVER, heading="Standard Industrial Classification"))
    industry = Party(Kind.INDUSTRY, name)
    out.claims.append(
        Claim(
            Rel.OPERATES_IN, filer, industry, quote, len(out.passages) - 1, "form:sic", details={"sic": filing.sic or 0}
        )
    )

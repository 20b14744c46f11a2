"""A document's `Filing`, from all that is said of it: by EDGAR, by the document and by a manifest."""

from collections.abc import Mapping
from dataclasses import fields, replace

from filingraph.ingestion.document import Block, Fact, Hints
from filingraph.ingestion.read import cover, dating, periods
from filingraph.ingestion.read.blocks import opening
from filingraph.ingestion.read.exhibits import exhibit_in_name
from filingraph.ingestion.read.sections import assign_sections
from filingraph.kg import registry
from filingraph.kg.model import ANNUAL_FORMS, Filing, Kind, Party

# The form that an exhibit on its own is taken to belong to.
_USUAL_FORM = {"EX-99": "8-K", "EX-21": "10-K", "EX-13": "10-K"}


_PROXIES = ("DEF 14A", "PRE 14A", "DEFM14A", "DEFC14A", "DEFR14A")


def merged(*sources: Hints) -> Hints:
    """Each field from the first source that has it. Names and tickers do not cross from one company to another."""
    cik = next((source.cik for source in sources if source.cik), None)
    agreeing = [source for source in sources if source.cik in (None, cik)]
    values = {
        field.name: next(filter(None, (getattr(source, field.name) for source in agreeing)), field.default)
        for field in fields(Hints)
    }
    return Hints(**values)  # type: ignore[arg-type]


def with_hints(base: Filing, hints: Hints) -> Filing:
    listed = registry.by_cik(hints.cik) if hints.cik else registry.by_ticker(hints.ticker) if hints.ticker else None
    name = hints.company or (listed.name if listed else hints.ticker or (hints.cik and f"CIK {hints.cik}"))
    return replace(
        base,
        form=hints.form,
        filer=Party(Kind.COMPANY, name, cik=hints.cik, ticker=hints.ticker) if name else None,
        exhibit=hints.exhibit,
        accession=hints.accession,
        period=hints.period,
        filed=hints.filed,
        accepted=hints.accepted,
        sic=hints.sic,
        former_names=hints.former_names,
    )


def hints_of(filing: Filing) -> Hints:
    """What a filing passes on to its exhibits."""
    filer = filing.filer or Party(Kind.COMPANY, "")
    shared = {name: getattr(filing, name) for name in ("form", "period", "filed", "accession", "accepted", "sic")}
    return Hints(filer.name, filer.ticker, filer.cik, former_names=filing.former_names, **shared)


def describe(base: Filing, blocks: list[Block], dei: Mapping[str, Fact], header: Hints, given: Hints) -> Filing:
    """Also gives the blocks their sections, which depend on the form and hold the signatures."""
    tagged, stated, slip = cover.from_xbrl(dei), cover.from_text(blocks), cover.from_slip(blocks)
    if header.form and not header.exhibit:
        stated, given = replace(stated, exhibit=None), replace(given, exhibit=None)
    elif not stated.form and not tagged.form:
        stated = replace(stated, exhibit=stated.exhibit or exhibit_in_name(base.source))
    if given.company or given.cik:
        stated, slip = replace(stated, company=None), replace(slip, company=None)
    # A form's cover outranks a manifest; what is only inferred from a release or a list does not.
    printed = Hints(form=stated.form, period=stated.period) if stated.form and not given.accession else Hints()
    hints = merged(Hints(tagged.company, cik=header.cik), header, tagged, printed, given, stated, slip)
    if not (hints.form and hints.company):
        hints = merged(hints, cover.from_items(blocks))
    if hints.exhibit and not hints.form:
        hints = replace(hints, form=_USUAL_FORM.get(hints.exhibit.partition(".")[0]))
    is_proxy = hints.form in _PROXIES and not hints.exhibit
    meeting = dating.meeting(blocks) if is_proxy else None
    filing = with_hints(base, replace(hints, period=meeting or hints.period))
    filing = replace(filing, sectioned=assign_sections(blocks, filing.form, filing.exhibit))
    if (filing.form or "").startswith("SC 13"):
        filing = replace(filing, variant=cover.first_holder(blocks))
    if not filing.filed:
        if is_proxy:
            day = dating.mailed(blocks, meeting)
        elif filing.exhibit or not filing.form:
            day = stated.period and dating.dateline(blocks) if filing.form not in ANNUAL_FORMS else None
        else:
            day = dating.signed(blocks, filing.period)
        filing = replace(filing, filed=day, filed_inferred=day is not None)
    year, quarter = _fiscal_period(filing, blocks, dei)
    return replace(filing, fiscal_year=year, fiscal_quarter=quarter)


def _fiscal_period(filing: Filing, blocks: list[Block], dei: Mapping[str, Fact]) -> tuple[int | None, int | None]:
    form = (filing.form or "").removesuffix("/A")
    year, part = (
        str(dei[name].value) if name in dei else "" for name in ("DocumentFiscalYearFocus", "DocumentFiscalPeriodFocus")
    )
    if len(year) == 4 and year.isdecimal() and (form in ANNUAL_FORMS or part in ("Q1", "Q2", "Q3")):
        return int(year), None if form in ANNUAL_FORMS else int(part[1])
    if filing.period and (form in ANNUAL_FORMS or form.startswith("10-Q")):
        text = "\n".join(block.text for block in blocks)
        if form in ANNUAL_FORMS:
            return periods.fiscal_year(filing.period, text), None
        return periods.fiscal_quarter(filing.period, text)
    if (filing.exhibit or "").startswith("EX-99"):
        return periods.named_quarter(opening(blocks, 1200)[:2000]) or (None, None)
    return None, None

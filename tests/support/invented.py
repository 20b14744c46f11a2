"""Extractions about invented companies and people, built directly, for tests of the store."""

from datetime import date, timedelta

from hypothesis import strategies as st

from filingraph.kg.model import Claim, Earnings, Extraction, Figure, Filing, Kind, Party, Passage, Rel


def company(name, **more):
    return Party(Kind.COMPANY, name, **more)


def person(name, **more):
    return Party(Kind.PERSON, name, **more)


ALDER = company("Alderquill Devices, Inc.", cik=9900001, ticker="ALDQ")
BRIX = company("Brixmoor Foundry Corporation", cik=9900002)
CORVID = company("Corvidane Systems Ltd.")


def document(filer, facts=(), *, form="10-K", year=2024, aliases=None, **more):
    """Each fact is (subject, type, object) and perhaps a dict of details, which may hold `ended`."""
    passages, claims = [Passage(f"The {year} {form} of {filer.name}.")], []
    for subject, kind, target, *rest in facts:
        details = dict(*rest)
        text = f"{subject.name} {kind} {target.name}."
        claims.append(Claim(kind, subject, target, text, len(passages), "test", details.pop("ended", False), details))
        passages.append(Passage(text))
    fields = {
        "source": f"{filer.name}-{form}-{year}.htm",
        "format": "html",
        "digest": f"{filer.name}{form}{year}{more}",
        "period": date(year, 12, 31),
        "filed": date(year + 1, 2, 15),
    }
    return Extraction(Filing(form=form, filer=filer, **fields | more), passages, claims, aliases or {})


# Few names, chosen to collide: short forms, one short form for two companies, filers with and without a CIK.
_FILERS = [ALDER, BRIX, CORVID, company("Corvidane Systems Limited", cik=9900003), company("Alderquill Devices")]
_COMPANIES = [
    *(company(name) for name in ("BFC", "Brixmoor", "Brixmoor Foundry", "Alderquill", "ALDERQUILL DEVICES INC")),
    *(company(name) for name in ("Corvidane Systems", "Bellfast Fabrication Co.")),
    company("ALDQ", ticker="ALDQ"),
    company("Customer A", unnamed=True),
]
_PEOPLE = [
    *(person(name) for name in ("Odile Varnhagen", "Odile M. Varnhagen", "Odile R. Varnhagen", "Tobiah Quenneville")),
    person("Odile Varnhagen", cik=9900100),
]
_ALIASES = [
    ("BFC", "Brixmoor Foundry Corporation"),
    ("BFC", "Bellfast Fabrication Co."),
    ("Brixmoor", "Brixmoor Foundry"),
    ("Alderquill", "Alderquill Devices, Inc."),
]


@st.composite
def _fact(draw, filer):
    other, someone = draw(st.sampled_from(_COMPANIES)), draw(st.sampled_from(_PEOPLE))
    ended = {"ended": draw(st.integers(0, 3)) == 0}
    risk = Party(Kind.RISK, "Demand may fall")
    return draw(
        st.sampled_from(
            [
                (other, Rel.SUPPLIES, filer),
                (filer, Rel.SUPPLIES, other, {"share": draw(st.integers(10, 12))}),
                (filer, Rel.COMPETES_WITH, other),
                (filer, Rel.ACQUIRED, other, ended),
                (someone, Rel.OFFICER_OF, filer, ended),
                (someone, Rel.DIRECTOR_OF, filer, {"roster": True}),
                (someone, Rel.DIRECTOR_OF, other, ended),
                (filer, Rel.HOLDS, other, {"shares": 5}),
                (filer, Rel.PRODUCES, Party(Kind.PRODUCT, "Quillcore")),
                (filer, Rel.FACES, risk),
                (risk, Rel.CONCERNS, other),
            ]
        )
    )


@st.composite
def _document(draw, number):
    filer = draw(st.sampled_from(_FILERS))
    form = draw(st.sampled_from(["10-K", "10-K", "8-K", "DEF 14A", "13F-HR"]))
    year = draw(st.integers(2022, 2024))
    filed = date(year + 1, 1, 1) + timedelta(draw(st.integers(0, 300)))
    found = document(
        filer,
        draw(st.lists(_fact(filer), min_size=2, max_size=7)),
        form=form,
        year=year,
        aliases=dict(draw(st.lists(st.sampled_from(_ALIASES), max_size=2))),
        source=f"{number}.htm",
        filed=draw(st.sampled_from([filed, filed, filed, None])),
        variant=str(number),
    )
    found.earnings.append(Earnings("actual", "gaap", "year", (Figure("revenue", 1.0, "", 0),)))
    return found


def libraries(most=7):
    """Lists of distinct documents."""
    return st.integers(3, most).flatmap(lambda size: st.tuples(*map(_document, range(size))).map(list))

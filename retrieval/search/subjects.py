"""What analysts ask about beyond the statements: their words, the filings' words, and the section to look in."""

from filingraph.kg.model import Section
from filingraph.retrieval.search.finance import Term

BUSINESS, MDA, NOTES = Section.BUSINESS, Section.MDA, Section.FINANCIALS

# Asks for management's explanation, which no statement holds.
EXPLANATION = Term(
    "why, drove, drive, driver, driven, reason, cause, caused, attributable to what, contributed",
    "increased decreased primarily due driven",
    sections=(MDA, Section.RESULTS),
)
# Asks about a period that the report does not cover yet.
OUTLOOK = Term(
    "guidance, outlook, forecast, forecasting, expect, expected, expecting, guide, guided, projected",
    "expect guidance outlook",
    sections=(MDA, Section.RESULTS, Section.REMARKS),
)
# Asks for a figure that only a release or management's discussion gives.
ADJUSTED = Term(
    "adjusted, adj, non-gaap, non gaap", "adjusted non-GAAP reconciliation", sections=(Section.RESULTS, MDA)
)
OVERVIEW = Term(
    "products and services, what industry, which industry, business model, line of business, major products",
    "overview company products services offer",
    sections=(BUSINESS,),
)
RISK = Term("risk, risk factor, threat, headwind, vulnerable", sections=(Section.RISK_FACTORS,))

SUBJECTS = (
    EXPLANATION,
    OUTLOOK,
    ADJUSTED,
    OVERVIEW,
    RISK,
    Term("segment, division, business unit, business line", "segment net sales", sections=(MDA, NOTES)),
    Term("product category, product line, category, product mix", "revenue category mix", sections=(MDA, NOTES)),
    Term(
        "geography, geographic, region, country, regional",
        "geographic regions revenue United States international EMEA Asia",
        sections=(MDA, NOTES, BUSINESS),
    ),
    Term(
        "organic, excluding m&a, impact of m&a, constant currency, like for like, real growth",
        "organic sales change acquisitions divestitures translation",
        sections=(MDA, Section.RESULTS),
    ),
    Term("same store sales, comps, comparable sales", "comparable sales", sections=(MDA,)),
    Term("number of stores, store count, stores, locations", "number of stores opened closed total", sections=(MDA,)),
    Term(
        "m&a, acquisition, acquired, acquire, takeover",
        "acquisitions acquired purchase consideration",
        sections=(NOTES,),
    ),
    Term(
        "divestiture, divest, spin off, spinoff, spinning off, separation, discontinued operations",
        "separation divestiture discontinued operations",
    ),
    Term(
        "lawsuit, litigation, legal battle, legal proceedings, legal dispute, legal matters, sued",
        "legal proceedings litigation lawsuits filed court",
        sections=(Section.LEGAL,),
    ),
    Term(
        "customer concentration, major customers, largest customer, primary customers, main customers, key customers",
        "single customer accounted 10 percent revenue",
        sections=(BUSINESS, NOTES),
    ),
    Term("competitor, rival, competition, compete", "competitors compete competition", sections=(BUSINESS,)),
    Term("supplier, vendor, supply chain", "suppliers purchase manufacture rely", sections=(BUSINESS,)),
    Term("headcount, employees, workforce, staff", "employees full-time approximately", sections=(BUSINESS,)),
    Term(
        "cyclical, cyclicality, seasonal, seasonality", "cyclical seasonal", sections=(BUSINESS, Section.RISK_FACTORS)
    ),
    Term("backlog, order book, rpo", "backlog remaining performance obligations"),
    Term("retain, retention, churn, attrition", "retention"),
    Term("dividend", "dividends declared per share quarterly", sections=(Section.MARKET,)),
    Term("liquidity, cash runway", "liquidity capital resources", sections=(MDA,)),
    Term("credit facility, revolver, credit line, credit agreement", "revolving credit agreement commitments borrow"),
    Term("fx, forex, currency, exchange rate", "foreign currency exchange", sections=(MDA, Section.MARKET_RISK)),
    Term("hedge, hedging, derivative, swap", "derivative instruments notional", sections=(Section.MARKET_RISK, NOTES)),
    Term("var, value at risk", "value-at-risk VaR", sections=(Section.MARKET_RISK, MDA)),
    Term("pension, retirees, retirement benefits", "pension postretirement benefit payments", sections=(NOTES,)),
    Term("wages, payroll, labor costs", "payroll wages labor"),
    Term("layoffs, job cuts, redundancies", "restructuring severance workforce reduction"),
    Term(
        "registered, securities exchange, stock exchange, ticker, trading symbol, listed on",
        "securities registered pursuant Section 12(b) title of each class name of exchange",
        sections=(Section.COVER,),
    ),
    Term("headquarters, headquartered, hq", "headquarters principal executive offices", sections=(Section.PROPERTIES,)),
    Term("auditor, audit firm", "independent registered public accounting firm served auditor"),
    Term("material weakness, internal control", "internal control financial reporting", sections=(Section.CONTROLS,)),
    Term("ceo", "chief executive officer"),
    Term("cfo", "chief financial officer"),
    Term("executive pay, salary, bonus", "compensation salary bonus", sections=(Section.COMPENSATION,)),
    Term("vote, voting, agm, annual meeting, nominee", "votes for against abstain annual meeting proposal"),
    Term("export ban, export controls, export restrictions, sanctions", "export controls license restrictions"),
    Term("ai", "AI artificial intelligence"),
    Term("ev", "electric vehicles"),
    Term("ip", "intellectual property patents"),
)

# Words that frame a question, or instruct whoever answers it, and say nothing of its subject.
FRAMING = frozenset(
    """a an the and or of to in on at by for from with as into about is are was were be been being has have had do does
    did done will would may might can could shall should that which who whom whose what when where how this these those
    such it its their they them there then than if not no so also any each all both either between among during within
    i me my we our us you your s here please tell show give find list state explain describe summarize summarise say
    says said answer answers question response solution calculate compute calculation calculated address help want
    need let know assume assuming imagine approach analyst banker using use used utilize utilizing rely relying base
    based basing according agreement referencing reference considering consider drawing conclusions judgment judgments
    information details detail data shown provided stated outlined presented found clearly plainly primarily only
    exclusively following asked resource resources defined define definition round rounded decimal decimals place places
    units usd dollars millions million billions billion thousands percents amount much many more most less least like
    company useful relevant meaningful metric metrics measure financial reasonable approximation exact possible one two
    three line item items year years yoy year-over-year fy fiscal quarter q end ended ending period recent latest last
    past able make made get got really roughly historically profile filing filings report reported reports unadjusted
    10-k 10-q 8-k 20-f 10k 10q 8k form dated primary major main key maintain""".split()
)

# Words that say what to do with a figure. They do not narrow which figure it is.
ARITHMETIC = frozenset(
    """total net average avg change changed growth grow grew grown growing rate ratio margin percent percentage cagr
    increase increased decrease decreased improve improved improving decline declined drop rise rose fall fell trend
    compare compared versus vs consistent stable fluctuating healthy positive negative high higher low lower largest
    biggest attributable shareholders stockholders conversion outstanding days value number public equities
    investment business operations investing financing brought lost cash spend spent generate generated""".split()
)

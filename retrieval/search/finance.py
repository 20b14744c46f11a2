"""Which financial statement holds which line item, and which statements a ratio is made from."""

from dataclasses import dataclass

from filingraph.kg.model import Section

INCOME, BALANCE, CASH, EQUITY, COMPREHENSIVE = "income", "balance_sheet", "cash_flow", "equity", "comprehensive_income"

STATEMENT_NAMES = {
    INCOME: "income statement",
    BALANCE: "balance sheet",
    CASH: "cash flow statement",
    EQUITY: "statement of equity",
    COMPREHENSIVE: "statement of comprehensive income",
}


@dataclass(frozen=True)
class Term:
    """Something that analysts ask about. Of overlapping wordings the longest counts, and plurals do not matter."""

    asked: str  # its wordings, separated by commas
    written: str = ""  # how filings put it
    statements: tuple[str, ...] = ()  # where its figures stand
    sections: tuple[Section, ...] = ()  # where it is discussed


STATEMENTS = (
    Term(
        "income statement, statement of income, statement of operations, statement of earnings, p&l, p&l statement,"
        " profit and loss, profit and loss statement, profit or loss, earnings statement",
        statements=(INCOME,),
    ),
    Term(
        "balance sheet, statement of financial position, statement of financial condition",
        statements=(BALANCE,),
    ),
    Term("cash flow statement, cashflow statement, statement of cash flows", statements=(CASH,)),
    Term(
        "statement of equity, statement of stockholders equity, statement of shareholders equity, changes in equity",
        statements=(EQUITY,),
    ),
    Term("statement of comprehensive income", statements=(COMPREHENSIVE,)),
)

LINE_ITEMS = (
    Term("revenue, sales, net sales, top line, topline, high growth, growth company", "revenue net sales", (INCOME,)),
    Term("cogs, cost of goods sold, cost of sales, cost of revenue", "cost of sales", (INCOME,)),
    Term("gross profit, gross margin", "gross profit margin cost of sales", (INCOME,)),
    Term(
        "operating income, operating profit, operating loss, ebit, operating margin",
        "operating income margin",
        (INCOME,),
    ),
    Term("opex, operating expenses, operating costs", "operating expenses", (INCOME,)),
    Term("sg&a, selling general and administrative, overhead", "selling general administrative expenses", (INCOME,)),
    Term("r&d, research and development", "research development", (INCOME,)),
    Term("interest expense, interest income", "interest expense", (INCOME,)),
    Term("tax rate, effective tax rate, etr", "effective tax rate provision income taxes", (INCOME,)),
    Term("income tax, tax expense, pretax income, pre-tax income", "provision income taxes", (INCOME,)),
    Term(
        "net income, net earnings, net profit, net loss, bottom line, net margin, profit margin,"
        " profitable, profitability",
        "net income earnings",
        (INCOME,),
    ),
    Term("eps, earnings per share, share count, diluted shares", "diluted earnings per share", (INCOME,)),
    Term("comprehensive income, oci", "other comprehensive income", (COMPREHENSIVE,)),
    Term("total assets, current assets, largest asset", "total assets", (BALANCE,)),
    Term("liabilities, total liabilities, current liabilities", "total liabilities", (BALANCE,)),
    Term("cash and cash equivalents, cash equivalents, cash balance, cash on hand", "cash equivalents", (BALANCE,)),
    Term("receivables, accounts receivable, ar, net ar", "accounts receivable", (BALANCE,)),
    Term("payables, accounts payable, ap", "accounts payable", (BALANCE,)),
    Term("inventory", "inventories", (BALANCE,)),
    Term(
        "ppe, pp&e, ppne, fixed assets, property plant and equipment, property and equipment",
        "property plant equipment net",
        (BALANCE,),
    ),
    Term("goodwill, intangibles, intangible assets", "goodwill intangible assets", (BALANCE,)),
    Term("debt, borrowings, net debt, indebtedness", "long-term debt borrowings", (BALANCE,)),
    Term("deferred revenue, unearned revenue", "deferred revenue", (BALANCE,)),
    Term(
        "book value, shareholders equity, stockholders equity, total equity, retained earnings, net worth, net assets",
        "total stockholders equity",
        (BALANCE,),
    ),
    Term(
        "capex, capital expenditure, capital spending",
        "capital expenditures purchases property plant equipment",
        (CASH,),
    ),
    Term("d&a, depreciation, amortization", "depreciation amortization", (CASH,)),
    Term(
        "cash flow, cashflow, cash from operations, cash generated, operating activities, investing activities,"
        " financing activities, ocf, cash burn",
        "net cash provided operating investing financing activities",
        (CASH,),
    ),
    Term("fcf, free cash flow, free cashflow", "free cash flow operating activities capital expenditures", (CASH,)),
    Term("cash dividends, dividends paid, pay out, paid out", "dividends paid", (CASH,)),
    Term("sbc, stock-based compensation, share-based compensation", "stock-based compensation", (CASH,)),
    Term("buyback, repurchase", "repurchases common stock share repurchase program", (CASH,), (Section.MARKET,)),
    Term("restructuring costs, restructuring charges, impairment", "restructuring impairment charges", (INCOME,)),
)

RATIOS = (
    Term("ebitda", "ebitda operating income depreciation amortization", (INCOME, CASH)),
    Term("roa, return on assets, asset turnover", "net income total assets", (INCOME, BALANCE)),
    Term("roe, return on equity", "return on equity net income stockholders equity", (INCOME, BALANCE)),
    Term("roic, roce, return on invested capital, return on capital", "return invested capital", (INCOME, BALANCE)),
    Term(
        "inventory turnover, inventory turns, days inventory, dio, sold its inventory",
        "inventories cost of sales",
        (INCOME, BALANCE),
    ),
    Term("dso, days sales outstanding, receivables turnover", "accounts receivable revenue", (INCOME, BALANCE)),
    Term("dpo, days payable, payables turnover", "accounts payable cost of sales", (INCOME, BALANCE)),
    Term("ccc, cash conversion cycle, cash cycle", "inventories receivable payable", (INCOME, BALANCE)),
    Term(
        "quick ratio, current ratio, cash ratio, acid test, working capital",
        "total current assets current liabilities",
        (BALANCE,),
    ),
    Term("operating cash flow ratio", "operating activities current liabilities", (BALANCE, CASH)),
    Term("leverage, debt to equity, debt ratio, gearing, solvency", "debt stockholders equity", (BALANCE,)),
    Term("interest coverage, coverage ratio, times interest earned", "operating income interest expense", (INCOME,)),
    Term("payout ratio, retention ratio, dividend cover", "dividends paid net income", (INCOME, CASH)),
    Term(
        "capital intensive, capital intensity, asset light, asset heavy",
        "property plant equipment capital expenditures total assets",
        (INCOME, BALANCE, CASH),
    ),
)

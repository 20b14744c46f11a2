"""The wordings by which a sentence is chosen for a report."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Cue:
    pattern: re.Pattern[str]
    example: str

    def count(self, text: str) -> int:
        """How many different words of this cue a text holds."""
        return len({found[0].lower()[:5] for found in self.pattern.finditer(text)})

    def __call__(self, text: str) -> bool:
        return self.pattern.search(text) is not None


def cue(phrases: str, example: str) -> Cue:
    """`phrases` are comma-separated patterns, each of which matches whole words in any case."""
    return Cue(re.compile(rf"\b(?:{'|'.join(phrases.split(', '))})\b", re.IGNORECASE), example)


# In filings and calls.
REASON = cue(
    "driven, due (?:\\w+ )?to, reflect(?:s|ed|ing)?, attributable to, as a result of, resulted from, benefited from, "
    "because of, led by, on (?:strong|higher|lower|weak)\\w*, as demand",
    "Revenue rose, driven by sales of sensors.",
)
MOVEMENT = cue(
    "increas\\w+, decreas\\w+, declin\\w+, up, down, grew, growth, rose, fell, higher, lower, flat, improved",
    "Gross margin declined.",
)
VERB = cue("was, were, is, are, \\w+creased, declined, grew, rose, fell, reflect\\w*, driven, due", "Revenue grew.")
HYPOTHETICAL = cue("could, may, might, would, if, can", "Demand could fall.")
EXPECTATION = cue(
    "expect(?:s|ed|ing)?, anticipates?, scheduled to, plans? to, on track, will (?:be|grow|increase|decline|remain)",
    "We expect supply to stay tight.",
)
BOILERPLATE = cue(
    "forward-looking, safe harbor, risk factors, non-gaap (?:financial )?measures?, reconciliations?, webcast, "
    "conference call, replay, accounting (?:standards?|pronouncements?), refer to, see note",
    "This release holds forward-looking statements.",
)
HOUSEKEEPING = cue(
    "tax(?:es)?, interest (?:income|expense), other income, dividends?, repurchases?, cash, receivables?, "
    "deferred revenue, headquartered, geograph\\w+, leases?, amortization",
    "The tax rate fell because of a credit.",
)
LONGER_PERIOD = cue(
    "full[- ]year, (?:six|nine) months, first half, year[- ]to[- ]date, for (?:the )?fiscal(?: year)? \\d+, "
    "fiscal[- ]year (?:\\d+ )?(?:revenue|gross|gaap|operating), for the (?:fiscal )?year, "
    "(?<!of )(?<!quarter )fiscal \\d+ (?:gaap|revenue)",
    "For the full year, revenue rose.",
)
QUARTER = cue("quarter(?:ly)?, sequential(?:ly)?, three months, q[1-4]", "Revenue rose sequentially.")
ONE_OFF = cue(
    "charges?, write-?(?:downs?|offs?), impairments?, restructuring, previously reserved, settlement",
    "We took a $40 million charge for unsold sensors.",
)
GAINS = cue("(?:net|unrealized|investment) gains?, tax benefit of", "Net gains on shares held were $9 million.")
TOPICS = {
    "Gross margin": cue("gross (?:margins?|profit)", "Gross margin fell."),
    "Expenses": cue(
        "operating expenses, research and development (?:expenses?|costs), R&D expenses?, and administrative",
        "Operating expenses rose.",
    ),
    "Revenue": cue("revenues?, (?<!of )sales", "Net sales rose."),
}
WATCHED = cue(
    "margins?, demand, supply, constrain\\w+, ramp\\w*, delay\\w*, yields?, inventor\\w+, pric(?:es?|ing), shipments?, "
    "export, tariffs?, china, competition, capex, backlog, orders, shortages?, transition, sustainab\\w+, revenue",
    "Supply will limit shipments.",
)
HAPPENED = cue(
    "ha(?:s|ve) (?:\\w+ed|been|had|begun|made), (?:announced|imposed|published|informed|issued|incurred|experienced|"
    "received|began|recently|negatively impacted|were|was), for example",
    "In March the government imposed a licence requirement.",
)

# In questions.
STOCK = cue("stock, shares, share price, market reaction, price reaction", "Why did the stock fall?")
FELL = cue(
    "f[ae]ll(?:en|s|ing)?, drop(?:ped|s)?, declin(?:e|ed), s[aiu]nk, slid(?:e)?, (?:go|went|trade|traded) down, "
    "(?:sell|sold)[- ]?off, (?:tank|plunge?|tumble?|slump|crash|dip)(?:p?ed)?",
    "Why did it drop?",
)
ROSE = cue(
    "r[io]sen?, rall(?:y|ied), (?:go|went|trade|traded) up, (?:jump|soar|surge?|climb|gain|pop)(?:p?ed)?",
    "Why did it jump?",
)
REACTED = cue("react(?:ed|ion)?, moved?, respond(?:ed)?, (?:do|did|perform) after", "How did the market react?")
EARNINGS = cue("earnings, results, quarter(?:ly)?, q[1-4], report(?:ed|ing)?, print, guidance, eps", "After earnings")
EXPECTED = cue(
    "(?:with|to|against|versus|vs|beat|miss|missed|meet|met|exceed|exceeded) (?:\\w+\\W+){0,3}"
    "(?:expectations|estimates), consensus, beat or miss, "
    "earnings (?:brief|review|surprise|reaction|beat|miss)",
    "Did the results meet analysts' expectations?",
)
MISSED = cue("miss(?:ed)?, f[ae]ll short", "Why did it miss estimates?")
BEAT = cue("beat, exceed(?:ed)?", "Why did it beat estimates?")
SUMMARY = cue("summari[sz]e, summary, recap, overview, highlights, takeaways, tl;?dr", "Summarise the latest report.")
REPORT = cue(
    "reports?, filing, results, earnings, quarter, release, call, transcript, 10-?[kq], 20-?f, q[1-4]",
    "the latest 10-Q",
)

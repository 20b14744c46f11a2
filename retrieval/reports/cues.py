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
FORWARD = cue(
    "(?:we|company|management) (?:\\w+ly |also |now |still |continues? to |do not )?(?:expects?|anticipates?"
    "|plans? to), "
    "(?:is|are) (?:\\w+ )?(?:expected|scheduled|anticipated) to, on track, "
    "(?:outlook|guidance) (?:does not )?(?:assumes?|reflects?|includes?|excludes?), (?:is|are) not assuming, "
    "will (?:be(?! \\w+ed\\b)|grow|increase|decline|remain)",
    "We now expect supply to stay tight.",
)
DESCRIBES = cue(
    "(?:is|are) (?:an?|the|one of)(?: \\S+){0,5} (?:leader|company|provider|maker|supplier|\\w+er of), "
    "we (?:design|develop|make|manufacture|provide|sell|offer|operate)",
    "We are a small provider of sensors.",
)
ACCOUNTING = cue(
    "recogni[sz]\\w+, useful lives, fair value, carrying, estimates, assumptions?, reserves?, generally, typically",
    "We recognize revenue on delivery.",
)
BOILERPLATE = cue(
    "forward-looking, safe harbor, risk factors, non-gaap (?:financial )?measures?, reconciliations?, webcast, "
    "conference call, replay, accounting (?:standards?|pronouncements?), refer to, see note, rights reserved, "
    "trademarks of, section titled, (?:following )?tables? (?:above|below|presents|sets forth)",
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
    "Gross margin": cue("gross (?:margins?|profit), costs? of (?:sales|revenues?|goods)", "Gross margin fell."),
    "Expenses": cue(
        "operating expenses, research and development (?:expenses?|costs), R&D expenses?, and administrative",
        "Operating expenses rose.",
    ),
    "Revenue": cue("revenues?, (?<!of )sales(?! and marketing)", "Net sales rose."),
}
WATCHED = cue(
    "margins?, demand, supply, constrain\\w+, ramp\\w*, delay\\w*, yields?, inventor\\w+, pric(?:es?|ing), shipments?, "
    "exports?, tariffs?, china, competit\\w+, capex, backlog, orders, shortages?, transition, sustainable, revenue, "
    "sales, production, volumes?, bookings, traffic, subscribers?, inflation, recalls?, credit losses, concentrat\\w+",
    "Supply will limit shipments.",
)
COMPLIANCE = cue(
    "privacy, personal (?:data|information), cyber\\w*, sustainability, esg, climate, tax(?:es|ation)?, "
    "responsible use, "
    "internal controls?, stock price, indebtedness, employees, governing documents, intellectual property",
    "We are subject to privacy laws.",
)
HARM = cue(
    "(?:negatively|adversely) (?:impacted|affected), harmed, headwinds?, investigat\\w+, restrict\\w+, licens\\w+, "
    "tariffs?, sanctions?, bans?, charges?, shortages?, constraints?, cancell?\\w+, strikes?, grounded, provisions?",
    "Margins were negatively impacted by a shortage.",
)
HAPPENED = cue(
    "ha(?:s|ve) (?:\\w+ed|been|had|begun|made), (?:announced|imposed|published|informed|issued|incurred|experienced|"
    "received|began|recently|negatively impacted|were|was), for example",
    "In March the government imposed a licence requirement.",
)

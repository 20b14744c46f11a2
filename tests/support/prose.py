"""Model-written sentences on the sample's brief, as an LLM might word them. {name} stands for a citation."""

import re

# Words that one piece of the brief's evidence holds.
CITED = {
    "stock": "closed at 120.00",
    "market": "BMKQ closed",
    "rival": "Orvantis Microdevices closed",
    "revenue": "Revenue, Q4 fiscal 2024, USD",
    "consensus": "reported 2025-02-04",
    "guided": "Revenue, guidance, Q4",
    "eps": "Non-GAAP diluted EPS, Q4 fiscal 2024",
    "margin": "Non-GAAP gross margin, Q4 fiscal 2024",
    "outlook": "Revenue, guidance, Q1",
    "margin_outlook": "Non-GAAP gross margin, guidance, Q1",
    "memory": "higher costs for high-bandwidth memory",
    "china": "sales to China by about",
    "foundry": "We depend on a single foundry",
    "customers": "A few customers account",
    "kestrava": "Kestrava",
}
FAITHFUL = [
    "Velmora's shares dropped 7.5% on February 5, 2025, closing at $111.00 {stock}.",
    "The stock slid from $120.00 to $111.00 the day after the release {stock}.",
    "Shares lost 7.5% while the benchmark gained 0.4% {stock}{market}.",
    "The broader market was roughly flat, so the decline appears specific to Velmora {stock}{market}.",
    "Trading was heavy, at 3.4 times the recent average volume {stock}.",
    "Orvantis Microdevices also declined, by 2.0% {rival}.",
    "Fourth-quarter revenue came in at $1.45 billion, up 61% year over year {revenue}.",
    "Revenue grew 16% sequentially to $1,450 million {revenue}.",
    "Revenue of $1.45 billion topped the $1.41 billion that analysts expected {revenue}{consensus}.",
    "Sales beat Wall Street's estimate by 2.8% {revenue}{consensus}.",
    "The company exceeded its own $1.40 billion forecast by about 3.6% {revenue}{guided}.",
    "Adjusted earnings were $0.98 per share, ahead of the $0.94 consensus {eps}{consensus}.",
    "Non-GAAP EPS beat estimates by $0.04 {eps}{consensus}.",
    "Both revenue and earnings per share came in above expectations {revenue}{eps}{consensus}.",
    "However, non-GAAP gross margin slipped to 61.0% from 63.0% in the prior quarter {margin}.",
    "Gross margin contracted by 200 basis points sequentially {margin}.",
    "Management attributed the lower gross margin to higher high-bandwidth memory costs {memory}.",
    "Higher memory costs weighed on gross margin {memory}.",
    "For the first quarter of fiscal 2025, Velmora guided revenue to $1.42 billion {outlook}.",
    "The outlook implies a 2.1% sequential decline in revenue {outlook}{revenue}.",
    "The company expects non-GAAP gross margin to fall further, to 59.0% {margin_outlook}{margin}.",
    "Investors may have been disappointed by guidance for a 59.0% gross margin {margin_outlook}.",
    "The weaker revenue outlook could have contributed to the sell-off {outlook}{revenue}{stock}.",
    "New export controls should cut first-quarter sales to China by roughly $120 million {china}.",
    "A key risk to watch is Velmora's dependence on a single foundry {foundry}.",
    "Velmora warns that an interruption at its sole foundry would halt shipments {foundry}.",
    "Customer concentration is another risk, as a few customers account for much of revenue {customers}.",
    "Kestrava is one of Velmora's suppliers {kestrava}.",
    "Management cited “higher costs for high-bandwidth memory” {memory}.",
    "Despite the beat, the stock fell 7.5% {stock}{revenue}{consensus}.",
]
UNFAITHFUL = [
    "Velmora's shares dropped 7.5% on February 6, 2025 {stock}.",
    "The stock rose from $111.00 to $120.00 {stock}.",
    "Shares gained 7.5% {stock}.",
    "Shares surged after the release {stock}.",
    "Shares lost 0.4% {stock}{market}.",
    "Orvantis Microdevices declined by 7.5% {stock}{rival}.",
    "Revenue came in at $1.45 million {revenue}.",
    "Revenue shrank 16% sequentially {revenue}.",
    "Revenue grew 16% year over year {revenue}.",
    "Revenue missed the consensus {revenue}{consensus}.",
    "Revenue fell short of estimates {revenue}{consensus}.",
    "Net income was $1.45 billion {revenue}.",
    "GAAP diluted EPS was $0.98 {eps}.",
    "Third-quarter revenue came in at $1.45 billion {revenue}.",
    "Revenue was $1.41 billion {revenue}{consensus}.",
    "Non-GAAP gross margin improved to 61.0% from 63.0% in the prior quarter {margin}.",
    "Management attributed the lower gross margin to price cuts {memory}.",
    "Management blamed a factory fire for the lower gross margin {memory}.",
    "Lower memory costs lifted gross margin {memory}.",
    "Guidance was withdrawn {outlook}.",
    "Revenue was disappointing {revenue}.",
    "The stock fell because of the weak outlook {stock}{outlook}.",
    "Weak guidance caused the sell-off {stock}{outlook}.",
    "New export controls should cut first-quarter sales to Japan by roughly $120 million {china}.",
    "New export controls will not reduce sales to China {china}.",
    "An interruption at its foundry has halted shipments for weeks {foundry}.",
    "Velmora lost its largest customer {customers}.",
    "Kestrava is one of Velmora's customers {kestrava}.",
    "Velmora acquired Kestrava {kestrava}.",
    "Management cited “soaring costs for high-bandwidth memory” {memory}.",
]


def worded(draft, sentence, cited=CITED):
    """The draft with this sentence as all of its text."""

    def marker(name):
        held = (f"{item.about} {item.citation.quote} {[leg.text for leg in item.legs]}" for item in draft.evidence)
        return f"[{next(number for number, text in enumerate(held, 1) if cited[name[1]] in text)}]"

    return draft.edited(re.sub(r"\{(\w+)\}", marker, sentence))

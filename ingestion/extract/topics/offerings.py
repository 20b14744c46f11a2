"""Products and end markets, from the part of a report that describes the business."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from filingraph.ingestion.document import Block, Document
from filingraph.ingestion.extract.topics import nouns, products
from filingraph.ingestion.extract.topics.markets import BUYER_WORDS, MARKET_WORDS, listed_markets
from filingraph.ingestion.extract.topics.voice import Voice, unreal
from filingraph.ingestion.extract.topics.words import tokens, vocabulary
from filingraph.ingestion.text import sentences
from filingraph.kg.model import ANNUAL_FORMS, Claim, Detail, Extraction, Kind, Party, Rel, Section
from filingraph.kg.names import company_key

MOST = {Rel.PRODUCES: 30, Rel.OPERATES_IN: 20, Rel.SERVES: 20}  # a report says the main things first
OPENING_BLOCKS = 400  # stand in for the business section of an annual report that has none marked
LONGEST_SENTENCE = 700


@dataclass(frozen=True)
class Selling:
    """A wording that makes the list of markets after it the filer's own."""

    name: str
    pattern: re.Pattern[str]
    example: str
    heads: frozenset[str] = MARKET_WORDS | BUYER_WORDS
    then: re.Pattern[str] = re.compile("")  # what the sentence must also say


_INTO = r"(?:to|into|in|for|across|within|serving|serves?|address(?:es)?|targets?)"
_FILLER = (
    r"(?: (?:the|a|an|our|both|many|several|various|different|multiple|primarily|customers|clients|companies|in|of"
    r"|(?:\w+ )?(?:range|variety) of))* ?$"
)
_WE = r"\bwe (?:\w+ly |also )?"
_SEGMENTS = vocabulary("segment segments")

SELLING = (
    Selling(
        "we serve",
        re.compile(rf"{_WE}(?:serves?|address(?:es)?|targets?|(?:operate|compete|participate)s? in){_FILLER}"),
        "We serve customers in the mining and marine industries.",
    ),
    Selling(
        "we sell into",
        re.compile(
            rf"{_WE}(?:(?:design|develop|manufacture|sell|market|provide|offer|suppl|produce|deliver)\w*"
            rf"|(?:are|is) .{{0,60}}(?:provider|supplier|manufacturer|producer|leader))\b.{{0,220}} {_INTO}{_FILLER}"
        ),
        "We sell flow valves to the mining and marine industries.",
    ),
    Selling(
        "our products are used in",
        re.compile(
            r"\bour .{0,80}\b(?:(?:are|is|been) (?:\w+ )?(?:used|sold|deployed|designed|found|marketed|utilized)"
            rf"\b.{{0,80}} {_INTO}|serves?|address(?:es)?|targets?){_FILLER}"
        ),
        "Our flow valves are used in mining and marine applications.",
    ),
    Selling(
        "our customers are in",
        re.compile(
            r"\bour (?:.{0,120} )?(?:customers|clients)(?: (?:are|operate|span))?(?: primarily)? "
            rf"(?:in|across){_FILLER}"
        ),
        "Our customers are primarily in the mining and marine industries.",
    ),
    Selling(
        "a unit sells into",
        re.compile(
            r"(?:\b(?:products|segment|division|business|businesses) (?:\w+ly )?serves?"
            rf"|\b(?:products|solutions|services|sales)(?: primarily)? (?:to|for)){_FILLER}"
        ),
        "The Flow segment serves the mining and marine industries.",
    ),
    Selling(
        "our markets",
        re.compile(r"\bour(?: (?:primary|principal|key|main|major|two|three|four|five|largest))* ?$"),
        "Our principal markets include mining and marine.",
        (MARKET_WORDS | BUYER_WORDS) - {"applications"},  # "our AI applications" are products
    ),
    Selling(
        "in the market, we sell",
        re.compile(r"^(?:in|for|within)(?: the)? ?$"),
        "In the mining and marine markets, we offer a year's warranty.",
        MARKET_WORDS - {"applications"},
        re.compile(
            r"(?:markets?|industry|industries|sectors?), (?:we (?:\w+ly )?(?:offer|sell|provide|supply|compete)|our)\b"
        ),
    ),
    Selling(
        "our segments",
        re.compile(rf"(?:\bour|^the|{_WE}(?:ha(?:ve|s)|operates?|reports?)\b.{{0,25}}|\bour .{{0,30}}reportable) ?$"),
        "We have two segments: Mining and Marine.",
        _SEGMENTS,
    ),
)

# Before "customers" these say how a sale is made, or who pays, and not into which market.
_NO_BUYERS_MARKET = frozenset({"retail", "consumer", "automotive"})
# In a segment's name these say what the filer does, and not for whom.
_ACTIVITIES = frozenset({"manufacturing", "packaging"})
# What follows describes someone else: "our acquisition of Borealis, a supplier to the marine industry".
_ANOTHER_PARTY = re.compile(r"\b(?:acquisition of|acquired|companies that|partners that|investment in)\b")

_HEADS = MARKET_WORDS | BUYER_WORDS | _SEGMENTS
_NAMES_MARKETS = re.compile("market|industr|sector|vertical|applications|customers|clients|oems|manufacturers|segment")
_OTHER_MARKET = re.compile(r"\b(?:markets?|industry|industries|applications), ")
_WORD = re.compile(r"\w+")
_OFF_TOPIC = re.compile(
    r"human capital|employee|people|talent|workforce|diversity|compensation|benefits|culture|regulat|available info"
    r"|executive officers|sustainab|environment|supplie|raw material|sourcing|competit(?:ion|ors)",
    re.IGNORECASE,
)


def extract(document: Document, filer: Party, out: Extraction) -> None:
    voice = Voice(filer)
    found: dict[Rel, dict[tuple[str, str], Claim]] = {kind: {} for kind in MOST}
    companies = {
        company_key(name)
        for claim in out.claims
        for party in (claim.subject, claim.object, filer)
        if party.kind is Kind.COMPANY
        for name in (party.name, party.written)
    } | {company_key(filer.name), voice.first_word, *map(company_key, (*out.aliases, filer.ticker or ""))}
    for claim in _all_claims(_describing(document), filer, voice):
        if claim.type is Rel.PRODUCES and company_key(claim.object.name) in companies:
            continue
        kept = found[claim.type]
        if len(kept) < MOST[claim.type]:
            kept.setdefault((claim.subject.name.lower(), claim.object.name.lower()), claim)
        if claim.type is not Rel.SERVES and (filer.name.lower(), claim.object.name.lower()) in kept:
            party = kept[filer.name.lower(), claim.object.name.lower()].object
            if claim.passage not in (passages := out.mentions.setdefault(party, [])):
                passages.append(claim.passage)
    made = {product for _, product in found[Rel.PRODUCES]}
    out.claims += [*found[Rel.PRODUCES].values(), *found[Rel.OPERATES_IN].values()]
    out.claims += [claim for (product, _), claim in found[Rel.SERVES].items() if product in made]


def _describing(document: Document) -> list[Block]:
    blocks = [block for block in document.blocks if block.section is Section.BUSINESS]
    if len(blocks) < 10 and (document.filing.form or "").removesuffix("/A") in ANNUAL_FORMS:
        blocks = [block for block in document.blocks[:OPENING_BLOCKS] if block.section is not Section.RISK_FACTORS]
    return [b for b in blocks if b.kind in ("paragraph", "item") and not _OFF_TOPIC.search(b.heading or "")]


def _all_claims(blocks: list[Block], filer: Party, voice: Voice) -> Iterator[Claim]:
    lead_in = None
    for block in blocks:
        texts = [block.text[start:end] for start, end in sentences(block.text)]
        for text in texts:
            yield from _claims(text, block.passage, filer, voice)
        if block.kind != "item":
            voiced = voice.as_we(texts[-1])
            lead_in = texts[-1] if _factual(voiced) and products.introduces(voiced) else None
        elif lead_in and not block.continues:
            for product in products.itemised(texts[0]):
                details: dict[str, Detail] = {"lead_in": lead_in}
                yield Claim(Rel.PRODUCES, filer, product, texts[0], block.passage, "topics: listed", details=details)


def _factual(voiced: str) -> bool:
    return (
        len(voiced) <= LONGEST_SENTENCE and not unreal(voiced) and nouns.NOT_FOR_SALE.isdisjoint(_WORD.findall(voiced))
    )


def _claims(text: str, passage: int, filer: Party, voice: Voice) -> Iterator[Claim]:
    voiced = voice.as_we(text)
    if not _factual(voiced):
        return
    named = (*products.branded(text), *products.brands(text, voiced))
    made = [*products.sold(text, voiced), *((party, "our brand") for party in named)]
    for product, cue in made:
        yield Claim(Rel.PRODUCES, filer, product, text, passage, f"topics: {cue}")
    if not _NAMES_MARKETS.search(voiced):
        return
    words = tokens(text)
    for market in listed_markets(text, words, _HEADS):
        if market.head in BUYER_WORDS and market.party.name in _NO_BUYERS_MARKET:
            continue
        if market.head in _SEGMENTS and market.party.name in _ACTIVITIES:
            continue
        if f"{voice.first_word} {market.party.written.lower()}" in text.lower():  # its own name
            continue
        lead = text[: words[market.list_start].start]
        voiced_lead = voice.as_we(lead).rstrip()
        if _ANOTHER_PARTY.search(voiced_lead):
            continue
        fitting = (w for w in SELLING if market.head in w.heads and w.pattern.search(voiced_lead[-400:]))
        if wording := next((w for w in fitting if w.then.search(voiced)), None):
            yield Claim(Rel.OPERATES_IN, filer, market.party, text, passage, f"topics: {wording.name}")
            for product, _ in made:
                # Of "pumps for the marine market, and valves for the mining market", each has its own.
                if product.written in lead and not _OTHER_MARKET.search(lead.rpartition(product.written)[2]):
                    yield Claim(Rel.SERVES, product, market.party, text, passage, f"topics: {wording.name}")

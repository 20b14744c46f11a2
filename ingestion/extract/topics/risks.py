"""Each risk factor, and the companies, products and markets that it names."""

import re
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from filingraph.ingestion.document import Block, Document
from filingraph.ingestion.extract.companies import has_legal_form
from filingraph.ingestion.extract.companies.lexicon import is_ordinary
from filingraph.ingestion.extract.topics.markets import MARKET_WORDS, listed_markets
from filingraph.ingestion.extract.topics.risk_headings import SHORTEST, RiskFactor, risk_factors
from filingraph.ingestion.extract.topics.words import Phrases, tokens, vocabulary
from filingraph.ingestion.text import sentences
from filingraph.kg import registry
from filingraph.kg.markets import SPELLINGS, UNMISTAKABLE
from filingraph.kg.model import Claim, Extraction, Kind, Party, Rel, Section

MOST_CONCERNS = 90  # a document

_HEADS = (MARKET_WORDS - {"applications"}) | vocabulary("demand spending")
_SPENDERS = vocabulary("consumer government enterprise energy travel")  # "consumer spending" names no market
_TOO_BROAD = vocabulary("manufacturing")  # "the apparel manufacturing industry" is about apparel
_WORD = re.compile(r"\w+")
_NAMES_MARKETS = re.compile(r"\b(?:markets?|industry|industries|sectors?|verticals?|demand|spending)\b")
# Where the filer's shares are listed, and the shells of its own deals: a risk names them but is not about them.
# Nor is something of a company's ("Acme's cable business") that company.
_INCIDENTAL = re.compile(
    r"\b(?i:nasdaq|nyse|stock exchange|otc markets|merger sub|acquisition sub)\b|[’']s (?:[A-Z]{3}\b|[a-z])| line of "
)
_ORDER = {Kind.COMPANY: 0, Kind.INDUSTRY: 1, Kind.PRODUCT: 2}


def extract(document: Document, filer: Party, out: Extraction) -> None:
    factors = risk_factors([block for block in document.blocks if block.section is Section.RISK_FACTORS])
    if not factors:
        return
    known = _Known(out, filer)
    concerns: list[list[Claim]] = []
    for factor in {factor.heading.lower(): factor for factor in factors}.values():  # a summary may repeat a heading
        risk = Party(Kind.RISK, factor.heading)
        first, last = factor.blocks[0].passage, factor.blocks[-1].passage
        details = {"first_passage": first, "last_passage": last}
        out.claims.append(
            Claim(Rel.FACES, filer, risk, factor.heading, first, "topics: risk heading", details={**details})
        )
        concerns.append(_concerns(factor, risk, known, out))
    by_turns = filter(None, chain.from_iterable(zip_longest(*concerns)))  # so that the cap starves no risk
    out.claims += sorted(islice(by_turns, MOST_CONCERNS), key=lambda claim: claim.passage)


class _Known:
    """The parties that other claims of this document name, under the spellings that it uses."""

    def __init__(self, out: Extraction, filer: Party) -> None:
        named = (party for party in out.mentions if has_legal_form(party.name) or _listed(party.name))
        parties = chain(named, *((claim.subject, claim.object) for claim in out.claims))
        self._spelled = {spelling: Party(Kind.INDUSTRY, SPELLINGS[spelling]) for spelling in UNMISTAKABLE}
        for party in parties:
            company = party.kind is Kind.COMPANY and not party.unnamed and party.name != filer.name
            distinct = party.kind is Kind.PRODUCT and (not party.name.islower() or _specific(party.name))
            if (company or distinct) and party.written.lower() not in SPELLINGS and not _INCIDENTAL.search(party.name):
                self._spelled |= {party.name: party, party.written: party}
        self._own_word = _WORD.findall(f"{filer.name.lower()} we")[0]
        self._phrases = Phrases({spelling: spelling for spelling in self._spelled})
        self._firsts = {words[0] for spelling in self._spelled if (words := _WORD.findall(spelling))}

    def may_be_in(self, text: str) -> bool:
        return not self._firsts.isdisjoint(_WORD.findall(text))

    def named(self, text: str) -> Iterator[Party]:
        if not (self.may_be_in(text) or _NAMES_MARKETS.search(text)):
            return
        words = tokens(text)
        for start, end, spelling in self._phrases.find(words):
            in_a_title = end < len(words) and words[end].lower in ("act", "law", "code")
            in_own_name = spelling in UNMISTAKABLE and start > 0 and words[start - 1].lower == self._own_word
            plain_word = (start, end) == (0, 1) and spelling.istitle() and is_ordinary(spelling.lower())
            if in_a_title or in_own_name or plain_word:
                continue
            if text[words[start].start : words[end - 1].end] == spelling:
                party = self._spelled[spelling]
                yield Party(party.kind, party.name, spelling, party.cik, party.ticker)
        for market in listed_markets(text, words, _HEADS):
            if market.party.name not in (_TOO_BROAD if market.head in MARKET_WORDS else _SPENDERS | _TOO_BROAD):
                yield market.party


def _listed(name: str) -> bool:
    """Bare initials are too often a product's."""
    return not name.isupper() and bool(registry.by_name(name))


def _specific(product: str) -> bool:
    """ "Flow valves" in a risk factor are the filer's own; "software" or "support services" may be anyone's."""
    return " " in product and not product.endswith(("services", "applications", "products", "systems"))


def _concerns(factor: RiskFactor, risk: Party, known: _Known, out: Extraction) -> list[Claim]:
    claims: dict[Party, Claim] = {}
    for block, text in _sentences(factor.blocks):
        for party in known.named(text):
            claims.setdefault(party, Claim(Rel.CONCERNS, risk, party, text, block.passage, "topics: named in a risk"))
            if party.kind is not Kind.COMPANY and block.passage not in (seen := out.mentions.setdefault(party, [])):
                seen.append(block.passage)
    return sorted(claims.values(), key=lambda claim: _ORDER[claim.object.kind])


def _sentences(blocks: list[Block]) -> Iterator[tuple[Block, str]]:
    for block in blocks:
        for start, end in sentences(block.text):
            if end - start >= SHORTEST:
                yield block, block.text[start:end]

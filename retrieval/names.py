"""Which loaded entities a name can mean. A name that is not loaded means none of them, however close."""

from collections.abc import Iterable, Sequence
from functools import cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from filingraph.kg import registry
from filingraph.kg.model import Kind
from filingraph.kg.names import company_key, company_words, compatible, person_name, words
from filingraph.retrieval.catalogue import Catalogue
from filingraph.retrieval.results import Entity

MAX_CANDIDATES = 12
_KINDS = (Kind.COMPANY, Kind.PORTFOLIO, Kind.PERSON, Kind.INDUSTRY, Kind.PRODUCT)  # who has first claim on a name


@cache
def _listed_by_letters() -> dict[str, list[registry.Listed]]:
    """By their first three characters, since normalising every name would slow the first question."""
    found: dict[str, list[registry.Listed]] = {}
    for company in registry.everyone():
        found.setdefault(company.name[:3].lower(), []).append(company)
    return found


def _listed_opening(key: str) -> registry.Listed | None:
    """The largest listed company whose name begins with these two words."""
    companies = _listed_by_letters().get(key[:3], []) if " " in key else []
    return next((company for company in companies if " ".join(words(company.name)[:2]) == key), None)


class Names:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue

    def _best(self, ids: Iterable[str], text: str = "") -> list[Entity]:
        """Companies before other kinds, loaded filers before those only named, and the same legal form first."""
        kinds = self.catalogue.kinds
        found = [entity for entity in dict.fromkeys(ids) if entity in kinds]
        if not found:
            return []
        kind = next((kind for kind in _KINDS if any(kinds[entity] == kind for entity in found)), None)
        found = [e for e in found if kinds[e] == kind][:200]
        entities = self.catalogue.entities(e for e in found if not any(o < e for o in self._among(found, e)))
        if len(entities) > 1 and company_words(text)[1]:
            entities = [e for e in entities if company_words(e.name) == company_words(text)] or entities
        return sorted([entity for entity in entities if entity.filer] or entities, key=lambda e: e.name)[
            :MAX_CANDIDATES
        ]

    def _among(self, ids: Sequence[str], person: str) -> list[str]:
        """A person's namesakes are one candidate, since a hop from any of them follows them all."""
        return [other for other in self.catalogue.namesakes(person) if other in ids]

    def exact(self, text: str) -> list[Entity]:
        """By a name, a short or former name, or a brand that stands for its owner."""
        key, catalogue = company_key(text), self.catalogue
        ids = catalogue.by_key.get(key) or catalogue.by_letters.get(key.replace(" ", ""), [])
        found = self._best(ids, text)
        if len(found) != 1 or found[0].kind != Kind.COMPANY:
            listed = registry.well_known(text) or (found and registry.by_name(text))
            if listed and listed.id in catalogue.kinds and not (found and found[0].filer):
                return self._best([listed.id])
        obscure = found and not any(entity.filer or entity.tickers for entity in found) and not registry.by_name(text)
        if obscure and not company_words(text)[1] and (found[0].kind == Kind.COMPANY or text.istitle()):
            # "Acme" is the filer Acme Foods, and not its subsidiary Acme LLC.
            filers = [
                e for other in catalogue.starting(f"{key} ") for e in catalogue.by_key[other] if catalogue.filings(e)
            ]
            return self._best(filers) or found
        return found

    def ticker(self, text: str) -> list[Entity]:
        symbol = text.upper().replace(".", "-").replace("/", "-")
        listed = registry.by_ticker(symbol)
        return self._best(self.catalogue.by_ticker.get(symbol) or ([listed.id] if listed else []))

    def person(self, text: str) -> list[Entity]:
        """By a full name that could be the same person's, or by a surname alone."""
        name = person_name(text)
        ids = [e for e in self.catalogue.by_last_word.get(name.surname, ()) if self.catalogue.kinds[e] == Kind.PERSON]
        return self._best(p.id for p in self.catalogue.entities(ids) if not name.given or compatible(text, p.name))

    def shortened(self, text: str) -> list[Entity]:
        """By the first words of a name ("Lattice Semi"), unless they are the whole name of another listed company."""
        key, catalogue = company_key(text), self.catalogue
        if len(key) < 3 or ((listed := registry.by_name(text)) and company_key(listed.name) == key):
            return []
        cut = " " in key and len(key.rpartition(" ")[2]) > 3
        keys = catalogue.starting(key if cut else f"{key} ")
        return self._best(e for k in keys for e in catalogue.by_key[k] if catalogue.kinds[e] != Kind.PERSON)

    def opening(self, text: str) -> list[Entity]:
        """A filer or a listed company by two or more words that begin its name: "Ash and Ember", "Acme Semi"."""
        key, catalogue = " ".join(word for part in company_words(text) for word in part), self.catalogue
        cut = key.endswith((" semi", " tech", " pharma", " micro", " comm"))
        keys = catalogue.starting(key if cut else f"{key} ") if " " in key else []
        if not keys or ((listed := registry.by_name(text)) and company_key(listed.name) == key):
            return []
        found = self._best(entity for other in keys for entity in catalogue.by_key[other])
        return [entity for entity in found if entity.kind == Kind.COMPANY and (entity.filer or entity.tickers)]

    def fuller(self, entity: Entity) -> Entity | None:
        """The one company whose name goes on from that of a party known by a bare word: "Zenith" and Zenith Labs."""
        key, form = company_words(entity.name)
        if entity.kind != Kind.COMPANY or entity.filer or entity.tickers or form:
            return None
        catalogue = self.catalogue
        found = self._best(e for other in catalogue.starting(f"{' '.join(key)} ") for e in catalogue.by_key[other])
        found = [other for other in found if other.kind == Kind.COMPANY and other.id != entity.id]
        return found[0] if len(found) == 1 else None

    def industry(self, text: str) -> list[Entity]:
        """The industry whose name is shortest of those that begin so: "semiconductor" for a SIC title."""
        catalogue = self.catalogue
        keys = sorted(catalogue.starting(company_key(text).removesuffix("s")), key=len)
        return self._best([e for key in keys for e in catalogue.by_key[key] if catalogue.kinds[e] == Kind.INDUSTRY][:1])

    def ending(self, word: str, ordinary: bool) -> list[Entity]:
        """By a company's last word, where that is its own ("Smucker") and not a trade ("Foods")."""
        ids = self.catalogue.by_last_word.get(word, [])
        found = [e for e in self._best(ids) if e.kind == Kind.COMPANY and (e.filer or e.tickers)]
        return found if len(set(ids)) == 1 and not ordinary and not registry.by_name(word) else []

    def abbreviated(self, text: str) -> list[Entity]:
        """A loaded filer by its initials ("J&J") or its words' first two letters ("AMEX"), if no ticker is that."""
        letters = "".join(words(text))
        if not (text.isupper() or "&" in text) or registry.by_ticker(text):
            return []
        return self._best(self.catalogue.by_initials.get(letters, ()))

    def misspelt(self, text: str) -> list[Entity]:
        """One slip in a name, or two in a long one. The name of a listed company is never taken for a slip."""
        key, catalogue = company_key(text), self.catalogue
        if len(key) < 5 or self.listed(text):
            return []
        openings, slips = catalogue.openings(key[0], key.count(" ") + 1), 1 if len(key) < 12 else 2
        near = process.extract(key, list(openings), scorer=OSA.distance, score_cutoff=slips, limit=5)
        closest = [opening for opening, distance, _ in near if distance == near[0][1] and len(opening) > 4]
        return self._best(entity for opening in closest for entity in openings[opening])

    def listed(self, text: str) -> registry.Listed | None:
        """The company in SEC's list that has this name or ticker, or whose name begins with these two words."""
        by_ticker = registry.by_ticker(text) if text.isupper() else None
        return registry.by_name(text) or by_ticker or _listed_opening(company_key(text))

    def lookup(self, text: str) -> list[Entity]:
        """For text that is known to be a name, such as a command's argument."""
        text = text.strip()
        if text in self.catalogue.kinds or ":" in text:
            return self.catalogue.entities([text])
        first, second = (self.ticker, self.exact) if text.isupper() else (self.exact, self.ticker)
        found = first(text) or second(text) or self.shortened(text) or self.person(text)
        return found or self.ending(company_key(text), ordinary=False) or self.misspelt(text)

    def complete(self, text: str, limit: int) -> list[Entity]:
        """Entities for a search box: tickers, then names that begin so, then names with a word that does."""
        key, catalogue = " ".join(words(text)), self.catalogue
        if not key:
            return []
        starting = [entity for other in catalogue.starting(key)[:200] for entity in catalogue.by_key[other]]
        inside = [entity for other in catalogue.keys if f" {key}" in other for entity in catalogue.by_key[other]][:100]
        found = [*self.ticker(text.strip()), *self.exact(text), *_prominent(catalogue.entities(starting))]
        found += _prominent(catalogue.entities(inside))
        return list({entity.id: entity for entity in found or self.misspelt(text)}.values())[:limit]

    def similar(self, text: str) -> list[Entity]:
        """Loaded names that look alike, to offer and never to assume."""
        key = company_key(text)
        near = process.extract(key, self.catalogue.starting(key[:1]), scorer=fuzz.ratio, score_cutoff=80, limit=3)
        return self.catalogue.entities(entity for other, _, _ in near for entity in self.catalogue.by_key[other])[:3]


def _prominent(entities: Sequence[Entity]) -> list[Entity]:
    return sorted(entities, key=lambda entity: (not entity.filer, entity.kind != Kind.COMPANY, len(entity.name)))

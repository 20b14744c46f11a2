"""What the embedding model knows of words that the lexicon lacks: whether they are English, and what they mean."""

import json
import re
from functools import cached_property

from filingraph.embedder import ONNX_TOKENIZER, Embedder, Vectors, default_model, open_embedder
from filingraph.retrieval.plan import Relation as R
from filingraph.settings import DEFAULT_EMBEDDER, Settings

LEAST_LIKENESS, LEAST_LEAD = 0.55, 0.06  # cosine to the nearest example, and its lead over any other sense

# None stands for relationships that the graph does not hold, which must not be taken for those that it does.
_VERBS: dict[R | None, str] = {
    R.SUPPLIERS: "supply, sell to, provide goods to, manufacture for, ship to, deliver to, stock, provision, outfit",
    R.CUSTOMERS: "buy from, purchase from, order from, source from, shop from, depend on, patronize",
    R.COMPETITORS: "compete with, fight, rival, oppose, contest, struggle against, wrestle with, beat, attack, duel",
    R.PARTNERS: "partner with, collaborate with, ally with, team up with",
    R.ACQUIRERS: "acquire, take over, buy out, annex, devour, merge with",
    None: "sue, audit, lend to, regulate, advise, insure, finance, like, hate, praise, criticize, visit, investigate, "
    "invent, design, fire, leave, copy, inspire, own shares in, rate, cover, support, help, owe, sponsor, represent",
}
_ROLES: dict[R | None, str] = {
    R.SUPPLIERS: "suppliers, vendors, purveyors, manufacturers, providers",
    R.CUSTOMERS: "customers, clients, buyers, patrons, consumers, shoppers",
    R.COMPETITORS: "competitors, rivals, opponents, antagonists, enemies",
    R.PARTNERS: "partners, allies, collaborators",
    R.ACQUISITIONS: "acquisitions, takeovers, purchases of companies",
    R.OFFICERS: "executives, officers, top managers, bosses, chiefs",
    None: "auditors, lenders, lawyers, regulators, employees, workers, friends, critics, factories, offices, patents, "
    "problems, goals, plans, values, fans, unions, analysts, scientists, engineers, strengths, properties, locations",
}


class English:
    """Always the default model, whichever embeds the passages, since the thresholds are its own. Loaded on need."""

    def __init__(self, settings: Settings) -> None:
        self._cache = settings.cache

    def _embedder(self) -> Embedder:
        return open_embedder(DEFAULT_EMBEDDER, "cpu", self._cache)

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(json.loads((default_model(self._cache) / ONNX_TOKENIZER).read_bytes())["model"]["vocab"])

    def is_ordinary(self, word: str) -> bool:
        """Whether the model has a token for the word or its root, as it has for common words and few names."""
        root = re.sub(r"(?<=...)(s|ed|ing|ly)$", "", word)
        return not self._vocabulary.isdisjoint((word, root, root + "e" * word.endswith(("ed", "ing"))))

    @cached_property
    def _examples(self) -> dict[bool, tuple[list[R | None], Vectors]]:
        found = {}
        for noun, table in ((False, _VERBS), (True, _ROLES)):
            pairs = [(relation, phrase) for relation, phrases in table.items() for phrase in phrases.split(", ")]
            found[noun] = [relation for relation, _ in pairs], self._embedder().embed([phrase for _, phrase in pairs])
        return found

    def relation(self, phrase: str, noun: bool) -> R | None:
        """What the phrase's subject, or those that it names, are to the company. None where that is in doubt."""
        relations, vectors = self._examples[noun]
        ranked = sorted(zip(vectors @ self._embedder().embed([phrase])[0], relations, strict=True), key=lambda p: -p[0])
        likeness, relation = ranked[0]
        runner_up = next(score for score, other in ranked if other != relation)
        return relation if likeness >= LEAST_LIKENESS and likeness - runner_up >= LEAST_LEAD else None

"""Words that only say what sort of party is meant: "Which auto suppliers…", "Acme's power management rivals".

They come from every trade, so they are known by where they stand and not by the lexicon.
"""

import re
from itertools import takewhile

from filingraph.retrieval.language.symbols import Clause, Symbol
from filingraph.retrieval.language.words import is_participle
from filingraph.retrieval.plan import Relation as R

_INSIDE_A_PHRASE = "unknown goods generic filler and comma direct else top unknown_relation".split()
_BETWEEN_PHRASES = "wh be the it comma of to for at on in from by with as".split()


def mark_descriptors(clause: Clause) -> None:
    for role in clause.of("role"):
        _rival_as_verb(clause, role)
    for wh in clause.tagged("wh"):
        if wh.has("which") or wh.words == ("what",):
            _asked_for(clause, _phrase(clause.after(wh)))
    for opening in clause.tagged("poss", "as"):
        _before_a_role(clause.after(opening))
    for opening in clause.tagged("poss"):
        _joined_by_and(clause.after(opening))
    for opening in clause.tagged("in"):
        if clause.before(opening).of("name") and clause.before(opening).relations:
            _field(Clause(symbol for symbol in clause.after(opening) if not symbol.has("stop")))
    for verb in clause.tagged("make"):
        _product(clause.after(verb))


def _rival_as_verb(clause: Clause, role: Symbol) -> None:
    """In "Which vendors rival Acme?", the noun phrase ends at the vendors."""
    left, right = clause.before(role)[-1:], clause.after(role)[:1]
    if role.words == ("rival",) and left and left[0].plural and left[0].is_relation and Clause(right).of("name"):
        role.category = "verb"


def _before_a_role(symbols: Clause) -> None:
    """As in "Acme's power management rivals"."""
    phrase = _phrase(symbols)
    if heads := [symbol for symbol in phrase if symbol.category == "role" or symbol.words == ("sources",)]:
        _describe(phrase.before(heads[-1]), acronyms=True)


def _joined_by_and(symbols: Clause) -> None:
    """In "Acme's bottle and can suppliers", "and" joins no relations, whatever the words might mean."""
    words = Clause(takewhile(lambda symbol: symbol.category != "role", symbols))
    joined = words.has("and") and len(words) <= 5 and not words[0].has("and") and len(words) < len(symbols)
    if joined and not words.of("name") and not words.has(*_BETWEEN_PHRASES):
        _describe(words, acronyms=True)
        for joint in words.tagged("and"):
            joint.drop()


def _field(words: Clause) -> None:
    """As in "competes with Acme in process control"."""
    plain = all(word.has(*_INSIDE_A_PHRASE) or (word.category == "verb" and not word.plural) for word in words)
    if plain and not (words and words[-1].category == "verb" and is_participle(words[-1].words[0])):
        _describe(words, acronyms=False)


def _product(symbols: Clause) -> None:
    """In "Who makes the Zephyr for Acme?", the capital marks no company."""
    made = Clause(takewhile(lambda symbol: not symbol.has("for"), symbols))
    if len(made.content) == 1 and symbols.after(made[-1]).of("name") and not made.has("poss"):
        name = made.content[0]
        if name.mention and not name.mention.entities and not name.mention.listed:
            name.drop("goods", "topic")
            name.mention = None


def _phrase(symbols: Clause) -> Clause:
    """The noun phrase that these symbols begin with."""

    def belongs(symbol: Symbol) -> bool:
        rest = symbols.after(symbol)
        if symbol.category == "verb":  # "packaged goods makers", but not the verb of "which companies make chips"
            before = symbols.before(symbol)
            headed = any(other.plural or other.has("generic") or other.is_name for other in before)
            modifies = any(other.category == "role" for other in takewhile(lambda s: not s.is_name, rest[:2]))
            return symbol.words == ("sources",) or (
                modifies and not headed and not symbol.plural and len(symbol.words) == 1
            )
        return (
            symbol.category == "role" or symbol.has(*_INSIDE_A_PHRASE) or _is_no_company(symbol) or symbol.has("metric")
        )

    return Clause(takewhile(belongs, symbols))


def _is_no_company(symbol: Symbol) -> bool:
    """Capitals that were taken for a name, though no filer has it: EV, IT, SaaS, Fortune 500."""
    mention = symbol.mention
    if not mention or any(entity.filer for entity in mention.entities):
        return False
    return mention.text.isupper() or (not mention.entities and bool(re.search(r"[a-z][A-Z]$| \d+$", mention.text)))


def _asked_for(clause: Clause, phrase: Clause) -> None:
    """In "Which cloud vendors do Acme and Zenith name as rivals?", the vendors need be no one's suppliers."""
    rest = clause.after(phrase[-1]) if phrase else Clause()
    firm = [symbol for symbol in rest.relations if not symbol.has("soft")]
    if (
        not (firm or rest.has("link", "share"))
        or not rest.of("name")
        or (phrase[-1].has("metric") and phrase[-1].words != ("assets",))
    ):
        return
    head, described = phrase[-1], Clause(phrase[:-1])
    _describe(described, acronyms=rest[0].has("aux") or head.has("generic"))
    if head.has("generic") and described.relations:
        head, described = described.relations[-1], described.before(described.relations[-1])
    sort = head.has("loose") or described.has("goods", "direct")
    owned = rest[0].has("of", "to", "for") or described.of("name") or rest.has("also", "shared")
    if any(symbol.relation == R.COUNTERPARTIES for symbol in firm):
        return  # "Which vendors work with Acme?" has no other word for the relation
    if head.has("metric", "unknown_relation"):
        head.drop("generic", "kind")
    elif head.relation in (R.SUPPLIERS, R.OFFICERS) and head.category == "role" and sort and firm and not owned:
        head.drop("generic", "kind", *(["topic"] if head.way and head.way.last.about else []))


def _describe(words: Clause, acronyms: bool) -> None:
    for symbol in words:
        left, right = words.before(symbol)[-1:], words.after(symbol)[:1]
        compound = symbol.category == "role" and not symbol.words[-1].endswith("s") and Clause(left).has("topic")
        if (
            symbol.category == "verb"
            or symbol.has("unknown")
            or (compound and not right)
            or (acronyms and _is_no_company(symbol))
        ):
            symbol.drop("goods", "topic")
            symbol.mention = None
    for joint in words.tagged("and", "comma"):
        if Clause(words.before(joint)[-1:]).has("goods"):
            joint.drop()

"""How people's names are spelled."""

import re

from filingraph.kg.names import SUFFIXES

PARTICLES = frozenset(
    "al bin da das de del dela della den der di do dos du el la le st ten ter van vande vander von y".split()
)


def tidy(name: str) -> str:
    """A name in capitals as it would be printed: "JOHN O'NEIL-MCKAY III" is "John O'Neil-McKay III"."""
    return " ".join(map(_cased, name.split()))


def _cased(word: str) -> str:
    plain = word.strip(".,").lower()
    if plain in SUFFIXES:
        return f"{plain.title()}." if plain.endswith("r") else plain.upper()
    if not re.sub(r"^Ma?c|^[DL][aei]", "", word).isupper() or not re.search("[AEIOUYÀ-Ý]", word):
        return word  # already cased, or initials without stops: "TJ"
    return re.sub(r"\bMc(\w)", lambda found: f"Mc{found[1].upper()}", word.title())

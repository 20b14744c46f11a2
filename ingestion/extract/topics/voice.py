"""Reads a sentence as the filer's own statement, however the filer refers to itself."""

import re

from filingraph.kg.model import Party
from filingraph.kg.names import LEGAL_WORDS, company_key

# Plans, conditions and denials state no present fact.
_UNREAL = re.compile(
    r"\b(?:not|no longer|never|if|unless|whether|intends?|plans? to|expects?|aims?|seeks?|hopes?|may|might|could|would"
    r"|will|previously|formerly|discontinued|exited|divested|potential|opportunit(?:y|ies))\b"
)


class Voice:
    def __init__(self, filer: Party) -> None:
        words = company_key(filer.name).split() or ["we"]
        self.first_word = words[0]
        name = words[0] + "".join(rf"(?:[ -]{word})?" for word in words[1:])
        legal = "|".join(sorted(LEGAL_WORDS))
        self._self = re.compile(
            rf"(?:^|(?<=, ))(?:(?:the|our) company|the registrant|(?:the )?{name}(?:,? (?:{legal})\b\.?){{0,2}})"
            r"(?:,? (?:and|with|through|together with) (?:its (?:[\w-]+ ){0,3})?subsidiaries,?)?"
            r"(?: \([^()]{0,160}\),?)?(?P<owns>[’']s)?(?= )"
        )

    def as_we(self, text: str) -> str:
        """The sentence in lower case with "we" or "our" for the filer."""
        lower = "".join(letter.lower()[0] for letter in text) if "İ" in text else text.lower()
        return self._self.sub(lambda match: "our" if match["owns"] else "we", lower, count=1)


def written_after(text: str, voiced: str, place: int) -> str:
    """`text` from a place in `voiced`, which may lie before or after the filer's name."""
    return text[place if text.lower().startswith(voiced[:place]) else len(text) - len(voiced) + place :]


def unreal(voiced: str) -> bool:
    return bool(_UNREAL.search(voiced))

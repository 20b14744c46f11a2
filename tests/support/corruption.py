"""Ways to spoil a good draft. Each takes a draft and a random source, and gives None where it cannot apply.

A report is spoilt in its text. A graph answer is spoilt in one of its legs, from which its text is made.
"""

import re

from filingraph.kg.model import SYMMETRIC
from filingraph.retrieval.reports.draft import MARKER

COMPANIES = ("NVIDIA", "Intel", "Advanced Micro Devices", "Micron Technology", "Samsung Electronics", "Qualcomm")
OPPOSITES = [
    ("up", "down"),
    ("rose", "fell"),
    ("above", "below"),
    ("increased", "decreased"),
    ("suppliers", "customers"),
]
# Invented, with no digits, and in part made of a report's own words.
INVENTED = (
    "The company lost its largest customer during the quarter.",
    "Management expects demand to weaken next year.",
    "Revenue was held back by a factory fire.",
    "Gross margin suffered from aggressive price cuts.",
    "The chief executive plans to resign.",
    "Regulators opened an inquiry into the results.",
    "Guidance was withdrawn.",
    "Analysts called the quarter disappointing.",
    "Intel supplies most of its chips.",
    "The stock fell because guidance was weak.",
)


def _in_text(draft, chance, pattern, replace):
    lines = draft.body.splitlines()
    places = [
        (at, found)
        for at, line in enumerate(lines)
        if MARKER.search(line) and line not in draft.frame
        for found in re.finditer(pattern, line if pattern is MARKER else MARKER.sub(lambda m: " " * len(m[0]), line))
    ]
    if not places:
        return None
    at, found = chance.choice(places)
    spoilt = lines[at][: found.start()] + replace(found[0]) + lines[at][found.end() :]
    return draft.edited("\n".join([*lines[:at], spoilt, *lines[at + 1 :]])) if spoilt != lines[at] else None


def _in_leg(draft, chance, change):
    draft = draft.model_copy(deep=True)
    item = chance.choice([item for item in draft.evidence if item.legs])
    change(item, item.legs[0], chance.choice(draft.evidence))
    return draft


def changed_number(draft, chance):
    def other(number):
        at = chance.choice([at for at, character in enumerate(number) if character.isdigit()])
        return number[:at] + chance.choice("123456789".replace(number[at], "")) + number[at + 1 :]

    def change(item, leg, _):
        if leg.details.get("share"):
            leg.details["share"] += chance.randint(1, 5)

    return _in_text(draft, chance, r"\d[\d,.]*\d|\d", other) if draft.numbered else _in_leg(draft, chance, change)


def swapped_company(draft, chance):
    def change(item, leg, other):
        leg.subject = other.legs[0].object if leg.subject == other.legs[0].subject else other.legs[0].subject

    if not draft.numbered:
        return _in_leg(draft, chance, change)
    return _in_text(draft, chance, "|".join(COMPANIES), lambda _: chance.choice(COMPANIES))


def reversed_direction(draft, chance):
    opposite = dict(OPPOSITES) | {b: a for a, b in OPPOSITES} | {"+": "-", "-": "+"}

    def change(item, leg, _):
        if leg.type not in SYMMETRIC:
            leg.subject, leg.object = leg.object, leg.subject

    pattern = rf"\b(?:{'|'.join(word for word in opposite if word.isalpha())})\b|(?<= )[+-](?=0*[.]?0*[1-9])"
    return _in_text(draft, chance, pattern, opposite.get) if draft.numbered else _in_leg(draft, chance, change)


def wrong_citation(draft, chance):
    def other(marker):
        unused = [n for n in range(1, len(draft.evidence) + 1) if str(n) not in re.findall(r"\d+", marker)]
        return f"[{chance.choice(unused or [0])}]"

    def change(item, leg, other):
        if other.citation.passage != item.citation.passage:
            item.citation = other.citation

    return _in_text(draft, chance, MARKER, other) if draft.numbered else _in_leg(draft, chance, change)


def invented_sentence(draft, chance):
    """It borrows a real statement's citation."""
    if not draft.numbered:
        return _in_leg(draft, chance, lambda item, *_: setattr(item.citation, "quote", chance.choice(INVENTED)))
    return _in_text(draft, chance, MARKER, lambda marker: f"{marker} {chance.choice(INVENTED)} {marker}")


CORRUPTIONS = {
    corrupt.__name__: corrupt
    for corrupt in (changed_number, swapped_company, reversed_direction, wrong_citation, invented_sentence)
}

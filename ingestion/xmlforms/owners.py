"""Reporting owners: whether one is a person, and a person's name in the order in which it is spoken."""

import re

from filingraph.ingestion.personal import PARTICLES, tidy
from filingraph.kg.names import SUFFIXES

ORGANISATION_WORDS = frozenset(
    """ab advisers advisors ag associates association authority bancorp bank bv capital co company corp corporation
    endowment enterprises equity estate family financial foundation fund funds gmbh gp group holdco holding holdings
    inc incorporated insurance international investment investments investors kk limited llc llp lllp lp ltd management
    master nv of opportunities partners partnership pension plan plc pte pty sa sarl scsp securities spa spv sponsor
    system tr trust trustees university venture ventures""".split()
)


def is_organisation(name: str) -> bool:
    plain = name.lower().replace(".", "")
    return bool(re.search(r"[\d&]|\bl l? ?[pc]$", plain)) or any(
        word in ORGANISATION_WORDS for word in re.findall(r"\w+", plain)[1:]
    )


def natural_order(name: str) -> str:
    """EDGAR's "VAN DER BERG JAN P JR" as "Jan P. Van Der Berg Jr."."""
    name = re.sub(r"\s*/\w*/?$", "", name)  # EDGAR tells namesakes apart with a state: "/CA/"
    parts = name.replace(",", " ").split()
    suffixes = [part for part in parts[1:] if part.lower().replace(".", "") in SUFFIXES]
    parts = [part for part in parts if part not in suffixes]
    surname = 1
    while surname < len(parts) - 1 and parts[surname - 1].lower().rstrip(".") in PARTICLES:
        surname += 1
    # "Le Minh T" is a surname and a given name: a particle never leaves only initials.
    if all(len(part.rstrip(".")) == 1 for part in parts[surname:]):
        surname = 1
    given = [f"{part}." if len(part) == 1 else part for part in parts[surname:]]
    return tidy(" ".join([*given, *parts[:surname], *suffixes]))

"""Schedules 13D and 13G as HTML or text: a cover page of numbered boxes for each holder."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from filingraph.ingestion.document import Document
from filingraph.ingestion.personal import tidy
from filingraph.ingestion.xmlforms.owners import is_organisation
from filingraph.kg.model import Claim, Detail, Kind, Party, Rel

# The captions of the boxes. What lies between one caption and the next is the answer.
NAME_BOX = re.compile(r"names? of reporting persons?(?:\(s\))?", re.I)
GROUP_BOX = re.compile(r"\(?2\W{0,5}check the app", re.I)
AMOUNT_BOX = re.compile(
    r"aggregate amount (?:beneficially )?owned by (?:each )?reporting person\W{0,20}?(-0-|none|\d[\d,]*)", re.I
)
PERCENT_BOX = re.compile(r"percent of class represented[^%]{0,120}?(?<![\d.])(\d{0,3}\.?\d+) ?%", re.I)
INDIVIDUAL = re.compile(r"(?i:type of reporting person)[^\d]{0,60}?\bIN\b(?! ROW)")
# Printed in the name's box, before or after it: "I.R.S. Identification Nos. of above persons (entities only)".
TAX_NUMBER = re.compile(
    r"(?:S\.?S\.? or )?I\.?R\.?S\b\.?(?:[ .:#]|identification|number|nos?\b|\(s\)|of\b|above|persons?)*"
    r"|\(entities only\)|\b\d\d-\d{7}\b",
    re.I,
)
LONGEST_PAGE = 4000


def claims(document: Document, issuer: Party) -> Iterator[Claim]:
    text = "\n".join(block.text for block in document.blocks)
    starts = [0, *accumulate(len(block.text) + 1 for block in document.blocks)]
    flat = text.replace("\n", " ")
    boxes = list(NAME_BOX.finditer(flat))
    seen = set()
    for box, end in zip(boxes, [*(box.start() for box in boxes[1:]), len(flat)], strict=False):
        page = flat[box.end() : min(end, box.end() + LONGEST_PAGE)]
        group, amount = GROUP_BOX.search(page), AMOUNT_BOX.search(page)
        if not (group and amount) or not (written := _name(text[box.end() : box.end() + group.start()])):
            continue
        person = bool(INDIVIDUAL.search(page)) and not is_organisation(written)
        holder = Party(Kind.PERSON if person else Kind.COMPANY, tidy(written) if person else written, written)
        if holder in seen:
            continue
        seen.add(holder)
        shares = float(re.sub(r"\D", "", amount[1]) or 0)
        details: dict[str, Detail] = {"shares": shares}
        if percent := PERCENT_BOX.search(page):
            details["percent"] = float(percent[1])
        # The quote runs from the name to the last figure, or as far as the name's passage does.
        first = bisect_right(starts, text.index(written, box.end())) - 1
        last = bisect_right(starts, box.end() + (percent or amount).end() - 1) - 1
        passage = document.blocks[first].passage
        quote = "\n".join(block.text for block in document.blocks[first : last + 1] if block.passage == passage)
        if quote not in document.passages[passage].text:
            quote = document.blocks[first].text
        yield Claim(Rel.HOLDS, holder, issuer, quote, passage, "form:cover_page", shares == 0, details)


def _name(box: str) -> str | None:
    pieces = (piece.strip(" :*-(").removeprefix(". ") for piece in re.split(r"[|\n]|\([“\"]", TAX_NUMBER.sub("|", box)))
    return next((piece for piece in pieces if re.search(r"[A-Za-z]{3}", piece) and len(piece) < 120), None)

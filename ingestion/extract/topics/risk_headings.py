"""Cuts the risk factors section into single risks, each under its heading sentence."""

import re
from dataclasses import dataclass

from filingraph.ingestion.document import Block
from filingraph.ingestion.text import sentences

SHORTEST, LONGEST = 30, 600  # characters of a heading
FEWEST_EMPHASISED = 5  # with fewer, the document does not set its headings in bold or italics
SHORTEST_BODY = 150

# A title over a group of risks, or the section's own preamble.
_NO_RISK = re.compile(
    r"^(?:item\b|table of|part i|summary|(?:\S+ ){0,8}risks?(?: factors?)?(?: summary)?(?: \(continued\))?[.:]?$"
    r"|(?:\w+ ){0,2}(?:risks?|factors) (?:factors )?(?:relat|associated|specific|pertaining|concerning|regarding|applicable"
    r"|arising|affecting|that (?:may|could) affect)[^.]*$)"
    r"|carefully (?:consider|read|review)|forward-looking|(?:described|discussed|set forth|listed) (?:below|above|in)"
    r"|following (?:risk|is a summary|discussion|summar)|not the only|(?:annual|quarterly) report|form 10-[kq]"
    r"|not (?:presently|currently) known|material changes",
    re.IGNORECASE,
)
# Without emphasis, a heading is a lone sentence that warns of something...
_WARNS = re.compile(
    r"\b(?:may|could|might|can|would|will|cannot|risks?|subject to|depend\w*|rel(?:y|ies|iance)|adverse\w*|harm\w*"
    r"|fail\w*|exposed?s?|faces?|volatil\w+|competit\w+|fluctuat\w+|uncertain\w*|loss(?:es)?|must|substantial"
    r"|significant\w*|difficult|limited|cyclical|seasonal|concentrated|do not)\b",
    re.IGNORECASE,
)
# ...and does not lean on the paragraph before it.
_LEANS_BACK = re.compile(
    r"^(?:in addition|additionally|also|further|moreover|however|for (?:example|instance|more|further|additional)|as a result"
    r"|accordingly|consequently|therefore|thus|finally|similarly|likewise|see|refer|please|as (?:noted|discussed|of)"
    r"|in (?:particular|fiscal|\d|january|february|march|april|may|june|july|august|september|october|november|december)"
    r"|on \w+ \d|during|although|while|even|there can be no|we also|we cannot (?:assure|predict|guarantee))\b"
    r"|^(?:\S+ ){0,9}(?:these|this|such(?! as)|those|foregoing|above)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class RiskFactor:
    heading: str
    blocks: list[Block]  # the heading's block first


def risk_factors(blocks: list[Block]) -> list[RiskFactor]:
    headings = {index: heading for index, block in enumerate(blocks) if (heading := _emphasised(block))}
    if len(headings) < FEWEST_EMPHASISED:
        plain = {index: blocks[index].text for index in range(len(blocks) - 1) if _stands_alone(blocks, index)}
        headings = plain | headings
    found, starts = [], sorted(headings)
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
        body = blocks[start:end]
        while len(body) > 1 and body[-1].kind == "heading":  # the title of the next group
            body.pop()
        if sum(len(block.text) for block in body) - len(headings[start]) >= SHORTEST_BODY:
            found.append(RiskFactor(headings[start], body))
    return found


def _emphasised(block: Block) -> str | None:
    if block.continues or block.kind == "row":
        return None
    text = block.text if block.kind == "heading" else block.text[: block.emphasis].rstrip()
    if block.text[len(text) : len(text) + 1] == ".":
        text += "."
    whole = len(text) == len(block.text)
    return text if _reads_as_heading(text) and (whole or text.endswith((".", ":", "—", "–"))) else None


def _stands_alone(blocks: list[Block], index: int) -> bool:
    block, following = blocks[index], blocks[index + 1]
    text = block.text
    if block.kind != "paragraph" or block.continues or following.continues or following.kind != "paragraph":
        return False
    if index and blocks[index - 1].text.endswith((":", ";", ",")):
        return False
    return (
        _reads_as_heading(text)
        and not text.endswith((":", ";", ","))
        and len(text) < 420
        and following.text[0].isupper()
        and (len(following.text) > max(len(text), 200) or following.text.endswith(":"))
        and bool(_WARNS.search(text))
        and not _LEANS_BACK.search(text)
        and len(sentences(text)) == 1
    )


def _reads_as_heading(text: str) -> bool:
    return (
        SHORTEST <= len(text) <= LONGEST
        and text.count(" ") >= 4
        and not text[0].islower()
        and not _NO_RISK.search(text)
    )

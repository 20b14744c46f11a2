"""Cuts the risk factors section into single risks, each under its heading sentence."""

import re
from dataclasses import dataclass

from filingraph.ingestion.document import Block
from filingraph.ingestion.text import sentences

SHORTEST, LONGEST = 30, 600  # characters of a heading
LONGEST_LABEL = 100
FEWEST = 5  # with fewer risks, the document marks its headings in some other way
BLOCKS_A_RISK = 15  # and it may do so if there are more blocks than this to each
SHORTEST_BODY = 150
SENTENCE_WORDS = 11  # a heading longer than this is a sentence, with or without a full stop

# A title over a group of risks, or the section's own preamble.
_NO_RISK = re.compile(
    r"^(?:item\b|table of|part i|summary|(?:\S+ ){0,8}(?:risks|risk factors)(?: summary)?(?: \(continued\))?:?$"
    r"|(?!there |we )(?:\S+ ){0,2}(?:risks?|factors) (?:factors )?(?:relat|associated|specific|pertaining"
    r"|concerning|regarding|applicable|arising|affecting|that (?:may|could) affect)"
    r"(?!.*\b(?:could|may|can|might|will)\b.*\.$))"
    r"|carefully (?:consider|read|review)|forward-looking|(?:described|discussed|set forth|listed) (?:below|above|in)"
    r"|following (?:risk|is a summary|discussion|summar)|not the only|(?:annual|quarterly) report|form 10-[kq]"
    r"|not (?:presently|currently) known|no material changes",
    re.IGNORECASE,
)
# Without emphasis, a heading is a lone sentence that warns of something.
_WARNS = re.compile(
    r"\b(?:may|could|might|can|would|will|cannot|risks?|subject to|depend\w*|rel(?:y|ies|iance)|adverse\w*|harm\w*"
    r"|fail\w*|exposed?s?|faces?|volatil\w+|competit\w+|fluctuat\w+|uncertain\w*|loss(?:es)?|must|substantial"
    r"|significant\w*|difficult|limited|cyclical|seasonal|concentrated|do not)\b",
    re.IGNORECASE,
)
# A title with no warning in it needs one in its text, since the next Item's titles may stray into the section.
_HARM = re.compile(r"\b(?:(?:may|could|might|would|can) (?:\w+ ){0,5}(?:adverse|harm|negative|suffer)|no assurance)")
# A lone sentence also does not lean on the paragraph before it.
_LEANS_BACK = re.compile(
    r"^(?:in addition|additionally|also|further|moreover|however|for (?:example|instance|more|further|additional)"
    r"|as a result,|accordingly|consequently|therefore|thus|finally|similarly|likewise|see|refer|please"
    r"|as (?:noted|discussed|of)|in (?:particular|fiscal|\d+|\w+ \d{4})|on \w+ \d+|during|there can be no|we also)\b"
    r"|^(?:\S+ ){0,9}(?:these|this|such(?! as)|those|foregoing|above)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class RiskFactor:
    heading: str
    blocks: list[Block]  # the heading's block first


def risk_factors(blocks: list[Block]) -> list[RiskFactor]:
    """By emphasis if the document uses it for this, else by lone sentences, else by short labels."""
    emphasised = {index: heading for index, block in enumerate(blocks) if (heading := _emphasised(block))}
    found = _under(emphasised, blocks)
    if len(found) >= len(blocks) // BLOCKS_A_RISK + FEWEST:
        return found
    positions = range(len(blocks) - 1)
    lone = {index: blocks[index].text for index in positions if _stands_alone(blocks, index)} | emphasised
    if len(plain := _under(lone, blocks)) >= FEWEST:
        return found if len(found) >= max(FEWEST, len(plain) / 2) else plain
    return _under({index: blocks[index].text for index in positions if _labels(blocks, index)} | lone, blocks)


def _under(headings: dict[int, str], blocks: list[Block]) -> list[RiskFactor]:
    found, starts = [], sorted(headings)
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
        body = blocks[start:end]
        while len(body) > 1 and body[-1].kind == "heading":  # the title of the next group
            body.pop()
        text = " ".join(block.text for block in body)
        sentence = headings[start].endswith(".") or headings[start].count(" ") >= SENTENCE_WORDS
        warns = sentence or _WARNS.search(headings[start]) or _HARM.search(text)
        if warns and len(text) - len(headings[start]) > SHORTEST_BODY:
            found.append(RiskFactor(headings[start], body))
    return found


def _labels(blocks: list[Block], index: int) -> bool:
    """ "Raw materials and energy." over a paragraph."""
    block, following = blocks[index], blocks[index + 1]
    return (
        block.kind in ("heading", "paragraph")
        and not block.continues
        and 8 <= len(block.text) <= LONGEST_LABEL
        and block.text[0].isupper()
        and (not index or blocks[index - 1].kind == "heading" or blocks[index - 1].text.endswith("."))
        and not block.text.endswith((":", ";", ","))
        and not (_NO_RISK.search(block.text) or _LEANS_BACK.search(block.text))
        and following.kind == "paragraph"
        and following.text[0].isupper()
        and len(following.text) > 2 * LONGEST_LABEL
    )


def _emphasised(block: Block) -> str | None:
    if block.continues or block.kind == "row":
        return None
    text = block.text if block.kind == "heading" else block.text[: block.emphasis].rstrip()
    if block.text[len(text) : len(text) + 1] == ".":
        text += "."
    whole = len(text) == len(block.text)
    closed = whole or text.endswith((".", ":", "—", "–")) or block.text[len(text) :].startswith((" —", " –", " -"))
    return text.rstrip(" —–-:") if closed and _reads_as_heading(text) else None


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
    opens = text.lstrip('“"')[:1].isupper() or text[:1].isdigit()
    return opens and SHORTEST <= len(text) <= LONGEST and text.count(" ") >= 4 and not _NO_RISK.search(text)

"""Where sentences end, in text that is full of "Inc.", "Co., Ltd.", "Mr." and initials."""

import re

# A full stop after one of these never ends a sentence.
_TITLES = {"mr", "mrs", "ms", "dr", "prof", "messrs", "mses", "hon", "gen", "adm", "lt", "st", "mt", "ft", "vs", "v"}
_TITLES |= {"e.g", "i.e", "cf", "approx", "no", "nos", "sec", "fig"}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# After one of these, an initial or "U.S.", it does so only where a typical first word follows.
_ABBREVIATIONS = {"inc", "corp", "co", "cos", "ltd", "pte", "pty", "pvt", "sdn", "bhd", "mfg", "bros", "intl", "ind"}
_ABBREVIATIONS |= {"jr", "sr", "esq", "ph.d", "s.p.a", "etc", "al", "dept", "ave", "blvd", "sept", *MONTHS}
_OPENER = re.compile(
    r"(?:The|This|That|These|Those|There|Their|They|It|Its|We|Our|He|His|She|Her|In|On|At|As|An?|For|From|With|Under"
    r"|Since|During|Prior|Before|After|Following|Pursuant|Although|While|When|If|Because|However|Additionally|Also"
    r"|Accordingly|Further|Furthermore|Moreover|Previously|Each|All|Any|Some|Many|Most|Several|Both|Such|Other|Certain"
    r"|No|None|See|Refer|To|By|Upon|Among|Sales|Revenues?|Approximately|Substantially|Mr\.|Mrs\.|Ms\.|Dr\.)[ ,]"
)
_INITIALS = re.compile(r"(?:[a-z]\.)*[a-z]")
_BOUNDARY = re.compile(
    r"[.!?][\"”’')\]]{0,3} (?=[\"“‘(\[]?(?:[A-Z0-9À-Þ$]|[a-z]{1,2}[A-Z]))|\n|(?<=[a-z]{3})\.(?=[A-Z][a-z]+ |•)"
)


def sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence. A line break always ends one; so does a full stop that has lost its space."""
    spans, start = [], 0
    for boundary in _BOUNDARY.finditer(text):
        if boundary[0] == "\n" or _ends_sentence(text, start, boundary):
            spans.append((start, boundary.start() + len(boundary[0].rstrip())))
            start = boundary.end()
    spans.append((start, len(text)))
    return [(start, end) for start, end in spans if end > start]


def _ends_sentence(text: str, start: int, boundary: re.Match[str]) -> bool:
    stop = boundary.start()
    if boundary[0] != ". ":
        return not (boundary[0][0] != "." and text[boundary.end()] == "(")
    word = text[max(start, stop - 12) : stop].rpartition(" ")[2].lstrip("(\"“'‘").lower()
    if word in _TITLES or (stop - start <= 2 and word.isdigit()):
        return False
    word = word.rpartition(",")[2]
    if word in _ABBREVIATIONS or _INITIALS.fullmatch(word):
        return _OPENER.match(text, boundary.end()) is not None
    return True

"""Inline XBRL facts, gathered from the HTML parser's events."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from filingraph.ingestion.document import Block, Fact
from filingraph.ingestion.text import first_date, squeeze

_FACTS = ("ix:nonfraction", "ix:nonnumeric")
_VALUES = frozenset({"startdate", "enddate", "instant", "explicitmember", "measure"})
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LONGEST_TEXT = 300


@dataclass(slots=True)
class _Context:
    start: date | None = None
    end: date | None = None
    members: tuple[tuple[str, str], ...] = ()


@dataclass(slots=True)
class _Element:
    attributes: Mapping[str, str]
    parts: list[str] = field(default_factory=list)


class InlineFacts:
    def __init__(self) -> None:
        self.listening: list[_Element] = []  # the open elements whose text is wanted
        self._open: list[bool] = []
        self._tagged: list[_Element] = []
        self._pending: list[int] = []
        self._contexts: dict[str, _Context] = {}
        self._context = _Context()
        self._units: dict[str, list[str]] = {}
        self._unit: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str], shown: bool) -> None:
        name = tag.partition(":")[2]
        wanted = name in _VALUES
        if tag in _FACTS and not attributes.get("name", "TextBlock").endswith("TextBlock"):
            wanted = "continuedat" not in attributes and len(self.listening) < 10
        elif name == "context":
            self._context = self._contexts[attributes.get("id", "")] = _Context()
        elif name == "unit":
            self._unit = self._units[attributes.get("id", "")] = []
        self._open.append(wanted)
        if wanted:
            self.listening.append(_Element(attributes))
            if tag in _FACTS:
                if shown:
                    self._pending.append(len(self._tagged))
                self._tagged.append(self.listening[-1])

    def data(self, text: str) -> None:
        for element in self.listening[-10:]:
            element.parts.append(text)

    def end(self, tag: str) -> None:
        if not self._open.pop():
            return
        element = self.listening.pop()
        if tag in _FACTS:
            return
        name, text = tag.partition(":")[2], "".join(element.parts).strip()
        if name == "measure":
            self._unit.append(text.rpartition(":")[2])
        elif name == "explicitmember":
            self._context.members += ((element.attributes.get("dimension", ""), text),)
        elif name == "startdate":
            self._context.start = first_date(text)
        else:
            self._context.end = first_date(text)

    def take(self) -> tuple[int, ...]:
        """The facts shown since the last call, for `Block.facts`."""
        if not self._pending:
            return ()
        taken, self._pending = tuple(self._pending), []
        return taken

    def cover(self) -> dict[str, Fact]:
        """The first value of each cover-page ("dei") concept, the main registrant's before any other's."""
        tagged = (each for each in self._tagged if each.attributes["name"].startswith("dei:"))
        facts = [fact for each in tagged if (fact := self._fact(each, None))]
        facts.sort(key=lambda fact: bool(fact.members))
        return {fact.concept[4:]: fact for fact in reversed(facts)}

    def placed(self, blocks: list[Block]) -> list[Fact]:
        """Every fact, pointing at the block that shows it."""
        places: dict[int, int] = {}
        for index in range(len(blocks) - 1, -1, -1):
            block = blocks[index]
            for number in block.facts:
                # The parts of a long paragraph all list its facts.
                if number not in places or squeeze("".join(self._tagged[number].parts)) in block.text:
                    places[number] = index
        return [fact for number, each in enumerate(self._tagged) if (fact := self._fact(each, places.get(number)))]

    def _fact(self, element: _Element, block: int | None) -> Fact | None:
        attributes, text = element.attributes, squeeze("".join(element.parts))
        unit = attributes.get("unitref")
        value = text if unit is None else _number(text, attributes)
        if value is None or not text or len(text) > _LONGEST_TEXT:
            return None
        context = self._contexts.get(attributes.get("contextref", "")) or _Context()
        unit = unit and "/".join(self._units.get(unit) or [unit])
        return Fact(attributes["name"], value, unit, context.start, context.end, context.members, block)


def _number(text: str, attributes: Mapping[str, str]) -> float | None:
    style = attributes.get("format", "").replace("-", "")
    if "zero" in style or text.lower() in ("no", "none"):
        return 0.0
    if "word" in style and text.lower() in _NUMBER_WORDS:
        text = str(_NUMBER_WORDS.index(text.lower()))
    elif "commadecimal" in style:
        text = text.replace(".", "").replace(",", ".")
    try:
        value = float(Decimal(text.replace(",", "").replace(" ", "")).scaleb(int(attributes.get("scale") or 0)))
    except (ArithmeticError, ValueError):
        return None
    return -value if attributes.get("sign") == "-" else value

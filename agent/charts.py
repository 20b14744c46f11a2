"""A report's two pictures, as inline SVG."""

from html import escape

from filingraph.kg.model import Rel
from filingraph.retrieval.reports.draft import Chart
from filingraph.retrieval.reports.text import short_name
from filingraph.retrieval.results import Entity, Subgraph

WIDTH = 840
MOST_A_SIDE = 12
_ROW, _BOX = 32, 196


def _text(x: float, y: float, text: str, kind: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" class="{kind}" text-anchor="{anchor}">{escape(text)}</text>'


def _figure(title: str, height: float, parts: list[str]) -> str:
    svg = f'<svg viewBox="0 0 {WIDTH} {height:.0f}" role="img" aria-label="{escape(title)}">{"".join(parts)}</svg>'
    return f"<figure>{svg}<figcaption>{escape(title)}</figcaption></figure>\n"


def price_chart(chart: Chart) -> str:
    if len(chart.closes) < 2:
        return ""
    left, right, top, bottom = 56, WIDTH - 70, 22, 236
    days, closes = zip(*chart.closes, strict=True)
    low, span = min(closes), (max(closes) - min(closes)) or 1

    def point(index: int) -> tuple[float, float]:
        return left + (right - left) * index / (len(days) - 1), bottom - (bottom - top) * (closes[index] - low) / span

    parts = []
    for step in range(5):
        y = bottom - (bottom - top) * step / 4
        parts.append(f'<path class="grid" d="M{left} {y:.1f}H{right}"/>')
        parts.append(_text(left - 8, y + 4, f"{low + span * step / 4:,.{0 if span > 20 else 2}f}", "axis", "end"))
    for index in sorted({round(step * (len(days) - 1) / 4) for step in range(5)}):
        parts.append(_text(point(index)[0], bottom + 24, days[index].isoformat(), "axis"))
    marked = [days.index(day) for day in chart.marked if day in days]
    for indexes, kind in ((range(len(days)), "price"), (marked, "reaction")):
        points = " ".join("{:.1f},{:.1f}".format(*point(index)) for index in indexes)
        parts.append(f'<polyline class="{kind}" points="{points}"/>')
    for index in marked:
        x, y = point(index)
        above = closes[index] == max(closes[other] for other in marked)
        parts.append(f'<circle class="mark" cx="{x:.1f}" cy="{y:.1f}" r="4"/>')
        parts.append(_text(x + 9, y + (-7 if above else 15), f"{closes[index]:,.2f}", "value", "start"))
    return _figure(f"{chart.title}. The reaction to the release is marked.", bottom + 34, parts)


def relationship_diagram(subgraph: Subgraph, anchors: list[Entity]) -> str:
    """The first anchor in the middle: arrows come in from the left and go out on the right. Rivals stand below."""
    if not anchors:
        return ""
    centre, names = anchors[0], {node.id: short_name(node.name) for node in subgraph.nodes}
    sides: dict[str, dict[str, str]] = {"in": {}, "out": {}, "rivals": {}}
    for edge in subgraph.edges:
        if edge.current and centre.id in (edge.source, edge.target):
            side = "rivals" if edge.type == Rel.COMPETES_WITH else "in" if edge.target == centre.id else "out"
            sides[side].setdefault(edge.source if edge.target == centre.id else edge.target, edge.type)
    if not any(sides.values()):
        return ""
    rows = max(2, *(min(len(sides[side]), MOST_A_SIDE) for side in ("in", "out")))
    middle, height = 34 + rows * _ROW / 2, 34 + rows * _ROW
    parts = ['<marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto">']
    parts.append('<path d="M0 0L8 4L0 8z" class="tip"/></marker>')
    x: float
    for side, x, title in (("in", 2, "Suppliers"), ("out", WIDTH - _BOX - 2, "Customers")):
        shown = list(sides[side].items())[:MOST_A_SIDE]
        kinds = dict.fromkeys(title if kind == Rel.SUPPLIES else kind.replace("_", " ") for _, kind in shown)
        parts.append(_text(x + _BOX / 2, 18, ", ".join(kinds).capitalize()[:34], "side"))
        for row, (party, _) in enumerate(shown):
            y = middle + (row - (len(shown) - 1) / 2) * _ROW
            start: tuple[float, float] = (x + _BOX, y)
            end: tuple[float, float] = ((WIDTH - _BOX) / 2, middle)
            if side == "out":
                start, end = ((WIDTH + _BOX) / 2, middle), (x, y)
            bend = (start[0] + end[0]) / 2
            path = f"M{start[0]} {start[1]}C{bend} {start[1]} {bend} {end[1]} {end[0]} {end[1]}"
            parts += [f'<path class="link" d="{path}" marker-end="url(#tip)"/>', _box(x, y, names[party], "party")]
    if rivals := list(sides["rivals"])[:MOST_A_SIDE]:
        parts.append(f'<path class="link rivalry" d="M{WIDTH / 2} {middle}V{height + 4}"/>')
        parts.append(_text(WIDTH / 2, height + 22, "Competitors", "side"))
        for at, party in enumerate(rivals):
            across = min(4, len(rivals) - at // 4 * 4)
            x = WIDTH / 2 + (at % 4 - across / 2) * (_BOX + 12) + 6
            parts.append(_box(x, height + 48 + at // 4 * _ROW, names[party], "party rival"))
        height += 40 + -(-len(rivals) // 4) * _ROW
    parts.append(_box((WIDTH - _BOX) / 2, middle, short_name(centre.name), "party centre"))
    left_out = sum(max(0, len(side) - MOST_A_SIDE) for side in sides.values())
    title = "Direct relationships, as the filings state them" + f" ({left_out} more are not drawn)" * bool(left_out)
    return _figure(f"{title}.", height + 4, parts)


def _box(x: float, y: float, name: str, kind: str) -> str:
    label = _text(x + _BOX / 2, y + 4, name if len(name) <= 26 else f"{name[:25]}…", "name")
    box = f'<rect x="{x:.1f}" y="{y - 13:.1f}" width="{_BOX}" height="26" rx="5"/>'
    return f'<g class="{kind}"><title>{escape(name)}</title>{box}{label}</g>'

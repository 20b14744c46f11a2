// Nodes and edges as vis-network takes them. It paints labels on a canvas, as plain text.

import { number } from "./dom.js";
import { isDirected } from "./layout.js";

const FONT_SIZE = 14;
const LABEL_WIDTH = 158;
const PADDING = 9;
const BOW = 36; // how far an edge within a column stands out
const LEGAL_FORM = /,? (Inc|Corp|Corporation|Incorporated|Co\.,? Ltd|Company Limited|Ltd|Limited|LLC|plc|N\.V)\.?$/i;

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const typeColour = (type) => colour(type) || colour("muted");
const ruler = document.createElement("canvas").getContext("2d");

function width(text) {
  ruler.font = `${FONT_SIZE}px ${colour("sans")}`;
  return ruler.measureText(text).width;
}

// A name that does not fit gives way to the initials that its filing uses, or else is cut short.
function label(node, branch) {
  if (!node) return `+ ${number(branch.folded)} more`;
  const more = branch.behind ? `  +${number(branch.behind)}` : "";
  const name = node.name.replace(LEGAL_FORM, "");
  if (width(name + more) <= LABEL_WIDTH) return name + more;
  const initials = node.name.match(/\b\p{Lu}/gu)?.join("") ?? "";
  const short = [node.mention, ...(node.tickers ?? [])].find((text) => text?.length > 2 && initials.startsWith(text));
  if (short) return short + more;
  let cut = name.slice(0, 40);
  while (cut && width(`${cut}…${more}`) > LABEL_WIDTH) cut = cut.slice(0, -1).trimEnd();
  return `${cut}…${more}`;
}

function nodeStyle(node, branch, isAnchor) {
  const ink = isAnchor ? colour("accent") : typeColour(branch.type);
  const paint = { background: isAnchor ? ink : colour("surface"), border: ink };
  return {
    id: branch.id,
    label: label(node, branch),
    shape: "box",
    borderWidth: branch.behind ? 2 : 1,
    margin: { top: 6, right: PADDING, bottom: 5, left: PADDING },
    color: { ...paint, highlight: paint, hover: paint },
    font: { face: colour("sans"), size: FONT_SIZE, color: isAnchor ? colour("on-accent") : node ? colour("ink") : ink },
    labelHighlightBold: false,
    shapeProperties: { borderRadius: node?.kind === "Person" ? 12 : 5, borderDashes: !node || node.unnamed ? [3, 3] : false },
  };
}

function edgeStyle(edge) {
  const ink = typeColour(edge.type);
  return {
    id: edge.key,
    from: edge.source,
    to: edge.target,
    arrows: { to: { enabled: isDirected(edge.type), scaleFactor: 0.5 } },
    color: { color: ink, highlight: ink, hover: ink, opacity: 0.75 },
    dashes: edge.current === false && [4, 4],
    width: 1.3,
    hoverWidth: 1.5,
  };
}

// Each edge with its place among those that join the same two nodes, so that each can be seen and clicked.
const sideBySide = (edges) =>
  [...Map.groupBy(edges, (edge) => [edge.source, edge.target].sort().join(" ")).values()].flatMap((parallel) =>
    parallel.map((edge, index) => ({ edge, offset: index - (parallel.length - 1) / 2 })),
  );

const styled = (drawn, nodes, anchors) => drawn.map((branch) => nodeStyle(nodes.get(branch.id), branch, anchors.includes(branch.id)));

// For the library's springs to place.
export function freely(drawn, edges, nodes, anchors) {
  const bowed = ({ edge, offset }) => {
    const type = edge.source < edge.target === offset > 0 ? "curvedCW" : "curvedCCW";
    return { ...edgeStyle(edge), smooth: offset !== 0 && { type, roundness: 0.2 * Math.abs(offset) } };
  };
  return { nodes: styled(drawn, nodes, anchors), edges: sideBySide(edges).map(bowed) };
}

// The library aims an edge at a box's centre, so it would pass behind the boxes above and below and seem to be theirs.
// Each edge therefore runs between two hidden points, on the sides of its boxes.
export function inColumns(drawn, edges, nodes, anchors) {
  const boxes = styled(drawn, nodes, anchors);
  const places = new Map(drawn.map((branch) => [branch.id, branch]));
  const inner = (column) => Math.max(...boxes.filter((box) => places.get(box.id).column === column).map((box) => width(box.label)));
  const columns = new Map();
  const used = [...new Set(drawn.map((branch) => branch.column))].sort((a, b) => a - b);
  const gap = used.length > 2 ? 70 : 150;
  let left = 0;
  for (const column of used) {
    const half = inner(column) / 2 + PADDING;
    columns.set(column, { x: left + half, half });
    left += 2 * half + gap;
  }
  for (const box of boxes) {
    const { column, y } = places.get(box.id);
    const { x, half } = columns.get(column);
    Object.assign(box, { x, y, widthConstraint: { minimum: 2 * (half - PADDING) } });
  }
  const points = [];
  const hidden = (x, y) => points.push({ id: points.length, x, y, shape: "dot", size: 0.1, borderWidth: 0, color: "transparent" }) - 1;
  const lines = sideBySide(edges).map(({ edge, offset }) => {
    const [from, to] = [places.get(edge.source), places.get(edge.target)];
    const outward = from.column < 0 ? -1 : 1;
    const point = (branch, other, beyond = 0) => {
      const { x, half } = columns.get(branch.column);
      const side = Math.sign(other.column - branch.column) || outward;
      return hidden(x + side * (half + beyond), branch.y + 8 * offset);
    };
    // An edge within a column bows out of it. A further point keeps the bow in view.
    if (from.column === to.column) point(from, to, BOW / 2);
    const bow = { type: from.y < to.y === outward > 0 ? "curvedCW" : "curvedCCW", roundness: Math.min(0.8, BOW / Math.abs(from.y - to.y)) };
    const smooth = from.column === to.column ? bow : { type: "cubicBezier", forceDirection: "horizontal", roundness: 0.6 };
    return { ...edgeStyle(edge), from: point(from, to), to: point(to, from), smooth };
  });
  return { nodes: [...boxes, ...points], edges: lines };
}

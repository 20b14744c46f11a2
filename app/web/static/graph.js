// Draws parties and relationships with vis-network, which paints labels on a canvas as plain text.

import { current, partyPage } from "./address.js";
import { api } from "./api.js";
import { button, count, fill, h, number, sentence, toast } from "./dom.js";
import { openEvidence } from "./evidence.js";
import { MOST_SHOWN_WHOLE, isDirected, placeInColumns, placeInRing, unfold } from "./layout.js";

const LONGEST_LABEL = 21;
const MOST_ROOTS_IN_COLUMNS = 6;
const UNFOLD_BY = 15;
const EXPANDABLE = new Set(["Company", "Person", "Product", "Industry", "Portfolio"]);

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const typeColour = (type) => colour(type) || colour("muted");

function label(name, behind) {
  const more = behind ? `  +${number(behind)}` : "";
  const room = LONGEST_LABEL - more.length;
  const short = name.replace(/,? (Inc|Corp|Corporation|Incorporated|Co\.,? Ltd|Company Limited|Ltd|Limited|LLC|plc|N\.V)\.?$/i, "");
  return (short.length > room ? `${short.slice(0, room - 1).trimEnd()}…` : short) + more;
}

function nodeStyle(node, branch, isAnchor) {
  const ink = isAnchor ? colour("accent") : branch.type ? typeColour(branch.type) : colour("muted");
  const isDot = branch.x === undefined;
  const paint = { background: isAnchor || isDot ? ink : colour("surface"), border: ink };
  return {
    id: branch.id,
    x: branch.x,
    y: branch.y,
    label: node ? label(node.name, branch.behind) : `+ ${number(branch.folded)} more`,
    shape: isDot ? "dot" : "box",
    size: 7,
    borderWidth: branch.behind ? 2 : 1,
    widthConstraint: branch.x ? { minimum: 156 } : false,
    margin: { top: 6, right: 9, bottom: 5, left: 9 },
    color: { ...paint, highlight: paint, hover: paint },
    font: { face: colour("sans"), size: 14, color: isAnchor && !isDot ? colour("on-accent") : node ? colour("ink") : ink },
    shapeProperties: { borderRadius: node?.kind === "Person" ? 13 : 5, borderDashes: !node || node.unnamed ? [3, 3] : false },
  };
}

// Edges between the same two nodes bow apart, so that each can be seen and clicked.
function edgeStyles(edges, inColumns) {
  const pairs = Map.groupBy(edges, (edge) => [edge.source, edge.target].sort().join(" "));
  return [...pairs.values()].flatMap((parallel) =>
    parallel.map((edge, index) => {
      const ink = typeColour(edge.type);
      const bow = { type: edge.source < edge.target === (index % 2 === 0) ? "curvedCW" : "curvedCCW", roundness: 0.12 * Math.ceil(index / 2) };
      const plain = inColumns && { type: "cubicBezier", forceDirection: "horizontal", roundness: 0.85 };
      return {
        id: edge.key,
        from: edge.source,
        to: edge.target,
        arrows: { to: { enabled: isDirected(edge.type), scaleFactor: 0.55 } },
        color: { color: ink, highlight: ink, hover: ink, opacity: 0.75 },
        dashes: edge.current === false,
        smooth: index ? bow : plain,
        width: 1.3,
        hoverWidth: 1.5,
      };
    }),
  );
}

const edgeOf = (leg) => ({ source: leg.subject.id, target: leg.object.id, type: leg.type, current: leg.current, leg });
export const graphOf = (legs) => ({ nodes: legs.flatMap((leg) => [leg.subject, leg.object]), edges: legs.map(edgeOf) });

async function legsAround(party) {
  const answer = await api("neighbours", { query: { party, as_of: current().parameters.as_of } });
  return answer.findings.flatMap((finding) => finding.legs);
}

// An edge from an answer's rows has its statement with it. For any other, the server finds the quote.
async function openEdge({ leg, source, type, target, properties, passage }, nodes) {
  if (leg) return openEvidence(leg.citation, { leg });
  if (!passage && !properties?.pair) return toast(`${type} is part of the graph's structure, and has no quote.`);
  const cited = await api("citation", { query: { subject: source, type, object: target, passage } });
  const [subject, object] = [nodes.get(source), nodes.get(target)];
  const text = `${subject.name} · ${sentence(type).toLowerCase()} · ${object.name}`;
  openEvidence(cited, { leg: { subject, type, object, text } });
}

export function graphView(signal) {
  const [canvas, legend, chosen] = [h(".canvas", { role: "img" }), h(".legend"), h(".chosen-node")];
  const [nodes, edges, opened] = [new Map(), new Map(), new Map()];
  let anchors = [];
  let closed = new Set();
  let network;

  function add(graph) {
    for (const node of graph.nodes) nodes.set(node.id, node);
    for (const edge of graph.edges) {
      const ends = isDirected(edge.type) ? [edge.source, edge.target] : [edge.source, edge.target].sort();
      const key = [edge.type, ...ends].join(" ");
      if (!edges.has(key)) edges.set(key, { ...edge, key });
    }
  }

  function paint() {
    if (!network) return;
    const { roots, drawn } = unfold([...nodes.values()], [...edges.values()], anchors, opened);
    placeInColumns(roots, drawn);
    closed = new Set(drawn.filter((branch) => branch.behind || branch.folded).map((branch) => branch.id));
    const columns = new Map(drawn.map((branch) => [branch.id, branch.x]));
    const between = [...edges.values()].filter((edge) => columns.has(edge.source) && columns.has(edge.target));
    // An edge within a column would pass behind other parties and seem to be theirs. So a small graph that has one
    // is laid out freely, and a large one leaves it out and says so.
    const across = between.filter((edge) => columns.get(edge.source) !== columns.get(edge.target) || !columns.get(edge.source));
    const isFree = across.length < between.length && (drawn.length <= MOST_SHOWN_WHOLE || !anchors.length);
    const inColumns = roots.length <= MOST_ROOTS_IN_COLUMNS && !isFree;
    const shown = inColumns ? across : between;
    const bySprings = !inColumns && drawn.length > MOST_SHOWN_WHOLE;
    if (bySprings) for (const branch of drawn) branch.x = branch.y = undefined;
    else if (!inColumns) placeInRing(drawn);
    const folds = drawn.filter((branch) => branch.folded);
    const toFolds = folds.map(({ id, parent, type, direction }) => {
      const [source, target] = direction === "in" ? [id, parent] : [parent, id];
      return { key: id, source, target, type };
    });
    const barnesHut = { springLength: 110, gravitationalConstant: -7000, centralGravity: 0.8 };
    network.setOptions({ physics: { enabled: bySprings, barnesHut, stabilization: { iterations: 200 } } });
    network.setData({
      nodes: drawn.map((branch) => nodeStyle(nodes.get(branch.id), branch, anchors.includes(branch.id))),
      edges: edgeStyles([...shown, ...toFolds], inColumns),
    });
    fit();
    const parties = drawn.length - folds.length;
    canvas.ariaLabel = `A graph of ${number(parties)} of ${count(nodes.size, "party", "parties")}`;
    const types = [...new Set(shown.map((edge) => edge.type))];
    const leftOut = between.length > shown.length && h("span", {}, `${count(between.length - shown.length, "side link")} not drawn`);
    fill(legend, types.map((type) => h("span.role", { "data-type": type }, sentence(type))), leftOut);
    select(undefined);
  }

  const fit = () => network?.fit({ maxZoomLevel: 1.05 });

  async function grow(node) {
    const before = edges.size;
    opened.set(node.id, UNFOLD_BY);
    add(graphOf(await legsAround(node.id)));
    if (edges.size === before) toast(`${node.name} has no further current relationships.`);
    else paint();
  }

  function select(node) {
    if (!node) return fill(chosen, h("span.muted", {}, "Click an edge for its evidence, or a party to expand it."));
    const isParty = EXPANDABLE.has(node.kind);
    fill(chosen, h("b", {}, node.name), isParty && [button("Expand", () => grow(node)), h("a.button", { href: partyPage(node) }, "Open page")]);
  }

  function onClick({ nodes: [node], edges: [edge] }) {
    if (closed.has(node)) {
      opened.set(node, (opened.get(node) ?? 0) + UNFOLD_BY);
      paint();
    }
    select(nodes.get(node));
    if (node === undefined && edges.has(edge)) openEdge(edges.get(edge), nodes).catch((error) => toast(error.message));
  }

  // The library measures its container, so it starts only once that is on the page.
  const watcher = new ResizeObserver(() => {
    if (network || !canvas.clientWidth) return;
    const options = { interaction: { hover: true, selectConnectedEdges: false }, layout: { randomSeed: 1, improvedLayout: false } };
    canvas.network = network = new vis.Network(canvas, {}, options);
    network.on("click", onClick);
    network.on("doubleClick", () => chosen.querySelector("button")?.click());
    network.on("resize", () => requestAnimationFrame(fit));
    network.on("stabilizationIterationsDone", () => {
      network.setOptions({ physics: false });
      fit();
    });
    for (const name of ["hoverNode", "hoverEdge"]) network.on(name, () => (canvas.style.cursor = "pointer"));
    network.on("hoverNode", ({ node }) => (canvas.title = nodes.get(node)?.name ?? "Show more"));
    network.on("blurNode", () => (canvas.title = ""));
    for (const name of ["blurNode", "blurEdge"]) network.on(name, () => (canvas.style.cursor = ""));
    paint();
  });
  watcher.observe(canvas);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    network?.destroy();
    network = undefined;
  });

  const element = h("figure.graph.card", {}, h("header", {}, legend, h(".actions", {}, button("Fit", fit, ".quiet"), button("Enlarge", enlarge, ".quiet"))), canvas, chosen);

  function enlarge() {
    fill(element.querySelector("header button:last-child"), element.classList.toggle("large") ? "Shrink" : "Enlarge");
  }

  function draw(graph, roots = []) {
    [nodes, edges, opened].forEach((known) => known.clear());
    anchors = roots;
    add(graph);
    paint();
  }

  return { element, draw };
}

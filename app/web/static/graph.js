// The graph pane: what is drawn in it, and what a click does.

import { current, partyPage } from "./address.js";
import { api } from "./api.js";
import { button, count, fill, h, number, sentence, toast } from "./dom.js";
import { freely, inColumns } from "./drawing.js";
import { openEvidence } from "./evidence.js";
import { isDirected, placeInColumns, unfold } from "./layout.js";

const MOST_IN_COLUMNS = 24; // of a graph with no anchor to build the columns around
const UNFOLD_BY = 15;
const SMALLEST_READABLE = 0.75;
const EXPANDABLE = new Set(["Company", "Person", "Product", "Industry", "Portfolio"]);
const SPRINGS = {
  barnesHut: { springLength: 110, gravitationalConstant: -7000, centralGravity: 0.8 },
  stabilization: { iterations: 200 },
};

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
  let isChain = false;
  let closed = new Set();
  let network;

  function add(graph) {
    // Of the ways in which the filings write a name, the shortest makes the best label.
    for (const node of graph.nodes) {
      if (!(nodes.get(node.id)?.mention?.length < node.mention?.length)) nodes.set(node.id, node);
    }
    for (const edge of graph.edges) {
      const ends = isDirected(edge.type) ? [edge.source, edge.target] : [edge.source, edge.target].sort();
      const key = [edge.type, ...ends].join(" ");
      if (!edges.has(key)) edges.set(key, { ...edge, key });
    }
  }

  // `touched` is the node that the user has just opened.
  function paint(touched) {
    if (!network) return;
    const { roots, drawn } = unfold([...nodes.values()], [...edges.values()], isChain ? anchors.slice(0, 1) : anchors, opened);
    placeInColumns(roots, drawn, isChain);
    closed = new Set(drawn.filter((branch) => branch.behind || branch.folded).map((branch) => branch.id));
    const columns = new Map(drawn.map((branch) => [branch.id, branch.column]));
    const between = [...edges.values()].filter((edge) => columns.has(edge.source) && columns.has(edge.target));
    // An edge that skips a column would pass behind other parties and seem to be theirs, so it is counted instead.
    const clear = between.filter((edge) => Math.abs(columns.get(edge.source) - columns.get(edge.target)) <= 1);
    const bySprings = !anchors.length && (drawn.length > MOST_IN_COLUMNS || clear.length < between.length);
    const shown = bySprings ? between : clear;
    const folds = drawn.filter((branch) => branch.folded);
    const toFolds = folds.map(({ id, parent, type, direction }) => {
      const [source, target] = direction === "in" ? [id, parent] : [parent, id];
      return { key: id, source, target, type };
    });
    network.setOptions({ physics: { enabled: bySprings, ...SPRINGS }, interaction: { dragNodes: bySprings } });
    network.setData((bySprings ? freely : inColumns)(drawn, [...shown, ...toFolds], nodes, anchors));
    fit();
    if (columns.has(touched) && network.getScale() < SMALLEST_READABLE) network.focus(touched, { scale: SMALLEST_READABLE });
    const parties = drawn.length - folds.length;
    canvas.ariaLabel = `A graph of ${number(parties)} of ${count(nodes.size, "party", "parties")}`;
    const types = [...new Set(shown.map((edge) => edge.type))];
    const older = shown.some((edge) => edge.current === false) && h("span", {}, "┄ Older");
    const leftOut = between.length > shown.length && h("span", {}, `${count(between.length - shown.length, "side link")} not drawn`);
    fill(legend, types.map((type) => h("span.role", { "data-type": type }, sentence(type))), older, leftOut);
    select(undefined);
  }

  const fit = () => network?.fit({ maxZoomLevel: 1 });

  async function grow(node) {
    const before = edges.size;
    opened.set(node.id, UNFOLD_BY);
    add(graphOf(await legsAround(node.id)));
    if (edges.size === before) toast(`${node.name} has no further current relationships.`);
    else paint(node.id);
  }

  function select(node) {
    if (!node) return fill(chosen, h("span.muted", {}, "Click an edge for its evidence, or a party to expand it."));
    const isParty = EXPANDABLE.has(node.kind);
    fill(chosen, h("b", {}, node.name), isParty && [button("Expand", () => grow(node)), h("a.button", { href: partyPage(node) }, "Open page")]);
  }

  function onClick({ nodes: [node], edges: [edge] }) {
    if (closed.has(node)) {
      opened.set(node, (opened.get(node) ?? 0) + UNFOLD_BY);
      paint(node);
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
      // Springs make a disc, and both the pane and the labels are wide.
      for (const [id, { x, y }] of Object.entries(network.getPositions())) network.moveNode(id, 1.5 * x, 0.8 * y);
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

  const element = h("figure.graph.card", {}, h("header", {}, legend, h(".actions", {}, button("Fit", fit, ".quiet"), button("Enlarge", enlarge, ".quiet.enlarge"))), canvas, chosen);

  function enlarge() {
    fill(element.querySelector(".enlarge"), element.classList.toggle("large") ? "Shrink" : "Enlarge");
  }

  function draw(graph, roots = [], asChain = false) {
    [nodes, edges, opened].forEach((known) => known.clear());
    [anchors, isChain] = [roots, asChain];
    add(graph);
    paint();
  }

  return { element, draw };
}

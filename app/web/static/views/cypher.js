// A read-only Cypher editor, with the schema and the examples.

import { address, go } from "../address.js";
import { api, download } from "../api.js";
import { button, count, field, fill, form, h, load, opens, switcher, table } from "../dom.js";
import { openEvidence } from "../evidence.js";
import { graphView } from "../graph.js";

const PLACEHOLDER = "MATCH path = (:Company)-[:SUPPLIES {current: true}]->(:Company) RETURN path LIMIT 50";
const LONGEST_CELL = 600;
const LONGEST_UNBROKEN = 16;

function cellText(value) {
  if (Array.isArray(value)) return value.map(cellText).join(", ");
  if (value === null || typeof value !== "object") return String(value ?? "");
  return value.name ?? (value.pair && !value.id ? `–${value.type}–` : JSON.stringify(value));
}

function cell(value) {
  const text = cellText(value);
  const shown = text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text;
  return h(typeof value === "number" ? "td.number" : text.length <= LONGEST_UNBROKEN ? "td.short" : "td", {}, shown);
}

function rowsView({ columns, rows }) {
  const heading = (column) => h(typeof rows[0]?.[column] === "number" ? "th.number" : "th", {}, column);
  const draw = (values) => {
    const row = h("tr", {}, columns.map((column) => cell(values[column])));
    const cited = [values, ...Object.values(values)].find((value) => typeof value?.passage === "string");
    return cited ? opens(row, () => openEvidence({ passage: cited.passage, quote: cited.quote }, { from: row })) : row;
  };
  return table(columns.map(heading), rows, draw, 100);
}

function drawing(result, signal) {
  const graph = graphView(signal);
  graph.draw({ nodes: result.nodes, edges: result.edges.map((edge) => ({ ...edge, current: edge.properties.current })) });
  return graph.element;
}

async function results({ query, parameters }, signal) {
  let values;
  try {
    values = JSON.parse(parameters || "{}");
  } catch {
    throw new Error('Write the parameters as JSON, such as {"ticker": "NVDA"}.');
  }
  const body = { query, parameters: values };
  const result = await api("cypher", { body, signal });
  const views = [["Table", rowsView(result)], result.nodes.length > 0 && ["Graph", drawing(result, signal)]].filter(Boolean);
  const size = h("span.muted", {}, count(result.rows.length, "row"), result.truncated && ", which is the limit: there are more");
  const csv = button("Download CSV", () => download("cypher", { body }, "csv"));
  const warnings = result.warnings.map((warning) => h("p.notice", {}, warning));
  return h("section.card", {}, warnings, switcher(views, result.edges.length ? 1 : 0, h(".actions", {}, size, csv)));
}

async function reference() {
  const [examples, schema] = await Promise.all([api("cypher/examples"), api("cypher/schema")]);
  const example = ({ name, description, parameters, query }) => {
    const href = address("cypher", { query, parameters: Object.keys(parameters).length ? JSON.stringify(parameters) : "" });
    return h("li", {}, h("a", { href }, name, h("span.muted", {}, description)));
  };
  const entry = (name, ...lines) => h("details", {}, h("summary", {}, name), lines.flat().map((line) => line && h("code", {}, line)));
  const names = (properties) => Object.keys(properties).join(", ");
  const patterns = (type) => schema.patterns.filter((pattern) => pattern[1] === type).map(([start, , end]) => `${start} → ${end}`);
  const panes = {
    Examples: h("ul.links", {}, examples.map(example)),
    Schema: h(
      ".stack",
      {},
      h("", {}, h("h3", {}, "Nodes"), Object.entries(schema.nodes).map(([label, properties]) => entry(label, names(properties)))),
      h("", {}, h("h3", {}, "Relationships"), Object.entries(schema.relationships).map(([type, properties]) => entry(type, patterns(type), names(properties)))),
    ),
  };
  return switcher(Object.entries(panes));
}

export default async function view(root, parameters, signal) {
  const query = parameters.query ?? "";
  const rows = Math.min(18, Math.max(4, query.split("\n").length + 1));
  const editor = h("textarea", { name: "query", value: query, rows, placeholder: PLACEHOLDER, spellcheck: false, "aria-label": "Cypher query", "data-first": "" });
  const values = h("input", { name: "parameters", value: parameters.parameters ?? "", placeholder: '{"ticker": "NVDA"}', spellcheck: false });
  const run = (fields) => go("cypher", { ...fields, query: fields.query.trim() || PLACEHOLDER });
  const box = form(".card.stack", run, editor, h(".actions", {}, field("Parameters", values), h("span.muted", {}, "Read-only"), h("button.primary", { title: "Ctrl+Enter" }, "Run")));
  box.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.requestSubmit();
  };
  const [result, side] = [h(".result"), h("aside.card")];
  fill(root, h(".stack", {}, box, result), side);
  editor.focus();
  await Promise.all([load(side, reference, signal), query && load(result, () => results(parameters, signal), signal)]);
}

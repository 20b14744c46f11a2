// One answer: how it was read, its rows or prose, and its graph beside them.

import { address } from "./address.js";
import { download, rendered } from "./api.js";
import { button, copy, fill, h, number, opens, sentence } from "./dom.js";
import { openEvidence, sourceLine } from "./evidence.js";
import { findingsView, partyLink } from "./findings.js";
import { graphOf, graphView } from "./graph.js";

const STATUS = {
  none_named: "None named",
  not_loaded: "Not loaded",
  not_understood: "Not understood",
  needs_review: "Draft: needs review",
};

const legsOf = (findings) => findings.flatMap((finding) => finding.legs);

export function citationCard(cited, ...children) {
  const card = h("li", {}, children, h(".source", {}, sourceLine(cited)));
  return opens(card, () => openEvidence(cited, { from: card }));
}

async function proseView(answer) {
  const cards = answer.citations.map((cited) => citationCard(cited, h("q.clamped", {}, cited.quote)));
  return [await rendered(answer.answer), cards.length > 0 && [h("h3", {}, "Open a source"), h("ol.citations", {}, cards)]];
}

function heading(answer) {
  return [
    answer.summary && h("p.summary", {}, answer.summary),
    answer.notes.map((note) => h("p.notice", {}, note)),
    answer.candidates.length > 0 && h("ul.candidates", {}, answer.candidates.map((party) => h("li", {}, partyLink(party)))),
    answer.status === "not_loaded" && h("p", {}, h("a", { href: address("data") }, "Add filings under Data")),
  ];
}

// Buttons that narrow the rows and the graph to some relationships.
function filters(findings, onChange) {
  const kinds = Map.groupBy(findings, (finding) => finding.relationship);
  if (kinds.size < 2 || kinds.size > 16) return null;
  const chosen = new Set();
  const chips = [...kinds].map(([kind, members]) => {
    const chip = h("button.chip", { "aria-pressed": false }, h("span.role", { "data-type": members[0].legs[0]?.type }, sentence(kind)), h("span.muted", {}, number(members.length)));
    chip.onclick = () => {
      if (!chosen.delete(kind)) chosen.add(kind);
      chip.ariaPressed = chosen.has(kind);
      onChange((finding) => !chosen.size || chosen.has(finding.relationship));
    };
    return chip;
  });
  return h(".chips", { role: "group", "aria-label": "Filter by relationship" }, chips);
}

// `source` is the [path, options] of the request that gives this answer again, for its CSV.
export async function answerView(answer, source, signal) {
  const { findings, older } = answer;
  const isProse = Boolean(answer.run) || (answer.citations.length > 0 && !findings.length && !older.length);
  const body = h(".rows");
  const graph = answer.subgraph.edges.length > 0 && graphView(signal);

  function show(keep = () => true) {
    const [now, before] = [findings.filter(keep), older.filter(keep)];
    if (!isProse) fill(body, findingsView(now, before));
    const legs = legsOf(now.length ? now : before);
    if (graph) graph.draw(legs.length ? graphOf(legs) : answer.subgraph, answer.anchors.map((anchor) => anchor.id));
  }

  if (isProse) fill(body, await proseView(answer));
  show();
  const tools = h(
    ".actions",
    {},
    button("Copy as Markdown", () => copy(answer.answer)),
    button("Download CSV", () => download(...source, "csv")),
    answer.cypher && h("a.button", { href: address("cypher", { query: answer.cypher }) }, "Open as Cypher"),
  );
  const reading = h(
    "p.reading",
    {},
    STATUS[answer.status] && h("span.status", {}, STATUS[answer.status]),
    !isProse && answer.reading && [h("span.muted", {}, "Read as "), answer.reading],
  );
  const text = h(
    "article.card",
    {},
    h("header", {}, reading, tools),
    !isProse && [heading(answer), filters(findings, show)],
    body,
    !isProse && answer.coverage.text && h("p.coverage", {}, h("b", {}, "Coverage "), answer.coverage.text),
  );
  return h(graph ? ".answer.with-graph" : ".answer", {}, text, graph && graph.element);
}

// One answer: how it was read, its rows or prose, and its graph beside them.

import { address } from "./address.js";
import { download, rendered } from "./api.js";
import { button, copy, fill, h, number, sentence } from "./dom.js";
import { openEvidence } from "./evidence.js";
import { findingsView, partyLink } from "./findings.js";
import { graphOf, graphView } from "./graph.js";

const STATUS = {
  none_named: "None named",
  not_loaded: "Not loaded",
  not_understood: "Not understood",
  needs_review: "Draft: needs review",
};

const legsOf = (findings) => findings.flatMap((finding) => finding.legs);

// In prose, [3] and [3, 7] number the answer's citations. Each number becomes a button that opens one.
function linkCitations(prose, citations) {
  const cite = (text) => {
    const cited = /^\d+$/.test(text) && citations[text - 1];
    const control = h("button.cite", { onclick: () => openEvidence(cited, { from: control }) }, text);
    return cited ? control : text;
  };
  for (const block of prose.querySelectorAll("p, li, td")) {
    for (const node of [...block.childNodes].filter((child) => child instanceof Text)) {
      const parts = node.data.split(/(\[\d[\d, ]*\])/);
      node.replaceWith(...parts.flatMap((part, index) => (index % 2 ? part.split(/(\d+)/).map(cite) : part)));
    }
  }
  return prose;
}

function heading(answer) {
  return [
    answer.summary && h("p.summary", {}, answer.summary),
    answer.notes.map((note) => h("p.notice", {}, note)),
    answer.candidates.length > 0 && h("ul.candidates", {}, answer.candidates.map((party) => h("li", {}, partyLink(party)))),
    answer.status === "not_loaded" && h("p", {}, h("a", { href: address("data") }, "Add filings under Data")),
  ];
}

// "competitor; supplier (named by both)" has the roles competitor and supplier.
const rolesOf = (finding) => finding.relationship.replace(/ \(.*?\)/g, "").split("; ");

// Buttons that narrow the rows and the graph to some roles.
function filters(findings, onChange) {
  const roles = [...new Set(findings.flatMap(rolesOf))];
  if (roles.length < 2 || roles.length > 16 || findings.length < 4) return null;
  const chosen = new Set();
  const chips = roles.map((role) => {
    const members = findings.filter((finding) => rolesOf(finding).includes(role));
    const type = members.find((finding) => rolesOf(finding).length === 1)?.legs[0]?.type;
    const label = [h("span.role", { "data-type": type }, role), h("span.muted", {}, number(members.length))];
    const chip = h("button.chip", { "aria-pressed": false }, label);
    chip.onclick = () => {
      if (!chosen.delete(role)) chosen.add(role);
      chip.ariaPressed = chosen.has(role);
      onChange((finding) => !chosen.size || rolesOf(finding).some((its) => chosen.has(its)));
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

  if (isProse) fill(body, linkCitations(await rendered(answer.answer), answer.citations));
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
  return h(".answer", {}, text, graph && graph.element);
}

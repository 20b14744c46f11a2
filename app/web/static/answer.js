// One answer: how it was read, its rows or prose, and its graph beside them.

import { address } from "./address.js";
import { download, rendered } from "./api.js";
import { button, copy, fill, h, withCommands } from "./dom.js";
import { openEvidence } from "./evidence.js";
import { filters } from "./filters.js";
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

function heading(answer, withSummary) {
  return [
    withSummary && answer.summary && h("p.summary", {}, withCommands(answer.summary)),
    answer.notes.length > 0 && h(".notice", {}, answer.notes.map((note) => h("p", {}, note))),
    answer.candidates.length > 0 && h("ul.candidates", {}, answer.candidates.map((party) => h("li", {}, partyLink(party)))),
    answer.status === "not_loaded" && h("p", {}, h("a", { href: address("data") }, "Add filings under Data")),
  ];
}

// `source` is the [path, options] of the request that gives this answer again, for its CSV.
export async function answerView(answer, source, signal) {
  const { findings, older } = answer;
  const isProse = Boolean(answer.run) || (answer.citations.length > 0 && !findings.length && !older.length);
  const body = h(".rows");
  const graph = answer.subgraph.edges.length > 0 && graphView(signal);

  function show(keep) {
    const [now, before] = [findings.filter(keep), older.filter(keep)];
    const noneKept = findings.length > 0 && !now.length && !before.length;
    if (!isProse) fill(body, noneKept ? h("p.muted", {}, "No row matches the filter.") : findingsView(now, before));
    const legs = legsOf(now.length ? now : before);
    const anchors = answer.anchors.map((anchor) => anchor.id);
    if (graph) graph.draw(legs.length || noneKept ? graphOf(legs) : answer.subgraph, anchors, answer.plan?.intent === "path");
  }

  if (isProse) fill(body, linkCitations(await rendered(answer.answer), answer.citations));
  const controls = filters(isProse ? [] : findings, show);
  const tools = h(
    ".actions",
    {},
    button("Copy as Markdown", () => copy(answer.answer), ".quiet"),
    button("Download CSV", () => download(...source, "csv"), ".quiet"),
    answer.cypher && h("a.button.quiet", { href: address("cypher", { query: answer.cypher }) }, "Open as Cypher"),
  );
  // A party's own page has its name for a heading already.
  const isRead = !isProse && answer.reading && !["show", "neighbours"].includes(source[0]);
  const reading = h(
    "p.reading",
    {},
    STATUS[answer.status] && h("span.status", {}, STATUS[answer.status]),
    isRead && [h("span.muted", {}, "Read as "), answer.reading],
    !isRead && !isProse && answer.summary,
  );
  const text = h(
    "article.card",
    {},
    h("header", {}, reading, tools),
    !isProse && [heading(answer, isRead), controls],
    body,
    !isProse && answer.coverage.text && h("p.coverage", {}, h("b", {}, "Coverage "), answer.coverage.text),
  );
  return h(".answer", {}, text, graph && graph.element);
}

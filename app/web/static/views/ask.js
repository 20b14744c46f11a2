// Ask a question, or search the passages.

import { address, go, settle } from "../address.js";
import { answerView } from "../answer.js";
import { api, ask } from "../api.js";
import { empty, field, fill, form, h, load, opens, select } from "../dom.js";
import { openEvidence, sourceLine } from "../evidence.js";
import { stepChip } from "../steps.js";

const RECENT = "filingraph-recent";
const MODES = [
  ["", "Answer"],
  ["review", "Answer, for review"],
  ["graph", "Passages"],
  ["vector", "Passages, by vectors"],
  ["text", "Passages, by full text"],
  ["hybrid", "Passages, by both"],
];

const GUIDE = [
  "First, how your question was read. If a part of it cannot be placed, the answer says so.",
  "A row for each party, with the sentence that states it. Click the row to read it in its filing.",
  "Current facts, with older ones set apart. Give an as-of date to see only what was filed by then.",
];

// Questions give positions away, so they are kept only for as long as the tab is open.
const recent = () => JSON.parse(sessionStorage.getItem(RECENT) ?? "[]");
const remember = (q) => sessionStorage.setItem(RECENT, JSON.stringify([...new Set([q, ...recent()])].slice(0, 8)));

function questionList(title, questions) {
  const link = (q) => h("li", {}, h("a", { href: address("ask", { q }) }, q));
  return h("section.card", {}, h("h3", {}, title), h("ul.links", {}, questions.map(link)));
}

async function start() {
  const [first, second] = await api("filers", { query: { limit: 2 } });
  const [one, two] = [first, second].map((company) => company?.tickers[0] ?? company?.name);
  const questions = [
    `Who are ${one}'s suppliers?`,
    `Which customers account for more than 10% of ${one}'s revenue?`,
    `Which companies are both a supplier and a competitor of ${one}?`,
    two && `Which suppliers do ${one} and ${two} share?`,
    `Which other boards do ${one}'s directors sit on?`,
    `Summarise ${one}'s latest report`,
  ];
  const guide = h("section.card", {}, h("h3", {}, "What comes back"), h("ul.links.muted", {}, GUIDE.map((line) => h("li", {}, line))));
  return h(".columns", {}, one && questionList("Try", questions.filter(Boolean)), recent().length ? questionList("Recent", recent()) : guide);
}

async function passages({ q, as_of, mode }, signal) {
  const hits = await api("search", { body: { question: q, as_of, mode, k: 20 }, signal });
  if (!hits.length) return empty("No passage matches", h("p", {}, "Try fewer words, or a later date."));
  function card(hit) {
    const cited = { ...hit, passage: hit.id, url: hit.link, quote: hit.trimmed ? hit.text.split(" … ")[0] : undefined };
    const item = h("li", {}, h(".statement", {}, sourceLine(cited)), h("q.clamped", {}, hit.text), h(".source", {}, hit.why));
    return opens(item, () => openEvidence(cited, { from: item }));
  }
  return h(".answer", {}, h("ol.citations.card", {}, hits.map(card)));
}

async function answer(parameters, steps, signal) {
  const { q, as_of, mode } = parameters;
  const body = { question: q, as_of, review: mode === "review" };
  let reply;
  if (parameters.run) {
    reply = await api(`runs/${encodeURIComponent(parameters.run)}/answer`, { signal });
  } else {
    reply = await ask(body, (step) => steps.append(stepChip(step)), signal);
    // A reload then shows the recorded run, and does not start another.
    if (reply.run) settle("ask", { ...parameters, run: reply.run });
    if (reply.run) dispatchEvent(new Event("changed"));
  }
  fill(steps, reply.trace.map(stepChip));
  if (!reply.run) return answerView(reply, ["ask", { body }], signal);
  const label = reply.status === "needs_review" ? "Review this draft" : "Trace and report";
  steps.append(h("li", {}, h("a", { href: address("review", { run: reply.run }) }, label)));
  return answerView(reply, [`runs/${reply.run}/answer`, {}], signal);
}

export default async function view(root, parameters, signal) {
  const { q = "", as_of = "", mode = "" } = parameters;
  const placeholder = "Ask about suppliers, customers, rivals, deals, boards, risks or results";
  const input = h("input.question", { name: "q", value: q, placeholder, required: true, autocomplete: "off", "aria-label": "Question", "data-first": "" });
  const onchange = (event) => input.value && event.target.form.requestSubmit();
  const steps = h("ol.steps", { "aria-label": "Workflow steps", "aria-live": "polite" });
  const result = h(".result");
  const controls = [
    field("As of", h("input", { type: "date", name: "as_of", value: as_of })),
    select({ name: "mode", onchange, "aria-label": "What to return" }, MODES, mode),
  ];
  fill(root, form(".query", (fields) => go("ask", fields), input, controls, h("button.primary", {}, "Ask")), steps, result);
  if (!q) {
    input.focus();
    return load(result, start, signal);
  }
  remember(q);
  const isSearch = mode && mode !== "review";
  await load(result, () => (isSearch ? passages(parameters, signal) : answer(parameters, steps, signal)), signal);
}

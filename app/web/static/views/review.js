// Paused runs, proposed merges, and the corrections in force.

import { address, refresh } from "../address.js";
import { answerView } from "../answer.js";
import { api, download } from "../api.js";
import { button, dialog, field, h, load, number, select, sentence, table, toast } from "../dom.js";
import { stepTable } from "../steps.js";

const REVIEWER = "filingraph-reviewer";
const ADDABLE = ["SUPPLIES", "COMPETES_WITH", "PARTNERS_WITH", "ACQUIRED", "SUBSIDIARY_OF", "OFFICER_OF", "DIRECTOR_OF"];

const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const text = (label, name, required = true) => field(label, h("input", { name, required }));

async function change(path, options, done) {
  await api(path, options);
  if (done) toast(done);
  dispatchEvent(new Event("changed"));
  refresh();
}

async function decide(run, action, title, ...controls) {
  const name = h("input", { name: "by", value: localStorage.getItem(REVIEWER) ?? "", required: true });
  const fields = await dialog(title, action === "edit" ? "Check and send" : sentence(action), controls, field("Your name", name));
  if (!fields) return;
  localStorage.setItem(REVIEWER, fields.by);
  await change(`runs/${run.id}`, { body: { action, ...fields } });
}

function verdicts(run) {
  const note = () => text("Note (optional)", "text", false);
  const retry = button("Retry", () => decide(run, "retry", "Ask the sources again?", note()));
  if (run.status === "interrupted") return retry;
  if (run.status === "sent") return run.reports.length > 0 && button("Download report", () => download(`runs/${run.id}/report`));
  // Made once, so that a dialog closed by mistake loses no editing.
  const editor = h("textarea", { name: "text", value: run.markdown, rows: 24, required: true, "aria-label": "The report, in Markdown" });
  editor.setSelectionRange(0, 0);
  return run.status === "paused" && [
    button("Approve", () => decide(run, "approve", "Send this draft as it stands?", note()), ".primary"),
    button("Edit", () => decide(run, "edit", "Edit the report", editor)),
    retry,
    button("Reject", () => decide(run, "reject", "End this run and send nothing?", note()), ".danger"),
  ];
}

async function runView(id, signal) {
  const run = await api(`runs/${encodeURIComponent(id)}`, { signal });
  const source = [`runs/${run.id}/answer`, {}];
  const decided = (decision) =>
    h("p", {}, `${sentence(decision.action)} by ${decision.by}, ${when(decision.at)}`, decision.action !== "edit" && decision.text && `: ${decision.text}`);
  const head = h(
    "section.card.stack",
    {},
    h(".toolbar", {}, h("h2", {}, run.question), h(".actions", {}, verdicts(run))),
    h("p", {}, h("span.status", {}, sentence(run.status)), h("span.muted", {}, `Run ${run.id} · ${run.route} route · ${when(run.started)}`)),
    run.status === "paused" && run.reasons.map((reason) => h("p.notice", {}, reason)),
    run.decisions.map(decided),
    h("details", { open: run.steps.some((step) => !step.ok) }, h("summary", {}, "Trace"), stepTable(run.steps)),
  );
  const answer = run.markdown && (await answerView(await api(source[0], { signal }), source, signal));
  return h(".stack", {}, h("a", { href: address("review") }, "← All reviews"), head, answer);
}

function section(title, items, nothing, headings, cells, ...tools) {
  const heading = h("h2", {}, title, " ", items.length > 0 && h("span.count", {}, number(items.length)));
  const rows = table(headings, items, (item) => h("tr", {}, cells(item).map((cell) => h("td", {}, cell))), 12);
  return h("section.card", {}, h(".toolbar", {}, heading, h(".actions", {}, tools)), items.length ? rows : h("p.muted", {}, nothing));
}

function correction(label, action, ...controls) {
  return button(`${label}…`, async () => {
    const body = await dialog(label, sentence(action), controls);
    if (body) await change(`decisions/${action}`, { body }, "Recorded");
  });
}

async function overview() {
  const [runs, proposals, decisions] = await Promise.all(["runs", "proposals", "decisions"].map((path) => api(path)));
  const party = (id, name) => h("a", { href: address("explore", { party: id }) }, name);
  const types = select({ name: "type" }, ADDABLE.map((type) => [type, sentence(type)]));
  return h(
    ".stack",
    {},
    section("Paused runs", runs, "No run waits for review. One pauses when you ask for that, when a source is missing, or when its draft fails the checks twice.", ["Question", "Why it waits", "Started"], (run) => [
      h("a", { href: address("review", { run: run.id }) }, run.question),
      run.reasons.join(" ") || sentence(run.status),
      when(run.started),
    ]),
    section("Proposed merges", proposals, "No two names look like one party.", ["Keep", "Merge into it", "Why they may be one", ""], (pair) => [
      party(pair.keep, pair.keep_name),
      party(pair.other, pair.other_name),
      sentence(pair.reason),
      button("Merge", () => change("decisions/merge", { body: { keep: pair.keep, other: pair.other } }, "Merged. Corrections has an Undo for it.")),
    ]),
    section(
      "Corrections",
      decisions.toReversed(),
      "None yet. To reject a wrong relationship, open its row in any answer.",
      ["Decision", "Note", "By", "When", ""],
      (made) => [made.summary, made.note, made.by, when(made.at), button("Undo", () => change(`decisions/${made.id}`, { method: "DELETE" }, "Undone"))],
      correction("Add a relationship", "add", text("Company or person", "subject"), field("Relationship", types), text("Company", "object"), text("How you know", "note")),
      correction("Merge two parties", "merge", text("Keep", "keep"), text("Merge into it", "other")),
      correction("Split a name off", "split", text("Party", "party"), text("The spelling that is someone else", "spelling")),
    ),
  );
}

export default async function view(root, { run }, signal) {
  await load(root, () => (run ? runView(run, signal) : overview()), signal);
}

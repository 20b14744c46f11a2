// What is loaded, what failed and why, and adding more.

import { address } from "../address.js";
import { api, download } from "../api.js";
import { button, count, dialog, field, fill, form, h, load, number, problem, table, waiting } from "../dom.js";
import { documentName } from "../evidence.js";

const POLL_MILLISECONDS = 500;

const sum = (counts) => Object.values(counts).reduce((total, value) => total + value, 0);
const card = (title, ...children) => h("section.card", {}, h("h3", {}, title), children);

function filePicker(start) {
  function send(files) {
    const body = new FormData();
    for (const file of files) body.append("files", file);
    if (files.length) start("ingest/files", body);
    input.value = "";
  }
  const input = h("input", { type: "file", multiple: true, onchange: () => send([...input.files]) });
  const kinds = "Filings (HTML, PDF, text, XML, zip), call transcripts, prices, consensus and holdings";
  const zone = h("label.drop", {}, input, h("b", {}, "Drop files here, or choose them"), h("span.muted", {}, kinds));
  zone.ondragover = zone.ondragleave = zone.ondrop = (event) => {
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") send([...event.dataTransfer.files]);
  };
  return card("Add files", zone);
}

function tickerForm(start) {
  const submit = ({ ticker, forms, since }) =>
    start("ingest/edgar", { ticker: ticker.trim(), forms: forms.split(",").map((name) => name.trim()).filter(Boolean), since });
  const fields = [
    field("Ticker", h("input", { name: "ticker", required: true, placeholder: "NVDA", "data-first": "" })),
    field("Forms", h("input", { name: "forms", value: "10-K, DEF 14A" })),
    field("Since", h("input", { name: "since", value: new Date().getFullYear() - 3 })),
  ];
  const note = h("p.muted", {}, "The SEC asks who is calling: set FILINGRAPH_EDGAR_IDENTITY to your name and email before you start the server.");
  return card("Download from EDGAR", form(".edgar", submit, fields, h("button.primary", {}, "Download")), note);
}

function jobView({ what, state, stage, done, total, report, error }) {
  const outcome = report && [
    `${count(report.loaded, "document")} and ${count(report.claims, "claim")} loaded`,
    report.unchanged + report.duplicates > 0 && `, ${number(report.unchanged + report.duplicates)} there already`,
    report.failed.length > 0 && h("span.failed", {}, `, ${number(report.failed.length)} failed`),
  ];
  const doing = state === "waiting" ? "Waiting" : `${stage || "Starting"}${total ? ` ${number(done)} of ${number(total)}` : ""}`;
  return h(
    ".job",
    {},
    h("p", {}, h("b", {}, what), " · ", outcome || (error ? h("span.failed", {}, error) : doing)),
    !report && !error && h("progress", total ? { value: done, max: total } : {}),
    report?.notes.map((note) => h("p.muted", {}, note)),
  );
}

function documentsView(documents, redraw) {
  async function remove(doc) {
    const warning = h("p", {}, `${documentName(doc)} will leave the graph, with all that only it stated. The file stays.`);
    if (!(await dialog("Remove this document?", "Remove", warning))) return;
    await api("documents", { method: "DELETE", query: { id: doc.id } });
    redraw();
  }
  const row = (doc) =>
    h(
      "tr",
      {},
      h("td", {}, doc.filer ? h("a", { href: address("explore", { party: doc.filer }) }, doc.filer_name) : h("span.muted", {}, "–")),
      [[doc.form, doc.exhibit].filter(Boolean).join(" "), doc.period, doc.filed].map((value) => h("td.tight", {}, value)),
      [doc.passages, doc.claims].map((value) => h("td.number", {}, number(value ?? 0))),
      h("td.muted", {}, doc.source, doc.sectioned === false && h("span.failed", {}, " · no sections found")),
      h("td.tight", {}, button("Remove", () => remove(doc), ".quiet")),
    );
  const headings = ["Filer", "Form", "Period", "Filed", h("th.number", {}, "Passages"), h("th.number", {}, "Claims"), "File", ""];
  const list = h("");
  const filter = h("input", { type: "search", placeholder: "Filter by filer, form or file", "aria-label": "Filter documents" });
  filter.oninput = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    const kept = documents.filter((doc) => words.every((word) => `${documentName(doc)} ${doc.source}`.toLowerCase().includes(word)));
    fill(list, table(headings, kept, row));
  };
  filter.oninput();
  return h("section.card", {}, h(".toolbar", {}, h("h3", {}, "Documents"), filter), list);
}

async function contents(redraw) {
  const [status, documents] = await Promise.all([api("status"), api("documents")]);
  const { Company = 0, Person = 0 } = status.entities;
  const figures = { documents: status.documents, companies: Company, people: Person, relationships: sum(status.relationships), claims: status.claims, passages: status.passages };
  const exports = [["Edges, CSV", "edges", "csv"], ["Edges, GraphML", "edges", "graphml"], ["Claims, CSV", "claims", "csv"], ["Claims, JSON Lines", "claims", "jsonl"]];
  const dismiss = (source) => api("failures", { method: "DELETE", query: { source } }).then(redraw);
  const failure = ({ source, cause }) =>
    h("tr", {}, h("td", {}, source), h("td", {}, cause), h("td.tight", {}, button("Dismiss", () => dismiss(source), ".quiet")));
  return [
    status.documents > 0 &&
      h(
        "section.card.toolbar",
        {},
        h(".figures", {}, Object.entries(figures).map(([name, value]) => h("p", {}, h("b", {}, number(value)), h("span.muted", {}, name)))),
        h(".actions", {}, h("span.muted", {}, "Export"), exports.map(([label, what, format]) => button(label, () => download(`export/${what}`, {}, format)))),
      ),
    status.failed.length > 0 && card("Files that failed", table(["File", "Why", ""], status.failed, failure, 10)),
    status.documents > 0 ? documentsView(documents, redraw) : h("p.muted", {}, "Nothing is loaded yet. Two annual reports of one company are a good start."),
  ];
}

export default async function view(root, _, signal) {
  const [notice, jobs, loaded] = [h("", { hidden: true }), h("section.card.stack", { hidden: true, "aria-live": "polite" }), h(".stack")];
  let timer;
  let wasBusy = false;

  function redraw() {
    dispatchEvent(new Event("changed"));
    return load(loaded, () => contents(redraw), signal);
  }

  async function watch() {
    const recent = await api("jobs");
    const busy = recent.some((job) => !job.report && !job.error);
    fill(jobs, recent.slice(0, 5).map(jobView)).hidden = !recent.length;
    if (wasBusy && !busy) redraw();
    wasBusy = busy;
    clearTimeout(timer);
    if (busy && !signal.aborted) timer = setTimeout(() => watch().catch(report), POLL_MILLISECONDS);
  }

  const report = (error) => (fill(notice, problem(error)).hidden = false);

  async function start(path, body) {
    fill(notice, waiting("Sending")).hidden = false;
    try {
      await api(path, { body });
      notice.hidden = true;
      wasBusy = true;
      await watch();
    } catch (error) {
      report(error);
    }
  }

  fill(root, h(".stack", {}, h(".columns", {}, filePicker(start), tickerForm(start)), notice, jobs, loaded));
  await Promise.all([redraw(), watch()]);
}

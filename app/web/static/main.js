// Starts the page: draws the view that the address names, and handles the keyboard.

import { address, current } from "./address.js";
import { api } from "./api.js";
import { count, empty, fill, h, problem } from "./dom.js";
import { closeEvidence, evidenceIsOpen } from "./evidence.js";
import ask from "./views/ask.js";
import cypher from "./views/cypher.js";
import data from "./views/data.js";
import explore from "./views/explore.js";
import review from "./views/review.js";

const VIEWS = { ask, explore, cypher, review, data };
const links = [...document.querySelectorAll("nav a")];
const main = document.getElementById("view");
let showing = new AbortController();
let hasDocuments = false;

const viewName = () => (Object.hasOwn(VIEWS, current().view) ? current().view : "ask");

// Each tab keeps its place, so that a look at another one loses nothing.
function markTab() {
  const { parameters } = current();
  for (const link of links) {
    const here = link.dataset.view === viewName();
    link.ariaCurrent = here ? "page" : null;
    if (here) link.href = address(viewName(), parameters);
  }
  document.title = [parameters.q, "Filingraph"].filter(Boolean).join(" · ");
}

async function updateHeader() {
  const [status, runs] = await Promise.all([api("status"), api("runs")]);
  hasDocuments = status.documents > 0;
  fill(document.getElementById("loaded"), `${count(status.documents, "document")} · ${count(status.claims, "claim")}`);
  fill(document.getElementById("waiting"), String(runs.length)).hidden = !runs.length;
}

const nothingLoaded = () =>
  empty(
    "Nothing is loaded yet",
    h("p", {}, "Add a few annual reports, or download a company's filings by its ticker. Then ask about them here."),
    h("p", {}, h("a.button.primary", { href: address("data") }, "Add filings")),
    h("p.muted", {}, "To try it on invented companies first, run ", h("code", {}, "filingraph demo"), "."),
  );

async function draw() {
  showing.abort();
  const { signal } = (showing = new AbortController());
  const name = viewName();
  const root = h(`.${name}`);
  closeEvidence();
  markTab();
  fill(main, root);
  scrollTo(0, 0);
  try {
    if (!hasDocuments) await updateHeader();
    if (signal.aborted) return;
    if (!hasDocuments && ["ask", "explore"].includes(name)) fill(root, nothingLoaded());
    else await VIEWS[name](root, current().parameters, signal);
  } catch (error) {
    if (!signal.aborted) root.append(problem(error));
  }
}

function step(by) {
  const rows = [...main.querySelectorAll(".opens")].filter((row) => row.checkVisibility());
  const from = rows.includes(document.activeElement) ? document.activeElement : main.querySelector(".chosen");
  const row = rows[rows.indexOf(from) + by];
  row?.focus();
  if (evidenceIsOpen()) row?.click();
}

const showKeys = () => document.getElementById("keys").showModal();
const KEYS = {
  "/": () => main.querySelector("[data-first]")?.focus(),
  "?": showKeys,
  j: () => step(1),
  k: () => step(-1),
  ...Object.fromEntries(links.map((link, index) => [index + 1, () => link.click()])),
};

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const typing = event.target.matches("input, textarea, select");
  if (event.key === "Escape") {
    if (typing) event.target.blur();
    else if (evidenceIsOpen()) closeEvidence();
    else main.querySelector(".graph.large .enlarge")?.click();
  } else if (!typing && Object.hasOwn(KEYS, event.key)) {
    event.preventDefault();
    KEYS[event.key]();
  }
});
document.getElementById("show-keys").onclick = showKeys;
addEventListener("hashchange", draw);
addEventListener("settled", markTab);
// A view that cannot reach the server says so itself.
for (const name of ["changed", "focus"]) addEventListener(name, () => updateHeader().catch(() => {}));
draw();

// A party's page: its profile, relationships, changes, exposure and paths.

import { address, go } from "../address.js";
import { answerView } from "../answer.js";
import { api } from "../api.js";
import { completion } from "../complete.js";
import { empty, field, fill, form, h, load, select } from "../dom.js";
import { partyLink } from "../findings.js";

const TABS = {
  show: "Profile",
  neighbours: "Relationships",
  changes: "Changes",
  exposure: "Exposure",
  paths: "Paths",
};

async function start() {
  const [filers, portfolios] = await Promise.all([api("filers", { query: { limit: 60 } }), api("portfolios")]);
  const list = (title, parties) =>
    parties.length > 0 &&
    h("section.card", {}, h("h3", {}, title), h("ul.links.tiles", {}, parties.map((party) => h("li", {}, partyLink(party)))));
  return h(".stack", {}, list("Companies with the most filings loaded", filers), list("Portfolios", portfolios.slice(0, 60)));
}

// The controls that only one tab has.
async function options(tab, party, parameters) {
  const set = (name) => (value) => go("explore", { ...parameters, [name]: value });
  const choice = (label, name, choices) =>
    field(label, select({ onchange: (event) => set(name)(event.target.value) }, choices, parameters[name] ?? ""));
  if (tab === "changes") {
    const reports = await api("documents", { query: { filer: party.id } });
    const years = [...new Set(reports.filter((report) => report.annual && report.fiscal_year).map((report) => String(report.fiscal_year)))];
    const choices = years.sort().reverse().map((year) => [year, `FY${year}`]);
    return [choice("From", "older", [["", "The report before"], ...choices]), choice("to", "newer", [["", "The latest report"], ...choices])];
  }
  if (tab === "exposure" && party.kind === "Portfolio") {
    return completion({ placeholder: "To which company?" }, (to) => go("explore", { ...parameters, party: to, portfolio: party.id }));
  }
  if (tab === "exposure") {
    const portfolios = (await api("portfolios")).map((portfolio) => [portfolio.id, portfolio.name]);
    const hops = [["1", "Directly"], ["", "Through one supplier"], ["3", "Through two suppliers"]];
    return [choice("Portfolio", "portfolio", [["", "All companies"], ...portfolios]), choice("Reach", "hops", hops)];
  }
  return tab === "paths" && completion({ placeholder: "To another company or person" }, set("to"));
}

function heading(party, tab, { as_of }) {
  const facts = [party.kind, party.id.startsWith("cik:") && `CIK ${party.id.slice(4)}`];
  if (party.kind === "Company" && !party.filer) facts.push("known only from what other filers say");
  const has = { changes: party.kind === "Company" && party.filer, exposure: ["Company", "Portfolio"].includes(party.kind) };
  const offered = Object.keys(TABS).filter((name) => has[name] ?? true);
  const link = (name) => h("a", { href: address("explore", { party: party.id, tab: name, as_of }), "aria-current": name === tab ? "page" : null }, TABS[name]);
  return [
    h("h1", {}, party.name, party.tickers.slice(0, 3).map((ticker) => h("span.ticker", {}, ticker)), h("small.muted", {}, facts.filter(Boolean).join(" · "))),
    h(".tabs", {}, offered.map(link)),
  ];
}

export default async function view(root, parameters, signal) {
  const { as_of = "", tab: wanted, only, find, ...query } = parameters;
  const tab = Object.hasOwn(TABS, wanted) ? wanted : "show";
  const placeholder = "Find a company, person, product or portfolio";
  const search = completion({ placeholder, className: "question", "data-first": "" }, (party) => go("explore", { party, as_of }));
  const date = field("As of", h("input", { type: "date", name: "as_of", value: as_of }));
  const [head, result] = [h(".party-head"), h(".result")];
  fill(root, form(".query", (fields) => go("explore", { ...parameters, ...fields }), search, date, h("button", {}, "Apply")), head, result);
  if (!parameters.party) {
    search.firstChild.focus();
    return load(result, start, signal);
  }
  await load(result, async () => {
    const party = await api("entity", { query: { party: parameters.party }, signal });
    document.title = `${party.name} · Filingraph`;
    fill(head, heading(party, tab, parameters), h(".options", {}, await options(tab, party, parameters)));
    if (tab === "paths" && !parameters.to) return empty("Choose the other end", h("p", {}, `Every chain from ${party.name} comes with a quote for each leg.`));
    if (tab === "exposure" && party.kind === "Portfolio") return empty("Choose a company", h("p", {}, "You will see the holdings that depend on it, directly or through suppliers."));
    const request = { query: { ...query, as_of } };
    return answerView(await api(tab, { ...request, signal }), [tab, request], signal);
  }, signal);
}

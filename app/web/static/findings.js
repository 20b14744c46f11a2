// An answer's rows: a party, its relationship, and the sentence behind each leg.

import { partyPage } from "./address.js";
import { h, number, opens, sentence, table } from "./dom.js";
import { marked, openEvidence, sourceLine } from "./evidence.js";

const LONGEST_QUOTE = 240;
const SHORT_QUOTE = 130; // in an answer with many rows
const MANY_ROWS = 25;

// Of a long quote, the part around the party's name. The panel has all of it.
function excerpt(quote, name, longest) {
  if (quote.length <= longest + 20) return quote;
  const centre = Math.max(quote.indexOf(name), 0) + (name?.length ?? 0) / 2;
  const from = Math.max(0, Math.min(centre - longest / 2, quote.length - longest));
  const start = from < 30 ? 0 : quote.indexOf(" ", from) + 1;
  const end = quote.indexOf(" ", from + longest);
  return `${start ? "… " : ""}${end < 0 ? quote.slice(start) : `${quote.slice(start, end)} …`}`;
}

// A risk's name is its whole heading, which is quoted anyway.
const statement = (leg) =>
  [leg.subject, leg.object]
    .reduce((text, party) => (party.kind === "Risk" ? text.replace(party.name, "this risk") : text), leg.text)
    .replace(/^this/, "This");

function evidenceCell(leg, withStatement, longest) {
  const cited = leg.citation;
  const named = [leg.subject, leg.object].find((party) => party.id !== cited.filer && party.kind !== "Risk");
  const name = named?.mention || named?.name;
  return h(
    "td.evidence",
    {},
    withStatement && h(".statement", {}, statement(leg), leg.detail && h("span.muted", {}, ` · ${leg.detail}`)),
    cited.lead_in && h(".lead-in", {}, excerpt(cited.lead_in, "", longest)),
    h("q", {}, marked(excerpt(cited.quote, name, longest), name, "b")),
    h(".source", {}, sourceLine(cited)),
  );
}

export function partyLink(party) {
  if (party.kind === "Risk") return h("span.muted", {}, "Risk factor");
  const name = party.unnamed ? h("i", {}, party.name) : h("a", { href: partyPage(party) }, party.name);
  return [name, " ", party.tickers?.[0] && h("span.ticker", {}, party.tickers[0])];
}

function rows(finding, columns, longest) {
  const { legs, party, values } = finding;
  const rowSpan = legs.length || 1;
  const single = legs.length === 1;
  const value = (column) => (typeof values[column] === "number" ? number(values[column]) : String(values[column] ?? "–"));
  const shared = [
    h(
      "th.party",
      { rowSpan, scope: "row" },
      h(".name", {}, partyLink(party)),
      finding.relationship.split("; ").map((role, index) => h(".role", { "data-type": (legs[index] ?? legs[0])?.type }, role)),
      single && legs[0].detail && legs[0].detail.toLowerCase() !== finding.relationship && h(".detail", {}, legs[0].detail),
      finding.inferred && h(".muted", { title: "No one filing states the whole path" }, "inferred"),
    ),
    columns.map((column) => h("td.value", { rowSpan }, value(column))),
  ];
  if (!legs.length) return h("tr", {}, shared, h("td"));
  return legs.map((leg, index) => {
    const row = h(index ? "tr.further" : "tr", {}, !index && shared, evidenceCell(leg, !single, longest));
    return opens(row, () => openEvidence(leg.citation, { leg, from: row }));
  });
}

function findingsTable(findings, longest, pageSize = 30) {
  const columns = [...new Set(findings.flatMap((finding) => Object.keys(finding.values)))];
  const headings = [h("th.party", {}, "Party and relationship")];
  headings.push(...columns.map((column) => h("th.value", {}, column === "weight" ? "Weight, %" : sentence(column))), "Evidence");
  return table(headings, findings, (finding) => rows(finding, columns, longest), pageSize);
}

const heading = (text, findings) => [text, " ", h("span.count", {}, number(findings.length))];

export function findingsView(findings, older) {
  const groups = [...Map.groupBy(findings, (finding) => finding.group)];
  const longest = findings.length > MANY_ROWS ? SHORT_QUOTE : LONGEST_QUOTE;
  // Where there are several groups, the start of each is in reach without a long scroll.
  const pageSize = groups.length > 3 && findings.length > MANY_ROWS ? 8 : 30;
  return [
    findings.some((finding) => finding.inferred) &&
      h("p.muted", {}, "Inferred rows join the legs shown. No filing states the whole path, and a path does not prove exposure."),
    groups.map(([group, members]) => h("section.findings", {}, group && h("h3", {}, heading(group, members)), findingsTable(members, longest, pageSize))),
    older.length > 0 &&
      h(
        "details.findings.older",
        { open: !findings.length },
        h("summary", {}, heading("Older facts", older), h("span.muted", {}, " Ended, or no longer named, which does not mean ended")),
        findingsTable(older, longest),
      ),
  ];
}

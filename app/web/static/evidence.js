// The panel that shows a quote in its passage.

import { refresh } from "./address.js";
import { api } from "./api.js";
import { button, copy, dialog, externalLink, field, fill, h, load, sentence, toast } from "./dom.js";

const panel = document.getElementById("evidence");
let showing = new AbortController();
let opener;

export const evidenceIsOpen = () => !panel.hidden;

export function closeEvidence() {
  showing.abort();
  if (panel.contains(document.activeElement)) opener?.focus();
  opener?.classList.remove("chosen");
  panel.hidden = true;
}

export function documentName(cited) {
  const period = cited.fiscal_year ? `${cited.fiscal_quarter ? `Q${cited.fiscal_quarter} ` : ""}FY${cited.fiscal_year}` : cited.period;
  const form = /^\d+$/.test(cited.form) ? `Form ${cited.form}` : cited.form;
  return [cited.filer_name, form ?? cited.source, cited.exhibit, period].filter(Boolean).join(" ");
}

export function sourceLine(cited) {
  const isDated = cited.filed_inferred && cited.filed === cited.period && !cited.fiscal_year;
  const filed = cited.filed && !isDated && `filed ${cited.filed}${cited.filed_inferred ? " (inferred)" : ""}`;
  const section = cited.item ?? { other: "", mda: "MD&A" }[cited.section ?? "other"] ?? sentence(cited.section);
  return [documentName(cited), filed, section, cited.page > 1 && `p. ${cited.page}`].filter(Boolean).join(" · ");
}

export function marked(text, part, tag = "mark") {
  const at = part ? text.indexOf(part) : -1;
  return at < 0 ? [text] : [text.slice(0, at), h(tag, {}, part), text.slice(at + part.length)];
}

async function reject(leg) {
  const fields = await dialog(
    "Reject this relationship?",
    "Reject",
    h("p", {}, `“${leg.text}” will leave the graph and every answer. You can undo this under Review.`),
    field("Why (optional)", h("input", { name: "note" })),
  );
  if (!fields) return;
  await api("decisions/reject", { body: { subject: leg.subject.id, type: leg.type, object: leg.object.id, ...fields } });
  toast("Rejected. Review has an Undo for it.");
  refresh();
}

// A passage, with buttons that add the ones before and after it.
async function passageText(id, quote, show) {
  const passage = await api("passage", { query: { id } });
  const { citation, before, after } = passage;
  const text = h("p.passage", {}, marked(passage.text, quote));
  const more = (next, label, side) => {
    const control = button(label, async () => {
      const found = await api("passage", { query: { id: next } });
      const paragraph = h("p.passage.context", {}, found.text);
      const further = more(found[side], label, side);
      control.replaceWith(...(side === "before" ? [further, paragraph] : [paragraph, further]).filter(Boolean));
    }, ".quiet");
    return next && control;
  };
  show(citation);
  requestAnimationFrame(() => text.querySelector("mark")?.scrollIntoView({ block: "nearest" }));
  const heading = [passage.speaker, passage.heading].filter(Boolean).join(" · ");
  return [more(before, "↑ Earlier text", "before"), heading && h("h3", {}, heading), text, more(after, "↓ Later text", "after")];
}

// `cited` needs only a passage id or a quote. `leg` is the relationship that the quote states, if there is one.
export function openEvidence(cited, { leg, from } = {}) {
  closeEvidence();
  const { signal } = (showing = new AbortController());
  opener = from;
  // Opened from the graph, it leaves the graph in view.
  panel.classList.toggle("left", !from);
  from?.classList.add("chosen");
  const [title, source, actions, body] = [h("h2"), h("p.muted"), h(".actions"), h(".body")];
  function describe(full) {
    fill(title, leg?.text ?? documentName(full));
    fill(source, sourceLine(full));
    fill(
      actions,
      externalLink(full.url, "Open on EDGAR"),
      cited.quote && button("Copy quote", () => copy(`“${cited.quote}” (${sourceLine(full)}) ${full.url ?? ""}`.trim())),
      leg && button("Reject as wrong", () => reject(leg), ".danger"),
    );
  }
  describe(cited);
  const close = h("button.quiet.close", { onclick: closeEvidence, "aria-label": "Close" }, "✕");
  fill(panel, h("header", {}, close, title, leg?.detail && h("p", {}, leg.detail), source, actions), body).hidden = false;
  if (cited.passage) load(body, () => passageText(cited.passage, cited.quote, describe), signal);
  else fill(body, h("p.passage", {}, cited.quote));
  if (!from) panel.focus();
}

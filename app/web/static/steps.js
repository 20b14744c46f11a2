// The steps of a workflow run.

import { h, number, table } from "./dom.js";

const mark = (step) => h(step.ok ? "span.ok" : "span.failed", {}, step.ok ? "✓ " : "✗ ");
const who = (step) => [step.source, step.attempt > 1 && `attempt ${step.attempt}`].filter(Boolean).join(", ");

export const stepChip = (step) =>
  h("li", { title: [who(step), step.detail].filter(Boolean).join(": ") }, mark(step), step.node);

export const stepTable = (steps) =>
  table(["Step", "Source", "What happened", h("th.number", {}, "ms")], steps, (step) =>
    h(
      "tr",
      {},
      h("td.tight", {}, mark(step), step.node),
      h("td", {}, who(step)),
      h("td", {}, step.detail),
      h("td.number", {}, number(Math.round(step.ms))),
    ),
  );

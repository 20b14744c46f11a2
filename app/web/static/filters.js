// Narrowing an answer's rows and graph, by relationship and by words. The choice is kept in the address.

import { current, settle } from "./address.js";
import { h, number } from "./dom.js";

const MOST_CHIPS = 16;
const LONGEST_CHIP = 44;
const FEWEST_ROWS_FOR_CHIPS = 4;
const FEWEST_ROWS_FOR_A_BOX = 25;

// "competitor; supplier (named by both)" has the roles competitor and supplier, and "customer of Acme" is indirect.
const rolesOf = (finding) =>
  finding.relationship
    .replace(/ \(.*?\)/g, "")
    .split("; ")
    .map((role) => (finding.inferred ? role.replace(/^(customer|supplier) of .*/, "indirect $1") : role));

const wordsOf = ({ party, relationship }) => [party.name, ...party.tickers, party.mention, relationship].join(" ").toLowerCase();

// Calls `onChange` with a test of a row: at once, and after each change. Returns the controls.
export function filters(findings, onChange) {
  const { only = "", find = "" } = current().parameters;
  const roles = [...new Set(findings.flatMap(rolesOf))];
  const hasChips = roles.length > 1 && roles.length <= MOST_CHIPS && findings.length >= FEWEST_ROWS_FOR_CHIPS && roles.every((role) => role.length <= LONGEST_CHIP);
  const chosen = new Set(only.split("|").filter((role) => hasChips && roles.includes(role)));
  const box = findings.length >= FEWEST_ROWS_FOR_A_BOX && h("input", { type: "search", value: find, placeholder: "Filter by name", "aria-label": "Filter by name", oninput: changed });

  function apply() {
    const words = box ? box.value.toLowerCase().split(/\s+/) : [];
    onChange((finding) => (!chosen.size || rolesOf(finding).some((role) => chosen.has(role))) && words.every((word) => wordsOf(finding).includes(word)));
  }

  function changed() {
    const { view, parameters } = current();
    settle(view, { ...parameters, only: [...chosen].join("|"), find: box ? box.value : "" });
    apply();
  }

  function chip(role) {
    const members = findings.filter((finding) => rolesOf(finding).includes(role));
    const type = (members.find((finding) => rolesOf(finding).length === 1) ?? members[0]).legs[0]?.type;
    // Groups have counts of their own.
    const size = !findings[0].group && h("span.muted", {}, number(members.length));
    const control = h("button.chip", { "aria-pressed": chosen.has(role) }, h("span.role", { "data-type": type }, role), size);
    control.onclick = () => {
      if (!chosen.delete(role)) chosen.add(role);
      control.ariaPressed = chosen.has(role);
      changed();
    };
    return control;
  }

  apply();
  return (hasChips || box) && h(".chips", { role: "group", "aria-label": "Filter by relationship" }, hasChips && roles.map(chip), box);
}

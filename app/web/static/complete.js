// A box that completes the names of companies, people, products and portfolios.

import { api } from "./api.js";
import { fill, h } from "./dom.js";

let boxes = 0;

// `onChoose` gets an entity's id, or the text as typed when nothing is offered.
export function completion(properties, onChoose) {
  const id = `choices-${++boxes}`;
  const list = h("ul.choices", { id, role: "listbox", hidden: true });
  const aria = { role: "combobox", "aria-controls": id, "aria-expanded": false, "aria-label": properties.placeholder };
  const input = h("input", { autocomplete: "off", spellcheck: false, ...aria, ...properties });
  let found = [];
  let active = 0;

  function show(entities, index = 0) {
    [found, active] = [entities, index];
    const option = (entity, at) =>
      h(
        "li",
        { id: `${id}-${at}`, role: "option", "aria-selected": at === active, onmousedown: () => onChoose(entity.id) },
        h("span", {}, entity.name, " ", entity.tickers[0] && h("span.ticker", {}, entity.tickers[0])),
        h("span.muted", {}, entity.filer ? "Filings loaded" : entity.kind),
      );
    fill(list, found.map(option)).hidden = !found.length;
    input.ariaExpanded = found.length > 0;
    input.setAttribute("aria-activedescendant", found.length ? `${id}-${active}` : "");
  }

  input.oninput = async () => {
    const text = input.value;
    show([]);
    const entities = text.trim() ? await api("entities", { query: { text } }).catch(() => []) : [];
    if (text === input.value && input === document.activeElement) show(entities);
  };
  input.onblur = () => show([]);
  input.onkeydown = (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move && found.length) show(found, (active + move + found.length) % found.length);
    else if (event.key === "Enter" && input.value.trim()) onChoose(found[active]?.id ?? input.value.trim());
    else return;
    event.preventDefault();
  };
  return h(".completion", {}, input, list);
}

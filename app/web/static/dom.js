// Building elements. A string child is always a text node, so no name, quote or question can become markup.

export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (/^(aria-|data-|role$|style$)/.test(name)) element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const number = (value) => value.toLocaleString("en-US");
export const count = (value, noun, plural = `${noun}s`) => `${number(value)} ${value === 1 ? noun : plural}`;
export const sentence = (name) => name.charAt(0).toUpperCase() + name.slice(1).toLowerCase().replaceAll("_", " ");

let toastTimer;

export function toast(message) {
  const box = fill(document.getElementById("toast"), message);
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 2500 + 30 * message.length);
}

// A button that is disabled while its action runs, and that shows the error if the action fails.
export function button(label, action, style = "") {
  const element = h(`button${style}`, { type: "button" }, label);
  element.onclick = async () => {
    element.disabled = true;
    try {
      await action();
    } catch (error) {
      toast(error.message);
    } finally {
      element.disabled = false;
    }
  };
  return element;
}

export function form(selector, onSubmit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit(Object.fromEntries(new FormData(event.target)));
  };
  return h(`form${selector}`, { onsubmit }, children);
}

export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

export function select(properties, options, chosen) {
  const choices = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", properties, choices);
}

export const externalLink = (url, label) =>
  url?.startsWith("https://") && h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, `${label} ↗`);

// A message may name a command, between backticks.
export const withCommands = (text) => text.split(/`(filingraph [^`]*)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));

export const empty = (title, ...children) => h(".empty", {}, h("h2", {}, title), children);
export const problem = (error) => h("p.notice.bad", { role: "alert" }, withCommands(error.message));
export const waiting = (what = "Loading") => h("p.muted.waiting", {}, `${what}…`);

// Fill `box` with what `work` returns, or with its error.
export async function load(box, work, signal) {
  fill(box, waiting());
  try {
    const content = await work();
    if (!signal?.aborted) fill(box, content);
  } catch (error) {
    if (!signal?.aborted) fill(box, problem(error));
  }
}

// A row or card that opens something, by mouse or keyboard. `j` and `k` step through these.
export function opens(element, open) {
  element.tabIndex = 0;
  element.classList.add("opens");
  element.onclick = (event) => {
    if (!event.target.closest("a, button") && getSelection().isCollapsed) open();
  };
  element.onkeydown = (event) => {
    if (event.key === "Enter" && event.target === element) open();
  };
  return element;
}

// A table that draws its rows a page at a time. `draw` returns one item's row or rows.
export function table(headings, items, draw, pageSize = 50) {
  const body = h("tbody");
  const more = h("button.quiet.more", { type: "button", onclick: () => next() });
  let shown = 0;
  function next() {
    body.append(...items.slice(shown, (shown += pageSize)).flatMap(draw));
    more.hidden = shown >= items.length;
    fill(more, `Show more (${number(items.length - shown)} left)`);
  }
  next();
  const head = h("thead", {}, h("tr", {}, headings.map((text) => (text instanceof Node ? text : h("th", {}, text)))));
  return h(".table", {}, h("table", {}, head, body), more);
}

// Several [name, element] panes, one showing at a time.
export function switcher(panes, first = 0, tools = undefined) {
  const chips = panes.map(([name], index) => h("button.chip", { onclick: () => choose(index) }, name));
  function choose(chosen) {
    panes.forEach(([, element], index) => {
      element.hidden = index !== chosen;
      chips[index].ariaPressed = index === chosen;
    });
  }
  choose(first);
  return [h(".toolbar", {}, h(".chips", {}, chips.length > 1 && chips), tools), panes.map(([, element]) => element)];
}

// A modal question. Resolves to the form's fields, or to null if it is dismissed.
export function dialog(title, action, ...children) {
  return new Promise((resolve) => {
    const cancel = h("button", { type: "button", onclick: () => box.close() }, "Cancel");
    const actions = h(".actions", {}, cancel, h("button.primary", {}, action));
    const accept = (fields) => {
      resolve(fields);
      box.close();
    };
    const box = h("dialog", { "aria-label": title }, form(".stack", accept, h("h2", {}, title), children, actions));
    box.onclose = () => {
      box.remove();
      resolve(null);
    };
    document.body.append(box);
    box.showModal();
  });
}

export async function copy(text) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } else {
    // Browsers keep the clipboard from plain-HTTP pages on other machines.
    await dialog("Copy this text", "Done", h("textarea", { value: text, rows: 12, onfocus: (e) => e.target.select() }));
  }
}

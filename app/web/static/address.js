// All that a view shows is in the address, after the #, so it can be bookmarked and never reaches a server's log.

import { present } from "./api.js";

export function address(view, parameters = {}) {
  const query = new URLSearchParams(present(parameters)).toString();
  return `#/${view}${query && `?${query}`}`;
}

export function current() {
  const [, view, query] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  return { view, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

export const refresh = () => dispatchEvent(new Event("hashchange"));

export function go(view, parameters) {
  const hash = address(view, parameters);
  if (hash === location.hash) refresh();
  else location.hash = hash;
}

// Change the address without drawing the view again.
export function settle(view, parameters) {
  history.replaceState(null, "", address(view, parameters));
  dispatchEvent(new Event("settled"));
}

export const partyPage = (party) => address("explore", { party: party.id, as_of: current().parameters.as_of });

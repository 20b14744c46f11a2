// The HTTP API.

import { dialog, field, h } from "./dom.js";

const TOKEN = "filingraph-token";
let askingForToken;

export const present = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== null && value !== ""));

async function askForToken() {
  const input = h("input", { name: "token", type: "password", required: true, pattern: "[ -~]+" });
  const fields = await dialog("This server needs its token", "Continue", field("FILINGRAPH_API_TOKEN", input));
  askingForToken = undefined;
  if (!fields) throw new Error("This server needs its token. Reload the page to enter it.");
  sessionStorage.setItem(TOKEN, fields.token.trim());
}

async function request(path, options = {}) {
  const { query = {}, body, method = body ? "POST" : "GET", signal } = options;
  const token = sessionStorage.getItem(TOKEN);
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(`api/${path}?${new URLSearchParams(present(query))}`, {
    method,
    signal,
    headers: present({ Authorization: token && `Bearer ${token}`, "Content-Type": isJson ? "application/json" : null }),
    body: isJson ? JSON.stringify(present(body)) : body,
  }).catch(() => {
    throw new Error("The server cannot be reached. Check that `filingraph serve` is still running.");
  });
  if (response.status === 401) {
    if (token === sessionStorage.getItem(TOKEN)) await (askingForToken ??= askForToken());
    return request(path, options);
  }
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export async function api(path, options) {
  const response = await request(path, options);
  return response.status === 204 ? null : response.json();
}

export async function download(path, options = {}, format = undefined) {
  const response = await request(path, { ...options, query: { ...options.query, format } });
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function ask(body, onStep, signal) {
  const reader = (await request("ask/stream", { body, signal })).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.error) throw new Error(event.error);
      if (event.answer) return event.answer;
      onStep(event.step);
    }
  }
  throw new Error("The server stopped before it answered. Its terminal has the details.");
}

// The only HTML that the page takes from anywhere: the server renders it with raw HTML and images turned off.
export async function rendered(markdown) {
  const prose = h(".prose");
  prose.innerHTML = (await api("render", { body: { markdown: markdown || " " } })).html;
  for (const link of prose.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  return prose;
}

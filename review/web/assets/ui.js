// The pieces that every view is made of.

import { ApiError } from "./api.js";
import { fill, h } from "./dom.js";
import { sentence, visible } from "./text.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {"" | "good" | "bad" | "warn" | "gold"} Tone */

/** @param {string} key */
export const kbd = (key) => h("kbd", {}, key);

/**
 * @param {string} text
 * @param {Tone} [tone]
 */
export const chip = (text, tone = "") => h("span", { class: `chip ${tone}` }, visible(text));

/**
 * @param {string} label
 * @param {() => unknown} run
 * @param {{key?: string, kind?: "" | "primary" | "quiet", title?: string}} [options]
 */
export function button(label, run, { key, kind = "", title } = {}) {
  const attributes = { type: "button", class: `button ${kind}`, title, "aria-label": title };
  return h("button", { ...attributes, onclick: () => void run(), onmousedown: keepKeys }, label, key && kbd(key));
}

/**
 * For a button's mousedown: the selection stays, and nothing keeps the focus, so the page's keys still work.
 * @param {Event} event
 */
export function keepKeys(event) {
  event.preventDefault();
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && !focused.closest("dialog")) focused.blur();
}

/**
 * Runs when a choice is made with the pointer. One made by keys is not over until Enter.
 * @param {HTMLSelectElement} select
 * @param {() => void} run
 */
export function afterPick(select, run) {
  let pointed = false;
  for (const type of ["pointerdown", "keydown"]) {
    select.addEventListener(type, () => {
      pointed = type === "pointerdown";
    });
  }
  select.addEventListener("change", () => pointed && run());
}

/**
 * A bar of consecutive parts.
 * @param {...{share: number, tone: Tone}} parts
 */
export function bar(...parts) {
  const spans = parts.map(({ share, tone }) => {
    const span = h("span", { class: tone });
    span.style.width = `${100 * share}%`;
    return span;
  });
  return h("div", { class: "bar", "aria-hidden": "true" }, spans);
}

/**
 * A headline figure. Put several in an element of class "stats".
 * @param {string} value
 * @param {string} label
 */
export const stat = (value, label) => h("div", { class: "stat" }, h("strong", {}, value), h("span", {}, label));

/**
 * @param {string[]} headings one that ends in "#" heads a column of numbers
 * @param {(Child | Child[])[][]} rows
 */
export function table(headings, rows) {
  const kind = headings.map((heading) => (heading.endsWith("#") ? "number" : undefined));
  const names = headings.map((heading) => heading.replace(/#$/, ""));
  const head = h("tr", {}, names.map((name, i) => h("th", { scope: "col", class: kind[i] }, name)));
  // On a narrow screen a row is a stack of cells, each under its own heading.
  /** @type {(content: Child | Child[], i: number) => HTMLElement} */
  const cell = (content, i) => h("td", { class: kind[i], "data-heading": names[i] }, content);
  const body = rows.map((row) => h("tr", {}, row.map(cell)));
  return h("div", { class: "table" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

/**
 * A scrolling page with a title and a line on what it shows.
 * @param {string} title
 * @param {string} about
 * @param {...(Child | Child[])} children
 */
export function page(title, about, ...children) {
  const content = h("div", {}, h("h1", {}, title), h("p", { class: "about" }, sentence(about)), ...children);
  return h("div", { class: "page" }, content);
}

/**
 * What stands in for a list with nothing in it.
 * @param {string} title
 * @param {string} advice
 * @param {...Child} children
 */
export const empty = (title, advice, ...children) =>
  h("div", { class: "empty" }, h("h2", {}, title), advice && h("p", {}, sentence(advice)), children);

/**
 * @param {Tone} tone
 * @param {...(Child | Child[])} children
 */
export const notice = (tone, ...children) => h("div", { class: `notice ${tone}` }, ...children);

/**
 * An error and its hint, as text.
 * @param {unknown} error
 */
export function explain(error) {
  const hint = error instanceof ApiError ? error.hint : "";
  return [...sentence(error instanceof Error ? error.message : String(error)), " ", ...(hint ? sentence(hint) : [])];
}

export const toasts = h("div", { class: "toasts", role: "status" });
/** @type {Map<string, HTMLElement>} the messages on screen, by topic */
const messages = new Map();

/**
 * Shows a message in place of the last one on its topic. A plain one passes. A warning or an error carries
 * a fix, so it stays until it is dismissed, or until clearToast says that it is stale.
 * @param {Child | Child[]} message
 * @param {Tone} [tone]
 * @param {string} [topic]
 */
export function toast(message, tone = "", topic = tone) {
  const stays = tone === "bad" || tone === "warn";
  const dismiss = button("✕", () => clearToast(topic), { kind: "quiet", title: "Dismiss" });
  const element = h("div", { class: `toast ${tone}` }, h("div", {}, message), stays && dismiss);
  clearToast(topic);
  for (const other of messages.values()) {
    if (other.textContent === element.textContent) other.remove();
  }
  messages.set(topic, element);
  toasts.append(element);
  if (!stays) setTimeout(() => element.remove(), 5000);
}

/** @param {string} topic */
export const messageOn = (topic) => messages.get(topic);

/** @param {string} [topic] without one, every message goes */
export function clearToast(topic) {
  for (const [about, element] of messages) {
    if (topic === undefined || topic === about) element.remove();
  }
}

/**
 * Opens a modal dialog, which Escape closes. The page's keys rest while it is open.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function dialog(title, ...children) {
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() });
  const close = button("✕", () => box.close(), { kind: "quiet", title: "Close" });
  fill(box, h("h2", {}, visible(title)), ...children, close);
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * A dialog that Enter submits.
 * @param {string} title
 * @param {string} action
 * @param {() => void} submit
 * @param {...(Node | Node[])} fields
 */
export function formDialog(title, action, submit, ...fields) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    box.close();
    submit();
  }
  const go = h("div", {}, h("button", { type: "submit", class: "button primary" }, action, kbd("↵")));
  const box = dialog(title, h("form", { onsubmit }, ...fields, go));
}

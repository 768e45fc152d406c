import { h } from "./dom.js";
import { terms } from "./terms.js";

const ACTIVE = new RegExp(`(?![\\n\\t\\r])${terms.unsafe}`, "g");
const PLACEHOLDER = new RegExp(terms.placeholder, "g");

/**
 * Spells out control characters and direction overrides, which would hide or reorder text.
 * @param {string} text
 */
export function visible(text) {
  return text.replace(ACTIVE, (c) => {
    const code = c.charCodeAt(0).toString(16);
    return c < "\x80" ? `\\x${code.padStart(2, "0")}` : `\\u${code.padStart(4, "0")}`;
  });
}

/** @typedef {{text: string, tone: string}} Phrase one of the tone "name" is a whole word; others match in any case */

/** @param {Phrase} phrase */
function patternOf({ text, tone }) {
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return tone === "name" ? new RegExp(`(?<!\\p{L})${literal}(?!\\p{L})`, "gu") : new RegExp(literal, "giu");
}

/**
 * Shows a user's text whole, with its placeholders and the given phrases marked.
 * @param {string} raw
 * @param {Phrase[]} [phrases]
 */
export function prose(raw, phrases = []) {
  const text = visible(raw);
  /** @type {(pattern: RegExp, tone: string) => {tone: string, start: number, end: number}[]} */
  const find = (pattern, tone) =>
    [...text.matchAll(pattern)].map((match) => ({ tone, start: match.index, end: match.index + match[0].length }));
  const marks = [...phrases.flatMap((p) => find(patternOf(p), p.tone)), ...find(PLACEHOLDER, "placeholder")];
  marks.sort((a, b) => a.start - b.start);
  /** @type {(Node | string)[]} */
  const parts = [];
  let at = 0;
  for (const { tone, start, end } of marks) {
    if (start < at || start === end) continue;
    parts.push(text.slice(at, start), h("mark", { class: tone }, text.slice(start, end)));
    at = end;
  }
  return h("div", { class: "prose", dir: "auto" }, parts, text.slice(at));
}

/**
 * "1 case" or "1,200 cases".
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/**
 * Never rounds a share to none or to all.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share > 0.9995) return ">99.9%";
  return `${(100 * share).toFixed(1).replace(/\.0$/, "")}%`;
}

/**
 * A message of the command line as a sentence, with its `commands` as code.
 * @param {string} message
 */
export function sentence(message) {
  const capitalized = /^goldset\b/.test(message) ? message : message.charAt(0).toUpperCase() + message.slice(1);
  const stop = /[.!?`]$/.test(message) ? "" : ".";
  return visible(capitalized + stop)
    .split("`")
    .map((part, i) => (i % 2 ? h("code", {}, part) : part));
}

// Long lists, of which only the start is drawn.

import { fill, h } from "./dom.js";
import { count } from "./text.js";
import { button, empty } from "./ui.js";

/** @typedef {import("./dom.js").Child} Child */

const FIRST_SHOWN = 100;

/**
 * The first items, and a button for more.
 * @template T
 * @param {T[]} items
 * @param {string} noun
 * @param {(items: T[]) => Child} show
 */
export function longList(items, noun, show) {
  const list = h("div");
  /** @param {number} limit */
  function draw(limit) {
    const more = items.length > limit && button(`Show more of ${count(items.length, noun)}`, () => draw(2 * limit));
    fill(list, show(items.slice(0, limit)), more);
  }
  draw(FIRST_SHOWN);
  return list;
}

/**
 * A search field, and the items whose text holds all of its words.
 * @template T
 * @param {T[]} items
 * @param {object} options
 * @param {string} options.noun
 * @param {string} options.placeholder
 * @param {string} [options.value] the first search
 * @param {(item: T) => string} options.textOf
 * @param {(found: T[]) => Child | Child[]} options.show
 */
export function searchableList(items, { noun, placeholder, value, textOf, show }) {
  const texts = items.map((item) => textOf(item).toLowerCase());
  const search = h("input", { type: "search", "aria-label": "Search", placeholder, value, oninput: draw });
  const list = h("div", { class: "stack" });
  function draw() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = items.filter((_, at) => words.every((word) => texts[at].includes(word)));
    fill(list, found.length > 0 ? show(found) : empty(`No ${noun} matches`, ""));
  }
  draw();
  return { search, list };
}

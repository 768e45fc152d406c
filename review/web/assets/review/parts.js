// The pieces of a card's text, as the card and the table show them.

import { h } from "../dom.js";
import { prose, visible } from "../text.js";

/** @typedef {import("../text.js").Phrase} Phrase */

/** @param {Card} card */
export const namesOf = (card) => card.names.map((text) => ({ text, tone: "name" }));

/** @type {Record<string, string>} */
const CLASSES = { user: "turn user", reply: "turn", input: "turn user input", data: "call" };

/**
 * @param {Part} part
 * @param {Phrase[]} phrases to mark
 * @returns {HTMLElement}
 */
export function showPart(part, phrases) {
  if (part.kind === "fold") {
    const inside = h("div", {}, (part.parts ?? []).map((each) => showPart(each, phrases)));
    return h("details", { class: "fold", "data-key": part.key }, h("summary", {}, visible(part.title)), inside);
  }
  const title = h("h3", {}, visible(part.title));
  return h("section", { class: CLASSES[part.kind] ?? part.kind }, title, prose(part.text ?? "", phrases));
}

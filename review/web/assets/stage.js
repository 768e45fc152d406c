// What the review and a deck have in common: the list of cards, the bar under a card, and the keys that scroll.

import { fill, h } from "./dom.js";
import { visible } from "./text.js";
import { button, keepKeys, toasts } from "./ui.js";

/**
 * A card in the list.
 * @param {object} card
 * @param {State} card.state
 * @param {string} card.stateLabel
 * @param {string} card.title
 * @param {string} card.about
 * @param {string} [card.flag] stands out before what the card is about
 * @param {boolean} card.current
 * @param {() => void} card.open
 */
export function queueItem({ state, stateLabel, title, about, flag, current, open }) {
  const attributes = { type: "button", class: "queued", tabindex: -1, "aria-current": current && "true" };
  const content = [
    h("span", { class: `state ${state}`, role: "img", "aria-label": stateLabel }),
    h("bdi", {}, visible(title)),
    h("small", {}, flag && h("b", {}, flag), visible(about)),
  ];
  return h("li", {}, h("button", { ...attributes, onclick: open, onmousedown: keepKeys }, content));
}

/**
 * @param {number} ready how many cards there are to sign
 * @param {() => void} summarize
 */
export const finishButton = (ready, summarize) =>
  button(ready ? `Finish and sign ${ready}` : "Finish", summarize, { key: "f" });

/**
 * @param {object} parts
 * @param {() => void} parts.toggleQueue
 * @param {(step: number) => void} parts.turn
 * @param {HTMLElement[]} parts.tools
 * @param {HTMLElement[]} parts.decisions
 */
export function actionBar({ toggleQueue, turn, tools, decisions }) {
  const position = h("span", { class: "position" });
  const saving = h("small", { class: "grow saving" });
  const actions = h(
    "footer",
    { class: "actions" },
    button("☰", toggleQueue, { kind: "quiet", title: "All cards" }),
    h(
      "span",
      { class: "pager repeats" },
      button("‹", () => turn(-1), { kind: "quiet", title: "Previous card" }),
      position,
      button("›", () => turn(1), { kind: "quiet", title: "Next card" }),
    ),
    tools,
    saving,
    h("span", { class: "decisions" }, decisions),
  );
  return { actions, position, saving };
}

/**
 * Shows a view of cards. Messages go above its bar, in room of their own, since text under one would count as read.
 * @param {HTMLElement} root
 * @param {HTMLElement} view
 */
export function showStage(root, view) {
  fill(root, view);
  if (root.isConnected) view.querySelector(".stage > .actions")?.before(toasts);
}

/**
 * @param {(pages: number) => void} scroll
 * @returns {import("./keys.js").Binding[]}
 */
export function scrollKeys(scroll) {
  /** @param {KeyboardEvent} event */
  const byLine = (event) => scroll(event.key === "ArrowUp" ? -0.1 : 0.1);
  /** @param {KeyboardEvent} event */
  const byPage = (event) => scroll(event.shiftKey || event.key === "PageUp" ? -0.85 : 0.85);
  return [
    { keys: ["ArrowUp", "ArrowDown"], label: "Scroll", run: byLine, repeats: true },
    { keys: [" ", "PageDown", "PageUp"], label: "", run: byPage, repeats: true },
  ];
}

/**
 * Ends a sentence about what was saved with where it went.
 * @param {{commit?: string, staged?: boolean}} outcome
 */
export function savedIn({ commit, staged }) {
  if (commit) return [" in commit ", h("code", {}, commit.slice(0, 12)), "."];
  return [staged ? ", and staged for the merge that is under way." : "."];
}

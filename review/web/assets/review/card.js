import { showContract } from "../clause.js";
import { fill, h } from "../dom.js";
import { askToMask } from "../mask.js";
import { reading } from "../reading.js";
import { count, percent, visible } from "../text.js";
import { button, chip, toast } from "../ui.js";
import { answersPane } from "./answers.js";
import { askToAllow } from "./dialogs.js";
import { namesOf, showPart } from "./parts.js";
import { STATES } from "./queue.js";

/** @type {Record<string, import("../ui.js").Tone>} */
const TONES = { accepted: "good", rejected: "bad" };

/** @param {Card} card */
function about(card) {
  const share = card.share ? ` (${percent(card.share)})` : "";
  const traffic = card.count > 0 && h("small", {}, `Stands for ${count(card.count, "request")}${share}`);
  return [
    h(
      "div",
      { class: "row" },
      h("h1", {}, visible(card.intent) || (card.scenario ? "Scenario" : "No intent")),
      h("span", { class: "muted grow" }, card.intent_share > 0 && `${percent(card.intent_share)} of traffic`),
      card.state !== "open" && chip(STATES[card.state], TONES[card.state]),
    ),
    h("div", { class: "row" }, card.reasons.map((reason) => chip(reason.text, reason.failure ? "bad" : "")), traffic),
  ];
}

/** @param {Card} card */
function precedents({ similar }) {
  return [
    similar.length > 0 && h("h3", {}, "Similar golden cases"),
    ...similar.map(({ title, assertions }) =>
      h("section", { class: "panel precedent" }, h("bdi", {}, title), showContract(assertions)),
    ),
  ];
}

/**
 * The card itself. Long parts are folded, and each must be read or left out before the card is confirmed.
 * @param {import("./store.js").ReviewStore} store
 * @param {(clause: Clause) => void} propose puts a clause in the field, for the person to check
 */
export function cardPane(store, propose) {
  const pane = h("article", { class: "card", tabindex: -1, "aria-label": "Card", onclick: onMarkClick });
  const read = reading(pane);
  const answers = answersPane(store, propose);
  const header = h("header");
  const parts = h("div", { class: "parts" });
  const source = h("small");
  const similar = h("div", { class: "parts" });
  fill(pane, header, parts, answers.pane, source, read.end, similar);
  let drawnParts = "";

  /** @param {string} value */
  const mask = (value) => askToMask(value, (chosen) => store.redact("mask", chosen));

  /** @param {Event} event */
  function onMarkClick(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (!getSelection()?.isCollapsed) return;
    if (target.matches("mark.name")) mask(target.textContent ?? "");
    if (target.matches("mark.placeholder")) askToAllow(store);
  }

  /** @param {Card} card */
  function names(card) {
    const buttons = card.names.map((name) => button(visible(name), () => mask(name), { kind: "quiet" }));
    return buttons.length > 0 && h("div", { class: "row advice" }, h("small", {}, "Hide if it is a name:"), buttons);
  }

  /** @param {Card} card */
  function foldAdvice(card) {
    if (card.golden || !card.parts.some((part) => part.kind === "fold")) return null;
    const open = button("Read them", toggleFolds, { key: "o", kind: "quiet" });
    const leave = button("Leave them out", leaveOut, { key: "l", kind: "quiet" });
    return h("div", { class: "row advice" }, h("small", {}, "The folded parts are saved too:"), open, leave);
  }

  function draw() {
    const { card } = store;
    if (!card) return;
    fill(header, about(card), names(card), foldAdvice(card));
    const wanted = JSON.stringify([card.id, card.parts, card.names]);
    // An edit leaves the folds as they are.
    if (wanted !== drawnParts) fill(parts, card.parts.map((part) => showPart(part, namesOf(card))));
    drawnParts = wanted;
    parts.classList.toggle("optional", card.golden);
    answers.draw();
    fill(source, card.scenario ? "Scenario " : "Case ", card.id, card.entry && ` · log entry ${visible(card.entry)}`);
    fill(similar, precedents(card));
    read.drawn(card.id);
  }

  const folds = () => [...parts.querySelectorAll("details")];

  /** The folds whose own text has not all been on screen. */
  function unopened() {
    read.noteShown();
    const unread = new Set(read.unread(parts).map((text) => text.closest("details")));
    const all = folds().filter((fold) => unread.has(fold));
    return all.filter((fold) => !all.some((outer) => outer !== fold && outer.contains(fold)));
  }

  async function leaveOut() {
    const chosen = unopened();
    if (chosen.length === 0) return toast("No folded part of this card is unread.");
    const titles = chosen.map((fold) => fold.firstElementChild?.textContent).join("; ");
    const saved = await store.leaveOut(chosen.map((fold) => fold.dataset.key ?? ""));
    if (saved) toast(`Left out of the case, and so of its replay: ${titles}. Press u to undo.`, "warn", "card");
  }

  /** Opens the outer folds, then the inner ones, and then closes them all. */
  function toggleFolds() {
    const next = folds().filter((fold) => !fold.open && !fold.parentElement?.closest("details:not([open])"));
    for (const fold of next.length > 0 ? next : folds()) fold.open = next.length > 0;
  }

  /** Says why the card cannot be confirmed yet, and brings on what has not been read; or returns nothing. */
  function unreadAdvice() {
    const folded = unopened().length > 0;
    if (read.seenOrScroll()) return null;
    if (!folded) return ["All of a card is saved with it, and this part has not been on screen yet."];
    const leave = button("Leave the unread parts out", leaveOut, { key: "l" });
    return ["The folded parts are saved with the card too. Confirm again to go on, or: ", leave];
  }

  store.addEventListener("card", draw);
  store.addEventListener("trial", answers.draw);
  return { pane, read, answers, mask, leaveOut, toggleFolds, unreadAdvice };
}

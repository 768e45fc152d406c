import { fill, h } from "../dom.js";
import { reading } from "../reading.js";
import { count, prose, visible } from "../text.js";
import { chip, kbd, keepKeys } from "../ui.js";
import { showValue } from "./parts.js";

const QUESTIONS = {
  relationship: "How do these relate?",
  keep_drop: "Should this be kept?",
  transformation: "Is the output right?",
};

/** More background than this is folded away, but for its last parts. */
const UNFOLDED = 2;

/** @param {RowPart} part */
function showPart(part) {
  const earlierKind = part.title === "user" ? "turn user" : "turn";
  const kind = part.background ? earlierKind : "turn user input";
  return h("section", { class: kind }, h("h3", { class: "part" }, visible(part.title)), showValue(part));
}

/** @param {RowPart[]} parts */
function showQuestion(parts) {
  const before = parts.findIndex((part) => !part.background);
  if (before <= 2 * UNFOLDED) return parts.map(showPart);
  const folded = parts.slice(0, before - UNFOLDED);
  const fold = h("details", { class: "background" }, h("summary", {}, count(folded.length, "earlier part")));
  fold.append(...folded.map(showPart));
  return [fold, ...parts.slice(folded.length).map(showPart)];
}

/**
 * The graded output that a changed one has replaced. It is committed already, and so need not be read.
 * @param {Earlier} earlier
 */
function showEarlier({ version, label, output }) {
  const title = h("strong", {}, `Version ${visible(version)} gave`);
  const header = h("header", { class: "row" }, title, chip(`graded ${label}`, label === "good" ? "good" : "bad"));
  const value = output.text ? showValue(output) : h("p", { class: "muted" }, "Its text was not saved");
  return h("section", { class: "suggestion earlier optional" }, header, value);
}

/**
 * All the text that a verdict commits.
 * @param {Claim} claim
 * @param {object} [marks]
 * @param {string[]} [marks.wrong] the fields that are marked
 * @param {(path: string) => void} [marks.toggle] marks a field, or clears the mark
 * @param {Earlier | null} [marks.earlier]
 */
export function showClaim(claim, { wrong = [], toggle, earlier } = {}) {
  /**
   * @param {OutputField} field
   * @param {number} at
   */
  function field({ path, value }, at) {
    const was = earlier?.fields.find((old) => old.path === path)?.value;
    const differs = Boolean(earlier?.fields.length) && was !== value;
    const attributes = { type: "button", class: "field", "aria-pressed": String(wrong.includes(path)) };
    return h(
      "button",
      { ...attributes, disabled: !toggle, onmousedown: keepKeys, onclick: () => toggle?.(path) },
      h("span", {}, toggle && at < 9 && kbd(String(at + 1))),
      h("code", {}, visible(path)),
      h("div", {}, prose(value), differs && chip(was === undefined ? "new" : `was ${was}`, "warn")),
    );
  }

  const transformed = claim.kind === "transformation";
  const value = claim.fields.length > 0 ? claim.fields.map(field) : showValue(claim.output);
  const output = h(
    "section",
    { class: "suggestion" },
    h("header", { class: "row" }, h("strong", {}, transformed ? "The system produced" : "The system says")),
    transformed ? value : h("p", { class: "claimed" }, visible(claim.claimed)),
    toggle && claim.fields.length > 0 && h("footer", {}, "Click a field to mark that one alone as wrong"),
  );
  return [...showQuestion(claim.question), h("div", { class: "outputs" }, output, earlier && showEarlier(earlier))];
}

/**
 * The card that is being graded.
 * @param {import("./store.js").DeckStore} store
 * @param {(path: string) => void} toggle
 */
export function cardPane(store, toggle) {
  const pane = h("article", { class: "card", tabindex: -1, "aria-label": "Card" });
  const read = reading(pane);
  let drawn = "";
  store.addEventListener("change", () => {
    const { id, seal, claim, earlier } = store.card;
    const wrong = store.verdict(store.card).fields ?? [];
    const state = JSON.stringify([seal, wrong]);
    if (state === drawn) return; // typing a reason must not close a fold
    const unfolded = drawn.includes(seal) && pane.querySelector("details[open]") !== null;
    drawn = state;
    const about = h("small", {}, `${visible(claim.task)} · version ${visible(store.deck.version)} `);
    if (earlier) about.append(chip(`Changed since ${earlier.version}`, "warn"));
    const header = h("header", {}, h("h1", {}, QUESTIONS[claim.kind]), about);
    fill(pane, header, showClaim(claim, { wrong, toggle, earlier }), read.end);
    pane.querySelector("details")?.toggleAttribute("open", unfolded);
    read.drawn(id);
  });
  return { pane, ...read };
}

import { fill, h } from "../dom.js";
import { prose, visible } from "../text.js";
import { button, chip, kbd, keepKeys } from "../ui.js";
import { isEmpty } from "./store.js";
import { brief, showVerdict } from "./parts.js";

/**
 * One of a card's labels, to choose.
 * @param {Claim} claim
 * @param {string} label
 * @param {{chosen: boolean, choose: (label: string) => void, key?: string}} options
 */
export function labelButton(claim, label, { chosen, choose, key }) {
  const right = label === claim.claimed;
  const attributes = { type: "button", class: right ? "label good" : "label bad", "aria-pressed": String(chosen) };
  return h(
    "button",
    { ...attributes, onmousedown: keepKeys, onclick: () => choose(label) },
    h("bdi", { class: "grow" }, visible(label)),
    right && claim.kind !== "transformation" && h("small", {}, "as claimed"),
    key && kbd(key),
  );
}

/** @param {GradedCard} card */
const showSimilar = ({ claim, verdicts }) =>
  h("section", { class: "panel like" }, brief(claim), verdicts.map((verdict) => showVerdict(claim, verdict)));

/**
 * The person's verdict on the card, beside the guidance and the graded cards like it.
 * @param {import("./store.js").DeckStore} store
 * @param {(label: string) => void} choose
 */
export function verdictPane(store, choose) {
  const heading = h("div", { class: "row" });
  const labels = h("div", { class: "labels" });
  const reason = h("textarea", { placeholder: "Why? Enter goes on", "aria-label": "Reason", rows: 2 });
  const context = h("div", { class: "context" });
  let drawn = "";

  reason.addEventListener("input", () => store.edit({ reason: reason.value }));
  reason.addEventListener("blur", showReason);
  reason.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    reason.blur();
    if (store.verdict(store.card).label) store.advance();
  });

  function showReason() {
    reason.value = store.verdict(store.card).reason ?? "";
  }

  /**
   * @param {string} label
   * @param {number} at
   */
  function choice(label, at) {
    const { card } = store;
    const digit = at < 9 ? String(at + 1) : "";
    const wrongKey = card.labels.length === 2 ? "b" : digit;
    const key = label === card.claim.claimed ? "g" : wrongKey;
    return labelButton(card.claim, label, { chosen: store.verdict(card).label === label, choose, key });
  }

  store.addEventListener("change", () => {
    const { card, deck } = store;
    fill(
      heading,
      h("h2", { class: "grow" }, "Your verdict"),
      store.verdict(card) === card.signed && chip("Signed", "gold"),
      !isEmpty(card.draft) && button("Discard draft", () => store.discard(card), { kind: "quiet" }),
    );
    fill(labels, card.labels.map(choice));
    if (drawn !== card.id || document.activeElement !== reason) showReason();
    drawn = card.id;
    fill(
      context,
      deck.review.instructions && [h("h3", {}, "How to judge"), prose(deck.review.instructions)],
      card.similar.length > 0 && [h("h3", {}, "Graded cards like this one"), ...card.similar.map(showSimilar)],
    );
  });

  return { pane: h("aside", { class: "expect", "aria-label": "Verdict" }, heading, labels, reason, context), reason };
}

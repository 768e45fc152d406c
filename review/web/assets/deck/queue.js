import { fill, h } from "../dom.js";
import { count, visible } from "../text.js";
import { bar, button, keepKeys } from "../ui.js";
import { screens, versionPicker } from "./parts.js";

/**
 * The deck's cards, and how far the person has come.
 * @param {import("./hand.js").Hand} hand
 */
export function queuePane(hand) {
  const list = h("ul", { class: "cards" });
  const progress = h("footer");
  const { review } = hand.deck;
  const title = h("strong", {}, visible(review.name));
  const header = h("header", {}, title, screens(review, "cards"), versionPicker(hand.deck));
  const pane = h("aside", { class: "queue", "aria-label": "Cards" }, header, list, progress);

  /** @param {DeckCard} card */
  function stateOf(card) {
    const { label } = hand.verdict(card);
    if (!label) return "open";
    return label === card.claim.claimed ? "accepted" : "rejected";
  }

  /**
   * @param {DeckCard} card
   * @param {number} at
   */
  function item(card, at) {
    const verdict = hand.verdict(card);
    const current = at === hand.at && !hand.summary && "true";
    const attributes = { type: "button", class: "queued", tabindex: -1, "aria-current": current };
    const about = [card.claim.task, verdict.label, verdict === card.signed && "signed"].filter(Boolean).join(" · ");
    const row = [
      h("span", { class: `state ${stateOf(card)}` }),
      h("bdi", {}, visible(card.claim.title.slice(0, 120))),
      h("small", {}, card.earlier && h("b", {}, "changed"), visible(about)),
    ];
    return h("li", {}, h("button", { ...attributes, onmousedown: keepKeys, onclick: () => hand.show(at) }, row));
  }

  hand.addEventListener("change", () => {
    const { cards } = hand.deck;
    const good = cards.filter((card) => stateOf(card) === "accepted").length;
    const bad = cards.filter((card) => stateOf(card) === "rejected").length;
    const ready = hand.ready().length;
    pane.classList.remove("open");
    fill(list, cards.map(item));
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    fill(
      progress,
      h("strong", {}, `${good + bad} of ${count(cards.length, "card")} graded`),
      bar({ share: good / cards.length, tone: "good" }, { share: bad / cards.length, tone: "bad" }),
      button(ready ? `Finish and sign ${ready}` : "Finish", () => hand.summarize(), { key: "f" }),
    );
  });

  return { pane, toggle: () => pane.classList.toggle("open") };
}

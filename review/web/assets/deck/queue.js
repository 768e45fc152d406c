import { fill, h } from "../dom.js";
import { finishButton, queueItem } from "../stage.js";
import { count, visible } from "../text.js";
import { bar } from "../ui.js";
import { screens, versionPicker } from "./parts.js";

/**
 * The deck's cards, and how far the person has come.
 * @param {import("./store.js").DeckStore} store
 */
export function queuePane(store) {
  const list = h("ul", { class: "cards" });
  const progress = h("footer");
  const { review } = store.deck;
  const title = h("strong", {}, visible(review.name));
  const header = h("header", {}, title, screens(review, "cards"), versionPicker(store.deck));
  const pane = h("aside", { class: "queue", "aria-label": "Cards" }, header, list, progress);

  /** @param {DeckCard} card */
  function stateOf(card) {
    const { label } = store.verdict(card);
    if (!label) return "open";
    return label === card.claim.claimed ? "accepted" : "rejected";
  }

  /**
   * @param {DeckCard} card
   * @param {number} at
   */
  function item(card, at) {
    const verdict = store.verdict(card);
    return queueItem({
      state: stateOf(card),
      stateLabel: verdict.label ?? "Not graded",
      title: card.claim.title.slice(0, 120),
      about: [card.claim.task, verdict.label, verdict === card.signed && "signed"].filter(Boolean).join(" · "),
      flag: card.earlier ? "changed" : "",
      current: at === store.at && !store.summary,
      open: () => store.show(at),
    });
  }

  store.addEventListener("change", () => {
    const { cards } = store.deck;
    const good = cards.filter((card) => stateOf(card) === "accepted").length;
    const bad = cards.filter((card) => stateOf(card) === "rejected").length;
    pane.classList.remove("open");
    fill(list, cards.map(item));
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    fill(
      progress,
      h("strong", {}, `${good + bad} of ${count(cards.length, "card")} graded`),
      bar({ share: good / cards.length, tone: "good" }, { share: bad / cards.length, tone: "bad" }),
      finishButton(store.ready().length, () => store.summarize()),
    );
  });

  return { pane, toggle: () => pane.classList.toggle("open") };
}

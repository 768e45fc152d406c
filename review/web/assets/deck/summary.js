import { fill, h } from "../dom.js";
import { signPanel } from "../sign.js";
import { savedIn } from "../stage.js";
import { count } from "../text.js";
import { button, empty, formDialog, notice, page } from "../ui.js";
import { isEmpty } from "./store.js";
import { address, brief, showVerdict } from "./parts.js";

/**
 * The one screen that shows what the signature will cover, and then what became of it.
 * @param {import("./store.js").DeckStore} store
 * @param {SetInfo["signer"]} signer
 */
export function summaryPane(store, signer) {
  const pane = h("div", { class: "summary" });
  const back = () => store.show(store.at);
  /** @type {import("../sign.js").SignPanel | null} */
  let signing = null;
  /** @type {Outcome | null} */
  let saved = null;

  /** @param {DeckCard} card */
  function item(card) {
    const open = button("Open", () => store.show(store.deck.cards.indexOf(card)), { kind: "quiet" });
    const discard = button("Discard", () => store.discard(card), { kind: "quiet" });
    const row = h("div", { class: "row" }, h("div", { class: "grow" }, brief(card.claim)), open, discard);
    return h("li", { class: "panel" }, row, showVerdict(card.claim, card.draft));
  }

  function reasonsWithoutVerdict() {
    const cards = store.deck.cards.filter((card) => !card.draft.label && !isEmpty(card.draft));
    if (cards.length === 0) return [];
    return [h("h2", {}, `${count(cards.length, "card")} with a reason and no verdict`), h("ul", {}, cards.map(item))];
  }

  /**
   * @param {DeckCard[]} ready
   * @param {number} left
   */
  function drawBatch(ready, left) {
    /** @param {Outcome} outcome */
    const keep = (outcome) => {
      saved = outcome;
    };
    if (signer.may_sign) {
      const statement = `I have read ${ready.length === 1 ? "this verdict" : `these ${ready.length} verdicts`}`;
      signing = signPanel({ statement, label: "Sign and save", sign: () => store.sign(ready, keep) });
    }
    const about = "One signature covers these verdicts. Each card's text is saved with its verdict, for good";
    const staying = `${count(left, "card")} without a verdict will stay in the deck.`;
    const status = h("span", { class: "grow muted" }, left > 0 && staying);
    fill(
      pane,
      page(
        "Summary",
        about,
        notice(signer.may_sign ? "" : "warn", signer.about),
        reasonsWithoutVerdict(),
        h("h2", {}, `${count(ready.length, "verdict")} to sign`),
        h("ul", {}, ready.map(item)),
        signing?.element,
      ),
      h("footer", { class: "actions" }, button("Back", back, { key: "esc" }), status),
    );
  }

  function askToRetire() {
    const about = "No clone accepts a verdict on this deck afterwards. Cards without one can be dealt again.";
    const retire = () => store.finish(address(store.deck.review.name, "cards"));
    formDialog("Retire this deck?", "Retire it", retire, h("p", { class: "muted" }, about));
  }

  /** @param {number} left */
  function drawDone(left) {
    const choices = h(
      "div",
      { class: "row" },
      button(left > 0 ? `Grade the ${count(left, "card")} left` : "Back to the cards", back, { key: "esc" }),
      h("a", { class: "button", href: address(store.deck.review.name, "report") }, "See the quality report"),
      button("Retire this deck and deal another", askToRetire, { kind: left > 0 ? "" : "primary" }),
    );
    const unsigned = left > 0 ? "Nothing to sign yet" : "Every card is signed";
    const result = saved && h("p", {}, `${count(saved.ids.length, "verdict")} signed`, savedIn(saved));
    const done = empty(saved ? "Saved to the repository" : unsigned, "", result, choices);
    fill(pane, h("div", { class: "page" }, h("div", {}, done, reasonsWithoutVerdict())));
  }

  store.addEventListener("change", () => {
    signing = null;
    const ready = store.ready();
    const left = store.deck.cards.filter((card) => !store.verdict(card).label).length;
    if (!store.summary) saved = null;
    else if (ready.length > 0) drawBatch(ready, left);
    else drawDone(left);
  });
  return { pane, back, signing: () => signing };
}

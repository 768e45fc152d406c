// The deck's screen: its panes, and the keys that work them.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { bindKeys, onlyWhen } from "../keys.js";
import { askToMask } from "../mask.js";
import { signKeys } from "../sign.js";
import { actionBar, scrollKeys, showStage } from "../stage.js";
import { visible } from "../text.js";
import { button, empty, notice, page, toast } from "../ui.js";
import { cardPane } from "./card.js";
import { DeckStore } from "./store.js";
import { address, route, screens, toggled, versionPicker } from "./parts.js";
import { queuePane } from "./queue.js";
import { summaryPane } from "./summary.js";
import { verdictPane } from "./verdict.js";

/** @param {Deck} deck */
function newerNotice({ review, version, newer }) {
  const link = h("a", { href: address(review.name, "cards", newer) }, `Grade ${visible(newer)}`);
  return newer && notice("warn", `This deck is of version ${visible(version)}, and a newer one is waiting. `, link);
}

/** @param {Deck} deck */
function noCards(deck) {
  const { review } = deck;
  const report = h("a", { class: "button", href: address(review.name, "report") }, "See the quality report");
  const nothing = empty("Every output has a verdict", "`goldset outputs add` records the next version", report);
  const about = "Nothing of this version is left to grade";
  return page(visible(review.name), about, screens(review, "cards"), versionPicker(deck), newerNotice(deck), nothing);
}

/**
 * @param {HTMLElement} root
 * @param {string} name
 * @param {string} version
 * @param {AbortSignal} signal
 */
export async function mountCards(root, name, version, signal) {
  /** @type {[SetInfo, Deck]} */
  const [{ signer }, deck] = await Promise.all([api("GET", "set"), DeckStore.open(name, version)]);
  if (deck.cards.length === 0) {
    fill(root, noCards(deck));
    return;
  }
  const store = new DeckStore(deck, signal);
  const queue = queuePane(store);
  const card = cardPane(store, toggleField);
  const verdict = verdictPane(store, choose);
  const summary = summaryPane(store, signer);

  function seen() {
    if (card.seenOrScroll()) return true;
    toast("All of a card is saved with its verdict, and this part has not been on screen yet.");
    return false;
  }

  /**
   * The card stays, so that what is typed next is its reason. A right output goes on by its key, or a second click.
   * @param {string} label
   * @param {boolean} [byKey]
   */
  function choose(label, byKey = false) {
    if (!seen()) return;
    const again = store.verdict(store.card).label === label;
    store.edit({ label });
    if (label !== store.card.claim.claimed) verdict.reason.focus();
    else if (byKey || again) store.advance();
  }

  /**
   * @param {boolean} good
   * @param {boolean} [byKey]
   */
  function mark(good, byKey) {
    const labels = store.card.labels.filter((label) => (label === store.card.claim.claimed) === good);
    if (labels.length === 1) choose(labels[0], byKey);
    else toast("Choose the true label, by its number.");
  }

  /** @param {string} path */
  function toggleField(path) {
    const { fields = [] } = store.verdict(store.card);
    if (seen()) store.edit({ label: "bad", fields: toggled(fields, path) });
  }

  /** @param {KeyboardEvent} event */
  function pick(event) {
    const { claim, labels } = store.card;
    const at = Number(event.key) - 1;
    if (claim.fields[at]) toggleField(claim.fields[at].path);
    else if (claim.kind !== "transformation" && labels[at]) choose(labels[at], true);
  }

  const preview = route(name, "mask", "preview");
  const mask = () => askToMask(String(getSelection()).trim(), (value) => store.mask(value), preview);
  /** @param {number} step */
  const turn = (step) => store.show(store.at + step);
  const work = h("div", { class: "work" }, card.pane, verdict.pane);
  const { actions, position, saving } = actionBar({
    toggleQueue: queue.toggle,
    turn,
    tools: [
      button("Undo", () => store.undo(), { key: "u", kind: "quiet" }),
      button("Mask", mask, { key: "x", kind: "quiet" }),
    ],
    decisions: [
      button("Bad", () => mark(false), { key: "b" }),
      button("Good", () => mark(true), { key: "g" }),
      button("Next", () => store.advance(), { key: "↵" }),
    ],
  });
  const banner = h("div", { class: "banner" }, !signer.may_sign && notice("warn", signer.about), newerNotice(deck));
  const stage = h("div", { class: "stage" }, banner, work, actions, summary.pane);

  store.addEventListener("change", () => {
    work.hidden = store.summary;
    actions.hidden = store.summary;
    summary.pane.hidden = !store.summary;
    fill(position, `${store.at + 1} of ${store.deck.cards.length}`);
  });
  store.saver.showIn(saving, stage);
  work.addEventListener("scroll", card.noteShown, { capture: true });

  /** @type {import("../keys.js").Binding[]} */
  const cardKeys = [
    { keys: ["g"], label: "Good, and on to the next card", run: () => mark(true, true), decides: true },
    { keys: ["b"], label: "Bad; then type why", run: () => mark(false, true), decides: true },
    { keys: [..."123456789"], label: "Mark a field as wrong, or choose a label", run: pick, decides: true },
    { keys: ["r"], label: "Give a reason", run: () => verdict.reason.focus() },
    { keys: ["s", "Enter"], label: "On to the next ungraded card", run: () => store.advance() },
    { keys: ["x"], label: "Mask personal data, for good", run: mask },
    { keys: ["ArrowRight", "j"], label: "Next card", run: () => turn(1) },
    { keys: ["ArrowLeft", "k"], label: "Previous card", run: () => turn(-1) },
    ...scrollKeys(card.scroll),
  ];
  /** @type {import("../keys.js").Binding[]} */
  const keys = [
    ...onlyWhen(() => !store.summary, cardKeys),
    { keys: ["u", "ctrl+z"], label: "Undo", run: () => store.undo() },
    { keys: ["f"], label: "Finish: see the summary", run: () => store.summarize() },
    ...signKeys(summary.signing),
    { keys: ["Escape"], label: "", run: summary.back, when: () => store.summary },
  ];
  bindKeys(signal, keys, () => (store.summary ? null : verdict.reason));

  showStage(root, h("div", { class: "review deck" }, queue.pane, stage));
  store.show(store.at);
}

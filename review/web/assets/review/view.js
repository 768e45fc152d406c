// The review: its panes, and which of them is on screen.

import { KEYED_KINDS } from "../clause.js";
import { fill, h } from "../dom.js";
import { bindKeys } from "../keys.js";
import { actionBar, showStage } from "../stage.js";
import { visible } from "../text.js";
import { button, empty, notice } from "../ui.js";
import { reviewKeys } from "./bindings.js";
import { cardPane } from "./card.js";
import { contractPane } from "./contract.js";
import { ReviewStore } from "./store.js";
import { queuePane } from "./queue.js";
import { wordPicker } from "./selection.js";
import { summaryPane } from "./summary.js";
import { tablePane } from "./table.js";

/** @param {AbortSignal} signal */
export function makePanes(signal) {
  const store = new ReviewStore(signal);
  const contract = contractPane(store);
  const card = cardPane(store, contract.typing.start);
  const choices = [
    ...KEYED_KINDS.map(({ kind, label, key }) => button(label, () => claim(kind), { key, kind: "quiet" })),
    button("Mask", mask, { key: "x", kind: "quiet" }),
  ];
  const picker = wordPicker(card.pane, choices, signal);

  /** @param {string} kind */
  function claim(kind) {
    const value = picker.take();
    if (value) contract.add({ kind, value });
    else contract.typing.focus(kind);
  }

  function mask() {
    card.mask(picker.take());
  }

  /** @param {Card} shown */
  function objection(shown) {
    if (contract.typing.field.value) {
      contract.typing.focus();
      return ["Add or clear the assertion that you are typing first."];
    }
    if (shown.assertions.length === 0) return ["First say what a good answer must hold."];
    return card.unreadAdvice();
  }

  const confirm = () => store.decide("accepted", objection);
  const others = { queue: queuePane(store), rows: tablePane(store), summary: summaryPane(store) };
  return { store, card, contract, picker, claim, mask, confirm, ...others };
}

function introduction() {
  const text = h(
    "div",
    { class: "grow" },
    h("strong", {}, "Turn real requests into tests: for each card, say what a good answer must say or do."),
    h("div", {}, "Your work is saved as you go, and nothing counts until you sign at the end."),
  );
  const element = h("div", { class: "intro", hidden: localStorage.getItem("goldset-intro") === "read" }, text);
  function dismiss() {
    element.hidden = true;
    localStorage.setItem("goldset-intro", "read");
  }
  element.append(button("✕", dismiss, { kind: "quiet", title: "Dismiss" }));
  return element;
}

/** @param {ReviewStore} store */
function nothingToShow(store) {
  if (store.all.size > 0) return empty("No card matches", "Change the search or the filters");
  return empty("No candidate is waiting", "`goldset select` proposes more from your logs");
}

/**
 * The address is #review, #review/ID, #review/table or #review/intent/NAME.
 * @param {HTMLElement} root
 * @param {import("../views.js").Context} context
 */
export async function mountReview(root, { path, signal }) {
  const panes = makePanes(signal);
  const { store, queue, card, contract, rows, summary } = panes;
  const cardButtons = [
    button("Reject", () => store.decide("rejected"), { key: "r" }),
    button("Skip", () => store.decide("skipped"), { key: "s" }),
    button("Confirm", panes.confirm, { key: "↵", kind: "primary" }),
  ];
  const tableButtons = [button("Skip these", () => store.turn(1), { key: "s" }), rows.confirmButton];
  const toggle = button("Table", () => store.toggleTable(), { key: "t", kind: "quiet" });
  const { actions, position, saving } = actionBar({
    toggleQueue: queue.toggle,
    turn: (step) => store.turn(step),
    tools: [button("Undo", () => store.undo(), { key: "u", kind: "quiet" }), toggle],
    decisions: [...cardButtons, ...tableButtons],
  });
  const work = h("div", { class: "work" }, card.pane, contract.pane);
  const nothing = h("div");
  const broken = h("div");
  const banner = h("div", { class: "banner" }, introduction(), broken);
  const stage = h("div", { class: "stage" }, banner, work, rows.pane, actions, summary.pane, nothing);
  const onCard = () => store.screen === "card" && store.card !== null;

  function showPanes() {
    const onTable = store.screen === "table";
    work.hidden = !onCard();
    rows.pane.hidden = !onTable;
    actions.hidden = !onCard() && !onTable;
    summary.pane.hidden = store.screen !== "summary";
    banner.hidden = store.screen === "summary";
    nothing.hidden = store.screen !== "card" || onCard();
    for (const choice of cardButtons) choice.hidden = onTable;
    for (const choice of tableButtons) choice.hidden = !onTable;
    toggle.setAttribute("aria-pressed", String(onTable));
    fill(nothing, nothingToShow(store));
    fill(broken, store.broken.map((cause) => notice("warn", "Left out, since it cannot be read: ", visible(cause))));
    fill(position, `${store.at + 1} of ${store.rows.length.toLocaleString("en")}`);
    const place = onTable ? "table" : store.card?.id;
    if (place && !signal.aborted) history.replaceState(null, "", `#review/${place}`);
  }

  store.addEventListener("queue", showPanes);
  store.saver.showIn(saving, stage);
  work.addEventListener("scroll", card.read.noteShown, { capture: true });
  bindKeys(signal, reviewKeys(panes), () => (onCard() && !store.card?.scenario ? contract.typing.field : null));

  if (path[0] === "intent") store.filter.intent = path[1] ?? "";
  if (path[0] === "table") store.screen = "table";
  await Promise.all([store.askSigner(), store.load(path[0])]);
  if (!store.signer.may_sign) banner.append(notice("warn", store.signer.about));
  showStage(root, h("div", { class: "review" }, queue.pane, stage, panes.picker.menu));
  queue.pane.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

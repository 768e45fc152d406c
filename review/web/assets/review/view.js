// The review: its panes, and which of them is on screen.

import { fill, h } from "../dom.js";
import { bindKeys } from "../keys.js";
import { actionBar } from "../stage.js";
import { visible } from "../text.js";
import { button, empty, notice } from "../ui.js";
import { reviewKeys } from "./bindings.js";
import { cardPane } from "./card.js";
import { contractPane } from "./contract.js";
import { Desk } from "./desk.js";
import { queuePane } from "./queue.js";
import { wordPicker } from "./selection.js";
import { summaryPane } from "./summary.js";
import { tablePane } from "./table.js";

/** @param {AbortSignal} signal */
export function makePanes(signal) {
  const desk = new Desk(signal);
  const contract = contractPane(desk);
  const card = cardPane(desk, contract.typing.start);
  const choices = [
    button("Must claim", () => claim("must_claim"), { key: "m", kind: "quiet" }),
    button("Must not claim", () => claim("must_not_claim"), { key: "n", kind: "quiet" }),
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

  const confirm = () => desk.decide("accepted", objection);
  const others = { queue: queuePane(desk), rows: tablePane(desk), summary: summaryPane(desk) };
  return { desk, card, contract, picker, claim, mask, confirm, ...others };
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

/** @param {Desk} desk */
function nothingToShow(desk) {
  if (desk.all.size > 0) return empty("No card matches", "Change the search or the filters");
  return empty("No candidate is waiting", "`goldset select` proposes more from your logs");
}

/**
 * The address is #review, #review/ID, #review/table or #review/intent/NAME.
 * @param {HTMLElement} root
 * @param {import("../views.js").Context} context
 */
export async function mountReview(root, { path, signal }) {
  const panes = makePanes(signal);
  const { desk, queue, card, contract, rows, summary } = panes;
  const cardButtons = [
    button("Reject", () => desk.decide("rejected"), { key: "r" }),
    button("Skip", () => desk.decide("skipped"), { key: "s" }),
    button("Confirm", panes.confirm, { key: "↵", kind: "primary" }),
  ];
  const tableButtons = [button("Skip these", () => desk.turn(1), { key: "s" }), rows.confirmButton];
  const toggle = button("Table", () => desk.toggleTable(), { key: "t", kind: "quiet" });
  const { actions, position, saving } = actionBar({
    toggleQueue: queue.toggle,
    turn: (step) => desk.turn(step),
    tools: [button("Undo", () => desk.undo(), { key: "u", kind: "quiet" }), toggle],
    decisions: [...cardButtons, ...tableButtons],
  });
  const work = h("div", { class: "work" }, card.pane, contract.pane);
  const nothing = h("div");
  const broken = h("div");
  const banner = h("div", { class: "banner" }, introduction(), broken);
  const stage = h("div", { class: "stage" }, banner, work, rows.pane, actions, summary.pane, nothing);
  const onCard = () => desk.screen === "card" && desk.card !== null;

  function showPanes() {
    const onTable = desk.screen === "table";
    work.hidden = !onCard();
    rows.pane.hidden = !onTable;
    actions.hidden = !onCard() && !onTable;
    summary.pane.hidden = desk.screen !== "summary";
    banner.hidden = desk.screen === "summary";
    nothing.hidden = desk.screen !== "card" || onCard();
    for (const choice of cardButtons) choice.hidden = onTable;
    for (const choice of tableButtons) choice.hidden = !onTable;
    toggle.setAttribute("aria-pressed", String(onTable));
    fill(nothing, nothingToShow(desk));
    fill(broken, desk.broken.map((cause) => notice("warn", "Left out, since it cannot be read: ", visible(cause))));
    fill(position, `${desk.at + 1} of ${desk.rows.length.toLocaleString("en")}`);
    const place = onTable ? "table" : desk.card?.id;
    if (place && !signal.aborted) history.replaceState(null, "", `#review/${place}`);
  }

  desk.addEventListener("queue", showPanes);
  desk.saver.showIn(saving, stage);
  work.addEventListener("scroll", card.read.noteShown, { capture: true });
  bindKeys(signal, reviewKeys(panes), () => (onCard() && !desk.card?.scenario ? contract.typing.field : null));

  if (path[0] === "intent") desk.filter.intent = path[1] ?? "";
  if (path[0] === "table") desk.screen = "table";
  await Promise.all([desk.askSigner(), desk.load(path[0])]);
  if (!desk.signer.may_sign) banner.append(notice("warn", desk.signer.about));
  fill(root, h("div", { class: "review" }, queue.pane, stage, panes.picker.menu));
  queue.pane.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

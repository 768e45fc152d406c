import { showContract } from "../clause.js";
import { fill, h } from "../dom.js";
import { reading } from "../reading.js";
import { count } from "../text.js";
import { button, chip, kbd, table, toast } from "../ui.js";
import { showWarning } from "./contract.js";
import { namesOf, showPart } from "./parts.js";

/**
 * The answers that a card's file holds.
 * @param {Card} card
 * @returns {Part[]}
 */
function savedAnswers(card) {
  return card.trial.outputs
    .filter(({ saved }) => saved)
    .flatMap(({ actions, grade, text }) => [
      ...actions,
      { kind: "reply", title: grade ? `${grade} example` : "logged output", text },
    ]);
}

/**
 * Several short cards, each shown whole in a row, so that they can be confirmed together.
 * @param {import("./store.js").ReviewStore} store
 */
export function tablePane(store) {
  const pane = h("div", { class: "rows", tabindex: -1, "aria-label": "Table of cards" });
  const read = reading(pane);
  const confirmButton = button("", confirm, { kind: "primary" });
  /** @type {Map<Card, HTMLInputElement>} */
  let boxes = new Map();

  const ticked = () => store.table.filter((card) => boxes.get(card)?.checked);
  const label = () => fill(confirmButton, `Confirm ${count(ticked().length, "row")}`, kbd("↵"));

  function confirm() {
    if (ticked().length === 0) store.turn(1);
    else if (read.seenOrScroll()) store.acceptRows(ticked());
    else toast("Each row is saved whole, and these have not been on screen yet.", "warn", "card");
  }

  /** @param {Card} card */
  function row(card) {
    const show = () => store.show(store.rows.findIndex(({ id }) => id === card.id));
    const open = button("Open", show, { kind: "quiet" });
    if (card.needs_card) {
      return [null, h("bdi", {}, card.title), null, h("small", {}, `Open its card: ${card.needs_card}.`), open];
    }
    const box = h("input", { type: "checkbox", checked: true, "aria-label": "Confirm this row", onchange: label });
    boxes.set(card, box);
    /** @param {Part[]} parts */
    const texts = (parts) => parts.map((part) => showPart(part, namesOf(card)));
    const contract = [showContract(card.assertions), ...card.trial.warnings.map(showWarning)];
    const intent = card.intent && chip(card.intent);
    return [box, [...texts(card.parts), intent], texts(savedAnswers(card)), contract, open];
  }

  store.addEventListener("table", () => {
    boxes = new Map();
    fill(pane, table(["", "Request", "Answers", "A good answer…", ""], store.table.map(row)));
    label();
    read.drawn(store.table.map(({ id }) => id).join());
  });
  pane.addEventListener("scroll", read.noteShown);

  return { pane, read, confirm, confirmButton };
}

import { holds, showClause, showContract } from "../clause.js";
import { fill, h } from "../dom.js";
import { count } from "../text.js";
import { chip, formDialog, toast } from "../ui.js";
import { waiting } from "./store.js";

/** @typedef {import("./store.js").ReviewStore} ReviewStore */

// No more cards than a person takes in at a glance.
const MOST = 12;

/**
 * Offers to add one assertion to the waiting cards of this intent that lack it.
 * @param {ReviewStore} store
 */
export function askToApply(store) {
  const { card } = store;
  if (!card || card.scenario) return;
  const clauses = [...card.assertions.toReversed(), ...card.offers].map(({ kind, value }) => ({ kind, value }));
  if (clauses.length === 0) return toast("Add an assertion to this card first.");
  const sameIntent = store.rows.filter((row) => row.intent === card.intent && !row.scenario && waiting(row));
  if (sameIntent.every((row) => row.id === card.id)) return toast("No other card of this intent is waiting.");

  const radios = clauses.map((_, i) => h("input", { type: "radio", name: "clause", checked: i === 0, onchange: draw }));
  const choices = h("div", { class: "choices" });
  const chosen = () => clauses[radios.findIndex((radio) => radio.checked)];
  const lacking = () => sameIntent.filter((row) => !holds(row.assertions, chosen()));
  /** @type {{row: Row, box: HTMLInputElement}[]} */
  let listed = [];

  /** @param {(typeof listed)[number]} item */
  function showRow({ row, box }) {
    const title = [h("bdi", {}, row.title), " ", row.id === card?.id && chip("this card")];
    return h("label", {}, box, h("div", {}, title, showContract(row.assertions)));
  }

  function draw() {
    const rows = lacking();
    listed = rows.slice(0, MOST).map((row) => ({ row, box: h("input", { type: "checkbox", checked: true }) }));
    const some = `${listed.length} of the ${count(rows.length, "card")} without it. You still confirm each one.`;
    const heading = rows.length > 0 ? some : "Every waiting card of this intent has it.";
    fill(choices, h("h3", {}, heading), listed.map(showRow));
  }

  function submit() {
    const ticked = listed.filter(({ box }) => box.checked).map(({ row }) => row);
    if (ticked.length > 0) store.apply(chosen(), ticked, lacking().length - ticked.length);
  }

  draw();
  const labels = clauses.map((clause, i) => h("label", {}, radios[i], showClause(clause)));
  const which = h("div", { class: "choices" }, h("h3", {}, "The assertion"), labels);
  formDialog("Apply one assertion to several cards", "Add to the ticked cards", submit, which, choices);
}

/**
 * Asks for a value that redaction should leave alone.
 * @param {ReviewStore} store
 * @param {string} [value]
 */
export function askToAllow(store, value = "") {
  const field = h("input", { required: true, autocomplete: "off", "aria-label": "The value", value });
  const about = "Type what should not be hidden, such as a product's name. It is committed to the team's allow-list.";
  const allow = () => store.redact("allow", field.value.trim());
  formDialog("Allow a value that is not personal", "Allow", allow, h("p", { class: "muted" }, about), field);
}

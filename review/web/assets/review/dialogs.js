import { showClause, showContract } from "../clause.js";
import { h } from "../dom.js";
import { count } from "../text.js";
import { chip, formDialog, toast } from "../ui.js";

/** @typedef {import("./desk.js").Desk} Desk */

// No more cards than a person takes in at a glance.
const MOST = 12;

export { formDialog };

/**
 * Offers to add one assertion to the waiting cards of this intent.
 * @param {Desk} desk
 */
export function askToApply(desk) {
  const card = desk.card;
  if (!card || card.scenario) return;
  const clauses = [...card.assertions.toReversed(), ...card.offers].map(({ kind, value }) => ({ kind, value }));
  if (clauses.length === 0) return toast("Add an assertion to this card first.");
  const others = desk.rows.filter((row) => row.id !== card.id && row.intent === card.intent && !row.scenario && ["open", "skipped"].includes(row.state));
  if (others.length === 0) return toast("No other card of this intent is waiting.");
  const rows = [...(card.state === "accepted" ? [] : [card]), ...others].slice(0, MOST);
  const radios = clauses.map((_, i) => h("input", { type: "radio", name: "clause", checked: i === 0 }));
  const boxes = rows.map(() => h("input", { type: "checkbox", checked: true }));
  formDialog(
    "Apply one assertion to several cards",
    "Add to the ticked cards",
    () => desk.run(() => desk.apply(clauses[radios.findIndex((r) => r.checked)], rows.filter((_, i) => boxes[i].checked))),
    h("div", { class: "choices" }, h("h3", {}, "The assertion"), clauses.map((clause, i) => h("label", {}, radios[i], showClause(clause)))),
    h(
      "div",
      { class: "choices" },
      h("h3", {}, `${count(rows.length, "card")} of this intent. You still confirm each one.`),
      rows.map((row, i) => h("label", {}, boxes[i], h("div", {}, h("bdi", {}, row.title), " ", row.id === card.id && chip("this card"), showContract(row.assertions)))),
    ),
  );
}

/**
 * Asks for a value to mask, when none is selected.
 * @param {Desk} desk
 */
export function askToMask(desk) {
  const field = h("input", { required: true, autocomplete: "off", "aria-label": "The value" });
  formDialog(
    "Mask personal data",
    "Mask",
    () => desk.run(() => desk.mask(field.value)),
    h("p", { class: "muted" }, "Type the value that redaction missed. It is hidden in this case, the other candidates and the cached log. This cannot be undone."),
    field,
  );
}

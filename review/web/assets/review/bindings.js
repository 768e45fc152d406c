// The keys of the review.

import { KEYED_KINDS } from "../clause.js";
import { onlyWhen } from "../keys.js";
import { signKeys } from "../sign.js";
import { scrollKeys } from "../stage.js";
import { askToAllow, askToApply } from "./dialogs.js";

/** @typedef {import("../keys.js").Binding} Binding */
/** @typedef {ReturnType<typeof import("./view.js").makePanes>} Panes */

/**
 * @param {Panes} panes
 * @returns {Binding[]}
 */
function cardKeys({ store, card, contract, picker, claim, mask, confirm }) {
  /** @param {KeyboardEvent} event */
  const addOffer = (event) => contract.add(store.card?.offers.find(({ number }) => number === Number(event.key)));
  return [
    { keys: ["g"], label: "The answer is good", run: () => card.answers.markSelected("good"), decides: true },
    { keys: ["b"], label: "The answer is bad", run: () => card.answers.markSelected("bad"), decides: true },
    { keys: ["v"], label: "Select the next answer", run: card.answers.selectNext },
    { keys: [..."123456789"], label: "Add an assertion on offer", run: addOffer },
    { keys: ["0"], label: "Make the change that is offered", run: contract.mend },
    ...KEYED_KINDS.map(({ kind, label, key = "" }) => ({
      keys: [key],
      label: `${label}: selected or typed words`,
      run: () => claim(kind),
      opensField: true,
    })),
    { keys: ["a"], label: "Type; ↑ ↓ first choose the kind", run: () => contract.typing.focus(), opensField: true },
    { keys: ["w"], label: "Select words: arrows move, Shift extends", run: picker.start },
    { keys: ["e"], label: "Edit the marked assertion", run: contract.editSelected },
    { keys: ["d"], label: "Delete the marked assertion", run: contract.removeSelected, decides: true },
    { keys: ["."], label: "Mark the next assertion", run: contract.selectNext },
    { keys: ["p"], label: "Apply an assertion to several cards", run: () => askToApply(store) },
    { keys: ["o"], label: "Open or close the folded parts", run: card.toggleFolds },
    { keys: ["l"], label: "Leave the unread folded parts out", run: card.leaveOut },
    { keys: ["x"], label: "Hide personal data everywhere", run: mask },
    { keys: ["h"], label: "Hide personal data in the assertions", run: contract.hide },
    { keys: ["+"], label: "Allow a value that is wrongly hidden", run: () => askToAllow(store) },
    { keys: ["Enter", "c"], label: "Confirm", run: confirm, decides: true },
    { keys: ["s"], label: "Skip", run: () => store.decide("skipped"), decides: true },
    { keys: ["r"], label: "Reject", run: () => store.decide("rejected"), decides: true },
    ...scrollKeys(card.read.scroll),
    { keys: ["Escape"], label: "", run: picker.take },
  ];
}

/**
 * @param {Panes} panes
 * @returns {Binding[]}
 */
export function reviewKeys(panes) {
  const { store, queue, picker, rows, summary } = panes;
  /** @type {(screens: string[], bindings: Binding[]) => Binding[]} */
  const on = (screens, bindings) => onlyWhen(() => screens.includes(store.screen), bindings);
  const arrows = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
  return [
    { keys: arrows, label: "", run: picker.move, when: picker.picking, repeats: true },
    ...on(["card"], cardKeys(panes)),
    ...on(
      ["table"],
      [
        { keys: ["Enter", "c"], label: "", run: rows.confirm, decides: true },
        { keys: ["s"], label: "", run: () => store.turn(1) },
        ...scrollKeys(rows.read.scroll).map((binding) => ({ ...binding, label: "" })),
      ],
    ),
    ...on(
      ["card", "table"],
      [
        { keys: ["ArrowRight", "j"], label: "Next", run: () => store.turn(1) },
        { keys: ["ArrowLeft", "k"], label: "Previous", run: () => store.turn(-1) },
        { keys: ["t"], label: "A table, or one card", run: () => store.toggleTable() },
      ],
    ),
    { keys: ["u", "ctrl+z"], label: "Undo", run: () => store.undo() },
    { keys: ["/"], label: "Search", run: queue.focusSearch, opensField: true },
    { keys: ["i"], label: "Filter by intent; Tab for signals", run: queue.focusFilters },
    { keys: ["f"], label: "Finish: see the summary", run: () => store.summarize() },
    ...signKeys(summary.panel),
    ...on(["summary"], [{ keys: ["Escape"], label: "", run: summary.back }]),
  ];
}

// The page's keys, and how they are told from words that were meant for a field.
// The terminal has the same rules, in tui/keys.go.

import { h } from "./dom.js";
import { dialog, kbd } from "./ui.js";

/**
 * @typedef {object} Binding
 * @property {string[]} keys as KeyboardEvent.key has them, letters in lower case; "ctrl+z" takes Ctrl or ⌘
 * @property {string} label for the list of keys; "" leaves it out
 * @property {(event: KeyboardEvent) => unknown} run
 * @property {() => boolean} [when]
 * @property {boolean} [repeats] holding the key runs it again
 * @property {boolean} [decides] a quick second press is a slip, and is ignored
 * @property {boolean} [opensField] it runs at once, so that what is typed next goes into its field
 */

/** @typedef {() => HTMLInputElement | HTMLTextAreaElement | null} FieldFinder */

/** Characters that follow each other within this many milliseconds may be a word. */
const LETTER_GAP = 350;
/** A word with no field to go to is over after a pause of this many milliseconds. */
const WORD_GAP = 1000;

/** @type {{bindings: Binding[], field?: FieldFinder}[]} */
let active = [];
/** @type {KeyboardEvent[]} characters that wait to turn out keys or a word */
const held = [];
let heldTimer = 0;
let ignoreUntil = 0;
let lastDecision = { key: "", time: 0 };

/**
 * Binds keys until the signal aborts. Later bindings win. None fires in a field or under a dialog.
 * @param {AbortSignal} signal
 * @param {Binding[]} bindings
 * @param {FieldFinder} [field] where a word goes that is typed outside any field; without one it is dropped
 */
export function bindKeys(signal, bindings, field) {
  if (signal.aborted) return;
  const bound = { bindings, field };
  active.unshift(bound);
  signal.addEventListener("abort", () => {
    active = active.filter((other) => other !== bound);
  });
}

/**
 * @param {() => boolean} when
 * @param {Binding[]} bindings
 * @returns {Binding[]}
 */
export const onlyWhen = (when, bindings) => bindings.map((binding) => ({ ...binding, when }));

/** @param {KeyboardEvent} event */
function bindingOf(event) {
  const chord = event.ctrlKey || event.metaKey ? "ctrl+" : "";
  const key = chord + (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  return active.flatMap(({ bindings }) => bindings).find((b) => b.keys.includes(key) && (b.when?.() ?? true));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const binding = bindingOf(event);
  if (!binding) return;
  event.preventDefault();
  if (event.repeat && !binding.repeats) return;
  if (binding.decides) {
    const bounced = lastDecision.key === event.key && event.timeStamp - lastDecision.time < LETTER_GAP;
    if (bounced) return;
    lastDecision = { key: event.key, time: event.timeStamp };
  }
  binding.run(event);
}

/** Runs the characters that were held, which turned out to be keys. */
function release() {
  clearTimeout(heldTimer);
  for (const event of held.splice(0)) press(event);
}

/** Whether two held characters in a row are different letters, or one of them is no key. */
function heldIsWord() {
  const text = held.map(({ key }) => key.toLowerCase()).join("");
  return /(\p{L})(?!\1)\p{L}/u.test(text) || held.some((event) => event.key === " " || !bindingOf(event));
}

/** Puts the held characters into the view's field, where the rest of the word then follows. */
function typeHeld() {
  clearTimeout(heldTimer);
  const text = held.splice(0).map(({ key }) => key);
  const field = active.find((bound) => bound.field)?.field?.();
  if (!field) {
    ignoreUntil = performance.now() + WORD_GAP;
    return;
  }
  field.focus();
  field.setRangeText(text.join(""), field.value.length, field.value.length, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {KeyboardEvent} event */
function hold(event) {
  event.preventDefault();
  clearTimeout(heldTimer);
  held.push(event);
  if (heldIsWord()) typeHeld();
  else heldTimer = setTimeout(release, LETTER_GAP);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.defaultPrevented || event.isComposing || event.altKey || document.querySelector("dialog[open]")) return;
  if (target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
    if (event.key === "Escape") target.blur();
    return;
  }
  const plain = !event.ctrlKey && !event.metaKey;
  const character = plain && [...event.key].length === 1;
  const activates = plain && (event.key === " " || event.key === "Enter");
  const actsAtOnce = held.length === 0 && (activates || event.repeat || bindingOf(event)?.opensField);
  const pressesControl = activates && target.matches("button, a, summary, input");
  if (performance.now() < ignoreUntil && (character || activates)) {
    event.preventDefault();
    ignoreUntil = performance.now() + WORD_GAP;
  } else if (character && !actsAtOnce) {
    hold(event);
  } else if (event.key !== "Shift") {
    release();
    if (!pressesControl) press(event);
  }
}

/** Starts to take the page's keys. */
export function listenToKeys() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", release, { capture: true }); // a key counts before the click that follows it
}

/** @type {Record<string, string>} */
const NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space", Escape: "Esc" };

/** @param {string[]} keys */
function caps(keys) {
  if (keys.length > 4) return [kbd(keys[0]), "…", kbd(keys[keys.length - 1])];
  return keys.map((key) => kbd(NAMES[key] ?? key));
}

export function showKeys() {
  const rows = active
    .flatMap(({ bindings }) => bindings)
    .filter(({ label }) => label)
    .map(({ keys, label }) => h("div", {}, h("dt", {}, caps(keys)), h("dd", {}, label)));
  dialog("Keys", h("dl", { class: "keys" }, rows));
}

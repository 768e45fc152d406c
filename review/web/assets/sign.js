import { fill, h } from "./dom.js";
import { button, kbd, toast } from "./ui.js";

/**
 * The end of a summary. Signing takes two acts, so that no stray click or typed word can do it:
 * a tick under the last of what is signed, and then a button or Ctrl+Enter.
 * @param {object} options
 * @param {string} options.statement such as "I have read these 3 cases"
 * @param {string} options.label of the button
 * @param {() => Promise<boolean>} options.sign reports whether it succeeded
 */
export function signPanel({ statement, label, sign }) {
  const box = h("input", { type: "checkbox", onchange: () => go.setAttribute("aria-disabled", String(!box.checked)) });
  const go = button(label, submit, { kind: "primary", key: "Ctrl ↵" });
  const status = h("p", { class: "muted", role: "status" });
  const element = h("section", { class: "panel sign" }, h("label", {}, box, statement, kbd("y")), go, status);
  go.setAttribute("aria-disabled", "true");

  async function submit() {
    if (go.disabled) return;
    if (!box.checked) {
      element.scrollIntoView({ block: "nearest" });
      toast(`First tick “${statement}”.`);
      return;
    }
    go.disabled = true;
    fill(status, "Signing. If your key has a passphrase, the terminal is asking for it.");
    const signed = await sign();
    go.disabled = signed;
    fill(status, !signed && "Your decisions are kept.");
  }

  function tick() {
    element.scrollIntoView({ block: "nearest" });
    box.click();
  }

  return { element, tick, submit };
}

/** @typedef {ReturnType<typeof signPanel>} SignPanel */

/**
 * @param {() => SignPanel | null} current the panel that is on screen, if any
 * @returns {import("./keys.js").Binding[]}
 */
export function signKeys(current) {
  const when = () => current() !== null;
  return [
    { keys: ["y"], label: "On the summary: tick that you have read it", run: () => current()?.tick(), when },
    { keys: ["ctrl+Enter"], label: "Then sign", run: () => current()?.submit(), when },
  ];
}

import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { button, dialog, explain, formDialog, notice } from "./ui.js";

/**
 * Asks before a value is masked for good, and says how much that changes.
 * @param {string} value the selection, or "" to have it typed
 * @param {(value: string) => unknown} mask
 * @param {string} [previewRoute]
 */
export async function askToMask(value, mask, previewRoute = "mask/preview") {
  if (!value) {
    const field = h("input", { required: true, autocomplete: "off", "aria-label": "The text to hide" });
    const about = h("p", { class: "muted" }, "Type the personal value that is still showing.");
    formDialog("Hide personal data", "Next", () => askToMask(field.value.trim(), mask, previewRoute), about, field);
    return;
  }
  const effect = h("div", {}, "Counting…");
  const keep = button("Keep it", () => box.close());
  const choices = h("div", { class: "row" }, keep);
  const box = dialog(`Hide “${value}” everywhere?`, effect, choices);
  keep.focus(); // so that a stray Enter changes nothing
  try {
    /** @type {{message: string}} */
    const { message } = await api("POST", previewRoute, { value });
    fill(effect, notice("warn", message));
    const go = () => {
      box.close();
      mask(value);
    };
    choices.append(button("Hide it for good", go, { kind: "primary" }));
  } catch (error) {
    fill(effect, notice("bad", explain(error)));
  }
}

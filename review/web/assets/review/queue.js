import { fill, h } from "../dom.js";
import { count, visible } from "../text.js";
import { afterPick, bar, button, keepKeys } from "../ui.js";

// Only a page of the list is drawn, so that a card costs the same in a queue of any length.
const PAGE = 50;

/** @type {Record<State, string>} */
export const STATES = { open: "Open", accepted: "Ready to sign", rejected: "To be rejected", skipped: "Skipped" };

/**
 * The list of cards, with its search, filters and progress.
 * @param {import("./desk.js").Desk} desk
 */
export function queuePane(desk) {
  const search = h("input", { type: "search", placeholder: "Search  /", "aria-label": "Search", oninput: refilter });
  const intent = h("select", { "aria-label": "Intent", onchange: refilter });
  const reason = h("select", { "aria-label": "Signal", onchange: refilter });
  const filters = h("header", { onkeydown: leaveOnEnter }, search, intent, reason);
  const list = h("ul", { class: "cards" });
  const progress = h("footer");
  const pane = h("aside", { class: "queue", "aria-label": "Cards" }, filters, list, progress);
  /** @type {unknown} */
  let listed;

  /** @param {Event} event */
  function leaveOnEnter(event) {
    if (/** @type {KeyboardEvent} */ (event).key !== "Enter") return;
    event.preventDefault();
    /** @type {HTMLElement} */ (event.target).blur();
  }

  function refilter() {
    desk.setFilter({ search: search.value, intent: intent.value, reason: reason.value });
  }

  function drawFilters() {
    const rows = [...desk.all.values()];
    const intents = [...new Set([...rows.map((row) => row.intent), desk.filter.intent])].filter(Boolean).sort();
    const reasons = new Map(rows.flatMap((row) => row.reasons.map((r) => [r.name, r.text])));
    if (desk.filter.reason && !reasons.has(desk.filter.reason)) reasons.set(desk.filter.reason, desk.filter.reason);
    fill(intent, new Option("All intents", ""), intents.map((name) => new Option(visible(name), name)));
    fill(reason, new Option("All signals", ""), [...reasons].map(([name, text]) => new Option(visible(text), name)));
    intent.value = desk.filter.intent;
    reason.value = desk.filter.reason;
  }

  /** @param {number} at */
  function go(at) {
    pane.classList.remove("open");
    desk.show(at);
  }

  /**
   * @param {Row} row
   * @param {number} at
   */
  function item(row, at) {
    const failure = row.reasons.find((r) => r.failure);
    const topic = visible(row.intent) || (row.scenario ? "scenario" : "");
    const about = h("small", {}, failure && h("b", {}, failure.name.replace("_", " ")), topic);
    const current = at === desk.at && desk.screen === "card";
    const attributes = { type: "button", class: "queued", tabindex: -1, "aria-current": current && "true" };
    const state = h("span", { class: `state ${row.state}`, role: "img", "aria-label": STATES[row.state] });
    const listeners = { onclick: () => go(at), onmousedown: keepKeys };
    return h("li", {}, h("button", { ...attributes, ...listeners }, state, h("bdi", {}, row.title), about));
  }

  /**
   * @param {string} label
   * @param {number} at
   */
  const more = (label, at) => h("li", { class: "more" }, button(label, () => go(at), { kind: "quiet" }));

  function drawList() {
    const first = desk.at - (desk.at % PAGE);
    const later = desk.rows.length - first - PAGE;
    fill(
      list,
      first > 0 && more(`${first.toLocaleString("en")} before`, first - 1),
      desk.rows.slice(first, first + PAGE).map((row, i) => item(row, first + i)),
      later > 0 && more(`${later.toLocaleString("en")} more`, first + PAGE),
    );
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  function drawProgress() {
    const n = { open: 0, accepted: 0, rejected: 0, skipped: 0 };
    for (const row of desk.all.values()) n[row.state]++;
    const total = desk.all.size || 1;
    const decided = `${n.accepted + n.rejected} of ${count(desk.all.size, "card")} decided`;
    fill(
      progress,
      h("p", { class: "row" }, h("strong", { class: "grow" }, decided), n.skipped > 0 && `${n.skipped} skipped`),
      bar(
        { share: n.accepted / total, tone: "good" },
        { share: n.rejected / total, tone: "bad" },
        { share: n.skipped / total, tone: "" },
      ),
      desk.hidden > 0 && h("small", {}, `${count(desk.hidden, "case")} in the locked holdout left out`),
      button(n.accepted ? `Finish and sign ${n.accepted}` : "Finish", () => desk.summarize(), { key: "f" }),
    );
  }

  for (const select of [intent, reason]) afterPick(select, () => select.blur());
  desk.addEventListener("queue", () => {
    if (listed !== desk.all) drawFilters();
    listed = desk.all;
    drawList();
    drawProgress();
  });
  desk.addEventListener("summary", () => pane.classList.remove("open"));

  /** @param {HTMLElement} control */
  function focus(control) {
    if (!control.offsetParent) pane.classList.add("open");
    control.focus();
  }

  return {
    pane,
    toggle: () => pane.classList.toggle("open"),
    focusSearch: () => focus(search),
    focusFilters: () => focus(intent),
  };
}

import { fill, h } from "../dom.js";
import { finishButton, queueItem } from "../stage.js";
import { count, visible } from "../text.js";
import { afterPick, bar, button } from "../ui.js";

// Only a page of the list is drawn, so that a card costs the same in a queue of any length.
const PAGE = 50;

/** @type {Record<State, string>} */
export const STATES = { open: "Open", accepted: "Ready to sign", rejected: "To be rejected", skipped: "Skipped" };

/**
 * The list of cards, with its search, filters and progress.
 * @param {import("./store.js").ReviewStore} store
 */
export function queuePane(store) {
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
    store.setFilter({ search: search.value, intent: intent.value, reason: reason.value });
  }

  function drawFilters() {
    const rows = [...store.all.values()];
    const intents = [...new Set([...rows.map((row) => row.intent), store.filter.intent])].filter(Boolean).sort();
    const reasons = new Map(rows.flatMap((row) => row.reasons.map((r) => [r.name, r.text])));
    if (store.filter.reason && !reasons.has(store.filter.reason)) reasons.set(store.filter.reason, store.filter.reason);
    fill(intent, new Option("All intents", ""), intents.map((name) => new Option(visible(name), name)));
    fill(reason, new Option("All signals", ""), [...reasons].map(([name, text]) => new Option(visible(text), name)));
    intent.value = store.filter.intent;
    reason.value = store.filter.reason;
  }

  /** @param {number} at */
  function go(at) {
    pane.classList.remove("open");
    store.show(at);
  }

  /**
   * @param {Row} row
   * @param {number} at
   */
  const item = (row, at) =>
    queueItem({
      state: row.state,
      stateLabel: STATES[row.state],
      title: row.title,
      about: row.intent || (row.scenario ? "scenario" : ""),
      flag: row.reasons.find((reason) => reason.failure)?.name.replace("_", " "),
      current: at === store.at && store.screen === "card",
      open: () => go(at),
    });

  /**
   * @param {string} label
   * @param {number} at
   */
  const more = (label, at) => h("li", { class: "more" }, button(label, () => go(at), { kind: "quiet" }));

  function drawList() {
    const first = store.at - (store.at % PAGE);
    const later = store.rows.length - first - PAGE;
    fill(
      list,
      first > 0 && more(`${first.toLocaleString("en")} before`, first - 1),
      store.rows.slice(first, first + PAGE).map((row, i) => item(row, first + i)),
      later > 0 && more(`${later.toLocaleString("en")} more`, first + PAGE),
    );
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  function drawProgress() {
    const n = { open: 0, accepted: 0, rejected: 0, skipped: 0 };
    for (const row of store.all.values()) n[row.state]++;
    const total = store.all.size || 1;
    const decided = `${n.accepted + n.rejected} of ${count(store.all.size, "card")} decided`;
    fill(
      progress,
      h("p", { class: "row" }, h("strong", { class: "grow" }, decided), n.skipped > 0 && `${n.skipped} skipped`),
      bar(
        { share: n.accepted / total, tone: "good" },
        { share: n.rejected / total, tone: "bad" },
        { share: n.skipped / total, tone: "" },
      ),
      store.hidden > 0 && h("small", {}, `${count(store.hidden, "case")} in the locked holdout left out`),
      finishButton(n.accepted, () => store.summarize()),
    );
  }

  for (const select of [intent, reason]) afterPick(select, () => select.blur());
  store.addEventListener("queue", () => {
    if (listed !== store.all) drawFilters();
    listed = store.all;
    drawList();
    drawProgress();
  });
  store.addEventListener("summary", () => pane.classList.remove("open"));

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

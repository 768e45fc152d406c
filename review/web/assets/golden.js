import { api } from "./api.js";
import { showContract } from "./clause.js";
import { fill, h } from "./dom.js";
import { bindKeys } from "./keys.js";
import { longList, searchableList } from "./lists.js";
import { count, prose, visible } from "./text.js";
import { button, chip, dialog, empty, notice, page, table } from "./ui.js";
import { showDate, showSignature } from "./versions.js";

/** @param {string} id */
async function showHistory(id) {
  /** @type {SetEvent[]} */
  const events = await api("GET", `golden/${encodeURIComponent(id)}/history`);
  const rows = events.map((event) => [
    showDate(event.time),
    [event.action.replaceAll("_", " "), h("small", {}, visible(event.detail ?? ""))],
    visible(event.by),
    event.signature.state !== "none" && showSignature(event.signature),
  ]);
  dialog(`History of ${id}`, table(["When", "What", "Who", "Record"], rows));
}

/** @param {GoldenItem} c */
function row(c) {
  const turns = c.history.map((turn) => h("div", {}, h("small", {}, visible(turn.role)), prose(turn.content)));
  const summary = h("summary", {}, count(turns.length, c.input ? "earlier turn" : "turn"));
  const oracle = c.trust_tier !== "human_confirmed" && chip("oracle", "warn");
  return [
    [turns.length > 0 && h("details", { open: !c.input }, summary, turns), prose(c.input), h("small", {}, c.id)],
    showContract(c.assertions),
    [h("div", {}, visible(c.intent)), c.set_role && chip(c.set_role)],
    [h("div", {}, visible(c.confirmed_by), " ", oracle), h("small", {}, showDate(c.confirmed_at))],
    button("History", () => showHistory(c.id), { kind: "quiet" }),
  ];
}

/** @param {GoldenItem} c */
function textOf(c) {
  const texts = [...c.history.map((turn) => turn.content), ...c.assertions.map((clause) => clause.value)];
  return [c.id, c.intent, c.set_role, c.confirmed_by, c.input, ...texts].join("\n");
}

/**
 * The address is #golden, #golden/SEARCH or #golden/intent/NAME.
 * @param {HTMLElement} root
 * @param {import("./views.js").Context} context
 */
export async function mountGolden(root, { path, signal }) {
  const intent = path[0] === "intent" ? path[1] : undefined;
  /** @type {{cases: GoldenItem[], hidden: number}} */
  const { cases, hidden } = await api("GET", intent ? `golden?intent=${encodeURIComponent(intent)}` : "golden");
  const headings = ["Input", "Contract", "Intent", "Confirmed by", ""];
  const { search, list } = searchableList(cases, {
    noun: "case",
    placeholder: "Search by text, intent, role or reviewer",
    value: intent ? "" : path[0],
    textOf,
    show: (found) => longList(found, "case", (shown) => table(headings, shown.map(row))),
  });
  bindKeys(signal, [{ keys: ["/"], label: "Search", run: () => search.focus(), opensField: true }], () => search);
  const total = cases.length + hidden;
  fill(
    root,
    page(
      intent ? `Golden set: ${visible(intent)}` : "Golden set",
      `${count(total, "case")} with a signed contract`,
      intent && h("a", { href: "#golden" }, "Show every intent"),
      hidden > 0 && notice("", `The locked holdout has ${hidden} of them, which this page never shows.`),
      cases.length > 0 && [search, list],
      total === 0 && empty("Nothing is golden yet", "Confirm some cards in the review, and sign them"),
    ),
  );
}

import { api } from "./api.js";
import { showContract } from "./clause.js";
import { fill, h } from "./dom.js";
import { bindKeys } from "./keys.js";
import { count, prose, visible } from "./text.js";
import { button, chip, dialog, empty, notice, page, table } from "./ui.js";
import { showDate, showSignature } from "./versions.js";

const PAGE = 100;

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
function searchable(c) {
  const texts = [...c.history.map((turn) => turn.content), ...c.assertions.map((clause) => clause.value)];
  return [c.id, c.intent, c.set_role, c.confirmed_by, c.input, ...texts].join("\n").toLowerCase();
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
  const texts = cases.map(searchable);
  const list = h("div");
  const search = h("input", { type: "search", "aria-label": "Search", oninput: () => draw(PAGE) });
  search.placeholder = "Search by text, intent, role or reviewer";
  search.value = intent ? "" : (path[0] ?? "");

  /** @param {number} limit */
  function draw(limit) {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = cases.filter((_, i) => words.every((word) => texts[i].includes(word)));
    const headings = ["Input", "Contract", "Intent", "Confirmed by", ""];
    fill(
      list,
      found.length > 0 ? table(headings, found.slice(0, limit).map(row)) : empty("No case matches", ""),
      found.length > limit && button(`Show more of ${count(found.length, "case")}`, () => draw(2 * limit)),
    );
  }

  draw(PAGE);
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

import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { count, percent, visible } from "./text.js";
import { bar, chip, page, stat, table } from "./ui.js";

const ABOUT =
  "Which intents have a golden case. It is measured against the traffic in your logs, " +
  "and says nothing of requests that they lack";

/**
 * The link counts the cases that it lists, and the rest are named beside it.
 * @param {IntentCoverage} intent
 * @param {number} held
 */
function goldenCell({ name, golden }, held) {
  if (golden === 0) return chip("none", "warn");
  const link = h("a", { href: `#golden/intent/${encodeURIComponent(name)}` }, count(golden - held, "case"));
  return h("div", { class: "row" }, golden > held && link, held > 0 && chip(`${held} held out`));
}

/** @param {HTMLElement} root */
export async function mountCoverage(root) {
  /** @type {[SetCoverage, CardList]} */
  const [report, { cards }] = await Promise.all([api("GET", "coverage"), api("GET", "cards")]);
  const busiest = Math.max(...report.intents.map((intent) => intent.share)) || 1;
  const heldOut = new Map(Object.entries(report.held_out));

  /** @param {IntentCoverage} intent */
  function row(intent) {
    const { name, share, golden } = intent;
    const waiting = cards.filter((card) => card.intent === name).length;
    const traffic = bar({ share: share / busiest, tone: golden ? "gold" : "" });
    return [
      visible(name),
      h("div", { class: "measure" }, h("span", {}, percent(share)), traffic),
      goldenCell(intent, heldOut.get(name) ?? 0),
      waiting > 0 && h("a", { href: `#review/intent/${encodeURIComponent(name)}` }, `Review ${waiting}`),
    ];
  }

  const golden = stat(report.golden.toLocaleString("en"), report.golden === 1 ? "golden case" : "golden cases");
  const held = [...heldOut.values()].reduce((sum, n) => sum + n, 0);
  const unplaced = report.golden - report.intents.reduce((sum, intent) => sum + intent.golden, 0);
  if (held > 0) golden.append(h("small", {}, `${held} held out: counted here, and never shown`));
  if (unplaced > 0) golden.append(h("small", {}, `${unplaced} in no intent of the traffic`));
  const stats = h(
    "div",
    { class: "stats" },
    stat(`${report.covered} of ${report.total}`, "intents have a golden case"),
    stat(percent(report.traffic_coverage), "of the traffic goes to those"),
    golden,
  );
  const tools = (report.tool_gaps ?? []).map((tool) => chip(tool, "warn"));
  const gaps = [h("h2", {}, "Tools that no golden case exercises"), h("div", { class: "row" }, tools)];
  const intents = table(["Intent", "Traffic", "Golden", "Candidates"], report.intents.map(row));
  fill(root, page("Coverage", ABOUT, stats, intents, tools.length > 0 && gaps));
}

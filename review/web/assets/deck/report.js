import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { count, percent, visible } from "../text.js";
import { bar, chip, empty, notice, page, table } from "../ui.js";
import { gradedList } from "./graded.js";
import { address, estimate, route, screens } from "./parts.js";

/** The plot of pass rates has a column for this many of the newest runs. */
const PLOTTED = 6;
const ABOUT_RUNS = "How many answers met their contracts, in each `goldset run --version V`";

/** @param {Record<string, number>} counts */
const listed = (counts) =>
  Object.entries(counts)
    .sort((a, b) => b[1] - a[1])
    .map(([name, n]) => `${visible(name)} (${n})`)
    .join(", ");

/** @param {TaskReport} t */
function change({ previous, regressed, fixed, unjudged }) {
  if (!previous) return h("span", { class: "muted" }, "First version");
  const chips = [
    regressed > 0 && chip(`${regressed} regressed`, "bad"),
    fixed > 0 && chip(`${fixed} fixed`, "good"),
    unjudged > 0 && chip(`${unjudged} changed, to grade again`, "warn"),
  ];
  return chips.some(Boolean) ? h("div", { class: "row" }, chips) : h("span", { class: "muted" }, "None known");
}

/** @param {TaskReport} t */
function versionRow(t) {
  const judged = `${t.judged.toLocaleString("en")} of ${count(t.outputs, "output")} `;
  const disputed = t.disputed > 0 && chip(`${t.disputed} disputed`, "warn");
  const unknown = t.unjudged > 0 ? "Unknown until the changed outputs are graded" : "Not judged yet";
  return [
    h("strong", {}, visible(t.version)),
    [
      estimate(t.accuracy, t.accuracy_interval) ?? h("span", { class: "muted" }, unknown),
      t.wrong_fields && h("small", {}, `Wrong fields: ${listed(t.wrong_fields)}`),
    ],
    [h("div", {}, judged, disputed), h("small", {}, listed(t.judged_by))],
    change(t),
  ];
}

/** @param {TaskReport} t */
function runRow(t) {
  const passed = h("div", {}, `${t.correct.toLocaleString("en")} of ${count(t.outputs, "answer")}`);
  const fine = Boolean(t.actually_fine) && h("small", {}, `${t.actually_fine} more failed, and people found them fine`);
  return [h("strong", {}, visible(t.version)), estimate(t.accuracy, t.accuracy_interval), [passed, fine], change(t)];
}

/** @param {Tally | undefined} tally */
function passRate(tally) {
  if (!tally) return h("span", { class: "muted" }, "Not run");
  const share = tally.passed / tally.total;
  const figures = h("span", {}, h("strong", {}, percent(share)), h("small", {}, ` ${tally.passed} of ${tally.total}`));
  return h("div", { class: "rate" }, figures, bar({ share, tone: "good" }, { share: 1 - share, tone: "bad" }));
}

/** @param {TaskReport[]} runs oldest first */
function passRates(runs) {
  if (runs.length === 0) return [];
  const plotted = runs.slice(-PLOTTED);
  const intents = [...new Set(plotted.flatMap((run) => Object.keys(run.by_intent ?? {})))].sort();
  const byIntent = plotted.map((run) => new Map(Object.entries(run.by_intent ?? {})));
  /** @type {(string | HTMLElement)[][]} */
  const rows = intents.map((intent) => [visible(intent), ...byIntent.map((tallies) => passRate(tallies.get(intent)))]);
  if (plotted.some((run) => run.holdout)) {
    rows.push([h("em", {}, "Locked holdout, in total"), ...plotted.map((run) => passRate(run.holdout))]);
  }
  const headings = ["Version", "Pass rate, with 95% interval", "Passed", "Change"];
  return [
    h("h2", {}, "Runs"),
    h("div", { class: "quality" }, table(headings, runs.toReversed().map(runRow))),
    h("h2", {}, "Pass rate by intent"),
    h("div", { class: "plot" }, table(["Intent", ...plotted.map((run) => `${visible(run.version)} `)], rows)),
  ];
}

/**
 * @param {string} name
 * @param {TaskReport[]} versions of one task, oldest first
 */
function taskSection(name, versions) {
  const { task, version, at_risk: atRisk } = versions[versions.length - 1];
  const link = h("a", { href: address(name, "cards", version) }, "Grade them");
  const warning = `${count(atRisk, "right output")} changed in version ${visible(version)}, with no verdict. `;
  const headings = ["Version", "Right, with 95% interval", "Judged", "Change"];
  return [
    h("h2", {}, visible(task)),
    atRisk > 0 && notice("warn", warning, link),
    h("div", { class: "quality" }, table(headings, versions.toReversed().map(versionRow))),
  ];
}

/**
 * Quality by task and version, newest first.
 * @param {HTMLElement} root
 * @param {string} name
 */
export async function mountReport(root, name) {
  /** @type {DeckReport} */
  const { review, tasks, regressions, disputes } = await api("GET", route(name, "report"));
  const runs = tasks.filter((t) => t.by_intent || t.holdout);
  const graded = tasks.filter((t) => !runs.includes(t));
  const advice = "`goldset outputs add FILE --version V` records a pipeline's, and `goldset run --version V` a run's";
  fill(
    root,
    page(
      review.path ? visible(name) : "Pass rates",
      review.path ? "How much of each version's output is right, going by the part that is judged" : ABOUT_RUNS,
      screens(review, "report"),
      tasks.length === 0 && empty("No outputs are recorded", advice),
      review.tasks.flatMap((task) => {
        const versions = graded.filter((t) => t.task === task);
        return versions.length > 0 ? taskSection(name, versions) : [];
      }),
      passRates(runs),
      gradedList(name, "Regressed", regressions),
      gradedList(name, "People disagree, so these are not counted", disputes),
    ),
  );
}

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { count, percent, visible } from "../text.js";
import { empty, notice, page, stat, table } from "../ui.js";
import { gradedList } from "./graded.js";
import { range, route, screens } from "./parts.js";

/**
 * @param {number | null} share
 * @param {Interval | null} interval
 * @param {string} label
 */
function rate(share, interval, label) {
  const figure = stat(share === null ? "–" : percent(share), label);
  figure.append(h("small", {}, interval ? `95% interval ${range(interval)}` : "No such card yet"));
  return figure;
}

/** @param {ReviewerReport} r */
function figures(r) {
  const kappa = stat(r.kappa === null ? "–" : r.kappa.toFixed(2), "Cohen's kappa");
  const kinds = Object.entries(r.kappa_by_kind ?? {}).map(([kind, value]) => `${kind} ${value.toFixed(2)}`);
  kappa.append(h("small", {}, "Within each kind of card; 0 is chance, 1 is perfect"));
  if (kinds.length > 1) kappa.append(h("small", {}, kinds.join(", ")));
  const judged = `${visible(r.model ?? "")} has judged ${count(r.answered, "card")}, people ${r.compared} of those.`;
  const standing = r.trusted ? "count wherever no person has given one" : "are suggestions, and count for nothing";
  const examples = r.examples > 0 && ` The ${count(r.examples, "example")} that it was shown are left out.`;
  return [
    notice("", `${judged} Its verdicts ${standing}.`, examples),
    h(
      "div",
      { class: "stats" },
      rate(r.agreement, r.agreement_interval, "agreement with people"),
      rate(r.true_positive_rate, r.true_positive_rate_interval, "right outputs passed (TPR)"),
      rate(r.true_negative_rate, r.true_negative_rate_interval, "wrong outputs caught (TNR)"),
      kappa,
    ),
    table(
      ["", "The model says right#", "The model says wrong#"],
      [
        ["People say right", r.true_positives, r.false_negatives],
        ["People say wrong", r.false_positives, r.true_negatives],
      ],
    ),
  ];
}

/**
 * How the review's model compares with people.
 * @param {HTMLElement} root
 * @param {string} name
 */
export async function mountReviewer(root, name) {
  /** @type {DeckReport} */
  const { review, reviewer, misses } = await api("GET", route(name, "report"));
  const nothing = reviewer.model
    ? empty("Nothing to compare yet", "Grade some cards, and then have the model judge them: `goldset deck grade`")
    : empty("This review has no model", `Add \`model\` and \`sample_size\` to \`${review.path}\``);
  fill(
    root,
    page(
      visible(name),
      "How far the model can stand in for people, going by the cards that both have judged",
      screens(review, "reviewer"),
      reviewer.compared > 0 ? figures(reviewer) : nothing,
      gradedList(name, "Where the model disagrees", misses),
    ),
  );
}

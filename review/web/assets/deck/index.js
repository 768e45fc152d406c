// The decks' tab: the list of reviews, and the way to each one's screens.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { visible } from "../text.js";
import { chip, empty, page, table } from "../ui.js";
import { mountVerdicts } from "./graded.js";
import { address } from "./parts.js";
import { mountReport } from "./report.js";
import { mountReviewer } from "./model.js";
import { mountCards } from "./view.js";

/**
 * The address is #decks, #decks/NAME/cards[/VERSION], or #decks/NAME/ and then verdicts, report or reviewer.
 * @param {HTMLElement} root
 * @param {import("../views.js").Context} context
 */
export async function mountDecks(root, { path: [name, screen, version], signal }) {
  if (!name) return mountList(root);
  if (screen === "verdicts") return mountVerdicts(root, name);
  if (screen === "report") return mountReport(root, name);
  if (screen === "reviewer") return mountReviewer(root, name);
  return mountCards(root, name, version ?? "", signal);
}

/** @param {HTMLElement} root */
async function mountList(root) {
  /** @type {DeckReview[]} */
  const reviews = await api("GET", "decks");
  if (reviews.length === 0) {
    const advice = "A deck asks whether what a system produced is right. `goldset deck --help` says how to add one";
    fill(root, empty("No review declares a deck", advice));
    return;
  }
  const rows = reviews.map(({ name, path, tasks, curation_sample_size: cards, model }) => [
    h("strong", {}, visible(name)),
    h("div", { class: "row" }, tasks.map((task) => chip(task))),
    cards > 0 ? h("a", { href: address(name, "cards") }, `Grade up to ${cards}`) : h("span", { class: "muted" }, "Off"),
    h("a", { href: address(name, "report") }, path ? "Quality" : "Pass rates"),
    model ? h("a", { href: address(name, "reviewer") }, visible(model)) : h("span", { class: "muted" }, "None"),
  ]);
  const about = "Is what the system produced right? A verdict is given once, and measures every version";
  fill(root, page("Decks", about, table(["Review", "Tasks", "Cards", "Report", "Model reviewer"], rows)));
}

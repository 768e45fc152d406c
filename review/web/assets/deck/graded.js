// Cards that have a signed verdict, and the dialog that corrects one.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { longList, searchableList } from "../lists.js";
import { signPanel } from "../sign.js";
import { count, visible } from "../text.js";
import { button, dialog, empty, explain, notice, page, table } from "../ui.js";
import { showClaim } from "./card.js";
import { brief, remount, route, screens, showVerdict, toggled } from "./parts.js";
import { labelButton } from "./verdict.js";

/**
 * A titled list of graded cards. Opening one lets the person give or correct their verdict.
 * @param {string} name the review's
 * @param {string} title
 * @param {GradedCard[]} cards
 */
export function gradedList(name, title, cards) {
  if (cards.length === 0) return [];

  /** @param {GradedCard} card */
  const row = (card) => [
    [brief(card.claim), card.to && h("small", {}, visible(`${card.claim.task}: ${card.from} → ${card.to}`))],
    opinions(card),
    button(card.own ? "Change" : "Open", () => openGraded(name, card), { kind: "quiet" }),
  ];

  const list = longList(cards, "card", (shown) => table(["Card", "Verdicts", ""], shown.map(row)));
  list.classList.add("graded");
  return [h("h2", {}, title), list];
}

/** @param {GradedCard} card */
function opinions({ claim, verdicts, model_label: label, model_reason: reason }) {
  const all = label ? [...verdicts, { by: "the model", label, reason }] : verdicts;
  return all.map((verdict) => showVerdict(claim, verdict));
}

/**
 * Starts from the person's own verdict, so that what they leave alone is kept.
 * @param {string} name
 * @param {GradedCard} card
 */
function openGraded(name, card) {
  const { claim } = card;
  let label = card.own?.label ?? "";
  let fields = card.own?.fields ?? [];
  const text = h("div", { class: "claim stack" });
  const labels = h("div", { class: "labels" });
  const reason = h("textarea", { placeholder: "Why?", "aria-label": "Reason", rows: 2 }, card.own?.reason);
  const problem = h("div");

  /** @param {string} chosen */
  function choose(chosen) {
    label = chosen;
    draw();
  }

  /** @param {string} path */
  function toggle(path) {
    fields = toggled(fields, path);
    choose("bad");
  }

  const wrong = () => (label === "bad" ? fields : []);

  function draw() {
    fill(text, showClaim(claim, { wrong: wrong(), toggle }));
    fill(labels, card.labels.map((other) => labelButton(claim, other, { chosen: other === label, choose })));
  }

  async function sign() {
    try {
      if (!label) throw new Error("choose a label first");
      await api("PUT", route(name, "verdicts", card.card), { label, reason: reason.value, fields: wrong() });
    } catch (error) {
      fill(problem, notice("bad", explain(error)));
      return false;
    }
    box.close();
    remount();
    return true;
  }

  draw();
  const statement = "This replaces my earlier verdict, and nobody else's";
  const signing = signPanel({ statement, label: "Sign", sign }).element;
  const box = dialog(claim.task, text, h("div", {}, opinions(card)), labels, reason, problem, signing);
  box.classList.add("correction");
  reason.focus();
  reason.setSelectionRange(reason.value.length, reason.value.length);
}

/**
 * Every graded card of a review.
 * @param {HTMLElement} root
 * @param {string} name
 */
export async function mountVerdicts(root, name) {
  /** @type {{review: DeckReview, cards: GradedCard[]}} */
  const { review, cards } = await api("GET", route(name, "verdicts"));
  const { search, list } = searchableList(cards, {
    noun: "card",
    placeholder: "Search by text, reason or reviewer",
    textOf: (card) => JSON.stringify([card.card, card.claim, card.verdicts]),
    show: (found) => gradedList(name, count(found.length, "graded card"), found),
  });
  const content = cards.length > 0 ? [search, list] : empty("No card is graded yet", "");
  fill(root, page(visible(name), "Every signed verdict. Open one to correct it", screens(review, "verdicts"), content));
}

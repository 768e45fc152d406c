// Cards that have a signed verdict, and the dialog that corrects one.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { signPanel } from "../sign.js";
import { count, visible } from "../text.js";
import { button, dialog, empty, explain, notice, page, table } from "../ui.js";
import { showClaim } from "./card.js";
import { brief, route, screens, showVerdict } from "./parts.js";
import { labelButton } from "./verdict.js";

const PAGE = 100;

/**
 * A titled list of graded cards. Opening one lets the person give or correct their verdict.
 * @param {string} name the review's
 * @param {string} title
 * @param {GradedCard[]} cards
 */
export function gradedList(name, title, cards) {
  if (cards.length === 0) return [];
  const list = h("div", { class: "graded" });

  /** @param {GradedCard} card */
  const row = (card) => [
    [brief(card.claim), card.to && h("small", {}, visible(`${card.claim.task}: ${card.from} → ${card.to}`))],
    opinions(card),
    button(card.own ? "Change" : "Open", () => openGraded(name, card), { kind: "quiet" }),
  ];

  /** @param {number} limit */
  function draw(limit) {
    const more = cards.length > limit && button(`Show more of ${count(cards.length, "card")}`, () => draw(2 * limit));
    fill(list, table(["Card", "Verdicts", ""], cards.slice(0, limit).map(row)), more);
  }

  draw(PAGE);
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
  const text = h("div", { class: "claim" });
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
    fields = fields.includes(path) ? fields.filter((other) => other !== path) : [...fields, path];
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
    window.dispatchEvent(new Event("hashchange"));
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
  const texts = cards.map((card) => JSON.stringify([card.card, card.claim, card.verdicts]).toLowerCase());
  const list = h("div", { class: "stack" });
  const search = h("input", { type: "search", placeholder: "Search by text, reason or reviewer", oninput: draw });
  search.setAttribute("aria-label", "Search");

  function draw() {
    const found = cards.filter((_, at) => texts[at].includes(search.value.trim().toLowerCase()));
    const none = found.length === 0 && empty("No card matches", "");
    fill(list, gradedList(name, count(found.length, "graded card"), found), none);
  }

  draw();
  const content = cards.length > 0 ? [search, list] : empty("No card is graded yet", "");
  fill(root, page(visible(name), "Every signed verdict. Open one to correct it", screens(review, "verdicts"), content));
}

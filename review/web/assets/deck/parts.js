// What the decks' screens have in common.

import { h } from "../dom.js";
import { percent, prose, visible } from "../text.js";
import { chip } from "../ui.js";

/** @param {...string} parts a review's name, and what follows it */
export const route = (...parts) => `decks/${parts.map(encodeURIComponent).join("/")}`;

/** @param {...string} parts */
export const address = (...parts) => `#${route(...parts)}`;

/** Fetches and draws the screen at the present address again. */
export const remount = () => window.dispatchEvent(new Event("hashchange"));

/**
 * A list of fields with one added, or else taken away.
 * @param {string[]} fields
 * @param {string} path
 */
export const toggled = (fields, path) =>
  fields.includes(path) ? fields.filter((other) => other !== path) : [...fields, path];

/**
 * The links between one review's screens.
 * @param {DeckReview} review
 * @param {"cards" | "verdicts" | "report" | "reviewer"} current
 */
export function screens({ name, path, curation_sample_size: cards }, current) {
  const titles = { cards: cards > 0 && "Cards", verdicts: "Graded", report: "Quality", reviewer: path && "Model" };
  const links = Object.entries(titles).map(
    ([screen, title]) =>
      title && h("a", { href: address(name, screen), "aria-current": screen === current && "page" }, title),
  );
  return h("nav", { class: "screens", "aria-label": "Screens of this review" }, links);
}

/**
 * Each version has a deck of its own, and leaving one keeps its drafts.
 * @param {Deck} deck
 */
export function versionPicker({ review, version, versions }) {
  if (versions.length < 2) return null;
  const options = versions.toReversed().map((name) => new Option(visible(name), name, false, name === version));
  const select = h("select", { class: "grow", "aria-label": "Version" }, options);
  select.addEventListener("change", () => location.assign(address(review.name, "cards", select.value)));
  return h("label", { class: "row picker" }, "Version", select);
}

/** @param {RowPart} value */
export function showValue({ text, structured }) {
  if (text === "") return h("p", { class: "muted" }, "Empty");
  const element = prose(text);
  element.classList.toggle("data", structured);
  return element;
}

/**
 * A verdict: its label, coloured by whether it bears the claim out, with its fields and reason.
 * @param {Claim} claim
 * @param {Draft & {by?: string}} verdict
 */
export function showVerdict(claim, { by, label = "", fields = [], reason }) {
  return h(
    "div",
    { class: "opinion" },
    by && h("small", {}, visible(by)),
    label && chip(label, label === claim.claimed ? "good" : "bad"),
    fields.map((path) => h("code", {}, visible(path))),
    reason && h("bdi", {}, visible(reason)),
  );
}

/**
 * A card in a few lines.
 * @param {Claim} claim
 */
export function brief(claim) {
  const output = claim.kind === "transformation" ? claim.output.text : `Claimed: ${claim.claimed}`;
  const subjects = claim.question.filter((part) => !part.background).map(({ text }) => h("bdi", {}, visible(text)));
  return h("div", { class: "brief" }, subjects, h("bdi", { class: "muted" }, visible(output)));
}

/** @param {Interval} interval */
export const range = ([low, high]) => `${Math.round(100 * low)}–${Math.round(100 * high)}%`;

/**
 * An estimate as a point on a line from 0 to 100%, with its interval around it.
 * @param {number | null} share
 * @param {Interval | null} interval
 */
export function estimate(share, interval) {
  if (share === null || !interval) return null;
  const [band, point] = [h("span"), h("i")];
  band.style.left = `${100 * interval[0]}%`;
  band.style.right = `${100 * (1 - interval[1])}%`;
  point.style.left = `${100 * share}%`;
  const line = h("div", { class: "whisker", "aria-hidden": "true" }, band, point);
  return h("div", { class: "estimate" }, h("strong", {}, percent(share)), line, h("small", {}, range(interval)));
}

// The set's versions, and what changed between two of them.

import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { longList } from "./lists.js";
import { prose, visible } from "./text.js";
import { button, chip, empty, page, table } from "./ui.js";

/** Stands for the newest commit among the versions. */
const NOW = "HEAD";
const WORD_TAGS = /** @type {const} */ ({ equal: "span", delete: "del", insert: "ins" });

/**
 * A lightweight tag has no date, and Go writes that as the year 1.
 * @param {string} time
 */
export function showDate(time) {
  const date = new Date(time);
  return date.getTime() > 0 ? date.toLocaleDateString(undefined, { dateStyle: "medium" }) : "No date";
}

/** @param {Signature} signature */
export function showSignature({ state, signer }) {
  if (state === "good") return chip(`Signed by ${signer}`, "good");
  if (state === "none") return chip("Not signed", "warn");
  return chip(state === "bad" ? "Bad signature" : "Unknown key", "bad");
}

/**
 * @param {string} from
 * @param {string} to
 */
const comparison = (from, to) => `#versions/${encodeURIComponent(from)}/${encodeURIComponent(to)}`;

/** @param {string} version */
const nameOf = (version) => (version === NOW ? "now" : visible(version));

/**
 * @param {SetVersion[]} versions
 * @param {string} from
 * @param {string} to
 */
function picker(versions, from, to) {
  const names = [NOW, ...versions.map((v) => v.version).reverse()];
  const [first, second] = Object.entries({ From: from, To: to }).map(([label, chosen]) => {
    const options = names.map((name) => new Option(nameOf(name), name, false, name === chosen));
    return h("select", { "aria-label": label }, options);
  });
  const compare = button("Compare", () => location.assign(comparison(first.value, second.value)));
  return h("div", { class: "row" }, "From", first, "to", second, compare);
}

/** @param {SetChange} change */
function showChange({ kind, id, path, weakens, detail, input, words, hidden }) {
  const label = chip(kind.replaceAll("_", " "), weakens ? "bad" : "");
  const spans = words?.map(({ op, text }) => h(WORD_TAGS[op], {}, visible(text)));
  return h(
    "li",
    { class: "panel stack change" },
    h("div", { class: "row" }, label, h("code", {}, visible(id ?? path)), hidden && chip("in the locked holdout")),
    input && prose(input),
    spans && h("div", { class: "words" }, spans),
    detail && h("small", { class: "words" }, visible(detail)),
  );
}

/**
 * @param {string} title
 * @param {SetChange[]} changes
 */
function changeList(title, changes) {
  if (changes.length === 0) return [];
  const list = longList(changes, "change", (shown) => h("ul", { class: "stack" }, shown.map(showChange)));
  return [h("h2", {}, `${title} (${changes.length.toLocaleString("en")})`), list];
}

/**
 * @param {SetVersion[]} versions
 * @param {string} from
 * @param {string} to
 */
async function diffPage(versions, from, to) {
  /** @type {SetDiff} */
  const diff = await api("GET", `diff?${new URLSearchParams({ from, to })}`);
  const changes = diff.changes ?? [];
  return page(
    `From ${nameOf(from)} to ${nameOf(to)}`,
    `Golden cases: ${diff.golden_before} before, and ${diff.golden_after} after`,
    picker(versions, from, to),
    changeList("Weakens the suite", changes.filter((change) => change.weakens)),
    changeList("Other changes", changes.filter((change) => !change.weakens)),
    changes.length === 0 && empty("Nothing changed", ""),
  );
}

/** @param {SetVersion[]} versions oldest first */
function listPage(versions) {
  const about = "A version is a tag. One that a reviewer has signed exports the same suite in every clone";
  if (versions.length === 0) {
    const advice = "`goldset version --bump minor --reason TEXT` makes the first one";
    return page("Versions", about, empty("No version yet", advice));
  }
  const rows = versions.map((v, at) => [
    [h("strong", {}, v.version), h("small", {}, v.commit.slice(0, 12))],
    v.reason && prose(v.reason),
    v.digest ? v.golden.toLocaleString("en") : "Not stated",
    [showSignature(v.signature), h("small", {}, showDate(v.time))],
    at > 0 && h("a", { href: comparison(versions[at - 1].version, v.version) }, `Since ${versions[at - 1].version}`),
  ]);
  const headings = ["Version", "Reason", "Golden#", "Signature", "Changes"];
  const newest = versions[versions.length - 1].version;
  return page("Versions", about, picker(versions, newest, NOW), table(headings, rows.reverse()));
}

/**
 * The address is #versions or #versions/FROM/TO.
 * @param {HTMLElement} root
 * @param {import("./views.js").Context} context
 */
export async function mountVersions(root, { path: [from, to] }) {
  /** @type {SetVersion[]} */
  const versions = await api("GET", "versions");
  fill(root, from ? await diffPage(versions, from, to ?? NOW) : listPage(versions));
}
